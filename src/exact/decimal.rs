//! Decimals as they are printed: a value, and how many places were shown.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use anyhow::{Error, ensure};
use num_traits::Signed;

use super::{BigInt, Number, Rational, ratio};

/// A decimal with a fixed number of places, so that 2.50 is not 2.5.
///
/// ```
/// use verify::exact::{Decimal, Real};
/// assert_eq!(Decimal::rounded(Real::root(2), 5).unwrap().to_string(), "1.41421");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decimal {
    digits: BigInt,
    places: u32,
}

impl Decimal {
    /// Rounds a number, with halves going away from zero, unless its bounds are too wide to tell.
    pub fn rounded(number: impl Into<Number>, places: u32) -> Option<Self> {
        Self::cut(&number.into(), places, ratio(1, 2))
    }

    /// Drops the digits after `places`, unless the number's bounds are too wide to tell.
    pub fn truncated(number: impl Into<Number>, places: u32) -> Option<Self> {
        Self::cut(&number.into(), places, ratio(0, 1))
    }

    fn cut(number: &Number, places: u32, nudge: Rational) -> Option<Self> {
        let sign = if number.sign() == Some(Ordering::Less) { -1 } else { 1 };
        let digits = (number * (BigInt::from(10).pow(places) * sign) + nudge).floor()? * sign;
        Some(Self { digits, places })
    }

    /// The decimal as a fraction.
    pub fn value(&self) -> Rational {
        match self.places {
            0 => self.digits.clone().into(),
            places => ratio(self.digits.clone(), BigInt::from(10).pow(places)),
        }
    }

    /// How many digits follow the point.
    pub fn places(&self) -> u32 {
        self.places
    }
}

/// Reads `12`, `-0.125` or `.25`, and nothing else.
impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (before, after) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = format!("{before}{after}");
        let plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        ensure!(plain, "`{text}` is not a decimal number");
        let sign = if text.starts_with('-') { -1 } else { 1 };
        Ok(Self { digits: digits.parse::<BigInt>()? * sign, places: after.len().try_into()? })
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (places, digits) = (self.places as usize, self.digits.magnitude().to_string());
        let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        let (before, after) = digits.split_at(digits.len() - places);
        let sign = if self.digits.is_negative() { "-" } else { "" };
        write!(f, "{sign}{before}{}{after}", if places > 0 { "." } else { "" })
    }
}

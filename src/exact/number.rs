//! Any real number that a book prints: exact where that is possible, and otherwise bounded.

use std::cmp::Ordering;
use std::fmt;

use num_traits::{Pow, Signed, Zero};

use super::{BigInt, Decimal, Interval, Rational, Real, operator, ratio, whole};

/// The precision at which a number is carried once it cannot be exact: about 57 digits.
pub(crate) const BITS: u32 = 192;

/// Exact arithmetic slows exponentially with the number of roots, so past this many it gives way.
const MOST_ROOTS: usize = 4;

/// A real number. Arithmetic stays exact for as long as it can, and then keeps certain bounds.
///
/// `==` on bounded numbers compares their bounds; use [`Number::compare`] for the numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Number {
    /// A fraction, or a number built with square roots.
    Exact(Real),
    /// π, a logarithm, a cube root, or anything computed from one.
    Bounded(Interval),
}

impl Number {
    pub(crate) fn pi() -> Self {
        static PI: std::sync::LazyLock<Interval> = std::sync::LazyLock::new(|| Interval::pi(BITS));
        PI.clone().into()
    }

    /// Rational bounds.
    pub fn bounds(&self) -> Interval {
        match self {
            Self::Exact(real) => real.bounds(BITS),
            Self::Bounded(bounds) => bounds.clone(),
        }
    }

    /// The number as a fraction, if it is known to be one.
    pub fn as_rational(&self) -> Option<Rational> {
        match self {
            Self::Exact(real) => real.as_rational(),
            Self::Bounded(_) => None,
        }
    }

    /// The number as an integer, if it is known to be one.
    pub fn as_integer(&self) -> Option<BigInt> {
        self.as_rational().filter(Rational::is_integer).map(|x| x.to_integer())
    }

    /// How two numbers compare, unless their bounds overlap.
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => Some(a.cmp(b)),
            _ => (self.bounds() - other.bounds()).sign(),
        }
    }

    /// How the number compares with zero, if that is known.
    pub fn sign(&self) -> Option<Ordering> {
        match self {
            Self::Exact(real) => Some(real.sign()),
            Self::Bounded(bounds) => bounds.sign(),
        }
    }

    /// The greatest whole number that is not above this one, if that is known.
    pub fn floor(&self) -> Option<BigInt> {
        match self {
            Self::Exact(real) => Some(real.floor()),
            Self::Bounded(bounds) => {
                let floor = bounds.low().floor();
                (floor == bounds.high().floor()).then(|| floor.to_integer())
            }
        }
    }

    /// Whether the two are equal, or if either is bounded, whether they share 9 digits.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        if let (Self::Exact(a), Self::Exact(b)) = (self, other) {
            return a == b;
        }
        let (a, b) = (self.bounds(), other.bounds());
        let spread = a.high().max(b.high()) - a.low().min(b.low());
        a.overlaps(&b) && spread * BigInt::from(1_000_000_000) <= a.high().abs()
    }

    /// One over the number, unless it could be zero.
    pub(crate) fn recip(&self) -> Option<Self> {
        match self {
            Self::Exact(real) => real.recip().map(Self::from),
            Self::Bounded(bounds) => bounds.recip().map(Self::from),
        }
    }

    pub(crate) fn pow(&self, exponent: u64) -> Self {
        if let Some(fraction) = self.as_rational() {
            return Pow::pow(fraction, exponent).into();
        }
        match exponent {
            0 => 1.into(),
            _ if exponent % 2 == 1 => self * self.pow(exponent - 1),
            _ => (self * self).pow(exponent / 2),
        }
    }

    /// The real `n`th root, if there is one.
    pub(crate) fn root(&self, n: u32) -> Option<Self> {
        match (self, self.sign()?) {
            _ if n <= 1 => (n == 1).then(|| self.clone()),
            (_, Ordering::Less) if n % 2 == 1 => Some((self * -1).root(n)? * -1),
            (_, Ordering::Less) => None,
            (Self::Exact(real), _) if n.is_multiple_of(2) && real.root_count() < MOST_ROOTS => {
                Self::from(real.sqrt()?).root(n / 2)
            }
            _ => {
                let exact = self.as_rational().and_then(|x| {
                    let root = ratio(x.numer().nth_root(n), x.denom().nth_root(n));
                    (Pow::pow(&root, n) == x).then(|| root.into())
                });
                Some(exact.unwrap_or_else(|| self.bounds().root(n, BITS).into()))
            }
        }
    }

    /// The logarithm to a base, or the natural one. It is exact when it is a small whole number.
    pub(crate) fn log(&self, base: Option<&Number>) -> Option<Self> {
        let ln = |x: &Number| x.bounds().rounded(BITS).ln(BITS).map(Self::from);
        let Some(base) = base else { return ln(self) };
        let log = ln(self)? * ln(base)?.recip()?;
        let nearest = (&log + ratio(1, 2)).floor()?;
        let exponent = u64::try_from(nearest.magnitude()).ok()?;
        if exponent.saturating_mul(base.bits()) > 2 * (self.bits() + base.bits()) {
            return Some(log);
        }
        let power = if nearest.is_negative() { base.recip()? } else { base.clone() }.pow(exponent);
        let exact = power.compare(self) == Some(Ordering::Equal);
        Some(if exact { whole(nearest).into() } else { log })
    }

    /// The length in bits of the longest integer in the number.
    pub(crate) fn bits(&self) -> u64 {
        match self {
            Self::Exact(real) => real.bits(),
            Self::Bounded(x) => Real::from(x.low()).bits().max(Real::from(x.high()).bits()),
        }
    }

    /// The digits that are certain, up to `significant` of them and at least three decimals, with
    /// an ellipsis unless they are all that there is.
    pub(crate) fn expansion(&self, significant: u32) -> String {
        let bounds = self.bounds();
        let length = |x: Rational| x.abs().to_integer().to_string().len() as i64;
        let whole_digits = match bounds.high() {
            x if x.is_zero() || x.abs() >= whole(1) => length(x.clone()),
            x => 1 - length(x.recip()),
        };
        let most = (i64::from(significant) - whole_digits).max(3) as u32;
        // No place is certain whose unit is less than the gap between the bounds.
        let gap = bounds.high() - bounds.low();
        let is_vague = matches!(self, Self::Bounded(_)) && !gap.is_zero();
        let most = if is_vague { most.min(length(gap.recip()) as u32) } else { most };
        match (0..=most).rev().find_map(|places| Decimal::truncated(self, places)) {
            Some(cut) if self.as_rational() == Some(cut.value()) => {
                cut.to_string().trim_end_matches('0').trim_end_matches('.').to_owned()
            }
            Some(cut) => format!("{cut}…"),
            None => format!("about {}", bounds.high().round()),
        }
    }

    fn combine(
        &self,
        other: &Self,
        exactly: fn(&Real, &Real) -> Real,
        by_bounds: fn(Interval, Interval) -> Interval,
    ) -> Self {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => match exactly(a, b) {
                result if result.root_count() > MOST_ROOTS => {
                    result.bounds(BITS).rounded(BITS).into()
                }
                result => result.into(),
            },
            _ => {
                let [a, b] = [self, other].map(|it| it.bounds().rounded(BITS + 32));
                by_bounds(a, b).rounded(BITS).into()
            }
        }
    }
}

operator!(Add add for Number: |a, b| a.combine(b, |x, y| x + y, |x, y| x + y));
operator!(Sub sub for Number: |a, b| a.combine(b, |x, y| x - y, |x, y| x - y));
operator!(Mul mul for Number: |a, b| a.combine(b, |x, y| x * y, |x, y| x * y));

impl<T: Into<Real>> From<T> for Number {
    fn from(real: T) -> Self {
        Self::Exact(real.into())
    }
}

impl From<Interval> for Number {
    fn from(bounds: Interval) -> Self {
        Self::Bounded(bounds)
    }
}

impl From<&Interval> for Number {
    fn from(bounds: &Interval) -> Self {
        Self::Bounded(bounds.clone())
    }
}

impl From<&Number> for Number {
    fn from(number: &Number) -> Self {
        number.clone()
    }
}

/// The exact form, or the digits that are certain.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(real) => real.fmt(f),
            Self::Bounded(_) => f.write_str(&self.expansion(10)),
        }
    }
}

//! Whether printed digits are a fair rounding of a value. Nothing else decides that.

use std::cmp::Ordering;

use num_traits::Signed;

use crate::exact::{Decimal, Number, Rational, ratio, whole};
use crate::notation::{Expr, Precision};

/// A number in decimal notation, as it stands on the page.
#[derive(Clone, Debug)]
pub struct Printed {
    pub digits: Rational,
    pub precision: Precision,
    /// Whether `≈` or a word such as "about" says that it is not exact.
    pub hedged: bool,
}

/// How a printed number stands to a true value, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    Rounded,
    /// It is out by less than one unit of its last digit, but may not be rounded that way.
    Near,
    /// Bounds are too wide to tell.
    Unsure,
    Far,
}

impl Fit {
    pub fn holds(self) -> bool {
        self <= Self::Rounded
    }
}

impl Printed {
    /// The value of a numeral with an ellipsis is a range, whose middle is the digits shown.
    pub fn new(value: &Number, precision: Precision, hedged: bool) -> Self {
        let digits = value.as_rational().unwrap_or_else(|| value.bounds().middle());
        Self { digits, precision, hedged }
    }

    /// A decimal must be correctly rounded. With an ellipsis it may be cut short. A hedged number
    /// may also be cut short by up to an eighth of itself, or be a round figure within a twentieth.
    pub fn fit(&self, truth: &Number) -> Fit {
        let Self { digits, precision, hedged } = self;
        let error = truth - digits;
        let (sign, unit) = (error.sign(), precision.unit());
        let against = |bound: &Rational| {
            let [above, below] = [(&error - bound).sign()?, (&error + bound).sign()?.reverse()];
            Some(above.max(below))
        };
        let within = |bound: Rational| against(&bound).is_some_and(Ordering::is_le);
        let Some(against_unit) = against(&unit) else { return Fit::Unsure };
        let cut_short = against_unit.is_lt() && sign.is_some() && truth.sign() == sign;
        let rough_unit = || whole(10).pow(precision.rough_exponent).min(digits.abs() / whole(10));
        let is_fair = (precision.decimal || *hedged)
            && rounds_to(truth, digits, &unit) == Some(true)
            || cut_short && (precision.cut || *hedged && within(digits.abs() / whole(8)))
            || *hedged && within(rough_unit() * ratio(1, 2));
        match sign {
            Some(Ordering::Equal) => Fit::Exact,
            _ if is_fair => Fit::Rounded,
            None => Fit::Unsure,
            _ if against(&(unit * ratio(1, 2))).is_none() => Fit::Unsure,
            _ if against_unit.is_lt() => Fit::Near,
            _ => Fit::Far,
        }
    }

    /// A value in the form that suits this number: beside a decimal, a decimal that goes two places
    /// further, and otherwise exact.
    pub fn show(&self, truth: &Number) -> String {
        if !self.precision.decimal && (!self.hedged || truth.as_integer().is_some()) {
            return truth.to_string();
        }
        let shown = (&self.digits / self.precision.unit()).to_integer().to_string().len();
        truth.expansion(shown as u32 + 2)
    }

    /// A value rounded to this decimal's places.
    pub fn round(&self, truth: &Number) -> Option<Decimal> {
        let places =
            u32::try_from(-self.precision.exponent).ok().filter(|_| self.precision.decimal);
        Decimal::rounded(truth, places?)
    }
}

/// Whether some digits are a value to the nearest unit. A half goes away from zero, or to an even digit.
pub fn rounds_to(truth: &Number, digits: &Rational, unit: &Rational) -> Option<bool> {
    let (error, half) = (truth - digits, unit * ratio(1, 2));
    Some(match (&error - &half).sign()?.max((&error + &half).sign()?.reverse()) {
        Ordering::Equal => truth.sign() != error.sign() || (digits / unit / whole(2)).is_integer(),
        order => order.is_lt(),
    })
}

/// Whether a printed value is a true one, to its last digit if it is written as a decimal.
pub fn fit(printed: &Number, written: Option<&Expr>, truth: &Number, hedged: bool) -> Fit {
    match (written.and_then(Expr::precision), printed.compare(truth)) {
        (Some(precision), _) => Printed::new(printed, precision, hedged).fit(truth),
        (_, Some(Ordering::Equal)) => Fit::Exact,
        (_, Some(_)) if !hedged => Fit::Far,
        _ => Fit::Unsure,
    }
}

/// How far apart two numbers are, by the middles of their bounds.
pub fn gap(a: &Number, b: &Number) -> Rational {
    (a - b).bounds().middle().abs()
}

/// A number with up to so many decimal places, and dots if it has more.
pub fn in_decimals(number: &Number, most: u32) -> String {
    let is_exact = |decimal: &Decimal| Some(decimal.value()) == number.as_rational();
    let exact = (0..=most).filter_map(|places| Decimal::truncated(number, places)).find(is_exact);
    let cut = || Some(format!("{}…", Decimal::truncated(number, most)?));
    exact.map(|decimal| decimal.to_string()).or_else(cut).unwrap_or_else(|| number.to_string())
}

//! Evaluates the exponential, logarithms, sines and their kin, and Euler's φ.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::{Convention, Evaluation, Evaluator, SERIES_WORK, WhyUnread, known};
use crate::exact::{BigInt, Number, primes, ratio, whole};
use crate::notation::{Expr, Function, is_among};

/// φ is found by trial division.
const LARGEST_TOTIENT: u64 = 1_000_000_000_000;

pub fn is_e(expr: &Expr) -> bool {
    matches!(expr, Expr::Variable(name) if &**name == "e")
}

pub fn is_plain_log(expr: &Expr) -> bool {
    matches!(expr, Expr::Apply(Function::Log, parts) if parts.len() == 1)
}

/// The n of φ(n).
pub fn totient_argument(expr: &Expr) -> Option<&Expr> {
    let Expr::Call(name, arguments) = expr else { return None };
    let [argument] = &arguments[..] else { return None };
    (is_among(name, "φ ϕ phi") && !is_in_degrees(argument)).then_some(argument)
}

/// Whether it has a degree sign that no sine or the like has used up.
pub fn is_in_degrees(expr: &Expr) -> bool {
    expr.is(|function| function == Function::Degrees)
        || !expr.is(Function::is_circular) && expr.children().iter().any(is_in_degrees)
}

/// The power to which a unit of angle enters an expression: 1 in π/6 and in 30°, and 0 in 30°/360°.
pub fn angle_power(expr: &Expr) -> Option<i32> {
    let mut parts = expr.children().iter().map(angle_power);
    match expr {
        _ if *expr == Expr::Pi || expr.is(Function::is_arc) => Some(1),
        _ if expr.is(Function::is_circular) => Some(0),
        Expr::Apply(Function::Degrees, _) => (parts.next()?? == 0).then_some(1),
        Expr::Product(..) => parts.sum(),
        Expr::Quotient(_) => Some(parts.next()?? - parts.next()??),
        Expr::Sum(_) | Expr::Negative(_) | Expr::Apply(Function::Brackets, _) => {
            parts.all_equal_value().ok()?
        }
        _ => parts.all(|part| part == Some(0)).then_some(0),
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn is_free_e(&self, expr: &Expr) -> bool {
        is_e(expr) && self.variable("e").is_err()
    }

    /// A variable is often squared or cubed, but seldom raised to any other power.
    pub(super) fn is_exponential(&self, [base, exponent]: &[Expr; 2]) -> bool {
        let is_small = matches!(exponent, Expr::Numeral(n) if !n.decimal && (whole(2)..whole(5)).contains(&n.value));
        self.is_free_e(base) && !is_small
    }

    pub(super) fn exp(&mut self, exponent: &'a Expr) -> Evaluation<Number> {
        self.work += SERIES_WORK;
        self.number(exponent)?.exp().ok_or(WhyUnread::TooLong)
    }

    pub(super) fn log(&mut self, log: &'a Expr) -> Evaluation<Number> {
        self.work += SERIES_WORK;
        known(match (&self.numbers(log.children())?[..], self.convention) {
            ([base, x], _) => x.log(Some(base)),
            ([x], _) if log.is(|function| function == Function::Ln) => x.log(None),
            ([x], Convention::LogBase(base)) => x.log(base.map(Number::from).as_ref()),
            _ => None,
        })
    }

    pub(super) fn circular(&mut self, function: Function, angle: &'a Expr) -> Evaluation<Number> {
        let has_unit = angle_power(angle) == Some(1);
        if !has_unit && is_in_degrees(angle) {
            return Err(WhyUnread::Unknown);
        }
        let in_degrees = has_unit || self.convention == Convention::BareDegrees;
        let angle = if has_unit {
            self.under(Convention::HalfTurnIs180, angle)
        } else {
            self.plain(angle)
        }?;
        self.work += SERIES_WORK;
        let sine = |right_angles| {
            known(if in_degrees {
                angle.sine_of_degrees(right_angles)
            } else {
                angle.sine(right_angles)
            })
        };
        let over = |right_angles| known(sine(right_angles)?.recip());
        match function {
            Function::Sin => sine(0),
            Function::Cos => sine(1),
            Function::Tan => Ok(sine(0)? * over(1)?),
            Function::Cot => Ok(sine(1)? * over(0)?),
            Function::Sec => over(1),
            _ => over(0),
        }
    }

    pub(super) fn arc(&mut self, function: Function, argument: &'a Expr) -> Evaluation<Number> {
        let x = self.plain(argument)?;
        self.work += 5 * SERIES_WORK;
        let degrees = known(match function {
            Function::Arcsin => x.arcsine(),
            Function::Arccos => x.arcsine().map(|angle| Number::from(90) - angle),
            _ => x.arctangent(),
        })?;
        let is_zero = degrees.as_integer() == Some(BigInt::ZERO);
        Ok(match self.convention {
            Convention::Usual | Convention::Euler if !is_zero => {
                degrees * Number::pi() * ratio(1, 180)
            }
            _ => degrees,
        })
    }

    pub(super) fn totient(&mut self, argument: &'a Expr) -> Evaluation<Number> {
        let n =
            known(self.integer(argument)?.to_u64().filter(|n| (1..=LARGEST_TOTIENT).contains(n)))?;
        let factors = known(primes::factors(n, n))?;
        // The trials end at the last factor but one, or at the root of the last.
        self.work += match factors[..] {
            [.., other, last] => other.max(last.isqrt()),
            _ => n.isqrt(),
        } / 16;
        Ok(BigInt::from(factors.iter().dedup().fold(n, |totient, p| totient - totient / p)).into())
    }

    /// The value of something that is no angle, even if it is inside one.
    fn plain(&mut self, expr: &'a Expr) -> Evaluation<Number> {
        match self.convention {
            Convention::HalfTurnIs180 => self.under(Convention::Usual, expr),
            _ => self.number(expr),
        }
    }

    fn under(&mut self, convention: Convention, expr: &'a Expr) -> Evaluation<Number> {
        let outer = std::mem::replace(&mut self.convention, convention);
        let value = self.number(expr);
        self.convention = outer;
        value
    }
}

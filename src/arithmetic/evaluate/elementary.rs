//! The values of the exponential, the circular functions and Euler's φ.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::{Convention, Evaluation, Evaluator, SERIES_WORK, Stop, known};
use crate::arithmetic::ambiguity::{angle_power, is_e, is_in_degrees};
use crate::exact::{BigInt, Number, primes, ratio};
use crate::notation::{Expr, Function};

/// φ is found by trial division.
const LARGEST_TOTIENT: u64 = 1_000_000_000_000;

impl<'a> Evaluator<'a> {
    pub(super) fn is_free_e(&self, expr: &Expr) -> bool {
        is_e(expr) && self.variable("e").is_err()
    }

    pub(super) fn exp(&mut self, exponent: &Number) -> Evaluation {
        self.work += SERIES_WORK;
        exponent.exp().ok_or(Stop::TooLong)
    }

    pub(super) fn plain_log(&mut self, argument: &'a Expr) -> Evaluation {
        let Convention::LogBase(base) = self.convention else { return Err(Stop::Unknown) };
        self.work += SERIES_WORK;
        known(self.value(argument)?.log(base.map(Number::from).as_ref()))
    }

    pub(super) fn circular(&mut self, function: Function, angle: &'a Expr) -> Evaluation {
        let has_unit = angle_power(angle) == Some(1);
        known((has_unit || !is_in_degrees(angle)).then_some(()))?;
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

    pub(super) fn arc(&mut self, function: Function, argument: &'a Expr) -> Evaluation {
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

    pub(super) fn totient(&mut self, argument: &'a Expr) -> Evaluation {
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
    fn plain(&mut self, expr: &'a Expr) -> Evaluation {
        match self.convention {
            Convention::HalfTurnIs180 => self.under(Convention::Usual, expr),
            _ => self.value(expr),
        }
    }

    fn under(&mut self, convention: Convention, expr: &'a Expr) -> Evaluation {
        let outer = std::mem::replace(&mut self.convention, convention);
        let value = self.value(expr);
        self.convention = outer;
        value
    }
}

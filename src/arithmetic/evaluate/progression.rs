//! Works out the terms that the dots stand for in 1 + 2 + … + 100.

use num_traits::ToPrimitive;

use crate::exact::{BigInt, Number};
use crate::notation::Expr;

/// Whole numbers that keep one step.
pub struct Progression {
    first: i128,
    step: i128,
    count: i128,
}

impl Progression {
    /// Dots are understood only between plain integers that keep one step. Two terms set the step
    /// only if it is 1, since 1, 2, …, 64 and 2, 4, …, 64 may well be doubling.
    pub fn between(before: &[Expr], after: &[Expr]) -> Option<Self> {
        let (before, after) = (integers(before)?, integers(after)?);
        let (&[first, second, ..], &[.., last]) = (&before[..], &after[..]) else { return None };
        let (step, shown) = (second - first, before.len() + after.len());
        let may_double = second == 2 * first && last.count_ones() == first.count_ones();
        if step == 0 || shown == 3 && (step.abs() != 1 || may_double) {
            return None;
        }
        let progression = Self { first, step, count: (last - first) / step + 1 };
        let fits = progression.count >= shown as i128
            && progression.terms().take(before.len()).eq(before)
            && progression.terms().rev().take(after.len()).eq(after.into_iter().rev());
        fits.then_some(progression)
    }

    pub fn terms(&self) -> impl DoubleEndedIterator<Item = i128> {
        (0..self.count).map(|i| self.first + i * self.step)
    }

    pub fn sum(&self) -> Number {
        let ends = 2 * self.first + (self.count - 1) * self.step;
        (BigInt::from(ends) * self.count / 2_i32).into()
    }
}

fn integers(terms: &[Expr]) -> Option<Vec<i128>> {
    let plain = |term: &Expr| match term {
        Expr::Numeral(numeral) if numeral.value.is_integer() => numeral.value.to_i64(),
        _ => None,
    };
    terms.iter().map(|term| plain(term).map(i128::from)).collect()
}

//! Turns several values into one number, which tells worlds apart exactly as they do.

use std::cell::Cell;

use itertools::Itertools;

use super::arithmetic::Arithmetic;
use super::bounds::Bounds;
use super::space::Space;
use super::term::{Dictionary, Operation, Term};
use super::worlds::{Worlds, ones};
use crate::dialogue::error::Result;

/// The widest key that digits are combined into.
pub const WIDEST: u128 = 1 << 62;

impl Space {
    /// A term that has the same value in two of the worlds exactly when all the parts have.
    pub(super) fn key(&self, worlds: &Worlds, parts: &[Term]) -> Result<Term> {
        Ok(self.keys(worlds, &[parts.iter().map(unscaled).collect()])?.remove(0))
    }

    /// A key for each row of parts, made alike so that one row can be compared with another.
    pub(super) fn keys(&self, worlds: &Worlds, rows: &[Vec<Term>]) -> Result<Vec<Term>> {
        let column = |at: usize| rows.iter().map(|row| row[at].clone()).collect_vec();
        let columns = (0..rows[0].len()).map(column).filter(|it| extent(it).only().is_none());
        // Renumbering works out all that a key holds so far, so many parts are joined in pairs.
        let keys = columns.map(Ok).tree_reduce(|high, low| {
            let (high, low, base) = self.digits(worlds, high?, low?)?;
            let base = Term::number(base as i64);
            let join = |(high, low): (&Term, &Term)| {
                high.apply(Arithmetic::Multiply, &base).apply(Arithmetic::Add, low)
            };
            Ok(high.iter().zip(&low).map(join).collect())
        });
        keys.unwrap_or_else(|| Ok(vec![Term::number(0); rows.len()]))
    }

    /// Makes terms fit to be the high and the low digit of a key, and gives the base. Each then
    /// counts from zero, and is renumbered if they would be too wide together.
    pub(super) fn digits(
        &self,
        worlds: &Worlds,
        high: Vec<Term>,
        low: Vec<Term>,
    ) -> Result<(Vec<Term>, Vec<Term>, u64)> {
        let mut digits = [high, low];
        let wider = usize::from(extent(&digits[1]).width() > extent(&digits[0]).width());
        for at in [wider, 1 - wider] {
            if extent(&digits[0]).width().saturating_mul(extent(&digits[1]).width()) > WIDEST {
                digits[at] = self.renumber(worlds, &digits[at])?;
            }
        }
        let base = extent(&digits[1]).width() as u64;
        let [high, low] = digits.map(|terms| {
            let least = Term::number(extent(&terms).low);
            terms.iter().map(|term| term.apply(Arithmetic::Subtract, &least)).collect()
        });
        Ok((high, low, base))
    }

    /// Numbers the values that some terms take in these worlds from zero, through a hash table.
    pub(super) fn renumber(&self, worlds: &Worlds, terms: &[Term]) -> Result<Vec<Term>> {
        // Two renumbered parts must fit in one key.
        let most = self.most_entries()?.min(WIDEST.isqrt() as u64);
        let (mut numbers, full) = (Dictionary::default(), Cell::new(false));
        self.scan_while(
            worlds,
            terms,
            || !full.get(),
            |batch| {
                for values in (0..terms.len()).map(|term| batch.numbers(term)) {
                    for lane in ones(batch.live) {
                        let next = numbers.len() as i64;
                        numbers.entry(values[lane]).or_insert(next);
                    }
                }
                full.set(numbers.len() as u64 > most);
            },
        );
        if full.get() {
            return Err(self.too_many_values());
        }
        let look_up = Operation::look_up(numbers, &self.account);
        Ok(terms.iter().map(|term| term.unary(look_up.clone())).collect())
    }
}

fn extent(terms: &[Term]) -> Bounds {
    Bounds::covering(terms.iter().map(Term::bounds))
}

/// A term without the constants that it is shifted and stretched by, which tell no worlds apart.
/// They could only by overflowing, and that is an error in its own right.
fn unscaled(mut term: &Term) -> Term {
    use Arithmetic::{Add, Multiply, Subtract};
    while let (Operation::Arithmetic(Add | Subtract | Multiply), [a, b]) =
        (term.operation(), term.operands())
    {
        term = match (a.constant(), b.constant()) {
            (None, Some(_)) => a,
            (Some(_), None) => b,
            _ => break,
        };
    }
    term.clone()
}

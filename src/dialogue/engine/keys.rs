//! Turns what an agent sees into one small number, by which a table can be indexed.

use super::arithmetic::Arithmetic;
use super::space::Space;
use super::strategy::Tables;
use super::term::{Dictionary, Term};
use super::worlds::{Worlds, ones};
use crate::dialogue::error::Result;

/// A direct table may take this many bits for each world. A hash table would take about as many.
const BITS_PER_WORLD: u128 = 256;

/// A direct table this small is always cheap.
const FREE_BITS: u128 = 1 << 16;

/// A term that has the same value in two of the worlds exactly when all its parts have.
pub struct Key {
    pub term: Term,
    /// The value that has the first slot.
    pub low: i64,
    /// The size of a table with a slot for every value.
    pub slots: usize,
}

impl Key {
    #[inline]
    pub fn slot(&self, value: i64) -> usize {
        value.wrapping_sub(self.low) as usize
    }
}

impl Space {
    /// A key whose table is affordable, at so many bits for each slot.
    pub(super) fn key(&self, worlds: &Worlds, parts: &[Term], slot_bits: u32) -> Result<Key> {
        let bits =
            (BITS_PER_WORLD * u128::from(worlds.count())).min(16 * u128::from(self.limits.worlds));
        self.key_within(worlds, parts, bits.max(FREE_BITS) / u128::from(slot_bits))
    }

    /// A key with no more slots than this, or else than it has distinct values.
    pub(super) fn key_within(&self, worlds: &Worlds, parts: &[Term], slots: u128) -> Result<Key> {
        let mut term = self.combine(worlds, parts)?;
        if term.bounds().width() > slots || self.strategy.tables == Tables::Hashed {
            term = self.renumber(worlds, &term)?;
        }
        Ok(Key { low: term.bounds().low, slots: term.bounds().width() as usize, term })
    }

    /// The parts as the digits of one number. Digits too wide for that are renumbered first.
    pub(super) fn combine(&self, worlds: &Worlds, parts: &[Term]) -> Result<Term> {
        let too_wide =
            |a: &Term, b: &Term| a.bounds().width().saturating_mul(b.bounds().width()) > 1 << 62;
        let from_zero =
            |term: &Term| term.apply(Arithmetic::Subtract, &Term::number(term.bounds().low));
        let mut digits = parts.iter().filter(|part| part.constant().is_none()).cloned();
        let mut whole = digits.next().unwrap_or_else(|| Term::number(0));
        for mut digit in digits {
            if too_wide(&whole, &digit) {
                whole = self.renumber(worlds, &whole)?;
            }
            if too_wide(&whole, &digit) {
                digit = self.renumber(worlds, &digit)?;
            }
            let base = Term::number(digit.bounds().width() as i64);
            whole = from_zero(&whole)
                .apply(Arithmetic::Multiply, &base)
                .apply(Arithmetic::Add, &from_zero(&digit));
        }
        Ok(whole)
    }

    /// Numbers the values that a term takes in these worlds from zero, through a hash table.
    fn renumber(&self, worlds: &Worlds, term: &Term) -> Result<Term> {
        let mut numbers = Dictionary::default();
        self.scan(worlds, std::slice::from_ref(term), |batch| {
            if self.has_room(numbers.len()).is_ok() {
                let values = batch.numbers(0);
                for lane in ones(batch.live) {
                    let next = numbers.len() as i64;
                    numbers.entry(values[lane]).or_insert(next);
                }
            }
        });
        self.has_room(numbers.len())?;
        Ok(term.look_up(numbers))
    }

    /// Refuses a hash table that is out of proportion to the limit on worlds.
    pub(super) fn has_room(&self, entries: usize) -> Result<()> {
        // Two renumbered parts must fit in one key.
        if entries as u64 <= (self.limits.worlds / 10).clamp(1 << 20, 1 << 31) {
            return Ok(());
        }
        Err(self.limits.too_many_worlds("there are too many different values to tell apart"))
    }
}

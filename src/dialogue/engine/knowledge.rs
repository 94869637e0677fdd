//! Where an agent knows something. The worlds that look the same to it make up a *cell*.
//!
//! Each question takes two walks over the worlds: one tallies the cells in a table indexed by what
//! the agent sees, and the other reads each world's cell back.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::keys::Key;
use super::machine::some_lanes;
use super::space::Space;
use super::strategy::Tables;
use super::tally::{ONCE, TWICE, Tally};
use super::term::{Dictionary, Term};
use super::worlds::{Worlds, ones};
use crate::dialogue::error::Result;

/// Up to this many cells, a byte for each stays in the cache, and is quicker to reach than two bits.
const MOST_BYTES: usize = 1 << 20;

impl Space {
    /// The worlds that are alone in their cell.
    pub fn knows_world(&self, worlds: &Worlds, view: &[Term]) -> Result<Worlds> {
        Ok(self.unmarked::<TWICE>(&self.key(worlds, view, 2)?, worlds, worlds))
    }

    /// The worlds whose cell lies wholly where a truth holds.
    pub fn knows_that(&self, worlds: &Worlds, view: &[Term], truth: &Term) -> Result<Worlds> {
        let holding = self.filter(worlds, truth);
        if holding.is_empty() || holding.count() == worlds.count() {
            return Ok(holding);
        }
        Ok(self.unmarked::<ONCE>(&self.key(worlds, view, 2)?, &worlds.without(&holding), &holding))
    }

    /// The worlds in whose cell each part of a value is the same throughout.
    pub fn knows_value(&self, worlds: &Worlds, view: &[Term], parts: &[Term]) -> Result<Worlds> {
        let value = self.key_within(worlds, parts, 1 << 31)?;
        match value.slots {
            ..0xff => self.agreeing::<u8>(worlds, view, &value),
            0xff..0xffff => self.agreeing::<u16>(worlds, view, &value),
            _ => self.agreeing::<u32>(worlds, view, &value),
        }
    }

    /// The pair that occurs, as any of the candidates, in more worlds of the cell than any other
    /// does. On a tie it is `tied`.
    pub fn likeliest(
        &self,
        worlds: &Worlds,
        view: &[Term],
        candidates: &[[Term; 2]],
        tied: [i64; 2],
    ) -> Result<[Term; 2]> {
        let cell = self.combine(worlds, view)?;
        let terms = [candidates.as_flattened(), std::slice::from_ref(&cell)].concat();
        let mut occurrences: HashMap<(i64, [i64; 2]), u64> = HashMap::default();
        self.scan(worlds, &terms, |batch| {
            let room = self.has_room(occurrences.len()).is_ok();
            for lane in ones(if room { batch.live } else { 0 }) {
                let pair =
                    |at: usize| [batch.numbers(2 * at)[lane], batch.numbers(2 * at + 1)[lane]];
                let cell = batch.numbers(terms.len() - 1)[lane];
                for at in
                    (0..candidates.len()).filter(|&at| (0..at).all(|other| pair(other) != pair(at)))
                {
                    *occurrences.entry((cell, pair(at))).or_default() += 1;
                }
            }
        });
        self.has_room(occurrences.len())?;
        let mut leaders: HashMap<i64, (u64, [i64; 2])> = HashMap::default();
        for ((cell, pair), count) in occurrences {
            let leader = leaders.entry(cell).or_default();
            match count.cmp(&leader.0) {
                Ordering::Greater => *leader = (count, pair),
                Ordering::Equal => leader.1 = tied,
                Ordering::Less => {}
            }
        }
        let half = |at: usize| {
            leaders.iter().map(|(&cell, (_, pair))| (cell, pair[at])).collect::<Dictionary>()
        };
        Ok([cell.look_up(half(0)), cell.look_up(half(1))])
    }

    /// One world for each value that the parts take.
    pub fn representatives(&self, worlds: &Worlds, parts: &[Term]) -> Result<Worlds> {
        let key = self.key(worlds, parts, 1)?;
        let mut met = vec![0u8; key.slots.div_ceil(8)];
        Ok(self.select(worlds, std::slice::from_ref(&key.term), |batch| {
            let values = batch.numbers(0);
            some_lanes(batch.live, |lane| {
                let slot = key.slot(values[lane]);
                let (byte, bit) = (&mut met[slot / 8], 1 << (slot % 8));
                std::mem::replace(byte, *byte | bit) & bit == 0
            })
        }))
    }

    /// Tallies some worlds, and picks those of the `asked` whose cell does not then bear the mark.
    fn unmarked<const MARK: u8>(&self, key: &Key, tallied: &Worlds, asked: &Worlds) -> Worlds {
        if key.slots > MOST_BYTES || self.strategy.tables == Tables::Packed {
            self.unmarked_in::<MARK, 4>(key, tallied, asked)
        } else {
            self.unmarked_in::<MARK, 1>(key, tallied, asked)
        }
    }

    fn unmarked_in<const MARK: u8, const PER_BYTE: usize>(
        &self,
        key: &Key,
        tallied: &Worlds,
        asked: &Worlds,
    ) -> Worlds {
        let terms = std::slice::from_ref(&key.term);
        let mut bytes = vec![0u8; key.slots.div_ceil(PER_BYTE)];
        let tally = Tally::<MARK, PER_BYTE>::new(&mut bytes, key);
        let settled = |cells| tally.all_marked(cells);
        self.scan_unless(tallied, terms, Some(&settled), |batch| {
            tally.meet(batch.numbers(0), batch.live)
        });
        let mut unmarked = vec![0; asked.words.len()];
        self.scan_unless(asked, terms, Some(&settled), |batch| {
            batch.mark(!tally.marked(batch.numbers(0), batch.live), &mut unmarked);
        });
        Worlds::new(unmarked)
    }

    /// Keeps for each cell its one value so far, counted from 1, or the largest `T` for several.
    fn agreeing<T>(&self, worlds: &Worlds, view: &[Term], value: &Key) -> Result<Worlds>
    where
        T: num_traits::PrimInt + 'static,
        usize: num_traits::AsPrimitive<T>,
    {
        let key = self.key(worlds, view, T::zero().count_zeros())?;
        let mut table = vec![T::zero(); key.slots];
        let terms = [key.term.clone(), value.term.clone()];
        self.scan(worlds, &terms, |batch| {
            let (cells, values) = (batch.numbers(0), batch.numbers(1));
            for lane in ones(batch.live) {
                let held = &mut table[key.slot(cells[lane])];
                let met: T = num_traits::AsPrimitive::as_(value.slot(values[lane]) + 1);
                *held = if held.is_zero() | (*held == met) { met } else { T::max_value() };
            }
        });
        Ok(self.select(worlds, &terms[..1], |batch| {
            let cells = batch.numbers(0);
            some_lanes(batch.live, |lane| table[key.slot(cells[lane])] != T::max_value())
        }))
    }
}

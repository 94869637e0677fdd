//! Finds the worlds in which an agent knows something. The worlds that look the same to it make up
//! a *cell*.
//!
//! Each question takes two walks over the worlds: one tallies the cells in a table indexed by what
//! the agent sees, and the other reads each world's cell back.

use num_traits::{AsPrimitive, PrimInt};

use super::keys::WIDEST;
use super::machine::some_lanes;
use super::shares::{CellQuery, Share};
use super::space::Space;
use super::strategy::Tables;
use super::tally::{ONCE, TWICE, Tally};
use super::term::Term;
use super::worlds::{Marks, Worlds, ones};
use crate::dialogue::error::Result;

/// Up to this many cells, a byte for each stays in the cache, and is quicker to reach than two bits.
const MOST_BYTES: usize = 1 << 20;

impl Space {
    /// The worlds that are alone in their cell.
    pub fn knows_world(&self, worlds: &Worlds, view: &[Term]) -> Result<Worlds> {
        self.unmarked::<TWICE>(worlds, view, worlds, worlds)
    }

    /// The worlds whose cell lies wholly where a truth holds.
    pub fn knows_that(&self, worlds: &Worlds, view: &[Term], truth: &Term) -> Result<Worlds> {
        self.room()?;
        let holding = self.filter(worlds, truth);
        if holding.is_empty() || holding.count() == worlds.count() {
            return Ok(holding);
        }
        self.unmarked::<ONCE>(worlds, view, &worlds.without(&holding), &holding)
    }

    /// The worlds in whose cell each part of a value is the same throughout.
    pub fn knows_value(&self, worlds: &Worlds, view: &[Term], parts: &[Term]) -> Result<Worlds> {
        let mut value = vec![self.key(worlds, parts)?];
        if value[0].bounds().width() > WIDEST {
            value = self.renumber(worlds, &value)?;
        }
        match value[0].bounds().width() {
            ..0xff => self.agreeing::<u8>(worlds, view, &value),
            0xff..0xffff => self.agreeing::<u16>(worlds, view, &value),
            _ => self.agreeing::<u64>(worlds, view, &value),
        }
    }

    /// One world for each value that the parts take.
    pub fn representatives(&self, worlds: &Worlds, parts: &[Term]) -> Result<Worlds> {
        self.pick(worlds, parts, &[], 1, |share, picked| {
            let mut met = vec![0u8; share.slots().div_ceil(8)];
            share.walk(worlds, |batch, slots| {
                let first = some_lanes(slots.live, |lane| {
                    let (byte, bit) = (&mut met[slots.of(lane) / 8], 1 << (slots.of(lane) % 8));
                    std::mem::replace(byte, *byte | bit) & bit == 0
                });
                batch.mark(first, picked);
            });
        })
    }

    /// The worlds that are picked from each share of the cells, with so many bits for each cell.
    fn pick(
        &self,
        worlds: &Worlds,
        view: &[Term],
        others: &[Term],
        slot_bits: u64,
        pick: impl Fn(&Share, &Marks) + Sync,
    ) -> Result<Worlds> {
        let (keys, picked) = (&[self.key(worlds, view)?], Marks::on(worlds));
        let query = CellQuery {
            worlds,
            cell: &keys[0],
            keys,
            keys_per_cell: 1,
            others,
            slot_bits,
            cell_bits: 0,
        };
        self.share_out(&query, |share| {
            pick(share, &picked);
            Ok(())
        })?;
        Ok(picked.into_worlds())
    }

    /// Tallies some worlds, and picks those of the `asked` whose cell does not then bear the mark.
    fn unmarked<const MARK: u8>(
        &self,
        worlds: &Worlds,
        view: &[Term],
        tallied: &Worlds,
        asked: &Worlds,
    ) -> Result<Worlds> {
        // Two bits for each cell, in a table that may be twice as long as it need be.
        self.pick(worlds, view, &[], 4, |share, picked| {
            if share.slots() > MOST_BYTES || self.strategy.tables == Tables::Packed {
                pick_unmarked::<MARK, 4>(share, tallied, asked, picked)
            } else {
                pick_unmarked::<MARK, 1>(share, tallied, asked, picked)
            }
        })
    }

    /// Keeps for each cell its one value so far, counted from 1, or the largest `T` for several.
    fn agreeing<T>(&self, worlds: &Worlds, view: &[Term], value: &[Term]) -> Result<Worlds>
    where
        T: PrimInt + 'static,
        u64: AsPrimitive<T>,
    {
        let low = value[0].bounds().low;
        self.pick(worlds, view, value, T::zero().count_zeros().into(), |share, picked| {
            let mut table = vec![T::zero(); share.slots()];
            share.walk(worlds, |batch, slots| {
                let values = share.other(batch, 0);
                for lane in ones(slots.live) {
                    let held = &mut table[slots.of(lane)];
                    let met: T = (values[lane].abs_diff(low) + 1).as_();
                    *held = if held.is_zero() | (*held == met) { met } else { T::max_value() };
                }
            });
            let several = |slot: usize| table[slot] == T::max_value();
            share.walk(worlds, |batch, slots| {
                batch.mark(some_lanes(slots.live, |lane| !several(slots.of(lane))), picked);
            });
        })
    }
}

fn pick_unmarked<const MARK: u8, const PER_BYTE: usize>(
    share: &Share,
    tallied: &Worlds,
    asked: &Worlds,
    picked: &Marks,
) {
    let bytes = Tally::<MARK, PER_BYTE>::blank(share.slots());
    let tally = Tally::<MARK, PER_BYTE>::new(&bytes);
    let settled = |number: i64| tally.bears_mark(number);
    if share.is_linear() {
        share.walk_lines(tallied, settled, |_, live, line| tally.meet(live, line));
        share.walk_lines(asked, settled, |strip, live, line| {
            picked.add(strip, tally.unmarked(live, line))
        });
    } else {
        share.walk_unless(tallied, settled, |_, slots| tally.meet(slots.live, slots.numbers));
        share.walk_unless(asked, settled, |batch, slots| {
            batch.mark(tally.unmarked(slots.live, slots.numbers), picked)
        });
    }
}

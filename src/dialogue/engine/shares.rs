//! Describes a question about every cell, and the [`Share`] of the cells that one thread answers at
//! a time.

use std::cell::Cell;
use std::ops::Range;

use super::bounds::Bounds;
use super::lines::Line;
use super::machine::{Lanes, Machine, Numbers};
use super::plan::Plan;
use super::strategy::Evaluation;
use super::term::{Dictionary, Term};
use super::worlds::{Strip, Worlds, ones};
use crate::dialogue::error::Result;

/// Cells that no bounds tell apart are scattered among this many classes.
const CLASSES: u64 = 1 << 16;

/// What a question needs to be told about the worlds.
#[derive(Clone, Copy)]
pub struct CellQuery<'a> {
    pub worlds: &'a Worlds,
    /// The number of each world's cell.
    pub cell: &'a Term,
    /// Each world is visited once for each of these, which choose a slot of the table.
    pub keys: &'a [Term],
    /// A cell has this many keys, from this many times its own number.
    pub keys_per_cell: u64,
    pub others: &'a [Term],
    /// What the table takes for each key.
    pub slot_bits: u64,
    /// What is taken for each cell besides.
    pub cell_bits: u64,
}

impl CellQuery<'_> {
    pub fn terms(&self) -> Vec<Term> {
        [std::slice::from_ref(self.cell), self.keys, self.others].concat()
    }

    pub fn cells<'m>(batch: &'m Machine) -> &'m Lanes {
        batch.numbers(0)
    }

    pub fn keys<'m>(batch: &'m Machine, key: usize) -> &'m Lanes {
        batch.numbers(1 + key)
    }
}

/// The cells that lie within some bounds, and whose `class` lies in a range.
#[derive(Clone)]
pub struct CellRange {
    pub cells: Bounds,
    classes: Range<u64>,
}

impl From<Bounds> for CellRange {
    fn from(cells: Bounds) -> CellRange {
        CellRange { cells, classes: 0..CLASSES }
    }
}

impl CellRange {
    pub fn has_every_class(&self) -> bool {
        self.classes == (0..CLASSES)
    }

    /// The live lanes whose cell belongs here.
    fn sift(&self, live: u64, cells: impl Numbers) -> u64 {
        let (low, span) = (self.cells.low, self.cells.high.abs_diff(self.cells.low));
        let live = cells.passing(live, |cell| cell.wrapping_sub(low) as u64 <= span);
        if self.has_every_class() {
            return live;
        }
        cells.passing(live, |cell| self.classes.contains(&class(cell)))
    }
}

/// Scatters cells evenly, whatever pattern their numbers have.
fn class(cell: i64) -> u64 {
    (cell as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CLASSES.ilog2())
}

/// Some of the cells, with a slot in a table for each of their keys.
pub struct Share<'a> {
    plan: &'a Plan<'a>,
    part: CellRange,
    route: Vec<usize>,
    /// The slot of each key, where they are too far apart to be slots themselves.
    numbering: Option<Dictionary>,
}

/// The slots of one batch of worlds, under one of the keys.
pub struct Slots<'a> {
    /// Which key it is.
    pub key: usize,
    /// The worlds that belong to the share.
    pub live: u64,
    /// A number for each lane. Those of the share make one run, which starts at `low`.
    pub numbers: &'a Lanes,
    low: i64,
}

impl Slots<'_> {
    /// The slot of a live lane.
    #[inline]
    pub fn of(&self, lane: usize) -> usize {
        self.numbers[lane].wrapping_sub(self.low) as usize
    }
}

impl<'a> Share<'a> {
    pub fn new(plan: &'a Plan, part: CellRange, route: Vec<usize>) -> Self {
        Share { plan, part, route, numbering: None }
    }

    /// How many slots its table needs.
    pub fn slots(&self) -> usize {
        match &self.numbering {
            Some(numbering) => numbering.len(),
            None => self.part.cells.width() as usize * self.plan.query.keys_per_cell as usize,
        }
    }

    /// The values of one of the question's other terms.
    pub fn other<'m>(&self, batch: &'m Machine, other: usize) -> &'m Lanes {
        batch.numbers(1 + self.plan.query.keys.len() + other)
    }

    /// Visits those of some worlds whose cells belong to the share.
    pub fn walk(&self, worlds: &Worlds, visit: impl FnMut(&Machine, &Slots)) {
        self.walk_unless(worlds, |_| false, visit);
    }

    /// A walk that may pass over a tile, if all the cells that it could reach are `settled`.
    pub fn walk_unless(
        &self,
        worlds: &Worlds,
        settled: impl Fn(i64) -> bool,
        mut visit: impl FnMut(&Machine, &Slots),
    ) {
        let Plan { space, query, program, .. } = self.plan;
        let (low, mut numbers) = (self.part.cells.low * query.keys_per_cell as i64, [0; 64]);
        for (tiles, all_ours) in self.tiles(worlds, &settled) {
            space.walk(worlds, tiles, program, |batch| {
                let live = if all_ours {
                    batch.live
                } else {
                    self.part.sift(batch.live, CellQuery::cells(batch))
                };
                for key in 0..if live == 0 { 0 } else { query.keys.len() } {
                    let keys = CellQuery::keys(batch, key);
                    let Some(numbering) = &self.numbering else {
                        visit(batch, &Slots { key, live, numbers: keys, low });
                        continue;
                    };
                    ones(live).for_each(|lane| numbers[lane] = numbering[&keys[lane]]);
                    visit(batch, &Slots { key, live, numbers: &numbers, low: 0 });
                }
            });
        }
    }

    /// Whether it can be walked by lines.
    pub fn is_linear(&self) -> bool {
        let Plan { space, program, .. } = self.plan;
        self.numbering.is_none()
            && space.strategy.evaluation == Evaluation::Adaptive
            && program.is_linear(&space.grid)
    }

    /// The same walk, with the cells of each strip as a line.
    pub fn walk_lines(
        &self,
        worlds: &Worlds,
        settled: impl Fn(i64) -> bool,
        mut visit: impl FnMut(Strip, u64, Line),
    ) {
        for (tiles, all_ours) in self.tiles(worlds, &settled) {
            self.plan.space.walk_lines(worlds, tiles, &self.plan.program, |strip, live, line| {
                let live = if all_ours { live } else { self.part.sift(live, line) };
                visit(strip, live, line);
            });
        }
    }

    /// The tiles worth walking: first those whose cells are all ours, and then the others.
    fn tiles(
        &self,
        worlds: &Worlds,
        settled: &impl Fn(i64) -> bool,
    ) -> [(impl Iterator<Item = usize>, bool); 2] {
        let (extents, ours) = (&self.plan.extents, self.part.cells);
        let is_inner = move |tile: usize| ours.covers(extents[tile]) && self.part.has_every_class();
        let needed = move |&tile: &usize| {
            let (count, cells) = (worlds.patches()[tile].count, extents[tile]);
            let mut reached = cells.low.max(ours.low)..=cells.high.min(ours.high);
            let worth_asking = self.numbering.is_none() && cells.width() <= count.into();
            count > 0 && !(worth_asking && reached.all(settled))
        };
        [true, false].map(|inner| {
            let tiles = self.route.iter().copied().filter(move |&tile| is_inner(tile) == inner);
            (tiles.filter(needed), inner)
        })
    }

    /// Numbers the keys through a hash table. Whenever they pass `most`, half are left for later.
    pub fn number(&mut self, most: u64, leftovers: &mut Vec<CellRange>) -> Result<()> {
        let Plan { space, query, program, .. } = self.plan;
        let (part, mut numbering) = (&mut self.part, Dictionary::default());
        let full = Cell::new(false);
        let route = self.route.iter().copied().take_while(|_| !full.get());
        space.walk(query.worlds, route, program, |batch| {
            for lane in ones(part.sift(batch.live, CellQuery::cells(batch))) {
                let keys = (0..query.keys.len()).map(|key| CellQuery::keys(batch, key)[lane]);
                numbering.extend(keys.map(|key| (key, CellQuery::cells(batch)[lane])));
            }
            while numbering.len() as u64 > most && !full.get() {
                let Range { start, end } = part.classes;
                full.set(end - start <= CLASSES / self.plan.most_pieces);
                part.classes.end = start.midpoint(end);
                leftovers.push(CellRange { classes: part.classes.end..end, ..part.clone() });
                numbering.retain(|_, cell| part.classes.contains(&class(*cell)));
            }
        });
        if full.get() {
            return Err(space.too_many_values());
        }
        numbering.values_mut().zip(0..).for_each(|(slot, number)| *slot = number);
        self.numbering = Some(numbering);
        Ok(())
    }
}

//! Finds the worlds that meet a condition, halving the grid until bounds or evaluation settle it.

use std::ops::Range;

use itertools::iproduct;

use super::bounds::Bounds;
use super::grid::{COLUMNS, Grid, ROWS};
use super::machine::Machine;
use super::program::Program;
use super::space::{Space, Tile};
use super::strategy::Strategy;
use super::term::Term;
use super::worlds::{Worlds, lowest, ones};
use crate::dialogue::Limits;
use crate::dialogue::error::{Error, Result};

/// How many candidates may be tried for each world that the limit allows.
const TRIES_PER_WORLD: u128 = 20;

/// Bounding one region counts as trying this many candidates.
const TRIES_PER_REGION: u128 = 1024;

/// Some rows and some columns, each starting at the edge of a tile.
type Region = [Range<u64>; 2];

impl Space {
    /// The space of the worlds that meet a condition, and the set of them all.
    pub fn search(
        grid: Grid,
        condition: &Term,
        limits: Limits,
        strategy: Strategy,
    ) -> Result<(Space, Worlds)> {
        let program = Program::new(std::slice::from_ref(condition), &grid);
        let search = Search { grid: &grid, program: &program, limits, prune: strategy.prune };
        let certain = search.estimate()?;
        let (tiles, words) = search.collect(certain)?;
        Ok((Space { grid, tiles, strategy, limits }, Worlds::new(words)))
    }
}

struct Search<'a> {
    grid: &'a Grid,
    program: &'a Program,
    limits: Limits,
    prune: bool,
}

impl Search<'_> {
    /// Counts the worlds that bounds alone prove, to refuse a hopeless search before it begins.
    fn estimate(&self) -> Result<u64> {
        let allowed = TRIES_PER_WORLD * u128::from(self.limits.worlds.max(1 << 20));
        let (mut certain, mut tries) = (0, 0);
        self.survey(|[rows, columns], truth| {
            let size = u128::from(rows.end - rows.start) * u128::from(columns.end - columns.start);
            certain += if truth == Some(true) { size } else { 0 };
            tries += TRIES_PER_REGION.max(if truth.is_none() { size } else { 0 });
            if certain > self.limits.worlds.into() {
                return Err(self.too_many());
            }
            if tries > allowed {
                return Err(self.limits.too_many_worlds("there are too many combinations to try"));
            }
            Ok(())
        })?;
        Ok(certain as u64)
    }

    fn collect(&self, certain: u64) -> Result<(Vec<Tile>, Vec<u64>)> {
        let mut machine = Machine::new(self.program, self.grid);
        let row_conditions = if self.prune { self.program.row_conditions() } else { Vec::new() };
        let (mut tiles, mut words, mut count) = (Vec::new(), Vec::new(), 0);
        words
            .try_reserve((certain / 60) as usize)
            .map_err(|_| Error::new("there is not enough memory for so many worlds"))?;
        self.survey(|[rows, columns], truth| {
            if truth == Some(false) {
                return Ok(());
            }
            for (row, column) in iproduct!(rows.clone().step_by(64), columns.clone().step_by(64)) {
                let (height, all) = ((rows.end - row).min(64), lowest(columns.end - column));
                let mut tile = Tile { corner: [row, column], rows: 0, first_strip: words.len() };
                if truth.is_some() {
                    tile.rows = lowest(height);
                    words.extend(std::iter::repeat_n(all, height as usize));
                    count += height * u64::from(all.count_ones());
                } else {
                    machine.enter_tile(tile.corner);
                    for row in ones(machine.rows_meeting(&row_conditions) & lowest(height)) {
                        machine.run_strip(0, row, all);
                        let found = machine.truths(0) & all;
                        if found != 0 {
                            tile.rows |= 1 << row;
                            words.push(found);
                            count += u64::from(found.count_ones());
                        }
                    }
                }
                tiles.extend((tile.rows != 0).then_some(tile));
            }
            if count > self.limits.worlds { Err(self.too_many()) } else { Ok(()) }
        })?;
        Ok((tiles, words))
    }

    /// Visits regions that cover the grid, each with the truth that holds all over it. Where bounds
    /// cannot tell, the region is a single tile.
    fn survey(&self, mut visit: impl FnMut(&Region, Option<bool>) -> Result<()>) -> Result<()> {
        let whole = self.grid.extent.map(|extent| 0..extent);
        let mut pending = if whole.iter().any(Range::is_empty) { vec![] } else { vec![whole] };
        let mut room: Vec<Bounds> = Vec::new();
        while let Some(region) = pending.pop() {
            let bounds = self.prune.then(|| self.program.bounds(self.grid, &region, &mut room));
            let truth = bounds.and_then(Bounds::only).map(|truth| truth == 1);
            let tiles = |axis: usize| (region[axis].end - region[axis].start).div_ceil(64);
            match [ROWS, COLUMNS].into_iter().find(|&axis| tiles(axis) > 1) {
                Some(axis) if truth.is_none() => {
                    let middle = region[axis].start + tiles(axis) / 2 * 64;
                    let (mut first, mut second) = (region.clone(), region);
                    (first[axis].end, second[axis].start) = (middle, middle);
                    pending.extend([second, first]);
                }
                _ => visit(&region, truth)?,
            }
        }
        Ok(())
    }

    fn too_many(&self) -> Error {
        self.limits.too_many_worlds("there are too many worlds")
    }
}

//! Finds the worlds that meet a condition, halving the grid until bounds or evaluation settle it.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::iproduct;

use super::bounds::Bounds;
use super::grid::{COLUMNS, ROWS, Region, WorldGrid};
use super::machine::Machine;
use super::program::Program;
use super::space::{Space, Tile};
use super::strategy::Strategy;
use super::term::Term;
use super::worlds::{Patch, Worlds, lowest, ones};
use crate::dialogue::Limits;
use crate::dialogue::error::{Error, Result};
use crate::threads::in_parallel;

/// How many candidates may be tried for each world that the limit allows.
const TRIES_PER_WORLD: u128 = 20;

/// Bounding one region counts as trying this many candidates.
const TRIES_PER_REGION: u128 = 1024;

/// The threads are given this many tiles at a time, and the limits are checked in between.
const TILES_AT_A_TIME: usize = 8192;

static FULL: LazyLock<Patch> = LazyLock::new(|| Patch::new(&[u64::MAX; 64]));

impl Space {
    /// The space of the worlds that meet a condition, and the set of them all.
    pub fn search(
        grid: WorldGrid,
        condition: &Term,
        limits: Limits,
        strategy: Strategy,
    ) -> Result<(Space, Worlds)> {
        let program = Program::new(&[grid.is_inside().and(condition)], &grid);
        let row_conditions = if strategy.prune { program.row_conditions() } else { Vec::new() };
        let search = Search { grid: &grid, program, row_conditions, limits, strategy };
        search.estimate()?;
        let mut space = Space { grid: grid.clone(), strategy, limits, ..Space::default() };
        let worlds = Worlds::new(search.collect(&mut space)?, &space.account);
        space.room()?;
        Ok((space, worlds))
    }
}

/// A tile that may hold worlds, or is certain to be full of them.
struct Candidate {
    corner: [u64; 2],
    certain: bool,
}

struct Search<'a> {
    grid: &'a WorldGrid,
    program: Program,
    row_conditions: Vec<(usize, bool)>,
    limits: Limits,
    strategy: Strategy,
}

impl Search<'_> {
    /// Counts the worlds that bounds alone prove, to refuse a hopeless search before it begins.
    fn estimate(&self) -> Result<()> {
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
        })
    }

    /// Gives the space its tiles, and returns the worlds in each.
    fn collect(&self, space: &mut Space) -> Result<Vec<Patch>> {
        let (mut patches, mut count) = (Vec::new(), 0);
        let mut examine = |candidates: Vec<Candidate>| {
            let jobs: Vec<_> =
                candidates.chunks(self.strategy.least_job.div_ceil(64 * 16) as usize).collect();
            let found = in_parallel(self.strategy.threads, &jobs, |candidates| {
                let mut machine = Machine::new(&self.program, self.grid);
                candidates.iter().map(|it| self.examine(it, &mut machine)).collect::<Vec<_>>()
            });
            for (tile, patch) in found.into_iter().flatten().filter(|(tile, _)| tile.rows != 0) {
                count += patch.count;
                space.set_bytes += patch.bytes();
                space.tiles.push(tile);
                patches.push(patch);
            }
            if count > self.limits.worlds { Err(self.too_many()) } else { space.room().map(drop) }
        };
        let mut candidates = Vec::new();
        self.survey(|[rows, columns], truth| {
            if truth == Some(false) {
                return Ok(());
            }
            for (row, column) in iproduct!(rows.clone().step_by(64), columns.clone().step_by(64)) {
                candidates.push(Candidate { corner: [row, column], certain: truth.is_some() });
                if candidates.len() == TILES_AT_A_TIME {
                    examine(std::mem::take(&mut candidates))?;
                }
            }
            Ok(())
        })?;
        examine(candidates)?;
        Ok(patches)
    }

    fn examine(
        &self,
        &Candidate { corner, certain }: &Candidate,
        machine: &mut Machine,
    ) -> (Tile, Patch) {
        let [rows, columns] =
            [ROWS, COLUMNS].map(|axis| lowest(self.grid.extent[axis] - corner[axis]));
        if certain && rows & columns == u64::MAX {
            return (Tile { corner, rows }, FULL.clone());
        }
        if certain {
            return (
                Tile { corner, rows },
                Patch::new(&[columns; 64][..rows.count_ones() as usize]),
            );
        }
        let (mut tile, mut words) = (Tile { corner, rows: 0 }, Vec::new());
        machine.enter_tile(corner);
        for row in ones(machine.rows_meeting(&self.row_conditions) & rows) {
            machine.run_strip(0, row, columns);
            let found = machine.truths(0) & columns;
            if found != 0 {
                tile.rows |= 1 << row;
                words.push(found);
            }
        }
        (tile, Patch::new(&words))
    }

    /// Visits regions that cover the grid, each with the truth that holds all over it. Where bounds
    /// cannot tell, the region is a single tile.
    fn survey(&self, mut visit: impl FnMut(&Region, Option<bool>) -> Result<()>) -> Result<()> {
        let whole = self.grid.extent.map(|extent| 0..extent);
        let mut pending = if whole.iter().any(Range::is_empty) { vec![] } else { vec![whole] };
        let mut scratch: Vec<Bounds> = Vec::new();
        while let Some(region) = pending.pop() {
            let bounds =
                self.strategy.prune.then(|| self.program.bounds(self.grid, &region, &mut scratch));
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

//! The occupied part of the grid, and the walk over a set of worlds within it.
//!
//! The grid is cut into tiles of 64 by 64, so that worlds met together have similar values and
//! their tallies share the cache. A *strip* is one row of a tile. Only strips that held a world at
//! the start are numbered, so a selective `where` on a vast grid costs no memory.

use super::grid::{COLUMNS, ROWS, Region, WorldGrid};
use super::machine::Machine;
use super::memory::MemoryInUse;
use super::program::Program;
use super::strategy::{Evaluation, Strategy};
use super::term::{Operation, Term};
use super::worlds::{Marks, Patch, Worlds, lowest, ones};
use crate::dialogue::Limits;
use crate::threads::in_parallel;

/// With fewer survivors than this in an average strip, gathering them is the quicker.
const DENSE: u64 = 14;

/// A walk is cut into no more jobs than this, which is enough to keep the threads evenly busy.
const MOST_JOBS: u64 = 64;

#[derive(Default)]
pub struct Space {
    pub(super) grid: WorldGrid,
    pub(super) tiles: Vec<Tile>,
    pub(super) strategy: Strategy,
    pub(super) limits: Limits,
    pub(super) account: MemoryInUse,
    /// What the set of all the worlds takes. No other takes more.
    pub(super) set_bytes: u64,
}

pub struct Tile {
    /// Its first row and column.
    pub corner: [u64; 2],
    /// The rows that are strips of the space.
    pub rows: u64,
}

impl Space {
    /// Those of the worlds in which a truth holds.
    pub fn filter(&self, worlds: &Worlds, truth: &Term) -> Worlds {
        match (truth.operation(), truth.operands().first().map(Term::operation)) {
            _ if worlds.is_empty() => worlds.clone(),
            (Operation::Truth(true), _) => worlds.clone(),
            (Operation::Truth(false), _) => Marks::on(worlds).into_worlds(),
            (Operation::Among(set), _) => worlds.within(set),
            (Operation::Not, Some(Operation::Among(set))) => worlds.without(set),
            _ => {
                let program = Program::new(std::slice::from_ref(truth), &self.grid);
                let (tiles, holding) = (worlds.tiles().collect::<Vec<_>>(), Marks::on(worlds));
                let jobs = (worlds.count() / self.job_size(worlds)).max(1) as usize;
                let jobs: Vec<_> = tiles.chunks(tiles.len().div_ceil(jobs).max(1)).collect();
                in_parallel(self.strategy.threads, &jobs, |tiles| {
                    self.walk(worlds, tiles.iter().copied(), &program, |batch| {
                        batch.mark(batch.truths(0), &holding)
                    })
                });
                holding.into_worlds()
            }
        }
    }

    /// How many of these worlds are worth a job of their own.
    pub(super) fn job_size(&self, worlds: &Worlds) -> u64 {
        self.strategy.least_job.max(worlds.count() / MOST_JOBS)
    }

    /// Evaluates the terms in each of the worlds, a batch at a time and in no particular order.
    pub(super) fn scan(&self, worlds: &Worlds, terms: &[Term], visit: impl FnMut(&Machine)) {
        self.scan_while(worlds, terms, || true, visit);
    }

    /// A scan that asks before each tile whether to go on.
    pub(super) fn scan_while(
        &self,
        worlds: &Worlds,
        terms: &[Term],
        go_on: impl Fn() -> bool,
        visit: impl FnMut(&Machine),
    ) {
        // With no worlds there may be no grid yet.
        if !worlds.is_empty() {
            let tiles = worlds.tiles().take_while(|_| go_on());
            self.walk(worlds, tiles, &Program::new(terms, &self.grid), visit);
        }
    }

    /// Runs a program on those of the worlds that lie in some tiles.
    pub(super) fn walk(
        &self,
        worlds: &Worlds,
        tiles: impl Iterator<Item = usize>,
        program: &Program,
        mut visit: impl FnMut(&Machine),
    ) {
        let (mut dense, mut sparse) =
            (Machine::new(program, &self.grid), Machine::new(program, &self.grid));
        let mut gathered = 0;
        for tile in tiles {
            let (Tile { corner, rows }, patch) = (&self.tiles[tile], &worlds.patches()[tile]);
            let strips = (64 * tile..).zip(ones(*rows)).zip(patch.words.iter());
            let strips = strips.filter(|(_, live)| **live != 0);
            if self.is_dense(patch) {
                dense.enter_tile(*corner);
                for ((strip, row), &live) in strips {
                    dense.run_strip(strip, row, live);
                    visit(&dense);
                }
                continue;
            }
            for ((strip, row), &live) in strips {
                for column in ones(live) {
                    let place = [corner[0] + row as u64, corner[1] + column as u64];
                    sparse.gather(gathered, place, 64 * strip + column);
                    gathered = (gathered + 1) % 64;
                    if gathered == 0 {
                        sparse.run_gathered(u64::MAX);
                        visit(&sparse);
                    }
                }
            }
        }
        if gathered > 0 {
            sparse.run_gathered(lowest(gathered as u64));
            visit(&sparse);
        }
    }

    /// The rows and the columns of a tile.
    pub(super) fn region(&self, tile: usize) -> Region {
        let corner = self.tiles[tile].corner;
        [ROWS, COLUMNS].map(|axis| corner[axis]..self.grid.extent[axis].min(corner[axis] + 64))
    }

    fn is_dense(&self, Patch { words, count }: &Patch) -> bool {
        match self.strategy.evaluation {
            Evaluation::Strips => true,
            Evaluation::Gathered => false,
            // Entering the tile costs about as much as one more strip.
            Evaluation::Adaptive => {
                *count >= DENSE * (words.iter().filter(|&&word| word != 0).count() as u64 + 1)
            }
        }
    }
}

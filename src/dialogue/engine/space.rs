//! The occupied part of the grid, and the walk over a set of worlds within it.
//!
//! The grid is cut into tiles of 64 by 64, so that worlds met together have similar values and
//! their tallies share the cache. A *strip* is one row of a tile. Only strips that held a world at
//! the start are numbered, so a selective `where` on a vast grid costs no memory.

use std::ops::Range;

use super::bounds::Bounds;
use super::grid::{COLUMNS, Grid, ROWS};
use super::machine::Machine;
use super::program::Program;
use super::strategy::{Evaluation, Strategy};
use super::term::{Operation, Term};
use super::worlds::{Worlds, lowest, ones};
use crate::dialogue::Limits;

/// With fewer survivors than this in an average strip, gathering them is the quicker.
const DENSE: u32 = 14;

/// A table with more slots than this may outgrow the cache.
const WIDE: u128 = 1 << 18;

#[derive(Default)]
pub struct Space {
    pub(super) grid: Grid,
    pub(super) tiles: Vec<Tile>,
    pub(super) strategy: Strategy,
    pub(super) limits: Limits,
}

pub struct Tile {
    /// Its first row and column.
    pub corner: [u64; 2],
    /// The rows that are strips of the space.
    pub rows: u64,
    pub first_strip: usize,
}

impl Tile {
    fn strips(&self) -> Range<usize> {
        self.first_strip..self.first_strip + self.rows.count_ones() as usize
    }
}

impl Space {
    /// Those of the worlds in which a truth holds.
    pub fn filter(&self, worlds: &Worlds, truth: &Term) -> Worlds {
        match (truth.operation(), truth.operands().first().map(Term::operation)) {
            (Operation::Truth(true), _) => worlds.clone(),
            (Operation::Truth(false), _) => Worlds::new(vec![0; worlds.words.len()]),
            (Operation::Among(set), _) => worlds.within(set),
            (Operation::Not, Some(Operation::Among(set))) => worlds.without(set),
            _ => self.select(worlds, std::slice::from_ref(truth), |batch| batch.truths(0)),
        }
    }

    /// The worlds whose lanes are chosen, given the values of the terms.
    pub(super) fn select(
        &self,
        worlds: &Worlds,
        terms: &[Term],
        mut choose: impl FnMut(&Machine) -> u64,
    ) -> Worlds {
        let mut chosen = vec![0; worlds.words.len()];
        self.scan(worlds, terms, |batch| batch.mark(choose(batch), &mut chosen));
        Worlds::new(chosen)
    }

    /// Evaluates the terms in each of the worlds, a batch at a time and in no particular order.
    pub(super) fn scan(&self, worlds: &Worlds, terms: &[Term], visit: impl FnMut(&Machine)) {
        self.scan_unless(worlds, terms, None, visit);
    }

    /// A scan that may pass over a tile, if bounds on the first term there show it to be `settled`.
    pub(super) fn scan_unless(
        &self,
        worlds: &Worlds,
        terms: &[Term],
        settled: Option<&dyn Fn(Bounds) -> bool>,
        mut visit: impl FnMut(&Machine),
    ) {
        if worlds.is_empty() {
            return;
        }
        let program = Program::new(terms, &self.grid);
        let (mut dense, mut sparse) =
            (Machine::new(&program, &self.grid), Machine::new(&program, &self.grid));
        let (mut gathered, mut room) = (0, Vec::new());
        for tile in self.route(worlds, &terms[0]) {
            let Tile { corner, rows, .. } = *tile;
            let (numbers, words) = (tile.strips(), &worlds.words[tile.strips()]);
            let strips = numbers.zip(ones(rows)).zip(words).filter(|(_, live)| **live != 0);
            if self.is_dense(words) {
                if settled.is_some_and(|settled| {
                    settled(program.bounds(&self.grid, &self.region(tile), &mut room))
                }) {
                    continue;
                }
                dense.enter_tile(corner);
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

    /// The tiles that hold any of the worlds. If a term ranges widely, they come in the order of its
    /// values, so that a table indexed by it is swept from end to end and stays in the cache.
    fn route(&self, worlds: &Worlds, term: &Term) -> Vec<&Tile> {
        let occupied =
            |tile: &&Tile| worlds.words[tile.strips()].iter().fold(0, |any, word| any | word) != 0;
        let mut route: Vec<&Tile> = self.tiles.iter().filter(occupied).collect();
        let term =
            if let Operation::LookUp(..) = term.operation() { &term.operands()[0] } else { term };
        if term.bounds().width() > WIDE && worlds.count() > 32 * route.len() as u64 {
            let (program, mut room) =
                (Program::new(std::slice::from_ref(term), &self.grid), Vec::new());
            route.sort_by_cached_key(|tile| {
                let bounds = program.bounds(&self.grid, &self.region(tile), &mut room);
                bounds.low.midpoint(bounds.high)
            });
        }
        route
    }

    fn region(&self, Tile { corner, .. }: &Tile) -> [Range<u64>; 2] {
        [ROWS, COLUMNS].map(|axis| corner[axis]..self.grid.extent[axis].min(corner[axis] + 64))
    }

    fn is_dense(&self, words: &[u64]) -> bool {
        match self.strategy.evaluation {
            Evaluation::Strips => true,
            Evaluation::Gathered => false,
            Evaluation::Adaptive => {
                let survivors: u32 = words.iter().map(|word| word.count_ones()).sum();
                // Entering the tile costs about as much as one more strip.
                survivors >= DENSE * (words.iter().filter(|&&word| word != 0).count() as u32 + 1)
            }
        }
    }
}

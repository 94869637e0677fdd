//! A short cut for a term that rises evenly along every strip, as sums and products of two
//! variables do. Its values in a tile's first two columns then give all the rest.

use super::arithmetic::Arithmetic;
use super::grid::{COLUMNS, ROWS, WorldGrid};
use super::machine::{Machine, Numbers};
use super::program::{Program, Stage};
use super::space::Space;
use super::term::Operation;
use super::worlds::{Strip, Worlds, ones};

/// The values along one strip.
#[derive(Clone, Copy)]
pub struct Line {
    start: i64,
    step: i64,
}

/// Past the end of the grid they may wrap round, but no world is there.
impl Numbers for Line {
    #[inline]
    fn at(self, lane: usize) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(lane as i64))
    }

    #[inline]
    fn backwards(self) -> impl Iterator<Item = i64> {
        let mut number = self.at(64);
        (0..64).map(move |_| {
            number = number.wrapping_sub(self.step);
            number
        })
    }
}

impl Program {
    /// Whether the first output is a polynomial of degree one or less in the column.
    pub fn is_linear(&self, grid: &WorldGrid) -> bool {
        let mut degrees: Vec<u8> = Vec::new();
        for instruction in &self.instructions {
            let [a, b] = instruction.operands.map(|at| *degrees.get(at).unwrap_or(&0));
            let fits = instruction.bounds.is_unclamped();
            degrees.push(match (&instruction.operation, instruction.stage) {
                (_, Stage::Constant | Stage::Row) | (None, _) => 0,
                (Some(Operation::Position(at)), _)
                    if grid.dimensions[*at].size == grid.extent[COLUMNS] =>
                {
                    1
                }
                (Some(Operation::Arithmetic(Arithmetic::Add | Arithmetic::Subtract)), _)
                    if fits =>
                {
                    a.max(b)
                }
                (Some(Operation::Arithmetic(Arithmetic::Multiply)), _) if fits => {
                    a.saturating_add(b)
                }
                _ => u8::MAX,
            });
        }
        degrees[self.outputs[0]] <= 1
    }
}

impl Space {
    /// Visits each strip of some tiles that has worlds, with the values there of a linear program.
    pub(super) fn walk_lines(
        &self,
        worlds: &Worlds,
        tiles: impl Iterator<Item = usize>,
        program: &Program,
        mut visit: impl FnMut(Strip, u64, Line),
    ) {
        let mut machine = Machine::new(program, &self.grid);
        for tile in tiles {
            let region = self.region(tile);
            let [first, second] = [0, 1].map(|offset| {
                let column = (region[COLUMNS].start + offset).min(region[COLUMNS].end - 1);
                machine.run_column(region[ROWS].start, column);
                *machine.numbers(0)
            });
            let strips = (64 * tile..).zip(ones(self.tiles[tile].rows));
            for ((strip, row), &live) in strips.zip(worlds.patches()[tile].words.iter()) {
                if live != 0 {
                    let (start, step) = (first[row], second[row].wrapping_sub(first[row]));
                    visit(strip, live, Line { start, step });
                }
            }
        }
    }
}

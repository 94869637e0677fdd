//! Runs a program on 64 worlds at a time, one to a lane. A truth takes one bit of a word.

use super::arithmetic::Arithmetic;
use super::bounds::Bounds;
use super::grid::{COLUMNS, ROWS, WorldGrid};
use super::program::{Program, Stage};
use super::term::Operation;
use super::worlds::{Marks, Strip, ones};
use crate::exact::primes::is_prime;

pub type Lanes = [i64; 64];

/// A number for each lane, whether it is stored or worked out when asked for.
pub trait Numbers: Copy {
    fn at(self, lane: usize) -> i64;

    /// All 64, from the last lane to the first.
    fn backwards(self) -> impl Iterator<Item = i64>;

    /// The live lanes whose number passes a test, which others may take too.
    #[inline]
    fn passing(self, live: u64, test: impl Fn(i64) -> bool) -> u64 {
        if live != u64::MAX && live.count_ones() < 40 {
            return some_lanes(live, |lane| test(self.at(lane)));
        }
        live & self.backwards().fold(0, |lanes, number| lanes << 1 | u64::from(test(number)))
    }
}

impl Numbers for &Lanes {
    #[inline]
    fn at(self, lane: usize) -> i64 {
        self[lane]
    }

    #[inline]
    fn backwards(self) -> impl Iterator<Item = i64> {
        self.iter().rev().copied()
    }
}

/// Where the worlds in the lanes came from.
#[derive(Clone, Copy)]
enum Origin {
    /// This strip, which is this row of its tile.
    Strip {
        strip: Strip,
        row: usize,
    },
    Gathered,
}

pub struct Machine<'a> {
    program: &'a Program,
    grid: &'a WorldGrid,
    for_each_tile: Vec<usize>,
    for_each_strip: Vec<usize>,
    numbers: Vec<Lanes>,
    truths: Vec<u64>,
    /// The row and the column of each lane.
    places: [[u64; 64]; 2],
    /// For gathered worlds, 64 times the strip of each lane, plus its column.
    bits: [usize; 64],
    origin: Origin,
    /// The lanes that matter. The others hold some value within the term's bounds.
    pub live: u64,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, grid: &'a WorldGrid) -> Self {
        let registers = program.instructions.len();
        let mut machine = Machine {
            program,
            grid,
            for_each_tile: program.stage(&[Stage::Row, Stage::Column]),
            for_each_strip: program.stage(&[Stage::World]),
            numbers: vec![[0; 64]; registers],
            truths: vec![0; registers],
            places: [[0; 64]; 2],
            bits: [0; 64],
            origin: Origin::Gathered,
            live: u64::MAX,
        };
        program.stage(&[Stage::Constant]).into_iter().for_each(|number| machine.execute(number));
        machine
    }

    /// Computes what depends on the row alone, or the column alone, in the tile at this corner.
    pub fn enter_tile(&mut self, corner: [u64; 2]) {
        for axis in [ROWS, COLUMNS] {
            let last = self.grid.extent[axis] - 1;
            self.places[axis] = std::array::from_fn(|lane| (corner[axis] + lane as u64).min(last));
        }
        self.live = u64::MAX;
        (0..self.for_each_tile.len()).for_each(|at| self.execute(self.for_each_tile[at]));
    }

    /// The rows of the tile last entered that meet the program's `row_conditions`.
    pub fn rows_meeting(&self, conditions: &[(usize, bool)]) -> u64 {
        let meeting =
            |&(at, wanted): &(usize, bool)| if wanted { self.truths[at] } else { !self.truths[at] };
        conditions.iter().map(meeting).fold(u64::MAX, |all, rows| all & rows)
    }

    /// Computes the outputs for one row of the tile last entered.
    #[inline]
    pub fn run_strip(&mut self, strip: Strip, row: usize, live: u64) {
        (self.origin, self.live) = (Origin::Strip { strip, row }, live);
        (0..self.for_each_strip.len()).for_each(|at| self.execute(self.for_each_strip[at]));
    }

    /// Puts a world into a lane, for `run_gathered`.
    #[inline]
    pub fn gather(&mut self, lane: usize, [row, column]: [u64; 2], bit: usize) {
        (self.places[ROWS][lane], self.places[COLUMNS][lane], self.bits[lane]) = (row, column, bit);
    }

    /// Computes the outputs down one column, for a program that asks after no set of worlds.
    pub fn run_column(&mut self, first_row: u64, column: u64) {
        let last = self.grid.extent[ROWS] - 1;
        self.places[ROWS]
            .iter_mut()
            .zip(first_row..)
            .for_each(|(place, row)| *place = row.min(last));
        self.places[COLUMNS] = [column; 64];
        self.run_gathered(u64::MAX);
    }

    pub fn run_gathered(&mut self, live: u64) {
        (self.origin, self.live) = (Origin::Gathered, live);
        (0..self.for_each_tile.len()).for_each(|at| self.execute(self.for_each_tile[at]));
        (0..self.for_each_strip.len()).for_each(|at| self.execute(self.for_each_strip[at]));
    }

    #[inline]
    pub fn numbers(&self, output: usize) -> &Lanes {
        &self.numbers[self.program.outputs[output]]
    }

    #[inline]
    pub fn truths(&self, output: usize) -> u64 {
        self.truths[self.program.outputs[output]]
    }

    /// Marks the live worlds among these lanes.
    #[inline]
    pub fn mark(&self, lanes: u64, marks: &Marks) {
        match (self.origin, lanes & self.live) {
            (Origin::Strip { strip, .. }, lanes) => marks.add(strip, lanes),
            (Origin::Gathered, lanes) => ones(lanes)
                .for_each(|lane| marks.add(self.bits[lane] / 64, 1 << (self.bits[lane] % 64))),
        }
    }

    fn execute(&mut self, number: usize) {
        let instructions = &self.program.instructions;
        let [first, second] = instructions[number].operands;
        let (earlier, rest) = self.numbers.split_at_mut(number);
        let out = &mut rest[0];
        let (a, b) =
            (earlier.get(first).unwrap_or(&[0; 64]), earlier.get(second).unwrap_or(&[0; 64]));
        let (p, q) = (self.truths[first], self.truths[second]);
        let truth = &mut self.truths[number];
        let Some(operation) = &instructions[number].operation else {
            match (self.origin, instructions[number].gives_truth) {
                (Origin::Strip { row, .. }, true) => *truth = (p >> row & 1).wrapping_neg(),
                (Origin::Strip { row, .. }, false) => *out = [a[row]; 64],
                (Origin::Gathered, _) => (*truth, *out) = (p, *a),
            }
            return;
        };
        match operation {
            Operation::Number(value) => *out = [*value; 64],
            Operation::Position(dimension) => self.grid.positions(*dimension, &self.places, out),
            Operation::Entry(list) => *out = a.map(|at| list[at as usize]),
            Operation::LookUp(entries) => {
                *out = [0; 64];
                ones(self.live)
                    .for_each(|lane| out[lane] = *entries.dictionary.get(&a[lane]).unwrap_or(&0));
            }
            Operation::Arithmetic(arithmetic) => {
                let [left, right, this] = [first, second, number].map(|at| &instructions[at]);
                let operands = match (self.origin, left.stage, right.stage) {
                    (Origin::Strip { row, .. }, Stage::Row, Stage::Column | Stage::World) => {
                        Operands::FirstShared(a[row], b)
                    }
                    (Origin::Strip { row, .. }, Stage::Column | Stage::World, Stage::Row) => {
                        Operands::SecondShared(a, b[row])
                    }
                    _ => Operands::Each(a, b),
                };
                calculate(*arithmetic, [left.bounds, right.bounds, this.bounds], out, operands);
            }
            Operation::Measure(measure) => {
                *out = [0; 64];
                ones(self.live).for_each(|lane| out[lane] = measure.of(a[lane]));
            }
            Operation::Indicator => *out = std::array::from_fn(|lane| (p >> lane & 1) as i64),
            Operation::Truth(value) => *truth = u64::from(*value).wrapping_neg(),
            Operation::Among(worlds) => {
                let holds = |bit: usize| worlds.word(bit / 64) >> (bit % 64) & 1 == 1;
                *truth = match self.origin {
                    Origin::Strip { strip, .. } => worlds.word(strip),
                    Origin::Gathered => some_lanes(self.live, |lane| holds(self.bits[lane])),
                }
            }
            Operation::Overflows(arithmetic) => {
                *truth = all_lanes(|at| arithmetic.overflows(a[at], b[at]))
            }
            Operation::Less => *truth = all_lanes(|lane| a[lane] < b[lane]),
            Operation::Equal => *truth = all_lanes(|lane| a[lane] == b[lane]),
            Operation::Prime => *truth = some_lanes(self.live, |lane| is_prime(a[lane])),
            Operation::Not => *truth = !p,
            Operation::And => *truth = p & q,
            Operation::Or => *truth = p | q,
        }
    }
}

/// Picks the cheapest loop that the bounds on the operands and the result prove right.
#[inline]
fn calculate(arithmetic: Arithmetic, bounds: [Bounds; 3], out: &mut Lanes, operands: Operands) {
    let [first, second, result] = bounds;
    let fits = result.is_unclamped();
    let small = first.fits_u32() && second.fits_u32();
    let divisible = small && second.low > 0;
    let short = |n: i64| i64::from(n as u32);
    match arithmetic {
        Arithmetic::Add if fits => operands.combine(out, i64::wrapping_add),
        Arithmetic::Subtract if fits => operands.combine(out, i64::wrapping_sub),
        Arithmetic::Multiply if fits && small => {
            operands.combine(out, |a, b| short(a).wrapping_mul(short(b)))
        }
        Arithmetic::Multiply if fits => operands.combine(out, i64::wrapping_mul),
        Arithmetic::Divide if divisible => {
            operands.combine(out, |a, b| (a as u32 / b as u32).into())
        }
        Arithmetic::Remainder if divisible => {
            operands.combine(out, |a, b| (a as u32 % b as u32).into())
        }
        Arithmetic::Min => operands.combine(out, i64::min),
        Arithmetic::Max => operands.combine(out, i64::max),
        _ => operands.combine(out, |a, b| arithmetic.apply(a, b)),
    }
}

/// The operands of 64 operations. One of them may be the same for all.
enum Operands<'a> {
    Each(&'a Lanes, &'a Lanes),
    FirstShared(i64, &'a Lanes),
    SecondShared(&'a Lanes, i64),
}

impl Operands<'_> {
    #[inline]
    fn combine(self, out: &mut Lanes, operation: impl Fn(i64, i64) -> i64) {
        let lanes = out.iter_mut().enumerate();
        match self {
            Operands::Each(a, b) => lanes.for_each(|(at, out)| *out = operation(a[at], b[at])),
            Operands::FirstShared(a, b) => lanes.for_each(|(at, out)| *out = operation(a, b[at])),
            Operands::SecondShared(a, b) => lanes.for_each(|(at, out)| *out = operation(a[at], b)),
        }
    }
}

/// The lanes that pass a test. Going eight at a time lets the processor overlap the tests.
#[inline]
pub fn all_lanes(test: impl Fn(usize) -> bool) -> u64 {
    let eight = |first: usize| (0..8).rfold(0, |bits, at| 2 * bits + u64::from(test(first + at)));
    (0..8).rfold(0, |word, at| word << 8 | eight(8 * at))
}

/// The live lanes that pass a test, which the others never take.
#[inline]
pub fn some_lanes(live: u64, mut test: impl FnMut(usize) -> bool) -> u64 {
    ones(live).fold(0, |word, lane| word | u64::from(test(lane)) << lane)
}

//! Times the constraint solver. Run it with `cargo bench --bench model`. It fails if a count is
//! wrong or a target is missed.

use std::time::{Duration, Instant};

use verify::{prelude::*, toolbox::*};

/// Arto Inkala's puzzle of 2012, which has 21 givens.
const SUDOKU: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn queens() -> Model {
    let mut model = Model::new();
    let columns = model.list(10, 1..=10);
    for slope in [-1, 0, 1] {
        model.require(all_different((0..).zip(&columns).map(|(row, &at)| at + slope * row)));
    }
    model
}

fn sudoku() -> Model {
    let (mut model, board) = (Model::new(), Board::square(9));
    let digits = model.list(81, 1..=9);
    for (digit, given) in digits.iter().zip(SUDOKU.chars()) {
        model.require(all(given.to_digit(10).map(|given| digit.is(given))));
    }
    let houses = board.cells().flat_map(|cell @ Cell(row, column)| {
        let houses = [(0, row), (1, column), (2, (row - 1) / 3 * 3 + (column - 1) / 3)];
        houses.map(|house| (house, digits[board.index(cell)]))
    });
    for (_, house) in houses.into_group_map().into_iter().sorted() {
        model.require(all_different(house));
    }
    model
}

fn magic_squares() -> Model {
    let mut model = Model::new();
    let cells = model.list(16, 1..=16);
    model.require(all_different(&cells) & cells[0].is(1));
    let lines = (0..4).flat_map(|i| [(i, 4), (4 * i, 1)]).chain([(0, 5), (3, 3)]);
    for (start, step) in lines {
        model.require(total(cells[start..].iter().step_by(step).take(4)).is(34));
    }
    model
}

fn orders() -> Model {
    let mut model = Model::new();
    let places = model.list(8, 1..=8);
    model.require(all_different(places));
    model
}

fn time(title: &str, model: fn() -> Model, solutions: usize) -> Result<Duration> {
    let start = Instant::now();
    let (found, time) = (model().count()?, start.elapsed());
    println!("{title}: {found} in {time:.1?}");
    ensure!(found == solutions, "{title}: there are {solutions}");
    Ok(time)
}

fn main() -> Result<()> {
    ensure!(time("ten queens", queens, 724)?.as_millis() < 1000, "the target is 1 s");
    ensure!(time("a hard sudoku", sudoku, 1)?.as_millis() < 100, "the target is 0.1 s");
    time("orders of eight things", orders, 40_320)?;
    time("magic squares of side 4 that begin with 1", magic_squares, 416)?;
    Ok(())
}

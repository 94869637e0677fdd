//! The toolbox manual's example of a grid: a sudoku of six rows.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Sudoku {
    /// Six rows of six, parted by /, with . for a blank.
    #[arg(long, default_value = "..3.1./56.32./.542.3/2.645./.12.45/.4.1..")]
    givens: Grid,
}

impl Puzzle for Sudoku {
    const TITLE: &str = "A Small Sudoku";
    const KNOWN: &[Known] = &[Known::refusal("--givens 12/21", "six rows of six")];

    fn solve(&self) -> Result<Report> {
        ensure!((self.givens.height(), self.givens.width()) == (6, 6), "give six rows of six");
        let (board, mut model) = (Board::square(6), Model::new());
        let digits = board.cells().map(|at| self.givens.number(at).map_or(1..=6, |n| n..=n));
        let digits = digits.map(|values| model.var(values)).collect_vec();
        for i in 0..6 {
            model.require(all_different(&digits[6 * i..][..6]));
            model.require(all_different(digits[i..].iter().step_by(6)));
            let corner = i / 2 * 12 + i % 2 * 3;
            model.require(all_different([0, 1, 2, 6, 7, 8].map(|step| digits[corner + step])));
        }

        // A digit in a cell fills that cell, and serves its row, its column and its box.
        let entries = iproduct!(board.cells(), 1..=6)
            .filter(|&(at, digit)| self.givens.number(at).is_none_or(|n| n == i64::from(digit)));
        let covers =
            exact_covers(iproduct!(0..4, 1..=6, 1..=6), entries, |&(Cell(r, c), digit)| {
                [(0, r, c), (1, r, digit), (2, c, digit), (3, (r + 1) / 2 * 2 - (6 - c) / 3, digit)]
            });
        let again = covers.map(|cover| Grid::from_rows_of(6, cover.iter().map(|entry| entry.1)));
        Ok(Report::by("stating the rules")
            .answer("grid", Grid::from_rows_of(6, model.only()?.values(&digits)).with_boxes(2, 3))
            .found_again("exact cover", "grid", again.exactly_one().ok()))
    }
}

puzzle!(Sudoku);

//! No. 102, A Reversible Magic Square.
//!
//! If every line holds each tens figure once and each units figure once, the square is magic. If
//! the units are the tens upside down, turning it over leaves the same figures in every line.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct ReversibleSquare {
    /// Four different tens figures, from 1, 2, 6, 7, 8 and 9.
    #[arg(long, default_value = "1,2,6,7", value_delimiter = ',', within = 1..=9)]
    tens: Vec<usize>,
}

const INVERTED: [usize; 10] = [0, 1, 7, 0, 0, 0, 9, 2, 8, 6];
const TENS: [usize; 16] = [0, 1, 2, 3, 2, 3, 0, 1, 3, 2, 1, 0, 1, 0, 3, 2];
const UNITS: [usize; 16] = [0, 1, 2, 3, 3, 2, 1, 0, 1, 0, 3, 2, 2, 3, 0, 1];

impl Puzzle for ReversibleSquare {
    const TITLE: &str = "A Reversible Magic Square";
    const NUMBER: Option<u32> = Some(102);
    const KNOWN: &[Known] = &[
        Known::answer("--tens 1,6,8,9", "264"),
        Known::answer("--tens 2,6,7,9", "264"),
        Known::refusal("--tens 1,2,3,6", "upside down"),
    ];

    fn solve(&self) -> Result<Report> {
        let tens: [usize; 4] = exactly("--tens", &self.tens)?;
        let units = tens.map(|figure| INVERTED[figure]);
        ensure!(!units.contains(&0), "3, 4 and 5 cannot be read upside down");
        ensure!(tens.iter().all_unique(), "the four figures must differ");
        let square = (0..16).map(|at| 10 * tens[TENS[at]] + units[UNITS[at]]).collect_vec();
        let total: usize = square[..4].iter().sum();
        let numbers = iproduct!(tens, units).map(|(ten, unit)| 10 * ten + unit).collect_vec();
        let again = fill([0; 16], &numbers, numbers.iter().sum::<usize>() / 4);
        let his = [11, 77, 62, 29, 69, 22, 17, 71, 27, 61, 79, 12, 72, 19, 21, 67];
        Ok(Report::by("laying one Latin square on another")
            .answer("total", total)
            .worded("every [line] makes {total}, either way up")
            .fact("units figures", units)
            .fact("sums of the tens and units", [tens, units].map(|it| it.iter().sum::<usize>()))
            .fact("magic square", Grid::from_rows_of(4, square.clone()))
            .found_again("averaging the rows, and filling the cells by trial", "total", again)
            .holds("it is magic both ways", fits(&square, total) && square.iter().all_unique())
            .holds("so is Dudeney's", fits(&his, 179)))
    }
}

/// Whether every full line makes the total, both ways up. An empty cell is 0.
fn fits(square: &[usize], total: usize) -> bool {
    Board::square(4).lines().iter().all(|cells| {
        let line = [0, 1, 2, 3].map(|step| square[Board::square(4).index(cells[step])]);
        let turned = line.map(|number| 10 * INVERTED[number % 10] + INVERTED[number / 10]);
        line.contains(&0) || [line, turned].iter().all(|it| it.iter().sum::<usize>() == total)
    })
}

/// The total, if the numbers can be placed to make it. This order completes lines early.
fn fill(mut square: [usize; 16], numbers: &[usize], total: usize) -> Option<usize> {
    let order = [0, 1, 2, 3, 4, 8, 12, 6, 9, 5, 7, 13, 10, 11, 14, 15];
    let Some(at) = order.into_iter().find(|&at| square[at] == 0) else { return Some(total) };
    let unused = numbers.iter().filter(|number| !square.contains(number)).collect_vec();
    unused.into_iter().find_map(|&number| {
        square[at] = number;
        fits(&square, total).then(|| fill(square, numbers, total))?
    })
}

puzzle!(ReversibleSquare);

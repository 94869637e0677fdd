//! Lattice Paths.
//!
//! How many ways lead across a grid from corner to corner, going only right or down? A crossing
//! can be reached only from its left or from above, so its count is the sum of those two.

use verify::prelude::*;

#[derive(Parser)]
pub struct LatticePaths {
    /// Cells across the grid.
    #[arg(long, default_value_t = 4, within = 0..=1000)]
    width: usize,
    /// Cells down the grid.
    #[arg(long, default_value_t = 4, within = 0..=1000)]
    height: usize,
}

impl Puzzle for LatticePaths {
    const TITLE: &str = "Lattice Paths";
    const KNOWN: &[Known] = &[
        // A central binomial coefficient, and a Delannoy number.
        Known::answer("--width 20 --height 20", "137846528820"),
        Known::fact("--width 2 --height 3", "paths with diagonal steps too", "25"),
        Known::answer("--width 0", "1"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { width, height } = *self;
        let corner = |width: usize, height: usize, diagonals: bool| {
            rows(width, diagonals).nth(height).and_then(|mut row| row.pop())
        };
        let on_dots = width.checked_sub(1).zip(height.checked_sub(1));

        let report = Report::by("filling in the grid")
            .answer("paths", corner(width, height, false))
            .worded("{paths} [paths|routes|ways]")
            .fact("steps in a path", width + height)
            .fact("paths if the sizes count dots", on_dots.and_then(|(w, h)| corner(w, h, false)))
            .fact("paths with diagonal steps too", corner(width, height, true))
            .found_again(
                "choosing which steps go right",
                ["paths", "paths if the sizes count dots", "paths with diagonal steps too"],
                (
                    by_choosing(width, height),
                    on_dots.map(|(w, h)| by_choosing(w, h)),
                    with_diagonals(width, height),
                ),
            );
        if width.max(height) > 10 {
            return Ok(report);
        }
        let headings = (0..=width).map(|across| format!("{across} across"));
        Ok(report.table("grid", Table::new(headings, rows(width, false).take(height + 1))))
    }
}

/// The number of paths to each crossing, row after row.
fn rows(width: usize, diagonals: bool) -> impl Iterator<Item = Vec<BigUint>> {
    itertools::iterate(vec![BigUint::one(); width + 1], move |above| {
        let mut row = vec![BigUint::one()];
        for x in 1..=width {
            let ways = &row[x - 1] + &above[x];
            row.push(if diagonals { ways + &above[x - 1] } else { ways });
        }
        row
    })
}

fn by_choosing(right: usize, down: usize) -> BigUint {
    binomial((right + down) as u64, right as u64)
}

/// Each diagonal replaces a step right and a step down. Place the diagonals, and then the rest.
fn with_diagonals(width: usize, height: usize) -> BigUint {
    let paths = |diagonals: usize| {
        let (right, down) = (width - diagonals, height - diagonals);
        by_choosing(diagonals, right + down) * by_choosing(right, down)
    };
    (0..=width.min(height)).map(paths).sum()
}

puzzle!(LatticePaths);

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

    fn solve(&self) -> Result<Report> {
        let Self { width, height } = *self;
        let corner = |width: usize, height: usize, diagonals: bool| {
            rows(width, diagonals).nth(height).and_then(|mut row| row.pop())
        };
        let paths = corner(width, height, false);
        let on_dots = width.checked_sub(1).zip(height.checked_sub(1));
        let steps = (width + height) as u64;

        let report = Report::by("filling in the grid")
            .answer("paths", &paths)
            .fact("steps", steps)
            .fact("paths if the sizes count dots", on_dots.and_then(|(w, h)| corner(w, h, false)))
            .fact("paths with diagonal steps too", corner(width, height, true))
            .agrees("choosing which steps go right", paths, binomial(steps, width as u64));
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

puzzle!(LatticePaths);

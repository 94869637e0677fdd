//! A route of neighbouring cells, and the same route told by its corners.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::Cell;

/// The cells at which a route starts, changes direction, or stops.
pub fn corners(route: &[Cell]) -> Vec<Cell> {
    let goes_straight_on = |at: usize| {
        0 < at && at + 1 < route.len() && route[at] - route[at - 1] == route[at + 1] - route[at]
    };
    (0..route.len()).filter(|&at| !goes_straight_on(at)).map(|at| route[at]).collect()
}

/// Every cell of the route that has these corners. Each stroke must be a queen's move.
pub fn through(corners: &[Cell]) -> Result<Vec<Cell>> {
    let mut route = Vec::from_iter(corners.first().copied());
    for (&from, &to) in corners.iter().tuple_windows() {
        let Cell(down, right) = to - from;
        let is_straight = down == 0 || right == 0 || down.abs() == right.abs();
        ensure!(from != to && is_straight, "no straight stroke leads from {from} to {to}");
        let steps = 1..=down.abs().max(right.abs());
        route.extend(steps.map(|n| from + Cell(n * down.signum(), n * right.signum())));
    }
    Ok(route)
}

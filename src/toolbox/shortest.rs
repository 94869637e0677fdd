//! The shortest solutions of a puzzle of moves.

use std::hash::Hash;

use crate::search::{Until, spread};

/// What [`shortest`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shortest<S> {
    /// The fewest moves.
    pub moves: usize,
    /// How many solutions are that short.
    pub ways: u128,
    /// The states of the first of them, in the order in which moves are offered.
    pub route: Vec<S>,
}

/// Searches breadth first, and no further than the nearest goal. It gives nothing if no goal can
/// be reached, and panics if the ways are too many to count.
pub fn shortest<S: Clone + Eq + Hash, M: IntoIterator<Item = S>>(
    start: S,
    is_goal: impl Fn(&S) -> bool,
    moves: impl Fn(&S) -> M,
) -> Option<Shortest<S>> {
    let (route, ways) = spread(start, is_goal, moves, Until::NearestGoal).1?;
    Some(Shortest { moves: route.len() - 1, ways, route })
}

//! Shortest solutions to puzzles of moves, by two searches that share nothing.

use std::collections::HashMap;
use std::hash::Hash;

use crate::exact::BigUint;

/// What a breadth-first search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey<S> {
    /// How many states can be reached, the start among them.
    pub reachable: usize,
    /// The fewest moves to the goal, and how many solutions are that short, if there is any.
    pub shortest: Option<(usize, BigUint)>,
    /// The states of one shortest solution, from start to goal.
    pub route: Vec<S>,
}

/// Visits every state in order of distance, adding up the shortest ways to each.
///
/// ```
/// let survey = verify::search::breadth_first(1, 6, |&n| if n < 6 { vec![n + 1, 2 * n] } else { vec![] });
/// assert_eq!(survey.route, [1, 2, 3, 6]);
/// ```
pub fn breadth_first<S: Clone + Eq + Hash>(
    start: S,
    goal: S,
    moves: impl Fn(&S) -> Vec<S>,
) -> Survey<S> {
    struct Visit<S> {
        distance: usize,
        ways: BigUint,
        from: Option<S>,
    }
    let first = Visit { distance: 0, ways: 1_u32.into(), from: None };
    let mut visits = HashMap::from([(start.clone(), first)]);
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(state) = queue.pop_front() {
        let (distance, ways) = (visits[&state].distance + 1, visits[&state].ways.clone());
        for next in moves(&state) {
            let visit = visits.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                Visit { distance, ways: BigUint::ZERO, from: Some(state.clone()) }
            });
            if visit.distance == distance {
                visit.ways += &ways;
            }
        }
    }
    let shortest = visits.get(&goal).map(|visit| (visit.distance, visit.ways.clone()));
    let end = shortest.is_some().then_some(goal);
    let mut route: Vec<S> =
        std::iter::successors(end, |state| visits[state].from.clone()).collect();
    route.reverse();
    Survey { reachable: visits.len(), shortest, route }
}

/// Counts the solutions of 0 moves, then of 1, and so on, depth first, until there are some.
/// It gives the fewest moves and that count, or nothing if the goal cannot be reached.
pub fn iterative_deepening<S: Clone + Eq + Hash>(
    start: S,
    goal: S,
    moves: impl Fn(&S) -> Vec<S>,
) -> Option<(usize, BigUint)> {
    /// For each state met, its solutions of each length tried.
    type Memory<S> = HashMap<S, HashMap<usize, BigUint>>;
    fn solutions<S: Clone + Eq + Hash>(
        state: &S,
        left: usize,
        goal: &S,
        moves: &impl Fn(&S) -> Vec<S>,
        memory: &mut Memory<S>,
    ) -> BigUint {
        if let Some(known) = memory.get(state).and_then(|lengths| lengths.get(&left)) {
            return known.clone();
        }
        let count: BigUint = match left {
            0 => u32::from(state == goal).into(),
            _ => {
                moves(state).iter().map(|next| solutions(next, left - 1, goal, moves, memory)).sum()
            }
        };
        memory.entry(state.clone()).or_default().insert(left, count.clone());
        count
    }
    let mut memory = Memory::new();
    for length in 0.. {
        let met = memory.len();
        let count = solutions(&start, length, &goal, &moves, &mut memory);
        if count != BigUint::ZERO {
            return Some((length, count));
        }
        // If one more move meets no new state, no further move will.
        if memory.len() == met {
            break;
        }
    }
    None
}

//! Shortest solutions to puzzles of moves, by two searches that share nothing.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::iter::successors;

use num_traits::{CheckedAdd, One};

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
    let (reachable, found) = spread(start, |state| *state == goal, moves, Until::Exhausted);
    let (route, ways): (Option<Vec<S>>, _) = found.unzip();
    let route = route.unwrap_or_default();
    Survey { reachable, shortest: ways.map(|ways| (route.len() - 1, ways)), route }
}

/// How far a breadth-first search goes.
#[derive(PartialEq)]
pub(crate) enum Until {
    NearestGoal,
    Exhausted,
}

/// Searches breadth first. It gives the number of states met, and if there is a goal among them,
/// the first shortest route to one and the number of ways that are as short.
pub(crate) fn spread<
    S: Clone + Eq + Hash,
    M: IntoIterator<Item = S>,
    W: Clone + One + CheckedAdd,
>(
    start: S,
    is_goal: impl Fn(&S) -> bool,
    moves: impl Fn(&S) -> M,
    until: Until,
) -> (usize, Option<(Vec<S>, W)>) {
    let add = |a: &W, b: &W| a.checked_add(b).expect("the ways are too many to count");
    // Each state that has been met, in order, with the place of the one that led to it.
    let mut met: Vec<(S, usize)> = vec![(start.clone(), 0)];
    let mut places = foldhash::HashMap::from_iter([(start, 0)]);
    // The farthest states are those from `first` on, and these are the ways to each.
    let (mut first, mut ways, mut found) = (0, vec![W::one()], None);
    while !ways.is_empty() {
        let mut goals = (first..met.len()).filter(|&at| is_goal(&met[at].0));
        if found.is_none()
            && let Some(goal) = goals.next()
        {
            let back = successors(Some(goal), |&at| (at > 0).then(|| met[at].1));
            let mut route: Vec<S> = back.map(|at| met[at].0.clone()).collect();
            route.reverse();
            let all =
                goals.fold(ways[goal - first].clone(), |all, at| add(&all, &ways[at - first]));
            found = Some((route, all));
            if until == Until::NearestGoal {
                break;
            }
        }
        let (end, mut onward) = (met.len(), Vec::new());
        for (from, ways) in (first..end).zip(ways) {
            for next in moves(&met[from].0) {
                match places.entry(next) {
                    Entry::Vacant(place) => {
                        met.push((place.key().clone(), from));
                        place.insert(met.len() - 1);
                        onward.push(ways.clone());
                    }
                    Entry::Occupied(place) if *place.get() >= end => {
                        let known = &mut onward[place.get() - end];
                        *known = add(known, &ways);
                    }
                    Entry::Occupied(_) => {}
                }
            }
        }
        (first, ways) = (end, onward);
    }
    (met.len(), found)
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

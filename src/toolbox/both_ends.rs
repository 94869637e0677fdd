//! The shortest solutions, by two searches that meet in the middle.

use std::hash::Hash;
use std::iter::successors;

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;

use super::{MOST_STATES, Shortest};

const TOO_MANY: &str = "the ways are too many to count";

/// Searches from the start with `forwards`, and from the goal with `backwards`, which gives the
/// states that are one move before. It gives nothing if the goal cannot be reached, and any of the
/// shortest routes if it can. It fails beyond [`MOST_STATES`], or if the ways overflow.
pub fn from_both_ends<
    S: Clone + Eq + Hash,
    F: IntoIterator<Item = S>,
    B: IntoIterator<Item = S>,
>(
    start: S,
    goal: S,
    forwards: impl Fn(&S) -> F,
    backwards: impl Fn(&S) -> B,
) -> Result<Option<Shortest<S>>> {
    let (mut near, mut far) = (Half::new(start), Half::new(goal));
    while !near.ways.is_empty() && !far.ways.is_empty() {
        // The halves have not met before, so they can meet only at their edges.
        let (mut meeting, mut ways) = (None, 0_u128);
        for (at, here) in (near.edge..).zip(&near.ways) {
            if let Some(&other) = far.numbers.get(&near.met[at].0) {
                let through = here.checked_mul(far.ways[other - far.edge]);
                ways = through.and_then(|more| ways.checked_add(more)).context(TOO_MANY)?;
                meeting.get_or_insert((at, other));
            }
        }
        if let Some((at, other)) = meeting {
            let mut route: Vec<S> = near.way_home(at).collect();
            route.reverse();
            route.extend(far.way_home(other).skip(1));
            return Ok(Some(Shortest { moves: route.len() - 1, ways, route }));
        }
        if near.ways.len() <= far.ways.len() {
            near.widen(&forwards, far.met.len())?;
        } else {
            far.widen(&backwards, near.met.len())?;
        }
    }
    Ok(None)
}

struct Half<S> {
    /// Each state that has been met, in order, with the number of the one that led to it.
    met: Vec<(S, usize)>,
    numbers: HashMap<S, usize>,
    /// The farthest states are those from `edge` on, and these are the ways to each.
    edge: usize,
    ways: Vec<u128>,
}

impl<S: Clone + Eq + Hash> Half<S> {
    fn new(end: S) -> Self {
        let numbers = HashMap::from_iter([(end.clone(), 0)]);
        Self { met: vec![(end, 0)], numbers, edge: 0, ways: vec![1] }
    }

    fn widen<M>(&mut self, moves: impl Fn(&S) -> M, others: usize) -> Result<()>
    where
        M: IntoIterator<Item = S>,
    {
        let edge = std::mem::replace(&mut self.edge, self.met.len());
        for (from, ways) in (edge..).zip(std::mem::take(&mut self.ways)) {
            for next in moves(&self.met[from].0) {
                let number = *self.numbers.entry(next).or_insert_with_key(|next| {
                    self.met.push((next.clone(), from));
                    self.ways.push(0);
                    self.met.len() - 1
                });
                if let Some(at) = number.checked_sub(self.edge) {
                    self.ways[at] = self.ways[at].checked_add(ways).context(TOO_MANY)?;
                }
                let met = self.met.len() + others;
                ensure!(met <= MOST_STATES, "the search has met over {MOST_STATES} states");
            }
        }
        Ok(())
    }

    fn way_home(&self, from: usize) -> impl Iterator<Item = S> {
        let numbers = successors(Some(from), |&at| (at > 0).then(|| self.met[at].1));
        numbers.map(|at| self.met[at].0.clone())
    }
}

//! Paths through every place, counted without being listed.

use std::hash::Hash;

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;
use itertools::Itertools;

use super::{Graph, MOST_STATES};

/// A label for each road that leaves the places dealt with, or zero if it is not taken. The two
/// ends of a strand of path share a label; a `TAIL` leads to an end of the whole path.
type Frontier = [u8; WIDEST];
const WIDEST: usize = 32;
const TAIL: u8 = 1;
const FRESH: u8 = WIDEST as u8;

/// What [`Graph::cheapest_full_paths`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cheapest {
    /// The least cost.
    pub cost: usize,
    /// How many paths cost that.
    pub ways: u64,
    /// How many cost one more.
    pub next_ways: u64,
}

impl Cheapest {
    fn merge(self, other: Self) -> Option<Self> {
        let (low, high) = if self.cost <= other.cost { (self, other) } else { (other, self) };
        let (ways, next_ways) = match high.cost - low.cost {
            0 => (high.ways, high.next_ways),
            1 => (0, high.ways),
            _ => (0, 0),
        };
        let (ways, next_ways) =
            (low.ways.checked_add(ways)?, low.next_ways.checked_add(next_ways)?);
        Some(Self { cost: low.cost, ways, next_ways })
    }
}

impl<P: Clone + Eq + Hash> Graph<P> {
    /// Counts the cheapest of [`Self::full_paths`], if there are any. `cost` is that of passing
    /// three places in a row, such as 1 for a turn, and must be the same in both directions.
    ///
    /// It decides the roads place by place, in their order. It fails if a road is one-way, if over
    /// 32 roads join earlier places to later ones, or beyond [`MOST_STATES`].
    pub fn cheapest_full_paths(
        &self,
        from: P,
        to: Option<P>,
        cost: impl Fn(&P, &P, &P) -> usize,
    ) -> Result<Option<Cheapest>> {
        ensure!(self.is_two_way, "paths can be counted only if every road is two-way");
        let (from, to) = (self.number(&from), to.map(|to| self.number(&to)));
        let (empty, last) = (Cheapest { cost: 0, ways: 1, next_ways: 0 }, self.places.len() - 1);
        if last == 0 {
            return Ok(Some(empty));
        }
        let mut tallies = HashMap::from_iter([(Frontier::default(), empty)]);
        // The road that each label of a frontier is for.
        let mut roads: Vec<(usize, usize)> = Vec::new();
        for (at, place) in self.places.iter().enumerate() {
            let (entries, kept): (Vec<_>, Vec<_>) =
                (0..roads.len()).partition(|&i| roads[i].1 == at);
            let exits = self.onward[at].iter().filter(|&&next| next > at).map(|&next| (at, next));
            let after = kept.iter().map(|&i| roads[i]).chain(exits).collect_vec();
            ensure!(after.len() <= WIDEST, "over {WIDEST} roads join earlier places to later ones");
            let choices = (0..=2).flat_map(|k| (kept.len()..after.len()).combinations(k));
            let choices = choices.collect_vec();
            let must_end = at == from || to == Some(at);
            let degrees = if must_end { 1..=1 } else { 1 + usize::from(to.is_some())..=2 };
            for (frontier, tally) in std::mem::take(&mut tallies) {
                let taken = entries.iter().filter(|&&i| frontier[i] > 0);
                let (count, labels) = (taken.clone().count(), taken.clone().map(|&i| frontier[i]));
                let (high, least) = (labels.clone().max().unwrap_or(0), labels.min().unwrap_or(0));
                let mut rest = Frontier::default();
                kept.iter().enumerate().for_each(|(new, &old)| rest[new] = frontier[old]);
                for exits in choices.iter().filter(|it| degrees.contains(&(count + it.len()))) {
                    let mut next = rest;
                    if exits.is_empty() {
                        // Two strands join. They may close no loop, nor finish the path too soon.
                        let low = if count == 1 { TAIL } else { least };
                        if high == low && (low != TAIL || at != last) {
                            continue;
                        }
                        next.iter_mut().filter(|it| **it == high).for_each(|it| *it = low);
                    }
                    for &exit in exits {
                        next[exit] = if exits.len() == 2 { FRESH } else { high.max(TAIL) };
                    }
                    if relabel(&mut next[..after.len()]) > 1 + usize::from(at >= from) {
                        continue;
                    }
                    let sides = taken.clone().map(|&i| roads[i].0);
                    let sides = sides.chain(exits.iter().map(|&i| after[i].1)).collect_tuple();
                    let toll =
                        sides.map_or(0, |(a, b)| cost(&self.places[a], place, &self.places[b]));
                    let cost = tally.cost.checked_add(toll).context("the cost is too great")?;
                    let known = tallies.entry(next).or_insert(Cheapest { cost, ways: 0, ..empty });
                    let merged = known.merge(Cheapest { cost, ..tally });
                    *known = merged.context("the paths are too many to count")?;
                }
                ensure!(tallies.len() <= MOST_STATES, "the count needs over {MOST_STATES} states");
            }
            roads = after;
        }
        Ok(tallies.remove(&Frontier::default()))
    }
}

/// Names the strands in order, so that like frontiers are equal. It gives the number of tails.
fn relabel(labels: &mut [u8]) -> usize {
    let (mut names, mut last, mut tails) = ([0; FRESH as usize + 1], TAIL, 0);
    for label in labels {
        tails += usize::from(*label == TAIL);
        if *label > TAIL {
            if names[*label as usize] == 0 {
                last += 1;
                names[*label as usize] = last;
            }
            *label = names[*label as usize];
        }
    }
    tails
}

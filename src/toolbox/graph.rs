//! Paths and tours, found one by one.

use std::hash::Hash;

use foldhash::HashMap;
use itertools::Itertools;

/// Places, and the roads between them. A path is its list of places, and has none twice.
/// The methods panic if they are given a place that is not on the graph.
#[derive(Clone, Debug)]
pub struct Graph<P> {
    pub(super) places: Vec<P>,
    pub(super) onward: Vec<Vec<usize>>,
    pub(super) is_two_way: bool,
}

impl<P: Clone + Eq + Hash> Graph<P> {
    /// A road may be one-way. A neighbour is left out if it is not among the places, is the place
    /// itself, or has been given already.
    pub fn new<N: IntoIterator<Item = P>>(
        places: impl IntoIterator<Item = P>,
        neighbours: impl Fn(&P) -> N,
    ) -> Self {
        let places = places.into_iter().unique().collect_vec();
        let numbers: HashMap<&P, usize> = places.iter().zip(0..).collect();
        let roads = |(from, place)| {
            let next = neighbours(place).into_iter().filter_map(|to| numbers.get(&to).copied());
            next.filter(|to| *to != from).unique().collect_vec()
        };
        let onward = places.iter().enumerate().map(roads).collect_vec();
        let is_two_way =
            (0..).zip(&onward).all(|(a, to)| to.iter().all(|&b| onward[b].contains(&a)));
        Self { places, onward, is_two_way }
    }

    /// The paths from one place to another.
    pub fn paths(&self, from: P, to: P) -> impl Iterator<Item = Vec<P>> {
        self.walk(self.number(&from), Some(self.number(&to)), false)
    }

    /// The paths through every place, which end at `to` if that is given.
    pub fn full_paths(&self, from: P, to: Option<P>) -> impl Iterator<Item = Vec<P>> {
        self.walk(self.number(&from), to.map(|to| self.number(&to)), true)
    }

    /// The closed tours of every place, each from the first place, which is not repeated. If all
    /// roads are two-way, a tour is given in one direction only, and needs three places.
    pub fn tours(&self) -> impl Iterator<Item = Vec<P>> {
        let lasts = self.onward.iter().positions(|next| next.contains(&0));
        lasts.flat_map(move |last| {
            let is_new = move |tour: &Vec<P>| !self.is_two_way || self.number(&tour[1]) < last;
            self.walk(0, Some(last), true).filter(is_new)
        })
    }

    pub(super) fn number(&self, place: &P) -> usize {
        self.places.iter().position(|it| it == place).expect("that place is not on the graph")
    }

    fn walk(&self, from: usize, to: Option<usize>, is_full: bool) -> impl Iterator<Item = Vec<P>> {
        let (mut path, mut is_used) = (Vec::new(), vec![false; self.places.len()]);
        // Places still to try, each with the length of the path that leads to it.
        let mut untried = vec![(from, 0)];
        std::iter::from_fn(move || {
            while let Some((at, length)) = untried.pop() {
                path.drain(length..).for_each(|place: usize| is_used[place] = false);
                path.push(at);
                is_used[at] = true;
                if to.is_none_or(|to| to == at) && (!is_full || path.len() == is_used.len()) {
                    return Some(path.iter().map(|&at| self.places[at].clone()).collect());
                }
                if self.is_open(at, to, is_full, &is_used) {
                    let next = self.onward[at].iter().rev().filter(|&&next| !is_used[next]);
                    untried.extend(next.map(|&next| (next, length + 1)));
                }
            }
            None
        })
    }

    /// Whether all that must be visited is still in reach, with no dead end but the last place.
    fn is_open(&self, at: usize, to: Option<usize>, is_full: bool, is_used: &[bool]) -> bool {
        let (mut is_met, mut edge) = (is_used.to_vec(), vec![at]);
        let mut dead_ends = usize::from(to.is_some());
        while let Some(place) = edge.pop() {
            if Some(place) == to {
                continue;
            }
            let mut roads = 0;
            for &next in &self.onward[place] {
                roads += usize::from(!is_used[next] || next == at);
                if !std::mem::replace(&mut is_met[next], true) {
                    edge.push(next);
                }
            }
            dead_ends += usize::from(self.is_two_way && place != at && roads < 2);
        }
        to.is_none_or(|to| is_met[to] && !is_used[to])
            && (!is_full || dead_ends <= 1 && !is_met.contains(&false))
    }
}

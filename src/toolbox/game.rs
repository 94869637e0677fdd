//! Games for two, with nothing hidden, solved backwards from their ends.

use std::collections::VecDeque;
use std::fmt;
use std::hash::Hash;

use anyhow::{Result, ensure};
use foldhash::HashMap;
use itertools::Itertools;

use super::MOST_STATES;

/// How a game ends for the player who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// That player wins.
    Win,
    /// The other player wins.
    Lose,
    /// Neither wins, whether the game ends or goes on for ever.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Win => "win",
            Self::Lose => "lose",
            Self::Draw => "draw",
        })
    }
}

/// Every position that can arise in a game, with the result of best play. Its methods panic if
/// they are asked about any other position.
#[derive(Clone, Debug)]
pub struct Game<S> {
    positions: Vec<S>,
    numbers: HashMap<S, usize>,
    onward: Vec<Vec<usize>>,
    /// Unless a position is drawn, the moves that best play lasts, and who wins.
    results: Vec<Option<(usize, Outcome)>>,
}

impl<S: Clone + Eq + Hash> Game<S> {
    /// The players move by turns. `finished` gives the outcome of a position in which the game is
    /// over; in any other, a player who has no move loses. It fails beyond [`MOST_STATES`].
    pub fn solve<M: IntoIterator<Item = S>>(
        start: S,
        finished: impl Fn(&S) -> Option<Outcome>,
        moves: impl Fn(&S) -> M,
    ) -> Result<Self> {
        let mut numbers = HashMap::from_iter([(start.clone(), 0)]);
        let (mut positions, mut onward, mut results) = (vec![start], Vec::new(), Vec::new());
        while let Some(position) = positions.get(onward.len()) {
            let (end, mut next) = (finished(position), Vec::new());
            for position in end.is_none().then(|| moves(position)).into_iter().flatten() {
                next.push(*numbers.entry(position).or_insert_with_key(|position| {
                    positions.push(position.clone());
                    positions.len() - 1
                }));
                ensure!(
                    positions.len() <= MOST_STATES,
                    "the game has over {MOST_STATES} positions"
                );
            }
            let end = end.or(next.is_empty().then_some(Outcome::Lose));
            results.push(end.filter(|end| *end != Outcome::Draw).map(|end| (0, end)));
            onward.push(next);
        }
        work_back(&onward, &mut results);
        Ok(Self { positions, numbers, onward, results })
    }

    /// The positions, nearest to the start first.
    pub fn positions(&self) -> &[S] {
        &self.positions
    }

    /// What best play gives the player who is to move.
    pub fn outcome(&self, position: &S) -> Outcome {
        self.results[self.number(position)].map_or(Outcome::Draw, |result| result.1)
    }

    /// The moves of both players, if the winner hurries and the loser delays. A draw has none.
    pub fn length(&self, position: &S) -> Option<usize> {
        self.results[self.number(position)].map(|result| result.0)
    }

    /// The different positions, one move on, in which the other player loses.
    pub fn winning_moves(&self, position: &S) -> Vec<S> {
        self.moves_leaving(position, Outcome::Lose)
    }

    /// The different positions, one move on, that are drawn.
    pub fn drawing_moves(&self, position: &S) -> Vec<S> {
        self.moves_leaving(position, Outcome::Draw)
    }

    fn moves_leaving(&self, position: &S, outcome: Outcome) -> Vec<S> {
        let next = self.onward[self.number(position)].iter().unique();
        let next = next.map(|&next| &self.positions[next]);
        next.filter(|next| self.outcome(next) == outcome).cloned().collect()
    }

    fn number(&self, position: &S) -> usize {
        *self.numbers.get(position).expect("that position cannot arise from the start")
    }
}

/// Settles positions in order of length: a win by its first good move, a loss by its last bad one.
fn work_back(onward: &[Vec<usize>], results: &mut [Option<(usize, Outcome)>]) {
    let mut back = vec![Vec::new(); onward.len()];
    for (from, next) in onward.iter().enumerate() {
        next.iter().for_each(|&next| back[next].push(from));
    }
    let mut hopes = onward.iter().map(Vec::len).collect_vec();
    let mut settled: VecDeque<_> =
        (0..).zip(&*results).flat_map(|(at, r)| r.zip(Some(at))).collect();
    while let Some(((length, outcome), at)) = settled.pop_front() {
        let is_win = outcome == Outcome::Lose;
        let result = (length + 1, if is_win { Outcome::Win } else { Outcome::Lose });
        for &from in &back[at] {
            hopes[from] -= 1;
            if results[from].is_none() && (is_win || hopes[from] == 0) {
                results[from] = Some(result);
                settled.push_back((result, from));
            }
        }
    }
}

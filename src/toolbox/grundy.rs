//! Grundy values, for games in which both players have the same moves and the last to move wins.

use std::hash::Hash;

use anyhow::{Result, ensure};
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::MOST_STATES;

/// The Grundy values of a game, which are remembered as they are found.
pub struct Grundy<S, F> {
    moves: F,
    values: HashMap<S, usize>,
}

impl<S: Clone + Eq + Hash, M, F> Grundy<S, F>
where
    F: Fn(&S) -> M,
    M: IntoIterator<Item: IntoIterator<Item = S>>,
{
    /// For each move in one part of a position, `moves` gives the parts that it leaves.
    pub fn new(moves: F) -> Self {
        Self { moves, values: HashMap::default() }
    }

    /// The value of some parts side by side, which is zero just if the player to move loses.
    /// It fails if a part can come round again, or beyond [`MOST_STATES`].
    pub fn of(&mut self, parts: impl IntoIterator<Item = S>) -> Result<usize> {
        let parts = parts.into_iter().collect_vec();
        // A part is met twice: to list its moves, and again when what they leave has been valued.
        let mut stack = parts.iter().map(|part| (part.clone(), None::<Vec<Vec<S>>>)).collect_vec();
        let mut open = HashSet::default();
        while let Some((part, moves)) = stack.pop() {
            if let Some(moves) = moves {
                let mut taken = vec![false; moves.len() + 1];
                for value in moves.iter().map(|left| self.sum(left)).filter(|v| *v < moves.len()) {
                    taken[value] = true;
                }
                open.remove(&part);
                self.values.insert(part, taken.iter().take_while(|taken| **taken).count());
            } else if !self.values.contains_key(&part) {
                ensure!(open.insert(part.clone()), "a position repeats, so it has no Grundy value");
                let met = open.len() + self.values.len();
                ensure!(met <= MOST_STATES, "the game has over {MOST_STATES} positions");
                let moves = (self.moves)(&part).into_iter().map(Vec::from_iter).collect_vec();
                let new = moves.iter().flatten().filter(|left| !self.values.contains_key(left));
                let new = new.map(|left| (left.clone(), None)).collect_vec();
                stack.push((part, Some(moves)));
                stack.extend(new);
            }
        }
        Ok(self.sum(&parts))
    }

    fn sum(&self, parts: &[S]) -> usize {
        parts.iter().fold(0, |sum, part| sum ^ self.values[part])
    }
}

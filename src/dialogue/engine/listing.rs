//! Reads values out of a set of worlds.

use super::space::Space;
use super::term::Term;
use super::worlds::{Worlds, ones};

impl Space {
    /// The terms' values in each world, in ascending order, and no more than `most` rows of them.
    pub fn list(&self, worlds: &Worlds, terms: &[Term], most: usize) -> Vec<Vec<i64>> {
        let mut rows: Vec<Vec<i64>> = Vec::new();
        // Once `most` rows are in hand, no row past the last of them can matter.
        let mut cut_off: Option<Vec<i64>> = None;
        let trim = |rows: &mut Vec<Vec<i64>>| {
            rows.sort();
            rows.truncate(most);
        };
        if most > 0 {
            self.scan(worlds, terms, |batch| {
                for lane in ones(batch.live) {
                    let row = (0..terms.len()).map(|term| batch.numbers(term)[lane]);
                    if cut_off.as_ref().is_none_or(|last| row.clone().lt(last.iter().copied())) {
                        rows.push(row.collect());
                    }
                }
                if rows.len() / 2 >= most {
                    trim(&mut rows);
                    cut_off = rows.last().cloned();
                }
            });
        }
        trim(&mut rows);
        rows
    }

    /// The terms' values in a set of one world.
    pub fn values_in(&self, world: &Worlds, terms: &[Term]) -> Vec<i64> {
        self.list(world, terms, 1).concat()
    }

    /// Whether a truth holds in a set of one world.
    pub fn holds_in(&self, world: &Worlds, truth: &Term) -> bool {
        !self.filter(world, truth).is_empty()
    }
}

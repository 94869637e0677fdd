//! Replaces a term that has grown deep by a table of its values.

use super::space::Space;
use super::term::{Dictionary, Operation, Term};
use super::worlds::{Worlds, ones};
use crate::dialogue::error::Result;

impl Space {
    /// A term with the same values in these worlds, read from a table if working them out is long.
    /// Without this, a name that each round builds on would make each round slower than the last.
    pub fn shorten(&self, worlds: &Worlds, variables: &[Term], term: &Term) -> Result<Term> {
        if term.depth() <= self.strategy.deepest
            || !(1..=self.most_entries()?).contains(&worlds.count())
        {
            return Ok(term.clone());
        }
        if term.operation().gives_truth() {
            return Ok(Term::among(self.filter(worlds, term)));
        }
        let (world, mut values) = (self.key(worlds, variables)?, Dictionary::default());
        self.scan(worlds, &[world.clone(), term.clone()], |batch| {
            values.extend(
                ones(batch.live).map(|lane| (batch.numbers(0)[lane], batch.numbers(1)[lane])),
            );
        });
        Ok(world.unary(Operation::look_up(values, &self.account)))
    }
}

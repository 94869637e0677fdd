//! Guesses at why a relation that is false as it stands is no misprint.
//!
//! A guess can only turn "wrong" into "excused". It never confirms, and a strict check ignores it.

mod notation;
mod numbers;
mod rounded;
mod unmarked;
mod words;

use super::chain::Link;
use super::sentence::Sentence;
use crate::document::{Block, Document};
use crate::exact::Rational;
use crate::notation::{Relation, Token};

#[derive(Debug)]
pub struct Excuse {
    pub name: &'static str,
    /// It follows "false as it stands, but".
    pub reason: &'static str,
    /// Some Markdown that this excuses.
    pub example: &'static str,
    applies: fn(&Suspect) -> bool,
}

/// Every excuse. The first that applies is given.
pub fn excuses() -> impl Iterator<Item = &'static Excuse> {
    itertools::chain!(
        words::EXCUSES,
        notation::EXCUSES,
        unmarked::EXCUSES,
        numbers::EXCUSES,
        rounded::EXCUSES
    )
}

pub use words::excuse_in_words;

/// A false link, with all that a guess may look at.
pub struct Suspect<'a> {
    pub link: Link<'a>,
    /// The run of tokens that its chain is a part of.
    pub run: &'a [Token],
    pub next_link_holds: bool,
    pub sentence: Sentence,
    pub document: &'a Document,
    pub block: &'a Block,
}

impl Suspect<'_> {
    pub fn excuse(&self) -> Option<&'static Excuse> {
        excuses().find(|excuse| (excuse.applies)(self))
    }

    /// The two sides of an equation, if both are fractions.
    fn equated(&self) -> Option<(Rational, Rational)> {
        let [left, right] = self.link.sides().map(|side| side.value.as_ref().ok()?.as_rational());
        left.zip(right).filter(|_| self.link.relation == Relation::Equal)
    }
}

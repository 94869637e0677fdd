//! Why a relation that is false as it stands is no misprint.
//!
//! An excuse needs evidence: the text says so, or the notation has a second reading on which the
//! relation is true. It can only turn "wrong" into "excused", and a strict check ignores it.

mod notation;
mod numbers;
mod rounded;
mod unmarked;
mod words;

use super::chain::{Link, Side};
use super::evidence::{Evidence, Mood};
use crate::exact::Rational;
use crate::notation::{Kind, Relation, Token};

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
        numbers::EXCUSES,
        notation::EXCUSES,
        unmarked::EXCUSES,
        rounded::EXCUSES
    )
}

pub use words::excuse_in_words;

/// A false link, with all that an excuse may look at.
pub struct Suspect<'a> {
    pub link: Link<'a>,
    /// The run of tokens that its chain is a part of.
    pub run: &'a [Token],
    pub next_link_holds: bool,
    pub evidence: Evidence<'a>,
    /// What is said of a chain is said of each of its links.
    pub mood: Mood,
}

impl Suspect<'_> {
    pub fn excuse(&self) -> Option<&'static Excuse> {
        excuses().find(|excuse| (excuse.applies)(self))
    }

    /// Whether it is laid out as something other than a sum: with dashes for blanks, as in
    /// `5 = - 4 - 1`, or with strings of digits such as 00238.
    pub fn is_no_sum(&self) -> bool {
        let is_hyphen = |token: &Token| token.kind == Kind::Sign('-') && token.range.len() == 1;
        let has_blanks = matches!(&self.link.right.tokens[..], [first, next, third, ..]
            if is_hyphen(first) && is_hyphen(third) && first.range.end < next.range.start);
        let has_base = self.link.left.tokens.iter().any(|token| token.kind == Kind::Sign('_'));
        self.link.chain.in_prose && has_blanks || self.is_padded(4) && !has_base
    }

    /// Whether it has a number with leading zeros, of at least so many digits.
    fn is_padded(&self, digits: usize) -> bool {
        let mut tokens = self.link.sides().into_iter().flat_map(|side| &side.tokens);
        tokens.any(
            |it| matches!(&it.kind, Kind::Numeral(n) if n.is_padded() && n.digits.len() >= digits),
        )
    }

    /// Whether it is an equation that is true when its sides are valued in another way.
    fn holds_with(&self, value: impl Fn(&Side) -> Option<Rational>) -> bool {
        self.link.relation == Relation::Equal
            && value(self.link.left).is_some_and(|left| Some(left) == value(self.link.right))
    }

    /// The two sides of an equation, if both are fractions.
    fn equated(&self) -> Option<(Rational, Rational)> {
        let [left, right] = self.link.sides().map(|side| side.value.as_ref().ok()?.as_rational());
        left.zip(right).filter(|_| self.link.relation == Relation::Equal)
    }
}

//! Numbers with what they are numbers of.

use super::measures::Measure;
use crate::arithmetic::sentence::is_among;
use crate::notation::Token;

pub enum Item<'a> {
    Sign(Token),
    Amount(Amount<'a>),
}

/// `3 red apples`, `$2/day` or `5 ft 9 in`.
pub struct Amount<'a> {
    pub parts: Vec<Part<'a>>,
    /// What it is for each of, with its power.
    pub per: Vec<(&'static Measure, i32)>,
    pub is_rate: bool,
    /// The words after the number.
    pub words: Vec<&'a str>,
    pub range: std::ops::Range<usize>,
}

pub struct Part<'a> {
    pub number: Vec<Token>,
    pub measure: Option<&'static Measure>,
    pub power: i32,
    /// The unit as it is written.
    pub name: &'a str,
    /// Whether the unit is one letter that touches its number, as a variable would.
    pub may_be_variable: bool,
}

impl Amount<'_> {
    pub fn measures(&self) -> impl Iterator<Item = &'static Measure> {
        let own = self.parts.iter().filter_map(|part| part.measure);
        own.chain(self.per.iter().map(|(measure, _)| *measure))
    }

    pub fn is_plain(&self) -> bool {
        self.parts[0].measure.is_none() && self.words.is_empty() && !self.is_rate
    }

    /// Whether it says what it is a number of, as "40 left" does not.
    pub fn is_named(&self) -> bool {
        let fillers = "after before in on for to at from left more fewer less";
        self.parts[0].measure.is_some() || self.words.iter().take(1).any(|w| !is_among(w, fillers))
    }

    /// Whether two amounts seem to count the same thing.
    pub fn is_like(&self, other: &Self) -> bool {
        let nouns = |amount: &Self| {
            let words = amount.words.iter().filter(|word| word.len() > 2 && **word != "the");
            words.map(|word| word.trim_end_matches(['s', 'e', 'i', 'y'])).collect::<Vec<_>>()
        };
        match (self.parts[0].measure, other.parts[0].measure) {
            (None, None) => nouns(self).iter().any(|noun| nouns(other).contains(noun)),
            (own, others) => own == others,
        }
    }
}

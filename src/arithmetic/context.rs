//! What a rule knows of the place where a claim stands: its block, the letters that have been given
//! values, and whether 3,4 is a decimal.

use std::ops::Range;

use super::evidence::TextEvidence;
use super::given::Given;
use super::{Decision, Outcome, Ruling};
use crate::document::{Block, Document};

pub struct Context<'a> {
    pub document: &'a Document,
    pub block: &'a Block,
    /// Whether the author has said that 3,4 is a decimal.
    pub decimal_comma: bool,
    pub given: Given,
    /// Whether the section has defined a sum or a product of pairs.
    pub redefines_pairs: bool,
    /// Whether the paragraph finds the value of some letter, and so may be solving its equations.
    pub solves: bool,
}

impl<'a> Context<'a> {
    pub fn new(document: &'a Document, block: &'a Block, decimal_comma: bool) -> Self {
        let (given, redefines_pairs, solves) = Default::default();
        Self { document, block, decimal_comma, given, redefines_pairs, solves }
    }

    pub fn text(&self, range: &Range<usize>) -> &'a str {
        &self.document.text[range.clone()]
    }

    /// What the words round a range say of it.
    pub fn evidence(&self, range: &Range<usize>) -> TextEvidence<'a> {
        TextEvidence::of(self.document, self.block, range)
    }

    /// A claim that is false is excused if the text denies it, or only asks it.
    pub fn outcome(&self, range: Range<usize>, decision: Decision) -> Outcome {
        let allowance = (!decision.holds).then(|| self.evidence(&range).mood()).flatten();
        Outcome::new(range, Ruling::Decided(decision, allowance))
    }
}

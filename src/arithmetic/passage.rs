//! The text from one heading to the next, for the rules that look beyond one relation.

use std::ops::Range;

use super::excuses::{Excuse, excuse_in_words};
use super::rules::{Decision, How, RULES, Rule, Working};
use super::sentence::Sentence;
use super::{JudgedChain, Ruling, judge_run};
use crate::document::{Block, Document};
use crate::notation::{self, Token};

pub struct Passage<'a> {
    pub document: &'a Document,
    /// Code and generated text are left out.
    pub blocks: &'a [&'a Block],
    /// Whether the author has said that 3,4 is a decimal.
    pub decimal_comma: bool,
}

/// A claim that a rule has found and decided.
pub struct Finding {
    /// It takes the place of anything within this range that was unread or not confirmed.
    pub range: Range<usize>,
    pub focus: Range<usize>,
    pub decision: Decision,
    pub excuse: Option<&'static Excuse>,
}

impl Finding {
    /// A relation that would have been confirmed if it held, but may not mean what it seems to.
    pub(super) fn unsure(range: Range<usize>) -> Self {
        let decision = Decision { holds: false, computed: String::new(), working: Working::Unsure };
        Self { focus: range.clone(), range, decision, excuse: None }
    }

    /// Leaves it unread if it is false and there is a doubt.
    pub(super) fn unless(self, doubt: impl FnOnce() -> bool) -> Self {
        if !self.decision.holds && doubt() { Self::unsure(self.range) } else { self }
    }
}

impl<'a> Passage<'a> {
    /// What the rules that read whole passages find, in the order of the rules.
    pub fn findings(&self) -> impl Iterator<Item = (&'static Rule, Finding)> {
        RULES.iter().flat_map(|rule| {
            let found = if let How::Passage(find) = rule.how { find(self) } else { Vec::new() };
            found.into_iter().map(move |finding| (rule, finding))
        })
    }

    pub(super) fn sentence(&self, block: &Block, range: &Range<usize>) -> Sentence {
        Sentence::around(self.document, block, range)
    }

    /// Calls `found` with each run of numbers and signs in a block.
    pub(super) fn runs(&self, block: &Block, mut found: impl FnMut(&[Token])) {
        notation::runs(self.document, block, |run| match self.decimal_comma {
            true => found(&notation::with_decimal_commas(&self.document.text, run)),
            false => found(run),
        });
    }

    /// Calls `found` with each chain in a block. A lone number is a chain too.
    pub fn chains(&self, block: &'a Block, mut found: impl FnMut(&JudgedChain)) {
        self.runs(block, |run| judge_run(self.document, block, run, &mut found));
    }

    /// Judges some tokens as if they were printed in a block, with all the rules and excuses for
    /// one relation. A link that cannot be decided is left out.
    pub(super) fn judge(&self, block: &Block, tokens: &[Token]) -> Vec<Finding> {
        let mut findings = Vec::new();
        judge_run(self.document, block, tokens, &mut |chain| {
            findings.extend(chain.outcomes().into_iter().filter_map(|outcome| {
                let Ruling::Decided { decision, excuse, .. } = outcome.result else { return None };
                Some(Finding { range: outcome.range, focus: outcome.focus, decision, excuse })
            }));
        });
        findings
    }

    /// A claim that a rule has decided by itself. `note` says why, and `computed` is the right value.
    /// If it is false, it is excused where the text denies it or only asks.
    pub(super) fn finding(
        &self,
        block: &Block,
        range: Range<usize>,
        holds: bool,
        computed: String,
        note: String,
    ) -> Finding {
        let excuse = (!holds).then(|| excuse_in_words(self.document, block, &range)).flatten();
        let decision = Decision { holds, computed, working: Working::Said(note) };
        Finding { focus: range.clone(), range, decision, excuse }
    }
}

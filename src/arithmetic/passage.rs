//! The text from one heading to the next, for the rules that look beyond one relation.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::chain::Chain;
use super::clause::{self, Clause};
use super::excuses::{Excuse, excuse_in_words};
use super::rules::{Decision, How, RULES, Rule, Working};
use super::sentence::Sentence;
use super::{JudgedChain, Ruling, judge_run};
use crate::document::{Block, Document};
use crate::notation::{self, Token};

/// A passage keeps no more tokens than this. Its later blocks are read again for each rule.
const MOST_KEPT: usize = 50_000;
/// In bytes. A longer block is read a run at a time, and has no clauses: nobody carries a value
/// through such a paragraph.
const LONGEST_BLOCK: usize = 20_000;

pub struct Passage<'a> {
    pub document: &'a Document,
    /// Code and generated text are left out.
    pub blocks: &'a [&'a Block],
    /// Whether the author has said that 3,4 is a decimal.
    pub decimal_comma: bool,
    /// Whether its pairs may be something other than vectors, once a rule has asked.
    pub(super) has_other_pairs: OnceCell<bool>,
    kept: RefCell<HashMap<Range<usize>, Rc<Lexed>>>,
    tokens_kept: Cell<usize>,
}

/// A block as all the rules read it.
struct Lexed {
    runs: Vec<Run>,
    clauses: OnceCell<Rc<[Clause]>>,
}

/// The numbers and signs between two words.
pub struct Run {
    pub tokens: Vec<Token>,
    pub chains: Vec<Rc<Chain>>,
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

impl Run {
    pub fn new(tokens: Vec<Token>) -> Self {
        Self { chains: Chain::all_in(&tokens).into_iter().map(Rc::new).collect(), tokens }
    }
}

/// A claim that a rule has found and decided.
pub struct Finding {
    /// It takes the place of anything within this range that was unread or not confirmed.
    pub range: Range<usize>,
    pub focus: Range<usize>,
    pub decision: Decision,
    pub excuse: Option<&'static Excuse>,
}

impl<'a> Passage<'a> {
    pub fn new(document: &'a Document, blocks: &'a [&'a Block], decimal_comma: bool) -> Self {
        let (has_other_pairs, kept, tokens_kept) = Default::default();
        Self { document, blocks, decimal_comma, has_other_pairs, kept, tokens_kept }
    }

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

    fn lex(&self, block: &Block, mut found: impl FnMut(Vec<Token>)) {
        notation::runs(self.document, block, |run| {
            found(match self.decimal_comma {
                true => notation::with_decimal_commas(&self.document.text, run),
                false => run.to_vec(),
            });
        });
    }

    /// None for a block that is too long to hold at once.
    fn lexed(&self, block: &Block) -> Option<Rc<Lexed>> {
        (block.range.len() <= LONGEST_BLOCK).then_some(())?;
        if let Some(lexed) = self.kept.borrow().get(&block.range) {
            return Some(lexed.clone());
        }
        let mut runs = Vec::new();
        self.lex(block, |tokens| runs.push(Run::new(tokens)));
        let size: usize = runs.iter().map(|run| run.tokens.len()).sum();
        let lexed = Rc::new(Lexed { runs, clauses: OnceCell::new() });
        if self.tokens_kept.replace(self.tokens_kept.get() + size) < MOST_KEPT {
            self.kept.borrow_mut().insert(block.range.clone(), lexed.clone());
        }
        Some(lexed)
    }

    /// Calls `found` with each run of numbers and signs in a block.
    pub(super) fn runs(&self, block: &Block, mut found: impl FnMut(&[Token])) {
        match self.lexed(block) {
            Some(lexed) => lexed.runs.iter().for_each(|run| found(&run.tokens)),
            None => self.lex(block, |tokens| found(&tokens)),
        }
    }

    /// Calls `found` with each chain in a block. A lone number is a chain too.
    pub fn chains(&self, block: &Block, mut found: impl FnMut(&JudgedChain)) {
        let mut judge = |run: &Run| judge_run(self.document, block, run, &mut found);
        match self.lexed(block) {
            Some(lexed) => lexed.runs.iter().for_each(judge),
            None => self.lex(block, |tokens| judge(&Run::new(tokens))),
        }
    }

    /// The chains of a block, each with the words on either hand.
    pub(super) fn clauses(&self, block: &Block) -> Rc<[Clause]> {
        let Some(lexed) = self.lexed(block) else { return Rc::default() };
        let cut = || clause::all_in(&self.document.text, block, &lexed.runs).into();
        lexed.clauses.get_or_init(cut).clone()
    }

    /// Judges some tokens as if they were printed in a block, with all the rules and excuses for
    /// one relation. A link that cannot be decided is left out.
    pub(super) fn judge(&self, block: &Block, tokens: &[Token]) -> Vec<Finding> {
        let mut findings = Vec::new();
        judge_run(self.document, block, &Run::new(tokens.to_vec()), &mut |chain| {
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

//! Relations such as a = b ≈ c, decided link by link, and the numbers that they mention.

mod ambiguity;
mod chain;
mod clause;
mod dimension;
mod evaluate;
mod evidence;
mod excuses;
mod layout;
mod lists;
mod mention;
mod other_numbers;
mod passage;
mod phrase;
mod polynomial;
mod rounding;
mod rules;
mod sentence;
mod substitution;

use std::ops::Range;
use std::rc::Rc;

use chain::{Chain, Link};
pub use evaluate::Stop;
use evidence::{Evidence, Mood};
use excuses::Suspect;
pub use excuses::{Excuse, excuses};
pub use layout::interruptions;
pub use mention::{Form, Mention, Unit};
use passage::Run;
pub use passage::{Finding, Passage};
pub use rounding::Fit;
use rules::{Decided, STATED_PRECISION, Statement};
pub use rules::{Decision, RULES, Rule, Working};
use sentence::has_any;

use crate::document::{Block, Document};
use crate::notation::{Relation, Token};

/// Relations are looked for inside this many levels of brackets.
const DEEPEST_REMARK: usize = 8;
/// In a sentence with one of these, what looks like a faulty expansion is an equation to be solved.
const SOLVING: &str = "solve solves solving equation roots solutions satisfy satisfies satisfying";

/// A chain, with the decision on each of its links.
pub struct JudgedChain<'a> {
    document: &'a Document,
    block: &'a Block,
    /// The run of tokens that it is a part of.
    run: &'a [Token],
    chain: Rc<Chain>,
    decisions: Vec<Decided>,
    /// How many brackets it stands in.
    depth: usize,
}

/// What became of a relation that is either true or false.
pub struct Outcome {
    pub range: Range<usize>,
    /// The part that is at fault, if it is false.
    pub focus: Range<usize>,
    pub result: Ruling,
}

pub enum Ruling {
    Decided {
        rule: &'static Rule,
        decision: Decision,
        excuse: Option<&'static Excuse>,
    },
    /// One bare number against another in prose, as in "8 = 31 moves".
    Label,
    Undecided(Stop),
}

/// Calls `found` with each chain in a run of tokens.
fn judge_run(document: &Document, block: &Block, run: &Run, found: &mut dyn FnMut(&JudgedChain)) {
    let mut pending: Vec<_> = run.chains.iter().rev().map(|chain| (chain.clone(), 0)).collect();
    let run = &run.tokens;
    while let Some((chain, depth)) = pending.pop() {
        if depth < DEEPEST_REMARK {
            pending
                .extend(chain.bracketed().into_iter().rev().map(|inner| (inner.into(), depth + 1)));
        }
        let decisions = decide(&chain);
        found(&JudgedChain { document, block, run, chain, decisions, depth });
    }
}

/// In 1/3 = 0.3 = 1/4 each link is a fair rounding, so the outer two are compared instead.
fn decide(chain: &Chain) -> Vec<Decided> {
    let mut is_rounded = false;
    let decisions = chain.links().map(|link| {
        let follows_rounding = std::mem::take(&mut is_rounded);
        let decided = Statement::of(&link)?.decide();
        let rounds = link.relation == Relation::Equal
            && matches!(
                &decided,
                Ok((_, Decision { holds: true, working: Working::Digits { .. }, .. }))
            );
        let is_worked = link.right.expr.as_ref().is_some_and(|expr| expr.precision().is_none());
        is_rounded = rounds && !is_worked;
        if follows_rounding && rounds && is_worked {
            return Statement::of(&Link { left: &chain.sides[link.index - 1], ..link })?.decide();
        }
        decided
    });
    decisions.collect()
}

impl JudgedChain<'_> {
    pub fn start(&self) -> usize {
        self.chain.sides[0].range.start
    }

    fn range(&self) -> Range<usize> {
        self.start()..self.chain.sides[self.chain.sides.len() - 1].range.end.max(self.start())
    }

    /// Whether words such as units were left out of a link's working.
    fn skips_words(&self, link: &Link) -> bool {
        let letters = |range: &Range<usize>| {
            self.document.text[range.clone()].matches(char::is_alphabetic).count()
        };
        let signs =
            link.left.tokens.iter().filter(|token| token.in_formula || !token.kind.is_number());
        letters(&link.left.range) > signs.map(|token| letters(&token.range)).sum()
    }

    /// Whether a link holds, if it was decided.
    fn holds(&self, link: usize) -> Option<bool> {
        self.decisions.get(link)?.as_ref().ok().map(|(_, decision)| decision.holds)
    }

    pub fn outcomes(&self) -> Vec<Outcome> {
        let mut outcomes: Vec<Outcome> = Vec::new();
        let mut last_wrong = None;
        for (link, decided) in self.chain.links().zip(&self.decisions) {
            let range = link.range();
            let evidence = || Evidence::of(self.document, self.block, &range);
            let as_stated = |(rule, decision): (&'static Rule, Decision)| {
                let is_rounded =
                    matches!(decision.working, Working::Digits { .. }) && !self.skips_words(&link);
                let stated = is_rounded.then(|| evidence().precision()?.decide(&link)).flatten();
                let overruling = stated.filter(|stated| stated.holds != decision.holds);
                overruling.map_or((rule, decision), |stated| (&STATED_PRECISION, stated))
            };
            let result = match decided.clone().map(as_stated) {
                Err(Stop::Unknown) if !link.is_closed() => continue,
                Err(stop) => Ruling::Undecided(stop),
                Ok((rule, decision)) if decision.holds => {
                    Ruling::Decided { rule, decision, excuse: None }
                }
                Ok(_) if self.chain.in_prose && link.is_label() => Ruling::Label,
                Ok((_, Decision { working: Working::Expanded, .. }))
                    if evidence().sentence.halves().iter().any(|half| has_any(half, SOLVING)) =>
                {
                    continue;
                }
                Ok((rule, decision)) => {
                    let suspect = Suspect {
                        link,
                        run: self.run,
                        next_link_holds: self.holds(link.index + 1) == Some(true),
                        evidence: evidence(),
                        mood: match Evidence::of(self.document, self.block, &self.range()).mood() {
                            Mood::Stated if self.chain.sides.len() > 2 => evidence().mood(),
                            mood => mood,
                        },
                    };
                    match suspect.excuse() {
                        None if suspect.is_no_sum() => Ruling::Undecided(Stop::Unknown),
                        excuse => Ruling::Decided { rule, decision, excuse },
                    }
                }
            };
            // One wrong middle term breaks two links, and is one mistake.
            if matches!(&result, Ruling::Decided { decision, excuse: None, .. } if !decision.holds)
                && last_wrong.replace(link.index).is_some_and(|last| last + 1 == link.index)
                && let Some(first) = outcomes.last_mut()
            {
                (first.range.end, first.focus) = (range.end, link.left.range.clone());
                last_wrong = None;
                continue;
            }
            outcomes.push(Outcome { focus: range.clone(), range, result });
        }
        outcomes
    }
}

//! The one pass through a document, in which each block is lexed once.

use std::ops::Range;

use itertools::Itertools;

use super::clause::Clause;
use super::context::Context;
use super::rules::{Questions, arrays, equation, property, relation, totals, words};
use super::{JudgedChain, Outcome, phrase};
use crate::document::{Block, Document};
use crate::notation::{self, Token};

/// After so many tokens, a block is cut at the next line or sentence, and what was read is dropped.
const LONGEST_STRETCH: usize = 5_000;

pub struct Pass<'a> {
    document: &'a Document,
    questions: Questions,
}

impl<'a> Pass<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, questions: Questions::default() }
    }

    /// Judges the blocks from one heading to the next, and calls `found` with each chain. A lone
    /// number is a chain too.
    pub fn section(
        &mut self,
        blocks: &[Block],
        decimal_comma: bool,
        found: &mut dyn FnMut(&JudgedChain),
    ) -> Vec<Outcome> {
        let (document, text, given) = (self.document, &self.document.text, Default::default());
        let Some(block) = blocks.first() else { return Vec::new() };
        let mut context = Context {
            document,
            block,
            decimal_comma,
            given,
            redefines_pairs: false,
            solves: false,
        };
        let mut outcomes = totals::in_section(&context, blocks);
        for block in blocks {
            context.block = block;
            let (mut runs, mut size, mut stretch) =
                (Vec::new(), 0, block.range.start..block.range.start);
            notation::runs(document, block, &mut |run| {
                let gap = text.get(stretch.end..run[0].range.start).unwrap_or("");
                if size > LONGEST_STRETCH && gap.contains(['.', '\n']) {
                    outcomes.extend(self.stretch(&mut context, &stretch, &runs, found));
                    (runs, size, stretch.start) = (Vec::new(), 0, stretch.end);
                }
                (size, stretch.end) =
                    (size + run.len(), stretch.end.max(run[run.len() - 1].range.end));
                runs.push(if decimal_comma {
                    notation::with_decimal_commas(text, run)
                } else {
                    run.to_vec()
                });
            });
            outcomes.extend(self.stretch(
                &mut context,
                &(stretch.start..block.range.end),
                &runs,
                found,
            ));
        }
        outcomes
    }

    fn stretch(
        &mut self,
        context: &mut Context,
        range: &Range<usize>,
        runs: &[Vec<Token>],
        found: &mut dyn FnMut(&JudgedChain),
    ) -> Vec<Outcome> {
        let text = &self.document.text;
        let clauses = Clause::all_in(text, range, runs);
        context.solves = clauses.iter().any(|clause| clause.subject().is_some());
        if range.start == context.block.range.start {
            context.given.open(context.block, &clauses);
        }
        let (mut links, mut wider) = (Vec::new(), Vec::new());
        for (i, clause) in clauses.iter().enumerate() {
            context.given.come_to(clause, clauses.get(i + 1));
            let (outcomes, holds) = relation::in_chain(context, &clause.chain, clause.run);
            links.extend(outcomes);
            wider.extend(relation::restated(context, clause));
            context.redefines_pairs |= arrays::defines_pairs(context, clause);
            context.given.learn(clause, clauses.get(i + 1), !holds.contains(&Some(false)));
            found(&JudgedChain { text, chain: &clause.chain, holds });
        }
        clauses.last().into_iter().for_each(|last| context.given.read_words(last.after));
        wider.extend(self.questions.read(context, range, &clauses));
        wider.extend(equation::in_clauses(context, range, &clauses));
        if !runs.is_empty() {
            phrase::Cursor::scan(&phrase::pieces(text, range, runs), |cursor| {
                let found =
                    words::read(context, cursor).or_else(|| property::read(context, cursor))?;
                // Another claim may start within words that are not read.
                let is_read = found.ruling.holds().map(drop);
                wider.push(found);
                is_read
            });
        }
        settle(links, wider)
    }
}

/// A claim that reaches over more of the page takes the place of the undecided or false links in
/// it. It adds nothing to a link that is decided and holds it.
fn settle(mut links: Vec<Outcome>, wider: Vec<Outcome>) -> Vec<Outcome> {
    let contains = |outer: &Outcome, inner: &Outcome| {
        outer.range.start <= inner.range.start && inner.range.end <= outer.range.end
    };
    for claim in wider.into_iter().sorted_by_key(|claim| claim.ruling.holds() != Some(true)) {
        let is_settled = |other: &Outcome| match other.ruling.holds() {
            Some(_) if contains(other, &claim) => true,
            _ => claim.ruling.holds().is_none() && other.range.end == claim.range.end,
        };
        if !links.iter().any(is_settled) {
            let overlaps =
                |link: &Outcome| claim.range.contains(&link.range.start.midpoint(link.range.end));
            links.retain(|link| match link.ruling.holds() {
                Some(holds) => holds || !contains(&claim, link),
                None => !overlaps(link),
            });
            links.push(claim);
        }
    }
    links
}

//! Goes through a document once: lexes each block, runs the rules on its tokens, and gathers the
//! outcomes.

use std::ops::Range;

use itertools::Itertools;

use super::clause::Clause;
use super::context::Context;
use super::phrase::{Cursor, pieces};
use super::rules::{Questions, arrays, equation, opens_key, property, relation, totals, words};
use super::{JudgedChain, Outcome};
use crate::document::{Block, Document, Role};
use crate::notation::{self, Token, with_decimal_commas};
use crate::threads::{CORES, in_parallel};

/// After so many tokens, a block is cut at the next line or sentence, and what was read is dropped.
const LONGEST_STRETCH: usize = 5_000;
const MOST_SECTIONS_IN_A_JOB: usize = 32;
const JOBS_A_CORE: usize = 4;

/// The blocks from one heading to the next.
pub struct Section {
    pub blocks: Vec<Block>,
    pub decimal_comma: bool,
    /// If not, it gives no outcome, and is read only for the questions of a later answer key.
    pub is_wanted: bool,
}

/// What the caller keeps of each chain. A lone number is a chain too.
type Keep<'a, T> = &'a (dyn Fn(&JudgedChain) -> Option<T> + Sync);

/// The outcome of each claim, and what was kept, in order.
pub fn judge<T: Send>(
    document: &Document,
    sections: &[Section],
    keep: Keep<T>,
) -> (Vec<Outcome>, Vec<T>) {
    // Only an answer key reaches back past its heading, so the rest can be shared among threads.
    let last_key = last_key(document, sections);
    let (keyed, rest) = sections.split_at(last_key.map_or(0, |at| at + 1));
    let (keyed, rest) =
        (keyed.iter().collect_vec(), rest.iter().filter(|it| it.is_wanted).collect_vec());
    let length = (rest.len() / (JOBS_A_CORE * *CORES)).clamp(1, MOST_SECTIONS_IN_A_JOB);
    let jobs = std::iter::once(&keyed[..]).chain(rest.chunks(length)).collect_vec();
    let found = in_parallel(*CORES, &jobs, |sections| {
        let mut pass =
            Pass { keep, questions: Questions::default(), outcomes: Vec::new(), kept: Vec::new() };
        for section in *sections {
            let (outcomes, kept) = (pass.outcomes.len(), pass.kept.len());
            pass.section(document, section);
            if !section.is_wanted {
                pass.outcomes.truncate(outcomes);
                pass.kept.truncate(kept);
            }
        }
        (pass.outcomes, pass.kept)
    });
    let (outcomes, kept): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    (itertools::concat(outcomes), itertools::concat(kept))
}

/// The last of the wanted sections that has an item of an answer key.
fn last_key(document: &Document, sections: &[Section]) -> Option<usize> {
    let (mut is_in_key, mut last) = (false, None);
    for (at, section) in sections.iter().enumerate() {
        for block in &section.blocks {
            match block.role {
                _ if opens_key(&document.text[block.range.clone()]) => is_in_key = true,
                Role::Heading(_) => is_in_key = false,
                Role::Item(_) if is_in_key && section.is_wanted => last = Some(at),
                _ => {}
            }
        }
    }
    last
}

struct Pass<'a, T> {
    keep: Keep<'a, T>,
    questions: Questions,
    outcomes: Vec<Outcome>,
    kept: Vec<T>,
}

impl<T> Pass<'_, T> {
    fn section(&mut self, document: &Document, Section { blocks, decimal_comma, .. }: &Section) {
        let Some(first) = blocks.first() else { return };
        let (text, mut context) = (&document.text, Context::new(document, first, *decimal_comma));
        self.outcomes.extend(totals::in_section(&context, blocks));
        for block in blocks {
            context.block = block;
            let (mut runs, mut size) = (Vec::new(), 0);
            let (mut start, mut end) = (block.range.start, block.range.start);
            notation::runs(document, block, &mut |run| {
                let is_break =
                    text.get(end..run[0].range.start).is_some_and(|it| it.contains(['.', '\n']));
                if size > LONGEST_STRETCH * if is_break { 1 } else { 2 } {
                    self.stretch(&mut context, &(start..end), &runs);
                    (runs, size, start) = (Vec::new(), 0, end);
                }
                (size, end) = (size + run.len(), end.max(run[run.len() - 1].range.end));
                runs.push(if *decimal_comma {
                    with_decimal_commas(text, run)
                } else {
                    run.to_vec()
                });
            });
            self.stretch(&mut context, &(start..block.range.end), &runs);
        }
    }

    fn stretch(&mut self, context: &mut Context, range: &Range<usize>, runs: &[Vec<Token>]) {
        let text = &context.document.text;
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
            self.kept.extend((self.keep)(&JudgedChain { text, chain: &clause.chain, holds }));
        }
        context.given.read_words(clauses.last().map_or("", |last| last.after));
        wider.extend(self.questions.read(context, range, &clauses));
        wider.extend(equation::in_clauses(context, range, &clauses));
        Cursor::scan(&pieces(text, range, runs), |cursor| {
            let found = words::read(context, cursor).or_else(|| property::read(context, cursor))?;
            // Another claim may start within words that are not read.
            let is_read = found.ruling.holds().map(drop);
            wider.push(found);
            is_read
        });
        self.outcomes.extend(settle(links, wider));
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

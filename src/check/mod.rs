//! Checks documents against the puzzles' reports and ledgers. [`check`] does no I/O, and returns
//! `findings` as data.
//!
//! `manuscript` finds the sections and markers, `judge` judges the sums, `account` the numbers and
//! `answer` the Answer lines. `review` decides what fails.

mod account;
mod answer;
mod cells;
mod excusing;
mod exhibits;
mod facts;
mod findings;
mod judge;
pub mod ledger;
mod manuscript;
pub(crate) mod markers;
mod numbering;
mod quantities;
mod review;
mod riddles;
mod sections;
mod solutions;
mod titles;
mod typed_grids;
mod words;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

pub(crate) use account::end_of_question;
pub use account::{Account, Doubt, Listed, Move, Part};
pub(crate) use answer::lines as answer_lines;
use facts::Facts;
pub use facts::Tie;
pub use findings::{
    Claim, ClaimKind, Comparison, Drift, Evidence, Excused, Findings, Lookup, Misprint, Problem,
    TiedBy, Unread, Verdict,
};
use ledger::Ledgers;
pub use manuscript::{Fence, Manuscript};
pub use review::{Checked, Remark, Review, Scope, Severity};
pub(crate) use riddles::{riddle_answer, riddles};
pub(crate) use sections::PARTS;
pub use sections::Section;
pub(crate) use titles::plain_words;
pub use words::{Rewording, sentence};

use crate::puzzles::{Entry, Reports};

/// Gives every claim its verdict. The numbers of a puzzle that has no report are passed over.
///
/// The manuscripts are parts of one book. If they are `copies`, then those that each have a
/// puzzle's Answer line are accounted for one by one.
pub fn check<'a>(
    manuscripts: Vec<Manuscript<'a>>,
    reports: &Reports<'a>,
    ledgers: Option<&Ledgers>,
    copies: bool,
) -> (Vec<Checked<'a>>, Vec<Account<'a>>) {
    let (mut files, mut printed) = (Vec::new(), Vec::new());
    let facts = reports.iter().map(|(entry, solved)| (entry, Arc::new(Facts::of(solved))));
    let facts: HashMap<&Entry, Arc<Facts>> = facts.collect();
    for (file, manuscript) in manuscripts.into_iter().enumerate() {
        let (findings, sections) = judge::findings(&manuscript, file, (reports, &facts));
        files.push(Checked { manuscript, findings });
        printed.extend(sections);
    }
    let (mut printed, mut accounts) = (printed.into_iter().into_group_map(), Vec::new());
    for (entry, solved) in reports.iter() {
        let Some(sections) = printed.remove(entry) else { continue };
        let ledger = ledgers.and_then(|ledgers| ledgers.get(&entry.id()));
        let is_whole = |file: usize| files[file].manuscript.has_answer_line(entry);
        let are_apart = copies && sections.iter().map(|it| it.file).dedup().all(is_whole);
        for (_, copy) in &sections.into_iter().chunk_by(|it| are_apart.then_some(it.file)) {
            let puzzle = (entry, solved, facts[entry].clone());
            accounts.push(Account::settle(puzzle, copy.collect(), ledger, &mut files));
        }
    }
    for Checked { manuscript, findings } in &mut files {
        findings.claims.sort_by_key(|claim| claim.range.start);
        for claim in &mut findings.claims {
            claim.puzzle = manuscript.puzzle_at(claim.range.start);
        }
        findings.unread.sort_by_key(|unread| unread.range.start);
        excusing::apply(&manuscript.document, &manuscript.markers, findings);
        findings.problems.sort_by_key(|problem| problem.range.start);
    }
    (files, accounts)
}

/// Whether one of some ranges, which are in order, contains a position.
fn is_in_any(ranges: &[Range<usize>], at: usize) -> bool {
    let next = ranges.get(ranges.partition_point(|range| range.end <= at));
    next.is_some_and(|range| range.contains(&at))
}

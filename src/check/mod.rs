//! Documents, the puzzles' reports and their ledgers in; findings out. Nothing here solves, reads or words anything.

mod answer;
pub(crate) mod answer_lines;
mod answer_words;
mod excusing;
mod facts;
mod findings;
mod judge;
pub mod ledger;
mod listing;
mod manuscript;
pub(crate) mod markers;
mod numbers;
mod passages;
mod review;
mod sections;
mod solutions;

pub use findings::{
    Claim, ClaimKind, Comparison, Drift, Evidence, Excused, Findings, Lookup, Misworded, Problem,
    Unread, Verdict,
};
use ledger::Ledgers;
pub use manuscript::{Fence, Manuscript};
pub use review::{Checked, Remark, Review, Scope, Severity};
pub(crate) use sections::{PARTS, plain_words};

use crate::puzzles::Reports;

/// Gives every claim its verdict. The numbers of a puzzle that has no report are passed over.
///
/// The manuscripts are parts of one book. If they are `copies`, then those that each have a
/// puzzle's Answer line are held to its ledger one by one.
pub fn check<'a>(
    manuscripts: Vec<Manuscript<'a>>,
    reports: &Reports<'a>,
    ledgers: Option<&Ledgers>,
    copies: bool,
) -> Vec<Checked<'a>> {
    let checked = |manuscript| Checked {
        findings: judge::findings(&manuscript, reports, ledgers.is_some()),
        manuscript,
    };
    let mut files: Vec<Checked> = manuscripts.into_iter().map(checked).collect();
    for (entry, solved) in reports.iter().filter(|(_, solved)| !solved.stopped) {
        let Some(ledger) = ledgers.and_then(|ledgers| ledgers.get(&entry.id())) else { continue };
        let is_whole = |file: &Checked| {
            file.manuscript.has_answer_line(entry)
                || file.manuscript.sections_of(entry).next().is_none()
        };
        let together = if copies && files.iter().all(is_whole) { 1 } else { files.len().max(1) };
        files.chunks_mut(together).for_each(|copy| ledger::hold(entry, solved, ledger, copy));
    }
    files
}

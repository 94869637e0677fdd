//! Findings in words. The terminal, JSON and the proof sheet all say what is said here.

mod claims;
pub mod editor;
pub mod hover;
mod problems;
mod puzzles;
mod sums;

use std::ops::Range;

pub use claims::{headline, note, note_for_a_reader};
use itertools::Itertools;
pub use problems::reason;
pub use puzzles::{Standing, caveats, not_computed, standings};

use crate::check::{Checked, Problem, Remark, Review, Severity, Unread, Verdict};
use crate::document::Source;
use crate::puzzles::Entry;

/// Something to tell the author.
pub struct Message<'a> {
    pub severity: Severity,
    pub title: String,
    /// What is written beside the place: the two values, or what to do.
    pub label: String,
    pub place: Option<(&'a Source, Range<usize>)>,
}

impl Message<'_> {
    /// The title and the label as one sentence.
    pub fn on_one_line(&self) -> String {
        if self.label.is_empty() {
            self.title.clone()
        } else {
            format!("{}: {}", self.title, self.label)
        }
    }
}

/// A message for each claim that needs attention.
pub fn on_claims<'a>(review: &'a Review) -> impl Iterator<Item = Message<'a>> {
    review.files.iter().flat_map(move |Checked { manuscript, findings }| {
        findings.claims.iter().filter(|claim| claim.is_doubtful()).map(move |claim| Message {
            severity: review.severity_of_claim(claim),
            title: headline(claim),
            label: note(claim),
            place: Some(manuscript.document.place(manuscript.document.span(&claim.focus))),
        })
    })
}

/// A message for everything else that does.
pub fn on_the_rest<'a>(review: &'a Review) -> impl Iterator<Item = Message<'a>> {
    let in_files = review.files.iter().flat_map(move |Checked { manuscript, findings }| {
        let place = |span| Some(manuscript.document.place(span));
        let unread = findings.unread.iter().filter_map(move |unread| {
            let severity = review.severity_of_unread(manuscript, &unread.item);
            let (title, label) = (reason(&unread.item), problems::remedy(&unread.item).to_owned());
            (severity > Severity::Quiet).then(|| Message {
                severity,
                title,
                label,
                place: place(unread.span),
            })
        });
        unread.chain(findings.problems.iter().map(move |problem| Message {
            severity: review.severity_of_problem(&problem.item),
            place: place(problem.span),
            ..problem_message(&problem.item)
        }))
    });
    in_files.chain(review.remarks.iter().map(|remark| Message {
        severity: review.severity_of_remark(remark),
        title: remark_text(remark),
        label: String::new(),
        place: None,
    }))
}

/// A note of each way in which a puzzle's text differs from its ledger.
pub fn on_changes<'a>(review: &'a Review, entry: &'a Entry) -> impl Iterator<Item = Message<'a>> {
    review.files.iter().flat_map(move |Checked { manuscript, findings }| {
        let claims = findings.claims.iter().filter(|claim| claim.rule() == "ledger");
        let claims = claims.map(|claim| (&claim.focus, headline(claim), note(claim)));
        let problems =
            findings.problems.iter().filter(|it| matches!(it.item, Problem::Reworded { .. }));
        let problems =
            problems.map(|it| (&it.range, problems::describe(&it.item).0, String::new()));
        let own = problems
            .chain(claims)
            .filter(move |(range, ..)| manuscript.puzzle_at(range.start) == Some(entry));
        own.map(|(range, title, note)| Message {
            severity: Severity::Note,
            title,
            // The advice is to do what is being done.
            label: editor::without_commands(&note),
            place: Some(manuscript.document.place(manuscript.document.span(range))),
        })
    })
}

/// A message for each file that could not be read.
pub fn on_unreadable<'a>(review: &'a Review) -> impl Iterator<Item = Message<'a>> {
    review.unreadable.iter().map(|(_, why)| Message {
        severity: Severity::Error,
        title: why.clone(),
        label: String::new(),
        place: None,
    })
}

/// A sentence for each file, chapter or puzzle's section that was not read.
pub fn not_read(review: &Review) -> impl Iterator<Item = String> {
    let unreadable = review.unreadable.iter().map(|(_, why)| why.clone());
    let left_out = review.left_out.iter().map(|(name, why)| format!("{name} is not read: {why}"));
    let in_files = review.files.iter().flat_map(|Checked { manuscript, findings }| {
        let includes = findings.unread.iter().filter_map(|unread| match &unread.item {
            Unread::Fault(fault) if fault.leaves_out_a_file() => Some(reason(&unread.item)),
            Unread::GeneratedFile => {
                let name = &manuscript.document.source(unread.span.file).name;
                Some(format!("{name}: {}", reason(&unread.item)))
            }
            _ => None,
        });
        let is_unsolved =
            |entry: &&_| review.reports.get(entry).is_none_or(|solved| solved.stopped);
        let sections = manuscript.puzzles().into_iter().filter(is_unsolved).map(|entry| {
            format!(
                "the numbers in “{}” are not compared with its puzzle, which was not solved",
                entry.title
            )
        });
        includes.chain(sections)
    });
    itertools::chain!(unreadable, left_out, in_files).unique()
}

/// An error, with no place yet.
pub fn problem_message(problem: &Problem) -> Message<'static> {
    let (title, label) = problems::describe(problem);
    Message { severity: Severity::Error, title, label, place: None }
}

pub fn remark_text(remark: &Remark) -> String {
    match remark {
        Remark::Failure(entry, failure) => format!("{}: {failure}", entry.id()),
        Remark::NoAnswerLine(entry, Some((file, line))) => {
            format!("{} has no Answer line in its section at {file}:{line}", entry.id())
        }
        Remark::NoAnswerLine(entry, None) => {
            format!(
                "{} has no Answer line and no section: give it the heading “{}”",
                entry.id(),
                entry.title
            )
        }
        Remark::NotPrinted { root, puzzle, file, line } => format!(
            "{root} does not print the section of {puzzle} at {file}:{line}; include that file, or move it out of chapters/"
        ),
        Remark::StaleFile(name) => format!("{name} is stale; run `verify update`"),
        Remark::FileInTheWay(why) => why.clone(),
        Remark::NoLedger(entries) => {
            let whose = match &entries[..] {
                [entry] => format!("{} has", entry.id()),
                _ => format!("{} have", counted(entries.len(), "puzzle")),
            };
            format!(
                "{whose} no ledger, so no change to the text would be noticed; run `verify accept`"
            )
        }
        Remark::Moved(count) => {
            format!("{} must take a new value; run `verify fix`", counted(*count, "tied number"))
        }
    }
}

/// The word for a whole run. One that checked nothing has not passed.
pub fn outcome(review: &Review) -> &'static str {
    match (review.passed(), review.confirms_something()) {
        (false, _) => "Failed",
        (true, false) if review.claims().next().is_none() => "Nothing was checked",
        (true, false) => "Nothing was confirmed",
        (true, true) => "Passed",
    }
}

/// What follows the outcome.
pub fn totals(review: &Review) -> String {
    let verdicts =
        Verdict::ALL.map(|verdict| format!("{} {}", review.count(verdict), verdict.name()));
    let (puzzles, claims) = (
        counted(review.reports.iter().count(), "puzzle"),
        counted(review.claims().count(), "claim"),
    );
    format!("{puzzles} and {claims} ({}); {} unread.", verdicts.join(", "), review.count_unread())
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

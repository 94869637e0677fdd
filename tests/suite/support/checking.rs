//! Checking manuscripts against the sample book, without the command.

use std::sync::LazyLock;

use itertools::Itertools;
use verify::internal::{Book, Checker, Findings, Review, Scope, Source, Unread};

use crate::support::pages::Files;

pub static BOOK: LazyLock<Book> = LazyLock::new(crate::sample::puzzles::book);

/// The review of the first of these names and texts, which may include the others.
pub fn review<'a>(book: &'a Book, files: &[(&str, &str)], strict: bool) -> Review<'a> {
    let (scope, loader) = (Scope { strict, ..Scope::default() }, Files(files));
    Checker { scope, ..Checker::new(book, &loader) }
        .review([Ok(Source::new(files[0].0, files[0].1))])
}

pub fn check(name: &str, text: &str, strict: bool) -> Findings<'static> {
    review(&BOOK, &[(name, text)], strict).files.remove(0).findings
}

/// One letter for each claim (Confirmed, Matched, Excused, Unaccounted, Wrong), then `?` for each thing that
/// was not read, and `!` for each fault or problem.
pub fn verdicts(findings: &Findings) -> String {
    let letters = findings.claims.iter().map(|claim| claim.verdict.name()[..1].to_uppercase());
    let faults =
        findings.unread.iter().filter(|unread| matches!(unread.item, Unread::Fault(_))).count();
    letters.collect::<String>()
        + &"?".repeat(findings.unread.len() - faults)
        + &"!".repeat(faults + findings.problems.len())
}

/// Checks every case, and reports all that differ.
#[track_caller]
pub fn expect(name: &str, lead: &str, cases: &[(&str, &str)]) {
    let differing = cases.iter().filter_map(|(text, expected)| {
        let found = verdicts(&check(name, &format!("{lead}{text}"), false));
        (found != *expected).then(|| format!("{text:?}: expected {expected:?}, found {found:?}"))
    });
    let differing = differing.collect_vec();
    assert!(differing.is_empty(), "\n{}", differing.join("\n"));
}

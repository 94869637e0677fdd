//! Writes the sentence that tells a reader of the web edition how an answer was confirmed.

use itertools::Itertools;

use crate::check::{ClaimKind, Remark, Review, Verdict};
use crate::proof::parts::PuzzlePart;
use crate::puzzles::{Entry, Outcome, Solved};

/// Only a ledger holds the words of a question, and says which fact each number is.
const UNHELD: &str = "The question and the working were not compared with a reviewed copy, so a wrong word or number in them may have gone unnoticed";

/// It speaks of the Answer lines of this section alone, and goes by the worst of them.
pub fn confirmation(review: &Review, part: &PuzzlePart) -> String {
    let Some(solved) = review.reports.get(part.entry) else { return "Not checked.".into() };
    if solved.is_taken_on_trust() {
        return sentence(format!("Not computed: {}", solved.why_not_computed()));
    }
    let claims = review.files[part.article.index].findings.claims.iter().filter(|claim| {
        claim.kind() == ClaimKind::Answer
            && (part.title.start..part.solution.end).contains(&claim.range.start)
    });
    let methods = methods(solved);
    let opening = match claims.map(|claim| claim.verdict).max() {
        Some(Verdict::Confirmed) => methods,
        Some(Verdict::Matched) => format!(
            "Only matched: this answer has the values that a program found, but what it says of them was not checked. The program’s method: {}",
            solved.report.method
        ),
        _ => format!(
            "Not confirmed: this answer was not held to what a program found. The program’s method: {}",
            solved.report.method
        ),
    };
    let left = solved.report.checks.iter().filter(|check| check.outcome == Outcome::NotComputed);
    let left = left.map(|check| match (&check.detail, check.second_method) {
        (Some(why), true) => format!("There is no second method: {why}"),
        (Some(why), false) => format!("Not computed: {} ({why})", check.name),
        (None, _) => format!("Not computed: {}", check.name),
    });
    let unheld = (!has_ledger(review, part.entry)).then(|| UNHELD.to_owned());
    std::iter::once(opening).chain(left).chain(unheld).map(sentence).join(" ")
}

fn has_ledger(review: &Review, entry: &Entry) -> bool {
    let is_lacking = |it: &Remark| matches!(it, Remark::NoLedger(all) if all.contains(&entry));
    review.has_ledgers && !review.remarks.iter().any(is_lacking)
}

/// Only a second method that found the answer itself is named.
fn methods(solved: &Solved) -> String {
    let first = &solved.report.method;
    let again = solved.report.checks.iter().filter(|check| {
        check.second_method && solved.report.finds_answer(check) && check.outcome == Outcome::Held
    });
    let again = again.map(|check| &check.name).unique().join("; and ");
    match (again.is_empty(), solved.found_once().join(", ")) {
        (true, _) => format!("Found once, by a program: {first}"),
        (false, once) if once.is_empty() => {
            format!("Confirmed by a program, in more than one way: {first}; and {again}")
        }
        (false, once) => format!(
            "Found by a program: {first}. Found again in part: {again}. Found only once: {once}"
        ),
    }
}

fn sentence(text: String) -> String {
    if text.ends_with(['.', '?', '!']) { text } else { text + "." }
}

//! A review in words: the table of puzzles, a compiler-style message for each fault, the totals.

use anstyle::Style;
use itertools::Itertools;

use super::terminal::{BAD, DOUBTFUL, Excerpt, GOOD, STRONG, Status};
use crate::manuscript::{Claim, ClaimKind, Source, Verdict};
use crate::puzzles::Entry;
use crate::review::Review;

/// Longer answers are cut short in the table. `verify run` prints them whole.
const ANSWER_WIDTH: usize = 26;

/// One line for each puzzle, under its chapter.
pub fn overview(review: &Review) -> String {
    let width = review.puzzles.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for (chapter, entries) in &review.puzzles.iter().chunk_by(|entry| &entry.chapter) {
        text += &format!("{STRONG}{chapter}{STRONG:#}\n");
        for entry in entries {
            let answer = match review.book.solved(entry).answer() {
                answer if answer.is_empty() => "no value".to_owned(),
                answer if answer.chars().count() <= ANSWER_WIDTH => answer,
                answer => answer.chars().take(ANSWER_WIDTH - 1).chain(['…']).collect(),
            };
            let (sign, style, standing) = standing(review, entry);
            let (name, number) =
                (&entry.name, entry.number.map(|number| number.to_string()).unwrap_or_default());
            text += &format!(
                "{style}{sign}{style:#} {number:>3}  {name:width$}  {answer:ANSWER_WIDTH$}  {style}{standing}{style:#}\n"
            );
        }
        text += "\n";
    }
    text
}

fn standing(review: &Review, entry: &Entry) -> (char, Style, String) {
    let solved = review.book.solved(entry);
    let count =
        |verdict: Verdict| review.claims_of(entry).filter(|claim| claim.verdict == verdict).count();
    let wrong_answer =
        review.claims_of(entry).any(|claim| claim.kind == ClaimKind::Answer && claim.is_doubtful());
    let (headline, is_error) = match () {
        () if solved.stopped => ("not solved", true),
        () if !solved.failures().is_empty() => ("fails its checks", true),
        () if wrong_answer => ("wrong Answer line", true),
        () if !review.has_answer_line(entry) => ("no Answer line", review.whole_book),
        () if solved.report.answer.is_empty() => ("stands on its checks", false),
        () => ("answer confirmed", false),
    };
    let tallies = [
        (count(Verdict::Wrong) - usize::from(wrong_answer), "wrong elsewhere"),
        (count(Verdict::Unaccounted), "unaccounted"),
        (solved.not_computed().count(), "not computed"),
    ];
    let details: String = tallies
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(", {count} {what}"))
        .collect();
    let (sign, style) = match () {
        () if is_error || review.claims_of(entry).any(|claim| review.fails(claim)) => ('✗', BAD),
        () if !review.has_answer_line(entry) || count(Verdict::Unaccounted) > 0 => ('?', DOUBTFUL),
        () => ('✓', GOOD),
    };
    (sign, style, format!("{headline}{details}"))
}

/// Notes and warnings come first, so that the errors are the last thing on the screen.
pub fn diagnostics(review: &Review) -> String {
    let mut messages: Vec<(bool, String)> = Vec::new();
    for (manuscript, findings) in &review.files {
        let source = &manuscript.source;
        let mut locate = source.locator();
        let mut show = |is_error: bool,
                        label: &str,
                        headline: &str,
                        range: &std::ops::Range<usize>,
                        note: &str| {
            let excerpt = excerpt(source, range, locate(range.start), note);
            messages
                .push((is_error, format!("{}\n{excerpt}\n\n", heading(is_error, label, headline))));
        };
        for claim in findings.claims.iter().filter(|claim| claim.is_doubtful()) {
            show(review.fails(claim), "warning", &headline(claim), &claim.focus, &claim.note);
        }
        for problem in &findings.problems {
            show(
                problem.is_error,
                "warning",
                &problem.message,
                &problem.range,
                problem.help.as_deref().unwrap_or_default(),
            );
        }
    }
    let remarks = review.remarks().into_iter();
    messages.extend(
        remarks.map(|(is_error, remark)| (is_error, heading(is_error, "note", &remark) + "\n\n")),
    );
    messages
        .into_iter()
        .sorted_by_key(|(is_error, _)| *is_error)
        .map(|(_, message)| message)
        .collect()
}

fn heading(is_error: bool, otherwise: &str, text: &str) -> String {
    let (style, label) = if is_error { (BAD, "error") } else { (DOUBTFUL, otherwise) };
    format!("{style}{label}{style:#}{STRONG}: {text}{STRONG:#}")
}

fn headline(claim: &Claim) -> String {
    let what = match (claim.kind, claim.verdict) {
        (ClaimKind::Answer, _) => "wrong answer",
        (ClaimKind::Arithmetic, _) => "wrong arithmetic",
        (ClaimKind::Number, Verdict::Wrong) => "wrong number",
        (ClaimKind::Number, _) => "unaccounted number",
    };
    claim.puzzle.as_ref().map_or(what.to_owned(), |puzzle| format!("{what} in {puzzle}"))
}

pub fn excerpt<'a>(
    source: &'a Source,
    range: &std::ops::Range<usize>,
    (line, column): (usize, usize),
    label: &'a str,
) -> Excerpt<'a> {
    let (text, whole) = (source.text(), source.line_around(range.start));
    let end = range.end.min(whole.end);
    let parts = [&text[whole.start..range.start], &text[range.start..end], &text[end..whole.end]];
    Excerpt { file: &source.name, line, column, parts, label }
}

pub fn totals(review: &Review, status: Status) -> String {
    let counted =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let verdicts = Verdict::ALL
        .map(|verdict| format!("{} {}", review.count(verdict), verdict.name()))
        .join(", ");
    let (style, outcome) = if status == Status::Well { (GOOD, "Passed") } else { (BAD, "Failed") };
    let (puzzles, claims) =
        (counted(review.puzzles.len(), "puzzle"), counted(review.claims().count(), "claim"));
    format!("{style}{outcome}{style:#}: {puzzles} and {claims} ({verdicts}).\n")
}

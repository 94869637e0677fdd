//! The proof sheet: one self-contained page of the manuscript, with each claim's verdict beside it.

mod maths;
mod page;

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use page::{Grade, Mark};

use crate::check::{Checked, Claim, ClaimKind, Review, Severity, Verdict};
use crate::document::{Document, Span};
use crate::wording;

/// Nothing on the page may run or be fetched, whatever a manuscript holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const PICTURES: [(&str, &str); 6] = [
    ("svg", "svg+xml"),
    ("png", "png"),
    ("jpg", "jpeg"),
    ("jpeg", "jpeg"),
    ("gif", "gif"),
    ("webp", "webp"),
];

/// Whether a page that opens so is a proof sheet.
pub fn is_proof_sheet(opening: &str) -> bool {
    opening.starts_with("<!DOCTYPE html>")
        && opening.contains("Content-Security-Policy")
        && opening.contains("<title>Proof sheet: ")
}

/// The page. `load` gives the bytes of a picture.
pub fn proof_sheet(review: &Review, load: impl Fn(&Path) -> Option<Vec<u8>>) -> String {
    let embed = |path: &Path| {
        let (_, kind) = PICTURES.iter().find(|(known, _)| {
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case(known))
        })?;
        Some(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(load(path)?)))
    };
    // LaTeX may name the PDF that was made from a figure.
    let picture = |paths: &[PathBuf]| {
        paths
            .iter()
            .find_map(|path| embed(path))
            .or_else(|| embed(&paths.first()?.with_extension("svg")))
    };
    let mut attention = Vec::new();
    let marks = review.files.iter().map(|file| marks(review, file, &mut attention)).collect_vec();
    let names = review.files.iter().map(|file| &file.manuscript.document.root().name).join(", ");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Proof sheet: " (names) }
                style { (PreEscaped(concat!(include_str!("proof.css"), include_str!("maths.css")))) }
            }
            body {
                header { h1 { "Proof sheet" } p.files { (names) } (summary(review, attention)) }
                @for (Checked { manuscript, .. }, marks) in review.files.iter().zip(&marks) {
                    article {
                        p.files { (manuscript.document.root().name) }
                        (page::render(&manuscript.document, marks, &picture))
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
}

/// The marks on one manuscript. Each that needs attention gets a link in that list.
fn marks(review: &Review, file: &Checked, attention: &mut Vec<(Grade, Markup)>) -> Vec<Mark> {
    let (document, findings) = (&file.manuscript.document, &file.findings);
    let mut link = |grade: Grade, span: Span, note: &Markup| {
        let (id, (source, range)) = (format!("at-{}", attention.len()), document.place(span));
        let line = source.line_number(range.start);
        attention
            .push((grade, html! { a href={ "#" (id) } { (source.name) ":" (line) } " " (note) }));
        id
    };
    let mut marks = Vec::new();
    for claim in &findings.claims {
        let (grade, note) = (grade_of(claim.verdict), claim_note(document, claim));
        let id = claim.is_doubtful().then(|| link(grade, document.span(&claim.range), &note));
        marks.push(Mark { range: claim.range.clone(), grade, id, note });
    }
    for unread in &findings.unread {
        let severity = review.severity_of_unread(&file.manuscript, &unread.item);
        let grade = if severity == Severity::Error { Grade::Wrong } else { Grade::Unread };
        let note = html! { (wording::reason(&unread.item)) };
        let id = (severity > Severity::Quiet).then(|| link(grade, unread.span, &note));
        marks.push(Mark { range: unread.range.clone(), grade, id, note });
    }
    for problem in &findings.problems {
        let grade = grade_of_trouble(review.severity_of_problem(&problem.item));
        let note = html! { (wording::problem_message(&problem.item).title) };
        marks.push(Mark {
            range: problem.range.clone(),
            grade,
            id: Some(link(grade, problem.span, &note)),
            note,
        });
    }
    marks.sort_by_key(|mark| mark.range.start);
    marks
}

fn claim_note(document: &Document, claim: &Claim) -> Markup {
    let is_answer = claim.kind() == ClaimKind::Answer;
    let printed = || document.text[claim.range.clone()].replace([',', '\u{2060}'], "");
    let against = claim.computed.as_ref().filter(|computed| {
        claim.verdict == Verdict::Confirmed && !is_answer && **computed != printed()
    });
    html! {
        b { @if is_answer { "Answer" } @else { (page::excerpt(document, &claim.range)) } }
        " " (wording::note(claim))
        @if let Some(computed) = against { ": " (computed) }
    }
}

fn summary(review: &Review, mut attention: Vec<(Grade, Markup)>) -> Markup {
    attention.extend(review.remarks.iter().map(|remark| {
        (
            grade_of_trouble(review.severity_of_remark(remark)),
            html! { (wording::remark_text(remark)) },
        )
    }));
    attention.extend(review.unreadable.iter().map(|(_, why)| (Grade::Wrong, html! { (why) })));
    attention.sort_by_key(|(grade, _)| std::cmp::Reverse(*grade));
    let counts = Verdict::ALL.map(|verdict| (grade_of(verdict), review.count(verdict)));
    let left = review
        .reports
        .iter()
        .flat_map(|(entry, solved)| solved.not_computed().map(|claim| (entry.title, claim)));
    let left = left.collect_vec();
    html! {
        p { b { (wording::outcome(review)) "." } }
        p.totals {
            @for (grade, count) in counts.into_iter().chain([(Grade::Unread, review.count_unread())]) {
                span.(grade.name()) { (grade.badge()) " " b { (count) } " " (grade.name()) } " "
            }
        }
        ul.attention { @for (grade, item) in attention { li.(grade.name()) { (grade.badge()) " " (item) } } }
        @if !left.is_empty() {
            p { "Not computed:" }
            ul { @for (title, claim) in left { li { i { (title) } ": " (claim) } } }
        }
    }
}

fn grade_of(verdict: Verdict) -> Grade {
    match verdict {
        Verdict::Confirmed => Grade::Confirmed,
        Verdict::Excused => Grade::Excused,
        Verdict::Unaccounted => Grade::Unaccounted,
        Verdict::Wrong => Grade::Wrong,
    }
}

fn grade_of_trouble(severity: Severity) -> Grade {
    if severity == Severity::Error { Grade::Wrong } else { Grade::Unaccounted }
}

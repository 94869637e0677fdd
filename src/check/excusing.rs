//! Applies the author's `verify: excuse` markers to the findings that they cover.

use std::ops::{Range, RangeInclusive};

use super::markers::{Instruction, Marker};
use super::{Drift, Evidence, Excused, Findings, Problem, Unread, Verdict};
use crate::document::{Document, Span};

/// An excuse reaches no further than this many lines, or claims, however long its paragraph.
const MOST_LINES: usize = 100;
const MOST_CLAIMS: usize = 300;

pub fn apply(document: &Document, markers: &[Marker], findings: &mut Findings) {
    for marker in markers {
        let (Instruction::Excuse { reason, .. } | Instruction::Passage { reason, .. }) =
            &marker.item
        else {
            continue;
        };
        let mut used = false;
        for i in covered(document, marker, &findings.unread, |unread| &unread.range) {
            let unread = &mut findings.unread[i].item;
            if matches!(unread, Unread::Relation(_) | Unread::Excused) {
                (*unread, used) = (Unread::Excused, true);
            }
        }
        for i in covered(document, marker, &findings.claims, |claim| &claim.range) {
            let claim = &mut findings.claims[i];
            // A number that is new to its ledger may need the marker once it has been accepted.
            used |=
                matches!(claim.evidence, Evidence::Ledger(Drift::Added | Drift::Changed { .. }));
            if claim.verdict != Verdict::Confirmed && claim.can_be_excused() {
                (claim.verdict, claim.excused) =
                    (Verdict::Excused, Some(Excused::Marker(reason.clone())));
                used = true;
            }
        }
        findings.problems.extend((!used).then(|| marker.with(Problem::NeedlessExcuse)));
    }
}

/// Which of some findings a marker is about.
fn covered<T>(
    document: &Document,
    marker: &Marker,
    findings: &[T],
    range: impl Fn(&T) -> &Range<usize>,
) -> Vec<usize> {
    let first_from = |at: usize| findings.partition_point(|finding| range(finding).start < at);
    let (at, next) = (marker.range.start, first_from(marker.range.start));
    match &marker.item {
        Instruction::Passage { end, .. } => {
            let is_within = |&i: &usize| {
                let own = document.anchor(range(&findings[i]).start);
                (at..end.range.start).contains(&own) || own == document.anchor(at)
            };
            (next..first_from(document.with_footnotes(end.range.start))).filter(is_within).collect()
        }
        Instruction::Excuse { text, .. } => {
            let (lines, text) = (paragraph(document, marker), bare(text));
            let placed = |i: usize| {
                let (source, typed) = document.place(document.span(range(&findings[i])));
                let is_near = std::ptr::eq(source, document.source(marker.span.file))
                    && lines.contains(&source.line_number(typed.start));
                is_near.then(|| {
                    (i, [&document.text[range(&findings[i]).clone()], &source.text()[typed]])
                })
            };
            let before = (0..next).rev().take(MOST_CLAIMS).map_while(placed);
            let near = before.chain((next..findings.len()).take(MOST_CLAIMS).map_while(placed));
            near.filter(|(_, texts)| texts.iter().any(|own| bare(own) == text))
                .map(|(i, _)| i)
                .collect()
        }
        _ => Vec::new(),
    }
}

/// A marker may repeat a claim as it is printed or as it is typed, and need not be careful of either.
fn bare(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || "${}\u{2060}".contains(c), "").to_lowercase()
}

/// The lines of the paragraph that holds a marker, and of the one before if the marker follows it.
fn paragraph(document: &Document, marker: &Marker) -> RangeInclusive<usize> {
    let source = document.source(marker.span.file);
    let line_of = |span: Span| source.line_number(span.range().start);
    let has_text = |line: &usize| source.line(*line).is_some_and(|text| !text.trim().is_empty());
    let printed = document.text[..marker.range.start].trim_end().len();
    let before = Some(document.span(&(printed.saturating_sub(1)..printed)))
        .filter(|span| span.file == marker.span.file && span.start < marker.span.start);
    let (own, anchor) = (line_of(marker.span), line_of(before.unwrap_or(marker.span)));
    let first = (1..=anchor).rev().take(MOST_LINES).take_while(has_text).last();
    let last = (own..).take(MOST_LINES).take_while(has_text).last();
    first.unwrap_or(own)..=last.unwrap_or(own)
}

//! Applying the author's excuses. An Answer line can never be excused.

use std::ops::Range;

use super::markers::{Instruction, Marker};
use super::read::is_blank_line;
use super::{ClaimKind, Findings, Problem, Source, Verdict};

/// An excuse reaches no further than this many lines, however long its paragraph.
const MOST_LINES: usize = 100;

/// The claims must be in order.
pub fn apply(source: &Source, markers: &[Marker], findings: &mut Findings) {
    let plain =
        |text: &str| text.replace(|c: char| c.is_whitespace() || c == '$', "").to_lowercase();
    for marker in markers {
        let (reach, text, reason) = match &marker.says {
            Instruction::Excuse { text, reason } => {
                (paragraph(source, &marker.range), Some(plain(text)), reason)
            }
            Instruction::Passage { inside, reason } => (inside.clone(), None, reason),
            _ => continue,
        };
        let covers = |range: &Range<usize>| {
            reach.contains(&range.start)
                && text.as_ref().is_none_or(|text| *text == plain(&source.text()[range.clone()]))
        };
        let unchecked = findings.problems.len();
        findings.problems.retain(|problem| !problem.excusable || !covers(&problem.range));
        let mut used = findings.problems.len() < unchecked;
        let first = findings.claims.partition_point(|claim| claim.range.start < reach.start);
        for claim in
            findings.claims[first..].iter_mut().take_while(|claim| claim.range.start < reach.end)
        {
            if claim.verdict != Verdict::Confirmed
                && claim.kind != ClaimKind::Answer
                && covers(&claim.range)
            {
                (claim.verdict, claim.note, used) = (Verdict::Excused, reason.clone(), true);
            }
        }
        if !used {
            let problem = Problem::error(marker.range.clone(), "this marker excuses nothing");
            findings.problems.push(
                problem.help("remove it, or make its text that of a claim in the same paragraph"),
            );
        }
    }
}

/// The paragraph that holds a marker, or the one before it if the marker stands alone.
fn paragraph(source: &Source, marker: &Range<usize>) -> Range<usize> {
    let text = source.text();
    let is_text = |line: &Range<usize>| !is_blank_line(&text[line.clone()]);
    let own = source.line_around(marker.start);
    let earlier = std::iter::successors(Some(own.clone()), |line| {
        Some(source.line_around(line.start.checked_sub(1)?))
    });
    let later = std::iter::successors(Some(own.clone()), |line| {
        (line.end < text.len()).then(|| source.line_around(line.end + 1))
    });
    let end = later.take(MOST_LINES).take_while(is_text).last().map_or(own.end, |line| line.end);
    let only_markers = |line: &Range<usize>| {
        !is_text(line) || text[line.clone()].trim_start().starts_with(['%', '<']) && end == own.end
    };
    let start = earlier
        .take(MOST_LINES)
        .skip_while(only_markers)
        .take_while(is_text)
        .last()
        .map_or(own.start, |line| line.start);
    start..end
}

//! Finds a solution that is printed after a label such as "Moves:", and has the puzzle's program
//! replay it step by step.

use std::ops::Range;

use itertools::Itertools;

use super::sections::Section;
use super::{Claim, Evidence, Findings, Manuscript, Problem, Verdict};
use crate::document::{Block, Placed, Role, starting_in};
use crate::puzzles::{Misstep, Solved};

/// Words that only join steps.
const JOINTS: [&str; 3] = ["and", "then", "to"];
const SEPARATORS: &str = ",;.-–—>→⟶⇒↦[]\u{2060}";

/// Judges each printed solution, and gives the stretches of text that they take.
pub fn replay(
    manuscript: &Manuscript,
    section: &Section,
    solved: &Solved,
    findings: &mut Findings,
) -> Vec<Range<usize>> {
    let (document, mut taken) = (&manuscript.document, Vec::new());
    let blocks = starting_in(&document.blocks, &section.body, |block| block.range.start);
    for replay in &solved.report.replays {
        let printed = (0..blocks.len())
            .filter_map(|i| after_label(&document.text, &blocks[i..], &replay.label));
        let printed = printed.collect_vec();
        if printed.is_empty() && !manuscript.answers_in(&section.body).is_empty() {
            let problem = Problem::NoSolutionPrinted(replay.label.clone());
            findings.problems.push(Placed::on(document, section.title.clone(), problem));
        }
        for range in printed {
            let steps = steps(&document.text, range.clone());
            let outcome =
                replay.run(&steps.iter().map(|step| &document.text[step.clone()]).collect_vec());
            findings.claims.push(match outcome {
                Ok(()) => Claim::new(
                    range.clone(),
                    Verdict::Confirmed,
                    Evidence::Replay(Ok(steps.len())),
                    None,
                ),
                Err(Misstep { step, why }) => {
                    let place = step.map_or(range.clone(), |step| steps[step].clone());
                    Claim::new(place, Verdict::Wrong, Evidence::Replay(Err(why)), None)
                }
            });
            taken.push(range);
        }
    }
    taken
}

/// If the first block opens with the label: the rest of its sentence, or else the list, table or block below.
fn after_label(text: &str, blocks: &[Block], label: &str) -> Option<Range<usize>> {
    let (first, below) = blocks.split_first()?;
    let words = text[first.range.clone()].trim_start();
    let (opening, rest) = words.split_at_checked(label.len())?;
    let rest = rest
        .trim_start()
        .strip_prefix([':', '.'])
        .filter(|_| opening.eq_ignore_ascii_case(label))?
        .trim_start();
    let mut range = first.range.end - rest.len()..first.range.end;
    if rest.is_empty() {
        let next = below.first()?;
        let goes_on = |block: &&Block| match (&next.role, &block.role) {
            (Role::Item(_), Role::Item(_)) => true,
            (Role::Cell { .. }, Role::Cell { starts_table, .. }) => !starts_table,
            _ => false,
        };
        let last = below[1..].iter().take_while(goes_on).last();
        range = next.range.start..last.unwrap_or(next).range.end;
        if last.is_some() {
            return Some(range);
        }
    }
    let printed = &text[range.clone()];
    let is_stop = |at: &usize| {
        let (after, next) = (&printed[at + 1..], printed[at + 1..].trim_start());
        next.is_empty() || next.len() < after.len() && next.starts_with(char::is_alphabetic)
    };
    let stop = printed.match_indices('.').map(|(at, _)| at).find(is_stop);
    Some(range.start..range.start + stop.unwrap_or(printed.len())).filter(|range| !range.is_empty())
}

/// Each group in brackets, and each word or number outside them. Any sign that is no separator is a
/// step too, so that "1 + 2" or an arrow that points back is never passed over.
fn steps(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let (mut steps, mut at) = (Vec::new(), range.start);
    while let Some(first) = text[at..range.end].chars().next() {
        let rest = &text[at + first.len_utf8()..range.end];
        let is_minus = first == '-'
            && rest.starts_with(char::is_numeric)
            && text[..at].ends_with(char::is_whitespace);
        let more = match first {
            '(' => rest.find(')').map(|close| close + 1),
            _ if first.is_alphanumeric() || is_minus => {
                rest.find(|c: char| !c.is_alphanumeric() && c != '.')
            }
            _ => Some(0),
        };
        let end =
            range.end - rest.len() + rest[..more.unwrap_or(rest.len())].trim_end_matches('.').len();
        let is_joint = JOINTS.iter().any(|joint| text[at..end].eq_ignore_ascii_case(joint));
        if is_minus || !(is_joint || first.is_whitespace() || SEPARATORS.contains(first)) {
            steps.push(at..end);
        }
        at = end;
    }
    steps
}

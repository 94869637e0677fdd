//! What the language server says of a claim under the pointer: its verdict, its fact or its working,
//! and how that was found.

use itertools::Itertools;

use super::{not_computed, note};
use crate::arithmetic::Grounds;
use crate::check::{Claim, Drift, Evidence, Lookup, Tie};
use crate::puzzles::{Entry, Found, Solved};

/// No more of the facts that a number equals are named than this.
const MOST_FACTS: usize = 8;

/// A line for the verdict, and one for each thing that it rests on. `tie` is that of a number.
pub fn on_claim(claim: &Claim, solved: Option<&Solved>, tie: Option<&Tie>) -> String {
    let (verdict, computed) = (claim.verdict.name(), claim.computed.as_deref().unwrap_or_default());
    let how = |name: &str| Some(how_found(claim.puzzle?, solved?, name));
    let mut lines = vec![format!("{verdict}: {}", note(claim))];
    match &claim.evidence {
        _ if claim.excused.is_some() => {}
        Evidence::Relation {
            holds: true,
            grounds: Grounds::Exact | Grounds::Digits { .. },
            ..
        } if claim.rule() != "comparison" => {
            lines.push(format!("the working comes to {computed}"));
        }
        Evidence::Number(Lookup::Tied { name, .. }) => {
            let fact = tie.map_or(name.clone(), |tie| members(tie, 1));
            lines[0] = format!("{verdict}: {fact} = {computed}");
            lines.extend(how(name));
        }
        Evidence::Number(Lookup::Differs { name, .. } | Lookup::Misrounded { name, .. }) => {
            lines.extend(how(name));
        }
        Evidence::Ledger(Drift::Changed { fact: Some(name), .. }) => lines.extend(how(name)),
        Evidence::Number(Lookup::Matched(names)) => {
            let named = names.iter().take(MOST_FACTS);
            lines.extend(named.filter_map(|name| Some(format!("{name}: {}", how(name)?))));
        }
        Evidence::Answer { .. } => {
            for solved in solved.iter() {
                let values = solved.report.printed_answer().iter();
                let line =
                    |(name, value): &(String, _)| Some(format!("{name} = {value}: {}", how(name)?));
                lines.extend(values.filter_map(line));
                lines.extend(not_computed(solved, "not computed: "));
            }
        }
        _ => {}
    }
    if solved.is_some_and(|solved| !solved.passed()) && claim.rule() != "marker" {
        lines.push("the puzzle fails its own checks".into());
    }
    lines.join("\n")
}

/// The same for a number that makes no claim of its own, such as one in an Answer line.
pub fn on_tie(entry: &Entry, solved: &Solved, tie: &Tie) -> String {
    format!("tied to {}\n{}", members(tie, 1), how_found(entry, solved, &tie.fact))
}

/// The name of so many members of a fact, from the one that is tied: "terms (3 of 11)".
pub fn members(Tie { fact, item, of, .. }: &Tie, count: usize) -> String {
    match count {
        _ if count == *of => fact.clone(),
        1 => format!("{fact} ({} of {of})", item + 1),
        _ => format!("{fact} ({} to {} of {of})", item + 1, item + count),
    }
}

/// The first method is named only for the answer, since a program may find its other facts otherwise.
fn how_found(entry: &Entry, solved: &Solved, name: &str) -> String {
    let report = &solved.report;
    if let Some(flag) = name.strip_prefix("--") {
        return format!("a parameter: {}", entry.flag_in_words(flag));
    }
    let again = report.checks.iter().filter(|check| check.found.iter().any(|it| it == name));
    let again = again.map(|check| &check.name).join(", and by ");
    match (report.found(name), report.answer.iter().any(|(own, _)| own == name)) {
        (Found::Given, _) => "given, and not computed".into(),
        (Found::Once, true) => format!("found once, by {}", report.method),
        (Found::Once, false) => "found once".into(),
        (Found::Twice, true) => format!("found twice, by {} and again by {again}", report.method),
        (Found::Twice, false) => format!("found twice, the second time by {again}"),
    }
}

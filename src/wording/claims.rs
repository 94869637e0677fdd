//! What is said of a claim.

use itertools::Itertools;

use crate::arithmetic::Working;
use crate::check::{
    Claim, ClaimKind, Comparison, Drift, Evidence, Excused, Lookup, Misworded, Verdict,
};
use crate::puzzles::Solved;

/// What is the matter with a doubtful claim.
pub fn headline(claim: &Claim) -> String {
    let what = match (claim.kind(), claim.verdict) {
        (ClaimKind::Answer, Verdict::Unaccounted) => "answer not confirmed",
        (ClaimKind::Answer, _) => "wrong answer",
        (ClaimKind::Arithmetic, _) => "wrong arithmetic",
        (ClaimKind::Solution, _) => "wrong solution",
        _ if let Evidence::Ledger(drift) = &claim.evidence => match drift {
            Drift::Changed { .. } => "changed number",
            Drift::Added => "added number",
            Drift::Dropped { .. } => "dropped number",
            Drift::Moved { .. } | Drift::Diverged(_) => "stale number",
        },
        (ClaimKind::Number, Verdict::Wrong) => "wrong number",
        (ClaimKind::Number, _) => "unaccounted number",
    };
    claim.puzzle.map_or(what.to_owned(), |puzzle| format!("{what} in {}", puzzle.id()))
}

/// Gives what a fact or a parameter is to be called.
type Namer<'a> = &'a dyn Fn(&str) -> String;

/// The reason for a verdict, in a few words. A parameter goes by its flag, as a pin would name it.
pub fn note(claim: &Claim) -> String {
    note_naming(claim, &str::to_owned)
}

/// The same for someone who has only the book: "dogs on each side", and not `--side`.
pub fn note_for_a_reader(claim: &Claim, solved: Option<&Solved>) -> String {
    let is_table = |name: &str| {
        solved.is_some_and(|solved| solved.report.tables.iter().any(|(table, _)| table == name))
    };
    note_naming(claim, &|name| match (name.strip_prefix("--"), claim.puzzle) {
        (Some(flag), Some(entry)) => format!("{}, as given", entry.flag_in_words(flag)),
        _ if is_table(name) => format!("in the table “{name}”"),
        _ => name.to_owned(),
    })
}

fn note_naming(claim: &Claim, call: Namer) -> String {
    let computed = claim.computed.as_deref().unwrap_or("no value");
    match (&claim.excused, &claim.evidence) {
        (Some(Excused::Marker(reason)), _) => reason.clone(),
        (Some(Excused::Guess(excuse)), _) => format!("false as it stands, but {}", excuse.reason),
        (None, Evidence::Relation { holds, working, .. }) => on_relation(*holds, working, computed),
        (None, Evidence::Number { pinned, lookup }) => on_number(*pinned, lookup, computed, call),
        (None, Evidence::Replay(Ok(steps))) => format!("all {steps} steps were replayed"),
        (None, Evidence::Replay(Err(why))) => why.clone(),
        (None, Evidence::Ledger(drift)) => on_drift(drift, computed, call),
        (None, Evidence::Answer(comparison)) => on_answer(comparison, computed),
    }
}

fn on_relation(holds: bool, working: &Working, computed: &str) -> String {
    match (working, holds) {
        (Working::Exact, _) => "worked out exactly".into(),
        (Working::Digits { .. }, true) => "the digits shown are right".into(),
        (Working::Digits { rounded: Some(rounded), .. }, false) => {
            format!("it comes to {computed}, which rounds to {rounded}")
        }
        (Working::Digits { printed, .. }, false) => {
            format!("it comes to {computed}, not {printed}")
        }
        (Working::Sides { left, right }, _) => {
            format!("the left side is {left} and the right side is {right}")
        }
        (Working::Remainders { .. }, true) => "by remainders".into(),
        (Working::Remainders { modulus, right }, false) => {
            format!("modulo {modulus}, the left side is {computed} and the right side is {right}")
        }
        (Working::Said(note), _) => note.clone(),
        (Working::Expanded, true) => "both sides were expanded".into(),
        (Working::Expanded, false) => format!("the brackets expand to {computed}"),
    }
}

fn on_number(pinned: bool, lookup: &Lookup, computed: &str, call: Namer) -> String {
    let named = |name: &str| format!("{computed} ({})", call(name));
    match lookup {
        Lookup::Found(names) => names.iter().map(|name| call(name)).join("; or "),
        Lookup::Parts(names) => names.iter().map(|name| call(name)).join(", by "),
        Lookup::Misrounded { name, rounded: Some(rounded) } => {
            format!("computed {}, which rounds to {rounded}", named(name))
        }
        Lookup::Misrounded { name, rounded: None } => format!("computed {}", named(name)),
        Lookup::Missed(Some(name)) if pinned => format!("it is pinned to {}", named(name)),
        Lookup::Missed(Some(name)) => format!("the nearest fact is {}", named(name)),
        Lookup::Missed(None) => "the puzzle has no facts".into(),
    }
}

fn on_answer(comparison: &Comparison, computed: &str) -> String {
    match comparison {
        Comparison::Misworded(fault) => format!("{}; the answer is “{computed}”", on_words(fault)),
        Comparison::Agrees { values, .. } if values.is_empty() => format!("it says “{computed}”"),
        Comparison::Agrees { values, .. } => {
            values.iter().map(|(name, value)| format!("{name}: {value}")).join("; ")
        }
        Comparison::Differs(printed) if printed.is_empty() => {
            format!("printed no number, computed {computed}")
        }
        Comparison::Differs(printed) if printed.join("; ") == computed => {
            format!("computed {computed}, which is printed only as part of a sum")
        }
        Comparison::Differs(printed) => {
            format!("printed {}, computed {computed}", printed.join("; "))
        }
        Comparison::LacksText(text) => {
            format!("“{text}” is not printed in its place; computed {computed}")
        }
        Comparison::Stray(number) => format!("{number} is not one of the puzzle's numbers"),
    }
}

fn on_words(fault: &Misworded) -> String {
    match fault {
        Misworded::Denies(word) => format!("“{word}” changes what it says"),
        Misworded::InPlaceOf { found, wanted } => {
            format!("“{found}” stands in the place of “{wanted}”")
        }
        Misworded::Lacks(word) => format!("it does not say “{word}”"),
        Misworded::OutOfOrder(word) => format!("“{word}” is out of its order"),
        Misworded::Rival(number) => format!("it also offers {number}"),
        Misworded::Lost(word) => format!("it said “{word}” when it was accepted"),
    }
}

fn on_drift(drift: &Drift, computed: &str, call: Namer) -> String {
    const UNDO: &str = "undo that, or run `verify accept`";
    let named = |facts: &[String]| match facts {
        [] => computed.to_owned(),
        _ => format!("{computed} ({})", facts.iter().take(3).map(|name| call(name)).join("; or ")),
    };
    match drift {
        Drift::Changed { facts } => format!("{} stood here; {UNDO}", named(facts)),
        Drift::Added => format!("no number stood here; {UNDO}"),
        Drift::Dropped { facts } => format!("{} stood next to this; {UNDO}", named(facts)),
        Drift::Moved { facts, is_constant: false } => {
            format!("it is now {}; run `verify fix`", named(facts))
        }
        Drift::Moved { facts, is_constant: true } => {
            format!("it may now be {}; mend it by hand if so", named(facts))
        }
        Drift::Diverged(facts) => {
            let each = facts.iter().take(4).map(|(name, value)| match value {
                Some(value) => format!("{} is {value}", call(name)),
                None => format!("{} has changed its form", call(name)),
            });
            format!("now {}; pin it to one fact, or mend it by hand", each.format(", and "))
        }
    }
}

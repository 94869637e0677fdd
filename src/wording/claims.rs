//! Words the verdict on a claim.

use itertools::Itertools;

use super::editor::without_commands;
use super::sums::{on_allowance, on_relation};
use crate::check::{
    Claim, ClaimKind, Comparison, Drift, Evidence, Excused, Lookup, Rewording, Verdict,
};
use crate::notation::in_groups;
use crate::puzzles::Solved;

pub const UNDO: &str = "undo that, or run `verify accept`";
const MOST_CHANGES: usize = 4;

/// What is the matter with a doubtful claim.
pub fn headline(claim: &Claim) -> String {
    let what = trouble(claim);
    claim.puzzle.map_or(what.to_owned(), |puzzle| format!("{what} in {}", puzzle.id()))
}

fn trouble(claim: &Claim) -> &'static str {
    match (claim.kind(), claim.verdict) {
        _ if let Evidence::Answer { comparison: Comparison::Reworded(_), .. } = claim.evidence => {
            "changed Answer line"
        }
        (ClaimKind::Answer, Verdict::Unaccounted) => "answer not confirmed",
        (ClaimKind::Answer, _) => "wrong answer",
        (ClaimKind::Arithmetic, _) => "wrong arithmetic",
        _ if let Evidence::Grid { .. } = claim.evidence => "wrong grid",
        (ClaimKind::Solution, _) => "wrong solution",
        _ if let Evidence::Ledger(drift) = &claim.evidence => match drift {
            Drift::Changed { .. } => "changed number",
            Drift::Added => "added number",
            Drift::Dropped { .. } => "dropped number",
            Drift::FactGone(_) | Drift::Unmatched => "stale number",
        },
        (ClaimKind::Number, Verdict::Wrong) => "wrong number",
        (ClaimKind::Number, _) => "unaccounted number",
    }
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
    let note = note_naming(claim, &|name| match (name.strip_prefix("--"), claim.puzzle) {
        (Some(flag), Some(entry)) => format!("{}, as given", entry.flag_in_words(flag)),
        _ if is_table(name) => format!("in the table “{name}”"),
        _ => name.to_owned(),
    });
    match claim.kind() {
        ClaimKind::Number | ClaimKind::Answer if claim.is_doubtful() => {
            format!("{}: {}", trouble(claim), without_commands(&note))
        }
        _ => note,
    }
}

fn note_naming(claim: &Claim, call: Namer) -> String {
    let computed = claim.computed.as_deref().unwrap_or("no value");
    match (&claim.excused, &claim.evidence) {
        (Some(Excused::Marker(reason)), _) => reason.clone(),
        (Some(Excused::Allowance(allowance)), _) => {
            format!("false as it stands, but {}", on_allowance(*allowance))
        }
        (None, Evidence::Relation { rule, holds, grounds }) => {
            on_relation(*rule, *holds, grounds, computed)
        }
        (None, Evidence::Number(lookup)) => on_number(lookup, computed, call),
        (None, Evidence::Replay(Ok(steps))) => format!("all {steps} steps were replayed"),
        (None, Evidence::Replay(Err(why))) => why.clone(),
        (None, Evidence::Grid { name, fault }) => {
            format!("{} ({})", fault.as_deref().unwrap_or("every cell is right"), call(name))
        }
        (None, Evidence::Ledger(drift)) => on_drift(drift, call),
        (None, Evidence::Answer { comparison, meaning }) => on_answer(comparison, meaning),
    }
}

fn on_number(lookup: &Lookup, computed: &str, call: Namer) -> String {
    let named = |name: &str| format!("{computed} ({})", call(name));
    match lookup {
        Lookup::Tied { name, .. } => call(name),
        Lookup::Differs { name, printed, .. } => {
            format!(
                "printed {printed}, computed {} ({})",
                grouped_as(printed, computed),
                call(name)
            )
        }
        Lookup::Matched(names) => match &names[..] {
            [name] => format!("not tied, but equal to: {}", call(name)),
            _ => format!("not tied, but equal to {} facts", names.len()),
        },
        Lookup::Misrounded { name, rounded: Some(rounded) } => {
            format!("computed {}, which rounds to {rounded}", named(name))
        }
        Lookup::Misrounded { name, rounded: None } => format!("computed {}", named(name)),
        Lookup::Missed(Some(name)) => format!("the nearest fact is {}", named(name)),
        Lookup::Missed(None) => "the puzzle has no facts".into(),
    }
}

fn on_answer(comparison: &Comparison, meaning: &str) -> String {
    let against = |fault: &str| format!("{fault}; the answer is “{meaning}”");
    match comparison {
        Comparison::Worded => format!("the answer is “{meaning}”"),
        Comparison::Reviewed => format!("a review has read it as “{meaning}”"),
        Comparison::OtherWords => against("it has the right values, but nobody has read its words"),
        Comparison::Lacks(word) => against(&format!("it does not say “{word}”")),
        Comparison::Rival(number) => against(&format!("{number} stands before its values")),
        Comparison::Reworded(changes) => {
            format!("{}; {UNDO}", changes.iter().take(MOST_CHANGES).map(word_diff).join(", and "))
        }
        Comparison::Differs { printed, computed, .. } => {
            let printed = if printed.is_empty() { "no number".into() } else { printed.join("; ") };
            match grouped_as(&printed, &computed.join("; ")) {
                same if same == printed => {
                    format!("computed {same}, which is printed only as part of a sum")
                }
                computed => format!("printed {printed}, computed {computed}"),
            }
        }
        Comparison::LacksText(text) => against(&format!("“{text}” is not printed in its place")),
        Comparison::LacksGrid(name) => format!(
            "the grid “{name}” is not printed right where this line says; if it is there, put the marker `verify: grid {name}` before it"
        ),
        Comparison::Stray(number) => format!("{number} is not one of the puzzle's numbers"),
    }
}

pub fn word_diff(Rewording { was, now, .. }: &Rewording) -> String {
    match (was.is_empty(), now.is_empty()) {
        (true, _) => format!("“{now}” is new"),
        (_, true) => format!("“{was}” is gone"),
        _ => format!("“{was}” has become “{now}”"),
    }
}

fn on_drift(drift: &Drift, call: Namer) -> String {
    let named = |was: &str, fact: &Option<String>| match fact {
        Some(fact) => format!("{was} ({})", call(fact)),
        None => was.to_owned(),
    };
    match drift {
        Drift::Changed { printed, was, fact } => {
            format!(
                "printed {printed}, but {} stood here; {UNDO}",
                named(&grouped_as(printed, was), fact)
            )
        }
        Drift::Added => format!("no number stood here; {UNDO}"),
        Drift::Dropped { was, fact } => format!("{} stood next to this; {UNDO}", named(was, fact)),
        Drift::FactGone(fact) => {
            format!(
                "it is tied to “{fact}”, and the program has no number of that name; run `verify accept`"
            )
        }
        Drift::Unmatched => {
            "it equalled a fact, and now equals none; mend it, or run `verify accept`".into()
        }
    }
}

/// Computed numbers, with the separator that the author has between groups of digits, if any.
fn grouped_as(printed: &str, computed: &str) -> String {
    let characters = printed.chars().collect_vec();
    let separator = characters.windows(5).find_map(|window| {
        let are_digits = [0, 2, 3, 4].iter().all(|&i| window[i].is_ascii_digit());
        (are_digits && (window[1].is_whitespace() || ",'’".contains(window[1])))
            .then(|| window[1].to_string())
    });
    let Some(separator) = separator else { return computed.to_owned() };
    let runs = computed.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let runs = runs.map(String::from_utf8_lossy).collect_vec();
    let each = runs.iter().enumerate().map(|(i, run)| {
        let is_whole = run.starts_with(|c: char| c.is_ascii_digit())
            && (i == 0 || !runs[i - 1].ends_with('.'));
        if is_whole { in_groups(run, &separator) } else { run.to_string() }
    });
    each.collect()
}

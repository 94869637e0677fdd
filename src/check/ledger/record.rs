//! Making a ledger from sections that are right.

use itertools::Itertools;

use super::{Ledger, Line, Listed, Tie, places_of};
use crate::check::facts::{Fact, Facts};
use crate::check::{Checked, ClaimKind};
use crate::puzzles::{Entry, Solved};

pub fn record(entry: &Entry, solved: &Solved, files: &[Checked]) -> Ledger {
    let (facts, mut ledger) = (Facts::of(solved), Ledger::default());
    for (file, places) in &places_of(entry, files).into_iter().chunk_by(|(file, _)| *file) {
        let Checked { manuscript, findings } = &files[file];
        let numbers = places.map(|(_, i)| &findings.listed[i]).collect_vec();
        let answers = findings
            .claims
            .iter()
            .filter(|claim| claim.kind() == ClaimKind::Answer && claim.puzzle == Some(entry))
            .collect_vec();
        let mut rest = &numbers[..];
        while let [first, ..] = rest {
            let tied = match run(rest, &facts, &manuscript.document.text) {
                Some(run) => run,
                None => {
                    // In an Answer line, a value of the answer is that and nothing else.
                    let is_answer =
                        |tie: &Tie| solved.report.answer.iter().any(|(name, _)| *name == tie.fact);
                    let at = first.mention.range.start;
                    let in_line = answers.iter().any(|line| line.range.contains(&at));
                    vec![
                        ties(first, &facts)
                            .into_iter()
                            .max_set_by_key(|tie| in_line && is_answer(tie)),
                    ]
                }
            };
            for ties in tied {
                let mention = &rest[0].mention;
                ledger.lines.push(Line::new(mention, mention.value.bounds().middle(), ties));
                rest = &rest[1..];
            }
        }
    }
    let answers = files
        .iter()
        .flat_map(|file| &file.findings.claims)
        .filter(|claim| claim.puzzle == Some(entry));
    ledger.words = answers.flat_map(|claim| claim.words_that_matter()).unique().cloned().collect();
    ledger
}

fn ties(listed: &Listed, facts: &Facts) -> Vec<Tie> {
    let pinned = listed.pin.as_ref().and_then(|name| facts.named(name));
    let mut found = pinned.as_ref().unwrap_or(facts).matching(&listed.mention);
    // Unless it is pinned, "10%" is no parameter that is 10, nor a cell that repeats one.
    let is_parameter = |fact: &Fact| fact.name.starts_with("--");
    if pinned.is_none() && found.iter().any(|(fact, per_cent)| *per_cent && is_parameter(fact)) {
        found.retain(|(fact, per_cent)| !per_cent || !is_parameter(fact) && !fact.is_repeat);
    }
    // A table or a carried number only repeats what some other fact says, if any does.
    let found = found.into_iter().min_set_by_key(|(fact, _)| fact.is_repeat);
    let tie = |(fact, per_cent): (&Fact, bool)| Tie {
        fact: fact.name.clone(),
        item: fact.item,
        of: facts.numbers_of(&fact.name).map_or(1, <[_]>::len),
        in_run: false,
        per_cent,
    };
    found.into_iter().map(tie).sorted_by(|a, b| (&a.fact, a.item).cmp(&(&b.fact, b.item))).collect()
}

/// The ties of the longest run here that prints a whole list, parted by commas, "and", + or ×.
fn run(numbers: &[&Listed], facts: &Facts, text: &str) -> Option<Vec<Vec<Tie>>> {
    let are_joined = |pair: &[&Listed]| {
        let joint =
            text.get(pair[0].mention.range.end..pair[1].mention.range.start).unwrap_or_default();
        matches!(
            joint.split_whitespace().join(" ").as_str(),
            "," | "+" | "×" | "⋅" | "and" | ", and"
        )
    };
    let prints = |list: &[crate::exact::Number]| {
        numbers.get(..list.len()).is_some_and(|run| {
            run.iter()
                .zip(list)
                .all(|(listed, value)| listed.mention.fit(value).holds() && listed.pin.is_none())
                && run.windows(2).all(are_joined)
        })
    };
    let lists = facts
        .lists()
        .filter(|(_, list)| list.len() > 1 && prints(list))
        .max_set_by_key(|(_, list)| list.len());
    let of = lists.first()?.1.len();
    let tie = |fact: &str, item: usize| Tie {
        fact: fact.to_owned(),
        item,
        of,
        in_run: true,
        per_cent: false,
    };
    Some((0..of).map(|item| lists.iter().map(|(fact, _)| tie(fact, item)).collect()).collect())
}

//! A review as JSON. It is written a claim at a time, since a book may have very many.

use std::ops::Range;

use itertools::chain;
use serde_json::{Value, json};

use crate::check::{Checked, ClaimKind, Review, Severity, Unread, Verdict};
use crate::document::Source;
use crate::puzzles::Entry;
use crate::wording;

pub fn pieces(review: &Review) -> impl Iterator<Item = String> {
    let totals = Verdict::ALL.map(|verdict| (verdict.name(), review.count(verdict)));
    let totals = Value::from_iter(chain(totals, [("unread", review.count_unread())]));
    let puzzles = Value::from_iter(review.reports.iter().map(|(entry, _)| entry.id()));
    let head = format!(
        "{{\n  \"well\": {},\n  \"totals\": {totals},\n  \"puzzles\": {puzzles}",
        review.passed()
    );
    chain!(
        [head],
        list("problems", problems(review)),
        list("unread", unread(review)),
        list("claims", review.files.iter().flat_map(claims)),
        ["\n}\n".to_owned()],
    )
}

fn list(key: &str, items: impl Iterator<Item = Value>) -> impl Iterator<Item = String> {
    let items =
        items.enumerate().map(|(i, item)| format!("{}\n    {item}", if i > 0 { "," } else { "" }));
    chain!([format!(",\n  \"{key}\": [")], items, ["\n  ]".to_owned()])
}

/// An object that opens with a place.
fn placed((source, range): (&Source, Range<usize>), rest: Value) -> Value {
    let (line, column) = source.locate(range.start);
    let place = [("file", json!(source.name)), ("line", json!(line)), ("column", json!(column))];
    let rest = if let Value::Object(rest) = rest { rest } else { Default::default() };
    let cell = source.cell_at(range.start).map(|(cell, _)| ("cell", json!(cell)));
    chain(chain(place, cell).map(|(key, value)| (key.to_owned(), value)), rest).collect()
}

fn claims(Checked { manuscript, findings }: &Checked) -> impl Iterator<Item = Value> {
    let document = &manuscript.document;
    findings.claims.iter().map(move |claim| {
        let span = match claim.kind() {
            ClaimKind::Answer => document.span_from_line_start(&claim.range),
            _ => document.span(&claim.range),
        };
        let (source, range) = document.place(span);
        let rest = json!({
            "kind": claim.kind().name(),
            "text": source.quote(&range),
            "verdict": claim.verdict.name(),
            "rule": claim.rule(),
            "computed": claim.computed,
            "puzzle": claim.puzzle.map(Entry::id),
            "note": wording::note(claim),
        });
        placed((source, range), rest)
    })
}

fn unread(review: &Review) -> impl Iterator<Item = Value> {
    let files = review.unreadable.iter().map(
        |(name, why)| json!({ "file": name, "line": 1, "column": 1, "text": "", "reason": why }),
    );
    files.chain(review.files.iter().flat_map(|Checked { manuscript, findings }| {
        findings.unread.iter().map(|unread| {
            let is_line = matches!(
                unread.item,
                Unread::StrayAnswer | Unread::NothingToCompare | Unread::NotComputed(_)
            );
            let span = if is_line {
                manuscript.document.span_from_line_start(&unread.range)
            } else {
                unread.span
            };
            let (source, range) = manuscript.document.place(span);
            let rest =
                json!({ "text": source.quote(&range), "reason": wording::reason(&unread.item) });
            placed((source, range), rest)
        })
    }))
}

fn problems(review: &Review) -> impl Iterator<Item = Value> {
    wording::on_unreadable(review).chain(wording::on_the_rest(review)).map(|message| {
        let severity = if message.severity == Severity::Error { "error" } else { "note" };
        let problem = json!({ "severity": severity, "message": message.title });
        match message.place {
            Some(place) => placed(place, problem),
            None => problem,
        }
    })
}

//! The answer table.

use itertools::Itertools;
use serde_json::json;

use super::TableFormat;
use crate::puzzles::{Book, Entry, Outcome, Solved, Table, Value};

/// The answers of some puzzles: number, title, answer, number carried, and how it was confirmed.
pub fn answer_table(book: &Book, entries: &[&Entry], format: TableFormat) -> String {
    let puzzles = || entries.iter().map(|entry| (entry, book.solved(entry)));
    if format == TableFormat::Json {
        let rows = puzzles().map(|(entry, solved)| {
            json!({
                "puzzle": solved.id,
                "number": entry.number,
                "title": entry.title,
                "answer": solved.answer(),
                "carried": solved.report.carried.as_ref().map(Value::to_string),
                "confirmed": confirmation(solved),
            })
        });
        return format!("{:#}\n", serde_json::Value::from_iter(rows));
    }
    let rows = puzzles().map(|(entry, solved)| {
        let answer =
            if solved.report.answer.is_empty() { "no value".to_owned() } else { solved.answer() };
        [
            entry.number.map_or("".into(), Value::from),
            entry.title.into(),
            answer.into(),
            solved.report.carried.clone().unwrap_or("".into()),
            confirmation(solved).into(),
        ]
    });
    let table = Table::new(["No.", "Puzzle", "Answer", "Carried", "Confirmed by"], rows);
    // A program wants the same columns every time, and a reader wants no empty ones.
    format.render(&if format == TableFormat::Csv { table } else { table.without_blank_columns() })
}

fn confirmation(solved: &Solved) -> String {
    if let Some(failure) = solved.failures().first() {
        return format!("FAILED: {failure}");
    }
    let again = solved
        .report
        .checks
        .iter()
        .filter(|check| check.second_method && check.outcome == Outcome::Held);
    let methods =
        std::iter::once(&solved.report.method).chain(again.take(1).map(|check| &check.name));
    methods
        .cloned()
        .chain(solved.not_computed().map(|claim| format!("not computed: {claim}")))
        .join("; ")
}

//! Solves one combination of a sweep, keeps what its row needs of the report, and prints the rows
//! as a table.

use anyhow::{Result, anyhow};
use itertools::{Itertools, chain};
use serde_json::json;

use super::combinations::{Combinations, Setting};
use super::condition::Condition;
use crate::publish::TableFormat;
use crate::puzzles::{Book, Entry, Outcome, Solved, Table, Value, named_values};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ending {
    Solved,
    Skipped,
    Refused,
    Failed,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Skipped => "solved with a method skipped",
            Self::Refused => "refused",
            Self::Failed => "failed",
        }
    }
}

pub struct Row {
    pub ending: Ending,
    pub is_wanted: bool,
    flags: Vec<Value>,
    answer: Value,
    /// One for each condition, if the report has it.
    values: Vec<Option<Value>>,
    pub note: String,
}

impl Row {
    pub fn solve(
        book: &Book,
        entry: &Entry,
        settings: Vec<Setting>,
        conditions: &[Condition],
    ) -> Self {
        let cell = |it: &Setting| it.value.as_deref().map_or(true.into(), Value::typed);
        let flags = settings.iter().map(cell).collect();
        match solve(book, entry, &settings) {
            Ok(solved) => Self::of_report(flags, &solved, conditions),
            Err(refusal) => Self {
                ending: Ending::Refused,
                is_wanted: conditions.is_empty(),
                flags,
                answer: "".into(),
                values: vec![None; conditions.len()],
                note: format!("refused: {refusal:#}"),
            },
        }
    }

    fn of_report(flags: Vec<Value>, solved: &Solved, conditions: &[Condition]) -> Self {
        let named = named_values(solved);
        let values = conditions.iter().map(|it| it.find(&named).cloned()).collect_vec();
        let verdicts = conditions.iter().zip(&values).map(|(condition, value)| {
            (condition.name(), value.as_ref().map_or(Some(false), |it| condition.holds_of(it)))
        });
        let verdicts = verdicts.collect_vec();
        let checks = solved.report.checks.iter();
        let skipped = checks.filter(|check| check.outcome == Outcome::Skipped).collect_vec();
        let mut notes = chain!(
            solved.failures().into_iter().map(|failure| format!("FAILED: {failure}")),
            skipped.iter().map(|check| format!("second method skipped: {}", check.name)),
            (verdicts.iter().filter(|(_, verdict)| verdict.is_none()))
                .map(|(name, _)| format!("{name} could not be compared")),
        );
        Self {
            ending: match (solved.passed(), skipped.is_empty()) {
                (false, _) => Ending::Failed,
                (true, false) => Ending::Skipped,
                (true, true) => Ending::Solved,
            },
            is_wanted: !solved.passed() || verdicts.iter().all(|(_, it)| *it != Some(false)),
            flags,
            answer: match solved.report.printed_answer() {
                [(_, only)] => only.clone(),
                _ => solved.answer().into(),
            },
            values,
            note: notes.join("; "),
        }
    }
}

/// An error is a refusal, by a flag or by the puzzle.
fn solve(book: &Book, entry: &Entry, settings: &[Setting]) -> Result<Solved> {
    let words = settings.iter().map(Setting::as_argument);
    let flags = entry.command().no_binary_name(true).try_get_matches_from(words);
    let flags = flags.map_err(|error| match std::error::Error::source(&error) {
        Some(reason) if settings.len() == 1 => anyhow!("{reason}"),
        _ => {
            let message = error.to_string();
            anyhow!("{}", message.trim_start_matches("error: ").lines().next().unwrap_or_default())
        }
    })?;
    book.solve_with(entry, &flags)
}

pub fn render(
    rows: Vec<Row>,
    combinations: &Combinations,
    conditions: &[Condition],
    format: TableFormat,
) -> String {
    let columns = conditions.iter().map(Condition::name).enumerate();
    let columns = columns.unique_by(|&(_, name)| name).collect_vec();
    if format == TableFormat::Json {
        let objects = rows.into_iter().map(|row| {
            let flags = combinations.flags().zip(row.flags.iter().map(Value::to_string));
            let value = |i: usize| row.values[i].as_ref().map(Value::to_string);
            let values = columns.iter().map(|&(i, name)| (name, value(i)));
            json!({
                "flags": serde_json::Value::from_iter(flags),
                "answer": row.answer.to_string(),
                "values": serde_json::Value::from_iter(values),
                "outcome": row.ending.name(),
                "note": row.note,
            })
        });
        return format!("[{}\n]\n", objects.map(|object| format!("\n  {object}")).join(","));
    }
    // A program that reads CSV can count on its columns.
    let has_notes = format == TableFormat::Csv || rows.iter().any(|row| !row.note.is_empty());
    let names = columns.iter().map(|&(_, name)| name);
    let headings = chain!(combinations.flags(), ["Answer"], names, has_notes.then_some("Note"));
    let cells = rows.into_iter().map(|Row { flags, answer, values, note, .. }| {
        let values = columns.iter().map(move |&(i, _)| values[i].clone().unwrap_or("".into()));
        chain!(flags, [answer], values, has_notes.then(|| note.into()))
    });
    format.render(&Table::new(headings, cells))
}

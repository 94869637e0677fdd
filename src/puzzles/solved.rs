//! A report together with the puzzle and parameters it came from, as text and as JSON.

use std::fmt;

use itertools::Itertools;
use serde_json::{Map, json};

use super::report::Check;
use super::{Entry, Outcome, Report, Value};

/// A solved puzzle. Its text form is the puzzle's snapshot.
#[derive(Clone, Debug)]
pub struct Solved {
    pub(crate) id: String,
    pub(crate) heading: String,
    pub(crate) parameters: Vec<(String, String)>,
    pub(crate) report: Report,
    /// Whether the program gave up before it had a report.
    pub(crate) stopped: bool,
}

impl Solved {
    /// Adds a failed check for each rule of reports that this one breaks.
    pub(super) fn new(
        entry: &Entry,
        parameters: Vec<(String, String)>,
        mut report: Report,
        as_in_book: bool,
    ) -> Self {
        let ran = |check: &Check| check.second_method && check.outcome != Outcome::Skipped;
        if as_in_book && !report.checks.iter().any(ran) {
            let advice =
                "add `.agrees(…)`, or say why there can be none with `.no_second_method(…)`";
            report = report.proves("a second method runs at the book's parameters", Err(advice));
        }
        if report.answer.is_empty()
            && !report.checks.iter().any(|check| check.outcome == Outcome::Held)
        {
            report = report.holds("a puzzle with no answer has a check to stand on", false);
        }
        let values = report.answer.iter().chain(&report.facts).map(|(name, _)| name);
        let figures = report.figures.iter().map(|(name, _)| name);
        let tables = report.tables.iter().map(|(name, _)| name);
        let twice =
            itertools::chain!(values.duplicates(), figures.duplicates(), tables.duplicates());
        if let Some(name) = twice.into_iter().next().cloned() {
            report = report.proves("names are distinct", Err(format!("`{name}` is used twice")));
        }
        Self { id: entry.id(), heading: entry.heading(), parameters, report, stopped: false }
    }

    pub(super) fn stopped(entry: &Entry, error: &anyhow::Error) -> Self {
        let report =
            Report::by("nothing").proves("the puzzle is solved", Err(format!("{error:#}")));
        Self {
            id: entry.id(),
            heading: entry.heading(),
            parameters: Vec::new(),
            report,
            stopped: true,
        }
    }

    /// A description of each check that failed.
    pub(crate) fn failures(&self) -> Vec<String> {
        let failed = self.report.checks.iter().filter(|check| check.outcome == Outcome::Failed);
        let described =
            failed.map(|Check { name, second_method, detail, .. }| match (detail, second_method) {
                (Some(detail), _) if self.stopped => detail.clone(),
                (Some(detail), true) => format!("the second method, {name}, disagrees: {detail}"),
                (Some(detail), false) => format!("it is not true that {name}: {detail}"),
                (None, _) => format!("it is not true that {name}"),
            });
        described.collect()
    }

    /// The claims that the report says no program here establishes.
    pub(crate) fn not_computed(&self) -> impl Iterator<Item = &str> {
        let left = self.report.checks.iter().filter(|check| check.outcome == Outcome::NotComputed);
        left.map(|check| check.name.as_str())
    }

    /// The answer's values on one line, or nothing if it has none.
    pub(crate) fn answer(&self) -> String {
        self.report.answer.iter().map(|(_, value)| value).join("; ")
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        fn object(pairs: &[(String, impl ToString)]) -> Map<String, serde_json::Value> {
            pairs.iter().map(|(name, value)| (name.clone(), value.to_string().into())).collect()
        }
        let checks = self.report.checks.iter().map(|check| {
            json!({
                "name": check.name,
                "second_method": check.second_method,
                "outcome": check.outcome.name(),
                "detail": check.detail,
            })
        });
        let tables = self.report.tables.iter().map(|(name, table)| {
            let rows = table.rows.iter().map(|row| row.iter().map(Value::to_string).collect_vec());
            (name.clone(), json!({ "headings": table.headings, "rows": rows.collect_vec() }))
        });
        json!({
            "puzzle": self.id,
            "title": self.heading,
            "parameters": object(&self.parameters),
            "method": self.report.method,
            "answer": object(&self.report.answer),
            "carried": self.report.carried.as_ref().map(Value::to_string),
            "facts": object(&self.report.facts),
            "tables": tables.collect::<Map<_, _>>(),
            "checks": checks.collect_vec(),
        })
    }
}

/// Flags as they would be typed.
pub(crate) fn as_typed(parameters: &[(String, String)]) -> String {
    let typed = parameters.iter().map(|(flag, value)| match value.contains([' ', '\'']) {
        true => format!("--{flag} \"{value}\""),
        false => format!("--{flag} {value}"),
    });
    typed.format(" ").to_string()
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let again = self.second_method && self.outcome != Outcome::NotComputed;
        write!(f, "{}{}", if again { "found again by " } else { "" }, self.name)?;
        self.detail.iter().try_for_each(|detail| write!(f, ": {detail}"))
    }
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, heading, parameters, report, .. } = self;
        writeln!(f, "{heading}\n{}", format!("{id} {}", as_typed(parameters)).trim_end())?;

        let mut block = |title: &str, rows: Vec<(&str, String)>| {
            let width = rows.iter().map(|(name, _)| name.chars().count()).max();
            let Some(width) = width else { return Ok(()) };
            writeln!(f, "\n{title}")?;
            rows.iter().try_for_each(|(name, value)| writeln!(f, "  {name:width$}  {value}"))
        };
        fn named((name, value): &(String, Value)) -> (&str, String) {
            (name, value.explained())
        }
        let mut answer = report.answer.iter().map(named).collect_vec();
        if answer.is_empty() && !self.stopped {
            answer.push(("no value", "the puzzle stands on its checks".to_owned()));
        }
        answer.extend(report.carried.iter().map(|value| ("carried forward", value.to_string())));
        block(&format!("Answer, by {}", report.method), answer)?;
        block("Facts", report.facts.iter().map(named).collect())?;
        let checks = report.checks.iter().map(|check| (check.outcome.name(), check.to_string()));
        block("Checks", checks.collect())?;
        for (name, table) in &report.tables {
            write!(f, "\nTable: {name}\n{}", table.to_text("  "))?;
        }
        Ok(())
    }
}

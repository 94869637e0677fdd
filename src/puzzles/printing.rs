//! Prints a solved puzzle, as the text of `verify run` and its snapshot, or as JSON.

use std::fmt;

use itertools::Itertools;
use serde_json::{Map, json};

use super::report::Check;
use super::{Found, Outcome, Solved, Value};

impl Solved {
    fn to_text(&self) -> String {
        let Self { id, heading, parameters, report, wordings, .. } = self;
        let mut text =
            format!("{heading}\n{}\n", format!("{id} {}", as_typed(parameters)).trim_end());
        let mut block = |title: &str, rows: Vec<(String, String)>| {
            let Some(width) = rows.iter().map(|(name, _)| name.chars().count()).max() else {
                return;
            };
            text += &format!("\n{title}\n");
            text.extend(rows.iter().map(|(name, value)| format!("  {name:width$}  {value}\n")));
        };
        let row = |found: Option<Found>, name: &str, value: String| {
            let found = match found {
                Some(Found::Given) | None => found.map_or("", Found::name).to_owned(),
                Some(found) => format!("found {}", found.name()),
            };
            (format!("{found:11}  {name}"), value)
        };
        let named = |(name, value): &(String, Value)| {
            let drawn = value.as_grid().map(|grid| grid.to_text(&" ".repeat(17)));
            row(Some(report.found(name)), name, drawn.unwrap_or_else(|| value.explained()))
        };
        let mut answer = report.answer.iter().map(named).collect_vec();
        answer.extend(wordings.iter().map(|wording| row(None, "in words", wording.to_string())));
        if answer.is_empty() && !self.stopped {
            answer.push(row(None, "no value", "the puzzle stands on its checks".to_owned()));
        }
        answer
            .extend(report.carried.iter().map(|value| row(None, Self::CARRIED, value.to_string())));
        block(&format!("Answer, by {}", report.method), answer);
        block("Facts", report.facts.iter().map(named).collect());
        let unprinted =
            report.unprinted.iter().map(|(flag, why)| (format!("--{flag}"), why.clone()));
        block("Not in the question", unprinted.collect());
        let checks =
            report.checks.iter().map(|check| (check.outcome.name().to_owned(), check.to_string()));
        block("Checks", checks.collect());
        text.extend(
            report
                .tables
                .iter()
                .map(|(name, table)| format!("\nTable: {name}\n{}", table.to_text("  "))),
        );
        for (name, items) in &report.lists {
            text += &format!("\nList: {name}\n");
            text.extend((1..).zip(items).map(|(number, item)| format!("  {number}. {item}\n")));
        }
        text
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
        let grids = self.report.grids().map(|(name, grid)| (name.to_owned(), grid.to_json()));
        let found =
            self.report.values().map(|(name, _)| (name.clone(), self.report.found(name).name()));
        json!({
            "puzzle": self.id,
            "title": self.heading,
            "parameters": object(&self.parameters),
            "method": self.report.method,
            "answer": object(&self.report.answer),
            "wording": self.phrase().to_string(),
            "carried": self.report.carried.as_ref().map(Value::to_string),
            "facts": object(&self.report.facts),
            "found": serde_json::Value::from_iter(found),
            "tables": tables.collect::<Map<_, _>>(),
            "lists": serde_json::Value::from_iter(self.report.lists.clone()),
            "grids": grids.collect::<Map<_, _>>(),
            "checks": checks.collect_vec(),
        })
    }
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text())
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let again = self.second_method && self.outcome != Outcome::NotComputed;
        write!(f, "{}{}", if again { "found again by " } else { "" }, self.name)?;
        self.detail.iter().try_for_each(|detail| write!(f, ": {detail}"))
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

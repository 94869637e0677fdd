//! The Markdown cells of a Jupyter notebook.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde_json::value::RawValue;
use serde_json::{Value, from_str};

use crate::document::Source;

type Object<'a> = HashMap<String, &'a RawValue>;

/// In a notebook as Jupyter saves it, each line of a cell keeps the number that it has in the file.
pub fn source(name: &str, json: &str) -> Result<Source> {
    let file = Source::new(name, json);
    let cells = markdown_cells(file.text()).with_context(|| format!("{name} is not a notebook"))?;
    let (mut markdown, mut line, mut starts) = (String::new(), 1, Vec::new());
    for (number, at, text) in cells {
        let first = file.line_number(at).max(if starts.is_empty() { 1 } else { line + 2 });
        markdown += &"\n".repeat(first - line);
        markdown += &text;
        line = first + text.matches('\n').count();
        starts.push((first, number));
    }
    let mut source = super::converted(name, markdown + "\n");
    source.cells = Some(starts);
    Ok(source)
}

/// For each, its number among all the cells, where its text starts in the file, and that text.
fn markdown_cells(json: &str) -> Result<Vec<(usize, usize, String)>> {
    let notebook: Object = from_str(json)?;
    let cells =
        notebook.get("cells").context("it has no `cells`, as version 4 of the format has")?;
    let mut found = Vec::new();
    for (cell, number) in from_str::<Vec<Object>>(cells.get())?.iter().zip(1..) {
        let field = |key| {
            cell.get(key)
                .map(|it| it.get())
                .with_context(|| format!("cell {number} has no `{key}`"))
        };
        if from_str::<Value>(field("cell_type")?)? == "markdown" {
            let raw = field("source")?;
            let text =
                from_str(raw).or_else(|_| from_str::<Vec<String>>(raw).map(|it| it.concat()));
            let at = raw.as_ptr().addr() - json.as_ptr().addr() + raw.find('"').unwrap_or(0);
            found.push((number, at, text.with_context(|| format!("cell {number} is not text"))?));
        }
    }
    Ok(found)
}

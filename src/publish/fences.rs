//! The tables that a manuscript asks for between `verify: table` and `verify: end`.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::{TableFormat, answer_table};
use crate::manuscript::{Manuscript, Markup, Problem};
use crate::puzzles::{Book, Entry};
use crate::spelling::suggestion;

/// A fenced table that is not what it should be.
pub struct Stale {
    pub marker: Range<usize>,
    pub inside: Range<usize>,
    pub fresh: String,
}

/// The fences whose tables need rewriting, and those that cannot be filled.
pub fn stale_fences(book: &Book, manuscript: &Manuscript) -> (Vec<Stale>, Vec<Problem>) {
    let (mut stale, mut mistakes) = (Vec::new(), Vec::new());
    for fence in manuscript.fences() {
        let headings = &manuscript.layout.headings;
        let next = headings
            .get(headings.partition_point(|heading| heading.range.start < fence.inside.start));
        if next.is_some_and(|heading| heading.range.start < fence.inside.end) {
            let problem = Problem::error(
                fence.marker,
                "there is a heading between this marker and its `end`",
            );
            mistakes.push(
                problem.help("move the `end` up, since all that is between them is rewritten"),
            );
            continue;
        }
        let format = if manuscript.source.markup == Markup::Latex {
            TableFormat::Latex
        } else {
            TableFormat::Markdown
        };
        match table(book, manuscript, fence.name, format) {
            Ok(table) => {
                let fresh = if format == TableFormat::Latex {
                    format!("\n{table}")
                } else {
                    format!("\n\n{table}\n")
                };
                let words = |text: &str| text.split_whitespace().join(" ");
                if words(&manuscript.source.text()[fence.inside.clone()]) != words(&fresh) {
                    stale.push(Stale { marker: fence.marker, inside: fence.inside, fresh });
                }
            }
            Err(error) => mistakes.push(Problem::error(fence.marker, error.to_string())),
        }
    }
    (stale, mistakes)
}

/// `name` is empty for the file's own chapter, or a chapter, or `PUZZLE: TABLE`.
fn table(book: &Book, manuscript: &Manuscript, name: &str, format: TableFormat) -> Result<String> {
    let sound = |entry: &Entry| {
        ensure!(
            book.solved(entry).failures().is_empty(),
            "this table waits for {} to pass its checks",
            entry.id()
        );
        Ok(())
    };
    if let Some((puzzle, wanted)) = name.split_once(':') {
        let (entry, wanted) = (book.find(puzzle.trim())?, wanted.trim());
        sound(entry)?;
        let tables = &book.solved(entry).report.tables;
        let (_, table) = tables
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .with_context(|| {
                format!(
                    "{} has no table `{wanted}`{}",
                    entry.id(),
                    suggestion(wanted, tables.iter().map(|table| &table.0))
                )
            })?;
        return Ok(format.render(table));
    }
    let mut chapters =
        manuscript.puzzles().into_iter().map(|entry| entry.chapter.as_str()).collect_vec();
    if !name.is_empty() {
        chapters = vec![&book.chapter(name)?.name];
    } else if chapters.is_empty() {
        let stem = Path::new(&manuscript.source.name)
            .file_stem()
            .and_then(|stem| book.chapter(stem.to_str()?).ok());
        chapters.extend(stem.map(|chapter| chapter.name.as_str()));
    }
    let entries = book
        .entries()
        .filter(|entry| chapters.is_empty() || chapters.contains(&entry.chapter.as_str()))
        .collect_vec();
    entries.iter().try_for_each(|entry| sound(entry))?;
    Ok(answer_table(book, &entries, format))
}

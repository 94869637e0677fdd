//! The tables that a manuscript asks for between `verify: table` and `verify: end`.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use itertools::Itertools;

use super::{Column, TableFormat, answer_table};
use crate::check::{Fence, Manuscript, Problem};
use crate::document::{Markup, Placed, Source};
use crate::puzzles::{Book, Entry};
use crate::spelling::{nearest, suggestion};

/// A fenced table that is not what it should be.
pub struct Stale {
    pub marker: Placed<()>,
    /// The stretch of the marker's file that is to be rewritten.
    pub inside: Range<usize>,
    pub fresh: String,
}

/// What a check should say of a manuscript's fences.
pub fn fence_problems(book: &Book, manuscript: &Manuscript) -> Vec<Placed<Problem>> {
    let (stale, mut problems) = stale_fences(book, manuscript);
    problems.extend(stale.iter().map(|stale| stale.marker.with(Problem::StaleTable)));
    problems
}

/// The fences whose tables need rewriting, and those that cannot be filled.
pub fn stale_fences(book: &Book, manuscript: &Manuscript) -> (Vec<Stale>, Vec<Placed<Problem>>) {
    let (document, mut stale, mut mistakes) = (&manuscript.document, Vec::new(), Vec::new());
    for fence in manuscript.fences() {
        let source = document.source(fence.start.span.file);
        if source.converted {
            continue;
        }
        let (format, margin) = match source.markup {
            Markup::Latex => (TableFormat::Latex, ""),
            Markup::Typst => (TableFormat::Typst, ""),
            Markup::Markdown | Markup::Plain => (TableFormat::Markdown, "\n"),
        };
        let inside = fence.start.span.range().end..fence.end.span.range().start;
        let (old, lead) = (
            source.text().get(inside.clone()).unwrap_or_default(),
            lead(source, fence.start.span.range().start),
        );
        match table(book, manuscript, &fence, format) {
            _ if !is_only_a_table(old, format) => {
                mistakes.push(fence.start.with(Problem::ProseInFence))
            }
            Ok(table) => {
                let lines = format!("{margin}{table}{margin}");
                let lines = lines.lines().map(|line| format!("{lead}{line}").trim_end().to_owned());
                let fresh = format!("\n{}\n{lead}", lines.format("\n"));
                if !old.split_whitespace().eq(fresh.split_whitespace()) {
                    stale.push(Stale { marker: fence.start, inside, fresh });
                }
            }
            Err(error) => mistakes.push(fence.start.with(Problem::Unavailable(error.to_string()))),
        }
    }
    (stale, mistakes)
}

/// What each line must open with, to stay in the quotation or the item that a marker is in.
fn lead(source: &Source, marker: usize) -> String {
    let before = &source.text()[source.line_around(marker).start..marker];
    let is_bullet = |word: &str| {
        matches!(word.trim_start_matches(|c: char| c.is_ascii_digit()), "-" | "*" | "+" | "." | ")")
    };
    let pieces = before.split_inclusive([' ', '\t', '>']).map_while(|piece| match piece.trim() {
        "" | ">" => Some(piece.to_owned()),
        word => is_bullet(word).then(|| " ".repeat(piece.len())),
    });
    pieces.collect()
}

/// Whether a fence holds nothing, or one table of the form that is generated. Anything else is the author's.
fn is_only_a_table(inside: &str, format: TableFormat) -> bool {
    let lines = inside.lines().map(|line| line.trim_start_matches([' ', '\t', '>']).trim_end());
    let text = lines.format("\n").to_string();
    let (text, lines) = (text.trim(), text.trim().lines().collect_vec());
    let is_enclosed = |open: &str, close: &str| {
        text.starts_with(open) && text.find(close) == text.len().checked_sub(close.len())
    };
    match format {
        _ if text.is_empty() => true,
        TableFormat::Latex => is_enclosed("{\\par\\medskip\\", "\\medskip}"),
        TableFormat::Typst => is_enclosed("#table(\ncolumns:", "table.hline(),\n)"),
        _ => lines.iter().all(|line| line.starts_with('|') && line.ends_with('|')),
    }
}

/// Takes `columns number, answer` off the end of a fence's name.
fn with_columns(name: &str) -> Result<(&str, Vec<Column>)> {
    let is_own_word = |(before, after): &(&str, &str)| {
        !before.contains(':')
            && !before.ends_with(char::is_alphanumeric)
            && after.starts_with([' ', '=', ':'])
    };
    let Some((before, list)) = name.split_once("columns").filter(is_own_word) else {
        return Ok((name, Column::ALL.into()));
    };
    let column = |word: &str| {
        Column::from_str(word, true).ok().with_context(|| {
            format!("`{word}` is no column; they are number, title, answer, carried and confirmed")
        })
    };
    let columns = list
        .split([' ', '=', ':', ','])
        .filter(|word| !word.is_empty())
        .map(column)
        .try_collect()?;
    Ok((before.trim_end_matches([' ', '-', ',']), columns))
}

/// The fence's name is empty for the file's own chapter, or a chapter, or `PUZZLE: TABLE`.
fn table(
    book: &Book,
    manuscript: &Manuscript,
    fence: &Fence,
    format: TableFormat,
) -> Result<String> {
    let (document, file) = (&manuscript.document, fence.start.span.file);
    let (name, columns) = with_columns(fence.name)?;
    let require_passed = |entry: &Entry| {
        ensure!(
            book.solved(entry).passed(),
            "this table waits for {} to pass its checks",
            entry.id()
        );
        Ok(())
    };
    if let Some((puzzle, wanted)) = name.split_once(':') {
        let (entry, wanted) = (book.find(puzzle.trim())?, wanted.trim());
        require_passed(entry)?;
        let tables = &book.solved(entry).report.tables;
        let (_, table) = tables
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .with_context(|| {
                format!(
                    "{} has no table `{wanted}`{}",
                    entry.id(),
                    suggestion(nearest(wanted, tables.iter().map(|table| &table.0)))
                )
            })?;
        return Ok(format.render(table));
    }
    let own =
        manuscript.sections.iter().filter(|section| document.span(&section.title).file == file);
    let mut chapters = own.map(|section| section.entry.chapter.as_str()).collect_vec();
    if !name.is_empty() {
        chapters = vec![&book.chapter(name)?.name];
    } else if chapters.is_empty() {
        let stem = document
            .source(file)
            .path
            .file_stem()
            .and_then(|stem| book.chapter(stem.to_str()?).ok());
        chapters.extend(stem.map(|chapter| chapter.name.as_str()));
    }
    let entries = book
        .entries()
        .filter(|entry| chapters.is_empty() || chapters.contains(&entry.chapter.as_str()))
        .collect_vec();
    entries.iter().try_for_each(|entry| require_passed(entry))?;
    Ok(answer_table(book, &entries, &columns, format))
}

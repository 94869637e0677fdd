//! Checks each *fence*, which is the place between `verify: table` and `verify: end`, against the
//! table that it asks for, and tells whether `update` may rewrite it.
//!
//! `contents` reads a fence, `first_form` knows the oldest tables, and `misprints` finds the wrong
//! cells.

mod contents;
mod first_form;
mod misprints;

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use itertools::Itertools;

use super::{Column, TableFormat, answer_table, exhibits, plain_form};
use crate::check::{Fence, Manuscript, Problem};
use crate::document::{Document, Loader, Markup, Placed, Role, Source, starting_in};
use crate::puzzles::{Book, Entry};
use crate::read::read;
use crate::spelling::{nearest, suggestion};
use crate::stamp::{self, Author};
use contents::{Contents, difference, printed_lines};
pub use misprints::misprints;

/// A fence that `update` would rewrite. It holds nothing of the author's.
pub struct Stale {
    pub marker: Placed<()>,
    /// The stretch of the marker's file that is to be rewritten.
    pub inside: Range<usize>,
    pub fresh: String,
    /// Whether the table is right, and lacks only its seal or today's layout.
    pub is_right: bool,
}

/// The table that a fence asks for.
struct Wanted {
    table: String,
    /// The same values as the first release wrote them, if it could.
    first_form: Option<String>,
}

/// What a check should say of a manuscript's fences.
pub fn fence_problems(
    book: &Book,
    manuscript: &Manuscript,
    loader: &dyn Loader,
) -> Vec<Placed<Problem>> {
    let (stale, mut problems) = stale_fences(book, manuscript, loader);
    let wrong = stale.iter().filter(|stale| !stale.is_right);
    problems.extend(wrong.map(|stale| stale.marker.with(Problem::StaleTable)));
    problems
}

/// The fences that can and should be rewritten, and those that are wrong and cannot be.
pub fn stale_fences(
    book: &Book,
    manuscript: &Manuscript,
    loader: &dyn Loader,
) -> (Vec<Stale>, Vec<Placed<Problem>>) {
    let fences =
        manuscript.fences().filter(|fence| !manuscript.is_passed_over(fence.start.range.start));
    let outcomes = fences.map(|fence| {
        examine(book, manuscript, &fence, loader).map_err(|problem| fence.start.with(problem))
    });
    outcomes.filter_map(Result::transpose).partition_result()
}

fn examine(
    book: &Book,
    manuscript: &Manuscript,
    fence: &Fence,
    loader: &dyn Loader,
) -> Result<Option<Stale>, Problem> {
    let document = &manuscript.document;
    let source = document.source(fence.start.span.file);
    let (format, margin) = format_of(source);
    let Wanted { table, first_form } = wanted(book, manuscript, fence, format)
        .map_err(|error| Problem::Unavailable(error.to_string()))?;
    let plain = plain_form(&table);
    let right_forms = || [&table, &plain].into_iter().chain(&first_form);

    // pandoc lays a table out afresh, so only what it prints can be compared.
    if source.is_from_pandoc() {
        let printed = document.text.get(fence.start.range.end..fence.end.range.start);
        let printed = printed_lines(printed.unwrap_or_default());
        let forms = right_forms()
            .map(|form| printed_lines(&read(Source::new("table.md", form), book).text));
        let difference = difference(forms, &printed, source.markup);
        return if difference.is_empty() { Ok(None) } else { Err(Problem::WrongCopy(difference)) };
    }

    let inside = fence.start.span.range().end..fence.end.span.range().start;
    let old = source.text().get(inside.clone()).unwrap_or_default();
    let contents = Contents::of(old, source.markup);
    let has_right_words = right_forms().any(|form| contents.is(form));
    let is_right = has_right_words && is_laid_out(document, fence, &contents);
    let is_ours = has_right_words || contents.is_empty() || contents.is_sealed();
    // Tables that have no seal were written in the order, and with the numbers, of the programs.
    let is_as_listed = || {
        let listed = wanted(&book.as_listed(), manuscript, fence, format);
        listed.is_ok_and(|it| {
            it.first_form.iter().chain([&plain_form(&it.table)]).any(|form| contents.is(form))
        })
    };
    if !is_ours && !is_as_listed() && !is_in_a_generated_file(&contents, book, loader) {
        let difference = difference(right_forms(), old, source.markup);
        return Err(Problem::EditedTable { has_seal: contents.has_stamp(), difference });
    }
    if source.converted {
        return if is_right { Ok(None) } else { Err(Problem::StaleTableNotUtf8) };
    }
    if is_right && contents.is(&table) && contents.has_only_its_own_stamp() {
        return Ok(None);
    }
    let stamp = Contents::of(&table, source.markup).stamp();
    let lines = format!("{stamp}\n{margin}{table}{margin}");
    let lead = lead(source, fence.start.span.range().start);
    let lines = lines.lines().map(|line| format!("{lead}{line}").trim_end().to_owned());
    let fresh = format!("\n{}\n{lead}", lines.format("\n"));
    Ok(Some(Stale { marker: fence.start.clone(), inside, fresh, is_right }))
}

/// The format of a file's tables, and what parts one from its markers.
fn format_of(source: &Source) -> (TableFormat, &'static str) {
    match source.markup {
        Markup::Latex => (TableFormat::Latex, ""),
        Markup::Typst => (TableFormat::Typst, ""),
        Markup::Markdown | Markup::Plain => (TableFormat::Markdown, "\n"),
    }
}

/// The tables in `chapters/tables/` were written along with the fences, and so show what an
/// unsealed one held before the values changed.
fn is_in_a_generated_file(contents: &Contents, book: &Book, loader: &dyn Loader) -> bool {
    let names =
        book.chapters.iter().map(|chapter| &chapter.name).cartesian_product(["md", "tex", "typ"]);
    let files = names
        .flat_map(|(name, end)| loader.load(Path::new(&format!("chapters/tables/{name}.{end}"))));
    let mut generated =
        files.filter(|it| matches!(stamp::author(it.text()), Author::Verify | Author::Unsealed));
    generated.any(|file| contents.is(&stamp::body(file.text())))
}

/// Whether white space has left it a table. Reflowing can put its first line into the seal's
/// comment, or the rows of Markdown on one line; indenting can make it code.
fn is_laid_out(document: &Document, fence: &Fence, contents: &Contents) -> bool {
    let within = fence.start.range.end..fence.end.range.start;
    let blocks = starting_in(&document.blocks, &within, |block| block.range.start);
    let are_cells = blocks
        .iter()
        .all(|it| it.range.is_empty() || matches!(it.role, Role::Cell { .. } | Role::Item(_)));
    let (source, marker) = document.place(fence.start.span);
    let code_indent = " ".repeat(lead(source, marker.start).len() + 4);
    let inside = source.text().get(marker.end..fence.end.span.range().start).unwrap_or_default();
    let is_code = inside.lines().any(|line| line.starts_with(&code_indent) && line.contains('|'));
    contents.has_stamps_apart() && (source.markup != Markup::Markdown || are_cells && !is_code)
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
fn wanted(
    book: &Book,
    manuscript: &Manuscript,
    fence: &Fence,
    format: TableFormat,
) -> Result<Wanted> {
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
        let report = &book.solved(entry).report;
        let is_wanted = |name: &str| name.eq_ignore_ascii_case(wanted);
        let Some((_, table)) = report.tables.iter().find(|(name, _)| is_wanted(name)) else {
            let markup = format.markup().unwrap_or(Markup::Markdown);
            let list = report.lists.iter().find(|(name, _)| is_wanted(name));
            let list = list.map(|(_, items)| exhibits::list(items, markup));
            let grid = || report.grid_named(wanted).map(|grid| exhibits::grid(grid, markup));
            let names = itertools::chain!(
                report.tables.iter().map(|it| &*it.0),
                report.lists.iter().map(|it| &*it.0),
                report.grids().map(|it| it.0)
            );
            let table = list.or_else(grid).with_context(|| {
                format!(
                    "{} has no table `{wanted}`{}",
                    entry.id(),
                    suggestion(nearest(wanted, names))
                )
            })?;
            return Ok(Wanted { table, first_form: None });
        };
        let first_form = first_form::table(table, format);
        return Ok(Wanted { table: format.render(table), first_form });
    }
    let entries = answered_by(book, manuscript, fence)?;
    entries.iter().try_for_each(|entry| require_passed(entry))?;
    let first_form = first_form::table(&first_form::answers(book, &entries), format);
    Ok(Wanted {
        table: answer_table(book, &entries, &columns, format),
        first_form: first_form.filter(|_| columns == Column::ALL),
    })
}

/// The puzzles in a fence that asks for a table of answers.
pub fn answered_by<'a>(
    book: &'a Book,
    manuscript: &Manuscript,
    fence: &Fence,
) -> Result<Vec<&'a Entry>> {
    let (document, file) = (&manuscript.document, fence.start.span.file);
    let (name, _) = with_columns(fence.name)?;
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
    Ok(book
        .entries()
        .filter(|entry| chapters.is_empty() || chapters.contains(&entry.chapter.as_str()))
        .collect())
}

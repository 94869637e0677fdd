//! Finds the cells in which a generated table, as it is printed, differs from the right one.

use std::ops::Range;

use itertools::Itertools;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::contents::printed_lines;
use super::{Wanted, format_of, wanted};
use crate::check::{Fence, Manuscript, Misprint, Problem};
use crate::document::{Block, Document, Placed, Source, starting_in};
use crate::publish::TableFormat;
use crate::puzzles::Book;
use crate::read::read;

/// Those of each table that has one of these problems.
pub fn misprints(
    book: &Book,
    manuscript: &Manuscript,
    problems: &[Placed<Problem>],
) -> Vec<Misprint> {
    let is_wrong = |fence: &Fence| {
        problems.iter().any(|it| it.item.is_wrong_table() && it.span == fence.start.span)
    };
    let wrong = manuscript.fences().filter(is_wrong);
    wrong.filter_map(|fence| in_table(book, manuscript, &fence)).concat()
}

fn in_table(book: &Book, manuscript: &Manuscript, fence: &Fence) -> Option<Vec<Misprint>> {
    let document = &manuscript.document;
    let (format, _) = format_of(document.source(fence.start.span.file));
    let Wanted { table, first_form } = wanted(book, manuscript, fence, format).ok()?;
    let name = match format {
        TableFormat::Latex => "table.tex",
        TableFormat::Typst => "table.typ",
        _ => "table.md",
    };
    let within = fence.start.range.end..fence.end.range.start;
    let cells = starting_in(&document.blocks, &within, |block| block.range.start);
    let printed = texts(document, cells);
    let against = |form: String| {
        let right = read(Source::new(name, &form), book);
        let right = texts(&right, &right.blocks);
        let misprints = differences(&printed, &right).into_iter().filter_map(|(found, lacked)| {
            // What is missing is shown at the cell before it.
            let last = cells.get(found.end.saturating_sub(1))?;
            let first = cells[found.clone()].first().unwrap_or(last);
            Some(Misprint {
                table: fence.start.span,
                range: first.range.start..last.range.end,
                is_omission: found.is_empty(),
                right: right[lacked].iter().filter(|cell| !cell.is_empty()).join(" | "),
            })
        });
        misprints.collect_vec()
    };
    // The earlier form is taken only if it leaves less of the page wrong.
    let size = |misprints: &Vec<Misprint>| -> usize {
        misprints.iter().map(|it| it.range.len() + 1).sum()
    };
    std::iter::once(table).chain(first_form).map(against).min_by_key(size)
}

fn texts(document: &Document, cells: &[Block]) -> Vec<String> {
    cells.iter().map(|cell| printed_lines(&document.quote(&cell.range))).collect()
}

/// Each run of printed cells that is wrong, with the run of right ones that should stand there.
fn differences(printed: &[String], right: &[String]) -> Vec<(Range<usize>, Range<usize>)> {
    if printed.len() == right.len() {
        let wrong = printed.iter().zip(right).positions(|(a, b)| a != b);
        return wrong.map(|at| (at..at + 1, at..at + 1)).collect();
    }
    let steps = capture_diff_slices(Algorithm::Myers, printed, right);
    let changes = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
    changes.map(|step| (step.old_range(), step.new_range())).collect()
}

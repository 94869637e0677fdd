//! Sets a table as HTML, with its headings and the alignment of its columns.

use itertools::Itertools;
use maud::{Markup, html};

use super::prose::{Prose, unbroken_parts};
use crate::document::{Align, Block, CellLook, Document, Role};

/// On paper, a table that needs more ems than this takes the room of the notes as well.
const EMS_BESIDE_NOTES: usize = 42;

pub fn table(prose: &Prose, cells: &[Block]) -> Markup {
    let rows = cells
        .chunk_by(|_, cell| matches!(cell.role, Role::Cell { starts_row: false, .. }))
        .collect_vec();
    let (head, body) = rows.split_at(heading_rows(prose.document, &rows));
    let ems = least_width(prose.document, &rows);
    html! {
        table.wide[ems > EMS_BESIDE_NOTES] style={ "--ems:" (ems) } {
            @if !head.is_empty() { thead { @for cells in head { (row(prose, cells, true)) } } }
            @for cells in body { (row(prose, cells, false)) }
        }
    }
}

fn row(prose: &Prose, cells: &[Block], is_head: bool) -> Markup {
    html! {
        tr class=[look(&cells[0]).is_under_rule.then_some("ruled")] {
            @for wide in cells.chunk_by(is_spanned) {
                @let CellLook { align, is_heading, .. } = look(&wide[0]);
                @let columns = (wide.len() > 1).then_some(wide.len());
                @let side = match align {
                    Some(Align::Centre) => Some("centred"),
                    Some(Align::Right) => Some("flush-right"),
                    Some(Align::Left) | None => None,
                };
                @let text = prose.set(&wide[0].range);
                @if is_head || is_heading { th colspan=[columns] class=[side] { (text) } }
                @else { td colspan=[columns] class=[side] { (text) } }
            }
        }
    }
}

fn is_spanned(_: &Block, cell: &Block) -> bool {
    matches!(cell.role, Role::Cell { is_spanned: true, .. })
}

fn look(cell: &Block) -> CellLook {
    if let Role::Cell { look, .. } = cell.role { look } else { CellLook::default() }
}

/// Those that are declared, or else those over the first rule, if they hold words and are no more
/// than half of the table. A rule further down is that of a total.
fn heading_rows(document: &Document, rows: &[&[Block]]) -> usize {
    let is_heading = |cell: &Block| look(cell).is_heading;
    let is_head = |row: &&&[Block]| {
        row.iter().any(is_heading)
            && row.iter().all(|cell| is_heading(cell) || cell.range.is_empty())
    };
    let has_words = |cell: &Block| document.text[cell.range.clone()].contains(char::is_alphabetic);
    let ruled = (1..=rows.len() / 2).find(|&row| look(&rows[row][0]).is_under_rule);
    let ruled = ruled.filter(|&end| rows[..end].iter().copied().flatten().any(has_words));
    ruled.unwrap_or_else(|| rows.iter().take_while(is_head).count())
}

/// Roughly how many ems a table needs, if no word or number in it is to be split.
fn least_width(document: &Document, rows: &[&[Block]]) -> usize {
    let longest = |cell: &Block| {
        let words = document.text[cell.range.clone()].split_ascii_whitespace();
        words.flat_map(unbroken_parts).map(|part| part.chars().count()).max().unwrap_or(0)
    };
    // The columns of a wide cell share its letters.
    let shares =
        |wide: &[Block]| std::iter::repeat_n(longest(&wide[0]).div_ceil(wide.len()), wide.len());
    let cells = rows.iter().flat_map(|row| row.chunk_by(is_spanned).flat_map(shares).enumerate());
    cells.into_grouping_map().max().values().map(|letters| (2 + letters * 2 / 3).max(4)).sum()
}

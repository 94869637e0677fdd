//! Cuts a formula down to the part that lies in a range of the text, for a note to quote.

use std::ops::Range;

use crate::document::{GridKind, Maths, Shape, Space};

/// The pieces of a row that a range touches, cut to fit it, with rows of equations run together.
pub fn clipped(row: &[Maths], range: &Range<usize>) -> Vec<Maths> {
    let mut kept = Vec::new();
    for maths in touching(row, range, |maths| Some(maths.range.clone())) {
        let shown = maths.range.start.max(range.start)..maths.range.end.min(range.end);
        let cut = |text: &str| {
            text[shown.start - maths.range.start..shown.end - maths.range.start].to_owned()
        };
        let clip = |inner: &Vec<Maths>| clipped(inner, range);
        let part = parts(&maths.shape).find(|part| {
            extent(part).is_some_and(|part| part.start <= range.start && range.end <= part.end)
        });
        if let Some(part) = part {
            kept.extend(clip(part));
            continue;
        }
        let shape = match &maths.shape {
            Shape::Symbols(text) => Shape::Symbols(cut(text)),
            Shape::Words(text) => Shape::Words(cut(text)),
            Shape::Fraction(parts) => Shape::Fraction(parts.each_ref().map(clip)),
            Shape::Binomial(parts) => Shape::Binomial(parts.each_ref().map(clip)),
            Shape::Root(parts) => Shape::Root(parts.each_ref().map(clip)),
            Shape::Raised(inner) => Shape::Raised(clip(inner)),
            Shape::Lowered(inner) => Shape::Lowered(clip(inner)),
            Shape::Accent(mark, inner) => Shape::Accent(*mark, clip(inner)),
            Shape::Font(font, inner) => Shape::Font(*font, clip(inner)),
            Shape::Aside(inner) => Shape::Aside(clip(inner)),
            Shape::Struck(inner) => Shape::Struck(clip(inner)),
            Shape::Grid(grid @ (GridKind::Matrix | GridKind::Cases), rows)
                if is_whole(rows, range) =>
            {
                Shape::Grid(*grid, rows.clone())
            }
            Shape::Grid(_, rows) => {
                kept.extend(run_together(maths, rows, range));
                continue;
            }
            Shape::Name(_) | Shape::Space(_) | Shape::Unknown(_) => maths.shape.clone(),
        };
        kept.push(Maths { shape, looks: maths.looks.clone(), range: shown, ..*maths });
    }
    kept
}

/// The rows within a shape that can be shown without it.
fn parts(shape: &Shape) -> impl Iterator<Item = &Vec<Maths>> {
    let is_needed = matches!(shape, Shape::Font(..) | Shape::Struck(_) | Shape::Grid(..));
    (!is_needed).then(|| shape.rows()).into_iter().flatten()
}

fn is_whole(rows: &[Vec<Vec<Maths>>], range: &Range<usize>) -> bool {
    let mut cells = rows.iter().flatten().filter_map(|cell| extent(cell));
    cells.all(|cell| range.start <= cell.start && cell.end <= range.end)
}

/// The cells of a grid that a range touches, with a space between each two, and a wider one
/// between rows, so that two numbers never look like one.
fn run_together(grid: &Maths, rows: &[Vec<Vec<Maths>>], range: &Range<usize>) -> Vec<Maths> {
    let row_extent = |row: &Vec<Vec<Maths>>| {
        let cells = || row.iter().filter_map(|cell| extent(cell));
        Some(cells().next()?.start..cells().next_back()?.end)
    };
    let mut line: Vec<Maths> = Vec::new();
    for row in touching(rows, range, row_extent) {
        let mut space = Space::Wide;
        for cell in touching(row, range, |cell| extent(cell)) {
            if let Some(end) = line.last().map(|last| last.range.end) {
                line.push(Maths { range: end..end, ..Maths::new(Shape::Space(space), grid.span) });
            }
            line.extend(clipped(cell, range));
            space = Space::Word;
        }
    }
    line
}

fn extent(row: &[Maths]) -> Option<Range<usize>> {
    Some(row.first()?.range.start..row.last()?.range.end)
}

/// The items that overlap a range. They are found by halving, since a long formula may have a note
/// on every row, and empty cells, which have no extent, are stepped over.
fn touching<'a, T>(
    items: &'a [T],
    range: &Range<usize>,
    extent: impl Fn(&T) -> Option<Range<usize>>,
) -> impl Iterator<Item = &'a T> {
    let (mut low, mut high) = (0, items.len());
    while low < high {
        let middle = low.midpoint(high);
        match (middle..high).find_map(|at| Some((at, extent(&items[at])?))) {
            Some((at, found)) if found.end <= range.start => low = at + 1,
            _ => high = middle,
        }
    }
    let placed = items[low..].iter().filter_map(move |item| Some((item, extent(item)?)));
    placed.take_while(|(_, found)| found.start < range.end).map(|(item, _)| item)
}

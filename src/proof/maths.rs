//! Sets a formula as MathML. It is cut into several `<math>` elements, since a line cannot break
//! within one.
//!
//! `row` turns its nodes into the elements of `atom`, with help from `grid`, `looks` and `signs`.
//! `clip` cuts out an excerpt.

mod atom;
mod clip;
mod grid;
mod looks;
mod row;
mod signs;

use std::ops::Range;

use maud::{Markup, html};

use super::page::marks::{Cover, Run, Within};
use crate::document::{GridKind, GridStyle, Maths, Shape};
use atom::{Atom, width};
use row::{Level, Setter};
use signs::Class;

/// A formula narrower than this, in ems, fits any column and is left in one piece.
const SHORT: f32 = 12.0;
/// A piece with no good place to break is cut at this width all the same.
const LONGEST_PIECE: f32 = 18.0;
/// What cannot be broken, and is wider than this, would fit a note only if it were too small to read.
const WIDEST_QUOTED: f32 = 20.0;

/// A row as HTML, with the width of the widest thing in it that cannot be broken.
#[derive(Default)]
struct Line {
    pieces: Vec<Run>,
    widest: f32,
    is_tall: bool,
}

pub fn formula(maths: &[Maths], display: bool, range: Range<usize>, cover: &Cover) -> Run {
    let setter = Setter::new(cover, if display { Level::Display } else { Level::Text });
    let line = match maths {
        [
            first @ Maths {
                shape: Shape::Grid(grid @ (GridKind::Aligned | GridKind::Continued), rows),
                ..
            },
            rest @ ..,
        ] if display && is_bare(first) && !rest.first().is_some_and(closes) => {
            equations(setter, *grid, rows, first.ruling(), rest)
        }
        _ => Line::new(setter.row(maths), display),
    };
    finished(&line, display, range, cover)
}

fn finished(line: &Line, display: bool, range: Range<usize>, cover: &Cover) -> Run {
    // A formula that keeps to the height of its line can share the mark of the words round it.
    let stretch = cover.holding(&range).filter(|_| !display && !line.is_tall);
    // The style sheet shrinks what would be wider than its column.
    let style = (line.widest > SHORT).then(|| format!("--width:{:.0}", line.widest.ceil()));
    let markup = html! {
        span.formula.display[display].tall[line.is_tall] style=[style] {
            @if stretch.is_some() { @for piece in &line.pieces { (piece.markup) } }
            @else { (line.painted(cover)) }
        }
    };
    Run { range, stretch, markup }
}

/// As much of a formula as lies in a range, on one line.
pub fn excerpt(maths: &[Maths], range: Range<usize>, cover: &Cover) -> Run {
    let mut atoms = Setter::new(cover, Level::Text).row(&clip::clipped(maths, &range));
    for atom in atoms.iter_mut().filter(|atom| atom.width > WIDEST_QUOTED) {
        (atom.run.markup, atom.width) = (html! { mtext { "[…]" } }, 2.0);
    }
    finished(&Line::new(atoms, false), false, range, cover)
}

/// Whether a grid has no box or brace round it.
fn is_bare(grid: &Maths) -> bool {
    grid.looks.len() == usize::from(grid.ruling().is_some())
}

/// Whether this starts with a bracket, which only MathML can stretch to the height of a grid.
fn closes(maths: &Maths) -> bool {
    let is_closer = |sign| Class::of(sign) == Class::Close;
    matches!(&maths.shape, Shape::Symbols(text) if text.starts_with(is_closer))
}

/// Rows of equations, laid out by the style sheet so that each cell can wrap. Whatever follows
/// them, such as a full stop or a tag, joins the last cell.
fn equations(
    setter: Setter,
    grid: GridKind,
    rows: &[Vec<Vec<Maths>>],
    ruling: Option<&GridStyle>,
    after: &[Maths],
) -> Line {
    let (mut lines, mut widths) = (Vec::new(), Vec::<f32>::new());
    for (number, row) in rows.iter().enumerate() {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let mut atoms = setter.cell(grid, cell, number, column);
            if (number + 1, column + 1) == (rows.len(), row.len()) {
                atoms.extend(setter.row(after));
            }
            Line::new(atoms, true)
        });
        let cells: Vec<Line> = cells.collect();
        widths.resize(widths.len().max(cells.len()), 0.0);
        for (width, cell) in widths.iter_mut().zip(&cells) {
            *width = width.max(cell.widest);
        }
        lines.push(cells);
    }
    let markup = html! {
        span.equations.aligned[widths.len() > 1] {
            @for (row, cells) in lines.iter().enumerate() {
                span {
                    @for (column, cell) in cells.iter().enumerate() {
                        span class=[grid::cell_classes(ruling, row, column)] {
                            span.cell.tall[cell.is_tall] { (cell.painted(setter.cover)) }
                        }
                        " "
                    }
                }
            }
        }
    };
    let mut line = Line { widest: widths.iter().map(|width| width + 0.5).sum(), ..Line::default() };
    line.pieces.push(Run { range: 0..0, stretch: None, markup });
    if rows.last().is_none_or(Vec::is_empty) {
        line.pieces.extend(Line::new(setter.row(after), true).pieces);
    }
    line
}

impl Line {
    fn new(atoms: Vec<Atom>, display: bool) -> Self {
        let is_long = width(&atoms) > SHORT;
        let mut line = Self { is_tall: atoms.iter().any(|atom| atom.is_tall), ..Self::default() };
        let mut so_far = 0.0;
        let pieces = atoms.chunk_by(|atom, next| {
            so_far += atom.width;
            let is_cut = atom.run.stretch != next.run.stretch
                || is_long && may_break(atom.class, next.class)
                || so_far + next.width > LONGEST_PIECE;
            so_far = if is_cut { 0.0 } else { so_far };
            !is_cut
        });
        for piece in pieces {
            line.widest = line.widest.max(width(piece));
            line.pieces.push(Run {
                range: atom::hull(piece),
                stretch: piece[0].run.stretch,
                markup: html! {
                    math displaystyle=[display.then_some("true")] {
                        @for atom in piece { (atom.run.markup) }
                    }
                },
            });
        }
        line
    }

    fn painted(&self, cover: &Cover) -> Markup {
        cover.painted(&self.pieces, Within::Html)
    }
}

fn may_break(before: Class, after: Class) -> bool {
    match (before, after) {
        (Class::Relation, _) | (_, Class::Space | Class::Punctuation) => false,
        (Class::Space | Class::Punctuation | Class::Words, _)
        | (_, Class::Relation | Class::Binary) => true,
        _ => false,
    }
}

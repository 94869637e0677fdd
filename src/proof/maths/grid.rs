//! Sets matrices, cases and rows of equations as MathML.

use std::ops::Range;

use maud::html;

use super::atom::{Atom, Kind, bracket, joined, width};
use super::looks::classes;
use super::row::{Level, Setter};
use super::signs::Class;
use crate::document::{Align, GridKind, GridStyle, Maths};
use crate::proof::page::marks::Run;

/// The classes that align a cell and draw the rules round it.
pub fn cell_classes(ruling: Option<&GridStyle>, row: usize, column: usize) -> Option<String> {
    let GridStyle { columns, upright, level } = ruling?;
    let is_at = |rules: &[usize], place: usize| rules.binary_search(&place).is_ok();
    classes([
        (columns.get(column) == Some(&Align::Left), "flush-left"),
        (columns.get(column) == Some(&Align::Centre), "centred"),
        (columns.get(column) == Some(&Align::Right), "flush-right"),
        (row == 0 && is_at(level, 0), "rule-over"),
        (is_at(level, row + 1), "rule-under"),
        (column == 0 && is_at(upright, 0), "rule-before"),
        (is_at(upright, column + 1), "rule-after"),
    ])
}

impl Setter<'_> {
    /// A sign that starts a cell is between two terms if the cell goes on from the one before.
    pub fn cell(self, grid: GridKind, cell: &[Maths], row: usize, column: usize) -> Vec<Atom> {
        let goes_on = match grid {
            GridKind::Aligned => column % 2 == 1,
            GridKind::Continued => row + column > 0,
            GridKind::Matrix | GridKind::Cases => false,
        };
        self.row_after(if goes_on { Class::Ordinary } else { Class::Open }, cell)
    }

    pub fn grid(
        self,
        grid: GridKind,
        rows: &[Vec<Vec<Maths>>],
        ruling: Option<&GridStyle>,
        range: Range<usize>,
        needs_brace: bool,
    ) -> Atom {
        let (setter, class) = match grid {
            GridKind::Aligned | GridKind::Continued if rows.iter().any(|row| row.len() > 1) => {
                (self, "aligned")
            }
            GridKind::Aligned | GridKind::Continued => (self, "gathered"),
            GridKind::Matrix => (self.compact(), "matrix"),
            GridKind::Cases => (self.compact(), "cases"),
        };
        let stretch = self.cover.holding(&range);
        let mut widths = vec![0.0_f32; rows.iter().map(Vec::len).max().unwrap_or(0)];
        let mut set = |cell: &[Maths], row: usize, column: usize| {
            let atoms = setter.cell(grid, cell, row, column);
            widths[column] = widths[column].max(width(&atoms) + 0.8);
            joined(self.cover, &atoms, stretch.is_none())
        };
        let mut markup = html! {
            mtable.(class) displaystyle=[(setter.level == Level::Display).then_some("true")] {
                @for (number, row) in rows.iter().enumerate() {
                    mtr {
                        @for (column, cell) in row.iter().enumerate() {
                            mtd class=[cell_classes(ruling, number, column)] { (set(cell, number, column)) }
                        }
                    }
                }
            }
        };
        if needs_brace {
            markup = html! { mrow { (bracket('{', true)) (markup) } };
        }
        let atom = Atom::new(Run { range, stretch, markup }, Class::Ordinary, widths.iter().sum());
        Atom { kind: Kind::Grid, is_tall: true, ..atom }
    }
}

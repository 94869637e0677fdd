//! Tables and grids, whose cells come in one list and fill the rows in turn.

use std::collections::BTreeMap;

use super::Reader;
use super::content::{self, Element, Mark, Marks};
use super::value::{Arguments, Kind, TypstValue};
use crate::document::{Align, CellLook, Role, Span};

/// A count of columns beyond this is taken as not known.
const MOST_COLUMNS: usize = 1000;

/// The cells that are placed so far.
struct PlacedCells {
    /// If it is not known, all the cells make one row.
    columns: Option<usize>,
    cells: Vec<(Marks, Span)>,
    /// The places that a wide cell on their left reaches into, in order.
    spanned: Vec<usize>,
    /// For each column, the first row that no cell from above reaches into.
    free_from: Vec<usize>,
    /// The columns take these in turn.
    aligns: Vec<Option<Align>>,
    /// The cells that have a look of their own, by their places.
    looks: BTreeMap<usize, CellLook>,
}

impl Reader<'_, '_> {
    pub(super) fn table(&mut self, arguments: &mut Arguments, span: Span) -> Marks {
        let columns = match arguments.get("columns").map(|columns| &columns.kind) {
            None | Some(Kind::Auto | Kind::Length(_)) => Some(1),
            Some(Kind::Int(count)) => usize::try_from(*count).ok(),
            Some(Kind::Array(widths)) => Some(widths.len()),
            Some(_) => None,
        };
        let columns = columns.filter(|count| (1..=MOST_COLUMNS).contains(count));
        let free_from = vec![0; columns.unwrap_or(0)];
        let align = arguments.get("align").filter(|_| columns.is_some());
        let aligns = align.map_or(&[][..], |it| it.items().unwrap_or(std::slice::from_ref(it)));
        let aligns = aligns.iter().take(MOST_COLUMNS).map(TypstValue::align).collect();
        let mut table = PlacedCells {
            columns,
            cells: Vec::new(),
            spanned: Vec::new(),
            free_from,
            aligns,
            looks: BTreeMap::new(),
        };
        for child in std::mem::take(&mut arguments.positional) {
            let placed = table.cells.len();
            // A header or a footer is an array of cells, and a rule is an empty one.
            if child.items().is_some() {
                let (mut cells, at) = (Arguments::default(), child.span);
                self.spread(child, at, &mut cells);
                table.place_rows(cells.positional, at);
            } else {
                table.place(child);
            }
            if !self.spend(table.cells.len() - placed, span) {
                return content::unknown("table", span);
            }
        }
        table.into_marks(span)
    }
}

impl PlacedCells {
    fn place_rows(&mut self, mut cells: Vec<TypstValue>, span: Span) {
        cells.retain(|cell| cell.items().is_none());
        if !cells.is_empty() {
            self.end_row(span);
            cells.into_iter().for_each(|cell| self.place(cell));
            self.end_row(span);
        }
    }

    fn end_row(&mut self, span: Span) {
        let end = self.cells.len().next_multiple_of(self.columns.unwrap_or(1));
        self.cells.resize(end, (Vec::new(), span));
    }

    /// Adds a cell, and empty ones for the places that it or an earlier cell spans.
    fn place(&mut self, cell: TypstValue) {
        let span = cell.span;
        let (wide, tall) = match cell.kind {
            Kind::Cell { columns, rows, .. } => (columns.max(1), rows.min(MOST_COLUMNS)),
            _ => (1, 1),
        };
        let Some(columns) = self.columns else { return self.cells.push((cell.into_marks(), span)) };
        let is_taken = |free_from: &[usize], at: usize| at / columns < free_from[at % columns];
        // A row that is wholly covered from above needs no cells, so one row is looked through.
        let start = self.cells.len();
        let at =
            (start..start + columns).find(|&at| !is_taken(&self.free_from, at)).unwrap_or(start);
        let (row, column) = (at / columns, at % columns);
        let wide = wide.min(columns - column);
        self.free_from[column..column + wide].fill(row + tall);
        self.cells.resize(at, (Vec::new(), span));
        if let Kind::Cell { look, .. } = cell.kind {
            self.looks.insert(at, look);
        }
        self.cells.push((cell.into_marks(), span));
        self.cells.resize(at + wide, (Vec::new(), span));
        self.spanned.extend(at + 1..at + wide);
    }

    fn into_marks(self, span: Span) -> Marks {
        // A grid that holds headings or other tables only lays out the page.
        let is_layout = self.cells.iter().flat_map(|(marks, _)| marks).any(|(mark, _)| {
            use Role::{Cell, Heading, Opening};
            matches!(
                mark,
                Mark::Included(_)
                    | Mark::Open(Element::Block(Heading(_) | Opening(_) | Cell { .. }))
            )
        });
        let cells = self.cells.into_iter().enumerate().flat_map(|(index, (marks, span))| {
            let column = index % self.columns.unwrap_or(usize::MAX);
            let mut look = self.looks.get(&index).copied().unwrap_or_default();
            look.align =
                look.align.or_else(|| self.aligns[column.checked_rem(self.aligns.len())?]);
            let is_spanned = self.spanned.binary_search(&index).is_ok();
            let role =
                Role::Cell { starts_table: index == 0, starts_row: column == 0, is_spanned, look };
            match is_layout {
                true => content::block(marks, span),
                false => content::within(Element::Block(role), marks, span),
            }
        });
        content::block(cells.collect(), span)
    }
}

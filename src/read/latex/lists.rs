//! Reads the items of lists, and the rows and cells of tables.

use super::columns::Columns;
use super::numbering::Numbering;
use super::printer::Gap;
use super::scopes::Ending;
use super::token::{Kind, Name, Token, option, spelling};
use super::{DEEPEST, Reader};
use crate::document::{CellLook, Piece, Role, Span, Style};

const WIDEST_CELL: usize = 30;

pub struct List {
    name: Name,
    items: usize,
    /// It has none if its items have bullets.
    numbering: Option<Numbering>,
}

pub struct OpenTable {
    /// How many scopes are open between its cells.
    depth: usize,
    style: Style,
    /// How many more columns the cell under way takes up.
    spanned: usize,
    columns: Columns,
    /// That of the cell under way.
    column: usize,
    /// Whether `\multicolumn` has put the pattern aside for this cell.
    has_own_pattern: bool,
}

impl OpenTable {
    /// The cell that starts in the present column.
    fn cell(&self, starts_table: bool) -> Role {
        let look = CellLook {
            align: self.columns.ruling.columns.get(self.column).copied(),
            ..CellLook::default()
        };
        Role::Cell { starts_table, starts_row: self.column == 0, is_spanned: false, look }
    }
}

impl Reader<'_, '_> {
    pub(super) fn start_list(&mut self, name: &Name, options: &[Token]) {
        let is_numbered =
            !name.starts_with("description") && !name.contains("item") && !name.ends_with("list");
        let outer = self.lists.iter().rev().take(DEEPEST).filter(|list| list.numbering.is_some());
        let numbering = is_numbered.then(|| Numbering::new(options, outer.count()));
        let start = option(options, "start").and_then(|start| spelling(start).parse().ok());
        let items = start.map_or(0, |start: u16| start.saturating_sub(1).into());
        self.lists.push(List { name: name.clone(), items, numbering });
    }

    /// Whether the list is one whose items have commands of their own.
    pub(super) fn is_in_questions(&self) -> bool {
        let kinds = ["questions", "parts", "subparts", "choices", "tasks"];
        self.lists.last().is_some_and(|list| kinds.contains(&&*list.name))
    }

    pub(super) fn item(&mut self, span: Span) {
        let (mut bullet, mut is_described) = ("•".to_owned(), false);
        if let Some(list) = self.lists.last_mut() {
            list.items += 1;
            is_described = list.name.starts_with("description");
            if let Some(numbering) = &list.numbering {
                bullet = numbering.label(list.items);
            }
        }
        let mut label = self.input.optional();
        if let Some(tokens) = &label {
            let text = self.plain_text(tokens.clone());
            if is_bullet(&text, tokens) && !is_described {
                (bullet, label) = (text, None);
            }
        }
        self.printer.block(Piece::Start(Role::Item(bullet.into())), span);
        if let Some(label) = label {
            self.input.skip_blanks();
            self.put_back_group(label);
            self.open_argument(Ending::Space);
        }
    }

    /// A table within a cell is read as the lines of that cell.
    pub(super) fn start_table(&mut self, name: &Name, arguments: &str, span: Span) {
        let columns = self.pattern(arguments);
        if self.printer.is_confined || self.table.is_some() {
            return self.open(Some(name.clone()), Ending::Space, span);
        }
        self.printer.block(Piece::End, span);
        self.open(Some(name.clone()), Ending::Table, span);
        // The package tabularray may take keys in place of a pattern.
        let columns =
            if name.ends_with("tblr") && columns.has_keys { Columns::default() } else { columns };
        self.counters.current = None;
        let (depth, style) = (self.scopes.len(), self.printer.style());
        let table =
            OpenTable { depth, style, spanned: 0, columns, column: 0, has_own_pattern: false };
        self.printer.due = Some(table.cell(true));
        self.table = Some(table);
        self.printer.is_confined = true;
    }

    pub(super) fn end_table(&mut self, span: Span) {
        self.end_row(span);
        (self.table, self.printer.due) = (None, None);
        self.printer.force(Piece::End, span);
    }

    fn is_between_cells(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.depth == self.scopes.len())
    }

    pub(super) fn next_cell(&mut self, span: Span) {
        if !self.is_between_cells() {
            return self.printer.block(Piece::End, span);
        }
        if self.leave_column(span) {
            self.table.iter_mut().for_each(|table| table.spanned += 1);
            return self.input.skip_blanks();
        }
        self.end_cell(false, span);
    }

    pub(super) fn next_row(&mut self, span: Span) {
        if self.is_between_cells() { self.end_row(span) } else { self.printer.gap(Gap::Line, span) }
    }

    /// Prints what the pattern puts after a column, if anything. That runs the next cell into this one.
    fn leave_column(&mut self, span: Span) -> bool {
        let Some(table) = &mut self.table else { return false };
        let (joint, style) = (table.columns.joint(table.column, span), table.style);
        table.column += 1;
        let has_own_pattern = std::mem::take(&mut table.has_own_pattern);
        let Some(joint) = joint.filter(|_| !has_own_pattern) else { return false };
        self.printer.start_what_is_due(span);
        self.printer.unskip();
        self.printer.set_style(style, span);
        // A joint is no place for cells and rows of its own.
        let table = self.table.take();
        self.apart(joint, Self::text);
        self.table = table;
        true
    }

    fn end_row(&mut self, span: Span) {
        if !matches!(self.printer.due, Some(Role::Cell { starts_row: true, .. })) {
            self.leave_column(span);
            self.end_cell(true, span);
        }
    }

    fn end_cell(&mut self, ends_row: bool, span: Span) {
        let Some(table) = &mut self.table else { return };
        self.printer.start_what_is_due(span);
        if ends_row {
            table.column = 0;
        }
        for _ in 0..std::mem::take(&mut table.spanned) {
            self.printer.force(
                Piece::Start(Role::Cell {
                    starts_table: false,
                    starts_row: false,
                    is_spanned: true,
                    look: CellLook::default(),
                }),
                span,
            );
        }
        self.printer.set_style(table.style, span);
        self.printer.due = Some(table.cell(false));
    }

    /// The look of the cell that has yet to print anything.
    fn coming_look(&mut self) -> Option<&mut CellLook> {
        let is_ours = self.is_between_cells();
        match &mut self.printer.due {
            Some(Role::Cell { look, .. }) if is_ours => Some(look),
            _ => None,
        }
    }

    /// Notes a command that draws a rule right across a table.
    pub(super) fn note_rule(&mut self, command: &str) {
        if ["hline", "midrule", "hdashline", "Xhline", "specialrule"].contains(&command)
            && let Some(look) = self.coming_look()
        {
            look.is_under_rule = true;
        }
    }

    pub(super) fn span_columns(&mut self) {
        let columns = self.word().parse().unwrap_or(1);
        let align = self.pattern("m").ruling.columns.first().copied();
        if let Some(look) = self.coming_look() {
            look.align = align;
        }
        if let Some(table) = self.table.as_mut().filter(|table| table.depth == self.scopes.len()) {
            let more = columns.clamp(1, WIDEST_CELL) - 1;
            table.spanned += more;
            table.column += more;
            table.has_own_pattern = true;
        }
    }

    /// A long table has its caption before its first cell.
    pub(super) fn caption(&mut self, span: Span) {
        self.counters.current = None;
        let first = |role: &mut Role| matches!(role, Role::Cell { starts_table: true, .. });
        let Some(cell) = self.printer.due.take_if(first) else {
            return self.block_of_argument(Role::Caption, None, span);
        };
        self.printer.force(Piece::Start(Role::Caption), span);
        let caption = self.input.argument();
        self.apart(caption, Self::text);
        self.printer.due = Some(cell);
    }
}

/// Whether a label only numbers its item, as `(b)`, `iv.` and `12.` do.
fn is_bullet(text: &str, tokens: &[Token]) -> bool {
    let core = text.trim_matches(|c| "()[].: ".contains(c));
    let is_formula = tokens.iter().any(|token| token.kind == Kind::Dollar || token.is("("));
    let is_number = core.len() < 4
        && core.starts_with(|c: char| c.is_ascii_digit())
        && core.chars().all(char::is_alphanumeric);
    let is_mark =
        core.chars().count() < 2 || is_number || core.chars().all(|c| "ivxIVX".contains(c));
    is_mark && !(is_formula && spelling(tokens).contains(char::is_alphanumeric))
}

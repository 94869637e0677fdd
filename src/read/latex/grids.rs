//! Reads the rows and columns of `align`, `array`, `cases` and the like.

use super::columns::Columns;
use super::commands::{self, Action};
use super::token::{Kind, Name, Token};
use super::{Reader, environments};
use crate::document::{Fault, GridKind, GridStyle, Maths, Shape, Space, Span};

#[derive(Default)]
pub struct Rows {
    pub cells: Vec<Vec<Vec<Maths>>>,
    pub ruling: GridStyle,
}

#[derive(Clone, Copy)]
pub struct Environment {
    pub grid: GridKind,
    /// Whether it makes a formula of its own, rather than standing in one.
    pub is_display: bool,
    pub arguments: &'static str,
    pub brackets: [&'static str; 2],
}

pub fn find(name: &str) -> Option<Environment> {
    let plain = |grid, is_display, arguments| Environment {
        grid,
        is_display,
        arguments,
        brackets: [""; 2],
    };
    let position = if name.ends_with('*') { "o" } else { "" };
    let matrix = |brackets| Environment { brackets, ..plain(GridKind::Matrix, false, position) };
    Some(match &*name.trim_end_matches('*').replace("NiceM", "m") {
        "equation" | "displaymath" | "math" | "align" | "flalign" | "gather" | "eqnarray" => {
            plain(GridKind::Aligned, true, "")
        }
        "alignat" | "xalignat" | "xxalignat" => plain(GridKind::Aligned, true, "m"),
        "IEEEeqnarray" | "empheq" => plain(GridKind::Aligned, true, "om"),
        "dmath" => plain(GridKind::Aligned, true, "o"),
        "multline" => plain(GridKind::Continued, true, ""),
        "multlined" => plain(GridKind::Continued, false, "pl"),
        "split" | "aligned" | "gathered" | "lgathered" | "rgathered" => {
            plain(GridKind::Aligned, false, "p")
        }
        "alignedat" | "IEEEeqnarraybox" => plain(GridKind::Aligned, false, "pm"),
        "cases" | "dcases" => plain(GridKind::Cases, false, ""),
        "rcases" | "drcases" => Environment { arguments: "", ..matrix(["", "}"]) },
        "array" | "subarray" => plain(GridKind::Matrix, false, "pm"),
        "matrix" | "smallmatrix" => matrix(["", ""]),
        "pmatrix" | "psmallmatrix" => matrix(["(", ")"]),
        "bmatrix" | "bsmallmatrix" => matrix(["[", "]"]),
        "Bmatrix" | "Bsmallmatrix" => matrix(["{", "}"]),
        "vmatrix" | "vsmallmatrix" => matrix(["|", "|"]),
        "Vmatrix" | "Vsmallmatrix" => matrix(["‖", "‖"]),
        _ => return None,
    })
}

/// Rows as one formula. A single cell needs no grid.
pub fn joined(grid: GridKind, Rows { mut cells, ruling }: Rows, span: Span) -> Vec<Maths> {
    match &mut cells[..] {
        [] => Vec::new(),
        [row] if row.len() == 1 && matches!(grid, GridKind::Aligned | GridKind::Continued) => {
            row.remove(0)
        }
        _ => ruling.on(vec![Maths::new(Shape::Grid(grid, cells), span)]),
    }
}

impl Reader<'_, '_> {
    /// Reads rows, and gives the token that ends them.
    pub(super) fn rows(&mut self, columns: &Columns) -> (Rows, Option<Token>) {
        let (mut rows, mut cells) = (Rows::default(), Vec::<Vec<Maths>>::with_capacity(1));
        // Cells that a joint runs together are all put in the first of them.
        let (mut joined_to, mut follows_pattern) = (None::<usize>, true);
        loop {
            if cells.is_empty() && self.comes_to_rule() {
                rows.ruling.level.push(rows.cells.len());
            }
            let (column, spans) = (cells.len(), self.column_spans);
            let is_text = columns.text_from.is_some_and(|first| first <= column);
            let (mut cell, end) = if is_text { self.text_cell() } else { self.row() };
            follows_pattern &= spans == self.column_spans;
            if let Some(first) = joined_to {
                cells[first].append(&mut cell);
            }
            cells.push(cell);
            if let Some(end) = end.as_ref().filter(|end| end.kind == Kind::Ampersand) {
                let joint = columns.joint(column, end.span).filter(|_| follows_pattern);
                joined_to = joint.as_ref().map(|_| joined_to.unwrap_or(column));
                self.input.put_back(joint.unwrap_or_default());
                continue;
            }
            (joined_to, follows_pattern) = (None, true);
            let row = std::mem::take(&mut cells);
            rows.cells.extend(row.iter().any(|cell| !cell.is_empty()).then_some(row));
            match end.as_ref().and_then(|end| commands::find(end.name()?)) {
                // After a space, a bracket belongs to the next row unless it holds a length.
                Some(known) if known.action == Action::Row => self.input.discard(known.arguments),
                _ if is_text && end.as_ref().is_some_and(|end| end.kind == Kind::Par) => {}
                _ => return (rows, end),
            }
            if columns.numbers_rows {
                self.end_equation();
            }
        }
    }

    /// Reads a cell that holds text although it stands in a formula, and gives the token that ends it.
    fn text_cell(&mut self) -> (Vec<Maths>, Option<Token>) {
        let (mut cell, mut depth) = (Vec::new(), 0);
        self.input.skip_blanks();
        let end = loop {
            self.is_in_maths = false;
            let Some(token) = self.next() else { break None };
            let action = token.name().and_then(|name| commands::find(name)).map(|it| it.action);
            match &token.kind {
                Kind::Open => depth += 1,
                Kind::Close if depth > 0 => depth -= 1,
                Kind::Close | Kind::End(_) => break Some(token),
                Kind::Ampersand | Kind::Par if depth == 0 => break Some(token),
                _ if depth == 0 && action == Some(Action::Row) => break Some(token),
                _ if token.is("]") || token.is(")") => break Some(token),
                _ if token.is("[")
                    || token.kind == Kind::Dollar && self.input.take(&Kind::Dollar) =>
                {
                    self.is_in_maths = true;
                    cell.extend(self.row().0);
                    if token.kind == Kind::Dollar {
                        self.input.take(&Kind::Dollar);
                    }
                }
                Kind::Begin(_) => {
                    self.is_in_maths = true;
                    self.atom(token, &mut cell);
                }
                _ => self.prose_token(&token, &mut cell),
            }
        };
        self.is_in_maths = true;
        if let Some(Maths { shape: Shape::Words(words), .. }) = cell.last_mut() {
            words.truncate(words.trim_end().len());
        }
        cell.pop_if(|last| matches!(&last.shape, Shape::Words(words) if words.is_empty()));
        (as_figures(cell), end)
    }

    fn comes_to_rule(&mut self) -> bool {
        self.input.skip_blanks();
        let rules = ["hline", "hdashline", "cline", "toprule", "midrule", "bottomrule", "cmidrule"];
        self.input.peek().is_some_and(|next| rules.iter().any(|rule| next.is(rule)))
    }

    /// Passes a group or an environment that is nested too deeply, within its paragraph.
    pub(super) fn skip_what_is_opened(&mut self, opener: &Token) {
        let mut depth = i32::from(matches!(opener.kind, Kind::Open | Kind::Begin(_)));
        while depth > 0
            && !self.input.is_at(&Kind::Par)
            && let Some(token) = self.input.next()
        {
            depth += i32::from(token.kind == Kind::Open || token.is("begin"));
            depth -= i32::from(token.kind == Kind::Close || token.is("end"));
            if token.is("end") {
                self.input.discard("m");
            }
        }
    }

    /// Reads an environment within a formula.
    pub(super) fn inner_environment(&mut self, name: &Name, token: &Token, row: &mut Vec<Maths>) {
        let of_text = environments::of_text(name);
        let is_table = of_text.is_some_and(|(is_table, _)| is_table);
        let known = match of_text {
            Some((_, arguments)) => find("matrix").map(|it| Environment { arguments, ..it }),
            None => find(name),
        };
        if known.is_some_and(|it| it.is_display) {
            self.counters.give_up("equation");
        }
        if known.is_none() {
            row.push(Maths::new(Shape::Unknown(name.to_string()), token.span));
        }
        if environments::is_drawing(name) {
            self.skip_environment(name, token.span, drop);
            return;
        }
        let Some(Environment { grid, arguments, brackets, .. }) = known.or(find("pmatrix")) else {
            return;
        };
        let is_array = is_table || arguments == "pm" && grid == GridKind::Matrix;
        let mut columns = match arguments {
            _ if is_array => self.pattern(arguments),
            "o" if of_text.is_none() => {
                let pattern = self.input.optional().unwrap_or_default();
                self.columns(&pattern)
            }
            _ => {
                self.input.discard(arguments);
                Columns::default()
            }
        };
        columns.text_from = of_text.map(|_| 0).or(name.ends_with("cases*").then_some(1));
        let (mut rows, end) = self.rows(&columns);
        rows.ruling = GridStyle { level: rows.ruling.level, ..columns.ruling };
        if !is_array && let [only] = rows.ruling.columns[..] {
            rows.ruling.columns = vec![only; rows.cells.iter().map(Vec::len).max().unwrap_or(0)];
        }
        match end {
            Some(Token { kind: Kind::End(ended), .. }) if ended == *name => {}
            other => {
                self.fault(Fault::Unclosed(format!("\\begin{{{name}}}")), token.span);
                self.input.pending.extend(other);
            }
        }
        let grid = if (is_array || of_text.is_some()) && holds_equations(&rows, row) {
            GridKind::Aligned
        } else {
            grid
        };
        let bracket = |text: &str, span| (!text.is_empty()).then(|| Maths::symbols(text, span));
        // Boxes of text stand apart, so that the last figure of one is no part of the next.
        let is_sign = |it: &Maths| matches!(&it.shape, Shape::Symbols(text) if !text.ends_with(char::is_alphanumeric));
        if of_text.is_some() && row.last().is_some_and(|last| !is_sign(last)) {
            row.push(Maths::new(Shape::Space(Space::Wide), token.span));
        }
        row.extend(bracket(brackets[0], token.span));
        row.extend(joined(grid, rows, self.since(token)));
        row.extend(bracket(brackets[1], self.input.last));
    }
}

/// An array with no bracket before it and a relation in every row lines up equations.
fn holds_equations(rows: &Rows, before: &[Maths]) -> bool {
    let has = |maths: &Maths, signs: &str| matches!(&maths.shape, Shape::Symbols(text) if text.contains(|c| signs.contains(c)));
    !before.last().is_some_and(|last| has(last, "([{|"))
        && rows.cells.iter().all(|row| row.iter().flatten().any(|maths| has(maths, "=≈≡<>≤≥")))
}

/// A cell of text that has no letter is taken as maths, so that a sum set out in rows is read.
fn as_figures(cell: Vec<Maths>) -> Vec<Maths> {
    match &cell[..] {
        [Maths { shape: Shape::Words(text), span, .. }] if !text.contains(char::is_alphabetic) => {
            let shape = |c: char| {
                if c == ' ' { Shape::Space(Space::Word) } else { Shape::Symbols(c.into()) }
            };
            text.chars().map(|c| Maths::new(shape(c), *span)).collect()
        }
        _ => cell,
    }
}

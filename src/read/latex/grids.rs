//! Rows and columns in formulas.

use super::commands::{self, Action};
use super::token::{Kind, Name, Token, spelling};
use super::{Reader, environments};
use crate::document::{Align, Fault, Grid, Maths, Ruling, Shape, Span};

/// Any further columns of an array are centred.
const MOST_COLUMNS: usize = 100;

#[derive(Default)]
pub struct Rows {
    pub cells: Vec<Vec<Vec<Maths>>>,
    pub ruling: Ruling,
}

#[derive(Clone, Copy)]
pub struct Environment {
    pub grid: Grid,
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
    let matrix = |brackets| Environment { brackets, ..plain(Grid::Matrix, false, position) };
    Some(match &*name.trim_end_matches('*').replace("NiceM", "m") {
        "equation" | "displaymath" | "math" | "align" | "flalign" | "gather" | "eqnarray" => {
            plain(Grid::Aligned, true, "")
        }
        "alignat" | "xalignat" | "xxalignat" => plain(Grid::Aligned, true, "m"),
        "IEEEeqnarray" | "empheq" => plain(Grid::Aligned, true, "om"),
        "dmath" => plain(Grid::Aligned, true, "o"),
        "multline" => plain(Grid::Continued, true, ""),
        "multlined" => plain(Grid::Continued, false, "pl"),
        "split" | "aligned" | "gathered" | "lgathered" | "rgathered" => {
            plain(Grid::Aligned, false, "p")
        }
        "alignedat" | "IEEEeqnarraybox" => plain(Grid::Aligned, false, "pm"),
        "cases" | "dcases" => plain(Grid::Cases, false, ""),
        "rcases" | "drcases" => Environment { arguments: "", ..matrix(["", "}"]) },
        "array" | "subarray" => plain(Grid::Matrix, false, "pm"),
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
pub fn joined(grid: Grid, Rows { mut cells, ruling }: Rows, span: Span) -> Vec<Maths> {
    match &mut cells[..] {
        [] => Vec::new(),
        [row] if row.len() == 1 && matches!(grid, Grid::Aligned | Grid::Continued) => row.remove(0),
        _ => ruling.on(vec![Maths::new(Shape::Grid(grid, cells), span)]),
    }
}

/// How a pattern such as `l|rr` aligns each column.
pub fn columns(pattern: &[Token]) -> Vec<Align> {
    let mut ruling = Ruling::default();
    add_columns(pattern, &mut ruling, true);
    ruling.columns
}

/// Adds the columns and upright rules of a pattern such as `r|*{2}{c}@{}l`.
fn add_columns(pattern: &[Token], ruling: &mut Ruling, may_repeat: bool) {
    let mut depth = 0;
    let mut parts = pattern.split_inclusive(|token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth == 0
    });
    let mut declared = None;
    while let Some(part) = parts.next().filter(|_| ruling.columns.len() < MOST_COLUMNS) {
        match part[0].character() {
            Some('>') => {
                let code = parts.next().unwrap_or_default();
                let known = [("centering", Align::Centre), ("raggedleft", Align::Right)];
                declared = known
                    .into_iter()
                    .find(|(name, _)| code.iter().any(|token| token.is(name)))
                    .map(|(_, align)| align);
            }
            Some('[') => drop(parts.find(|part| part[0].character() == Some(']'))),
            Some(letter) if letter.is_ascii_alphabetic() => {
                ruling.columns.push(declared.take().unwrap_or(match letter {
                    'l' | 'p' | 'm' | 'b' | 'L' | 'J' | 'X' => Align::Left,
                    'r' | 'R' => Align::Right,
                    _ => Align::Centre,
                }));
            }
            Some('|') => ruling.upright.push(ruling.columns.len()),
            Some('*') if may_repeat => {
                let count = parts.next().and_then(|count| spelling(count).parse().ok());
                let ([_, repeated @ .., _] | repeated) = parts.next().unwrap_or_default();
                for _ in 0..count.unwrap_or(1).min(MOST_COLUMNS) {
                    add_columns(repeated, ruling, false);
                }
            }
            _ => {}
        }
    }
}

impl Reader<'_, '_> {
    /// Reads rows, and gives the token that ends them.
    pub(super) fn rows(&mut self) -> (Rows, Option<Token>) {
        let (mut rows, mut cells) = (Rows::default(), Vec::with_capacity(1));
        loop {
            if cells.is_empty() && self.comes_to_rule() {
                rows.ruling.level.push(rows.cells.len());
            }
            let (cell, end) = self.row();
            cells.push(cell);
            if end.as_ref().is_some_and(|end| end.kind == Kind::Ampersand) {
                continue;
            }
            let row = std::mem::take(&mut cells);
            rows.cells.extend(row.iter().any(|cell| !cell.is_empty()).then_some(row));
            match end.as_ref().and_then(|end| commands::find(end.name()?)) {
                // After a space, a bracket belongs to the next row unless it holds a length.
                Some(known) if known.action == Action::Row => self.input.discard(known.arguments),
                _ => return (rows, end),
            }
        }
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
        let known = find(if name.starts_with("tabular") { "array" } else { name });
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
        let is_array = arguments == "pm" && grid == Grid::Matrix;
        let pattern = match arguments {
            _ if is_array => {
                self.input.discard("p");
                self.input.argument()
            }
            "o" => self.input.optional().unwrap_or_default(),
            _ => {
                self.input.discard(arguments);
                Vec::new()
            }
        };
        let (mut rows, end) = self.rows();
        add_columns(&pattern, &mut rows.ruling, true);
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
        let grid = if is_array && holds_equations(&rows, row) { Grid::Aligned } else { grid };
        let bracket = |text: &str, span| (!text.is_empty()).then(|| Maths::symbols(text, span));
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

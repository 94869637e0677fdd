//! Cutting a formula into clauses: at commas and words, and along its rows and columns.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use crate::document::{Content, Document, Inset, Maths, Shape};
use crate::notation::{Kind, Token, formula};

/// In tokens. Longer words beside a row are read like any others.
const LONGEST_REMARK: usize = 50;

/// A row that opens with an operator carries on the clause that stands above it.
pub fn clauses(tokens: &[Token]) -> Vec<Vec<Token>> {
    if !tokens
        .iter()
        .any(|it| matches!(it.kind, Kind::Gap | Kind::Row | Kind::Break | Kind::Sign(',')))
    {
        return Vec::from_iter((!tokens.is_empty()).then(|| tokens.to_vec()));
    }
    let mut cutter = ClauseCutter::default();
    let mut rest = tokens;
    while !rest.is_empty() {
        let skipped = cutter.remark_beside_row(rest);
        if skipped == 0 {
            cutter.take(rest);
        }
        rest = &rest[skipped.max(1)..];
    }
    cutter.clauses.into_iter().map(|clause| clause.tokens).collect()
}

/// What a claim in a formula reaches over and does not check: labels, remarks and other columns.
pub fn interruptions(document: &Document, inset: &Inset) -> Vec<Range<usize>> {
    let Content::Formula { maths, .. } = &inset.content else { return Vec::new() };
    let mut found = Vec::new();
    add_asides(maths, &mut found);
    for clause in clauses(&formula::tokens(&document.text, maths)) {
        let mut end = clause[0].range.start;
        // The edges of a matrix's rows and cells print nothing, and have no place among its entries.
        for Token { range, .. } in clause.into_iter().filter(|token| !token.range.is_empty()) {
            let between = document.text.get(end..range.start).unwrap_or_default();
            found.extend(between.contains(char::is_alphanumeric).then_some(end..range.start));
            end = end.max(range.end);
        }
    }
    found.into_iter().sorted_by_key(|range| range.start).collect()
}

fn add_asides(row: &[Maths], found: &mut Vec<Range<usize>>) {
    for maths in row {
        match &maths.shape {
            Shape::Aside(_) => found.push(maths.range.clone()),
            shape => shape.rows().for_each(|row| add_asides(row, found)),
        }
    }
}

struct Cut {
    tokens: Vec<Token>,
    first_column: usize,
}

#[derive(Default)]
struct Cell {
    /// The clause that a row below would carry on. There is none if that is in doubt.
    clause: Option<usize>,
    has_relation: bool,
    /// Whether something has been set apart from its relation, by a wide space.
    has_aside: bool,
}

/// The space since the last token.
#[derive(Clone, Copy, Default)]
struct Spacing {
    has_row: bool,
    /// How many columns and wide spaces follow any new row.
    gaps: usize,
}

#[derive(Default)]
struct ClauseCutter {
    clauses: Vec<Cut>,
    /// The clause under way.
    current: Option<usize>,
    depth: i32,
    spacing: Spacing,
    column: usize,
    /// The cells of this row that hold something, by column, and those of the row above.
    row: BTreeMap<usize, Cell>,
    above: BTreeMap<usize, Cell>,
}

impl ClauseCutter {
    /// The length of any words that stand apart at the end of a row, and relate nothing.
    fn remark_beside_row(&self, rest: &[Token]) -> usize {
        if rest[0].kind != Kind::Break || self.spacing.gaps == 0 {
            return 0;
        }
        let mut kinds = rest.iter().take(LONGEST_REMARK).map(|token| &token.kind);
        let end = kinds.find_position(|kind| **kind == Kind::Row || kind.is_relation());
        end.filter(|(_, kind)| **kind == Kind::Row).map_or(0, |(length, _)| length)
    }

    /// Takes the first of some tokens.
    fn take(&mut self, rest: &[Token]) {
        let token = &rest[0];
        // The edges of a grid and of its cells print nothing.
        let is_edge = token.range.is_empty() && self.depth == 0;
        match token.kind {
            Kind::Row => self.end_row(),
            Kind::Gap => {
                self.spacing.gaps += 1;
                self.column += usize::from(is_edge);
            }
            Kind::Break if is_edge => {
                *self = Self { clauses: std::mem::take(&mut self.clauses), ..Self::default() };
            }
            Kind::Break | Kind::Sign(',') if self.depth == 0 => self.break_off(),
            _ => self.go_on(rest),
        }
    }

    /// A row that holds only words leaves the columns as they were.
    fn end_row(&mut self) {
        self.spacing = Spacing { has_row: true, gaps: 0 };
        if self.depth == 0 {
            let (row, last_column) =
                (std::mem::take(&mut self.row), std::mem::take(&mut self.column));
            if !row.is_empty() && (last_column > 0 || self.current.is_some())
                || self.above.is_empty()
            {
                self.above = row;
            }
        }
    }

    /// Words that touch a clause may be its unit, so a later row cannot be compared with it.
    fn break_off(&mut self) {
        let (ended, spacing) = (self.current.take(), std::mem::take(&mut self.spacing));
        if spacing.gaps > 0 {
            self.set_apart();
        } else if !self.row.get(&self.column).is_some_and(|cell| cell.has_aside) {
            let cells = self.row.values_mut().rev();
            let own = cells.take_while(|cell| ended.is_some() && cell.clause == ended);
            own.for_each(|cell| cell.clause = None);
        }
    }

    fn set_apart(&mut self) {
        self.row.entry(self.column).and_modify(|cell| cell.has_aside |= cell.has_relation);
    }

    fn go_on(&mut self, rest: &[Token]) {
        let (token, spacing) = (&rest[0], std::mem::take(&mut self.spacing));
        let last = self.current.and_then(|clause| self.clauses[clause].tokens.last());
        let is_awaited = last.is_some_and(|last| last.kind.is_operator());
        let is_spaced = !is_awaited && (spacing.has_row || spacing.gaps > 0);
        let starts_column = token.kind.is_relation() && !spacing.has_row && spacing.gaps == 2;
        let is_unrelated = self.row.values().rev().take(LONGEST_REMARK).all(|it| !it.has_relation);
        let is_term = is_spaced && !spacing.has_row && is_unrelated && is_term_in_cell(rest);
        let is_parted = is_spaced && !is_term && (starts_column || !carries_on(rest, spacing));
        match (self.depth, is_parted) {
            (0, true) => {
                self.set_apart();
                self.current = self.own_column_above().filter(|_| starts_column);
            }
            (0, false) if is_spaced && (spacing.has_row || self.clauses.is_empty()) => {
                self.current = self.clause_above();
                let is_aligned = self.column > 0 || !self.above.is_empty();
                if self.current.is_none() && is_aligned && token.kind.is_relation() {
                    // Its left side is in doubt, so the relation counts as unread.
                    self.push(token.as_kind(Kind::Unreadable));
                }
            }
            (_, true) if spacing.has_row => self.push(token.as_kind(Kind::Break)),
            _ => {}
        }
        self.push(token.clone());
    }

    /// A sign may be set on either side of an `&`.
    fn clause_above(&self) -> Option<usize> {
        let columns = [self.column, self.column.wrapping_sub(1), self.column + 1];
        columns.iter().find_map(|column| self.above.get(column))?.clause
    }

    /// The clause above, if its left side is in the cell that this row leaves empty.
    fn own_column_above(&self) -> Option<usize> {
        let clause = self.above.get(&self.column)?.clause?;
        (self.clauses[clause].first_column + 1 == self.column).then_some(clause)
    }

    fn push(&mut self, token: Token) {
        let clause = *self.current.get_or_insert_with(|| {
            self.clauses.push(Cut { tokens: Vec::new(), first_column: self.column });
            self.clauses.len() - 1
        });
        let cell = self.row.entry(self.column).or_default();
        let relates = token.kind.is_relation() && self.depth == 0;
        if !cell.has_aside {
            (cell.clause, cell.has_relation) = (Some(clause), cell.has_relation || relates);
        } else if relates {
            cell.clause = None;
        }
        self.depth = (self.depth + token.kind.nesting()).max(0);
        self.clauses[clause].tokens.push(token);
    }
}

/// Whether some tokens open with one subtracted term that fills its cell, as in column working.
fn is_term_in_cell(rest: &[Token]) -> bool {
    let ends = |token: &&Token| {
        matches!(token.kind, Kind::Gap | Kind::Row | Kind::Relation(_) | Kind::Sign('+' | '-'))
    };
    let end = rest[1..].iter().take(LONGEST_REMARK).find(ends);
    rest[0].kind == Kind::Sign('-')
        && end.is_some_and(|it| it.kind == Kind::Gap && it.range.is_empty())
}

/// Whether the first of some tokens goes on from what stands before a space.
fn carries_on(rest: &[Token], spacing: Spacing) -> bool {
    match rest[0].kind {
        // A minus does if it is indented, or if its row says nothing by itself.
        Kind::Sign('-') => {
            let mut row = rest.iter().take_while(|token| token.kind != Kind::Row);
            spacing.has_row && (spacing.gaps > 0 || !row.any(|token| token.kind.is_relation()))
        }
        Kind::Sign('(') => rest.get(1).is_some_and(|next| next.kind == Kind::Mod),
        ref kind => kind.is_operator(),
    }
}

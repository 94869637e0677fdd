//! Cells, their neighbours, and the regions that they make.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use itertools::{Itertools, iproduct};

use crate::figure::Spot;
pub use crate::puzzles::Cell;
use crate::puzzles::Value;

impl Cell {
    /// The four cells that share a side with it, clockwise from above.
    #[inline]
    pub fn sides(self) -> [Self; 4] {
        [Self(-1, 0), Self(0, 1), Self(1, 0), Self(0, -1)].map(|step| self + step)
    }

    /// The eight cells that touch it, row by row.
    pub fn around(self) -> impl Iterator<Item = Self> {
        let block = iproduct!(-1..=1, -1..=1).map(move |(down, right)| self + Self(down, right));
        block.filter(move |cell| *cell != self)
    }
}

impl Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, step: Self) -> Self {
        Self(self.0 + step.0, self.1 + step.1)
    }
}

impl Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

/// It reads `7,3` and `(7, 3)`.
impl FromStr for Cell {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.trim().trim_start_matches('(').trim_end_matches(')').split(',');
        match parts.map(|part| part.trim().parse::<i16>()).collect_tuple() {
            Some((Ok(row), Ok(column))) => Ok(Self(row.into(), column.into())),
            _ => Err("give a row and a column, such as 7,3"),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.0, self.1)
    }
}

impl From<Cell> for Value {
    fn from(Cell(row, column): Cell) -> Self {
        (row, column).into()
    }
}

/// Its centre, with one unit to a cell.
impl Spot for Cell {
    fn xy(&self) -> (f64, f64) {
        (self.1.into(), (-self.0).into())
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    rows: i32,
    columns: i32,
}

impl Board {
    /// A board of so many rows and columns.
    pub const fn new(rows: i32, columns: i32) -> Self {
        Self { rows, columns }
    }

    /// A board of as many rows as columns.
    pub const fn square(side: i32) -> Self {
        Self::new(side, side)
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        iproduct!(1..=self.rows, 1..=self.columns).map(|(row, column)| Cell(row, column))
    }

    /// Its rows, its columns and, if it is square, its two long diagonals.
    pub fn lines(self) -> Vec<Vec<Cell>> {
        let line = |is_in: &dyn Fn(&Cell) -> bool| self.cells().filter(is_in).collect_vec();
        let rows = (1..=self.rows).map(|row| line(&|cell| cell.0 == row));
        let columns = (1..=self.columns).map(|column| line(&|cell| cell.1 == column));
        let diagonals =
            [line(&|cell| cell.0 == cell.1), line(&|cell| cell.0 + cell.1 == self.rows + 1)];
        rows.chain(columns)
            .chain(diagonals.into_iter().filter(|_| self.rows == self.columns))
            .collect()
    }

    /// Whether a cell is on it.
    #[inline]
    pub fn contains(self, Cell(row, column): Cell) -> bool {
        (1..=self.rows).contains(&row) && (1..=self.columns).contains(&column)
    }

    /// A cell's place among [`Self::cells`], from 0. It panics if the cell is off the board.
    pub fn index(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "{cell} is off the board");
        ((cell.0 - 1) * self.columns + cell.1 - 1) as usize
    }

    /// The cells on the board that share a side with one.
    pub fn sides(self, cell: Cell) -> impl Iterator<Item = Cell> {
        cell.sides().into_iter().filter(move |next| self.contains(*next))
    }

    /// The cells on the board that touch one.
    pub fn around(self, cell: Cell) -> impl Iterator<Item = Cell> {
        cell.around().filter(move |next| self.contains(*next))
    }
}

/// Parts some cells into those that are joined side to side, in the order of their first cells.
pub fn regions(cells: impl IntoIterator<Item = Cell>) -> Vec<BTreeSet<Cell>> {
    let (mut left, mut regions) = (BTreeSet::from_iter(cells), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut region, mut edge) = (BTreeSet::new(), vec![first]);
        while let Some(cell) = edge.pop() {
            region.insert(cell);
            edge.extend(cell.sides().into_iter().filter(|next| left.remove(next)));
        }
        regions.push(region);
    }
    regions
}

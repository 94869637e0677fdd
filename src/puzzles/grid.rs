//! A rectangle of cells as a value: a sudoku, a magic square, a position on a board.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use itertools::{Itertools, iproduct};

use super::Value;
use crate::figure::{Figure, Fill, Pen};

/// A row and a column, from `Cell(1, 1)` at the top left; or a step from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub i32, pub i32);

impl From<(i32, i32)> for Cell {
    fn from((row, column): (i32, i32)) -> Self {
        Self(row, column)
    }
}

/// Rows of cells, each blank or a value. It can be an answer, a fact or a parameter.
///
/// ```
/// use verify::prelude::*;
/// let givens: Grid = "1..4/..1./.1../4..1".parse().unwrap();
/// assert_eq!(givens.number((1, 4)), Some(4));
/// assert_eq!(givens.with_boxes(2, 2).number((1, 2)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) rows: Vec<Vec<Option<Value>>>,
    boxes: Option<(usize, usize)>,
    shaded: BTreeSet<Cell>,
}

impl Grid {
    /// A grid of these rows. `None`, `""` and `"."` are blanks, and so is the end of a short row.
    pub fn new(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Value>>>) -> Self {
        let blanks = [None::<Value>.into(), "".into(), ".".into()];
        let cell = |value: Value| Some(value).filter(|value| !blanks.contains(value));
        let rows = rows.into_iter().map(|row| row.into_iter().map(|it| cell(it.into())).collect());
        let mut rows: Vec<Vec<_>> = rows.collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        rows.retain(|_| width > 0);
        rows.iter_mut().for_each(|row| row.resize(width, None));
        Self { rows, boxes: None, shaded: BTreeSet::new() }
    }

    /// A grid of these cells, `width` to a row.
    pub fn from_rows_of(width: usize, cells: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self::new(&cells.into_iter().chunks(width.max(1)))
    }

    /// Rules it into boxes of so many rows and columns, as a sudoku is.
    #[must_use]
    pub fn with_boxes(self, height: usize, width: usize) -> Self {
        Self { boxes: Some((height, width)), ..self }
    }

    /// Shades some cells.
    #[must_use]
    pub fn shaded(mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.shaded.extend(cells.into_iter().map(Into::into));
        self
    }

    /// How many rows it has.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    /// Every cell, blank or not, row by row from `Cell(1, 1)`.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        iproduct!(1..=self.height() as i32, 1..=self.width() as i32).map(Cell::from)
    }

    /// The whole number in a cell, if it has one.
    pub fn number(&self, cell: impl Into<Cell>) -> Option<i64> {
        self.text(cell)?.parse().ok()
    }

    /// What a cell prints, unless it is blank or outside the grid.
    pub fn text(&self, cell: impl Into<Cell>) -> Option<String> {
        let Cell(row, column) = cell.into();
        let index = |place: i32| usize::try_from(place).ok()?.checked_sub(1);
        self.rows.get(index(row)?)?.get(index(column)?)?.as_ref().map(Value::to_string)
    }

    /// Whether their cells are the same. Boxes and shading are only how a grid is drawn.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let mut pairs = self.rows.iter().flatten().zip(other.rows.iter().flatten());
        (self.height(), self.width()) == (other.height(), other.width())
            && pairs.all(|pair| match pair {
                (Some(a), Some(b)) => a.agrees_with(b),
                (a, b) => a == b,
            })
    }

    /// Each row, with what `show` makes of a cell's text and of whether it is shaded.
    pub(crate) fn shown<T>(&self, show: impl Fn(Option<String>, bool) -> T) -> Vec<Vec<T>> {
        let cells = self.cells().map(|cell| show(self.text(cell), self.shaded.contains(&cell)));
        cells.chunks(self.width().max(1)).into_iter().map(Iterator::collect).collect()
    }

    /// How many rows come before each rule between boxes, and then the same for columns.
    pub(crate) fn box_rules(&self) -> [Vec<usize>; 2] {
        let (height, width) = self.boxes.unwrap_or_default();
        [(self.height(), height), (self.width(), width)]
            .map(|(all, each)| (1..all).filter(|before| before.is_multiple_of(each)).collect())
    }

    /// Its size, and then its rows in plain text. Shaded cells stand in square brackets.
    pub(crate) fn to_text(&self, indent: &str) -> String {
        let rows = self.shown(|text, is_shaded| {
            let text = text.unwrap_or(".".into());
            if is_shaded { format!("[{text}]") } else { text }
        });
        let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let [level, upright] = self.box_rules();
        let mut text = format!("a grid, {} by {}", self.height(), self.width());
        for (i, row) in rows.iter().enumerate() {
            let bar = |j: usize| if upright.contains(&j) { "| " } else { "" };
            let mut cells = row.iter().enumerate().map(|(j, it)| format!("{}{it:^width$}", bar(j)));
            let line = cells.join(" ");
            if level.contains(&i) {
                text += &format!("\n{indent}{}", "-".repeat(line.chars().count()));
            }
            text += &format!("\n{indent}{}", line.trim_end());
        }
        text
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        let shaded = self.cells().filter(|cell| self.shaded.contains(cell));
        serde_json::json!({
            "rows": self.shown(|text, _| text),
            "boxes": self.boxes,
            "shaded": shaded.map(|Cell(row, column)| [row, column]).collect_vec(),
        })
    }
}

/// Rows are parted by `/`, and `.` is a blank. Cells are parted by commas or spaces, or else are
/// one character each.
impl FromStr for Grid {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lines = text.trim().split(['/', '\n']).map(str::trim).collect_vec();
        let is_parted = lines.iter().any(|line| line.contains([',', ' ', '\t']));
        let cells = |line: &&str| -> Vec<Value> {
            if !is_parted {
                return line.chars().map(|c| Value::typed(&c.to_string())).collect();
            }
            let pieces = line.split_terminator(',');
            let pieces = pieces.map(|piece| if piece.trim().is_empty() { "." } else { piece });
            pieces.flat_map(str::split_whitespace).map(Value::typed).collect()
        };
        let rows = lines.iter().map(cells).collect_vec();
        let width = rows[0].len();
        match rows.iter().map(Vec::len).find_position(|length| *length != width) {
            _ if width == 0 => Err("give rows parted by `/`, such as 1.3/.2./3.1".into()),
            Some((i, length)) => {
                Err(format!("row {} is {length} wide, but row 1 is {width} wide", i + 1))
            }
            None => Ok(Self::new(rows)),
        }
    }
}

/// On one line, as it is typed.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.shown(|text, _| text.unwrap_or(".".into()));
        let is_compact = rows.iter().flatten().all(|cell| cell.chars().count() == 1);
        let end = if !is_compact && self.width() == 1 { "," } else { "" };
        let mut lines = rows.iter().map(|row| row.join(if is_compact { "" } else { " " }) + end);
        f.write_str(&lines.join(if is_compact { "/" } else { " / " }))
    }
}

impl Figure {
    /// A figure of a grid, with its boxes and shading. A cell is one unit wide.
    pub fn grid(grid: &Grid) -> Self {
        let (height, width) = (grid.height(), grid.width());
        let longest =
            grid.cells().filter_map(|it| grid.text(it)).map(|it| it.chars().count()).max();
        let scale = 18.0 + 9.0 * longest.unwrap_or(0).max(2) as f64;
        let mut figure = Self::new(format!("A grid, {height} by {width}"), scale);
        let corner = |row: f64, column: f64| (column + 0.5, -row - 0.5);
        for cell in grid.cells() {
            let (row, column) = (f64::from(cell.0), f64::from(cell.1));
            let corners = [(1.0, 1.0), (1.0, 0.0), (0.0, 0.0), (0.0, 1.0)];
            let fill = if grid.shaded.contains(&cell) { Fill::Grey } else { Fill::White };
            figure.tile(corners.map(|(up, left)| corner(row - up, column - left)), fill);
            grid.text(cell).into_iter().for_each(|text| _ = figure.label((column, -row), text));
        }
        let [level, upright] = grid.box_rules();
        for row in level.into_iter().chain([0, height]).map(|row| row as f64) {
            figure.line([corner(row, 0.0), corner(row, width as f64)], Pen::Bold);
        }
        for column in upright.into_iter().chain([0, width]).map(|column| column as f64) {
            figure.line([corner(0.0, column), corner(height as f64, column)], Pen::Bold);
        }
        figure
    }
}

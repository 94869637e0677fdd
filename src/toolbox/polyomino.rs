//! Shapes made of cells, and the ways to lay them down.

use std::collections::BTreeSet;
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};
use foldhash::{HashMap, HashSet};
use itertools::{Itertools, iproduct};

use super::{Cell, Symmetry};

const LARGEST: usize = 12;

/// Some cells, slid until they touch row 1 and column 1. They need not be joined.
///
/// Its methods take the `ways` that it may be moved: [`Symmetry::turns`], [`Symmetry::all`], or
/// `Symmetry::all().take(1)` if it may only slide.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Polyomino(Vec<Cell>);

impl Polyomino {
    /// The shape of some cells, wherever they are.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = BTreeSet::from_iter(cells);
        let corner = cells.iter().copied().reduce(|a, b| Cell(a.0.min(b.0), a.1.min(b.1)));
        Self(cells.iter().map(|&cell| cell - corner.unwrap_or(cell) + Cell(1, 1)).collect())
    }

    /// The normal forms of all joined shapes of a size, which must be from 1 to 12.
    pub fn all(size: usize, ways: impl IntoIterator<Item = Symmetry>) -> Result<Vec<Self>> {
        ensure!((1..=LARGEST).contains(&size), "the size must be from 1 to {LARGEST}, not {size}");
        let ways = Vec::from_iter(ways);
        let mut shapes = BTreeSet::from([Self::new([Cell(1, 1)])]);
        for _ in 1..size {
            for Self(cells) in std::mem::take(&mut shapes) {
                let edge = cells.iter().flat_map(|cell| cell.sides());
                for new in edge.filter(|cell| !cells.contains(cell)).unique() {
                    let grown = Self::new(cells.iter().copied().chain([new]));
                    shapes.insert(grown.normal(ways.iter().copied()));
                }
            }
        }
        Ok(shapes.into_iter().collect())
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// The different shapes that it can become.
    pub fn images(&self, ways: impl IntoIterator<Item = Symmetry>) -> Vec<Self> {
        let image = |way: Symmetry| Self::new(self.0.iter().map(|&cell| way.of(cell)));
        ways.into_iter().map(image).sorted().dedup().collect()
    }

    /// The least of its images, which is the same for them all.
    pub fn normal(&self, ways: impl IntoIterator<Item = Symmetry>) -> Self {
        self.images(ways).into_iter().next().unwrap_or_else(|| self.clone())
    }

    /// Each set of a board's cells that it can cover. The board may be of any shape.
    pub fn placings(
        &self,
        board: impl IntoIterator<Item = Cell>,
        ways: impl IntoIterator<Item = Symmetry>,
    ) -> Vec<Vec<Cell>> {
        let board = BTreeSet::from_iter(board);
        let place = |(Self(cells), &at): (Self, &Cell)| {
            let first = *cells.first()?;
            cells.iter().map(|&cell| board.get(&(cell - first + at)).copied()).collect()
        };
        iproduct!(self.images(ways), &board).filter_map(place).collect()
    }
}

/// It reads a picture, with `#` for a cell and `.` for a gap. Rows end at `/` or white space.
impl FromStr for Polyomino {
    type Err = Error;

    fn from_str(picture: &str) -> Result<Self> {
        let mut cells = Vec::new();
        for (row, marks) in (1..).zip(picture.replace('/', " ").split_whitespace()) {
            for (column, mark) in (1..).zip(marks.chars()) {
                match mark {
                    '#' => cells.push(Cell(row, column)),
                    '.' => {}
                    _ => bail!("row {row} of the picture has {mark:?}; draw with # and ."),
                }
            }
        }
        ensure!(!cells.is_empty(), "the picture has no #");
        Ok(Self::new(cells))
    }
}

/// One list of cells, moved so that some of it lies on another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlap {
    /// How it is first moved about `Cell(0, 0)`.
    pub way: Symmetry,
    /// How far it then slides.
    pub shift: Cell,
    /// For each cell of the upper list, the place in the lower of the cell that it lands on.
    pub to: Vec<Option<usize>>,
    /// For each cell of the lower list, the place in the upper of the cell that lands on it.
    pub from: Vec<Option<usize>>,
}

/// Every motion that lays at least one of the `upper` cells on one of the `lower`.
pub fn overlaps(
    upper: &[Cell],
    lower: &[Cell],
    ways: impl IntoIterator<Item = Symmetry>,
) -> Vec<Overlap> {
    let places = |cells: &[Cell]| cells.iter().copied().zip(0..).collect::<HashMap<Cell, usize>>();
    let (below, mut overlaps) = (places(lower), Vec::new());
    for way in ways {
        let turned = upper.iter().map(|&cell| way.of(cell)).collect_vec();
        let above = places(&turned);
        let shifts: HashSet<Cell> = iproduct!(lower, &turned).map(|(&a, &b)| a - b).collect();
        overlaps.extend(shifts.into_iter().sorted().map(|shift| Overlap {
            way,
            shift,
            to: turned.iter().map(|&cell| below.get(&(cell + shift)).copied()).collect(),
            from: lower.iter().map(|&cell| above.get(&(cell - shift)).copied()).collect(),
        }));
    }
    overlaps
}

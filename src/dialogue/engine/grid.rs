//! Every combination of the variables' values, laid out in rows and columns.
//!
//! The first dimensions are the digits of the row's number, and the rest those of the column's.

use std::ops::Range;

use super::arithmetic::Arithmetic;
use super::bounds::Bounds;
use super::term::{Operation, Term};

pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;

/// Some rows and some columns.
pub type Region = [Range<u64>; 2];

#[derive(Clone, Default)]
pub struct WorldGrid {
    pub(super) dimensions: Vec<Dimension>,
    /// The number of rows, and of columns.
    pub(super) extent: [u64; 2],
    fold: Option<Fold>,
}

/// A long last dimension, laid out as two more after it, so that a lone variable fills its tiles.
#[derive(Clone)]
struct Fold {
    dimension: usize,
    position: Term,
    /// False in the places that are left over at the end.
    is_inside: Term,
}

#[derive(Clone, Copy)]
pub struct Dimension {
    /// `ROWS` or `COLUMNS`.
    pub axis: usize,
    /// How far apart along the axis its successive values are.
    pub stride: u64,
    pub size: u64,
}

impl WorldGrid {
    /// The grid with dimensions of these sizes, unless an axis would outgrow 63 bits.
    pub fn new(sizes: &[u64], least_columns: u64) -> Option<WorldGrid> {
        let (&last, others) = sizes.split_last()?;
        let rows = others.iter().fold(1, |rows: u64, &size| rows.saturating_mul(size));
        if rows >= least_columns || last < least_columns.saturating_pow(2) || last > 1 << 56 {
            return WorldGrid::laid_out(sizes, least_columns);
        }
        let (dimension, lines) = (others.len(), last.div_ceil(64));
        let place = Term::position(dimension + 1, lines as i64 - 1)
            .apply(Arithmetic::Multiply, &Term::number(64))
            .apply(Arithmetic::Add, &Term::position(dimension + 2, 63));
        let position = place.apply(Arithmetic::Min, &Term::number(last as i64 - 1));
        let fold = Fold { dimension, position, is_inside: place.less(&Term::number(last as i64)) };
        let grid = WorldGrid::laid_out(&[others, &[1, lines, 64]].concat(), 64)?;
        Some(WorldGrid { fold: Some(fold), ..grid })
    }

    fn laid_out(sizes: &[u64], least_columns: u64) -> Option<WorldGrid> {
        let mut grid = WorldGrid { extent: [1, 1], ..WorldGrid::default() };
        for &size in sizes.iter().rev() {
            let axis = if grid.extent[COLUMNS] < least_columns { COLUMNS } else { ROWS };
            grid.dimensions.push(Dimension { axis, stride: grid.extent[axis], size });
            grid.extent[axis] = grid.extent[axis].checked_mul(size).filter(|&n| n < 1 << 63)?;
        }
        grid.dimensions.reverse();
        Some(grid)
    }

    /// What stands for a term, if it is the position along a folded dimension.
    pub(super) fn unfolded(&self, term: &Term) -> Option<&Term> {
        let Fold { dimension, position, .. } = self.fold.as_ref()?;
        matches!(term.operation(), Operation::Position(at) if at == dimension).then_some(position)
    }

    /// Where the grid has a combination of values.
    pub(super) fn is_inside(&self) -> Term {
        self.fold.as_ref().map_or(Term::truth(true), |fold| fold.is_inside.clone())
    }

    /// Turns rows or columns, whichever the dimension belongs to, into positions along it.
    #[inline]
    pub(super) fn positions(&self, dimension: usize, places: &[[u64; 64]; 2], out: &mut [i64; 64]) {
        let Dimension { axis, stride, size } = self.dimensions[dimension];
        let lanes = out.iter_mut().zip(&places[axis]);
        if size == self.extent[axis] {
            lanes.for_each(|(out, &place)| *out = place as i64);
        } else if stride.is_power_of_two() && size.is_power_of_two() {
            lanes.for_each(|(out, &place)| *out = (place >> stride.ilog2() & (size - 1)) as i64);
        } else {
            lanes.for_each(|(out, &place)| *out = (place / stride % size) as i64);
        }
    }

    /// Bounds on the position along a dimension, within some rows and columns.
    pub(super) fn bounds(&self, dimension: usize, region: &Region) -> Bounds {
        let Dimension { axis, stride, size } = self.dimensions[dimension];
        let (first, last) = (region[axis].start / stride, (region[axis].end - 1) / stride);
        let wraps = first / size != last / size;
        let (low, high) = if wraps { (0, size - 1) } else { (first % size, last % size) };
        Bounds { low: low as i64, high: high as i64 }
    }
}

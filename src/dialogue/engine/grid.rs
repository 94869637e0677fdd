//! Every combination of the variables' values, laid out in rows and columns.
//!
//! The first dimensions are the digits of the row's number, and the rest those of the column's.

use std::ops::Range;

use super::bounds::Bounds;

pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;

#[derive(Clone, Default)]
pub struct Grid {
    pub(super) dimensions: Vec<Dimension>,
    /// The number of rows, and of columns.
    pub(super) extent: [u64; 2],
}

#[derive(Clone, Copy)]
pub struct Dimension {
    /// `ROWS` or `COLUMNS`.
    pub axis: usize,
    /// How far apart along the axis its successive values are.
    pub stride: u64,
    pub size: u64,
}

impl Grid {
    /// The grid with dimensions of these sizes, unless an axis would outgrow 63 bits.
    pub fn new(sizes: &[u64], least_columns: u64) -> Option<Grid> {
        let mut grid = Grid { dimensions: Vec::new(), extent: [1, 1] };
        for &size in sizes.iter().rev() {
            let axis = if grid.extent[COLUMNS] < least_columns { COLUMNS } else { ROWS };
            grid.dimensions.push(Dimension { axis, stride: grid.extent[axis], size });
            grid.extent[axis] = grid.extent[axis].checked_mul(size).filter(|&n| n < 1 << 63)?;
        }
        grid.dimensions.reverse();
        Some(grid)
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
    pub(super) fn bounds(&self, dimension: usize, region: &[Range<u64>; 2]) -> Bounds {
        let Dimension { axis, stride, size } = self.dimensions[dimension];
        let (first, last) = (region[axis].start / stride, (region[axis].end - 1) / stride);
        let wraps = first / size != last / size;
        let (low, high) = if wraps { (0, size - 1) } else { (first % size, last % size) };
        Bounds { low: low as i64, high: high as i64 }
    }
}

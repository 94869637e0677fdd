//! Counts the worlds in each cell as none, one or several. Most of the engine's time is spent here.

use std::cell::Cell;

use super::bounds::Bounds;
use super::keys::Key;
use super::machine::{Lanes, some_lanes};
use super::worlds::ones;

/// The two marks that a cell can bear: a world has been met in it, and a second one has.
pub const ONCE: u8 = 1;
pub const TWICE: u8 = 2;

/// A range with more cells than a tile has worlds is not worth checking for marks.
const MOST_CHECKED: u128 = 4096;

/// A table that tells which cells bear `MARK`, with so many of them to a byte.
#[derive(Clone, Copy)]
pub struct Tally<'a, const MARK: u8, const PER_BYTE: usize> {
    bytes: &'a [Cell<u8>],
    low: i64,
}

impl<'a, const MARK: u8, const PER_BYTE: usize> Tally<'a, MARK, PER_BYTE> {
    pub fn new(bytes: &'a mut [u8], key: &Key) -> Self {
        Tally { bytes: Cell::from_mut(bytes).as_slice_of_cells(), low: key.low }
    }

    /// A cell's byte, and the bit that is this mark on it. Reading a list is quicker than a shift.
    #[inline]
    fn find(self, cell: i64, mark: u8) -> (&'a Cell<u8>, u8) {
        let slot = cell.wrapping_sub(self.low) as usize;
        let bits = if mark == ONCE { &[1, 4, 16, 64] } else { &[2, 8, 32, 128] };
        (&self.bytes[slot / PER_BYTE], bits[slot % PER_BYTE])
    }

    #[inline]
    fn bears_mark(self, cell: i64) -> bool {
        let (byte, bit) = self.find(cell, MARK);
        byte.get() & bit != 0
    }

    /// Counts one world in the cell of each live lane.
    #[inline(never)]
    pub fn meet(self, cells: &Lanes, live: u64) {
        let meet = |cell: i64| {
            let (byte, once) = self.find(cell, ONCE);
            byte.update(|old| old | once | if MARK == TWICE { (old & once) << 1 } else { 0 });
        };
        if live == u64::MAX {
            cells.iter().for_each(|&cell| meet(cell));
        } else {
            ones(live).for_each(|lane| meet(cells[lane]));
        }
    }

    /// The lanes whose cell bears the mark. Only the live ones are sure to be looked at.
    #[inline(never)]
    pub fn marked(self, cells: &Lanes, live: u64) -> u64 {
        if live.count_ones() < 32 {
            return some_lanes(live, |lane| self.bears_mark(cells[lane]));
        }
        cells.iter().rfold(0, |lanes, &cell| lanes << 1 | u64::from(self.bears_mark(cell)))
    }

    /// Whether a short range of cells all bear the mark, so that no world there can change anything.
    pub fn all_marked(self, cells: Bounds) -> bool {
        cells.width() <= MOST_CHECKED && (cells.low..=cells.high).all(|cell| self.bears_mark(cell))
    }
}

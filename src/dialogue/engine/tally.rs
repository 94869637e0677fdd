//! Counts the worlds in each cell as none, one or several. Most of the engine's time is spent here.

use std::cell::Cell;

use super::machine::Numbers;
use super::worlds::ones;

/// The two marks that a cell can bear: a world has been met in it, and a second one has.
pub const ONCE: u8 = 1;
pub const TWICE: u8 = 2;

/// A table that tells which numbers bear `MARK`, with so many of them to a byte.
///
/// Its length is a power of two, and numbers wrap round it. So a run of numbers that fits never
/// collides, wherever it starts, and there are no bounds to check.
#[derive(Clone, Copy)]
pub struct Tally<'a, const MARK: u8, const PER_BYTE: usize>(&'a [Cell<u8>]);

impl<'a, const MARK: u8, const PER_BYTE: usize> Tally<'a, MARK, PER_BYTE> {
    /// Room for a run of so many numbers.
    pub fn blank(numbers: usize) -> Vec<Cell<u8>> {
        vec![Cell::new(0); numbers.div_ceil(PER_BYTE).next_power_of_two()]
    }

    pub fn new(bytes: &'a [Cell<u8>]) -> Self {
        Tally(bytes)
    }

    /// A number's byte, and the bit that is a mark on it. Reading a list is quicker than a shift.
    #[inline]
    fn find(self, number: i64, mark: u8) -> (&'a Cell<u8>, u8) {
        let (number, last) = (number as usize, self.0.len() - 1);
        let bits = if mark == ONCE { &[1, 4, 16, 64] } else { &[2, 8, 32, 128] };
        (&self.0[(number / PER_BYTE) & last], bits[number % PER_BYTE])
    }

    #[inline]
    pub fn bears_mark(self, number: i64) -> bool {
        let (byte, bit) = self.find(number, MARK);
        byte.get() & bit != 0
    }

    /// Counts one world for each live lane.
    #[inline(never)]
    pub fn meet(self, live: u64, numbers: impl Numbers) {
        let meet = |number: i64| {
            let (byte, once) = self.find(number, ONCE);
            byte.update(|old| old | once | if MARK == TWICE { (old & once) << 1 } else { 0 });
        };
        if live == u64::MAX {
            numbers.backwards().for_each(meet);
        } else {
            ones(live).for_each(|lane| meet(numbers.at(lane)));
        }
    }

    /// The live lanes that do not bear the mark.
    #[inline(never)]
    pub fn unmarked(self, live: u64, numbers: impl Numbers) -> u64 {
        live & !numbers.passing(live, |number| self.bears_mark(number))
    }
}

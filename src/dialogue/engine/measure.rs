//! Three functions of an integer: its number of divisors, its digit sum and its square root rounded
//! down. Each is defined for every integer, and is never negative.

use super::bounds::Bounds;
use crate::exact::primes::divisor_count;

/// No integer below 2⁶⁴ has more divisors than this.
const MOST_DIVISORS: i64 = 184_320;

#[derive(Clone, Copy)]
pub enum Measure {
    /// How many divisors it has, or zero if it is not positive.
    Divisors,
    /// The sum of its decimal digits, whatever its sign.
    DigitSum,
    /// Its square root rounded down, or zero if it is negative.
    Root,
}

impl Measure {
    pub fn of(self, n: i64) -> i64 {
        match self {
            Measure::Divisors => divisor_count(n),
            Measure::DigitSum => shifts(n).map(|rest| (rest % 10).abs()).sum(),
            Measure::Root => n.max(0).isqrt(),
        }
    }

    pub fn bounds(self, a: Bounds) -> Bounds {
        let high = match (a.only(), self) {
            (Some(n), _) => return Bounds::exactly(self.of(n)),
            // Divisors pair off around the square root.
            (_, Measure::Divisors) => MOST_DIVISORS.min(2 * Measure::Root.of(a.high)),
            (_, Measure::DigitSum) => 9 * shifts(a.low).count().max(shifts(a.high).count()) as i64,
            (_, Measure::Root) => self.of(a.high),
        };
        Bounds { low: 0, high }
    }
}

/// The number, and what is left as each digit is dropped from its end.
fn shifts(n: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(n), |rest| Some(rest / 10)).take_while(|&rest| rest != 0)
}

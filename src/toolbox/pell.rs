//! Pell's equation, by the continued fraction of a square root.

use std::iter::successors;

use anyhow::{Result, bail, ensure};

use crate::exact::BigInt;

const LONGEST_PERIOD: usize = 100_000;

/// The positive solutions (x, y) of x² − dy² = `right`, least first: none, or endlessly many.
/// It fails unless `d` is positive and `right` is 1 or −1, or if the period of √d is over 100,000.
pub fn pell(d: u64, right: i32) -> Result<impl Iterator<Item = (BigInt, BigInt)>> {
    ensure!(d > 0, "Pell's equation needs a positive multiplier");
    ensure!(matches!(right, 1 | -1), "Pell's equation needs 1 or -1 on the right, not {right}");
    let times = move |(x, y): &(BigInt, BigInt), (u, v): &(BigInt, BigInt)| -> (BigInt, BigInt) {
        (x * u + y * v * d, x * v + y * u)
    };
    // The powers of the least unit are all the solutions for either sign.
    let unit = least_unit(d.into())?;
    let is_negative = unit.as_ref().is_some_and(|(x, y)| x * x < y * y * d);
    let unit = unit.filter(|_| is_negative || right == 1);
    let powers = successors(unit.clone(), move |power| Some(times(power, unit.as_ref()?)));
    Ok(powers.skip(usize::from(is_negative && right == 1)).step_by(1 + usize::from(is_negative)))
}

/// The least positive solution for either sign. A square has none.
fn least_unit(d: u128) -> Result<Option<(BigInt, BigInt)>> {
    let root = d.isqrt();
    if root * root == d {
        return Ok(None);
    }
    let (mut added, mut divisor, mut term) = (0, 1, root);
    let (mut before, mut last) = ((BigInt::from(1), BigInt::ZERO), (root.into(), BigInt::from(1)));
    for _ in 0..LONGEST_PERIOD {
        added = divisor * term - added;
        divisor = (d - added * added) / divisor;
        if divisor == 1 {
            return Ok(Some(last));
        }
        term = (root + added) / divisor;
        let next = (&last.0 * term + before.0, &last.1 * term + before.1);
        (before, last) = (last, next);
    }
    bail!("the continued fraction of √{d} has a period of over {LONGEST_PERIOD}")
}

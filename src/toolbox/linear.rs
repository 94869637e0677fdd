//! Linear equations, solved exactly by elimination.

use anyhow::{Result, ensure};
use itertools::Itertools;
use num_traits::Zero;

use crate::exact::{Rational, whole};

/// What satisfies some linear equations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Linear {
    /// They contradict one another.
    None,
    /// The only values of the unknowns.
    One(Vec<Rational>),
    /// Every solution is `base` plus multiples of the `directions`, in just one way.
    Many {
        /// The solution in which the free unknowns are zero.
        base: Vec<Rational>,
        /// What adding one to each free unknown does to them all.
        directions: Vec<Vec<Rational>>,
    },
}

/// Solves equations, each given as its coefficients and then its right side. It fails if there
/// are none, or if their lengths differ.
pub fn solve_linear(
    equations: impl IntoIterator<Item = impl IntoIterator<Item = Rational>>,
) -> Result<Linear> {
    let mut rows = equations.into_iter().map(Vec::from_iter).collect_vec();
    ensure!(rows.first().is_some_and(|row| !row.is_empty()), "there is no equation to solve");
    ensure!(rows.iter().map(Vec::len).all_equal(), "the equations differ in length");
    let (unknowns, mut pivots) = (rows[0].len() - 1, Vec::new());
    for column in 0..=unknowns {
        let top = pivots.len();
        let Some(at) = (top..rows.len()).find(|&at| !rows[at][column].is_zero()) else { continue };
        if column == unknowns {
            return Ok(Linear::None);
        }
        let pivot = rows.swap_remove(at);
        let pivot = pivot.iter().map(|entry| entry / &pivot[column]).collect_vec();
        for row in rows.iter_mut().filter(|row| !row[column].is_zero()) {
            *row = row.iter().zip(&pivot).map(|(entry, by)| entry - by * &row[column]).collect();
        }
        rows.insert(top, pivot);
        pivots.push(column);
    }
    let read = |column: usize, sign: i32| {
        let value = |unknown| match pivots.binary_search(&unknown) {
            Ok(row) => &rows[row][column] * whole(sign),
            Err(_) => whole(u8::from(unknown == column)),
        };
        (0..unknowns).map(value).collect_vec()
    };
    let free = (0..unknowns).filter(|column| !pivots.contains(column));
    let (base, directions) = (read(unknowns, 1), free.map(|free| read(free, -1)).collect_vec());
    Ok(if directions.is_empty() { Linear::One(base) } else { Linear::Many { base, directions } })
}

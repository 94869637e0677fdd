//! Equations, remainders and factors, against trying every value.

use proptest::prelude::*;
use verify::prelude::{BigInt, Itertools, Rational, Zero, whole};
use verify::toolbox::*;

use crate::support::seeded;

#[test]
fn pell_has_the_solutions_of_a_full_search() {
    for (d, right) in (1..200_i64).cartesian_product([1, -1]) {
        let tried = (1..2000).map(|y| ((d * y * y + right).isqrt(), y));
        let tried = tried.filter(|(x, y)| *x > 0 && x * x - d * y * y == right);
        let found = || pell(d as u64, right as i32).unwrap();
        let small = found().take_while(|(_, y)| *y < 2000.into());
        assert!(small.eq(tried.map(|(x, y)| (x.into(), y.into()))), "{d}, {right}");
        assert!(found().take(3).all(|(x, y)| &x * &x - &y * &y * d == right.into()));
    }
    assert_eq!(pell(61, 1).unwrap().next(), Some((1_766_319_049.into(), 226_153_980.into())));
}

#[test]
fn large_numbers_are_factored() {
    assert_eq!(prime_factors(4_294_967_279 * 4_294_967_291), [4_294_967_279, 4_294_967_291]);
    assert_eq!(prime_factors(u64::MAX - 58), [u64::MAX - 58]);
    assert_eq!(divisors(1009_u64.pow(6)).len(), 7);
    let ones = |n| big_prime_factors("1".repeat(n).parse::<BigInt>().unwrap()).unwrap();
    assert_eq!(ones(23).len(), 1);
    assert_eq!(ones(37).iter().join(" "), "2028119 247629013 2212394296770203368013");
    assert_eq!(ones(41).iter().join(" "), "83 1231 538987 201763709900322803748657942361");
}

#[test]
fn what_cannot_be_answered_is_refused() {
    assert!(pell(0, 1).is_err() && pell(2, 4).is_err());
    assert!(
        modular_inverse(1, 0).is_err() && chinese_remainder([(0, 2), (1, 2), (0, -3)]).is_err()
    );
    assert!(solve_linear([vec![whole(1); 2], vec![whole(1); 3]]).is_err());
    assert!(
        big_prime_factors(0).is_err() && big_prime_factors(BigInt::from(2).pow(521) - 1).is_err()
    );
}

fn determinant(rows: &[Vec<i64>]) -> i64 {
    let term = |order: Vec<usize>| {
        let swaps = order.iter().tuple_combinations().filter(|(a, b)| a > b).count();
        rows.iter().zip(order).map(|(row, at)| row[at]).product::<i64>() * [1, -1][swaps % 2]
    };
    (0..rows.len()).permutations(rows.len()).map(term).sum()
}

/// The size of the largest minor, in the first columns, that is not zero.
fn rank(rows: &[Vec<i64>], columns: usize) -> usize {
    let minors = rows.iter().powerset().cartesian_product((0..columns).powerset());
    let minors =
        minors.filter(|(rows, columns)| rows.len() == columns.len()).map(|(rows, columns)| {
            rows.iter().map(|row| columns.iter().map(|&at| row[at]).collect()).collect_vec()
        });
    minors.filter(|minor| determinant(minor) != 0).map(|minor| minor.len()).max().unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn equations_have_the_solutions_that_minors_promise(
        rows in prop::collection::vec(prop::collection::vec(-1..3_i64, 4), 1..5),
    ) {
        let found = match solve_linear(rows.iter().map(|row| row.iter().map(|&n| whole(n)))).unwrap() {
            Linear::None => None,
            Linear::One(base) => Some((base, Vec::new())),
            Linear::Many { base, directions } => Some((base, directions)),
        };
        prop_assert_eq!(found.is_some(), rank(&rows, 3) == rank(&rows, 4));
        let left = |row: &[i64], at: &[Rational]| at.iter().zip(row).map(|(x, &a)| x * whole(a)).sum::<Rational>();
        for ((base, directions), row) in found.iter().cartesian_product(&rows) {
            prop_assert_eq!(directions.len(), 3 - rank(&rows, 3));
            prop_assert_eq!(left(row, base), whole(row[3]));
            prop_assert!(directions.iter().all(|way| left(row, way).is_zero() && way.contains(&whole(1))));
        }
    }

    #[test]
    fn remainders_are_those_of_a_full_search(pairs in prop::collection::vec((-20..20, 1..13), 0..4)) {
        let tried = (0..4000).filter(|n| pairs.iter().all(|(left, by)| (n - left) % by == 0)).next_tuple();
        let tried = tried.map(|(least, next): (i32, i32)| (least.into(), (next - least).into()));
        prop_assert_eq!(chinese_remainder(pairs.clone()).unwrap(), tried);
        for (a, by) in pairs {
            let tried = (0..by).find(|x| (a * x - 1) % by == 0);
            prop_assert_eq!(modular_inverse(a, by).unwrap(), tried.map(BigInt::from));
        }
    }

    #[test]
    fn factors_are_those_of_trial(parts in prop::collection::vec(1..60_000_u64, 0..7)) {
        let mut tried = Vec::new();
        for mut rest in parts.clone() {
            while let Some(p) = (2..=rest).find(|p| rest % p == 0) {
                tried.push(BigInt::from(p));
                rest /= p;
            }
        }
        tried.sort();
        prop_assert_eq!(big_prime_factors(parts.into_iter().product::<BigInt>()).unwrap(), tried);
    }
}

//! Prime factors, by trial and then by Pollard's rho.

use std::iter::repeat_n;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};

use super::is_prime;
use crate::exact::BigInt;
use crate::exact::primes::{divide_out, primality};

const LARGEST_TRIAL: u64 = 1000;
const MOST_BITS: u64 = 512;
/// For one factor of a number beyond 64 bits. It is usually enough for a factor of twelve figures.
const MOST_STEPS: u64 = 1 << 22;

/// A number's prime factors in order, with repeats. Zero and one are given none.
pub fn prime_factors(n: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let goes_on = |trial, rest| trial <= LARGEST_TRIAL && trial * trial <= rest;
    let rest = divide_out(n, goes_on, |p, exponent| factors.extend(repeat_n(p, exponent)));
    let mut left = Vec::from_iter((rest > 1).then_some(rest));
    while let Some(n) = left.pop() {
        if is_prime(n) {
            factors.push(n);
        } else {
            let part = rho(&u128::from(n), u64::MAX).expect("a composite has a factor") as u64;
            left.extend([part, n / part]);
        }
    }
    factors.sort_unstable();
    factors
}

/// The same for a positive number of any size, with every factor proved prime. It fails if some
/// part can be neither split nor proved, or has over 512 bits without its factors up to 1000.
pub fn big_prime_factors(n: impl Into<BigInt>) -> Result<Vec<BigInt>> {
    let (mut factors, mut left) = (Vec::new(), vec![n.into()]);
    ensure!(left[0].is_positive(), "only a positive number has prime factors");
    while let Some(n) = left.pop() {
        if let Some(n) = n.to_u64() {
            factors.extend(prime_factors(n).into_iter().map(BigInt::from));
        } else if let Some(p) = (2..=LARGEST_TRIAL).map(BigInt::from).find(|p| n.is_multiple_of(p))
        {
            left.push(n / &p);
            factors.push(p);
        } else if n.bits() > MOST_BITS {
            bail!("a factor of {} bits is left, and the most is {MOST_BITS}", n.bits());
        } else if primality(&n).map_or_else(|| lucas(&n), Ok)? {
            factors.push(n);
        } else {
            let root = Some(n.sqrt()).filter(|root| root * root == n);
            let part = root.or_else(|| rho(&n, MOST_STEPS)).with_context(|| {
                format!("{n} is not prime, but {MOST_STEPS} steps found no factor")
            })?;
            left.extend([n / &part, part]);
        }
    }
    factors.sort_unstable();
    Ok(factors)
}

/// Lucas's test: n is prime if, for each prime p in n − 1, some base has an order that divides
/// n − 1 but not (n − 1)/p.
fn lucas(n: &BigInt) -> Result<bool> {
    let (last, doubt) = (n - 1_u8, || format!("{n} may be prime, but that could not be proved"));
    for p in big_prime_factors(last.clone()).with_context(doubt)?.into_iter().dedup() {
        let mut powers = (2..LARGEST_TRIAL).map(|base| BigInt::from(base).modpow(&(&last / &p), n));
        if !powers.find(|power| !power.is_one()).with_context(doubt)?.modpow(&p, n).is_one() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A proper factor of a composite, whose square `N` must hold. It follows x² + c, with Brent's
/// doubling, and takes one common divisor for a batch of steps.
fn rho<N: Integer + Clone + From<u64>>(n: &N, most_steps: u64) -> Option<N> {
    let (mut steps, mut batch) = (0, 64);
    for c in 1.. {
        let (mut x, mut mark, mut product) = (N::from(2), N::from(2), N::one());
        for step in 1_u64.. {
            steps += 1;
            if steps > most_steps {
                return None;
            }
            x = (x.clone() * x + N::from(c)).mod_floor(n);
            let gap = if x > mark { x.clone() - mark.clone() } else { mark.clone() - x.clone() };
            product = (product * gap).mod_floor(n);
            if step.is_power_of_two() {
                mark = x.clone();
            }
            if step.is_multiple_of(batch) {
                match product.gcd(n) {
                    all if all == *n => break,
                    part if !part.is_one() => return Some(part),
                    _ => {}
                }
            }
        }
        // Every factor came in one batch.
        batch = 1;
    }
    None
}

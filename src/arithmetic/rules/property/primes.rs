//! Primality and factors, where they can be settled quickly.

use num_traits::{One, ToPrimitive, Zero};

use crate::exact::BigInt;

/// No composite of up to 81 bits passes the Miller–Rabin test to all these bases.
const BASES: [u32; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
const PROVEN_BITS: u64 = 81;
const TESTED_BITS: u64 = 512;
const LARGEST_TRIAL: u64 = 100_000;

pub fn is_prime(n: &BigInt) -> Option<bool> {
    if let Some(base) = BASES.into_iter().find(|base| (n % base).is_zero()) {
        return Some(*n == base.into());
    }
    if n.is_one() {
        return Some(false);
    }
    (n.bits() <= TESTED_BITS).then_some(())?;
    let last: BigInt = n - 1;
    let twos = last.trailing_zeros()?;
    let passes = |base: u32| {
        let first = BigInt::from(base).modpow(&(&last >> twos), n);
        first.is_one()
            || std::iter::successors(Some(first), |x| Some(x * x % n))
                .take(twos as usize)
                .any(|x| x == last)
    };
    if BASES.into_iter().all(passes) {
        (n.bits() <= PROVEN_BITS).then_some(true)
    } else {
        Some(false)
    }
}

/// In order, with repeats.
pub fn factors(n: &BigInt) -> Option<Vec<u64>> {
    let (mut rest, mut trial) = (n.to_u64().filter(|n| *n > 1)?, 2);
    let mut factors = Vec::new();
    while trial * trial <= rest && trial <= LARGEST_TRIAL {
        if rest.is_multiple_of(trial) {
            factors.push(trial);
            rest /= trial;
        } else {
            trial += 1;
        }
    }
    factors.push(rest);
    (trial * trial > rest || is_prime(&rest.into())?).then_some(factors)
}

/// The divisors of the number with these prime factors, in order, unless they are too many to print.
pub fn divisors(factors: &[u64]) -> Option<Vec<u64>> {
    factors.iter().try_fold(vec![1], |mut divisors, factor| {
        divisors.extend(divisors.clone().iter().map(|divisor| divisor * factor));
        divisors.sort_unstable();
        divisors.dedup();
        (divisors.len() <= 64).then_some(divisors)
    })
}

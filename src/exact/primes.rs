//! Primes, factors and divisors.

use std::iter::repeat_n;
use std::ops::Shr;
use std::sync::LazyLock;

use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::BigInt;

const SIEVED: usize = 1 << 18;

/// Whether each odd number below `SIEVED` is prime, at half its value.
static ODD_PRIMES: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut prime = vec![true; SIEVED / 2];
    prime[0] = false;
    for p in (3..=SIEVED.isqrt()).step_by(2) {
        if prime[p / 2] {
            prime.iter_mut().skip(p * p / 2).step_by(p).for_each(|multiple| *multiple = false);
        }
    }
    prime
});

/// No composite of up to `PROVEN_BITS` is a strong probable prime to all of these bases, and none
/// below 2⁶⁴ to the first twelve.
const BASES: [u64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
const PROVEN_BITS: u64 = 81;
const TESTED_BITS: u64 = 512;

/// The least composite that passes the first four bases.
const FOOLS_FOUR_BASES: u64 = 3_215_031_751;

pub fn is_prime(n: i64) -> bool {
    let n = u64::try_from(n).unwrap_or(0);
    if n.is_multiple_of(2) {
        return n == 2;
    }
    if n < SIEVED as u64 {
        return ODD_PRIMES[n as usize / 2];
    }
    let times = |a: &u64, b: &u64| (u128::from(*a) * u128::from(*b) % u128::from(n)) as u64;
    let bases = if n < FOOLS_FOUR_BASES { &BASES[..4] } else { &BASES[..12] };
    BASES.iter().all(|&p| !n.is_multiple_of(p))
        && bases.iter().all(|&base| is_strong_probable_prime(n - 1, base, times))
}

/// Whether a natural number of any size is prime, if that can be settled quickly.
pub fn primality(n: &BigInt) -> Option<bool> {
    if let Some(n) = n.to_i64() {
        return Some(is_prime(n));
    }
    if BASES.iter().any(|p| (n % p).is_zero()) {
        return Some(false);
    }
    if n.bits() > TESTED_BITS {
        return None;
    }
    let times = |a: &BigInt, b: &BigInt| a * b % n;
    let passes = BASES.iter().all(|&base| is_strong_probable_prime(n - 1, base.into(), times));
    (!passes || n.bits() <= PROVEN_BITS).then_some(passes)
}

/// The Miller–Rabin test of the odd number after `last`, modulo which `times` multiplies.
fn is_strong_probable_prime<N>(last: N, base: N, times: impl Fn(&N, &N) -> N) -> bool
where
    N: Integer + Clone + Shr<u32, Output = N>,
{
    let (mut exponent, mut twos) = (last.clone(), 0);
    while exponent.is_even() {
        (exponent, twos) = (exponent >> 1, twos + 1);
    }
    let (mut power, mut square) = (base.clone(), base);
    while !exponent.is_one() {
        (exponent, square) = (exponent >> 1, times(&square, &square));
        if exponent.is_odd() {
            power = times(&power, &square);
        }
    }
    power.is_one()
        || std::iter::successors(Some(power), |x| Some(times(x, x))).take(twos).any(|x| x == last)
}

/// Divides out 2, 3, 4 and so on, while `goes_on` allows that trial of what is left. It tells
/// `found` each prime factor and its exponent, and returns what is left.
pub(crate) fn divide_out(
    mut rest: u64,
    goes_on: impl Fn(u64, u64) -> bool,
    mut found: impl FnMut(u64, usize),
) -> u64 {
    let mut trial = 2;
    while goes_on(trial, rest) {
        let mut exponent = 0;
        while rest.is_multiple_of(trial) {
            (rest, exponent) = (rest / trial, exponent + 1);
        }
        if exponent > 0 {
            found(trial, exponent);
        }
        trial += 1;
    }
    rest
}

/// The prime factors in order, with repeats. There is nothing for zero, or if two of them are
/// beyond the largest trial.
pub fn factors(n: u64, largest_trial: u64) -> Option<Vec<u64>> {
    let mut factors = Vec::new();
    let goes_on = |trial, rest| trial <= largest_trial && trial <= rest / trial;
    let rest = divide_out(n, goes_on, |p, exponent| factors.extend(repeat_n(p, exponent)));
    factors.extend((rest > 1).then_some(rest));
    (rest == 1 || primality(&rest.into())?).then_some(factors)
}

/// The divisors of the number with these prime factors, in order.
pub fn divisors(factors: &[u64]) -> Vec<u64> {
    let mut divisors = vec![1];
    for alike in factors.chunk_by(u64::eq) {
        for at in 0..divisors.len() * alike.len() {
            divisors.push(divisors[at] * alike[0]);
        }
    }
    divisors.sort_unstable();
    divisors
}

/// How many divisors a number has, or zero if it is not positive.
pub fn divisor_count(n: i64) -> i64 {
    let mut count = 1;
    let goes_on = |trial, rest| trial * trial <= rest / trial;
    let rest = divide_out(n.max(0) as u64, goes_on, |_, exponent| count *= exponent as i64 + 1);
    // With no factor up to its cube root, what is left has at most two prime factors.
    match rest as i64 {
        0 => 0,
        1 => count,
        rest if is_prime(rest) => 2 * count,
        rest if rest.isqrt().pow(2) == rest => 3 * count,
        _ => 4 * count,
    }
}

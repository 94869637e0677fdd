//! Whether a 64-bit integer is prime, decided exactly.

use std::sync::LazyLock;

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

/// No composite below 2⁶⁴ is a strong probable prime to all of these bases.
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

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
    let bases = if n < FOOLS_FOUR_BASES { &BASES[..4] } else { &BASES };
    BASES.iter().all(|&p| !n.is_multiple_of(p))
        && bases.iter().all(|&base| is_strong_probable_prime(n, base))
}

/// The Miller–Rabin test.
fn is_strong_probable_prime(n: u64, base: u64) -> bool {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
        let square = times(power, power);
        if odd >> bit & 1 == 1 { times(square, base) } else { square }
    });
    let squares = std::iter::successors(Some(power), |&x| Some(times(x, x)));
    power == 1 || squares.take(twos as usize).any(|x| x == n - 1)
}

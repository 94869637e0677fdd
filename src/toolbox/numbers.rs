//! Digits, divisors, a test for primes, and greatest common divisors.

use super::prime_factors;
use crate::exact::primes;

/// A number's decimal digits, as it is written.
pub fn digits(n: u64) -> Vec<u8> {
    n.to_string().bytes().map(|digit| digit - b'0').collect()
}

/// The number that some decimal digits make. It panics if that is too large.
pub fn from_digits<'a>(digits: impl IntoIterator<Item = &'a u8>) -> u64 {
    digits.into_iter().fold(0, |n: u64, &digit| n.strict_mul(10).strict_add(digit.into()))
}

/// A number's divisors in order, from 1 to itself. Zero is given none.
pub fn divisors(n: u64) -> Vec<u64> {
    if n == 0 { Vec::new() } else { primes::divisors(&prime_factors(n)) }
}

/// Whether a number is prime.
pub fn is_prime(n: u64) -> bool {
    primes::primality(&n.into()) == Some(true)
}

/// The greatest common divisor of two whole numbers, of any type.
pub fn gcd<T: num_integer::Integer>(a: T, b: T) -> T {
    a.gcd(&b)
}

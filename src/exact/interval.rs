//! Real numbers known only by rational bounds.

use std::cmp::Ordering;

use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{BigInt, Rational, operator, ratio, whole};

/// A real number that certainly lies between two fractions.
///
/// `+`, `-` and `*` lose nothing, so the bounds grow long: call [`Interval::rounded`] in a loop.
///
/// ```
/// use verify::exact::{Interval, ratio};
/// assert!(Interval::pi(64).is_below(ratio(22, 7)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interval {
    low: Rational,
    high: Rational,
}

impl Interval {
    /// A number between two bounds, given in either order.
    pub fn between(a: Rational, b: Rational) -> Self {
        if order(&a, &b).is_le() { Self { low: a, high: b } } else { Self { low: b, high: a } }
    }

    /// The lower bound.
    pub fn low(&self) -> &Rational {
        &self.low
    }

    /// The upper bound.
    pub fn high(&self) -> &Rational {
        &self.high
    }

    /// Halfway between the bounds.
    pub(crate) fn middle(&self) -> Rational {
        product(&sum(&self.low, &self.high), &ratio(1, 2))
    }

    /// How the number compares with zero, if the bounds settle it.
    pub fn sign(&self) -> Option<Ordering> {
        let [low, high] = [&self.low, &self.high].map(|bound| bound.numer().cmp(&BigInt::ZERO));
        (low == high).then_some(low)
    }

    /// Whether the number is certainly less than `other`.
    pub fn is_below(&self, other: impl Into<Interval>) -> bool {
        self.high < other.into().low
    }

    /// Whether the two could be the same number.
    pub fn overlaps(&self, other: &Interval) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// Slightly wider bounds, each with about `bits` significant binary digits.
    pub fn rounded(&self, bits: u32) -> Self {
        let bound = |x: &Rational, divide: fn(&BigInt, &BigInt) -> BigInt| {
            let shift = i64::from(bits) - magnitude(x);
            let (top, bottom) = shifted(x, shift);
            dyadic(divide(&top, &bottom), -shift)
        };
        Self {
            low: bound(&self.low, Integer::div_floor),
            high: bound(&self.high, Integer::div_ceil),
        }
    }

    /// One over the number, unless it could be zero.
    pub fn recip(&self) -> Option<Self> {
        self.sign()?.is_ne().then(|| Self::between(self.low.recip(), self.high.recip()))
    }

    /// The number raised to a power, rounded to `bits` at each step.
    pub fn pow(&self, exponent: u64, bits: u32) -> Self {
        if exponent == 0 {
            return 1.into();
        }
        let half = self.pow(exponent / 2, bits);
        let square = &half * &half;
        if exponent % 2 == 1 { square * self } else { square }.rounded(bits)
    }

    /// The `n`th root, to about `bits` binary digits, of a number that is known not to be negative.
    ///
    /// # Panics
    /// If `n` is zero, or the number is certainly negative.
    pub fn root(&self, n: u32, bits: u32) -> Self {
        assert!(!self.high.is_negative(), "the root of a negative number");
        let bound = |x: &Rational, extra: u32| {
            if !x.is_positive() {
                return Rational::zero();
            }
            let shift = i64::from(bits) - magnitude(x) / i64::from(n);
            let (top, bottom) = shifted(x, shift * i64::from(n));
            dyadic((top / bottom).nth_root(n) + extra, -shift)
        };
        Self { low: bound(&self.low, 0), high: bound(&self.high, 1) }
    }

    /// π to about `bits` binary digits, by Machin's formula.
    pub fn pi(bits: u32) -> Self {
        let arctan = |n: u32| odd_powers(&ratio(1, n), -1, bits);
        arctan(5) * 16 - arctan(239) * 4
    }

    /// The natural logarithm, to about `bits` binary places, unless the number might not be positive.
    pub fn ln(&self, bits: u32) -> Option<Self> {
        // ln x = 2 artanh((x − 1)/(x + 1)), which converges quickly once x is between ½ and 2.
        let near_one = |x: Rational| odd_powers(&((&x - whole(1)) / (x + whole(1))), 1, bits) * 2;
        let ln = |x: &Rational| {
            near_one(x * dyadic(BigInt::one(), -magnitude(x)))
                + near_one(whole(2)) * whole(magnitude(x))
        };
        self.low.is_positive().then(|| Self { low: ln(&self.low).low, high: ln(&self.high).high })
    }
}

/// The sum of `signᵏ x²ᵏ⁺¹/(2k + 1)` for |x| ≤ ⅓: arctan x if `sign` is −1, and artanh x if it is 1.
pub(super) fn odd_powers(x: &Rational, sign: i32, bits: u32) -> Interval {
    let scale = BigInt::one() << (bits + 32);
    let (top, bottom) = (x.numer() * x.numer() * sign, x.denom() * x.denom());
    let mut power = &scale * x.numer() / x.denom();
    let (mut sum, mut terms) = (BigInt::ZERO, 0_u32);
    while !power.is_zero() {
        sum += &power / (2 * terms + 1);
        power = power * &top / &bottom;
        terms += 1;
    }
    // Truncation leaves each power out by under 9/8 of a unit, so each term by under 3, as is the tail.
    let error = 3 * (terms + 1);
    let unscaled = |n| dyadic(n, -i64::from(bits + 32));
    Interval::between(unscaled(&sum - error), unscaled(sum + error))
}

/// The binary logarithm of |x|, to within 1.
fn magnitude(x: &Rational) -> i64 {
    x.numer().bits() as i64 - x.denom().bits() as i64
}

/// The numerator and denominator of x·2^shift, not reduced.
fn shifted(x: &Rational, shift: i64) -> (BigInt, BigInt) {
    (x.numer() << shift.max(0), x.denom() << (-shift).max(0))
}

/// n·2^exponent, brought to lowest terms without the cost of a gcd.
pub(super) fn dyadic(n: BigInt, exponent: i64) -> Rational {
    let Some(twos) = n.trailing_zeros() else { return Rational::zero() };
    let (top, bottom) = shifted(&whole(n >> twos), exponent + twos as i64);
    Rational::new_raw(top, bottom)
}

impl From<Rational> for Interval {
    fn from(x: Rational) -> Self {
        Self { low: x.clone(), high: x }
    }
}

impl From<&Rational> for Interval {
    fn from(x: &Rational) -> Self {
        x.clone().into()
    }
}

impl From<i64> for Interval {
    fn from(n: i64) -> Self {
        whole(n).into()
    }
}

impl From<&Interval> for Interval {
    fn from(x: &Interval) -> Self {
        x.clone()
    }
}

/// The k of a denominator 2ᵏ. Rounded bounds have one, and so can do without a gcd.
fn halvings(x: &Rational) -> Option<u64> {
    x.denom().trailing_zeros().filter(|twos| twos + 1 == x.denom().bits())
}

fn sum(a: &Rational, b: &Rational) -> Rational {
    let (Some(i), Some(j)) = (halvings(a), halvings(b)) else { return a + b };
    dyadic(
        (a.numer() << j.saturating_sub(i)) + (b.numer() << i.saturating_sub(j)),
        -(i.max(j) as i64),
    )
}

fn product(a: &Rational, b: &Rational) -> Rational {
    let (Some(i), Some(j)) = (halvings(a), halvings(b)) else { return a * b };
    dyadic(a.numer() * b.numer(), -((i + j) as i64))
}

/// Comparing cross products is much quicker than the continued fractions that `<` uses.
fn order(a: &Rational, b: &Rational) -> Ordering {
    (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
}

operator!(Add add for Interval: |a, b| Interval { low: sum(&a.low, &b.low), high: sum(&a.high, &b.high) });
operator!(Sub sub for Interval: |a, b| Interval { low: sum(&a.low, &-&b.high), high: sum(&a.high, &-&b.low) });
operator!(Mul mul for Interval: |a, b| {
    if !a.low.is_negative() && !b.low.is_negative() {
        return Interval { low: product(&a.low, &b.low), high: product(&a.high, &b.high) };
    }
    let pairs = [(&a.low, &b.low), (&a.low, &b.high), (&a.high, &b.low), (&a.high, &b.high)];
    let mut products = pairs.map(|(x, y)| product(x, y));
    products.sort_by(order);
    let [low, _, _, high] = products;
    Interval { low, high }
});

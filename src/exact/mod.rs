//! Exact mathematics. Nothing here rounds without keeping the bounds, and nothing has a tolerance.
//!
//! A [`Real`] is built exactly from fractions and square roots, an [`Interval`] is known only by
//! its bounds, and a [`Number`] is either. Decimals, polygons and dissections are built on those.

mod decimal;
mod dissection;
mod geometry;
mod interval;
mod network;
mod number;
pub(crate) mod primes;
mod real;
mod series;

pub use decimal::Decimal;
pub use dissection::{Dissection, Flaw};
pub use geometry::{Point, Polygon};
pub use interval::Interval;
pub use network::Network;
pub use num_bigint::{BigInt, BigUint};
pub(crate) use number::BITS;
pub use number::Number;
pub use real::Real;

/// A fraction of any size, always in lowest terms.
pub type Rational = num_rational::BigRational;

/// The fraction `top / bottom`.
///
/// # Panics
/// If `bottom` is zero.
pub fn ratio(top: impl Into<BigInt>, bottom: impl Into<BigInt>) -> Rational {
    Rational::new(top.into(), bottom.into())
}

/// A whole number, as a fraction.
pub fn whole(n: impl Into<BigInt>) -> Rational {
    Rational::from_integer(n.into())
}

/// The number of ways to put `n` things in order.
pub fn factorial(n: impl Into<u64>) -> BigUint {
    (1..=n.into()).map(BigUint::from).product()
}

/// The number of ways to choose `k` things from `n`.
///
/// ```
/// assert_eq!(verify::exact::binomial(8_u32, 3_u32), 56_u32.into());
/// ```
pub fn binomial(n: impl Into<u64>, k: impl Into<u64>) -> BigUint {
    let (n, k) = (n.into(), k.into());
    if k > n {
        return BigUint::ZERO;
    }
    (0..k.min(n - k)).fold(BigUint::from(1_u32), |ways, i| ways * (n - i) / (i + 1))
}

/// Given `impl Op<&T> for &T` as a closure, supplies the operator for values, references and
/// anything that converts to `T`.
macro_rules! operator {
    ($trait:ident $method:ident for $type:ty: |$a:ident, $b:ident| $body:expr) => {
        impl<T: Into<$type>> std::ops::$trait<T> for &$type {
            type Output = $type;
            #[allow(clippy::suspicious_arithmetic_impl)]
            fn $method(self, other: T) -> $type {
                let ($a, $b): (&$type, &$type) = (self, &other.into());
                $body
            }
        }
        impl<T: Into<$type>> std::ops::$trait<T> for $type {
            type Output = $type;
            fn $method(self, other: T) -> $type {
                std::ops::$trait::$method(&self, other)
            }
        }
    };
}
use operator;

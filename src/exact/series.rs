//! The exponential and the circular functions: exact at the special angles, and otherwise bounded.

use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::interval::{dyadic, odd_powers};
use super::{BITS, BigInt, Interval, Number, Rational, Real, ratio, whole};

/// Beyond this, a power of e has thousands of digits.
const HIGHEST_EXPONENT: u64 = 5_000;

impl Number {
    /// e to this power, unless that is enormous.
    pub(crate) fn exp(&self) -> Option<Self> {
        if self.as_rational().is_some_and(|x| x.is_zero()) {
            return Some(1.into());
        }
        let bounds = self.bounds();
        let size = bounds.low().abs().max(bounds.high().abs()).to_integer();
        let steps = size.to_u64().filter(|size| *size < HIGHEST_EXPONENT)? + 1;
        Some(Self::from(taylor(&(bounds * ratio(1, steps)), [1; 4])?).pow(steps))
    }

    /// The sine of this many radians and some right angles, so that one right angle gives a cosine.
    pub(crate) fn sine(&self, right_angles: u8) -> Option<Self> {
        if self.as_rational().is_some_and(|x| x.is_zero()) {
            return special_sine(90 * u32::from(right_angles));
        }
        let right_angle = Self::pi() * ratio(1, 2);
        let nearest = (self * right_angle.recip()?).bounds().middle().round().to_integer();
        let rest = self - right_angle * nearest.clone();
        let mut derivatives = [0, 1, 0, -1];
        derivatives.rotate_left((nearest + right_angles).mod_floor(&4.into()).to_usize()?);
        taylor(&rest.bounds(), derivatives).map(Self::from)
    }

    /// The same for this many degrees.
    pub(crate) fn sine_of_degrees(&self, right_angles: u8) -> Option<Self> {
        let exact = self.as_integer().and_then(|degrees| {
            special_sine((degrees + 90 * u32::from(right_angles)).mod_floor(&360.into()).to_u32()?)
        });
        exact.or_else(|| (self * Self::pi() * ratio(1, 180)).sine(right_angles))
    }

    /// The angle in degrees, between −90 and 90, that has this tangent.
    pub(crate) fn arctangent(&self) -> Option<Self> {
        // Three halvings bring any such angle within reach of the series.
        let halved = (0..3).try_fold(Self::from(self.bounds()), |x, _| {
            Some(&x * ((&x * &x + 1).root(2)? + 1).recip()?)
        });
        let bounds = halved?.bounds();
        let series = |x: &Rational| (x.abs() <= ratio(1, 3)).then(|| odd_powers(x, -1, BITS));
        let (low, high) = (series(bounds.low())?, series(bounds.high())?);
        let eighth = Self::from(Interval::between(low.low().clone(), high.high().clone()));
        let degrees = eighth * (8 * 180) * Self::pi().recip()?;
        let tangent =
            |angle: &Self| Some(angle.sine_of_degrees(0)? * angle.sine_of_degrees(1)?.recip()?);
        Some(self.made_exact(degrees, tangent))
    }

    /// The angle in degrees, from −90 to 90, that has this sine.
    pub(crate) fn arcsine(&self) -> Option<Self> {
        let cosine = (Self::from(1) - self * self).root(2)?;
        let half = Self::from(self.bounds()) * Self::from((cosine + 1).bounds()).recip()?;
        Some(self.made_exact(half.arctangent()? * 2, |angle| angle.sine_of_degrees(0)))
    }

    /// The whole number of degrees nearest to an angle, if a function of it is exactly this number.
    fn made_exact(&self, angle: Self, function: impl Fn(&Self) -> Option<Self>) -> Self {
        let nearest = Self::from(angle.bounds().middle().round());
        let is_exact = matches!(self, Self::Exact(_))
            && function(&nearest)
                .and_then(|value| value.compare(self))
                .is_some_and(|order| order.is_eq());
        if is_exact { nearest } else { angle }
    }
}

/// The sine of a multiple of 15° or 18° that is below 360°.
fn special_sine(degrees: u32) -> Option<Number> {
    let root = |n: u64| Number::from(Real::root(n));
    Some(match degrees {
        180.. => special_sine(degrees - 180)? * -1,
        91.. => special_sine(180 - degrees)?,
        0 => 0.into(),
        15 => (root(6) - root(2)) * ratio(1, 4),
        18 => (root(5) - 1) * ratio(1, 4),
        30 => ratio(1, 2).into(),
        45 => root(2) * ratio(1, 2),
        54 => (root(5) + 1) * ratio(1, 4),
        60 => root(3) * ratio(1, 2),
        75 => (root(6) + root(2)) * ratio(1, 4),
        90 => 1.into(),
        36 | 72 => (Number::from(1) - special_sine(90 - degrees)?.pow(2)).root(2)?,
        _ => return None,
    })
}

/// The function whose derivatives at zero go round these four values, unless |x| may be above 1.
fn taylor(x: &Interval, derivatives: [i32; 4]) -> Option<Interval> {
    const PLACES: u32 = BITS + 32;
    if x.low().abs().max(x.high().abs()) > whole(1) {
        return None;
    }
    let scale = BigInt::one() << PLACES;
    let fixed = x.low().numer() * &scale / x.low().denom();
    let (mut term, mut sum, mut terms) = (scale.clone(), BigInt::ZERO, 0);
    while !term.is_zero() {
        sum += &term * derivatives[terms % 4];
        terms += 1;
        term = term * &fixed / &scale / terms;
    }
    // Truncation leaves each term out by at most 3 units, and the tail by 6. No slope is above 3.
    let unscaled = |n: BigInt| dyadic(n, -i64::from(PLACES));
    let error =
        Interval::between(unscaled(&sum - (3 * terms + 6)), unscaled(sum + (3 * terms + 6)));
    Some((error + (x - x.low()) * Interval::between(whole(-3), whole(3))).rounded(BITS))
}

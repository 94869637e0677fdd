//! Every number that ruler and compasses can construct, held exactly.
//!
//! A number is a sum of fractions times products of square roots, whose radicands are such numbers
//! in turn. Singling out the outermost root writes it as `a + b√r` with simpler `a`, `b` and `r`,
//! and signs and reciprocals follow by recursion on `a² − b²r`. The roots need not be independent:
//! √2·√3 and √6 are stored differently and still compare equal.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::interval::dyadic;
use super::{BigInt, Interval, Rational, operator, ratio, whole};

/// Each product of roots once, in order, with its fraction. A map would take a kilobyte for one term.
type Terms = Vec<(BTreeSet<Root>, Rational)>;

/// A square root. Ordered by depth first, so that it comes after every root inside it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Root {
    depth: usize,
    radicand: Arc<Terms>,
}

impl Root {
    fn radicand(&self) -> Real {
        Real(Terms::clone(&self.radicand))
    }
}

/// An exact real number built from fractions by `+`, `-`, `*`, `/` and square roots.
///
/// Comparisons are exact. Their cost can double with each different root that the numbers hold.
/// Dividing by zero panics, as it does for integers; [`Real::recip`] is the checked form.
///
/// ```
/// use verify::exact::Real;
/// let nested = (Real::root(6) * 2 + 5).sqrt().unwrap();
/// assert_eq!(nested, Real::root(2) + Real::root(3));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Real(Terms);

impl Real {
    /// The square root of a whole number.
    pub fn root(n: u64) -> Self {
        Self::root_of_fraction(&whole(n))
    }

    /// The square root, unless the number is negative.
    pub fn sqrt(&self) -> Option<Self> {
        match (self.sign(), self.as_rational()) {
            (Ordering::Less, _) => None,
            (Ordering::Equal, _) => Some(Self::default()),
            (_, Some(fraction)) => Some(Self::root_of_fraction(&fraction)),
            _ => Some(self.denested_root().unwrap_or_else(|| self.formal_root())),
        }
    }

    /// One over the number, unless it is zero.
    pub fn recip(&self) -> Option<Self> {
        let Some((a, b, root)) = self.split() else {
            return self.fractions().next().map(|fraction| fraction.recip().into());
        };
        match (&a * &a - &b * &b * root.radicand()).recip() {
            Some(scale) => Some((&a * 2 - self) * scale),
            // Then b√r is a or −a, so the number is 2a or nothing.
            None if a.sign() == b.sign() => (a * 2).recip(),
            None => None,
        }
    }

    /// How the number compares with zero.
    pub fn sign(&self) -> Ordering {
        let [low, high] = scaled_bounds(&self.0, 64);
        if low.is_positive() || high.is_negative() {
            return low.cmp(&BigInt::ZERO);
        }
        let Some((a, b, root)) = self.split() else {
            return self
                .fractions()
                .next()
                .map_or(Ordering::Equal, |x| x.numer().cmp(&BigInt::ZERO));
        };
        match (a.sign(), b.sign()) {
            (sign, Ordering::Equal) | (Ordering::Equal, sign) => sign,
            (first, second) if first == second => first,
            (Ordering::Greater, _) => (&a * &a).cmp(&(&b * &b * root.radicand())),
            (Ordering::Less, _) => (&b * &b * root.radicand()).cmp(&(&a * &a)),
        }
    }

    /// The distance from zero.
    pub fn abs(&self) -> Self {
        if self.sign().is_lt() { -self } else { self.clone() }
    }

    /// The greatest whole number that is not above this one.
    pub fn floor(&self) -> BigInt {
        if let Some(fraction) = self.as_rational() {
            return fraction.numer().div_floor(fraction.denom());
        }
        let mut places = 64;
        loop {
            let [low, high] = scaled_bounds(&self.0, places).map(|bound| bound >> places);
            if &high - &low <= BigInt::one() {
                return if low == high || *self < Self::from(high.clone()) { low } else { high };
            }
            places *= 2;
        }
    }

    /// Rational bounds, good to about `bits` binary digits.
    pub fn bounds(&self, bits: u32) -> Interval {
        if let Some(fraction) = self.as_rational() {
            return fraction.into();
        }
        let places = u64::from(bits) + self.bits();
        let [low, high] =
            scaled_bounds(&self.0, places).map(|bound| dyadic(bound, -(places as i64)));
        Interval::between(low, high)
    }

    /// The number as a fraction, if no root is left in it.
    pub fn as_rational(&self) -> Option<Rational> {
        let plain = self.products().all(BTreeSet::is_empty);
        plain.then(|| self.fractions().next().cloned().unwrap_or_else(Rational::zero))
    }

    /// The nearest float, for drawing.
    pub fn to_f64(&self) -> f64 {
        self.bounds(96).low().to_f64().unwrap_or(f64::NAN)
    }

    /// How many different roots the number holds, nested ones included.
    pub(crate) fn root_count(&self) -> usize {
        let mut found = BTreeSet::new();
        let mut pending: Vec<&Root> = self.products().flatten().collect();
        while let Some(root) = pending.pop() {
            if found.insert(root) {
                pending.extend(root.radicand.iter().flat_map(|(roots, _)| roots));
            }
        }
        found.len()
    }

    /// The length in bits of the longest integer in the number.
    pub(crate) fn bits(&self) -> u64 {
        let fractions = self.fractions().map(|x| x.numer().bits().max(x.denom().bits()));
        let radicands = self.products().flatten().map(|root| root.radicand().bits());
        fractions.chain(radicands).max().unwrap_or(0)
    }

    /// Each fraction with the radicands of its roots, as they are written: the positive terms first.
    pub(crate) fn terms(&self) -> Vec<(Rational, Vec<Self>)> {
        let terms = self.0.iter().map(|(roots, fraction)| {
            (fraction.clone(), roots.iter().map(Root::radicand).collect())
        });
        let mut terms: Vec<_> = terms.collect();
        terms.sort_by_key(|(fraction, _)| fraction.is_negative());
        terms
    }

    /// The number as `a + b√r`, for its outermost root.
    fn split(&self) -> Option<(Self, Self, &Root)> {
        let top = self.products().filter_map(BTreeSet::last).max()?;
        let (mut a, mut b) = (Self::default(), Self::default());
        for (mut roots, fraction) in self.0.clone() {
            if roots.remove(top) { &mut b } else { &mut a }.add_term(roots, fraction);
        }
        Some((a, b, top))
    }

    fn formal_root(&self) -> Self {
        let depth = self.products().flatten().map(|root| root.depth + 1).max().unwrap_or(0);
        let root = Root { depth, radicand: Arc::new(self.0.clone()) };
        Self(vec![(BTreeSet::from([root]), Rational::one())])
    }

    /// Brings small square factors outside. A large one left inside costs tidiness, never truth.
    fn root_of_fraction(fraction: &Rational) -> Self {
        let mut inside = fraction.numer() * fraction.denom();
        let root = inside.sqrt();
        if &root * &root == inside {
            return ratio(root, fraction.denom().clone()).into();
        }
        let mut outside = BigInt::one();
        for factor in 2..100_u32 {
            while (&inside % (factor * factor)).is_zero() {
                inside /= factor * factor;
                outside *= factor;
            }
        }
        Self::from(inside).formal_root() * ratio(outside, fraction.denom().clone())
    }

    /// √(a ± √c) = √((a + d)/2) ± √((a − d)/2), which is simpler when d = √(a² − c) is a fraction.
    fn denested_root(&self) -> Option<Self> {
        let (a, b, root) = self.split().filter(|(a, ..)| a.as_rational().is_some())?;
        let norm = (&a * &a - &b * &b * root.radicand()).as_rational()?;
        let d = Self::from(norm).sqrt()?.as_rational()?;
        let (larger, smaller) = (((&a + &d) / 2).sqrt()?, ((&a - &d) / 2).sqrt()?);
        Some(if b.sign().is_lt() { larger - smaller } else { larger + smaller })
    }

    fn products(&self) -> impl Iterator<Item = &BTreeSet<Root>> {
        self.0.iter().map(|(roots, _)| roots)
    }

    fn fractions(&self) -> impl Iterator<Item = &Rational> {
        self.0.iter().map(|(_, fraction)| fraction)
    }

    fn add_term(&mut self, roots: BTreeSet<Root>, fraction: Rational) {
        match self.0.binary_search_by(|(own, _)| own.cmp(&roots)) {
            _ if fraction.is_zero() => {}
            Err(_) if self.0.is_empty() => self.0 = vec![(roots, fraction)],
            Err(at) => self.0.insert(at, (roots, fraction)),
            Ok(at) => {
                let old = &mut self.0[at].1;
                *old = match old.is_integer() && fraction.is_integer() {
                    true => whole(old.numer() + fraction.numer()),
                    false => &*old + fraction,
                };
                if old.is_zero() {
                    self.0.remove(at);
                }
            }
        }
    }
}

/// Whole numbers below and above the number times 2^places.
fn scaled_bounds(terms: &Terms, places: u64) -> [BigInt; 2] {
    let mut sum = [BigInt::ZERO, BigInt::ZERO];
    for (roots, fraction) in terms {
        let (mut low, mut high) = (BigInt::one() << places, BigInt::one() << places);
        for root in roots {
            let [below, above] = scaled_bounds(&root.radicand, places)
                .map(|bound| (bound.max(BigInt::ZERO) << places).sqrt());
            (low, high) = ((low * below) >> places, ((high * (above + 1)) >> places) + 1);
        }
        let (low, high) = if fraction.is_negative() { (high, low) } else { (low, high) };
        sum[0] += (low * fraction.numer()).div_floor(fraction.denom());
        sum[1] += (high * fraction.numer()).div_ceil(fraction.denom());
    }
    sum
}

operator!(Add add for Real: |a, b| {
    let mut sum = a.clone();
    b.0.iter().for_each(|(roots, fraction)| sum.add_term(roots.clone(), fraction.clone()));
    sum
});
operator!(Sub sub for Real: |a, b| a + -b);
operator!(Div div for Real: |a, b| a * b.recip().expect("division by zero"));
operator!(Mul mul for Real: |a, b| {
    let mut product = Real::default();
    for ((left, x), (right, y)) in itertools::iproduct!(&a.0, &b.0) {
        // A fraction reduces itself after every step, which is most of the cost for whole numbers.
        let scale = if x.is_integer() && y.is_integer() { whole(x.numer() * y.numer()) } else { x * y };
        let unpaired = Real(vec![(left ^ right, scale)]);
        let term = left.intersection(right).fold(unpaired, |term, root| term * root.radicand());
        term.0.into_iter().for_each(|(roots, fraction)| product.add_term(roots, fraction));
    }
    product
});

impl std::ops::Neg for &Real {
    type Output = Real;
    fn neg(self) -> Real {
        Real(self.0.iter().map(|(roots, fraction)| (roots.clone(), -fraction)).collect())
    }
}

impl std::ops::Neg for Real {
    type Output = Real;
    fn neg(self) -> Real {
        -&self
    }
}

impl std::iter::Sum for Real {
    fn sum<I: Iterator<Item = Real>>(terms: I) -> Real {
        terms.fold(Real::default(), |sum, term| sum + term)
    }
}

impl Ord for Real {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.as_rational(), other.as_rational()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ if self.0 == other.0 => Ordering::Equal,
            _ => (self - other).sign(),
        }
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Real {}

impl From<Rational> for Real {
    fn from(fraction: Rational) -> Self {
        let mut real = Self::default();
        real.add_term(BTreeSet::new(), fraction);
        real
    }
}

impl From<&Rational> for Real {
    fn from(fraction: &Rational) -> Self {
        fraction.clone().into()
    }
}

impl From<&Real> for Real {
    fn from(real: &Real) -> Self {
        real.clone()
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Real {
            fn from(n: $integer) -> Self {
                whole(n).into()
            }
        }
    )*};
}
from_integers!(i32, i64, u32, u64, usize, BigInt);

/// As it would be written by hand: `2√2 - 2`, `3/2 - √5/2`.
impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return write!(f, "0");
        }
        for (i, (fraction, roots)) in self.terms().into_iter().enumerate() {
            let signs = if i == 0 { ["", "-"] } else { [" + ", " - "] };
            write!(f, "{}", signs[usize::from(fraction.is_negative())])?;
            if roots.is_empty() || !fraction.numer().magnitude().is_one() {
                write!(f, "{}", fraction.numer().magnitude())?;
            }
            for root in roots {
                match root.as_rational() {
                    Some(_) => write!(f, "√{root}")?,
                    None => write!(f, "√({root})")?,
                }
            }
            if !fraction.is_integer() {
                write!(f, "/{}", fraction.denom())?;
            }
        }
        Ok(())
    }
}

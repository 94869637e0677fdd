//! Points and polygons in the plane, with exact coordinates.

use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;

use super::{Real, operator, ratio};

/// A point, or the step that leads to it from the origin.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    /// The distance to the right.
    pub x: Real,
    /// The distance upwards.
    pub y: Real,
}

impl Point {
    /// The point with these coordinates.
    pub fn new(x: impl Into<Real>, y: impl Into<Real>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// Both coordinates multiplied by a factor.
    pub fn scaled(&self, factor: impl Into<Real>) -> Self {
        let factor = factor.into();
        Self::new(&self.x * &factor, &self.y * &factor)
    }

    /// The point halfway to another.
    pub fn midpoint(&self, other: &Self) -> Self {
        (self + other).scaled(ratio(1, 2))
    }

    /// The point after a quarter-turn anticlockwise about the origin.
    pub fn quarter_turn(&self) -> Self {
        Self::new(-&self.y, &self.x)
    }

    /// The point after a half-turn about `centre`.
    pub fn half_turn(&self, centre: &Self) -> Self {
        centre.scaled(2) - self
    }

    /// The scalar product, which is zero for perpendicular steps.
    pub fn dot(&self, other: &Self) -> Real {
        &self.x * &other.x + &self.y * &other.y
    }

    /// The signed area of the parallelogram on two steps, which is zero for parallel ones.
    pub fn cross(&self, other: &Self) -> Real {
        &self.x * &other.y - &self.y * &other.x
    }

    /// The square of the distance to another point.
    pub fn distance_squared(&self, other: &Self) -> Real {
        let step = other - self;
        step.dot(&step)
    }

    /// The distance to another point.
    pub fn distance(&self, other: &Self) -> Real {
        self.distance_squared(other).sqrt().expect("a sum of squares is not negative")
    }

    /// `Greater` if the point is left of the line from `a` to `b`, and `Equal` if it is on it.
    pub fn side_of(&self, a: &Self, b: &Self) -> Ordering {
        (b - a).cross(&(self - a)).sign()
    }

    /// The foot of the perpendicular to the line through `a` and `b`, if they differ.
    pub fn foot_on(&self, a: &Self, b: &Self) -> Option<Self> {
        let along = b - a;
        Some(a + along.scaled((self - a).dot(&along) * along.dot(&along).recip()?))
    }

    /// Where the line through one pair of points meets the line through another, unless parallel.
    pub fn crossing([a, b]: [&Self; 2], [c, d]: [&Self; 2]) -> Option<Self> {
        let (first, second) = (b - a, d - c);
        Some(a + first.scaled((c - a).cross(&second) * first.cross(&second).recip()?))
    }
}

operator!(Add add for Point: |a, b| Point::new(&a.x + &b.x, &a.y + &b.y));
operator!(Sub sub for Point: |a, b| Point::new(&a.x - &b.x, &a.y - &b.y));

impl From<&Point> for Point {
    fn from(point: &Point) -> Self {
        point.clone()
    }
}

impl<X: Into<Real>, Y: Into<Real>> From<(X, Y)> for Point {
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x, y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A polygon, as its corners in order, either way round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polygon {
    corners: Vec<Point>,
}

impl Polygon {
    /// The polygon with these corners.
    pub fn new(corners: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { corners: corners.into_iter().map(Into::into).collect() }
    }

    /// The corners, in the order given.
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// Each side, from one corner to the next.
    pub fn sides(&self) -> impl Iterator<Item = (&Point, &Point)> {
        self.corners.iter().circular_tuple_windows()
    }

    /// The polygon with every corner moved.
    pub fn map(&self, motion: impl Fn(&Point) -> Point) -> Self {
        Self::new(self.corners.iter().map(motion))
    }

    /// The area enclosed.
    pub fn area(&self) -> Real {
        self.signed_area().abs()
    }

    /// The area, negative if the corners run clockwise.
    pub(super) fn signed_area(&self) -> Real {
        self.sides().map(|(a, b)| a.cross(b)).sum::<Real>() / 2
    }

    /// Whether it has four corners, equal sides and right angles.
    pub fn is_square(&self) -> bool {
        let [a, b, c, d] = &self.corners[..] else { return false };
        let (along, up) = (b - a, d - a);
        a != b && *c == b + &up && (up == along.quarter_turn() || along == up.quarter_turn())
    }

    /// Whether it encloses some area, and its outline never crosses or touches itself.
    pub fn is_simple(&self) -> bool {
        let sides: Vec<_> = self.sides().collect();
        let apart = |&(i, j): &(usize, usize)| j > i + 1 && j - i < sides.len() - 1;
        let mut distant_pairs = (0..sides.len()).tuple_combinations().filter(apart);
        self.signed_area().sign().is_ne() && !distant_pairs.any(|(i, j)| meet(sides[i], sides[j]))
    }
}

/// Whether two segments share a point.
fn meet((a, b): (&Point, &Point), (c, d): (&Point, &Point)) -> bool {
    let sides = [c.side_of(a, b), d.side_of(a, b), a.side_of(c, d), b.side_of(c, d)];
    if sides.iter().all(|side| side.is_eq()) {
        return a.min(b) <= c.max(d) && c.min(d) <= a.max(b);
    }
    sides[0] != sides[1] && sides[2] != sides[3]
}

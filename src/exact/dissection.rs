//! Cutting one shape into pieces that make another, proved in two unrelated ways.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use super::{Point, Polygon, Real};

/// A claim that the same pieces fill first one shape and then another.
#[derive(Clone, Debug)]
pub struct Dissection {
    /// The first shape.
    pub from: Polygon,
    /// The pieces, as they lie in the first shape.
    pub before: Vec<Polygon>,
    /// The second shape.
    pub to: Polygon,
    /// The pieces as they lie in the second shape, corner for corner.
    pub after: Vec<Polygon>,
}

/// Why a dissection is false. Pieces are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The outline of a piece or a shape crosses itself.
    Tangled,
    /// A piece changes its size or shape on the way, or has no partner.
    Distorted(usize),
    /// A piece is turned over.
    Flipped(usize),
    /// Two pieces share some area.
    Overlap(usize, usize),
    /// Part of a piece lies outside the shape.
    Outside(usize),
    /// Part of the shape is left bare.
    Gap,
    /// The second shape is not a square.
    NotSquare,
}

impl Dissection {
    /// Proves that the pieces move rigidly, face up, from filling one shape to filling a square.
    ///
    /// Filling is decided by areas: of each overlap, and of each piece inside the shape.
    pub fn makes_a_square(&self) -> Result<(), Flaw> {
        let mut outlines = itertools::chain!([&self.from, &self.to], &self.before, &self.after);
        if !outlines.all(Polygon::is_simple) {
            return Err(Flaw::Tangled);
        }
        let distances = |piece: &Polygon| -> Vec<Real> {
            piece
                .corners()
                .iter()
                .tuple_combinations()
                .map(|(a, b)| a.distance_squared(b))
                .collect()
        };
        for (number, pair) in (1..).zip(self.before.iter().zip_longest(&self.after)) {
            let rigid = pair.both().filter(|(before, after)| distances(before) == distances(after));
            let (before, after) = rigid.ok_or(Flaw::Distorted(number))?;
            if before.signed_area() != after.signed_area() {
                return Err(Flaw::Flipped(number));
            }
        }
        fill(&self.from, &self.before)?;
        fill(&self.to, &self.after)?;
        if self.to.is_square() { Ok(()) } else { Err(Flaw::NotSquare) }
    }

    /// Proves the two fillings again, without measuring any overlap.
    ///
    /// Walk anticlockwise round every piece and clockwise round the shape. If every stretch is
    /// walked as often one way as the other, the pieces cover each point of the shape exactly once
    /// and no other point at all, because the outlines' winding numbers then cancel everywhere.
    pub fn edges_cancel(&self) -> bool {
        edges_cancel(&self.from, &self.before) && edges_cancel(&self.to, &self.after)
    }
}

fn fill(shape: &Polygon, pieces: &[Polygon]) -> Result<(), Flaw> {
    for ((i, first), (j, second)) in (1..).zip(pieces).tuple_combinations() {
        if shared_area(first, second).sign().is_ne() {
            return Err(Flaw::Overlap(i, j));
        }
    }
    if let Some(i) = pieces.iter().position(|piece| shared_area(piece, shape) != piece.area()) {
        return Err(Flaw::Outside(i + 1));
    }
    let covered: Real = pieces.iter().map(Polygon::area).sum();
    if covered == shape.area() { Ok(()) } else { Err(Flaw::Gap) }
}

/// `second` is a signed sum of the triangles fanning out from one corner, even if it is not convex.
fn shared_area(first: &Polygon, second: &Polygon) -> Real {
    let Some((apex, others)) = second.corners().split_first() else { return 0.into() };
    let inside = |a: &Point, b: &Point| {
        let sides = [(apex, a), (a, b), (b, apex)];
        sides.iter().fold(first.clone(), |rest, (from, to)| left_part(&rest, from, to)).area()
    };
    let signed = others.iter().tuple_windows().map(|(a, b)| match b.side_of(apex, a) {
        std::cmp::Ordering::Greater => inside(a, b),
        std::cmp::Ordering::Less => -inside(b, a),
        std::cmp::Ordering::Equal => 0.into(),
    });
    signed.sum::<Real>().abs()
}

/// What remains of a polygon on the left of a line.
fn left_part(polygon: &Polygon, from: &Point, to: &Point) -> Polygon {
    let mut corners = Vec::new();
    for (a, b) in polygon.sides() {
        let (here, next) = (a.side_of(from, to), b.side_of(from, to));
        corners.extend(here.is_ge().then(|| a.clone()));
        if here.is_ne() && next == here.reverse() {
            corners.extend(Point::crossing([a, b], [from, to]));
        }
    }
    Polygon::new(corners)
}

fn edges_cancel(shape: &Polygon, pieces: &[Polygon]) -> bool {
    let outlines = || pieces.iter().map(|piece| (piece, 1)).chain([(shape, -1)]);
    let corners =
        outlines().flat_map(|(outline, _)| outline.corners()).sorted().dedup().collect_vec();
    let mut walked: BTreeMap<(usize, usize), i32> = BTreeMap::new();
    for (outline, sense) in outlines() {
        let sense = sense * outline.signed_area().sign() as i32;
        for (a, b) in outline.sides() {
            let on_side = |&p: &&Point| a.min(b) <= p && p <= a.max(b) && p.side_of(a, b).is_eq();
            for stretch in corners.iter().positions(on_side).tuple_windows() {
                *walked.entry(stretch).or_default() += sense * b.cmp(a) as i32;
            }
        }
    }
    walked.values().all(|&net| net == 0)
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tangled => write!(f, "an outline crosses itself"),
            Self::Distorted(i) => write!(f, "piece {i} does not keep its shape"),
            Self::Flipped(i) => write!(f, "piece {i} is turned over"),
            Self::Overlap(i, j) => write!(f, "pieces {i} and {j} overlap"),
            Self::Outside(i) => write!(f, "piece {i} sticks out"),
            Self::Gap => write!(f, "the pieces leave a gap"),
            Self::NotSquare => write!(f, "the second shape is not a square"),
        }
    }
}

impl std::error::Error for Flaw {}

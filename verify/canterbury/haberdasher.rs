//! No. 26, The Haberdasher's Puzzle.
//!
//! Cut an equilateral triangle into four pieces that make a square.
//! The long cut must be the square's side, the fourth root of 3, which compasses can find.

use verify::prelude::*;

#[derive(Parser)]
pub struct Haberdasher {}

const SIDE: i32 = 2;

impl Puzzle for Haberdasher {
    const TITLE: &str = "The Haberdasher's Puzzle";
    const NUMBER: Option<u32> = Some(26);

    fn solve(&self) -> Result<Report> {
        let [a, b, c] = triangle();
        let e = b.midpoint(&c);
        // Carry AE on to F, with EF = EB. The semicircle on AF meets the line EB at H.
        let (ae, eb) = (a.distance(&e), e.distance(&b));
        let radius = (&ae + &eb) / 2;
        let off_centre = &ae - &radius;
        let eh = (&radius * &radius - &off_centre * &off_centre)
            .sqrt()
            .context("E is outside the semicircle")?;
        // Swing EH down to J on the base, and mark K with JK = EB.
        let j = &e.x - (&eh * &eh - &e.y * &e.y).sqrt().context("the arc misses the base")?;
        let cloth = Cloth::cut_at(j.clone(), j + &eb)?;
        let proof = cloth.dissection.makes_a_square();
        let quarters = Cloth::cut_at(Real::from(SIDE) / 4, Real::from(SIDE) * 3 / 4)?.dissection;
        let marks = closed_forms().context("the closed forms have no root")?;

        Ok(Report::by("Dudeney's construction, measuring every overlap and gap")
            .answer("pieces", cloth.dissection.before.len())
            .worded("{pieces} [pieces|parts]")
            .given("side of the triangle", SIDE)
            .fact("area of the triangle", cloth.dissection.from.area())
            .fact("length of AE", ae)
            .fact("length of EB", eb)
            .fact("side of the square", &eh)
            .fact("length of AJ", &cloth.marks[2].x)
            .fact("coordinates of J, K, L and M", &cloth.marks[2..6])
            .fact(
                "sides of the rectangle that quarter points give",
                quarters.to.sides().take(2).map(|(p, q)| decimal(p.distance(q), 6)).collect_vec(),
            )
            .proves(
                "the pieces fill the triangle, move rigidly and face up, and fill a square",
                proof,
            )
            .found_again(
                "closed forms for the cuts, and Euler's formula",
                ["pieces", "length of AJ", "coordinates of J, K, L and M"],
                (by_euler(&marks), &marks[0].x, &marks),
            )
            .holds(
                "the pieces' edges cancel, in the triangle and in the square",
                cloth.dissection.edges_cancel(),
            )
            .holds("the square's side is EH", cloth.dissection.to.area() == &eh * &eh)
            .holds("the three hinges are joined in both positions", cloth.hinges_hold())
            .holds(
                "quarter points give no square",
                quarters.makes_a_square() == Err(Flaw::NotSquare),
            )
            .figure("hinges", cloth.figure()))
    }
}

fn triangle() -> [Point; 3] {
    [
        Point::new(0, 0),
        Point::new(Real::from(SIDE) / 2, Real::root(3) * SIDE / 2),
        Point::new(SIDE, 0),
    ]
}

struct Cloth {
    /// D, E, J, K, L and M.
    marks: [Point; 6],
    dissection: Dissection,
}

impl Cloth {
    /// Cuts from E to J, then drops perpendiculars to that cut from D and K. The pieces form a
    /// chain, and each swings a half-turn about the hinge that joins it to the third.
    fn cut_at(j: Real, k: Real) -> Result<Self> {
        let [a, b, c] = triangle();
        let (d, e, j, k) = (a.midpoint(&b), b.midpoint(&c), Point::new(j, 0), Point::new(k, 0));
        let (l, m) = d.foot_on(&e, &j).zip(k.foot_on(&e, &j)).context("E and J coincide")?;
        let before =
            [vec![&a, &j, &l, &d], vec![&d, &l, &e, &b], vec![&k, &c, &e, &m], vec![&j, &k, &m]]
                .map(Polygon::new);
        let after = vec![
            before[0].map(|p| p.half_turn(&d).half_turn(&e)),
            before[1].map(|p| p.half_turn(&e)),
            before[2].clone(),
            before[3].map(|p| p.half_turn(&k)),
        ];
        let to = Polygon::new([
            m.clone(),
            m.half_turn(&k),
            l.half_turn(&d).half_turn(&e),
            l.half_turn(&e),
        ]);
        let dissection =
            Dissection { from: Polygon::new([a, b, c]), before: before.into(), to, after };
        Ok(Self { marks: [d, e, j, k, l, m], dissection })
    }

    /// Where the hinge after a piece lies in the square, as that piece and the next each have it.
    fn hinge(&self, piece: usize) -> [Option<&Point>; 2] {
        let Dissection { before, after, .. } = &self.dissection;
        let hinge = &self.marks[[0, 1, 3][piece]];
        [piece, piece + 1].map(|i| {
            before[i]
                .corners()
                .iter()
                .position(|corner| corner == hinge)
                .map(|at| &after[i].corners()[at])
        })
    }

    fn hinges_hold(&self) -> bool {
        (0..3).map(|piece| self.hinge(piece)).all(|[one, other]| one.is_some() && one == other)
    }

    fn figure(&self) -> Figure {
        use Side::{Above, Below, Left, Right};
        let mut figure = Figure::new("The triangle and the square, with the three hinges", 135.0);
        figure.pieces(&self.dissection.before);
        let sides = [Left, Above, Right, Left, Right, Below, Below, Left, Above];
        for (point, name, side) in itertools::izip!(
            triangle().into_iter().chain(self.marks.clone()),
            "ABCDEJKLM".chars(),
            sides
        ) {
            figure.beside(point, side, name);
        }
        for hinge in [0, 1, 3] {
            figure.dot(&self.marks[hinge], Fill::Black);
        }
        figure.panel((1.35, 0.42)).pieces(&self.dissection.after);
        for hinge in (0..3).filter_map(|piece| self.hinge(piece)[0]) {
            figure.dot(hinge, Fill::Black);
        }
        figure
    }
}

/// With s = √3 and w = √(4s − 3).
fn closed_forms() -> Option<[Point; 4]> {
    let s = Real::root(3);
    let w = (&s * 4 - 3).sqrt()?;
    Some([
        Point::new((-&w + 3) / 2, 0),
        Point::new((-&w + 5) / 2, 0),
        Point::new((&s + 2) / 4, (&s * 2 - &w) / 4),
        Point::new((-s - &w * 2 + 10) / 4, w / 4),
    ])
}

/// The sides and the cuts make a connected map. So the pieces number the stretches of line, less
/// the points where lines meet, plus one.
fn by_euler([j, k, l, m]: &[Point; 4]) -> usize {
    let [a, b, c] = &triangle();
    let (d, e) = (&a.midpoint(b), &b.midpoint(c));
    let lines = [[a, b], [b, c], [c, a], [e, j], [d, l], [k, m]];
    let is_on = |p: &Point, [from, to]: [&Point; 2]| {
        (from.min(to)..=from.max(to)).contains(&p) && p.side_of(from, to).is_eq()
    };
    let meetings = lines.into_iter().tuple_combinations().filter_map(|(one, other)| {
        Point::crossing(one, other).filter(|p| is_on(p, one) && is_on(p, other))
    });
    let points = meetings.sorted().dedup().collect_vec();
    let stretches = lines.map(|line| points.iter().filter(|p| is_on(p, line)).skip(1).count());
    stretches.iter().sum::<usize>() + 1 - points.len()
}

puzzle!(Haberdasher);

#[test]
fn the_quarter_point_shortcut_is_rejected() {
    let cloth = Cloth::cut_at(ratio(1, 2).into(), ratio(3, 2).into()).unwrap();
    assert_eq!(cloth.dissection.makes_a_square(), Err(Flaw::NotSquare));
}

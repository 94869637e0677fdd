//! No. 20, The Puzzle of the Doctor of Physic.
//!
//! Two round phials measure one foot and two feet about. Find two others, in exact fractions, that
//! hold as much between them. A line through two rational points of x³ + y³ = 9 meets it in a third.

use std::collections::BTreeSet;

use itertools::{iterate, izip};
use verify::prelude::*;

#[derive(Parser)]
pub struct Doctor {
    /// The circumferences of the two phials.
    #[arg(long, default_value = "1,2", value_delimiter = ',', within = 1..=1000)]
    phials: Vec<u64>,
}

/// A point of the curve.
type Phials = [Rational; 2];

impl Puzzle for Doctor {
    const TITLE: &str = "The Puzzle of the Doctor of Physic";
    const NUMBER: Option<u32> = Some(20);
    const KNOWN: &[Known] = &[
        Known::answer("--phials 1,3", "28340511/21446828; 63284705/21446828"),
        Known::answer("--phials 2,2", "no solution"),
        Known::refusal("--phials 1", "takes 2 values"),
    ];

    fn solve(&self) -> Result<Report> {
        let [a, b] = exactly("--phials", &self.phials)?;
        let report = Report::by("chords and tangents");
        if a == b {
            return Ok(report
                .no_solution("for equal phials the tangent never meets the curve again")
                .no_second_method("that no other fractions will do is a theorem of Euler's"));
        }
        let (start, volume) = ([a, b].map(whole), whole(a.pow(3) + b.pow(3)));

        // Each stone is where the line from the start through the last one's mirror image comes out.
        let next = |stone: &Phials| third_point(&start, &mirror(stone));
        let stones: Vec<Phials> = std::iter::successors(third_point(&start, &start), next)
            .take_while_inclusive(|stone| !is_positive(stone))
            .collect();
        let found = in_order(stones.last().context("the tangent misses the curve")?);
        let tangents =
            std::iter::successors(Some(start.clone()), |point| third_point(point, point))
                .take(5)
                .collect_vec();
        let rounds = iterate(BTreeSet::from([start.clone(), mirror(&start)]), one_more_round);
        let direction = tangent(&start);
        let terms = [
            (&start[0] * direction[0].pow(2) + &start[1] * direction[1].pow(2)) * whole(3),
            direction[0].pow(3) + direction[1].pow(3),
        ];

        let mut report = report
            .answer("smaller phial", &found[0])
            .answer("larger phial", &found[1])
            .worded("{smaller phial} and {larger phial} [feet|foot|ft]")
            .carry(digits(&found))
            .given("phials in a pair", 2)
            .fact("sum of the cubes", &volume)
            .fact("direction of the first tangent", &direction)
            .fact("terms in t² and t³ along the first tangent", terms)
            .fact(
                "values of t where the first tangent meets the curve",
                [whole(0), (&stones[0][0] - &start[0]) / &direction[0]],
            )
            .fact("stepping stones Q and R", &stones[..stones.len().min(2)])
            .fact(
                "numerators of Q, cubed and added",
                stones[0].iter().map(|x| x.numer().pow(3)).sum::<BigInt>(),
            )
            .fact("digits in the denominator", digits(&found))
            .fact("Fermat's phials, after three tangents", in_order(&tangents[3]))
            .fact("digits in Fermat's denominator", digits(&tangents[3]))
            .fact(
                "whether repeated tangents are positive",
                tangents.iter().map(is_positive).collect_vec(),
            )
            .fact(
                "points after each round of chords and tangents",
                rounds.skip(1).take(4).map(|points| points.len()).collect_vec(),
            )
            .found_again(
                "multiples of a point on the Weierstrass form",
                ["smaller phial", "larger phial"],
                by_weierstrass(&start, &volume),
            )
            .holds("the cubes add up", found[0].pow(3) + found[1].pow(3) == volume);
        // The stones are the start taken 2, 3, 4, … times, and a tangent doubles. So an even
        // multiple after the first can also be reached in one leap, as the book does.
        if stones.len() > 1 && stones.len() % 2 == 1 {
            let halfway = &stones[(stones.len() - 2) / 2];
            let leap = third_point(halfway, halfway).map(|point| in_order(&point));
            report =
                report.holds("the tangent from halfway reaches it", leap.as_ref() == Some(&found));
        }
        Ok(report.figure("cubic", ([a, b] == [1, 2]).then(|| curve(&start, &stones, &found))))
    }
}

/// Where the line through two points of the curve meets it again, unless that is at infinity.
///
/// Along p + t·d the sum of cubes changes by 3t·Σp²d + 3t²·Σpd² + t³·Σd³. That vanishes at t = 0,
/// and again at 0 for a tangent or at 1 for a chord, so the sum of its roots gives the third.
fn third_point(p: &Phials, q: &Phials) -> Option<Phials> {
    let (d, known_root) =
        if p == q { (tangent(p), 0) } else { ([&q[0] - &p[0], &q[1] - &p[1]], 1) };
    let cubic = Some(d[0].pow(3) + d[1].pow(3)).filter(|cubic| !cubic.is_zero())?;
    let t = -(&p[0] * d[0].pow(2) + &p[1] * d[1].pow(2)) * whole(3) / cubic - whole(known_root);
    Some([&p[0] + &t * &d[0], &p[1] + &t * &d[1]])
}

fn tangent([x, y]: &Phials) -> Phials {
    [y * y, -(x * x)]
}

/// Adds the points that every chord and tangent gives. Mirror images come in pairs by themselves.
fn one_more_round(points: &BTreeSet<Phials>) -> BTreeSet<Phials> {
    let lines = points.iter().tuple_combinations().chain(points.iter().zip(points));
    lines.filter_map(|(p, q)| third_point(p, q)).chain(points.iter().cloned()).collect()
}

fn mirror([x, y]: &Phials) -> Phials {
    [y.clone(), x.clone()]
}

fn in_order(point: &Phials) -> Phials {
    point.clone().min(mirror(point))
}

fn is_positive(point: &Phials) -> bool {
    point.iter().all(Signed::is_positive)
}

fn digits(point: &Phials) -> usize {
    point[0].denom().to_string().len()
}

/// x³ + y³ = n is the elliptic curve v² = u³ − 432n², by u = 12n/(x + y) and v = 36n(x − y)/(x + y).
/// Both phials are positive just when |v| < 36n.
fn by_weierstrass([x, y]: &Phials, n: &Rational) -> Phials {
    let limit = n * whole(36);
    let (u0, v0) = (n * whole(12) / (x + y), &limit * (x - y) / (x + y));
    let (mut u, mut v) = (u0.clone(), v0.clone());
    loop {
        let slope = if u == u0 { &u * &u * ratio(3, 2) / &v } else { (&v - &v0) / (&u - &u0) };
        u = &slope * &slope - &u - &u0;
        v = slope * (&u0 - &u) - &v0;
        if v.abs() < limit {
            return [&limit - v.abs(), &limit + v.abs()].map(|top| top / (&u * whole(6)));
        }
    }
}

/// The book's short route: a tangent, a chord, and a tangent.
fn curve(start: &Phials, stones: &[Phials], found: &Phials) -> Figure {
    let [p, q, r, s] = [start, &stones[0], &stones[1], found].map(|[x, y]| Point::new(x, y).xy());
    let [q2, r2] = [q, r].map(|(x, y)| (y, x));
    let mut figure =
        Figure::new("The curve, and the three lines that lead to the Doctor's phials", 78.0);
    figure.line([(-3.1, 0), (3.7, 0)], Pen::Faint).line([(0, -3.1), (0, 3.7)], Pen::Faint);
    figure.beside((3.7, 0), Side::Right, "x").beside((0, 3.7), Side::Above, "y");
    for (mark, text) in [(-2, "−2"), (-1, "−1"), (1, "1"), (3, "3")] {
        figure.line([(mark, -0.05), (mark, 0.05)], Pen::Faint).beside((mark, 0), Side::Below, text);
        figure.line([(-0.05, mark), (0.05, mark)], Pen::Faint).beside((0, mark), Side::Left, text);
    }
    // With s = x + y and d = x − y, the curve is s³ + 3sd² = 36.
    let points = (-64..=64).map(|i| f64::from(i) / 10.0).map(|d| {
        let s = (0..40).fold(3.0, |s: f64, _| (2.0 * s * s * s + 36.0) / (3.0 * (s * s + d * d)));
        ((s + d) / 2.0, (s - d) / 2.0)
    });
    figure.line(points, Pen::Bold).label((2.75, 1.5), "x³ + y³ = 9");
    figure.line([q, p, q2], Pen::Plain).line([r2, s], Pen::Plain);
    figure.line([q, q2], Pen::Dashed).line([r, r2], Pen::Dashed);
    let sides = [Side::Above, Side::Above, Side::Right, Side::Right, Side::Below];
    for (point, side, name) in izip!([p, q, q2, r, r2], sides, ["P", "Q", "Q′", "R", "R′"]) {
        figure.dot(point, Fill::White).beside(point, side, name);
    }
    figure.dot(s, Fill::Black).beside((s.0 + 0.02, s.1 + 0.1), Side::Right, "S");
    figure
}

puzzle!(Doctor);

//! Quadrilaterals.
//!
//! How many different quadrilaterals have their corners on a square of nine dots? Two are the same
//! shape just when their four sides and two diagonals match, in order.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Quadrilaterals {
    /// Dots along each side of the square.
    #[arg(long, default_value_t = 3, within = 1..=10)]
    dots: i32,
}

type Dot = (i32, i32);
type Corners = [Dot; 4];

impl Puzzle for Quadrilaterals {
    const TITLE: &str = "Quadrilaterals";
    const KNOWN: &[Known] =
        &[Known::answer("--dots 1", "no solution"), Known::answer("--dots 2", "1; 1; 0")];

    fn solve(&self) -> Result<Report> {
        let (mut shapes, mut placements) = (BTreeMap::new(), [0, 0]);
        for corners in outlines(self.dots) {
            let is_concave = !is_convex(corners);
            shapes.entry((is_concave, measurements(corners))).or_insert(corners);
            placements[usize::from(is_concave)] += 1;
        }
        let concave = shapes.keys().filter(|(is_concave, _)| *is_concave).count();
        let by_sides: BTreeSet<_> = shapes.keys().map(|(_, lengths)| &lengths[..4]).collect();

        let report = Report::by("measuring sides and diagonals")
            .answer("shapes", shapes.len())
            .answer("convex", shapes.len() - concave)
            .answer("concave", concave)
            .worded(
                "{shapes} [shapes|quadrilaterals], of which {convex} are [convex] and {concave} \
                 [concave]",
            )
            .given("corners of a quadrilateral", 4)
            .given("sides that can take a dent", 3)
            .fact("dots in the square", self.dots.pow(2))
            .fact("placements", placements[0] + placements[1])
            .fact("convex and concave placements", placements)
            .fact("shapes if only the sides are compared", by_sides.len())
            .fact("shapes missed by comparing only the sides", shapes.len() - by_sides.len())
            .found_again_if(
                self.dots <= 7,
                "searching for an isometry",
                ["shapes", "convex", "concave", "placements"],
                || by_isometries(self.dots),
            )
            .figure("quadrilaterals", (self.dots == 3).then(|| gallery(shapes.values())));
        if shapes.is_empty() {
            let [found, ..] = by_isometries(self.dots);
            return Ok(report
                .no_solution("there are not four dots")
                .none_found_again("trying every four dots in order", 0..found));
        }
        Ok(report)
    }
}

/// Every way to join four dots, with no three in line and no crossing.
fn outlines(dots: i32) -> impl Iterator<Item = Corners> {
    let fours = iproduct!(0..dots, 0..dots).tuple_combinations();
    let tours = fours.flat_map(|(a, b, c, d)| [[a, b, c, d], [a, b, d, c], [a, c, b, d]]);
    // A crossed figure turns left twice and right twice.
    tours.filter(|&tour| !turns(tour).contains(&0) && turns(tour).iter().sum::<i32>() != 0)
}

/// At each corner, 1 for a left turn and −1 for a right turn.
fn turns([a, b, c, d]: Corners) -> [i32; 4] {
    [(a, b, c), (b, c, d), (c, d, a), (d, a, b)].map(|(p, q, r)| cross(p, q, r).signum())
}

fn cross(origin: Dot, p: Dot, q: Dot) -> i32 {
    (p.0 - origin.0) * (q.1 - origin.1) - (p.1 - origin.1) * (q.0 - origin.0)
}

fn is_convex(corners: Corners) -> bool {
    turns(corners).iter().all_equal()
}

/// The squares of the sides and then the diagonals, read from whichever corner puts them first.
fn measurements([a, b, c, d]: Corners) -> [i32; 6] {
    let square = |p: Dot, q: Dot| (p.0 - q.0).pow(2) + (p.1 - q.1).pow(2);
    let mut lengths = [(a, b), (b, c), (c, d), (d, a), (a, c), (b, d)].map(|(p, q)| square(p, q));
    let mut least = lengths;
    for _ in 0..4 {
        let [ab, bc, cd, da, ac, bd] = lengths;
        least = least.min(lengths).min([da, cd, bc, ab, ac, bd]);
        lengths = [bc, cd, da, ab, bd, ac];
    }
    least
}

/// All the shapes, the convex, the concave, and the outlines tried. Keeps each outline that no rigid
/// motion takes onto one kept before. The grid's own symmetries are not enough, since a side of
/// length 5 can lie along it or run 3 across and 4 up.
fn by_isometries(dots: i32) -> [usize; 4] {
    // The diagonal from p to q lies inside if the other two corners are on opposite sides of it.
    let inside = |p: Dot, q: Dot, r: Dot, s: Dot| cross(p, q, r) * cross(p, q, s) < 0;
    let mut by_area: HashMap<(i32, bool), Vec<Corners>> = HashMap::new();
    let mut tried = 0;
    let grid = || iproduct!(0..dots, 0..dots);
    for (a, b, c, d) in
        iproduct!(grid(), grid(), grid(), grid()).filter(|(a, b, c, d)| a < b && a < c && b < d)
    {
        let corners = [a, b, c, d];
        let diagonals = [inside(a, c, b, d), inside(b, d, a, c)];
        if diagonals == [false; 2]
            || corners.iter().tuple_combinations().any(|(&p, &q, &r)| cross(p, q, r) == 0)
        {
            continue;
        }
        tried += 1;
        let area = (cross(a, b, c) + cross(a, c, d)).abs();
        let kept = by_area.entry((area, diagonals.contains(&false))).or_default();
        let readings = Symmetry::all().map(|way| way.of_corners(corners));
        let images = readings.flat_map(|dots| [dots, dots.map(|(x, y)| (x, -y))]).collect_vec();
        if !kept.iter().rev().any(|old| images.iter().any(|image| turns_onto(image, old))) {
            kept.push(corners);
        }
    }
    let dents = by_area.iter().flat_map(|(&(_, is_dented), kept)| vec![is_dented; kept.len()]);
    let (concave, convex): (Vec<_>, Vec<_>) = dents.partition(|&is_dented| is_dented);
    [convex.len() + concave.len(), convex.len(), concave.len(), tried]
}

/// With dots as complex numbers, the turn that takes side u to side v is multiplication by v/u.
fn turns_onto(from: &Corners, to: &Corners) -> bool {
    let step = |shape: &Corners, i: usize| (shape[i].0 - shape[0].0, shape[i].1 - shape[0].1);
    let times = |(a, b): Dot, (c, d): Dot| (a * c - b * d, a * d + b * c);
    let (u, v) = (step(from, 1), step(to, 1));
    u.0 * u.0 + u.1 * u.1 == v.0 * v.0 + v.1 * v.1
        && (2..4).all(|i| times(step(from, i), v) == times(step(to, i), u))
}

fn gallery<'a>(shapes: impl Iterator<Item = &'a Corners>) -> Figure {
    let mut figure = Figure::new("Every quadrilateral on nine dots, the concave ones darker", 34.0);
    for (i, &corners) in (0..).zip(shapes) {
        figure.panel((3.7 * f64::from(i % 4), -3.7 * f64::from(i / 4)));
        figure.shape(corners, if is_convex(corners) { Fill::Pale } else { Fill::Dark });
        for dot in iproduct!(0..3, 0..3) {
            figure.dot(dot, if corners.contains(&dot) { Fill::Black } else { Fill::White });
        }
        figure.beside((1, -0.05), Side::Below, i + 1);
    }
    figure
}

puzzle!(Quadrilaterals);

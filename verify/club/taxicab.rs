//! Taxicab Geometry.
//!
//! A taxi goes only along the streets. How many corners are halfway from A to B? Every route that
//! never turns back is a shortest one, so a whole diagonal of corners lies halfway.

use verify::prelude::*;

#[derive(Parser)]
pub struct Taxicab {
    /// Where B is. A is at 0,0.
    #[arg(long, default_value = "6,4", value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(within = -1000..=1000)]
    to: Vec<i32>,
}

type Corner = (i32, i32);

const A: Corner = (0, 0);
/// The bisector is endless, so it is counted only this far from A along each axis, or as far as
/// B if that is further.
const WINDOW: i32 = 10;

impl Puzzle for Taxicab {
    const TITLE: &str = "Taxicab Geometry";
    const KNOWN: &[Known] = &[
        Known::fact("--to -3,1", "where the midpoints are", "(-2, 0), (-1, 1)"),
        Known::fact("--to 4,-4", "equidistant corners in the window", "157"),
        Known::fact("--to 100,100", "equidistant corners in the window", "301"),
        Known::answer("--to 0,0", "1"),
        Known::answer("--to 2,1", "no solution"),
    ];

    fn solve(&self) -> Result<Report> {
        let b: Corner = exactly("--to", &self.to)?.into();

        let (far, radius) = (distance(A, b), distance(A, b) / 2);
        let midpoints = scan(radius, |p| 2 * distance(A, p) == far && 2 * distance(p, b) == far);
        let apexes = scan(far, |p| p != A && distance(A, p) == far && distance(p, b) == far);
        let circle = scan(radius, |p| distance(A, p) == radius);
        let disc = scan(radius, |p| distance(A, p) <= radius).len();
        let window = WINDOW.max(b.0.abs()).max(b.1.abs());
        let bisector = |b: Corner| scan(window, |p| distance(A, p) == distance(p, b));
        let diagonal = b.0.abs().min(b.1.abs());
        let moved = (diagonal, diagonal);
        // A quadrant of the bisector reaches a corner of the window.
        let quadrants = iproduct!([-window, window], [-window, window])
            .filter(|&p| distance(A, p) == distance(p, moved));
        let is_drawn = 0 < b.1 && b.1 < b.0 && b.0 <= WINDOW && !midpoints.is_empty();

        let report = Report::by("scanning a window")
            .answer("midpoints", midpoints.len())
            .worded("{midpoints} [midpoints|corners|points]")
            .given("coordinates of A", A)
            .fact("distance from A to B", far)
            .fact("where the midpoints are", &midpoints)
            .fact("third corners of equilateral triangles", apexes)
            .given("half-width of the window", window)
            .fact("equidistant corners in the window", bisector(b).len())
            .fact("B moved to the diagonal", moved)
            .fact("equidistant corners with B moved", bisector(moved).len())
            .fact("quadrants in the bisector with B moved", quadrants.count())
            .fact("radius", radius)
            .fact("corners on the circle", circle.len())
            .fact("corners in the disc", disc)
            .fact("circumference over diameter", taxicab_pi(radius))
            .found_again("walking along the diagonal", ["midpoints", "where the midpoints are"], {
                let corners = along_the_diagonal(b);
                (corners.len(), corners)
            })
            .found_again(
                "closed forms for the circle",
                ["corners on the circle", "corners in the disc"],
                ((4 * radius).max(1), 2 * radius * (radius + 1) + 1),
            )
            .found_again(
                "the shape of the bisector",
                ["equidistant corners in the window", "equidistant corners with B moved"],
                [b, moved].map(|b| on_the_bisector(b, window)),
            )
            .figure("taxicab", is_drawn.then(|| streets(b, radius, &midpoints)));
        if midpoints.is_empty() {
            return Ok(report
                .no_solution("the distance is odd, so halfway is never at a corner")
                .none_found_again("the parity of B's coordinates", along_the_diagonal(b)));
        }
        Ok(report)
    }
}

fn distance(p: Corner, q: Corner) -> i32 {
    (p.0 - q.0).abs() + (p.1 - q.1).abs()
}

fn scan(reach: i32, is_wanted: impl Fn(Corner) -> bool) -> Vec<Corner> {
    iproduct!(-reach..=reach, -reach..=reach).filter(|&p| is_wanted(p)).collect()
}

/// The midpoints are where |x| + |y| is half the distance, inside the box that A and B span.
fn along_the_diagonal((x, y): Corner) -> Vec<Corner> {
    if (x + y) % 2 != 0 {
        return Vec::new();
    }
    let half = (x.abs() + y.abs()) / 2;
    let across = (half - y.abs()).max(0)..=half.min(x.abs());
    across.map(|i| (i * x.signum(), (half - i) * y.signum())).sorted().collect()
}

/// The bisector crosses the window with one corner in each street, unless B is on a diagonal.
/// Then it is two quadrants, and the midpoints between their tips.
fn on_the_bisector((x, y): Corner, window: i32) -> i32 {
    match (x.abs(), y.abs()) {
        (0, 0) => (2 * window + 1).pow(2),
        (x, y) if x == y => 2 * (window - x + 1) * (window + 1) + x - 1,
        (x, y) if (x + y) % 2 == 0 => 2 * window + 1,
        _ => 0,
    }
}

/// A circle is a square standing on one corner.
fn circle(radius: i32) -> [Corner; 5] {
    [(radius, 0), (0, radius), (-radius, 0), (0, -radius), (radius, 0)]
}

fn taxicab_pi(radius: i32) -> Option<Rational> {
    let round: i32 = circle(radius).into_iter().tuple_windows().map(|(p, q)| distance(p, q)).sum();
    (radius > 0).then(|| ratio(round, 2 * radius))
}

/// Beyond the last midpoint each way, the bisector runs straight along a street.
fn streets(b: Corner, radius: i32, midpoints: &[Corner]) -> Figure {
    let mut figure = Figure::new("A taxicab circle about A, and the bisector of A and B", 30.0);
    let (edge, right) = (radius + 1, b.0 + 2);
    for x in -edge..=right {
        figure.line([(x, -edge), (x, edge + 1)], Pen::Faint);
    }
    for y in -edge..=edge + 1 {
        figure.line([(-edge, y), (right, y)], Pen::Faint);
    }
    let (first, last) = (midpoints[0], midpoints[midpoints.len() - 1]);
    figure.line(circle(radius), Pen::Dashed);
    figure.line([(first.0, edge + 1), first, last, (last.0, -edge)], Pen::Bold);
    for midpoint in midpoints {
        figure.disc(midpoint, 0.17, Fill::White);
    }
    for ((x, y), name) in [(A, "A"), (b, "B")] {
        figure.dot((x, y), Fill::Black).label((f64::from(x) + 0.45, f64::from(y) + 0.45), name);
    }
    figure.beside((first.0, edge + 1), Side::Above, "bisector");
    figure.beside((0, -edge), Side::Below, format!("dashed: the circle of radius {radius}"));
    figure
}

puzzle!(Taxicab);

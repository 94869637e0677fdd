//! Origami.
//!
//! Two folds turn a sheet of A4 into a kite. Is it truly one, and how long is its edge? The first
//! crease is the diagonal of a square, so it matches the long side only if that is √2 times the short.

use verify::prelude::*;

#[derive(Parser)]
pub struct Origami {
    /// The sides of the sheet. They are 1 and √2, unless given as in 210,297.
    #[arg(long, value_delimiter = ',', within = 1..=100_000)]
    sheet: Option<Vec<u32>>,
}

/// Real A4, in millimetres.
const A4: [u32; 2] = [210, 297];

impl Puzzle for Origami {
    const TITLE: &str = "Origami";
    const KNOWN: &[Known] = &[
        Known::fact("--sheet 297,210", "is a kite", "no"),
        Known::fact(
            "--sheet 2,3",
            "long edge, top edge, second crease and first crease",
            "3, 1, √2, 2√2",
        ),
        Known::fact("--sheet 10,11", "triangle", "the sheet is too short for it"),
        Known::refusal("--sheet 1,2", "between one and two squares"),
    ];

    fn solve(&self) -> Result<Report> {
        let mut sheet = match &self.sheet {
            Some(sides) => exactly("--sheet", sides)?.map(Real::from),
            None => [Real::from(1), Real::root(2)],
        };
        sheet.sort();
        let [w, h] = &sheet;
        ensure!(w < h && *h < w * 2, "the folds need a sheet between one and two squares long");
        let (outline, flaps) = two_folds(w, h).context("a crease misses the sheet")?;
        let (a4, _) = two_folds(&A4[0].into(), &A4[1].into()).context("a crease misses A4")?;
        let lengths = sides(&outline);
        let perimeter: Real = lengths.iter().cloned().sum();
        let is_kite = lengths[0] == lengths[3] && lengths[1] == lengths[2];
        let not = if is_kite { "" } else { "[not|no] " };
        let wording = format!("{not}a [kite], with a [perimeter|outline] of {{perimeter}}");
        let to_three_places =
            |sides: &[Real]| Value::from_iter(sides.iter().map(|x| decimal(x, 3)));

        let report = Report::by("finding the creases that reflect the corners")
            .answer("perimeter", &perimeter)
            .worded(&wording)
            .worded(format!("it is {wording}"))
            .given("sides of the sheet", &sheet)
            .fact("is a kite", is_kite)
            .fact("long edge, top edge, second crease and first crease", &lengths)
            .fact("area", outline.area())
            .given("real A4, in millimetres", A4)
            .fact("sides of the kite from real A4", to_three_places(&sides(&a4)))
            .found_again(
                "closed forms",
                [
                    "perimeter",
                    "long edge, top edge, second crease and first crease",
                    "area",
                    "sides of the kite from real A4",
                ],
                (
                    w * 2 + Real::root(2) * h,
                    sides_by_formula(w, h),
                    w * h * 2 - w * w - h * h / 2,
                    sides_by_formula(&A4[0].into(), &A4[1].into()),
                ),
            )
            .holds("it is a kite just when the ratio is √2", is_kite == (*h == Real::root(2) * w))
            .figure("kite", self.sheet.is_none().then(|| kite(w, h, &outline, &flaps)));

        let (triangle, hexagon) = triangle_and_hexagon(w).context("two creases never meet")?;
        if triangle.corners().iter().any(|corner| corner.y > *h) {
            return Ok(report.fact("triangle", "the sheet is too short for it"));
        }
        let (side, centre) = (w * 2 / Real::root(3), centre_of(&triangle));
        let spokes = hexagon.corners().iter().map(|corner| corner.distance(&centre));
        Ok(report
            .fact("side of the triangle", &sides(&triangle)[0])
            .fact("area of the triangle", triangle.area())
            .fact("side of the hexagon", &sides(&hexagon)[0])
            .fact("area of the hexagon", hexagon.area())
            .found_again(
                "closed forms for the triangle",
                ["side of the triangle", "area of the triangle"],
                (&side, w * w / Real::root(3)),
            )
            .found_again(
                "closed forms for the hexagon",
                ["side of the hexagon", "area of the hexagon"],
                (&side / 3, w * &side / 3),
            )
            .holds("the triangle is equilateral", sides(&triangle).iter().all(|x| *x == side))
            .holds("the hexagon is regular", spokes.chain(sides(&hexagon)).all(|x| x == &side / 3)))
    }
}

/// The long edge, what is left of the top edge, and the diagonals of two squares.
fn sides_by_formula(w: &Real, h: &Real) -> [Real; 4] {
    [h.clone(), w * 2 - h, Real::root(2) * (h - w), Real::root(2) * w]
}

/// Two points on the crease that brings one point onto another.
fn crease(from: &Point, onto: &Point) -> [Point; 2] {
    let middle = from.midpoint(onto);
    [&middle + (onto - from).quarter_turn(), middle]
}

/// The outline left by the two folds, and the two flaps where they come to lie.
fn two_folds(w: &Real, h: &Real) -> Option<(Polygon, [Polygon; 2])> {
    let [a, b, c, d] = [Point::new(0, 0), Point::new(w, 0), Point::new(w, h), Point::new(0, h)];
    let b_folded = Point::new(0, a.distance(&b));
    let e = Point::crossing(crease(&b, &b_folded).each_ref(), [&b, &c])?;
    let c_folded = &e - Point::new(e.distance(&c), 0);
    let f = Point::crossing(crease(&c, &c_folded).each_ref(), [&c, &d])?;
    let flaps = [Polygon::new([&a, &e, &b_folded]), Polygon::new([&e, &f, &c_folded])];
    Some((Polygon::new([a, d, f, e]), flaps))
}

/// One corner goes to the long midline, and the sheet is folded again along the edge of that flap.
/// Then the corners of the triangle go to its centre.
fn triangle_and_hexagon(w: &Real) -> Option<(Polygon, Polygon)> {
    let (a, b, up) = (Point::new(0, 0), Point::new(w, 0), Point::new(0, 1));
    let b_folded = Point::new(w / 2, (w * w - w * w / 4).sqrt()?);
    let right = Point::crossing(crease(&b, &b_folded).each_ref(), [&b, &(&b + &up)])?;
    let top = Point::crossing([&right, &b_folded], [&a, &up])?;
    let triangle = Polygon::new([a, right, top]);
    let centre = centre_of(&triangle);
    let cuts = triangle.sides().flat_map(|(p, q)| {
        [p, q].map(|corner| Point::crossing(crease(corner, &centre).each_ref(), [p, q]))
    });
    let hexagon = Polygon::new(cuts.collect::<Option<Vec<_>>>()?);
    Some((triangle, hexagon))
}

fn centre_of(triangle: &Polygon) -> Point {
    triangle.corners().iter().fold(Point::new(0, 0), |sum, p| sum + p).scaled(ratio(1, 3))
}

fn sides(shape: &Polygon) -> Vec<Real> {
    shape.sides().map(|(a, b)| a.distance(b)).collect()
}

fn kite(w: &Real, h: &Real, outline: &Polygon, flaps: &[Polygon; 2]) -> Figure {
    let mut figure = Figure::new("A sheet with its two creases, and the folded kite", 190.0);
    let (corners, top) = (outline.corners(), Point::new(w, h));
    figure.rectangle((0, 0), &top, Fill::White).line([0, 3, 2].map(|i| &corners[i]), Pen::Dashed);
    figure.beside(Point::new(w / 2, 0), Side::Below, w);
    figure.beside(Point::new(0, h / 2), Side::Left, h);
    figure.note((0.68, 0.4), "first fold").note((0.53, 1.14), "second fold");
    figure.panel((1.5, 0)).shape(corners, Fill::White);
    figure.shape(flaps[0].corners(), Fill::Pale).shape(flaps[1].corners(), Fill::Grey);
    figure.line(corners.iter().chain(&corners[..1]), Pen::Bold);
    let places = [Side::Left, Side::Above, Side::Right, Side::Right];
    for ((a, b), side) in outline.sides().zip(places) {
        let clear = Point::new(ratio(u32::from(side == Side::Right), 16), 0);
        figure.beside(a.midpoint(b) + clear, side, a.distance(b).to_string().replace('-', "−"));
    }
    figure
}

puzzle!(Origami);

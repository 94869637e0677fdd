//! No. 66, The Buried Treasure.
//!
//! Three distances from the corners fix a square field. Pythagoras gives a quadratic for its area.

use verify::prelude::*;

#[derive(Parser)]
pub struct BuriedTreasure {
    /// Furlongs from three successive corners.
    #[arg(long, default_value = "2,3,4", value_delimiter = ',', within = 1..=1000)]
    distances: Vec<i64>,
}

const ACRES: i64 = 10;

impl Puzzle for BuriedTreasure {
    const TITLE: &str = "The Buried Treasure";
    const NUMBER: Option<u32> = Some(66);
    const KNOWN: &[Known] = &[
        Known::answer("--distances 3,2,4", "209.70537"),
        Known::fact("--distances 5,5,5", "whole acres", "500"),
        Known::refusal("--distances 1,1,9", "no square"),
    ];

    fn solve(&self) -> Result<Report> {
        let [a, b, c] = exactly("--distances", &self.distances)?;
        // From the middle corner, the spot is (area + p) / (2 × side) along, and likewise with q up.
        let (p, q, sum) = (b * b - a * a, b * b - c * c, a * a + c * c);
        let spread = u64::try_from(sum * sum - 2 * (p * p + q * q)).ok();
        let root = Real::root(spread.context("no square has a point at those distances")?);
        let (area, other) = ((Real::from(sum) + &root) / 2, (Real::from(sum) - &root) / 2);
        let inside = |area: &Real| *area > Real::from(p.abs().max(q.abs()));
        ensure!(inside(&area), "no square has a point inside it at those distances");

        // A quarter turn about the middle corner makes a triangle of sides a, b√2 and c.
        let sides = [Real::from(a), Real::root(2) * b, Real::from(c)];
        let half = sides.iter().cloned().sum::<Real>() / 2;
        let heron = sides.iter().fold(half.clone(), |product, side| product * (&half - side));
        let turned =
            heron.sqrt().map(|triangle| triangle * 2 + Real::from(ratio(a * a + c * c, 2)));
        let again = turned.map(|area| decimal(area * ACRES, 5));
        let acres = area.clone() * ACRES;
        Ok(Report::by("solving a quadratic")
            .answer("acres", decimal(acres.clone(), 5))
            .worded("about {acres} [acres]")
            .given("acres in a square furlong", ACRES)
            .fact("whole acres", acres.floor())
            .fact("square furlongs", area.clone())
            .fact("squares of the distances", [a * a, b * b, c * c])
            .fact("sum of the roots", sum)
            .fact("product of the roots", ratio(p * p + q * q, 2))
            .fact("acres by the other root", decimal(other.clone() * ACRES, 5))
            .found_again("turning the field, and Heron's formula", "acres", again)
            .holds("the other root does not put the treasure inside", !inside(&other))
            .figure("treasure", field(area.to_f64(), p as f64, q as f64, [a, b, c])))
    }
}

fn field(area: f64, p: f64, q: f64, distances: [i64; 3]) -> Figure {
    let spot = ((area + p) / area / 2.0, (area + q) / area / 2.0);
    let mut figure = Figure::new("The field and the treasure", 220.0);
    figure.rectangle((0, 0), (1, 1), Fill::White).dot(spot, Fill::Black);
    for ((x, y), furlongs) in [(1.0, 0.0), (0.0, 0.0), (0.0, 1.0)].into_iter().zip(distances) {
        let middle = (f64::midpoint(x, spot.0), f64::midpoint(y, spot.1));
        figure.line([(x, y), spot], Pen::Dashed).beside(middle, Side::Above, furlongs);
    }
    figure
}

puzzle!(BuriedTreasure);

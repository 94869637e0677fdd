//! No. 29, Chaucer's Puzzle.
//!
//! On what mountain does a mug hold less than in the valley? On any: the ale's surface is part of
//! a sphere about the Earth's centre, and a larger sphere bulges less above the rim.

use verify::prelude::*;

#[derive(Parser)]
pub struct Chaucer {}

const MUG_CENTIMETRES: i64 = 10;
const MOUNTAIN_KILOMETRES: i64 = 4;
const EARTH_KILOMETRES: i64 = 6371;

/// Floats would lose the bulge altogether: it is a difference between two radii of the Earth.
const BITS: u32 = 256;

impl Puzzle for Chaucer {
    const TITLE: &str = "Chaucer's Puzzle";
    const NUMBER: Option<u32> = Some(29);

    fn solve(&self) -> Result<Report> {
        // In millimetres.
        let rim = ratio(MUG_CENTIMETRES * 10, 2);
        let radii =
            [0, MOUNTAIN_KILOMETRES].map(|height| whole((EARTH_KILOMETRES + height) * 1_000_000));
        let [valley, summit] = radii.each_ref().map(|radius| cap(&rim, radius));
        let loss =
            (&valley - &summit) * valley.recip().context("the bulge is lost in its bounds")?;
        let thousandth = ratio(1, 1000);

        Ok(Report::by("rational bounds on a spherical cap")
            .worded("[any|every] [mountain]")
            .given("mug across, in centimetres", MUG_CENTIMETRES)
            .given("climb, in kilometres", MOUNTAIN_KILOMETRES)
            .given("Earth's radius, in kilometres", EARTH_KILOMETRES)
            .fact("dome in the valley, in cubic millimetres", &valley)
            .fact("dome on the summit, in cubic millimetres", &summit)
            .fact("share of the dome that the climb takes away", &loss)
            .found_again(
                "squeezing the cap between two paraboloids",
                [
                    "dome in the valley, in cubic millimetres",
                    "dome on the summit, in cubic millimetres",
                ],
                radii.each_ref().map(|radius| paraboloids(&rim, radius)),
            )
            .holds("the mug holds less on the summit", summit.is_below(&valley))
            .holds(
                "the dome is less than a thousandth of a cubic millimetre",
                valley.is_below(&thousandth),
            )
            .holds("the climb changes it by less than a thousandth", loss.is_below(thousandth)))
    }
}

/// A cap of height h on a sphere of radius R holds πh²(R − h/3).
fn cap(rim: &Rational, radius: &Rational) -> Interval {
    let height = Interval::from(radius) - Interval::from(radius * radius - rim * rim).root(2, BITS);
    Interval::pi(BITS) * &height * &height * (Interval::from(radius) - height * ratio(1, 3))
}

/// At distance x from the axis, the ale stands (r² − x²)/2d above the rim, where d is between
/// R − r²/R and R. With d fixed, that is a paraboloid, which holds πr⁴/4d.
fn paraboloids(rim: &Rational, radius: &Rational) -> Interval {
    let [least, most] =
        [radius.clone(), radius - rim * rim / radius].map(|d| rim.pow(4) / (d * whole(4)));
    Interval::pi(BITS) * Interval::between(least, most)
}

puzzle!(Chaucer);

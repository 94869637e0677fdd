//! No. 36, The Donjon Keep Window.
//!
//! A window with four sides of a foot is to have eight lights, all of whose sides are equal. It need
//! not be square: a rhombus of 60° divides into equilateral triangles.

use verify::prelude::*;

#[derive(Parser)]
pub struct DonjonWindow {}

const INCHES: i64 = 12;
const LIGHTS: usize = 8;

impl Puzzle for DonjonWindow {
    const TITLE: &str = "The Donjon Keep Window";
    const NUMBER: Option<u32> = Some(36);
    const KNOWN: &[Known] = &[Known::answer("", "6")];

    fn solve(&self) -> Result<Report> {
        let (side, lights) = (1..=INCHES)
            .map(|parts| (ratio(INCHES, parts), lights(parts)))
            .find(|(_, lights)| lights.len() == LIGHTS)
            .context("no lattice has that many lights")?;
        // The window is two equilateral triangles, and areas go as the squares of the sides.
        let by_area = Real::from(ratio(2 * INCHES * INCHES, LIGHTS)).sqrt();
        let mut figure = Figure::new("A diamond window of eight triangular lights", 18.0);
        for light in &lights {
            figure.shape(light.corners(), Fill::Pale);
        }

        Ok(Report::by("laying bars on a triangular lattice, and counting the lights")
            .answer("side of a light", side)
            .worded("a diamond of {lights} triangular [lights], with sides of {side of a light} [inches]")
            .given("lights", LIGHTS)
            .given("side of the window", INCHES)
            .given("angles of the window", [60, 120])
            .found_again("sharing out the area", "side of a light", by_area.and_then(|side| side.as_rational()))
            .not_computed("the window cannot be square", "only the rhombus is tried")
            .figure("diamond-window", figure))
    }
}

/// The smallest equilateral triangles of the lattice that cuts each side into so many parts.
fn lights(parts: i64) -> Vec<Polygon> {
    let point = |(up, down): (i64, i64)| {
        Point::new(Real::root(3) * Real::from(whole(up + down)), whole(up - down))
            .scaled(ratio(INCHES, 2 * parts))
    };
    let bar = Real::from(ratio(INCHES, parts).pow(2));
    let threes = iproduct!(0..=parts, 0..=parts).map(point).combinations(3).map(Polygon::new);
    threes.filter(|light| light.sides().all(|(a, b)| a.distance_squared(b) == bar)).collect()
}

puzzle!(DonjonWindow);

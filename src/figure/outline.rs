//! Geometry for drawing, in floats: rounds the corners of a line, and finds room for a label in a
//! polygon.

use itertools::{Itertools, iproduct};

type Xy = (f64, f64);

fn part_way(from: Xy, to: Xy, share: f64) -> Xy {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

/// Cuts every corner four times over, by Chaikin's method, which never strays outside the corner.
pub fn rounded(points: Vec<Xy>) -> Vec<Xy> {
    (0..4).fold(points, |points, _| {
        let cuts = points
            .iter()
            .tuple_windows()
            .flat_map(|(&a, &b)| [0.25, 0.75].map(|share| part_way(a, b, share)));
        points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
    })
}

/// The place inside a polygon that is farthest from its sides, among those of a fine grid.
pub fn roomiest(corners: &[Xy]) -> Xy {
    const STEPS: u32 = 60;
    let grid = |axis: fn(&Xy) -> f64| {
        let (low, high) = corners.iter().map(axis).minmax().into_option().unwrap_or_default();
        (0..STEPS).map(move |i| low + (high - low) * (f64::from(i) + 0.5) / f64::from(STEPS))
    };
    let sides = || corners.iter().copied().circular_tuple_windows::<(Xy, Xy)>();
    let inside = |&(x, y): &Xy| {
        let crossed = sides().filter(|&(a, b)| {
            (a.1 > y) != (b.1 > y) && x < part_way(a, b, (y - a.1) / (b.1 - a.1)).0
        });
        crossed.count() % 2 == 1
    };
    let room = |&(x, y): &Xy| {
        let gaps = sides().map(|(a, b)| {
            let (dx, dy) = (b.0 - a.0, b.1 - a.1);
            let foot = part_way(
                a,
                b,
                (((x - a.0) * dx + (y - a.1) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0),
            );
            (foot.0 - x) * (foot.0 - x) + (foot.1 - y) * (foot.1 - y)
        });
        gaps.fold(f64::INFINITY, f64::min)
    };
    let places = iproduct!(grid(|corner| corner.0), grid(|corner| corner.1)).filter(inside);
    places.max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or_default()
}

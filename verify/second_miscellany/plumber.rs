//! No. 97, The Perplexed Plumber.
//!
//! The best closed cistern is a cube. An open one and its mirror image make a closed one of twice
//! the volume, so the best is half a cube.

use verify::prelude::*;

#[derive(Parser)]
pub struct Plumber {
    /// Cubic feet that each cistern holds.
    #[arg(long, default_value_t = 1000, within = 1..=1_000_000)]
    volume: i64,
}

const FOUND: [&str; 4] = ["closed side", "open side", "open depth", "zinc for the closed cistern"];

impl Puzzle for Plumber {
    const TITLE: &str = "The Perplexed Plumber";
    const NUMBER: Option<u32> = Some(97);
    const KNOWN: &[Known] = &[
        Known::fact("--volume 27", "zinc for the closed cistern", "54"),
        Known::answer("--volume 500", "7.937; 10; 5"),
        Known::refusal("--volume 0", "from 1 to"),
    ];

    fn solve(&self) -> Result<Report> {
        let cube_root = |n: i64| Interval::from(n).root(3, 80).low().clone();
        let (closed, open) = (cube_root(self.volume), cube_root(2 * self.volume));
        let (depth, zinc) = (&open / whole(2), &closed * &closed * whole(6));
        let [length, width, height, least] = downhill(self.volume, 2);
        let [long, wide, deep, _] = downhill(self.volume, 1);
        Ok(Report::by("a cube and half a cube")
            .answer(FOUND[0], shown(closed))
            .answer(FOUND[1], shown(open))
            .answer(FOUND[2], shown(depth))
            .worded("a [cube] of side {closed side} feet; and half a cube, {open side} feet square and {open depth} feet deep")
            .fact(FOUND[3], shown(zinc))
            .fact("volume of the doubled cistern", 2 * self.volume)
            .holds("a search ends at a cube, and at a square floor", length == width && width == height && long == wide)
            .found_again("altering a box while that saves zinc, to a thousandth", FOUND, [length, long, deep, least])
            .not_computed("no box at all does better", "it follows from the inequality of the means"))
    }
}

/// Length, width, depth and zinc of a box with so many level faces, once no small change saves any.
fn downhill(volume: i64, level_faces: i64) -> [Value; 4] {
    const FOOT: i64 = 1 << 36;
    let cistern = |(length, width): (i64, i64)| {
        let (length, width) = (ratio(length, FOOT), ratio(width, FOOT));
        let depth = whole(volume) / (&length * &width);
        let zinc = &length * &width * whole(level_faces) + (&length + &width) * &depth * whole(2);
        [length, width, depth, zinc]
    };
    let (mut base, mut step) = ((FOOT, 2 * FOOT), 64 * FOOT);
    while step > 0 {
        let ((x, y), [.., zinc]) = (base, cistern(base));
        let near = [(x + step, y), (x - step, y), (x, y + step), (x, y - step)];
        let better = near.into_iter().find(|&it| it.0.min(it.1) > 0 && cistern(it)[3] < zinc);
        (base, step) = better.map_or((base, step / 2), |better| (better, step));
    }
    cistern(base).map(shown)
}

/// To the nearest thousandth, with no decimals if that is whole.
fn shown(number: Rational) -> Value {
    let near = (number * whole(1000)).round() / whole(1000);
    if near.is_integer() { near.into() } else { decimal(near, 3) }
}

puzzle!(Plumber);

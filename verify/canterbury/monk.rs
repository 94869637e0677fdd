//! No. 17, The Monk's Puzzle.
//!
//! Eight kennels ring a square. In how many ways can dogs be housed so that every side holds ten?
//! Choosing the four corners forces the four kennels between them.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Monk {
    /// Dogs on each side of the square.
    #[arg(long, default_value_t = 10, within = 0..=10_000)]
    side: u64,
}

const PATTERNS: &str = "patterns, counting turns and reflections as one";

impl Puzzle for Monk {
    const TITLE: &str = "The Monk's Puzzle";
    const NUMBER: Option<u32> = Some(17);
    const KNOWN: &[Known] = &[
        Known::answer("--side 1,000", "167669002501"),
        Known::answer("--side 1", "7"),
        Known::refusal("--side -1", "from 0 to 10000"),
        Known::refusal("--side 1,5", "whole number"),
    ];

    fn solve(&self) -> Result<Report> {
        let side = self.side;
        // If the larger of two opposite corners holds m dogs, that pair can be filled in 2m + 1
        // ways, and each of the other two corners can take any number up to side − m.
        let pairs = |m: u64| 2 * m + 1;
        let choices = |m: u64| side - m + 1;
        let terms = (0..=side).map(|m| pairs(m) * choices(m).pow(2)).collect_vec();
        let ways: u64 = terms.iter().sum();
        let (by_formula, patterns) = dudeneys_formulas(side);
        // The more dogs stand in corners, where they count twice, the smaller the pack.
        let pack = (2 * side, 4 * side);
        let example = side.min(2);
        let example_pairs =
            iproduct!(0..=example, 0..=example).filter(|&(a, c)| a.max(c) == example);

        Ok(Report::by("summing over the larger of two opposite corners")
            .answer("ways", ways)
            .worded("{ways} [ways|arrangements]")
            .carry(ways)
            .fact("choices for a remaining corner, before m is taken away", choices(0))
            .fact("terms", terms)
            .fact("fewest dogs", pack.0)
            .fact("most dogs", pack.1)
            .fact(PATTERNS, patterns)
            .given("example: m, the dogs in the fuller corner", example)
            .fact("example: opposite corners", example_pairs.collect_vec())
            .fact("example: ways to fill the opposite corners", pairs(example))
            .fact("example: ways to fill the other corners", choices(example).pow(2))
            .found_again_if(
                side <= 60,
                "filling every corner in turn",
                ["ways", PATTERNS, "fewest dogs", "most dogs"],
                || by_search(side),
            )
            .holds("Dudeney's formula gives the same", by_formula == ways))
    }
}

/// The ways; those that no turn or reflection puts earlier in order; and the extremes of the pack.
fn by_search(side: u64) -> [u64; 4] {
    let (mut ways, mut patterns, mut fewest, mut most) = (0, 0, u64::MAX, 0);
    for (a, b, c, d) in iproduct!(0..=side, 0..=side, 0..=side, 0..=side) {
        let between: Option<u64> =
            [a + b, b + c, c + d, d + a].iter().map(|&two| side.checked_sub(two)).sum();
        let Some(dogs) = between.map(|between| between + a + b + c + d) else { continue };
        let corners = [a, b, c, d];
        ways += 1;
        patterns += u64::from(Symmetry::all().all(|way| corners <= way.of_corners(corners)));
        (fewest, most) = (fewest.min(dogs), most.max(dogs));
    }
    [ways, patterns, fewest, most]
}

fn dudeneys_formulas(n: u64) -> (u64, u64) {
    let ways = (n.pow(4) + 6 * n.pow(3) + 14 * n * n + 15 * n) / 6 + 1;
    let tail = if n % 2 == 1 { 62 * n + 33 } else { 68 * n + 48 };
    (ways, (n.pow(4) + 10 * n.pow(3) + 38 * n * n + tail) / 48)
}

puzzle!(Monk);

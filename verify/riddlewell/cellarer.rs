//! No. 45, The Riddle of the Cellarer.
//!
//! Watch the wine that stays: every theft leaves the same share of it.

use verify::prelude::*;

#[derive(Parser)]
pub struct Cellarer {
    /// Pints in the cask.
    #[arg(long, default_value_t = 100, within = 1..=10_000)]
    pints: u32,
    /// Days on which he draws a pint and puts back a pint of water.
    #[arg(long, default_value_t = 30, within = 1..=366)]
    days: u32,
}

const EXACTLY: &str = "pints stolen, exactly";
const DUDENEYS_DIGITS: &str = "260299626611719577269984907683285057747323737647323555652999";

impl Puzzle for Cellarer {
    const TITLE: &str = "The Riddle of the Cellarer";
    const NUMBER: Option<u32> = Some(45);
    const KNOWN: &[Known] = &[
        Known::fact("--days 3", "pints left, exactly", "970299/10000"),
        Known::fact("--pints 2 --days 3", EXACTLY, "7/4"),
        Known::refusal("--pints 0", "from 1 to 10000"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { pints, days } = *self;
        let (mut left, mut stolen) = (whole(pints), whole(0));
        for _ in 0..days {
            let drawn = &left / whole(pints);
            left -= &drawn;
            stolen += drawn;
        }
        // Count a pint for each day, take off what every two days' draughts had in common, put
        // back what every three had, and so on.
        let overlaps =
            (1..=days).map(|k| ratio(binomial(days, k), (-BigInt::from(pints)).pow(k - 1)));
        let again: Rational = overlaps.sum();
        let figures = |base: u32, power| BigInt::from(base).pow(power).to_string().len();
        let report = Report::by("drawing the pints day by day")
            .answer("pints stolen", decimal(stolen.clone(), 2))
            .worded("about {pints stolen} [pints]")
            .fact(EXACTLY, &stolen)
            .fact("pints stolen, to 58 places", decimal(stolen.clone(), 58))
            .given("decimals that Dudeney prints", 58)
            .fact("pints left, exactly", left)
            .fact("share that a theft leaves", ratio(pints - 1, pints))
            .fact("figures above the line, for the wine left", figures(pints - 1, days))
            .fact("figures below the line, for the wine left", figures(pints, days - 1))
            .found_again(
                "inclusion and exclusion",
                ["pints stolen", EXACTLY],
                (decimal(again.clone(), 2), again),
            );
        if (pints, days) != (100, 30) {
            return Ok(report);
        }
        let printed = ratio(DUDENEYS_DIGITS.parse::<BigInt>()?, BigInt::from(10).pow(58));
        Ok(report.holds("Dudeney's 58 decimals are exact", printed == stolen))
    }
}

puzzle!(Cellarer);

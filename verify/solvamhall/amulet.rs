//! No. 38, The Amulet.
//!
//! In how many ways can ABRACADABRA be read down a triangle of its letters? Every letter has two
//! below it, so each step doubles the readings.

use verify::prelude::*;

#[derive(Parser)]
pub struct Amulet {
    /// Letters in the word, and so rows in the triangle.
    #[arg(long, default_value_t = 11, within = 1..=100)]
    letters: u32,
}

const WORD: &str = "ABRACADABRA";

impl Puzzle for Amulet {
    const TITLE: &str = "The Amulet";
    const NUMBER: Option<u32> = Some(38);
    const KNOWN: &[Known] = &[
        Known::answer("--letters 1", "1"),
        Known::answer("--letters 6", "32"),
        Known::refusal("--letters 0", "from 1 to 100"),
    ];

    fn solve(&self) -> Result<Report> {
        let steps = self.letters - 1;
        // A reading that ends at a given letter has chosen which of its steps go to the right.
        let by_last_letter: BigUint = (0..=steps).map(|right| binomial(steps, right)).sum();
        let mut figure = Figure::new("A triangle of letters, with one letter to a row", 26.0);
        for (row, letter) in (0..self.letters).zip(WORD.chars().cycle()) {
            for place in 0..=row {
                figure.label(
                    (f64::from(place) - f64::from(row) / 2.0, -0.87 * f64::from(row)),
                    letter,
                );
            }
        }

        Ok(Report::by("doubling at each step")
            .answer("readings", 2_u128.pow(steps))
            .worded("{readings} [ways|readings]")
            .fact("steps", steps)
            .found_again(
                "counting the readings that end at each letter",
                "readings",
                by_last_letter,
            )
            .figure("amulet", figure))
    }
}

puzzle!(Amulet);

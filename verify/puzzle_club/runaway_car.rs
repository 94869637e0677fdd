//! No. 64, The Runaway Motor-Car.
//!
//! The two parts of a number multiply to the same figures. Few numbers do, and one begins with 1.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct RunawayCar {
    /// Figures in the first part of the number, and in the second.
    #[arg(long, default_value = "2,3", value_delimiter = ',', within = 1..=6)]
    split: Vec<usize>,
    /// The first figure.
    #[arg(long, default_value_t = 1, within = 1..=9)]
    first: u8,
}

const ALL: &str = "numbers with any beginning";

impl Puzzle for RunawayCar {
    const TITLE: &str = "The Runaway Motor-Car";
    const NUMBER: Option<u32> = Some(64);
    const KNOWN: &[Known] = &[
        Known::answer("--first 2", "24651"),
        Known::answer("--first 4", "42678"),
        Known::refusal("--split 4,4", "at most 7"),
    ];

    fn solve(&self) -> Result<Report> {
        let [front, back] = exactly("--split", &self.split)?;
        ensure!(front + back <= 7, "the number may have at most 7 figures");
        let product = |plate: &[u8]| from_digits(&plate[..front]) * from_digits(&plate[front..]);
        let plates = (1..=9)
            .permutations(front + back)
            .filter(|plate| digits(product(plate)).iter().sorted().eq(plate.iter().sorted()));
        let plates = plates.collect_vec();
        let cars = plates.iter().filter(|plate| plate[0] == self.first).collect_vec();
        let numbers = cars.iter().map(|&car| from_digits(car)).collect_vec();

        let (shift, least) = (10_u64.pow(back as u32), 10_u64.pow((front + back - 1) as u32));
        let alike = |&n: &u64| tally(n) & 7 == 0 && tally(n) == tally(n / shift * (n % shift));
        let loose = (least..10 * least).filter(alike).collect_vec();
        let strict = loose.iter().filter(|n| n.to_string().chars().all_unique()).collect_vec();
        let begins = |n: &&u64| *n / least == u64::from(self.first);
        let again = ungrouped(strict.iter().copied().filter(begins).collect_vec());
        let verdict = if cars.is_empty() {
            "the numbers that fit: {number}"
        } else {
            "the [number] was {number}"
        };
        Ok(Report::by("arranging different figures")
            .answer("number", ungrouped(numbers))
            .worded(verdict)
            .fact(
                "product of the two parts",
                ungrouped(cars.iter().map(|car| product(car)).collect_vec()),
            )
            .fact(ALL, plates.len())
            .fact(
                "list of the numbers with any beginning",
                ungrouped(plates.iter().map(from_digits).collect_vec()),
            )
            .fact("numbers if figures may repeat", loose.len())
            .fact(
                "numbers with the right beginning, if figures may repeat",
                loose.iter().filter(begins).count(),
            )
            .found_again("tallying every number's figures", ["number", ALL], (again, strict.len())))
    }
}

/// How often each figure occurs, in three bits apiece, with the noughts lowest.
fn tally(n: u64) -> u64 {
    if n == 0 { 0 } else { (1 << (3 * (n % 10))) + tally(n / 10) }
}

puzzle!(RunawayCar);

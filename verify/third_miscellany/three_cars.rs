//! No. 101, The Three Motor-Cars.
//!
//! Two numbers and their product use every figure once, and the second is a multiple of the first.
//! Few sets pass the first test, so list those and then try the second.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct ThreeCars {
    /// Figures in the numbers of the first and second cars.
    #[arg(long, default_value = "2,3", value_delimiter = ',', within = 1..=4)]
    figures: Vec<u32>,
}

impl Puzzle for ThreeCars {
    const TITLE: &str = "The Three Motor-Cars";
    const NUMBER: Option<u32> = Some(101);
    const KNOWN: &[Known] = &[
        Known::fact("--figures 3,2", "sets with every figure", "9"),
        Known::fact("--figures 1,4", "sets with every figure", "13"),
        Known::refusal("--figures 2,2", "add up to 5"),
    ];

    fn solve(&self) -> Result<Report> {
        let [first, second] = exactly("--figures", &self.figures)?;
        ensure!(first + second == 5, "--figures must add up to 5, or there are not ten in all");
        let numbers = |figures| 10_u64.pow(figures - 1)..10_u64.pow(figures);
        let sets = iproduct!(numbers(first), numbers(second))
            .map(|(a, b)| (a, b, a * b))
            .filter(|(a, b, c)| format!("{a}{b}{c}").chars().sorted().eq('0'..='9'))
            .collect_vec();
        let cars = sets.iter().filter(|(a, b, _)| b % a == 0).collect_vec();
        let (report, again) = (Report::by("multiplying every pair"), by_factors(first));
        let report = if cars.is_empty() {
            report.no_solution("no second number is a multiple").none_found_again(AGAIN, again)
        } else {
            let report = report.answer("cars", cars.clone()).worded("the [cars] are {cars}");
            report.found_again(AGAIN, "cars", again)
        };
        let report = match first {
            2 => report.holds("Dudeney's example is a set", sets.contains(&(78, 345, 26910))),
            1 => report.holds("Dudeney's example fits", cars.contains(&&(3, 5694, 17082))),
            _ => report,
        };
        Ok(report
            .given("Dudeney's example", (78, 345, 26910))
            .fact("sets with every figure", sets.len())
            .fact(
                "second number divided by the first",
                cars.iter().map(|(a, b, _)| b / a).collect_vec(),
            )
            .list("sets", sets.iter().map(|(a, b, c)| format!("{a} × {b} = {c}"))))
    }
}

const AGAIN: &str = "looking for a square factor of the third number";

/// The third number is a multiple of the first one's square.
fn by_factors(first: u32) -> Vec<(u64, u64, u64)> {
    let thirds = (10_000..100_000_u64).filter(|&c| digits(c).into_iter().all_unique());
    let sets = thirds.flat_map(|c| {
        (2..=c.isqrt()).filter(move |a| c % (a * a) == 0).map(move |a| (a, c / a, c))
    });
    let fits = |&(a, b, c): &(u64, u64, u64)| {
        let written = [a, b, c].map(digits).concat();
        a.ilog10() + 1 == first && written.len() == 10 && written.iter().all_unique()
    };
    sets.filter(fits).sorted().collect()
}

puzzle!(ThreeCars);

//! No. 82, The Wizard's Arithmetic.
//!
//! If N × ab is written b, N, a, then N × (ab − 10) is b, some noughts, and a. So it is a question
//! of remainders, and remainders repeat.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Wizard {
    /// The base in which the blocks are read. Results are given in decimal.
    #[arg(long, default_value_t = 10, within = 2..=36)]
    base: u32,
}

const LEAST: &str = "least number for each multiplier";

impl Puzzle for Wizard {
    const TITLE: &str = "The Wizard's Arithmetic";
    const NUMBER: Option<u32> = Some(82);
    const KNOWN: &[Known] = &[
        // In base 3 only 21 could serve, and 4 divides no 100…02, which is odd.
        Known::answer("--base 3", "no solution"),
        // In base 5 only 42 serves: the powers of 5 leave every remainder on division by 17.
        Known::answer("--base 5", "22"),
        Known::refusal("--base 1", "from 2 to 36"),
    ];

    fn solve(&self) -> Result<Report> {
        let base = self.base;
        let search = |least: fn(u32, u32) -> Option<BigInt>| -> (Vec<u32>, Vec<BigInt>) {
            (base..base * base).filter_map(|m| Some((m, least(m, base)?))).unzip()
        };
        let (multipliers, least) = search(by_dividing);
        let lengths = least.iter().map(|n| n.to_str_radix(base).len()).collect_vec();
        let report = Report::by("dividing by the multiplier less the base");
        if multipliers.is_empty() {
            let report = report.no_solution("no multiplier allows the trick");
            return Ok(report.none_found_again("long multiplication", search(by_carrying).0));
        }
        let report = report
            .answer("multipliers", multipliers.clone())
            .worded("the [multipliers] are {multipliers}")
            .fact(LEAST, ungrouped(least))
            .fact("figures in each least number", lengths)
            .fact(
                "each multiplier less the base",
                multipliers.iter().map(|m| m - base).collect_vec(),
            )
            .unprinted("--base", "the wizard counts as we do")
            .found_again("long multiplication", ["multipliers", LEAST], search(by_carrying));
        if base != 10 {
            return Ok(report);
        }
        let mut left = (10..100).filter(|m| [2, 3, 5, 6, 8, 0].contains(&(m % 9))).collect_vec();
        let sieves: [fn(&mut u32) -> bool; 3] =
            [|m| *m % 10 >= *m / 10, |m| *m / 10 % 2 == 1 && *m % 2 == 0, |m| *m % 5 == 0];
        let struck = sieves.map(|sieve| left.extract_if(.., sieve).count());
        left.retain(|m| ![21, 62].contains(m));
        let his_twelve = [41, 42, 51, 53, 63, 71, 81, 83, 84, 86, 87, 93];
        let works =
            |n: String| n.parse().is_ok_and(|it: u128| format!("3{n}8") == (it * 83).to_string());
        let prefixed = (0..4).all(|times| works("41095890".repeat(times) + "41096"));
        Ok(report
            .fact("the wizard's product", ungrouped(41096 * 83))
            .fact("the wizard's product less ten times his number", ungrouped(41096 * (83 - 10)))
            .fact("struck out at each stage of Dudeney's sieve", struck)
            .holds("his sieve leaves his twelve candidates", left == his_twelve)
            .holds("41095890 may be put before 41096, up to three times at least", prefixed))
    }
}

/// The quotient is too long unless a > b, and the remainders repeat within `divisor` steps.
fn by_dividing(multiplier: u32, base: u32) -> Option<BigInt> {
    let (a, b, divisor) = (multiplier / base, multiplier % base, multiplier - base);
    let mut remainder = b * base;
    let figures = (1..=divisor).filter(|_| a > b && b > 0).find(|_| {
        remainder = remainder * base % divisor;
        (remainder + a).is_multiple_of(divisor)
    })?;
    Some((BigInt::from(base).pow(figures + 1) * b + a) / divisor)
}

/// Lays blocks from the right. Each, multiplied and with the carry, must give the one before it.
fn by_carrying(multiplier: u32, base: u32) -> Option<BigInt> {
    let (first, second) = (multiplier / base, multiplier % base);
    let is_done = |&(block, carry): &(u32, u32)| block > 0 && carry == second * base + block;
    let onward = |&(before, carry): &(u32, u32)| {
        let sums = (0..base).map(move |block| (block, block * multiplier + carry));
        sums.filter(move |(_, sum)| sum % base == before)
            .map(move |(block, sum)| (block, sum / base))
    };
    let route = shortest((first, 0), is_done, onward)?.route;
    Some(route[1..].iter().rev().fold(BigInt::zero(), |n, (block, _)| n * base + block))
}

puzzle!(Wizard);

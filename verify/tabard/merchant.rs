//! No. 12, The Merchant's Puzzle.
//!
//! What is the smallest company that can ride in equal rows in 64 ways? Each way is a divisor.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Merchant {
    /// Ways in which the company can ride in equal rows.
    #[arg(long, default_value_t = 64, within = 1..=10_000)]
    ways: u64,
}

const AT_LEAST: &str = "least company with as many ways or more";

impl Puzzle for Merchant {
    const TITLE: &str = "The Merchant's Puzzle";
    const NUMBER: Option<u32> = Some(12);
    const KNOWN: &[Known] =
        &[Known::answer("--ways 100", "45360"), Known::fact("--ways 7", AT_LEAST, "24")];

    fn solve(&self) -> Result<Report> {
        let primes = (2..100).filter(|&n| divisors(n).len() == 2).collect_vec();
        let exactly = |ways| least(ways, ways, &primes, true);
        // Halving a power above 15 saves more than a new prime costs, and loses no divisors.
        let at_least = |ways| least(ways, 16, &primes, false);
        let (pilgrims, factors) = exactly(self.ways).context("too few primes")?;
        let powers = primes.iter().zip(&factors).map(|(p, f)| (*p, f - 1)).collect_vec();
        let sieved = pilgrims.to_usize().filter(|&n| n <= 5_000_000);
        let counts = sieve(2 * sieved.unwrap_or(0));
        let with = |ways| counts.iter().positions(move |&count| count == ways);
        let by_sieve = (with(self.ways).next(), counts.iter().position(|&n| n >= self.ways));
        let (story, example) = (30, 7);
        let smaller = at_least(example).and_then(|(n, _)| n.to_u64()).context("too few primes")?;

        let mut report = Report::by("searching the powers of the primes")
            .answer("pilgrims", &pilgrims)
            .worded("{pilgrims} [pilgrims]")
            .carry(pilgrims)
            .fact(AT_LEAST, at_least(self.ways).map(|(n, _)| n))
            .fact("primes and powers", powers)
            .fact("choices for each prime", factors)
            .given("pilgrims in the Merchant's own company", story)
            .fact(format!("divisors of {story}"), divisors(story))
            .fact(format!("number of divisors of {story}"), divisors(story).len())
            .given("divisors in the example", example)
            .fact(
                format!("least number with exactly {example} divisors"),
                exactly(example).map(|(n, _)| n),
            )
            .fact(format!("least number with at least {example} divisors"), smaller)
            .fact(format!("number of divisors of {smaller}"), divisors(smaller).len())
            .found_again_if(sieved.is_some(), "a sieve", ["pilgrims", AT_LEAST], || by_sieve);
        if let Some(&most) = counts[..sieved.unwrap_or(0)].iter().max().filter(|&&most| most > 0) {
            report = report.fact("best smaller company, and its ways", (with(most).next(), most));
        }
        Ok(with(self.ways)
            .nth(1)
            .into_iter()
            .fold(report, |r, n| r.fact("next company with just as many ways", n)))
    }
}

/// The least number with so many divisors (or more, unless `exact`), and each prime's choices.
/// Smaller primes take the higher powers, so none has more choices than `most`.
fn least(ways: u64, most: u64, primes: &[u64], exact: bool) -> Option<(BigUint, Vec<u64>)> {
    if ways == 1 {
        return Some((BigUint::one(), Vec::new()));
    }
    let (&prime, later) = primes.split_first()?;
    let choices = (2..=most.min(ways)).filter(|&n| !exact || ways.is_multiple_of(n));
    let numbers = choices.filter_map(|n| {
        let (rest, factors) = least(ways.div_ceil(n), n, later, exact)?;
        Some((BigUint::from(prime).pow(n as u32 - 1) * rest, [vec![n], factors].concat()))
    });
    numbers.min()
}

/// For each company up to `limit`, how many lengths of row suit it.
fn sieve(limit: usize) -> Vec<u64> {
    let mut counts = vec![0; limit + 1];
    for row in 1..=limit {
        (row..=limit).step_by(row).for_each(|company| counts[company] += 1);
    }
    counts
}

puzzle!(Merchant);

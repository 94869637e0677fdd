//! No. 47, The Riddle of St. Edmondsbury.
//!
//! The cats and each cat's mice multiply to 1111111, which has just two prime factors.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Edmondsbury {
    /// Mice killed in all.
    #[arg(long, default_value_t = 1_111_111, within = 1..=100_000_000_000_000)]
    mice: u64,
}

impl Puzzle for Edmondsbury {
    const TITLE: &str = "The Riddle of St. Edmondsbury";
    const NUMBER: Option<u32> = Some(47);
    const KNOWN: &[Known] = &[
        Known::answer("--mice 11111", "41; 271"),
        Known::answer("--mice 8", "2; 4"),
        Known::refusal("--mice 0", "from 1 to"),
    ];

    fn solve(&self) -> Result<Report> {
        let mice = self.mice;
        let cats =
            divisors(mice).into_iter().filter(|&cats| cats > 1 && cats < mice / cats).collect_vec();
        // Each further cat lowers the largest equal share, until the two numbers meet.
        let tried = (2..).map(|cats| (cats, mice / cats)).take_while(|(cats, each)| cats < each);
        let again: (Vec<u64>, Vec<u64>) = tried.filter(|(cats, each)| cats * each == mice).unzip();
        let report = Report::by("splitting the total into primes");
        if cats.is_empty() {
            let report = report.no_solution("no number of cats can share the mice so");
            return Ok(report.none_found_again("trying every number of cats", again.0));
        }
        let mut report = report
            .answer("cats", &cats)
            .answer("mice each", cats.iter().map(|cats| mice / cats).collect_vec())
            .worded("{cats} [cats], which killed {mice each} [mice/mouse] each")
            .found_again("trying every number of cats", ["cats", "mice each"], again);
        if mice != 1_111_111 {
            return Ok(report);
        }
        let ones = |n: u32| -> BigInt { BigInt::from(10).pow(n) / 9 };
        for n in [19, 23, 37] {
            report = report.fact(format!("prime factors of {n} ones"), big_prime_factors(ones(n))?);
        }
        let suspects = (1..=cats[0]).step_by(14).filter(|&n| is_prime(n));
        Ok(report
            .fact("primes worth trying", suspects.collect_vec())
            .fact("prime factors", prime_factors(mice))
            .given("ones in the total", 7)
            .given("spacing of the primes worth trying", 14)
            .given("rows of ones that Dudeney's text leaves open", [19, 23, 37]))
    }
}

puzzle!(Edmondsbury);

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

/// Rows of so many ones, and the primes that Dudeney gives for them. Two rows are only begun.
const PRINTED: [(u32, &[u64]); 15] = [
    (2, &[11]),
    (3, &[3, 37]),
    (4, &[11, 101]),
    (5, &[41, 271]),
    (6, &[3, 7, 11, 13, 37]),
    (9, &[3, 3, 37, 333_667]),
    (10, &[11, 41, 271, 9091]),
    (11, &[21_649, 513_239]),
    (13, &[53, 79, 265_371_653]),
    (14, &[11, 239, 4649, 909_091]),
    (17, &[2_071_723, 5_363_222_357]),
    (18, &[3, 3, 7, 11, 13, 19, 37, 52_579, 333_667]),
    (29, &[3191, 16_763, 43_037, 62_003, 77_843_839_397]),
    (31, &[2791]),
    (41, &[83, 1231]),
];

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
        let tried = (2..).take_while(|cats| cats * cats < mice);
        let again = tried.filter(|&cats| mice.is_multiple_of(cats)).collect_vec();
        let report = Report::by("splitting the total into primes");
        if cats.is_empty() {
            let report = report.no_solution("no number of cats can share the mice so");
            return Ok(report.none_found_again("trying every number of cats", again));
        }
        let mut report = report
            .answer("cats", &cats)
            .answer("mice each", cats.iter().map(|cats| mice / cats).collect_vec())
            .worded("{cats} [cats], which killed {mice each} [mice/mouse] each")
            .found_again("trying every number of cats", "cats", again);
        if mice != 1_111_111 {
            return Ok(report);
        }
        let ones = |n: u32| -> BigInt { BigInt::from(10).pow(n) / 9 };
        for n in [19, 23, 37] {
            report = report.fact(format!("prime factors of {n} ones"), big_prime_factors(ones(n))?);
        }
        let printed = PRINTED.iter().all(|&(n, primes)| {
            let product: BigInt = primes.iter().map(|&prime| BigInt::from(prime)).product();
            let fits = if n > 29 { (ones(n) % product).is_zero() } else { ones(n) == product };
            fits && primes.iter().all(|&prime| prime_factors(prime) == [prime])
        });
        let suspects = (1..=cats[0]).step_by(14).filter(|&n| prime_factors(n) == [n]);
        Ok(report
            .fact("primes worth trying", suspects.collect_vec())
            .fact("prime factors", prime_factors(mice))
            .given("ones in the total", 7)
            .given("spacing of the primes worth trying", 14)
            .given("rows of ones that Dudeney's text leaves open", [19, 23, 37])
            .holds("Dudeney's prime factors of other rows of ones are right", printed))
    }
}

puzzle!(Edmondsbury);

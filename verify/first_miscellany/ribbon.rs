//! No. 83, The Ribbon Problem.
//!
//! A ribbon is the period of a recurring decimal. Multiplying by k turns it round just when k is
//! among the remainders in the long division of 1 by the denominator.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Ribbon {
    /// The figure at the end of the ribbon.
    #[arg(long, default_value_t = 7, within = 0..=9)]
    last: u64,
    /// The greatest multiplier.
    #[arg(long, default_value_t = 9, within = 2..=60)]
    up_to: u64,
}

const LONGEST: usize = 200;

impl Puzzle for Ribbon {
    const TITLE: &str = "The Ribbon Problem";
    const NUMBER: Option<u32> = Some(83);
    const KNOWN: &[Known] = &[
        Known::fact("--up-to 16", "fraction of the shortest ribbon", "1/17"),
        Known::fact("--up-to 46", "fraction of the shortest ribbon", "1/47"),
        Known::fact("--last 1", "figures in the shortest ribbon", "18"),
        Known::refusal("--last 10", "from 0 to 9"),
    ];

    fn solve(&self) -> Result<Report> {
        let ribbons = (1..=LONGEST).flat_map(|length| self.of_length(length));
        let Some((first, second)) = ribbons.take(2).collect_tuple() else {
            bail!("there are not two such ribbons within the limit of {LONGEST} figures");
        };
        let names = [
            "figures in the shortest ribbon",
            "fraction of the shortest ribbon",
            "figures",
            "fraction",
        ];
        let again = self.by_long_division().map(|((a, b), (c, d))| (a, b, c, d));
        Ok(Report::by("multiplying out every possible ribbon of each length")
            .answer("figures", second.1.len())
            .answer("fraction", &second.0)
            .worded("the {figures} [figures] that recur in {fraction}")
            .fact("ribbon", second.1)
            .fact("figures in the shortest ribbon", first.1.len())
            .fact("fraction of the shortest ribbon", &first.0)
            .fact("denominator of the shortest ribbon", first.0.denom())
            .fact("shortest ribbon", first.1)
            .fact("denominator", second.0.denom())
            .given("first figure", 0)
            .given("least multiplier", 2)
            .found_again("long division by every number below 2000", names, again))
    }
}

impl Ribbon {
    /// As many turns as it has figures bring a ribbon home, so its denominator divides each kᴸ − 1.
    fn of_length(&self, length: usize) -> Vec<(Rational, String)> {
        let less_one = |k: u64| BigInt::from(k).pow(length as u32) - 1_u32;
        let nines = less_one(10);
        let common = (2..=self.up_to).map(less_one).fold(nines.clone(), gcd);
        let written = |n: &BigInt| format!("{n:0length$}");
        let turns = |n: &BigInt| {
            let ring = written(n).repeat(2);
            let is_on_ring = |product: String| product.len() == length && ring.contains(&product);
            ring[1..].find(&ring[..length]) == Some(length - 1)
                && (2..=self.up_to).all(|k| is_on_ring(written(&(n * k))))
        };
        let denominators =
            divisors(common.to_u64().expect("short ribbons have small denominators"));
        // If p/q in its lowest terms turns, so does 1/q.
        let fractions = denominators.into_iter().filter(|&q| q > 10 && turns(&(&nines / q)));
        let numbers = fractions.flat_map(|q| (1..=q / 10).map(move |p| (p, q)));
        let numbers = numbers.map(|(p, q)| &nines / q * p).sorted().dedup();
        let ribbons = numbers.filter(|n| n % 10_u32 == BigInt::from(self.last) && turns(n));
        ribbons.map(|n| (ratio(n.clone(), nines.clone()), written(&n))).collect()
    }

    /// The length and the fraction of each of the two shortest.
    fn by_long_division(&self) -> Option<((usize, Rational), (usize, Rational))> {
        let mut found = Vec::new();
        for q in (11..2000_u64).filter(|q| q % 2 != 0 && q % 5 != 0) {
            let next = |r: &u64| Some(r * 10 % q).filter(|&r| r != 1);
            let remainders = std::iter::successors(Some(1), next).collect_vec();
            if (2..=self.up_to).all(|k| remainders.contains(&k)) {
                let tops =
                    (1..=q / self.up_to.max(10)).filter(|p| (p + self.last * q).is_multiple_of(10));
                let lowest = tops.map(|p| ratio(p, q)).filter(|it| *it.denom() == q.into());
                found.extend(lowest.map(|fraction| (remainders.len(), fraction)));
            }
        }
        found.into_iter().sorted().next_tuple()
    }
}

puzzle!(Ribbon);

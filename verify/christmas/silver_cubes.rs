//! No. 61, The Silver Cubes.
//!
//! Two cubes with fractions for edges hold 17 cubic inches. A pair with a negative edge is easily
//! found, and the tangent there to x³ + y³ = 17 meets the curve again at a true pair.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct SilverCubes {
    /// Cubic inches in the two cubes together.
    #[arg(long, default_value_t = 17, within = 1..=100)]
    volume: i64,
}

/// The greatest denominator that is tried.
const SEARCH: i64 = 100_000;

impl Puzzle for SilverCubes {
    const TITLE: &str = "The Silver Cubes";
    const NUMBER: Option<u32> = Some(61);
    const KNOWN: &[Known] = &[
        Known::answer("--volume 9", "2; 1"),
        Known::answer("--volume 6", "37/21; 17/21"),
        Known::refusal("--volume 3", "up to 100000"),
    ];

    fn solve(&self) -> Result<Report> {
        let (z, x, y) = by_sums(self.volume)
            .with_context(|| format!("no pair has a denominator up to {SEARCH}"))?;
        let small = small_pairs(self.volume);
        let pairs = small.iter().cloned().chain(small.iter().filter_map(tangent));
        let drawn = pairs.filter(|(x, y)| x.is_positive() && y.is_positive());
        let drawn = drawn.filter(|(x, _)| *x.denom() <= SEARCH.into());
        let drawn = drawn.min_by_key(|(x, _)| x.denom().clone());
        Ok(Report::by("trying every possible sum of the numerators")
            .answer("larger edge", ratio(x, z))
            .answer("smaller edge", ratio(y, z))
            .worded("edges of {larger edge} and {smaller edge} [inches]")
            .fact("least denominator", z)
            .fact(
                "small pairs, without their signs",
                small.iter().map(|(x, y)| (x, y.abs())).collect_vec(),
            )
            .found_again_if(
                drawn.is_some(),
                "drawing tangents",
                ["larger edge", "smaller edge"],
                || drawn,
            ))
    }
}

/// The least z with x³ + y³ = volume × z³, and its x and y. The two factors of x³ + y³ share little,
/// so x + y is du³, where d divides 9 × volume and u divides z. The sum then fixes the difference.
fn by_sums(volume: i64) -> Option<(i64, i64, i64)> {
    let mut found = Vec::new();
    for d in divisors(9 * volume.unsigned_abs()) {
        let sums = (1..).map(|u: i64| (u, d as i64 * u.pow(3)));
        // With a volume of at most 100, x + y is below 8z.
        for (u, sum) in sums.take_while(|&(_, sum)| sum < 8 * SEARCH) {
            let cubes = (1..=SEARCH / u).map(|k| (k * u, volume * (k * u).pow(3)));
            for (z, silver) in cubes.take_while(|&(_, silver)| silver < sum.pow(3)) {
                let Some(gap) = ((4 * silver / sum - sum * sum) / 3).checked_isqrt() else {
                    continue;
                };
                let (x, y) = ((sum + gap) / 2, (sum - gap) / 2);
                found.extend((y > 0 && x.pow(3) + y.pow(3) == silver).then_some((z, x, y)));
            }
        }
    }
    found.into_iter().min()
}

/// The pairs with numerators up to 500, the larger first. The smaller may be negative.
fn small_pairs(volume: i64) -> Vec<(Rational, Rational)> {
    let silver = (1..=630_i64).map(|z| volume * z.pow(3)).collect_vec();
    let tops = (1..=500_i64).flat_map(|x| (1 - x..=x).map(move |y| (x, y)));
    let pairs = tops.filter_map(|(x, y)| {
        let z = silver.binary_search(&(x * x * x + y * y * y)).ok()? as i64 + 1;
        Some((ratio(x, z), ratio(y, z)))
    });
    pairs.unique().collect()
}

/// Where the tangent at a pair meets the curve again, the larger first.
fn tangent((x, y): &(Rational, Rational)) -> Option<(Rational, Rational)> {
    let (a, b) = (x * x * x, y * y * y);
    let gap = (a != b).then(|| &a - &b)?;
    let (p, q) = (x * (&a + &b + &b) / &gap, -y * (&a + &a + &b) / &gap);
    Some(if p < q { (q, p) } else { (p, q) })
}

puzzle!(SilverCubes);

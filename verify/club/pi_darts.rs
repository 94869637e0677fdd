//! Pi by Darts.
//!
//! Throw eighty darts at a square, and take four times the share that land in its circle. How good
//! a value of π is that? Each dart hits with chance π/4, so the hits have a binomial distribution.

use verify::prelude::*;

#[derive(Parser)]
pub struct PiDarts {
    /// Darts thrown.
    #[arg(long, default_value_t = 80, within = 1..=10_000)]
    darts: u64,
    /// The radius of the circle in which lattice points are counted.
    #[arg(long, default_value_t = 1000, within = 0..=10_000_000)]
    radius: i64,
}

/// Bounds are kept to this many binary digits.
const BITS: u32 = 96;

impl Puzzle for PiDarts {
    const TITLE: &str = "Pi by Darts";
    const KNOWN: &[Known] = &[
        // One dart gives 0 or 4. Four most often make three hits, with chance 4p³(1 − p).
        Known::answer("--darts 1 --radius 100", "1; 4.0; 0.000000; 31417"),
        Known::fact("--darts 4 --radius 10", "chance of the likeliest hits", "0.415875"),
    ];

    fn solve(&self) -> Result<Report> {
        let (darts, pi) = (self.darts, Interval::pi(BITS).rounded(BITS));
        let hit = &pi * ratio(1, 4);
        // The chance of k hits exceeds that of k − 1 for as long as k < (darts + 1)·π/4.
        let floor = |x: Interval| Number::from(x).floor().context("π is not known closely enough");
        let likeliest = u64::try_from(floor(&hit * whole(darts + 1))?)?;
        let hits_for = |error| floor((&pi + error) * ratio(darts, 4));
        let fewest = u64::try_from(hits_for(ratio(-1, 10))?)? + 1;
        let most = u64::try_from(hits_for(ratio(1, 10))?)?;
        let [peak, close] =
            [(likeliest, likeliest), (fewest, most)].map(|k| chance(darts, &hit, k));
        let variance = &pi * (Interval::from(4) - &pi) * ratio(1, darts);
        let points = by_rows(self.radius);

        Ok(Report::by("the binomial formula, and counting rows")
            .answer("likeliest hits", likeliest)
            .answer("likeliest estimate", decimal(ratio(4 * likeliest, darts), places(darts)))
            .answer("chance of an error below a tenth", decimal(&close, 6))
            .answer("lattice points", points)
            .worded(
                "{likeliest hits} [hits|darts], giving {likeliest estimate}; \
                 a [chance|probability] of {chance of an error below a tenth}; \
                 and {lattice points} [points]",
            )
            .fact("chance of a hit", decimal(&hit, 6))
            .fact("chance of the likeliest hits", decimal(&peak, 6))
            .fact("hits for an error below a tenth", (fewest <= most).then_some([fewest, most]))
            .fact("standard deviation", decimal(variance.root(2, BITS), 6))
            .fact("the lattice's estimate", {
                (self.radius > 0).then(|| decimal(ratio(points, self.radius.pow(2)), 6))
            })
            .found_again("Euler's series for π", "chance of a hit", by_eulers_series())
            .found_again_if(
                darts <= 2000,
                "adding one dart at a time",
                [
                    "likeliest hits",
                    "likeliest estimate",
                    "chance of the likeliest hits",
                    "chance of an error below a tenth",
                ],
                || by_convolution(darts, &by_eulers_series()),
            )
            .found_again("Jacobi's two-square theorem", "lattice points", by_jacobi(self.radius)))
    }
}

/// Enough decimal places to tell one estimate from the next.
fn places(darts: u64) -> u32 {
    darts.ilog10() + 1
}

/// The chance of from `fewest` to `most` hits.
fn chance(darts: u64, hit: &Interval, (fewest, most): (u64, u64)) -> Interval {
    let miss = Interval::from(1) - hit;
    let exactly = |k: u64| {
        (hit.pow(k, BITS) * miss.pow(darts - k, BITS) * whole(binomial(darts, k))).rounded(BITS)
    };
    let odds = (hit * miss.recip().expect("π is less than 4")).rounded(BITS);
    let mut term = exactly(fewest);
    (fewest..=most).fold(Interval::from(0), |sum, k| {
        let sum = (sum + &term).rounded(BITS);
        term = (&term * &odds * ratio(darts - k, k + 1)).rounded(BITS);
        sum
    })
}

/// π/4 = ½(1 + ⅓(1 + ⅖(1 + …))), where each bracket is worth between 1 and 2.
fn by_eulers_series() -> Interval {
    let [low, high] = [1, 2].map(|innermost| {
        (1..=BITS).rev().fold(whole(innermost), |rest, k| whole(1) + rest * ratio(k, 2 * k + 1))
    });
    (Interval::between(low, high) * ratio(1, 2)).rounded(BITS)
}

/// Builds the whole distribution in units of 2⁻⁹⁶, always rounding down. The true chances add up
/// to 1, so none is greater than its figure by more than all that was lost.
fn by_convolution(darts: u64, hit: &Interval) -> (usize, Rational, Interval, Interval) {
    let one = BigInt::one() << BITS;
    let [p, q] = [hit.low().clone(), whole(1) - hit.high()].map(|x| (x * &one).to_integer());
    let low = (0..darts).fold(vec![one.clone()], |chances, _| {
        let padded = itertools::chain!([&BigInt::ZERO], &chances, [&BigInt::ZERO]);
        padded.tuple_windows().map(|(fewer, same)| (fewer * &p + same * &q) >> BITS).collect()
    });
    let lost =
        Interval::between(whole(0), whole(1) - ratio(low.iter().sum::<BigInt>(), one.clone()));
    let chance = |k: usize| &lost + ratio(low[k].clone(), one.clone());
    let estimate = |k: usize| ratio(4 * k, darts);
    let is_close = |&k: &usize| {
        let error = hit * 4 - estimate(k);
        (&error * &error).is_below(ratio(1, 100))
    };
    let close = (0..low.len()).filter(is_close).fold(Interval::from(0), |sum, k| sum + chance(k));
    let likeliest = low.iter().position_max().unwrap_or_default();
    (likeliest, estimate(likeliest), chance(likeliest), close)
}

fn by_rows(radius: i64) -> i64 {
    (-radius..=radius).map(|y| 2 * (radius * radius - y * y).isqrt() + 1).sum()
}

/// A number is x² + y² in 4 ways for each divisor of the form 4k + 1, less 4 for each 4k + 3.
/// Of a divisor and its partner, at least one is no more than the radius.
fn by_jacobi(radius: i64) -> i64 {
    let sign = |d: i64| [0, 1, 0, -1][d as usize % 4];
    let signs_up_to = |d: i64| [0, 1, 1, 0][d as usize % 4];
    let pairs = (1..=radius).map(|d| (d, radius * radius / d));
    let excess: i64 = pairs.map(|(d, partners)| sign(d) * partners + signs_up_to(partners)).sum();
    1 + 4 * (excess - radius * signs_up_to(radius))
}

puzzle!(PiDarts);

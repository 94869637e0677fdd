//! Benford's Law.
//!
//! How many of the first ten thousand Fibonacci numbers begin with each digit? Each is nearly φ
//! times the last, so their logarithms spread evenly, and digit d gets a share of log₁₀(1 + 1/d).

use verify::prelude::*;

#[derive(Parser)]
pub struct Benford {
    /// Fibonacci numbers to look at, from 1, 1, 2.
    #[arg(long, default_value_t = 10_000, within = 1..=200_000)]
    count: usize,
}

impl Puzzle for Benford {
    const TITLE: &str = "Benford's Law";
    const KNOWN: &[Known] = &[
        // 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144.
        Known::answer("--count 12", "4, 2, 2, 0, 2, 0, 0, 2, 0"),
        Known::answer("--count 100", "30, 18, 13, 9, 8, 6, 5, 7, 4"),
    ];

    fn solve(&self) -> Result<Report> {
        let counts = by_addition(self.count);
        let law = (1..=9).map(|digit| Some(share(digit)? * self.count as i64));
        let law: Vec<Interval> = law.collect::<Option<_>>().context("a logarithm is undefined")?;
        let gaps = law.iter().zip(counts).flat_map(|(law, count)| {
            [law - i64::from(count), Interval::from(i64::from(count)) - law]
        });
        let widest = gaps.max_by(|a, b| a.high().cmp(b.high()));
        let rows = (1_u32..).zip(counts).zip(&law);
        let rows = rows.map(|((digit, count), law)| [digit.into(), count.into(), decimal(law, 1)]);
        // A 64-bit float has 53 binary digits, and stops short of 2¹⁰²⁴.
        let largest_float = BigUint::from((1_u64 << 53) - 1) << (1024 - 53);
        let floats = fibonacci().take_while(|number| *number <= largest_float).count();

        Ok(Report::by("adding whole numbers of any length")
            .answer("numbers that begin with 1 to 9", counts)
            .worded("{numbers that begin with 1 to 9}")
            .fact("first Fibonacci numbers", fibonacci().take(6).collect_vec())
            .fact("share of 1 by the law", share(1).map(|share| decimal(share, 3)))
            .fact("share of 9 by the law", share(9).map(|share| decimal(share, 3)))
            .fact("widest gap from the law", widest.map(|gap| decimal(gap, 2)))
            .fact("first to overflow a 64-bit float", floats + 1)
            .table("digits", Table::new(["First digit", "Counted", "By the law"], rows))
            .found_again(
                "Binet's formula with bounded error",
                "numbers that begin with 1 to 9",
                by_binet(self.count),
            )
            .figure("benford", chart(counts, &law)))
    }
}

fn fibonacci() -> impl Iterator<Item = BigUint> {
    itertools::iterate((BigUint::one(), BigUint::one()), |(a, b)| (b.clone(), a + b))
        .map(|(a, _)| a)
}

fn by_addition(count: usize) -> [u32; 9] {
    let mut counts = [0; 9];
    // The numbers only grow, so it is enough to watch for the next of 2, 3, … 9, 10, 20, 30, ….
    let (mut digit, mut unit, mut next) = (1, BigUint::one(), BigUint::from(2_u32));
    for number in fibonacci().take(count) {
        while number >= next {
            digit = digit % 9 + 1;
            if digit == 1 {
                unit = next.clone();
            }
            next += &unit;
        }
        counts[digit - 1] += 1;
    }
    counts
}

/// The nth number is the whole part of φⁿ/√5 + ½. The work is done once with everything rounded
/// down and once with everything rounded up. If the two disagree on a digit, there is no result.
fn by_binet(count: usize) -> Option<[u32; 9]> {
    let digits = first_digits(count, 0)?;
    let tally = |i: usize| digits.iter().filter(|&&digit| digit == i as u128 + 1).count() as u32;
    (digits == first_digits(count, 1)?).then(|| std::array::from_fn(tally))
}

/// Works to 18 decimal places, adding `round_up` to the last, and divides by ten as the terms grow.
fn first_digits(count: usize, round_up: u128) -> Option<Vec<u128>> {
    const ONE: u128 = 10_u128.pow(18);
    let fixed = |x: Real| Some((x * whole(ONE)).floor().to_u128()? + round_up);
    let phi = fixed((Real::root(5) + 1) / 2)?;
    let (mut power, mut half) = (fixed(Real::root(5) / 5)?, ONE / 2);
    let digits = (0..count).map(|_| {
        power = power * phi / ONE + round_up;
        if power + half >= 10 * ONE {
            (power, half) = (power / 10 + round_up, half / 10 + round_up);
        }
        (power + half) / ONE
    });
    Some(digits.collect())
}

fn share(digit: u32) -> Option<Interval> {
    let ln = |x: Rational| Interval::from(x).ln(64);
    Some(ln(ratio(digit + 1, digit))? * ln(whole(10))?.recip()?)
}

fn chart(counts: [u32; 9], law: &[Interval]) -> Figure {
    let mut figure = Figure::new("First digits of the Fibonacci numbers, and Benford's law", 56.0);
    let (height, most) = (4.5, counts.into_iter().fold(1, u32::max));
    figure.bars((1..).zip(counts.map(u64::from)), height).note((5, -0.65), "first digit");
    for (digit, law) in (1..).zip(law) {
        let expected = law.low().to_f64().unwrap_or_default();
        figure.dot((digit, height * expected / f64::from(most)), Fill::Black);
    }
    figure.rectangle((6.85, 4.05), (7.15, 4.35), Fill::Pale).dot((7, 3.7), Fill::Black);
    figure.beside((7.2, 4.2), Side::Right, "counted").beside((7.2, 3.7), Side::Right, "by the law");
    figure
}

puzzle!(Benford);

//! No. 24, The Friar's Puzzle.
//!
//! In how many ways can 500 pennies go into four bags, if order is nothing and bags may be empty?
//! Either some bag is empty, or a penny can be taken out of every one.

use verify::prelude::*;

#[derive(Parser)]
pub struct Friar {
    /// Pennies to share out.
    #[arg(long, default_value_t = 500, within = 0..=100_000)]
    pennies: usize,
    /// Bags to put them in. Pennies times bags may not pass ten million.
    #[arg(long, default_value_t = 4, within = 1..=100_000)]
    bags: usize,
}

/// How far the formula for four bags is compared with the table, at the least.
const FORMULA_TRIED_TO: usize = 1200;

/// The formula's divisors: of its cube, and of its other term for even and for odd pennies.
const DIVISORS: [u32; 3] = [144, 48, 12];

impl Puzzle for Friar {
    const TITLE: &str = "The Friar's Puzzle";
    const NUMBER: Option<u32> = Some(24);
    const KNOWN: &[Known] = &[
        Known::answer("--pennies 1000 --bags 1000", "24061467864032622473692149727991"),
        Known::answer("--pennies 50 --bags 50", "204226"),
        Known::refusal("--pennies 100000 --bags 1000", "ten million"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { pennies, bags } = *self;
        ensure!(
            pennies * bags.min(pennies) <= 10_000_000,
            "pennies times bags is past the limit of ten million"
        );
        let table = partitions(2 * pennies, bags);
        let ways = &table[pennies];
        let few = *ways <= 20_000_000_u32.into();
        let fewer_bags = 1..bags.min(4);

        let report = Report::by("a recurrence on the number of bags")
            .answer("ways", ways)
            .worded("{ways} [ways|arrangements]")
            .carry(ways)
            .fact("fewer bags", fewer_bags.clone().collect_vec())
            .fact(
                "ways with fewer bags",
                fewer_bags.clone().map(|fewer| partitions(pennies, fewer).pop()).collect_vec(),
            )
            .given("ways to share no pennies", &table[0])
            .given("ways to share a penny with no bags", &partitions(1, 0)[1])
            .fact("twice the pennies", 2 * pennies)
            .fact("ways for twice the pennies", &table[2 * pennies])
            .fact("example: pennies, bags and ways", (5, 2, &partitions(5, 2)[5]))
            .found_again_if(
                few,
                "filling the bags, fullest first",
                ["ways", "ways with fewer bags"],
                || {
                    let filling = |bags| by_filling(pennies, bags, pennies);
                    (filling(bags), fewer_bags.map(filling).collect_vec())
                },
            );
        if bags != 4 {
            return Ok(report);
        }
        let divisor = DIVISORS[1 + pennies % 2];
        let tried = partitions(pennies.max(FORMULA_TRIED_TO), 4);
        let fits = |(n, ways): (usize, &BigUint)| formula(n).round() == whole(ways.clone());
        Ok(report
            .given("bags that the short cut is for", 4)
            .fact("number that the short cut cubes", pennies + 5)
            .fact("divisor of the term that the short cut takes away", divisor)
            .fact("term that the short cut takes away", ratio(pennies + 5, divisor))
            .fact("value of the short cut's formula", decimal(formula(pennies), 4))
            .given("divisors in the short cut", DIVISORS)
            .given("pennies up to which the short cut was tried", tried.len() - 1)
            .holds(
                "the whole number nearest to the formula is right as far as it was tried",
                tried.iter().enumerate().all(fits),
            ))
    }
}

/// The ways for each number of pennies up to `most`, allowing one more bag at each pass.
fn partitions(most: usize, bags: usize) -> Vec<BigUint> {
    let mut ways = vec![BigUint::ZERO; most + 1];
    ways[0] = BigUint::one();
    for bag in 1..=bags.min(most) {
        for pennies in bag..=most {
            let (fewer, this) = ways.split_at_mut(pennies);
            this[0] += &fewer[pennies - bag];
        }
    }
    ways
}

/// No bag may hold more than the one before it, or less than an even share of what is left.
fn by_filling(pennies: usize, bags: usize, most: usize) -> u64 {
    if pennies == 0 || bags == 1 {
        return 1;
    }
    (pennies.div_ceil(bags)..=most.min(pennies))
        .map(|fill| by_filling(pennies - fill, bags - 1, fill))
        .sum()
}

fn formula(pennies: usize) -> Rational {
    let n = whole(pennies + 5);
    let [cube, even, odd] = DIVISORS.map(whole);
    n.pow(3) / cube - n / if pennies.is_multiple_of(2) { even } else { odd }
}

puzzle!(Friar);

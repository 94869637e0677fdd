//! No. 3, The Miller's Puzzle.
//!
//! Nine numbered sacks stand as a single, a pair, a three, a pair and a single. Move the fewest so
//! that each single times its pair makes the middle, which must therefore factor in two ways.

use verify::{prelude::*, toolbox::*};

#[derive(Parser)]
pub struct Miller {
    /// The nine sacks' digits, from the left. No number that they make may begin with 0.
    #[arg(long, default_value = "728196345")]
    sacks: String,
}

impl Puzzle for Miller {
    const TITLE: &str = "The Miller's Puzzle";
    const NUMBER: Option<u32> = Some(3);
    const KNOWN: &[Known] = &[
        Known::answer("--sacks 629174583", "6, 29, 174, 58, 3; 0"),
        Known::answer("--sacks 111111111", "no solution"),
    ];

    fn solve(&self) -> Result<Report> {
        let sacks = self.sacks.chars().filter_map(|c| Some(c.to_digit(10)? as u8)).collect_vec();
        ensure!(sacks.len() == 9 && self.sacks.len() == 9, "--sacks must be nine digits");
        let moved = |order: &[u8]| order.iter().zip(&sacks).filter(|(new, old)| new != old).count();
        let orders = sacks.iter().copied().permutations(9).filter(|order| works(order));
        let orders = orders.sorted().dedup().collect_vec();
        let report = Report::by("trying every order of the sacks");
        let Some(best) = orders.iter().min_by_key(|order| moved(order)) else {
            let report = report.no_solution("no order of these sacks makes both products right");
            return Ok(report.none_found_again("factoring", by_factors(&self.sacks)));
        };
        let mut figure = Figure::new("The sacks before and after, with those moved shaded", 36.0);
        for ((x, old), new) in [1, 3, 4, 6, 7, 8, 10, 11, 13].into_iter().zip(&sacks).zip(best) {
            let fill = if old == new { Fill::White } else { Fill::Grey };
            figure.disc((x, 1.5), 0.48, fill).label((x, 1.5), old);
            figure.disc((x, 0), 0.48, fill).label((x, 0), new);
        }
        let rows = orders.iter().map(|order| numbers(order).to_vec());
        let others = orders.iter().filter(|&order| order != best).map(|order| moved(order));
        let names = ["sacks moved", "numbers on the sacks", "orders that work"];
        Ok(report
            .answer("numbers on the sacks", numbers(best).to_vec())
            .answer("sacks moved", moved(best))
            .worded("{numbers on the sacks}, moving {sacks moved} [sacks]")
            .carry(numbers(best)[2])
            .given("sacks", sacks.len())
            .fact("numbers at first", numbers(&sacks).to_vec())
            .fact(
                "middle numbers that work",
                orders.iter().map(|order| numbers(order)[2]).unique().count(),
            )
            .fact("orders that work", orders.len())
            .fact("numbers in each order", rows.collect_vec())
            .fact(
                "sacks moved for each order",
                orders.iter().map(|order| moved(order)).collect_vec(),
            )
            .fact("sacks moved for the other orders", others.unique().collect_vec())
            .found_again("factoring", names, by_factors(&self.sacks))
            .figure("miller", figure))
    }
}

fn numbers(order: &[u8]) -> [u64; 5] {
    [0..1, 1..3, 3..6, 6..8, 8..9].map(|group| from_digits(&order[group]))
}

fn works(order: &[u8]) -> bool {
    let [a, b, middle, c, d] = numbers(order);
    middle >= 100 && a * b == middle && c * d == middle
}

/// The fewest sacks moved, the numbers that they then make, and how many orders work.
fn by_factors(sacks: &str) -> Option<(usize, Vec<u64>, usize)> {
    let mut found = Vec::new();
    for middle in 100..1000 {
        let singles = divisors(middle).into_iter().filter(|d| *d < 10 && middle / d < 100);
        for (left, right) in iproduct!(singles.clone(), singles) {
            let row = vec![left, middle / left, middle, middle / right, right];
            let text = row.iter().join("");
            if text.bytes().sorted().eq(sacks.bytes().sorted()) {
                found.push((text.bytes().zip(sacks.bytes()).filter(|(a, b)| a != b).count(), row));
            }
        }
    }
    found.iter().min().map(|(moved, row)| (*moved, row.clone(), found.len()))
}

puzzle!(Miller);

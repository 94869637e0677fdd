//! No. 1, The Reve's Puzzle.
//!
//! Move a pile of cheeses from the first stool to the last, one at a time and never a larger on to
//! a smaller. Park some on a spare stool, move the rest with one stool fewer, and fetch them back.

use std::collections::BTreeSet;
use verify::prelude::*;

#[derive(Parser)]
pub struct Reve {
    /// Cheeses. At most 1000; the search is skipped if all but one have over 20 million positions.
    #[arg(long, default_value_t = 8, within = 1..=1000)]
    cheeses: usize,
    /// Stools. From 2 to 20.
    #[arg(long, default_value_t = 4, within = 2..=20)]
    stools: usize,
}

const SEARCH: &str = "searching every position up to the largest cheese's move";

impl Puzzle for Reve {
    const TITLE: &str = "The Reve's Puzzle";
    const NUMBER: Option<u32> = Some(1);
    const KNOWN: &[Known] = &[
        Known::answer("--cheeses 64 --stools 3", "18446744073709551615"),
        Known::answer("--cheeses 21", "321"),
        Known::answer("--stools 2", "no solution"),
        Known::fact("--cheeses 2 --stools 5", "shortest solutions", "3"),
    ];

    fn solve(&self) -> Result<Report> {
        let Self { cheeses, stools } = *self;
        let report = Report::by("the recurrence on the first pile");
        if stools == 2 && cheeses > 1 {
            // A solution for more cheeses would hold one for the top two.
            let report = report.no_solution("the top cheese has no spare stool to wait on");
            return Ok(report.none_found_again("searching with two cheeses", search(2, stools)));
        }
        let plans = Plans::new(cheeses.max(90), stools.max(5));
        let pilings = plans.pilings(cheeses, stools);
        let parked = pilings[0].first().copied().unwrap_or(0);
        let report = report
            .answer("moves", &plans.moves[stools][cheeses])
            .worded("{moves} [moves]")
            .carry(&plans.moves[stools][cheeses])
            .fact("best pilings (up to 50)", &pilings)
            .fact("number of best pilings (up to 50)", pilings.len())
            .fact("moves to park the first pile", &plans.moves[stools][parked])
            .fact("stools left for the other cheeses", stools - 1)
            .fact("moves to shift the other cheeses", &plans.moves[stools - 1][cheeses - parked])
            .found_again("adding powers of two", "moves", by_powers(cheeses, stools))
            .figure("reve", (cheeses <= 12 && stools <= 6).then(|| draw(cheeses, &pilings)));
        let positions = stools.checked_pow(cheeses as u32 - 1);
        let report = if positions.is_some_and(|positions| positions <= 20_000_000) {
            let (moves, ways, piles) =
                search(cheeses, stools).context("the search found no way")?;
            report
                .found_again(SEARCH, "moves", moves)
                .fact("shortest solutions", ways)
                .fact("piles in the shortest solutions", piles.iter().collect_vec())
        } else {
            report.not_computed("no other plan takes fewer moves", "too many positions to search")
        };
        dudeneys_cases(report, &plans)
    }
}

/// What his solution prints, which does not depend on the flags.
fn dudeneys_cases(report: Report, plans: &Plans) -> Result<Report> {
    // The natural, triangular and pyramidal numbers, for three, four and five stools.
    let figurate = |stools| (0..).map(move |j| (1..stools - 1).fold(1, |n, i| n * (j + i) / i));
    let row = |stools: usize| {
        let cheeses = figurate(stools).take(7).collect_vec();
        let moves = cheeses.iter().map(|&n| &plans.moves[stools][n]).collect();
        [Value::from(stools), cheeses.into(), moves]
    };
    let one_piling = [4, 5].into_iter().all(|stools| {
        let unique = (1..90).filter(|&n| plans.pilings(n, stools).len() == 1);
        unique.eq(figurate(stools).take_while(|&n| n < 90))
    });
    let report = report
        .table("stools", Table::new(["Stools", "Cheeses", "Moves"], [3, 4, 5].map(row)))
        .holds("below 90, just the triangular or pyramidal numbers have one piling", one_piling);
    let cases = [(10, 4), (21, 4), (35, 5)];
    let report = report.given("cheeses in Dudeney's further cases", cases.map(|(n, _)| n).to_vec());
    let report = cases.into_iter().fold(report, |report, (n, stools)| {
        let piles = plans.pilings(n, stools).remove(0);
        let costs = piles.iter().zip(0..).map(|(&pile, i)| &plans.moves[stools - i][pile]);
        let case = format!("{n} cheeses on {stools} stools");
        report
            .fact(format!("moves for {case}"), &plans.moves[stools][n])
            .fact(format!("moves for each pile of {case}"), costs.collect_vec())
            .fact(format!("piles for {case}"), piles)
    });
    let (moves, ways, piles) = search(10, 4).context("the search found no way")?;
    let names = ["moves for 10 cheeses on 4 stools", "piles for 10 cheeses on 4 stools"];
    Ok(report
        .fact("shortest solutions for 10 cheeses on 4 stools", ways)
        .found_again("the search, for 10 cheeses", names, (moves, piles.iter().exactly_one().ok()))
        .not_computed(
            "the table's larger entries cannot be beaten",
            "too many positions to search",
        ))
}

/// The fewest moves by parking piles, for each number of stools and then of cheeses.
struct Plans {
    moves: Vec<Vec<BigUint>>,
}

impl Plans {
    fn new(cheeses: usize, stools: usize) -> Self {
        let mut plans = Self { moves: vec![vec![BigUint::ZERO, BigUint::one()]; stools + 1] };
        for (k, n) in iproduct!(3..=stools, 2..=cheeses) {
            let best = plans.first_piles(n, k).map(|(_, moves)| moves).min();
            plans.moves[k].extend(best);
        }
        plans
    }

    /// Each pile that could be parked first, and the moves in all. Two stools move just one cheese.
    fn first_piles(&self, n: usize, k: usize) -> impl Iterator<Item = (usize, BigUint)> {
        let piles = if k == 3 { n - 1..n } else { 0..n };
        piles.map(move |t| (t, &self.moves[k][t] * 2_u32 + &self.moves[k - 1][n - t]))
    }

    /// The piles on the spare stools, smallest cheeses first. A pile of none leaves its stool free.
    fn pilings(&self, n: usize, k: usize) -> Vec<Vec<usize>> {
        if k == 2 {
            return vec![vec![]];
        }
        let best = self.first_piles(n, k).filter(|(_, moves)| *moves == self.moves[k][n]);
        let after =
            |t| self.pilings(n - t, k - 1).into_iter().map(move |rest| [vec![t], rest].concat());
        best.flat_map(|(t, _)| after(t)).take(50).collect()
    }
}

/// Each further cheese costs a power of two, and a binomial says how many cheeses pay each power.
fn by_powers(cheeses: usize, stools: usize) -> BigUint {
    let spare = stools.saturating_sub(3) as u32;
    let paying = |power: u32| binomial(power + spare, spare).to_usize().unwrap_or(cheeses);
    let costs = (0..).flat_map(|power| std::iter::repeat_n(BigUint::one() << power, paying(power)));
    costs.take(cheeses).sum()
}

/// The fewest moves, the solutions that short, and their runs of cheeses that share a stool halfway.
///
/// The others must clear two stools before the largest can move, and after its last move they do
/// the same backwards. So it moves once, and only the first half need be searched. A position has
/// a digit for each other cheese, which names its stool.
fn search(cheeses: usize, stools: usize) -> Option<(usize, u128, BTreeSet<Vec<usize>>)> {
    let units = (0..cheeses as u32 - 1).map(|cheese| stools.pow(cheese)).collect_vec();
    let mut ways = vec![0_u64; stools.pow(cheeses as u32 - 1)];
    let mut settled = vec![false; ways.len()];
    let (mut edge, mut depth) = (vec![0], 0);
    ways[0] = 1;
    while !edge.is_empty() {
        edge.iter().for_each(|&position| settled[position] = true);
        let (mut onward, mut solutions, mut piles) = (Vec::new(), 0, BTreeSet::new());
        for position in edge {
            // Going up in size, a stool is closed once a smaller cheese has been seen on it.
            let mut open = vec![true; stools];
            for unit in &units {
                let from = position / unit % stools;
                if !std::mem::take(&mut open[from]) {
                    continue;
                }
                for to in (0..stools).filter(|&to| open[to]) {
                    let next = position - from * unit + to * unit;
                    if !settled[next] {
                        onward.extend((ways[next] == 0).then_some(next));
                        ways[next] += ways[position];
                    }
                }
            }
            if open[0] && open[stools - 1] {
                solutions += u128::from(ways[position]).pow(2);
                let runs = units.iter().map(|unit| position / unit % stools).dedup_with_count();
                piles.insert(runs.map(|(length, _)| length).collect());
            }
        }
        if solutions > 0 {
            return Some((2 * depth + 1, solutions, piles));
        }
        (edge, depth) = (onward, depth + 1);
    }
    None
}

fn draw(cheeses: usize, pilings: &[Vec<usize>]) -> Figure {
    let mut figure = Figure::new("The stools, just before the largest cheese moves", 11.0);
    for (row, piles) in (0..).zip(pilings.iter().take(3)) {
        let mut sizes = 1..=cheeses as u32;
        // The parked piles, then the largest cheese on the first stool, and none on the last.
        for (stool, &pile) in (1..).zip(piles).chain([(0, &1), (piles.len() as i32 + 1, &0)]) {
            figure.panel((9 * stool, -(cheeses as i32 + 1) * row));
            figure.line([(-3, -2), (-2, 0), (2, 0), (3, -2)], Pen::Plain);
            for (size, level) in sizes.by_ref().take(pile).zip((0..pile as i32).rev()) {
                let radius = 0.6 + 3.4 * f64::from(size) / cheeses as f64;
                figure.rectangle((-radius, level), (radius, level + 1), Fill::Pale);
            }
        }
    }
    figure
}

puzzle!(Reve);

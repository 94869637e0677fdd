//! The Three Logicians.
//!
//! Peter is told the product of two numbers, Simona their sum and Danielle their difference. Four
//! remarks leave a few dozen pairs. Danielle can then only guess, and hearing that she is wrong tells her.

use std::collections::{BTreeSet, HashSet};

use verify::dialogue::Dialogue;
use verify::prelude::*;

#[derive(Parser)]
pub struct ThreeLogicians {
    /// The largest number allowed.
    #[arg(long, default_value_t = 1000, within = 1..=10_000)]
    max: i64,
    /// A product whose pairs are counted, as an example.
    #[arg(long, default_value_t = 27_720, within = 1..=100_000_000)]
    example: i64,
}

type Pair = [i64; 2];

/// Past this number, a plain list of every pair takes too long to go through.
const MOST_LISTED: i64 = 2000;

const STAGES: &str = "pairs at the start and after each statement";

impl Puzzle for ThreeLogicians {
    const TITLE: &str = "The Three Logicians";
    const KNOWN: &[Known] = &[Known::answer("--max 100", "no solution")];

    fn solve(&self) -> Result<Report> {
        let dialogue =
            Dialogue::parse(include_str!("three-logicians.dialogue"))?.set("N", self.max)?;
        let outcome = dialogue.solve()?;
        let pairs = outcome.solutions.numbers(["x", "y"])?;
        let report = Report::by("hearing the dialogue")
            .solutions(&outcome.solutions)
            .worded("{x} and {y}")
            .unprinted("--example", "it only chooses an example for the solution")
            .given("numbers chosen", 2)
            .given("least number", 1)
            .fact(STAGES, outcome.counts());

        let (method, feasible) = ("sorting the pairs into heaps", self.max <= MOST_LISTED);
        let (tally, left) = if feasible { by_heaps(self.max) } else { Default::default() };
        let mut report = match left[..] {
            [[x, y]] => report.found_again(method, ["x", "y", STAGES], (x, y, tally)),
            [] if feasible => {
                report.found_again(method, ["outcome", STAGES], ("no solution", tally))
            }
            [] => report.found_again_if(feasible, method, STAGES, || tally),
            _ => report
                .found_again(method, STAGES, tally)
                .holds("both methods leave the same pairs", left == pairs),
        };
        if let [[x, y]] = pairs[..] {
            report = report.fact("Danielle's difference", y - x);
        }
        self.with_working(report, &dialogue)
    }
}

impl ThreeLogicians {
    fn with_working(&self, mut report: Report, dialogue: &Dialogue) -> Result<Report> {
        let mut heard = dialogue.begin()?;
        let example = heard.survivors_where(&format!("x * y == {}", self.example), 0)?;
        report = report
            .fact("different products", heard.find("x * y", 0)?.count)
            .fact("pairs with the example's product", example.count);

        heard.advance()?;
        report = report
            .fact("ambiguous products", heard.find("x * y", 0)?.count)
            .fact("largest ambiguous product", heard.greatest("x * y")?);

        heard.advance()?;
        let is_prime = |n: &i64| *n > 1 && (2..*n).all(|factor| n % factor != 0);
        report = report
            .fact("least prime too large to be doubled", (self.max / 2 + 1..).find(is_prime))
            .fact("sums that let Simona be sure", heard.find("x + y", 0)?.count)
            .fact("largest sum that lets Simona be sure", heard.greatest("x + y")?);

        for when in ["Peter knows", "Simona knows"] {
            heard.advance()?;
            report = report.fact(format!("products once {when}"), heard.find("x * y", 0)?.count);
            if self.max <= MOST_LISTED {
                let products = heard.find("x * y", usize::MAX)?.numbers(["x * y"])?.concat();
                let products = HashSet::<i64>::from_iter(products);
                let factorings = pairs(self.max).filter(|[x, y]| products.contains(&(x * y)));
                report = report.fact(
                    format!("all factor pairs of the products once {when}"),
                    factorings.count(),
                );
            }
        }
        let doubtful =
            heard.survivors_where("Danielle doesn't know", usize::MAX)?.numbers(["x", "y"])?;
        report = report
            .fact("pairs left once Simona knows", heard.survivors(usize::MAX).numbers(["x", "y"])?)
            .fact(
                "repeated differences",
                doubtful.iter().map(|[x, y]| y - x).sorted().dedup().collect_vec(),
            );

        heard.advance()?;
        let left = heard.survivors(usize::MAX).numbers(["x", "y"])?;
        for [difference, guess] in
            heard.find("y - x, guess", usize::MAX)?.numbers(["y - x", "guess"])?
        {
            let possible = left.iter().filter(|[x, y]| y - x == difference).collect_vec();
            let chance =
                ratio(possible.iter().filter(|pair| pair.contains(&guess)).count(), possible.len());
            report = report
                .fact(format!("pairs with difference {difference}"), possible)
                .fact(format!("guess at difference {difference}"), guess)
                .fact(format!("chance of the guess at difference {difference}"), chance);
        }
        Ok(report)
    }
}

fn pairs(max: i64) -> impl Iterator<Item = Pair> {
    (1..=max).flat_map(move |x| (x..=max).map(move |y| [x, y]))
}

/// The pairs left at each stage, and the last of them. A heap is all the pairs with the same clue.
fn by_heaps(max: i64) -> (Vec<usize>, Vec<Pair>) {
    fn keep(pairs: &[Pair], clue: fn(&Pair) -> i64, fits: impl Fn(&[Pair]) -> bool) -> Vec<Pair> {
        let sorted = pairs.iter().copied().sorted_unstable_by_key(clue).collect_vec();
        sorted
            .chunk_by(|a, b| clue(a) == clue(b))
            .filter(|heap| fits(heap))
            .flatten()
            .copied()
            .collect()
    }
    let [product, sum, difference]: [fn(&Pair) -> i64; 3] =
        [|[x, y]| x * y, |[x, y]| x + y, |[x, y]| y - x];
    let alone = |heap: &[Pair]| heap.len() == 1;

    let all = pairs(max).collect_vec();
    let telling: BTreeSet<i64> = keep(&all, product, alone).iter().map(sum).collect();
    let peter_unsure = keep(&all, product, |heap| heap.len() > 1);
    let simona_sure = keep(&peter_unsure, sum, |heap| !telling.contains(&sum(&heap[0])));
    let peter_knows = keep(&simona_sure, product, alone);
    let simona_knows = keep(&peter_knows, sum, alone);
    let guessing = keep(&simona_knows, difference, |heap| guess(heap).is_some());
    // Peter knows the pair by now, and so Danielle's heap and her guess.
    let wrong = guessing.chunk_by(|a, b| difference(a) == difference(b)).flat_map(|heap| {
        heap.iter().copied().filter(|pair| guess(heap).is_some_and(|guess| !pair.contains(&guess)))
    });
    let wrong = wrong.collect_vec();
    let danielle_knows = keep(&wrong, difference, alone);
    let stages = [
        &all,
        &peter_unsure,
        &simona_sure,
        &peter_knows,
        &simona_knows,
        &guessing,
        &wrong,
        &danielle_knows,
    ];
    (stages.map(Vec::len).into(), danielle_knows.into_iter().sorted().collect())
}

/// The one number in more pairs of the heap than any other, unless it is in them all.
fn guess(heap: &[Pair]) -> Option<i64> {
    let counts = heap.iter().flat_map(|pair| pair.iter().dedup()).counts();
    let (number, count) =
        counts.into_iter().max_set_by_key(|&(_, count)| count).into_iter().exactly_one().ok()?;
    (count < heap.len()).then_some(*number)
}

puzzle!(ThreeLogicians);

//! Sam and Polly, which is Freudenthal's "impossible problem".
//!
//! Sam is told the sum of two numbers and Polly their product. She does not know them; he knew
//! that; now she knows; now so does he. His "I knew that" leaves only a handful of sums.

use verify::dialogue::Dialogue;
use verify::prelude::*;

#[derive(Parser)]
pub struct SamAndPolly {
    /// The largest sum allowed.
    #[arg(long, default_value_t = 99, within = 0..=10_000)]
    max_sum: i64,
}

/// Past this sum, the lists that a reader could follow grow too long to be worth printing.
const MOST_EXPLAINED: i64 = 300;

const STAGES: &str = "pairs at the start and after each statement";

impl Puzzle for SamAndPolly {
    const TITLE: &str = "Sam and Polly";
    const KNOWN: &[Known] = &[Known::answer("--max-sum 64", "no solution")];

    fn solve(&self) -> Result<Report> {
        let dialogue =
            Dialogue::parse(include_str!("sam-and-polly.dialogue"))?.set("M", self.max_sum)?;
        let outcome = dialogue.solve()?;
        let pairs = outcome.solutions.numbers(["x", "y"])?;
        let report = Report::by("hearing the dialogue")
            .solutions(&outcome.solutions)
            .worded("{x} and {y}")
            .given("numbers chosen", 2)
            .fact(STAGES, outcome.counts());

        let (method, feasible) = ("testing each pair against each statement", self.max_sum <= 3000);
        let (tally, left) = if feasible { by_testing(self.max_sum) } else { Default::default() };
        let report = match left[..] {
            [[x, y]] => report.found_again(method, ["x", "y", STAGES], (x, y, tally)),
            [] if feasible => {
                report.found_again(method, ["outcome", STAGES], ("no solution", tally))
            }
            [] => report.found_again_if(feasible, method, STAGES, || tally),
            _ => report
                .found_again(method, STAGES, tally)
                .holds("both methods leave the same pairs", left == pairs),
        };
        match pairs[..] {
            [[x, y]] if self.max_sum <= MOST_EXPLAINED => {
                let report = report.fact("Sam's sum", x + y).fact("Polly's product", x * y);
                self.with_working(report, &dialogue, x + y)
            }
            _ => Ok(report),
        }
    }
}

impl SamAndPolly {
    fn with_working(&self, report: Report, dialogue: &Dialogue, sum: i64) -> Result<Report> {
        let mut heard = dialogue.begin()?;
        heard.advance()?;
        heard.advance()?;
        let sums = heard.find("x + y", usize::MAX)?.numbers(["x + y"])?.concat();
        let mut pairs =
            |condition: String| heard.survivors_where(&condition, usize::MAX)?.numbers(["x", "y"]);
        let rivals = pairs(format!("x + y == {} and Polly knows", sums[0]))?;
        let splits = pairs(format!("x + y == {sum}"))?;
        let products = splits.iter().map(|[x, y]| x * y).collect_vec();
        let mut seconds = Vec::new();
        for product in &products {
            seconds.extend(pairs(format!("x * y == {product} and x + y != {sum}"))?);
        }
        let stretches = dialogue.sweep("M", 0..=self.max_sum, 1, || ())?;
        let first = stretches.iter().find(|stretch| stretch.solutions.count > 0);
        Ok(report
            .fact("sums that let Sam be sure", sums)
            .fact("pairs that Polly would know, with the least sum that lets Sam be sure", rivals)
            .fact("pairs with Sam's sum", splits)
            .fact("products that Sam holds possible", products)
            .fact("second pairs of Sam's products, with a sum on the list", seconds)
            .fact(
                "least bound at which the conversation can take place",
                first.map(|first| *first.values.start()),
            )
            .fact(
                "least bound from which the answer stays the same",
                stretches.last().map(|last| *last.values.start()),
            ))
    }
}

/// The pairs left at each stage, and the last of them.
fn by_testing(max_sum: i64) -> (Vec<usize>, Vec<[i64; 2]>) {
    let splits = |sum: i64| (2..(sum + 1) / 2).map(move |x| [x, sum - x]);
    let all = (0..=max_sum).flat_map(splits).sorted().collect_vec();
    let factorings = all.iter().counts_by(|[x, y]| x * y);
    let puzzles_polly = |[x, y]: &[i64; 2]| factorings[&(x * y)] > 1;
    let sam_is_sure =
        (0..=max_sum).map(|sum| splits(sum).all(|pair| puzzles_polly(&pair))).collect_vec();

    let first = all.iter().copied().filter(puzzles_polly).collect_vec();
    let second = first.iter().filter(|[x, y]| sam_is_sure[(x + y) as usize]).collect_vec();
    let products = second.iter().counts_by(|[x, y]| x * y);
    let third = second.iter().filter(|[x, y]| products[&(x * y)] == 1).collect_vec();
    let sums = third.iter().counts_by(|[x, y]| x + y);
    let fourth =
        third.iter().filter(|[x, y]| sums[&(x + y)] == 1).map(|pair| ***pair).collect_vec();
    (vec![all.len(), first.len(), second.len(), third.len(), fourth.len()], fourth)
}

puzzle!(SamAndPolly);

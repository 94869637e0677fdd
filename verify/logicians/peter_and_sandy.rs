//! Peter and Sandy.
//!
//! Peter is told the product of two numbers and Sandy their sum. Each says "I don't know" seven
//! times, and then Peter knows. Every admission removes the pairs that would have told the speaker.

use verify::dialogue::Dialogue;
use verify::prelude::*;

#[derive(Parser)]
pub struct PeterAndSandy {
    /// The largest number allowed.
    #[arg(long, default_value_t = 99, within = 1..=1000)]
    max: i64,
    /// How many times each admits to not knowing.
    #[arg(long, default_value_t = 7, within = 0..=100)]
    rounds: i64,
}

type Pair = [i64; 2];
type Clue = fn(&Pair) -> i64;

/// An admission that removes more pairs than this is reported by their number alone.
const FEW: usize = 20;

/// The two methods must agree on every count, and on this many of the solutions themselves.
const MOST_COMPARED: usize = 5000;

const STAGES: &str = "pairs at the start and after each statement";

impl Puzzle for PeterAndSandy {
    const TITLE: &str = "Peter and Sandy";
    const KNOWN: &[Known] = &[
        Known::answer("--max 100", "no solution"),
        Known::answer("--max 2 --rounds 0", "not unique"),
    ];

    fn solve(&self) -> Result<Report> {
        let dialogue =
            Dialogue::parse(include_str!("peter-and-sandy.dialogue"))?.set("N", self.max)?;
        let chosen = dialogue.clone().set("rounds", self.rounds)?;
        let counts = chosen.solve()?.counts();
        let solutions = chosen.begin()?.solutions(usize::MAX)?;
        let mut pairs = solutions.numbers(["x", "y"])?;
        pairs.truncate(MOST_COMPARED);
        let report = Report::by("hearing the dialogue")
            .solutions(&solutions)
            .worded("{x} and {y}")
            .given("numbers chosen", 2)
            .given("least number", 1)
            .fact(STAGES, counts);

        let (method, feasible) =
            ("crossing pairs off a list", self.max * self.max * self.rounds <= 20_000_000);
        let (tally, left) =
            if feasible { by_crossing_off(self.max, self.rounds) } else { Default::default() };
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
            let sharing =
                chosen.begin()?.survivors_where(&format!("x * y == {}", x * y), usize::MAX)?;
            report = report
                .fact("Peter's product", x * y)
                .fact("pairs with Peter's product", sharing.numbers(["x", "y"])?);
        }

        // Suppose that they go on admitting ignorance until it tells them nothing.
        let endless = dialogue.set("rounds", self.max * 10)?;
        let mut heard = endless.begin()?;
        for (admissions, speaker) in ["Peter", "Sandy"].into_iter().cycle().enumerate() {
            let removed = heard.survivors_where(&format!("{speaker} knows"), FEW)?;
            if admissions > 0 && removed.count == 0 {
                report = report
                    .fact("admissions after which nothing changes", admissions)
                    .fact("pairs left for ever", heard.worlds());
                break;
            }
            // The book follows the pairs with the sum 4, which are (1, 3) and (2, 2).
            if admissions == 0 {
                let example = heard.survivors_where("x + y == 4 and Peter knows", FEW)?;
                report = report
                    .fact("example: a pair that Peter first removes", example.numbers(["x", "y"])?);
            } else if admissions == 1 {
                let large = heard.survivors_where("x + y > 4 and Sandy knows", 0)?;
                report = report.fact("larger pairs that Sandy first removes", large.count);
            }
            heard.advance()?.context("the admissions never stop removing pairs")?;
            let name = format!("admission {}, by {speaker}, removes", admissions + 1);
            report = match removed.numbers(["x", "y"]) {
                Ok(pairs) => report.fact(name, pairs),
                Err(_) => report.fact(format!("{name} this many pairs"), removed.count),
            };
            if admissions == 0
                && let Some(product) = heard.greatest("x * y")?
            {
                let pairs = heard.survivors_where(&format!("x * y == {product}"), FEW)?;
                report = report
                    .fact("largest product after the first admission", product)
                    .fact(
                        "pairs with the largest product after the first admission",
                        pairs.numbers(["x", "y"])?,
                    )
                    .fact("largest sum after the first admission", heard.greatest("x + y")?);
            }
        }
        Ok(report)
    }
}

/// The pairs left at each stage, and the last of them.
fn by_crossing_off(max: i64, rounds: i64) -> (Vec<usize>, Vec<Pair>) {
    let (product, sum): (Clue, Clue) = (|[x, y]| x * y, |[x, y]| x + y);
    let admissions = (0..rounds).flat_map(|_| [(product, false), (sum, false)]);
    let mut pairs = (1..=max).flat_map(|x| (x..=max).map(move |y| [x, y])).collect_vec();
    let mut counts = vec![pairs.len()];
    for (clue, knows) in admissions.chain([(product, true)]) {
        let sharing = pairs.iter().counts_by(clue);
        pairs.retain(|pair| (sharing[&clue(pair)] == 1) == knows);
        counts.push(pairs.len());
    }
    pairs.truncate(MOST_COMPARED);
    (counts, pairs)
}

puzzle!(PeterAndSandy);

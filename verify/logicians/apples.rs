//! Apples.
//!
//! Three prisoners each see their own apples, and hear that the total is neither even nor prime.
//! Which one question is sure to let somebody name it? Only three totals remain, so any question
//! about the total asks whether it is one of them, or is the opposite of that, or tells nothing.

use std::collections::BTreeSet;

use verify::dialogue::Dialogue;
use verify::prelude::*;

#[derive(Parser)]
pub struct Apples {
    /// The apples in your own cell.
    #[arg(long, default_value_t = 5, within = 1..=9)]
    mine: i64,
}

/// A question about the total is the set of totals for which the answer is yes.
type Question = Vec<i64>;

const ASK: &str = "ask whether the total is";

impl Puzzle for Apples {
    const TITLE: &str = "Apples";
    const KNOWN: &[Known] = &[Known::answer("--mine 1", "9, 15")];

    fn solve(&self) -> Result<Report> {
        let dialogue = Dialogue::parse(include_str!("apples.dialogue"))?.set("held", self.mine)?;
        let mut heard = dialogue.begin()?;
        heard.advance()?;
        heard.advance()?;
        let totals = heard.find("total", usize::MAX)?.numbers(["total"])?.concat();
        let mut facts = vec![
            (
                "deals at the start and after each clue".to_owned(),
                Value::from(dialogue.solve()?.counts()),
            ),
            ("possible totals".into(), Value::from(&totals)),
            ("number of possible totals".into(), Value::from(totals.len())),
        ];

        let (mut winners, mut questions) = (Vec::new(), BTreeSet::new());
        let mut awkward: Option<Vec<[i64; 2]>> = None;
        // No total is zero, so asking about it stands for the questions that tell nothing.
        for &asked in [0].iter().chain(&totals) {
            let asking = dialogue.clone().set("asked", asked)?;
            let mut end = asking.begin()?;
            end.solutions(0)?;
            let mut friends = |condition: &str| {
                end.survivors_where(condition, usize::MAX)?.numbers(["pips", "blossoms"])
            };
            let failures = friends("not freed")?;
            if failures.is_empty() {
                let (yes, no): (Question, Question) =
                    totals.iter().partition(|&&total| total == asked);
                questions.extend([yes, no]);
                winners.push(asked);
            }
            if asked > 0 {
                facts.push((
                    format!("the friends' apples if the total is {asked}"),
                    friends("total == asked and pips < blossoms")?.into(),
                ));
            }
            if asked > 0 && !failures.is_empty() {
                awkward
                    .get_or_insert(failures.clone())
                    .retain(|pair| pair.is_sorted() && failures.contains(pair));
                let name = format!("the friends' apples that defeat asking about {asked}");
                facts.push((name, failures.into()));
            }
        }
        facts.extend(awkward.map(|pairs| {
            ("the friends' apples that defeat every unsafe question".into(), pairs.into())
        }));

        let tried = by_trying(self.mine);
        // Of a question and its opposite, one asks about a single total or about none.
        let simplest = tried.iter().filter(|question| question.len() <= 1);
        let asked = simplest.map(|question| question.first().copied().unwrap_or(0)).collect_vec();

        let method = "trying every set of totals on every deal";
        let report = Report::by("hearing the dialogue once for each question")
            .given("fewest apples in a cell", 1)
            .given("most apples in a cell", 9);
        let report = match winners.len() {
            0 => report.no_solution("no question about the total always works"),
            1 => report
                .answer(ASK, winners)
                .worded(format!("ask whether the [total|sum] is {{{ASK}}}")),
            _ => report
                .answer(ASK, winners)
                .worded(format!("ask about any [total|sum] among {{{ASK}}}")),
        };
        let report = match tried.is_empty() {
            true => report.none_found_again(method, &tried),
            false => report.found_again(method, ASK, asked),
        };
        let report =
            facts.into_iter().fold(report, |report, (name, value)| report.fact(name, value));
        Ok(report.holds(
            "no other question about the total works, but for opposites",
            questions.iter().eq(&tried),
        ))
    }
}

/// Every question that always lets somebody name the total.
fn by_trying(mine: i64) -> Vec<Question> {
    let total = |deal: &Vec<i64>| deal.iter().sum::<i64>();
    let odd_and_composite = |n: i64| n % 2 == 1 && (2..n).any(|factor| n % factor == 0);
    let deals = (1..=9).permutations(3).filter(|deal| odd_and_composite(total(deal))).collect_vec();
    let works = |question: &Question| {
        let reply = |deal: &Vec<i64>| question.contains(&total(deal));
        let can_tell = |deal: &Vec<i64>, cell: usize| {
            let alike = deals
                .iter()
                .filter(|other| other[cell] == deal[cell] && reply(other) == reply(deal));
            alike.map(total).all_equal()
        };
        deals
            .iter()
            .filter(|deal| deal[0] == mine)
            .all(|deal| (0..3).any(|cell| can_tell(deal, cell)))
    };
    deals.iter().map(total).sorted().dedup().powerset().filter(works).sorted().collect()
}

puzzle!(Apples);

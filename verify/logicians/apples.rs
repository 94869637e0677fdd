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

impl Puzzle for Apples {
    const TITLE: &str = "Apples";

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
            ("totals".into(), Value::from(&totals)),
        ];

        let (mut winners, mut questions) = (Vec::new(), BTreeSet::new());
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
                facts.push((format!("asking about {asked} fails when they hold"), failures.into()));
            }
        }

        let report = Report::by("hearing the dialogue once for each question");
        let report = match winners.is_empty() {
            true => report.no_solution("no question about the total always works"),
            false => report.answer("ask whether the total is", winners),
        };
        let questions = questions.into_iter().collect_vec();
        let report =
            facts.into_iter().fold(report, |report, (name, value)| report.fact(name, value));
        Ok(report.agrees(
            "trying every set of totals on every deal",
            questions,
            by_trying(self.mine),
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

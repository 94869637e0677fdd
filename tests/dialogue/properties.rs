//! Property tests on seeded random dialogues, and on seeded random text.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use itertools::iproduct;
use proptest::collection::vec;
use proptest::prelude::{any, prop_assert, prop_assert_eq};
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use verify::dialogue::{Dialogue, Evaluation, Strategy, Tables};

use crate::spoken_forms::FORMS;
use crate::{generator, naive};

fn runner(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(1969);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

/// Every evaluation with every kind of table, while the other choices take turns.
/// Some allow a table only so many slots.
pub fn strategies(least_slots: u64) -> impl Iterator<Item = Strategy> {
    let evaluations = [Evaluation::Adaptive, Evaluation::Strips, Evaluation::Gathered];
    let pairs = iproduct!(evaluations, [Tables::Adaptive, Tables::Packed, Tables::Hashed]);
    pairs.enumerate().map(move |(turn, (evaluation, tables))| {
        let least_columns = [48, 2, 9, 1][turn % 4];
        let deepest = [200, 0][turn / 2 % 2];
        let (threads, least_job) = [(1, 1 << 17), (3, 1), (2, 40), (1, 9)][turn % 4];
        let most_slots = [1 << 30, least_slots][turn % 5 % 2];
        let prune = turn % 5 != 2;
        Strategy {
            evaluation,
            tables,
            prune,
            least_columns,
            deepest,
            threads,
            least_job,
            most_slots,
        }
    })
}

#[test]
fn the_engine_agrees_with_a_naive_evaluator_on_every_path_with_one_thread_or_several() {
    const CASES: u32 = 200;
    let (faulty, narrowed) = (Cell::new(0), Cell::new(0));
    let unmet = RefCell::new(FORMS.to_vec());
    let agreement = runner(CASES).run(&vec(any::<u8>(), 0..2000), |choices| {
        let script = generator::script(&choices);
        let (text, expected) = (script.to_string(), naive::solve(&script));
        for strategy in strategies(200) {
            let found = match Dialogue::parse(&text)?.with_strategy(strategy).solve() {
                Ok(outcome) => {
                    let solutions = BTreeSet::from_iter(outcome.solutions.rows.concat());
                    prop_assert_eq!(solutions.len() as u64, outcome.solutions.count, "{}", text);
                    Some((outcome.counts(), solutions))
                }
                Err(error) => {
                    prop_assert!(
                        error.message.contains(", when x") || error.message.contains(", when hat"),
                        "{error}\n{text}"
                    );
                    None
                }
            };
            prop_assert_eq!(&found, &expected, "{:?}\n{}", strategy, text);
        }
        if expected.is_some() {
            unmet.borrow_mut().retain(|form| !text.contains(form));
        }
        match expected {
            None => faulty.update(|count| count + 1),
            Some((counts, ..)) if counts.iter().any(|left| (1..counts[0]).contains(left)) => {
                narrowed.update(|count| count + 1)
            }
            Some(_) => {}
        }
        Ok(())
    });
    agreement.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(unmet.borrow().is_empty(), "no solved dialogue had {unmet:?}");
    assert!(faulty.get() > CASES / 20, "only {faulty:?} dialogues met an error");
    assert!(
        narrowed.get() > CASES / 3,
        "only {narrowed:?} dialogues removed some worlds and kept others"
    );
}

#[test]
fn any_line_of_tokens_is_solved_or_refused_at_a_place_in_it() {
    let tokens = "x y A I red : , ( ) { } .. . - * / % == < 0 1 000 9223372036854775807 in not and or know knew \
                  don’t that whether sees nothing let = param repeat end find where fact none likeliest abs é # \n \r";
    let tokens: Vec<&str> = tokens.split(' ').collect();
    let openings = vec!["", "A: ", "A: I know ", "let v = ", "z in ", "find ", "where ", "repeat "];
    let lines = (select(openings), vec((select(tokens), select(vec![" ", " ", ""])), 0..6));
    let outcome = runner(8000).run(&lines, |(opening, tokens)| {
        let line: String = tokens.into_iter().flat_map(<[&str; 2]>::from).collect();
        let text = format!("x, y in 0..3\nhat in {{red}}\nA sees x\n{opening}{line}");
        if let Err(error) = Dialogue::parse(&text).and_then(|dialogue| dialogue.solve()) {
            let in_the_line = |place: &verify::dialogue::Place| {
                place.line >= 4 && text.contains(&place.parts.concat())
            };
            prop_assert!(error.place.as_deref().is_some_and(in_the_line), "{error}");
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

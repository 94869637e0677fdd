//! Puts random sums among words that should excuse them, and among words that only seem to.

use proptest::prelude::*;

use crate::support::checking::{check, verdicts};
use crate::support::seeded;

/// Each has a place for a sum, and the verdict on a false one there.
const SENTENCES: [(&str, &str); 10] = [
    ("The number she got wrong is @.", "W"),
    ("The clock strikes @ times.", "W"),
    ("In the last round we scored @.", "W"),
    ("She earns @ per 8-hour shift.", "W"),
    ("We have @. False teeth are extra.", "W"),
    ("At the base of the hill, @.", "W"),
    ("It is not the case that @.", "E"),
    ("True or false? @.", "E"),
    ("Then @, which is absurd.", "E"),
    ("Then @. This is false.", "E"),
];

fn verdicts_on(text: &str) -> String {
    verdicts(&check("a.md", text, false))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn only_evidence_excuses_a_slip(a in 2..99_u32, b in 2..99_u32, slip in 1..13_u32) {
        let pounds = |pence: u32| format!("£{}.{:02}", pence / 100, pence % 100);
        let sums = |slip: u32| [
            format!("{a} × {b} = {}", a * b + slip),
            format!("{} ÷ {b} = {a}", a * b + slip),
            format!("{a} × {} = {}", pounds(100 + b), pounds(a * (100 + b) + slip)),
        ];
        for (sentence, expected) in SENTENCES {
            for (right, wrong) in sums(0).iter().zip(sums(slip)) {
                prop_assert_eq!(verdicts_on(&sentence.replace('@', right)), "C", "{} {}", sentence, right);
                prop_assert_eq!(verdicts_on(&sentence.replace('@', &wrong)), expected, "{} {}", sentence, wrong);
            }
        }
    }

    #[test]
    fn a_false_total_is_wrong_or_counted(entries in prop::collection::vec(1..500_u32, 2..8), slip in 1..3000_u32) {
        let rows: String = entries.iter().map(|entry| format!("| Pen | {entry} |\n")).collect();
        let sum: u32 = entries.iter().sum();
        for (heading, slip) in [("Price", slip), ("Average", slip), ("2024", 2024), ("7", 7)] {
            let table = |total: u32| format!("| Item | {heading} |\n|---|---|\n{rows}| Total | {total} |");
            prop_assert_eq!(verdicts_on(&table(sum)), "C");
            prop_assert!(["W", "?"].contains(&&*verdicts_on(&table(sum + slip))), "{}", table(sum + slip));
        }
    }
}

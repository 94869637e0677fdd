//! Random sums of quantities, whose values are worked out here in whole numbers of a small unit.

use proptest::prelude::*;

use crate::support::checking::{check, verdicts};
use crate::support::seeded;

/// A large unit, a small one, and how many of the second make the first.
const PAIRS: [(&str, &str, i64); 6] = [
    ("m", "cm", 100),
    ("km", "m", 1000),
    ("kg", "g", 1000),
    ("hours", "minutes", 60),
    ("feet", "inches", 12),
    ("litres", "ml", 1000),
];

/// A file, and a sentence in it. Each `[number|unit]` is a quantity.
fn printed(notation: usize, sum: &str) -> (&'static str, String) {
    let spelled = |[open, middle, close]: [&str; 3]| {
        sum.replace('[', open).replace('|', middle).replace(']', close)
    };
    let (prose, formula) = (spelled(["", " ", ""]), |sum: String| format!("So ${sum}$."));
    match notation {
        0 => ("a.txt", format!("So {prose}.")),
        1 => {
            let words = [("+", "plus"), ("×", "times"), ("=", "is")];
            ("a.md", words.iter().fold(format!("So {prose}."), |all, it| all.replace(it.0, it.1)))
        }
        2 => ("a.tex", formula(spelled(["", r"\text{ ", "}"]))),
        _ => ("a.tex", formula(spelled([r"\SI{", "}{", "}"]))),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_conversion_is_confirmed_and_a_slip_is_wrong(pair in 0..PAIRS.len(), a in 2..10_i64, b in 13..30_i64, slip in 1..9_i64) {
        let (large, small, factor) = PAIRS[pair];
        // Each with its true result, and the result of forgetting to convert.
        let sums = [
            (format!("[{a}|{large}] + [{b}|{small}]"), a * factor + b, a + b),
            (format!("{b} × [{a}|{large}]"), a * b * factor, a * b),
        ];
        for (working, truth, unconverted) in sums {
            for (result, expected) in [(truth, "C"), (truth + slip, "W"), (unconverted, "W")] {
                for notation in 0..4 {
                    let (file, text) = printed(notation, &format!("{working} = [{result}|{small}]"));
                    prop_assert_eq!(verdicts(&check(file, &text, true)), expected, "{}", text);
                }
            }
        }
        for result in [a * b, a * b * factor] {
            let (file, text) = printed(0, &format!("[{a}|{large}] × [{b}|{small}] = [{result}|{small}]"));
            prop_assert!(!verdicts(&check(file, &text, true)).contains('C'), "{}", text);
        }
    }
}

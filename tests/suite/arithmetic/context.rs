//! Statements that lean on what stands round them, with values worked out here in plain integers.

use proptest::prelude::*;

use crate::support::checking::{check, verdicts};
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_claim_in_context_is_confirmed_or_wrong(a in 2..60_i64, b in 2..60_i64, slip in 1..9_i64) {
        let forms = [
            (format!("Let $p = {a}$. Then $p^2 + {b} = @$."), a * a + b),
            (format!(r"Let $p = {a}$. Then ${b}p \ge @$."), a * b),
            (format!(r"Let $p = {a}$. Then $p^2 \equiv @ \pmod{{11}}$."), a * a % 11),
            (format!("Let $v = ({a}, {b})$. Then $3v = ({}, @)$.", 3 * a), 3 * b),
            (format!("$$S = {a} + {b}$$\n\nHence $S = @$."), a + b),
            (format!(r"\begin{{tabular}}{{rcl}} ${a} \cdot {b}$ & = & $@$ \end{{tabular}}"), a * b),
            (format!("So $n + {a} + n + {b} = 2n + @$."), a + b),
            (format!("We have $7x + {a} = {}$, and $7x = @$.", a + b), b),
            (format!(r"So ${a}\pi + {b}\pi = @\pi$."), a + b),
            (format!(r"So $\frac{{{a}}}{{7}}{} = @$.", 7 * b), a * b),
            (format!(r"Evaluate ${a} + 2 \cdot {b}$. Solution: $@$"), a + 2 * b),
        ];
        for (form, value) in forms {
            for (printed, expected) in [(value, "C"), (value + slip, "W")] {
                let text = form.replace('@', &printed.to_string());
                prop_assert_eq!(verdicts(&check("a.tex", &text, true)), expected, "{}", text);
            }
        }
    }

    #[test]
    fn what_is_not_understood_is_unread(a in 2..60_i64, b in 2..60_i64) {
        for text in [
            format!(r"$\frac{{d}}{{dx}}(x^2 + {a}x) = x + {a}$"),
            format!(r"$\{{{a}\}} + \{{{b}\}} = \{{{}\}}$", a + b),
            format!(r"$\zeta({a}) + \zeta({b}) = \zeta({})$", a + b),
            format!(r"$P({a} \mid {b}) = 1/2$"),
            format!(r"${a} \cdot 10 = {a}\underline{{\quad}}$"),
        ] {
            prop_assert_eq!(verdicts(&check("a.tex", &text, false)), "?", "{}", text);
        }
    }
}

//! Tests of statements whose truth depends on the text round them, with values worked out here in
//! plain integers.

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
            (format!("\\begin{{enumerate}}\\item Work out ${a} \\times {b}$.\\end{{enumerate}}\n\\section*{{Answers}}\n\\begin{{enumerate}}\\item $@$\\end{{enumerate}}"), a * b),
            (format!(r"So $({a}, 1, 2) \cdot ({b}, 3, 4) = @$."), a * b + 11),
            (format!(r"So $\det\begin{{pmatrix}} {a} & 1 \\ 3 & {b} \end{{pmatrix}} = @$."), a * b - 3),
            (format!(r"Let $A = \begin{{pmatrix}} {a} & 0 \\ 1 & {b} \end{{pmatrix}}$. Then $A^T (2, 3) = (@, {})$.", 3 * b), 2 * a + 3),
            (format!(r"So $\frac{{{} \pm 6}}{{2}} = @ \pm 3$.", 2 * a), a),
            (format!(r"So ${a} \pm 2 \times {b} = ({}, @)$.", a - 2 * b), a + 2 * b),
            (format!("The ratio is {} : {} = {a} : @.", 6 * a, 6 * b), b),
            (format!("So twice {a} plus twice {b} is @."), 2 * a + 2 * b),
            (format!("So {} ÷ {b} = @ r 1.", a * b + 1), a),
            (format!("So {a} hours plus {b} minutes is @ minutes."), 60 * a + b),
            (format!(r"So $\frac{{\SI{{{}}}{{km}}}}{{\SI{{{b}}}{{h}}}} = \SI{{@}}{{km/h}}$.", a * b), a),
            (format!("So £{a}k + £{b} = £@."), 1000 * a + b),
            (format!(r"Modulo 61, ${a} \cdot {b} \equiv @$."), a * b % 61),
            (format!("The equation $x^2 + {b} = {}$ has the root $x = @$.", a * a + b), a),
        ];
        for (form, value) in forms {
            for (printed, expected) in [(value, "C"), (value + slip, "W")] {
                let text = form.replace('@', &printed.to_string());
                prop_assert_eq!(verdicts(&check("a.tex", &text, true)), expected, "{}", text);
            }
        }
    }

    #[test]
    fn a_false_claim_that_is_in_doubt_is_counted(a in 2..60_i64, b in 2..60_i64, slip in 1..9_i64) {
        let forms = [
            (format!("So {a} plus 2 times {b} is @."), a + 2 * b),
            (format!("He claims that {a} times {b} is @."), a * b),
            (format!("It is {a} × {b}, or @ in all."), a * b),
            (format!("We start from {a}; adding {b}, we get @."), a + b),
            (format!("He says that {} is divisible by @.", 71 * 73), 71),
            (format!("Let $x = {a}$. The line $2x = @$ is upright."), 2 * a),
            (format!("In this group, $({a}, 1) + ({b}, 1) = (@, 2)$."), a + b),
        ];
        for (form, value) in forms {
            for (printed, expected) in [(value, "C"), (value + 2 + slip, "?")] {
                let text = form.replace('@', &printed.to_string());
                prop_assert_eq!(verdicts(&check("a.tex", &text, false)), expected, "{}", text);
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

//! Property tests of the readers and the parser.

use proptest::prelude::*;
use verify::internal::proof_sheet;
use verify::prelude::*;

use crate::support::checking::{BOOK, check, review, verdicts};
use crate::support::seeded;

const PIECES: &str = "$ $$ \\( \\) \\[ \\] { } ( ) [ ] | \\frac \\sqrt \\binom \\over \\choose \\sum_{k=1}^ \\text{ \\pmod \\bmod \\left \\right \
    \\begin{align} \\end{align} \\begin{verbatim} \\verb \\section{ \\item \\\\ \\ & ^ _ ! % = < ≈ ≡ + - − × / * ** … ... . , {,} \\, \\overline \
    0 1 2 17 000 3.5 ½ ² ₂ π √ é 𝔁 x mod gcd( \\log_ twenty hundred million No. Answer Answer: # ` ``` <!-- --> <sup> &amp; ]( ![ > \u{2e00} \u{a0} \
    <!--verify:end--> <!--verify:table--> %verify:pin~fence <!--verify:pin~fence--> <!--verify:excuse~17:~so--> <!--verify:puzzle~shares-->";

fn jumble() -> impl Strategy<Value = String> {
    let pieces = PIECES
        .split(' ')
        .map(|piece| piece.replace('~', " "))
        .chain([" ", " ", " ", "\n", "\n\n", "\r\n", "\nFair Shares\n"].map(String::from));
    prop::collection::vec(prop::sample::select(pieces.collect_vec()), 0..40)
        .prop_map(|pieces| pieces.concat())
}

/// An expression in TeX, with its value.
fn expression() -> impl Strategy<Value = (String, Rational)> {
    let leaf = (1..3000_i32).prop_map(|n| (n.to_string(), whole(n)));
    leaf.prop_recursive(4, 16, 2, |inner| {
        (inner.clone(), inner, 0..6).prop_map(|((a, x), (b, y), operation)| match operation {
            0 => (format!("{a}+{b}"), x + y),
            1 => (format!("{a}-({b})"), x - y),
            2 => (format!("\\left({a}\\right)\\cdot[{b}]"), x * y),
            3 if !y.is_zero() => (format!("\\frac{{{a}}}{{{b}}}"), x / y),
            4 => (format!("({a})^2"), &x * &x),
            _ => (format!("\\lfloor {a}\\rfloor"), x.floor()),
        })
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_text_makes_the_checker_or_the_proof_sheet_panic(text in jumble(), name in prop::sample::select(&["a.md", "a.tex", "a.txt", "a.typ"][..])) {
        let review = review(&BOOK, &[(name, &format!("The Farmer's Field\n\n{text}"))], true);
        let document = &review.files[0].manuscript.document;
        let is_in_file = |range| document.root().text().get(document.span(range).range()).is_some();
        prop_assert!(review.claims().all(|claim| is_in_file(&claim.range) && is_in_file(&claim.focus)));
        prop_assert!(proof_sheet(&review, |_| None).ends_with("</html>\n"));
    }

    #[test]
    fn an_expression_equals_its_value_and_nothing_else((tex, value) in expression()) {
        let claim = |value: Rational| verdicts(&check("a.tex", &format!("$0+{tex}=\\frac{{{}}}{{{}}}$", value.numer(), value.denom()), true));
        prop_assert_eq!(claim(value.clone()), "C");
        prop_assert_eq!(claim(value + ratio(1, 1_000_000_007)), "W");
    }
}

#[test]
fn a_value_is_carried_through_a_very_long_paragraph() {
    let text = format!("Let $n = 3$. {}Then $n^2 = 9$.", "It rained 2 days. ".repeat(6_000));
    assert_eq!(verdicts(&check("a.md", &text, false)), "C");
}

#[test]
fn deep_nesting_does_not_hide_what_follows() {
    for (open, close) in [
        ("(", ")"),
        ("{", "}"),
        ("\\sqrt", ""),
        ("2^", ""),
        ("\\text{", "}"),
        ("f(", ")"),
        ("1/", ""),
        ("\\frac1", ""),
        ("", "^2"),
    ] {
        let text = format!("${}2{}=3$ and $1+1=2$", open.repeat(5000), close.repeat(5000));
        assert!(
            verdicts(&check("a.tex", &text, false)).trim_end_matches(['!', '?']).ends_with('C'),
            "{open}"
        );
    }
}

#[test]
fn a_block_that_is_too_long_is_refused_and_the_rest_is_read() {
    let rows = r"1+1&=2\\".repeat(80_000);
    for (name, text, expected) in [
        ("a.tex", format!(r"\begin{{align}}{rows}\end{{align}} So $2+2=5$."), "W!"),
        ("a.md", format!("$${rows}$$\n\nSo $2+2=5$."), "W!"),
        ("a.txt", format!("{}1 = 2. So 2+2=5.", "1+".repeat(260_000)), "W?"),
        ("a.typ", format!("So $2+2=5$.\n\n#table([{}])", "word ".repeat(900_000)), "W!"),
    ] {
        assert_eq!(verdicts(&check(name, &text, false)), expected, "{name}");
    }
}

//! Each kind of mistake is reported at its line. In these tables, `;` separates lines.

use verify::dialogue::{Dialogue, Error, Limits};

const START: &str = "x, y in 0..9; hat in {red, blue}; Sam sees x";

fn refusal(text: &str, limits: Limits) -> Error {
    let dialogue = Dialogue::parse_within(&text.replace("; ", "\n"), limits);
    dialogue.and_then(|dialogue| dialogue.solve()).expect_err(text)
}

/// After three good lines, these are refused at that line, with that part marked and those words.
fn assert_refused(cases: &[(&str, usize, &str, &str)]) {
    for &(lines, line, marked, words) in cases {
        let error = refusal(&format!("{START}; {lines}"), Limits::default());
        let place = error.place.as_ref().expect(lines);
        assert_eq!((place.line, place.parts[1].as_str()), (line, marked), "{lines}: {error}");
        assert!(error.message.contains(words), "{lines}: {error}");
    }
}

#[test]
fn syntax() {
    assert_refused(&[
        ("fact: x +", 4, "", "expected a value, but the line ends"),
        ("fact: (x > 1; Sam: I know", 4, "(", "never closed"),
        ("fact: x in {1, 2)", 4, "{", "closed by a `)`"),
        ("Sam I know", 4, "I", "expected `:`, `sees` or `in`"),
        ("wher x < y", 4, "wher", "is it `where`?"),
        ("fact: x > 2 & y > 2", 4, "&", "`and`"),
        ("fact: x != y != 3", 4, "x != y != 3", "each pair"),
        ("fact: x > 1.5", 4, "1.5", "whole numbers"),
        ("z in {1,000}", 4, "1,000", "`1_000`"),
        ("Sam: I know the numbrs", 4, "numbrs", "is `I know the numbers`"),
        ("Sam: So do I", 4, "So do I", "echoes nothing"),
        ("Sam: I know x. I know y; Sam: Me too", 5, "Me too", "more than one thing"),
        ("Sam: You know", 4, "You", "who `you` is"),
        ("Sam was shown x", 4, "was", "is `A is told x`"),
        ("nobody knows x", 4, "nobody knows", "needs a speaker"),
        ("fact: x is evn", 4, "evn", "is `x is even`"),
        ("repeat until done; end", 4, "until", "until nothing changes"),
        ("fact: abs(x, y) > 1", 4, "abs(x, y)", "one number"),
        ("repeat 2; Sam: I know", 4, "repeat", "no `end`"),
        ("end", 4, "end", "no `repeat`"),
        ("Sam: no x > 3", 4, "x", "expected"),
        ("repeat 2; z in 1..2; end", 5, "z in 1..2", "cannot be repeated"),
    ]);
}

#[test]
fn names() {
    assert_refused(&[
        ("fact: hat == bleu", 4, "bleu", "unknown name `bleu`; the nearest known one is `blue`"),
        ("Pam: x > 1", 4, "Pam", "unknown agent `Pam`; the nearest known one is `Sam`"),
        ("fact: prim(x)", 4, "prim", "the nearest known one is `prime`"),
        ("repeat 0; find_me: I know; end", 5, "find_me", "unknown agent"),
        ("find X", 4, "X", "the nearest known one is `x`"),
        ("let x = 1", 4, "x", "already a variable, on line 1"),
        ("fact: I know", 4, "I", "nobody is speaking"),
        ("Sam: I knew that", 4, "I", "there is none"),
        ("fact: x > 1; let k = Sam knows; Sam: I knew that k", 6, "k", "had no value"),
        ("where Sam knows", 4, "where Sam knows", "use `fact:`"),
        ("repeat x; end", 4, "x", "must be a constant"),
        ("repeat -1; end", 4, "-1", "cannot repeat"),
    ]);
}

#[test]
fn types() {
    assert_refused(&[
        ("fact: x == red", 4, "red", "`x` is a number, but `red` is a symbol"),
        ("fact: hat + 1 > 2", 4, "hat", "expected a number"),
        ("fact: hat < red", 4, "hat", "expected a number"),
        ("Sam: x + y", 4, "x + y", "expected something true or false"),
        ("fact: (x, y) == (1, 2, 3)", 4, "(1, 2, 3)", "type mismatch"),
        ("(a, b) in {(1, 2), (1, 2, 3)}", 4, "(1, 2, 3)", "type mismatch"),
        ("(a, b) in 1..3", 4, "a, b", "2 names"),
        ("fact: false; fact: not x", 5, "x", "type mismatch"),
    ]);
}

#[test]
fn arithmetic() {
    assert_refused(&[
        ("fact: 1 + x / y > 1", 4, "x / y", "division by zero, when x = 0, y = 0, hat = red"),
        ("where x % y == 0", 4, "x % y", "division by zero"),
        ("find x ^ 20", 4, "x ^ 20", "overflow"),
        ("find 2 ^ -x", 4, "2 ^ -x", "negative"),
        ("find divisors(x)", 4, "divisors(x)", "positive"),
        ("let q = x / y", 4, "x / y", "division by zero"),
        ("Polly sees x / y", 4, "x / y", "division by zero"),
        ("Sam: y != 0 and I know x / y", 4, "x / y", "division by zero, when x = 0, y = 0"),
        ("param N = 1 / 0", 4, "1 / 0", "division by zero"),
        ("find x * 4000000000000000000", 4, "x * 4000000000000000000", "overflow"),
        (
            "find abs(x - 9223372036854775807 - 1)",
            4,
            "abs(x - 9223372036854775807 - 1)",
            "overflow",
        ),
        ("find 9223372036854775808", 4, "9223372036854775808", "overflow"),
        ("find likeliest(Sam, y) + 1", 4, "likeliest(Sam, y)", "is not a number"),
    ]);
}

#[test]
fn sizes() {
    assert_refused(&[
        (
            "a, b in 1..1000000",
            4,
            "a, b in 1..1000000",
            "500000000 worlds; raise it with --max-worlds",
        ),
        ("a, b, c, d in 1..9000000000", 4, "a, b, c, d in 1..9000000000", "2^63"),
        ("a in {0, 1..9000000000}", 4, "1..9000000000", "at most 1000000"),
        ("repeat 1000000000000; end", 4, "1000000000000", "raise it with --max-repeats"),
        ("repeat 1000; repeat 1000; end; end", 5, "1000", "100000 repeated lines"),
        ("let t = x; repeat 99; let t = (t, t); end", 6, "(t, t)", "at most 1000"),
    ]);
    let mut few = Limits::default();
    few.worlds = 50;
    assert!(refusal("x, y in 1..9; where x != y", few).message.contains("too many worlds"));
    let hopeless = refusal("x, y in 1..1000000; where x * y % 1000003 == 1", few);
    assert!(hopeless.message.contains("too many combinations to try"));
    assert!(refusal("# Nothing yet.", few).message.contains("no variables"));
}

#[test]
fn nesting_is_solved_up_to_its_limit_and_refused_past_it() {
    for (opening, closing) in
        [("(", ")"), ("not ", ""), ("Sam knows that ", ""), ("true in {", "}")]
    {
        let text = |depth: usize| {
            format!("{START}; fact: {}true{}", opening.repeat(depth), closing.repeat(depth))
        };
        let deepest = Dialogue::parse(&text(100).replace("; ", "\n")).unwrap();
        assert_eq!(deepest.solve().unwrap().counts(), [200, 200]);
        assert!(
            refusal(&text(101), Limits::default()).message.contains("raise it with --max-nesting")
        );
    }
}

//! A wording means what it does in English, or is refused. In these tables, `;` separates lines.

use verify::dialogue::{Dialogue, Limits};

use crate::command::verify_text;
use crate::language::{assert_solutions, solve};

const START: &str = "x, y in 1..4; p in {true, false}; A sees x; B sees x * y";

/// The first of each three gives what the second does, which is not what the third does.
fn assert_read_as(cases: &[[&str; 3]]) {
    for case in cases {
        let [said, meant, other] = case.map(|lines| solve(&format!("{START}; {lines}")).solutions);
        assert_eq!(said.rows, meant.rows, "{case:?}");
        assert_ne!(said.rows, other.rows, "{case:?}");
    }
}

/// Each is refused at the marked text, and its message offers both forms.
fn assert_refused(cases: &[(&str, &str, [&str; 2])]) {
    for (lines, marked, forms) in cases {
        let text = format!("{START}; {lines}").replace("; ", "\n");
        // Nothing has been heard when a conversation begins.
        let error = Dialogue::parse(&text).and_then(|it| it.begin().map(drop)).expect_err(lines);
        assert_eq!(error.place.as_ref().unwrap().parts[1], *marked, "{lines}: {error}");
        assert!(forms.iter().all(|form| error.message.contains(form)), "{lines}: {error}");
    }
}

#[test]
fn a_speaker_knows_what_he_says() {
    assert_read_as(&[
        ["B: y > 2", "fact: B knows that y > 2", "fact: y > 2"],
        ["A, B: x > 2", "fact: everybody knows that x > 2", "fact: x > 2"],
        [
            "B: I know x or y > 2",
            "fact: B knows that (B knows x or y > 2)",
            "fact: B knows x or y > 2",
        ],
        ["A: You don't know y", "fact: A knows that B doesn't know y", "fact: B doesn't know y"],
        ["let v = y; A sees v > 0; B: v > 2", "B: I know that y > 2", "fact: y > 2"],
    ]);
    let sevens = "n in 1..99; where n is a multiple of 7; Alice knows n % 10; Bob knows n / 10; \
                  Alice: You don't know the number.; Bob: Now I do.";
    assert_solutions(&[(sevens, "70")]);
}

#[test]
fn an_explanation_says_that_the_speaker_could_not_have_known() {
    let text = "x, y in 1..2\nwhere x <= y\nA sees x\nA: y == 2\n";
    let explain = |world| verify_text(text, &["--explain", world]).1;
    let doubt = "A sees x = 1, which fits 2 worlds; `y == 2` is false at x = 1, y = 1";
    assert!(explain("x=1,y=2").contains("is removed: the speaker does not know this there"));
    assert!(explain("x=1,y=2").contains(doubt));
    assert!(explain("x=1,y=1").contains("is removed: this is false there"));
    assert!(!explain("x=1,y=1").contains("A sees"));
}

#[test]
fn a_limit_met_in_finding_what_a_speaker_knows_is_an_error() {
    let mut limits = Limits::default();
    limits.memory = Some(1);
    let text = "x, y in 1..300\nA sees x * 99999999999 + y, y * 99999999999 + x\nA: y > 2";
    let error = Dialogue::parse_within(text, limits).unwrap().solve().unwrap_err();
    assert!(error.message.contains("--max-memory"), "{error}");
}

#[test]
fn to_know_a_condition_is_to_know_that_it_holds() {
    assert_solutions(&[("n in 1..9; A sees n; A: I know n is 4.", "4")]);
    for condition in ["x is 4", "x > 2", "(x > 2)", "prime(x)", "x in {1, 2}", "not x is odd"] {
        for frame in
            ["B: I know _", "B: I don't know _", "fact: A knows _", "A: I know _; B: So do I"]
        {
            let lines =
                ["", "that ", "whether "].map(|it| frame.replace('_', &format!("{it}{condition}")));
            assert_read_as(&[lines.each_ref().map(String::as_str)]);
        }
    }
}

#[test]
fn now_i_do_follows_a_denial_of_knowing_that() {
    assert_read_as(&[[
        "A: I don't know y; fact: y > 1; B: I didn't know that x < 3, but now I do",
        "A: I don't know y; fact: y > 1; B: I didn't know that x < 3, but I know that x < 3",
        "A: I don't know y; fact: y > 1; B: I didn't know that x < 3, but I know y",
    ]]);
}

#[test]
fn a_name_or_a_list_needs_that_or_whether() {
    assert_refused(&[
        ("A: I know p", "p", ["`that p`", "`whether p`"]),
        ("let big = x > 2; fact: B doesn't know big", "big", ["`that big`", "`whether big`"]),
        ("B: I know x, y > 2", "y > 2", ["`that y > 2`", "`whether y > 2`"]),
    ]);
    assert_read_as(&[["A sees p; A: I know what p is", "", "fact: p"]]);
}

#[test]
fn a_declaration_of_a_condition_needs_whether() {
    assert_refused(&[
        ("C knows x > 2", "x > 2", ["`C knows whether x > 2`", "`fact: x > 2`"]),
        (
            "A and B learn p, y is odd",
            "y is odd",
            ["`A, B know whether y is odd`", "`fact: y is odd`"],
        ),
        ("let big = y > 2; A is given big", "big", ["`A knows whether big`", "`fact: big`"]),
    ]);
    for declaration in ["A knows whether y > 3", "A learns p, whether y > 3", "A is told y > 3"] {
        assert_solutions(&[(&format!("{START}; {declaration}; A: I know y; find y"), "4")]);
    }
}

#[test]
fn a_that_or_whether_of_unclear_reach_needs_brackets() {
    for (subject, opener, word) in [
        ("B: I know", "whether", "and"),
        ("B: I know", "whether", "or"),
        ("B: I know", "that", "or"),
        ("B: I don't know", "that", "and"),
        ("B: not I know", "that", "and"),
        ("A: you know", "that", "and"),
        ("A: I know that you know", "that", "and"),
        ("B: p or I know", "that", "and"),
        ("fact: B knows", "that", "and"),
    ] {
        let both = format!("x > 1 {word} y > 2");
        let forms = [format!("`{opener} ({both})`"), format!(" {opener} x > 1) {word} y > 2`")];
        let forms = forms.each_ref().map(String::as_str);
        assert_refused(&[(&format!("{subject} {opener} {both}"), &both, forms)]);
    }
    assert_refused(&[
        ("B: I know that x > 3 or A knows y", "x > 3 or A knows y", ["`that (x", "x > 3) or"]),
        ("B: I know x > 3 or y > 3", "x > 3 or y > 3", ["`that (x", "`(I know x > 3) or"]),
        ("B: I know that x > 1 and p or y > 3", "x > 1 and p", ["`that (x", "x > 1) and p`"]),
        ("B: (I know whether p # so far\n and y > 3)", "p # so far", ["(p and y > 3)", "p) and"]),
    ]);
}

#[test]
fn a_clear_reach_needs_none() {
    let (narrow, wide) =
        ("B: (I know whether x > 1) and y < 4", "B: I know whether (x > 1 and y < 4)");
    assert_read_as(&[
        ["B: I know whether x > 1, but y < 4", narrow, wide],
        ["B: I know whether x > 1. And y < 4", narrow, wide],
        ["B: I know whether x > 1 and I know that y < 4", narrow, wide],
        [
            "B: I know that x > 1 and y > 2",
            "B: I know that (x > 1 and y > 2)",
            "B: x > 1; fact: y > 2",
        ],
    ]);
}

#[test]
fn a_short_answer_is_not_about_what_its_speaker_sees() {
    assert_refused(&[
        (
            "B: I don't know x; A: Neither do I",
            "Neither do I",
            ["`A doesn't know x`", "`A doesn't know the answer`"],
        ),
        (
            "B: I know whether x > 2; A: Me too",
            "Me too",
            ["`A knows whether x > 2`", "`A knows the answer`"],
        ),
    ]);
}

#[test]
fn a_slip_of_the_shift_key_makes_no_new_agent() {
    assert_refused(&[("a learns y", "a", ["write `A`", "another name"])]);
}

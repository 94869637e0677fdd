//! Wordings that may not mean what their author thinks. In these tables, `;` separates lines.

use itertools::Itertools;
use serde_json::Value;
use verify::dialogue::{Dialogue, Limits};

use crate::command::verify_text;
use crate::language::solve;

const START: &str = "x, y in 1..4; A sees x; B sees x * y";

/// After three lines, each case warns of just these: the marked text, and any world after `@`.
fn assert_warnings(cases: &[(&str, &[&str])]) {
    for (lines, expected) in cases {
        let warnings = solve(&format!("{START}; {lines}")).warnings.into_iter();
        let found =
            warnings.map(|it| [it.place.parts[1].clone()].into_iter().chain(it.world).join(" @ "));
        assert_eq!(found.collect_vec(), *expected, "{lines}");
    }
}

#[test]
fn a_speaker_could_not_have_known() {
    assert_warnings(&[
        ("A: y == 4 and x == 2", &["y == 4 and x == 2 @ x = 2, y = 4"]),
        ("repeat 3; A, B: y == 4 and x == 2; end", &["y == 4 and x == 2 @ x = 2, y = 4"]),
        (
            "let v = x; A sees v; let v = y; A: v == 1 and x == 1",
            &["v == 1 and x == 1 @ x = 1, y = 1"],
        ),
        ("speakers know what they say; A: You don't know", &[]),
        ("fact: y == 4", &[]),
        ("A: x > 2 and I don't know", &[]),
        ("B: x + y == 8", &[]),
        ("A: y > 4", &[]),
    ]);
}

#[test]
fn a_truth_is_known_with_neither_that_nor_whether() {
    assert_warnings(&[
        ("A: I know x > 1", &["x > 1 @ x = 1, y = 1"]),
        ("A: I know x > 1; B: So do I", &["x > 1 @ x = 1, y = 1"]),
        ("find A knows x > 1", &["x > 1 @ x = 1, y = 1"]),
        ("A: I know that x > 1", &[]),
        ("A: I know whether x > 1", &[]),
        ("A: I don't know y > 1", &[]),
        ("fact: x > 1; A: I know x > 1", &[]),
        ("fact: x > 1; A: I knew x > 1", &[]),
    ]);
}

#[test]
fn whether_stops_at_and() {
    assert_warnings(&[
        ("A: I know whether x > 1 and x < 4", &["x > 1 and x < 4 @ x = 4, y = 1"]),
        ("A: I know if x == 1 or x == 2", &["x == 1 or x == 2"]),
        ("A: I know whether (x > 1 and x < 4)", &[]),
        ("A: (I know whether x > 1) and x < 4", &[]),
        ("A: I know whether x > 1. x < 4", &[]),
        ("A: I know whether x > 1 but x < 4", &[]),
        ("A: I know whether x > 1 and I don't know", &[]),
        ("A: I know whether x > 1 or not", &[]),
    ]);
}

#[test]
fn that_stops_at_or_and_is_warned_of_where_it_matters() {
    assert_warnings(&[
        ("fact: B knows that x > 3 or y > 3", &["x > 3 or y > 3 @ x = 1, y = 4"]),
        ("fact: B knows that (x > 3 or y > 3)", &[]),
        ("A: I know that x > 3 or x < 2", &[]),
    ]);
}

#[test]
fn a_short_answer_is_about_what_its_speaker_sees() {
    assert_warnings(&[
        ("B: I don't know x; A: Neither do I", &["Neither do I"]),
        ("B: I know whether x > 2; A: So do I", &["So do I"]),
        ("B: I don't know y; A: Neither do I", &[]),
    ]);
}

#[test]
fn a_slip_of_the_shift_key_makes_a_new_agent() {
    assert_warnings(&[("a learns y", &["a"]), ("A learns y", &[]), ("C learns y", &[])]);
}

#[test]
fn looking_for_a_warning_meets_no_error() {
    solve(&format!("{START}; A: I don't know whether y > 1 and x > 0 and 1 / x > 0"));
    solve(&format!("{START}; fact: A knows whether y > 1 and 1 / (y - 1) > 0"));
    let mut limits = Limits::default();
    limits.memory = Some(1);
    let text = "x, y in 1..300\nA sees x * 99999999999 + y, y * 99999999999 + x\nA: y > 2";
    Dialogue::parse_within(text, limits).unwrap().solve().unwrap();
}

#[test]
fn a_question_from_a_program_is_not_warned_of() {
    let dialogue = Dialogue::parse("hat in {red, blue}\nA sees hat").unwrap();
    let mut conversation = dialogue.begin().unwrap();
    assert_eq!(conversation.survivors_where("hat is red", 9).unwrap().count, 1);
    assert_eq!(conversation.find("A knows hat is red", 9).unwrap().count, 1);
    assert_eq!(conversation.warnings(), []);
}

#[test]
fn the_command_warns_once_and_succeeds() {
    let text = "param N = 3\nx in 1..N\nA sees nothing\nA: x > 2\n";
    for (options, world) in [(&[][..], "x = 3"), (&["--sweep", "N=1..9"], "N = 3, x = 3")] {
        let (status, output, error) = verify_text(text, &[options, &["--format", "json"]].concat());
        assert_eq!((status, error.matches("warning: A says").count()), (0, 1), "{error}");
        let excerpt = format!(":4:4\n  |\n4 | A: x > 2\n  |    ^^^^^ as when {world}\n");
        assert!(error.contains(&excerpt), "{error}");
        let json: Value = serde_json::from_str(&output).unwrap();
        let [warning] = &json["warnings"].as_array().unwrap()[..] else { panic!("{json}") };
        assert!(warning["line"] == 4 && warning["text"] == "x > 2" && warning["world"] == world);
    }
}

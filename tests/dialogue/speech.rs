//! Spoken forms mean what their plain forms do. In these tables, `;` separates lines.

use verify::dialogue::{Dialogue, Limits};

use crate::language::{assert_solutions, solve};

const TWO: &str = "x, y in 1..12; where x <= y; P sees x * y; S sees x + y";
const THREE: &str = "x, y, z in 1..4; where x <= y <= z; A sees x + y; B sees y + z; C sees x * z";

fn assert_alike(start: &str, cases: &[(&str, &str)]) {
    for (spoken, plain) in cases {
        let [this, that] = [spoken, plain].map(|lines| solve(&format!("{start}; {lines}")));
        assert_eq!((this.counts(), this.solutions), (that.counts(), that.solutions), "{spoken}");
    }
}

#[test]
fn the_whole_world_has_many_names() {
    for object in ["the number", "the numbers", "the answer", "it", "them, too", "what they are"] {
        assert_alike(TWO, &[(&format!("P: I know {object}"), "P: I know")]);
    }
}

#[test]
fn sentences() {
    assert_alike(
        TWO,
        &[
            ("Q knows y - x; Q is told x % 2; Q: I know", "Q sees y - x, x % 2; Q: I know"),
            ("P: I can't tell what x is", "P: I don't know x"),
            ("S: You cannot tell.", "S: P doesn't know"),
            ("P: I don't know; S: I knew you didn't know", "P: I don't know; S: I knew that"),
            (
                "S: I don't know. But I know you don't know!",
                "S: I don't know and I know that P doesn't know",
            ),
            ("P: No, I’m not sure...; S: Yes, I am sure!!", "P: I don't know; S: I know"),
            ("P: I've no idea… You're not sure.", "P: I don't know and S doesn't know"),
            (
                "P: x > 1; S: I didn't know at first. Now I do.",
                "P: x > 1; S: I didn't know and I know",
            ),
            ("fact: No-one knows", "P, S: I don't know"),
            ("Q knows x. R knows y.; Q: R doesn't know", "Q sees x; R sees y; Q: R doesn't know"),
            ("P: x = 1 or x = 2. I know.", "P: (x = 1 or x = 2) and I know"),
            ("S: P doesn't know", "S: I know that P doesn't know"),
            ("speakers know what they say; S: x > 2", "S: x > 2"),
        ],
    );
}

#[test]
fn short_answers_echo_what_was_known() {
    assert_alike(
        TWO,
        &[
            ("P: I don't know; S: Neither do I", "P: I don't know; S: I don't know"),
            ("P: I can't tell x > 2; S: Nor can I", "P: I don't know x > 2; S: I don't know x > 2"),
            ("P: I know x > 2; S: So do I", "P: I know x > 2; S: I know x > 2"),
            ("P: I know x > 2; S: Me too", "P: I know x > 2; S: I know x > 2"),
            ("P: I know; S: Me, too!", "P: I know; S: I know"),
            ("S: I don't know, and neither do you", "S: I don't know and P doesn't know"),
            ("P: not I know; S: Me too", "P: I don't know; S: I don't know"),
            ("S: I know you don't know; P: Now I do", "S: I know that P doesn't know; P: I know"),
            ("P: I don't know; S: I still don't", "P: I don't know; S: I don't know"),
            (
                "P: x > 1; S: I didn't know x > 2, but now I do",
                "P: x > 1; S: I didn't know x > 2 and I know x > 2",
            ),
        ],
    );
}

#[test]
fn several_agents() {
    assert_alike(
        THREE,
        &[
            ("fact: nobody knows", "A, B, C: I don't know"),
            ("fact: no one knows x", "A, B, C: I don't know x"),
            ("fact: everybody knows y", "A, B, C: I know y"),
            ("fact: someone knows", "fact: A knows or B knows or C knows"),
            ("fact: someone doesn't know", "fact: not everybody knows"),
            ("B: x < 4; A: y > 1; A: You know", "B: x < 4; A: y > 1; A: B knows"),
        ],
    );
}

#[test]
fn properties_and_functions() {
    assert_alike(
        "x in -30..130",
        &[
            ("where x is even", "where x % 2 == 0"),
            ("where x is odd", "where x % 2 == 1"),
            ("where x is not prime", "where not prime(x)"),
            ("where x is a square", "where x in {0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121}"),
            ("where x + 1 isn't a multiple of 7", "where (x + 1) % 7 != 0"),
            ("where x is a multiple of 0", "where x == 0"),
            ("where x is not 3", "where x != 3"),
            ("where ||x| - 9| < 3", "where abs(abs(x) - 9) < 3"),
            ("where x ^ 3 < -x ^ 2", "where x * x * x < -(x * x)"),
            ("where distinct(x, 4, x * x)", "where x not in {0, 1, 4, 2, -2}"),
            (
                "where digitsum(x) == 3",
                "where x in {-30, -21, -12, -3, 3, 12, 21, 30, 102, 111, 120}",
            ),
            ("where x > 0 and divisors(x) == 2", "where prime(x)"),
            ("where x > 0 and divisors(x) is odd", "where x > 0 and x is a square"),
        ],
    );
    assert_solutions(&[
        ("x in 1..1; find -2 ^ 2, 2 ^ 3 ^ 2, 0 ^ 0, (-1) ^ 1001", "-4 512 1 -1"),
        ("x in 1..1; find (-2) ^ 63", "-9223372036854775808"),
        ("x in 1..1; find divisors(720720), divisors(9223372036854775807)", "240 96"),
    ]);
}

#[test]
fn declared_names_come_before_new_words() {
    for name in ["it", "them", "number", "even", "you", "is", "digitsum", "until", "me", "what"] {
        let counts = |name| {
            let start = format!("{name}, y in 1..6; A sees {name} / 2 + y / 6");
            solve(&format!("{start}; A: I don't know {name}; fact: {name} > 1")).counts()
        };
        assert_eq!(counts(name), counts("x"), "{name}");
    }
    assert_solutions(&[
        ("it, y in 1..2; A sees it; A: I know it; find it", "1, 2"),
        ("x in 1..2; you sees x; A sees nothing; you: you know", "1, 2"),
        ("x in 1..2; nobody sees x; fact: nobody knows", "1, 2"),
    ]);
}

#[test]
fn rounds_go_on_until_one_removes_no_world() {
    let text = "x in 1..9; y in x..x + 1; A sees x; B sees y; repeat until nothing changes; fact: B doesn't know; end";
    assert_eq!(solve(text).counts(), [18, 16, 16]);

    let text = text.replace("B doesn't know", "nobody knows").replace("; ", "\n");
    let mut limits = Limits::default();
    limits.repeats = 2;
    let error = Dialogue::parse_within(&text, limits).unwrap().solve().unwrap_err();
    assert!(error.message.contains("--max-repeats"));
}

#[test]
fn a_new_sight_is_a_change() {
    let text =
        "n in 1..20; A sees n % 2; repeat until nothing changes; A: I don't know; A learns n; end";
    assert_eq!(solve(text).counts(), [20, 20, 0, 0]);
}

#[test]
fn puzzles_as_they_are_told() {
    assert_solutions(&[
        (
            "a, b in 2..98; where a < b and a + b <= 100; Sue is told a + b; Pat knows a * b
          Pat: I can't tell what they are.
          Sue: I knew you didn't know.
          Pat: Now I do.
          Sue: Me too.",
            "4 13",
        ),
        (
            "a, b in 1..9; where a <= b; Pat is told a * b; Sue is told a + b
          repeat 4; Pat: I don't know them.; Sue: Nor do I.; end
          Pat: Now I know the answer.",
            "2 8",
        ),
        (
            "k in 1..99; where k is a multiple of 7
          Una is told k % 10; Ten is told k / 10
          Una: You can't tell what it is.
          Ten: Now I can.",
            "70",
        ),
        (
            "k in 10..99; Di knows divisors(k); Sum knows digitsum(k)
          Sum: I can't tell.
          Di: Neither can I. But I know whether k is odd.
          Sum: Now I know it.
          Di: So do I.",
            "30",
        ),
        (
            "p, q, r, s in 1..6; where distinct(p, q, r, s)
          P sees q, r, s; Q sees p, r, s; R sees p, q, s; S sees p, q, r
          P: 6 is in {q + r, q + s, r + s}
          repeat until nothing changes; fact: No one knows the numbers.; end
          Q: 5 is in {p + r, p + s, r + s}
          fact: Nobody can tell.; fact: Now somebody knows.; find p, q",
            "3 5",
        ),
    ]);
}

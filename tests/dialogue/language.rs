//! What each part of the language means. In these tables, `;` separates lines.

use itertools::Itertools;
use verify::dialogue::{Dialogue, Outcome};

use crate::naive::is_prime;

pub fn solve(text: &str) -> Outcome {
    let solved = Dialogue::parse(&text.replace("; ", "\n")).and_then(|dialogue| dialogue.solve());
    solved.unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn assert_solutions(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let rows = solve(text).solutions.rows;
        assert_eq!(rows.iter().map(|row| row.iter().join(" ")).join(", "), *expected, "{text}");
    }
}

#[test]
fn expressions_have_their_usual_values() {
    for (expression, value) in [
        ("2 + 3 * 4 - 10 - 1", "3"),
        ("(-7 / 2, -7 % 2, 7 / -2, 7 % -2)", "(-4, 1, -4, -1)"),
        ("(abs(-3), min(4, 2, 3), max(4, 9), gcd(12, -18, 8), gcd(0, 0))", "(3, 2, 9, 2, 0)"),
        ("count(1 < 2, 2 < 1, true)", "2"),
        ("not 1 == 2 and false or true", "true"),
        ("(1 < 2 < 2, 1 < 2 ≤ 2, (1, 9) < (2, 0), (1, 2) >= (1, 3))", "(false, true, true, false)"),
        ("(3 in 1..5, 6 in {1..5, 7}, (1, 2) not in {(2, 1)})", "(true, false, true)"),
        ("1,000,000 + 1_000", "1001000"),
        ("max(1,200)", "200"),
        ("-9223372036854775808 % -1", "0"),
        (
            "(prime(9223372036854775783), prime(3215031751), prime(3825123056546413051))",
            "(true, false, false)",
        ),
    ] {
        assert_solutions(&[(&format!("x in 1..1; let v = {expression}; find v"), value)]);
    }
}

#[test]
fn primes_agree_with_trial_division() {
    for (first, last) in [(-5, 3000), (261_000, 264_000), (3_215_031_700, 3_215_031_900)] {
        let found = solve(&format!("n in {first}..{last}; where prime(n)")).solutions;
        let expected = (first..=last).filter(|&n| is_prime(n)).collect_vec();
        assert_eq!(found.numbers(["n"]).unwrap().concat(), expected);
    }
}

#[test]
fn variables_range_over_ranges_sets_and_tables() {
    assert_solutions(&[
        ("x in -1..1", "-1, 0, 1"),
        ("x in 1..0; A sees x; A: I know", ""),
        ("x in {3, 1, 3, 7..8,}", "1, 3, 7, 8"),
        ("param N = 2; param M = N + 1; x in {N, M}", "2, 3"),
        ("x in 1..2; y in x..2", "1 1, 1 2, 2 2"),
        ("rank in {K, 4, A, 2}; where rank != K and (rank == A or rank > 2)", "4, A"),
        ("knight in {true, false}; where not knight", "false"),
        ("p in {(1, a), (2, b)}; where p != (1, a)", "(2, b)"),
        ("(a, b), (c, d) in {(1, 2), (3, 4)}; where a < c", "1 2 3 4"),
        ("x in 1..9; let double = 2 * x; A sees nothing; A: I know; where double == 6", "3"),
        ("end, max, i, Now in 1..1; fact: max(end, max) == i * Now; find end", "1"),
    ]);
}

#[test]
fn a_selective_condition_tames_a_vast_grid() {
    let worlds = |text| solve(text).worlds;
    assert_eq!(worlds("a, b, c, d in 1..10000; where a + b + c + d == 20"), 969);
    assert_eq!(worlds("a, b, c in 1..2450; where a <= b <= c and a * b * c == 2450"), 20);
    assert_eq!(worlds("x, y in 1..100000; where abs(x - y) == 1"), 199_998);
    let distinct = "a, b, c, d, e, f, g in 1..7; where a not in {b, c, d, e, f, g} and b not in {c, d, e, f, g}; \
                    where not (c in {d, e, f, g} or d in {e, f, g} or e in {f, g} or f == g)";
    assert_eq!(worlds(distinct), 5040);
}

#[test]
fn knowledge_follows_the_order_of_the_lines() {
    let start = "x, y in 1..2; A sees x; B sees y";
    for (lines, solutions) in [
        ("let then = A knows; fact: x == y; find then, A knows", "false true"),
        ("fact: x <= y; A: I knew that; find x", "1"),
        ("fact: x <= y; A sees y; A: I didn't know that; find x", "2"),
        ("fact: x <= y; B: I knew that x <= y", "1 2, 2 2"),
        ("fact: x <= y; A, B: I don't know", "1 2"),
        ("fact: x <= y; A: I don't know; B: I don't know", ""),
        ("fact: x <= y; A: (I know that B knows whether x == 2) or x == 1; find x", "1"),
        ("fact: x <= y; find x, likeliest(A, x, y), likeliest(A, y)", "1 1 none, 2 2 2"),
        (
            "let n = 0; repeat 2; repeat 3; let n = n + 1; end; end; repeat 0; let n = 0; end; find n",
            "6",
        ),
    ] {
        assert_solutions(&[(&format!("{start}; {lines}"), solutions)]);
    }
}

#[test]
fn an_error_counts_only_in_a_world_that_reaches_it() {
    let start = "x in 4..4; y in 0..2; A sees y";
    for lines in [
        "where y != 0 and x / y == 2",
        "where y != 0; where x / y == 2",
        "let q = x / y; where y != 0; fact: q == 2",
        "fact: not (y == 0 or x / y != 2)",
        "fact: y != 0; fact: x / y == 2",
        "B sees x / y; fact: y == 2; B: I know",
        "A: y != 0 and I know that x / y == 2",
        "fact: 0 < y < 5 - x / y",
        "fact: y == 2; fact: (4 - y) * 4000000000000000000 > 0",
    ] {
        assert_solutions(&[(&format!("{start}; {lines}; find y"), "2")]);
    }
}

#[test]
fn speech_reads_as_the_author_meant() {
    let dialogue = |first: &str, second: &str| {
        solve(&format!("x, y in 1..9; where x <= y; P sees x * y; S sees x + y; {first}; {second}"))
            .counts()
    };
    let plain = dialogue("S: I know that P doesn't know and I don't know", "P: I know");
    assert!(plain.is_sorted_by(|a, b| a >= b) && plain[1] < plain[0] && plain[2] > 0, "{plain:?}");
    for (first, second) in [
        ("S: I know that P doesn’t know and I don’t know.", "P: I know!"),
        ("S: I know that P does not know, but I do not know", "P: I do know."),
        ("S: i KNOW That P DOESN'T Know AND I dont know", "P : Now I know, too."),
        (
            "S: I already know that P still doesn't know and I don't know either",
            "P: I now know x, y",
        ),
        (
            "\n\tS: (I know that P doesn't know # so far\n and not I know) # said S\n",
            "FACT: P knows (x, y)",
        ),
    ] {
        assert_eq!(dialogue(first, second), plain, "{first}");
    }
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let text = include_str!("../../docs/dialogues/cheryl.dialogue");
    for ending in ["\r\n", "\r"] {
        assert_eq!(solve(&format!("\u{feff}{}", text.replace('\n', ending))), solve(text));
    }
}

#[test]
fn long_lines_need_no_deep_stack() {
    let sum = vec!["x"; 20_000].join(" + ");
    let choices = (0..5000).map(|n| format!("x == {}", 2 * n)).join(" or ");
    assert_solutions(&[(&format!("x in 1..3; fact: {choices}; find {sum}"), "40000")]);
}

#[test]
fn a_name_can_be_built_on_itself_for_thousands_of_rounds() {
    let text = "x in 1..3; let n = x; repeat 3000; let n = n + x; fact: n % 2 == 0 or x < 3; end";
    assert_solutions(&[(&format!("{text}; find n"), "3001, 6002")]);
}

#[test]
fn a_conversation_can_be_questioned_between_statements() {
    let dialogue = Dialogue::parse("x, y in 1..100\nA sees x * y\nA: I know").unwrap();
    let mut conversation = dialogue.begin().unwrap();
    let products = conversation.find("x * y", 3).unwrap();
    assert_eq!(
        (products.count, products.assignments().join("; ")),
        (2906, "x * y = 1; x * y = 2; x * y = 3".into())
    );
    assert_eq!(products.numbers(["x * y"]).unwrap_err().message, "only 3 of 2906 rows are listed");
    assert_eq!(conversation.greatest("x - y").unwrap(), Some(99));
    let factors = conversation.survivors_where("x * y == 4", 9).unwrap();
    assert_eq!(factors.numbers(["y", "x"]).unwrap(), [[4, 1], [2, 2], [1, 4]]);
    assert_eq!(conversation.advance().unwrap().map(|step| step.line), Some(3));
    assert_eq!(
        conversation.find("x == y", 3).unwrap().assignments().collect_vec(),
        ["x == y = true"]
    );
    assert_eq!(conversation.advance().unwrap(), None);
}

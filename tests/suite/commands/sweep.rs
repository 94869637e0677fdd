//! `verify sweep`: its rows, its conditions, its ranges and its errors.

use itertools::Itertools;
use serde_json::json;

use crate::support::folder::Folder;

/// The first cell of each row that a sweep of the field shows.
#[track_caller]
fn sides(folder: &Folder, arguments: &str) -> String {
    let run = folder.verify(&format!("sweep farm/field --format csv {arguments}")).is(0, "");
    run.out.lines().skip(1).flat_map(|row| row.split(',').next()).join(" ")
}

#[test]
fn a_row_has_the_flags_the_answer_and_each_named_value_once() {
    let sweep = "sweep farm/field --side 1..5 --where FENCE>8 --where fence<20";
    let run = Folder::empty().verify(sweep).is(0, "");
    let rows = "| 3 | 9 | 12 |\n| 4 | 16 | 16 |\n";
    assert_eq!(run.out, format!("| side | Answer | fence |\n| ---: | ---: | ---: |\n{rows}"));
    assert_eq!(run.err, "2 of 5 shown: 5 solved\n");
    assert_eq!(
        Folder::empty().verify(&format!("{sweep} --format json")).json()[1],
        json!({"flags": {"side": "4"}, "answer": "16", "values": {"fence": "16"},
            "outcome": "solved", "note": ""})
    );
}

#[test]
fn conditions_are_exact() {
    for (condition, expected) in [
        ("area>2,500", "51 52"),
        ("area=2,500.0", "50"),
        ("Share_of_a_hectare_=_1/4", "50"),
        ("share_of_a_hectare<0.25000000000000000000001", "49 50"),
        ("diagonal<70.71067811865475244008", "49"),
        ("diagonal<70.71067811865475244009", "49 50"),
        ("posts=500,1000", "49 50 51 52"),
        ("posts=500", ""),
    ] {
        let found = sides(&Folder::empty(), &format!("--side 49..52 --where {condition}"));
        assert_eq!(found, expected, "{condition}");
    }
    Folder::empty().verify("sweep shares --where winner=a").is(0, "1 of 1 shown");
    Folder::empty().verify("sweep shares --where winner=b").is(0, "0 of 1 shown");
    Folder::empty().verify("sweep shares --where winner>1").is(0, "winner could not be compared");
}

#[test]
fn values_come_in_order_from_a_range_a_file_or_the_flag() {
    let folder = Folder::empty();
    folder.write("sides.txt", "\u{feff}7\r\n\r\n 2 \r\n  \r\n5");
    assert_eq!(sides(&folder, "--side @sides.txt"), "7 2 5");
    assert_eq!(sides(&folder, "--side 7"), "7");
    assert_eq!(sides(&folder, "--side -2..1"), "-2 -1 0 1");
    assert_eq!(sides(&folder, "--side 14..200"), (14..=200).join(" "));
    let run = folder.real("sweep lattice-paths --height 1..2 --width 2..4 --format csv");
    let rows = "1,2,3,\n1,3,4,\n1,4,5,\n2,2,6,\n2,3,10,\n2,4,15,\n";
    let cells = |line: &str| line.split([',', ';']).take(3).join(",") + ",\n";
    assert_eq!(run.is(0, "height,width,").out.lines().skip(1).map(cells).join(""), rows);
}

#[test]
fn a_refusal_and_a_skipped_method_are_noted_and_do_not_fail() {
    let folder = Folder::empty();
    folder.real("sweep monk --side -1..0").is(0, "refused: it must be a whole number from 0 to");
    folder.real("sweep manciple --loaves 1,2,3").is(0, "takes 2 values");
    folder.real("sweep monk --side 1000").is(0, "second method skipped");
    assert_eq!(sides(&folder, "--side -1..1 --where area>0"), "1");
}

#[test]
fn no_condition_hides_a_disagreement_or_a_panic() {
    let sweep = |flags: &str| Folder::empty().verify(&format!("sweep farm/field {flags}"));
    sweep("--side 12..14 --where area<0")
        .is(1, "FAILED: the second method, adding odd numbers, disagrees")
        .is(1, "1 of 3 shown: 2 solved, 1 failed");
    sweep("--side 70000 --where area<0").is(1, "FAILED: it panicked");
    sweep("--side 13 --where aera<0").is(2, "FAILED");
}

#[test]
fn bad_usage_is_explained() {
    let folder = Folder::empty();
    folder.write("blank.txt", "\n \n");
    for (flags, message) in [
        ("--side 5..1", "write 1..5"),
        ("--side 1..", "is not a range"),
        ("--side 1..=5", "is not a range"),
        ("--side 0..1,000,000", "1000001 combinations"),
        ("--side @blank.txt", "blank.txt has no values"),
        ("--side @lost.txt", "cannot read lost.txt"),
        ("--sied 1..2", "'--side'"),
        ("--side 1..2 --where aera>1", "did you mean `area`?"),
        ("--side 14..99 --where aera>1", "warning: so far,"),
        ("--where area", "in quotes"),
        ("--where area>=1", "must be NAME=VALUE"),
        ("--where area>1/0", "needs a number"),
    ] {
        let run = folder.verify(&format!("sweep farm/field {flags}")).is(2, message);
        assert_eq!(run.out, "");
    }
    folder.real("sweep lattice-paths --width 1..2000 --height 1..2000").is(2, "4000000");
}

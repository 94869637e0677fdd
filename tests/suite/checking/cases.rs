//! Small manuscripts, each with the verdict that it must get.
//!
//! A case opens with `=== EXTENSION EXPECTED | what it shows`, and runs to the next such line.
//! `strict` may follow the extension, and `| some words` that the JSON must hold may end the line.

use itertools::Itertools;
use serde_json::Value;

use crate::support::folder::Folder;

struct Case<'a> {
    file: String,
    expected: &'a str,
    words: &'a str,
    whole: &'a str,
}

impl<'a> Case<'a> {
    fn write(scratch: &Folder, number: usize, whole: &'a str) -> Self {
        let (head, text) = whole.split_once('\n').unwrap();
        let fields = head.splitn(3, " | ").collect_vec();
        let (folder, extension, expected) = match fields[0].split(' ').collect_vec()[..] {
            [extension, expected] => ("lenient", extension, expected),
            [extension, "strict", expected] => ("strict", extension, expected),
            _ => panic!("`{head}` does not open a case"),
        };
        let file = format!("{folder}/{number}.{extension}");
        scratch.write(&file, format!("{text}\n"));
        Self { file, expected, words: fields.get(2).unwrap_or(&"").trim_end(), whole }
    }

    /// Capitals give every verdict in order (Confirmed, Matched, Excused, Unaccounted, Wrong), then `?` for
    /// each thing that was not read and `!` for each problem. `-` is nothing at all.
    fn is_met(&self, [claims, unread, problems]: &[Vec<&Value>; 3]) -> bool {
        let any = |verdict: &str| claims.iter().any(|claim| claim["verdict"] == verdict);
        let letter = |claim: &&Value| claim["verdict"].as_str().unwrap()[..1].to_uppercase();
        match self.expected {
            "wrong" => any("wrong"),
            "true" => any("confirmed") && !any("wrong"),
            "quiet" => !any("wrong"),
            "unconfirmed" => claims
                .iter()
                .all(|claim| claim["verdict"] != "confirmed" || claim["kind"] == "number"),
            "none" => claims.is_empty(),
            letters => {
                let found = claims.iter().map(letter).join("");
                found + &"?".repeat(unread.len()) + &"!".repeat(problems.len())
                    == letters.replace('-', "")
            }
        }
    }
}

#[track_caller]
fn all_hold(cases: &str) {
    let scratch = Folder::empty();
    let cases = cases.split("\n=== ").skip(1).enumerate();
    let cases = cases.map(|(number, case)| Case::write(&scratch, number, case)).collect_vec();
    assert!(cases.len() > 5);
    let runs = [("lenient", ""), ("strict", "--strict")].into_iter();
    let results = runs
        .filter(|(folder, _)| scratch.path(folder).exists())
        .map(|(folder, flag)| {
            scratch.verify(&format!("check {folder} {flag} --format json")).json()
        })
        .collect_vec();
    let failures = cases.iter().filter_map(|case| {
        let found = ["claims", "unread", "problems"].map(|list| {
            let all = results.iter().flat_map(|result| result[list].as_array().unwrap());
            all.filter(|item| item["file"] == case.file).collect_vec()
        });
        let json = serde_json::to_string(&found).unwrap();
        (!case.is_met(&found) || !json.contains(case.words))
            .then(|| format!("=== {}\n{json}\n", case.whole))
    });
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn markup_is_read_as_it_prints() {
    all_hold(include_str!("../cases/reading.txt"));
}

#[test]
fn nothing_false_is_confirmed_and_nothing_true_is_wrong() {
    all_hold(include_str!("../cases/soundness.txt"));
}

#[test]
fn what_is_judged_is_what_is_printed() {
    all_hold(include_str!("../cases/pages.txt"));
}

#[test]
fn units_are_read() {
    all_hold(include_str!("../cases/units.txt"));
}

#[test]
fn quantities_are_converted_within_any_working() {
    all_hold(include_str!("../cases/quantities.txt"));
}

#[test]
fn sums_in_words_are_read() {
    all_hold(include_str!("../cases/words.txt"));
}

#[test]
fn given_values_and_equations_are_followed() {
    all_hold(include_str!("../cases/algebra.txt"));
}

#[test]
fn a_sum_is_read_in_its_context() {
    all_hold(include_str!("../cases/context.txt"));
}

#[test]
fn named_functions_are_worked_out() {
    all_hold(include_str!("../cases/functions.txt"));
}

#[test]
fn vectors_and_intervals_are_read() {
    all_hold(include_str!("../cases/arrays.txt"));
}

#[test]
fn what_is_no_misprint_is_not_called_wrong() {
    all_hold(include_str!("../cases/alarms.txt"));
}

#[test]
fn rows_and_columns_are_followed() {
    all_hold(include_str!("../cases/rows.txt"));
}

#[test]
fn roots_and_angles_are_exact_or_safely_bounded() {
    all_hold(include_str!("../cases/exact.txt"));
}

#[test]
fn money_is_read() {
    all_hold(include_str!("../cases/money.txt"));
}

#[test]
fn totals_are_added_up() {
    all_hold(include_str!("../cases/totals.txt"));
}

#[test]
fn properties_of_numbers_are_decided() {
    all_hold(include_str!("../cases/properties.txt"));
}

#[test]
fn stated_precision_is_held_to() {
    all_hold(include_str!("../cases/precision.txt"));
}

#[test]
fn an_excuse_needs_evidence() {
    all_hold(include_str!("../cases/evidence.txt"));
}

#[test]
fn an_excuse_covers_only_its_own_case() {
    all_hold(include_str!("../cases/excuses.txt"));
}

#[test]
fn answers_are_compared_with_their_puzzles() {
    all_hold(include_str!("../cases/answers.txt"));
}

#[test]
fn numbers_are_found_among_the_facts() {
    all_hold(include_str!("../cases/facts.txt"));
}

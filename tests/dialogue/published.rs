//! Published puzzles, against the counts and solutions that two other programs agree on.

use std::collections::BTreeMap;
use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};
use verify::dialogue::{Dialogue, Outcome};

use crate::command::verify;
use crate::properties::strategies;

fn dialogue_file(name: &str) -> String {
    fs::read_to_string(format!("docs/dialogues/{name}.dialogue")).unwrap()
}

#[test]
fn every_dialogue_file_gives_the_expected_counts_and_solutions() {
    assert_expected("docs/dialogues", &[]);
}

#[test]
fn the_same_files_in_their_released_wording_give_the_same() {
    assert_expected("tests/dialogue/released", &["sevens"]);
}

#[test]
fn the_manual_has_true_copies_of_the_dialogues_of_the_book() {
    for name in ["apples", "peter-and-sandy", "sam-and-polly", "three-logicians"] {
        let original = fs::read_to_string(format!("verify/logicians/{name}.dialogue")).unwrap();
        assert_eq!(original, dialogue_file(name));
    }
}

#[test]
fn dialogues_typed_as_they_are_spoken_give_their_solutions() {
    let expected: BTreeMap<String, Value> =
        serde_json::from_str(include_str!("spoken/expected.json")).unwrap();
    for (name, solutions) in expected {
        let (_, output, error) =
            verify(&[&format!("tests/dialogue/spoken/{name}.dialogue"), "--format", "json"]);
        let found: Value = serde_json::from_str(&output).unwrap();
        assert_eq!((&found["solutions"], error.as_str()), (&solutions, ""), "{name}");
    }
}

fn assert_expected(folder: &str, lacking: &[&str]) {
    let files = fs::read_dir(folder).unwrap();
    let files = files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "dialogue"));
    let mut expected: BTreeMap<String, Value> =
        serde_json::from_str(include_str!("expected.json")).unwrap();
    for file in files {
        let found: Value =
            serde_json::from_str(&verify(&[file.to_str().unwrap(), "--format", "json"]).1).unwrap();
        let steps = found["steps"].as_array().unwrap().iter().map(|step| &step["worlds"]);
        let worlds = [&found["worlds"]].into_iter().chain(steps).collect_vec();
        let name = file.file_stem().unwrap().to_str().unwrap();
        assert_eq!(
            Some(json!({ "worlds": worlds, "solutions": found["solutions"] })),
            expected.remove(name),
            "{name}"
        );
    }
    assert_eq!(expected.keys().collect_vec(), lacking, "these have no file");
}

#[test]
fn a_grid_of_many_tiles_gives_the_same_on_every_path_and_with_a_wide_product() {
    let text = dialogue_file("three-logicians");
    let solve = |text: &str, strategy| -> Outcome {
        Dialogue::parse(text)
            .unwrap()
            .set("N", 260)
            .unwrap()
            .with_strategy(strategy)
            .solve()
            .unwrap()
    };
    let wide = text.replace("x * y", "x * y * (x * y + 1000003)");
    let outcomes =
        strategies(2000).flat_map(|strategy| [solve(&text, strategy), solve(&wide, strategy)]);
    let counts = outcomes.map(|outcome| outcome.counts()).dedup().collect_vec();
    // As `benches/peers/hashmap.rs` counts them.
    assert_eq!(counts, [[33930, 22858, 1839, 576, 12, 3, 1, 1]]);
}

#[test]
fn sweeping_sam_and_polly_finds_both_bounds() {
    let dialogue = Dialogue::parse(&dialogue_file("sam-and-polly")).unwrap();
    let sweep = |values| {
        let stretches = dialogue.sweep("M", values, 9, || ()).unwrap().into_iter();
        stretches.map(|it| (it.values, it.solutions.numbers(["x", "y"]).unwrap())).collect_vec()
    };
    assert_eq!(sweep(0..=200), [(0..=64, vec![]), (65..=200, vec![[4, 13]])]);
    assert_eq!(
        sweep(1683..=1686),
        [(1683..=1684, vec![[4, 13]]), (1685..=1686, vec![[4, 13], [4, 61]])]
    );
}

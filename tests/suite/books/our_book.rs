//! What is promised of this book, whichever puzzles it holds.

use itertools::Itertools;

use crate::support::folder::ROOT;

/// The path and text of each file in `snapshots/` with this ending.
fn records(ending: &str) -> impl Iterator<Item = (String, String)> {
    let files = walkdir::WalkDir::new(format!("{ROOT}/snapshots")).into_iter().map(Result::unwrap);
    files.filter(move |file| file.path().extension().is_some_and(|it| it == ending)).map(|file| {
        (file.file_name().display().to_string(), std::fs::read_to_string(file.path()).unwrap())
    })
}

/// The README says so.
#[test]
fn all_but_a_few_answers_are_found_twice() {
    let once = records("snap").filter(|(_, snapshot)| {
        snapshot.split("\n\n").any(|it| it.starts_with("Answer") && it.contains("found once"))
    });
    assert_eq!(
        once.map(|(name, _)| name.replace(".snap", "")).sorted().join(" "),
        "carpenter casket chalked-numbers making-a-flag nelson-column romeo spider-and-fly"
    );
}

#[test]
fn nothing_is_only_matched() {
    for (name, ledger) in records("ledger") {
        let is_open = |line: &str| {
            line.split_whitespace().nth(1) == Some("?") || line.starts_with("not read as")
        };
        assert!(!ledger.lines().any(is_open), "{name}");
    }
}

#[test]
fn a_shared_name_means_the_puzzle_whose_binary_has_it() {
    let report = crate::support::folder::Folder::empty()
        .real("run reckoning --format json")
        .is(0, "")
        .json();
    assert_eq!(report["puzzle"], "canterbury/reckoning");
}

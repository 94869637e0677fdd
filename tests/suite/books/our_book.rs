//! What is promised of this book, whichever puzzles it holds.

/// The README says so.
#[test]
fn every_value_of_every_answer_is_found_twice() {
    for entry in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots"))
        .into_iter()
        .map(Result::unwrap)
    {
        if entry.path().extension().is_some_and(|extension| extension == "snap") {
            let snapshot = std::fs::read_to_string(entry.path()).unwrap();
            let answer = snapshot.split("\n\n").find(|block| block.starts_with("Answer")).unwrap();
            assert!(!answer.contains("found once"), "{}", entry.path().display());
        }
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

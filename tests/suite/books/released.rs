//! What was stored with each release still opens.

use crate::support::folder::Folder;

/// A checkout with a release's files, and today's programs.
fn stored(release: &str) -> Folder {
    let book = Folder::copy_of(&format!("tests/released/{release}"));
    book.write("verify/main.rs", "");
    book
}

#[test]
fn the_chapters_and_markers_of_the_first_release_are_read_whole() {
    let result = stored("first").real("check chapters/canterbury.md --format json").json();
    let claims = result["claims"].as_array().unwrap();
    assert_eq!(claims.iter().filter(|claim| claim["kind"] == "answer").count(), 4);
    assert!(claims.iter().all(|claim| claim["verdict"] != "wrong"), "{result}");
    assert!(claims.iter().any(|claim| claim["rule"] == "pin"), "{result}");
}

#[test]
fn a_snapshot_of_the_first_form_is_shown_against_the_new_one_and_replaced() {
    let book = stored("first");
    let run = book.real("accept monk").is(0, "wrote snapshots/canterbury/monk.snap");
    run.is(0, "-  ways             2926");
    let snapshot = book.read("snapshots/canterbury/monk.snap");
    assert!(snapshot.starts_with("---\nsource: tests/book/main.rs\n---\nNo. 17."), "{snapshot}");
}

#[test]
fn a_book_of_the_second_release_passes_as_it_stands_and_still_holds_its_numbers() {
    let book = stored("second");
    book.verify("check").is(0, "Passed");
    let report = book.verify("test farm/field").is(0, "").out;
    assert!(book.read("snapshots/farm/field.snap").ends_with(&report));
    book.replace("chapters/farm.md", "two oaks", "three oaks");
    book.verify("check").is(1, "changed number");
}

#[test]
fn its_generated_files_are_known_as_ours() {
    let book = stored("second");
    for command in ["update", "accept", "check"] {
        book.verify(command).is(0, "");
    }
    book.at_side(72, "update").is(0, "wrote chapters/figures/farm/field.svg");
}

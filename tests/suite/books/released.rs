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
fn a_ledger_of_version_1_keeps_only_the_ties_that_are_beyond_doubt() {
    let book = stored("second");
    assert_eq!(book.claims_on(54, 5)[0], "54 matched: not tied, but equal to: --side");
    assert_eq!(book.claims_on(54, 10)[0], "500 confirmed: posts");
    book.verify("accept").is(0, "+verify ledger 2");
    assert_eq!(book.links()[..6], ["54 ?", "2 -", "54 ?", "4 -", "54 ?", "216 \"fence\""]);
}

#[test]
fn it_lets_its_answer_lines_and_its_parameters_stand_until_they_change() {
    let book = stored("second");
    book.replace(
        "chapters/farm.md",
        "A field is 54 yards each way, and has two oaks. ",
        "A field.\n\nIt is 54 yards, with two oaks. ",
    );
    book.replace("chapters/road.md", "2926 ways", "2926 in all");
    book.verify("check").is(1, "it does not say “ways”");
    book.replace("chapters/road.md", "2926 in all", "2926 ways");
    book.replace("chapters/road.md", "round the source", "by the source");
    for command in ["check", "test parson", "accept", "check", "test parson"] {
        book.verify(command).is(0, "");
    }
    book.verify("check").is(0, "answer only matched");
    book.replace("chapters/road.md", "by the source", "not by the source");
    book.verify("accept").is(1, "nobody has read this Answer line of road/parson");
}

#[test]
fn it_lets_no_answer_line_stand_that_has_a_new_number() {
    let book = stored("second");
    book.replace("chapters/road.md", "2926 ways", "511 ways, not 2926");
    book.verify("accept monk").is(1, "511 stands before its values");
}

#[test]
fn fix_uses_it_and_leaves_it_as_it_is() {
    let book = stored("second");
    let ledger = book.read("snapshots/farm/field.ledger");
    book.at_side(72, "fix").is(1, "+**Answer:** 5,184 square yards.");
    assert!(book.read("chapters/farm.md").contains("A field is 54 yards"));
    assert_eq!(book.read("snapshots/farm/field.ledger"), ledger);
}

#[test]
fn its_unsealed_table_is_known_by_the_generated_one_though_the_values_have_changed() {
    stored("second").at_side(72, "update").is(0, "wrote chapters/farm.md");
    let edited = stored("second");
    edited.replace("chapters/farm.md", "| Fair Shares |", "| Our Shares |");
    edited.at_side(72, "update").is(1, "Nothing was changed");
}

#[test]
fn its_generated_files_are_known_as_ours() {
    let book = stored("second");
    for command in ["update", "accept", "check"] {
        book.verify(command).is(0, "");
    }
    book.at_side(72, "update").is(0, "wrote chapters/figures/farm/field.svg");
}

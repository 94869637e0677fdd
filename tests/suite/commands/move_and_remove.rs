//! `verify move` and `verify remove`, and what keeps one book from another.

use std::process::Command;

use crate::support::folder::Folder;

#[test]
fn a_puzzle_moves_with_all_that_is_its_own() {
    let book = Folder::book();
    book.verify("move monk farm/abbot").is(0, "removed verify/road/monk.rs");
    for file in ["verify/@.rs", "snapshots/@.snap", "snapshots/@.ledger"] {
        assert!(book.path(file.replace('@', "farm/abbot")).exists(), "{file}");
        assert!(!book.path(file.replace('@', "road/monk")).exists(), "{file}");
    }
    assert!(book.read("verify/farm/mod.rs").contains("abbot,\n    reckoning"));
    assert!(book.read("Cargo.toml").contains("verify/farm/abbot.rs"));
    assert!(book.read("chapters/farm.md").contains("## The Monk's Puzzle"));
    assert!(!book.read("chapters/road.md").contains("Monk's Puzzle\n"));
}

#[test]
fn only_what_git_can_give_back_is_removed() {
    let book = Folder::book();
    let before = book.contents();
    book.verify("remove dyer").is(2, "git could not give back");
    assert!(book.contents() == before);

    book.commit();
    book.replace("chapters/road.md", "## The Dyer's Puzzle\n", "## The Dyer's Puzzle\n\nNew.\n");
    book.verify("remove dyer").is(2, "its section of chapters/road.md");
    book.commit();
    book.verify("remove dyer").is(0, "removed snapshots/road/dyer.ledger");
    for file in ["Cargo.toml", "verify/road/mod.rs"] {
        assert!(!book.read(file).contains("dyer"), "{file}");
    }
    book.run(Command::new("git").args(["status", "--short"])).is(0, "D verify/road/dyer.rs");
}

#[test]
fn what_a_reckoning_needs_stays() {
    let book = Folder::book();
    book.commit();
    book.verify("remove farm/field").is(2, "farm/reckoning");
    book.verify("move farm/field meadow").is(2, "farm/reckoning");
}

#[test]
fn what_other_text_or_code_needs_stays() {
    let book = Folder::book();
    book.replace("chapters/road.md", "## The Dyer", "[^1]: A note.\n\n## The Dyer");
    book.replace("chapters/road.md", "## Five Ways", "See the note.[^1]\n\n## Five Ways");
    book.write("verify/road/voting.rs", "use super::{dyer, squire};\n");
    book.commit();
    book.verify("remove monk").is(2, "defines `[^1]`");
    book.verify("remove squire").is(2, "voting.rs depends on road/squire");
}

#[test]
fn another_book_is_neither_checked_nor_changed() {
    let book = Folder::book();
    let before = book.contents();
    for command in ["check", "update", "accept", "fix", "remove monk", "new chapter party"] {
        book.real(command).is(2, "cargo run --");
    }
    assert!(book.contents() == before);
}

#[test]
fn a_test_that_would_never_run_is_refused() {
    let book = Folder::book();
    book.verify("test").is(0, "");
    book.write("verify/road/monk.rs", "#[test]\nfn forgotten() {}\n");
    book.verify("test").is(1, "verify/road/monk.rs:1: this test never runs");
}

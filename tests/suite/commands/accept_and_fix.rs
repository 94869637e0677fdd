//! `verify accept` and `verify fix`, on the sample book.

use crate::checking::ledgers::{FARM, accepted};
use crate::support::folder::Folder;

#[test]
fn accept_records_only_what_it_is_given_and_only_if_that_is_right() {
    let book = Folder::book();
    book.replace(FARM, "two oaks", "three oaks");
    book.replace("chapters/road.md", "## The Dyer", "It has 511 patterns.\n\n## The Dyer");
    book.verify("accept farm/field").is(0, "-2\n+3\n").is(0, "wrote snapshots/farm/field.ledger");
    book.verify("check").is(1, "added number in road/monk");

    book.replace(FARM, "three oaks", "99 oaks");
    let before = book.contents();
    book.verify("accept farm/field").is(1, "unaccounted number").is(1, "Not accepted: farm/field");
    assert!(book.contents() == before);
}

#[test]
fn accept_refuses_a_puzzle_that_fails_its_checks_or_has_no_answer_line() {
    let book = Folder::book();
    book.verify("accept").is(0, "There is nothing new to accept");
    book.write(FARM, "## The Farmer's Field\n\nAnswer: 169\n\n## Fair Shares\n");
    let before = book.contents();
    book.at_side(13, "accept farm/field").is(1, "Not accepted: farm/field");
    book.verify("accept farm/shares").is(1, "Not accepted: farm/shares");
    assert!(book.contents() == before);
}

#[test]
fn fix_writes_moved_values_in_the_authors_spelling_and_lists_the_rest() {
    let book = Folder::book();
    book.at_side(100, "check").is(1, "it is now 400 (fence); run `verify fix`");
    let before = book.contents();
    book.at_side(100, "fix --check").is(1, "+**Answer:** 10,000 square yards.");
    assert!(book.contents() == before);

    book.at_side(100, "fix farm/field")
        .is(1, "it may now be 100 (--side)")
        .is(1, "“55” in $55-m$ may be stale");
    let text = book.read(FARM);
    for expected in [
        "is 100 yards each way, and has two oaks. One hundred yards",
        "$4\\times100=400$ yards, and the diagonal about 141.4. It covers 100% of a hectare, or $1$.",
        "at 500, 1,000, 1,500, 2,000 and 2,500 inches. A path $m$ yards in leaves $54-m$",
        "**Answer:** 2917.",
    ] {
        assert!(text.contains(expected), "{expected}\n{text}");
    }

    book.at_side(36, "fix").is(1, "+**Answer:** 1297.");
    assert!(
        book.read(FARM).contains("Thirty-six yards")
            && book.read(FARM).contains("at 500 and 1,000 inches")
    );
    book.replace(FARM, "$54-m$, and $55-m$", "$36-m$, and $37-m$");
    for command in ["update", "accept", "check"] {
        book.at_side(36, command).is(0, "");
    }
}

#[test]
fn fix_doubts_only_the_numbers_that_no_fact_vouches_for() {
    let book = accepted(54, "Its fence is 216 yards, and it has two oaks.");
    let run = book.at_side(72, "fix farm/field").is(0, "“two” may be stale: it is tied to no fact");
    assert_eq!(run.out.matches("may be stale").count(), 1);
}

#[test]
fn fix_asks_for_a_pin_when_two_facts_part() {
    let book = Folder::book();
    book.replace(FARM, "two oaks", "6 strips");
    book.verify("accept").is(0, r#"+6           "gates", "strips""#);
    book.at_side(72, "fix").is(1, "now gates is 6, and strips is 8; pin it");
    book.replace(FARM, "6 strips", "6<!-- verify: pin strips --> strips");
    book.at_side(72, "fix").is(1, "has 8<!-- verify: pin strips --> strips");
}

#[test]
fn fix_touches_nothing_of_a_puzzle_whose_checks_fail() {
    let book = Folder::book();
    let before = book.contents();
    book.at_side(13, "fix").is(1, "disagrees");
    assert!(book.contents() == before);
}

#[test]
fn fix_keeps_line_ends_and_leaves_what_it_would_spoil() {
    let book = Folder::book();
    book.replace(FARM, "500, 1,000", "500,\n1,000");
    book.replace(FARM, "A field is 54 yards", "A 54 yard field is FIFTY-FOUR yards");
    book.replace(FARM, "long walk", "long walk to the 54th post");
    book.write(FARM, book.read(FARM).replace('\n', "\r\n"));
    book.verify("accept").is(0, "");
    book.at_side(80, "fix").is(1, "it is now 80");
    let text = book.read(FARM);
    for expected in ["A 54 yard field is EIGHTY yards", "54th", "500,\r\n1,000, 1,500 and 2,000"] {
        assert!(text.contains(expected), "{expected}\n{text}");
    }

    let book = Folder::book();
    book.replace(FARM, "500, 1,000", "**500**, 1,000");
    book.at_side(80, "fix").is(1, "it is now 500, 1000, 1500, 2000");
    assert!(book.read(FARM).contains("**500**, 1,000 and 1,500 inches"));
}

#[test]
fn accept_names_a_number_whose_fact_has_moved() {
    let book = Folder::book();
    book.at_side(72, "fix").is(1, "");
    book.at_side(72, "accept farm/field").is(0, "“54” is accepted as it stands");
    book.replace(FARM, "two oaks", "three oaks");
    let run = book.at_side(72, "accept farm/field").is(0, "+3");
    assert!(!run.err.contains("as it stands"), "{}", run.err);
}

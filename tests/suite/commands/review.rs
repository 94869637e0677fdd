//! `verify accept` at a terminal.

use crate::support::folder::{FARM, Folder, LEDGER, ROAD};
use crate::support::terminal::Terminal;

const ENTER: char = '\r';

/// A book whose field has this text, and no ledger.
fn draft(text: &str) -> Folder {
    let book = Folder::book();
    let chapter = book.read(FARM);
    let others = &chapter[chapter.find("## Fair Shares").unwrap()..];
    book.write(FARM, format!("## The Farmer's Field\n\n{text}\n\nAnswer: 2916\n\n{others}"));
    std::fs::remove_file(book.path(LEDGER)).unwrap();
    book
}

fn review(book: &Folder, puzzle: &str) -> Terminal {
    Terminal::run(book, 54, &format!("accept {puzzle}"))
}

#[test]
fn each_number_is_shown_in_its_sentence_with_the_likeliest_fact_first() {
    let book = draft(
        "A side is 54 yards. It has 6 strips.\n\nThe digits 1 to 6 mark posts at 500, 1000 and 1500.",
    );
    review(&book, "farm/field")
        .asks(
            "farm.md:3\n  A side is «54» yards.\n  1  --side (the side of the field, in yards)",
            ENTER,
        )
        .asks("  It has «6» strips.\n  1  strips\n  2  gates\n  3  no fact", ENTER)
        .asks("«1»", 'n')
        .asks("«6»", '1')
        .asks("«500, 1000 and 1500»", 'b')
        .asks("«6»", 'n')
        .asks("1  posts, the whole list", ENTER)
        .ends(0, "created snapshots/farm/field.ledger");
    assert_eq!(
        book.links()[..5],
        [r#"54 "--side""#, r#"6 "strips""#, "1 none", "6 none", r#"500 "posts" 1 of 3"#]
    );
    book.verify("check").is(0, " 0 matched");
    review(&book, "farm/field").ends(0, "There is nothing new to accept");
}

#[test]
fn skipping_changes_nothing_and_stopping_keeps_what_is_done() {
    let book = draft("A side is 54 yards, and it has 6 gates.");
    let before = book.contents();
    review(&book, "farm/field")
        .asks("«54»", ENTER)
        .asks("«6»", 's')
        .ends(0, "Left as they were: farm/field");
    review(&book, "farm/field").asks("«54»", 'q').ends(0, "Left as they were: farm/field");
    assert!(book.contents() == before);
    review(&book, "farm/field")
        .asks("«54»", ENTER)
        .asks("«6»", 'q')
        .ends(0, "Only matched, and not confirmed: 1 claim");
    review(&book, "farm/field").asks("«6»", ENTER).ends(0, "wrote");
    assert_eq!(book.links()[..2], [r#"54 "--side""#, r#"6 "gates""#]);
}

#[test]
fn an_answer_line_in_other_words_is_confirmed_only_by_reading_it() {
    let book = Folder::book();
    book.replace(ROAD, "2926 ways", "there are 2926 ways,\nin all");
    review(&book, "monk")
        .asks("“there are” is new", ENTER)
        .asks("The program's answer is:\n  2926 ways", 'n')
        .ends(0, "Left as");
    book.verify("check").is(1, "changed Answer line");
    review(&book, "monk")
        .asks("is new", ENTER)
        .asks("Answer: there are 2926 ways, in all.", ENTER)
        .ends(0, "wrote");
    book.verify("check --format json").is(0, "a review has read it as “2926 ways”");
    book.verify("test monk").is(0, "");

    book.replace("snapshots/road/monk.ledger", "read as     2926 ways", "read as not 2926 ways");
    book.verify("check").is(0, "answer only matched");
    book.verify("test monk").is(1, "nobody has read this Answer line");
}

#[test]
fn a_parameter_that_is_not_printed_is_never_settled_by_enter() {
    let book = draft("A monk is 54 years old.");
    review(&book, "farm/field")
        .asks("«54»", 'n')
        .asks("does not print --side 54", ENTER)
        .ends(1, "Not accepted");
    review(&book, "farm/field")
        .asks("«54»", 'n')
        .asks("2  a figure shows it", '2')
        .ends(0, "created");
    book.verify("check").is(0, "Passed");
    book.at_side(72, "check").is(1, "does not print `--side`, which is 72");
}

#[test]
fn a_number_that_goes_against_its_tie_is_shown_as_such() {
    let book = Folder::field(54, "It has 6 gates.", &[("6", "gates")]);
    book.replace(FARM, "6 gates", "216 gates");
    review(&book, "farm/field")
        .asks("printed 216, computed 6 (gates)", ENTER)
        .asks("It was tied to “gates”", '1')
        .ends(0, "wrote");
    assert_eq!(book.links()[1], r#"216 "fence""#);
}

#[test]
fn nothing_is_asked_of_a_puzzle_that_would_be_refused() {
    review(&draft("A side is 54 yards, and $2+2=5$."), "farm/field").ends(1, "wrong arithmetic");
}

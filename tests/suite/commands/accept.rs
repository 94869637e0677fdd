//! `verify accept` with no terminal.

use crate::support::folder::{FARM, Folder, LEDGER, ROAD};

#[test]
fn it_ties_only_what_is_beyond_doubt() {
    let solution = "The fence is 216, about 3000 squares, or 29%. It has 6 gates, and posts at 500, 1,000 and 1,500.";
    let book = Folder::field(54, solution, &[]);
    let posts = (1..=3).map(|n| format!("{} \"posts\" {n} of 3", 500 * n));
    let expected =
        ["216 \"fence\"", "3000 ?", "29% ?", "6 ?"].map(String::from).into_iter().chain(posts);
    assert_eq!(book.links()[1..8], expected.collect::<Vec<_>>());
    book.verify("accept farm/field").is(0, "Only matched, and not confirmed: 3 claims");
    assert_eq!(Folder::field(54, "Posts: 1,000 and 500.", &[]).links()[1..3], ["1000 ?", "500 ?"]);
    // The first post is at 500 too.
    assert_eq!(Folder::field(100, "A fence of 400.", &[]).links()[1], "400 \"fence\"");
    assert_eq!(Folder::field(125, "A fence of 500.", &[]).links()[1], "500 ?");
}

#[test]
fn it_records_only_what_it_is_given_and_only_if_that_is_right() {
    let book = Folder::book();
    book.replace(FARM, "two oaks", "three oaks");
    book.replace(ROAD, "## The Dyer", "It has 511 patterns.\n\n## The Dyer");
    book.verify("accept farm/field").is(0, "\n+3 ").is(0, "wrote snapshots/farm/field.ledger");
    book.verify("check").is(1, "added number in road/monk");

    book.replace(FARM, "three oaks", "99 oaks");
    let before = book.contents();
    book.verify("accept farm/field").is(1, "unaccounted number").is(1, "Not accepted: farm/field");
    assert!(book.contents() == before);
}

#[test]
fn it_refuses_a_puzzle_that_fails_its_checks_or_has_no_answer_line() {
    let book = Folder::book();
    book.verify("accept").is(0, "There is nothing new to accept");
    book.write(FARM, "## The Farmer's Field\n\nIt is 13.\n\nAnswer: 169\n\n## Fair Shares\n");
    let before = book.contents();
    book.at_side(13, "accept farm/field").is(1, "Not accepted: farm/field");
    book.verify("accept farm/shares").is(1, "Not accepted: farm/shares");
    assert!(book.contents() == before);
}

#[test]
fn it_refuses_a_new_or_changed_answer_line_in_other_words() {
    let book = Folder::book();
    book.replace(ROAD, "2926 ways", "2926 ways, less one");
    book.verify("check").is(1, "“ways.” has become “ways, less one.”");
    book.verify("accept monk").is(1, "nobody has read this Answer line of road/monk");
    std::fs::remove_file(book.path("snapshots/road/monk.ledger")).unwrap();
    book.verify("accept monk").is(1, "nobody has read");
    book.verify("test monk").is(1, "nobody has read");
    book.replace(ROAD, "2926 ways, less one", "2926 arrangements");
    book.verify("accept monk").is(0, "created");
}

#[test]
fn it_refuses_a_tied_number_that_is_not_its_fact() {
    let book = Folder::field(54, "It has 6 gates.", &[("6", "gates")]);
    book.replace(FARM, "6 gates", "216 gates");
    book.verify("accept farm/field").is(1, "printed 216, computed 6 (gates)");
    book.replace(FARM, "has 216 gates", "needs 216 yards of fence");
    book.verify("accept farm/field").is(0, "");
    assert_eq!(book.links()[1], "216 \"fence\"");
}

#[test]
fn a_tie_stays_with_its_number_and_never_goes_to_another() {
    let book = Folder::field(
        54,
        "It has 6 gates, and is 29% of a hectare.",
        &[("6", "gates"), ("29%", "share of a hectare")],
    );
    book.replace(FARM, "It has 6 gates", "Cut it in 6 strips. Now it has 6 gates");
    book.verify("accept farm/field").is(0, "");
    assert_eq!(book.links()[1..4], ["6 ?", "6 \"gates\"", "29% \"share of a hectare\""]);
}

#[test]
fn it_names_a_number_whose_fact_has_gone() {
    let book = Folder::field(54, "It has six strips.", &[("6", "strips")]);
    book.replace(LEDGER, "\"strips\"", "\"furrows\"");
    book.verify("check")
        .is(1, "it is tied to “furrows”, and the program has no number of that name");
    book.verify("accept farm/field").is(0, "“six” is accepted as it stands");
    assert_eq!(book.links()[1], "6 ?");
}

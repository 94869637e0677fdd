//! `verify fix`, on the sample book.

use crate::support::folder::{FARM, Folder};

#[track_caller]
fn has(book: &Folder, expected: &str) {
    assert!(book.read(FARM).contains(expected), "{expected}\n{}", book.read(FARM));
}

#[test]
fn it_writes_tied_numbers_in_the_authors_spelling() {
    let solution = "Fifty-four yards. The fence is $4\\times54=216$, the diagonal about 76.4, the share 29% or \
        $\\frac{729}{2500}$, and the posts at 500, 1,000 and 1,500. A path leaves $54-m$.";
    let ties = [("54", "side"), ("54", "side"), ("29%", "share of a hectare"), ("54", "side")];
    let book = Folder::field(54, solution, &ties);
    book.at_side(100, "check").is(1, "printed 216, computed 400 (fence)").is(1, "run `verify fix`");
    let before = book.contents();
    book.at_side(100, "fix --check").is(1, "+Answer: 10,000");
    assert!(book.contents() == before);

    book.at_side(100, "fix farm/field").is(0, "“4” in $4\\times100=400$ may be stale");
    has(
        &book,
        "One hundred yards. The fence is $4\\times100=400$, the diagonal about 141.4, the share 100% or $1$",
    );
    has(&book, "at 500, 1,000, 1,500, 2,000 and 2,500. A path leaves $100-m$.");
    has(&book, "**Answer:** 2917.");

    book.at_side(36, "fix").is(0, "+**Answer:** 1297.");
    has(&book, "Thirty-six yards");
    has(&book, "at 500 and 1,000.");
    for command in ["update", "accept", "check"] {
        book.at_side(36, command).is(0, "");
    }
}

#[test]
fn it_keeps_a_decimal_comma_and_braces_a_digit_that_grows() {
    let solution = "<!-- verify: decimal comma -->\nIt is 76,4<!-- verify: pin diagonal --> across.\n\
        So $x^6$<!-- verify: pin strips --> ways.";
    let book = Folder::field(54, solution, &[]);
    book.at_side(100, "fix farm/field");
    has(&book, "It is 141,4<!--");
    has(&book, "So $x^{11}$");
}

#[test]
fn it_rewrites_no_number_that_only_equals_a_fact() {
    let solution =
        "The monk is 54, and has 6 strips. A die shows 1 to 6. Its fence of 216 has 6 bends.";
    let book = Folder::field(
        54,
        solution,
        &[("6", "strips"), ("1", "none"), ("6", "none"), ("6", "none")],
    );
    let run = book.at_side(72, "fix farm/field").is(1, "farm.md:4:13: error: unaccounted number");
    has(
        &book,
        "The monk is 54, and has 8 strips. A die shows 1 to 6. Its fence of 288 has 6 bends.",
    );
    let listed = run.out.lines().filter(|line| line.contains("may be stale")).collect::<Vec<_>>();
    assert_eq!(
        listed,
        [
            "chapters/farm.md:4:76: warning: “6” may be stale: another number in its sentence has changed"
        ]
    );

    let book = Folder::field(54, "It has 6 strips.", &[]);
    book.at_side(72, "fix farm/field").is(0, "“6” may be stale: it equals a fact, but is not tied");
}

#[test]
fn it_finds_a_tied_number_though_others_were_typed_since() {
    let book = Folder::field(
        54,
        "It has 6 gates. It is cut into 6 strips.",
        &[("6", "gates"), ("6", "strips")],
    );
    book.replace(FARM, "It is cut", "There are 6 cows and 2 pigs. It is cut");
    book.replace(FARM, "It has", "With 6 elms, it has");
    book.at_side(72, "fix").is(1, "added number");
    has(
        &book,
        "With 6 elms, it has 6 gates. There are 6 cows and 2 pigs. It is cut into 8 strips.",
    );
}

#[test]
fn it_leaves_a_number_that_the_author_has_changed() {
    let book = Folder::field(54, "Its fence is 216 yards.", &[]);
    book.replace(FARM, "216", "261");
    book.verify("fix").is(1, "printed 261, computed 216");
    has(&book, "261");
}

#[test]
fn it_touches_nothing_of_a_puzzle_whose_checks_fail() {
    let book = Folder::book();
    let before = book.contents();
    book.at_side(13, "fix").is(1, "disagrees");
    assert!(book.contents() == before);
}

#[test]
fn it_keeps_line_ends_and_leaves_what_it_would_spoil() {
    let solution = "A 54 yard field is FIFTY-FOUR yards to the 54th post. Posts: 500,\n1,000 and 1,500. It is $54\\sqrt2$ across.";
    let book = Folder::field(54, solution, &[("54", "side"); 3]);
    book.write(FARM, book.read(FARM).replace('\n', "\r\n"));
    book.at_side(80, "fix").is(1, "printed 54, computed 80").is(1, "computed 80√2 (diagonal)");
    has(
        &book,
        "A 54 yard field is EIGHTY yards to the 54th post. Posts: 500,\r\n1,000, 1,500 and 2,000. It is $54\\sqrt2$",
    );

    let book = Folder::field(54, "Posts: **500**, 1,000 and 1,500.", &[]);
    book.at_side(80, "fix").is(1, "computed 500, 1,000, 1,500, 2,000");
    has(&book, "**500**, 1,000 and 1,500.");
}

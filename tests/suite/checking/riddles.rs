//! A puzzle with no program, and an answer that is taken on trust.

use crate::support::checking::expect;
use crate::support::folder::{Folder, ROAD};

const RIDDLE: &str = "## No. 9. The Two Bungs\n<!-- verify: not computed: it is a pun -->\n\n\
    How are 2 bungs of 1907 alike?\n\n**Answer:** in secure, and insecure.\n\n";

fn book() -> Folder {
    let book = Folder::book();
    book.replace(ROAD, "## The Dyer", &format!("{RIDDLE}## The Dyer"));
    book.verify("update").is(0, "wrote chapters/tables/road.md");
    book.verify("accept").is(0, "created snapshots/road/two-bungs.ledger");
    book
}

#[test]
fn the_tables_print_a_riddle_in_its_place() {
    let table = book().verify("table --chapter road").is(0, "").out;
    let row = table.lines().nth(3).unwrap();
    assert_eq!(row, "| 9 | The Two Bungs | in secure, and insecure | not computed: it is a pun |");
}

#[test]
fn its_answer_is_never_confirmed_but_its_words_are_held() {
    let book = book();
    let result =
        book.verify("check --format json").is(0, "this answer is not computed: it is a pun").json();
    assert!(result["claims"].as_array().unwrap().iter().all(|it| it["puzzle"] != "road/two-bungs"));
    book.verify("test two-bungs").is(0, "not computed");
    book.verify("test").is(0, "");
    let sound = book.read(ROAD);
    for (old, new) in [("alike", "unlike"), ("1907", "1908"), ("and insecure", "not insecure")] {
        book.replace(ROAD, old, new);
        book.verify("test two-bungs").is(1, "changed");
        book.write(ROAD, &sound);
    }
}

#[test]
fn the_marker_takes_no_answer_away_from_a_program() {
    let marker = "<!-- verify: not computed: it is hard -->";
    expect("a.md", "", &[(&format!("# The Monk's Puzzle\n{marker}\n\nAnswer: 5 ways"), "W!")]);
    let folder = Folder::empty();
    folder.write("a.md", RIDDLE);
    folder.verify("check --strict a.md --format json").is(0, "not computed: it is a pun");
}

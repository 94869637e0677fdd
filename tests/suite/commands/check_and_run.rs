//! `verify check` and `verify run`, used as an author would use them.

use std::process::{Command, Stdio};

use crate::support::folder::{Folder, SAMPLE};

const MONK: &str = "# The Monk's Puzzle\n\nAnswer 2926 ways\n";

#[test]
fn a_wrong_answer_is_shown_as_a_compiler_would() {
    let folder = Folder::empty();
    folder.write("a.md", MONK.replace("2926", "2,962"));
    folder.verify("check a.md").is(1, "--> a.md:3:8").is(1, "^^^^^ printed 2,962, computed 2,926");
    let result = folder.verify("check a.md --format json").json();
    assert_eq!(result["puzzles"], serde_json::json!(["road/monk"]));
    let claim = ["file", "line", "column", "kind", "text", "verdict", "computed"]
        .map(|key| result["claims"][0][key].to_string());
    assert_eq!(claim.join(" "), r#""a.md" 3 1 "answer" "Answer 2,962 ways" "wrong" "2926""#);
}

#[test]
fn one_wrong_middle_term_is_marked_alone() {
    let folder = Folder::empty();
    folder.write("a.md", "So $6 \\times 7 = 43 = 40 + 2$.\n");
    folder.verify("check a.md").is(1, "--> a.md:1:18").is(1, " ^^ it comes to 42, not 43");
}

#[test]
fn only_strictness_fails_an_unaccounted_number() {
    let folder = Folder::empty();
    folder.write("a.md", "# The Monk's Puzzle\n\nIn 1907.\n");
    folder
        .verify("check a.md --chapter road")
        .is(0, "warning: unaccounted")
        .is(0, "note: road/monk has no Answer line");
    folder.verify("check a.md --strict").is(1, "error: unaccounted");
}

#[test]
fn a_title_with_nothing_else_gets_only_a_note() {
    let folder = Folder::empty();
    folder.write("a.md", "# Quadrilaterals\n\nA kite has sides of 17 and 23.\n");
    let run = folder.verify("check a.md").is(0, "note: this is the title of road/quadrilaterals");
    assert!(run.out.contains("Nothing was checked") && !run.out.contains("Passed"));
    folder.write("b.md", "# The Monk's Puzzle\n\nIn 1907.\n\n# The Dyer's Puzzle\n");
    folder.verify("check b.md").is(0, "1 unaccounted");
}

#[test]
fn under_someone_elses_title_only_the_arithmetic_is_checked() {
    let folder = Folder::empty();
    folder.write("a.md", "# Quadrilaterals\n\nA kite has sides of 17 and 23, and 17 + 23 = 40.\n");
    folder.write("b.md", "# Quadrilaterals\n\nAnswer: 16\n");
    folder.verify("check a.md b.md").is(0, "2 claims (2 confirmed");
}

#[test]
fn a_marker_in_its_section_ties_a_lone_title_to_the_puzzle() {
    let folder = Folder::empty();
    let pinned = "There are 17<!-- verify: pin shapes -->.";
    folder.write("a.md", format!("# Quadrilaterals\n\n{pinned}\n"));
    folder.verify("check a.md").is(1, "printed 17, computed 16 (shapes)");
    let excused = "So 2 + 2 = 5. <!-- verify: excuse 2 + 2 = 5: a joke -->";
    folder.write("a.md", format!("# Jokes\n\n{excused}\n\n# Quadrilaterals\n\nThere are 17.\n"));
    folder.verify("check a.md").is(0, "note: this is the title of road/quadrilaterals");
}

#[test]
fn what_cannot_be_checked_is_counted_and_fails_only_a_strict_check() {
    let folder = Folder::empty();
    folder.write("long.md", "So $9^{9^{9^9}} = 5$.\n");
    folder.verify("check long.md").is(0, "warning: ").is(0, "; 1 unread");
    folder.verify("check long.md --strict").is(1, "error: ");

    folder.write("theirs.md", "# Sums\n\nAnswer: 5\n\nAnswer: 6\n");
    let run = folder.verify("check theirs.md").is(0, "; 2 unread");
    assert!(!run.out.contains("warning"), "{}", run.out);
    folder.verify("check theirs.md --strict").is(1, "error: ");
    folder.verify("check theirs.md none.md").is(2, "; 3 unread");
}

#[test]
fn a_run_passes_only_if_it_confirms_something() {
    let folder = Folder::empty();
    folder.write("sum.md", "So 2 + 2 = 4.\n");
    folder.verify("check sum.md").is(0, "Passed");
    folder.write("a.md", "# The Squire's Puzzle\n\nAnswer: by the eye.\n");
    folder.verify("check a.md").is(0, "Answer line not compared").is(0, "Nothing was checked");
    folder.write("a.md", "# The Monk's Puzzle\n\n# The Dyer's Puzzle\n");
    folder.verify("check a.md").is(0, "  no Answer line").is(0, "Nothing was checked");
}

#[test]
fn a_file_that_is_included_twice_is_reported_once() {
    let folder = Folder::empty();
    folder.write("sum.tex", "$2 + 2 = 5$\n");
    folder.write("once.tex", "\\input{sum}\n");
    folder.write("again.tex", "\\input{sum}\n");
    folder.write("twice.tex", "\\input{sum}\n\n\\input{sum}\n");
    folder.verify("check once.tex again.tex").is(1, "1 wrong");
    folder.verify("check twice.tex").is(1, "1 wrong");
}

#[test]
fn an_included_generated_file_is_compared_whole_and_only_in_the_book() {
    let book = Folder::book();
    let include = "{{< include tables/road.md >}}";
    book.replace("chapters/garden.md", "**Answer:** 9.", &format!("**Answer:** 9.\n\n{include}"));
    book.verify("check --chapter garden")
        .is(0, "(2 confirmed, 0 matched, 0 excused, 0 unaccounted, 0 wrong); 0 unread");
    book.verify("check chapters/garden.md")
        .is(0, "(2 confirmed, 0 matched, 0 excused, 0 unaccounted, 0 wrong); 1 unread");
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let folder = Folder::empty();
    folder.write("a.md", MONK);
    folder.write("wide.md", "1\n2\0");
    folder.verify("check wide.md").is(2, "wide.md:2: text holds no NUL");
    folder.write("latin.md", b"fine\n6 \xd7 7");
    folder
        .verify("check latin.md none.md a.md")
        .is(2, "latin.md:2: this is not UTF-8")
        .is(2, "cannot read none.md")
        .is(2, "answer confirmed");
}

#[test]
fn outside_a_checkout_the_built_in_book_is_checked() {
    let folder = Folder::empty();
    folder.verify("--chapter road").is(0, "built into").is(0, "Passed");
    folder.verify("update").is(2, "checkout");
    folder.verify("table --chapter nowhere").is(2, "the chapters are farm");
}

#[test]
fn in_the_book_a_missing_answer_and_a_stale_table_are_errors() {
    let book = Folder::book();
    book.replace("chapters/farm.md", "**Answer:** 2917.", "");
    book.replace("chapters/farm.md", "verify: table", "verify: table garden");
    book.verify("check --chapter farm")
        .is(1, "error: farm/reckoning has no Answer line")
        .is(1, "this table is stale");
}

#[test]
fn in_the_book_a_heading_that_is_nearly_a_title_is_only_a_warning() {
    let book = Folder::book();
    book.replace("chapters/road.md", "# The Road\n", "# The Road\n\n## The Monk's Puzzel\n");
    book.verify("check").is(0, "warning: ");
}

#[test]
fn work_on_one_chapter_neither_blames_nor_removes_the_generated_files_of_another() {
    let book = Folder::book();
    let (stale, stray) = ("chapters/tables/road.tex", "chapters/figures/road/old.svg");
    book.write(stale, "% Generated by `verify update`. Do not edit.\nold\n");
    book.write(stray, book.read("chapters/figures/farm/field.svg"));
    let before = book.contents();
    let run = book.verify("check --chapter farm").is(0, "Passed");
    assert!([stale, stray].iter().all(|name| !run.out.contains(name) && !run.err.contains(name)));
    book.replace("chapters/farm.md", "verify: table", "verify: table garden");
    book.verify("update chapters/farm.md").is(0, "wrote chapters/farm.md");
    book.replace("chapters/farm.md", "verify: table garden", "verify: table");
    book.verify("update chapters/farm.md").is(0, "wrote chapters/farm.md");
    assert!(book.contents() == before);

    book.verify("check").is(1, stale).is(1, stray);
    book.verify("update").is(0, &format!("wrote {stale}")).is(0, &format!("removed {stray}"));
    book.verify("check").is(0, "Passed");
}

#[test]
fn a_report_says_how_each_value_was_found() {
    let report = Folder::empty().verify("run farm/field --format json").is(0, "").json();
    assert_eq!(
        ["area", "fence", "gates"].map(|name| &report["found"][name]),
        ["twice", "once", "given"]
    );
    assert_eq!([&report["facts"]["gates"], &report["wording"]], ["6", "2916 square yards"]);
}

#[test]
fn the_answer_table_says_what_is_not_computed() {
    let rows = Folder::empty().verify("table --chapter farm --format json").is(0, "").json();
    assert_eq!([&rows[1]["answer"], &rows[0]["carried"]], ["7; 1; 2/3; A", "2916"]);
    assert!(rows[1]["confirmed"].as_str().unwrap().contains("not computed"));
}

#[test]
fn a_reader_may_stop_listening() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(SAMPLE)
        .current_dir(std::env::temp_dir())
        .arg("list")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_decimal_comma_is_declared_by_a_flag_or_for_a_file_and_its_includes() {
    let folder = Folder::empty();
    folder.write("sum.tex", "$3,4 \\times 2 = 6,8$\n");
    folder.write("part.tex", "% verify: decimal comma\n\\input{sum}\n");
    folder.write("all.tex", "\\input{part}\n\n$1,250 + 1 = 1251$\n");
    folder.verify("check sum.tex").is(0, "1 excused");
    folder.verify("check sum.tex --decimal-comma").is(0, "1 confirmed");
    folder.verify("check all.tex").is(0, "2 confirmed");
}

#[test]
fn a_message_gives_a_value_in_the_authors_form() {
    let folder = Folder::empty();
    folder.write("a.txt", "So 0.2 × 1717 = 434, and 1/3 + 1/4 = 2/7.");
    folder.verify("check a.txt").is(1, "it comes to 343.4, not 434").is(1, "7/12");
}

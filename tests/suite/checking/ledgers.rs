//! What a ledger lists, and how a chapter is held to it, on the sample book.

use itertools::Itertools;
use proptest::prelude::*;
use verify::internal::ledger::Ledger;
use verify::internal::{Manuscript, check};

use crate::support::checking::BOOK;
use crate::support::folder::Folder;
use crate::support::pages::page;
use crate::support::seeded;

pub const FARM: &str = "chapters/farm.md";
const LEDGER: &str = "snapshots/farm/field.ledger";

/// A book with this text under the field's title, accepted when the field had this side.
pub fn accepted(side: u32, text: &str) -> Folder {
    let book = Folder::book();
    let chapter = book.read(FARM);
    let others = &chapter[chapter.find("## Fair Shares").unwrap()..];
    let area = side * side;
    book.write(FARM, format!("## The Farmer's Field\n\n{text}\n\nAnswer: {area}\n\n{others}"));
    book.at_side(side, "update").is(0, "");
    book.at_side(side, "accept farm/field").is(0, "");
    book
}

/// Each claim on one line of the field's section, as its text, its verdict and the reason.
fn claims_on(book: &Folder, side: u32, line: u32) -> Vec<String> {
    let result = book.at_side(side, "check --format json").json();
    let claims = result["claims"].as_array().unwrap().iter();
    claims
        .filter(|claim| claim["puzzle"] == "farm/field" && claim["line"] == line)
        .map(|claim| {
            let [text, verdict, note] =
                ["text", "verdict", "note"].map(|key| claim[key].as_str().unwrap());
            let reason = note.trim_end_matches("; undo that, or run `verify accept`");
            format!("{text} {verdict}: {reason}")
        })
        .collect()
}

/// The lines of the field's ledger, with single spaces.
fn ledger_lines(book: &Folder) -> Vec<String> {
    book.read(LEDGER).lines().skip(1).map(|line| line.split_whitespace().join(" ")).collect()
}

#[test]
fn a_ledger_lists_every_number_with_its_facts() {
    let expected = r#"verify ledger 1
54          "--side"
2
54          "--side"
4
54          "--side"
216         "fence"
76.4        "diagonal"
29%         "share of a hectare"
729/2500    "share of a hectare"
500         "posts" run 1 of 3
1000        "posts" run 2 of 3
1500        "posts" run 3 of 3
54          "--side"
55
2916        "area"
words       "square"
"#;
    assert_eq!(Folder::book().read(LEDGER), expected);
}

/// A constant, which may equal a fact only by chance, is shown in square brackets.
#[test]
fn each_printed_number_is_listed_for_the_ledger() {
    let sections = [
        ("One gate, two oaks and 1 elm.", "two 1"),
        ("$f(54) + 6 + g(216)$", "54 [6] 216"),
        (r"$2^3 + 4^{5} + \sqrt[3]{8}$", "2 [3] 4 [5] [3] 8"),
        ("2/3 and 4/6", "2/3 4 6"),
        (r"$\frac{2}{3}$ and $\frac{4}{6}$", "2/3 4 6"),
        ("1 + 2/3 and 6 × 2/3", "1 2/3 6 2 3"),
        (r"$6 \times \frac{2}{3}$", "6 2/3"),
        (r"2 2/4 and 2½ and $\frac{1}{2}\%$", "2 2/4 2½ 1/2%"),
        ("54\n\n<!-- verify: table -->\n\n216\n\n<!-- verify: end -->", "54"),
    ];
    let reports = BOOK.reports(&[BOOK.find("farm/field").unwrap()]);
    for (section, expected) in sections {
        let document = page("a.md", &format!("# The Farmer's Field\n\n{section}"));
        let manuscripts = vec![Manuscript::new(document, &BOOK, None)];
        let file = check(manuscripts, &reports, Some(&Default::default()), true).remove(0);
        let listed = file.findings.listed.iter().map(|listed| {
            let text = &file.manuscript.document.text[listed.mention.range.clone()];
            if listed.is_constant { format!("[{text}]") } else { text.to_owned() }
        });
        assert_eq!(listed.collect::<Vec<_>>().join(" "), expected, "{section}");
    }
}

#[test]
fn a_run_is_a_whole_list_in_order_with_nothing_between() {
    let items = [1, 2, 3].map(|n| format!(r#"{} "posts" item {n} of 3"#, 500 * n));
    for text in [
        "Posts stand at 500, then at 1,000, then at 1,500.",
        "Posts stand at 500, 1,000 and 1,500<!-- verify: pin posts -->.",
    ] {
        assert_eq!(ledger_lines(&accepted(54, text))[..3], items, "{text}");
    }
    let book = accepted(54, "It has sides of 54, 216 and 6 gates. The least has a side of 1.");
    assert_eq!(
        ledger_lines(&book)[..4],
        [
            r#"54 "--side""#,
            r#"216 "fence""#,
            r#"6 "gates", "strips""#,
            r#"1 "sides" item 1 2 of 4"#
        ]
    );
}

#[test]
fn a_percentage_is_tied_to_a_parameter_only_by_a_pin() {
    let book = accepted(54, "Rents rose 216%, tithes 54% and tolls 54%<!-- verify: pin side -->.");
    let lines = ledger_lines(&book);
    assert_eq!(lines[..3], [r#"216% "fence" per cent"#, "54%", r#"54% "--side" per cent"#]);
    let lines = ledger_lines(&accepted(6, "Tolls rose 6%, and rents 1%."));
    assert_eq!(lines[0], r#"6% "gates" per cent"#);
    assert!(lines[1].starts_with(r#"1% "sides""#), "{lines:?}");
}

#[test]
fn only_in_the_answer_line_is_a_number_tied_to_the_answer_alone() {
    let book = accepted(4, "Its fence is 16 yards.");
    assert_eq!(ledger_lines(&book), [r#"16 "area", "fence""#, r#"16 "area""#]);
}

#[test]
fn a_generated_table_is_left_out_of_a_ledger_and_the_authors_own_is_not() {
    let fence = "<!-- verify: table garden -->\n<!-- verify: end -->";
    let copied = "| Side | Area |\n|---|---|\n| 1 | 1 |\n| 54 | 2,916 |";
    let own = "| Side | Fence |\n|---|---|\n| 54 | 216 |";
    let book = accepted(54, &format!("{fence}\n\nSome fields:\n\n{copied}\n\nOurs:\n\n{own}"));
    assert_eq!(ledger_lines(&book), [r#"54 "--side""#, r#"216 "fence""#, r#"2916 "area""#]);
}

#[test]
fn a_confirmed_number_is_said_to_be_the_fact_that_it_was_accepted_as() {
    let book = accepted(54, "A side of 54 gives $216=4\\times54$, and a diagonal of $54\\sqrt2$.");
    assert_eq!(
        claims_on(&book, 54, 3),
        [
            "54 confirmed: --side",
            "216=4\\times54 confirmed: worked out exactly",
            "216 confirmed: fence",
            "54\\sqrt2 confirmed: diagonal"
        ]
    );
    let book = accepted(54, "It was sold in 288. <!-- verify: excuse 288: a year -->");
    assert_eq!(claims_on(&book, 72, 3), ["288 confirmed: fence"]);
}

#[test]
fn a_number_that_was_accepted_with_an_excuse_still_needs_it() {
    let excuse = "<!-- verify: excuse 1907: a year -->";
    let book = accepted(54, &format!("It was sold in 1907. {excuse}"));
    book.replace(FARM, excuse, "");
    book.verify("check").is(1, "error: unaccounted number in farm/field");
}

#[test]
fn rewording_reflowing_and_respelling_pass() {
    let book = Folder::book();
    book.replace(
        FARM,
        "A field is 54 yards each way, and has two oaks. Fifty-four",
        "Each side is\n$54$ yards. Its 2 elms are old; 54",
    );
    book.replace(FARM, "2,916 square yards", "it is\n2916 square\nyards in all");
    book.write(LEDGER, format!("\u{feff}{}", book.read(LEDGER).replace('\n', "\r\n\r\n")));
    book.verify("check").is(0, "Passed");
}

#[test]
fn a_number_that_is_changed_swapped_added_or_dropped_fails_where_it_stands() {
    let book = Folder::book();
    let sound = book.read(FARM);
    let slips = [
        (
            "is 54 yards",
            "is 216 yards",
            "5:12: error: changed number in farm/field: 54 (--side) stood here",
        ),
        ("two oaks", "three oaks", "5:39: error: changed number in farm/field: 2 stood here"),
        ("$55-m$", "$56-m$", "55 stood here"),
        (
            "500, 1,000",
            "1,000, 500",
            "10:27: error: changed number in farm/field: 1000 (posts) stood here",
        ),
        ("long walk", "walk of 216", "added number"),
        (
            ", and has two oaks",
            "",
            "5:12: error: dropped number in farm/field: 2 stood next to this",
        ),
        ("long walk", "long walk, as in Figure 9", "added number"),
        ("No. 17", "No. 71", "error: farm/field is No. 17, not No. 71"),
        ("field.svg", "feild.svg", "error: there is no picture at figures/farm/feild.svg"),
        ("long walk", "long walk: $1/0=1$", "error: this is not understood"),
    ];
    for (old, new, message) in slips {
        book.replace(FARM, old, new);
        book.verify("check --format short").is(1, message);
        book.write(FARM, &sound);
    }
}

#[test]
fn a_slip_is_reported_once_and_its_neighbours_stay_confirmed() {
    let book = accepted(54, "Side 54, fence 216, area 2916, diagonal 76.4.");
    let sound = book.read(FARM);
    let [side, fence, area, diagonal] = [
        "54 confirmed: --side",
        "216 confirmed: fence",
        "2916 confirmed: area",
        "76.4 confirmed: diagonal",
    ];
    let slips: [(&str, &str, &[&str]); 4] = [
        ("216", "217", &[side, "217 unaccounted: 216 (fence) stood here", area, diagonal]),
        ("76.4", "76.3", &[side, fence, area, "76.3 wrong: 76.4 (diagonal) stood here"]),
        (
            ", diagonal 76.4",
            "",
            &[side, fence, area, "2916 unaccounted: 76.4 (diagonal) stood next to this"],
        ),
        (
            "Side 54, fence 216, area 2916, diagonal 76.4",
            "Fence 216, area 2916, diagonal 76.4, gates 6",
            &[
                fence,
                "216 unaccounted: 54 (--side) stood next to this",
                area,
                diagonal,
                "6 unaccounted: no number stood here",
            ],
        ),
    ];
    for (old, new, expected) in slips {
        book.replace(FARM, old, new);
        assert_eq!(claims_on(&book, 54, 3), expected);
        book.write(FARM, &sound);
    }
}

#[test]
fn a_slip_in_a_run_is_blamed_on_its_own_number() {
    let book = accepted(54, "Posts stand at 500, 1,000 and 1,500 inches.");
    assert_eq!(
        claims_on(&book, 36, 3),
        ["500, 1,000 and 1,500 unaccounted: it is now 500, 1000 (posts); run `verify fix`"]
    );
    book.replace(FARM, "1,500", "1,600");
    assert_eq!(
        claims_on(&book, 54, 3),
        [
            "500 confirmed: posts",
            "1,000 confirmed: posts",
            "1,600 unaccounted: 1500 (posts) stood here"
        ]
    );
}

#[test]
fn only_a_wrong_answer_line_hides_a_changed_number_within_it() {
    let book = accepted(54, "Its fence is $4\\times54=216$.");
    book.replace(FARM, "Answer: 2916", "Answer: 2961");
    assert_eq!(claims_on(&book, 54, 5), ["Answer: 2961 wrong: printed 2961, computed 2916"]);
    book.replace(FARM, "Answer: 2961", "Answer: 2916, with sides of 54");
    book.verify("check").is(1, "added number");
    book.replace(FARM, "=216", "=261");
    book.verify("check").is(1, "wrong arithmetic").is(1, "216 (fence) stood here");
}

#[test]
fn one_number_added_to_a_very_long_section_is_one_error() {
    let book =
        accepted(54, &format!("First. {}Last 76.4, 216.", "Side 54, fence 216.\n".repeat(1010)));
    let sound = book.read(FARM);
    for word in ["First", "Last"] {
        book.replace(FARM, word, "It has 6 gates, and");
        let run = book.verify("check --format short").is(1, "added number");
        assert_eq!(run.out.matches("error: ").count(), 1, "{word}");
        book.write(FARM, &sound);
    }
}

#[test]
fn an_answer_line_keeps_the_words_that_it_was_accepted_with() {
    let book = Folder::book();
    book.replace("chapters/road.md", "7 coins to", "7 to");
    book.verify("check").is(1, "it said “coins” when it was accepted");
    book.verify("accept road/manciple").is(0, "wrote");
    book.verify("check").is(0, "Passed");
}

#[test]
fn of_a_list_that_changes_its_length_only_the_ends_are_known() {
    let book = accepted(54, "The first post is at 500, the next at 1,000, and the last at 1,500.");
    let unknown =
        "unaccounted: now posts has changed its form; pin it to one fact, or mend it by hand";
    assert_eq!(
        claims_on(&book, 72, 3),
        [
            "500 confirmed: posts",
            &format!("1,000 {unknown}"),
            "1,500 unaccounted: it is now 2000 (posts); run `verify fix`"
        ]
    );
    let book = accepted(20, "The only post is at 500.");
    assert_eq!(claims_on(&book, 72, 3), [format!("500 {unknown}")]);
}

#[test]
fn a_moved_value_may_be_typed_in_by_hand() {
    let book = accepted(54, "Its fence is 216 yards.");
    book.replace(FARM, "216", "288");
    assert_eq!(claims_on(&book, 72, 3), ["288 confirmed: fence"]);
    book.replace(FARM, "288", "72");
    assert_eq!(claims_on(&book, 72, 3), ["72 unaccounted: 216 (fence) stood here"]);
}

#[test]
fn in_a_book_with_no_ledgers_the_same_things_fail() {
    let book = Folder::book();
    std::fs::remove_dir_all(book.path("snapshots")).unwrap();
    book.replace(FARM, "No. 17", "No. 71");
    book.replace(FARM, "field.svg", "feild.svg");
    book.replace(FARM, "# The Farm\n", "# The Farm\n\nAnswer: 5\n\n{{< include gone.md >}}\n");
    let run = book.verify("check").is(1, "note: 12 puzzles have no ledger");
    assert_eq!(run.out.matches("error: ").count(), 4);
}

#[test]
fn a_typesetters_copy_is_held_to_the_ledger_on_request() {
    let book = Folder::book();
    let copy = book.read(FARM).replace("**Answer:**", "\\textbf{Answer:}").replace('%', "\\%");
    let section = copy.split("## ").nth(1).unwrap().replacen('\n', "}", 1);
    let table = "\\begin{tabular}{rr} Side & Area \\\\ 1 & 1 \\\\ 54 & 2916 \\end{tabular}";
    book.write("copy.tex", format!("\\section{{{section}{table}"));
    book.verify("check --ledger copy.tex").is(0, "Passed");
    book.replace("copy.tex", "is 54", "is 216");
    book.verify("check copy.tex").is(0, "Passed");
    book.verify("check --ledger copy.tex").is(1, "54 (--side) stood here");
}

#[test]
fn whole_copies_are_held_to_the_ledger_one_by_one_and_parts_together() {
    let book = accepted(54, "Its fence is 216 yards.");
    let (question, answer) = ("Its fence is 216 yards.\n\n", "Answer: 2916\n");
    let section =
        |text: &str| format!("## The Farmer's Field\n<!-- verify: puzzle farm/field -->\n\n{text}");
    book.write("question.md", section(question));
    book.write("answer.md", section(answer));
    book.write("copy.md", section(&format!("{question}{answer}")));
    book.verify("check --ledger question.md answer.md").is(0, "Passed");
    book.verify("check --ledger copy.md chapters/farm.md chapters/garden.md").is(0, "Passed");

    book.write("chapters/copy.md", book.read("copy.md"));
    book.verify("check").is(1, "added number");
}

#[test]
fn in_a_copy_a_doubtful_answer_line_is_an_error_and_a_lost_excuse_is_a_warning() {
    let excuse = "<!-- verify: excuse 1907: a year -->";
    let book = accepted(54, &format!("It was sold in 1907. {excuse}"));
    book.write("copy.md", book.read(FARM).replace(excuse, ""));
    book.verify("check --ledger copy.md").is(0, "warning: unaccounted number");
    book.replace("copy.md", "Answer: 2916", "Answer: more than 2916");
    book.verify("check copy.md").is(1, "error: answer not confirmed");
    book.verify("check --ledger copy.md").is(1, "error: answer not confirmed");
}

#[test]
fn a_ledger_cannot_name_an_item_outside_its_list() {
    let parse =
        |item: u32| Ledger::parse(&format!("verify ledger 1\n5 \"posts\" item {item} of 3"));
    assert_eq!([0, 1, 3, 4].map(|item| parse(item).is_ok()), [false, true, true, false]);
}

#[test]
fn a_damaged_ledger_is_named_with_its_line_and_accepted_afresh() {
    let book = Folder::book();
    book.replace(LEDGER, "216 ", "<<<<<<< ours\n216 ");
    book.verify("check").is(2, "field.ledger:7: this is not a line of a ledger");
    book.verify("accept").is(0, "-<<<<<<< ours");
    book.replace(LEDGER, "ledger 1", "ledger 2");
    book.verify("check").is(2, "needs a newer");
    book.verify("accept").is(2, "nothing was changed");
}

#[test]
fn a_word_or_letter_that_changes_a_value_spoils_an_answer_line() {
    let book = Folder::empty();
    for line in ["2926 m.", "twice 2926 ways", "2926 dozen ways", "at most about 2926 ways"] {
        book.write("a.md", format!("## The Monk's Puzzle\n\nAnswer: {line}\n"));
        book.verify("check --strict a.md").is(1, "a.md:3");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_ledger_that_can_be_read_is_written_back_the_same(
        lines in prop::collection::vec(r#"(words|-?[0-9]{1,3}(\.[0-9]|/[0-9])?%?)( "[a-z,é ]{0,3}(\\")?"( (run|item) [0-3] of [23])?( per cent)?,?){0,2}"#, 0..4),
    ) {
        if let Ok(ledger) = Ledger::parse(&format!("verify ledger 1\n{}", lines.join("\n"))) {
            prop_assert_eq!(Ledger::parse(&ledger.to_string()), Ok(ledger));
        }
    }
}

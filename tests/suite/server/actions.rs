//! Code actions: each mends what it says, and only a command writes to the disk.

use itertools::Itertools;
use serde_json::Value;
use verify::internal::{Checker, Review, Source, Verdict};

use super::{NONE, editor};
use crate::support::checking::BOOK;
use crate::support::folder::{FARM, Folder, LEDGER, ROAD, ROOT};

#[test]
fn the_computed_value_of_a_sum_is_written_in_the_authors_style() {
    let folder = Folder::empty();
    let mut editor = editor(&folder, 54);
    for (name, typed, mended) in [
        ("a.md", "😀 So 6 × 7 = ‸43.\r\n", "42"),
        ("a.md", "So ‸43 = 6 × 7.", "42"),
        ("a.md", "So $6 × 7 = ‸43 = 40 + 2$.", "42"),
        ("a.md", "So 2.5 × 3 = ‸8.", "7.5"),
        ("a.md", "So 10/3 ≈ ‸3.43.", "3.33"),
        ("a.md", "So 3 − 10 = ‸7.", "-7"),
        ("a.md", "<!-- verify: decimal comma -->\n\nSo 1,5 × 3 = ‸4,6.", "4,5"),
        ("a.tex", "% verify: decimal comma\nSo $1{,}5 \\times 3 = ‸5$.", "4{,}5"),
        ("a.tex", "So $111 \\times 111 = ‸12{,}312$.", "12{,}321"),
        ("a.tex", "So $\\frac12 + \\frac13 = ‸\\frac{2}{5}$.", "\\frac{5}{6}"),
        ("a.tex", "So $6 \\times 7 = \\boxed‸5$.", "{42}"),
        ("a.tex", "So $4.5 \\times 3 \\approx ‸9$.", "14"),
        ("a.md", "So 2.5 × 3 = ‸1,000.", "7.5"),
        ("a.md", "So 1/4 = ‸20%.", "25%"),
        ("a.md", "So $0.25 + 0.125 = ‸0.5$.", "0.375"),
        ("a.typ", "So $2^10 = ‸1000$.", "1024"),
    ] {
        assert_eq!(editor.type_in(name, &typed.replace('‸', "")).len(), 1, "{typed}");
        assert_eq!(editor.apply(name, typed, "Write the computed value"), NONE, "{typed}");
        assert!(
            editor.text(name).starts_with(&format!("{}{mended}", typed.split('‸').next().unwrap())),
            "{}",
            editor.text(name)
        );
    }
    for typed in [
        "So 2 + 3 = ‸2 × 3.",
        "So $\\sqrt{2} = ‸2$.",
        "So $3 + 4 < ‸5$.",
        "So 1/3 = ‸20%.",
        "So $2+\\frac12=‸2\\frac13$.",
        "So $‸111000_2 = 23 + 24 + 25 = 56$.",
        "So $10/3 = ‸4$.",
        "So 6 × 7 = ‸43 = 40 + 3.",
    ] {
        assert_eq!(editor.type_in("a.md", &typed.replace('‸', "")).len(), 1, "{typed}");
        assert!(
            editor.titles("a.md", typed).iter().all(|title| title.starts_with("Excuse")),
            "{typed}"
        );
    }
}

/// In the manuscripts of `cases/`, a value that is written must hold, and an excuse must
/// excuse and leave the printed text alone.
#[test]
fn every_edit_on_offer_clears_its_diagnostic() {
    let folder = Folder::empty();
    let (mut editor, mut tried, mut failures) = (editor(&folder, 54), 0, Vec::new());
    for file in std::fs::read_dir(format!("{ROOT}/tests/suite/cases")).unwrap() {
        for case in std::fs::read_to_string(file.unwrap().path()).unwrap().split("\n=== ").skip(1) {
            let (head, text) = case.split_once('\n').unwrap();
            let (ending, expected) = head.split(" | ").next().unwrap().split_once(' ').unwrap();
            if !["W", "wrong"].contains(&expected) || !["md", "tex", "typ", "txt"].contains(&ending)
            {
                continue;
            }
            let name = format!("a.{ending}");
            editor.send_text(&name, text);
            let [diagnostic] = &editor.wait_for(&name, |_| true)[..] else { continue };
            let actions = editor.ask("codeAction", &name, &diagnostic["range"]);
            let is_tried = |it: &&Value| {
                ["Write", "on purpose"]
                    .iter()
                    .any(|words| it["title"].as_str().unwrap().contains(words))
            };
            let offers = actions.as_array().unwrap().iter().filter(is_tried);
            for (is_value, new) in
                offers.map(|it| (it["isPreferred"] == true, editor.edited(&name, it))).collect_vec()
            {
                let [before, after] = [text, &new]
                    .map(|text| Checker::new(&BOOK, &*BOOK).review([Ok(Source::new(&name, text))]));
                let count = |review: &Review, verdict| {
                    review.claims().filter(|it| it.verdict <= verdict).count()
                };
                let printed = |review: &Review| {
                    review.files[0].manuscript.document.text.split_whitespace().join(" ")
                };
                let wanted = if is_value { Verdict::Matched } else { Verdict::Excused };
                let is_mended = editor.type_in(&name, &new).is_empty()
                    && count(&after, wanted) > count(&before, wanted)
                    && (is_value || printed(&before) == printed(&after));
                failures.extend((!is_mended).then_some(new));
                tried += 1;
            }
        }
    }
    assert!(
        tried > 300 && failures.is_empty(),
        "{} of {tried}:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

#[test]
fn an_excuse_needs_a_reason() {
    let folder = Folder::empty();
    let mut editor = editor(&folder, 54);
    editor.type_in("a.tex", "One.\r\n  So $2+2=5$. % a remark\r\n");
    let marks = editor.apply("a.tex", "=‸5", "Excuse 2+2=5, for a reason that you type");
    assert!(marks.len() == 2 && marks[0].contains("excuse TEXT: REASON"), "{marks:?}");
    assert_eq!(editor.replace("a.tex", "5: ", "5: so says the King"), NONE);
    assert_eq!(
        editor.text("a.tex"),
        "One.\r\n  % verify: excuse 2+2=5: so says the King\r\n  So $2+2=5$. % a remark\r\n"
    );
}

#[test]
fn an_answer_or_a_tied_number_takes_its_value_and_cannot_be_excused() {
    let book = Folder::book();
    let (saved, before, mut editor) = (book.read(FARM), book.contents(), editor(&book, 54));
    editor.type_in(FARM, &saved);
    for (old, typed) in
        [("2,916 sq", "‸2,961 sq"), ("about 76.4", "about ‸67.4"), ("7, 1, 2/3", "‸8, 1, 2/5")]
    {
        assert!(!editor.replace(FARM, old, &typed.replace('‸', "")).is_empty());
        assert!(
            !editor
                .titles(FARM, typed)
                .iter()
                .any(|it| it.starts_with("Excuse") || it.starts_with("Accept this section ("))
        );
        assert_eq!(editor.apply(FARM, typed, "Write the computed value"), NONE);
        assert_eq!(editor.text(FARM), saved);
    }
    assert_eq!(book.contents(), before);
}

#[test]
fn a_puzzle_that_fails_its_checks_gives_no_value_and_takes_no_tie() {
    let book = Folder::book();
    let mut editor = editor(&book, 13);
    editor.type_in(FARM, &book.read(FARM));
    assert_eq!(editor.titles(FARM, "‸2,916"), NONE);
}

#[test]
fn a_tie_changes_one_line_of_the_ledger_and_accepts_nothing_else() {
    let book = Folder::field(54, "It has 6 strips. A path is 216 long.", &[]);
    let (ledger, mut editor) = (book.read(LEDGER), editor(&book, 54));
    editor.type_in(FARM, &book.read(FARM));
    assert_eq!(
        editor.titles(FARM, "‸6 strips"),
        ["Tie 6 to “strips”", "Tie 6 to “gates”", "Tie 6 to no fact"]
    );
    let marks = editor.replace(FARM, "Its side is", "Its edge is");
    assert_eq!(editor.order(FARM, "‸6 strips", "Tie 6 to “strips”"), format!("Wrote {LEDGER}."));
    let written = book.read(LEDGER);
    assert_eq!(written.lines().count(), ledger.lines().count());
    let changed = written
        .lines()
        .zip(ledger.lines())
        .filter(|(new, old)| !new.split_whitespace().eq(old.split_whitespace()));
    assert_eq!(
        changed.map(|(new, _)| new.split_whitespace().take(2).join(" ")).collect_vec(),
        ["6 \"strips\""]
    );
    assert_eq!(editor.type_in(FARM, &editor.text(FARM)), marks);
    assert_eq!(book.claims_on(54, 4)[0], "6 confirmed: strips");

    editor.order(FARM, "‸216", "Tie 216 to no fact");
    assert_eq!(book.claims_on(54, 4), ["6 confirmed: strips"]);
}

#[test]
fn accepting_writes_what_the_command_would_for_that_section_alone() {
    let (book, twin) = (Folder::book(), Folder::book());
    let mut editor = editor(&book, 54);
    assert_eq!(editor.type_in(FARM, &book.read(FARM)), NONE);
    assert_eq!(editor.titles(FARM, "long‸ walk"), NONE);
    editor.replace(FARM, "long walk.", "long walk, and 216 is longer.");
    editor.replace(FARM, "## Fair Shares\n", "## Fair Shares\n\nWho wins?\n");
    let said = editor.order(FARM, "long‸ walk", "Accept this section (farm/field)");
    assert_eq!(said, format!("Wrote {LEDGER}. Now save {FARM}."));
    editor.wait_for(FARM, |all| {
        all.len() == 1 && all[0]["message"].as_str().unwrap().contains("farm/shares")
    });

    twin.write(FARM, editor.text(FARM));
    twin.verify("accept farm/field").is(0, "wrote");
    assert_eq!(book.read(LEDGER), twin.read(LEDGER));
    assert!(!book.read(FARM).contains("longer"));
}

#[test]
fn a_new_number_is_accepted_as_it_is_tied() {
    let book = Folder::field(54, "It is square.", &[]);
    let mut editor = editor(&book, 54);
    editor.type_in(FARM, &book.read(FARM).replace("square.", "square, with 6 gates."));
    editor.order(FARM, "‸6 gates", "Accept this section, and tie 6 to “gates”");
    editor.wait_for(FARM, |all| {
        !all.iter().any(|it| it["message"].as_str().unwrap().contains("farm/field"))
    });
    assert!(book.links().contains(&"6 \"gates\"".to_owned()));
}

#[test]
fn an_answer_in_other_words_is_accepted_only_once_it_has_been_read() {
    let book = Folder::book();
    let (before, mut editor) = (book.contents(), editor(&book, 54));
    editor.type_in(ROAD, &book.read(ROAD).replace("2926 ways", "he has 2926 ways"));
    let said = editor.order(ROAD, "‸he has", "Accept this section (");
    assert!(
        said.starts_with(
            "Nothing was written: it is not accepted. chapters/road.md:5:3: error: nobody has read"
        ),
        "{said}"
    );
    assert_eq!(book.contents(), before);
    editor.order(ROAD, "‸he has", "Accept this section: this Answer line does mean “2926 ways”");
    editor.wait_for(ROAD, <[Value]>::is_empty);
    assert!(book.read("snapshots/road/monk.ledger").contains("\nread as     2926 ways"));
}

#[test]
fn an_order_lapses_when_the_text_the_ledger_or_a_program_changes() {
    let book = Folder::book();
    let mut editor = editor(&book, 54);
    editor.type_in(FARM, &book.read(FARM).replace("long walk", "short walk"));
    let for_older_text = editor.action(FARM, "‸short", "Accept");
    editor.replace(FARM, "short walk", "short stroll");
    let (action, ledger) = (editor.action(FARM, "‸short", "Accept"), book.read(LEDGER));
    assert!(editor.run(&for_older_text).contains("can no longer be done"));

    book.write(LEDGER, "my own notes");
    assert!(editor.run(&action).starts_with(&format!("Nothing was written: {LEDGER}:1")));
    assert_eq!(book.read(LEDGER), "my own notes");

    book.write(LEDGER, &ledger);
    book.write("verify/farm/field.rs", "// Another method.");
    assert!(editor.run(&action).contains("field.rs has changed"));
    assert_eq!(book.read(LEDGER), ledger);
}

#[test]
fn an_excuse_keeps_out_of_a_string_and_away_from_a_label() {
    let folder = Folder::empty();
    let mut editor = editor(&folder, 54);
    const MARKER: &str = "verify: excuse 2+2=5: it is false on purpose";
    for (name, text, excused) in [
        (
            "a.typ",
            r#"#table(columns: 1, "2+2=5")"#,
            format!("// {MARKER}\n#table(columns: 1, \"2+2=5\")"),
        ),
        ("a.qmd", "$$2+2=5$$ {#eq-a}", format!("$$2+2=5$$ {{#eq-a}}<!-- {MARKER} -->")),
        ("a.md", "> $$\n> 2+2=5\n> $$\n", format!("> $$\n> 2+2=5\n> $$\n> <!-- {MARKER} -->\n")),
    ] {
        editor.type_in(name, text);
        assert_eq!(editor.apply(name, "=‸5", "Excuse"), NONE);
        assert_eq!(editor.text(name), excused);
    }
}

#[test]
fn a_new_number_that_is_no_fact_is_excused_and_then_accepted() {
    let book = Folder::book();
    let mut editor = editor(&book, 54);
    editor.type_in(
        FARM,
        &book.read(FARM).replace("$55-m$ stakes.", "$55-m$ stakes. It was bought in 1387."),
    );
    assert!(editor.order(FARM, "‸1387", "Accept").contains("farm.md:10:"));
    let marks = editor.apply(FARM, "‸1387", "Excuse 1387: it is a date");
    assert!(marks.len() == 1 && marks[0].contains("added number"), "{marks:?}");
    assert!(editor.order(FARM, "‸1387", "Accept").starts_with("Wrote"));
    editor.wait_for(FARM, <[Value]>::is_empty);
}

#[test]
fn an_action_is_never_made_from_a_check_that_another_file_has_outdated() {
    let folder = Folder::empty();
    folder.write("days.tex", "\\newcommand{\\days}{7}");
    let mut editor = editor(&folder, 54);
    assert_eq!(editor.type_in("a.tex", "\\input{days}$6\\times\\days=48$").len(), 1);
    editor.send_text("days.tex", "\\newcommand{\\days}{8}");
    assert_eq!(editor.titles("a.tex", "‸48"), NONE);
}

#[test]
fn an_order_lapses_when_the_rest_of_its_puzzle_changes_in_another_file() {
    const BACK: &str = "chapters/back.md";
    let book = Folder::book();
    book.replace(ROAD, "**Answer:** 2926 ways.", "How many?");
    book.write(BACK, "## The Monk's Puzzle\n\n**Answer:** 2926 ways.\n");
    let mut editor = editor(&book, 54);
    editor.type_in(ROAD, &book.read(ROAD));
    let action = editor.action(ROAD, "‸How many", "Accept");
    editor.type_in(BACK, &book.read(BACK).replace("**Answer", "There are 511 more.\n\n**Answer"));
    assert!(editor.run(&action).contains("can no longer be done"));
    assert!(editor.order(ROAD, "‸How many", "Accept").ends_with("Now save chapters/back.md."));
}

#[test]
fn a_sum_is_not_mended_by_spoiling_a_tied_number() {
    let book = Folder::field(54, "Round it is $4 \\times 54 = 216$.", &[]);
    let mut editor = editor(&book, 54);
    editor.type_in(FARM, &book.read(FARM).replace("times 54", "times 55"));
    assert!(!editor.titles(FARM, "‸216").iter().any(|title| title.starts_with("Write")));
}

#[test]
fn changed_numbers_are_tied_anew_one_at_a_time() {
    let book = Folder::field(54, "It has 6 gates. Then walk all of 216 yards.", &[("6", "gates")]);
    let mut editor = editor(&book, 54);
    let marks = editor.type_in(FARM, &book.read(FARM));
    editor.type_in(FARM, &book.read(FARM).replace("has 6", "has 500").replace("of 216", "of 1500"));
    editor.order(FARM, "‸500", "Keep this change, and tie 500 to “posts (1 of 3)”");
    editor.order(FARM, "‸1500", "Keep this change, and tie 1500 to “posts (3 of 3)”");
    assert_eq!(editor.type_in(FARM, &editor.text(FARM)), marks);
}

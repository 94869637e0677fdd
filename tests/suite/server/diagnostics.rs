//! The server's diagnostics are the messages of `verify check`, for text that is not saved.

use std::process::Command;

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{NONE, bytes, editor};
use crate::support::editor::Editor;
use crate::support::folder::{FARM, Folder, LEDGER, ROAD, Run};
use crate::support::seeded;

const SLIP: &str = "wrong arithmetic: it comes to 42, not 43";

/// A file's diagnostics as `verify check --format short` prints them, and the lines that it does print.
fn both(editor: &mut Editor, name: &str, check: &Run) -> [Vec<String>; 2] {
    let text = editor.text(name);
    let line = |it: &Value| {
        let before = &text[..bytes(&text, &it["range"]).start];
        let (line, column) =
            (before.matches('\n').count(), before.rsplit('\n').next().unwrap().chars().count());
        let severity = ["error", "warning", "note"][it["severity"].as_u64().unwrap() as usize - 1];
        format!(
            "{name}:{}:{}: {severity}: {}",
            line + 1,
            column + 1,
            it["message"].as_str().unwrap().replace('\n', " ")
        )
    };
    let printed = check.out.lines().filter(|line| line.starts_with(&format!("{name}:")));
    [
        editor.wait_for(name, |_| true).iter().map(line).sorted().collect(),
        printed.map(str::to_owned).sorted().collect(),
    ]
}

#[test]
fn any_manuscript_is_checked_though_it_was_never_saved() {
    let folder = Folder::empty();
    let mut editor = editor(&folder, 54);
    for (name, sum) in
        [("a b#é.md", "6 × 7 = 43"), ("a.tex", r"6 \times 7 = 43"), ("a.typ", "6 times 7 = 43")]
    {
        assert_eq!(editor.type_in(name, &format!("So ${sum}$.\n")), [format!("«{sum}» {SLIP}")]);
        assert_eq!(editor.replace(name, "43", "42"), NONE);
    }
    assert_eq!(folder.contents().len(), 1);
}

#[test]
fn ranges_are_right_after_any_characters_and_line_ends() {
    let folder = Folder::empty();
    let editor = std::cell::RefCell::new(editor(&folder, 54));
    let lead = r"\u{feff}?([a-zé😀𝑥字 ]{0,6}(\r\n|\n)){0,3}[a-zé😀字]{0,6}";
    proptest!(seeded(60), |(lead in lead)| {
        let marks = editor.borrow_mut().type_in("a.md", &format!("{lead}. So 6 × 7 = 43. 😀\r\n"));
        prop_assert_eq!(marks, [format!("«6 × 7 = 43» {SLIP}")]);
    });
}

#[test]
fn a_change_may_be_of_a_part_and_a_buffer_may_have_no_file() {
    let folder = Folder::empty();
    let mut editor = editor(&folder, 54);
    let document = json!({ "uri": "untitled:Untitled-1", "version": 1, "languageId": "latex", "text": "😀\r$6\\times7=42$" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let range =
        json!({ "start": { "line": 1, "character": 11 }, "end": { "line": 1, "character": 12 } });
    let changes = json!([{ "range": range, "text": "3" }]);
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": changes }),
    );
    let hover = editor.request(
        "textDocument/hover",
        json!({ "textDocument": document, "position": range["start"] }),
    );
    assert_eq!(hover["result"]["contents"]["value"], "wrong: it comes to 42, not 43");
}

#[test]
fn a_chapter_has_the_macros_of_its_root_as_the_editor_has_them() {
    let folder = Folder::empty();
    let root = "\\documentclass{book}\\newcommand{\\days}{7}\\begin{document}\\input{one}\n$1+1=3$\\end{document}";
    folder.write("main.tex", root);
    folder.write("one.tex", "");
    let mut editor = editor(&folder, 54);
    let chapter = "% !TEX root = main.tex\nSo $6\\times\\days=43$.";
    assert_eq!(editor.type_in("one.tex", chapter), [format!("«6\\times\\days=43» {SLIP}")]);
    editor.type_in("main.tex", &root.replace("{7}", "{8}"));
    editor.wait_for("one.tex", |it| it[0]["message"] == "wrong arithmetic: it comes to 48, not 43");
    editor.close("main.tex");
    editor.wait_for("one.tex", |it| it[0]["message"] == SLIP);
}

#[test]
fn a_chapter_is_held_to_its_ledgers_and_to_the_rest_of_its_book() {
    let book = Folder::book();
    let (road, back) = (book.read(ROAD), "chapters/back.md");
    book.write(
        ROAD,
        road.replace("**Answer:** 2926 ways.\n", "")
            .replace("# The Road", "# The Road\n\n1. Work out $6 \\times 7$."),
    );
    book.write(back, "# Answers\n\n1. 43\n\n## The Monk's Puzzle\n\n**Answer:** 2926 ways.\n");
    let includes = ["farm", "garden", "road", "back"]
        .map(|it| format!("{{{{< include chapters/{it}.md >}}}}\n\n"));
    for has_root in [false, true] {
        if has_root {
            book.write("book.md", includes.concat());
        }
        let mut editor = editor(&book, 54);
        for (name, old, new) in [
            (FARM, "two oaks", "three oaks"),
            (FARM, "=216", "=261"),
            (FARM, "long walk", "short walk"),
            (FARM, "| 2917", "| 2971"),
            (FARM, "field.svg", "feild.svg"),
            (FARM, "## Fair", "<!-- verify: pni -->\n\n## Fair"),
            (back, "2926", "2962"),
        ] {
            let saved = book.read(name);
            editor.type_in(name, &saved);
            editor.replace(name, old, new);
            book.replace(name, old, new);
            let [shown, printed] = both(&mut editor, name, &book.verify("check --format short"));
            assert!(!shown.is_empty(), "{new}");
            assert_eq!(shown, printed);
            assert_eq!(shown.concat().contains("42"), has_root && name == back, "{shown:?}");
            book.write(name, saved);
            editor.close(name);
        }
    }
}

#[test]
fn a_chapter_that_the_root_file_leaves_out_is_not_passed_as_a_draft() {
    let book = Folder::book();
    book.write(
        "book.md",
        "{{< include chapters/farm.md >}}\n\n{{< include chapters/garden.md >}}\n",
    );
    let marks = editor(&book, 54).type_in(ROAD, &book.read(ROAD));
    let says = "book.md does not print the section of road/monk at chapters/road.md:3";
    assert!(marks[0].starts_with(&format!("«## The Monk's Puzzle» {says}")), "{marks:?}");
    book.verify("check").is(1, says);
}

#[test]
fn an_include_is_read_when_it_has_been_made() {
    let folder = Folder::empty();
    let mut editor = editor(&folder, 54);
    assert!(editor.type_in("a.tex", "\\input{days}$6\\times\\days=43$")[0].contains("days.tex"));
    folder.write("days.tex", "\\newcommand{\\days}{7}");
    editor.wait_for("a.tex", |all| all[0]["message"] == SLIP);
}

#[test]
fn what_has_no_line_stands_at_the_puzzles_title() {
    let book = Folder::book();
    let mut editor = editor(&book, 54);
    editor.type_in(ROAD, &book.read(ROAD));
    let marks = editor.replace(ROAD, "**Answer:** 18,816.", "");
    assert!(
        marks.iter().any(|it| it.starts_with("«The Dyer's Puzzle» road/dyer has no Answer line")),
        "{marks:?}"
    );
}

#[test]
fn what_is_done_at_a_terminal_shows_without_a_keystroke() {
    let book = Folder::book();
    book.replace(FARM, "two oaks", "three oaks");
    let mut editor = editor(&book, 54);
    assert!(!editor.type_in(FARM, &book.read(FARM)).is_empty());
    book.verify("accept farm").is(0, "wrote");
    editor.wait_for(FARM, <[Value]>::is_empty);
    book.write(LEDGER, "nonsense");
    editor.wait_for(FARM, |all| {
        all.iter().any(|it| it["message"].as_str().unwrap().starts_with(LEDGER))
    });
}

#[test]
fn a_changed_program_leaves_only_the_arithmetic() {
    let book = Folder::book();
    let mut editor = editor(&book, 54);
    let wrong = book.read(FARM).replace("2,916 square", "2,961 square") + "\nSo 6 × 7 = 43.\n";
    assert_eq!(editor.type_in(FARM, &wrong).len(), 2);
    let hint = editor.action(FARM, "‸2,961", "Write");
    assert_eq!(hint["title"], "Write the computed value, 2,916");

    book.write("verify/farm/field.rs", "// Another method.");
    let marks = editor.marks_when(FARM, |all| all[0]["severity"] == 2);
    let says = "only the arithmetic is checked: verify/farm/field.rs has changed since this `verify` was built";
    assert!(marks[0].starts_with(&format!("«No. 17. The Farmer's Field» {says}")), "{marks:?}");
    assert_eq!(
        marks.iter().filter(|it| !it.contains(says)).collect_vec(),
        [&format!("«6 × 7 = 43» {SLIP}")]
    );
    assert_eq!(editor.at("hover", FARM, "‸2,961"), Value::Null);
    assert_eq!(editor.titles(FARM, "‸2,961"), NONE);
}

#[test]
fn another_book_gets_only_its_arithmetic_checked() {
    let book = Folder::book();
    book.replace("Cargo.toml", "\"sample\"", "\"other\"");
    let mut editor = editor(&book, 54);
    let marks =
        editor.type_in(ROAD, &(book.read(ROAD).replace("2926", "1") + "\nSo 6 × 7 = 43.\n"));
    assert!(
        marks[0].contains("holds the book `other`, and this program was built for `sample`"),
        "{marks:?}"
    );
    assert_eq!(marks[1..], [format!("«6 × 7 = 43» {SLIP}")]);
}

#[test]
fn our_own_book_gets_the_commands_messages_until_a_program_differs() {
    const NAME: &str = "chapters/canterbury.md";
    let book = Folder::with(&["Cargo.toml", "book.md", "chapters", "snapshots", "verify"]);
    let mut editor = Editor::start(Command::new(env!("CARGO_BIN_EXE_verify")), &book.path(""));
    assert_eq!(editor.type_in(NAME, &book.read(NAME)), NONE);
    book.write(NAME, book.read(NAME).replace('4', "5"));
    editor.send_text(NAME, &book.read(NAME));
    let [shown, printed] =
        both(&mut editor, NAME, &book.real("check --chapter canterbury --format short"));
    assert!(shown.len() > 20);
    assert_eq!(shown, printed);

    // A server that starts after the change knows of it too.
    book.write("verify/club/diffy.rs", book.read("verify/club/diffy.rs") + "// Changed.\n");
    let mut editor = Editor::start(Command::new(env!("CARGO_BIN_EXE_verify")), &book.path(""));
    assert!(editor.type_in(NAME, &book.read(NAME))[0].contains("verify/club/diffy.rs has changed"));
}

//! The table between two markers is rewritten only if it can be shown to be ours.

use std::process::Command;

use super::safe_writes::refuses;
use crate::support::folder::Folder;

const EDITED: &str = "this table has been edited";
const HOW_TO_EMPTY: &str = "delete every line between this marker and its `end`";

/// A file that asks for a table, and holds this in its place.
fn fence(name: &str, table: &str, inside: &str) -> String {
    let (open, close) = match name {
        "a.tex" => ("%", ""),
        "a.typ" => ("//", ""),
        _ => ("<!--", " -->"),
    };
    format!("{open} verify: table {table}{close}\n{inside}{open} verify: end{close}\n")
}

/// A folder with one file, which holds the sealed table of the field's sides.
fn filled(name: &str) -> Folder {
    let folder = Folder::empty();
    folder.write(name, fence(name, "farm/field: sides", ""));
    folder.verify(&format!("update {name}")).is(0, "wrote");
    folder
}

fn seal_line(text: &str) -> &str {
    text.split_inclusive('\n').find(|line| line.contains("Version 2, seal ")).unwrap()
}

#[test]
fn an_edit_is_shown_and_never_written_over() {
    for (name, after, typed) in [
        ("a.md", "| 1 | 1 |\n", "| 2 | 4 |"),
        ("a.txt", "| 1 | 1 |\n", "| 2 | 4 |"),
        ("a.tex", "1 & 1 \\tabularnewline\n", "% Ask Ann."),
        ("a.typ", "\"1\", \"1\",\n", "\"2\", \"4\","),
    ] {
        let folder = filled(name);
        folder.replace(name, after, &format!("{after}{typed}\n"));
        let edited = folder.read(name);
        for (side, command) in itertools::iproduct!([54, 55], ["update", "update --check", "check"])
        {
            let run = folder.at_side(side, &format!("{command} {name}"));
            run.is(1, EDITED).is(1, &format!("+ {typed}\n")).is(1, HOW_TO_EMPTY);
            assert_eq!(folder.read(name), edited);
        }
    }
}

#[test]
fn words_typed_into_the_seal_are_an_edit_too() {
    let folder = filled("a.md");
    folder.replace("a.md", ". -->", ". Ask Ann. -->");
    refuses(&folder, "update a.md", 1, "Ask Ann.");
}

#[test]
fn the_authors_own_table_is_refused() {
    let folder = Folder::empty();
    folder.write("a.md", fence("a.md", "garden", "\n| Mine |\n|---|\n| 1 |\n\n"));
    refuses(&folder, "update a.md", 1, "+ | Mine |");
    folder.verify("check a.md").is(1, "this table has no seal").is(1, HOW_TO_EMPTY);
}

#[test]
fn a_seal_outlasts_line_ends_indents_and_padding() {
    type Change = fn(&str) -> String;
    let changes: [(&str, Change); 7] = [
        ("a.md", |text| text.replace('\n', "\r\n")),
        ("a.md", |text| text.lines().map(|line| format!("> {line}\n")).collect()),
        ("a.md", |text| format!("- {}", text.replace('\n', "\n  "))),
        ("a.md", |text| text.replace("| 1 | 1 |", "|1   |1|").replace("---:", "------:")),
        ("a.md", |text| text.replace(" Version", "\nVersion")),
        ("a.tex", |text| text.replace(" & ", "\n\t& ").replace('\n', "\r\n")),
        ("a.typ", |text| text.replace("\", \"", "\",\n    \"")),
    ];
    for (name, change) in changes {
        let folder = filled(name);
        folder.write(name, change(&folder.read(name)));
        refuses(&folder, &format!("update {name}"), 0, "up to date");
        folder.at_side(55, &format!("check {name}")).is(1, "this table is stale");
        folder.at_side(55, &format!("update {name}")).is(0, "3025");
        folder.at_side(55, &format!("check {name}")).is(0, "");
    }
}

#[test]
fn a_table_without_its_seal_is_ours_only_while_it_is_right() {
    let folder = filled("a.md");
    let sealed = folder.read("a.md");
    folder.replace("a.md", seal_line(&sealed), "");
    folder.at_side(55, "update a.md").is(1, "has no seal").is(1, "- | 55 | 3025 |");
    folder.verify("check a.md").is(0, "");
    folder.verify("update a.md").is(0, "wrote");
    assert_eq!(folder.read("a.md"), sealed);

    folder.write("a.md", fence("a.md", "farm/field: sides", seal_line(&sealed)));
    folder.verify("update a.md").is(0, "wrote");
    assert_eq!(folder.read("a.md"), sealed);
}

#[test]
fn a_merge_is_mended_only_if_it_leaves_a_whole_table() {
    let folder = filled("a.md");
    let ours = folder.read("a.md");
    folder.at_side(55, "update a.md").is(0, "wrote");
    let theirs = folder.read("a.md");
    let [our_seal, their_seal] = [&ours, &theirs].map(|text| seal_line(text));

    let conflict = format!("<<<<<<< ours\n{our_seal}=======\n{their_seal}>>>>>>> theirs\n");
    folder.write("a.md", ours.replace(our_seal, &conflict));
    refuses(&folder, "update a.md", 1, "+ =======");
    for seals in [their_seal.to_owned(), format!("{their_seal}{our_seal}")] {
        folder.write("a.md", ours.replace(our_seal, &seals));
        folder.verify("update a.md").is(0, "wrote");
        assert_eq!(folder.read("a.md"), ours);
    }
}

#[test]
fn what_a_release_stored_passes_and_is_taken_over() {
    let folder = Folder::copy_of("tests/released/fences");
    for name in ["first.md", "first.tex", "second.md", "second.tex", "second.typ"] {
        let stored = folder.read(name);
        folder.verify(&format!("check {name}")).is(0, "");
        folder.at_side(55, &format!("update {name}")).is(1, HOW_TO_EMPTY);
        folder.replace(name, "Fair Shares", "Fairer Shares");
        refuses(&folder, &format!("update {name}"), 1, "Fairer Shares");

        folder.write(name, stored);
        folder.verify(&format!("update {name}")).is(0, "wrote");
        folder.at_side(55, &format!("update {name}")).is(0, "3025 square yards");
    }
}

#[test]
fn a_seal_that_was_stored_still_fits() {
    let folder = Folder::copy_of("tests/released/fences");
    for name in ["sealed.md", "sealed.tex", "sealed.typ"] {
        folder.at_side(55, &format!("update {name}")).is(0, "3025");
    }
}

#[test]
fn a_table_in_another_encoding_is_checked_and_not_rewritten() {
    let folder = filled("a.md");
    let right = format!("Café.\n\n{}", folder.read("a.md"));
    let utf_16: fn(&str) -> Vec<u8> =
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1: fn(&str) -> Vec<u8> = |text| text.chars().map(|c| c as u8).collect();
    for (encode, flag, status) in [(utf_16, "", 1), (latin_1, "--encoding latin1", 2)] {
        let check = format!("check a.md {flag}");
        folder.write("a.md", encode(&right));
        folder.verify(&check).is(0, "");
        folder.at_side(55, &check).is(1, "this table is stale").is(1, "save the file as UTF-8");
        folder.at_side(55, "update a.md").is(status, "save the file as UTF-8");
        assert_eq!(std::fs::read(folder.path("a.md")).unwrap(), encode(&right));

        folder.write("a.md", encode(&right.replace("2916", "2961")));
        folder.verify(&check).is(1, "+ | 54 | 2961 |");
        refuses(&folder, "update a.md", status, "");
    }
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn a_table_in_pandocs_copy_is_checked_by_what_it_prints() {
    let folder = Folder::empty();
    folder.write("a.md", fence("a.md", "", ""));
    folder.verify("update a.md").is(0, "wrote");
    for name in ["b.html", "b.epub"] {
        folder.run(Command::new("pandoc").args(["a.md", "--mathml", "-o", name])).is(0, "");
        folder.verify(&format!("check {name}")).is(0, "");
        for command in ["check", "update"] {
            let run = folder.at_side(55, &format!("{command} {name}"));
            run.is(1, "does not print what is computed").is(1, "+ 2916 square yards");
        }
    }
}

#[test]
fn a_table_that_white_space_has_broken_is_stale() {
    for name in ["a.tex", "a.typ", "a.md"] {
        let folder = filled(name);
        let (sound, seal) = (folder.read(name), seal_line(&folder.read(name)).to_owned());
        let broken = match name {
            "a.md" => sound.replace("\n|", "\n    |"),
            _ => sound.replace(&seal, &seal.replace('\n', " ")),
        };
        folder.write(name, broken);
        folder.verify(&format!("check {name}")).is(1, "this table is stale");
        folder.verify(&format!("update {name}")).is(0, "wrote");
        assert_eq!(folder.read(name), sound);
    }
}

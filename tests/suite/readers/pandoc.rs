//! One chapter in each form that pandoc can give it.

use std::process::Command;

use crate::support::folder::{Folder, ROOT};

/// The verdict on each Answer line and relation, and what it was compared with.
fn verdicts(folder: &Folder, name: &str) -> Vec<String> {
    let result = folder.real(&format!("check {name} --format json")).is(1, "").json();
    let claims =
        result["claims"].as_array().unwrap().iter().filter(|claim| claim["kind"] != "number");
    claims
        .map(|claim| format!("{} {} {}", claim["kind"], claim["verdict"], claim["computed"]))
        .collect()
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn a_chapter_gets_the_same_verdicts_in_every_form() {
    let folder = Folder::empty();
    let chapter = std::fs::read_to_string(format!("{ROOT}/chapters/canterbury.md")).unwrap();
    folder.write("a.md", chapter.split("## Answers").next().unwrap());
    folder.replace("a.md", "**Answer:** ", "**Answer:** 9");
    folder.replace("a.md", "&= ", "&= 1+");
    let expected = verdicts(&folder, "a.md");
    assert_eq!(expected.iter().filter(|verdict| verdict.contains("wrong")).count(), 2);
    let forms = [
        ("latex", "b.tex"),
        ("typst", "b.typ"),
        ("gfm", "b.md"),
        ("docx", "b.docx"),
        ("epub", "b.epub"),
        ("html", "b.html"),
    ];
    for (form, name) in forms {
        folder
            .run(Command::new("pandoc").args([
                "a.md",
                "--standalone",
                "--mathml",
                "--to",
                form,
                "--output",
                name,
            ]))
            .is(0, "");
        assert_eq!(verdicts(&folder, name), expected, "{form}");
    }
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn the_title_page_of_a_word_file_is_read() {
    let folder = Folder::empty();
    let styles =
        ["Title", "Subtitle", "Author", "Author", "Date", "Abstract", "Abstract", "Normal"];
    let paragraphs = styles.iter().zip(1..).map(|(style, number)| {
        format!("::: {{custom-style={style}}}\nSo ${number} \\times 1 = 9$.\n:::\n\n")
    });
    folder.write("a.md", paragraphs.collect::<String>());
    folder.run(Command::new("pandoc").args(["a.md", "--output", "b.docx"])).is(0, "");
    let expected = (1..=styles.len()).map(|number| format!(r#""arithmetic" "wrong" "{number}""#));
    assert_eq!(verdicts(&folder, "b.docx"), expected.collect::<Vec<_>>());
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn an_open_document_file_is_read() {
    let folder = Folder::empty();
    folder.write("a.md", "So 2^10^ = 1024, ~~1 + 1 = 3~~ and $\\frac12 + \\frac13 = \\frac25$.");
    folder.run(Command::new("pandoc").args(["a.md", "--output", "b.odt"])).is(0, "");
    assert_eq!(
        verdicts(&folder, "b.odt"),
        [r#""arithmetic" "confirmed" "1024""#, r#""arithmetic" "wrong" "5/6""#]
    );
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn the_manuals_command_makes_a_book_with_its_figures() {
    let folder = Folder::with(&["chapters", "docs/publishing.md", "verify/main.rs"]);
    let manual = folder.read("docs/publishing.md");
    let command = manual.lines().find(|line| line.starts_with("pandoc ")).unwrap();
    let run = folder.run(Command::new("sh").args(["-c", command])).is(0, "");
    assert!(run.err.lines().all(|line| line.contains("--mathml")), "{}", run.err);
    let page = folder.read("book.html");
    assert!(
        page.contains("<math") && page.contains("image/svg+xml") && !page.contains("src=\"figures")
    );
}

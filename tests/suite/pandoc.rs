//! One chapter in each form that pandoc can give it.

use std::process::Command;

use crate::workshop::{ROOT, Workshop};

/// The verdict on each Answer line and relation, and what it was compared with.
fn verdicts(workshop: &Workshop, name: &str) -> Vec<String> {
    let result = workshop.real(&format!("check {name} --format json")).is(1, "").json();
    let claims =
        result["claims"].as_array().unwrap().iter().filter(|claim| claim["kind"] != "number");
    claims
        .map(|claim| format!("{} {} {}", claim["kind"], claim["verdict"], claim["computed"]))
        .collect()
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn a_chapter_gets_the_same_verdicts_in_every_form() {
    let workshop = Workshop::empty();
    let chapter = std::fs::read_to_string(format!("{ROOT}/chapters/canterbury.md")).unwrap();
    workshop.write("a.md", chapter.split("## Answers").next().unwrap());
    workshop.replace("a.md", "**Answer:** ", "**Answer:** 9");
    workshop.replace("a.md", "&= ", "&= 1+");
    let expected = verdicts(&workshop, "a.md");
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
        workshop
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
        assert_eq!(verdicts(&workshop, name), expected, "{form}");
    }
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn the_title_page_of_a_word_file_is_read() {
    let workshop = Workshop::empty();
    let styles =
        ["Title", "Subtitle", "Author", "Author", "Date", "Abstract", "Abstract", "Normal"];
    let paragraphs = styles.iter().zip(1..).map(|(style, number)| {
        format!("::: {{custom-style={style}}}\nSo ${number} \\times 1 = 9$.\n:::\n\n")
    });
    workshop.write("a.md", paragraphs.collect::<String>());
    workshop.run(Command::new("pandoc").args(["a.md", "--output", "b.docx"])).is(0, "");
    let expected = (1..=styles.len()).map(|number| format!(r#""arithmetic" "wrong" "{number}""#));
    assert_eq!(verdicts(&workshop, "b.docx"), expected.collect::<Vec<_>>());
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn an_open_document_file_is_read() {
    let workshop = Workshop::empty();
    workshop.write("a.md", "So 2^10^ = 1024, ~~1 + 1 = 3~~ and $\\frac12 + \\frac13 = \\frac25$.");
    workshop.run(Command::new("pandoc").args(["a.md", "--output", "b.odt"])).is(0, "");
    assert_eq!(
        verdicts(&workshop, "b.odt"),
        [r#""arithmetic" "confirmed" "1024""#, r#""arithmetic" "wrong" "5/6""#]
    );
}

#[test]
#[ignore = "it needs pandoc 3; .ci/run installs that, and runs it"]
fn the_manuals_command_makes_a_book_with_its_figures() {
    let workshop = Workshop::with(&["chapters", "docs/publishing.md", "verify/main.rs"]);
    let manual = workshop.read("docs/publishing.md");
    let command = manual.lines().find(|line| line.starts_with("pandoc ")).unwrap();
    let run = workshop.run(Command::new("sh").args(["-c", command])).is(0, "");
    assert!(run.err.lines().all(|line| line.contains("--mathml")), "{}", run.err);
    let page = workshop.read("book.html");
    assert!(
        page.contains("<math") && page.contains("image/svg+xml") && !page.contains("src=\"figures")
    );
}

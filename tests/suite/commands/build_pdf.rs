//! The PDF of `verify build`.

use std::process::Command;

use itertools::Itertools;

use super::root_file::{by_reference, latex_book};
use crate::support::folder::Folder;

const BUILD: &str = "build --format pdf";
const ANSWERS: [&str; 12] = [
    "2916",
    "7, 1, 2/3 and A",
    "2917",
    "Answer: 9.",
    "Answer: 10.",
    "2926 ways",
    "18,816",
    "he walks round the source",
    "by the eye",
    "7 coins to the Miller and 1 to the Weaver",
    "A, B, C, D and E",
    "Answer: 16.",
];

fn text_of(book: &Folder) -> String {
    let run = book.run(Command::new("pdftotext").args(["-layout", "book.pdf", "-"])).is(0, "");
    assert_eq!(run.err, "");
    run.out.split_whitespace().join(" ").replace("2,916", "2916")
}

/// Builds the book, which must gain the PDF and nothing else.
fn built(book: &Folder) -> String {
    let before = book.contents();
    book.verify(BUILD).is(0, "Wrote book.pdf");
    let gained = book.contents().into_iter().filter(|file| !before.contains(file));
    assert!(gained.map(|(_, path)| path).exactly_one().is_ok_and(|it| it.ends_with("book.pdf")));
    let text = text_of(book);
    for answer in ANSWERS {
        assert!(text.contains(answer), "{answer} is not in {text}");
    }
    text
}

fn typst_book() -> Folder {
    let book = latex_book(|number| format!("\\subsection*{{Solution {number}}}"));
    let mut text = String::new();
    for name in ["questions", "others", "solutions"].map(|it| format!("chapters/{it}.tex")) {
        for line in book.read(&name).lines() {
            text += &match line.split(['{', '}']).nth(1) {
                Some(title) if line.contains("label") => format!("= {title}\n"),
                Some(title) => format!("#heading(numbering: none)[{title}]\n"),
                None => format!("{line}\n"),
            };
        }
        std::fs::remove_file(book.path(name)).unwrap();
    }
    std::fs::remove_file(book.path("book.tex")).unwrap();
    book.write("chapters/all.typ", text);
    book.write("book.typ", "#set heading(numbering: \"1\")\n#include \"chapters/all.typ\"\n");
    book.verify("update").is(0, "");
    book
}

#[test]
fn a_failing_book_makes_nothing() {
    let book = Folder::book();
    book.replace("chapters/road.md", "2926", "2962");
    let before = book.contents();
    book.verify(BUILD).is(1, "Nothing was built");
    assert_eq!(book.contents(), before);
}

#[test]
fn a_missing_program_or_root_file_is_named() {
    let without_programs = |book: &Folder| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sample-book"));
        book.run(command.args(BUILD.split(' ')).env("SIDE", "54").env("PATH", book.path("none")))
    };
    without_programs(&Folder::book()).is(2, "pandoc.org/installing");
    without_programs(&typst_book()).is(2, "`typst`, and none is on the PATH; install");
    without_programs(&latex_book(by_reference)).is(2, "install TeX Live");

    let book = Folder::book();
    book.write("chapters/preface.tex", "Welcome.\n");
    book.verify(BUILD).is(2, "add book.tex");
}

#[test]
fn a_file_that_we_did_not_make_is_kept() {
    for (book, name, text) in [
        (Folder::book(), "book.pdf", "%PDF-1.7 a scan"),
        (latex_book(by_reference), "scan.pdf", "%PDF-1.7 a scan"),
        (latex_book(by_reference), "book.pdf", "my notes"),
    ] {
        book.write(name, text);
        book.verify(&format!("build --output {name}")).is(2, "not written over");
        assert_eq!(book.read(name), text);
    }
}

#[test]
#[ignore = "it needs pandoc 3, typst and pdftotext; .ci/run installs those, and runs it"]
fn markdown_has_its_solutions_and_answers_at_the_back() {
    let book = Folder::book();
    built(&book);
    std::fs::remove_file(book.path("book.pdf")).unwrap();
    let chapters =
        ["farm", "garden", "road"].map(|it| format!("{{{{< include chapters/{it}.md >}}}}"));
    let opening = "---\ntitle: 'A #panic() Title'\nauthor: [Ann, 'B \"] \\ C']\nhost: '*Harry* #x'\n---\n\n\
        Thanks to {{< meta host >}}.[^a] H<sub>x</sub>O $\\newcommand{\\mine}{\\alpha}$ $\\mine$\n\n\
        - first\n- second\n\n[^a]: A note.\n\n";
    book.write("book.md", opening.to_owned() + &chapters.join("\n\n"));
    book.verify("update").is(0, "");
    let text = built(&book);
    for words in ["A #panic() Title", "Thanks to *Harry* #x.", "A note.", "𝛼", "• second"] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
    let (questions, back) = text.split_at(text.rfind("Solution on page").unwrap());
    assert!(questions.contains("A field is 54 yards") && back.contains("Its fence is"));
    assert!(ANSWERS.iter().all(|answer| !questions.contains(answer)), "{questions}");
    assert!(back.contains("No. 17. The Farmer’s Field Puzzle on page 3"), "{back}");
    assert_eq!([back.matches("2917").count(), back.matches("2926").count()], [2, 2], "{back}");
    book.verify(BUILD).is(0, "Wrote book.pdf");
}

#[test]
#[ignore = "it needs pdflatex, typst and pdftotext; .ci/run installs those, and runs it"]
fn latex_and_typst_have_every_answer() {
    built(&typst_book());

    let book = latex_book(by_reference);
    book.replace("book.tex", "\\input{values}", "\\usepackage{graphicx}\\input{values}");
    book.replace(
        "book.tex",
        "\\input{chapters/others}",
        "\\tableofcontents\\include{chapters/others}",
    );
    let figures = "\\includegraphics{chapters/figures/farm/field}\
        \\includegraphics{chapters/figures/farm/field.pdf}\\end{document}";
    book.replace("book.tex", "\\end{document}", figures);
    let text = built(&book);
    assert!(text.contains("Solution to 7") && text.contains("Contents 1 The Monk"), "{text}");
}

#[test]
#[ignore = "it needs pdflatex and pdftotext; .ci/run installs those, and runs it"]
fn a_long_latex_table_has_its_heading_on_every_page() {
    let book = latex_book(by_reference);
    book.replace("book.tex", "\\input{values}", "\\setlength{\\textheight}{5cm}\\input{values}");
    book.replace(
        "book.tex",
        "\\end{document}",
        "\\newpage\\input{chapters/tables/road}\\end{document}",
    );
    book.verify(BUILD).is(0, "Wrote book.pdf");
    let text = book.run(Command::new("pdftotext").args(["-layout", "book.pdf", "-"])).out;
    let pages =
        text.split_terminator('\u{c}').skip_while(|it| !it.contains("rmed by")).collect_vec();
    assert!(pages.len() > 1 && pages.iter().all(|it| it.matches("rmed by").count() == 1), "{text}");
}

#[test]
#[ignore = "it needs pandoc 3, pdflatex and typst; .ci/run installs those, and runs it"]
fn a_typesetters_error_has_its_place_and_keeps_the_old_pdf() {
    for (book, file, fault) in [
        (latex_book(by_reference), "chapters/others.tex", "\\nonesuch"),
        (typst_book(), "chapters/all.typ", "#v(\"far\")"),
        (Folder::book(), "chapters/road.md", "![](broken.png)"),
        (Folder::book(), "chapters/road.md", "$\\nonesuch$"),
    ] {
        book.verify(BUILD).is(0, "Wrote book.pdf");
        book.write("chapters/broken.png", "no picture");
        book.write(file, format!("{fault}\n\n{}", book.read(file)));
        let before = book.contents();
        book.verify(BUILD).is(2, &format!("{file}:1:"));
        assert_eq!(book.contents(), before);
    }
}

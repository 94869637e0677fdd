//! The book that is built into the program, checked and made outside its checkout.

use std::process::Command;

use super::root_file::{by_reference, latex_book};
use crate::support::folder::{Folder, ROOT, Run, SAMPLE};

const MARKDOWN: [&str; 3] = ["book.md", "chapters/farm.md", "chapters/road.md"];
const LATEX: [&str; 4] =
    ["book.tex", "chapters/questions.tex", "chapters/others.tex", "chapters/solutions.tex"];
const UNHELD: &str = " The question and the working were not compared with a reviewed copy, so a wrong word or number in them may have gone unnoticed.";

/// The sample book, with a title, its chapters in another order, and a generated table.
fn markdown_book() -> Folder {
    let book = Folder::book();
    let includes = ["road", "garden", "tables/garden", "farm", "tables/answers"]
        .map(|it| format!("{{{{< include chapters/{it}.md >}}}}\n\n"));
    book.write("book.md", "---\ntitle: Odds and Ends\n---\n\n".to_owned() + &includes.concat());
    book.replace("chapters/road.md", "## The Dyer's", "## No. 5. The Dyer's");
    for command in ["update", "accept"] {
        book.verify(command).is(0, "");
    }
    book
}

/// Runs the program in a folder, as if `book!` had listed these files of a checkout.
fn installed(book: &Folder, listed: &[&str], here: &Folder, arguments: &str) -> Run {
    let files = Folder::empty();
    listed.iter().for_each(|name| files.write(name, std::fs::read(book.path(name)).unwrap()));
    let mut command = Command::new(SAMPLE);
    command.args(arguments.split(' ')).env("BUILT_IN", files.path(""));
    here.run(&mut command)
}

#[test]
fn its_web_edition_is_the_checkouts_and_says_that_no_ledger_was_read() {
    let (book, here) = (markdown_book(), Folder::empty());
    book.verify("build --format html").is(0, "Wrote");
    installed(&book, &MARKDOWN, &here, "build --format html").is(0, "Wrote book.html");
    assert_eq!(here.path("").read_dir().unwrap().count(), 1);
    let page = here.read("book.html");
    assert!(page.contains("Odds and Ends") && page.contains("data:image/svg+xml"));
    assert_eq!(page.matches(UNHELD).count(), 12);
    assert_eq!(page.replace(UNHELD, ""), book.read("book.html"));
}

#[test]
fn a_checkouts_edition_says_so_of_just_the_puzzle_that_has_no_ledger() {
    let book = Folder::book();
    std::fs::remove_file(book.path("snapshots/farm/field.ledger")).unwrap();
    book.verify("build --format html").is(0, "Wrote");
    assert_eq!(book.read("book.html").matches(UNHELD).count(), 1);
}

#[test]
fn its_root_file_gives_the_order_and_the_numbers() {
    for (book, listed) in [(markdown_book(), &MARKDOWN[..]), (latex_book(by_reference), &LATEX)] {
        let list = installed(&book, listed, &Folder::empty(), "list").is(0, "No. ").out;
        assert!(list.starts_with("road/monk"), "{list}");
        assert_eq!(list, book.verify("list").out);
    }
}

#[test]
fn its_values_are_found_afresh_even_if_a_copy_is_listed() {
    let (book, here) = (latex_book(by_reference), Folder::empty());
    book.replace("chapters/others.tex", "2916", "\\farmFieldArea{}");
    installed(&book, &LATEX, &here, "check").is(0, "Passed");
    book.at_side(55, "update").is(0, "wrote values.tex");
    installed(&book, &[&LATEX[..], &["values.tex"]].concat(), &here, "check").is(0, "Passed");
}

#[test]
fn a_misprint_in_it_makes_nothing() {
    let (book, here) = (markdown_book(), Folder::empty());
    book.replace("chapters/road.md", "18,816", "18,861");
    installed(&book, &MARKDOWN, &here, "build").is(1, "chapters/road.md:9").is(1, "Nothing was");
    assert_eq!(here.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn an_include_that_is_not_built_in_is_named_and_is_not_taken_from_the_folder() {
    let (book, here) = (latex_book(by_reference), Folder::empty());
    here.write(LATEX[3], book.read(LATEX[3]));
    let message = "chapters/solutions.tex is not read: it is not built into this program; check and build the book in its checkout";
    for command in ["check", "build"] {
        installed(&book, &LATEX[..3], &here, command).is(1, message);
    }
}

#[test]
fn a_picture_that_is_not_built_in_stops_only_the_build() {
    let (book, here) = (markdown_book(), Folder::empty());
    book.write("chapters/map.png", std::fs::read(format!("{ROOT}/docs/book-page.png")).unwrap());
    book.replace("chapters/road.md", "# The Road\n", "# The Road\n\n![A map.](map.png)\n");
    for command in ["check", "proof"] {
        installed(&book, &MARKDOWN, &here, command).is(0, "Passed");
    }
    assert!(here.read("proof.html").contains("data:image/svg+xml"));
    installed(&book, &MARKDOWN, &here, "build")
        .is(2, "chapters/road.md:3: map.png cannot be shown: it is not built into");
    let listed = [&MARKDOWN[..], &["chapters/map.png"]].concat();
    installed(&book, &listed, &here, "build --format html").is(0, "Wrote");
    assert!(here.read("book.html").contains("data:image/png"));
}

#[test]
fn with_no_root_file_it_is_the_chapters_and_then_the_other_manuscripts() {
    let (book, here) = (Folder::book(), Folder::empty());
    book.write("chapters/after.md", "# Afterword\n\nSo $6\\times7=43$.\n");
    installed(&book, &["chapters/farm.md"], &here, "check").is(0, "No root file is built in");
    installed(&book, &["chapters/after.md", "chapters/farm.md"], &here, "check").is(1, "not 43");
}

#[test]
fn the_commands_that_edit_the_list_keep_its_other_files() {
    let book = Folder::book();
    let others = "{\n    \"book.md\",\n    \"art/odds, ends: 1.png\",\n";
    book.replace("verify/main.rs", "{\n", others);
    let before = book.read("verify/main.rs");
    for command in ["test", "new chapter inn", "remove inn/", "move dyer garden"] {
        book.commit();
        book.verify(command).is(0, "");
        assert!(book.read("verify/main.rs").contains(others), "{command}");
        book.write("notes.txt", command);
    }
    assert_eq!(book.read("verify/main.rs"), before);
}

#[test]
#[ignore = "it needs the typesetters; .ci/run installs them, and runs it"]
fn its_pdf_is_the_checkouts() {
    let latex = latex_book(by_reference);
    latex.replace("book.tex", "\\begin{document}", "\\usepackage{graphicx}\\begin{document}");
    let figure = "each way.\n\n\\includegraphics{chapters/figures/farm/field}";
    latex.replace("chapters/others.tex", "each way.", figure);
    let pages = |folder: &Folder| {
        folder.run(Command::new("pdftoppm").args(["-r", "30", "book.pdf", "page"])).is(0, "");
        let images = folder.contents().into_iter();
        let images = images.filter(|(_, path)| path.extension().is_some_and(|end| end == "ppm"));
        images.map(|(bytes, _)| bytes).collect::<Vec<_>>()
    };
    for (book, listed) in [(markdown_book(), &MARKDOWN[..]), (latex, &LATEX)] {
        let here = Folder::empty();
        book.verify("build --format pdf").is(0, "Wrote");
        installed(&book, listed, &here, "build").is(0, "Wrote book.html.\nWrote book.pdf");
        assert!(pages(&here).len() > 1 && pages(&here) == pages(&book));
        here.write("book.pdf", "%PDF-1.7 of my own");
        installed(&book, listed, &here, "build").is(2, "not written over");
    }
}

#[test]
#[ignore = "it needs pdflatex; .ci/run installs that, and runs it"]
fn a_file_that_only_the_typesetter_reads_is_named() {
    let book = latex_book(by_reference);
    book.replace("book.tex", "\\begin{document}", "\\usepackage{ourstyle}\\begin{document}");
    installed(&book, &LATEX, &Folder::empty(), "build --format pdf")
        .is(2, "ourstyle.sty")
        .is(2, "build it in its checkout");
}

//! A new book in each markup passes its tests, takes a second puzzle, and prints its answers.

use std::process::Command;

use itertools::Itertools;

use super::guide::{from_the_guide, wait_for_turn};
use crate::support::folder::{Folder, ROOT, SAMPLE};

#[test]
#[ignore = "it compiles other projects and needs the typesetters; .ci/run runs it"]
fn a_new_book_in_each_markup_becomes_a_pdf_with_every_answer() {
    let _turn = wait_for_turn();
    for (flag, end) in [(None, "md"), (Some("--latex"), "tex"), (Some("--typst"), "typ")] {
        let book = Folder::empty();
        let arguments = ["new", "book", "--solutions-at-back", "--library", ROOT];
        book.run(Command::new(SAMPLE).args(arguments).args(flag)).is(0, "cargo test");
        let cargo = |arguments: &str| book.run(&mut book.cargo_command(arguments));
        cargo("test --test book").is(0, "3 passed");
        cargo("run -- new puzzle welcome/toasts").is(0, "Next:");
        let program = from_the_guide("rust", 0).replace("Handshakes", "Toasts");
        book.write("verify/welcome/toasts.rs", program.replace("= 12", "= 20"));
        book.replace(&format!("chapters/welcome.{end}"), "goes here", "is of 20 guests");
        book.replace(&format!("chapters/solutions.{end}"), "not yet known", "190 handshakes");
        for command in ["update", "accept", "build"] {
            cargo(&format!("run -- {command}")).is(0, "");
        }
        let pages = book.run(Command::new("pdftotext").args(["book.pdf", "-"])).is(0, "");
        let text = pages.out.split_whitespace().join(" ");
        for answer in ["66 handshakes", "190 handshakes"] {
            assert!(text.contains(&format!("Answer: {answer}")), "{end}: {text}");
        }
    }
}

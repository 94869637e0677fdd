//! Runs the whole puzzles that `docs/toolbox.md` shows, and checks that each file here has the same
//! code as that page.

mod bill;
mod cryptarithm;
mod nim;
mod riders;
mod sudoku;

use verify::internal::{Book, Entry};
use verify::prelude::{Known, Puzzle};

use crate::sample::puzzles::chapter;

const MANUAL: &str = include_str!("../../../../docs/toolbox.md");

fn is_sound(entry: Entry, known: &[Known], source: &str, answer: &str) {
    let (_opening_comment, code) = source.split_once("\n\n").unwrap();
    assert!(MANUAL.contains(&format!("```rust\n{code}```")), "the manual has another text");
    let book = Book::new(vec![chapter("examples", "", vec![entry])]);
    let entry = book.entries().next().unwrap();
    let report = book.solved(entry).to_string();
    assert!(report.contains(answer) && report.contains("found twice"), "{report}");
    assert!(!report.contains("failed"), "{report}");
    for known in known {
        assert_eq!(known.failure(&book, entry), None);
    }
}

macro_rules! examples {
    ($($file:ident::$puzzle:ident gives $answer:literal;)*) => {$(
        #[test]
        fn $file() {
            let source = include_str!(concat!(stringify!($file), ".rs"));
            is_sound($file::entry(), <$file::$puzzle as Puzzle>::KNOWN, source, $answer);
        }
    )*};
}

examples! {
    riders::Riders gives "mule";
    sudoku::Sudoku gives "4 2 3 | 5 1 6";
    nim::Nim gives "3 winning moves";
    bill::Draper gives "£1 8s. 1½d.";
    cryptarithm::Cryptarithm gives "819, 9219, 10038";
}

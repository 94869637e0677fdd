//! The rules that every report must keep.

use verify::internal::{Book, Entry};
use verify::prelude::*;

use crate::test_book::chapter;

#[derive(Parser)]
struct Faulty<const FAULT: u8> {}

impl<const FAULT: u8> Puzzle for Faulty<FAULT> {
    const TITLE: &str = "Faulty";

    fn solve(&self) -> Result<Report> {
        let report = Report::by("guessing").answer("ways", 5);
        Ok(match FAULT {
            0 => report.agrees("counting", 5, 6),
            1 => report,
            2 => report.agrees_if(false, "counting", 5, || 5),
            3 => report.agrees("counting", 5, 5).fact("ways", 6),
            4 => report.agrees("loose bounds", 5, Interval::between(whole(4), whole(6))),
            5 => report.fact("overflow", std::hint::black_box(u8::MAX) + FAULT),
            _ => bail!("not solved yet"),
        })
    }
}

fn failure<const FAULT: u8>() -> String {
    let book = Book::new(vec![chapter("a", vec![Entry::puzzle::<Faulty<FAULT>>("a/faulty.rs")])]);
    let report = book.solved(book.find("faulty").unwrap()).to_string();
    report.lines().find(|line| line.starts_with("  failed")).unwrap_or_default().to_owned()
}

#[test]
fn a_faulty_report_has_a_failed_check() {
    assert!(failure::<0>().contains("it found 6, but the first method found 5"));
    assert!(failure::<1>().contains("a second method runs"));
    assert!(failure::<2>().contains("a second method runs"));
    assert!(failure::<3>().contains("`ways` is used twice"));
    assert!(failure::<4>().contains("loose bounds"));
    assert!(failure::<5>().contains("panicked"));
    assert!(failure::<6>().contains("not solved yet"));
}

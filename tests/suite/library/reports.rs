//! The rules that every report must keep.

use verify::internal::{Book, Entry};
use verify::prelude::*;

use crate::sample::puzzles::chapter;

#[derive(Parser)]
struct Faulty<const FAULT: u8> {}

impl<const FAULT: u8> Puzzle for Faulty<FAULT> {
    const TITLE: &str = "Faulty";

    fn solve(&self) -> Result<Report> {
        let report = Report::by("guessing").answer("ways", 5);
        Ok(match FAULT {
            0 => report.no_solution("none").none_found_again("counting", [6]),
            1 => report,
            2 => report.found_again_if(false, "counting", "ways", || 5),
            3 => report.found_again("counting", "ways", 5).fact("ways", 6),
            4 => report.found_again("loose bounds", "ways", Interval::between(whole(4), whole(6))),
            5 => report.fact("overflow", std::hint::black_box(u8::MAX) + FAULT),
            6 => report.found_again("counting", "ways", 6),
            7 => report.found_again("counting", "days", 5),
            8 => report.found_again("counting", ["ways"], (5, 5)),
            9 => report.found_again("counting", "ways", 5).worded("{wasy} ways"),
            10 => report.found_again("counting", "ways", 5).worded("five [ways]"),
            _ => bail!("not solved yet"),
        })
    }
}

fn failure<const FAULT: u8>() -> String {
    let book =
        Book::new(vec![chapter("a", "", vec![Entry::puzzle::<Faulty<FAULT>>("a/faulty.rs")])]);
    let report = book.solved(book.find("faulty").unwrap()).to_string();
    report.lines().find(|line| line.starts_with("  failed")).unwrap_or_default().to_owned()
}

#[test]
fn a_faulty_report_has_a_failed_check() {
    assert!(failure::<0>().contains("it found a solution, but the first method found no solution"));
    assert!(failure::<1>().contains("a second method runs"));
    assert!(failure::<2>().contains("a second method runs"));
    assert!(failure::<3>().contains("`ways` is used twice"));
    assert!(failure::<4>().contains("loose bounds"));
    assert!(failure::<5>().contains("panicked"));
    assert!(failure::<6>().contains("for `ways` it found 6, but the first method found 5"));
    assert!(failure::<7>().contains("no value `days`"));
    assert!(failure::<8>().contains("not one value for each name"));
    assert!(failure::<9>().contains("did you mean `ways`?"));
    assert!(failure::<10>().contains("it leaves out `{ways}`"));
    assert!(failure::<11>().contains("not solved yet"));
}

#[derive(Parser)]
struct Mixed {}

impl Puzzle for Mixed {
    const TITLE: &str = "Mixed";

    fn solve(&self) -> Result<Report> {
        let report = Report::by("guessing")
            .answer("a", 5)
            .answer("b", 6)
            .fact("c", 6)
            .fact("d", 7)
            .given("e", 8);
        Ok(report.found_again("counting", ["a", "b"], (5, 6)))
    }
}

#[test]
fn a_value_is_found_twice_only_if_that_very_value_was() {
    let book = Book::new(vec![chapter("a", "", vec![Entry::puzzle::<Mixed>("a/mixed.rs")])]);
    let report = book.solved(book.find("mixed").unwrap()).to_string();
    let mut found = report.split_whitespace().filter(|it| ["twice", "once", "given"].contains(it));
    assert_eq!(found.join(" "), "twice twice once once given");
}

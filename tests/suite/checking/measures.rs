//! Money, measures and times as values, in reports and on the page.

use std::sync::LazyLock;

use verify::internal::ledger::{Ledger, Ledgers};
use verify::internal::{Book, Checker, Entry, Source, Speller};
use verify::prelude::*;

use crate::sample::puzzles::chapter;
use crate::support::checking::{review, verdicts};
use crate::support::pages::Files;

fn garland() -> Measured {
    measure(2600, "inches").shown_in(["feet", "inches"])
}

fn watch() -> Measured {
    measure(ratio(115_200, 11), "seconds").shown_in(["h", "min", "s"])
}

stated! {
    Bill "Bill" |it| it.answer("bill", pence(19)).worded("he pays {bill}").fact("stamp", pence(ratio(9, 2))).fact("rent", pence(ratio(675, 2)));
    Dearer "Bill" |it| it.answer("bill", pence(27));
    Garland "Garland" |it| it.answer("length", garland()).answer("posts", 5).worded("{length} on {posts} [posts]").fact("walk", measure(60, "miles"));
    Watch "Watch" |it| it.answer("time", watch());
    Train "Train" |it| it.answer("time", time_of_day(14 * 3600 + 300));
    Same "Same" |it| it.answer("a", garland()).found_again("yards", "a", measure(ratio(650, 9), "yards"));
    Other "Other" |it| it.answer("a", measure(1, "m")).found_again("time", "a", measure(1, "s"));
    Bare "Bare" |it| it.answer("a", pence(19)).found_again("counting", "a", 19);
    Unknown "Unknown" |it| it.answer("a", 1).fact("b", [measure(1, "cubits")]);
    Mixed "Mixed" |it| it.answer("a", garland().shown_in(["hours"]));
    Rising "Rising" |it| it.answer("a", garland().shown_in(["inches", "feet"]));
    Late "Late" |it| it.answer("a", time_of_day(86_400));
}

fn book_of<P: Puzzle + 'static>() -> Book {
    Book::new(vec![chapter("inn", "", vec![Entry::puzzle::<P>("inn/bill.rs")])])
}

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    let inn = vec![
        Entry::puzzle::<Bill>("inn/bill.rs"),
        Entry::puzzle::<Garland>("inn/garland.rs"),
        Entry::puzzle::<Watch>("inn/watch.rs"),
        Entry::puzzle::<Train>("inn/train.rs"),
    ];
    Book::new(vec![chapter("inn", "", inn)])
});

/// Each text stands for `@` in the frame.
#[track_caller]
fn expect(frame: &str, cases: &[(&str, &[&str])]) {
    let each =
        cases.iter().flat_map(|(expected, texts)| texts.iter().map(move |it| (expected, it)));
    let differing = each.filter_map(|(expected, text)| {
        let name = if frame.starts_with('\\') { "a.tex" } else { "a.md" };
        let review = review(&BOOK, &[(name, &frame.replace('@', text))], true);
        let found = verdicts(&review.files[0].findings).replace('!', "");
        (found != *expected).then(|| format!("{text}: expected {expected}, found {found}"))
    });
    assert_eq!(differing.collect_vec(), [""; 0], "{frame}");
}

#[test]
fn a_value_is_shown_in_its_units() {
    let cases = [
        (pence(19), "1s. 7d."),
        (pence(0), "0d."),
        (pence(-247), "-£1 7d."),
        (pence(ratio(675, 2)), "£1 8s. 1½d."),
        (pence(19).shown_in(["shillings", "pence"]), "1 shilling 7 pence"),
        (measure(ratio(3, 2), "£"), "£1.50"),
        (measure(13, "inches").shown_in(["feet", "inches"]), "1 foot 1 inch"),
        (measure(36, "km/h").shown_in(["m/s"]), "10 m/s"),
        (garland(), "216 feet 8 inches"),
        (watch(), "2 h 54 min 32 8/11 s"),
        (time_of_day(14 * 3600 + 300), "14:05"),
        (time_of_day(ratio(115_200, 11)), "2:54:32 8/11"),
    ];
    for (value, shown) in cases {
        assert_eq!(Value::from(value).to_string(), shown);
    }
}

#[test]
fn money_is_confirmed_in_any_units_and_only_with_them() {
    let right = [
        "19d.",
        "1s. 7d.",
        "1 shilling and 7 pence",
        "one shilling and seven pence",
        "76 farthings",
        "£0 1s. 7d.",
    ];
    let wrong = [
        "£1 7s.",
        "19 shillings",
        "19s.",
        "19",
        "19p",
        "19 inches",
        "1s. 8d.",
        "2s. 7d.",
        "£19",
        "£1 1s. 7d.",
    ];
    for frame in ["# Bill\n\nAnswer: @", "# Bill\n\nIt was @<!-- verify: pin bill --> in all."] {
        expect(frame, &[("C", &right), ("W", &wrong)]);
    }
    expect("# Bill\n\nAnswer: he pays @", &[("C", &right), ("W", &wrong)]);
    expect(
        "# Bill\n\nIt was @ in all.",
        &[
            ("M", &["4½d.", "18 farthings", "£1 8s. 1½d.", "28s. 1½d.", "337½ pence"]),
            ("U", &["£1 8s.", "337½"]),
        ],
    );
    expect(
        "\\section{Bill}\n\nAnswer: @",
        &[("C", &["1s.~7d.", "1\\textit{s.} 7\\textit{d.}", "$19$ pence"])],
    );
}

#[test]
fn so_are_lengths_and_times() {
    let right = ["216 feet 8 inches", "2,600 inches", "72 yards 8 inches", "216 ft. 8 in."];
    let wrong = ["216 feet 9 inches", "2600 feet", "2600 square inches", "216 feet"];
    expect("# Garland\n\nAnswer: @ on 5 posts.", &[("C", &right), ("W", &wrong)]);
    expect(
        "# Garland\n\nAt @<!-- verify: pin walk -->.",
        &[("C", &["60 miles"]), ("W", &["60 miles an hour"])],
    );
    let right = [
        "2 h 54 min 32 8/11 s",
        "2 hours, 54 minutes and 32.7 seconds",
        "115200/11 seconds",
        r"2 h 54 min $32\frac{8}{11}$ s",
    ];
    expect(
        "# Watch\n\nAnswer: @.",
        &[("C", &right), ("W", &["2 h 54 min 32 s", "2 h 54 min 32 7/11 s"])],
    );
    expect(
        "# Train\n\nAnswer: @",
        &[("C", &["14:05", "2:05 p.m."]), ("W", &["2:05", "2:05 a.m.", "14:50", "26:05 p.m."])],
    );
}

#[test]
fn a_report_fails_on_another_kind_of_quantity_or_on_unsound_units() {
    let failures = |book: Book| book.solved(book.entries().next().unwrap()).clone();
    let said = |book| format!("{:?}", failures(book));
    assert!(!said(book_of::<Same>()).contains("Failed"));
    let cases = [
        (book_of::<Other>(), "for `a` it found 1 s, but the first method found 1 m"),
        (book_of::<Bare>(), "for `a` it found 19, but the first method found 1s. 7d."),
        (book_of::<Unknown>(), "`cubits` is not a unit that the checker knows"),
        (book_of::<Mixed>(), "216 feet 8 inches cannot be shown in `hours`"),
        (book_of::<Rising>(), "`shown_in` needs one or more units"),
        (book_of::<Late>(), "86400 seconds after midnight is no time of day"),
    ];
    for (book, why) in cases {
        assert!(said(book).contains(&format!("Failed, detail: Some(\"{why}")), "{why}");
    }
}

#[test]
fn a_quantity_has_one_tie_and_is_respelt_in_its_own_units_or_left() {
    let cases = [
        ("1s. 7d.", Some("2s. 3d.")),
        ("19 pence", Some("27 pence")),
        ("**1**s. 7d.", Some("**2**s. 3d.")),
        ("1 shilling and 7 pence", None),
        ("£0 1s. 7d.", None),
    ];
    for (old, new) in cases {
        let page = |sum| format!("# Bill\n\nIt was {sum}<!-- verify: pin bill --> in all.");
        let mut text = page(old);
        let ledger = review(&BOOK, &[("a.md", &text)], true).accounts[0].ledger();
        let ledger = Ledger::parse(&ledger.to_string()).unwrap();
        let lines = ledger.lines.iter().map(|line| format!("{} {}", line.text, line.link));
        assert_eq!(lines.collect_vec(), ["19 \"bill\""], "{old}");

        let (book, loader) = (book_of::<Dearer>(), Files(&[]));
        let ledgers = Ledgers::from([("inn/bill".to_owned(), ledger)]);
        let checker = Checker { ledgers: Some(&ledgers), ..Checker::new(&book, &loader) };
        let review = checker.review([Ok(Source::new("a.md", &text))]);
        let (account, manuscript) = (&review.accounts[0], &review.files[0].manuscript);
        let spelt = Speller::new(manuscript, []).spell(&account.numbers, &account.moves[0]);
        let fixed = spelt.map(|spelt| {
            spelt.parts.iter().rev().for_each(|(span, new)| text.replace_range(span.range(), new));
            text
        });
        assert_eq!(fixed, new.map(page), "{old}");
    }
}

#[test]
fn a_quantity_may_be_printed_by_name_or_end_a_sum() {
    let named = "\\newcommand{\\billBill}{@}\n\\section{Bill}\n\nIt was \\billBill{} in all.";
    expect(named, &[("C", &["1s. 7d."]), ("W", &["1s. 8d."])]);
    expect("\\section{Watch}\n\nAnswer: @.", &[("C", &[r"2 h 54 min 32 8\slash{}11 s"])]);
    expect("# Bill\n\nSo 10d. + 9d. = @<!-- verify: pin bill -->", &[("CC", &["1s. 7d."])]);
    expect("# Garland\n\nAnswer: @ on 5 posts.", &[("W", &["2√2600 inches", "3 × 2600 inches"])]);
}

//! The inputs that fuzzing has found fault with, and others of their kinds.

use verify::dialogue::Dialogue;
use verify::internal::Unread;

use crate::support::checking::{check, expect};

#[test]
fn a_long_decimal_is_shown_against_only_the_places_that_are_certain() {
    let claims =
        check("a.tex", &format!(r"$\pi^2 \approx 9.{}$", "167".repeat(2000)), false).claims;
    let computed = claims[0].computed.as_ref().unwrap();
    assert!(computed.starts_with("9.8696044010893586") && computed.len() < 100, "{computed}");
}

#[test]
fn endless_series_are_refused_without_being_tried() {
    let unread = check("a.md", &r"$\sum_{k=1}^{10^{12}}k=1$ ".repeat(500), false).unread;
    assert_eq!(unread.len(), 500);
    assert!(matches!(&unread[0].item, Unread::Relation(stop) if format!("{stop:?}") == "TooSlow"));
}

#[test]
fn a_sum_with_dots_is_not_added_up_term_by_term() {
    let cases = [
        (r"$1+2+\cdots+428428 = 105$", "W"),
        (r"$1+2+\cdots+1000000000000 = 500000000000500000000000$", "C"),
        (r"$0+1+\cdots+9223372036854775807 = 2^{62}(2^{63}-1)$", "C"),
    ];
    expect("a.md", "", &cases);
}

#[test]
fn a_side_whose_only_number_cannot_be_read_is_counted_as_unread() {
    let long = "7".repeat(10_001);
    expect("a.md", "", &[(&format!("$1 + 1 = {long}$"), "?"), (&format!("1 + 1 = {long}"), "?")]);
    expect("a.md", "", &[(&format!("3 kg + 4 kg = {long} kg"), "?")]);
    expect(
        "a.md",
        "<!-- verify: decimal comma -->\n\n",
        &[("$1.234 + 1 = 2.234$", "?"), ("1 + 1 = 2.000", "?")],
    );
}

#[test]
fn seeing_one_value_hundreds_of_times_is_the_same_as_seeing_it_once() {
    let counts = |times| {
        let sights = "P sees x * y\n".repeat(times);
        let talk = "P: I don't know\nS: I don't know\nP: I know";
        let text = format!("x, y in 1..40\nwhere x <= y\n{sights}S sees x + y\n{talk}");
        Dialogue::parse(&text).unwrap().solve().unwrap().counts()
    };
    assert_eq!(counts(999), counts(1));
}

#[test]
fn the_root_of_a_very_long_decimal_is_found() {
    let root = format!(r"\sqrt{{0.{}2}}", "0".repeat(4999));
    expect("a.md", "", &[(&format!(r"${root} \times 10^{{2500}} = \sqrt2$"), "C")]);
}

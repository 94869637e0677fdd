//! Answers and facts of kinds that the sample book lacks: texts, shares, angles and millions.

use std::sync::LazyLock;

use verify::internal::{Book, Entry};
use verify::prelude::*;

use crate::sample::puzzles::chapter;
use crate::support::checking::{review, verdicts};

stated! {
    Thief "The Thief" |it| it.answer("thief", "the Old Cook").answer("pies", 3).worded("{thief} took {pies} [pies]");
    Slope "The Slope" |it| it.answer("rise", 40).answer("tilt", 22).worded("{rise} per cent, or {tilt} degrees");
    Race "The Race" |it| it.answer("first", 5).answer("second", 8).worded("{first} [laps] and then {second} [laps]");
    Hoard "The Hoard" |it| it.answer("coins", 1_234_567);
    Jugs "The Jugs" |it| it.answer("pourings", 7).fact("start", "5,3").fact("spilt", ratio(100, 3));
}

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    let inn = vec![
        Entry::puzzle::<Thief>("inn/thief.rs"),
        Entry::puzzle::<Slope>("inn/slope.rs"),
        Entry::puzzle::<Race>("inn/race.rs"),
        Entry::puzzle::<Hoard>("inn/hoard.rs"),
        Entry::puzzle::<Jugs>("inn/jugs.rs"),
    ];
    Book::new(vec![chapter("inn", "", inn)])
});

#[track_caller]
fn under(title: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let review = review(&BOOK, &[("a.md", &format!("# {title}\n\n{text}"))], true);
        assert_eq!(verdicts(&review.files[0].findings), *expected, "{text}");
    }
}

#[test]
fn a_text_is_found_as_whole_words_in_any_case() {
    under(
        "The Thief",
        &[
            ("Answer: THE OLD COOK took 3 pies.", "C"),
            ("Answer: it was the old cook, who took 3 pies.", "C"),
            ("Answer: the young cook took 3 pies.", "W"),
            ("Answer: the old cooks took 3 pies.", "W"),
        ],
    );
}

#[test]
fn a_sign_is_allowed_only_on_the_value_whose_wording_has_that_unit() {
    under("The Slope", &[("Answer: 40%, or 22°.", "C"), ("Answer: 40°, or 22%.", "?")]);
}

#[test]
fn a_word_that_the_wording_repeats_may_be_said_once() {
    under("The Race", &[("Answer: 5 and then 8 laps.", "C"), ("Answer: 5 and then 8 miles.", "U")]);
}

#[test]
fn the_digits_of_an_answer_may_stand_in_several_groups() {
    under("The Hoard", &[("Answer: 1 234 567 coins.", "C"), ("Answer: 1 234 576 coins.", "W")]);
}

#[test]
fn a_fact_may_hold_numbers_in_a_text_or_be_printed_as_a_rounded_percentage() {
    under(
        "The Jugs",
        &[
            ("They hold 5 and 3 pints, and not 53.", "CCU"),
            ("We spill 33.3%.", "C"),
            ("We spill 33.6%.", "U"),
        ],
    );
}

//! Answers and facts of kinds that the sample book lacks: texts, shares, angles and millions.

use std::sync::LazyLock;

use verify::internal::{Book, Column, Entry, TableFormat, answer_table};
use verify::prelude::*;

use crate::sample::puzzles::chapter;
use crate::support::checking::{review, verdicts};

stated! {
    Thief "The Thief" |it| it.answer("thief", "the Old Cook").answer("pies", 3).worded("{thief} took {pies} [pies]");
    Slope "The Slope" |it| it.answer("rise", 40).answer("tilt", 22).worded("{rise} per cent, or {tilt} degrees");
    Race "The Race" |it| it.answer("first", 5).answer("second", 8).worded("{first} [laps] and then {second} [laps]");
    Hoard "The Hoard" |it| it.answer("coins", 1_234_567);
    Tortoise "The Tortoise" |it| it.answer("keeper", "Cora").worded("{keeper} keeps the [tortoise]").worded("the [tortoise] is {keeper}'s");
    Ladder "The Ladder" |it| it.answer("ways", 1).answer("rungs", 1).answer("guesses", 1).worded("at most {ways} [ways], {rungs} long [feet/foot] and {guesses} [guesses]");
    Sum "The Sum" |it| it.answer("words", ungrouped([9567, 1085, 10652])).worded("{words.1} + {words.2} = {words.3}");
    Jugs "The Jugs" |it| it.answer("pourings", 7).fact("start", "5,3").fact("spilt", ratio(100, 3));
}

#[derive(Parser)]
struct Pun {}

impl Puzzle for Pun {
    const TITLE: &str = "The Pun";

    fn solve(&self) -> Result<Report> {
        let report =
            Report::by("trust").worded("the [father]").not_computed("it was he", "it is a pun");
        Ok(report.no_second_method("there is no first"))
    }
}

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    let inn = vec![
        Entry::puzzle::<Thief>("inn/thief.rs"),
        Entry::puzzle::<Slope>("inn/slope.rs"),
        Entry::puzzle::<Race>("inn/race.rs"),
        Entry::puzzle::<Hoard>("inn/hoard.rs"),
        Entry::puzzle::<Tortoise>("inn/tortoise.rs"),
        Entry::puzzle::<Ladder>("inn/ladder.rs"),
        Entry::puzzle::<Sum>("inn/sum.rs"),
        Entry::puzzle::<Pun>("inn/pun.rs"),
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
            ("Answer: it was the old cook, who took 3 pies.", "M"),
            ("Answer: the young cook took 3 pies.", "W"),
            ("Answer: the old cooks took 3 pies.", "W"),
        ],
    );
}

#[test]
fn a_sign_that_the_wording_lacks_is_another_word() {
    let cases = [
        ("Answer: 40 per cent, or 22 degrees.", "C"),
        ("Answer: 40°, 22%.", "M"),
        ("Answer: 40, 22.", "C"),
    ];
    under("The Slope", &cases);
}

#[test]
fn only_the_programs_own_wordings_are_confirmed() {
    under("The Race", &[("Answer: 5 and then 8 laps.", "M"), ("Answer: 5 and then 8 miles.", "U")]);
    under(
        "The Tortoise",
        &[
            ("Answer: Cora.", "C"),
            ("Answer: Cora keeps the tortoise.", "C"),
            ("Answer: The tortoise is Cora’s.", "C"),
            ("Answer: Cora does not keep the tortoise.", "M"),
            ("Answer: Cora keeps the tortoise.\nOr so she says.", "M"),
            ("Answer: Cora keeps the hare.", "U"),
            ("Answer: Dora keeps the tortoise.", "W"),
        ],
    );
}

#[test]
fn a_wording_is_made_singular_by_a_value_of_one() {
    let report = BOOK.solved(BOOK.find("ladder").unwrap()).to_string();
    assert!(report.contains("at most 1 way, 1 long foot and 1 guess\n"), "{report}");
    under("The Ladder", &[("Answer: at most one way, 1 long foot and 1 guess.", "C")]);
}

#[test]
fn an_answer_may_be_printed_without_separators() {
    let table = answer_table(
        &BOOK,
        &BOOK.entries().collect_vec(),
        &[Column::Answer],
        TableFormat::Markdown,
    );
    assert!(table.contains("9567 + 1085 = 10652") && table.contains("1,234,567"), "{table}");
    under("The Sum", &[("Answer: $9567+1085=10652$.", "CC")]);
}

#[test]
fn an_answer_that_is_taken_on_trust_is_never_confirmed() {
    under("The Pun", &[("Answer: the father.", "?"), ("Answer: the mother.", "U")]);
}

#[test]
fn the_digits_of_an_answer_may_stand_in_several_groups() {
    under("The Hoard", &[("Answer: 1 234 567.", "C"), ("Answer: 1 234 576 coins.", "W")]);
}

#[test]
fn a_fact_may_hold_numbers_in_a_text_or_be_printed_as_a_rounded_percentage() {
    under(
        "The Jugs",
        &[
            ("They hold 5 and 3 pints, and not 53.", "MMU"),
            ("We spill 33.3%.", "M"),
            ("We spill 33.6%.", "U"),
        ],
    );
}

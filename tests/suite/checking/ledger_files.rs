//! Tests of reading and writing a ledger's file.

use proptest::prelude::*;
use verify::internal::ledger::Ledger;

use crate::support::folder::{Folder, LEDGER};
use crate::support::seeded;

#[test]
fn it_holds_the_question_the_answer_line_and_one_fact_for_each_number() {
    let book =
        Folder::field(54, "Of its 6 gates, one is $54\\sqrt2$ from another.", &[("6", "gates")]);
    let expected = r#"verify ledger 2
question    Its side is 54.
answer      2916
54          "--side"                            | Its side is «» .
6           "gates"                             | Of its «» gates, one is 54√2
one         -                                   | Of its 6 gates, «» is 54√2 from another.
=76.367532  "diagonal"                          | Of its 6 gates, one is «» from another.
54          ?                                   | Of its 6 gates, one is «» √2 from another.
2           -                                   | 6 gates, one is 54√ «» from another.
2916        "area"                              | Answer: «»
"#;
    assert_eq!(book.read(LEDGER), expected);
}

#[test]
fn a_tie_may_be_typed_in_any_plain_way() {
    for tie in ["gates", "GATES", "\"gates\"", "“Gates”"] {
        let book = Folder::field(54, "It has 6 gates.", &[]);
        book.replace(LEDGER, "6           ?", &format!("6\t{tie}"));
        book.write(LEDGER, format!("\u{feff}{}", book.read(LEDGER).replace('\n', "\r\n\r\n")));
        assert_eq!(book.claims_on(54, 4), ["6 confirmed: gates"], "{tie}");
    }
    let book = Folder::field(54, "A post is at 1,000, and has 6 nails.", &[]);
    book.replace(LEDGER, "\"posts\" 2 of 3", "posts");
    book.replace(LEDGER, "6           ?", "6 fence");
    assert_eq!(
        book.claims_on(54, 4),
        ["1,000 confirmed: posts", "6 wrong: printed 6, computed 216 (fence)"]
    );
}

#[test]
fn a_damaged_or_newer_one_is_named_with_its_line_and_never_written_over() {
    let book = Folder::book();
    book.replace(LEDGER, "\n216 ", "\n<<<<<<< ours\n216 ");
    let before = book.contents();
    for command in ["check", "accept", "fix"] {
        book.verify(command).is(2, "field.ledger:11: this is not a line of a ledger");
    }
    assert!(book.contents() == before);
    book.replace(LEDGER, "ledger 2", "ledger 3");
    book.verify("accept").is(2, "needs a newer");
}

#[test]
fn it_cannot_name_an_item_outside_its_list() {
    for (version, word) in [(1, "item"), (2, "")] {
        let parse = |item| {
            Ledger::parse(&format!("verify ledger {version}\n5 \"posts\" {word} {item} of 3"))
        };
        assert_eq!([0, 1, 3, 4].map(|item| parse(item).is_ok()), [false, true, true, false]);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn one_that_can_be_read_is_written_back_the_same(
        words in prop::collection::vec(r#"(question|answer|answer a\nread as|answer b\nnot read as|unprinted --n "[1 ]")( [a-z‖|.é"]{1,3}){0,4}"#, 0..3),
        numbers in prop::collection::vec(r#"(one|=?-?[0-9]{1,3}(\.[0-9]|/[1-9])?%?) (\?|-|none|[a-z]{2}|"[a-z,|é ]{0,3}(\\")?"( [12] of [23])?( per cent)?)( \| [a-z|" ]{0,3}«»[a-z| ]{0,3})?"#, 0..4),
    ) {
        let ledger = Ledger::parse(&format!("verify ledger 2\n{}\n{}", words.join("\n"), numbers.join("\n"))).unwrap();
        prop_assert_eq!(Ledger::parse(&ledger.to_string()), Ok(ledger));
    }
}

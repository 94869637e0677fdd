//! A change to the words of a question is noticed, and a question must print every parameter.

use std::sync::LazyLock;

use verify::internal::ledger::Ledgers;
use verify::internal::{Book, Checker, Entry, Scope, Source, on_claims, on_the_rest};
use verify::prelude::*;

use crate::sample::puzzles::chapter;
use crate::support::pages::Files;

#[derive(Parser)]
struct Dice {
    #[arg(long, default_value_t = 4)]
    dice: u32,
    #[arg(long, default_value_t = 4)]
    throws: u32,
    #[arg(long, default_value = "2,7")]
    stakes: String,
    #[arg(long, default_value = "TRICK+TREAT")]
    call: String,
    #[arg(long, default_value_t = 99)]
    search: u32,
    #[arg(long)]
    loaded: bool,
}

impl Puzzle for Dice {
    const TITLE: &str = "Dice";

    fn solve(&self) -> Result<Report> {
        let report = Report::by("stating it").answer("rolls", self.dice * self.throws);
        Ok(report.unprinted("--search", "it is a bound").no_second_method("it is a fixture"))
    }
}

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    Book::new(vec![chapter("inn", "", vec![Entry::puzzle::<Dice>("inn/dice.rs")])])
});

const QUESTION: &str = "Throw 4 dice four times, for stakes of 7 and 2, and call TRICK + TREAT.";

/// The errors in a book of one file, against the ledger of another if one is given.
fn errors(name: &str, text: &str, accepted: Option<&str>) -> Vec<String> {
    let scope = Scope { whole_book: true, ..Scope::default() };
    let checker = Checker { scope, ..Checker::new(&BOOK, &Files(&[])) };
    let ledger = |text| {
        ("inn/dice".to_owned(), checker.review([Ok(Source::new(name, text))]).accounts[0].ledger())
    };
    let ledgers: Ledgers = accepted.into_iter().map(ledger).collect();
    let review =
        Checker { ledgers: Some(&ledgers), ..checker }.review([Ok(Source::new(name, text))]);
    let messages = on_claims(&review).chain(on_the_rest(&review));
    messages.filter(|it| it.place.is_some()).map(|it| it.title.replace(" inn/dice", "")).collect()
}

fn section(question: &str) -> String {
    format!("# Dice\n\n{question}\n\n**Solution.** Multiply.\n\nAnswer: 16\n")
}

#[test]
fn every_parameter_must_be_printed() {
    let drafts = [
        ("four times", "four times", ""),
        ("four times", "three times", "`--throws`, which is 4"),
        ("four times", "thrice (see Figure 4)", "`--throws`, which is 4"),
        ("7 and 2", "7, twice", ""),
        ("7 and 2", "7 and seven", "`--stakes`, which is 2,7"),
        ("TRICK + TREAT", "“trick” or *Treat*", ""),
        ("TRICK + TREAT", "T R I C K T R E A T", ""),
        ("TREAT", "TREAD", "`--call`, which is TRICK+TREAT"),
        ("TRICK + TREAT", "TREAT + TRICK", "`--call`, which is TRICK+TREAT"),
    ];
    for (old, new, flag) in drafts {
        let found = errors("a.md", &section(&QUESTION.replace(old, new)), None).concat();
        assert_eq!(found.trim_start_matches("the question of does not print "), flag, "{new}");
    }
}

#[test]
fn the_question_ends_at_a_label_or_with_its_section_or_with_its_first_paragraph() {
    let (first, second) = QUESTION.split_at(QUESTION.find("for").unwrap());
    let layouts = [
        ("a.md", format!("# Dice\n\n{first}\n\n{second}\n\n## Solution\n\nFree.\n\nAnswer: 16")),
        ("a.md", format!("# Dice\n\n{first}\n\n{second}\n\n**Solution** Free.\n\nAnswer: 16")),
        (
            "a.md",
            format!("# Dice\n\n{first}\n\n{second}\n\n# Dice\n\nSolution: Free.\n\nAnswer: 16"),
        ),
        ("a.md", format!("# Dice\n\n{first}\n\n- {second}\n\nFree.\n\nAnswer: 16")),
        ("a.txt", format!("Dice\n{first}\n{second}\nSolution. Free.\nAnswer: 16")),
        ("a.typ", format!("== Dice\n{first}\n\n{second}\n\n*Solution.* Free.\n\n*Answer:* 16")),
        (
            "a.tex",
            format!(
                "\\section{{Dice}}\n{first}\n\n{second}\\begin{{solution}}Free.\n\nAnswer: 16\\end{{solution}}"
            ),
        ),
        (
            "a.tex",
            format!(
                "\\section{{Dice}}\n{first}\n\n{second}\\begin{{proof}}[Solution]Free.\n\nAnswer: 16\\end{{proof}}"
            ),
        ),
    ];
    for (name, text) in layouts {
        assert_eq!(errors(name, &text, None), [""; 0], "{text}");
        assert_eq!(errors(name, &text.replace("Free", "Reworded"), Some(&text)), [""; 0], "{text}");
        let changed = errors(name, &text.replace("call", "shout"), Some(&text));
        assert_eq!(changed, ["changed question in: “call” has become “shout”"], "{text}");
    }
}

#[test]
fn a_changed_word_clue_or_cell_fails_and_nothing_else_does() {
    let clues = "- Ann's die is on the left.\n- Bob wins $x-y$ -- or \"loses\".\n\n\
        | a | b |\n|---|---|\n| 4 | |\n\n```\n4 . #\n  ##\n```\n\n$$\\begin{matrix}4&&\\\\&7&\\end{matrix}$$";
    let text = section(&format!("{QUESTION}\n\n{clues}"));
    let slips = [
        ("left", "right"),
        ("times, for", "times for"),
        ("| a |", "| A |"),
        ("4 dice", "4\" dice"),
        ("- Ann's die is on the left.\n", ""),
        ("wins", "never wins"),
        ("x-y", "x+y"),
        ("x-y", "X-y"),
        ("| 4 | |", "| | 4 |"),
        ("4 . #", ". 4 #"),
        ("  ##", " ##"),
        ("4&&", "&4&"),
    ];
    for (old, new) in slips {
        let found = errors("a.md", &text.replace(old, new), Some(&text));
        assert!(found.iter().any(|it| it.starts_with("changed question")), "{new}: {found:?}");
    }
    let harmless = [
        ("4 dice four", "four\n*dice*   $4$"),
        ("Ann's", "ANN’S"),
        ("-- or \"loses\"", "— or “loses”"),
        ("\n", "\r\n"),
        ("- Ann", "<!-- a remark -->\n* Ann"),
    ];
    for (old, new) in harmless {
        assert_eq!(errors("a.md", &text.replace(old, new), Some(&text)), [""; 0], "{new}");
    }
}

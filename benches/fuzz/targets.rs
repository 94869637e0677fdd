//! The fuzz targets, each with an oracle: a test that must hold whatever the input.
//!
//! An oracle's error has a fixed first line, and the particulars after it.

use std::sync::Mutex;

use verify::dialogue::{Dialogue, Limits, Strategy};
use verify::internal::ledger::{Ledger, Ledgers};
use verify::internal::{Book, Entry, Remark};
use verify::prelude::*;
use verify::toolbox::Cell;

use crate::manuscripts::{self, FARM};
use crate::sample;
use crate::worker::{Trial, begin};

/// It parts a case into several files.
pub const NEXT_FILE: char = '\u{c}';
/// A tag and the end of an attribute. Neither may reach the proof sheet as it stands.
pub const CANARY: [&str; 2] = ["<canary>", "canary\"canary"];

pub struct Target {
    pub name: &'static str,
    pub about: &'static str,
    /// The extension of its files.
    pub ending: &'static str,
    /// Files and folders of seeds.
    pub seeds: &'static [&'static str],
    /// Seeds that are made, and not read.
    pub samples: fn() -> Vec<String>,
    /// The code that it is aimed at.
    pub code: &'static [&'static str],
    /// What turns a word into a command.
    pub sigil: &'static str,
    /// A start that takes any text deeper.
    pub opening: &'static str,
    pub run: fn(&str, &mut Trial) -> Result<()>,
}

const MARKDOWN: Target = Target {
    name: "markdown",
    about: "a manuscript in Markdown: read, checked, worded, rendered, accepted and fixed",
    ending: "md",
    seeds: &[
        "chapters",
        "tests/suite/readers/markdown.rs",
        "tests/suite/checking/sections.rs",
        "tests/suite/cases",
    ],
    samples: || manuscripts::samples("## @", "<!-- verify: @ -->", "{{< include @.md >}}"),
    code: &["src/read/markdown", "src/check"],
    sigil: "\\",
    opening: "The Farmer's Field\n\n",
    run: |case, trial| manuscripts::run("md", case, trial),
};

pub static TARGETS: [Target; 7] = [
    MARKDOWN,
    Target {
        name: "latex",
        about: "the same in LaTeX",
        ending: "tex",
        seeds: &[
            "tests/suite/readers/latex.rs",
            "tests/suite/arithmetic/relations.rs",
            "tests/suite/cases",
            "chapters",
        ],
        samples: || manuscripts::samples("\\section{@}", "% verify: @", "\\input{@}"),
        code: &["src/read/latex"],
        run: |case, trial| manuscripts::run("tex", case, trial),
        ..MARKDOWN
    },
    Target {
        name: "typst",
        about: "the same in Typst",
        ending: "typ",
        seeds: &["tests/suite/readers/typst.rs", "tests/suite/cases", "chapters"],
        samples: || manuscripts::samples("== @", "// verify: @", "#include \"@.typ\""),
        code: &["src/read/typst"],
        sigil: "#",
        run: |case, trial| manuscripts::run("typ", case, trial),
        ..MARKDOWN
    },
    Target {
        name: "plain",
        about: "the same in plain text, rich in sums, units, words and tables",
        ending: "txt",
        seeds: &[
            "tests/suite/cases",
            "tests/suite/arithmetic/relations.rs",
            "tests/suite/arithmetic/properties.rs",
            "src/arithmetic/rules",
            "chapters/club.md",
        ],
        samples: || manuscripts::samples("@", "<!-- verify: @ -->", "@"),
        code: &["src/notation", "src/arithmetic"],
        run: |case, trial| manuscripts::run("txt", case, trial),
        ..MARKDOWN
    },
    Target {
        name: "dialogue",
        about: "a dialogue: parsed, solved within small limits, and questioned",
        ending: "dialogue",
        seeds: &[
            "docs/dialogues",
            "tests/dialogue/released",
            "tests/dialogue/spoken",
            "tests/dialogue",
        ],
        samples: || vec![format!("{WORLDS}P: I don't know\nS: I know{NEXT_FILE}x = 1, y = 4")],
        code: &["src/dialogue"],
        sigil: "\n",
        opening: WORLDS,
        run: dialogue,
    },
    Target {
        name: "ledger",
        about: "a ledger: parsed, written back, held against a chapter, and used to fix it",
        ending: "ledger",
        seeds: &["snapshots"],
        samples: manuscripts::ledgers,
        code: &["src/check/ledger"],
        sigil: "\"",
        opening: "verify ledger 2\n",
        run: ledger,
    },
    Target {
        name: "values",
        about: "a decimal, a cell of a board, and the wording of an answer",
        ending: "value",
        seeds: &["tests/suite/library/exact_numbers.rs", "tests/suite/library/reports.rs"],
        samples: || ["-0.125", "(7, 3)", "{ways} [ways|roads], {list.2}"].map(String::from).into(),
        code: &["src/puzzles/phrase.rs"],
        sigil: "{",
        opening: "-",
        run: values,
    },
];

const WORLDS: &str = "x, y in 1..9\nP sees x * y\nS sees x + y\n";

/// A second file is asked of the dialogue, as `--explain` and a puzzle's program would ask it.
fn dialogue(case: &str, trial: &mut Trial) -> Result<()> {
    let (text, question) = case.split_once(NEXT_FILE).unwrap_or((case, ""));
    let mut limits = Limits::default();
    (limits.worlds, limits.repeats, limits.memory) = (20_000, 100, Some(64));
    begin("parsing");
    let Ok(dialogue) = Dialogue::parse_within(text, limits) else { return Ok(()) };
    trial.reach("parsed");

    begin("solving");
    let solve = |threads| {
        let strategy = Strategy { threads, least_job: 1, ..Strategy::default() };
        dialogue.clone().with_strategy(strategy).solve()
    };
    let outcome = solve(1);
    if trial.compares {
        let again = solve(2);
        ensure!(outcome == again, "two threads differ from one\n{outcome:?}\n{again:?}");
    }
    let Ok(outcome) = outcome else { return Ok(()) };
    trial.reach("solved");
    trial.reach(format!("solved, statements: {}", outcome.steps.len().min(5)));
    let counts = outcome.counts();
    ensure!(counts.is_sorted_by(|a, b| a >= b), "a statement adds worlds\n{counts:?}");

    if !question.is_empty() {
        begin("questioning");
        let mut conversation = dialogue.begin()?;
        let answered = [
            conversation.follow(question).is_ok(),
            conversation.find(question, 10).is_ok(),
            conversation.survivors_where(question, 10).is_ok(),
        ];
        while let Ok(Some(_)) = conversation.advance() {}
        if answered.contains(&true) {
            trial.reach("questioned");
        }
    }
    Ok(())
}

/// A second file takes the place of the sample book's chapter.
fn ledger(case: &str, trial: &mut Trial) -> Result<()> {
    let (text, chapter) = case.split_once(NEXT_FILE).unwrap_or((case, FARM));
    begin("parsing");
    let ledger = match Ledger::parse(text) {
        Ok(ledger) => ledger,
        Err((line, _)) => {
            ensure!(line <= text.lines().count().max(1), "an error is past the last line\n{line}");
            return Ok(());
        }
    };
    trial.reach("parsed");
    // A run of one number is written as that number alone.
    if ledger.first_version.is_none() {
        manuscripts::survives(&ledger)?;
    }
    manuscripts::hold_and_fix("md", chapter, ledger, trial)
}

fn values(case: &str, trial: &mut Trial) -> Result<()> {
    begin("parsing");
    if let Ok(decimal) = case.parse::<Decimal>() {
        trial.reach("a decimal");
        let again = decimal.to_string().parse::<Decimal>()?;
        ensure!(again == decimal, "a decimal changes when written\n{decimal}");
    }
    if let Ok(cell) = case.parse::<Cell>() {
        trial.reach("a cell");
        ensure!(cell.to_string().parse() == Ok(cell), "a cell changes when written\n{cell}");
    }
    *WORDING.lock().unwrap() = case.to_owned();
    let entries = vec![Entry::puzzle::<Worded>("road/worded.rs")];
    let book = Book::new(vec![sample::chapter("road", "", entries)]);
    let section = manuscripts::document("md", &format!("# Worded\n\nAnswer: 7 {case}"));
    let review = manuscripts::review(&book, section, &Ledgers::new());
    if !review.remarks.iter().any(|remark| matches!(remark, Remark::Failure(..))) {
        trial.reach("a wording");
    }
    Ok(())
}

/// A puzzle is made from its flags alone, so this is how the case gets to it.
static WORDING: Mutex<String> = Mutex::new(String::new());

#[derive(Parser)]
struct Worded {}

impl Puzzle for Worded {
    const TITLE: &str = "Worded";

    fn solve(&self) -> Result<Report> {
        Ok(Report::by("stating it")
            .answer("ways", 7)
            .fact("list", [1, 2, 3])
            .worded(WORDING.lock().unwrap().clone())
            .holds("it is stated", true)
            .no_second_method("it is a fixture"))
    }
}

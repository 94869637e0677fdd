//! Words the messages for unread text, and for problems with markers and titles.

use super::claims::{UNDO, word_diff};
use crate::arithmetic::WhyUnread;
use crate::check::{Problem, Unread};
use crate::document::Fault;
use crate::notation::DEEPEST;
use crate::puzzles::CLUES;
use crate::spelling::suggestion;

/// Why something got no verdict.
pub fn reason(unread: &Unread) -> String {
    match unread {
        Unread::Relation(WhyUnread::Unknown) => {
            "this is not understood, so it is not checked".into()
        }
        Unread::Relation(WhyUnread::TooLong) => {
            "this is too large to check: a number in it has more than 12,000 digits".into()
        }
        Unread::Relation(WhyUnread::TooSlow) => {
            "this is too large to check: it takes more than 500,000 steps".into()
        }
        Unread::Relation(WhyUnread::TooDeep) => {
            format!("this is not checked: its brackets are nested more than {DEEPEST} deep")
        }
        Unread::Relation(WhyUnread::Phrase) => {
            "these words may not be meant as a sum, so they are not checked".into()
        }
        Unread::Relation(WhyUnread::Label) => {
            "one bare number against another is taken for a label, so it is not checked".into()
        }
        Unread::Excused => "this is not checked, and a marker excuses it".into(),
        Unread::GeneratedFile => {
            "this file is generated, and only a check of the whole book compares it".into()
        }
        Unread::StrayAnswer => {
            "this Answer line is in no puzzle's section, so it is not checked".into()
        }
        Unread::NothingToCompare => {
            "the puzzle's answer has no value to compare this line with".into()
        }
        Unread::NotComputed(why) => format!("this answer is not computed: {why}"),
        Unread::Fault(Fault::Unclosed(opener)) => format!("this `{opener}` is never closed"),
        Unread::Fault(Fault::Missing { path, why }) => format!("{path} is not read: {why}"),
        Unread::Fault(Fault::NotFollowed { path, why }) => {
            format!("the include of `{path}` is not followed: {why}")
        }
        Unread::Fault(Fault::IncludeLimit { path, limit }) => {
            format!("{path} is not read: {limit}")
        }
        Unread::Fault(Fault::Cycle { path }) => {
            format!("{path} includes itself, so this include is not followed")
        }
        Unread::Fault(Fault::Runaway { name }) => {
            format!("`{name}` goes on expanding, so it is not read")
        }
        Unread::Fault(Fault::Limit(limit)) => format!("this is not read: {limit}"),
        Unread::Fault(Fault::Undefined(name)) => format!(
            "the `_variables.yml` of this Quarto project has no `{name}`, so no value is printed here"
        ),
        Unread::Fault(Fault::Lost(why)) => format!("part of this file is not read: {why}"),
        Unread::Fault(Fault::Syntax(why)) => format!("this cannot be read: {why}"),
        Unread::Fault(Fault::NotRun(code)) => {
            format!("{code} is not run, so what it prints is not checked")
        }
    }
}

/// What to do about it.
pub fn remedy(unread: &Unread) -> &'static str {
    match unread {
        Unread::Relation(_) => "if it is right, excuse it with a marker",
        Unread::StrayAnswer => {
            "put it under its puzzle's title, or add the marker `verify: puzzle NAME`"
        }
        Unread::Fault(Fault::Unclosed(opener)) if opener == "$" => {
            "close the formula within its paragraph, or write `\\$` for a dollar sign"
        }
        Unread::Fault(Fault::Unclosed(_)) => "close it, so that what follows can be read",
        _ => "",
    }
}

/// What is wrong, and what to do about it.
pub fn describe(problem: &Problem) -> (String, String) {
    let (title, help): (String, &str) = match problem {
        Problem::NotQuiteMarker => ("a marker starts with `verify:`".into(), ""),
        Problem::UnknownMarker { keyword, nearest } => {
            (format!("`{keyword}` is not a marker{}", suggestion(nearest.as_ref())), "")
        }
        Problem::MalformedMarker(form) => (format!("this marker should read `{form}`"), ""),
        Problem::UnclosedMarker => {
            ("this marker has no `end`".into(), "close it with the marker `verify: end`")
        }
        Problem::PackageNotLoaded(name) => (
            format!(
                "the package `{name}` is not loaded, so what it adds to the page is not checked"
            ),
            "",
        ),
        Problem::StrayEnd => ("this `end` closes nothing".into(), ""),
        Problem::Unavailable(why) => (why.clone(), ""),
        Problem::NeedlessExcuse => (
            "this marker excuses nothing".into(),
            "remove it, or make its text that of a claim in the same paragraph",
        ),
        Problem::PinOutsideSection => ("this marker is not in a puzzle's section".into(), ""),
        Problem::PinWithoutNumber => {
            ("there is no number before this marker on its line".into(), "")
        }
        Problem::UnknownFact { puzzle, name, nearest } => {
            (format!("{puzzle} has no fact `{name}`{}", suggestion(nearest.as_ref())), "")
        }
        Problem::SharedTitle(puzzles) => (
            format!("this title could be {}", puzzles.join(" or ")),
            "say which with the marker `verify: puzzle CHAPTER/NAME`",
        ),
        Problem::NearTitle { puzzle, title } => (
            format!("this heading is not quite “{title}”, so its numbers are not checked"),
            &if_it_is(puzzle),
        ),
        Problem::LoneTitle { puzzle } => (
            format!(
                "this is the title of {puzzle}, but it has no Answer line, so its numbers are not checked"
            ),
            &if_it_is(puzzle),
        ),
        Problem::WrongNumber { puzzle, number, printed } => (
            format!("{puzzle} is No. {number}, not No. {printed}"),
            "its `NUMBER`, or else its question, decides",
        ),
        Problem::NumberTaken { puzzle, number, by } => {
            (format!("{puzzle} cannot be No. {number}, since {by} is"), "")
        }
        Problem::Reworded { puzzle, change } => {
            (format!("changed question in {puzzle}: {}", word_diff(change)), UNDO)
        }
        Problem::Unprinted { puzzle, flag, value, .. } => (
            format!("the question of {puzzle} does not print `--{flag}`, which is {value}"),
            &format!(
                "print it and tie it to nothing else, or say why not: in `verify accept`, or with `.unprinted(\"--{flag}\", …)`"
            ),
        ),
        Problem::HasProgram(puzzle) => (
            format!("{puzzle} has a program, so this marker cannot say that it is not computed"),
            "use `.not_computed` in the program",
        ),
        Problem::RiddleWithoutPlace => (
            "this marker makes no puzzle of the book".into(),
            "put it under a heading of its own, in a chapter's file, with a name that is free",
        ),
        Problem::MissingPicture(address) => (
            format!("there is no picture at {address}"),
            "mend the link, or run `verify update` if it is generated",
        ),
        Problem::NoSolutionPrinted(label) => (
            format!("no paragraph of this section opens with “{label}:”"),
            "so no printed solution was replayed",
        ),
        Problem::NoListPrinted { puzzle, name, .. } => (
            format!(
                "{puzzle} does not print its list `{name}`{}",
                if name == CLUES { " in its question" } else { "" }
            ),
            &format!(
                "add the markers `verify: table {puzzle}: {name}` and `verify: end`, and run `verify update`"
            ),
        ),
        Problem::StaleTable => ("this table is stale".into(), "run `verify update`"),
        Problem::StaleTableNotUtf8 => (
            "this table is stale, and only a UTF-8 file can be rewritten".into(),
            "save the file as UTF-8, and run `verify update`",
        ),
        Problem::EditedTable { has_seal, difference } => (
            if *has_seal {
                "this table has been edited since it was generated".into()
            } else {
                "this table has no seal, and is not the one that would be generated".into()
            },
            &with_difference(
                "Move out what you want to keep, delete every line between this marker and its `end`, and run `verify update`.\n\
                 Or delete both markers and any seal, to make the table your own.",
                difference,
            ),
        ),
        Problem::WrongCopy(difference) => (
            "this table does not print what is computed".into(),
            &with_difference("Make this copy again from an up-to-date manuscript.", difference),
        ),
    };
    (title, help.to_owned())
}

fn with_difference(help: &str, difference: &[String]) -> String {
    const MOST_LINES: usize = 30;
    let lines = difference.iter().map(String::as_str).take(MOST_LINES);
    let more = (difference.len() > MOST_LINES).then_some("…");
    let lines = itertools::join(lines.chain(more), "\n");
    format!("against the right table, it has (+) and lacks (-):\n{lines}\n{help}")
}

fn if_it_is(puzzle: &str) -> String {
    format!("if it is that puzzle, add the marker `verify: puzzle {puzzle}`")
}

//! A signal at each step of a command's writing. The sample book sends it to itself.

use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::Command;

use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};

use super::safe_writes::refuses;
use crate::support::folder::{Folder, SAMPLE};

const MOVE: &str = "move monk farm/abbot";
const JOURNAL: &str = "verify-unfinished.json";

type Files = Vec<(PathBuf, Option<Vec<u8>>)>;

fn files(book: &Folder) -> Files {
    let all = book.contents().into_iter();
    let all =
        all.map(|(bytes, path)| (path.strip_prefix(book.path("")).unwrap().to_owned(), bytes));
    all.filter(|(path, _)| !path.starts_with(".git")).collect()
}

fn copy(book: &Folder) -> Folder {
    Folder::copy_of(book.path("").to_str().unwrap())
}

/// A copy of the book after a command got a signal, unless the command has fewer steps.
fn signalled(book: &Folder, command: &str, signal: i32, step: usize) -> Option<Folder> {
    let book = copy(book);
    let mut program = Command::new(SAMPLE);
    program.args(command.split(' ')).current_dir(book.path("")).env("SIDE", "55");
    let output = program.env("SIGNAL", format!("{signal} {step}")).output().unwrap();
    output.status.signal().inspect(|got| assert_eq!(*got, signal)).map(|_| book)
}

fn at_each_step(book: &Folder, command: &str, signal: i32) -> Vec<Folder> {
    let books: Vec<_> = (0..).map_while(|step| signalled(book, command, signal, step)).collect();
    assert!(books.len() >= 5, "{command}");
    books
}

fn finished(book: &Folder, command: &str) -> Files {
    let book = copy(book);
    book.at_side(55, command);
    files(&book)
}

#[test]
fn an_interrupt_waits_until_all_is_written() {
    let book = Folder::book();
    book.commit();
    std::fs::remove_file(book.path("snapshots/road/dyer.ledger")).unwrap();
    for (command, signal) in [
        (MOVE, SIGINT),
        ("remove monk", SIGTERM),
        ("update", SIGHUP),
        ("fix", SIGINT),
        ("accept dyer", SIGTERM),
        ("new chapter party", SIGHUP),
        ("proof", SIGINT),
    ] {
        let all = finished(&book, command);
        assert!(all != files(&book), "{command}");
        for (step, book) in at_each_step(&book, command, signal).iter().enumerate() {
            assert!(files(book) == all, "{command} at step {step}");
        }
    }
}

#[test]
fn after_a_kill_the_next_command_leaves_all_or_none() {
    let book = Folder::book();
    for command in [MOVE, "new chapter party"] {
        let (none, all, mut halves) = (files(&book), finished(&book, command), 0);
        for killed in at_each_step(&book, command, SIGKILL) {
            let run = killed.verify("list");
            if run.status != 0 {
                run.is(
                    2,
                    &format!("`verify {command}` was killed when half done, and has now been"),
                );
                assert!(files(&killed) == all);
                halves += 1;
            }
            assert!([&none, &all].contains(&&files(&killed)), "{command}");
        }
        assert!(halves >= 2, "{command}");
    }
}

#[test]
fn a_half_moved_book_lists_no_program_that_is_missing() {
    for killed in at_each_step(&Folder::book(), MOVE, SIGKILL) {
        for (chapter, name) in [("road", "monk"), ("farm", "abbot")] {
            let program = format!("verify/{chapter}/{name}.rs");
            let is_listed = killed.read(&format!("verify/{chapter}/mod.rs")).contains(name)
                || killed.read("Cargo.toml").contains(&program);
            assert!(!is_listed || killed.path(program).exists());
        }
    }
}

#[test]
fn what_was_typed_after_a_kill_is_kept() {
    let book = Folder::book();
    let mut killed = (0..).map_while(|step| signalled(&book, MOVE, SIGKILL, step));
    let half = killed.find(|book| book.read("chapters/farm.md").contains("## The Monk")).unwrap();

    // The file that was written needs nothing more, so the work can be finished.
    let book = copy(&half);
    book.replace("chapters/farm.md", "# The Farm", "# Our Farm");
    book.verify("update").is(2, "has now been finished");
    assert!(book.read("chapters/farm.md").contains("# Our Farm"));
    assert!(!book.read("chapters/road.md").contains("## The Monk"));

    for name in ["chapters/road.md", "verify/road/monk.rs"] {
        let book = copy(&half);
        book.write(name, book.read(name) + "Typed.\n");
        refuses(&book, "update", 2, &format!("not done, and changed since: {name}"));
        refuses(&book, "check", 2, "  done: chapters/farm.md\n");
        std::fs::remove_file(book.path(JOURNAL)).unwrap();
        book.verify("list").is(0, "monk");
    }
}

#[test]
fn a_killed_new_book_is_finished_by_the_same_command() {
    let folder = Folder::empty();
    let mut killed = (0..).map_while(|step| signalled(&folder, "new book mine", SIGKILL, step));
    let half = killed.find(|folder| folder.path("mine/Cargo.toml").exists()).unwrap();
    half.verify("new book mine").is(2, "has now been finished");
    assert!(files(&half) == finished(&folder, "new book mine"));
}

#[test]
fn a_journal_of_a_later_version_is_left_alone() {
    let begun = Folder::book();
    begun.write("verify-begun.json", r#"{"version": 2}"#);
    begun.verify("list").is(2, "this version cannot read verify-begun.json");
    assert!(begun.path("verify-begun.json").exists());

    let book = Folder::book();
    book.write(JOURNAL, r#"{"version": 2}"#);
    refuses(&book, "update", 2, "this version cannot read");
}

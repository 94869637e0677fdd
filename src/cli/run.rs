//! One puzzle at any parameters: `verify run`, and each puzzle's own program.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::{Arg, value_parser};

use super::terminal::{self, Format, Status};
use crate::puzzles::{Book, Chapter, Entry, OtherChapter};

/// The program of the puzzle `name`, among `entries` of one chapter.
pub fn puzzle_main(entries: Vec<Entry>, name: &str) -> ExitCode {
    let chapter = entries.first().map(|entry| entry.chapter.clone()).unwrap_or_default();
    let book = Book::new(vec![Chapter { name: chapter, file: "", text: "", entries }]);
    let flags = || std::env::args_os().skip(1).collect();
    terminal::exit(match run(&book, name, name, flags()) {
        Err(error) if error.is::<OtherChapter>() => {
            hand_over(&format!("{}/{name}", book.chapters[0].name), flags())
        }
        outcome => outcome,
    })
}

/// Only the `verify` program holds every chapter. Under Cargo, it is built first.
fn hand_over(id: &str, flags: Vec<OsString>) -> Result<Status> {
    let mut command = if let Some(cargo) = std::env::var_os("CARGO") {
        let mut cargo = Command::new(cargo);
        cargo.args(["run", "--quiet", "--bin", "verify", "--"]);
        cargo
    } else {
        Command::new(std::env::current_exe()?.with_file_name("verify"))
    };
    let status = command.args(["run", id]).args(flags).status();
    let status = status
        .with_context(|| format!("this Reckoning needs other chapters; run `verify run {id}`"))?;
    Ok(match status.code() {
        Some(0) => Status::Passed,
        Some(1) => Status::Wrong,
        _ => Status::Unusable,
    })
}

pub fn run(book: &Book, name: &str, called: &str, flags: Vec<OsString>) -> Result<Status> {
    let entry = book.find(name)?;
    let format =
        Arg::new("format").long("format").value_name("FORMAT").help("The form of the report");
    let format = format.value_parser(value_parser!(Format)).default_value("text").ignore_case(true);
    let flags =
        entry.command().arg(format).no_binary_name(true).bin_name(called).get_matches_from(flags);
    let solved = book.solve_with(entry, &flags)?;
    match flags.get_one("format") {
        Some(Format::Json) => terminal::print_json(&solved.to_json())?,
        _ => terminal::print(&solved.to_string())?,
    }
    Ok(Status::passed_if(solved.passed()))
}

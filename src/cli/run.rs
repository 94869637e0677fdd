//! Solves one puzzle and prints its report. It is `verify run`, and the `main` of each puzzle's own
//! binary.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::{Arg, value_parser};

use super::terminal::{self, Format, Status};
use crate::puzzles::{Book, Chapter, Entry};

/// A puzzle's own program.
pub fn puzzle_main(entry: Entry) -> ExitCode {
    let (chapter, name) = (entry.chapter.clone(), entry.name.clone());
    let book = Book::new(vec![Chapter { name: chapter, file: "", text: "", entries: vec![entry] }]);
    terminal::exit(run(&book, &name, &name, std::env::args_os().skip(1).collect()))
}

/// The program of a Reckoning, given its chapter's `mod.rs` and the folder of its package.
pub fn reckoning_main(list: &str, package: &str) -> ExitCode {
    let chapter = Path::new(list).parent().and_then(Path::file_name).unwrap_or_default();
    terminal::exit(hand_over(&format!("{}/reckoning", chapter.display()), Path::new(package)))
}

/// Only the `verify` program holds every puzzle. Under `cargo run`, it is brought up to date first.
fn hand_over(id: &str, package: &Path) -> Result<Status> {
    let is_run_by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").is_some_and(|own| own == package);
    let own = std::env::current_exe()?;
    let profile = own.parent().and_then(Path::file_name).and_then(|folder| folder.to_str());
    let mut command = match std::env::var_os("CARGO").zip(profile).filter(|_| is_run_by_cargo) {
        Some((cargo, profile)) => {
            let mut cargo = Command::new(cargo);
            cargo.args(["run", "--quiet", "--manifest-path"]).arg(package.join("Cargo.toml"));
            cargo.args(["--profile", if profile == "debug" { "dev" } else { profile }]);
            cargo.args(["--bin", "verify", "--"]);
            cargo
        }
        None => Command::new(own.with_file_name("verify")),
    };
    let status = command.args(["run", id]).args(std::env::args_os().skip(1)).status();
    let status = status.with_context(|| {
        format!("a Reckoning needs the book's `verify` beside it; or run `verify run {id}`")
    })?;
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

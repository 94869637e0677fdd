//! The `verify` command. This file parses the arguments, and calls the module of each command. Only
//! `cli` and `harness` touch files or the terminal.

mod accept;
mod build;
mod built_in;
mod check;
mod checkout;
mod convert;
mod dialogue;
mod files;
mod fix;
mod lsp;
mod manuscripts;
mod output;
mod run;
mod scaffold;
mod sweep;
mod terminal;
mod test;
mod update;
mod writes;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Parser, Subcommand};
use itertools::Itertools;

use checkout::Checkout;
pub use run::{puzzle_main, reckoning_main};
use terminal::Status;
pub use writes::BEFORE_EACH_STEP;

use crate::publish::{Column, TableFormat, ValuesFormat, answer_table};
use crate::puzzles::{Book, Entry, Reports, Table};

/// Finds every number in a puzzle book again, and compares it with the printed page.
///
/// With no command, it checks the book. Exit status: 0 all is well; 1 something is wrong or stale;
/// 2 bad usage or unreadable input.
#[derive(Parser)]
#[command(name = "verify", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    check: check::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Recompute the answers, and check the book or the given manuscripts
    Check {
        /// Files, folders, or - for standard input: Markdown, LaTeX, Typst, plain text, or with
        /// pandoc, Word, ODT, EPUB and HTML [default: the book]
        #[arg(value_name = "PATH")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        options: check::Options,
    },
    /// List the puzzles, with their flags at the book's values
    List,
    /// Solve one puzzle and print its report
    Run {
        /// Its name, or CHAPTER/NAME
        puzzle: String,
        /// The puzzle's own flags; see `verify run PUZZLE --help`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        flags: Vec<OsString>,
    },
    /// Solve one puzzle at every combination of some parameters
    ///
    /// For example: verify sweep monk --side 1..12 --where 'ways>4000'
    Sweep {
        /// Its name, or CHAPTER/NAME
        puzzle: String,
        /// The puzzle's own flags, each with A..B, @FILE or one value; also --where and --format.
        /// See `verify sweep PUZZLE --help`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        flags: Vec<OsString>,
    },
    /// Print the answer table
    Table {
        /// Only this chapter
        #[arg(long)]
        chapter: Option<String>,
        /// The markup
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        format: TableFormat,
        /// The columns, in order
        #[arg(long, value_enum, value_delimiter = ',', default_values_t = Column::ALL, ignore_case = true)]
        columns: Vec<Column>,
    },
    /// Print every answer, fact and parameter by name, for a manuscript to use
    Values {
        /// LaTeX macros, Typst variables, or JSON
        #[arg(long, value_enum, default_value = "json", ignore_case = true)]
        format: ValuesFormat,
    },
    /// Rewrite the generated tables, figures and values
    Update {
        /// Rewrite only these: manuscripts with table markers, or files of values
        files: Vec<PathBuf>,
        /// Change nothing: show the difference, and fail if there is any
        #[arg(long)]
        check: bool,
    },
    /// Review what is new in the text, and record the snapshots and ledgers
    ///
    /// At a terminal it asks which fact each number is. With no terminal it asks nothing, and ties
    /// only what is beyond doubt.
    Accept {
        /// Puzzles or chapters [default: all]
        #[arg(value_name = "PUZZLE")]
        puzzles: Vec<String>,
    },
    /// Write new values into the tied numbers, and list what is left to do by hand
    Fix {
        /// Puzzles or chapters [default: all]
        #[arg(value_name = "PUZZLE")]
        puzzles: Vec<String>,
        /// Change nothing: show the difference, and fail if there is any
        #[arg(long)]
        check: bool,
    },
    /// Write a proof sheet: the manuscript as one web page, with every claim marked
    Proof {
        /// Manuscripts, as for `check` [default: the book]
        #[arg(value_name = "PATH")]
        files: Vec<PathBuf>,
        /// The page to write
        #[arg(long, short, default_value = "proof.html")]
        output: PathBuf,
        #[command(flatten)]
        selection: check::Selection,
    },
    /// Check the book, and then make its PDF and its web page
    Build(build::Arguments),
    /// Check as you type: the language server, which an editor starts
    Lsp {
        /// Some editors pass this; the server always speaks on standard input and output
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Solve an "I don't know the numbers" puzzle from a dialogue file
    Dialogue(dialogue::Arguments),
    /// Start a book, a chapter or a puzzle
    #[command(subcommand)]
    New(scaffold::New),
    /// Rename a puzzle or take it to another chapter, with all that belongs to it
    Move {
        /// The puzzle
        old: String,
        /// NAME, CHAPTER, or CHAPTER/NAME
        new: String,
    },
    /// Delete a puzzle or a chapter with all that belongs to it, if git could give it back
    Remove {
        /// PUZZLE, CHAPTER/PUZZLE or CHAPTER; write CHAPTER/ if a puzzle has the same name
        name: String,
    },
    /// What `cargo test` runs: check one puzzle, and print what its snapshot should hold
    Test {
        /// The puzzle [default: check instead that no file or test is left out]
        puzzle: Option<String>,
    },
}

/// The `verify` command.
pub fn book_main(book: &Book) -> ExitCode {
    // Everything after a puzzle's name is the puzzle's, `--help` included.
    let mut words = std::env::args_os().collect_vec();
    if words.len() > 3
        && (words[1] == "run" || words[1] == "sweep")
        && !words[2].to_string_lossy().starts_with('-')
        && words[3] != "--"
    {
        words.insert(3, "--".into());
    }
    let Arguments { command, check } = Arguments::parse_from(words);
    terminal::exit(dispatch(
        book,
        command.unwrap_or(Command::Check { files: Vec::new(), options: check }),
    ))
}

fn dispatch(book: &Book, command: Command) -> Result<Status> {
    match &command {
        // The server finds the book of each file that is opened, and writes nothing unasked.
        Command::Lsp { .. } => return lsp::serve(book),
        // `new` takes all that it knows from the files, and so may work in any book.
        Command::Dialogue(_) | Command::New(_) => {}
        Command::Check { files, .. }
        | Command::Proof { files, .. }
        | Command::Update { files, .. }
            if !files.is_empty() =>
        {
            files.iter().try_for_each(|file| Checkout::refuse_another(book, file))?
        }
        _ => Checkout::refuse_another(book, Path::new("."))?,
    }
    writes::recover(&Checkout::root_or_here())?;
    // A dialogue needs nothing of the book, and takes less time to solve than the book to read.
    let book = match command {
        Command::Dialogue(_) => book,
        _ => &Checkout::as_printed(book),
    };
    match command {
        Command::Check { files, options } => check::check(book, &files, &options),
        Command::List => list(book),
        Command::Run { puzzle, flags } => {
            run::run(book, &puzzle, &format!("verify run {puzzle}"), flags)
        }
        Command::Sweep { puzzle, flags } => sweep::sweep(book, &puzzle, flags),
        Command::Table { chapter, format, columns } => {
            table(book, chapter.as_deref(), &columns, format)
        }
        Command::Values { format } => {
            require_all_passed(book)?;
            terminal::print(&format.render(book)).map(|()| Status::Passed)
        }
        Command::Update { files, check } => update::update(book, &files, check),
        Command::Accept { puzzles } => accept::accept(book, &puzzles),
        Command::Fix { puzzles, check } => fix::fix(book, &puzzles, check),
        Command::Proof { files, output, selection } => {
            check::proof(book, &files, &selection, &output)
        }
        Command::Build(arguments) => build::build(book, &arguments),
        Command::Lsp { .. } => unreachable!("it was served above"),
        Command::Dialogue(arguments) => dialogue::run(&arguments),
        Command::New(new) => scaffold::create(&new),
        Command::Move { old, new } => scaffold::move_puzzle(book, &old, &new),
        Command::Remove { name } => scaffold::remove(book, &name),
        Command::Test { puzzle } => test::test(book, puzzle.as_deref()),
    }
}

fn list(book: &Book) -> Result<Status> {
    let row = |entry: &Entry| -> Result<[String; 3]> {
        Ok([
            entry.id(),
            entry.heading(),
            crate::puzzles::as_typed(&entry.parameters(&entry.defaults()?)),
        ])
    };
    let rows: Vec<_> = book.entries().map(row).try_collect()?;
    let table = Table::new(["", "", ""], rows).to_text("");
    terminal::print(table.trim_start_matches('\n'))?;
    Ok(Status::Passed)
}

fn table(
    book: &Book,
    chapter: Option<&str>,
    columns: &[Column],
    format: TableFormat,
) -> Result<Status> {
    let entries = match chapter {
        Some(name) => book.entries_of(book.chapter(name)?),
        None => book.entries().collect(),
    };
    solve_showing_progress(book, &entries);
    terminal::print(&answer_table(book, &entries, columns, format))?;
    Ok(Status::passed_if(entries.iter().all(|entry| book.solved(entry).passed())))
}

/// Solves every puzzle, for a command that must not hand on a value that failed its checks.
fn require_all_passed(book: &Book) -> Result<()> {
    solve_showing_progress(book, &book.entries().collect_vec());
    for solved in book.entries().map(|entry| book.solved(entry)) {
        if let Some(failure) = solved.failures().first() {
            bail!("{}: {failure}", solved.id);
        }
    }
    Ok(())
}

fn solve_showing_progress<'a>(book: &'a Book, entries: &[&'a Entry]) -> Reports<'a> {
    let bar = terminal::progress(entries.len() as u64);
    book.solve_all(entries, |entry| {
        bar.set_message(entry.id());
        bar.inc(1);
    });
    book.reports(entries)
}

//! What every command shares on the terminal: output, colour, progress, messages and exit status.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
const MARGIN: Style = AnsiColor::Blue.on_default().bold();

/// How a command ended, best first. The number is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Well = 0,
    Wrong = 1,
    Unusable = 2,
}

impl Status {
    pub fn well_if(well: bool) -> Self {
        if well { Self::Well } else { Self::Wrong }
    }
}

/// The choice that `--format` offers on commands that report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Writes to standard output, in colour only on a terminal. A reader may stop listening early.
pub fn print(text: &str) -> Result<()> {
    match anstream::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

/// Writes JSON to standard output.
pub fn print_json(json: &serde_json::Value) -> Result<()> {
    print(&format!("{json:#}\n"))
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn remark(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn complain(error: &anyhow::Error) {
    remark(&format!("{BAD}error{BAD:#}: {error:#}"));
}

/// Turns a command's result into the exit status, showing the error if there is one.
pub fn exit(result: Result<Status>) -> ExitCode {
    let status = result.unwrap_or_else(|error| {
        complain(&error);
        Status::Unusable
    });
    ExitCode::from(status as u8)
}

/// A bar on standard error that shows only on a terminal, and clears itself when dropped.
pub fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}");
    ProgressBar::new(steps)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

/// A place in a file, shown as a compiler would: the line, with part of it underlined.
pub struct Excerpt<'a> {
    pub file: &'a str,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The line up to the underlined part, that part, and the rest of the line.
    pub parts: [&'a str; 3],
    /// What is written beside the underline.
    pub label: &'a str,
}

impl std::fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // A paragraph is often one very long line, so only the neighbourhood is shown.
        fn clip(characters: impl Iterator<Item = char>, most: usize) -> Vec<char> {
            let visible = characters.map(|c| if c.is_control() { ' ' } else { c });
            visible
                .take(most + 1)
                .enumerate()
                .map(|(i, c)| if i < most { c } else { '…' })
                .collect()
        }
        let Excerpt { file, line, column, parts: [before, marked, after], label } = *self;
        let before: Vec<char> = clip(before.chars().rev(), 32).into_iter().rev().collect();
        let marked = clip(marked.chars(), 60);
        let (indent, carets) = (" ".repeat(before.len()), "^".repeat(marked.len().max(1)));
        let shown: String = [before, marked, clip(after.chars(), 24)].concat().iter().collect();
        let gutter = " ".repeat(line.to_string().len());
        writeln!(f, "{gutter}{MARGIN}-->{MARGIN:#} {file}:{line}:{column}")?;
        writeln!(f, "{MARGIN}{line} |{MARGIN:#} {}", shown.trim_end())?;
        let underline = format!("{indent}{carets} {label}");
        write!(f, "{MARGIN}{gutter} |{MARGIN:#} {STRONG}{}{STRONG:#}", underline.trim_end())
    }
}

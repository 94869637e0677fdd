//! What every command shares on the terminal: output, colour, progress, messages and exit status.

use std::io::{BufWriter, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();

/// How a command ended, best first. The number is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Wrong = 1,
    Unusable = 2,
}

impl Status {
    pub fn passed_if(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Wrong }
    }
}

/// The choice that `--format` offers on commands that solve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Writes to standard output, in colour only on a terminal. A reader may stop listening early.
pub fn print(text: &str) -> Result<()> {
    print_all([text])
}

pub fn print_all(pieces: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
    let mut output = BufWriter::new(anstream::stdout().lock());
    let written =
        pieces.into_iter().try_for_each(|piece| output.write_all(piece.as_ref().as_bytes()));
    match written.and_then(|()| output.flush()) {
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

pub fn complain(error: &impl std::fmt::Display) {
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

/// Whether there is a person to answer questions.
pub fn can_ask() -> bool {
    std::io::stdin().is_terminal() && std::io::stdout().is_terminal()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Enter,
    /// In lower case.
    Letter(char),
    /// Ctrl-C, Ctrl-D, or the loss of the terminal.
    Interrupt,
    Other,
}

impl Key {
    /// The place in a menu, from 0, that a digit chooses.
    pub fn place(self) -> Option<usize> {
        let Self::Letter(digit) = self else { return None };
        (digit.to_digit(10)? as usize).checked_sub(1)
    }
}

/// Waits for one key.
pub fn key() -> Key {
    match console::Term::stdout().read_key_raw() {
        Ok(console::Key::Enter) => Key::Enter,
        Ok(console::Key::CtrlC | console::Key::Char('\u{4}')) | Err(_) => Key::Interrupt,
        Ok(console::Key::Char(letter)) => Key::Letter(letter.to_ascii_lowercase()),
        Ok(_) if !can_ask() => Key::Interrupt,
        Ok(_) => Key::Other,
    }
}

/// A place in a file.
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

/// A message as a compiler would show it: the line, with part of it underlined.
pub fn diagnostic(level: Level, title: &str, excerpt: Option<Excerpt>) -> String {
    let (title, renderer) = (level.primary_title(title), Renderer::styled().term_width(240));
    let Some(Excerpt { file, line, column, parts: [before, marked, after], label }) = excerpt
    else {
        return renderer.render(&[Group::with_title(title)]);
    };
    // A paragraph is often one very long line, so only the neighbourhood is shown.
    let before: String = clip(before.chars().rev(), 32).chars().rev().collect();
    let marked = clip(marked.chars(), 60);
    let underline = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let underline = underline.label(Some(label).filter(|label| !label.is_empty()));
    let shown = format!("{before}{marked}{}", clip(after.chars(), 24).trim_end());
    let snippet = Snippet::source(shown).path(file).line_start(line).annotation(underline);
    // The renderer counts the column in what it is shown.
    let [counted, real] =
        [before.chars().count() + 1, column].map(|column| format!(":{line}:{column}\n"));
    renderer.render(&[title.element(snippet)]).replacen(&counted, &real, 1)
}

fn clip(characters: impl Iterator<Item = char>, most: usize) -> String {
    let visible = characters.map(|c| if c.is_control() { ' ' } else { c });
    visible.take(most + 1).enumerate().map(|(i, c)| if i < most { c } else { '…' }).collect()
}

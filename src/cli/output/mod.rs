//! Prints the findings of `verify check`: for a person, an editor or GitHub, or in `json` for a
//! program. A person also gets the `overview`.

mod json;
mod overview;

use std::path::Path;

use annotate_snippets::Level;
use anyhow::Result;
use itertools::Itertools;

use super::files;
use super::terminal::{self, BAD, DOUBTFUL, Excerpt, GOOD};
use crate::check::{Review, Severity, Verdict};
use crate::document::{Source, tidy};
use crate::wording::{self, Message};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Each message with its line, as a compiler shows it
    #[default]
    Text,
    /// Every claim, and all that was not read
    Json,
    /// `file:line:column: message`, for editors
    Short,
    /// Annotations for GitHub Actions
    Github,
}

pub fn print(review: &Review, format: Format) -> Result<()> {
    complain_of_unreadable(review);
    // GitHub shows only what is annotated.
    let unreadable = || wording::on_unreadable(review).filter(|_| format == Format::Github);
    let messages = || unreadable().chain(messages(review));
    let lines = |line: fn(Message) -> String| messages().map(line).chain([last_line(review)]);
    match format {
        Format::Json => terminal::print_all(json::pieces(review)),
        Format::Short => terminal::print_all(lines(short)),
        Format::Github => terminal::print_all(lines(github)),
        Format::Text => {
            terminal::print(&overview::table(review))?;
            terminal::print_all(lines(|message| diagnostic(&message)))
        }
    }
}

pub fn complain_of_unreadable(review: &Review) {
    review.unreadable.iter().for_each(|(_, why)| terminal::complain(why));
}

/// Notes and warnings come first, so that the errors are the last thing on the screen.
fn messages<'a>(review: &'a Review) -> impl Iterator<Item = Message<'a>> {
    let all = wording::on_claims(review).chain(wording::on_the_rest(review));
    all.map(with_cell).sorted_by_key(|message| message.severity == Severity::Error)
}

/// Jupyter shows cells, and not the lines of the file.
fn with_cell(mut message: Message) -> Message {
    let place = message.place.as_ref().and_then(|(source, range)| source.cell_at(range.start));
    if let Some((cell, line)) = place {
        message.title = format!("in cell {cell}, line {line}: {}", message.title);
    }
    message
}

pub fn diagnostics(review: &Review) -> String {
    wording::on_unreadable(review)
        .chain(messages(review))
        .map(|message| diagnostic(&message))
        .collect()
}

pub fn last_line(review: &Review) -> String {
    let outcome = wording::outcome(review);
    let style = match (review.passed(), outcome) {
        (false, _) => BAD,
        (true, "Passed") if review.count(Verdict::Matched) == 0 => GOOD,
        (true, _) => DOUBTFUL,
    };
    format!("{style}{outcome}{style:#}: {}\n", wording::totals(review))
}

/// A message with the line that it is about.
pub fn diagnostic(message: &Message) -> String {
    let level = match message.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note | Severity::Quiet => Level::NOTE,
    };
    let excerpt = message.place.as_ref().map(|(source, range)| {
        let (text, whole, (line, column)) =
            (source.text(), source.line_around(range.start), source.locate(range.start));
        let end = range.end.min(whole.end);
        let parts =
            [&text[whole.start..range.start], &text[range.start..end], &text[end..whole.end]];
        Excerpt { file: &source.name, line, column, parts, label: &message.label }
    });
    terminal::diagnostic(level, &message.title, excerpt) + "\n\n"
}

fn severity_name(message: &Message) -> &'static str {
    match message.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note | Severity::Quiet => "note",
    }
}

pub fn short(message: Message) -> String {
    let place = message.place.as_ref().map(|(source, range)| {
        let (line, column) = source.locate(range.start);
        format!("{}:{line}:{column}: ", source.name)
    });
    let line = format!(
        "{}{}: {}",
        place.unwrap_or_default(),
        severity_name(&message),
        message.on_one_line()
    );
    line.replace(char::is_control, " ") + "\n"
}

fn github(message: Message) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let place = message.place.as_ref().map(|(source, range)| {
        let [(line, column), (end_line, end_column)] =
            [range.start, range.end].map(|at| source.locate(at));
        let columns = if line == end_line {
            format!(",col={column},endColumn={end_column}")
        } else {
            String::new()
        };
        format!(
            " file={},line={line},endLine={end_line}{columns}",
            property(&path_in_repository(source))
        )
    });
    let command = severity_name(&message).replace("note", "notice");
    format!("::{command}{}::{}\n", place.unwrap_or_default(), data(&message.on_one_line()))
}

/// GitHub places an annotation only if its path starts from the top of the repository.
fn path_in_repository(source: &Source) -> String {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let file = tidy(&here.join(&source.identity));
    let mut tops = [&here, &file].into_iter().filter_map(|path| files::repository_of(path));
    match tops.find_map(|top| file.strip_prefix(top).ok()) {
        Some(path) => path.iter().map(|part| part.to_string_lossy()).join("/"),
        None => source.name.clone(),
    }
}

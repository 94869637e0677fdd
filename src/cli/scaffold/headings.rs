//! Writes the headings and starting text of a new puzzle's sections, in the style that the book
//! has.

use std::ops::Range;

use super::layout::Printed;
use crate::check::plain_words;
use crate::document::{Content, Markup, Role};
use crate::puzzles::Entry;

pub const QUESTION: &str = "The question goes here.";

pub fn question(markup: Markup, title: &str, label: Option<&str>) -> String {
    match (markup, label) {
        (Markup::Latex, Some(label)) => format!("\\section{{{title}}}\\label{{{label}}}"),
        (Markup::Latex, None) => format!("\\section{{{title}}}"),
        (Markup::Typst, Some(label)) => format!("== {title} <{label}>"),
        (Markup::Typst, None) => format!("== {title}"),
        _ => format!("## {title}"),
    }
}

/// The heading of a solution at the back, where there is none to take after.
pub fn solution(markup: Markup, title: &str, label: Option<&str>) -> String {
    match (markup, label) {
        (Markup::Latex, Some(label)) => format!("\\section*{{\\ref{{{label}}}\\quad {title}}}"),
        (Markup::Latex, None) => format!("\\section*{{{title}}}"),
        (Markup::Typst, Some(label)) => format!("== @{label} {title}"),
        _ => question(markup, title, None),
    }
}

pub fn strong(markup: Markup, words: &str) -> String {
    match markup {
        Markup::Latex => format!("\\textbf{{{words}}}"),
        Markup::Typst => format!("*{words}*"),
        _ => format!("**{words}**"),
    }
}

/// What stands under a solution's heading.
pub fn unsolved(markup: Markup) -> String {
    format!("It shows why.\n\n{} not yet known.", strong(markup, "Answer:"))
}

/// The line that says whose section follows.
pub fn marker(markup: Markup, entry: &Entry) -> String {
    match markup {
        Markup::Latex => format!("% verify: puzzle {}\n", entry.id()),
        Markup::Typst => format!("// verify: puzzle {}\n", entry.id()),
        _ => format!("<!-- verify: puzzle {} -->\n", entry.id()),
    }
}

/// The line of its file that a section's title is on.
pub fn line(printed: &Printed) -> Range<usize> {
    printed.source().line_around(printed.document().span(&printed.section.title).range().start)
}

/// Where a puzzle's number is typed in a section's title.
pub fn typed_number(printed: &Printed) -> Option<Range<usize>> {
    let (document, section) = (printed.document(), printed.section);
    let (number, words) = (section.number.as_deref()?, document.words(&section.title));
    let start = section.title.start + words.find(number)?;
    let (source, place) = document.place(document.span(&(start..start + number.len())));
    (source.text()[place.clone()] == *number).then_some(place)
}

/// An unsolved section, headed as `model` is. That takes whichever of a title, a number and a
/// reference the model has.
pub fn solution_like(model: &Printed, entry: &Entry, label: Option<&str>) -> Option<String> {
    let (document, section, source) = (model.document(), model.section, model.source());
    let (line, mut parts) = (line(model), Vec::new());
    let text = source.text()[line.clone()].trim_end();
    if section.number.is_some() {
        parts.push((typed_number(model)?, entry.shown_number()?));
    }
    for inset in document
        .insets_in(&section.title)
        .iter()
        .filter(|it| matches!(it.content, Content::Reference))
    {
        let (place, label) = (inset.span.range(), label?);
        let new = match source.markup {
            Markup::Latex => {
                format!("{}{{{label}}}", source.text().get(place.clone())?.split('{').next()?)
            }
            _ => format!("@{label}"),
        };
        parts.push((place, new));
    }
    if plain_words(&document.words(&section.title)).ends_with(&plain_words(section.entry.title)) {
        let spellings = [section.entry.title.to_owned(), section.entry.title.replace('\'', "’")];
        let (at, old) = spellings.iter().find_map(|it| Some((line.start + text.rfind(it)?, it)))?;
        parts.push((at..at + old.len(), entry.title.to_owned()));
    }
    parts.sort_by_key(|(place, _)| place.start);
    let (mut heading, mut done) = (String::new(), 0);
    for (place, new) in &parts {
        heading += text.get(done..place.start.checked_sub(line.start)?)?;
        heading += new;
        done = place.end - line.start;
    }
    // The model's own label, and whatever else follows its heading, is not to be repeated.
    let rest = text.get(done..)?;
    let ends = ["\\label", " <", " {#", "%", "//"].into_iter().filter_map(|it| rest.find(it));
    let rest = &rest[..ends.min().unwrap_or(rest.len())];
    heading += rest;

    let body = unsolved(source.markup);
    let role = &document.blocks[document.block_at(section.title.start)?].role;
    let environment = text.trim_start().strip_prefix("\\begin{").and_then(|it| it.split_once('}'));
    match environment {
        _ if parts.is_empty() || rest.contains(char::is_alphanumeric) => None,
        Some((name, _)) => Some(format!("{heading}\n{body}\n\\end{{{name}}}")),
        None => matches!(role, Role::Heading(_)).then(|| format!("{heading}\n\n{body}")),
    }
}

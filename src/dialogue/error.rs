//! A dialogue's errors, and the places in its text that they point at.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use crate::spelling::closest;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A stretch of a dialogue's text.
#[derive(Clone)]
pub(crate) struct Span {
    pub source: Arc<str>,
    pub start: usize,
    pub end: usize,
    /// The line on which it starts, counted from 1.
    pub line: usize,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.source[self.start..self.end]
    }

    /// The text on one line, without comments.
    pub fn quoted(&self) -> String {
        let lines = self.text().split(['\r', '\n']).filter_map(|line| line.split('#').next());
        lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }

    /// From the start of this span to the end of a later one.
    pub fn through(&self, last: &Span) -> Span {
        Span { end: last.end.max(self.end), ..self.clone() }
    }

    pub fn place(&self) -> Place {
        let (head, tail) = self.source.split_at(self.start);
        let before = head.rsplit(['\r', '\n', '\u{feff}']).next().unwrap_or(head);
        let rest = tail.split(['\r', '\n']).next().unwrap_or(tail);
        let (marked, after) = rest.split_at(rest.len().min(self.end - self.start));
        let parts = [before, marked, after].map(String::from);
        Place { line: self.line, column: before.chars().count() + 1, parts }
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).at(self)
    }
}

/// Why a dialogue cannot be read or solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What is wrong.
    pub message: String,
    /// Where, if the text is at fault.
    pub place: Option<Box<Place>>,
}

/// The part of a line at which an [`Error`] points.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The line up to the part at fault, that part, and the rest of the line.
    #[doc(hidden)]
    pub parts: [String; 3],
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Error { message: message.into(), place: None }
    }

    /// Gives the error a place, unless it has one.
    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.place.get_or_insert_with(|| Box::new(span.place()));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "line {}: {}", place.line, self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

/// Says that `name` is not a known `kind` of thing, and offers the nearest that is.
pub(crate) fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    match closest(name, known.sorted()) {
        Some((nearest, _)) => {
            format!("unknown {kind} `{name}`; the nearest known one is `{nearest}`")
        }
        None => format!("unknown {kind} `{name}`; none has been declared"),
    }
}

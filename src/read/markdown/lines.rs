//! A [`Line`] of a file, and the quotations, list items and fences that it stands in.

use std::ops::Range;

/// What is left of a line once the marks of some containers have been taken off it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// It has no white space at either end.
    pub text: &'a str,
    pub start: usize,
    /// The columns of white space before the text.
    pub indent: usize,
    /// Where the next line starts.
    pub next: usize,
}

pub struct Container {
    pub shape: Shape,
    /// Whether its contents are set in from the margin.
    pub indents: bool,
    pub is_hidden: bool,
    /// The kind of callout that it is or stands in.
    pub callout: Option<Box<str>>,
}

pub enum Shape {
    Quotation,
    /// These three hold the lines that are indented by so many columns.
    Item(usize),
    Admonition(usize),
    Footnote(usize),
    /// It holds every line until one like its opener, which is here.
    Fenced(Range<usize>),
}

impl<'a> Line<'a> {
    /// The line from a position on.
    pub fn at(text: &'a str, start: usize) -> Option<Self> {
        let line = text.get(start..)?.split_inclusive('\n').next()?;
        let text = line.trim_ascii_end();
        Some(Self { text, start, indent: 0, next: start + line.len() }.after(0))
    }

    /// What follows its first few bytes.
    pub fn after(self, length: usize) -> Self {
        let text = self.text[length..].trim_start_matches([' ', '\t']);
        let skipped = self.text.len() - text.len();
        let indent = self.text[length..skipped]
            .bytes()
            .fold(0, |column, byte| if byte == b'\t' { column / 4 * 4 + 4 } else { column + 1 });
        Self { text, start: self.start + skipped, indent, ..self }
    }

    pub fn outdented(self, columns: usize) -> Self {
        Self { indent: self.indent.saturating_sub(columns), ..self }
    }

    pub fn unquoted(self) -> Option<Self> {
        self.text.starts_with('>').then(|| self.after(1).outdented(1))
    }

    /// Takes off the marks of as many containers as it stands in, and counts them.
    pub fn within(mut self, containers: &[Container]) -> (Self, usize) {
        for (count, container) in containers.iter().enumerate() {
            let inner = match container.shape {
                Shape::Quotation => self.unquoted(),
                Shape::Item(width) | Shape::Admonition(width) | Shape::Footnote(width) => {
                    (self.is_blank() || self.indent >= width).then(|| self.outdented(width))
                }
                Shape::Fenced(_) => Some(self),
            };
            let Some(inner) = inner else { return (self, count) };
            self = inner;
        }
        (self, containers.len())
    }

    pub fn is_blank(self) -> bool {
        self.text.trim_start().is_empty()
    }

    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end()
    }

    /// The backticks, tildes or colons with which it opens or closes a fence.
    pub fn fence(self) -> Option<&'a str> {
        let sign = self.text.chars().next().filter(|sign| "`~:".contains(*sign))?;
        let (fence, info) = self.text.split_at(run(self.text, |c| c == sign));
        (fence.len() >= 3 && (sign == ':' || !info.contains(fence))).then_some(fence)
    }

    /// The level of the heading that it is.
    pub fn heading(self) -> Option<usize> {
        let level = run(self.text, |c| c == '#');
        let is_spaced = self.text[level..].starts_with([' ', '\t']);
        ((1..=6).contains(&level) && is_spaced).then_some(level)
    }

    /// Whether it is nothing but one sign, at least so many times, and spaces.
    pub fn is_all(self, sign: char, least: usize) -> bool {
        self.text.chars().all(|c| c == sign || c == ' ') && self.text.matches(sign).count() >= least
    }

    pub fn is_rule(self) -> bool {
        ['-', '*', '_'].into_iter().any(|sign| self.is_all(sign, 3))
    }
}

/// The length of the run of such characters with which a text starts.
pub fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(belongs).len()
}

/// Where a slice stands in the text that it was cut from.
pub fn range_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

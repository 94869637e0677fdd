//! A manuscript's text, and positions in it.

use std::ops::Range;
use std::path::Path;

/// How a manuscript is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Markdown,
    /// Markdown, except that indented lines are text and not code.
    Plain,
    Latex,
}

/// One file of a manuscript.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub markup: Markup,
    saved: String,
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    /// The markup follows from the name: `.tex` is LaTeX, `.md` is Markdown, and the rest is plain.
    pub fn new(name: impl Into<String>, saved: impl Into<String>) -> Self {
        let (name, saved) = (name.into(), saved.into());
        let extension = Path::new(&name).extension().unwrap_or_default().to_ascii_lowercase();
        let markup = match extension.to_str() {
            Some("tex" | "ltx" | "latex") => Markup::Latex,
            Some("md" | "markdown" | "qmd" | "rmd") => Markup::Markdown,
            _ => Markup::Plain,
        };
        let body = saved.trim_start_matches('\u{feff}');
        let text = if body.contains('\n') { body.to_owned() } else { body.replace('\r', "\n") };
        let line_starts =
            std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { name, markup, saved, text, line_starts }
    }

    /// The text that positions refer to, without any byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file as it was saved.
    pub fn saved(&self) -> &str {
        &self.saved
    }

    /// The file as saved, with some ranges replaced. They must be in order, and the new text takes
    /// the file's own line endings.
    pub fn edited(&self, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
        let (mark, body) = self.saved.split_at(self.saved.len() - self.text.len());
        let newline = ["\r\n", "\n", "\r"].into_iter().find(|newline| body.contains(newline));
        let (mut edited, mut at) = (mark.to_owned(), 0);
        for (range, text) in edits {
            edited += &body[at..range.start];
            edited += &text.replace('\n', newline.unwrap_or("\n"));
            at = range.end;
        }
        edited + &body[at..]
    }

    /// The line that a position is on, counted from 1.
    pub fn line_number(&self, at: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= at)
    }

    /// The line that a position is on, without its newline.
    pub fn line_around(&self, at: usize) -> Range<usize> {
        let line = self.line_number(at);
        self.line_starts[line - 1]
            ..self.line_starts.get(line).map_or(self.text.len(), |next| next - 1)
    }

    /// Every line, without its newline.
    pub fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        self.line_starts.iter().map(|&start| self.line_around(start))
    }

    /// Finds lines and columns, both counted from 1. It goes on from the last position asked about,
    /// so that a paragraph typed as one long line is not counted again for every claim in it.
    pub fn locator(&self) -> impl FnMut(usize) -> (usize, usize) {
        let (mut last, mut column) = (0, 1);
        move |at| {
            let start = self.line_around(at).start;
            if !(start..=at).contains(&last) {
                (last, column) = (start, 1);
            }
            column += self.text[last..at].chars().count();
            last = at;
            (self.line_number(at), column)
        }
    }

    /// A stretch of the text on one line, with white space collapsed.
    pub fn quote(&self, range: &Range<usize>) -> String {
        itertools::join(self.text[range.clone()].split_whitespace(), " ")
    }
}

//! A manuscript's text, and positions in it.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

const STRIDE: usize = 256;

/// How a manuscript is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Markdown,
    /// Text that may hold formulas, but whose indents and underlines are only layout.
    Plain,
    Latex,
    Typst,
}

/// A file's place in its document's list of files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub(super) u32);

/// A stretch of one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

/// One file of a manuscript.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// The way to it, from which the files that it includes are found.
    pub path: PathBuf,
    /// The same for every way that leads to this file.
    pub identity: PathBuf,
    pub markup: Markup,
    /// Whether this text was converted, or decoded from other than UTF-8. If so, the file is not edited.
    pub converted: bool,
    /// Why each of some parts of the file is missing from this text.
    pub lost: Vec<String>,
    /// For a notebook, the first line and the number of each Markdown cell.
    pub cells: Option<Vec<(usize, usize)>>,
    saved: String,
    text: String,
    line_starts: Vec<usize>,
    /// The characters before each stride, so that a long line is not counted again for every claim.
    strides: Vec<usize>,
}

impl Markup {
    /// The markup that a file's extension stands for.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "tex" | "ltx" | "latex" => Self::Latex,
            "md" | "markdown" | "qmd" | "rmd" => Self::Markdown,
            "typ" => Self::Typst,
            "txt" => Self::Plain,
            _ => return None,
        })
    }
}

impl FileId {
    pub const ROOT: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The limit on a file's size keeps its positions within 32 bits.
    pub fn span(self, range: Range<usize>) -> Span {
        Span { file: self, start: range.start as u32, end: range.end as u32 }
    }
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The least span that holds both, or just this one if they are in different files.
    pub fn through(self, other: Span) -> Span {
        if self.file != other.file {
            return self;
        }
        Span { start: self.start.min(other.start), end: self.end.max(other.end), ..self }
    }

    pub fn at_start(self) -> Span {
        Span { end: self.start, ..self }
    }

    pub fn at_end(self) -> Span {
        Span { start: self.end, ..self }
    }
}

impl Source {
    /// The markup follows from the name, and is plain if the name tells nothing.
    pub fn new(name: impl Into<String>, saved: impl Into<String>) -> Self {
        let (name, saved) = (name.into(), saved.into());
        let path = PathBuf::from(&name);
        let markup = Markup::of(&path).unwrap_or(Markup::Plain);
        let body = saved.trim_start_matches('\u{feff}');
        let text = if body.contains('\n') { body.to_owned() } else { body.replace('\r', "\n") };
        let line_starts =
            std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let counts = text.as_bytes().chunks(STRIDE).scan(0, |count, bytes| {
            *count += characters_in(bytes);
            Some(*count)
        });
        let (strides, identity) = (std::iter::once(0).chain(counts).collect(), path.clone());
        Self {
            name,
            path,
            identity,
            markup,
            converted: false,
            lost: Vec::new(),
            cells: None,
            saved,
            text,
            line_starts,
            strides,
        }
    }

    pub fn is_root_file(&self) -> bool {
        super::ROOT_FILES.iter().any(|name| tidy(&self.path) == Path::new(name))
    }

    /// The folder that the file is in.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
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
            edited += &text.replace("\r\n", "\n").replace('\n', newline.unwrap_or("\n"));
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

    /// Where a line starts, counted from 1. After the last line, that is the end of the text.
    pub fn line_start(&self, number: usize) -> usize {
        self.line_starts.get(number - 1).copied().unwrap_or(self.text.len())
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        Some(&self.text[self.line_around(*self.line_starts.get(number.checked_sub(1)?)?)])
    }

    /// The line and the column of a position, both counted from 1.
    pub fn locate(&self, at: usize) -> (usize, usize) {
        let characters = |at: usize| {
            let rest = &self.text.as_bytes()[at - at % STRIDE..at];
            self.strides[at / STRIDE] + characters_in(rest)
        };
        (self.line_number(at), characters(at) - characters(self.line_around(at).start) + 1)
    }

    /// A stretch of the text on one line, with white space collapsed.
    pub fn quote(&self, range: &Range<usize>) -> String {
        itertools::join(self.text[range.clone()].split_whitespace(), " ")
    }

    /// Whether pandoc wrote its text, which was not merely decoded.
    pub fn is_from_pandoc(&self) -> bool {
        self.converted
            && self.markup == Markup::Markdown
            && Markup::of(&self.path).is_none()
            && self.cells.is_none()
    }

    /// In a notebook, the cell that a position is in and its line there, both counted from 1.
    pub fn cell_at(&self, at: usize) -> Option<(usize, usize)> {
        let (cells, line) = (self.cells.as_ref()?, self.line_number(at));
        let (first, number) = cells[..cells.partition_point(|(first, _)| *first <= line)].last()?;
        Some((*number, line - first + 1))
    }
}

/// A path without the steps that cancel, as if no folder on it were a link.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && tidied.file_name().is_some() {
            tidied.pop();
        } else {
            tidied.push(part);
        }
    }
    tidied
}

/// Every character of UTF-8 has one byte that does not continue another.
fn characters_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

//! A manuscript as the printed page shows it, with all markup gone.
//!
//! A [`Document`] is one string of printed text, with lists that say which stretches of it are
//! headings, formulas, code and so on. Includes have been followed, macros expanded and entities
//! decoded. Comments, struck-out text and invisible braces are gone. Everything after the readers
//! speaks of ranges in that string, and [`Document::span`] leads back to the author's file.
//!
//! `source` holds the files, and `builder` makes a document from them. `maths`, `labels` and
//! `fault` are its formulas, its cross-references and what could not be read.

mod builder;
mod fault;
mod labels;
mod maths;
mod source;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

pub use builder::{Builder, Loader, Piece};
pub use fault::Fault;
pub use labels::{Citing, Labelling, Labels, Reference, Target};
pub use maths::{
    Align, BLANK, Font, GridKind, GridStyle, LONGEST_FORMULA, Look, Maths, Shape, Side, Space,
    TIGHT_COMMA, TIGHT_DOT, spelt,
};
pub use source::{FileId, Markup, Source, Span, tidy};

/// One of these, beside `Cargo.toml`, is the file that prints the whole book.
pub const ROOT_FILES: [&str; 3] = ["book.md", "book.tex", "book.typ"];

/// Each list is in the order of the text.
#[derive(Debug, Default)]
pub struct Document {
    /// Every file that was read, once each. The first is the root.
    pub files: Vec<Arc<Source>>,
    /// A blank line parts the blocks. Within a block, lines end where the author's lines do.
    pub text: String,
    pub blocks: Vec<Block>,
    pub insets: Vec<Inset>,
    /// These never overlap, and never leave a block.
    pub styles: Vec<(Range<usize>, Style)>,
    pub comments: Vec<Placed<String>>,
    pub faults: Vec<Placed<Fault>>,
    pub labels: Labels,
    /// The first import of each Typst package. None is loaded.
    pub packages: Vec<Placed<String>>,
    /// The TeX of each formula in Markdown, as it was read. One that only defines macros is here too.
    pub tex: Vec<(Span, String)>,
    /// Where Markdown strikes out some text, which is no part of `text`.
    pub struck: Vec<Span>,
    /// Whether some file is included more than once.
    pub repeats_a_file: bool,
    /// For each included file, the one that first includes it.
    includers: HashMap<FileId, FileId>,
    origins: Vec<Origin>,
    /// Each footnote's text, and the position of its mark.
    footnotes: Vec<(Range<usize>, usize)>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub range: Range<usize>,
    pub role: Role,
    /// How many lists, quotations and callouts it stands in.
    pub depth: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Paragraph,
    /// A part is of level 0, a chapter or `#` of level 1, and so on.
    Heading(u8),
    /// The title of a theorem, exercise, callout or the like, with the name of its kind. It may be empty.
    Opening(Box<str>),
    /// The same for a mere box, whose kind is only the author's name for a layout.
    Panel(Box<str>),
    /// The first paragraph of an item, with its bullet or number, which is not part of the text.
    Item(Box<str>),
    /// Cells follow each other row by row, and may be empty.
    Cell {
        starts_table: bool,
        starts_row: bool,
        /// It only keeps the place of a wide cell on its left, so that the others stay in their columns.
        is_spanned: bool,
        look: CellLook,
    },
    Caption,
    /// It comes after the block that holds its mark.
    Footnote(u32),
    /// Shown, but not read.
    Code,
}

/// How a cell is set. No verdict depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellLook {
    pub align: Option<Align>,
    pub is_heading: bool,
    /// A rule is drawn over the row that it starts. LaTeX sets off headings in no other way.
    pub is_under_rule: bool,
}

impl Role {
    pub fn is_opening(&self) -> bool {
        matches!(self, Self::Opening(_) | Self::Panel(_))
    }
}

/// A stretch of a block that is not ordinary prose. Insets never overlap.
#[derive(Debug)]
pub struct Inset {
    pub range: Range<usize>,
    /// With any delimiters.
    pub span: Span,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Formula {
        maths: Vec<Maths>,
        display: bool,
    },
    Raised,
    Lowered,
    /// Code or a web address.
    Code,
    /// A cross-reference or a citation, for which [`Labels::shown`] may know what is printed.
    Reference,
    FootnoteMark(u32),
    /// The paths at which the picture may be, likeliest first, or none if it is on the web or is
    /// drawn by code. Its text is its address as written.
    Picture(Vec<std::path::PathBuf>),
    /// A command or a value that the reader does not know, and that may print anything.
    Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub strong: bool,
    pub emphasis: bool,
}

/// Something with its place in the text and in a file. If it is not printed, its range is empty.
#[derive(Clone, Debug)]
pub struct Placed<T> {
    pub range: Range<usize>,
    pub span: Span,
    pub item: T,
}

/// Where a stretch of the text came from.
#[derive(Clone, Copy, Debug)]
struct Origin {
    start: u32,
    end: u32,
    span: Span,
    /// Whether the file has these very characters, so that positions can be counted through them.
    verbatim: bool,
}

impl Document {
    pub fn source(&self, file: FileId) -> &Source {
        &self.files[file.index()]
    }

    pub fn root(&self) -> &Source {
        &self.files[0]
    }

    pub fn file_ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// Whether it was read from a root file. Only then are the typesetter's numbers the book's.
    pub fn is_whole_book(&self) -> bool {
        self.root().is_root_file()
    }

    /// Whether any of the text comes from a file.
    pub fn prints_from(&self, file: FileId) -> bool {
        self.origins.iter().any(|origin| origin.span.file == file)
    }

    /// A file, the one that includes it, and so on up to the root.
    pub fn lineage(&self, file: FileId) -> impl Iterator<Item = FileId> {
        std::iter::successors(Some(file), |file| self.includers.get(file).copied())
            .take(self.files.len())
    }

    /// Every file that it includes or shows.
    pub fn paths(&self) -> impl Iterator<Item = &std::path::Path> {
        let pictures = self.insets.iter().filter_map(|inset| match &inset.content {
            Content::Picture(paths) => Some(paths),
            _ => None,
        });
        self.files
            .iter()
            .map(|file| &file.path)
            .chain(pictures.flatten())
            .map(|path| path.as_path())
    }

    /// The stretch of a file that printed a range. What a macro made points at the macro's use.
    pub fn span(&self, range: &Range<usize>) -> Span {
        let first = self.origins.partition_point(|origin| origin.end as usize <= range.start);
        let pieces = self.origins[first..]
            .iter()
            .take_while(|origin| (origin.start as usize) < range.end.max(range.start + 1))
            .map(|origin| origin.clipped(range));
        // A range that reaches out of an inset takes in its delimiters.
        let edges = [self.inset_at(range.start), self.inset_at(range.end.saturating_sub(1))];
        let crossed = edges.into_iter().flatten().filter(|inset| {
            let [starts_within, ends_within] =
                [inset.range.start <= range.start, range.end <= inset.range.end];
            range.start <= inset.range.start
                && inset.range.end <= range.end
                && !(starts_within && ends_within)
        });
        let hull = pieces.chain(crossed.map(|inset| inset.span)).reduce(Span::through);
        let before = || Some(self.origins[..first].last()?.span.at_end());
        hull.or_else(before).unwrap_or_default()
    }

    /// The same, with whatever dresses the start of the range, if the range opens a line of its file.
    pub fn span_from_line_start(&self, range: &Range<usize>) -> Span {
        let span = self.span(range);
        let source = self.source(span.file);
        let line = source.line_around(span.range().start).start;
        let printed = self.text[..range.start].trim_end().len();
        let before = self.span(&(printed.saturating_sub(1)..printed));
        if printed > 0
            && before.file == span.file
            && (line..=span.range().start).contains(&before.range().start)
        {
            return span;
        }
        let start = span.range().start - source.text()[line..span.range().start].trim_start().len();
        span.file.span(start..span.range().end)
    }

    /// The file of a span, and its range there.
    pub fn place(&self, span: Span) -> (&Source, Range<usize>) {
        (self.source(span.file), span.range())
    }

    /// Where a position stands in the flow of the text: for a footnote, that is at its mark.
    pub fn anchor(&self, at: usize) -> usize {
        let next = self.footnotes.get(self.footnotes.partition_point(|(text, _)| text.end <= at));
        next.filter(|(text, _)| text.contains(&at)).map_or(at, |(_, mark)| *mark)
    }

    /// The end of the last footnote whose mark is before a position, if that is later.
    pub fn with_footnotes(&self, at: usize) -> usize {
        let marked = &self.footnotes[..self.footnotes.partition_point(|(_, mark)| *mark < at)];
        marked.last().map_or(at, |(text, _)| text.end.max(at))
    }

    /// The block that holds a position, or else the last one before it.
    pub fn block_at(&self, at: usize) -> Option<usize> {
        self.blocks.partition_point(|block| block.range.start <= at).checked_sub(1)
    }

    pub fn inset_at(&self, at: usize) -> Option<&Inset> {
        let next = self.insets.get(self.insets.partition_point(|inset| inset.range.end <= at));
        next.filter(|inset| inset.range.contains(&at))
    }

    /// The insets that start in a range.
    pub fn insets_in(&self, range: &Range<usize>) -> &[Inset] {
        starting_in(&self.insets, range, |inset| inset.range.start)
    }

    /// The lines of a block, without their newlines.
    pub fn lines(&self, block: &Block) -> impl Iterator<Item = Range<usize>> {
        self.text[block.range.clone()].split('\n').scan(block.range.start, |start, line| {
            let range = *start..*start + line.len();
            *start = range.end + 1;
            Some(range)
        })
    }

    /// The lines of a block of plain text, each with its indent, if they make a table or a drawing.
    pub fn laid_out(&self, block: &Block) -> Option<Vec<(usize, Range<usize>)>> {
        let is_spaced = |line: &Range<usize>| {
            let line = self.text[line.clone()].trim();
            line.contains("   ")
                || 3 * line.matches(char::is_alphabetic).count() < line.chars().count()
        };
        let indent = |line: &Range<usize>| {
            let (source, place) = self.place(self.span(line));
            let line = &source.text()[source.line_around(place.start)];
            line.chars().take_while(|c| c.is_whitespace()).count()
        };
        let lines: Vec<_> = self.lines(block).collect();
        let is_plain = self.source(self.span(&block.range).file).markup == Markup::Plain;
        if !is_plain
            || 2 * lines.iter().filter(|line| is_spaced(line)).count() <= lines.len().max(2)
        {
            return None;
        }
        let margin = lines.iter().map(indent).min()?;
        Some(lines.into_iter().map(|line| (indent(&line) - margin, line)).collect())
    }

    /// The text of a range on one line, for a message.
    pub fn quote(&self, range: &Range<usize>) -> String {
        itertools::join(self.text[range.clone()].replace('\u{2060}', "").split_whitespace(), " ")
    }

    /// The text of a range, with spaces in the place of each mark, picture, reference or unknown command.
    pub fn words(&self, range: &Range<usize>) -> String {
        let (mut words, mut at) = (String::new(), range.start);
        for inset in self.insets_in(range).iter().filter(|inset| !inset.content.has_words()) {
            words += &self.text[at..inset.range.start];
            at = inset.range.end.min(range.end);
            words += &" ".repeat(at - inset.range.start);
        }
        words + &self.text[at..range.end]
    }
}

impl<T> Placed<T> {
    pub fn on(document: &Document, range: Range<usize>, item: T) -> Self {
        Self { span: document.span(&range), range, item }
    }

    /// Something else, in the same place.
    pub fn with<U>(&self, item: U) -> Placed<U> {
        Placed { range: self.range.clone(), span: self.span, item }
    }
}

impl Inset {
    pub fn is_formula(&self) -> bool {
        matches!(self.content, Content::Formula { .. })
    }
}

impl Content {
    /// Whether its text is what a reader would read out.
    pub fn has_words(&self) -> bool {
        matches!(self, Self::Formula { .. } | Self::Raised | Self::Lowered | Self::Code)
    }
}

impl Origin {
    fn clipped(&self, range: &Range<usize>) -> Span {
        if !self.verbatim {
            return self.span;
        }
        let [start, end] = [range.start, range.end]
            .map(|at| self.span.start + (at as u32).clamp(self.start, self.end) - self.start);
        Span { start, end, ..self.span }
    }
}

/// The items of an ordered list that start in a range.
pub fn starting_in<'a, T>(
    items: &'a [T],
    range: &Range<usize>,
    start: impl Fn(&T) -> usize,
) -> &'a [T] {
    let rest = &items[items.partition_point(|item| start(item) < range.start)..];
    &rest[..rest.partition_point(|item| start(item) < range.end)]
}

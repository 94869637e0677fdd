//! A [`Mark`] is a stretch of a Markdown file with what it stands for. It is what the first pass
//! makes, and `print` reads.

use std::ops::Range;

use super::includes::Include;
use crate::document::{CellLook, Content, Fault, Piece, Role};

pub struct Mark {
    pub range: Range<usize>,
    pub kind: Kind,
}

pub enum Kind {
    /// It is printed as it stands.
    Text,
    /// It prints this instead.
    Print(String),
    Newline,
    Hidden,
    Piece(Piece),
    /// A paragraph ends here, unless nothing has been printed since an item or a cell began.
    Gap,
    /// Its TeX, a line at a time.
    Formula {
        tex: Vec<Range<usize>>,
        display: bool,
    },
    Open(Wrap),
    Close(Wrap),
    /// The address of a picture. It closes [`Wrap::Description`].
    Picture(String),
    /// A reference to the footnote with this label.
    Note(String),
    StartDefinition(String),
    EndDefinition,
    StartTable,
    Row,
    Cell(CellLook),
    EndTable,
    Include(Box<Include>),
    /// A value that Quarto fills in, as `meta name` or `var name`.
    Variable(String),
    /// A block of YAML after the front matter.
    Settings,
}

/// Something that is done to the text between two marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrap {
    Strong,
    Emphasis,
    Struck,
    Raised,
    Lowered,
    /// What stands in for a picture that cannot be shown.
    Description,
}

impl Mark {
    /// The same mark, for a text that was copied from elsewhere.
    pub fn moved(mut self, place: impl Fn(usize) -> usize) -> Self {
        let shift = |range: &mut Range<usize>| *range = place(range.start)..place(range.end);
        shift(&mut self.range);
        if let Kind::Formula { tex, .. } = &mut self.kind {
            tex.iter_mut().for_each(shift);
        }
        self
    }
}

impl Kind {
    pub fn at(self, range: Range<usize>) -> Mark {
        Mark { range, kind: self }
    }

    pub fn start(role: Role) -> Self {
        Self::Piece(Piece::Start(role))
    }

    pub fn inset(content: Content, text: &str) -> Self {
        Self::Piece(Piece::Inset(content, itertools::join(text.split_whitespace(), " ")))
    }

    pub fn fault(fault: Fault) -> Self {
        Self::Piece(Piece::Fault(fault))
    }

    pub fn unclosed(opener: &str) -> Self {
        Self::fault(Fault::Unclosed(opener.to_owned()))
    }
}

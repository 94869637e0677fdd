//! The tree of [`Maths`] nodes that a formula is read into, whether it was written in TeX or in
//! Typst.

use std::ops::Range;
use std::sync::Arc;

use super::Span;

/// A comma that is set with no space after it, as TeX's `{,}` is, and so is part of a number.
pub const TIGHT_COMMA: &str = ",\u{2060}";
/// The same for a raised dot, which may then be a decimal point.
pub const TIGHT_DOT: &str = "⋅\u{2060}";
/// Fills a box or a rule that is left for the reader, so that no sum is read across it.
pub const BLANK: &str = "\u{200b}";
/// In characters.
pub const LONGEST_FORMULA: usize = 500_000;
/// Further looks are dropped, so that a macro cannot pile them up.
const MOST_LOOKS: usize = 8;
const BRACES: [(&str, Side, char); 8] = [
    ("underbrace", Side::Under, '⏟'),
    ("overbrace", Side::Over, '⏞'),
    ("underbracket", Side::Under, '⎵'),
    ("overbracket", Side::Over, '⎴'),
    ("underparen", Side::Under, '⏝'),
    ("overparen", Side::Over, '⏜'),
    ("undershell", Side::Under, '⏡'),
    ("overshell", Side::Over, '⏠'),
];

/// One piece of a formula. Nothing groups pieces but what can be seen: braces are gone.
#[derive(Clone, Debug)]
pub struct Maths {
    pub shape: Shape,
    /// Innermost first. Neighbours that have the same look share it, as the contents of a box do.
    pub looks: Vec<Look>,
    /// For each look, whether it begins anew here, as the second of two boxes does.
    pub begins: [bool; MOST_LOOKS],
    /// All of it, arguments included.
    pub span: Span,
    /// Its place in the document's text, which the builder fills in.
    pub range: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// Digits, signs, brackets and one-letter variables, as the Unicode characters that are printed.
    Symbols(String),
    /// The name of a function or an operator, set upright: `gcd`, `sin`, `mod`.
    Name(String),
    /// Prose inside a formula, with its own spaces.
    Words(String),
    Space(Space),
    Fraction([Vec<Maths>; 2]),
    Binomial([Vec<Maths>; 2]),
    /// The index, which is empty for a square root, and the radicand.
    Root([Vec<Maths>; 2]),
    /// A superscript to whatever comes before. Limits above a sign are written so too.
    Raised(Vec<Maths>),
    Lowered(Vec<Maths>),
    /// A mark above: `‾` for a bar or an overline, `˙`, `^`, `~`, `→` and so on.
    Accent(char, Vec<Maths>),
    /// An alphabet that makes a letter another thing, as in ℝ or a bold vector.
    Font(Font, Vec<Maths>),
    /// Rows of cells. Any brackets round a matrix are symbols beside it.
    Grid(GridKind, Vec<Vec<Vec<Maths>>>),
    /// A remark that is no part of the sum, such as a tag or the label of an underbrace.
    Aside(Vec<Maths>),
    /// What is cancelled, which may or may not still count.
    Struck(Vec<Maths>),
    /// A command that the reader does not know, by its bare name. Its arguments follow in brackets.
    Unknown(String),
}

/// How a piece is set, which makes no difference to what it says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Look {
    Bold,
    Italic,
    /// Its letters lean even if they are bold. Its words do not.
    Slanted,
    Code,
    Boxed,
    Underlined,
    /// Under or over a brace, a bracket or an arrow that stretches to fit.
    Spanned(Side, char),
    /// Taken as one thing, for a label to be centred on.
    Grouped,
    /// Of an aside, that it is centred on what comes before.
    Label(Side),
    /// Its scripts go under and over it.
    Limits,
    /// Set as in a display, or else as in a line of text, wherever it stands.
    Display(bool),
    /// Of a grid.
    Ruled(Arc<GridStyle>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Over,
    Under,
}

/// How the columns of a grid are aligned, and where it has rules.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct GridStyle {
    pub columns: Vec<Align>,
    /// For each upright rule, in order, how many columns come before it.
    pub upright: Vec<usize>,
    /// For each level rule, in order, how many rows come before it.
    pub level: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// By its name in CSS and in Typst.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "left" | "start" => Some(Self::Left),
            "center" => Some(Self::Centre),
            "right" | "end" => Some(Self::Right),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// As between groups of digits.
    Thin,
    /// As between words, or after the comma of a list.
    Word,
    /// A quad or more.
    Wide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Bold,
    Upright,
    Blackboard,
    Script,
    Fraktur,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridKind {
    /// Equations, lined up or gathered.
    Aligned,
    /// One long formula, broken over several rows.
    Continued,
    Matrix,
    Cases,
}

impl Maths {
    pub fn new(shape: Shape, span: Span) -> Self {
        Self { shape, looks: Vec::new(), begins: [false; MOST_LOOKS], span, range: 0..0 }
    }

    pub fn symbols(text: impl Into<String>, span: Span) -> Self {
        Self::new(Shape::Symbols(text.into()), span)
    }

    /// Whether it has all the looks of the piece before it, and no others.
    pub fn goes_on_from(&self, before: &Self) -> bool {
        self.looks == before.looks && !self.begins.contains(&true)
    }

    pub fn ruling(&self) -> Option<&GridStyle> {
        if let Some(Look::Ruled(ruling)) = self.looks.first() { Some(ruling) } else { None }
    }
}

/// The text of a row that has nothing but symbols, words and spaces.
pub fn spelt(row: &[Maths]) -> Option<String> {
    let texts = row.iter().map(|maths| match &maths.shape {
        Shape::Symbols(text) | Shape::Name(text) | Shape::Words(text) => Some(text.clone()),
        Shape::Space(_) => Some(" ".to_owned()),
        Shape::Font(_, inner) => spelt(inner),
        _ => None,
    });
    texts.collect()
}

impl Shape {
    /// The rows that it holds.
    pub fn rows(&self) -> impl Iterator<Item = &Vec<Maths>> {
        let (rows, cells): (&[_], &[Vec<_>]) = match self {
            Self::Fraction(rows) | Self::Binomial(rows) | Self::Root(rows) => (rows, &[]),
            Self::Raised(row)
            | Self::Lowered(row)
            | Self::Accent(_, row)
            | Self::Font(_, row)
            | Self::Aside(row)
            | Self::Struck(row) => (std::slice::from_ref(row), &[]),
            Self::Grid(_, cells) => (&[], cells),
            _ => (&[], &[]),
        };
        rows.iter().chain(cells.iter().flatten())
    }
}

impl Look {
    /// A brace or the like, by its name in TeX or Typst.
    pub fn brace(name: &str) -> Option<Self> {
        let &(_, side, sign) = BRACES.iter().find(|(known, ..)| *known == name)?;
        Some(Self::Spanned(side, sign))
    }

    /// Where its label goes, if it is a brace.
    pub fn side_of_label(&self) -> Option<Side> {
        let mut braces = BRACES.iter();
        braces.find_map(|&(_, side, sign)| (*self == Self::Spanned(side, sign)).then_some(side))
    }

    pub fn on(self, mut row: Vec<Maths>) -> Vec<Maths> {
        if let Some(last) = row.last().filter(|_| matches!(self, Self::Boxed | Self::Underlined))
            && spelt(&row).is_some_and(|text| text.trim().is_empty())
        {
            row.push(Maths::symbols(BLANK, last.span));
        }
        let mut begins =
            matches!(self, Self::Boxed | Self::Spanned(..) | Self::Grouped | Self::Limits);
        for maths in row.iter_mut().filter(|maths| maths.looks.len() < MOST_LOOKS) {
            maths.begins[maths.looks.len()] = std::mem::take(&mut begins);
            maths.looks.push(self.clone());
        }
        row
    }
}

impl GridStyle {
    pub fn on(self, grid: Vec<Maths>) -> Vec<Maths> {
        let is_grid = matches!(&grid[..], [Maths { shape: Shape::Grid(..), .. }]);
        if is_grid && self != Self::default() { Look::Ruled(self.into()).on(grid) } else { grid }
    }
}

impl Side {
    /// A row with a label on this side of it, unless the label is empty.
    pub fn labelled(self, base: Vec<Maths>, label: Vec<Maths>, span: Span) -> Vec<Maths> {
        if label.is_empty() {
            return base;
        }
        let label = Look::Label(self).on(vec![Maths::new(Shape::Aside(label), span)]);
        [Look::Grouped.on(base), label].concat()
    }
}

impl Space {
    pub fn text(self) -> &'static str {
        match self {
            Self::Thin => "\u{2009}",
            Self::Word => " ",
            Self::Wide => "  ",
        }
    }
}

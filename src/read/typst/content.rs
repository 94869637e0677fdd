//! What markup evaluates to: a flat list of the marks that it would leave on the page.

use std::path::PathBuf;
use std::rc::Rc;

use super::DEEPEST;
use super::numbering::Numbering;
use crate::document::{Citing, Maths, Role, Shape, Space, Span};

pub type Marks = Vec<(Mark, Span)>;

#[derive(Clone)]
pub enum Mark {
    Text(String),
    Space(Space),
    Quote {
        double: bool,
    },
    Formula {
        maths: Vec<Maths>,
        display: bool,
    },
    Inset(Inset, String),
    /// The end of a paragraph.
    Break,
    /// Parts two stretches that may not be neighbours on the page.
    Apart,
    Open(Element),
    Close,
    Comment(String),
    Label(String),
    /// Another file, whose text goes on pointing into that file wherever it is used.
    Included(Marks),
}

#[derive(Clone)]
pub enum Inset {
    Raised,
    Lowered,
    Code,
    /// It says how it cites, if its text is `@` and a label.
    Reference(Option<Citing>),
    Picture(Vec<PathBuf>),
    Unknown,
}

#[derive(Clone)]
pub enum Element {
    Strong,
    Emphasis,
    /// One block, whatever it holds.
    Block(Role),
    /// With its level, and the pattern of its number if it has one.
    Heading(u8, Option<Rc<str>>),
    /// An item of a list, with its bullet.
    Bulleted(&'static str),
    Numbered(Numbering),
    Indented,
    Footnote,
}

pub fn text(text: impl Into<String>, span: Span) -> Marks {
    vec![(Mark::Text(text.into()), span)]
}

pub fn inset(inset: Inset, text: impl Into<String>, span: Span) -> Marks {
    vec![(Mark::Inset(inset, text.into()), span)]
}

pub fn unknown(name: &str, span: Span) -> Marks {
    inset(Inset::Unknown, format!("#{name}"), span)
}

pub fn within(part: Element, body: Marks, span: Span) -> Marks {
    between(Mark::Open(part), body, Mark::Close, span)
}

pub fn block(body: Marks, span: Span) -> Marks {
    between(Mark::Break, body, Mark::Break, span)
}

fn between(before: Mark, mut body: Marks, after: Mark, span: Span) -> Marks {
    body.insert(0, (before, span));
    body.push((after, span.at_end()));
    body
}

/// The text, if there is nothing else but its style.
pub fn plain(marks: &Marks) -> Option<String> {
    let pieces = marks.iter().map(|(mark, _)| match mark {
        Mark::Text(text) => Some(text.as_str()),
        Mark::Space(space) => Some(space.text()),
        Mark::Open(Element::Strong | Element::Emphasis) | Mark::Close | Mark::Label(_) => Some(""),
        _ => None,
    });
    pieces.collect()
}

pub fn is_blank(marks: &[(Mark, Span)]) -> bool {
    marks.iter().all(|(mark, _)| match mark {
        Mark::Text(text) => text.trim().is_empty(),
        _ => matches!(mark, Mark::Space(_) | Mark::Break | Mark::Label(_)),
    })
}

/// The work of copying, which is too much for any budget if a formula nests past the limit.
pub fn weight(marks: &Marks) -> usize {
    let weights = marks.iter().map(|(mark, _)| match mark {
        Mark::Text(text) | Mark::Inset(_, text) | Mark::Comment(text) | Mark::Label(text) => {
            text_weight(text)
        }
        Mark::Formula { maths, .. } => row_weight(maths, 0),
        Mark::Included(marks) => weight(marks),
        _ => 1,
    });
    weights.fold(0, usize::saturating_add)
}

pub fn text_weight(text: &str) -> usize {
    1 + text.len() / 8
}

fn row_weight(row: &[Maths], depth: usize) -> usize {
    if depth > DEEPEST {
        return usize::MAX;
    }
    let weights = row.iter().map(|maths| match &maths.shape {
        Shape::Symbols(text) | Shape::Name(text) | Shape::Words(text) | Shape::Unknown(text) => {
            text_weight(text)
        }
        shape => shape.rows().map(|row| row_weight(row, depth + 1)).fold(1, usize::saturating_add),
    });
    weights.fold(1, usize::saturating_add)
}

/// Points all that was written elsewhere at the place where it is used.
pub fn point_at(marks: &mut Marks, used: Span) {
    for (mark, span) in marks {
        point_span_at(span, used);
        if let Mark::Formula { maths, .. } = mark {
            point_row_at(maths, used);
        }
    }
}

pub fn point_span_at(span: &mut Span, used: Span) {
    if span.file != used.file || span.start < used.start || used.end < span.end {
        *span = used;
    }
}

fn point_row_at(row: &mut [Maths], used: Span) {
    for maths in row {
        point_span_at(&mut maths.span, used);
        match &mut maths.shape {
            Shape::Fraction(pair) | Shape::Binomial(pair) | Shape::Root(pair) => {
                pair.iter_mut().for_each(|inner| point_row_at(inner, used));
            }
            Shape::Raised(inner)
            | Shape::Lowered(inner)
            | Shape::Aside(inner)
            | Shape::Struck(inner)
            | Shape::Accent(_, inner)
            | Shape::Font(_, inner) => point_row_at(inner, used),
            Shape::Grid(_, rows) => {
                rows.iter_mut().flatten().for_each(|cell| point_row_at(cell, used))
            }
            _ => {}
        }
    }
}

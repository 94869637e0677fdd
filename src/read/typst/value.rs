//! The values of Typst's code, and what each of them prints.

use std::rc::Rc;

use foldhash::HashMap;

use super::content::{self, Mark, Marks};
use super::{DEEPEST, symbols};
use crate::document::{Align, CellLook, Maths, Shape, Span};

/// The theorem packages set this mark in the margin, where it is no part of a sum.
const END_OF_PROOF: &str = "qedhere";

pub type Scope = HashMap<Rc<str>, TypstValue>;

#[derive(Clone)]
pub struct TypstValue {
    pub kind: Kind,
    pub span: Span,
    /// How many arrays, dictionaries and functions are nested in it.
    depth: usize,
}

#[derive(Clone)]
pub enum Kind {
    Unknown,
    None,
    Auto,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// In ems, roughly: it only ever chooses a kind of space.
    Length(f64),
    Str(Rc<str>),
    Label,
    Content(Rc<Marks>),
    Cell {
        body: Rc<Marks>,
        columns: usize,
        rows: usize,
        look: CellLook,
    },
    Array(Rc<Vec<TypstValue>>),
    /// A dictionary or a module.
    Dict(Rc<Scope>),
    /// What the author did not define, by its dotted path. It is Typst's own, or a package's.
    Name(Rc<str>),
    /// One of the author's functions, by its place in the reader's list.
    Closure(usize),
    /// A function with some of its arguments, or without one the arguments that `..rest` gathers.
    Applied(Option<Rc<TypstValue>>, Rc<Arguments>),
}

#[derive(Clone, Default)]
pub struct Arguments {
    pub positional: Vec<TypstValue>,
    pub named: Vec<(Rc<str>, TypstValue)>,
}

impl Kind {
    pub fn at(self, span: Span) -> TypstValue {
        let deepest = match &self {
            Self::Array(items) => items.iter().map(|item| item.depth).max(),
            Self::Dict(fields) => fields.values().map(|field| field.depth).max(),
            Self::Applied(function, arguments) => {
                arguments.all().chain(function.as_deref()).map(|value| value.depth).max()
            }
            _ => None,
        };
        match deepest.map_or(0, |depth| depth + 1) {
            depth if depth > DEEPEST => TypstValue::unknown(span),
            depth => TypstValue { kind: self, span, depth },
        }
    }
}

impl TypstValue {
    pub fn unknown(span: Span) -> Self {
        Kind::Unknown.at(span)
    }

    pub fn content(marks: Marks, span: Span) -> Self {
        Kind::Content(Rc::new(marks)).at(span)
    }

    pub fn maths(maths: Vec<Maths>, span: Span) -> Self {
        Self::content(vec![(Mark::Formula { maths, display: false }, span)], span)
    }

    pub fn array(items: Vec<TypstValue>, span: Span) -> Self {
        Kind::Array(Rc::new(items)).at(span)
    }

    pub fn int(&self) -> Option<i64> {
        if let Kind::Int(int) = self.kind { Some(int) } else { None }
    }

    pub fn str(&self) -> Option<&str> {
        if let Kind::Str(text) = &self.kind { Some(text) } else { None }
    }

    pub fn bool(&self) -> Option<bool> {
        if let Kind::Bool(bool) = self.kind { Some(bool) } else { None }
    }

    pub fn align(&self) -> Option<Align> {
        if let Kind::Name(name) = &self.kind { Align::named(name) } else { None }
    }

    /// The same, as a cell that heads its column. A rule stays as it is.
    pub fn into_heading(self) -> Self {
        let (columns, rows, look) = match self.kind {
            Kind::Array(_) => return self,
            Kind::Cell { columns, rows, look, .. } => (columns, rows, look),
            _ => (1, 1, CellLook::default()),
        };
        let (span, look) = (self.span, CellLook { is_heading: true, ..look });
        Kind::Cell { body: Rc::new(self.into_marks()), columns, rows, look }.at(span)
    }

    pub fn items(&self) -> Option<&[TypstValue]> {
        if let Kind::Array(items) = &self.kind { Some(items) } else { None }
    }

    /// The work of printing it. The items of an array are paid for when they are taken out.
    pub fn weight(&self) -> usize {
        match &self.kind {
            Kind::Str(text) | Kind::Name(text) => content::text_weight(text),
            Kind::Content(marks) | Kind::Cell { body: marks, .. } => content::weight(marks),
            _ => 1,
        }
    }

    pub fn point_at(&mut self, used: Span) {
        content::point_span_at(&mut self.span, used);
        if let Kind::Content(marks) | Kind::Cell { body: marks, .. } = &mut self.kind {
            content::point_at(Rc::make_mut(marks), used);
        }
    }

    /// The characters of a string, a number or a symbol.
    pub fn spelling(&self) -> Option<String> {
        match &self.kind {
            Kind::Str(text) => Some(text.to_string()),
            Kind::Int(int) => Some(int.to_string().replace('-', "−")),
            Kind::Float(float) if float.abs() < 1e15 => Some(float.to_string().replace('-', "−")),
            Kind::Name(path) => symbols::character(path),
            _ => None,
        }
    }

    pub fn into_marks(self) -> Marks {
        if let Some(text) = self.spelling() {
            return content::text(text, self.span);
        }
        match self.kind {
            Kind::None => Vec::new(),
            Kind::Name(path) if &*path == END_OF_PROOF => Vec::new(),
            Kind::Content(marks) | Kind::Cell { body: marks, .. } => Rc::unwrap_or_clone(marks),
            Kind::Name(path) if path.starts_with("math.") => {
                Self::maths(Kind::Name(path).at(self.span).into_row(), self.span).into_marks()
            }
            Kind::Name(path) => content::unknown(&path, self.span),
            _ => content::unknown("…", self.span),
        }
    }

    /// What it prints inside a formula.
    pub fn into_row(self) -> Vec<Maths> {
        let shape = match &self.kind {
            Kind::Name(path) if path.trim_start_matches("math.") == END_OF_PROOF => {
                return Vec::new();
            }
            Kind::Name(path) => {
                let name = path.strip_prefix("math.").or(path.strip_prefix("sym."));
                let unknown = || Shape::Unknown(name.unwrap_or(path).to_owned());
                name.and_then(|name| symbols::shape(name, self.span)).unwrap_or_else(unknown)
            }
            _ => return super::maths::splice(self.into_marks()),
        };
        vec![Maths::new(shape, self.span)]
    }
}

impl Arguments {
    pub fn of(positional: Vec<TypstValue>) -> Self {
        Self { positional, named: Vec::new() }
    }

    pub fn get(&self, name: &str) -> Option<&TypstValue> {
        self.named.iter().rfind(|(key, _)| **key == *name).map(|(_, value)| value)
    }

    pub fn take(&mut self, name: &str) -> Option<TypstValue> {
        self.named.extract_if(.., |(key, _)| **key == *name).last().map(|(_, value)| value)
    }

    /// What the last positional argument prints.
    pub fn body(&mut self) -> Marks {
        self.positional.pop().map(TypstValue::into_marks).unwrap_or_default()
    }

    pub fn all(&self) -> impl Iterator<Item = &TypstValue> {
        self.named.iter().map(|(_, value)| value).chain(&self.positional)
    }

    pub fn extend(&mut self, more: Self) {
        self.positional.extend(more.positional);
        self.named.extend(more.named);
    }
}

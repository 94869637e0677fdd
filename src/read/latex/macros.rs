//! Stores the author's macros, and forgets the local ones when their group ends.

use std::rc::Rc;

use foldhash::HashMap;

use super::token::{Kind, Name, Token};

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Macro(Rc<Macro>),
    /// What `\let` makes of anything but a macro.
    Token(Kind),
    /// A conditional from `\newif`, with its state if that is known.
    Switch(Option<bool>),
    Sets(Name, bool),
    /// An environment from `\newtheorem`, with the name of its kind.
    Theorem(Name),
    /// An environment that is the same as one of LaTeX's.
    Environment(&'static str),
    /// A macro that has run away, and is not tried again.
    Runaway {
        is_reported: bool,
    },
}

impl Meaning {
    /// Whether it is a macro with an empty body, or has not been defined in the files that are read.
    pub fn may_be_silent(&self) -> bool {
        match self {
            Self::Macro(callee) => callee.body.is_empty(),
            other => matches!(other, Self::Token(Kind::Builtin(_))),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Macro {
    pub parameters: Vec<Parameter>,
    pub body: Vec<Kind>,
}

#[derive(Debug, PartialEq)]
pub enum Parameter {
    Plain,
    Until(Vec<Kind>),
    /// A token that must come next, and is no argument.
    Prefix(Kind),
    Enclosed {
        open: char,
        close: char,
        default: Vec<Kind>,
    },
    Flag(char),
    /// A group that may be left out.
    Group,
}

/// One use of a macro.
#[derive(Debug)]
pub struct Call {
    pub callee: Rc<Macro>,
    pub caller: Option<Rc<Call>>,
    pub depth: usize,
    /// How many conditionals had been left undecided before it.
    pub doubts: usize,
    /// The same for the use in the file that it goes back to.
    pub first_doubts: usize,
}

#[derive(Default)]
pub struct Macros {
    meanings: HashMap<Name, Entry>,
    /// What each definition in an open group has displaced.
    displaced: Vec<(Name, Option<Entry>)>,
    groups: Vec<usize>,
}

struct Entry {
    meaning: Meaning,
    is_global: bool,
}

impl Macros {
    pub fn get(&self, name: &str) -> Option<&Meaning> {
        self.meanings.get(name).map(|entry| &entry.meaning)
    }

    pub fn set(&mut self, name: Name, meaning: Meaning, is_global: bool) {
        let before = self.meanings.insert(name.clone(), Entry { meaning, is_global });
        if !is_global && !self.groups.is_empty() {
            self.displaced.push((name, before));
        }
    }

    pub fn open_group(&mut self) {
        self.groups.push(self.displaced.len());
    }

    pub fn close_group(&mut self) {
        let Some(start) = self.groups.pop() else { return };
        for (name, before) in self.displaced.drain(start..).rev() {
            if !self.meanings.get(&name).is_some_and(|entry| entry.is_global) {
                match before {
                    Some(entry) => self.meanings.insert(name, entry),
                    None => self.meanings.remove(&name),
                };
            }
        }
    }
}

/// A macro's body: `#1` is a parameter, `##` is `#`, and lines and comments no longer matter.
pub fn body(tokens: Vec<Token>) -> Vec<Kind> {
    let mut kinds = tokens.into_iter().map(|token| token.kind);
    let mut body = Vec::new();
    while let Some(kind) = kinds.next() {
        match kind {
            Kind::Hash => match kinds.next() {
                Some(Kind::Char(n @ '1'..='9')) => body.push(Kind::Parameter(n as usize - 49)),
                Some(Kind::Hash) | None => body.push(Kind::Hash),
                Some(other) => body.extend([Kind::Hash, other]),
            },
            Kind::Newline => body.push(Kind::Space),
            Kind::Seam | Kind::Comment => {}
            _ => body.push(kind),
        }
    }
    body
}

pub fn command(name: &str) -> Kind {
    Kind::Command(name.into())
}

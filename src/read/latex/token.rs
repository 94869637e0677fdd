//! The tokens that TeX cuts a file into, and functions for lists of them.

use std::rc::Rc;

use super::macros::Call;
use crate::document::{Fault, Span};

pub type Name = Rc<str>;

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// For a token that a macro made, the whole of the macro's use.
    pub span: Span,
    pub made_by: Option<Rc<Call>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Char(char),
    /// A character that has been found to open nothing.
    Literal(char),
    /// A command whose meaning has not been looked up.
    Command(Name),
    /// A command that is no macro, and so keeps the meaning that LaTeX or a package gives it.
    Builtin(Name),
    Open,
    Close,
    Dollar,
    Ampersand,
    Hash,
    /// In a macro's body, the place of an argument, counted from 0.
    Parameter(usize),
    Space,
    Newline,
    /// The end of a line that makes no space, as it follows a comment or a command.
    Seam,
    Par,
    Comment,
    Fault(Rc<Fault>),
    Code(Name),
    Listing(Name),
    Begin(Name),
    End(Name),
    /// The start of one of the author's environments, with its title if it is to have an opening.
    Enter(Name, Option<Rc<Title>>),
    Leave(Name),
    /// Something that may print anything.
    Unknown(Name),
    /// The end of a list of tokens that is being read by itself.
    Barrier,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Title {
    pub tokens: Vec<Token>,
    /// Whether the environment prints the word "Answer" itself.
    pub says_answer: bool,
    /// Whether it is made of boxes or lists, so that its name is only the author's word for a layout.
    pub is_box: bool,
}

/// As for `\ifx`, where a token came from makes no difference.
impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Eq for Token {}

impl Token {
    pub fn new(kind: Kind, span: Span) -> Self {
        Self { kind, span, made_by: None }
    }

    /// Another token from the same place.
    pub fn with(&self, kind: Kind) -> Self {
        Self { kind, span: self.span, made_by: self.made_by.clone() }
    }

    pub fn name(&self) -> Option<&Name> {
        match &self.kind {
            Kind::Command(name) | Kind::Builtin(name) => Some(name),
            _ => None,
        }
    }

    pub fn is(&self, command: &str) -> bool {
        self.name().is_some_and(|name| **name == *command)
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Space | Kind::Newline | Kind::Seam | Kind::Comment)
    }

    pub fn character(&self) -> Option<char> {
        match self.kind {
            Kind::Char(c) | Kind::Literal(c) => Some(c),
            Kind::Space | Kind::Newline | Kind::Par => Some(' '),
            Kind::Ampersand => Some('&'),
            Kind::Hash => Some('#'),
            _ => None,
        }
    }
}

/// The characters of some tokens, without commands, braces or outer spaces.
pub fn spelling(tokens: &[Token]) -> String {
    tokens.iter().filter_map(Token::character).collect::<String>().trim().to_owned()
}

/// The parts of a list, which a separator within braces does not divide.
pub fn split(tokens: &[Token], separator: char) -> impl Iterator<Item = &[Token]> {
    let mut depth = 0;
    tokens.split(move |token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth == 0 && token.kind == Kind::Char(separator)
    })
}

/// What a list of options gives for a key.
pub fn option<'a>(options: &'a [Token], key: &str) -> Option<&'a [Token]> {
    split(options, ',').find_map(|pair| {
        let equals = pair.iter().position(|token| token.kind == Kind::Char('='))?;
        (spelling(&pair[..equals]) == key).then(|| &pair[equals + 1..])
    })
}

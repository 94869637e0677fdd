//! A cursor over the tokens, which the grammars of lines and of expressions share.

use std::collections::HashSet;

use super::speech::Topic;
use super::tokens::{Kind, Token, tokens};
use crate::dialogue::Limits;
use crate::dialogue::error::{Error, Result, Span};

/// The words that cannot be names. Every other keyword is told from a name by its place.
const RESERVED: &[&str] =
    &["and", "but", "or", "not", "in", "that", "whether", "true", "false", "none", "nothing"];

pub struct Parser {
    tokens: Vec<Token>,
    next: usize,
    limits: Limits,
    depth: usize,
    /// Whether a comma here separates the members of a list.
    pub in_list: bool,
    /// The names declared so far, which are never taken for words of politeness such as "too".
    pub declared: HashSet<String>,
    /// The names used as values so far, among which are all the symbols.
    pub mentioned: HashSet<String>,
    /// What the speech being read has claimed so far, and what the one before it claimed.
    pub said: Vec<Topic>,
    pub heard: Vec<Topic>,
    /// How many statements come before this line, unless a `repeat` leaves that open.
    pub statements: Option<usize>,
}

impl Parser {
    pub fn new(text: &str, limits: Limits) -> Result<Self> {
        let tokens = tokens(text)?;
        Ok(Parser {
            tokens,
            next: 0,
            limits,
            depth: 0,
            in_list: false,
            declared: HashSet::new(),
            mentioned: HashSet::new(),
            said: Vec::new(),
            heard: Vec::new(),
            statements: Some(0),
        })
    }

    pub fn finished(&self) -> bool {
        self.next == self.tokens.len()
    }

    /// The token so many places ahead. Past the end, it is the last line's end.
    pub fn ahead(&self, places: usize) -> &Token {
        &self.tokens[(self.next + places).min(self.tokens.len() - 1)]
    }

    /// The keyword or sign so many places ahead: a newline for a line's end, and "0" for digits.
    pub fn peek(&self, places: usize) -> &str {
        match &self.ahead(places).kind {
            Kind::Word(word) => word,
            Kind::Sign(sign) => sign,
            Kind::Digits => "0",
            Kind::EndOfLine => "\n",
        }
    }

    pub fn here(&self) -> Span {
        self.ahead(0).span.clone()
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: &Span) -> Span {
        start.through(&self.tokens[self.next.saturating_sub(1)].span)
    }

    pub fn skip(&mut self, places: usize) {
        self.next = (self.next + places).min(self.tokens.len());
    }

    /// Takes the next token if it is one of these.
    pub fn eat(&mut self, any: &[&str]) -> bool {
        let found = any.contains(&self.peek(0));
        self.skip(usize::from(found));
        found
    }

    /// Takes the first of these phrases that comes next.
    pub fn phrase(&mut self, any: &[&str]) -> bool {
        self.phrase_at(0, any).map(|length| self.skip(length)).is_some()
    }

    /// The length of the first of these phrases that starts so many places ahead.
    pub fn phrase_at(&self, places: usize, any: &[&str]) -> Option<usize> {
        let next = |phrase: &&&str| {
            phrase.split(' ').zip(places..).all(|(word, at)| self.peek(at) == word)
        };
        any.iter().find(next).map(|phrase| phrase.split(' ').count())
    }

    /// Whether the word so many places ahead has already been used as a name.
    pub fn is_known(&self, places: usize) -> bool {
        let name = self.ahead(places).span.text();
        self.declared.contains(name) || self.mentioned.contains(name)
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        match token {
            _ if self.eat(&[token]) => Ok(()),
            "\n" => Err(self.expected("the end of the line")),
            _ => Err(self.expected(&format!("`{token}`"))),
        }
    }

    pub fn expected(&self, what: &str) -> Error {
        let Token { kind, span } = self.ahead(0);
        match kind {
            Kind::EndOfLine => span.error(format!("expected {what}, but the line ends")),
            _ => span.error(format!("expected {what}, but found `{}`", span.text())),
        }
    }

    pub fn is_name(&self, places: usize) -> bool {
        matches!(&self.ahead(places).kind, Kind::Word(word) if !RESERVED.contains(&word.as_str()))
    }

    pub fn name(&mut self) -> Result<Span> {
        if !self.is_name(0) {
            return Err(self.expected("a name"));
        }
        let name = self.here();
        self.skip(1);
        Ok(name)
    }

    /// Parses one level further in. Every recursion of the grammar passes through here.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= self.limits.nesting {
            return Err(self.limits.too_deep().at(&self.here()));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// One or more things between commas. A comma may follow the last, before a closing bracket.
    pub fn list<T>(&mut self, member: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let outer = std::mem::replace(&mut self.in_list, true);
        let mut members = vec![member(self)?];
        while self.eat(&[","]) && ![")", "}"].contains(&self.peek(0)) {
            members.push(member(self)?);
        }
        self.in_list = outer;
        Ok(members)
    }

    /// A list, from its opening bracket to `closing`.
    pub fn bracketed<T>(
        &mut self,
        closing: &str,
        member: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let members = self.nested(|parser| {
            parser.skip(1);
            parser.list(member)
        })?;
        if self.eat(&[closing]) {
            Ok(members)
        } else {
            Err(self.expected(&format!("`,` or `{closing}`")))
        }
    }
}

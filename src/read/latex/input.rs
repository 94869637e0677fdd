//! The tokens that are still to be read, and the arguments that can be taken from them.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::lengths::is_length;
use super::lexer::Lexer;
use super::token::{Kind, Token, spelling};
use crate::document::Span;

/// An optional argument has no more tokens, which bounds the search for its end.
const LONGEST_OPTION: usize = 5_000;

/// One file, as it is being read.
pub struct Input {
    pub lexer: Lexer,
    /// Tokens that come before the rest of the file, last first.
    pub pending: Vec<Token>,
    /// Comments and faults that have been passed. They are kept apart, so that each is reported
    /// once, whether a macro drops its argument or repeats it.
    pub unreported: VecDeque<Token>,
    /// The span of the last token taken.
    pub last: Span,
    /// How many tokens the file has given since they were last counted.
    pub fresh: usize,
    /// Whether it is a package, or is included by a preamble.
    pub is_silent: bool,
    /// The folder that `\import` or `\subfile` has made the first place to look.
    pub base: Option<PathBuf>,
}

impl Input {
    pub fn new(lexer: Lexer) -> Self {
        let (pending, unreported, last) = Default::default();
        Self { lexer, pending, unreported, last, fresh: 0, is_silent: false, base: None }
    }

    /// The next token as it stands. There is none at a barrier, or at the end of the file.
    pub fn next(&mut self) -> Option<Token> {
        let token = match self.pending.last() {
            Some(token) if token.kind == Kind::Barrier => return None,
            Some(_) => self.pending.pop()?,
            None => self.read_on()?,
        };
        self.last = token.span;
        Some(token)
    }

    fn read_on(&mut self) -> Option<Token> {
        loop {
            let token = self.lexer.next()?;
            self.fresh += 1;
            match token.kind {
                Kind::Fault(_) => {
                    self.unreported.push_back(token);
                    continue;
                }
                Kind::Comment => self.unreported.push_back(token.clone()),
                _ => {}
            }
            return Some(token);
        }
    }

    pub fn put_back(&mut self, tokens: Vec<Token>) {
        self.pending.extend(tokens.into_iter().rev());
    }

    pub fn peek(&mut self) -> Option<&Token> {
        if self.pending.is_empty() {
            let token = self.read_on();
            self.pending.extend(token);
        }
        self.pending.last().filter(|token| token.kind != Kind::Barrier)
    }

    pub fn is_at(&mut self, kind: &Kind) -> bool {
        self.peek().is_some_and(|token| token.kind == *kind)
    }

    pub fn take(&mut self, kind: &Kind) -> bool {
        self.is_at(kind) && self.next().is_some()
    }

    pub fn skip_blanks(&mut self) {
        while self.peek().is_some_and(Token::is_blank) {
            self.pending.pop();
        }
    }

    /// Passes any spaces, but only if this comes after them.
    pub fn comes_to(&mut self, kind: &Kind) -> bool {
        let mut blanks = Vec::new();
        while self.peek().is_some_and(Token::is_blank) {
            blanks.extend(self.pending.pop());
        }
        let found = self.is_at(kind);
        if !found {
            self.put_back(blanks);
        }
        found
    }

    pub fn flag(&mut self, sign: char) -> bool {
        self.comes_to(&Kind::Char(sign)) && self.next().is_some()
    }

    /// A group without its braces, or else one token.
    pub fn argument(&mut self) -> Vec<Token> {
        self.skip_blanks();
        match self.peek().map(|token| &token.kind) {
            None | Some(Kind::Close | Kind::Par) => Vec::new(),
            Some(Kind::Open) => {
                self.next();
                let mut depth = 1;
                let within = |token: &Token| {
                    depth += nesting(token);
                    depth > 0
                };
                std::iter::from_fn(|| self.next()).take_while(within).collect()
            }
            Some(_) => self.next().into_iter().collect(),
        }
    }

    pub fn optional(&mut self) -> Option<Vec<Token>> {
        self.enclosed('[', ']', |_| true)
    }

    /// What stands between two signs, if they come next and it is what is wanted.
    pub fn enclosed(
        &mut self,
        open: char,
        close: char,
        wanted: impl Fn(&[Token]) -> bool,
    ) -> Option<Vec<Token>> {
        let last = self.last;
        if !self.comes_to(&Kind::Char(open)) {
            return None;
        }
        let opener = self.next()?;
        match self.until(&[Kind::Char(close)], LONGEST_OPTION) {
            Ok(inner) if wanted(&inner) => return Some(inner),
            Ok(inner) => {
                self.pending.push(Token::new(Kind::Char(close), self.last));
                self.put_back(inner);
            }
            Err(passed) => {
                // The same search need not be made again from each opener that it passed.
                let (start, mut depth) = (self.pending.len() - passed, 0);
                for token in self.pending[start..].iter_mut().rev() {
                    depth += nesting(token);
                    if depth == 0 && token.kind == Kind::Char(open) {
                        token.kind = Kind::Literal(open);
                    }
                }
            }
        }
        self.pending.push(opener.with(Kind::Literal(open)));
        self.last = last;
        None
    }

    /// All up to a delimiter outside braces. Failing that, how many tokens were put back.
    pub fn until(&mut self, delimiter: &[Kind], most: usize) -> Result<Vec<Token>, usize> {
        let (mut tokens, mut depth) = (Vec::new(), 0);
        while depth >= 0
            && tokens.len() < most
            && let Some(token) = self.next()
        {
            depth += nesting(&token);
            tokens.push(token);
            if depth == 0
                && let Some(start) = tokens.len().checked_sub(delimiter.len())
                && tokens[start..].iter().zip(delimiter).all(|(token, kind)| fits(token, kind))
            {
                tokens.truncate(start);
                return Ok(tokens);
            }
        }
        let passed = tokens.len();
        self.put_back(tokens);
        Err(passed)
    }

    /// Passes arguments that print nothing, given by a letter each: a `s`tar, an `o`ptional or a
    /// `m`andatory one, one in `r`ound brackets, or an optional `l`ength, `p`osition or o`v`erlay.
    pub fn discard(&mut self, arguments: &str) {
        let is_position =
            |tokens: &[Token]| spelling(tokens).chars().all(|c| "tbchHp!".contains(c));
        for letter in arguments.chars() {
            match letter {
                's' => drop(self.take(&Kind::Char('*'))),
                'o' => drop(self.optional()),
                'r' => drop(self.enclosed('(', ')', |_| true)),
                'l' => drop(self.enclosed('[', ']', is_length)),
                'p' => drop(self.enclosed('[', ']', is_position)),
                'v' => drop(self.enclosed('<', '>', is_overlay)),
                _ => drop(self.argument()),
            }
        }
    }
}

/// Whether some tokens name beamer's slides, as `2-`, `+-` and `handout:0` do.
fn is_overlay(tokens: &[Token]) -> bool {
    spelling(tokens).split('|').all(|part| {
        let slides = part.rsplit([':', '@']).next().unwrap_or_default().trim();
        ["all", "article", "beamer", "handout", "presentation"].contains(&slides)
            || slides.chars().all(|c| c.is_ascii_digit() || "+-.,() ".contains(c))
    })
}

pub fn fits(token: &Token, kind: &Kind) -> bool {
    match (&token.kind, kind) {
        (Kind::Newline, Kind::Space) => true,
        (Kind::Literal(a), Kind::Char(b)) => a == b,
        (Kind::Par, Kind::Command(name)) => &**name == "par",
        (found, _) => found == kind,
    }
}

fn nesting(token: &Token) -> i32 {
    match token.kind {
        Kind::Open => 1,
        Kind::Close => -1,
        _ => 0,
    }
}

//! Cuts a file into tokens. Braces are mended here, so that every argument has an end.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::DEEPEST;
use super::token::{Kind, Token};
use crate::document::{Fault, FileId, Source, Span};

const LISTINGS: &str = "verbatim Verbatim BVerbatim LVerbatim spverbatim lstlisting minted alltt \
    Highlighting sageblock pycode";
const UNPRINTED: &str = "comment filecontents luacode asydef sagesilent";
/// Code or an address within a line runs no further, which bounds the search for its end.
const LONGEST_CODE: usize = 500;

#[derive(Clone)]
pub struct Lexer {
    pub source: Arc<Source>,
    pub at_is_letter: bool,
    file: FileId,
    rest: Range<usize>,
    later: VecDeque<Range<usize>>,
    /// Whether this is a formula in another markup, which has neither comments nor paragraphs.
    is_foreign: bool,
    ready: VecDeque<Token>,
    /// Where the braces that are never closed stand.
    unclosed: VecDeque<u32>,
    /// How many such braces are to be closed at the end of the paragraph.
    braces_to_close: usize,
    depth: usize,
    reported_too_deep: bool,
    /// Up to here, `%` is part of a web address.
    address_end: usize,
    body_start: usize,
}

impl Lexer {
    pub fn of_file(source: Arc<Source>, file: FileId, at_is_letter: bool) -> Self {
        let whole = 0..source.text().len();
        Self { at_is_letter, ..Self::new(source, file, whole) }.scanned()
    }

    pub fn of_formula(
        source: Arc<Source>,
        file: FileId,
        mut later: VecDeque<Range<usize>>,
    ) -> Self {
        let first = later.pop_front().unwrap_or_default();
        Self { later, is_foreign: true, ..Self::new(source, file, first) }.scanned()
    }

    fn new(source: Arc<Source>, file: FileId, rest: Range<usize>) -> Self {
        Self {
            source,
            at_is_letter: false,
            file,
            rest,
            later: VecDeque::new(),
            is_foreign: false,
            ready: VecDeque::new(),
            unclosed: VecDeque::new(),
            braces_to_close: 0,
            depth: 0,
            reported_too_deep: false,
            address_end: 0,
            body_start: 0,
        }
    }

    /// Looks ahead for unclosed braces, and for the end of the preamble.
    fn scanned(mut self) -> Self {
        let mut ahead = self.clone();
        while let Some(token) = ahead.cut() {
            match token.kind {
                Kind::Open => self.unclosed.push_back(token.span.start),
                Kind::Close => drop(self.unclosed.pop_back()),
                _ if self.body_start == 0
                    && token.is("begin")
                    && ahead.text().starts_with("{document}") =>
                {
                    self.body_start = ahead.rest.start;
                }
                _ => {}
            }
        }
        self
    }

    pub fn is_in_preamble(&self) -> bool {
        self.rest.start < self.body_start
    }

    /// Reads nothing beyond a position.
    pub fn stop_at(&mut self, end: usize) {
        self.rest.end = end.clamp(self.rest.start, self.rest.end);
    }

    /// Lets the brace just read stay open, as TeX does where it starts no argument.
    pub fn leave_open(&mut self, brace: Span) {
        if self.ready.pop_front_if(|fault| fault.span == brace).is_some() {
            self.braces_to_close -= 1;
            self.depth -= 1;
        }
    }

    pub fn next(&mut self) -> Option<Token> {
        loop {
            let token = self.cut();
            if self.braces_to_close > 0
                && token.as_ref().is_none_or(|token| token.kind == Kind::Par)
            {
                self.braces_to_close -= 1;
                token.into_iter().for_each(|par| self.ready.push_front(par));
                self.depth = self.depth.saturating_sub(1);
                if self.depth < DEEPEST {
                    return Some(self.token(Kind::Close, self.rest.start));
                }
                continue;
            }
            let token = token?;
            match token.kind {
                Kind::Open => {
                    self.depth += 1;
                    let is_unclosed = self.unclosed.front() == Some(&token.span.start);
                    if is_unclosed {
                        self.unclosed.pop_front();
                        self.braces_to_close += 1;
                    }
                    if self.depth > DEEPEST {
                        if !std::mem::replace(&mut self.reported_too_deep, true) {
                            return Some(token.with(Kind::Fault(Rc::new(super::too_deep()))));
                        }
                        continue;
                    }
                    if is_unclosed {
                        self.ready.push_front(token.with(unclosed("{")));
                    }
                }
                Kind::Close => {
                    self.depth = self.depth.saturating_sub(1);
                    self.reported_too_deep &= self.depth > 0;
                    if self.depth >= DEEPEST {
                        continue;
                    }
                }
                _ => {}
            }
            return Some(token);
        }
    }

    fn text(&self) -> &str {
        &self.source.text()[self.rest.clone()]
    }

    fn token(&self, kind: Kind, start: usize) -> Token {
        Token::new(kind, self.file.span(start..self.rest.start))
    }

    fn skip(&mut self, wanted: impl Fn(u8) -> bool) {
        self.rest.start += self.text().bytes().take_while(|&byte| wanted(byte)).count();
    }

    fn cut(&mut self) -> Option<Token> {
        if let Some(token) = self.ready.pop_front() {
            return Some(token);
        }
        let start = self.rest.start;
        let Some(c) = self.text().chars().next() else {
            let newline = self.token(Kind::Newline, start);
            self.rest = self.later.pop_front()?;
            return Some(newline);
        };
        self.rest.start += c.len_utf8();
        let kind = match c {
            '\\' => return Some(self.command(start)),
            '%' if !self.is_foreign && start >= self.address_end => {
                let line = self.text().split('\n').next().unwrap_or_default();
                self.rest.start += line.trim_end().len();
                let comment = self.token(Kind::Comment, start);
                self.skip(|byte| byte != b'\n');
                self.eat_spaces();
                return Some(comment);
            }
            ' ' | '\t' | '\r' | '\n' => {
                // Only a true space is in the file as it is printed.
                let space = self.token(Kind::Space, start + usize::from(c != ' '));
                self.rest.start = start;
                return Some(self.line_end(Kind::Newline).unwrap_or(space));
            }
            '{' => Kind::Open,
            '}' => Kind::Close,
            '$' => Kind::Dollar,
            '&' => Kind::Ampersand,
            '#' => Kind::Hash,
            _ => Kind::Char(c),
        };
        Some(self.token(kind, start))
    }

    /// Passes white space, and gives a token if that ends a line or a paragraph.
    fn line_end(&mut self, kind: Kind) -> Option<Token> {
        self.skip(|byte| matches!(byte, b' ' | b'\t' | b'\r'));
        let (start, is_line_end) = (self.rest.start, self.text().starts_with('\n'));
        is_line_end.then(|| {
            self.skip(|byte| byte.is_ascii_whitespace());
            let is_par = self.source.text()[start + 1..self.rest.start].contains('\n');
            let kind = if is_par && !self.is_foreign { Kind::Par } else { kind };
            Token::new(kind, self.file.span(start..start + 1))
        })
    }

    fn eat_spaces(&mut self) {
        let seam = self.line_end(Kind::Seam);
        self.ready.extend(seam);
    }

    fn command(&mut self, start: usize) -> Token {
        let at_is_letter = self.at_is_letter;
        self.skip(|byte| byte.is_ascii_alphabetic() || at_is_letter && byte == b'@');
        if self.rest.start == start + 1 {
            let symbol = self.text().chars().next().filter(|c| !c.is_whitespace());
            self.rest.start += symbol.map_or(0, char::len_utf8);
            return self.token(Kind::Command(symbol.unwrap_or(' ').to_string().into()), start);
        }
        let name: Rc<str> = self.source.text()[start + 1..self.rest.start].into();
        let special = match &*name {
            "verb" | "Verb" | "lstinline" | "mintinline" => self.code(&name),
            "begin" => self.listing(),
            "url" | "href" | "nolinkurl" if self.text().starts_with('{') => {
                self.address_end = self.rest.start + self.nearby().find('}').unwrap_or(0);
                None
            }
            "makeatletter" | "makeatother" => {
                self.at_is_letter = &*name == "makeatletter";
                None
            }
            _ => None,
        };
        if let Some(kind) = special {
            return self.token(kind, start);
        }
        let command = self.token(Kind::Command(name), start);
        self.eat_spaces();
        command
    }

    /// The rest of the line, within reason.
    fn nearby(&self) -> &str {
        let text = self.text();
        text[..text.floor_char_boundary(LONGEST_CODE)].split('\n').next().unwrap_or_default()
    }

    fn code(&mut self, command: &str) -> Option<Kind> {
        let line = self.nearby();
        let mut rest = line.strip_prefix('*').unwrap_or(line);
        if command != "verb" && rest.starts_with('[') {
            rest = rest.split_once(']')?.1;
        }
        if command == "mintinline" {
            rest = rest.split_once('}')?.1;
        }
        let fence = rest.chars().next().filter(|c| !matches!(c, '}' | '\\' | ' '))?;
        let closer = if fence == '{' { '}' } else { fence };
        let (code, after) = rest[fence.len_utf8()..].split_once(closer)?;
        // In a macro's body, the code is yet to come.
        let code = (fence != '{' || !code.contains('#')).then(|| Kind::Code(code.into()))?;
        self.rest.start += line.len() - after.len();
        Some(code)
    }

    fn listing(&mut self) -> Option<Kind> {
        let (name, _) = self.nearby().strip_prefix('{')?.split_once('}')?;
        let is_in = |list: &str| list.split(' ').any(|known| known == name.trim_end_matches('*'));
        let is_printed = is_in(LISTINGS);
        let (body, closer) = (&self.text()[name.len() + 2..], format!("\\end{{{name}}}"));
        // One that stands last in a macro's body is not opened here.
        if !is_printed && !is_in(UNPRINTED) || body.starts_with('}') {
            return None;
        }
        let Some(length) = body.find(&closer) else {
            let (fault, start) = (unclosed(&format!("\\begin{{{name}}}")), self.rest.start);
            self.rest = start + name.len() + 2..start + name.len() + 2;
            return Some(fault);
        };
        let code = match body[..length].split_once('\n') {
            Some((options, code)) if options.starts_with(['[', '{']) => code,
            _ => &body[..length],
        };
        let code = code.replace('\r', "");
        let kind =
            if is_printed { Kind::Listing(code.trim_matches('\n').into()) } else { Kind::Seam };
        self.rest.start += name.len() + 2 + length + closer.len();
        Some(kind)
    }
}

fn unclosed(opener: &str) -> Kind {
    Kind::Fault(Rc::new(Fault::Unclosed(opener.to_owned())))
}

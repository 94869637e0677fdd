//! Cuts the text into words, numbers and signs, however they were typed.

use std::sync::Arc;

use crate::dialogue::error::{Result, Span};

#[derive(Clone, PartialEq, Eq)]
pub enum Kind {
    /// In lower case and without apostrophes, as keywords are compared. A name is its span's text.
    Word(String),
    Digits,
    Sign(&'static str),
    EndOfLine,
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// Each way to type a sign, longest first, and the sign that it stands for.
#[rustfmt::skip]
const SIGNS: &[(&str, &str)] = &[
    ("..=", ".."), ("...", ".."), ("..", ".."), ("…", ".."), ("==", "="), ("!=", "!="), ("≠", "!="),
    ("<=", "<="), ("≤", "<="), (">=", ">="), ("≥", ">="), ("<", "<"), (">", ">"), ("=", "="),
    ("+", "+"), ("-", "-"), ("−", "-"), ("–", "-"), ("*", "*"), ("×", "*"), ("·", "*"), ("/", "/"),
    ("÷", "/"), ("%", "%"), ("(", "("), (")", ")"), ("{", "{"), ("}", "}"), (",", ","), (":", ":"),
    (".", "."), ("!", "."), ("^", "^"), ("|", "|"),
];

/// Each contraction of a subject and a verb, with the two words that it stands for.
const CONTRACTIONS: &[(&str, [&str; 2])] = &[
    ("im", ["i", "am"]),
    ("ive", ["i", "have"]),
    ("youre", ["you", "are"]),
    ("youve", ["you", "have"]),
];

pub const APOSTROPHES: [char; 6] = ['\'', '’', '‘', 'ʼ', '´', '`'];

/// The tokens of the text. The last ends a line, and no line is empty or has an unpaired bracket.
pub fn tokens(text: &str) -> Result<Vec<Token>> {
    let source: Arc<str> = text.into();
    let (mut start, mut line) = (0, 1);
    let mut lexer = Lexer::default();
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let span = move |source: &Arc<str>, length| Span {
            source: source.clone(),
            start,
            end: start + length,
            line,
        };
        let run = |within: fn(char) -> bool| rest.find(|c| !within(c)).unwrap_or(rest.len());
        start += match first {
            '\r' | '\n' => {
                lexer.end_line();
                line += 1;
                if rest.starts_with("\r\n") { 2 } else { 1 }
            }
            '#' => run(|c| c != '\r' && c != '\n'),
            '\u{feff}' | '\u{200b}' => first.len_utf8(),
            _ if first.is_whitespace() => first.len_utf8(),
            _ if first.is_ascii_digit() => {
                lexer.push(Kind::Digits, span(&source, run(|c| c.is_ascii_digit() || c == '_')))?
            }
            _ if first.is_alphabetic() || first == '_' => {
                lexer.push_word(span(&source, run(continues_word)))?
            }
            _ => match SIGNS.iter().find(|(typed, _)| rest.starts_with(typed)) {
                Some((typed, sign)) => lexer.push(Kind::Sign(sign), span(&source, typed.len()))?,
                None => return Err(span(&source, first.len_utf8()).error(stray(first))),
            },
        };
    }
    if let Some(bracket) = lexer.open.last() {
        return Err(bracket.error(format!("this `{}` is never closed", bracket.text())));
    }
    lexer.end_line();
    Ok(lexer.tokens)
}

fn continues_word(c: char) -> bool {
    let accent = ('\u{300}'..='\u{36f}').contains(&c);
    c.is_alphanumeric() || c == '_' || accent || APOSTROPHES.contains(&c)
}

fn stray(character: char) -> String {
    let advice = match character {
        '&' => "; the word is `and`",
        '[' | ']' => "; a set is written `{1, 2}`, a range `1..9` and a tuple `(1, 2)`",
        '"' | '“' | '”' | '\'' | '‘' | '’' => {
            "; symbols and speeches need no quotation marks"
        }
        _ => "",
    };
    format!("`{}` has no meaning here{advice}", character.escape_debug()).replace("`\\\"`", "`\"`")
}

#[derive(Default)]
struct Lexer {
    tokens: Vec<Token>,
    open: Vec<Span>,
}

impl Lexer {
    /// Adds a word, or the two of a contraction, and returns its length.
    fn push_word(&mut self, span: Span) -> Result<usize> {
        let word = span.text().replace(APOSTROPHES, "").to_lowercase();
        let contraction = CONTRACTIONS.iter().find(|(short, _)| *short == word);
        let Some(((_, [subject, verb]), at)) = contraction.zip(span.text().find(APOSTROPHES))
        else {
            return self.push(Kind::Word(word), span);
        };
        let middle = span.start + at;
        let first =
            self.push(Kind::Word((*subject).into()), Span { end: middle, ..span.clone() })?;
        Ok(first + self.push(Kind::Word((*verb).into()), Span { start: middle, ..span })?)
    }

    /// Adds a token, and returns its length.
    fn push(&mut self, kind: Kind, span: Span) -> Result<usize> {
        match &kind {
            Kind::Sign("(" | "{") => self.open.push(span.clone()),
            Kind::Sign(closing @ (")" | "}")) => match self.open.pop() {
                None => return Err(span.error(format!("this `{closing}` closes nothing"))),
                Some(opening) if (opening.text() == "(") != (*closing == ")") => {
                    let message = format!("this `{}` is closed by a `{closing}`", opening.text());
                    return Err(opening.error(message));
                }
                Some(_) => {}
            },
            // As in "I don't know, but I know that…".
            Kind::Word(word) if ["and", "but", "or"].contains(&word.as_str()) => {
                self.tokens.pop_if(|token| token.kind == Kind::Sign(","));
            }
            _ => {}
        }
        let length = span.end - span.start;
        self.tokens.push(Token { kind, span });
        Ok(length)
    }

    fn end_line(&mut self) {
        if !self.open.is_empty() {
            return;
        }
        let trails_off = |token: &mut Token| {
            token.kind == Kind::Sign(".") || ["...", "…"].contains(&token.span.text())
        };
        while self.tokens.pop_if(trails_off).is_some() {}
        if let Some(last) = self.tokens.last().filter(|token| token.kind != Kind::EndOfLine) {
            let span = Span { start: last.span.end, ..last.span.clone() };
            self.tokens.push(Token { kind: Kind::EndOfLine, span });
        }
    }
}

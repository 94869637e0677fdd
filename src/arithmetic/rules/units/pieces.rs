//! A block as numbers, signs and words. Unlike a run of tokens, this keeps the words.

use std::ops::Range;

use crate::arithmetic::Passage;
use crate::document::{Block, Content, Font, Maths, Shape, TIGHT_COMMA};
use crate::notation::formula::is_flat;
use crate::notation::{CURRENCIES, Kind, Numeral, Relation, Token, formula};

/// A word is a [`Kind::Worded`], and a variable is a [`Kind::Unknown`].
pub struct Piece<'a> {
    pub token: Token,
    pub text: &'a str,
    /// Whether it follows the last piece with no space.
    pub glued: bool,
}

impl Piece<'_> {
    pub fn is(&self, sign: char) -> bool {
        self.token.kind == Kind::Sign(sign)
    }

    pub fn is_word(&self) -> bool {
        self.token.kind == Kind::Worded
    }

    pub fn is_currency(&self) -> bool {
        self.is_word() && self.text.starts_with(CURRENCIES)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Prose,
    Italic,
    Upright,
}

struct Lexer<'a> {
    text: &'a str,
    decimal_comma: bool,
    pieces: Vec<Piece<'a>>,
}

pub fn of<'a>(passage: &Passage<'a>, block: &Block) -> Vec<Piece<'a>> {
    let text = &passage.document.text;
    let mut lexer = Lexer { text, decimal_comma: passage.decimal_comma, pieces: Vec::new() };
    let mut at = block.range.start;
    for inset in passage.document.insets_in(&block.range) {
        let range = inset.range.clone();
        lexer.read(at..range.start, Style::Prose);
        at = range.end;
        match &inset.content {
            Content::Formula { maths, .. } => lexer.row(maths, Style::Italic),
            Content::FootnoteMark(_) => {}
            Content::Raised if lexer.takes_power(&text[range.clone()]) => {
                lexer.push(Kind::Worded, range, Style::Prose);
            }
            _ => lexer.push(Kind::Unknown, range, Style::Prose),
        }
    }
    lexer.read(at..block.range.end, Style::Prose);
    lexer.pieces
}

/// The power that a unit is raised to by this.
pub fn power(text: &str) -> Option<i32> {
    match text.trim_matches(['^', '(', ')', '{', '}']) {
        "2" | "²" => Some(2),
        "3" | "³" => Some(3),
        _ => None,
    }
}

impl Lexer<'_> {
    fn push(&mut self, kind: Kind, range: Range<usize>, style: Style) {
        let text = &self.text[range.clone()];
        let glued = self.pieces.last().is_some_and(|last| last.token.range.end == range.start)
            && (style != Style::Upright || kind != Kind::Worded);
        let token = Token { kind, range, in_formula: style != Style::Prose };
        self.pieces.push(Piece { token, text, glued });
    }

    fn takes_power(&self, text: &str) -> bool {
        self.pieces.last().is_some_and(Piece::is_word) && power(text).is_some()
    }

    fn row(&mut self, row: &[Maths], style: Style) {
        for stretch in row.chunk_by(|a, b| is_flat(a) && is_flat(b)) {
            let range = stretch[0].range.start..stretch[stretch.len() - 1].range.end;
            match &stretch[0].shape {
                _ if is_flat(&stretch[0]) => self.read(range, style),
                Shape::Words(_) | Shape::Name(_) => self.read(range, Style::Upright),
                Shape::Font(Font::Upright, inner) => self.row(inner, Style::Upright),
                Shape::Font(Font::Bold, inner) => self.row(inner, style),
                Shape::Space(_) => self.push(Kind::Break, range, style),
                Shape::Raised(_) if self.takes_power(&self.text[range.clone()]) => {
                    self.push(Kind::Worded, range, style);
                }
                Shape::Grid(_, rows) => {
                    for cells in rows {
                        let first = self.pieces.len();
                        cells.iter().for_each(|cell| self.row(cell, style));
                        self.part_row(first);
                    }
                    self.push(Kind::Break, range.end..range.end, style);
                }
                _ => {
                    for token in formula::tokens(self.text, stretch) {
                        let is_noise = matches!(token.kind, Kind::Worded | Kind::Letter(_));
                        let kind = if is_noise { Kind::Unknown } else { token.kind };
                        self.push(kind, token.range, style);
                    }
                }
            }
        }
    }

    /// A row goes on from the last only if an operator joins them.
    fn part_row(&mut self, first: usize) {
        let around = self.pieces.get(first.saturating_sub(1)..=first).unwrap_or_default();
        if let [before, after] = around
            && !before.token.kind.is_operator()
            && !after.token.kind.is_operator()
        {
            let range = after.token.range.start..after.token.range.start;
            let token = Token { kind: Kind::Break, range, in_formula: true };
            self.pieces.insert(first, Piece { token, text: "", glued: false });
        }
    }

    fn read(&mut self, range: Range<usize>, style: Style) {
        let (text, mut at) = (&self.text[..range.end], range.start);
        while let Some(c) = text[at..].chars().next() {
            let (start, rest) = (at, &text[at..]);
            at += c.len_utf8();
            let digit_next = text[at..].starts_with(|c: char| c.is_ascii_digit());
            let after_digit = text[..start].ends_with(|c: char| c.is_ascii_digit());
            let after_word = text[..start].ends_with(char::is_alphabetic);
            let kind = match c {
                '\n' if self.ends_line(&text[at..]) => Kind::Break,
                _ if c.is_whitespace() || c == '\u{2060}' => continue,
                _ if c.is_ascii_digit() || c == '.' && digit_next && !after_word => {
                    let (kind, end) = self.numeral(text, start);
                    at = end;
                    if after_digit { Kind::Unknown } else { kind }
                }
                '$' | '£' | '€' | '¥' | '₹' | '¢' | '′' | '″' => Kind::Worded,
                'π' => Kind::Sign(c),
                _ if c.is_alphabetic() && style == Style::Italic => Kind::Unknown,
                _ if c.is_alphabetic() => {
                    at = start + word_length(rest);
                    Kind::Worded
                }
                '²' | '³' if after_word => Kind::Worded,
                '^' if after_word && text.get(at..at + 1).and_then(power).is_some() => {
                    at += 1;
                    Kind::Worded
                }
                ',' | ':' if after_digit && digit_next => Kind::Unknown,
                ',' if rest.starts_with(TIGHT_COMMA) => Kind::Unknown,
                '.' if rest.starts_with("..") || text[..start].ends_with('.') => Kind::Unknown,
                '-' if rest.starts_with("--") => Kind::Unknown,
                '\'' | '’' | '"' | '”' | '!' if after_digit => Kind::Unknown,
                ',' | '.' | ';' | ':' | '?' | '!' | '—' | '"' | '“' | '”' | '⇒' => {
                    Kind::Break
                }
                _ => match Kind::of_symbol(c) {
                    Some(Kind::Relation(Relation::Equal)) if text[at..].starts_with('>') => {
                        at += 1;
                        Kind::Break
                    }
                    kind => kind.unwrap_or(Kind::Unknown),
                },
            };
            self.push(kind, start..at, style);
        }
    }

    /// Whether a line that has given its result is followed by another sum.
    fn ends_line(&self, next: &str) -> bool {
        let mut line = self.pieces.iter().rev().take(8).map(|piece| &piece.token.kind);
        let next = next.trim_start_matches(' ');
        next.starts_with(|c: char| c.is_alphanumeric() && !c.is_lowercase() || c == '-')
            && self.pieces.last().is_some_and(|last| last.is_word() && last.text.len() > 3)
            && matches!(line.find(|kind| kind.is_operator()), Some(Kind::Relation(_)))
    }

    fn numeral(&self, text: &str, start: usize) -> (Kind, usize) {
        let digits = |at: usize| at + text[at..].bytes().take_while(u8::is_ascii_digit).count();
        let whole = digits(start);
        let comma = [TIGHT_COMMA, ","].into_iter().find(|comma| text[whole..].starts_with(comma));
        if let Some(places) = comma.filter(|_| self.decimal_comma).map(|comma| whole + comma.len())
            && digits(places) > places
        {
            let written = format!("{}.{}", &text[start..whole], &text[places..digits(places)]);
            return (Numeral::whole(&written).map_or(Kind::Unknown, Kind::Numeral), digits(places));
        }
        match Numeral::read(text, start, Default::default()) {
            Some((numeral, end)) => (Kind::Numeral(numeral), end),
            None => (Kind::Unknown, digits(start + 1)),
        }
    }
}

/// A word takes in its hyphens and apostrophes.
fn word_length(text: &str) -> usize {
    let joins = |at: usize, c: char| match c {
        '-' => at > 1 && text[at + 1..].starts_with(char::is_alphabetic),
        _ => c == '\'' || c == '’',
    };
    let end = text.char_indices().find(|&(at, c)| !c.is_alphabetic() && !joins(at, c));
    end.map_or(text.len(), |(at, _)| at)
}

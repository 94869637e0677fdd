//! The arithmetic in running text, such as `22 x 19 = 418`, as runs of tokens between the words.

use std::ops::Range;

use super::{Function, Kind, Numeral, Relation, Token, in_argument_list, script_tokens, words};
use crate::manuscript::read::{OTHER, UNSEEN, is_blank_line};

/// Calls `found` with each run of numbers and signs in the prose, in order.
pub fn prose_runs(prose: &str, mut found: impl FnMut(&[Token])) {
    let mut lexer =
        Lexer { text: prose, at: 0, run: Vec::new(), space: Space::None, found: &mut found };
    while let Some(c) = prose[lexer.at..].chars().next() {
        lexer.next(c);
    }
    lexer.end_run();
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Space {
    None,
    Single,
    /// Several spaces or a new line.
    Wide,
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    run: Vec<Token>,
    /// The space since the last token.
    space: Space,
    found: &'a mut dyn FnMut(&[Token]),
}

impl Lexer<'_> {
    fn next(&mut self, c: char) {
        let (text, start) = (self.text, self.at);
        let (rest, after) = (&text[start..], &text[start + c.len_utf8()..]);
        let digit_next = after.starts_with(|c: char| c.is_ascii_digit());
        let glued = self.space == Space::None && self.last_is(Kind::ends_operand);
        if let Some(script) = script_tokens(text, start) {
            self.at = script[0].range.end;
            return if glued { self.run.extend(script) } else { self.end_run() };
        }
        if c.is_ascii_digit()
            || c == '.'
                && digit_next
                && !text[..start].ends_with(|c: char| c.is_alphanumeric() || ".)".contains(c))
        {
            return self.numeral();
        }
        if c.is_alphabetic() && (c != 'π' || after.starts_with(char::is_alphabetic)) || c == '§' {
            return self.word();
        }
        self.at += c.len_utf8();
        let kind = match c {
            UNSEEN => return,
            '\n' if is_blank_line(after) => Kind::Break,
            _ if c.is_whitespace() => {
                self.space = if self.space == Space::None && c != '\n' && c != '\t' {
                    Space::Single
                } else {
                    Space::Wide
                };
                return;
            }
            '*' | '_' => {
                let marks = rest.len() - rest.trim_start_matches(c).len();
                self.at = start + marks;
                let next = &text[self.at..];
                let operand =
                    |text: &str| text.starts_with(|c: char| c.is_ascii_digit() || "({".contains(c));
                let spaced = self.space != Space::None && next.starts_with(' ');
                match (c, marks) {
                    ('*', 1) if spaced || glued && operand(next) => Kind::Sign('×'),
                    ('*', 2) if spaced || glued && operand(next) => Kind::Sign('^'),
                    ('_', 1) if glued && operand(next) => Kind::Sign('_'),
                    _ => return,
                }
            }
            '-' | '='
                if after.starts_with(['-', '>']) && (c == '-' || after.starts_with('>'))
                    || rest.starts_with("===") =>
            {
                self.at = text.len() - after.trim_start_matches([c, '>']).len();
                Kind::Break
            }
            '-' | '–' if self.joins_words(start) => Kind::Break,
            '=' | '<' | '>' | '!' if after.starts_with('=') && !(c == '!' && glued) => {
                self.at += 1;
                Kind::Relation(match c {
                    '=' => Relation::Equal,
                    '<' => Relation::AtMost,
                    '>' => Relation::AtLeast,
                    _ => Relation::Unequal,
                })
            }
            '.' if after.starts_with("..") => {
                self.at += 2;
                if self.last_is(Kind::is_operator) { Kind::Sign('…') } else { Kind::Break }
            }
            '…' if !self.last_is(Kind::is_operator) => Kind::Break,
            '!' if !glued => Kind::Break,
            ',' if in_argument_list(&self.run) => Kind::Sign(','),
            '{' | '}' => Kind::Sign(c),
            // A time, a ratio, a decimal comma, feet or inches.
            ':' | ',' | '.' | '\'' | '’' if glued && digit_next => Kind::Unknown,
            '′' | '″' => Kind::Unknown,
            OTHER | ',' | '.' | ';' | ':' | '?' | '|' | '—' | '•' | '"' | '\'' | '`' | '‘'
            | '’' | '“' | '”' => Kind::Break,
            _ => Kind::of_symbol(c).unwrap_or(Kind::Unknown),
        };
        self.push(kind, start..self.at);
    }

    fn numeral(&mut self) {
        let (text, start) = (self.text, self.at);
        let Some((mut numeral, end)) = Numeral::read(text, start, in_argument_list(&self.run))
        else {
            self.at = text.len()
                - text[start + 1..].trim_start_matches(|c: char| c.is_ascii_digit()).len();
            return self.push(Kind::Unknown, start..self.at);
        };
        self.at = end;
        if let Some((power, length)) =
            words::scale(&text[end..]).or_else(|| e_notation(&text[end..]))
        {
            (numeral, self.at) = (numeral.scaled(power), end + length);
        }
        // The fraction of a mixed number, as in 3 1/4, is the one operand that may follow a space.
        let after_whole = self.space == Space::Single
            && self.last_is(|kind| matches!(kind, Kind::Numeral(n) if !n.decimal));
        if after_whole
            && text[end..].starts_with('/')
            && let Some((bottom, end)) = Numeral::read(text, end + 1, false)
            && numeral.value < bottom.value
            && bottom.digits.len() <= 2
            && !(numeral.decimal || bottom.decimal)
        {
            (self.at, self.space) = (end, Space::None);
            return self.push(Kind::Vulgar(numeral.value / bottom.value), start..end);
        }
        self.push(Kind::Numeral(numeral), start..self.at);
    }

    fn word(&mut self) {
        let (text, start) = (self.text, self.at);
        let rest = &text[start..];
        if self.last_is(Kind::ends_operand)
            && let Some(length) = text.get(start - 1..).and_then(words::percent)
        {
            self.at += length - 1;
            return self.push(Kind::Sign('%'), start..self.at);
        }
        if let Some(length) = words::reference(rest) {
            self.at += length;
            return self.end_run();
        }
        if let Some((value, length)) = words::spelled_number(rest) {
            self.at += length;
            self.end_run();
            self.push(Kind::Numeral(Numeral::spelled(value)), start..self.at);
            return self.end_run();
        }
        let after_operand = self.last_is(Kind::ends_operand);
        let times = rest.strip_prefix(['x', 'X']).is_some_and(|after| {
            let next = if self.space == Space::None { after } else { after.trim_start() };
            let evenly = self.space == Space::None || next.len() < after.len();
            after_operand
                && evenly
                && next.starts_with(|c: char| {
                    c.is_ascii_digit() || c == '(' && self.space != Space::None
                })
        });
        if times {
            self.at += 1;
            return self.push(Kind::Sign('×'), start..self.at);
        }

        let first = rest.chars().next().map_or(0, char::len_utf8);
        let length = first
            + rest[first..]
                .find(|c: char| !c.is_alphabetic() && !c.is_ascii_digit())
                .unwrap_or(rest.len() - first);
        let (word, after) = rest.split_at(length);
        self.at += length;
        let next = after.trim_start_matches(' ').chars().next().and_then(Kind::of_symbol);
        let hyphen = after
            .strip_prefix('-')
            .is_some_and(|rest| rest.chars().take(2).all(char::is_alphabetic));
        let beside_operator = self.last_is(Kind::is_operator)
            || !hyphen && next.is_some_and(|kind| kind.is_operator());
        let symbolic = word.len() == first || word.ends_with(|c: char| c.is_ascii_digit());
        let kind = match Function::named(word) {
            Some(function) if after.starts_with('(') => Kind::Function(function),
            _ if word == "sqrt" && after.starts_with('(') => Kind::Sign('√'),
            _ if word == "mod" && !self.run.is_empty() => Kind::Mod,
            _ if after.starts_with('(') || script_tokens(text, self.at).is_some() && symbolic => {
                Kind::Letter(word.into())
            }
            _ if symbolic && beside_operator => Kind::Letter(word.into()),
            _ if self.space == Space::None && after_operand => Kind::Unknown,
            _ => Kind::Break,
        };
        self.push(kind, start..self.at);
    }

    /// Whether the dash at this position is the hyphen of "100-storey" or "base-10".
    fn joins_words(&self, at: usize) -> bool {
        let word = |letters: &mut dyn Iterator<Item = char>| {
            letters.take(2).filter(|c| c.is_alphabetic()).count() == 2
        };
        word(&mut self.text[..at].chars().rev()) || word(&mut self.text[self.at..].chars())
    }

    fn last_is(&self, test: impl Fn(&Kind) -> bool) -> bool {
        self.run.last().is_some_and(|token| test(&token.kind))
    }

    /// Space between two operands parts columns, and so ends the run.
    fn push(&mut self, kind: Kind, range: Range<usize>) {
        let next = self.text[range.end..].trim_start_matches(UNSEEN);
        let negative = kind == Kind::Sign('-')
            && self.space == Space::Wide
            && !next.starts_with(char::is_whitespace);
        let modulus = kind == Kind::Sign('(') && next.starts_with("mod ");
        let parted = self.space != Space::None && (kind.starts_operand() && !modulus || negative);
        if kind == Kind::Break || parted && self.last_is(Kind::ends_operand) {
            self.end_run();
        }
        if kind != Kind::Break {
            self.run.push(Token { kind, range });
        }
        self.space = Space::None;
    }

    /// A bracket that is not closed within the run, or that holds a relation, is punctuation.
    fn end_run(&mut self) {
        let mut open: Vec<(usize, bool)> = Vec::new();
        let mut punctuation = Vec::new();
        for (i, token) in self.run.iter().enumerate() {
            match (token.kind.nesting(), open.last_mut()) {
                (1, _) => open.push((i, false)),
                (-1, None) => punctuation.push(i),
                (-1, _) => punctuation.extend(
                    open.pop()
                        .filter(|(_, related)| *related)
                        .iter()
                        .flat_map(|(start, _)| [*start, i]),
                ),
                (_, Some((_, related))) => *related |= matches!(token.kind, Kind::Relation(_)),
                _ => {}
            }
        }
        for i in punctuation.into_iter().chain(open.into_iter().map(|(start, _)| start)) {
            self.run[i].kind = Kind::Break;
        }
        self.run
            .split(|token| token.kind == Kind::Break)
            .filter(|run| !run.is_empty())
            .for_each(&mut *self.found);
        self.run.clear();
    }
}

/// The power of ten in `e-4`, and the length of that.
fn e_notation(text: &str) -> Option<(i32, usize)> {
    let signed = text.strip_prefix(['e', 'E'])?;
    let rest = signed
        .strip_prefix(['+', '-'])
        .unwrap_or(signed)
        .trim_start_matches(|c: char| c.is_ascii_digit());
    let power: i32 = signed[..signed.len() - rest.len()].parse().ok()?;
    (power.unsigned_abs() < 1000 && !rest.starts_with(char::is_alphabetic))
        .then_some((power, text.len() - rest.len()))
}

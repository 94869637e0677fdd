//! Reads lengths and counts such as `2pt`, which TeX takes without braces and does not print.

use super::Reader;
use super::commands::{self, Action};
use super::token::{Kind, Token, spelling};
use crate::document::Space;

/// With how many points each is.
const UNITS: [(&str, f64); 15] = [
    ("pt", 1.0),
    ("bp", 1.0),
    ("px", 1.0),
    ("dd", 1.1),
    ("sp", 0.0),
    ("mu", 0.55),
    ("mm", 2.85),
    ("ex", 4.3),
    ("em", 10.0),
    ("pc", 12.0),
    ("cm", 28.5),
    ("in", 72.3),
    ("filll", 99.0),
    ("fill", 99.0),
    ("fil", 99.0),
];

fn is_register(name: &str) -> bool {
    commands::find(name).is_some_and(|command| command.action == Action::Register)
}

/// Whether some tokens are `2pt`, `-.5\baselineskip` or the like.
pub fn is_length(tokens: &[Token]) -> bool {
    let text = spelling(tokens);
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || "+-., ".contains(c));
    let last = tokens.iter().rfind(|token| !token.is_blank() && token.kind != Kind::Close);
    let is_measure = |name: &str| is_register(name) || super::symbols::find(name).is_none();
    match last.and_then(Token::name) {
        Some(name) => unit.is_empty() && !text.contains(',') && is_measure(name),
        None => {
            unit != text && UNITS.iter().any(|(known, _)| unit.split(' ').next() == Some(known))
        }
    }
}

/// The space that a length leaves, if it leaves any. One that is not known is taken to be wide.
pub fn space_of(length: &str) -> Option<Space> {
    let (number, unit) = length.split_at(length.find(char::is_alphabetic).unwrap_or(length.len()));
    let size = UNITS.iter().find(|(known, _)| unit.starts_with(known)).map_or(99.0, |unit| unit.1);
    match number.trim().parse().unwrap_or(if number == "-" { -1.0 } else { 1.0 }) * size {
        ..=0.0 => None,
        ..2.5 => Some(Space::Thin),
        ..9.0 => Some(Space::Word),
        _ => Some(Space::Wide),
    }
}

impl Reader<'_, '_> {
    /// Passes a count or a length, with any `=` before it and any stretch after it.
    pub(super) fn quantity(&mut self) -> String {
        self.input.flag('=');
        let text = self.number_with_unit();
        for keyword in ["plus", "minus"] {
            if self.keyword(keyword) {
                self.number_with_unit();
            }
        }
        text
    }

    fn number_with_unit(&mut self) -> String {
        let mut text = self.number();
        self.keyword("true");
        if let Some((unit, _)) = UNITS.iter().find(|(unit, _)| self.keyword(unit)) {
            text += unit;
            self.input.take(&Kind::Space);
        }
        text
    }

    /// Passes a number. It ends in `?` if it is, or is a multiple of, some register.
    pub(super) fn number(&mut self) -> String {
        let mut text = String::new();
        self.input.skip_blanks();
        while let Some(token) = self.next_in_file() {
            let has_digits = text.ends_with(|c: char| c.is_ascii_digit());
            match &token.kind {
                Kind::Char(c @ ('0'..='9' | '.')) => text.push(*c),
                Kind::Char(c @ ('-' | '+')) if !has_digits => text.push(*c),
                Kind::Char('`') if !has_digits => {
                    self.input.next();
                    return text + "?";
                }
                Kind::Space | Kind::Newline => break,
                Kind::Builtin(name) if name.ends_with("expr") => {
                    let _ = self.input.until(&[Kind::Command("relax".into())], 100);
                    return text + "?";
                }
                Kind::Builtin(name) if !has_digits || is_register(name) => {
                    if matches!(&**name, "value" | "wd" | "ht" | "dp") {
                        self.input.argument();
                    }
                    return text + "?";
                }
                _ => {
                    self.input.pending.push(token);
                    break;
                }
            }
        }
        text
    }

    pub(super) fn keyword(&mut self, word: &str) -> bool {
        let mut taken = Vec::new();
        for letter in word.chars() {
            if !self.input.is_at(&Kind::Char(letter)) {
                self.input.put_back(taken);
                return false;
            }
            taken.extend(self.input.next());
        }
        true
    }
}

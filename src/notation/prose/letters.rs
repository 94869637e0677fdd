//! Lexes a run of letters in prose, as a number, a function, a variable, an operator or just a
//! word.

use super::lookahead::{elementary, is_function, opens_operand};
use super::{Lexer, Space};
use crate::notation::small_digits::small_digits;
use crate::notation::{Class, Function, Kind, Numeral, phrases, scale, spelled_number};

impl Lexer<'_> {
    pub(super) fn word(&mut self) {
        let (text, start) = (self.text, self.at);
        let rest = &text[start..];
        let word = phrases::first_word(rest);
        // Most words stand among others, far from any sum.
        let next = rest[word.len()..].strip_prefix(' ').map_or("", phrases::first_word);
        if self.run.is_empty()
            && word.len() > 1
            && next.len() > 2
            && !Class::Number.has(word)
            && !Class::Function.has(next)
        {
            self.at += word.len();
            return;
        }
        if let Some(function) = elementary(rest) {
            let kind = if self.join_factor() { Kind::Function(function) } else { Kind::Worded };
            self.at += phrases::first_word(rest).len();
            return self.push(kind, start..self.at);
        }
        if rest.strip_prefix('e').is_some_and(|power| power.starts_with(['^', '⁻']))
            && !self.join_factor()
        {
            self.push(Kind::Unknown, start..start);
        }
        if let Some((kind, length)) = self.operator_in_words(rest) {
            self.at += length;
            return self.push(kind, start..self.at);
        }
        if let Some(length) = phrases::reference(rest).or_else(|| phrases::caption(rest)) {
            self.at += length;
            return self.end_run();
        }
        if let Some((value, length)) = spelled_number(rest) {
            self.at += length;
            self.end_run();
            self.push(Kind::number(Numeral::spelled(value)), start..self.at);
            return self.end_run();
        }

        let first = rest.chars().next().map_or(0, char::len_utf8);
        let more = rest[first..].find(|c: char| !c.is_alphabetic() && !c.is_ascii_digit());
        let word = &rest[..more.map_or(rest.len(), |more| first + more)];
        self.at += word.len();
        let after = &self.page[self.at..];
        let next = after.trim_start_matches(' ');
        let hyphen = after
            .strip_prefix('-')
            .is_some_and(|rest| rest.chars().take(2).all(char::is_alphabetic));
        let before_operator =
            next.chars().next().and_then(Kind::of_symbol).is_some_and(|kind| kind.is_operator());
        let beside_operator = self.last_is(Kind::is_operator) || !hyphen && before_operator;
        let symbolic = word.len() == first || word.ends_with(|c: char| c.is_ascii_digit());
        let has_script = small_digits(text, self.at, true).is_some();
        let kind = match Function::named(word) {
            Some(function) if after.starts_with('(') => Kind::Function(function),
            _ if phrases::is_totient(self.page, self.at) && word.len() == first => {
                Kind::Function(Function::Totient)
            }
            _ if word == "sqrt" && after.starts_with('(') => Kind::Sign('√'),
            _ if word == "mod" && !self.run.is_empty() => Kind::Mod,
            _ if is_function(word) && after.starts_with('(') => Kind::Worded,
            _ if after.starts_with('(') || symbolic && (has_script || beside_operator) => {
                Kind::Letter(word.into())
            }
            _ if self.is_glued() => Kind::Unknown,
            _ => Kind::Break,
        };
        self.push(kind, start..self.at);
    }

    /// Keeps the 2 of "2 sin 30°" in the run. Gives false if it is unclear whether there is a factor.
    fn join_factor(&mut self) -> bool {
        let Some(last) = self.run.last() else {
            return !phrases::ends_with_factor(&self.text[..self.at]);
        };
        if !last.kind.ends_operand() {
            return true;
        }
        // The bracket in "(2) sin 30°" is a label.
        let is_label = last.kind == Kind::Sign(')') && self.run.len() <= 3;
        let joins = !last.in_formula && !is_label && self.space != Space::Wide;
        if joins {
            self.space = Space::None;
        }
        joins
    }

    /// "x", "per cent" and "million", and the words for sums that are not worked out.
    fn operator_in_words(&self, rest: &str) -> Option<(Kind, usize)> {
        let word = phrases::first_word(rest);
        let after = |length: usize| &self.page[self.at + length..];
        if self.last_is(Kind::ends_operand) {
            let is_times = word.eq_ignore_ascii_case("x")
                && match self.space {
                    // 0x10 is hexadecimal.
                    Space::None if &self.page[self.run.last()?.range.clone()] == "0" => false,
                    Space::None => {
                        after(1).starts_with(|c: char| c.is_numeric() || "√$£€".contains(c))
                    }
                    _ => {
                        opens_operand(after(1).trim_start())
                            && !after(1).starts_with(['-', '−', '('])
                    }
                };
            let is_angle = word == "degrees" && self.recent().any(|it| it.kind.is_sign("π"));
            let found = itertools::chain!(
                phrases::percent(rest).map(|length| (Kind::Sign('%'), length)),
                scale(word).map(|power| (Kind::Scale(power), word.len())),
                is_times.then_some((Kind::Sign('×'), 1)),
                is_angle.then_some((Kind::Sign('°'), word.len())),
                phrases::suffix(rest).map(|length| (Kind::Worded, length)),
            );
            if let Some(found) = found.into_iter().next() {
                return Some(found);
            }
        }
        let applies =
            |&length: &usize| after(length).strip_prefix([' ', '\n']).is_some_and(opens_operand);
        phrases::prefix(rest).filter(applies).map(|length| (Kind::Worded, length))
    }
}

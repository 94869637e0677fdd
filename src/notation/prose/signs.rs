//! Lexes one character of prose, and tells a sign from punctuation: `!` may be a factorial, and `-`
//! a hyphen.

use super::lookahead::opens_operand;
use super::{Lexer, Space};
use crate::notation::commas::open_list;
use crate::notation::small_digits::small_digits;
use crate::notation::{Kind, Relation, formula};

/// Whether it is an emoji. The older signs, such as ⭐ and ❌, may be operators or verdicts.
fn is_picture(c: char) -> bool {
    ('\u{1f300}'..='\u{1faff}').contains(&c)
}

impl Lexer<'_> {
    /// Reads whatever starts with this character.
    pub(super) fn next(&mut self, c: char) {
        let (text, start) = (self.text, self.at);
        let (rest, after) = (&text[start..], &self.page[start + c.len_utf8()..]);
        let digit_next = after.starts_with(|c: char| c.is_ascii_digit());
        let glued = self.is_glued();
        if let Some((kinds, end)) = small_digits(text, start, glued) {
            self.at = end;
            let on_function = self.last_is(|kind| matches!(kind, Kind::Function(_)));
            if !glued && !on_function && matches!(kinds[0], Kind::Sign('^' | '_')) {
                return self.end_run();
            }
            return kinds.into_iter().for_each(|kind| self.push(kind, start..end));
        }
        let after_word = text[..start].ends_with(|c: char| c.is_alphanumeric() || ".)".contains(c));
        if c.is_ascii_digit() || c == '.' && digit_next && !after_word {
            return self.numeral();
        }
        if c.is_alphabetic() && (c != 'π' || after.starts_with(char::is_alphabetic)) || c == '§' {
            return self.word();
        }
        self.at += c.len_utf8();
        let between_operands =
            self.last_is(Kind::ends_operand) && opens_operand(after.trim_start());
        let spaced = self.space != Space::None && after.starts_with(char::is_whitespace);
        let kind = match c {
            '\u{ad}' | '\u{200b}' | '\u{2060}' => return,
            _ if c.is_whitespace() => {
                let single = self.space == Space::None && c != '\n' && c != '\t';
                self.space = if single { Space::Single } else { Space::Wide };
                return;
            }
            '*' | '_' => {
                self.at = text.len() - rest.trim_start_matches(c).len();
                let next = &self.page[self.at..];
                let spaced = self.space != Space::None && next.starts_with(char::is_whitespace);
                match (c, self.at - start) {
                    ('*', 1) if spaced || between_operands => Kind::Sign('*'),
                    ('*', 2) if spaced || glued && opens_operand(next) => Kind::Sign('^'),
                    ('_', 1) if glued && opens_operand(next) => Kind::Sign('_'),
                    ('_', 2..) if glued => Kind::Unreadable,
                    _ => return,
                }
            }
            '-' | '=' if ["--", "->", "=>", "==="].iter().any(|line| rest.starts_with(line)) => {
                self.at = text.len() - rest.trim_start_matches([c, '>']).len();
                Kind::Break
            }
            '-' | '–' if self.joins_words(start) => Kind::Break,
            '=' | '<' | '>' | '!' if rest[1..].starts_with('=') && !(c == '!' && glued) => {
                self.at += 1;
                Kind::Relation(match c {
                    '=' => Relation::Equal,
                    '<' => Relation::AtMost,
                    '>' => Relation::AtLeast,
                    _ => Relation::Unequal,
                })
            }
            '.' if rest.starts_with("...") => {
                self.at += 2;
                if self.last_is(Kind::is_operator) { Kind::Sign('…') } else { Kind::Break }
            }
            '…' if !self.last_is(Kind::is_operator) => Kind::Break,
            '!' if !glued => Kind::Break,
            '!' if self.exclaims(after) => Kind::Exclamation,
            ',' if open_list(&self.run).is_some() || between_operands && self.is_in_bracket() => {
                Kind::Sign(',')
            }
            '}' if formula::ends_set(self.page, &self.run) => {
                self.push(Kind::Unknown, start..self.at);
                Kind::Sign(c)
            }
            '{' | '}' => Kind::Sign(c),
            // A spaced stroke divides whole fractions, as ÷ does.
            '/' if spaced => Kind::Sign('÷'),
            // A time, a ratio, a decimal comma, feet and inches, or a sign of some other school.
            ':' | ',' | '.' | '\'' | '’' | '|' if glued && digit_next => Kind::Unknown,
            '.' if glued && after.starts_with('(') => Kind::Worded,
            ':' | '.' | '•' if between_operands && spaced && self.space == Space::Single => {
                Kind::Unknown
            }
            '⇒' | '⟹' if self.recent().any(|token| token.kind.is_sign("±")) => Kind::Unknown,
            _ if is_picture(c) && self.skip_ornament() => Kind::Break,
            _ if ",.;:?|⇒⇔⟹⟺—•\"'`‘’“”".contains(c) => Kind::Break,
            _ => Kind::of_symbol(c).unwrap_or(Kind::Unknown),
        };
        self.push(kind, start..self.at);
    }

    /// Passes over some emoji that stand apart, before a sum or after its result. Anywhere else, one
    /// may be a sign or an unknown.
    fn skip_ornament(&mut self) -> bool {
        let is_part = |c: char| is_picture(c) || "\u{200d}\u{fe0f}♀♂".contains(c);
        let rest = self.text[self.at..].trim_start_matches(is_part);
        let next = rest.trim_start_matches(' ');
        let opens = !self.last_is(|kind| *kind != Kind::Break)
            && next.len() < rest.len()
            && next.starts_with(|c: char| c.is_ascii_digit() || is_picture(c));
        let closes = self.space != Space::None
            && self.relates()
            && self.last_is(Kind::ends_operand)
            && next.chars().next().is_none_or(|c| c.is_alphabetic() || ".,;!\r\n".contains(c));
        if opens || closes {
            self.at = self.text.len() - rest.len();
        }
        opens || closes
    }

    fn is_in_bracket(&self) -> bool {
        self.recent().map(|token| token.kind.nesting()).sum::<i32>() > 0
    }

    /// A `!` is no factorial if the sentence ends with it, and its run has no other.
    fn exclaims(&self, after: &str) -> bool {
        let next = after.trim_start();
        let ends =
            next.is_empty() || next.len() < after.len() && next.starts_with(char::is_uppercase);
        let is_times = next.starts_with("X ");
        ends && !is_times && self.recent().all(|token| token.kind != Kind::Sign('!'))
    }

    /// Whether the dash at this position is the hyphen of "100-storey" or "base-10".
    fn joins_words(&self, at: usize) -> bool {
        let word = |letters: &mut dyn Iterator<Item = char>| {
            letters.take(2).filter(|c| c.is_alphabetic()).count() == 2
        };
        let after = &self.text[self.at..];
        word(&mut self.text[..at].chars().rev())
            || word(&mut after.chars()) && !opens_operand(after)
    }
}

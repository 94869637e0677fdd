//! Lexes a number in prose, with any power of ten or fraction that belongs to it: 2.5e6, 3 1/4.

use super::{Lexer, Space};
use crate::notation::commas::commas_part_arguments;
use crate::notation::numeral::Setting;
use crate::notation::{Kind, Numeral};

impl Lexer<'_> {
    pub(super) fn numeral(&mut self) {
        let (text, start) = (self.text, self.at);
        let setting =
            Setting { in_list: commas_part_arguments(&self.run, text), in_formula: false };
        let Some((mut numeral, end)) = Numeral::read(text, start, setting) else {
            self.at = text.len()
                - text[start + 1..].trim_start_matches(|c: char| c.is_ascii_digit()).len();
            return self.push(Kind::Unreadable, start..self.at);
        };
        self.at = end;
        if let Some((power, length)) = e_notation(&text[end..]) {
            (numeral, self.at) = (numeral.scaled(power), end + length);
        }
        let before = self.run.last().filter(|last| self.space == Space::Single && !last.in_formula);
        let after_whole =
            before.is_some_and(|last| matches!(&last.kind, Kind::Numeral(n) if !n.decimal));
        // The fraction of a mixed number, as in 3 1/4, is the one operand that may follow a space.
        if after_whole
            && text[end..].starts_with('/')
            && let Some((bottom, end)) = Numeral::read(text, end + 1, Setting::default())
            && numeral.value < bottom.value
            && bottom.digits.len() <= 2
            && !(numeral.decimal || bottom.decimal)
        {
            (self.at, self.space) = (end, Space::None);
            return self.push(Kind::Vulgar((numeral.value / bottom.value).into()), start..end);
        }
        // 2 500 may be two numbers or one.
        if after_whole
            && numeral.digits.len() == 3
            && before.is_some_and(|last| last.range.len() <= 3)
        {
            self.push(Kind::Unknown, start..start);
        }
        self.push(Kind::number(numeral), start..self.at);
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

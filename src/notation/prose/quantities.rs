//! Lexes units in prose, as in 5 ft 9 in, into tokens that follow their numbers.

use std::ops::Range;

use super::{Lexer, Space};
use crate::notation::label::Labeller;
use crate::notation::{Kind, Token, Unit, phrases, scale};

/// In bytes.
const NEAR: usize = 40;

impl Lexer<'_> {
    /// Reads what starts with this character, if it is a unit or joins quantities.
    pub(super) fn quantity(&mut self, c: char) -> bool {
        if !self.last_is(Kind::ends_operand) {
            return false;
        }
        let (start, rest) = (self.at, &self.text[self.at..]);
        let has_unit = self.last_is(|kind| matches!(kind, Kind::Unit(_)));
        let next_part = |unit| Labeller::near(self.page, start).next_part(unit, rest);
        if let Some(distance @ 1..) = self.larger_part().and_then(next_part) {
            (self.at, self.space) = (start + distance, Space::None);
            return true;
        }
        let has_counted_result = matches!(&self.run[..], [.., sign, _, noun]
            if sign.kind.is_relation() && noun.range.len() > 3);
        let kind = match c {
            // A list item is not taken from the result above it.
            '\n' if has_unit && rest.starts_with("\n-") && has_counted_result => Kind::Break,
            '-' if has_unit && rest[1..].starts_with(char::is_numeric) => Kind::Sign(c),
            'k' | 'm'
                if self.price().is_some()
                    && self.is_glued()
                    && phrases::first_word(rest).len() == 1 =>
            {
                let multiple = Unit::named(if c == 'k' { "thousands of" } else { "millions of" });
                multiple.map_or(Kind::Unknown, Kind::Unit)
            }
            _ => return (!has_unit || self.follows_multiple()) && self.label(),
        };
        self.at += 1;
        self.push(kind, start..self.at);
        true
    }

    fn label(&mut self) -> bool {
        let (start, rest) = (self.at, &self.text[self.at..]);
        let word = phrases::first_word(rest);
        let may_open = rest.starts_with(|c: char| c.is_alphabetic() || "/($£€¥₹¢′″".contains(c));
        let is_other = || {
            scale(word).is_some()
                || phrases::percent(rest).or(phrases::suffix(rest)).is_some()
                || ["x", "X", "π"].contains(&word)
                || word == "degrees" && self.recent().any(|token| token.kind.is_sign("π"))
                || self.space == Space::Wide && word.starts_with(char::is_uppercase)
        };
        if !may_open || self.last_is(Kind::is_letter) || is_other() {
            return false;
        }
        let follows_unit = self.recent().any(|token| token.kind.is_unit());
        // The sum may go on past a formula or a footnote's mark.
        let meets_inset = rest.trim_end() == word && self.text.len() < self.page.len();
        let is_ordinal = self.is_glued() && ["st", "nd", "rd", "th"].contains(&word);
        let labels = Labeller::near(self.page, start);
        let Some(mut label) = labels.read(rest, follows_unit || meets_inset || is_ordinal) else {
            return false;
        };
        // Letters that touch a number are variables, unless they name a unit. One letter does so
        // only among other units, or after a large number.
        let is_named = label.unit != Unit::default() || is_ordinal;
        let is_large = self
            .run
            .last()
            .is_some_and(|number| number.range.len() > if word == "p" { 1 } else { 2 });
        let is_alone = word.len() == 1
            && !follows_unit
            && !is_large
            && !has_another_unit(labels, rest, label.unit);
        if self.is_glued() && (!is_named || is_alone || self.text[..start].ends_with('*')) {
            return false;
        }
        // After a result in a formula, other words go on with the sentence.
        if !is_named
            && !follows_unit
            && self.run.last().is_some_and(|it| it.in_formula)
            && self.relates()
        {
            return false;
        }
        // "$5 dollars" says it twice.
        if self.price().is_some_and(|unit| unit.dimension() == label.unit.dimension()) {
            label.unit = Unit::default();
        }
        self.space = Space::None;
        self.push(Kind::Unit(label.unit), start..start + label.length);
        self.at += label.reach;
        true
    }

    /// Whether the run ends as £5k does.
    fn follows_multiple(&self) -> bool {
        matches!(&self.run[..], [.., sign, _, it] if matches!(sign.kind, Kind::Currency(_)) && it.range.len() == 1)
    }

    /// The £ before the number just read.
    fn price(&self) -> Option<Unit> {
        let [.., Token { kind: Kind::Currency(unit), .. }, _] = self.run[..] else { return None };
        Some(unit)
    }

    /// The unit of the amount just read, which a smaller part may follow.
    fn larger_part(&self) -> Option<Unit> {
        if let Kind::Unit(unit) = self.run.last()?.kind { Some(unit) } else { self.price() }
    }

    /// Takes a superscript as the power of the unit just read, if there is one.
    pub(super) fn raise_unit(&mut self, raised: &Range<usize>) -> bool {
        let Some(Token { kind: Kind::Unit(unit), range, .. }) = self.run.last_mut() else {
            return false;
        };
        let [name, power] = [&*range, raised].map(|range| &self.page[range.clone()]);
        let written = format!("{name}^{}", power.trim_start_matches('^'));
        let label = Labeller::near(self.page, range.start).read(&written, true);
        match label.filter(|label| label.length == written.len()) {
            Some(label) => (*unit, range.end) = (label.unit, raised.end),
            None => self.push(Kind::Unknown, raised.clone()),
        }
        true
    }
}

/// Whether the one letter that opens `text` has a smaller part after it, as in 1h 30s, or a unit
/// of several characters follows in its sentence.
fn has_another_unit(labels: Labeller, text: &str, own: Unit) -> bool {
    let near = text[..text.floor_char_boundary(NEAR)].split([',', ';']).next().unwrap_or("");
    let is_long =
        |name: &str| phrases::first_word(name).len() > 1 && labels.measure(name).is_some();
    labels.next_part(own, &text[1..]).is_some()
        || text.starts_with(['s', 'd']) && text[1..].starts_with('.')
        || near.split(char::is_numeric).skip(1).map(str::trim_start).any(is_long)
}

//! Units and money, in prose and in formulas, as tokens that follow their numbers.

use std::ops::Range;

use super::{Lexer, Space};
use crate::document::{Font, Maths, Shape};
use crate::notation::label::{self, Labels};
use crate::notation::{CURRENCIES, Kind, Numeral, Relation, Token, Unit, scale, words};

/// In tokens.
const LONGEST_LABEL: usize = 40;

fn takes_unit(kind: &Kind) -> bool {
    kind.ends_operand() && !matches!(kind, Kind::Letter(_) | Kind::Unit(_))
}

/// The parts of a formula that are set upright, as units are and variables are not.
fn upright(row: &[Maths], found: &mut Vec<Range<usize>>) {
    for maths in row {
        match &maths.shape {
            Shape::Name(name) if Unit::named(name).is_none() => {}
            Shape::Words(_) | Shape::Name(_) | Shape::Font(Font::Upright, _) => {
                found.push(maths.range.clone())
            }
            shape => shape.rows().for_each(|row| upright(row, found)),
        }
    }
}

impl Lexer<'_> {
    /// Reads what starts with this character, if it is a unit or joins quantities.
    pub(super) fn quantity(&mut self, c: char) -> bool {
        let (start, rest) = (self.at, &self.text[self.at..]);
        let word = words::first_word(rest);
        if CURRENCIES.contains(&c) && rest[c.len_utf8()..].starts_with(char::is_numeric) {
            if self.last_is(Kind::ends_operand) {
                self.end_run();
            }
            return false;
        }
        if !self.last_is(Kind::ends_operand) {
            return false;
        }
        if c == ':' {
            return self.clock_time();
        }
        let has_unit = self.last_is(|kind| matches!(kind, Kind::Unit(_)));
        if let Some(distance) = self
            .larger_part()
            .and_then(|unit| Labels::near(self.page, start).next_part(unit, rest))
            .filter(|distance| *distance > 0)
        {
            (self.at, self.space) = (start + distance, Space::None);
            return true;
        }
        let is_worked = || {
            self.larger_part().is_some()
                && self.run.iter().rev().take(50).any(|token| token.kind.is_operator())
        };
        let is_related = || self.run.iter().rev().take(50).any(|token| token.kind.is_relation());
        let (kind, length) = match (label::sign_in_words(rest), label::equals_in_words(rest)) {
            (Some((sign, length)), _) if self.space != Space::None => (Kind::Sign(sign), length),
            (_, Some(length)) if is_worked() && !is_related() => {
                (Kind::Relation(Relation::Equal), length)
            }
            // A list item is not taken from the result above it.
            _ if has_unit && rest.starts_with("\n-") && self.has_counted_result() => {
                (Kind::Break, 1)
            }
            _ if c == '-' && has_unit && rest[1..].starts_with(char::is_numeric) => {
                (Kind::Sign(c), 1)
            }
            _ if word == "k" && self.is_glued() && self.currency_before().is_some() => {
                (Kind::Scale(3), 1)
            }
            _ if has_unit && !word.is_empty() => (Kind::Break, word.len()),
            _ => return self.label(),
        };
        self.at += length;
        self.push(kind, start..self.at);
        true
    }

    fn label(&mut self) -> bool {
        let (start, rest) = (self.at, &self.text[self.at..]);
        let word = words::first_word(rest);
        let is_other = scale(word).is_some()
            || words::percent(rest).is_some()
            || words::remainder(rest).is_some()
            || word.eq_ignore_ascii_case("x")
            || word == "π"
            || self.space == Space::Wide && word.starts_with(char::is_uppercase);
        let may_open = rest.starts_with(|c: char| c.is_alphabetic() || "/($£€¥₹¢′″".contains(c));
        if !may_open || is_other || !self.last_is(takes_unit) {
            return false;
        }
        let Some(label) = Labels::near(self.page, start).read(rest) else { return false };
        // Other letters that touch a number are variables.
        let is_named = label.unit != Unit::default() || ["st", "nd", "rd", "th"].contains(&word);
        if self.is_glued() && (!is_named || self.text[..start].ends_with('*')) {
            return false;
        }
        self.space = Space::None;
        self.push(Kind::Unit(label.unit), start..start + label.length);
        self.at += label.reach;
        if !label.is_whole {
            self.run.push(Token {
                kind: Kind::Unknown,
                range: self.at..self.at,
                in_formula: false,
            });
        }
        true
    }

    /// Reads 2:30 as 2 h 30 min, from its colon on. The unit of the minutes has no text.
    fn clock_time(&mut self) -> bool {
        let (colon, after) = (self.at, &self.text[self.at + 1..]);
        let digits = &after[..after.bytes().take_while(u8::is_ascii_digit).count()];
        let is_hour = self
            .last_is(|kind| matches!(kind, Kind::Numeral(n) if !n.decimal && n.digits.len() <= 2));
        let is_time = is_hour && self.is_glued() && digits.len() == 2 && digits < "60";
        let (true, Some(minutes), [Some(hour), Some(minute)]) =
            (is_time, Numeral::whole(digits), ["h", "min"].map(Unit::named))
        else {
            return false;
        };
        self.at += 3;
        self.push(Kind::Unit(hour), colon..colon + 1);
        self.push(Kind::Numeral(minutes), colon + 1..self.at);
        self.push(Kind::Unit(minute), self.at..self.at);
        true
    }

    fn has_counted_result(&self) -> bool {
        matches!(&self.run[..], [.., sign, _, noun] if sign.kind.is_relation() && noun.range.len() > 3)
    }

    fn currency(&self, token: &Token) -> Option<Unit> {
        let text = &self.page[token.range.clone()];
        (token.kind == Kind::Unknown && text.starts_with(CURRENCIES)).then(|| Unit::named(text))?
    }

    /// The £ before the number just read.
    fn currency_before(&self) -> Option<Unit> {
        let [.., sign, number] = &self.run[..] else { return None };
        self.currency(sign).filter(|_| number.kind.is_number())
    }

    /// The unit of the amount just read, which a smaller part may follow.
    fn larger_part(&self) -> Option<Unit> {
        match self.run.last()?.kind {
            Kind::Unit(unit) => Some(unit),
            _ => self.currency_before(),
        }
    }

    /// Takes a superscript as the power of the unit just read, if there is one.
    pub(super) fn raise_unit(&mut self, raised: &Range<usize>) -> bool {
        let Some(Token { kind: Kind::Unit(unit), range, .. }) = self.run.last_mut() else {
            return false;
        };
        let [name, power] = [&*range, raised].map(|range| &self.page[range.clone()]);
        let written = format!("{name}^{}", power.trim_start_matches('^'));
        let label = Labels::near(self.page, range.start).read(&written);
        match label.filter(|label| label.length == written.len()) {
            Some(label) => (*unit, range.end) = (label.unit, raised.end),
            None => self.push(Kind::Unknown, raised.clone()),
        }
        true
    }

    /// The tokens of a formula, with the upright words after each number as its unit.
    pub(super) fn with_units(&self, tokens: Vec<Token>, maths: &[Maths]) -> Vec<Token> {
        let mut words = Vec::new();
        upright(maths, &mut words);
        let is_upright = |token: &Token| {
            let next = words.partition_point(|range| range.end <= token.range.start);
            words.get(next).is_some_and(|range| range.contains(&token.range.start))
        };
        let (mut read, mut rest) = (Vec::<Token>::new(), &tokens[..]);
        while let [first, after @ ..] = rest {
            let follows =
                read.last().filter(|last| takes_unit(&last.kind) && !first.kind.is_suffix());
            // "sec" and "min" are functions if an argument follows.
            let is_applied = matches!(first.kind, Kind::Function(_))
                && after.first().is_some_and(|next| {
                    next.kind.nesting() > 0
                        || matches!(first.kind, Kind::Function(f) if f.is_circular())
                            && (next.kind.starts_operand() || next.kind == Kind::Sign('^'))
                });
            let opens = is_upright(first) && !is_applied || first.kind == Kind::Sign('/');
            // A power within the words comes before them among the tokens.
            let start = words
                .iter()
                .find(|it| opens && it.contains(&first.range.start))
                .map_or(first.range.start, |it| it.start);
            let label = follows.filter(|_| opens).and_then(|last| {
                let start = if last.range.end <= start { start } else { first.range.start };
                let near = rest.iter().take(LONGEST_LABEL).take_while(|token| match token.kind {
                    Kind::Gap | Kind::Row => false,
                    Kind::Letter(_) | Kind::Function(_) | Kind::Worded | Kind::Sign('π')
                        if !is_upright(token) =>
                    {
                        false
                    }
                    _ => token.range.start >= start,
                });
                let text = &self.page[start..near.map(|token| token.range.end).max()?];
                let start = start + text.len() - text.trim_start().len();
                let label = Labels::near(self.page, start).read(text.trim_start())?;
                (label.is_whole && label.reach > 0).then_some((start, label))
            });
            let Some((at, label)) = label else {
                read.push(first.clone());
                rest = after;
                continue;
            };
            let end = at + label.reach;
            let count = rest.iter().take_while(|it| (start..end).contains(&it.range.start)).count();
            let taken;
            (taken, rest) = rest.split_at(count.max(1));
            read.push(Token {
                kind: Kind::Unit(label.unit),
                range: at..at + label.length,
                ..*first
            });
            let goes_on = |token: &&Token| {
                self.page.get(end..token.range.end).is_some_and(|it| !it.trim().is_empty())
            };
            read.extend(
                taken
                    .last()
                    .filter(goes_on)
                    .map(|it| Token { range: end..it.range.end, ..it.clone() }),
            );
        }
        read
    }

    /// Makes the sign of $5 a unit like any other. The number's range takes the sign in.
    pub(super) fn put_currencies_last(&mut self) {
        let mut tokens = std::mem::take(&mut self.run).into_iter().peekable();
        while let Some(token) = tokens.next() {
            let Some((currency, mut number)) = self
                .currency(&token)
                .and_then(|unit| Some((unit, tokens.next_if(|it| it.kind.is_number())?)))
            else {
                self.run.push(token);
                continue;
            };
            number.range.start = token.range.start;
            self.run.push(number);
            self.run.extend(tokens.next_if(|it| matches!(it.kind, Kind::Vulgar(_))));
            self.run.extend(tokens.next_if(|it| matches!(it.kind, Kind::Scale(_))));
            let end = self.run[self.run.len() - 1].range.end;
            let (kind, range) = match tokens.next_if(|it| matches!(it.kind, Kind::Unit(_))) {
                // "$5 dollars" says it twice.
                Some(Token { kind: Kind::Unit(unit), range, .. })
                    if unit.dimension() == currency.dimension() =>
                {
                    (Kind::Unit(currency), range)
                }
                Some(Token { kind: Kind::Unit(unit), range, .. }) => {
                    (currency.times(unit, 1).map_or(Kind::Unknown, Kind::Unit), range)
                }
                _ => (Kind::Unit(currency), end..end),
            };
            self.run.push(Token { kind, range, ..token });
        }
    }
}

//! How the text says that a result was rounded: "3 s.f.", "rounding up", "with 2 left over".

use num_traits::Signed;

use super::{TextEvidence, number};
use crate::arithmetic::evaluate::number_of;
use crate::arithmetic::rounding::{in_decimals, rounds_to};
use crate::arithmetic::sentence::Sentence;
use crate::arithmetic::{Decision, Grounds, Rule};
use crate::exact::{Number, Rational, whole};
use crate::notation::{Class, Expr, has_any, is_among, scale, spelled_number, words};

#[derive(Clone, Copy)]
pub struct Stated {
    digits: Digits,
    rounding: Rounding,
}

#[derive(Clone, Copy)]
enum Digits {
    Figures(i32),
    /// The power of ten of the last place.
    Place(i32),
}

impl Stated {
    /// What the words straight after a result, or else those that open its sentence, say of it.
    fn of(Sentence { before, after }: &Sentence) -> Option<Self> {
        let is_filler =
            |word: &&str| is_among(word, "to correct rounded rounding truncated up down the when");
        let read = |text: &str, skipped: usize| {
            let said: Vec<&str> = words(text).skip(skipped).collect();
            let (lead, own) = said.split_at(said.iter().position(|word| !is_filler(word))?);
            let rounding = Rounding::among(lead).unwrap_or(Rounding::Nearest);
            Some(Self { digits: Digits::read(own)?, rounding })
        };
        let has_unit = words(after).next().is_some_and(|word| {
            word.chars().all(char::is_alphabetic) && !is_among(word, "and or but at in of from")
        });
        let opens = words(before).next().is_some_and(|word| is_filler(&word))
            && !before.contains(['=', '≈']);
        read(after, 0)
            .or_else(|| read(after, 1).filter(|_| has_unit))
            .or_else(|| read(before, 0).filter(|_| opens))
    }

    /// Whether a printed number is a value rounded in this way.
    pub fn decide(self, worked: &Number, printed: &Expr) -> Option<Decision> {
        let (numeral, place) = (printed.as_bare()?, self.place(&worked.bounds().middle())?);
        let (printed, unit) = (number_of(printed)?.as_rational()?, whole(10).pow(place));
        // Printed more finely than is said, it is about something else.
        if numeral.exponent < place.min(0) || !(&printed / &unit).is_integer() {
            return None;
        }
        let holds = self.rounding.gives(worked, &printed, &unit)?;
        let shown = in_decimals(worked, place.min(0).unsigned_abs() + 2);
        Some(Decision::new(Rule::StatedPrecision, holds, shown, Grounds::AsStated))
    }

    /// The power of ten to which a value is to be rounded.
    fn place(self, value: &Rational) -> Option<i32> {
        match self.digits {
            Digits::Place(place) => Some(place),
            Digits::Figures(count) => {
                let size = value.abs();
                let guess =
                    size.numer().to_string().len() as i32 - size.denom().to_string().len() as i32;
                let leading =
                    [guess, guess - 1].into_iter().find(|&power| whole(10).pow(power) <= size)?;
                Some(leading + 1 - count)
            }
        }
    }
}

impl Digits {
    fn read(words: &[&str]) -> Option<Self> {
        let (first, rest) = words.split_first()?;
        if *first == "nearest" {
            let place = match *rest.first()? {
                "whole" | "integer" | "unit" => 0,
                "ten" => 1,
                "hundred" => 2,
                "tenth" => -1,
                "hundredth" => -2,
                "thousandth" => -3,
                _ if rest.get(1).is_some_and(|next| next.starts_with('0')) => return None,
                word => scale(word)
                    .or_else(|| (0..19).find(|it| word.parse() == Ok(10_u64.pow(*it as u32))))?,
            };
            return Some(Self::Place(place));
        }
        let (digits, glued) =
            first.split_at(first.find(|c: char| !c.is_ascii_digit()).unwrap_or(first.len()));
        let (count, glued) = match spelled_number(first) {
            Some((count, _)) => (i32::try_from(count).ok()?, ""),
            None => (digits.parse().ok()?, glued),
        };
        let rest: Vec<&str> = std::iter::once(glued)
            .filter(|word| !word.is_empty())
            .chain(rest.iter().copied())
            .collect();
        match rest[..] {
            _ if !(0..=100).contains(&count) => None,
            ["sf" | "sig", ..]
            | ["s", "f", ..]
            | ["significant", "figure" | "figures" | "digit" | "digits", ..]
                if count > 0 =>
            {
                Some(Self::Figures(count))
            }
            ["dp" | "place" | "places" | "decimal" | "decimals", ..] | ["d", "p", ..] => {
                Some(Self::Place(-count))
            }
            _ => None,
        }
    }
}

/// Which way a result is said to be rounded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    Up,
    Down,
}

impl Rounding {
    /// Whether it makes some digits of a value. Below zero, "up" may mean either way.
    pub fn gives(self, worked: &Number, printed: &Rational, unit: &Rational) -> Option<bool> {
        let sign = match self {
            Self::Nearest => return rounds_to(worked, printed, unit),
            Self::Down => 1,
            Self::Up => -1,
        };
        let units = (&(worked * sign) * unit.recip()).floor()?;
        worked.sign()?.is_gt().then(|| whole(units * sign) * unit == *printed)
    }

    /// The first that some words name.
    fn among(said: &[&str]) -> Option<Self> {
        let named = |at: usize| match said[at..] {
            ["round" | "rounds" | "rounded" | "rounding", ref rest @ ..] => {
                let is_verb = said[at].len() > "rounds".len();
                match rest.iter().find(|word| !["it", "this", "that"].contains(word)) {
                    Some(&"up") => Some(Self::Up),
                    Some(&"down") => Some(Self::Down),
                    Some(&("off" | "to")) => Some(Self::Nearest),
                    _ => is_verb.then_some(Self::Nearest),
                }
            }
            ["to", "the", "nearest", ..] => Some(Self::Nearest),
            ["integer" | "whole" | "floor", "division" | "part" | "quotient", ..]
            | ["truncated" | "truncating", ..] => Some(Self::Down),
            _ => None,
        };
        (0..said.len()).find_map(named)
    }
}

impl TextEvidence<'_> {
    pub fn precision(&self) -> Option<Stated> {
        Stated::of(&self.sentence)
    }

    pub fn rounding(&self) -> Option<Rounding> {
        let Sentence { before, after } = &self.sentence;
        let is_hedged = words(before).next_back().is_some_and(|word| Class::Hedge.has(word))
            || words(after).take(2).any(|word| ["approximately", "roughly"].contains(&word));
        Rounding::among(&self.sentence.said()).or(is_hedged.then_some(Rounding::Nearest))
    }

    /// Whether its section has already given some digits as an approximation.
    pub fn has_approximated(&self, digits: &str) -> bool {
        let earlier = self.earlier();
        earlier.match_indices(digits).any(|(at, _)| {
            let (lead, rest) = (&earlier[..at], &earlier[at + digits.len()..]);
            let mut back = words(lead).rev().peekable();
            !lead.ends_with(char::is_numeric)
                && !rest.starts_with(char::is_numeric)
                && (lead.trim_end().ends_with('≈')
                    || back.peek().is_some_and(|word| Class::Hedge.has(word))
                    || back.take(3).any(|word| Class::Derived.has(word)))
        })
    }

    /// Whether its sentence allows that a division leaves this much over.
    pub fn leaves(&self, remainder: &Rational) -> bool {
        // Dots may stand for the word, as in 7 ÷ 2 = 3 … 1.
        let rest = self.document.text[self.range.end..].trim_start_matches(' ');
        if let Some(rest) = ["...", "…"].iter().find_map(|dots| rest.strip_prefix(dots))
            && let Some(amount) = words(rest).next().and_then(number)
        {
            return whole(amount) == *remainder;
        }
        let after: Vec<&str> = words(&self.sentence.after).collect();
        let Some(at) = after.iter().position(|word| Class::Remainder.has(word)) else {
            let before = &self.sentence.before;
            return has_any(before, "quotient")
                || has_any(before, "remainder remainders")
                    && has_any(
                        before,
                        "ignoring ignore dropping drop discarding discard without with",
                    );
        };
        let (lead, rest) = (&after[at.saturating_sub(3)..at], &after[at + 1..]);
        let amount = rest.iter().take(2).chain(lead.iter().rev()).find_map(|word| number(word));
        !lead.iter().any(|word| Class::Nothing.has(word))
            && amount.map_or(after[at] == "remainder", |amount| whole(amount) == *remainder)
    }
}

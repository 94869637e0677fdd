//! A result that says how it was rounded: "3 s.f.", "to two places", "to the nearest ten".

use std::ops::Range;

use num_traits::Signed;

use super::{How, Rule};
use crate::arithmetic::evaluate::evaluate;
use crate::arithmetic::sentence::{Sentence, words};
use crate::arithmetic::{Finding, Passage};
use crate::document::Block;
use crate::exact::{Number, Rational, ratio, whole};
use crate::notation::{Expr, spelled_number};

pub const RULE: Rule =
    Rule { name: "stated-precision", example: "1000/7 = 140 (2 s.f.)", how: How::Passage(find) };

const UNITS: [(&str, i32); 10] = [
    ("whole", 0),
    ("integer", 0),
    ("unit", 0),
    ("ten", 1),
    ("hundred", 2),
    ("thousand", 3),
    ("million", 6),
    ("tenth", -1),
    ("hundredth", -2),
    ("thousandth", -3),
];

#[derive(Clone, Copy)]
pub enum Stated {
    Figures(i32),
    /// The power of ten of the last place.
    Place(i32),
}

impl Stated {
    /// What the words straight after a result, or else those that open its sentence, say of it.
    pub fn of(Sentence { before, after }: &Sentence) -> Option<Self> {
        let is_filler = |word: &&str| ["to", "correct", "rounded", "the", "when"].contains(word);
        let read = |text: &str, skipped: usize| {
            let own: Vec<&str> = words(text).skip(skipped).skip_while(is_filler).take(3).collect();
            Self::read(&own)
        };
        let has_unit = words(after).next().is_some_and(|word| {
            word.chars().all(char::is_alphabetic)
                && !["and", "or", "but", "at", "in", "of", "from"].contains(&word)
        });
        let opens = words(before).next().is_some_and(|word| is_filler(&word))
            && !before.contains(['=', '≈']);
        read(after, 0)
            .or_else(|| read(after, 1).filter(|_| has_unit))
            .or_else(|| read(before, 0).filter(|_| opens))
    }

    fn read(words: &[&str]) -> Option<Self> {
        let (first, rest) = words.split_first()?;
        if *first == "nearest" {
            let power =
                |word: &str| UNITS.iter().find(|(name, _)| *name == word).map(|unit| unit.1);
            let digits = |word: &str| {
                Some(
                    word.strip_prefix('1')
                        .filter(|zeros| zeros.len() < 20 && zeros.bytes().all(|b| b == b'0'))?
                        .len() as i32,
                )
            };
            return power(rest.first()?)
                .or(digits(rest[0])
                    .filter(|_| rest.get(1).is_none_or(|next| !next.starts_with('0'))))
                .map(Self::Place);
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

    /// The finding that a printed number is rounded in this way, if it is.
    pub fn confirm(
        self,
        passage: &Passage,
        block: &Block,
        range: Range<usize>,
        worked: &Number,
        printed: &Expr,
    ) -> Option<Finding> {
        let (numeral, place) = (printed.as_bare()?, self.place(&worked.bounds().middle())?);
        let (printed, unit) = (evaluate(printed).ok()?.as_rational()?, whole(10).pow(place));
        // Printed more finely than is said, it is about something else.
        let holds = numeral.exponent >= place.min(0)
            && (&printed / &unit).is_integer()
            && is_within(worked, &printed, unit * ratio(1, 2));
        let note = "it is rounded as it says".into();
        holds.then(|| passage.finding(block, range, true, worked.to_string(), note))
    }

    /// The power of ten to which a value is to be rounded.
    fn place(self, value: &Rational) -> Option<i32> {
        match self {
            Self::Place(place) => Some(place),
            Self::Figures(count) => {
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

fn find(passage: &Passage) -> Vec<Finding> {
    const CLUES: &str = "s.f|s. f|sf|sig|d.p|d. p|dp|place|decimal|nearest";
    let (document, mut findings) = (passage.document, Vec::new());
    for block in passage.blocks {
        let text = &document.text[block.range.clone()];
        let has_clue = |text: String| CLUES.split('|').any(|clue| text.contains(clue));
        if !text.contains(['=', '≈']) || !has_clue(text.to_ascii_lowercase()) {
            continue;
        }
        passage.chains(block, |judged| {
            let Some(link) = judged.chain.links().last() else { return };
            // A false result keeps the verdict and the excuses of plain arithmetic.
            if link.relation.equates()
                && link.modulus().is_none()
                && let (Ok(worked), Some(printed)) = (&link.left.value, &link.right.expr)
                && let Some(stated) = Stated::of(&passage.sentence(block, &link.range()))
            {
                findings.extend(stated.confirm(passage, block, link.range(), worked, printed));
            }
        });
    }
    findings
}

fn is_within(value: &Number, middle: &Rational, reach: Rational) -> bool {
    let bounds = value.bounds();
    middle - &reach <= *bounds.low() && *bounds.high() <= middle + reach
}

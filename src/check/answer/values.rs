//! Looking for the answer's values in a line that is in words of its own.

use std::ops::Range;

use itertools::Itertools;

use crate::arithmetic::{Correction, Form, Mention};
use crate::check::Comparison;
use crate::check::facts::Facts;
use crate::document::Document;
use crate::exact::{Number, ratio, whole};
use crate::puzzles::{Atom, Solved, Value};

/// A number is not followed over more spaced groups of digits than this.
const MOST_GROUPS: usize = 20;
/// A message lists no more of a line's numbers than this.
const MOST_LISTED: usize = 30;

pub struct Values<'a> {
    pub document: &'a Document,
    pub solved: &'a Solved,
    pub facts: &'a Facts,
}

/// With the part to point at.
type Found = (Comparison, Option<Range<usize>>);

impl Values<'_> {
    fn atoms(&self) -> Vec<Atom<'_>> {
        // A grid is printed apart from the line.
        let values = self.solved.report.printed_answer().iter().map(|(_, value)| value);
        values.filter(|value| value.as_grid().is_none()).flat_map(Value::atoms).collect()
    }

    fn numbers(&self) -> Vec<Atom<'_>> {
        self.atoms().into_iter().filter(Atom::is_amount).collect()
    }

    /// The values must be there in order, and any other numeral must be a fact.
    pub fn compare(&self, range: Range<usize>, printed: &[Mention]) -> Found {
        let (text, numbers) = (&self.document.text, self.numbers());
        let is_expected = |mention: &Mention| numbers.iter().any(|number| states(mention, *number));
        // If digits give every value, a word such as "one" is only a word.
        let in_digits = printed.iter().filter(|mention| mention.form != Form::Words).collect_vec();
        let words_count = numbers.len() > in_digits.len()
            || !numbers.iter().all(|number| in_digits.iter().any(|it| states(it, *number)));
        let mut candidates = printed.iter().filter(|it| words_count || it.form != Form::Words);
        let (mut at, mut first) = (range.start, None);
        let missing = self.atoms().into_iter().find(|atom| {
            let found = match atom {
                Atom::Text(wanted) => find_text(&text[at..range.end], wanted)
                    .map(|found| at + found.start..at + found.end),
                number => candidates
                    .find(|mention| mention.range.start >= at && states(mention, *number))
                    .map(|mention| mention.range.clone()),
            };
            found.inspect(|found| (at, first) = (found.end, first.or(Some(found.start)))).is_none()
        });
        let is_fact = |it: &Mention| {
            self.facts.has(it)
                || it.form != Form::Working
                    && !it.parts.is_empty()
                    && it.parts.iter().all(|part| self.facts.has(part))
        };
        let is_computed = !self.solved.is_taken_on_trust();
        let stray = in_digits.iter().copied().find(|mention| is_computed && !is_fact(mention));
        let is_parameter =
            |it: &Mention| self.facts.matching(it).iter().any(|tie| tie.is_to_parameter());
        let before = printed
            .iter()
            .take_while(|mention| first.is_some_and(|first| mention.range.start < first));
        let rival = before
            .filter(|it| it.form != Form::Words || it.is_claim)
            .find(|it| !is_expected(it) && !is_parameter(it));
        let quote = |mention: &Mention| self.document.quote(&mention.range);
        match (missing, stray, rival) {
            (Some(Atom::Text(wanted)), ..) => (Comparison::LacksText(wanted.to_owned()), None),
            (Some(_), ..) => {
                let own = [in_digits, printed.iter().collect()]
                    .into_iter()
                    .find(|it| it.len() == numbers.len());
                let pairs = own.into_iter().flatten().zip(numbers.iter().copied()).collect_vec();
                self.difference(&pairs).unwrap_or_else(|| {
                    let culprit = stray.or_else(|| printed.iter().find(|it| !is_expected(it)));
                    let printed = printed.iter().take(MOST_LISTED).map(quote).collect();
                    let computed = vec![self.solved.answer()];
                    let differs =
                        Comparison::Differs { printed, computed, corrections: Vec::new() };
                    (differs, culprit.map(|it| it.range.clone()))
                })
            }
            (None, Some(stray), _) => (Comparison::Stray(quote(stray)), Some(stray.range.clone())),
            (None, None, Some(rival)) => {
                (Comparison::Rival(quote(rival)), Some(rival.range.clone()))
            }
            (None, None, None) => (Comparison::OtherWords, None),
        }
    }

    /// The printed numbers that are not the values beside them, if there are any.
    pub fn difference(&self, pairs: &[(&Mention, Atom)]) -> Option<Found> {
        let differing = pairs.iter().filter(|(printed, value)| !states(printed, *value));
        let differing = differing.take(MOST_LISTED).collect_vec();
        let focus = differing.first()?.0.range.clone();
        let each = differing.iter().map(|(printed, value)| {
            let computed = match value {
                Atom::Number(value) => {
                    let hundredths =
                        printed.in_hundredths().filter(|_| value.as_integer().is_some());
                    hundredths.as_ref().unwrap_or(printed).show(value)
                }
                Atom::Measured(measured) => measured.to_string(),
                Atom::Text(text) => (*text).to_owned(),
            };
            (self.document.quote(&printed.range), computed)
        });
        let (printed, computed) = each.unzip();
        let corrections =
            differing.iter().filter_map(|(printed, value)| corrected(printed, *value));
        let corrections = corrections.collect();
        Some((Comparison::Differs { printed, computed, corrections }, Some(focus)))
    }

    /// The numbers of the line as the answer would have them. A sum is one value, unless every
    /// number in it is a value of the answer. Digits in groups of three are joined across a space
    /// or an apostrophe, if that gives a value of the answer.
    pub fn regroup(&self, mentions: &[Mention]) -> Vec<Mention> {
        let numbers = self.numbers();
        let is_expected = |mention: &Mention| numbers.iter().any(|number| states(mention, *number));
        let join = |left: &Mention, right: &Mention| {
            let joint = self.document.text.get(left.range.end..right.range.start)?;
            let grouped = [" ", "'", "’"].contains(&joint)
                && right.range.len() == 3
                && right.form != Form::Words;
            let value =
                left.value.as_integer().filter(|_| grouped)? * 1000 + right.value.as_integer()?;
            Some(Mention {
                range: left.range.start..right.range.end,
                value: Number::from(whole(value)),
                ..left.clone()
            })
        };
        let (mut printed, mut rest) = (Vec::new(), mentions);
        while let [first, others @ ..] = rest {
            let longer = others.iter().take(MOST_GROUPS).scan(first.clone(), |sum, next| {
                join(sum, next).inspect(|joined| *sum = joined.clone())
            });
            let (taken, mention) = (1..)
                .zip(longer)
                .find(|(_, joined)| is_expected(joined))
                .unwrap_or((0, first.clone()));
            let parts = mention
                .parts
                .iter()
                .map(|part| Mention { form: Form::Digits, ..part.clone() })
                .collect_vec();
            let is_result = others.first().is_none_or(|next| next.value != mention.value);
            if parts.len() > 1
                && parts.iter().all(is_expected)
                && !(is_result && is_expected(&mention))
            {
                printed.extend(parts);
            } else {
                printed.push(mention);
            }
            rest = &others[taken..];
        }
        printed
    }
}

/// The value in the unit that is printed. Beside a percentage, a whole number is so many hundredths.
fn corrected(printed: &Mention, value: Atom) -> Option<Correction> {
    Some(printed.corrected_to(match value {
        Atom::Number(number)
            if printed.in_hundredths().is_some() && number.as_integer().is_some() =>
        {
            number * ratio(1, 100)
        }
        Atom::Number(number) => number.clone(),
        Atom::Measured(measured) => measured.counted_in(printed.measure()?)?,
        Atom::Text(_) => return None,
    }))
}

/// A whole number must be printed in full, and any other may be rounded.
pub fn states(mention: &Mention, value: Atom) -> bool {
    let value = match value {
        Atom::Number(number) => Some(number.clone()),
        Atom::Measured(measured) => mention.measure().and_then(|unit| measured.counted_in(unit)),
        Atom::Text(_) => None,
    };
    let Some(value) = &value else { return false };
    let fits = |mention: &Mention| match value.as_integer() {
        Some(_) => mention.value == *value,
        None => mention.fit(value).holds(),
    };
    mention.form != Form::Operand
        && (fits(mention) || mention.in_hundredths().is_some_and(|mention| fits(&mention)))
}

/// Where `wanted` stands in `line`, as whole words, whatever the case and spacing. A lone capital
/// must be printed as one, so that the article is not taken for candidate A.
fn find_text(line: &str, wanted: &str) -> Option<Range<usize>> {
    fn words(text: &str) -> Vec<&str> {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
    }
    let same = |(a, b): (&&str, &&str)| {
        if wanted.len() == 1 { a == b } else { a.to_lowercase() == b.to_lowercase() }
    };
    let (printed, wanted) = (words(line), words(wanted));
    if wanted.is_empty() {
        return Some(0..0);
    }
    let found =
        printed.windows(wanted.len()).find(|window| window.iter().zip(&wanted).all(same))?;
    let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    found.last().map(|last| offset(found[0])..offset(last) + last.len())
}

//! Comparing an Answer line with the computed answer.

use std::ops::Range;

use itertools::Itertools;

use super::answer_lines::AnswerLine;
use super::answer_words::{Found, Role, Words};
use super::facts::Facts;
use super::{Claim, Comparison, Evidence, Unread, Verdict};
use crate::arithmetic::{Fit, Form, Mention, Unit};
use crate::document::Document;
use crate::exact::{Number, whole};
use crate::puzzles::{Atom, Part, Solved};

/// A number is not followed over more spaced groups of digits than this.
const MOST_GROUPS: usize = 20;
/// A message lists no more of a line's numbers than this.
const MOST_LISTED: usize = 30;

pub struct AnswerJudge<'a> {
    pub document: &'a Document,
    pub solved: &'a Solved,
    pub facts: &'a Facts,
}

impl AnswerJudge<'_> {
    /// `mentions` are those from this line onwards. The result holds the range that was read.
    pub fn line<'e>(
        &self,
        line: &AnswerLine,
        mentions: &[Mention],
    ) -> Result<Claim<'e>, (Range<usize>, Unread)> {
        let up_to = |end: usize| {
            let count = mentions.partition_point(|mention| mention.range.start < end);
            let range = line.range.start
                ..mentions[..count].last().map_or(end, |last| end.max(last.range.end));
            let sentence = range.start..range.end.max(line.wraps_to);
            self.compare(range.clone(), sentence, &mentions[..count])
                .map_err(|unread| (range, unread))
        };
        let is_wrong = |result: &Result<Claim, _>| {
            result.as_ref().is_ok_and(|claim| claim.verdict == Verdict::Wrong)
        };
        let first = up_to(line.range.end);
        let wrapped =
            (is_wrong(&first) && line.wraps_to > line.range.end).then(|| up_to(line.wraps_to));
        wrapped.filter(|wrapped| !is_wrong(wrapped)).unwrap_or(first)
    }

    fn compare<'e>(
        &self,
        range: Range<usize>,
        sentence: Range<usize>,
        mentions: &[Mention],
    ) -> Result<Claim<'e>, Unread> {
        let (text, answer) = (&self.document.text, self.solved.report.printed_answer());
        let expected = answer
            .iter()
            .flat_map(|(name, value)| value.atoms().into_iter().map(move |atom| (name, atom)));
        let expected = expected.collect_vec();
        let numbers = expected.iter().filter_map(|(_, atom)| atom.as_number()).collect_vec();
        let is_expected = |mention: &Mention| numbers.iter().any(|number| states(mention, number));
        let printed = self.regroup(mentions, is_expected);

        // If digits give every value, a word such as "one" is only a word.
        let in_digits = printed.iter().filter(|mention| mention.form != Form::Words).collect_vec();
        let words_count = numbers.len() > in_digits.len()
            || !numbers
                .iter()
                .all(|number| in_digits.iter().any(|mention| states(mention, number)));
        let mut candidates =
            printed.iter().filter(|mention| words_count || mention.form != Form::Words);
        let (mut at, mut unsaid, mut values) = (range.start, None, Vec::new());
        let missing = expected.iter().map(|(name, atom)| (name, *atom)).find(|(name, atom)| {
            let found = match atom {
                Atom::Text(wanted) => find_text(&text[at..range.end], wanted)
                    .map(|found| at + found.start..at + found.end),
                Atom::Number(number) => {
                    let found = candidates
                        .find(|mention| mention.range.start >= at && states(mention, number));
                    unsaid = unsaid
                        .or(found.and_then(|mention| self.unsaid_unit(mention, number, name)));
                    found.map(|mention| mention.range.clone())
                }
            };
            at = found.as_ref().map_or(at, |found| found.end);
            found.map(|range| values.push(Found { range, role: Role::Value(name) })).is_none()
        });
        let stray = in_digits.iter().copied().find(|mention| !self.facts.accounts_for(mention));

        let quote = |mention: &Mention| text[mention.range.clone()].split_whitespace().join(" ");
        let (comparison, culprit) = match (missing, stray) {
            (Some((_, Atom::Text(wanted))), _) => (Comparison::LacksText(wanted.to_owned()), None),
            (Some(_), _) => (
                Comparison::Differs(printed.iter().take(MOST_LISTED).map(quote).collect()),
                stray.or_else(|| printed.iter().find(|mention| !is_expected(mention))),
            ),
            (None, Some(stray)) => (Comparison::Stray(quote(stray)), Some(stray)),
            (None, None) if expected.is_empty() && self.solved.wording.is_none() => {
                return Err(Unread::NothingToCompare);
            }
            (None, None) => {
                let is_harmless =
                    |mention: &Mention| is_expected(mention) || self.facts.is_parameter(mention);
                let others = in_digits.iter().map(|mention| Found {
                    range: mention.range.clone(),
                    role: if is_harmless(mention) { Role::Harmless } else { Role::Other },
                });
                let all =
                    values.into_iter().merge_by(others, |a, b| a.range.start <= b.range.start);
                let comparison = self.compare_words(&sentence, all);
                if let (Comparison::Agrees { .. }, Some(unit)) = (&comparison, unsaid) {
                    return Err(Unread::Unit(unit));
                }
                (comparison, None)
            }
        };
        let verdict = match comparison {
            Comparison::Agrees { .. } => Verdict::Confirmed,
            Comparison::Misworded(_) => Verdict::Unaccounted,
            _ => Verdict::Wrong,
        };
        let in_words = expected.is_empty() || verdict == Verdict::Unaccounted;
        let computed =
            if in_words { self.solved.phrase().to_string() } else { self.solved.answer() };
        let computed = Some(computed).filter(|computed| !computed.is_empty());
        let mut claim = Claim::new(range, verdict, Evidence::Answer(comparison), computed);
        claim.focus = culprit.map_or(claim.focus, |mention| mention.range.clone());
        Ok(claim)
    }

    /// What is left to compare once every value has been found.
    fn compare_words<'p>(
        &self,
        sentence: &Range<usize>,
        printed: impl Iterator<Item = Found<'p>>,
    ) -> Comparison {
        let (phrase, words) = (self.solved.phrase(), self.document.words(sentence));
        let printed =
            printed.dedup_by(|a, b| b.range.start < a.range.end).map(|Found { range, role }| {
                Found { range: range.start - sentence.start..range.end - sentence.start, role }
            });
        let line = Words::new(&words, &printed.collect_vec(), &phrase);
        let values = self
            .solved
            .report
            .printed_answer()
            .iter()
            .map(|(name, value)| (name.clone(), value.to_string()));
        let agrees = || Comparison::Agrees { values: values.collect(), words: line.keys_present() };
        line.fault().map_or_else(agrees, Comparison::Misworded)
    }

    /// The sign on a number that states a value only if the sign is ignored, unless the value's
    /// name or the wording says that it is in that unit.
    fn unsaid_unit(&self, mention: &Mention, value: &Number, name: &str) -> Option<Unit> {
        let words: &[&str] = match mention.unit? {
            Unit::Percent if mention.fit(value) <= Fit::Rounded => return None,
            Unit::Percent => &["per cent", "percent", "%"],
            Unit::Degrees => &["degree", "angle", "°"],
        };
        let parts = self.solved.wording.iter().flat_map(|phrase| phrase.0.iter().tuple_windows());
        let after = parts.filter_map(|pair| match pair {
            (Part::Value { name: own, .. }, Part::Text(text)) if own == name => Some(text.as_str()),
            _ => None,
        });
        let said = after.chain([name]).join(" ").to_lowercase();
        mention.unit.filter(|_| !words.iter().any(|word| said.contains(word)))
    }

    /// The numbers of the line as the answer would have them. A sum is one value, unless every
    /// number in it is a value of the answer. Digits in groups of three are joined across a space
    /// or an apostrophe, if that gives a value of the answer.
    fn regroup(
        &self,
        mentions: &[Mention],
        is_expected: impl Fn(&Mention) -> bool,
    ) -> Vec<Mention> {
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
                && parts.iter().all(&is_expected)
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

/// A whole number must be printed in full, and any other may be rounded.
fn states(mention: &Mention, value: &Number) -> bool {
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

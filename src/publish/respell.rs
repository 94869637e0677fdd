//! A new value, spelt as the author spelt the old one.

use std::ops::Range;

use itertools::Itertools;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::arithmetic::{Correction, Form, Mention};
use crate::check::ledger::{self, Kind, Line, Link};
use crate::check::{Listed, Manuscript, Move, Tie};
use crate::document::{Document, Markup, Span};
use crate::exact::{Decimal, Number, Rational, ratio, whole};
use crate::notation::{Unit, in_groups, in_words};

/// What authors type between groups of digits.
const SEPARATORS: [&str; 13] = [
    "{,}", ",\\!", ",", "\\,", "\\;", "\\ ", "~", "&thinsp;", "&nbsp;", "&#8239;", "\u{a0}",
    "\u{2009}", "\u{202f}",
];

/// No number is corrected to more decimal places than this.
const MOST_PLACES: u32 = 30;

pub struct Speller<'a> {
    manuscript: &'a Manuscript<'a>,
    document: &'a Document,
    /// How the author groups digits in prose, and in formulas.
    separators: [Option<&'static str>; 2],
    /// Whether the author groups as few as four.
    groups_four: bool,
}

pub struct Respelt {
    /// What to put in which stretches of the files.
    pub parts: Vec<(Span, String)>,
    /// The ledger's lines for the new numbers, without the words round them.
    pub lines: Vec<Line>,
}

/// The stretches of some typed text that are numerals, each with its separator.
fn numerals(typed: &str) -> Vec<(Range<usize>, Option<&'static str>)> {
    let is_digit_at = |at: usize| typed[at..].starts_with(|c: char| c.is_ascii_digit());
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(offset) = typed[at..].find(|c: char| c.is_ascii_digit()) {
        let (start, mut separator) =
            (at + offset - usize::from(typed[..at + offset].ends_with('.')), None);
        at += offset;
        while let Some(joint) = ["", "."]
            .into_iter()
            .chain(SEPARATORS)
            .find(|joint| typed[at..].starts_with(joint) && is_digit_at(at + joint.len()))
        {
            separator = separator.or(Some(joint)
                .filter(|joint| SEPARATORS.contains(joint) && !typed[start..at].contains('.')));
            at += joint.len() + 1;
        }
        found.push((start..at, separator));
    }
    found
}

impl<'a> Speller<'a> {
    /// Learns the author's habits from the numbers of a manuscript.
    pub fn new(manuscript: &'a Manuscript, numbers: impl IntoIterator<Item = &'a Listed>) -> Self {
        let document = &manuscript.document;
        let mut speller = Self { manuscript, document, separators: [None; 2], groups_four: false };
        let (mentions, mut lead) = (numbers.into_iter().map(|listed| &listed.mention), 0);
        for mention in mentions.filter(|it| !manuscript.has_decimal_comma(it.range.start)) {
            let [(_, separator)] = numerals(speller.typed(document.span(&mention.range)))[..]
            else {
                continue;
            };
            let habit = &mut speller.separators[usize::from(is_in_formula(document, mention))];
            *habit = habit.or(separator);
            if mention.value.floor().is_some_and(|n| n.abs().to_string().len() == 4) {
                lead += if separator.is_some() { 1 } else { -1 };
            }
        }
        Self { groups_four: lead > 0, ..speller }
    }

    /// One that groups no digits.
    pub fn ungrouped(&self) -> Self {
        Self { separators: [None; 2], ..*self }
    }

    fn typed(&self, span: Span) -> &'a str {
        &self.document.source(span.file).text()[span.range()]
    }

    /// Nothing, if the move cannot be made with certainty.
    pub fn spell(&self, printed: &[Listed], Move { values, tie, .. }: &Move) -> Option<Respelt> {
        let is_numeral = |listed: &Listed| listed.line.kind != Kind::Compound;
        let last =
            printed.last().filter(|_| !values.is_empty() && printed.iter().all(is_numeral))?;
        if printed.iter().any(|listed| listed.mention.measure().is_some()) {
            let ([only], [value]) = (printed, &values[..]) else { return None };
            let (parts, total) = self.quantity(&only.mention, value)?;
            let (text, link) = (ledger::plain(&total, &only.mention), Link::Tied(tie.clone()));
            let line = Line { text, value: total, kind: Kind::Numeral, link, context: None };
            return Some(Respelt { parts, lines: vec![line] });
        }
        let spans =
            printed.iter().map(|listed| self.document.span(&listed.mention.range)).collect_vec();
        let (mut texts, mut lines) = (Vec::new(), Vec::new());
        for (item, value) in values.iter().enumerate() {
            let old = &printed.get(item).unwrap_or(last).mention;
            let (text, value) = self.number(old, value).filter(|(new, _)| self.suits(old, new))?;
            let tie = match printed {
                [_] => tie.clone(),
                _ => Tie { item, of: values.len(), ..tie.clone() },
            };
            let (kind, link, context) = (Kind::Numeral, Link::Tied(tie), None);
            lines.push(Line { text: ledger::plain(&value, old), value, kind, link, context });
            texts.push(text);
        }
        let is_in_order =
            spans.iter().tuple_windows().all(|(a, b)| a.file == b.file && a.end <= b.start);
        if texts.len() == spans.len() || !is_in_order {
            return is_in_order
                .then(|| Respelt { parts: spans.into_iter().zip(texts).collect(), lines });
        }
        // The list changes its length. It keeps its line breaks, and "and" stays before its last.
        let joints = spans
            .iter()
            .tuple_windows()
            .map(|(a, b)| self.typed(Span { start: a.end, end: b.start, ..*a }))
            .collect_vec();
        // Markup or brackets between the items would be doubled or lost.
        let is_bare = |joint: &&str| {
            !joint.contains(['{', '}', '[', ']', '(', ')', '<', '%', '*', '_', '/', '|', '&'])
        };
        let (closing, others) = joints.split_last().filter(|_| joints.iter().all(is_bare))?;
        let plain = others
            .iter()
            .chain([closing])
            .find(|joint| !joint.contains('\n'))?
            .replace(", and", ",")
            .replace(" and", ",");
        let joint = |i: usize| {
            if i + 2 == texts.len() { closing } else { others.get(i).copied().unwrap_or(&plain) }
        };
        let text = texts
            .iter()
            .enumerate()
            .map(|(i, text)| [if i > 0 { joint(i - 1) } else { "" }, text].concat())
            .collect();
        Some(Respelt { parts: vec![(spans[0].through(spans[spans.len() - 1]), text)], lines })
    }

    /// What to put in which stretches of the files, if that is certain and is any change.
    pub fn correct(&self, correction: &Correction) -> Option<Vec<(Span, String)>> {
        let Correction { printed, value, in_decimals } = correction;
        let mut parts = if printed.measure().is_some() {
            self.quantity(printed, value)?.0
        } else {
            let span = self.document.span(&printed.range);
            // A unit, a scale or a macro would be lost.
            let is_bare =
                !self.typed(span).contains(|c: char| c.is_alphabetic() || "%°".contains(c));
            let text = if *in_decimals && is_bare {
                let mut decimals = (0..=MOST_PLACES).filter_map(|it| Decimal::truncated(value, it));
                let exact = decimals.find(|it| Some(it.value()) == value.as_rational())?;
                self.braced(printed, exact.to_string().replace('.', self.decimal_sign(printed)))
            } else {
                self.number(printed, value)?.0
            };
            vec![(span, Some(text).filter(|text| self.suits(printed, text))?)]
        };
        parts.retain(|(span, text)| self.typed(*span) != text);
        Some(parts).filter(|parts| !parts.is_empty())
    }

    fn decimal_sign(&self, old: &Mention) -> &'static str {
        match self.manuscript.has_decimal_comma(old.range.start) {
            true if self.is_tex(old) => "{,}",
            true => ",",
            false => ".",
        }
    }

    fn is_tex(&self, old: &Mention) -> bool {
        let source = self.document.source(self.document.span(&old.range).file);
        is_in_formula(self.document, old) && source.markup != Markup::Typst
    }

    /// The new parts of a quantity, and the value that they show. It keeps its units and their words,
    /// so each part must stay a plain number.
    fn quantity(&self, old: &Mention, value: &Number) -> Option<(Vec<(Span, String)>, Rational)> {
        let units = old.measures.iter().map(|(_, unit)| *unit).collect_vec();
        let counts = Unit::share_out(value.clone(), &units);
        let (mut parts, mut total) = (Vec::new(), whole(0));
        for ((part, unit), count) in old.measures.iter().zip(counts) {
            let is_one = |number: &Number| number.as_rational() == Some(whole(1));
            let after = self.document.text[part.range.end..old.range.end].trim_start();
            let is_word = after.chars().take_while(|c| c.is_alphabetic()).count() > 3;
            let is_decimal = part.precision.is_some_and(|precision| precision.decimal);
            let is_plain = |number: &Number| {
                number.sign().is_some_and(|sign| sign.is_gt())
                    && (is_decimal || number.as_integer().is_some())
            };
            // A time of day has noughts and halves of the day to keep right.
            let keeps_its_word =
                !after.starts_with(':') && (!is_word || is_one(&part.value) == is_one(&count));
            if !(is_plain(&part.value) && is_plain(&count) && keeps_its_word) {
                return None;
            }
            let (text, shown) = self.number(part, &count).filter(|it| self.suits(part, &it.0))?;
            total += shown * unit.size() / old.measure()?.size();
            parts.push((self.document.span(&part.range), text));
        }

        // The parts of a value that is printed by name are all in one place.
        let are_apart = parts.iter().tuple_windows().all(|(a, b)| a.0.end <= b.0.start);
        are_apart.then_some((parts, total))
    }

    /// Whether the words round a number still fit: "an 8" does not become "an 10", nor "4th" "1th".
    fn suits(&self, old: &Mention, new: &str) -> bool {
        let (text, typed) = (&self.document.text, self.typed(self.document.span(&old.range)));
        let word_before = text[..old.range.start].split_whitespace().next_back();
        let has_article =
            word_before.is_some_and(|word| ["a", "an"].contains(&&*word.to_lowercase()));
        let opens_with_vowel = |number: &str| {
            let digits = number.replace(|c: char| !c.is_ascii_digit(), "");
            number.starts_with(['8', 'e', 'E'])
                || digits.len() % 3 == 2 && ["11", "18"].contains(&&digits[..2])
        };
        let is_ordinal =
            ["st", "nd", "rd", "th"].iter().any(|end| text[old.range.end..].starts_with(end));
        new == typed
            || !is_ordinal && (!has_article || opens_with_vowel(new) == opens_with_vowel(typed))
    }

    /// The new text for one number, and the value that it then shows.
    fn number(&self, old: &Mention, value: &Number) -> Option<(String, Rational)> {
        let typed = self.typed(self.document.span(&old.range));
        if !self.manuscript.has_decimal_comma(old.range.start) {
            return self.with_point(typed, old, value);
        }
        // Beside a decimal comma, a point parts groups of digits, and we do not write those.
        if typed.contains('.') {
            return old
                .value
                .as_rational()
                .filter(|_| old.fit(value).holds())
                .map(|it| (typed.into(), it));
        }
        let sign = if typed.contains("{,}") { "{,}" } else { "," };
        let pointed = typed.replace(sign, ".").replace("\\.", "\\,");
        let (text, shown) = self.ungrouped().with_point(&pointed, old, value)?;
        Some((text.replace('.', sign), shown))
    }

    /// The same, where `typed` has a point for its decimal sign.
    fn with_point(&self, typed: &str, old: &Mention, value: &Number) -> Option<(String, Rational)> {
        let page = &self.document.text[old.range.clone()];
        if old.fit(value).holds() {
            return Some((typed.to_owned(), old.value.as_rational()?));
        }
        if old.form == Form::Words {
            return self
                .words(typed, old, value)
                .filter(|_| typed.split_whitespace().eq(page.split_whitespace()));
        }
        // What a macro printed is not in the file to be changed.
        let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
        let unsigned = typed.strip_prefix(['-', '−']).unwrap_or(typed);
        let pieces = numerals(unsigned);
        let ((first, separator), _) = pieces
            .split_first()
            .filter(|_| digits(typed) == digits(page) && old.form != Form::Padded)?;
        let is_tex = self.is_tex(old);
        let size = value * value.sign()? as i32;
        let grouped = |number: &dyn ToString| {
            self.grouped(&number.to_string(), old, &unsigned[first.clone()], *separator)
        };

        let halves =
            |fraction: &Rational| [fraction.numer(), fraction.denom()].map(|part| grouped(part));

        let (text, shown) = match (old.printed(), &pieces[1..], size.as_rational()) {
            (Some(printed), rest @ ([] | [_, _]), exact) => {
                // The power of ten that "million" or "× 10⁻⁴" stands for is kept.
                let places = unsigned[first.clone()]
                    .split_once('.')
                    .map_or(0, |(_, places)| digits(places).len());
                let unit = printed.precision.unit() * whole(10).pow(places as i32);
                let mantissa = &size * unit.recip();
                let is_exact = mantissa.as_integer().is_some() && places == 0;
                if is_exact || printed.precision.decimal || printed.hedged {
                    let cut =
                        if printed.precision.cut { Decimal::truncated } else { Decimal::rounded };
                    let decimal = cut(mantissa, places as u32)?;
                    let vanishes = decimal.value().is_zero() && size.sign()?.is_ne();
                    let is_normal =
                        rest.is_empty() || (whole(1)..whole(10)).contains(&decimal.value());
                    if !is_normal || vanishes {
                        return None;
                    }
                    (with_decimal(unsigned, first, &grouped(&decimal)), decimal.value() * unit)
                } else {
                    let fraction = exact
                        .filter(|_| old.form == Form::Digits && first.len() == unsigned.len())?;
                    (new_fraction(halves(&fraction), is_tex), fraction)
                }
            }
            (None, _, Some(fraction)) if old.unit.is_none() => {
                (with_fraction(unsigned, halves(&fraction), fraction.is_integer())?, fraction)
            }
            _ => return None,
        };
        let is_negative = value.sign()?.is_lt();
        let sign = match &typed[..typed.len() - unsigned.len()] {
            _ if !is_negative => "",
            "" => "-",
            own => own,
        };
        Some((
            self.braced(old, format!("{sign}{text}")),
            shown * ratio(if is_negative { -1 } else { 1 }, 1),
        ))
    }

    /// In `2^5`, `\binom83` and `\boxed5`, TeX takes one digit, so a longer number needs braces.
    fn braced(&self, old: &Mention, new: String) -> String {
        let (document, span) = (self.document, self.document.span(&old.range));
        let before = document.source(span.file).text()[..span.range().start].trim_end();
        let printed = document.text[..old.range.start].trim_end().len();
        let last = document.span(&(printed.saturating_sub(1)..printed));
        let follows_sign = last.range().end == before.len() && ends_with_sign(before);
        let is_argument = before.ends_with(['^', '_', '}'])
            || before.ends_with(char::is_alphanumeric) && !follows_sign;
        let is_one_token = self.is_tex(old) && self.typed(span).len() == 1;
        if is_one_token && is_argument && new.len() > 1 { format!("{{{new}}}") } else { new }
    }

    /// Words stay words up to a hundred, or further if they went further before.
    fn words(&self, typed: &str, old: &Mention, value: &Number) -> Option<(String, Rational)> {
        let n = value.as_integer().filter(|n| !n.is_negative())?;
        let was_long = old.value.as_integer().is_some_and(|old| old > 100.into());
        let words = n.to_usize().filter(|n| *n <= 100 || was_long).and_then(in_words);
        let mut text = words.unwrap_or_else(|| self.grouped(&n.to_string(), old, "", None));
        if !typed.contains(char::is_lowercase) {
            text.make_ascii_uppercase();
        } else if typed.starts_with(char::is_uppercase) {
            text[..1].make_ascii_uppercase();
        }
        Some((text, whole(n)))
    }

    /// A number is grouped as the one that it replaces was, if that was long enough to show.
    fn grouped(&self, number: &str, old: &Mention, typed: &str, separator: Option<&str>) -> String {
        let (units, places) = number.split_at(number.find('.').unwrap_or(number.len()));
        let old_length =
            typed.split('.').next().unwrap_or_default().bytes().filter(u8::is_ascii_digit).count();
        let separator = separator
            .or(self.separators[usize::from(is_in_formula(self.document, old))]
                .filter(|_| old_length < 5));
        let groups_four = if old_length == 4 {
            typed.contains(|c: char| !c.is_ascii_digit() && c != '.')
        } else {
            self.groups_four
        };
        match separator.filter(|_| units.len() > 4 || groups_four) {
            Some(separator) => in_groups(units, separator) + places,
            None => number.to_owned(),
        }
    }
}

/// Some typed text with a new decimal in the place of an old one. A dropped leading zero stays so.
fn with_decimal(typed: &str, old: &Range<usize>, new: &str) -> String {
    let new = new.strip_prefix('0').filter(|_| typed.starts_with('.')).unwrap_or(new);
    [&typed[..old.start], new, &typed[old.end..]].concat()
}

fn new_fraction([top, bottom]: [String; 2], is_tex: bool) -> String {
    if is_tex { format!("\\frac{{{top}}}{{{bottom}}}") } else { format!("{top}/{bottom}") }
}

/// A typed fraction with a new top and bottom, in the form that it had.
fn with_fraction(typed: &str, [top, bottom]: [String; 2], is_whole: bool) -> Option<String> {
    let command = typed
        .split(|c: char| c != '\\' && !c.is_alphabetic())
        .next()
        .filter(|command| command.starts_with('\\') && command.ends_with("frac"));
    Some(match (command, &numerals(typed)[..]) {
        (Some(_), _) | (None, [_, _]) if is_whole => top,
        (Some(command), _) => format!("{command}{{{top}}}{{{bottom}}}"),
        // In `2\frac13`, the two numerals are no top and bottom.
        (None, [(a, _), (b, _)]) if !typed.contains("frac") => {
            [&typed[..a.start], &top, &typed[a.end..b.start], &bottom, &typed[b.end..]].concat()
        }
        _ => return None,
    })
}

fn is_in_formula(document: &Document, mention: &Mention) -> bool {
    document.inset_at(mention.range.start).is_some_and(|inset| inset.is_formula())
}

/// Whether TeX ends with a command that takes no argument, given that the command prints something.
fn ends_with_sign(tex: &str) -> bool {
    let command = tex
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .rsplit(|c: char| !c.is_ascii_alphabetic())
        .next();
    command.is_some_and(|name| {
        !name.is_empty() && !["frac", "binom", "sqrt", "pmod"].iter().any(|end| name.ends_with(end))
    })
}

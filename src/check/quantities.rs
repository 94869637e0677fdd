//! Joins the numbers of "£1 7s." or "216 feet 8 inches" into one quantity, to compare with a fact.
//!
//! Only the kinds of quantity that a report holds are read so. To any other puzzle, a unit is a
//! word.

use std::ops::Range;

use itertools::Itertools;

use super::facts::Facts;
use crate::arithmetic::{Form, Mention};
use crate::document::Document;
use crate::exact::{Number, whole};
use crate::notation::{Base, CURRENCIES, Labeller, Unit};

/// What may stand between two parts of an amount.
const JOINTS: [&str; 4] = ["", ",", "and", ", and"];

/// A number with its unit.
struct QuantityPart {
    number: Mention,
    unit: Unit,
    range: Range<usize>,
}

/// Puts each quantity in the place of its numbers, in both of a section's lists.
pub fn join(
    document: &Document,
    facts: &Facts,
    mentions: &mut Vec<Mention>,
    numerals: &mut Vec<(Mention, bool)>,
) {
    if facts.measures().next().is_none() {
        return;
    }
    let numbers = numerals.iter().map(|it| &it.0).sorted_by_key(|it| it.range.start);
    let numbers = numbers.collect_vec();
    let has_clock = facts.measures().any(|it| it.is_time_of_day);
    let runs = numbers
        .chunk_by(|a, b| has_clock && document.text.get(a.range.end..b.range.start) == Some(":"));
    let each = runs.flat_map(|run| match run {
        [number] => Vec::from_iter(part(document, facts, number)),
        _ => on_the_clock(document, run).unwrap_or_default(),
    });
    let parts = each.collect_vec();
    for parts in parts.chunk_by(|a, b| goes_on(document, a, b)) {
        let mut quantity = sum(parts);
        let range = quantity.range.clone();
        let meets = |it: &Mention| it.range.start < range.end && range.start < it.range.end;
        let own = mentions.iter().filter(|it| meets(it)).collect_vec();
        // The end of 2√2 inches is not 2 inches.
        if own.iter().any(|it| it.range.start < range.start || it.range.end > range.end) {
            continue;
        }
        quantity.is_claim = own.is_empty() || own.iter().any(|it| it.is_claim);
        if own.iter().any(|it| it.form == Form::Operand) {
            quantity.form = Form::Operand;
        }
        mentions.retain(|it| !meets(it));
        numerals.retain(|it| !meets(&it.0));
        mentions.push(quantity.clone());
        numerals.push((quantity, false));
    }
}

fn part(document: &Document, facts: &Facts, number: &Mention) -> Option<QuantityPart> {
    let (text, Range { start, end }) = (&document.text, number.range.clone());
    let block = &document.blocks[document.block_at(start).filter(|_| number.unit.is_none())?].range;
    let is_wanted = |unit: Unit| facts.measures().any(|it| it.counted_in(unit).is_some());
    if let Some(sign) = text[..start].strip_suffix(CURRENCIES) {
        let unit = Unit::named(&text[sign.len()..start]).filter(|unit| is_wanted(*unit))?;
        let signed = sign.strip_suffix(['-', '−']).filter(|it| it.ends_with(char::is_whitespace));
        let value = &number.value * if signed.is_some() { -1 } else { 1 };
        let range = signed.unwrap_or(sign).len()..end;
        return Some(QuantityPart { number: Mention { value, ..number.clone() }, unit, range });
    }
    let after = text.get(end..block.end)?;
    let label = after.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{2060}');
    let read = |labeller: Labeller| {
        let (own, rest) = labeller.measure(label)?;
        let is_money = own.factors().all(|(it, _)| it.family() == Base::Dollar);
        // Miles an hour are not miles, but a wage of 19d. a day is 19d.
        let rate = labeller.read(label, false).filter(|it| it.unit.dimension() != own.dimension());
        let (unit, length) = match rate.filter(|it| !is_money || is_wanted(it.unit)) {
            Some(rate) => (rate.unit, rate.length),
            None => (own, label.len() - rest.len()),
        };
        is_wanted(unit).then_some((unit, length))
    };
    // The report says what pence are. The page chooses between shillings and seconds.
    let (unit, length) = match (read(Labeller::OLD_MONEY), read(Labeller::PLAIN)) {
        (Some(old), Some(plain)) if old.0.dimension() != plain.0.dimension() => match label {
            _ if after.starts_with("s.") => old,
            _ if after.starts_with(" s") => plain,
            _ => read(Labeller::near(text, end))?,
        },
        (old, plain) if facts.measures().any(|it| it.is_old_money()) => old.or(plain)?,
        (old, plain) => plain.or(old)?,
    };
    Some(QuantityPart {
        number: number.clone(),
        unit,
        range: start..block.end - label.len() + length,
    })
}

/// The parts of 2:54, 2:54:32 or 2:54 p.m. Each takes in the colon after it.
fn on_the_clock(document: &Document, numbers: &[&Mention]) -> Option<Vec<QuantityPart>> {
    let is_sixtieths = |it: &&Mention| {
        let digits = document.text[it.range.clone()].bytes().take_while(u8::is_ascii_digit);
        digits.count() == 2 && it.value.floor().is_some_and(|n| n < 60.into())
    };
    if numbers.len() > 3 || !numbers[1..].iter().all(is_sixtieths) {
        return None;
    }
    let parts = numbers.iter().zip(["h", "min", "s"]).map(|(&number, name)| {
        let range = number.range.start..number.range.end + 1;
        Some(QuantityPart { number: number.clone(), unit: Unit::named(name)?, range })
    });
    let mut parts = parts.collect::<Option<Vec<_>>>()?;
    let end = numbers.last()?.range.end;
    let after = document.text[end..].trim_start();
    let half = [("a.m.", 0), ("am", 0), ("p.m.", 12), ("pm", 12)].into_iter().find(|(word, _)| {
        after.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word))
            && !after[word.len()..].starts_with(char::is_alphabetic)
    });
    parts.last_mut()?.range.end =
        half.map_or(end, |(word, _)| document.text.len() - after.len() + word.len());
    if let Some((_, hours)) = half {
        let hour = parts[0].number.value.as_integer().filter(|hour| *hour <= 12.into())?;
        parts[0].number.value = whole(hour % 12 + hours).into();
    }
    Some(parts)
}

fn goes_on(document: &Document, a: &QuantityPart, b: &QuantityPart) -> bool {
    let Some(joint) = document.text.get(a.range.end..b.range.start) else { return false };
    let joint = joint.replace('\u{2060}', "").split_whitespace().join(" ");
    // The stop of "ft." ends no sentence.
    let is_short = document.text[a.number.range.end..a.range.end].trim().len() <= 3;
    let joint = joint.strip_prefix('.').filter(|_| is_short).map_or(&*joint, str::trim_start);
    JOINTS.contains(&joint)
        && a.unit.is_above(b.unit)
        && b.range.start == b.number.range.start
        && b.number.value.sign().is_some_and(|sign| sign.is_ge())
        && document.block_at(a.range.start) == document.block_at(b.range.start)
}

/// It is counted in its last unit, and is as precise as its last part.
fn sum(parts: &[QuantityPart]) -> Mention {
    let (first, last) = (&parts[0], &parts[parts.len() - 1]);
    let sign = if first.number.value.sign().is_some_and(|sign| sign.is_lt()) { -1 } else { 1 };
    let count = |part: &QuantityPart| -> Number {
        &part.number.value * (part.unit.size() / last.unit.size())
    };
    Mention {
        range: first.range.start..last.range.end,
        value: parts[1..].iter().fold(count(first), |sum, part| sum + count(part) * sign),
        form: if first.number.form == Form::Padded { Form::Digits } else { first.number.form },
        hedged: first.number.hedged,
        measures: parts.iter().map(|part| (part.number.clone(), part.unit)).collect(),
        ..last.number.clone()
    }
}

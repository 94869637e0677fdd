//! Reads the words after a number in a formula as its unit, as in `5\text{ km}`.

use std::ops::Range;

use crate::document::{Font, Maths, Shape};
use crate::notation::label::{Label, Labeller};
use crate::notation::{Kind, Token, Unit, phrases};

/// In tokens.
const LONGEST_LABEL: usize = 40;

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

pub fn with_units(text: &str, tokens: Vec<Token>, maths: &[Maths]) -> Vec<Token> {
    let mut words = Vec::new();
    upright(maths, &mut words);
    words.extend(unit_in_italics(text, &tokens));
    if words.is_empty() {
        return tokens;
    }
    words.sort_by_key(|range| range.start);
    let (mut read, mut rest) = (Vec::<Token>::new(), &tokens[..]);
    while let [first, after @ ..] = rest {
        let Some((at, label)) = label(text, &words, &read, rest) else {
            read.push(first.clone());
            rest = after;
            continue;
        };
        let end = at + label.reach;
        let count = rest
            .iter()
            .take_while(|it| (at.min(first.range.start)..end).contains(&it.range.start))
            .count();
        let last = &rest[count.max(1) - 1];
        rest = &rest[count.max(1)..];
        read.push(Token { range: at..at + label.length, ..first.as_kind(Kind::Unit(label.unit)) });
        // Any other words still end the claim.
        if text.get(end..last.range.end).is_some_and(|more| !more.trim().is_empty()) {
            read.push(Token { range: end..last.range.end, ..last.clone() });
        }
    }
    read
}

/// The label that opens `rest`, and its position.
fn label(
    text: &str,
    words: &[Range<usize>],
    read: &[Token],
    rest: &[Token],
) -> Option<(usize, Label)> {
    let around = |token: &Token| {
        let next = words.get(words.partition_point(|range| range.end <= token.range.start));
        next.filter(|range| range.contains(&token.range.start))
    };
    let (last, first) = (read.last()?, &rest[0]);
    // "sec" and "min" are functions if an argument follows.
    let is_applied = matches!(first.kind, Kind::Function(f) if rest.get(1).is_some_and(|next| {
        next.kind.nesting() > 0 || f.is_circular() && (next.kind.starts_operand() || next.kind.is_sign("^"))
    }));
    let takes_unit =
        last.kind.ends_operand() && !matches!(last.kind, Kind::Letter(_) | Kind::Unit(_));
    let opens = around(first).is_some() || first.kind.is_sign("/");
    if !takes_unit || !opens || is_applied || first.kind.is_suffix() {
        return None;
    }
    // A power within the words comes before them among the tokens.
    let start = around(first)
        .map_or(first.range.start, |it| it.start.max(last.range.end).min(first.range.start));
    let near = rest.iter().take(LONGEST_LABEL).take_while(|token| match token.kind {
        Kind::Letter(_) | Kind::Function(_) | Kind::Worded | Kind::Sign('π') => {
            around(token).is_some()
        }
        _ => !matches!(token.kind, Kind::Gap | Kind::Row) && token.range.start >= start,
    });

    let written = text.get(start..near.map(|token| token.range.end).max()?)?;
    let start = start + written.len() - written.trim_start().len();
    let follows_unit = read.iter().rev().take(LONGEST_LABEL).any(|token| token.kind.is_unit());
    Some((start, Labeller::near(text, start).read(written.trim_start(), follows_unit)?))
}

/// Letters are a unit if they close a formula that has no others since its first relation, and spell
/// a name that is too long for a product of variables.
fn unit_in_italics(text: &str, tokens: &[Token]) -> Option<Range<usize>> {
    let relation = tokens.iter().position(|token| token.kind.is_relation())?;
    let first = relation + tokens[relation..].iter().position(|token| token.kind.is_letter())?;
    let range = tokens[first].range.start..tokens.iter().map(|token| token.range.end).max()?;
    let written = text[range.clone()].trim_end_matches([' ', '.', ',']);
    let name = phrases::first_word(written);
    let is_result = matches!(&tokens[relation + 1..first], [.., sign, number] if sign.kind.is_relation() && number.kind.is_number());
    let is_long = name.len() > 2 || ["cm", "km", "kg"].contains(&name);
    let is_whole =
        || Labeller::near("", 0).read(written, false).is_some_and(|it| it.length == written.len());
    (is_result && is_long && is_whole()).then_some(range)
}

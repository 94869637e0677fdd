//! Excuses for working whose numbers were rounded on the way.

use num_traits::{Signed, Zero};

use super::{Excuse, Suspect};
use crate::arithmetic::chain::Side;
use crate::arithmetic::evaluate::value_of;
use crate::arithmetic::rounding::with_numeral_moved;
use crate::arithmetic::rules::Stated;
use crate::arithmetic::sentence::words;
use crate::exact::{Rational, ratio, whole};
use crate::notation::{Kind, Relation};

pub static EXCUSES: &[Excuse] = &[
    Excuse {
        name: "rounded-to-whole",
        reason: "it is true to the nearest whole number",
        example: r"$0.0213 \times 31850 = 678$",
        applies: is_rounded_to_whole,
    },
    Excuse {
        name: "rounded-working",
        reason: "it is true if the decimals in its working were rounded",
        example: r"$\frac37 - \frac29 = 0.429 - 0.222$",
        applies: has_rounded_working,
    },
];

/// A side with more decimals than this is not tried.
const MOST_DECIMALS: usize = 30;

/// Working with decimals in it, or a result of two or three figures, may lose its fraction. Whoever
/// prints more figures than that of a sum in whole numbers means them to be exact.
fn is_rounded_to_whole(suspect: &Suspect) -> bool {
    let Suspect { link, sentence, .. } = suspect;
    let (Ok(worked), Some(printed)) =
        (&link.left.value, link.right.expr.as_ref().and_then(|expr| expr.as_bare()))
    else {
        return false;
    };
    let Some(result) = link.right.value.as_ref().ok().and_then(|value| value.as_integer()) else {
        return false;
    };
    let said = || sentence.halves().into_iter().flat_map(words);
    let says_so = said()
        .any(|word| ["round", "rounds", "rounded", "rounding", "nearest", "about"].contains(&word));
    let reach = if says_so && said().any(|word| ["up", "down"].contains(&word)) {
        ratio(999, 1000)
    } else {
        ratio(1, 2)
    };
    link.relation == Relation::Equal
        && !printed.decimal
        && !link.is_label()
        && Stated::of(sentence).is_none()
        && (says_so
            || decimals(link.left).next().is_some()
            || (whole(10)..whole(1000)).contains(&printed.value))
        && (worked.bounds().middle() - whole(result)).abs() <= reach
}

fn has_rounded_working(suspect: &Suspect) -> bool {
    let link = suspect.link;
    let is_hedged = link.relation == Relation::About;
    let [Some((left, left_slack)), Some((right, right_slack))] = link.sides().map(value_and_slack)
    else {
        return false;
    };
    let has_working = |side: &Side| {
        side.expr.as_ref().is_some_and(|expr| expr.precision().is_none())
            && decimals(side).next().is_some()
    };
    // A whole number for a result may itself be rounded, if the working leaves a fraction.
    let is_whole = link
        .right
        .expr
        .as_ref()
        .and_then(|expr| expr.as_bare())
        .is_some_and(|numeral| !numeral.decimal);
    let last_place = if is_whole && !left.is_integer() { ratio(1, 2) } else { Rational::zero() };
    let gap = (&left - &right).abs();
    // Prices that are only added up were not rounded.
    let mut tokens = link.sides().into_iter().flat_map(|side| &side.tokens);
    let is_bill = suspect.document.text[link.range()].contains(['$', '£', '€'])
        && tokens.all(|token| matches!(token.kind, Kind::Numeral(_) | Kind::Sign('+' | '-')));
    (is_hedged || link.relation == Relation::Equal && !is_bill)
        && (link.sides().into_iter().any(has_working)
            || is_hedged && link.chain.sides[..link.index].last().is_some_and(has_working))
        && (gap <= left_slack + right_slack + last_place
            || is_hedged && gap <= left.abs() / whole(100))
}

/// The places of a side's decimals that may have been rounded. One of a single figure, as 0.05 is, is exact.
fn decimals(side: &Side) -> impl Iterator<Item = usize> {
    let is_result = side.expr.as_ref().is_some_and(|expr| expr.precision().is_some());
    side.tokens.iter().enumerate().filter_map(move |(i, token)| {
        let Kind::Numeral(numeral) = &token.kind else { return None };
        let figures = (&numeral.value / numeral.unit()).abs();
        let is_long = figures >= whole(10);
        (numeral.decimal && !numeral.cut && (is_result || is_long)).then_some(i)
    })
}

/// A side's value, and how far it moves in all as each decimal in turn moves by half its last place.
fn value_and_slack(side: &Side) -> Option<(Rational, Rational)> {
    let value = side.value.as_ref().ok()?.bounds().middle();
    let mut slack = Rational::zero();
    for (count, i) in decimals(side).enumerate() {
        let moved = |halves: i32| {
            let moved = value_of(&with_numeral_moved(&side.tokens, i, halves))?;
            Some((moved.bounds().middle() - &value).abs())
        };
        (count < MOST_DECIMALS).then_some(())?;
        slack += moved(1).max(moved(-1)).unwrap_or_default();
    }
    Some((value, slack))
}

//! Excuses for a result, or for working, that is shown to have been rounded.

use num_traits::{Signed, Zero};

use super::{Excuse, Suspect};
use crate::arithmetic::chain::Side;
use crate::arithmetic::evaluate::{evaluate, value_of};
use crate::arithmetic::evidence::{Class, Rounding};
use crate::arithmetic::rounding::{rounds_to, with_numeral_moved};
use crate::arithmetic::sentence::words;
use crate::exact::{Rational, ratio, whole};
use crate::notation::{CURRENCIES, Expr, Function, Kind, Numeral, Relation};

pub static EXCUSES: &[Excuse] = &[
    Excuse {
        name: "whole-quotient",
        reason: "it is true with the remainder that its sentence speaks of",
        example: "Ignoring the remainder, $9/2 = 4$.",
        applies: |suspect| drops_remainder(suspect) == Some(true),
    },
    Excuse {
        name: "estimate",
        reason: "it is given as someone's estimate",
        example: r"He took $\pi = 3.16$.",
        applies: |suspect| is_estimate(suspect) == Some(true),
    },
    Excuse {
        name: "rounded-to-whole",
        reason: "it is true with the rounding that its sentence speaks of",
        example: "Rounding up, 130 ÷ 40 = 4.",
        applies: |suspect| is_rounded_as_said(suspect) == Some(true),
    },
    Excuse {
        name: "rounded-working",
        reason: "it is true if the decimals in its working were rounded",
        example: r"$\frac37 - \frac29 = 0.429 - 0.222$",
        applies: |suspect| has_rounded_working(suspect) == Some(true),
    },
];

/// A side with more decimals than this is not tried.
const MOST_DECIMALS: usize = 30;
/// A decimal with so many places is commonly read from a table or a calculator.
const TABLE_PLACES: i32 = 4;

fn middle(side: &Side) -> Option<Rational> {
    Some(side.value.as_ref().ok()?.bounds().middle())
}

/// Whether `≈` stands at this link of its chain, or before it.
fn is_hedged(Suspect { link, .. }: &Suspect) -> bool {
    link.chain.relations[..=link.index].contains(&Relation::About)
}

fn drops_remainder(suspect: &Suspect) -> Option<bool> {
    let Some(Expr::Quotient(parts)) = &suspect.link.left.expr else { return None };
    let (quotient, printed) = suspect.equated()?;
    let remainder = (&quotient - &printed) * evaluate(&parts[1]).ok()?.as_rational()?;
    Some(quotient.floor() == printed && suspect.evidence.leaves(&remainder))
}

/// π or a root, for which someone is said to take a close value. 22/7 needs no such word.
fn is_estimate(suspect: &Suspect) -> Option<bool> {
    let Suspect { link, evidence, .. } = suspect;
    let (constant, value) = (middle(link.left)?, link.right.value.as_ref().ok()?.as_rational()?);
    let is_adopted =
        words(&evidence.sentence.before).rev().take(3).any(|word| Class::Adopting.has(word));
    let is_taken = match link.left.expr.as_ref()? {
        Expr::Apply(Function::Root, parts) => is_adopted && parts[1].is_literal(),
        other => *other == Expr::Pi && (is_adopted || value == ratio(22, 7)),
    };
    Some(is_taken && link.relation.equates() && (&constant - value).abs() <= constant / whole(20))
}

fn is_rounded_as_said(suspect: &Suspect) -> Option<bool> {
    let Suspect { link, evidence, .. } = suspect;
    let unit = link.right.expr.as_ref()?.precision()?.unit();
    let (worked, printed) = (link.left.value.as_ref().ok()?, middle(link.right)?);
    let units = middle(link.left)? / &unit;
    let holds = match evidence.rounding().or(is_hedged(suspect).then_some(Rounding::Nearest))? {
        Rounding::Nearest => evidence.precision().is_none() && rounds_to(worked, &printed, &unit)?,
        Rounding::Up => units.ceil() * unit == printed,
        Rounding::Down => units.floor() * unit == printed,
    };
    Some(holds && link.relation.equates())
}

/// A decimal is exact unless something shows that it is not: its many places, a hedge, its being
/// printed earlier as an approximation, or its having too few places to hold the side before it.
fn has_rounded_working(suspect: &Suspect) -> Option<bool> {
    let Suspect { link, evidence, .. } = suspect;
    (link.relation.equates() && evidence.precision().is_none()).then_some(())?;
    let text = &evidence.document.text;
    let (left, right) = (middle(link.left)?, middle(link.right)?);
    let is_said = is_hedged(suspect) || evidence.rounding().is_some();
    // In a ≈ b, the rounding of a bare a is that of the working before it.
    let is_bare = link.left.expr.as_ref()?.precision().is_some();
    let working = match link.chain.sides[..link.index].last() {
        Some(earlier) if is_bare && link.relation == Relation::About => earlier,
        _ if is_bare => return None,
        _ => link.left,
    };
    let before = slack(working, |numeral, at| {
        let range = working.tokens[at].range.clone();
        let is_price =
            text[..range.start].ends_with(CURRENCIES) || text[range.clone()].contains(CURRENCIES);
        let is_shown =
            is_said || -numeral.exponent >= TABLE_PLACES || evidence.has_approximated(&text[range]);
        is_shown && !is_price && (&numeral.value / numeral.unit()).abs() >= whole(10)
    })?;
    let is_too_short = |unit: Rational| !(&left / unit).is_integer();
    let after = match link.right.expr.as_ref()?.precision() {
        Some(_) if before.is_zero() => return None,
        Some(result) if result.decimal || is_too_short(result.unit()) => result.unit() / whole(2),
        _ => slack(link.right, |numeral, _| {
            is_too_short(numeral.unit()) && (&numeral.value / numeral.unit()).abs() >= whole(10)
        })?,
    };
    Some((left - right).abs() <= before + after)
}

/// How far a side moves in all, as each rounded decimal in turn moves by half its last place.
fn slack(side: &Side, is_rounded: impl Fn(&Numeral, usize) -> bool) -> Option<Rational> {
    let (value, mut slack) = (middle(side)?, Rational::zero());
    let decimals = side.tokens.iter().enumerate().filter(|(at, token)| {
        matches!(&token.kind, Kind::Numeral(n) if n.decimal && !n.cut && is_rounded(n, *at))
    });
    for (count, (i, _)) in decimals.enumerate() {
        let moved = |halves: i32| {
            let moved = value_of(&with_numeral_moved(&side.tokens, i, halves))?;
            Some((moved.bounds().middle() - &value).abs())
        };
        (count < MOST_DECIMALS).then_some(())?;
        slack += moved(1).max(moved(-1)).unwrap_or_default();
    }
    Some(slack)
}

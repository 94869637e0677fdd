//! A value with ±, and the two ends or the shorter form that it is said to come to.

use itertools::Itertools;
use num_traits::Zero;

use super::{How, Rule};
use crate::arithmetic::chain::{Chain, Link};
use crate::arithmetic::evaluate::value_of;
use crate::arithmetic::lists::{self, items};
use crate::arithmetic::rounding::{gap, in_decimals, is_within, size, with_numeral_moved};
use crate::arithmetic::{Finding, Passage};
use crate::document::Block;
use crate::exact::{Number, Rational, ratio, whole};
use crate::notation::{Kind, Precision, Reading, Relation, Token, outermost, parse};

pub const RULE: Rule =
    Rule { name: "interval", example: r"$5 \pm 2 \times 1.5 = (2, 8)$", how: How::Passage(find) };

const ARROWS: [&str; 4] = ["→", "⟶", "⇒", "⟹"];
const PLUS_OR_MINUS: Kind = Kind::Sign('±');
/// A side is worked out again for each decimal in it.
const MOST_TOKENS: usize = 80;

fn find(passage: &Passage) -> Vec<Finding> {
    let text = &passage.document.text;
    let respelled = |token: &Token| match (&token.kind, &text[token.range.clone()]) {
        (Kind::Unknown, "±") => Token { kind: PLUS_OR_MINUS, ..token.clone() },
        (_, sign) if ARROWS.contains(&sign) => {
            Token { kind: Kind::Relation(Relation::About), ..token.clone() }
        }
        _ => token.clone(),
    };
    let mut findings = Vec::new();
    for block in passage.blocks.iter().filter(|block| text[block.range.clone()].contains('±')) {
        lists::runs(passage, block, |run| {
            for chain in Chain::all_in(&run.iter().map(respelled).collect_vec()) {
                findings.extend(chain.links().filter_map(|link| judge(passage, block, &link)));
            }
        });
    }
    findings
}

/// The values with minus and with plus. Several signs may be errors that add in quadrature.
fn ends(tokens: &[Token]) -> Option<[Number; 2]> {
    let at = tokens.iter().positions(|token| token.kind == PLUS_OR_MINUS).exactly_one().ok()?;
    (tokens.len() <= MOST_TOKENS).then_some(())?;
    let [low, high] = ['-', '+'].map(|sign| {
        let mut tokens = tokens.to_vec();
        tokens[at].kind = Kind::Sign(sign);
        value_of(&tokens)
    });
    in_order([low?, high?])
}

fn in_order([a, b]: [Number; 2]) -> Option<[Number; 2]> {
    Some(if a.compare(&b)?.is_le() { [a, b] } else { [b, a] })
}

/// How far the ends may move, if each decimal was rounded.
fn slack_in_ends(tokens: &[Token]) -> Option<Number> {
    let exact = ends(tokens)?;
    let mut slack = Number::from(0);
    let is_decimal = |token: &Token| matches!(&token.kind, Kind::Numeral(n) if n.decimal);
    for i in tokens.iter().positions(is_decimal) {
        let mut most = Rational::zero();
        for moved in [-1, 1].map(|halves| ends(&with_numeral_moved(tokens, i, halves))) {
            for (moved, exact) in moved?.iter().zip(&exact) {
                most = most.max(gap(moved, exact));
            }
        }
        slack = slack + most;
    }
    Some(slack)
}

fn judge(passage: &Passage, block: &Block, link: &Link) -> Option<Finding> {
    let text = &passage.document.text;
    link.relation.equates().then_some(())?;
    let (left, right) = (&link.left.tokens[..], &link.right.tokens[..]);
    let [low, high] = ends(left)?;
    let sign = outermost(right).find(|(_, kind)| **kind == PLUS_OR_MINUS).map(|(at, _)| at);
    let (parts, mut worked) = match (sign, right) {
        (Some(at), _) => {
            let halves = [&high + &low, &low * -1 + &high].map(|twice| twice * ratio(1, 2));
            ends(right)?;
            (vec![&right[..at], &right[at + 1..]], halves)
        }
        (None, [open, inside @ .., close])
            if matches!(open.kind, Kind::Sign('(' | '[')) && close.kind.nesting() < 0 =>
        {
            (items(text, inside)?, [low, high])
        }
        _ => return None,
    };
    let [first, second] = parts[..] else { return None };
    let printed = [value_of(first)?, value_of(second)?];
    if sign.is_none() && printed[0].compare(&printed[1])?.is_gt() {
        worked.swap(0, 1);
    }
    let precisions = [first, second].map(|part| parse(part, Reading::Usual)?.precision());
    let is_hedged = link.relation == Relation::About;
    let fits = |i: usize| {
        let rounded = precisions[i].filter(|precision| precision.decimal || is_hedged);
        let half = rounded.map_or(whole(0), |precision| precision.unit() * ratio(1, 2));
        is_within(&worked[i], &printed[i], &half.into())
    };
    let holds = fits(0)? && fits(1)?;
    if !holds {
        let slack = slack_in_ends(left)? + slack_in_ends(right).unwrap_or(0.into());
        let is_exact = !is_hedged && left.iter().all(is_whole_working);
        let is_near = |i: usize| {
            let rough = |precision: Precision| whole(10).pow(precision.rough_exponent);
            let unit = precisions[i].filter(|precision| precision.decimal || !is_exact);
            let unit = Number::from(unit.map_or(whole(0), rough));
            is_within(&worked[i], &printed[i], &(unit + &slack))
        };
        let near = [is_near(0)?, is_near(1)?];
        // After an arrow, a pair that is nowhere near may be a point, or in other units.
        let is_arrow = !text[link.left.range.end..link.right.range.start].contains(['=', '≈']);
        let width = size(&(&worked[0] * -1 + &worked[1]))? * ratio(1, 4);
        let is_close = |i: usize| is_within(&worked[i], &printed[i], &width) == Some(true);
        let is_other = is_arrow && !is_close(0) && !is_close(1);
        (near != [true; 2] && !is_other && !has_another_reading(link, sign)).then_some(())?;
    }
    let finest = precisions.iter().flatten().map(|precision| -precision.exponent).max();
    let [a, b] = worked.map(|end| in_decimals(&end, finest.unwrap_or(0).clamp(0, 30) as u32 + 2));
    let shown = if sign.is_some() { format!("{a} ± {b}") } else { format!("({a}, {b})") };
    let note = format!("the left side comes to {shown}");
    Some(passage.finding(block, link.range(), holds, shown, note))
}

fn is_whole_working(token: &Token) -> bool {
    match &token.kind {
        Kind::Numeral(numeral) => !numeral.decimal,
        kind => matches!(kind, Kind::Sign('±' | '+' | '-' | '×' | '(' | ')')),
    }
}

/// A percentage may be of the centre, an error within a bracket may be carried through to first
/// order, and two bare measurements are only being compared.
fn has_another_reading(link: &Link, sign: Option<usize>) -> bool {
    let (left, right) = (&link.left.tokens, &link.right.tokens);
    let has = |sign: char| left.iter().chain(right).any(|token| token.kind == Kind::Sign(sign));
    let is_enclosed = outermost(left).all(|(_, kind)| *kind != PLUS_OR_MINUS);
    has('%') || sign.is_some() && (is_enclosed || left.len() == 3 && right.len() == 3)
}

//! Deals with a false relation between pairs, matrices or intervals: tells whether it may mean
//! something else, and finds the entry that is wrong.

use std::ops::Range;

use crate::arithmetic::allowances::FalseRelation;
use crate::arithmetic::chain::Link;
use crate::arithmetic::clause::Clause;
use crate::arithmetic::context::Context;
use crate::arithmetic::decide::entries;
use crate::arithmetic::evaluate::Convention;
use crate::arithmetic::rounding::gap;
use crate::arithmetic::value::{Evaluated, Shape};
use crate::arithmetic::{Decision, Grounds, Rule, Ruling};
use crate::exact::whole;
use crate::notation::{Expr, Function, Token, has_any, letters};

/// Whether a clause defines an operation on pairs, as in (a, b)(c, d) = (ac, ad + b).
pub fn defines_pairs(context: &Context, clause: &Clause) -> bool {
    let is_pair = |it: &&Expr| it.is(|f| f == Function::Tuple) && !letters([*it]).is_empty();
    let has_pairs =
        clause.side(0).is_some_and(|side| side.children().iter().filter(is_pair).count() > 1);
    has_pairs
        && clause.is_relation()
        && has_any(context.evidence(&clause.range).earlier(), "define defined")
}

pub fn may_mean_more(context: &Context, relation: &FalseRelation) -> bool {
    let FalseRelation { link, statement, evidence, .. } = relation;
    let Ok(values) = statement.both() else { return false };
    if values.iter().any(|value| value.shape == Shape::Either) {
        return is_other_interval(relation, values) || statement.holds_loosely();
    }
    let is_lone_pair =
        |side: &&Expr| matches!(side, Expr::Apply(Function::Tuple, pair) if pair.len() == 2);
    let is_permutation = |i: usize| {
        entries(statement.sides[i]).is_some()
            && values[i].shape != Shape::Tuple
            && values[i].is_shuffle()
    };
    // In (12, 18) = 2(6, 8) = 6, the pairs are gcds.
    let comes_to_number = || link.chain.sides.iter().take(100).any(|side| side.number().is_some());
    statement.has(Expr::has_array)
        && (statement.sides.iter().all(is_lone_pair)
            || (0..2).any(is_permutation)
            || values[0].shape == Shape::Tuple && comes_to_number()
            || context.redefines_pairs
            || evidence.may_have_other_pairs()
            || statement.under(Convention::Binomials).holds()
            || statement.holds_loosely())
}

/// A percentage may be of the centre, an error may be carried through to first order, and two bare
/// measurements are only being compared. After an arrow, a pair that is nowhere near may be a point.
fn is_other_interval(
    FalseRelation { link, statement, evidence, .. }: &FalseRelation,
    [left, right]: [&Evaluated; 2],
) -> bool {
    let has_sign = |expr: &Expr| expr.has(|function| function == Function::PlusOrMinus);
    let is_curved = |expr: &Expr| {
        (matches!(expr, Expr::Power(_)) || expr.is(|f| f == Function::Root)) && has_sign(expr)
    };
    let sign = evidence.document.text.get(link.left.range.end..link.right.range.start);
    let width = gap(&left.entries[0], &left.entries[1]);
    let is_far = left.entries.iter().zip(&right.entries).all(|(a, b)| gap(a, b) * whole(4) > width);
    statement.has(|expr| expr.is(|function| function == Function::Percent))
        || left.shape == right.shape
            && (statement.has(is_curved) || statement.sides.iter().all(|it| entries(it).is_some()))
        || is_far && !sign.is_some_and(|sign| sign.contains(['=', '≈']))
}

/// The first wrong entry of a vector or a matrix that is printed as a result.
pub fn wrong_entry(link: Link, ruling: &Ruling) -> Option<Range<usize>> {
    let Ruling::Decided(Decision { rule: Rule::Vectors, grounds, .. }, _) = ruling else {
        return None;
    };
    let Grounds::Entries { is_left, wrong: Some(wrong) } = *grounds else { return None };
    let printed = if is_left { link.right } else { link.left };
    let cells = printed.tokens.split(|token| token.kind.is_sign(",&;⟦⟧"));
    let places: Vec<_> = cells
        .filter_map(|cell| {
            let is_inked = |token: &&Token| !token.range.is_empty() && !token.kind.is_sign("()[]");
            let mut inked = cell.iter().filter(is_inked).map(|token| token.range.clone());
            let first = inked.next()?;
            Some(first.start..inked.next_back().unwrap_or(first).end)
        })
        .collect();
    let are_all_found = places.len() == entries(printed.expr.as_ref()?)?.len();
    places.into_iter().nth(wrong).filter(|_| are_all_found)
}

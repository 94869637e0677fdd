//! Identities of polynomials and of their fractions, decided by expanding both sides.
//!
//! Any other equation is a condition on its letters, and neither true nor false. So one that fails
//! is wrong only if it is plainly meant as an identity.

use std::collections::BTreeSet;

use num_traits::Signed;

use crate::arithmetic::chain::Link;
use crate::arithmetic::context::Context;
use crate::arithmetic::decide::Statement;
use crate::arithmetic::evidence::may_be_other_numbers;
use crate::arithmetic::polynomial::{Monomial, Polynomial, expand, written};
use crate::arithmetic::sentence::introduction;
use crate::arithmetic::{Decision, Grounds, Rule};
use crate::notation::{Class, Expr, Relation, has_any, letters};

/// In bytes, each way.
const NEAR: usize = 1000;

pub fn decide(context: &Context, link: Link, statement: &Statement) -> Option<Decision> {
    let sides @ [left, _] = statement.sides;
    // Without a sum there is nothing to expand, and AB = BA is probably about matrices.
    let has_sum = sides.iter().any(|side| side.has_sum());
    let is_identity = link.relation == Relation::Equal && statement.modulus.is_none() && has_sum;
    let ([[a, below_a], [b, below_b]], difference) = is_identity.then(|| expand(sides))??;
    let (holds, evidence) = (difference.is_empty(), || context.evidence(&link.range()));
    if !sides.iter().any(|side| divides_by_letter(side)) {
        let is_left = has_brackets(left) || is_collecting(sides, [&a, &b]);
        let [worked, printed] = if is_left { [&a, &b] } else { [&b, &a] };
        let is_meant = holds
            || is_slip(sides, [&a, &b], [worked, printed])
                && !evidence().sentence.has(Class::Solving);
        return is_meant
            .then(|| Decision::new(Rule::Identity, holds, written(worked), Grounds::Expanded));
    }
    let is_meant = || {
        let (evidence, lead) = (evidence(), introduction(context.document, link.range().start));
        let (before, near) = (&evidence.sentence.before, evidence.near(NEAR));
        let is_sum =
            |side: &&Expr| side.terms().len() > 1 && side.terms().iter().all(divides_by_letter);
        let is_split = sides.into_iter().filter(is_sum).count() == 1 && below_a == below_b;
        let is_solving = |text: &str| {
            Class::Solving.is_in(text) || has_any(text, "value values if when suppose assume such")
        };
        (Class::Rewriting.is_in(before)
            || is_split
                && (Class::Yielding.is_in(before)
                    || has_any(before, "note write written since because")))
            && letters([sides[0]]) == letters([sides[1]])
            && !(is_solving(near)
                || may_be_other_numbers(near)
                || lead.is_some_and(|it| is_solving(&it)))
    };
    let computed = if holds { "the same function" } else { "different functions" };
    (holds || !context.solves && is_meant())
        .then(|| Decision::new(Rule::RationalIdentity, holds, computed, Grounds::Expanded))
}

fn divides_by_letter(expr: &Expr) -> bool {
    expr.any(&|expr| matches!(expr, Expr::Quotient(parts) if !letters([&parts[1]]).is_empty()))
}

/// Whether some sum is multiplied or raised to a power.
fn has_brackets(side: &Expr) -> bool {
    side.any(&|expr| {
        matches!(expr, Expr::Product(..) | Expr::Power(_) | Expr::Call(..))
            && expr.children().iter().any(Expr::has_sum)
    })
}

/// How many terms with letters a side has to spare, if it only waits to be collected.
fn spare_terms(side: &Expr, collected: &Polynomial) -> usize {
    let written = side.terms().iter().filter(|term| !letters([*term]).is_empty()).count();
    written.saturating_sub(collected.keys().filter(|monomial| !monomial.is_empty()).count())
}

fn is_collecting([left, right]: [&Expr; 2], [a, b]: [&Polynomial; 2]) -> bool {
    !has_brackets(left) && spare_terms(left, a) > 0 && right.terms().len() == b.len()
}

/// An expansion with brackets on one side only, and all but one term right, or the same powers with
/// half of their coefficients right. Or terms that are collected, with one wrong.
fn is_slip(
    sides: [&Expr; 2],
    [a, b]: [&Polynomial; 2],
    [worked, printed]: [&Polynomial; 2],
) -> bool {
    let shared = a.iter().filter(|(monomial, it)| b.get(*monomial) == Some(it)).count();
    let (terms, are_alike) = (a.len().max(b.len()), a.keys().eq(b.keys()));
    let degree = |it: &Polynomial| it.keys().map(|monomial| monomial.values().sum::<u32>()).max();
    let [own, other] = [a, b].map(|it| it.keys().flat_map(Monomial::keys).collect::<BTreeSet<_>>());
    let is_expanding = has_brackets(sides[0]) != has_brackets(sides[1])
        && degree(worked) >= Some(2)
        && own == other;
    let has_one_slip = shared + 1 == terms || are_alike && 2 * shared >= terms;
    // Nobody sets a cubic equal to another with one of its coefficients, to be solved.
    let is_long =
        degree(worked) >= Some(3) && degree(worked) == degree(printed) && printed.len() >= 3;
    let has_wrong_sign =
        terms == 2 && are_alike && a.values().zip(b.values()).all(|(x, y)| x.abs() == y.abs());
    // If only the constants differ, it is no equation that could be solved.
    let is_impossible = a.get(&Monomial::new()) != b.get(&Monomial::new());
    let is_miscollected = is_collecting(sides, [a, b])
        && !has_brackets(sides[1])
        && are_alike
        && shared + 1 == terms
        && (is_impossible || spare_terms(sides[0], a) > 1);
    let has_no_root =
        a.iter().filter(|it| !it.0.is_empty()).eq(b.iter().filter(|it| !it.0.is_empty()))
            && !own.is_empty();
    shared >= 1
        && (is_miscollected
            || has_no_root && has_brackets(sides[0]) && !has_brackets(sides[1])
            || is_expanding && (has_one_slip && shared >= 2 || has_wrong_sign || is_long))
}

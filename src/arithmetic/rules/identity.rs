//! Polynomial identities, decided by expanding both sides.

use std::collections::BTreeSet;

use num_traits::Signed;

use super::{Decision, How, Rule, Statement, Working};
use crate::arithmetic::evaluate::Stop;
use crate::arithmetic::polynomial::{Expander, Monomial, Polynomial, written};
use crate::notation::{Expr, Relation, letters};

pub const RULE: Rule =
    Rule { name: "identity", example: "$(x+1)^2 = x^2 + 2x + 1$", how: How::Link(decide) };

fn decide(statement: &Statement) -> Result<Option<Decision>, Stop> {
    let Statement { sides: [left, right], relation, modulus } = statement;
    let applies = *relation == Relation::Equal
        && modulus.is_none()
        && left.value.is_err()
        && right.value.is_err();
    Ok(applies.then(|| expand_both(left.expr, right.expr)).flatten())
}

/// Decides `left = right` if it is an identity, or plainly meant as one. Any other equation is a
/// condition on its variables, and neither true nor false.
fn expand_both(left: &Expr, right: &Expr) -> Option<Decision> {
    // Without a sum there is nothing to expand, and AB = BA is probably about matrices.
    if ![left, right].iter().any(|side| side.has_sum()) {
        return None;
    }
    let mut expander = Expander::new([left, right]);
    let (a, b) = (expander.expand(left)?, expander.expand(right)?);
    // How many terms with letters a side has to spare, if it only waits to be collected.
    let spare = |side: &Expr, collected: &Polynomial| {
        let Expr::Sum(terms) = side else { return 0 };
        let written = terms.iter().filter(|term| !letters([*term]).is_empty()).count();
        written.saturating_sub(collected.keys().filter(|monomial| !monomial.is_empty()).count())
    };
    let is_collecting =
        !has_brackets(left) && spare(left, &a) > 0 && right.children().len() == b.len();
    let [worked, printed] = if has_brackets(left) || is_collecting { [&a, &b] } else { [&b, &a] };
    let computed = written(worked);
    if a == b {
        return Some(Decision { holds: true, computed, working: Working::Expanded });
    }

    // An expansion with a slip in it: brackets on one side only, and all but one term right, or
    // the same powers with at least half of their coefficients right.
    let shared =
        a.iter().filter(|(monomial, coefficient)| b.get(*monomial) == Some(coefficient)).count();
    let terms = a.len().max(b.len());
    let one_slip = shared + 1 == terms || a.keys().eq(b.keys()) && 2 * shared >= terms;
    let variables = |polynomial: &Polynomial| -> BTreeSet<String> {
        polynomial.keys().flat_map(Monomial::keys).map(|name| name.to_string()).collect()
    };
    let degree = |polynomial: &Polynomial| {
        polynomial.keys().map(|monomial| monomial.values().sum::<u32>()).max()
    };
    let curved = degree(worked) >= Some(2);
    // Nobody sets a cubic equal to another with one of its coefficients, to be solved.
    let long = degree(worked) >= Some(3) && degree(worked) == degree(printed) && printed.len() >= 3;
    let sign_slip = a.len() == 2
        && a.keys().eq(b.keys())
        && a.values().zip(b.values()).all(|(x, y)| x.abs() == y.abs());
    let meant = has_brackets(left) != has_brackets(right)
        && curved
        && variables(worked) == variables(printed);
    let is_misexpanded = meant && (one_slip && shared >= 2 || (sign_slip || long) && shared >= 1);
    // If only the constants differ, it is no equation that could be solved.
    let is_impossible = a.get(&Monomial::new()) != b.get(&Monomial::new());
    let is_miscollected = is_collecting
        && !has_brackets(right)
        && a.keys().eq(b.keys())
        && (shared >= 1 && shared + 1 == terms)
        && (is_impossible || spare(left, &a) > 1);
    let decision = Decision { holds: false, computed, working: Working::Expanded };
    (is_misexpanded || is_miscollected).then_some(decision)
}

/// Whether some sum is multiplied or raised to a power.
fn has_brackets(side: &Expr) -> bool {
    side.any(&|expr| {
        matches!(expr, Expr::Product(_) | Expr::Power(_) | Expr::Call(..))
            && expr.children().iter().any(|child| child.has_sum())
    })
}

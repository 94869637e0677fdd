//! Checks the stated solutions of an equation or a system, by putting them in.

use std::ops::Range;

use itertools::Itertools;

use crate::arithmetic::clause::{ARROWS, Clause};
use crate::arithmetic::context::Context;
use crate::arithmetic::evaluate::number_of;
use crate::arithmetic::substitution::Meanings;
use crate::arithmetic::{Decision, Grounds, Outcome, Rule, Ruling};
use crate::exact::whole;
use crate::notation::{
    Class, Expr, Function, Relation, has_any, has_only, is_among, letters, words,
};

const NAMES: &str = "solution solutions root roots";
const FILLING: &str = "has have is are the a an its their whose which with two three four one \
    unique only single double real distinct exactly namely by at given so hence thus gives \
    yields we get obtain and solved satisfied solving";
const LONGEST_LIST: usize = 8;

pub fn find(context: &Context, clauses: &[Clause]) -> Vec<Outcome> {
    let is_listed = |_: &Clause, next: &Clause| {
        has_only(next.before, "and or")
            && !next.before.contains(|c| ".;:".contains(c) || ARROWS.contains(&c))
    };
    let lists = clauses.chunk_by(is_listed).tuple_windows();
    lists.filter_map(|(system, roots)| judge(context, system, roots)).flatten().collect()
}

/// Whether the words offer some clauses as solutions, and if so whether they call them that, and
/// whether they say nothing else.
fn are_offered(
    context: &Context,
    system: &[Clause],
    roots: &[Clause],
    unknowns: usize,
) -> Option<(bool, bool)> {
    let link = roots[0].before;
    let is_plain = words(link).all(|word| is_among(word, NAMES) || is_among(word, FILLING));
    let yields =
        Class::Yielding.is_in(link) && !link.contains(['.', ';']) && roots[0].is_relation();
    let lead = (is_plain || yields).then(|| context.evidence(&system[0].range).sentence.before)?;
    let says = |list: &str| has_any(link, list) || has_any(&lead, list) && !link.contains('.');
    let is_named = says(NAMES) || says("solved satisfied solving");
    // A bare number is a root only if it is called one, and printed in figures.
    let is_root = roots[0].is_relation()
        || says(NAMES)
            && (!link.contains('.') || has_any(link, "is are"))
            && context.text(&roots[0].range).contains(char::is_numeric);
    let is_choice = roots.len() > 1
        && unknowns == 1
        && roots.iter().all(Clause::is_relation)
        && (link.contains(ARROWS) || Class::Therefore.is_in(link) || has_any(link, "gives yields"));
    let is_about_roots = has_any(&lead, "sum product number difference no not mean average many");
    let is_system = system.len() == 1
        || unknowns > 1 && !system[1..].iter().any(|row| has_any(row.before, "or"));
    (is_root
        && (is_named || is_choice)
        && !is_about_roots
        && is_system
        && roots.last()?.is_complete())
    .then_some((is_named, is_plain))
}

fn judge(context: &Context, system: &[Clause], roots: &[Clause]) -> Option<Vec<Outcome>> {
    let equations: Vec<[&Expr; 2]> = system.iter().map(Clause::equation).collect::<Option<_>>()?;
    let is_given = |[left, right]: &[&Expr; 2]| {
        matches!(left, Expr::Variable(_)) && letters([*right]).is_empty()
    };
    let unknowns = letters(equations.iter().flatten().copied()).into_iter().collect_vec();
    if system.len().max(roots.len()) > LONGEST_LIST
        || unknowns.is_empty()
        || equations.iter().all(is_given)
    {
        return None;
    }
    let (is_named, is_plain) = are_offered(context, system, roots, unknowns.len())?;
    let outcomes = solutions(roots, &unknowns)?.into_iter().filter_map(|(range, mut values)| {
        let mut decision = Decision::new(Rule::Equation, true, "a solution", Grounds::Root(None));
        for (sign, sides) in [1, -1].into_iter().cartesian_product(&equations) {
            values.set("±", Expr::Exact(whole(sign)));
            let [left, right] =
                [number_of(&values.fill(sides[0])?)?, number_of(&values.fill(sides[1])?)?];
            if left.compare(&right)?.is_ne() {
                decision = Decision::new(
                    Rule::Equation,
                    false,
                    left,
                    Grounds::Root(Some(right.to_string())),
                );
            }
        }
        // A rounded root does not satisfy its equation, and squaring brings in false ones.
        let is_unsure = !is_plain
            || values.0.values().any(|meaning| meaning.body.has_decimal())
            || !is_named
                && equations.iter().flatten().any(|side| side.has(|it| it == Function::Root));
        Some(if is_unsure && !decision.holds {
            Outcome::new(range, Ruling::UNKNOWN)
        } else {
            context.outcome(range, decision)
        })
    });
    Some(outcomes.collect())
}

/// Each solution with its place.
fn solutions(roots: &[Clause], unknowns: &[&str]) -> Option<Vec<(Range<usize>, Meanings)>> {
    let (mut found, mut start, mut values) = (Vec::new(), None, Meanings::default());
    // The roots for x may be called x₁ and x₂.
    let name = |expr: &Expr| {
        let Expr::Variable(name) = expr else { return None };
        unknowns.iter().copied().find(|it| *it == &**name || name.starts_with(&format!("{it}_")))
    };
    for root in roots {
        let names: Vec<&str> = match root.chain.relations.iter().all(|it| *it == Relation::Equal) {
            true if root.is_relation() => {
                members(root.side(0)?).iter().map(name).collect::<Option<_>>()?
            }
            true if unknowns.len() == 1 || unknowns == ["x", "y"] => unknowns.to_vec(),
            _ => return None,
        };
        let numbers = Some(members(root.side(root.is_relation().into())?))
            .filter(|it| it.len() == names.len())?;
        for (name, value) in names.into_iter().zip(numbers) {
            if !letters([value]).is_empty() || values.0.contains_key(name) {
                return None;
            }
            values.set(name, value.clone());
        }
        start.get_or_insert(root.range.start);
        if values.0.len() == unknowns.len() {
            found.push((start.take()?..root.range.end, std::mem::take(&mut values)));
        }
    }
    Some(found)
}

/// The members of a tuple, or else the whole.
fn members(expr: &Expr) -> &[Expr] {
    if let Expr::Apply(Function::Tuple, members) = expr {
        members
    } else {
        std::slice::from_ref(expr)
    }
}

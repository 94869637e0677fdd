//! Checks an equation that is solved step by step, down to a last line such as x = 6.

use itertools::Itertools;

use crate::arithmetic::clause::{ARROWS, Clause};
use crate::arithmetic::context::Context;
use crate::arithmetic::decide::Statement;
use crate::arithmetic::polynomial::{Monomial, expand};
use crate::arithmetic::substitution::Meanings;
use crate::arithmetic::{Decision, Grounds, Outcome, Rule, WhyUnread};
use crate::document::{Content, GridKind, Shape};
use crate::exact::{Rational, ratio, whole};
use crate::notation::{Class, Expr, has_any, has_only, is_among, letters, words};

const THEREFORE: &str = "so hence thus therefore gives giving which and we get";

pub fn find(context: &Context, clauses: &[Clause]) -> Vec<Outcome> {
    let relations = clauses.iter().filter(|clause| clause.is_relation()).collect_vec();
    let between =
        |a: &Clause, b: &Clause| context.text(&(a.range.end..b.range.start.max(a.range.end)));
    let follows = |a: &Clause, b: &Clause| {
        let text = between(a, b);
        let is_bare = has_only(text, THEREFORE) && !text.contains('.');
        b.starts_row && !has_any(text, "or and if for when")
            || is_bare && (text.contains(ARROWS) || text.contains("=>"))
            || is_bare && has_any(text, "so hence thus therefore gives giving")
            || is_bare && has_any(text, "and") && text.contains(',') && is_simpler(a, b)
            || is_bare
                && text.contains(',')
                && answer(b).is_some()
                && words(a.before).next_back().is_some_and(|it| is_among(it, "since from"))
            || text.trim() == ", or" && answer(b).is_none() && is_simpler(a, b)
    };
    // Equations side by side belong together, so that the group fails as a whole.
    let is_joined = |a: &&Clause, b: &&Clause| {
        let text = between(a, b);
        follows(a, b) || has_only(text, "or") && !text.contains('.')
    };
    // Other unknowns may have been put in on the way.
    let unknowns = |row: &&Clause| letters(row.chain.sides.iter().flat_map(|it| &it.expr)).len();
    let groups = relations
        .chunk_by(is_joined)
        .filter_map(|rows| rows.rsplit(|row| unknowns(row) > 1).next());
    let steps = groups.filter(|rows| rows.iter().tuple_windows().all(|(a, b)| follows(a, b)));
    steps.filter_map(|rows| judge(context, rows)).flatten().collect()
}

/// Whether one linear equation is plainly made from another: it has fewer terms, and one of its
/// sides is a side or a term of the other.
fn is_simpler(above: &Clause, row: &Clause) -> bool {
    let (Some(old), Some(new)) = (above.equation(), row.equation()) else { return false };
    let [before, after] = [old, new].map(|[left, right]| left.terms().len() + right.terms().len());
    let is_kept = |side: &&Expr| old.iter().any(|old| old == side || old.terms().contains(side));
    after < before && new.iter().any(is_kept) && solve(above).is_some() && solve(row).is_some()
}

/// Whether some rows lead from an equation towards its solution, and are no list or system.
fn are_steps(context: &Context, rows: &[&Clause]) -> bool {
    let [first, .., last] = rows else { return false };
    let is_cases = context.document.inset_at(first.range.start).is_some_and(|inset| {
        matches!(&inset.content, Content::Formula { maths, .. } if maths.iter().any(|it| matches!(it.shape, Shape::Grid(GridKind::Cases, _))))
    });
    let simplifies = || rows.iter().tuple_windows().all(|(a, b)| !b.starts_row && is_simpler(a, b));
    rows.iter().all(|row| row.equates() && row.side(0).and(row.side(1)).is_some())
        && answer(first).is_none()
        && (answer(last).is_some() || simplifies())
        && rows.iter().filter(|row| answer(row).is_some_and(Expr::is_literal)).count() <= 2
        && !(is_cases || first.before.trim_end().ends_with('{'))
        && !Class::Listing.is_in(&context.evidence(&first.range).sentence.before)
}

fn judge(context: &Context, rows: &[&Clause]) -> Option<Vec<Outcome>> {
    let sides = || rows.iter().flat_map(|row| [row.side(0), row.side(1)]).flatten();
    let unknown =
        letters(sides()).into_iter().exactly_one().ok().filter(|_| are_steps(context, rows))?;
    let (last, is_rounded) = (rows.last()?, sides().any(Expr::has_decimal));
    let steps = rows.iter().tuple_windows().filter_map(|(above, row)| {
        let range = row.range.start..row.chain.sides[1].range.end;
        let Some(root) = solve(above).filter(|_| solve(row).is_some() || answer(row).is_some())
        else {
            // With several roots, a step may rightly drop some, but it may not bring one in.
            expand([above.side(0)?, above.side(1)?])?;
            let is_new = satisfies(row, unknown, answer(last)?)?
                && !satisfies(above, unknown, answer(last)?)?;
            let decision = Decision::new(Rule::Equation, false, "no solution", Grounds::NewRoot);
            return (is_new && !is_rounded && last.is_complete())
                .then(|| context.outcome(range, decision));
        };
        let (exact, grounds) = (Expr::Exact(root.clone()), Grounds::Step(unknown.to_owned()));
        let decision = match answer(row) {
            Some(printed) => {
                let decision =
                    Statement::new([&exact, printed], row.chain.relations[0], None).decide();
                Decision { rule: Rule::Equation, grounds, ..decision.ok()? }
            }
            None => Decision::new(Rule::Equation, solve(row)? == root, &root, grounds),
        };
        let is_near = |next: Rational| (&next - &root).pow(2) < (next * ratio(1, 100)).pow(2);
        let is_unsure = || is_rounded && solve(row).is_none_or(is_near) || !last.is_complete();
        Some(context.outcome(range, decision).unless(WhyUnread::Unknown, is_unsure))
    });
    Some(steps.collect())
}

fn satisfies(row: &Clause, unknown: &str, value: &Expr) -> Option<bool> {
    let mut values = Meanings::default();
    values.set(unknown, value.clone());
    let [left, right] = [values.fill(row.side(0)?)?, values.fill(row.side(1)?)?];
    Some(Statement::new([&left, &right], row.chain.relations[0], None).decide().ok()?.holds)
}

/// The number in x = 6 or 6 = x.
fn answer<'a>(row: &'a Clause) -> Option<&'a Expr> {
    let ([Expr::Variable(_), value] | [value, Expr::Variable(_)]) = [row.side(0)?, row.side(1)?]
    else {
        return None;
    };
    letters([value]).is_empty().then_some(value)
}

/// The root of an equation that is linear once its denominators are cleared.
fn solve(row: &Clause) -> Option<Rational> {
    let (mut constant, mut slope) = (whole(0), None);
    let (fractions, difference) = expand([row.side(0)?, row.side(1)?])?;
    for (monomial, coefficient) in difference {
        match monomial.values().sum::<u32>() {
            0 => constant = coefficient,
            1 => slope = Some(coefficient),
            _ => return None,
        }
    }
    let root = -constant / slope?;
    let at_root = |(monomial, coefficient): (&Monomial, &Rational)| {
        coefficient * root.pow(monomial.values().sum::<u32>() as i32)
    };
    let is_defined =
        fractions.iter().all(|[_, below]| below.iter().map(at_root).sum::<Rational>() != whole(0));
    is_defined.then_some(root)
}

//! An equation solved step by step, down to a last line such as x = 6.

use itertools::Itertools;

use crate::arithmetic::clause::{ARROWS, Clause, has_shape};
use crate::arithmetic::polynomial::cleared;
use crate::arithmetic::sentence::{has_any, has_only};
use crate::arithmetic::substitution::{Meanings, compare};
use crate::arithmetic::{Finding, Passage};
use crate::document::{Block, Grid, Shape};
use crate::exact::{Number, Rational, ratio, whole};
use crate::notation::{Expr, letters};

const THEREFORE: &str = "so hence thus therefore gives giving which and we get";
/// Words for rows that do not follow from each other.
const LISTING: &str = "system systems simultaneous cases equations lines inconsistent \
    respectively following list match";

pub fn find(passage: &Passage, block: &Block, clauses: &[Clause]) -> Vec<Finding> {
    let relations = clauses.iter().filter(|clause| clause.is_relation()).collect_vec();
    let between = |a: &Clause, b: &Clause| {
        passage.document.text[a.range.end..b.range.start.max(a.range.end)].to_lowercase()
    };
    let follows = |a: &Clause, b: &Clause| {
        let text = between(a, b);
        let is_bare = has_only(&text, THEREFORE) && !text.contains('.');
        b.starts_row && !has_any(&text, "or and if for when")
            || is_bare && (text.contains(ARROWS) || text.contains("=>"))
            || is_bare && has_any(&text, "so hence thus therefore gives giving")
            || is_bare && has_any(&text, "and") && text.contains(',') && is_simpler(a, b)
            || text.trim() == ", or" && answer(b).is_none() && is_simpler(a, b)
    };
    // Equations side by side belong together, so that the group fails as a whole.
    let is_joined = |a: &&Clause, b: &&Clause| {
        let text = between(a, b);
        follows(a, b) || has_only(&text, "or") && !text.contains('.')
    };
    let groups = relations
        .chunk_by(is_joined)
        .filter(|rows| rows.iter().tuple_windows().all(|(a, b)| follows(a, b)));
    groups.filter_map(|rows| judge(passage, block, rows)).flatten().collect()
}

/// Whether one linear equation is plainly made from another: it has fewer terms, and one of its
/// sides is a side or a term of the other.
fn is_simpler(above: &Clause, row: &Clause) -> bool {
    fn terms(side: &Expr) -> &[Expr] {
        if let Expr::Sum(terms) = side { terms } else { std::slice::from_ref(side) }
    }
    let (Some(old), Some(new)) = (above.equation(), row.equation()) else { return false };
    let [before, after] = [old, new].map(|[left, right]| terms(left).len() + terms(right).len());
    let is_kept = |side: &&Expr| old.iter().any(|old| old == side || terms(old).contains(side));
    after < before && new.iter().any(is_kept) && solve(above).is_some() && solve(row).is_some()
}

fn judge(passage: &Passage, block: &Block, rows: &[&Clause]) -> Option<Vec<Finding>> {
    let (first, last) = (rows.first()?, rows.last()?);
    let sides = |row: &&'_ Clause| row.equates() && row.side(0).is_some() && row.side(1).is_some();
    rows.iter().all(sides).then_some(())?;
    let unknown = letters(rows.iter().flat_map(|row| [row.side(0), row.side(1)]).flatten());
    let unknown = unknown.into_iter().exactly_one().ok()?;
    let is_list = has_any(&passage.sentence(block, &first.range).before, LISTING)
        || first.before.trim_end().ends_with('{')
        || passage.document.inset_at(first.range.start).is_some_and(|inset| {
            has_shape(inset, |shape| matches!(shape, Shape::Grid(Grid::Cases, _)))
        });
    let is_stated = |row: &&Clause| answer(row).is_some_and(Expr::is_literal);
    let result = answer(last);
    let is_solving = result.is_some()
        || rows.iter().tuple_windows().all(|(a, b)| !b.starts_row && is_simpler(a, b));
    (is_solving && answer(first).is_none() && !is_list).then_some(())?;
    (rows.iter().filter(|row| is_stated(row)).count() <= 2).then_some(())?;

    let is_rounded =
        rows.iter().any(|row| [0, 1].iter().any(|&i| row.side(i).is_some_and(Expr::has_decimal)));
    let steps = rows.iter().tuple_windows().filter_map(|(above, row)| {
        let range = row.range.start..row.chain.sides[1].range.end;
        let Some(root) = solve(above).filter(|_| solve(row).is_some() || answer(row).is_some())
        else {
            // With several roots, a step may rightly drop some, but it may not bring one in.
            cleared([above.side(0)?, above.side(1)?])?;
            let is_new = satisfies(row, unknown, result?)? && !satisfies(above, unknown, result?)?;
            let note = "the answer does not satisfy the step before".to_owned();
            return (is_new && !is_rounded && last.is_complete())
                .then(|| passage.finding(block, range, false, "no solution".to_owned(), note));
        };
        let (holds, shown) = match answer(row) {
            Some(printed) => {
                let exact = Expr::Exact(root.clone());
                let decision = compare(&exact, row.chain.relations[0], printed)?;
                (decision.holds, decision.computed)
            }
            None => (solve(row)? == root, Number::from(&root).to_string()),
        };
        let is_near = |next: Rational| (&next - &root).pow(2) < (next * ratio(1, 100)).pow(2);
        if !holds && (is_rounded && solve(row).is_none_or(is_near) || !last.is_complete()) {
            return Some(Finding::unsure(range));
        }
        let note = format!("the step before has the solution {unknown} = {shown}");
        Some(passage.finding(block, range, holds, shown, note))
    });
    Some(steps.collect())
}

fn satisfies(row: &Clause, unknown: &str, value: &Expr) -> Option<bool> {
    let mut values = Meanings::default();
    values.set(unknown, value.clone());
    let [left, right] = [values.fill(row.side(0)?)?, values.fill(row.side(1)?)?];
    Some(compare(&left, row.chain.relations[0], &right)?.holds)
}

/// The number in x = 6 or 6 = x.
fn answer(row: &Clause) -> Option<&Expr> {
    let ([Expr::Variable(_), value] | [value, Expr::Variable(_)]) = [row.side(0)?, row.side(1)?]
    else {
        return None;
    };
    letters([value]).is_empty().then_some(value)
}

/// The root of an equation that is linear once its denominators are cleared.
fn solve(row: &Clause) -> Option<Rational> {
    let (mut constant, mut slope) = (whole(0), None);
    for (monomial, coefficient) in cleared([row.side(0)?, row.side(1)?])? {
        match monomial.values().sum::<u32>() {
            0 => constant = coefficient,
            1 => slope = Some(coefficient),
            _ => return None,
        }
    }
    Some(-constant / slope?)
}

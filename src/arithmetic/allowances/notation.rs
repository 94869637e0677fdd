//! Allowances for notation that has another meaning: `2019-20` is a range, and `[7] = [4]` may be of
//! classes.

use std::collections::BTreeSet;

use num_traits::Signed;

use super::FalseRelation;
use crate::arithmetic::chain::{Chain, Link};
use crate::arithmetic::decide::Statement;
use crate::arithmetic::evaluate::{number_of, rational_of};
use crate::exact::{BigInt, whole};
use crate::notation::{
    Class, Expr, Function, Kind, Reading, Relation, Times, parse, with_decimal_commas,
    with_raised_points, words,
};

/// The one number that stands in some brackets.
fn enclosed(expr: &Expr) -> Option<&Expr> {
    let Expr::Apply(Function::Brackets, inner) = expr else { return None };
    inner.first().filter(|inner| inner.is_literal())
}

impl FalseRelation<'_> {
    pub(super) fn holds_with_decimal_commas(&self) -> Option<bool> {
        const REACH: usize = 200;
        let (run, sign) = (self.run, self.link.left.range.end);
        let at = run.partition_point(|token| token.range.start < sign);
        let near = &run[at.saturating_sub(REACH)..run.len().min(at + REACH)];
        let tokens = Some(with_decimal_commas(&self.evidence.document.text, near))
            .filter(|it| it != near)?;
        let is_this = |link: &Link| (link.left.range.end..=link.right.range.start).contains(&sign);
        let holds = |link: Link| link.statement().is_ok_and(|statement| statement.holds());
        Some(Chain::all_in(&tokens).iter().any(|chain| chain.links().filter(is_this).any(holds)))
    }

    /// A whole relation is read one way or the other, never partly each.
    pub(super) fn holds_on_other_reading(&self) -> Option<bool> {
        let (link, usual) = (self.link, self.statement);
        let result = self.equated().map(|(_, result)| result);
        let is_meant = match (&link.left.tokens[..], usual.sides[1]) {
            // 7 = 17 mod 5 may be a congruence.
            (_, Expr::Apply(Function::Remainder, parts)) => {
                link.relation == Relation::Equal
                    && Statement { modulus: Some(&parts[1]), ..usual.clone() }.holds()
            }
            // 200 + 10% = 220, as a calculator has it.
            ([amount, sign, _, percent], _)
                if sign.kind.is_sign("+-") && percent.kind.is_sign("%") =>
            {
                let (amount, (sum, result)) =
                    (rational_of(std::slice::from_ref(amount))?, self.equated()?);
                (sum - &amount + whole(1)) * amount == result
            }
            // In step 1 - 5 × 4 = 20.
            ([_, dash, sum @ ..], _) => {
                dash.kind.is_sign("-")
                    && self.is_numbered()
                    && result.is_some()
                    && rational_of(sum) == result
            }
            _ => false,
        };
        let exclaims = link.left.tokens.last()?.kind.is_sign("!");
        let [left, right] =
            link.sides().map(|side| with_raised_points(&side.tokens, &self.evidence.document.text));
        let left = parse(&left, if exclaims { Reading::Usual } else { Reading::Other });
        let other = left.zip(parse(&right, Reading::Other));
        let differs = |(left, right): &(Expr, Expr)| {
            [Some(left), Some(right)] != link.sides().map(|it| it.expr.as_ref())
        };
        Some(
            is_meant
                || other.filter(differs).is_some_and(|it| {
                    Statement::new([&it.0, &it.1], link.relation, usual.modulus).holds()
                }),
        )
    }

    /// Whether the word before it makes its first number that of a step, a page or the like.
    fn is_numbered(&self) -> bool {
        let before = self.evidence.sentence.before.trim_end();
        self.link.chain.in_prose
            && before.ends_with(char::is_alphabetic)
            && words(before).next_back().is_some_and(|word| Class::Numbered.has(word))
    }

    /// `2019-20` or `ages 5–12`.
    pub(super) fn is_range(&self) -> Option<bool> {
        let [first, dash, last] = &self.link.left.tokens[..] else { return None };
        let (Kind::Numeral(from), Kind::Numeral(to)) = (&first.kind, &last.kind) else {
            return None;
        };
        let is_season = from.digits.len() == 4
            && to.digits.len() > 1
            && (&from.value + whole(1)).to_string().ends_with(&to.digits);
        let is_dash = self.link.chain.in_prose
            && dash.kind.is_sign("-")
            && first.touches(dash)
            && dash.touches(last);
        Some(is_dash && (is_season || from.value < to.value && self.is_numbered()))
    }

    /// The working must be in hundredths already. A bare ratio is not, so 1/4 = 0.25% is a slip.
    pub(super) fn is_in_percentage_points(&self) -> Option<bool> {
        let ([left, right], (points, share)) = (self.statement.sides, self.equated()?);
        let is_hundred = |expr: &Expr| matches!(expr, Expr::Numeral(n) if n.value == whole(100));
        let is_scaled = match left {
            Expr::Quotient(parts) => points.is_integer() || parts[0].any(&is_hundred),
            Expr::Sum(_) => true,
            _ => points.abs() > whole(1) && !left.is_literal() || left.any(&is_hundred),
        };
        Some(right.is(|it| it == Function::Percent) && points == share * whole(100) && is_scaled)
    }

    pub(super) fn is_running_total(&self) -> Option<bool> {
        let [first, _, ..] = &self.link.right.tokens[..] else { return None };
        let next = self.link.chain.link(self.link.index + 1)?.statement().ok()?;
        Some(rational_of(std::slice::from_ref(first))? == self.equated()?.0 && next.holds())
    }

    /// Classes `[7] = [4]`, cycles on both sides, a Legendre symbol `(3/7)`, or a base `101(5)`.
    pub(super) fn brackets_mean_more(&self) -> Option<bool> {
        let sides @ [left, right] = [self.link.left.expr.as_ref()?, self.link.right.expr.as_ref()?];
        let integer = |expr: &Expr| number_of(expr)?.as_integer();
        let is_cycle = |it: &Expr| matches!(enclosed(it), Some(Expr::Numeral(n)) if n.digits.len() > 1 && !n.decimal);
        let is_cycles = |side: &Expr| matches!(side, Expr::Product(cycles, Times::None) if cycles.iter().all(is_cycle));
        let moved = |side: &Expr| -> BTreeSet<char> {
            side.children()
                .iter()
                .filter_map(|it| enclosed(it)?.as_bare())
                .flat_map(|it| it.digits.chars())
                .collect()
        };
        let is_name = |expr: &Expr| enclosed(expr).unwrap_or(expr).as_bare().is_some();
        if sides.into_iter().all(is_name) && enclosed(left).or(enclosed(right)).is_some()
            || sides.into_iter().all(is_cycles) && moved(left).is_superset(&moved(right))
        {
            return Some(true);
        }
        let other = match (left, enclosed(left)) {
            (_, Some(Expr::Quotient(parts))) => {
                let p = integer(&parts[1]).filter(|p| *p > 2.into() && p.bits() < 64)?;
                (integer(&parts[0])?.modpow(&((&p - 1) / 2), &p) + 1) % &p - 1
            }
            (Expr::Product(parts, _), _) if parts.len() == 2 => {
                let base = u32::try_from(integer(enclosed(&parts[1])?)?)
                    .ok()
                    .filter(|it| (2..=36).contains(it))?;
                BigInt::parse_bytes(parts[0].as_bare()?.digits.as_bytes(), base)?
            }
            _ => return None,
        };
        Some(other == integer(right)?)
    }
}

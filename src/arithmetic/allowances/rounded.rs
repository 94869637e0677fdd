//! Allowances for a relation that is false only because its result, or its working, was rounded.

use num_traits::Signed;

use super::FalseRelation;
use crate::arithmetic::evaluate::{evaluate_loosely, number_of};
use crate::arithmetic::evidence::Rounding;
use crate::exact::{Decimal, Interval, Number, ratio, whole};
use crate::notation::{Class, Expr, Function, Kind, Numeral, Relation, words};

/// A decimal with so many places is commonly read from a table or a calculator.
const TABLE_PLACES: u32 = 4;

impl FalseRelation<'_> {
    /// What its sentence says, or a `≈` at this link of its chain or before it.
    fn rounding(&self) -> Option<Rounding> {
        let is_hedged = self.link.chain.relations[..=self.link.index].contains(&Relation::About);
        self.evidence.rounding().or(is_hedged.then_some(Rounding::Nearest))
    }

    pub(super) fn drops_remainder(&self) -> Option<bool> {
        let Expr::Quotient(parts) = self.statement.sides[0] else { return None };
        let (quotient, printed) = self.equated()?;
        let remainder = (&quotient - &printed) * number_of(&parts[1])?.as_rational()?;
        Some(quotient.floor() == printed && self.evidence.leaves(&remainder))
    }

    /// π or a root, for which someone is said to take a close value. 22/7 needs no such word.
    pub(super) fn is_estimate(&self) -> Option<bool> {
        let [constant, value] = self.statement.numbers().ok()?;
        let (constant, value) = (constant.bounds().middle(), value.as_rational()?);
        let is_adopted = words(&self.evidence.sentence.before)
            .rev()
            .take(3)
            .any(|word| Class::Adopting.has(word));
        let is_taken = match self.statement.sides[0] {
            Expr::Apply(Function::Root, parts) => is_adopted && parts[1].is_literal(),
            other => *other == Expr::Pi && (is_adopted || value == ratio(22, 7)),
        };
        Some(
            is_taken
                && self.link.relation.equates()
                && (&constant - value).abs() <= constant / whole(20),
        )
    }

    pub(super) fn is_rounded_as_said(&self) -> Option<bool> {
        let (unit, [worked, printed]) =
            (self.statement.sides[1].precision()?.unit(), self.statement.numbers().ok()?);
        let rounding = self
            .rounding()
            .filter(|it| *it != Rounding::Nearest || self.evidence.precision().is_none())?;
        Some(
            self.link.relation.equates()
                && rounding.gives(worked, &printed.bounds().middle(), &unit)?,
        )
    }

    /// A decimal is exact unless something shows that it is not: its many places, a hedge, its being
    /// printed earlier as an approximation, or its having too few places to hold the side before it.
    pub(super) fn has_rounded_working(&self) -> Option<bool> {
        let Self { link, statement, evidence, .. } = self;
        let [left, right] = statement.sides;
        let exact = statement
            .numbers()
            .ok()
            .filter(|_| statement.equates() && evidence.precision().is_none())?[0];
        // In a ≈ b, the rounding of a bare a is that of the working before it.
        let working = match link.chain.sides[..link.index].last() {
            _ if left.precision().is_none() => left,
            earlier => earlier.filter(|_| link.relation == Relation::About)?.expr.as_ref()?,
        };
        let (is_said, has_price) = (
            self.rounding().is_some(),
            link.tokens().any(|it| matches!(it.kind, Kind::Currency(_))),
        );
        let is_rounded = |numeral: &Numeral| {
            let places = numeral.exponent.unsigned_abs();
            let was_given = |it: Decimal| evidence.has_approximated(&it.to_string());
            numeral.may_be_rounded()
                && !(has_price && places == 2)
                && (is_said
                    || places >= TABLE_PLACES
                    || Decimal::rounded(&numeral.value, places).is_some_and(was_given))
        };
        let is_short = |numeral: &Numeral| !(exact.bounds().middle() / numeral.unit()).is_integer();
        let result = match right.precision() {
            Some(_) if !working.any(&|it| matches!(it, Expr::Numeral(n) if is_rounded(n))) => {
                return None;
            }
            Some(digits) => {
                let is_exact =
                    !digits.decimal && (exact.bounds().middle() / digits.unit()).is_integer();
                let (value, half) = (
                    number_of(right)?.bounds().middle(),
                    digits.unit() * ratio(i32::from(!is_exact), 2),
                );
                Number::from(Interval::between(&value - &half, &value + half)).into()
            }
            None => evaluate_loosely(right, &|it| it.may_be_rounded() && is_short(it))?,
        };
        Some(evaluate_loosely(working, &is_rounded)?.overlaps(&result))
    }
}

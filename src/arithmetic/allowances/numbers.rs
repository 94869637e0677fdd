//! Allowances for a relation that is true in another base, ring or arithmetic.

use std::rc::Rc;

use itertools::Itertools;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::FalseRelation;
use crate::arithmetic::chain::Side;
use crate::arithmetic::evaluate::{number_of, rational_of};
use crate::arithmetic::rounding::fit;
use crate::exact::{BigInt, Rational, whole};
use crate::notation::{Expr, Function, Kind, Token, has_any};

type Operation = fn(u64, u64) -> Option<u64>;

/// The names of each arithmetic, its sum and its product.
const ARITHMETICS: [(&str, Operation, Operation); 4] = [
    ("boolean", |a, b| (a | b < 2).then_some(a | b), |a, b| (a | b < 2).then_some(a & b)),
    ("nim xor", |a, b| Some(a ^ b), |_, _| None),
    ("tropical", |a, b| Some(a.min(b)), u64::checked_add),
    ("tropical", |a, b| Some(a.max(b)), u64::checked_add),
];

fn value_with(expr: &Expr, add: Operation, times: Operation) -> Option<u64> {
    let values = expr.children().iter().map(|part| value_with(part, add, times));
    match expr {
        Expr::Sum(_) | Expr::Apply(Function::Brackets, _) => values.reduce(|a, b| add(a?, b?))?,
        Expr::Product(..) => values.reduce(|a, b| times(a?, b?))?,
        Expr::Numeral(numeral) if !numeral.decimal => numeral.value.to_u64(),
        _ => None,
    }
}

/// The value of a side whose whole numbers are read in another way, unless they have marks.
fn with_digits(side: &Side, read: impl Fn(&str) -> Option<BigInt>) -> Option<Rational> {
    let mut tokens = side.tokens.clone();
    for token in tokens.iter_mut().filter(|_| marks(side).next().is_none()) {
        if let Kind::Numeral(numeral) = &mut token.kind {
            Rc::make_mut(numeral).value =
                whole(read(&numeral.digits).filter(|_| numeral.exponent == 0 && !numeral.recurs)?);
        }
    }
    rational_of(&tokens)
}

/// The bases that are written under a side's numbers.
fn marks(side: &Side) -> impl Iterator<Item = u32> {
    let base = |rest: &[Token]| match &rest.iter().find(|token| token.kind.nesting() == 0)?.kind {
        Kind::Numeral(numeral) => numeral.value.to_u32(),
        _ => None,
    };
    side.tokens.split(|token| token.kind.is_sign("_")).skip(1).filter_map(base)
}

impl FalseRelation<'_> {
    fn holds_with_digits(&self, read: impl Fn(&str) -> Option<BigInt> + Copy) -> bool {
        let [left, right] = self.link.sides().map(|side| with_digits(side, read));
        self.equated().is_some() && left.is_some() && left == right
    }

    fn holds_in_base(&self, base: u32) -> bool {
        (2..=36).contains(&base)
            && self.holds_with_digits(|it| BigInt::parse_bytes(it.as_bytes(), base))
    }

    pub(super) fn holds_in_named_base(&self) -> Option<bool> {
        Some(self.evidence.bases().into_iter().any(|base| self.holds_in_base(base)))
    }

    /// In binary, or as times of day.
    pub(super) fn holds_as_padded(&self) -> Option<bool> {
        let minutes =
            |digits: &str| digits.parse().ok().map(|n: u64| (n / 100 * 60 + n % 100).into());
        self.is_padded(2).then(|| self.holds_in_base(2) || self.holds_with_digits(minutes))
    }

    /// A base that only the working has, or a scale that only the result has.
    pub(super) fn is_marked_once(&self) -> Option<bool> {
        let Expr::Apply(Function::Scale(_), number) = self.statement.sides[1] else {
            return Some(self.holds_in_base(marks(self.link.left).all_equal_value().ok()?));
        };
        let is_scaled = self.statement.sides[0].has(|it| matches!(it, Function::Scale(_)));
        let fit =
            fit(&number_of(&number[0])?, number.first(), self.statement.numbers().ok()?[0], false);
        Some(fit.holds() && !is_scaled && self.link.relation.equates())
    }

    pub(super) fn holds_for_named_modulus(&self) -> Option<bool> {
        // A fraction is a division in the ring.
        let gap = self.equated().map(|(a, b)| a - b)?;
        Some(
            self.evidence.moduli().nearby.iter().any(|modulus| gap.numer().is_multiple_of(modulus)),
        )
    }

    pub(super) fn holds_in_named_arithmetic(&self) -> Option<bool> {
        let said = [self.evidence.earlier(), &self.evidence.sentence.after];
        self.equated()?;
        Some(ARITHMETICS.into_iter().any(|(names, add, times)| {
            let [left, right] = self.statement.sides.map(|side| value_with(side, add, times));
            left.is_some() && left == right && said.iter().any(|text| has_any(text, names))
        }))
    }
}

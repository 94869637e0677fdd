//! Putting numbers in the place of letters, and comparing what comes of it.

use std::collections::BTreeMap;

use num_traits::Signed;

use super::evaluate::evaluate;
use super::lists::group_length;
use super::rules::{Decision, Statement, Valued};
use crate::exact::{Rational, ratio, whole};
use crate::notation::{Expr, Function, Kind, Reading, Relation, Token, parse};

/// In nodes, so that definitions built on each other cannot swell.
const LARGEST: usize = 500;

/// What a letter stands for. A number is a function without parameters.
#[derive(Clone)]
pub struct Meaning {
    pub parameters: Vec<String>,
    pub body: Expr,
    /// The value as it is written, which is all that is known of an array.
    pub tokens: Vec<Token>,
}

#[derive(Clone, Default)]
pub struct Meanings(pub BTreeMap<String, Meaning>);

impl Meanings {
    pub fn set(&mut self, name: &str, body: Expr) {
        self.0
            .insert(name.to_owned(), Meaning { parameters: Vec::new(), body, tokens: Vec::new() });
    }

    /// The expression without its letters, if each has a meaning.
    pub fn fill(&self, expr: &Expr) -> Option<Expr> {
        self.fill_within(expr, &Self::default(), &mut LARGEST.clone())
    }

    /// The same for tokens, so that a letter may stand for an array.
    pub fn write_out(&self, mut tokens: &[Token]) -> Option<Vec<Token>> {
        let mut written = Vec::new();
        while let [first, rest @ ..] = tokens {
            let length = match (&first.kind, rest) {
                (Kind::Letter(_), [sign, script @ ..]) if sign.kind == Kind::Sign('_') => {
                    2 + group_length(script)
                }
                _ => 1,
            };
            let own = tokens.split_off(..length)?;
            written.extend_from_slice(match parse(own, Reading::Usual) {
                Some(Expr::Variable(name)) => self
                    .0
                    .get(&name)
                    .filter(|it| !it.tokens.is_empty())
                    .map_or(own, |it| &it.tokens),
                _ => own,
            });
            (written.len() <= LARGEST).then_some(())?;
        }
        Some(written)
    }

    fn fill_within(&self, expr: &Expr, arguments: &Self, room: &mut usize) -> Option<Expr> {
        *room = room.checked_sub(1)?;
        let parts = expr.children().iter().map(|part| self.fill_within(part, arguments, room));
        let mut parts: Vec<Expr> = parts.collect::<Option<_>>()?;
        let pair = |parts: Vec<Expr>| <Box<[Expr; 2]>>::try_from(parts).ok();
        Some(match expr {
            Expr::Variable(name) | Expr::Call(name, _) => {
                let Meaning { parameters, body, .. } =
                    arguments.0.get(name).or(self.0.get(name))?;
                let mut inner = Self::default();
                if !parameters.is_empty() {
                    // f(2)² and f(2²) are parsed alike.
                    let is_unsure =
                        matches!(parts[..], [Expr::Power(_) | Expr::Apply(Function::Factorial, _)]);
                    (parameters.len() == parts.len() && !is_unsure).then_some(())?;
                    for (name, part) in parameters.iter().zip(parts.drain(..)) {
                        inner.set(name, part);
                    }
                }
                let body = self.fill_within(body, &inner, room)?;
                let value = Expr::Apply(Function::Brackets, vec![body]);
                match parts.len() {
                    0 => value,
                    // In a[2] or P(3), the bracket may hold an index.
                    1 if !parts[0].is_literal() => Expr::Product(vec![value, parts.pop()?]),
                    _ => return None,
                }
            }
            Expr::Sum(_) => Expr::Sum(parts),
            Expr::Product(_) => Expr::Product(parts),
            Expr::Negative(_) => Expr::Negative(parts.pop()?.into()),
            Expr::Quotient(_) => Expr::Quotient(pair(parts)?),
            Expr::Power(_) => Expr::Power(pair(parts)?),
            Expr::Apply(function, _) => Expr::Apply(*function, parts),
            Expr::Dots | Expr::Series { .. } => return None,
            _ => expr.clone(),
        })
    }
}

/// Decides a relation between numbers, unless it fails by so little that rounding may be why.
pub fn compare(worked: &Expr, relation: Relation, printed: &Expr) -> Option<Decision> {
    compare_modulo(worked, relation, printed, None)
}

pub fn compare_modulo(
    worked: &Expr,
    relation: Relation,
    printed: &Expr,
    modulus: Option<&Expr>,
) -> Option<Decision> {
    let values = [worked, printed].map(evaluate);
    let sides =
        [Valued { expr: worked, value: &values[0] }, Valued { expr: printed, value: &values[1] }];
    let (_, decision) = Statement { sides, relation, modulus }.decide().ok()?;
    let [Ok(a), Ok(b)] = &values else { return Some(decision) };
    let is_within = |margin: Rational| {
        let error = a + &(b * -1);
        error.compare(&(&margin).into()).is_none_or(|order| order.is_lt())
            && error.compare(&(&-margin).into()).is_none_or(|order| order.is_gt())
    };
    let is_rough = worked.has_decimal()
        && b.as_rational().is_none_or(|printed| is_within(printed.abs() * ratio(1, 100)));
    let is_whole = relation.equates()
        && a.as_integer().is_none()
        && b.as_integer().is_some()
        && is_within(whole(1));
    (decision.holds || !is_rough && !is_whole).then_some(decision)
}

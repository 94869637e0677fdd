//! Parses what follows the name of a function or a `∑`: the arguments, powers and limits.

use super::{Parser, apply, is_whole};
use crate::exact::whole;
use crate::notation::{Expr, Function, Kind, Relation, Times, outermost};

impl Parser<'_> {
    /// What a logarithm applies to. Without brackets, ln 2x has two readings.
    pub(super) fn operand(&mut self) -> Option<Expr> {
        if self.peek() == Some(&Kind::Sign('(')) {
            return self.argument();
        }
        self.power().filter(|_| !self.peek().is_some_and(Kind::starts_operand))
    }

    /// What follows sin or the like: any power, of which −1 means the inverse, and the argument.
    pub(super) fn circular(&mut self, function: Function) -> Option<Expr> {
        let power = if self.sign('^') { Some(self.exponent()?) } else { None };
        let angle = self.nested(Self::angle)?;
        Some(match power {
            None => apply(function, [angle]),
            Some(power @ Expr::Numeral(_)) => Expr::Power([apply(function, [angle]), power].into()),
            Some(power) => {
                power.as_bare().filter(|n| n.value == whole(1))?;
                apply(function.inverse()?, [angle])
            }
        })
    }

    /// Without brackets, an angle ends at its degree sign, or takes in all of 2π/3.
    fn angle(&mut self) -> Option<Expr> {
        if self.peek() == Some(&Kind::Sign('(')) {
            return self.argument();
        }
        let mut angle = self.power()?;
        let is_closed = matches!(angle, Expr::Apply(Function::Degrees, _));
        let is_multiple = is_whole(&angle) && self.sign('π');
        if is_multiple {
            angle = Expr::Product(vec![angle, Expr::Pi], Times::None);
        }
        if (is_multiple || angle == Expr::Pi) && self.sign('/') {
            angle = Expr::Quotient([angle, self.power().filter(is_whole)?].into());
        }
        let ends = match self.peek() {
            None | Some(Kind::Function(_)) => true,
            Some(kind) if kind.is_sign("×·*/÷") => {
                is_closed
                    || self.tokens.get(1).is_some_and(|it| matches!(it.kind, Kind::Function(_)))
            }
            Some(kind) => !kind.starts_operand(),
        };
        ends.then_some(angle)
    }

    pub(super) fn list(&mut self) -> Option<Vec<Expr>> {
        let (_, closer) = [('(', ')'), ('[', ']')].into_iter().find(|pair| self.sign(pair.0))?;
        self.items(closer)
    }

    /// Expressions between commas, up to a closing bracket.
    pub(super) fn items(&mut self, closer: char) -> Option<Vec<Expr>> {
        let outer = std::mem::replace(&mut self.in_bars, closer == '|');
        let mut items = vec![self.expression()?];
        while self.sign(',') {
            items.push(self.expression()?);
        }
        self.in_bars = outer;
        self.sign(closer).then_some(items)
    }

    /// What follows `∑`: its limits and its term.
    pub(super) fn series(&mut self, product: bool) -> Option<Expr> {
        let mut last = if self.sign('^') { Some(self.argument()?) } else { None };
        let opening = (self.next()?, self.next()?, self.next()?, self.next()?);
        let (
            Kind::Sign('_'),
            Kind::Sign('{'),
            Kind::Letter(index),
            Kind::Relation(Relation::Equal),
        ) = opening
        else {
            return None;
        };
        let first = self.closed_by('}')?;
        if last.is_none() && self.sign('^') {
            last = self.argument();
        }
        let (before, term) = (self.tokens, self.product()?);
        // In ∏ k · 2, the 2 may be in every factor or stand once at the end.
        let read = &before[..before.len() - self.tokens.len()];
        let joints = outermost(read).filter(|(i, kind)| *i > 0 && kind.is_sign("×·*/÷∑∏"));
        let varies =
            |(i, _): (usize, &Kind)| read[i..].iter().any(|token| token.kind == *opening.2);
        let parts = [first, last?, term].into();
        let is_plain = !product || joints.last().is_none_or(varies);
        is_plain.then(|| Expr::Series { product, index: index.clone(), parts })
    }
}

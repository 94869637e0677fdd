//! What follows the name of a function, or a `∑`.

use super::{Parser, apply, is_whole};
use crate::exact::whole;
use crate::notation::{Expr, Function, Kind, Relation, outermost};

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
            angle = Expr::Product(vec![angle, Expr::Pi]);
        }
        if (is_multiple || angle == Expr::Pi) && self.sign('/') {
            angle = Expr::Quotient([angle, self.power().filter(is_whole)?].into());
        }
        let ends = match self.peek() {
            None | Some(Kind::Function(_)) => true,
            Some(Kind::Sign('×' | '/' | '÷')) => {
                is_closed
                    || matches!(
                        self.tokens.get(1).map(|token| &token.kind),
                        Some(Kind::Function(_))
                    )
            }
            Some(kind) => !kind.starts_operand(),
        };
        ends.then_some(angle)
    }

    pub(super) fn list(&mut self) -> Option<Vec<Expr>> {
        let (_, closer) = [('(', ')'), ('[', ']')].into_iter().find(|pair| self.sign(pair.0))?;
        let mut items = vec![self.expression()?];
        while self.sign(',') {
            items.push(self.expression()?);
        }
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
        let joints = outermost(read)
            .filter(|(i, kind)| *i > 0 && matches!(kind, Kind::Sign('×' | '/' | '÷' | '∑' | '∏')));
        let varies =
            |(i, _): (usize, &Kind)| read[i..].iter().any(|token| token.kind == *opening.2);
        (!product || joints.last().is_none_or(varies)).then_some(())?;
        Some(Expr::Series { product, index: index.clone(), parts: [first, last?, term].into() })
    }
}

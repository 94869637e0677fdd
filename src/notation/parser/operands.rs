//! Parses one operand: a number, a letter, a function with its arguments, or something in brackets.

use std::rc::Rc;

use itertools::Itertools;

use super::{Parser, Reading, apply, is_whole};
use crate::exact::{BigInt, ratio, whole};
use crate::notation::{Expr, Function, Kind, Numeral};

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Option<Expr> {
        Some(match self.next()? {
            Kind::Numeral(numeral) => Expr::Numeral(numeral.clone()),
            Kind::Vulgar(fraction) => Expr::Exact((**fraction).clone()),
            Kind::Letter(name) => self.letter(name)?,
            Kind::Currency(unit) => apply(Function::Unit(*unit), [self.amount()?]),
            Kind::Frac => Expr::Quotient([self.argument()?, self.argument()?].into()),
            Kind::Binom => apply(Function::Binomial, [self.argument()?, self.argument()?]),
            Kind::Function(Function::Log) if self.sign('_') => {
                apply(Function::Log, [self.argument()?, self.operand()?])
            }
            Kind::Function(
                function @ (Function::Ln | Function::Log | Function::Exp | Function::Totient),
            ) => apply(*function, [self.operand()?]),
            Kind::Function(Function::Determinant) => {
                apply(Function::Determinant, [self.argument()?])
            }
            Kind::Function(function) if function.is_circular() || function.is_arc() => {
                self.circular(*function)?
            }
            Kind::Function(function) if function.takes_a_list() => {
                Expr::Apply(*function, self.list()?)
            }
            // π(20) counts primes.
            Kind::Sign('π') if self.peek() != Some(&Kind::Sign('(')) => Expr::Pi,
            Kind::Sign('…') => Expr::Dots,
            Kind::Sign('√') => {
                let index = if self.sign('[') {
                    self.closed_by(']')?
                } else {
                    Expr::Numeral(Numeral::spelled(2).into())
                };
                apply(Function::Root, [index, self.argument()?])
            }
            Kind::Sign('{') => self.closed_by('}')?,
            Kind::Sign('(') => self.bracket(')')?,
            Kind::Sign('[') => self.bracket(']')?,
            Kind::Sign('⟦') => self.matrix()?,
            Kind::Sign('⌊') => apply(Function::Floor, [self.closed_by('⌋')?]),
            Kind::Sign('⌈') => apply(Function::Ceiling, [self.closed_by('⌉')?]),
            Kind::Sign('|') => apply(Function::Abs, [self.closed_by('|')?]),
            Kind::Sign(sign @ ('∑' | '∏')) => self.series(*sign == '∏')?,
            _ => return None,
        })
    }

    /// The argument of a command, where a letter is never a function and takes no subscript.
    pub(super) fn argument(&mut self) -> Option<Expr> {
        match self.peek()? {
            Kind::Letter(name) if self.next().is_some() => Some(Expr::Variable(name.clone())),
            _ => self.nested(Self::primary),
        }
    }

    pub(super) fn closed_by(&mut self, closer: char) -> Option<Expr> {
        let [inner] = self.items(closer)?.try_into().ok()?;
        Some(inner)
    }

    /// In (1,200, 3), nobody can say what the members are.
    fn bracket(&mut self, closer: char) -> Option<Expr> {
        let items = self.items(closer)?;
        let is_grouped = |item: &Expr| item.as_bare().is_some_and(|numeral| numeral.is_grouped);
        match items.len() {
            1 => Some(Expr::Apply(Function::Brackets, items)),
            _ if items.iter().any(is_grouped) => None,
            // Two numbers in square brackets may be an interval, to which nothing can be added.
            2 if closer == ']' => Some(Expr::Apply(Function::Interval, items)),
            _ => Some(Expr::Apply(Function::Tuple, items)),
        }
    }

    fn matrix(&mut self) -> Option<Expr> {
        let mut rows: Vec<Vec<Expr>> = Vec::new();
        while !self.sign('⟧') {
            let mut row = vec![self.expression()?];
            while !self.sign(';') {
                row.push(self.sign('&').then(|| self.expression())??);
            }
            rows.push(row);
        }
        let columns = rows.iter().map(Vec::len).all_equal_value().ok()?;
        Some(Expr::Apply(Function::Matrix(columns), rows.concat()))
    }

    /// What follows a currency: 5 or 2½.
    fn amount(&mut self) -> Option<Expr> {
        let mut amount = self.peek()?.is_number().then(|| self.primary())??;
        if let Some(Kind::Vulgar(_)) = self.peek() {
            amount = apply(Function::Mixed, [amount, self.primary()?]);
        }
        Some(amount)
    }

    /// A variable, whose subscript is part of its name, or a call.
    fn letter(&mut self, name: &Rc<str>) -> Option<Expr> {
        let name = match self.sign('_') {
            true => {
                let before = self.tokens;
                self.argument()?;
                let subscript =
                    before[..before.len() - self.tokens.len()].iter().map(|token| &token.kind);
                let unbraced = subscript.filter(|kind| !matches!(kind, Kind::Sign('{' | '}')));
                let spelled = unbraced.map(|kind| match kind {
                    Kind::Numeral(numeral) => numeral.value.to_string(),
                    Kind::Letter(letter) => letter.to_string(),
                    Kind::Sign(sign) => sign.to_string(),
                    other => format!("{other:?}"),
                });
                format!("{name}_{{{}}}", spelled.collect::<String>()).into()
            }
            false => name.clone(),
        };
        if !matches!(self.peek(), Some(Kind::Sign('(' | '['))) {
            return Some(Expr::Variable(name));
        }
        let arguments = self.list()?;
        // In x(x + 1)² and k(k + 1)!, the suffix belongs to the bracket alone.
        if matches!(self.peek(), Some(Kind::Sign('^' | '!'))) {
            let [bracket] = arguments.try_into().ok()?;
            return Some(Expr::Call(name, vec![self.nested(|parser| parser.suffixed(bracket))?]));
        }
        Some(Expr::Call(name, arguments))
    }

    /// `110_2` or `(21)_3`.
    pub(super) fn in_base(&mut self, written: &Expr) -> Option<Expr> {
        let base = self.argument()?;
        let (Expr::Numeral(numeral), Expr::Numeral(base)) =
            (written.unbracketed(), base.unbracketed())
        else {
            return None;
        };
        let base: u32 =
            base.digits.parse().ok().filter(|base| (2..=36).contains(base) && !numeral.recurs)?;
        if numeral.exponent != 0 {
            let places = u32::try_from(-numeral.exponent)
                .ok()
                .filter(|_| numeral.decimal && !numeral.cut)?;
            let digits = (&numeral.value * whole(10).pow(-numeral.exponent)).to_string();
            let value = ratio(
                BigInt::parse_bytes(digits.as_bytes(), base)?,
                BigInt::from(base).pow(places),
            );
            return Some(apply(Function::Radix { base, places }, [Expr::Exact(value)]));
        }
        let value = match self.reading {
            Reading::Other if !is_whole(written) => {
                numeral.value.numer().to_str_radix(base).parse().ok()?
            }
            _ => BigInt::parse_bytes(numeral.digits.as_bytes(), base)?,
        };
        Some(Expr::Exact(whole(value)))
    }
}

//! Parses tokens into an expression. A side is understood from its first token to its last, or not
//! at all.

mod functions;
mod operands;

use super::{Expr, Function, Kind, Times, Token};

/// Deeper nesting than this is not read.
pub const DEEPEST: u32 = 60;

/// A side is judged on its usual reading alone. The other can only excuse it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A whole number before a fraction is a mixed number, and `a + b mod m` reduces the whole sum.
    Usual,
    /// Such a pair is a product, 3-1/4 is a mixed number, `mod` binds like ×, (6)₂ is six written
    /// in binary, and a closing `!` is an exclamation if it seemed a factorial, and the reverse.
    Other,
}

pub fn parse(tokens: &[Token], reading: Reading) -> Option<Expr> {
    let mut parser = Parser { tokens, reading, depth: 0, in_bars: false };
    parser.expression().filter(|_| parser.tokens.is_empty())
}

struct Parser<'a> {
    tokens: &'a [Token],
    reading: Reading,
    depth: u32,
    in_bars: bool,
}

fn apply<const N: usize>(function: Function, arguments: [Expr; N]) -> Expr {
    Expr::Apply(function, arguments.into())
}

fn joined(mut parts: Vec<Expr>, join: impl Fn(Vec<Expr>) -> Expr) -> Expr {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

fn is_whole(expr: &Expr) -> bool {
    matches!(expr, Expr::Numeral(numeral) if !numeral.decimal)
}

fn is_quantity(expr: &Expr) -> bool {
    expr.is(|function| matches!(function, Function::Unit(_) | Function::Mixed))
        && expr.has(|function| matches!(function, Function::Unit(_)))
}

fn is_proper_fraction(expr: &Expr) -> bool {
    match expr {
        Expr::Quotient(parts) => match &**parts {
            [Expr::Numeral(top), Expr::Numeral(bottom)] => top.value < bottom.value,
            _ => false,
        },
        _ => matches!(expr, Expr::Exact(fraction) if !fraction.is_integer()),
    }
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a Kind> {
        self.tokens.first().map(|token| &token.kind)
    }

    fn next(&mut self) -> Option<&'a Kind> {
        self.tokens.split_off_first().map(|token| &token.kind)
    }

    fn take(&mut self, kind: &Kind) -> bool {
        self.peek() == Some(kind) && self.next().is_some()
    }

    fn sign(&mut self, sign: char) -> bool {
        self.take(&Kind::Sign(sign))
    }

    /// Counts one more level of the tree, for as long as `read` runs.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let depth = self.depth;
        let result = self.deepen().and_then(|()| read(self));
        self.depth = depth;
        result
    }

    fn deepen(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= 3 * DEEPEST).then_some(())
    }

    fn expression(&mut self) -> Option<Expr> {
        let left = self.sum()?;
        if self.sign(':') {
            return Some(Expr::Quotient([left, self.sum()?].into()));
        }
        Some(if self.take(&Kind::Mod) {
            apply(Function::Remainder, [left, self.sum()?])
        } else {
            left
        })
    }

    fn sum(&mut self) -> Option<Expr> {
        let mut terms = vec![self.product()?];
        loop {
            if self.sign('+') {
                terms.push(self.product()?);
            } else if self.sign('±') {
                terms.push(apply(Function::PlusOrMinus, [self.product()?]));
            } else if let [dash, next, ..] = self.tokens
                && self.sign('-')
            {
                let hyphen = dash.touches(next) && matches!(next.kind, Kind::Numeral(_));
                let term = self.product()?;
                let mixed = self.reading == Reading::Other
                    && hyphen
                    && terms.last().is_some_and(is_whole)
                    && is_proper_fraction(&term);
                terms.push(if mixed { term } else { Expr::Negative(term.into()) });
            } else {
                return Some(joined(terms, Expr::Sum));
            }
        }
    }

    fn product(&mut self) -> Option<Expr> {
        self.nested(|parser| {
            let (mut factors, mut times) = (parser.juxtaposed()?, Times::None);
            loop {
                if let Some(sign) = ['×', '·', '*'].into_iter().find(|sign| parser.sign(*sign)) {
                    let is_alike = [Times::None, Times::Each(sign)].contains(&times);
                    times = if is_alike { Times::Each(sign) } else { Times::Several };
                    factors.extend(parser.juxtaposed()?);
                    continue;
                }
                let product = |factors| joined(factors, |factors| Expr::Product(factors, times));
                let by_obelus = parser.sign('÷');
                let divides = by_obelus || parser.sign('/');
                let reduces =
                    !divides && parser.reading == Reading::Other && parser.take(&Kind::Mod);
                if !divides && !reduces {
                    return Some(product(factors));
                }
                let is_price = matches!(parser.peek(), Some(Kind::Currency(_)));
                let mut divisor = parser.divisor()?;
                // Beside ÷, a stroke makes a fraction.
                if by_obelus && parser.sign('/') {
                    divisor = Expr::Quotient([divisor, parser.divisor()?].into());
                }
                // In 1/2 million and 3/4 hour, the word belongs to the whole fraction.
                if let Some(top @ Expr::Numeral(_)) = factors.last_mut()
                    && let Expr::Apply(word @ (Function::Scale(_) | Function::Unit(_)), bottom) =
                        &divisor
                    && !(by_obelus || reduces || is_price)
                {
                    let fraction = Expr::Quotient([top.clone(), bottom[0].clone()].into());
                    let is_plain = is_quantity(&divisor) || is_proper_fraction(&fraction);
                    *top = is_plain.then(|| apply(*word, [fraction]))?;
                    continue;
                }
                let pair = [product(factors), divisor];
                factors = vec![if divides {
                    Expr::Quotient(pair.into())
                } else {
                    apply(Function::Remainder, pair)
                }];
                parser.deepen()?;
            }
        })
    }

    /// One factor, since nobody can say whether 1/2x is x/2 or 1/(2x).
    fn divisor(&mut self) -> Option<Expr> {
        let [divisor] = self.juxtaposed()?.try_into().ok()?;
        Some(divisor)
    }

    /// Factors written side by side, the first of them with any sign.
    fn juxtaposed(&mut self) -> Option<Vec<Expr>> {
        let sign = ['-', '±'].into_iter().find(|sign| self.sign(*sign));
        let mut factors = vec![self.power()?];
        if is_whole(&factors[0])
            && let Some(kind @ (Kind::Vulgar(_) | Kind::Frac)) = self.peek()
        {
            let next = self.power()?;
            // In 33⅓%, the sign belongs to the whole.
            let (fraction, unit) = match &next {
                Expr::Apply(
                    unit @ (Function::Percent
                    | Function::Degrees
                    | Function::Scale(_)
                    | Function::Unit(_)),
                    inner,
                ) => (&inner[0], Some(*unit)),
                _ => (&next, None),
            };
            if is_proper_fraction(fraction)
                && (*kind != Kind::Frac || self.reading == Reading::Usual)
            {
                let mixed = apply(Function::Mixed, [factors.remove(0), fraction.clone()]);
                factors.push(unit.into_iter().fold(mixed, |mixed, unit| apply(unit, [mixed])));
            } else if next.children().first().is_some_and(is_proper_fraction) {
                // The power in 2½² may be that of the half, or of the whole.
                return None;
            } else {
                factors.push(next);
            }
        }
        // The parts of 5 ft 9 in make one amount.
        if is_quantity(&factors[0]) && self.peek().is_some_and(Kind::is_number) {
            let [part] = self.nested(Self::juxtaposed)?.try_into().ok()?;
            factors[0] =
                apply(Function::Mixed, [factors[0].clone(), Some(part).filter(is_quantity)?]);
        }
        match sign {
            Some('-') => factors[0] = Expr::Negative(factors[0].clone().into()),
            Some(_) => factors[0] = apply(Function::PlusOrMinus, [factors[0].clone()]),
            None => {}
        }
        while let Some(next) = self
            .peek()
            .filter(|kind| kind.starts_operand() || **kind == Kind::Sign('|') && !self.in_bars)
        {
            // 5!3! is a product, but 2 3 and 2¹0 are slips of notation.
            let after_factorial = factors.last()?.is(|function| {
                [Function::Factorial, Function::Binomial, Function::Brackets].contains(&function)
            });
            // So is ⅗ 200, unless the number may open a mixed one.
            let after_fraction = matches!(factors.last(), Some(Expr::Quotient(_)))
                && !matches!(
                    self.tokens.get(1).map(|it| &it.kind),
                    Some(Kind::Frac | Kind::Vulgar(_))
                );
            if next.is_number() && !after_factorial && !after_fraction {
                return None;
            }
            factors.push(self.power()?);
        }
        Some(factors)
    }

    fn power(&mut self) -> Option<Expr> {
        self.nested(|parser| parser.primary().and_then(|base| parser.suffixed(base)))
    }

    /// An operand with the powers, factorials and the like that follow it.
    fn suffixed(&mut self, mut base: Expr) -> Option<Expr> {
        loop {
            let is_other = self.reading == Reading::Other;
            base = match self.peek() {
                Some(Kind::Sign('^')) if self.next().is_some() => {
                    Expr::Power([base, self.exponent()?].into())
                }
                Some(Kind::Sign('_')) if self.next().is_some() => self.in_base(&base)?,
                Some(Kind::Sign('%')) if self.next().is_some() => apply(Function::Percent, [base]),
                Some(Kind::Sign('°')) if self.next().is_some() => apply(Function::Degrees, [base]),
                Some(Kind::Scale(power)) if self.next().is_some() => {
                    apply(Function::Scale(*power), [base])
                }
                Some(Kind::Unit(unit)) if self.next().is_some() => {
                    apply(Function::Unit(*unit), [base])
                }
                Some(Kind::Clock) if self.next().is_some() => {
                    apply(Function::Clock, [base, self.argument()?])
                }
                Some(Kind::Exclamation) if self.next().is_some() => match is_other {
                    true => apply(Function::Factorial, [base]),
                    false => base,
                },
                Some(Kind::Sign('!')) => {
                    match (self.tokens[0].in_formula, self.next(), self.peek()) {
                        (.., Some(Kind::Sign('!'))) => return None,
                        (false, _, None) if is_other => base,
                        _ => apply(Function::Factorial, [base]),
                    }
                }
                _ => return Some(base),
            };
            self.deepen()?;
        }
    }

    /// Raised, or as typed in text: `10^-4`, and `2^3^2` from the right.
    fn exponent(&mut self) -> Option<Expr> {
        let negative = self.sign('-');
        let raised = self.tokens.first()?.in_formula;
        let mut exponent = self.argument()?;
        if self.sign('^') {
            // Two superscripts side by side print as one.
            if raised {
                return None;
            }
            exponent = Expr::Power([exponent, self.nested(Self::exponent)?].into());
        }
        Some(if negative { Expr::Negative(exponent.into()) } else { exponent })
    }
}

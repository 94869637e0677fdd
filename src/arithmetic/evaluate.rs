//! The exact value of an expression, within limits of size and work.

mod elementary;
mod progression;

use std::cmp::Ordering;

use itertools::Itertools;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use self::progression::Progression;
use super::ambiguity::totient_argument;
use crate::exact::{BITS, BigInt, Interval, Number, Rational, binomial, factorial, ratio, whole};
use crate::notation::{Expr, Function, Reading, Token, parse};

/// About 12,000 digits.
const MOST_BITS: u64 = 40_000;
/// In operations on small numbers. Operations on long or irrational ones count for more.
const MOST_WORK: u64 = 500_000;

/// What it costs to sum a series.
const SERIES_WORK: u64 = 2_000;

pub type Evaluation = Result<Number, Stop>;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It has a free variable, is undefined, or is not understood.
    Unknown,
    TooLong,
    TooSlow,
    TooDeep,
}

/// A way to read notation that has more than one meaning.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Convention {
    #[default]
    Usual,
    /// An angle with no unit is in degrees.
    BareDegrees,
    /// The whole expression is an angle, and is wanted in degrees.
    HalfTurnIs180,
    /// The letters e and φ are Euler's.
    Euler,
    /// A logarithm with no base is to this one, or else natural.
    LogBase(Option<i32>),
}

pub fn evaluate_with(expr: &Expr, convention: Convention) -> Evaluation {
    Evaluator { convention, ..Evaluator::default() }.value(expr)
}

pub fn evaluate(expr: &Expr) -> Evaluation {
    Evaluator::default().value(expr)
}

/// The value of some tokens on their usual reading, if they have one.
pub fn value_of(tokens: &[Token]) -> Option<Number> {
    evaluate(&parse(tokens, Reading::Usual)?).ok()
}

pub fn rational_of(tokens: &[Token]) -> Option<Rational> {
    value_of(tokens)?.as_rational()
}

/// The remainder of an integer expression, found without its value, which may be enormous.
pub fn residue(expr: &Expr, modulus: &BigInt) -> Result<BigInt, Stop> {
    Evaluator::default().residue(expr, modulus)
}

#[derive(Default)]
struct Evaluator<'a> {
    /// The indices of the sums under way.
    bound: Vec<(&'a str, Number)>,
    work: u64,
    convention: Convention,
}

fn known<T>(value: Option<T>) -> Result<T, Stop> {
    value.ok_or(Stop::Unknown)
}

impl<'a> Evaluator<'a> {
    fn value(&mut self, expr: &'a Expr) -> Evaluation {
        let value = match expr {
            Expr::Numeral(numeral) if numeral.cut => {
                let unit = numeral.unit();
                Interval::between(&numeral.value - &unit, &numeral.value + unit).into()
            }
            Expr::Numeral(numeral) => (&numeral.value).into(),
            Expr::Exact(value) => value.into(),
            Expr::Pi if self.convention == Convention::HalfTurnIs180 => 180.into(),
            Expr::Pi => Number::pi(),
            _ if self.convention == Convention::Euler && self.is_free_e(expr) => {
                self.exp(&1.into())?
            }
            _ if self.convention == Convention::Euler && totient_argument(expr).is_some() => {
                self.totient(&expr.children()[0])?
            }
            // A variable is often squared or cubed, but seldom raised to any other power.
            Expr::Power(parts)
                if self.is_free_e(&parts[0])
                    && !matches!(&parts[1], Expr::Numeral(n) if !n.decimal && (2..=4).any(|power| n.value == whole(power))) =>
            {
                let exponent = self.value(&parts[1])?;
                self.exp(&exponent)?
            }
            Expr::Apply(Function::Exp, parts) => {
                let exponent = self.value(&parts[0])?;
                self.exp(&exponent)?
            }
            Expr::Apply(Function::Log, parts) if parts.len() == 1 => self.plain_log(&parts[0])?,
            Expr::Apply(Function::Totient, parts) => self.totient(&parts[0])?,
            Expr::Apply(function, parts) if function.is_circular() => {
                self.circular(*function, &parts[0])?
            }
            Expr::Apply(function, parts) if function.is_arc() => self.arc(*function, &parts[0])?,
            Expr::Variable(name) => self.variable(name)?,
            Expr::Call(name, arguments) if arguments.len() == 1 => {
                self.variable(name)? * self.value(&arguments[0])?
            }
            Expr::Call(..) | Expr::Dots => return Err(Stop::Unknown),
            Expr::Negative(inner) => self.value(inner)? * -1,
            Expr::Sum(terms) => self.run(terms, false)?,
            Expr::Product(factors) => self.run(factors, true)?,
            Expr::Quotient(parts) => {
                self.value(&parts[0])? * known(self.value(&parts[1])?.recip())?
            }
            Expr::Power(parts) => power(&self.value(&parts[0])?, &self.value(&parts[1])?)?,
            Expr::Apply(Function::Remainder, parts) => {
                let modulus = self.integer(&parts[1])?;
                self.residue(&parts[0], &modulus)?.into()
            }
            Expr::Apply(function, arguments) => {
                let arguments: Vec<Number> =
                    arguments.iter().map(|argument| self.value(argument)).try_collect()?;
                self.work +=
                    if matches!(function, Function::Ln | Function::Log) { SERIES_WORK } else { 0 };
                apply(*function, &arguments)?
            }
            Expr::Series { product, index, parts } => {
                let (mut next, last) = (self.integer(&parts[0])?, self.integer(&parts[1])?);
                let mut total = Number::from(i32::from(*product));
                while next <= last {
                    self.bound.push((index, next.clone().into()));
                    let term = self.value(&parts[2])?;
                    self.bound.pop();
                    // Each term is a step at least, so a long series need not be tried to be refused.
                    if &last - &next > MOST_WORK.into() {
                        return Err(Stop::TooSlow);
                    }
                    total = self.combine(total, term, *product)?;
                    next += 1;
                }
                total
            }
        };
        self.charge(value)
    }

    fn charge(&mut self, value: Number) -> Evaluation {
        let bits = value.bits();
        let weight = match &value {
            Number::Exact(real) => 1 << (3 * real.root_count()),
            Number::Bounded(_) => 20,
        };
        self.work += (1 + bits / 32 + (bits / 512).pow(2)) * weight;
        match () {
            () if bits > MOST_BITS => Err(Stop::TooLong),
            () if self.work > MOST_WORK => Err(Stop::TooSlow),
            () => Ok(value),
        }
    }

    fn combine(&mut self, total: Number, next: Number, product: bool) -> Evaluation {
        self.charge(if product { total * next } else { total + next })
    }

    fn variable(&self, name: &str) -> Evaluation {
        known(self.bound.iter().rfind(|(index, _)| *index == name).map(|(_, value)| value.clone()))
    }

    fn integer(&mut self, expr: &'a Expr) -> Result<BigInt, Stop> {
        known(self.value(expr)?.as_integer())
    }

    /// A sum or a product, with any dots filled in.
    fn run(&mut self, parts: &'a [Expr], product: bool) -> Evaluation {
        let Some(dots) = parts.iter().position(|part| *part == Expr::Dots) else {
            let values: Vec<Number> = parts.iter().map(|part| self.value(part)).try_collect()?;
            let mut values = values.into_iter();
            let first = known(values.next())?;
            return values.try_fold(first, |total, next| self.combine(total, next, product));
        };
        let progression = known(Progression::between(&parts[..dots], &parts[dots + 1..]))?;
        if !product {
            return Ok(progression.sum());
        }
        let mut factors = progression.terms().map(BigInt::from);
        factors.try_fold(1.into(), |total, next| self.combine(total, next.into(), true))
    }

    fn residue(&mut self, expr: &'a Expr, modulus: &BigInt) -> Result<BigInt, Stop> {
        known(modulus.is_positive().then_some(()))?;
        let has_power = expr.any(&|expr| matches!(expr, Expr::Power(_)))
            && !expr.children().contains(&Expr::Dots);
        let value = match expr {
            _ if !has_power => self.integer(expr)?,
            Expr::Negative(inner) => -self.residue(inner, modulus)?,
            Expr::Apply(Function::Brackets, inner) => self.residue(&inner[0], modulus)?,
            Expr::Sum(terms) => {
                terms.iter().map(|term| self.residue(term, modulus)).sum::<Result<_, _>>()?
            }
            Expr::Product(factors) => {
                factors.iter().try_fold(BigInt::from(1), |product, factor| {
                    Ok(product * self.residue(factor, modulus)? % modulus)
                })?
            }
            Expr::Power(parts) => {
                let (base, exponent) =
                    (self.residue(&parts[0], modulus)?, self.integer(&parts[1])?);
                self.work += exponent.bits() * (modulus.bits() / 512 + 1).pow(2) / 16;
                self.charge(0.into())?;
                let base = if exponent.is_negative() { known(base.modinv(modulus))? } else { base };
                base.modpow(&exponent.abs(), modulus)
            }
            _ => self.integer(expr)?,
        };
        Ok(value.mod_floor(modulus))
    }
}

fn power(base: &Number, exponent: &Number) -> Evaluation {
    let exponent = known(exponent.as_rational())?;
    let base = if exponent.is_integer() { base.clone() } else { root(base, exponent.denom())? };
    let base = if exponent.is_negative() { known(base.recip())? } else { base };
    let times = exponent.numer().abs();
    if base.as_integer().is_some_and(|n| n.bits() <= 1) && !times.is_zero() {
        return Ok(base.pow(if times.is_odd() { 1 } else { 2 }));
    }
    // Exact powers of surds grow too fast to be worth having.
    let base = match &base {
        Number::Exact(real)
            if real.root_count() > 0 && times > (256 >> (2 * (real.root_count() - 1))).into() =>
        {
            base.bounds().into()
        }
        _ => base,
    };
    // A bounded number keeps its length, so only its size counts.
    let growth = match &base {
        Number::Exact(_) if base.as_rational().is_some() => base.bits().max(2) - 1,
        Number::Exact(_) => base.bits() + 1,
        Number::Bounded(_) => base.bits().saturating_sub(BITS.into()) / 8 + 2,
    };
    let times = times.to_u64().filter(|times| times.saturating_mul(growth) <= MOST_BITS);
    Ok(base.pow(times.ok_or(Stop::TooLong)?))
}

fn root(radicand: &Number, index: &BigInt) -> Evaluation {
    known(radicand.root(known(index.to_u32().filter(|index| *index <= 100))?))
}

fn apply(function: Function, arguments: &[Number]) -> Evaluation {
    let integers = || known(arguments.iter().map(Number::as_integer).collect::<Option<Vec<_>>>());
    let count = |n: &BigInt| {
        if n.is_negative() { Err(Stop::Unknown) } else { n.to_u64().ok_or(Stop::TooLong) }
    };
    let extreme = |wanted: Ordering| {
        known(arguments.iter().try_fold(&arguments[0], |best, next| {
            Some(if next.compare(best)? == wanted { next } else { best })
        }))
    };
    let first = &arguments[0];
    Ok(match function {
        Function::Brackets | Function::Degrees | Function::Radix { .. } => first.clone(),
        Function::Mixed => first + &arguments[1],
        Function::Scale(power) => first * whole(10).pow(power),
        Function::Unit(unit) => first * unit.size(),
        Function::Percent => first * ratio(1, 100),
        Function::Abs => first * known(first.sign())? as i32,
        Function::Floor => known(first.floor())?.into(),
        Function::Ceiling => (-known((first * -1).floor())?).into(),
        Function::Root => root(&arguments[1], &known(first.as_integer())?)?,
        Function::Factorial => match count(&integers()?[0])? {
            n @ 0..=4_000 => BigInt::from(factorial(n)).into(),
            _ => return Err(Stop::TooLong),
        },
        Function::Binomial => {
            let integers = integers()?;
            let (n, k) = (count(&integers[0])?, count(&integers[1])?);
            let shorter = k.min(n.saturating_sub(k));
            if shorter > 0
                && shorter.saturating_mul(u64::from((n / shorter).ilog2())) > MOST_BITS / 2
            {
                return Err(Stop::TooLong);
            }
            BigInt::from(binomial(n, k)).into()
        }
        Function::Gcd => integers()?.iter().fold(BigInt::ZERO, |gcd, n| gcd.gcd(n)).into(),
        Function::Lcm => {
            let within =
                |lcm: BigInt| (lcm.bits() <= MOST_BITS).then_some(lcm).ok_or(Stop::TooLong);
            integers()?.iter().try_fold(BigInt::from(1), |lcm, n| within(lcm.lcm(n)))?.into()
        }
        Function::Min => extreme(Ordering::Less)?.clone(),
        Function::Max => extreme(Ordering::Greater)?.clone(),
        Function::Ln => known(first.log(None))?,
        Function::Log => known(arguments[1].log(Some(first)))?,
        _ => return Err(Stop::Unknown),
    })
}

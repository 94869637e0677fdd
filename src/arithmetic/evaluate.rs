//! Works out the exact value of an expression, within limits of size and work.

mod elementary;
mod progression;

use std::cmp::Ordering;

use itertools::Itertools;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

pub use self::elementary::{angle_power, is_e, is_in_degrees, is_plain_log, totient_argument};
use self::progression::Progression;
use super::WhyUnread;
use super::value::{Evaluated, Shape};
use crate::exact::{BITS, BigInt, Interval, Number, Rational, binomial, factorial, ratio, whole};
use crate::notation::{Expr, Function, Numeral, Reading, Times, Token, Unit, parse};

/// About 12,000 digits.
const MOST_BITS: u64 = 40_000;
/// In operations on small numbers. Operations on long or irrational ones count for more.
const MOST_WORK: u64 = 500_000;

/// What it costs to sum a series.
const SERIES_WORK: u64 = 2_000;

pub type Evaluation<T = Evaluated> = Result<T, WhyUnread>;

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
    /// A plain number that is added to a quantity has its unit, as in 30 + 45 cm.
    SharedUnits,
    /// A time such as 2:30 has no hours.
    MinutesAndSeconds,
    /// A column of two is a binomial coefficient.
    Binomials,
}

pub fn evaluate(expr: &Expr, convention: Convention) -> Evaluation {
    Evaluator { convention, ..Evaluator::default() }.outermost(expr)
}

/// Bounds on the value, if each numeral that passes a test may be out by half its last place.
pub fn evaluate_loosely(expr: &Expr, is_rounded: &dyn Fn(&Numeral) -> bool) -> Option<Evaluated> {
    Evaluator { is_rounded: Some(is_rounded), ..Evaluator::default() }.outermost(expr).ok()
}

/// The value of an expression that is one plain number.
pub fn number_of(expr: &Expr) -> Option<Number> {
    Evaluator::default().number(expr).ok()
}

pub fn rational_of(tokens: &[Token]) -> Option<Rational> {
    number_of(&parse(tokens, Reading::Usual)?)?.as_rational()
}

/// The remainder of an integer expression, found without its value, which may be enormous.
pub fn residue(expr: &Expr, modulus: &BigInt) -> Evaluation<BigInt> {
    Evaluator::default().residue(expr, modulus)
}

#[derive(Default)]
struct Evaluator<'a> {
    /// The indices of the sums under way.
    bound: Vec<(&'a str, Number)>,
    work: u64,
    convention: Convention,
    is_rounded: Option<&'a dyn Fn(&Numeral) -> bool>,
    /// What a ± stands for. It is taken, since several may be errors that add in quadrature.
    sign: Option<i32>,
}

pub fn known<T>(value: Option<T>) -> Evaluation<T> {
    value.ok_or(WhyUnread::Unknown)
}

impl<'a> Evaluator<'a> {
    fn outermost(&mut self, expr: &'a Expr) -> Evaluation {
        if !expr.has(|function| function == Function::PlusOrMinus) {
            return self.value(expr);
        }
        let ends = [-1, 1].map(|sign| {
            self.sign = Some(sign);
            self.number(expr)
        });
        known(Evaluated::array(Shape::Either, ends.into_iter().try_collect()?))
    }

    /// The operations that arrays and quantities share with plain numbers.
    fn value(&mut self, expr: &'a Expr) -> Evaluation {
        let value = match expr {
            Expr::Negative(inner) => self.value(inner)?.scaled(-1),
            Expr::Sum(terms) => self.run(terms, None)?,
            Expr::Product(factors, times) => self.run(factors, Some(*times))?,
            Expr::Quotient(parts) => {
                let (top, bottom) = (self.value(&parts[0])?, self.value(&parts[1])?);
                if bottom.shape != Shape::Number {
                    return Err(WhyUnread::Unknown);
                }
                self.combine(top, power(&bottom, &(-1).into())?, Some(Times::None))?
            }
            Expr::Power(parts) if !self.is_exponential(parts) => {
                match (self.value(&parts[0])?, &parts[1]) {
                    (array, letter) if is_transpose(letter) && array.shape != Shape::Number => {
                        known(array.transposed())?
                    }
                    (base, exponent) => {
                        self.work += 10 * (base.entries.len() as u64 - 1).pow(2);
                        power(&base, &self.number(exponent)?)?
                    }
                }
            }
            Expr::Apply(function, parts) => self.applied(*function, parts, expr)?,
            _ => self.plain_value(expr)?.into(),
        };
        value.entries.iter().try_for_each(|entry| self.charge(entry))?;
        Ok(value)
    }

    fn applied(&mut self, function: Function, parts: &'a [Expr], expr: &'a Expr) -> Evaluation {
        let in_unit = |value: Evaluated, unit: Unit| {
            known(value.times(
                Evaluated { dimension: unit.dimension(), ..Number::from(unit.size()).into() },
                Times::None,
            ))
        };
        let mut first = || self.value(&parts[0]);
        Ok(match function {
            Function::Brackets | Function::Degrees | Function::Radix { .. } => first()?,
            Function::Scale(power) => first()?.scaled(whole(10).pow(power)),
            Function::Percent => first()?.scaled(ratio(1, 100)),
            Function::PlusOrMinus => first()?.scaled(known(self.sign.take())?),
            Function::Unit(unit) => in_unit(first()?, unit)?,
            Function::Mixed => self.run(parts, None)?,
            Function::Clock => {
                let last =
                    if self.convention == Convention::MinutesAndSeconds { "s" } else { "min" };
                let count = self.number(&parts[0])? * 60 + self.number(&parts[1])?;
                in_unit(count.into(), known(Unit::named(last))?)?
            }
            Function::Root => {
                let index =
                    known(self.number(&parts[0])?.as_integer().filter(BigInt::is_positive))?;
                power(&self.value(&parts[1])?, &ratio(1, index).into())?
            }
            Function::Abs | Function::Determinant => match first()? {
                value if value.shape == Shape::Number && function == Function::Abs => {
                    let sign = known(value.entries[0].sign())?;
                    value.scaled(sign as i32)
                }
                matrix => known(matrix.eliminate())?.0.into(),
            },
            Function::Matrix(1) if parts.len() == 2 && self.convention == Convention::Binomials => {
                let count = apply(Function::Binomial, &self.numbers(parts)?)?;
                known((count != Number::from(0)).then_some(count))?.into()
            }
            Function::Matrix(columns) => {
                known(Evaluated::array(Shape::Matrix(columns), self.numbers(parts)?))?
            }
            Function::Tuple => known(Evaluated::array(Shape::Tuple, self.numbers(parts)?))?,
            _ => self.plain_value(expr)?.into(),
        })
    }

    fn plain_value(&mut self, expr: &'a Expr) -> Evaluation<Number> {
        let is_euler = self.convention == Convention::Euler;
        Ok(match expr {
            Expr::Numeral(numeral)
                if numeral.cut || self.is_rounded.is_some_and(|it| it(numeral)) =>
            {
                let error = numeral.unit() / whole(if numeral.cut { 1 } else { 2 });
                Interval::between(&numeral.value - &error, &numeral.value + error).into()
            }
            Expr::Numeral(numeral) => (&numeral.value).into(),
            Expr::Exact(value) => value.into(),
            Expr::Pi if self.convention == Convention::HalfTurnIs180 => 180.into(),
            Expr::Pi => Number::pi(),
            _ if is_euler && self.is_free_e(expr) => known(Number::from(1).exp())?,
            _ if is_euler && let Some(n) = totient_argument(expr) => self.totient(n)?,
            Expr::Power(parts) => self.exp(&parts[1])?,
            Expr::Apply(Function::Exp, parts) => self.exp(&parts[0])?,
            Expr::Apply(Function::Ln | Function::Log, _) => self.log(expr)?,
            Expr::Apply(Function::Totient, parts) => self.totient(&parts[0])?,
            Expr::Apply(function, parts) if function.is_circular() => {
                self.circular(*function, &parts[0])?
            }
            Expr::Apply(function, parts) if function.is_arc() => self.arc(*function, &parts[0])?,
            Expr::Apply(Function::Remainder, parts) => {
                let modulus = self.integer(&parts[1])?;
                self.residue(&parts[0], &modulus)?.into()
            }
            Expr::Apply(function, arguments) => apply(*function, &self.numbers(arguments)?)?,
            Expr::Variable(name) => self.variable(name)?,
            Expr::Call(name, arguments) if arguments.len() == 1 => {
                self.variable(name)? * self.number(&arguments[0])?
            }
            Expr::Series { product, index, parts } => self.series(*product, index, parts)?,
            _ => return Err(WhyUnread::Unknown),
        })
    }

    fn series(
        &mut self,
        product: bool,
        index: &'a str,
        parts: &'a [Expr; 3],
    ) -> Evaluation<Number> {
        let (mut next, last) = (self.integer(&parts[0])?, self.integer(&parts[1])?);
        let mut total = Number::from(i32::from(product));
        while next <= last {
            self.bound.push((index, next.clone().into()));
            let term = self.number(&parts[2])?;
            self.bound.pop();
            // Each term is a step at least, so a long series need not be tried to be refused.
            if &last - &next > MOST_WORK.into() {
                return Err(WhyUnread::TooSlow);
            }
            total = if product { total * term } else { total + term };
            self.charge(&total)?;
            next += 1;
        }
        Ok(total)
    }

    fn charge(&mut self, value: &Number) -> Evaluation<()> {
        let bits = value.bits();
        let weight = match value {
            Number::Exact(real) => 1 << (3 * real.root_count()),
            Number::Bounded(_) => 20,
        };
        self.work += (1 + bits / 32 + (bits / 512).pow(2)) * weight;
        match () {
            () if bits > MOST_BITS => Err(WhyUnread::TooLong),
            () if self.work > MOST_WORK => Err(WhyUnread::TooSlow),
            () => Ok(()),
        }
    }

    /// A product, or with no sign of multiplication a sum.
    fn combine(
        &mut self,
        mut total: Evaluated,
        mut next: Evaluated,
        times: Option<Times>,
    ) -> Evaluation {
        if self.convention == Convention::SharedUnits
            && times.is_none()
            && total.is_plain() != next.is_plain()
        {
            let dimension = if total.is_plain() { next.dimension } else { total.dimension };
            (total.dimension, next.dimension) = (dimension, dimension);
        }
        let total = known(match times {
            Some(times) => total.times(next, times),
            None => total.plus(&next),
        })?;
        total.entries.iter().try_for_each(|entry| self.charge(entry))?;
        Ok(total)
    }

    fn variable(&self, name: &str) -> Evaluation<Number> {
        known(self.bound.iter().rfind(|(index, _)| *index == name).map(|(_, value)| value.clone()))
    }

    fn number(&mut self, expr: &'a Expr) -> Evaluation<Number> {
        let mut value = self.value(expr)?;
        known(value.number().is_some().then(|| value.entries.remove(0)))
    }

    fn numbers(&mut self, exprs: &'a [Expr]) -> Evaluation<Vec<Number>> {
        exprs.iter().map(|expr| self.number(expr)).try_collect()
    }

    fn integer(&mut self, expr: &'a Expr) -> Evaluation<BigInt> {
        known(self.number(expr)?.as_integer())
    }

    /// A sum or a product, with any dots filled in.
    fn run(&mut self, parts: &'a [Expr], times: Option<Times>) -> Evaluation {
        let Some(dots) = parts.iter().position(|part| *part == Expr::Dots) else {
            let values: Vec<Evaluated> = parts.iter().map(|part| self.value(part)).try_collect()?;
            // In a × b × c, the order is not that of the page.
            let arrays = values.iter().filter(|value| value.shape == Shape::Tuple).count();
            let mut values = values.into_iter();
            let first = known(values.next().filter(|_| arrays < 3 || times.is_none()))?;
            return values.try_fold(first, |total, next| self.combine(total, next, times));
        };
        let progression = known(Progression::between(&parts[..dots], &parts[dots + 1..]))?;
        if times.is_none() {
            return Ok(progression.sum().into());
        }
        let mut factors = progression.terms().map(|term| Number::from(BigInt::from(term)).into());
        factors.try_fold(Number::from(1).into(), |total, next| self.combine(total, next, times))
    }

    fn residue(&mut self, expr: &'a Expr, modulus: &BigInt) -> Evaluation<BigInt> {
        if !modulus.is_positive() {
            return Err(WhyUnread::Unknown);
        }
        let has_power = expr.any(&|expr| matches!(expr, Expr::Power(_)))
            && !expr.children().contains(&Expr::Dots);
        let value = match expr {
            _ if !has_power => self.integer(expr)?,
            Expr::Negative(inner) => -self.residue(inner, modulus)?,
            Expr::Apply(Function::Brackets, inner) => self.residue(&inner[0], modulus)?,
            Expr::Sum(terms) => {
                terms.iter().map(|term| self.residue(term, modulus)).sum::<Result<_, _>>()?
            }
            Expr::Product(factors, _) => {
                factors.iter().try_fold(BigInt::from(1), |product, factor| {
                    Ok(product * self.residue(factor, modulus)? % modulus)
                })?
            }
            Expr::Power(parts) => {
                let (base, exponent) =
                    (self.residue(&parts[0], modulus)?, self.integer(&parts[1])?);
                self.work += exponent.bits() * (modulus.bits() / 512 + 1).pow(2) / 16;
                self.charge(&0.into())?;
                let base = if exponent.is_negative() { known(base.modinv(modulus))? } else { base };
                base.modpow(&exponent.abs(), modulus)
            }
            _ => self.integer(expr)?,
        };
        Ok(value.mod_floor(modulus))
    }
}

/// The T of a transpose.
pub fn is_transpose(exponent: &Expr) -> bool {
    matches!(exponent, Expr::Variable(name) if ["T", "t"].contains(&&**name))
}

fn power(base: &Evaluated, exponent: &Number) -> Evaluation {
    let exponent = known(exponent.as_rational())?;
    if base.shape != Shape::Number {
        return known(
            base.matrix_power(known(exponent.to_i8().filter(|_| exponent.is_integer()))?),
        );
    }
    let dimension = known(base.dimension_to(&exponent))?;
    Ok(Evaluated { dimension, ..raised(&base.entries[0], &exponent)?.into() })
}

fn raised(base: &Number, exponent: &Rational) -> Evaluation<Number> {
    let index = known(exponent.denom().to_u32().filter(|index| *index <= 100))?;
    let base = if index == 1 { base.clone() } else { known(base.root(index))? };
    let base = if exponent.is_negative() { known(base.recip())? } else { base };
    let times = exponent.numer().abs();
    if times.is_one() {
        return Ok(base);
    }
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
    Ok(base.pow(times.ok_or(WhyUnread::TooLong)?))
}

fn apply(function: Function, arguments: &[Number]) -> Evaluation<Number> {
    let integers = || known(arguments.iter().map(Number::as_integer).collect::<Option<Vec<_>>>());
    let count = |n: &BigInt| {
        if n.is_negative() { Err(WhyUnread::Unknown) } else { n.to_u64().ok_or(WhyUnread::TooLong) }
    };
    let extreme = |wanted: Ordering| {
        known(arguments.iter().try_fold(&arguments[0], |best, next| {
            Some(if next.compare(best)? == wanted { next } else { best })
        }))
    };
    let first = &arguments[0];
    Ok(match function {
        Function::Floor => known(first.floor())?.into(),
        Function::Ceiling => (-known((first * -1).floor())?).into(),
        Function::Factorial => match count(&integers()?[0])? {
            n @ 0..=4_000 => BigInt::from(factorial(n)).into(),
            _ => return Err(WhyUnread::TooLong),
        },
        Function::Binomial => {
            let integers = integers()?;
            let (n, k) = (count(&integers[0])?, count(&integers[1])?);
            let shorter = k.min(n.saturating_sub(k));
            if shorter > 0
                && shorter.saturating_mul(u64::from((n / shorter).ilog2())) > MOST_BITS / 2
            {
                return Err(WhyUnread::TooLong);
            }
            BigInt::from(binomial(n, k)).into()
        }
        Function::Gcd => integers()?.iter().fold(BigInt::ZERO, |gcd, n| gcd.gcd(n)).into(),
        Function::Lcm => {
            let within =
                |lcm: BigInt| (lcm.bits() <= MOST_BITS).then_some(lcm).ok_or(WhyUnread::TooLong);
            integers()?.iter().try_fold(BigInt::from(1), |lcm, n| within(lcm.lcm(n)))?.into()
        }
        Function::Min => extreme(Ordering::Less)?.clone(),
        Function::Max => extreme(Ordering::Greater)?.clone(),
        _ => return Err(WhyUnread::Unknown),
    })
}

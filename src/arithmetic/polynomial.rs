//! Expressions multiplied out, as polynomials or as fractions of them.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::evaluate::evaluate;
use crate::exact::{Rational, whole};
use crate::notation::{Expr, Function, letters};

/// An expansion that needs more products of terms than this is left undecided.
const MOST_PRODUCTS: usize = 20_000;
const HIGHEST_POWER: u32 = 100;
const LONGEST_COEFFICIENT: u64 = 2_000;

/// Each variable with its power.
pub type Monomial<'a> = BTreeMap<&'a str, u32>;
pub type Polynomial<'a> = BTreeMap<Monomial<'a>, Rational>;
/// A numerator, and a denominator that is not zero.
type Fraction<'a> = [Polynomial<'a>; 2];

pub struct Expander<'a> {
    sides: [&'a Expr; 2],
    products: usize,
}

impl<'a> Expander<'a> {
    pub fn new(sides: [&'a Expr; 2]) -> Self {
        Self { sides, products: 0 }
    }

    pub fn expand(&mut self, expr: &'a Expr) -> Option<Polynomial<'a>> {
        let constant = |value: Rational| {
            Polynomial::from_iter((!value.is_zero()).then_some((Monomial::new(), value)))
        };
        let variable =
            |name: &'a str| Polynomial::from([(Monomial::from([(name, 1)]), Rational::one())]);
        let number = |expr: &Expr| evaluate(expr).ok()?.as_rational();
        match expr {
            Expr::Variable(name) => Some(variable(name)),
            // n(n + 1) is a product if n also stands alone, and f(x + 1) is not.
            Expr::Call(name, arguments) if arguments.len() == 1 => {
                let alone = |expr: &Expr| matches!(expr, Expr::Variable(other) if other == name);
                // A word such as "rank" is never a factor.
                name.chars().take_while(|c| c.is_alphabetic()).exactly_one().ok()?;
                self.sides.iter().find(|side| side.any(&alone))?;
                let bracket = self.expand(&arguments[0])?;
                self.multiply(&variable(name), &bracket)
            }
            Expr::Apply(Function::Brackets, inner) => self.expand(&inner[0]),
            Expr::Negative(inner) => {
                self.expand(inner).and_then(|inner| self.multiply(&inner, &constant(whole(-1))))
            }
            Expr::Sum(terms) => {
                let terms: Vec<Polynomial> =
                    terms.iter().map(|term| self.expand(term)).collect::<Option<_>>()?;
                Some(sum_of(terms.into_iter().flatten()))
            }
            Expr::Product(factors) => {
                factors.iter().try_fold(constant(whole(1)), |product, factor| {
                    self.expand(factor).and_then(|factor| self.multiply(&product, &factor))
                })
            }
            Expr::Quotient(parts) => {
                let scale =
                    constant(number(&parts[1]).filter(|divisor| !divisor.is_zero())?.recip());
                self.expand(&parts[0]).and_then(|top| self.multiply(&top, &scale))
            }
            Expr::Power(parts) => {
                let power = number(&parts[1])
                    .filter(Rational::is_integer)?
                    .to_u32()
                    .filter(|n| *n <= HIGHEST_POWER)?;
                let base = self.expand(&parts[0])?;
                (0..power).try_fold(constant(whole(1)), |product, _| self.multiply(&product, &base))
            }
            _ => number(expr).map(constant),
        }
    }

    fn multiply(&mut self, a: &Polynomial<'a>, b: &Polynomial<'a>) -> Option<Polynomial<'a>> {
        self.products += a.len() * b.len();
        let modest = a.iter().chain(b).all(|(monomial, coefficient)| {
            coefficient.numer().bits() + coefficient.denom().bits() <= LONGEST_COEFFICIENT
                && monomial.values().all(|power| *power <= HIGHEST_POWER)
        });
        (modest && self.products <= MOST_PRODUCTS).then(|| {
            sum_of(itertools::iproduct!(a, b).map(|((left, x), (right, y))| {
                let mut monomial = left.clone();
                right.iter().for_each(|(name, power)| *monomial.entry(name).or_default() += power);
                (monomial, x * y)
            }))
        })
    }
}

fn sum_of<'a>(terms: impl Iterator<Item = (Monomial<'a>, Rational)>) -> Polynomial<'a> {
    let mut sum = Polynomial::new();
    terms.for_each(|(monomial, coefficient)| {
        *sum.entry(monomial).or_insert_with(Rational::zero) += coefficient
    });
    sum.retain(|_, coefficient| !coefficient.is_zero());
    sum
}

/// Highest degree first: `63t^3 + 54t^2 + 9`.
pub fn written(polynomial: &Polynomial) -> String {
    let by_degree = polynomial
        .iter()
        .sorted_by_key(|(monomial, _)| std::cmp::Reverse(monomial.values().sum::<u32>()));
    let mut terms = by_degree.map(|(monomial, coefficient)| {
        let letters = monomial.iter().map(|(name, &power)| {
            if power == 1 { name.to_string() } else { format!("{name}^{power}") }
        });
        let coefficient = match coefficient.to_string() {
            one if coefficient.abs().is_one() && !monomial.is_empty() => one.replace('1', ""),
            fraction if !coefficient.is_integer() && !monomial.is_empty() => fraction + " ",
            other => other,
        };
        coefficient + &letters.format("").to_string()
    });
    if polynomial.is_empty() { "0".to_owned() } else { terms.join(" + ").replace("+ -", "- ") }
}

pub fn divides_by_letter(expr: &Expr) -> bool {
    expr.any(&|expr| matches!(expr, Expr::Quotient(parts) if !letters([&parts[1]]).is_empty()))
}

/// The numerator of one side less the other, which is zero wherever an equation holds.
pub fn cleared(sides: [&Expr; 2]) -> Option<Polynomial<'_>> {
    let mut expander = Expander::new(sides);
    let [left, right] = [fraction(&mut expander, sides[0])?, fraction(&mut expander, sides[1])?];
    difference(&mut expander, &left, &right)
}

pub fn difference<'a>(
    expander: &mut Expander<'a>,
    [a, b]: &Fraction<'a>,
    [c, d]: &Fraction<'a>,
) -> Option<Polynomial<'a>> {
    let taken = negated(expander.multiply(c, b)?);
    Some(sum_of(expander.multiply(a, d)?.into_iter().chain(taken)))
}

fn negated(polynomial: Polynomial) -> Polynomial {
    polynomial.into_iter().map(|(monomial, coefficient)| (monomial, -coefficient)).collect()
}

pub fn fraction<'a>(expander: &mut Expander<'a>, expr: &'a Expr) -> Option<Fraction<'a>> {
    let one = || Polynomial::from([(Default::default(), whole(1))]);
    if !divides_by_letter(expr) {
        return Some([expander.expand(expr)?, one()]);
    }
    let parts = expr.children().iter().map(|part| fraction(expander, part));
    let mut parts: Vec<Fraction> = parts.collect::<Option<_>>()?;
    match expr {
        Expr::Apply(Function::Brackets, _) | Expr::Product(_) => {}
        Expr::Negative(_) => parts.push([negated(one()), one()]),
        Expr::Quotient(_) if !parts[1][0].is_empty() => parts[1].reverse(),
        Expr::Power(power) => {
            let times = evaluate(&power[1]).ok()?.as_integer()?.to_u8()?;
            parts = std::iter::repeat_n(parts.swap_remove(0), times.into()).collect_vec();
        }
        Expr::Sum(_) => {
            return parts.into_iter().try_fold([Polynomial::new(), one()], |sum, [top, bottom]| {
                let term = [negated(top), bottom];
                Some([difference(expander, &sum, &term)?, expander.multiply(&sum[1], &term[1])?])
            });
        }
        _ => return None,
    }
    parts.iter().try_fold([one(), one()], |[a, b], [c, d]| {
        Some([expander.multiply(&a, c)?, expander.multiply(&b, d)?])
    })
}

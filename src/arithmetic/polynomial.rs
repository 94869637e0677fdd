//! Multiplies expressions out into polynomials, or fractions of them, so that they can be compared.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::evaluate::number_of;
use crate::exact::{Rational, whole};
use crate::notation::{Expr, Function, letters};

/// An expansion that needs more products of terms than this is left undecided.
const MOST_PRODUCTS: usize = 20_000;
const HIGHEST_POWER: u32 = 100;
const LONGEST_COEFFICIENT: u64 = 2_000;

/// Each variable with its power.
pub type Monomial<'a> = BTreeMap<&'a str, u32>;
pub type Polynomial<'a> = BTreeMap<Monomial<'a>, Rational>;
/// A numerator, and a denominator that is not zero. It is 1 unless it has a letter.
pub type Fraction<'a> = [Polynomial<'a>; 2];

struct Expander<'a> {
    sides: [&'a Expr; 2],
    products: usize,
}

/// Both sides as fractions, and the numerator of one less the other, which is zero wherever they are equal.
pub fn expand(sides: [&Expr; 2]) -> Option<([Fraction<'_>; 2], Polynomial<'_>)> {
    let mut expander = Expander { sides, products: 0 };
    let [left, right] = [expander.fraction(sides[0])?, expander.fraction(sides[1])?];
    let [difference, _] =
        expander.add(&left, &[scaled(&right[0], &whole(-1)), right[1].clone()])?;
    Some(([left, right], difference))
}

fn constant<'a>(value: Rational) -> Polynomial<'a> {
    sum_of([(Monomial::new(), value)].into_iter())
}

fn scaled<'a>(polynomial: &Polynomial<'a>, factor: &Rational) -> Polynomial<'a> {
    polynomial
        .iter()
        .map(|(monomial, coefficient)| (monomial.clone(), coefficient * factor))
        .collect()
}

impl<'a> Expander<'a> {
    fn fraction(&mut self, expr: &'a Expr) -> Option<Fraction<'a>> {
        let over_one = |top| [top, constant(whole(1))];
        let variable = |name| over_one(Polynomial::from([(Monomial::from([(name, 1)]), whole(1))]));
        let mut parts =
            || expr.children().iter().map(|part| self.fraction(part)).collect::<Option<Vec<_>>>();
        let factors = match expr {
            Expr::Variable(name) => return Some(variable(name)),
            Expr::Sum(_) => {
                let terms = parts()?;
                return terms
                    .iter()
                    .try_fold(over_one(Polynomial::new()), |sum, it| self.add(&sum, it));
            }
            // n(n + 1) is a product if n also stands alone, and f(x + 1) and rank(A) are not.
            Expr::Call(name, arguments) if arguments.len() == 1 => {
                let bracket = parts()?.pop()?;
                name.chars().take_while(|c| c.is_alphabetic()).exactly_one().ok()?;
                self.sides
                    .iter()
                    .find(|side| side.any(&|it| *it == Expr::Variable(name.clone())))?;
                vec![variable(name), bracket]
            }
            Expr::Apply(Function::Brackets, _) | Expr::Product(..) => parts()?,
            Expr::Negative(_) => vec![parts()?.pop()?, over_one(constant(whole(-1)))],
            Expr::Quotient(_) => {
                let [dividend, [top, bottom]] = parts()?.try_into().ok()?;
                let divisor = match top.last_key_value()? {
                    (letters, number) if letters.is_empty() => {
                        over_one(scaled(&bottom, &number.recip()))
                    }
                    _ => [bottom, top],
                };
                vec![dividend, divisor]
            }
            Expr::Power(parts) if !letters([expr]).is_empty() => {
                let times =
                    number_of(&parts[1])?.as_integer()?.to_u32().filter(|n| *n <= HIGHEST_POWER)?;
                vec![self.fraction(&parts[0])?; times as usize]
            }
            _ => return Some(over_one(constant(number_of(expr)?.as_rational()?))),
        };
        let mut factors = factors.into_iter();
        let first = factors.next().unwrap_or_else(|| over_one(constant(whole(1))));
        factors.try_fold(first, |[a, b], [c, d]| {
            Some([self.multiply(&a, &c)?, self.multiply(&b, &d)?])
        })
    }

    fn add(&mut self, [a, b]: &Fraction<'a>, [c, d]: &Fraction<'a>) -> Option<Fraction<'a>> {
        if b == d {
            self.products += a.len() / 8;
            return (self.products <= MOST_PRODUCTS)
                .then(|| [sum_of(a.clone().into_iter().chain(c.clone())), b.clone()]);
        }
        let top = sum_of(self.multiply(a, d)?.into_iter().chain(self.multiply(c, b)?));
        Some([top, self.multiply(b, d)?])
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

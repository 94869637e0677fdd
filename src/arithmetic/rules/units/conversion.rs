//! What a side comes to once its units are converted.

use num_traits::{One, Signed, Zero};

use super::amounts::{Amount, Item, Part};
use super::measures::{BASES, Measure};
use crate::arithmetic::evaluate::{evaluate, rational_of};
use crate::arithmetic::rounding::in_decimals;
use crate::exact::{Rational, whole};
use crate::notation::{CURRENCIES, Expr, Function, Kind, Reading, Token, parse};

/// A value in base units, with the power of each.
pub struct Quantity {
    pub value: Rational,
    pub powers: [i32; BASES],
}

impl Quantity {
    fn plain(value: Rational) -> Self {
        Self { value, powers: [0; BASES] }
    }

    fn with(mut self, measure: &Measure, power: i32) -> Self {
        self.value *= measure.size().pow(power);
        self.powers[measure.base as usize] += power;
        self
    }

    fn times(self, other: Self, power: i32) -> Option<Self> {
        let powers = std::array::from_fn(|i| self.powers[i] + power * other.powers[i]);
        (power > 0 || !other.value.is_zero())
            .then(|| Self { value: self.value * other.value.pow(power), powers })
    }

    fn plus(self, other: Self) -> Option<Self> {
        let Self { value, powers } = self;
        (powers == other.powers).then_some(Self { value: value + other.value, powers })
    }

    /// One of the unit that a part of an amount is given in.
    pub fn unit(amount: &Amount, part: &Part) -> Self {
        let own = part.measure.map(|measure| (measure, part.power));
        let per = amount.per.iter().take(4).map(|&(measure, power)| (measure, -power));
        let one = Self::plain(Rational::one());
        own.into_iter().chain(per).fold(one, |unit, (measure, power)| unit.with(measure, power))
    }

    /// Nothing, if the side adds unlike things or is not understood.
    pub fn of(side: &[Item]) -> Option<Self> {
        let mut tokens: Vec<Token> = Vec::new();
        for (i, item) in side.iter().enumerate() {
            let token = match item {
                Item::Sign(token) => token.clone(),
                Item::Amount(amount) if amount.is_plain() => {
                    tokens.extend(amount.parts[0].number.iter().cloned());
                    continue;
                }
                Item::Amount(amount) => {
                    // In 1/2 hour the unit belongs to the whole fraction.
                    if let [.., Item::Amount(top), Item::Sign(stroke)] = &side[..i]
                        && top.is_plain()
                        && stroke.kind == Kind::Sign('/')
                        && stroke.range.end == amount.range.start
                    {
                        return None;
                    }
                    Token { kind: Kind::Letter(i.to_string()), ..amount.parts[0].number[0].clone() }
                }
            };
            tokens.push(token);
        }
        Self::of_expr(&parse(&tokens, Reading::Usual)?, side)
    }

    fn of_expr(expr: &Expr, side: &[Item]) -> Option<Self> {
        let mut parts = expr.children().iter().map(|child| Self::of_expr(child, side));
        match expr {
            Expr::Variable(place) => {
                let Item::Amount(amount) = side.get(place.parse::<usize>().ok()?)? else {
                    return None;
                };
                let parts = amount.parts.iter().map(|part| {
                    Self::unit(amount, part).times(Self::plain(rational_of(&part.number)?), 1)
                });
                parts.reduce(|a, b| a?.plus(b?))?
            }
            Expr::Sum(_) => parts.reduce(|a, b| a?.plus(b?))?,
            Expr::Product(_) => parts.reduce(|a, b| a?.times(b?, 1))?,
            Expr::Quotient(_) => parts.reduce(|a, b| a?.times(b?, -1))?,
            Expr::Negative(_) => parts.next()??.times(Self::plain(whole(-1)), 1),
            Expr::Apply(Function::Brackets, _) => parts.next()?,
            _ => Some(Self::plain(evaluate(expr).ok()?.as_rational()?)),
        }
    }
}

/// A value in base units, written in the units of an amount.
pub fn in_form_of(amount: &Amount, value: &Rational) -> String {
    let (mut left, mut shown) = (value.abs(), Vec::new());
    for (i, part) in amount.parts.iter().enumerate() {
        let unit = Quantity::unit(amount, part).value;
        let count =
            if i + 1 < amount.parts.len() { (&left / &unit).floor() } else { &left / &unit };
        left -= &count * unit;
        let (count, name) = (in_decimals(&count.into(), 4), part.name);
        shown.push(match name {
            _ if name.starts_with(CURRENCIES) => format!("{name}{count}"),
            "s" | "d" if part.measure != Measure::named("sec") => format!("{count}{name}."),
            _ => format!("{count} {}", raised(name, part.power)).trim_end().to_owned(),
        });
    }
    let per =
        amount.per.iter().map(|(measure, power)| format!("/{}", raised(measure.name(), *power)));
    let sign = if value.is_negative() { "-" } else { "" };
    format!("{sign}{}{}", shown.join(" "), per.collect::<String>())
}

fn raised(unit: &str, power: i32) -> String {
    match power {
        2 => format!("{unit}²"),
        3 => format!("{unit}³"),
        _ => unit.to_owned(),
    }
}

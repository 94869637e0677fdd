//! Compares two sides that measure the same thing in different units, as in 2 hours × 60 = 120
//! minutes.

use itertools::Itertools;
use num_traits::Signed;

use super::{Quantities, factor, factors, is_amount, unit};
use crate::arithmetic::Ruling;
use crate::arithmetic::evaluate::{Convention, evaluate};
use crate::arithmetic::rounding::{fit, gap, in_decimals};
use crate::exact::{Number, Rational, ratio, whole};
use crate::notation::{Base, Class, Expr, Function, Kind, Numeral, Reading, Relation, parse};

/// No more numbers than this are tried as factors of conversion.
const MOST_FACTORS: usize = 4;

/// The numbers of an amount such as 5 ft 9 in, each with the size of its unit.
fn parts(amount: &Expr, size: Rational) -> Vec<(&Expr, Rational)> {
    match amount {
        Expr::Apply(Function::Unit(unit), inner) => parts(&inner[0], size * unit.size()),
        Expr::Apply(Function::Scale(power), inner) => {
            parts(&inner[0], size * whole(10).pow(*power))
        }
        Expr::Apply(Function::Mixed, both) if amount.has(|it| matches!(it, Function::Unit(_))) => {
            both.iter().flat_map(|part| parts(part, size.clone())).collect()
        }
        _ => vec![(amount, size)],
    }
}

impl Quantities<'_> {
    /// Nothing, if it is in doubt.
    pub(super) fn converted(&self, bare: Ruling) -> Option<Ruling> {
        let [worked, result] = self.statement.both().ok()?.map(|value| &value.entries[0]);
        let (number, size) = parts(self.statement.sides[1], whole(1)).pop()?;
        let holds_for = |worked: &Number| match self.link.relation {
            relation if relation.equates() => {
                let [worked, result] = [worked, result].map(|value| value * size.recip());
                Some(fit(&result, Some(number), &worked, relation == Relation::About).holds())
            }
            Relation::Divides | Relation::DoesNotDivide => None,
            relation if std::ptr::eq(self.working, self.link.left) => {
                Some(relation.allows(worked.compare(result)?))
            }
            relation => Some(relation.allows(result.compare(worked)?)),
        };
        let evidence = self.context.evidence(&self.link.range());
        let stated = evidence
            .precision()
            .filter(|_| self.link.relation.equates() && self.result.tokens.len() == 1);
        let stated = stated.and_then(|it| it.decide(&(worked * size.recip()), number));
        let holds = stated.map_or(holds_for(worked), |it| Some(it.holds))?;
        let ruling = self.ruling(holds, self.in_form_of_result(worked)?);

        // It may be out by less than its last digit, or by what a round factor would explain.
        let crosses = self.has_measure(|a| {
            matches!(a.base, Base::Length | Base::Mass)
                && self.has_measure(|b| a.base == b.base && a.is_metric() != b.is_metric())
        });
        let is_near = |worked: &Number| {
            let is_rough = crosses || self.link.relation == Relation::About;
            let error = gap(worked, result);
            self.link.relation.equates()
                && (number.precision().is_some_and(|it| error < it.unit() * &size)
                    || is_rough && error * whole(30) <= worked.bounds().middle().abs())
        };
        // In $20/day × 5 = $100/week the 5 is days a week, and dozens may be named only once.
        let has_plain_term = self
            .working
            .written()
            .windows(2)
            .any(|it| it[0].kind.is_number() && it[1].kind.is_sign("+-"));
        let may_imply_a_rate = (self.multiplies() || has_plain_term)
            && self.has_measure(|it| {
                it.is_of_the_calendar()
                    || it.base == Base::Count && !factors(self.result).is_empty()
            });
        // A map's "1 cm = 5 km", a working "5 days = 40 hours" and "£2 = 480 pence" are no mistakes.
        let is_conventional = evidence.sentence.has(Class::Convention)
            && !self.has_rate()
            && self.has_measure(|it| {
                it.is_of_the_calendar() || it.base == Base::Length && is_amount(self.working)
            })
            || self.context.text(&self.result.range).ends_with("pence")
                && holds_for(&(worked * ratio(12, 5)))?;
        // In 30 min + 30 min = 1 h + 2 h = 3 h, the total runs on.
        let runs_on = !is_amount(self.result) && !self.link.is_last();
        let others =
            if bare.holds() == Some(true) { self.values_if_converting() } else { Vec::new() };
        match () {
            () if holds => Some(ruling),
            () if others.iter().any(|other| holds_for(other) == Some(true)) => Some(bare),
            () if runs_on || is_conventional || others.iter().any(is_near) => None,
            () if bare.holds() == Some(true) && may_imply_a_rate => None,
            () if bare.holds() == Some(false) && self.converts_as_written(worked, result) => {
                Some(bare)
            }
            () => (!is_near(worked) && !self.statement.holds_loosely()).then_some(ruling),
        }
    }

    /// The numbers of the working that may be factors of conversion, with their places.
    fn plain_factors(&self) -> impl Iterator<Item = (usize, &Rational)> {
        let tokens = if self.multiplies() { self.working.written() } else { &[] };
        let plain = tokens.iter().enumerate().filter_map(|(at, token)| {
            let Kind::Numeral(number) = &token.kind else { return None };
            let is_price = at > 0 && matches!(tokens[at - 1].kind, Kind::Currency(_));
            let is_measured =
                tokens.get(at + 1).and_then(unit).is_some_and(|it| it.factors().count() > 0);
            (number.value != whole(1) && !is_price && !is_measured).then_some((at, &number.value))
        });
        plain.take(MOST_FACTORS)
    }

    /// The values of the working if some of its numbers convert. In 2 hours × 60 = 120 minutes,
    /// the 60 is 60 minutes an hour, which is 1.
    fn values_if_converting(&self) -> Vec<Number> {
        let values = self.plain_factors().powerset().skip(1).filter_map(|chosen| {
            let mut tokens = self.working.written().to_vec();
            chosen
                .into_iter()
                .for_each(|(at, _)| tokens[at].kind = Kind::number(Numeral::spelled(1)));
            evaluate(&parse(&tokens, Reading::Usual)?, Convention::Usual).ok()?.entries.pop()
        });
        values.collect()
    }

    /// Whether the working has its own factor, or units that cancel, as in 2 h × 60 min/h = 120 min.
    fn converts_as_written(&self, worked: &Number, result: &Number) -> bool {
        let cancels = || {
            Some(
                factor(self.working, self.result)? * worked.as_rational()?
                    == result.as_rational()?,
            )
        };
        self.plain_factors().any(|(_, number)| self.has_measure(|it| it.converts_by(number)))
            || self.has_rate() && cancels() == Some(true)
    }

    /// A value in base units, written in the units of the result.
    fn in_form_of_result(&self, value: &Number) -> Option<String> {
        let (text, tokens) = (&self.context.document.text, self.result.written());
        if !is_amount(self.result) {
            let dimension = self.dimensions(Convention::Usual)[1];
            let named = tokens.iter().find_map(|it| {
                Some((it, unit(it).filter(|unit| Some(unit.dimension()) == dimension)?))
            });
            let Some((token, unit)) = named else { return Some(value.to_string()) };
            return Some(format!(
                "{} {}",
                in_decimals(&(value * unit.size().recip()), 4),
                &text[token.range.clone()]
            ));
        }
        let mut parts = parts(self.statement.sides[1], whole(1)).into_iter().peekable();
        let sign = value.sign()?;
        let (mut left, mut at) = (value * sign as i32, self.result.range.start);
        let mut shown = String::from(if sign.is_lt() { "-" } else { "" });
        let is_fraction = |i: usize| {
            i > 0 && matches!(tokens[i].kind, Kind::Vulgar(_)) && tokens[i - 1].kind.is_number()
        };
        for (i, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind.is_number()) {
            let before =
                text.get(std::mem::replace(&mut at, token.range.end)..token.range.start)?;
            let Some((_, size)) = parts.next_if(|_| !is_fraction(i)) else { continue };
            let count = &left * size.recip();
            let count = if parts.peek().is_some() { count.floor()?.into() } else { count };
            left = &left - &(&count * size);
            shown = shown + before + &in_decimals(&count, 4);
        }
        Some(shown + text.get(at..self.result.range.end)?)
    }
}

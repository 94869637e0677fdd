//! Comparing two sides of one dimension, whose units differ.

use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::{Sum, bare, is_amount, is_measured, units};
use crate::arithmetic::Finding;
use crate::arithmetic::dimension::PlainTerms;
use crate::arithmetic::evaluate::{rational_of, value_of};
use crate::arithmetic::rounding::{Printed, gap, in_decimals};
use crate::arithmetic::rules::Stated;
use crate::arithmetic::sentence::has_any;
use crate::exact::{Number, Rational, ratio, whole};
use crate::notation::{Base, CURRENCIES, Expr, Kind, Numeral, Reading, Relation, Token, parse};

/// No more numbers than this are tried as factors of conversion.
const MOST_FACTORS: usize = 4;

/// Words that show a length to stand for another, and a day or a week to be a working one.
const SCALES: &str = "map maps plan scale model drawing diagram represents key";
const WORK: &str = "work works worked working school shift shifts business office";

/// The number of an amount, and the size of its unit.
fn number_and_size(amount: &[Token]) -> (&[Token], Rational) {
    match amount {
        [number @ .., Token { kind: Kind::Unit(unit), .. }] => (number, unit.size()),
        _ => (amount, whole(1)),
    }
}

impl Sum<'_> {
    /// `bare` is the finding on the numbers alone.
    pub(super) fn converted(&self, bare: Option<Finding>) -> Option<Finding> {
        let worked = self.working.value.as_ref().ok()?;
        let (holds, shown) = (self.holds_for(worked)?, self.in_form_of_result(worked)?);
        let note = format!("it comes to {shown}");
        let found = self.passage.finding(self.block, self.link.range(), holds, shown, note);
        let bare_holds = bare.as_ref().is_some_and(|bare| bare.decision.holds);
        let others = if bare_holds && !holds { self.values_if_converting() } else { Vec::new() };
        let states_a_factor = self
            .plain_factors()
            .iter()
            .any(|(_, number)| self.has_measure(|it| it.converts_by(number)));
        // In 30 min + 30 min = 1 h + 2 h = 3 h, the total runs on.
        let runs_on =
            !is_amount(self.result) && self.link.index + 1 < self.link.chain.relations.len();
        let bare_decides = bare.as_ref().is_some_and(|bare| {
            states_a_factor
                || self.rates_convert() && (bare.excuse.is_none() || self.works_with("÷/"))
        });
        match () {
            () if holds => Some(found),
            () if others.iter().any(|other| self.holds_for(other) == Some(true)) => bare,
            () if runs_on || others.iter().any(|other| self.is_near(other)) => None,
            () if bare_holds && self.may_imply_a_rate() || self.is_conventional(worked) => None,
            () if bare_decides && !bare_holds => bare,
            () => self.rounded_as_stated().or((!self.is_near(worked)).then_some(found)),
        }
    }

    /// The parts of the result, if it is one amount.
    fn parts(&self) -> Vec<&[Token]> {
        let parts = self.result.tokens.split_inclusive(|token| matches!(token.kind, Kind::Unit(_)));
        parts.filter(|_| is_amount(self.result)).collect()
    }

    /// The number that ends the result, and the size of its unit.
    fn last_part(&self) -> Option<(Expr, Rational)> {
        let (number, size) = number_and_size(self.parts().last()?);
        Some((parse(number, Reading::Usual)?, size))
    }

    /// Whether the relation holds if the working has this value.
    fn holds_for(&self, worked: &Number) -> Option<bool> {
        let (result, relation) = (self.result.value.as_ref().ok()?, self.link.relation);
        if relation.equates()
            && let Some((number, size)) = self.last_part()
            && let Some(precision) = number.precision()
        {
            let [worked, result] = [worked, result].map(|value| value * size.recip());
            return Some(
                Printed::new(&result, precision, relation == Relation::About).fit(&worked).holds(),
            );
        }
        let order = worked.compare(result)?;
        let order = if self.result.range == self.link.left.range { order.reverse() } else { order };
        match relation {
            Relation::Equal => Some(order.is_eq()),
            Relation::Unequal => Some(order.is_ne()),
            Relation::Less => Some(order.is_lt()),
            Relation::AtMost => Some(order.is_le()),
            Relation::Greater => Some(order.is_gt()),
            Relation::AtLeast => Some(order.is_ge()),
            _ => None,
        }
    }

    /// The numbers of the working that may be factors of conversion, with their places.
    fn plain_factors(&self) -> Vec<(usize, &Rational)> {
        let tokens = if self.works_with("×÷/({") { &self.working.tokens[..] } else { &[] };
        let plain = tokens.iter().enumerate().filter_map(|(at, token)| match &token.kind {
            Kind::Numeral(number) if number.value != whole(1) => {
                let mut unit = units(&tokens[at + 1..tokens.len().min(at + 2)]);
                unit.all(|(unit, _)| unit.factors().count() == 0).then_some((at, &number.value))
            }
            _ => None,
        });
        plain.take(MOST_FACTORS).collect()
    }

    /// The values of the working if some of its numbers convert. In 2 hours × 60 = 120 minutes,
    /// the 60 is 60 minutes an hour, which is 1.
    fn values_if_converting(&self) -> Vec<Number> {
        let values = self.plain_factors().into_iter().powerset().skip(1).filter_map(|chosen| {
            let mut tokens = self.working.tokens.clone();
            chosen
                .into_iter()
                .for_each(|(at, _)| tokens[at].kind = Kind::Numeral(Numeral::spelled(1)));
            value_of(&tokens)
        });
        values.collect()
    }

    /// Whether the units cancel as they are written, as in 2 h × 60 min/h = 120 min.
    fn rates_convert(&self) -> bool {
        let bare = [self.working, self.result].map(|side| {
            let (value, number) =
                (side.value.as_ref().ok()?.as_rational()?, rational_of(&bare(&side.tokens))?);
            (!number.is_zero()).then(|| value / number)
        });
        self.has_rate() && bare[0].is_some() && bare[0] == bare[1]
    }

    /// In $20/day × 5 = $100/week the 5 is days a week, and dozens may be named only once.
    fn may_imply_a_rate(&self) -> bool {
        self.works_with("×÷/") && self.has_measure(|it| it.is_of_the_calendar())
            || self.has_measure(|it| it.base == Base::Count) && is_measured(self.result)
    }

    /// A map's "1 cm = 5 km", a working "5 days = 40 hours" and "£2 = 480 pence" are no mistakes.
    fn is_conventional(&self, worked: &Number) -> bool {
        let sentence = self.passage.sentence(self.block, &self.link.range());
        let says = |words| sentence.halves().iter().any(|half| has_any(half, words));
        let in_old_pence = self.holds_for(&(worked * ratio(12, 5))) == Some(true);
        says(SCALES) && is_amount(self.working) && self.has_measure(|it| it.base == Base::Length)
            || says(WORK) && !self.has_rate() && self.has_measure(|it| it.is_of_the_calendar())
            || in_old_pence && self.result.tokens.iter().any(|token| self.text(token) == "pence")
    }

    /// Whether it is out by less than its last digit, or by what a round factor would explain.
    fn is_near(&self, worked: &Number) -> bool {
        let Ok(result) = &self.result.value else { return false };
        let step =
            self.last_part().and_then(|(number, size)| Some(number.precision()?.unit() * size));
        let crosses = self.factors().iter().tuple_combinations().any(|((a, _), (b, _))| {
            matches!(a.base, Base::Length | Base::Mass)
                && a.base == b.base
                && a.is_metric() != b.is_metric()
        });
        let is_fine = |token: &Token| matches!(&token.kind, Kind::Numeral(n) if n.exponent < -1);
        let leeway = match () {
            () if crosses || self.link.relation == Relation::About => ratio(1, 30),
            () if self.working.tokens.iter().any(is_fine) => ratio(1, 1000),
            () => Rational::zero(),
        };
        let error = gap(worked, result);
        self.link.relation.equates()
            && (step.is_some_and(|step| error < step)
                || error <= worked.bounds().middle().abs() * leeway)
    }

    pub(super) fn rounded_as_stated(&self) -> Option<Finding> {
        let range = self.link.range();
        let stated = Stated::of(&self.passage.sentence(self.block, &range))?;
        let (printed, size) =
            self.last_part().filter(|_| self.parts().len() == 1 && self.link.relation.equates())?;
        let worked = match self.dimensions(PlainTerms::Refused) {
            [Some(left), Some(right)] if left == right => {
                self.working.value.as_ref().ok()? * size.recip()
            }
            _ => value_of(&bare(&self.working.tokens))
                .filter(|_| !self.is_mixed() && self.units_agree())?,
        };
        stated.confirm(self.passage, self.block, range, &worked, &printed)
    }

    /// A value in base units, written in the units of the result.
    fn in_form_of_result(&self, value: &Number) -> Option<String> {
        let mut parts = self.parts();
        if parts.is_empty() {
            let (tokens, dimension) =
                (&self.result.tokens, self.dimensions(PlainTerms::Refused)[1]);
            let fits = |pair: &&[Token]| {
                units(&pair[1..]).any(|(unit, _)| Some(unit.dimension()) == dimension)
            };
            let Some(part) = tokens.windows(2).find(fits) else { return Some(value.to_string()) };
            parts.push(part);
        }
        let is_negative = value.sign()?.is_lt();
        let (mut left, mut shown) = (value * if is_negative { -1 } else { 1 }, Vec::new());
        for (i, part) in parts.iter().enumerate() {
            let (number, size) = number_and_size(part);
            let count = &left * size.recip();
            let count = if i + 1 < parts.len() { count.floor()?.into() } else { count };
            left = &left - &(&count * size);
            let sign = self.text(&part[0]).matches(CURRENCIES).join("");
            let name = &self.passage.document.text[number
                .last()?
                .range
                .end
                .min(part[part.len() - 1].range.end)
                ..part[part.len() - 1].range.end];
            shown.push(format!("{sign}{}{name}", in_decimals(&count, 4)));
        }
        Some(format!("{}{}", if is_negative { "-" } else { "" }, shown.join(" ")))
    }
}

//! The numbers that a passage mentions, which a puzzle's facts must then account for.

mod in_chain;
mod listing;

use std::ops::Range;

use super::chain::Chain;
use super::rounding::{Fit, Printed};
use crate::exact::{Number, whole};
use crate::notation::{self, Expr, Function, Numeral, Precision};

/// A chain, and whether each of its links holds, if it was decided.
pub struct JudgedChain<'a> {
    pub(super) text: &'a str,
    pub(super) chain: &'a Chain,
    pub(super) holds: Vec<Option<bool>>,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub range: Range<usize>,
    pub value: Number,
    pub form: Form,
    pub precision: Option<Precision>,
    pub unit: Option<Unit>,
    /// Whether `≈` or a word such as "about" says that it is not exact.
    pub hedged: bool,
    /// False for what is checked already or too slight to be: the working of true arithmetic, and
    /// words up to twelve.
    pub is_claim: bool,
    /// The numbers that it is made of, unless it is one number.
    pub parts: Vec<Mention>,
    /// The number and unit of each part, if it was read as a quantity. Its value is in the last unit.
    pub measures: Vec<(Mention, notation::Unit)>,
}

/// A printed number, and the value that should stand in its place.
#[derive(Clone, Debug)]
pub struct Correction {
    pub printed: Mention,
    pub value: Number,
    /// Whether all of its decimal places are wanted, however many were printed.
    pub in_decimals: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Digits,
    /// With leading zeros, which only a code or a label has.
    Padded,
    Words,
    /// A number in a sum that has no value, such as the 5 of 5 + x or of f(5).
    Operand,
    /// A sum that stands for its value.
    Working,
    /// It may stand for its value or for its parts, as in a 4 × 4 grid.
    Dimensions,
    /// Numbers in prose with signs between them that may be only punctuation, as in 37–18.
    Loose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Percent,
    Degrees,
}

impl Mention {
    pub fn corrected_to(&self, value: Number) -> Correction {
        Correction { printed: self.clone(), value, in_decimals: false }
    }

    pub(super) fn new(range: Range<usize>, expr: &Expr, value: Number) -> Self {
        let precision = expr.precision();
        let value = match value {
            Number::Bounded(bounds) if precision.is_some_and(|precision| precision.cut) => {
                bounds.middle().into()
            }
            value => value,
        };
        let form = match expr.as_bare() {
            Some(numeral) if numeral.is_spelled() => Form::Words,
            Some(numeral) if numeral.is_padded() => Form::Padded,
            _ if expr.is_literal() => Form::Digits,
            _ => Form::Working,
        };
        let units = [(Function::Percent, Unit::Percent), (Function::Degrees, Unit::Degrees)];
        let unit =
            units.into_iter().find(|(sign, _)| expr.has(|it| it == *sign)).map(|(_, unit)| unit);
        let is_claim = form != Form::Words || value.as_rational().is_some_and(|n| n > whole(12));
        let (parts, measures) = (Vec::new(), Vec::new());
        Self { range, value, form, precision, unit, hedged: false, is_claim, parts, measures }
    }

    /// The whole number that some digits of a text make.
    pub fn of_digits(text: &str, range: Range<usize>) -> Option<Self> {
        let numeral = Numeral::whole(&text[range.clone()])?;
        Some(Self::new(range, &Expr::Numeral(numeral.clone().into()), numeral.value.into()))
    }

    /// The unit of its value, if it was read as a quantity.
    pub fn measure(&self) -> Option<notation::Unit> {
        self.measures.last().map(|(_, unit)| *unit)
    }

    /// Its digits, if it is one number in decimal notation. A percentage, or a number of millions,
    /// is taken to be rounded as a decimal is.
    pub fn printed(&self) -> Option<Printed> {
        let mut precision = self.precision?;
        precision.decimal |= precision.exponent != 0;
        Some(Printed::new(&self.value, precision, self.hedged))
    }

    /// The same with its percent sign dropped, for a fact that is a number of hundredths.
    pub fn in_hundredths(&self) -> Option<Self> {
        let precision = self.precision.map(|precision| precision.scaled(2));
        (self.unit == Some(Unit::Percent)).then(|| Self {
            value: &self.value * 100,
            precision,
            unit: None,
            ..self.clone()
        })
    }

    pub fn fit(&self, truth: &Number) -> Fit {
        match (self.printed(), self.value.compare(truth)) {
            (_, Some(std::cmp::Ordering::Equal)) => Fit::Exact,
            (Some(printed), _) => printed.fit(truth),
            // Such as π/4 against π/4, where bounds can go no further than agreeing.
            (None, None) if self.value.agrees_with(truth) => Fit::Rounded,
            (None, _) => Fit::Far,
        }
    }

    /// A fact in the form that suits this mention: a decimal beside a decimal, and otherwise exact.
    pub fn show(&self, fact: &Number) -> String {
        let printed =
            self.precision.map(|precision| Printed::new(&self.value, precision, self.hedged));
        printed.map_or_else(|| fact.to_string(), |printed| printed.show(fact))
    }
}

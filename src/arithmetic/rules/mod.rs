//! The rules that decide whether a claim is true, taken literally.

mod comparison;
mod congruence;
mod equality;
mod equation;
mod given_values;
mod identity;
mod interval;
mod named_modulus;
mod property;
mod question;
mod rational_identity;
mod rounding;
mod stated_precision;
mod totals;
mod units;
mod vectors;
mod words;

use super::chain::Link;
use super::evaluate::{Evaluation, Stop};
use super::{Finding, Passage};
use crate::exact::Number;
use crate::notation::{Expr, Function, Relation};

pub use rounding::printed_and_worked;
pub use stated_precision::{RULE as STATED_PRECISION, Stated};

/// The first that applies decides.
pub static RULES: &[Rule] = &[
    congruence::RULE,
    identity::RULE,
    rounding::RULE,
    equality::RULE,
    comparison::RULE,
    named_modulus::RULE,
    stated_precision::RULE,
    units::RULE,
    words::RULE,
    property::RULE,
    given_values::RULE,
    equation::RULE,
    rational_identity::RULE,
    vectors::RULE,
    interval::RULE,
    question::RULE,
    totals::RULE,
];

const SHOWN_DIGITS: u32 = 10;

#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    /// Some Markdown that this rule confirms.
    pub example: &'static str,
    pub(super) how: How,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum How {
    /// It decides one relation, or gives nothing if that is not of its kind.
    Link(fn(&Statement) -> Result<Option<Decision>, Stop>),
    /// It decides one relation afresh, by what the text says of it.
    Evidence,
    /// It finds claims of its own. Where it is unsure, it finds none.
    Passage(fn(&Passage) -> Vec<Finding>),
}

/// A relation whose sides have both been understood.
pub struct Statement<'a> {
    pub sides: [Valued<'a>; 2],
    pub relation: Relation,
    pub modulus: Option<&'a Expr>,
}

/// An expression with its value.
#[derive(Clone, Copy)]
pub struct Valued<'a> {
    pub expr: &'a Expr,
    pub value: &'a Evaluation,
}

/// The rule that decided a relation, and its decision.
pub type Decided = Result<(&'static Rule, Decision), Stop>;

#[derive(Clone, Debug)]
pub struct Decision {
    pub holds: bool,
    /// What the side with the working comes to.
    pub computed: String,
    pub working: Working,
}

/// How a relation was decided, with the values that a message needs.
#[derive(Clone, Debug)]
pub enum Working {
    /// It holds exactly.
    Exact,
    /// The result was compared with a printed number.
    Digits {
        printed: String,
        rounded: Option<String>,
    },
    Sides {
        left: String,
        right: String,
    },
    Remainders {
        modulus: String,
        right: String,
    },
    Expanded,
    /// In the words of the rule.
    Said(String),
    /// It was not decided after all, and counts as unread.
    Unsure,
}

impl<'a> Statement<'a> {
    pub fn of(link: &Link<'a>) -> Result<Self, Stop> {
        let [left, right] = link.sides().map(|side| match (&side.expr, &side.value) {
            (Some(expr), value) => Ok(Valued { expr, value }),
            (None, value) => Err(value.as_ref().err().copied().unwrap_or(Stop::Unknown)),
        });
        Ok(Self { sides: [left?, right?], relation: link.relation, modulus: link.modulus() })
    }

    pub fn decide(&self) -> Decided {
        super::ambiguity::decide(self)
    }

    /// The same, with no doubt of what its notation means.
    pub(super) fn decide_as_valued(&self) -> Decided {
        let mut decisions = RULES.iter().filter_map(|rule| {
            let How::Link(decide) = rule.how else { return None };
            Some(decide(self).transpose()?.map(|decision| (rule, decision)))
        });
        decisions.next().unwrap_or(Err(Stop::Unknown))
    }

    pub fn holds(&self) -> bool {
        self.decide().is_ok_and(|(_, decision)| decision.holds)
    }

    /// A side that is too large matters only if the other has a value.
    pub fn values(&self) -> Result<[&'a Number; 2], Stop> {
        match self.sides.map(|side| side.value) {
            [Ok(left), Ok(right)] => Ok([left, right]),
            [Err(Stop::Unknown), _] | [_, Err(Stop::Unknown)] => Err(Stop::Unknown),
            [Err(stop), _] | [_, Err(stop)] => Err(*stop),
        }
    }

    /// A value as the author would write it: as a decimal, if the relation has any.
    fn show(&self, value: &Number) -> String {
        let is_decimal =
            |expr: &Expr| expr.is_decimal() || matches!(expr, Expr::Apply(Function::Percent, _));
        let has_decimals = self.sides.iter().any(|side| side.expr.any(&is_decimal));
        if has_decimals && value.as_integer().is_none() {
            value.expansion(SHOWN_DIGITS)
        } else {
            value.to_string()
        }
    }

    /// The decision on two exact values, of which the one with the working is shown.
    fn exactly(&self, holds: bool) -> Result<Option<Decision>, Stop> {
        let [left, right] = self.values()?;
        let is_result = self.sides.map(|side| side.expr.is_literal());
        let [left, right] = [left, right].map(|value| self.show(value));
        let computed = if is_result == [true, false] { &right } else { &left }.clone();
        let working = match holds {
            true => Working::Exact,
            false => Working::Sides { left, right },
        };
        Ok(Some(Decision { holds, computed, working }))
    }
}

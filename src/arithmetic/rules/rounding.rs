//! A result that is printed to so many digits.

use super::{Decision, How, Rule, Statement, Working};
use crate::arithmetic::evaluate::Stop;
use crate::arithmetic::rounding::{Fit, Printed};
use crate::exact::Number;
use crate::notation::{Precision, Relation};

pub const RULE: Rule =
    Rule { name: "rounding", example: r"$\sqrt2 \approx 1.414$", how: How::Link(decide) };

fn decide(statement: &Statement) -> Result<Option<Decision>, Stop> {
    let found = printed_and_worked(statement);
    let Some((printed, worked)) =
        found.filter(|(printed, _)| printed.hedged || printed.precision.decimal)
    else {
        return Ok(None);
    };
    let holds = match printed.fit(worked) {
        Fit::Exact => return Ok(None),
        Fit::Unsure => return Err(Stop::Unknown),
        fit => fit.holds(),
    };
    let computed = printed.show(worked);
    let is_plain =
        statement.sides.iter().any(|side| side.expr.as_bare().is_some_and(|n| n.decimal));
    let rounded = printed.round(worked).filter(|_| is_plain && computed.ends_with('…'));
    let working = Working::Digits {
        printed: printed.show(&(&printed.digits).into()),
        rounded: rounded.map(|rounded| rounded.to_string()),
    };
    Ok(Some(Decision { holds, computed, working }))
}

/// The side of `=` or `≈` that is the printed result, and the value of the other. If both are
/// plain numbers, the result is on the right, or after `≈` the more coarsely printed.
pub fn printed_and_worked<'a>(statement: &Statement<'a>) -> Option<(Printed, &'a Number)> {
    let hedged = statement.relation == Relation::About;
    let values =
        statement.values().ok().filter(|_| hedged || statement.relation == Relation::Equal)?;
    let coarseness = |it: Precision| (it.exponent, it.rough_exponent);
    let (side, precision) = match statement.sides.map(|side| side.expr.precision()) {
        [Some(left), Some(right)] if left.cut && left.exponent > right.exponent => (0, left),
        [Some(left), Some(right)] if hedged && coarseness(left) > coarseness(right) => (0, left),
        [_, Some(right)] => (1, right),
        [left, None] => (0, left?),
    };
    Some((Printed::new(values[side], precision, hedged), values[1 - side]))
}

//! Checks "17 divided by 5 is 3 with a remainder of 2", and "12 out of 40 (30%)".

use num_integer::Integer;
use num_traits::Zero;

use crate::arithmetic::phrase::Cursor;
use crate::arithmetic::rounding::rounds_to;
use crate::arithmetic::{Decision, Grounds, Rule};
use crate::exact::{BigInt, Decimal, Rational, whole};
use crate::notation::{Expr, Function};

const GIVES: &str = "is|equals|gives|makes|yields|we get|you get|we have|we obtain|to get|=";

/// A decision, and whether the words can mean nothing else.
type Division = (Decision, bool);

/// "17 divided by 5 is 3 with a remainder of 2", and the other ways to say so.
pub fn remainder(cursor: &mut Cursor) -> Option<Division> {
    let start = *cursor;
    let lead = cursor.take("divide|dividing|the remainder when|the remainder of|when");
    let in_signs = cursor.attempt(|cursor| {
        let Expr::Quotient(parts) = cursor.notation()?.1 else { return None };
        let [Expr::Numeral(top), Expr::Numeral(bottom)] = &*parts else { return None };
        (!top.decimal && !bottom.decimal)
            .then(|| (top.value.to_integer(), bottom.value.to_integer()))
    });
    let is_marked = lead.is_some() || in_signs.is_some();
    let is_order = matches!(lead, Some("divide" | "dividing"));
    let (dividend, divisor) = in_signs.or_else(|| {
        let dividend = cursor.natural()?;
        cursor.take(if is_order { "by" } else { "divided by|is divided by" })?;
        Some((dividend, cursor.natural()?))
    })?;
    if divisor.is_zero() || !(is_marked || start.opens_clause()) {
        return None;
    }
    cursor.skip(", and|,|and");
    let quotient = cursor.attempt(|cursor| {
        cursor.take("the quotient is").or_else(|| cursor.take(GIVES))?;
        cursor.skip("a quotient of|the quotient|quotient");
        cursor.natural()
    });
    let (quotient, left) = match lead {
        Some("the remainder when" | "the remainder of") => (None, quotient?),
        _ => (quotient, left_over(cursor)?),
    };
    let (times, over) = dividend.div_rem(&divisor);
    let holds = left == over && quotient.as_ref().is_none_or(|quotient| *quotient == times);
    // A remainder need not be the least.
    let adds_up = quotient.is_some_and(|quotient| quotient * &divisor + left == dividend);
    let decision =
        Decision::new(Rule::Words, holds, format!("{times} remainder {over}"), Grounds::Value);
    Some((decision, !adds_up && cursor.closes_clause()))
}

fn left_over(cursor: &mut Cursor) -> Option<BigInt> {
    cursor.skip(",");
    cursor.skip("with|and|leaves|leaving|it leaves|gives|has");
    if cursor.skip("no remainder|without remainder") {
        return Some(BigInt::ZERO);
    }
    cursor.skip("a|the");
    if cursor.skip("remainder of|remainder is|remainder|rem .|rem|r .|r") {
        return cursor.natural();
    }
    cursor.natural().filter(|_| cursor.skip("left over|over|remaining"))
}

/// `12/40 (30%)` or "12 out of 40 (30%)".
pub fn percentage(cursor: &mut Cursor) -> Option<Division> {
    let count = |expr: &Expr| expr.as_bare().filter(|n| !n.decimal).map(|n| n.value.clone());
    let (part, all): (Rational, Rational) = match cursor.notation()?.1 {
        Expr::Quotient(parts) if matches!(parts[0], Expr::Numeral(_)) => {
            (count(&parts[0])?, count(&parts[1])?)
        }
        part @ Expr::Numeral(_) if cursor.skip("out of|of") => {
            (count(&part)?, count(&cursor.notation()?.1)?)
        }
        _ => return None,
    };
    let Expr::Apply(Function::Brackets, inner) = cursor.notation()?.1 else { return None };
    let [Expr::Apply(Function::Percent, percent)] = &inner[..] else { return None };
    let Expr::Numeral(printed) = &percent[0] else { return None };
    let share = (part <= all && !all.is_zero()).then(|| &part * whole(100) / &all)?;
    let (precision, holds) =
        (percent[0].precision()?, rounds_to(&(&share).into(), &printed.value, &printed.unit())?);
    let computed = format!("{}%", Decimal::rounded(&share, precision.exponent.unsigned_abs())?);
    // A percentage that was cut short is neither right nor a misprint.
    let is_cut = printed.value < share && share - &printed.value < printed.unit();
    Some((Decision::new(Rule::Words, holds, computed, Grounds::Value), !is_cut))
}

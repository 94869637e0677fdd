//! Excuses that come from notation with more than one use.

use super::{Excuse, Suspect};
use crate::arithmetic::chain::{Chain, Link, Side};
use crate::arithmetic::evaluate::evaluate;
use crate::arithmetic::rules::{Statement, Valued};
use crate::exact::whole;
use crate::notation::{Expr, Function, Kind, Reading, Relation, parse, with_decimal_commas};

pub static EXCUSES: &[Excuse] = &[
    Excuse {
        name: "decimal-comma",
        reason: "it is true if its commas are decimal signs; say so with --decimal-comma, or the marker `verify: decimal comma`",
        example: r"$3,4 \times 2 = 6,8$",
        applies: holds_with_decimal_commas,
    },
    Excuse {
        name: "label",
        reason: "one bare number against another is usually a label",
        example: "$8 = 31$ moves",
        applies: |suspect| suspect.link.is_label(),
    },
    Excuse {
        name: "blanks",
        reason: "its dashes look like blanks in a table",
        example: "3 + 3 = - 4 - 2",
        applies: has_blanks,
    },
    Excuse {
        name: "other-reading",
        reason: "it is true on a less usual reading of its notation",
        example: r"$2\frac12 = 2 - 1$",
        applies: holds_on_other_reading,
    },
    Excuse {
        name: "range",
        reason: "its dash seems to mark a range",
        example: "Ages 5–12 = 40%",
        applies: is_range,
    },
    Excuse {
        name: "percent-as-unit",
        reason: "it is true if the percent sign is only a unit",
        example: "3/12 × 100 = 25%",
        applies: |suspect| {
            either(suspect, |side| matches!(side.expr, Some(Expr::Apply(Function::Percent, _))))
                && suspect.equated().is_some_and(|(a, b)| a == b * whole(100))
        },
    },
    Excuse {
        name: "leading-zeros",
        reason: "its leading zeros suggest digits that are not a decimal number",
        example: "011 + 1 = 100",
        applies: |suspect| either(suspect, has_leading_zero),
    },
    Excuse {
        name: "other-brackets",
        reason: "its brackets seem to mean something other than grouping",
        example: r"$(\frac37) = -1$",
        applies: |suspect| either(suspect, brackets_mean_more),
    },
];

fn either(suspect: &Suspect, test: fn(&Side) -> bool) -> bool {
    suspect.link.sides().into_iter().any(test)
}

fn holds_with_decimal_commas(suspect: &Suspect) -> bool {
    const REACH: usize = 200;
    let (run, sign) = (suspect.run, suspect.link.left.range.end);
    let at = run.partition_point(|token| token.range.start < sign);
    let near = &run[at.saturating_sub(REACH)..run.len().min(at + REACH)];
    let tokens = with_decimal_commas(&suspect.document.text, near);
    let is_this = |link: &Link| (link.left.range.end..=link.right.range.start).contains(&sign);
    let holds = |link: Link| Statement::of(&link).is_ok_and(|statement| statement.holds());
    tokens != near
        && Chain::all_in(&tokens).iter().any(|chain| chain.links().filter(is_this).any(holds))
}

fn has_blanks(suspect: &Suspect) -> bool {
    let [first, next, third, ..] = &suspect.link.right.tokens[..] else { return false };
    suspect.link.chain.in_prose
        && [first, third].iter().all(|dash| dash.kind == Kind::Sign('-') && dash.range.len() == 1)
        && first.range.end < next.range.start
}

/// A whole relation is read one way or the other, never partly each.
fn holds_on_other_reading(suspect: &Suspect) -> bool {
    let link = suspect.link;
    let Ok(usual) = Statement::of(&link) else { return false };
    let exclaims = link.left.tokens.last().is_some_and(|last| last.kind == Kind::Sign('!'));
    let readings = [if exclaims { Reading::Usual } else { Reading::Other }, Reading::Other];
    let [Some(left), Some(right)] = [0, 1].map(|i| parse(&link.sides()[i].tokens, readings[i]))
    else {
        return false;
    };
    // 7 = 17 mod 5 may be a congruence.
    let congruent = match usual.sides[1].expr {
        Expr::Apply(Function::Remainder, parts) if link.relation == Relation::Equal => {
            Statement { modulus: Some(&parts[1]), ..usual }.holds()
        }
        _ => false,
    };
    let other = [&left, &right];
    if congruent || other == usual.sides.map(|side| side.expr) {
        return congruent;
    }
    let values = other.map(evaluate);
    let sides = [0, 1].map(|i| Valued { expr: other[i], value: &values[i] });
    Statement { sides, ..usual }.holds()
}

/// `2019-20` or `5–12`.
fn is_range(suspect: &Suspect) -> bool {
    let link = suspect.link;
    let [first, dash, last] = &link.left.tokens[..] else { return false };
    let (Kind::Numeral(from), Kind::Numeral(to)) = (&first.kind, &last.kind) else { return false };
    let touching = first.range.end == dash.range.start && dash.range.end == last.range.start;
    link.chain.in_prose
        && dash.kind == Kind::Sign('-')
        && touching
        && (from.value < to.value || from.digits.len() == 4 && to.digits.len() == 2)
        && !matches!(link.right.expr, Some(Expr::Negative(_)))
}

fn has_leading_zero(side: &Side) -> bool {
    let padded = |expr: &Expr| matches!(expr, Expr::Numeral(n) if n.is_padded());
    side.expr.as_ref().is_some_and(|expr| expr.any(&padded))
}

/// Cycles `(12)(34)`, an ideal `(2)`, a Legendre symbol `(3/7)`, or a gloss `101(5)`.
fn brackets_mean_more(side: &Side) -> bool {
    let bracketed = |expr: &Expr| matches!(expr, Expr::Apply(Function::Brackets, inner) if inner[0].is_literal());
    let no_sign_between = !side.tokens.iter().any(|token| token.kind == Kind::Sign('×'));
    match &side.expr {
        Some(Expr::Product(factors)) => {
            no_sign_between
                && factors[1..].iter().all(bracketed)
                && (bracketed(&factors[0]) || factors[0].is_literal())
        }
        other => other.as_ref().is_some_and(bracketed),
    }
}

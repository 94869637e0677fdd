//! Excuses that come from notation with more than one use.

use num_traits::Signed;

use super::{Excuse, Suspect};
use crate::arithmetic::chain::{Chain, Link, Side};
use crate::arithmetic::evaluate::{evaluate, rational_of};
use crate::arithmetic::evidence::Class;
use crate::arithmetic::rules::{Statement, Valued};
use crate::arithmetic::sentence::words;
use crate::exact::{BigInt, Rational, whole};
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
        name: "other-reading",
        reason: "it is true on a less usual reading of its notation",
        example: r"$2\frac12 = 2 - 1$",
        applies: |suspect| {
            holds_on_other_reading(suspect)
                || holds_after_label(suspect)
                || holds_as_a_rise(suspect)
        },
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
        applies: is_in_percentage_points,
    },
    Excuse {
        name: "running-total",
        reason: "it reads as a running total",
        example: "3 × 4 = 12 × 2 = 24",
        applies: is_running_total,
    },
    Excuse {
        name: "other-brackets",
        reason: "its brackets seem to mean something other than grouping",
        example: r"$(\frac37) = -1$",
        applies: brackets_mean_more,
    },
];

fn holds_with_decimal_commas(suspect: &Suspect) -> bool {
    const REACH: usize = 200;
    let (run, sign) = (suspect.run, suspect.link.left.range.end);
    let at = run.partition_point(|token| token.range.start < sign);
    let near = &run[at.saturating_sub(REACH)..run.len().min(at + REACH)];
    let tokens = with_decimal_commas(&suspect.evidence.document.text, near);
    let is_this = |link: &Link| (link.left.range.end..=link.right.range.start).contains(&sign);
    let holds = |link: Link| Statement::of(&link).is_ok_and(|statement| statement.holds());
    tokens != near
        && Chain::all_in(&tokens).iter().any(|chain| chain.links().filter(is_this).any(holds))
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

/// Whether the word before it makes its first number that of a step, a page or the like.
fn is_numbered(suspect: &Suspect) -> bool {
    let before = suspect.evidence.sentence.before.trim_end();
    suspect.link.chain.in_prose
        && before.ends_with(char::is_alphabetic)
        && words(before).next_back().is_some_and(|word| Class::Numbered.has(word))
}

/// `step 1 - 5 × 4 = 20`.
fn holds_after_label(suspect: &Suspect) -> bool {
    let [_, dash, sum @ ..] = &suspect.link.left.tokens[..] else { return false };
    dash.kind == Kind::Sign('-')
        && is_numbered(suspect)
        && suspect.equated().is_some_and(|(_, result)| rational_of(sum) == Some(result))
}

/// `200 + 10% = 220`, as a calculator has it.
fn holds_as_a_rise(suspect: &Suspect) -> bool {
    let [amount, change @ ..] = &suspect.link.left.tokens[..] else { return false };
    let [sign, _, percent] = change else { return false };
    let (Kind::Numeral(amount), Some((sum, result))) = (&amount.kind, suspect.equated()) else {
        return false;
    };
    matches!((&sign.kind, &percent.kind), (Kind::Sign('+' | '-'), Kind::Sign('%')))
        && (sum - &amount.value + whole(1)) * &amount.value == result
}

/// `2019-20` or `ages 5–12`.
fn is_range(suspect: &Suspect) -> bool {
    let link = suspect.link;
    let [first, dash, last] = &link.left.tokens[..] else { return false };
    let (Kind::Numeral(from), Kind::Numeral(to)) = (&first.kind, &last.kind) else { return false };
    let touching = first.range.end == dash.range.start && dash.range.end == last.range.start;
    let is_season = from.digits.len() == 4
        && to.digits.len() > 1
        && (&from.value + whole(1)).to_string().ends_with(&to.digits);
    link.chain.in_prose
        && dash.kind == Kind::Sign('-')
        && touching
        && (is_season || from.value < to.value && is_numbered(suspect))
}

/// The working must be in hundredths already. A bare ratio is not, so 1/4 = 0.25% is a slip.
fn is_in_percentage_points(suspect: &Suspect) -> bool {
    let [Some(left), Some(right)] = suspect.link.sides().map(|side| side.expr.as_ref()) else {
        return false;
    };
    let is_hundred = |expr: &Expr| matches!(expr, Expr::Numeral(n) if n.value == whole(100));
    let is_scaled = |points: &Rational| match left {
        Expr::Quotient(parts) => points.is_integer() || parts[0].any(&is_hundred),
        Expr::Sum(_) => true,
        _ => points.abs() > whole(1) && !left.is_literal() || left.any(&is_hundred),
    };
    matches!(right, Expr::Apply(Function::Percent, _))
        && suspect.equated().is_some_and(|(a, b)| a == b * whole(100) && is_scaled(&a))
}

fn is_running_total(suspect: &Suspect) -> bool {
    let [first, _, ..] = &suspect.link.right.tokens[..] else { return false };
    let starts_with = |total: Rational| matches!(&first.kind, Kind::Numeral(n) if n.value == total);
    suspect.next_link_holds && suspect.equated().is_some_and(|(total, _)| starts_with(total))
}

/// The one number that stands in some brackets.
fn enclosed(expr: &Expr) -> Option<&Expr> {
    let Expr::Apply(Function::Brackets, inner) = expr else { return None };
    inner.first().filter(|inner| inner.is_literal())
}

/// Classes `[7] = [4]`, cycles on both sides, a Legendre symbol `(3/7)`, or a base `101(5)`.
fn brackets_mean_more(suspect: &Suspect) -> bool {
    let [Some(left), Some(right)] = suspect.link.sides().map(|side| side.expr.as_ref()) else {
        return false;
    };
    let integer = |expr: &Expr| evaluate(expr).ok()?.as_integer();
    let is_cycle = |expr: &Expr| matches!(enclosed(expr), Some(Expr::Numeral(n)) if n.digits.len() > 1 && !n.decimal);
    let is_cycles = |side: &Side| {
        !side.tokens.iter().any(|token| token.kind == Kind::Sign('×'))
            && matches!(&side.expr, Some(Expr::Product(cycles)) if cycles.iter().all(is_cycle))
    };
    let other_value = || match (left, enclosed(left)) {
        (_, Some(Expr::Quotient(parts))) => {
            let (a, p) = (integer(&parts[0])?, integer(&parts[1])?);
            (p > 2.into() && p.bits() < 64).then_some(())?;
            Some((a.modpow(&((&p - 1) / 2), &p) + 1) % &p - 1)
        }
        (Expr::Product(parts), _) if parts.len() == 2 => {
            let base = u32::try_from(integer(enclosed(&parts[1])?)?).ok();
            let digits = parts[0].as_bare()?.digits.as_bytes();
            BigInt::parse_bytes(digits, base.filter(|base| (2..=36).contains(base))?)
        }
        _ => None,
    };
    let is_name = |expr: &Expr| enclosed(expr).unwrap_or(expr).as_bare().is_some();
    [left, right].into_iter().all(is_name) && enclosed(left).or(enclosed(right)).is_some()
        || suspect.link.sides().into_iter().all(is_cycles)
        || other_value().is_some_and(|value| Some(value) == integer(right))
}

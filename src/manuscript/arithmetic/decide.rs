//! Whether one link of a chain is true, taken literally.

use std::cmp::Ordering;

use num_traits::{Signed, Zero};

use super::chain::{Chain, Side};
use super::evaluate::{Stop, evaluate, residue};
use super::identity;
use crate::exact::{BigInt, Decimal, Number, Rational, ratio};
use crate::manuscript::notation::{Expr, Function, Kind, Precision, Reading, Relation, parse};

pub enum Decision {
    True {
        computed: String,
        how: &'static str,
    },
    False {
        computed: String,
        why: String,
    },
    /// A side is not understood, or the link is a condition on its variables.
    Undecided,
    TooLarge(&'static str),
}

/// How a printed number stands to a true value, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    Rounded,
    /// Its digits are right as far as they go.
    Truncated,
    /// It is out by less than one unit of its last digit.
    Near,
    /// Bounds are too wide to tell.
    Unsure,
    Far,
}

/// How `printed`, whose last digit is worth `unit`, stands to `truth`.
pub fn fit(printed: &Number, unit: &Rational, truth: &Number) -> Fit {
    let error = truth - printed;
    let Some(sign) = error.sign() else {
        let within = |bound: Rational| {
            (&error + &bound).sign() == Some(Ordering::Greater)
                && (&error - bound).sign() == Some(Ordering::Less)
        };
        return if within(unit * ratio(1, 2)) { Fit::Rounded } else { Fit::Unsure };
    };
    let size = error * sign as i32;
    match (size.compare(&(unit * ratio(1, 2)).into()), size.compare(&unit.into())) {
        _ if sign.is_eq() => Fit::Exact,
        (Some(Ordering::Less | Ordering::Equal), _) => Fit::Rounded,
        (_, Some(Ordering::Less)) if truth.sign() == Some(sign) => Fit::Truncated,
        (_, Some(Ordering::Less)) => Fit::Near,
        (_, Some(_)) => Fit::Far,
        (_, None) => Fit::Unsure,
    }
}

/// Whether `printed`, such as "about 1200", is `truth` rounded to `unit`, and within a twentieth of it.
pub fn is_round_figure(printed: &Number, unit: &Rational, truth: &Number) -> bool {
    let tenth = printed.as_rational().map(|value| value.abs() * ratio(1, 10));
    tenth.is_some_and(|tenth| fit(printed, unit.min(&tenth), truth) <= Fit::Rounded)
}

pub fn link(chain: &Chain, link: usize) -> Decision {
    let (left, right) = (&chain.sides[link], &chain.sides[link + 1]);
    let (relation, modulus) = (chain.relations[link], chain.modulus(link));
    let (Some(a), Some(b)) = (&left.expr, &right.expr) else { return Decision::Undecided };
    let degrees = |expr: &Expr| expr.any(&|expr| matches!(expr, Expr::Apply(Function::Degrees, _)));
    if degrees(a) != degrees(b) {
        return Decision::Undecided;
    }
    if relation == Relation::Equal
        && modulus.is_none()
        && left.value.is_err()
        && right.value.is_err()
        && let Some(decision) = identity::decide(a, b)
    {
        return decision;
    }
    let usual = decide([(a, left.value.clone()), (b, right.value.clone())], relation, modulus);
    // Two notations are truly ambiguous: how far `mod` reaches, and a sentence that ends in `!`.
    let ambiguous =
        [left, right].iter().any(|side| side.tokens.iter().any(|token| token.kind == Kind::Mod))
            || chain.in_prose && exclaims(right);
    match usual {
        Decision::False { .. } if ambiguous => other_reading(chain, link).unwrap_or(usual),
        _ => usual,
    }
}

/// The decision that the link is true, if some less usual reading of its notation makes it so.
pub fn other_reading(chain: &Chain, link: usize) -> Option<Decision> {
    let (left, right) = (&chain.sides[link], &chain.sides[link + 1]);
    let other = |side: &Side| {
        parse(&side.tokens, Reading::Other).filter(|other| Some(other) != side.expr.as_ref())
    };
    let (a, b) = (left.expr.as_ref(), right.expr.as_ref());
    let c = other(left).filter(|_| !exclaims(left));
    let d = other(right).filter(|_| chain.in_prose || !exclaims(right));
    let readings = [(c.as_ref(), b), (a, d.as_ref()), (c.as_ref(), d.as_ref())];
    let decisions = readings.into_iter().filter_map(|(a, b)| a.zip(b)).map(|(a, b)| {
        decide([(a, evaluate(a)), (b, evaluate(b))], chain.relations[link], chain.modulus(link))
    });
    // `10 = 3 mod 7` is a congruence.
    let congruent = match (a, b) {
        (Some(a), Some(Expr::Apply(Function::Remainder, parts)))
            if chain.relations[link] == Relation::Equal =>
        {
            congruence(a, &parts[0], Some(&parts[1]), true).ok()
        }
        _ => None,
    };
    decisions.chain(congruent).find(|decision| matches!(decision, Decision::True { .. }))
}

fn exclaims(side: &Side) -> bool {
    side.tokens.last().is_some_and(|last| last.kind == Kind::Sign('!'))
}

fn decide(
    sides: [(&Expr, Result<Number, Stop>); 2],
    relation: Relation,
    modulus: Option<&Expr>,
) -> Decision {
    let [(a, x), (b, y)] = sides;
    let modular = relation.is_congruence()
        || matches!(relation, Relation::Equal | Relation::Unequal) && modulus.is_some();
    let decided = match (x, y) {
        _ if modular => {
            congruence(a, b, modulus, matches!(relation, Relation::Congruent | Relation::Equal))
        }
        (Ok(x), Ok(y)) => compare((a, &x), (b, &y), relation),
        (Err(Stop::Unknown), _) | (_, Err(Stop::Unknown)) => Err(Stop::Unknown),
        (Err(stop), _) | (_, Err(stop)) => Err(stop),
    };
    decided.unwrap_or_else(|stop| match stop {
        Stop::Unknown => Decision::Undecided,
        Stop::TooLarge(limit) => Decision::TooLarge(limit),
    })
}

fn congruence(a: &Expr, b: &Expr, modulus: Option<&Expr>, claimed: bool) -> Result<Decision, Stop> {
    let modulus: BigInt =
        evaluate(modulus.ok_or(Stop::Unknown)?)?.as_integer().ok_or(Stop::Unknown)?;
    let (left, right) = (residue(a, &modulus)?, residue(b, &modulus)?);
    let computed = left.to_string();
    Ok(match (left == right) == claimed {
        true => Decision::True { computed, how: "by remainders" },
        false => Decision::False {
            computed,
            why: format!("modulo {modulus}, the left side is {left} and the right side is {right}"),
        },
    })
}

fn compare(
    left: (&Expr, &Number),
    right: (&Expr, &Number),
    relation: Relation,
) -> Result<Decision, Stop> {
    let order = || left.1.compare(right.1).ok_or(Stop::Unknown);
    let holds = match relation {
        Relation::Equal | Relation::About => {
            return equate(left, right, relation == Relation::About);
        }
        Relation::Unequal => order()?.is_ne(),
        Relation::Less => order()?.is_lt(),
        Relation::AtMost => order()?.is_le(),
        Relation::Greater => order()?.is_gt(),
        Relation::AtLeast => order()?.is_ge(),
        Relation::Divides | Relation::DoesNotDivide => {
            let (divisor, n) =
                left.1.as_integer().zip(right.1.as_integer()).ok_or(Stop::Unknown)?;
            let divides = if divisor.is_zero() { n.is_zero() } else { (n % divisor).is_zero() };
            divides == (relation == Relation::Divides)
        }
        Relation::Congruent | Relation::Incongruent => return Err(Stop::Unknown),
    };
    let computed = if left.0.is_literal() { right.1 } else { left.1 }.to_string();
    Ok(match holds {
        true => Decision::True { computed, how: "worked out exactly" },
        false => Decision::False { computed, why: both_sides(left.1, right.1) },
    })
}

/// `=` allows a correctly rounded decimal, an ellipsis also one cut short, and `≈` also a round figure.
fn equate(left: (&Expr, &Number), right: (&Expr, &Number), about: bool) -> Result<Decision, Stop> {
    // The more coarsely printed side is taken to be the rounded one.
    let (printed, worked) = match (left.0.precision(), right.0.precision()) {
        (Some(first), Some(second)) if first.unit > second.unit => (left, right),
        (Some(_), None) => (left, right),
        (None, None) if left.0.is_literal() && !right.0.is_literal() => (left, right),
        _ => (right, left),
    };
    let order = left.1.compare(right.1);
    if order == Some(Ordering::Equal) {
        return Ok(Decision::True { computed: worked.1.to_string(), how: "worked out exactly" });
    }
    let Some(Precision { unit, rough_unit, decimal, cut }) = printed.0.precision() else {
        // With no last digit to go by, ≈ promises nothing that could be checked.
        order.filter(|_| !about).ok_or(Stop::Unknown)?;
        return Ok(Decision::False {
            computed: worked.1.to_string(),
            why: both_sides(left.1, right.1),
        });
    };
    let digits = match printed.1 {
        Number::Bounded(bounds) => bounds.middle().into(),
        exact => exact.clone(),
    };
    let holds = match fit(&digits, &unit, worked.1) {
        _ if !(about || decimal) => order.ok_or(Stop::Unknown)?.is_eq(),
        Fit::Unsure => return Err(Stop::Unknown),
        closeness if about => {
            closeness <= Fit::Truncated || is_round_figure(&digits, &rough_unit, worked.1)
        }
        closeness if cut => closeness <= Fit::Truncated,
        closeness => closeness <= Fit::Rounded,
    };
    let computed = if decimal || about {
        worked.1.expansion(digits_to_show(&digits, &unit))
    } else {
        worked.1.to_string()
    };
    let rounding = printed
        .0
        .as_bare()
        .filter(|_| decimal)
        .and_then(|n| Decimal::rounded(worked.1, n.exponent.unsigned_abs()));
    let why = match rounding.filter(|_| computed.ends_with('…')) {
        Some(rounded) => format!("it comes to {computed}, which rounds to {rounded}"),
        None => format!(
            "it comes to {computed}, not {}",
            if decimal { digits.expansion(30) } else { digits.to_string() }
        ),
    };
    Ok(if holds {
        Decision::True { computed, how: "the digits shown are right" }
    } else {
        Decision::False { computed, why }
    })
}

/// Enough significant digits to go two places past a printed number.
pub fn digits_to_show(printed: &Number, unit: &Rational) -> u32 {
    (printed * unit.recip()).floor().map_or(0, |digits| digits.to_string().len() as u32) + 2
}

fn both_sides(left: &Number, right: &Number) -> String {
    format!("the left side is {left} and the right side is {right}")
}

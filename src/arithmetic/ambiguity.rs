//! Relations with notation that has more than one meaning. An angle may be in degrees or radians,
//! e and φ may be any variable or map, and a fraction in another base may have been cut short.

use num_traits::{Pow, Signed};

use super::evaluate::{Convention, Stop, evaluate_with};
use super::rounding::gap;
use super::rules::{Decided, Decision, Rule, Statement, Valued, Working};
use crate::exact::{BigInt, Number, Rational, whole};
use crate::notation::{Expr, Function, Relation};

/// Below this, φ(n) is too likely to agree with some other map by chance.
const LEAST_CONFIRMED_TOTIENT: i32 = 5;
/// Other maps are seldom shown at work on a number as large as this.
const LEAST_REFUTED_TOTIENT: i32 = 25;

/// Decides a relation only as far as its meaning is certain.
pub fn decide(statement: &Statement) -> Decided {
    let has = |test: fn(&Expr) -> bool| has(statement, test);
    if !has(is_ambiguous) {
        return statement
            .decide_as_valued()
            .or_else(|stop| as_multiples_of_pi(statement).ok_or(stop));
    }
    let [left, right] = statement.sides.map(|side| side.expr);
    let has_arc = has(|expr| is_applied(expr, Function::is_arc));
    let has_degrees = is_in_degrees(left) || is_in_degrees(right);
    let are_angles = [left, right].map(angle_power) == [Some(1); 2];
    match () {
        () if has(is_plain_log) && has(is_angular) => Err(Stop::Unknown),
        () if has(is_plain_log) => in_any_base(statement),
        () if are_angles && (has_arc || has_degrees && has(|expr| *expr == Expr::Pi)) => {
            between_angles(statement)
        }
        () if is_in_degrees(left) != is_in_degrees(right) || has_arc && has_degrees => {
            Err(Stop::Unknown)
        }
        () if has_arc || has(has_bare_angle) => in_either_unit(statement),
        () if has(is_e) => with_e(statement),
        () if has(|expr| totient_argument(expr).is_some()) => with_phi(statement),
        () => unless(statement.decide_as_valued(), || is_cut_short(statement)),
    }
}

fn is_ambiguous(expr: &Expr) -> bool {
    is_e(expr)
        || totient_argument(expr).is_some()
        || is_angular(expr)
        || is_plain_log(expr)
        || is_applied(expr, |f| matches!(f, Function::Radix { .. }))
}

fn is_angular(expr: &Expr) -> bool {
    is_applied(expr, |f| f.is_circular() || f.is_arc() || f == Function::Degrees)
}

fn is_plain_log(expr: &Expr) -> bool {
    matches!(expr, Expr::Apply(Function::Log, parts) if parts.len() == 1)
}

fn has(statement: &Statement, test: fn(&Expr) -> bool) -> bool {
    statement.sides.iter().any(|side| side.expr.any(&test))
}

fn is_applied(expr: &Expr, test: fn(Function) -> bool) -> bool {
    matches!(expr, Expr::Apply(function, _) if test(*function))
}

pub fn is_e(expr: &Expr) -> bool {
    matches!(expr, Expr::Variable(name) if name == "e")
}

/// The n of φ(n).
pub fn totient_argument(expr: &Expr) -> Option<&Expr> {
    let Expr::Call(name, arguments) = expr else { return None };
    let [argument] = &arguments[..] else { return None };
    (["φ", "ϕ", "phi"].contains(&name.as_str()) && !is_in_degrees(argument)).then_some(argument)
}

/// Whether it has a degree sign that no sine or the like has used up.
pub fn is_in_degrees(expr: &Expr) -> bool {
    is_applied(expr, |f| f == Function::Degrees)
        || !is_applied(expr, Function::is_circular) && expr.children().iter().any(is_in_degrees)
}

/// The power to which a unit of angle enters an expression: 1 in π/6 and in 30°, and 0 in 30°/360°.
pub fn angle_power(expr: &Expr) -> Option<i32> {
    let mut parts = expr.children().iter().map(angle_power);
    match expr {
        Expr::Pi => Some(1),
        Expr::Apply(function, _) if function.is_circular() => Some(0),
        Expr::Apply(function, _) if function.is_arc() => Some(1),
        Expr::Apply(Function::Degrees, _) => (parts.next()?? == 0).then_some(1),
        Expr::Product(_) => parts.sum(),
        Expr::Quotient(_) => Some(parts.next()?? - parts.next()??),
        Expr::Sum(_) | Expr::Negative(_) | Expr::Apply(Function::Brackets, _) => {
            let first = parts.next()??;
            parts.all(|part| part == Some(first)).then_some(first)
        }
        _ => parts.all(|part| part == Some(0)).then_some(0),
    }
}

fn has_bare_angle(expr: &Expr) -> bool {
    is_applied(expr, Function::is_circular) && angle_power(&expr.children()[0]) != Some(1)
}

/// The decision under a convention, with the two values.
fn under(statement: &Statement, convention: Convention) -> (Decided, Option<[Number; 2]>) {
    let values = statement.sides.map(|side| evaluate_with(side.expr, convention));
    let sides = [0, 1].map(|i| Valued { expr: statement.sides[i].expr, value: &values[i] });
    let decided = Statement { sides, ..*statement }.decide_as_valued();
    let [left, right] = values;
    (decided, left.ok().zip(right.ok()).map(Into::into))
}

fn holds(decided: &Decided) -> Option<bool> {
    decided.as_ref().ok().map(|(_, decision)| decision.holds)
}

/// Withdraws a finding of falsehood if there is a doubt.
fn unless(decided: Decided, doubt: impl FnOnce() -> bool) -> Decided {
    if holds(&decided) == Some(false) && doubt() { Err(Stop::Unknown) } else { decided }
}

/// Whether two values differ by no more than one part in so many.
fn are_near(values: &[Number; 2], parts: i32) -> bool {
    gap(&values[0], &values[1]) * whole(parts) <= values[0].bounds().middle().abs()
}

fn equates(statement: &Statement) -> bool {
    statement.relation.equates() && statement.modulus.is_none()
}

/// Where π is a factor of every term, any other number may stand for it, and the sum is exact.
fn as_multiples_of_pi(statement: &Statement) -> Option<(&'static Rule, Decision)> {
    (statement.sides.map(|side| angle_power(side.expr)) == [Some(1); 2]).then_some(())?;
    let computed = statement.values().ok()?[0].to_string();
    let (rule, decision) = under(statement, Convention::HalfTurnIs180).0.ok()?;
    matches!(decision.working, Working::Exact).then_some((rule, Decision { computed, ..decision }))
}

/// A plain log is common or natural. It is false only if it fails in base 2 as well, and gives a
/// decimal, since log 9 = 2 has a base of its own.
fn in_any_base(statement: &Statement) -> Decided {
    let [common, natural, binary] =
        [Some(10), None, Some(2)].map(|base| under(statement, Convention::LogBase(base)));
    let is_binary = holds(&binary.0) != Some(false);
    let distance = |values: &Option<[Number; 2]>| values.as_ref().map(|[a, b]| gap(a, b));
    let is_natural = holds(&natural.0) == Some(true) || distance(&natural.1) < distance(&common.1);
    let [nearer, other] = if is_natural { [natural.0, common.0] } else { [common.0, natural.0] };
    if holds(&nearer) != holds(&other) && !(equates(statement) && holds(&nearer) == Some(true)) {
        return Err(Stop::Unknown);
    }
    unless(nearer, || is_binary || !has(statement, Expr::is_decimal))
}

/// Both sides are angles, so they are compared in degrees, where π/6 is exact.
fn between_angles(statement: &Statement) -> Decided {
    let (decided, values) = under(statement, Convention::HalfTurnIs180);
    unless(decided, || {
        let Some(values) = values else { return true };
        // An angle is often given to the nearest degree, or found from a rounded ratio.
        let is_rounded = |side: &Valued| !side.expr.is_literal() && side.expr.has_decimal();
        let is_inexact = statement.sides.iter().any(is_rounded)
            || values.iter().any(|value| value.as_integer().is_none())
                && !statement.sides.iter().any(|side| side.expr.has_decimal());
        // An inverse may be meant on another branch, as in arctan(−1) = 135°.
        // The branches of arccos are whole turns apart.
        let is_cosine =
            !has(statement, |it| is_applied(it, |f| f.is_arc() && f != Function::Arccos));
        let period = whole(if is_cosine { 360 } else { 180 });
        let is_other_branch = has(statement, |expr| is_applied(expr, Function::is_arc))
            && [&values[0] - &values[1], &values[0] + &values[1]].iter().any(|angle| {
                let angle = angle.bounds().middle();
                let nearest = (&angle / &period).round() * &period;
                nearest != whole(0) && (angle - nearest).abs() < whole(1)
            });
        is_inexact && gap(&values[0], &values[1]) < whole(1)
            || is_other_branch
            || holds(&statement.decide_as_valued()) == Some(true)
    })
}

/// An angle with no unit is in radians, but a relation is false only if it is so in degrees too.
fn in_either_unit(statement: &Statement) -> Decided {
    let in_radians = statement.decide_as_valued();
    if holds(&in_radians) == Some(true) && equates(statement) || has(statement, is_e) {
        return unless(in_radians, || true);
    }
    let (in_degrees, values) = under(statement, Convention::BareDegrees);
    let (Some(values), [left, right]) = (values, statement.values()?) else {
        return Err(Stop::Unknown);
    };
    match () {
        () if holds(&in_radians) != holds(&in_degrees) => Err(Stop::Unknown),
        () if gap(&values[0], &values[1]) < gap(left, right) => {
            unless(in_degrees, || are_near(&values, 50))
        }
        () => in_radians,
    }
}

/// Euler's number is irrational, so it is meant only where a decimal is given for it. In e² = 0.64
/// the letter is some variable, which shows in how far the result is from what Euler's would give.
fn with_e(statement: &Statement) -> Decided {
    let is_approximate = statement.relation == Relation::About || has(statement, Expr::is_decimal);
    if statement.values().is_ok() {
        let is_inverse = |expr: &Expr| {
            matches!(expr, Expr::Power(parts) if is_e(&parts[0])
                && parts[1].as_bare().is_some_and(|n| n.value == whole(1)))
        };
        let is_alone = statement.sides.iter().any(|side| is_inverse(side.expr));
        let is_far = || under(statement, Convention::Usual).1.is_none_or(|x| !are_near(&x, 2));
        return unless(statement.decide_as_valued(), || !is_approximate || is_alone && is_far());
    }
    match under(statement, Convention::Euler) {
        (decided, Some(values)) if equates(statement) && has(statement, Expr::is_decimal) => {
            let is_raised = has(statement, |expr| matches!(expr, Expr::Power(p) if is_e(&p[0])));
            unless(decided, || !are_near(&values, if is_raised { 5 } else { 40 }))
        }
        _ => statement.decide_as_valued(),
    }
}

/// Nothing nearby says that φ is Euler's, so only its arguments and its values can.
fn with_phi(statement: &Statement) -> Decided {
    let reaches = |least: i32| {
        let is_large = |expr: &Expr| {
            let n = totient_argument(expr).and_then(|n| evaluate_with(n, Convention::Usual).ok());
            n.and_then(|n| n.as_integer()).is_some_and(|n| n >= BigInt::from(least))
        };
        statement.sides.iter().any(|side| side.expr.any(&is_large))
    };
    match under(statement, Convention::Euler) {
        (decided, Some(values)) if equates(statement) && reaches(LEAST_CONFIRMED_TOTIENT) => {
            let is_plausible = are_near(&values, 2) && !has(statement, Expr::is_decimal);
            unless(decided, || !(is_plausible && reaches(LEAST_REFUTED_TOTIENT)))
        }
        _ => statement.decide_as_valued(),
    }
}

/// Whether one side is the first places, in some base, of a number that has more of them.
fn is_cut_short(statement: &Statement) -> bool {
    let Ok([left, right]) = statement.values() else { return false };
    statement.sides.iter().zip([right, left]).any(|(side, other)| {
        let Expr::Apply(Function::Radix { base, places }, _) = side.expr else { return false };
        let scale: Rational = Pow::pow(whole(*base), *places);
        // A number that ends a few places later would have been written out.
        let ends = (other * &scale * whole(*base).pow(3)).as_integer().is_some();
        equates(statement) && !ends && gap(left, right) * scale < whole(1)
    })
}

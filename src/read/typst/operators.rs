//! Operators, fields and pure functions. What is not exact, or overflows, is unknown.

use std::cmp::Ordering;
use std::rc::Rc;

use typst_syntax::{SyntaxKind as K, ast::BinOp};

use super::value::{Arguments, Kind, TypstValue};
use crate::document::Span;

impl TypstValue {
    pub fn field(&self, name: &str) -> TypstValue {
        let field = match &self.kind {
            Kind::Dict(fields) => fields.get(name).cloned(),
            Kind::Name(path) if &**path == "std" => Some(Kind::Name(name.into()).at(self.span)),
            Kind::Name(path) => Some(Kind::Name(format!("{path}.{name}").into()).at(self.span)),
            _ => None,
        };
        field.unwrap_or(TypstValue::unknown(self.span))
    }

    /// How many items it holds.
    pub fn count(&self) -> usize {
        match &self.kind {
            Kind::Array(items) => items.len(),
            Kind::Dict(fields) => fields.len(),
            Kind::Applied(_, arguments) => arguments.positional.len() + arguments.named.len(),
            _ => 0,
        }
    }
}

pub fn unary(operator: K, operand: &TypstValue) -> Kind {
    match (operator, &operand.kind) {
        (K::Not, Kind::Bool(bool)) => Kind::Bool(!bool),
        (K::Minus, Kind::Int(int)) => int.checked_neg().map_or(Kind::Unknown, Kind::Int),
        (K::Minus, Kind::Float(float)) => Kind::Float(-float),
        (K::Minus, Kind::Length(length)) => Kind::Length(-length),
        (K::Plus, number @ (Kind::Int(_) | Kind::Float(_) | Kind::Length(_))) => number.clone(),
        _ => Kind::Unknown,
    }
}

/// The steps that an operator takes, which must be paid before it is applied.
pub fn cost(operator: BinOp, left: &TypstValue, right: &TypstValue) -> usize {
    let times =
        left.int().or(right.int()).filter(|_| matches!(operator, BinOp::Mul | BinOp::MulAssign));
    (left.count() + right.count())
        .saturating_mul(times.and_then(|n| n.try_into().ok()).unwrap_or(1))
}

pub fn binary(operator: BinOp, left: TypstValue, right: TypstValue, span: Span) -> TypstValue {
    use {BinOp::*, Kind::*};
    let order = |test: fn(Ordering) -> bool| Some(Bool(test(left.int()?.cmp(&right.int()?))));
    let kind = match (operator, &left.kind, &right.kind) {
        (Assign, ..) => return right,
        (Add | AddAssign, Int(a), Int(b)) => a.checked_add(*b).map(Int),
        (Sub | SubAssign, Int(a), Int(b)) => a.checked_sub(*b).map(Int),
        (Mul | MulAssign, Int(a), Int(b)) => a.checked_mul(*b).map(Int),
        // Typst divides in floating point, which is exact only so far.
        (Div | DivAssign, Int(a), Int(b)) if a.unsigned_abs() < 1 << 49 => {
            (a.checked_rem(*b) == Some(0)).then(|| Int(a / b))
        }
        // Of `right + horizon`, only the side matters.
        (Add, Name(_), Name(_)) if left.align().is_some() => return left,
        (Add, Name(_), Name(_)) if right.align().is_some() => return right,
        (Add | AddAssign, ..) => return join(left, right),
        (Mul | MulAssign, Array(items), Int(times)) | (Mul, Int(times), Array(items)) => {
            let length = usize::try_from(*times).ok().and_then(|n| n.checked_mul(items.len()));
            length
                .map(|length| Array(Rc::new(items.iter().cycle().take(length).cloned().collect())))
        }
        (And, _, Bool(false)) => Some(Bool(false)),
        (Or, _, Bool(true)) => Some(Bool(true)),
        (And | Or, Bool(_), Bool(last)) => Some(Bool(*last)),
        (Eq | Neq, ..) => equal(&left, &right).map(|equal| Bool(equal == (operator == Eq))),
        (In | NotIn, ..) => contains(&right, &left).map(|is_in| Bool(is_in == (operator == In))),
        (Lt, ..) => order(Ordering::is_lt),
        (Leq, ..) => order(Ordering::is_le),
        (Gt, ..) => order(Ordering::is_gt),
        (Geq, ..) => order(Ordering::is_ge),
        _ => Option::None,
    };
    kind.unwrap_or(Unknown).at(span)
}

fn equal(left: &TypstValue, right: &TypstValue) -> Option<bool> {
    match (&left.kind, &right.kind) {
        (Kind::Unknown | Kind::Name(_), _) | (_, Kind::Unknown | Kind::Name(_)) => None,
        (Kind::None, Kind::None) | (Kind::Auto, Kind::Auto) => Some(true),
        (Kind::None | Kind::Auto, _) | (_, Kind::None | Kind::Auto) => Some(false),
        (Kind::Bool(a), Kind::Bool(b)) => Some(a == b),
        (Kind::Int(a), Kind::Int(b)) => Some(a == b),
        (Kind::Str(a), Kind::Str(b)) => Some(a == b),
        (Kind::Array(a), Kind::Array(b)) if a.is_empty() || b.is_empty() => {
            Some(a.len() == b.len())
        }
        _ => None,
    }
}

fn contains(whole: &TypstValue, part: &TypstValue) -> Option<bool> {
    match &whole.kind {
        Kind::Str(text) => Some(text.contains(part.str()?)),
        Kind::Dict(fields) => Some(fields.contains_key(part.str()?)),
        Kind::Array(items) => {
            items.iter().try_fold(false, |found, item| Some(found | equal(item, part)?))
        }
        _ => None,
    }
}

/// Two values, one after the other.
pub fn join(left: TypstValue, right: TypstValue) -> TypstValue {
    let span = left.span.through(right.span);
    let is_content = |value: &TypstValue| matches!(value.kind, Kind::Content(_));
    match (&left.kind, &right.kind) {
        (Kind::None, _) => right,
        (_, Kind::None) => left,
        (Kind::Str(a), Kind::Str(b)) if a.len() < LONGEST_JOIN => {
            Kind::Str(format!("{a}{b}").into()).at(span)
        }
        (Kind::Array(a), Kind::Array(b)) if a.len() < LONGEST_JOIN => {
            TypstValue::array([&a[..], &b[..]].concat(), span)
        }
        _ if is_content(&left) || is_content(&right) || left.str().and(right.str()).is_some() => {
            let mut marks = left.into_marks();
            marks.extend(right.into_marks());
            TypstValue::content(marks, span)
        }
        _ => TypstValue::unknown(span),
    }
}

/// Joining copies strings and arrays, so it gives up on long ones.
const LONGEST_JOIN: usize = 4096;

/// A function of the `calc` module, on whole numbers.
pub fn calculate(name: &str, arguments: &Arguments) -> Option<Kind> {
    let numbers: Vec<_> =
        arguments.positional.iter().map(TypstValue::int).collect::<Option<_>>()?;
    let int = match (name, &numbers[..]) {
        ("pow", &[base, power]) => base.checked_pow(power.try_into().ok()?),
        ("rem", &[a, b]) => a.checked_rem(b),
        ("abs", &[a]) => a.checked_abs(),
        ("fact", &[n @ 0..=20]) => (1..=n).try_fold(1, i64::checked_mul),
        ("min", _) => numbers.iter().copied().min(),
        ("max", _) => numbers.iter().copied().max(),
        ("even" | "odd", &[a]) => return Some(Kind::Bool((a % 2 == 0) == (name == "even"))),
        _ => None,
    };
    int.map(Kind::Int)
}

/// A method that needs nothing but its target and arguments.
pub fn method(
    target: &TypstValue,
    name: &str,
    arguments: &Arguments,
    span: Span,
) -> Option<TypstValue> {
    let first = arguments.positional.first();
    match (&target.kind, name) {
        (Kind::Array(_) | Kind::Dict(_), "len") => Some(Kind::Int(target.count() as i64).at(span)),
        (Kind::Array(items), "first") => items.first().cloned(),
        (Kind::Array(items), "last") => items.last().cloned(),
        (Kind::Array(items), "at") => {
            let index = first?.int()?;
            let index = if index < 0 { index + items.len() as i64 } else { index };
            let item = usize::try_from(index).ok().and_then(|index| items.get(index));
            item.or(arguments.get("default")).cloned()
        }
        (Kind::Dict(fields), "at") => {
            fields.get(first?.str()?).or(arguments.get("default")).cloned()
        }
        (Kind::Applied(None, rest), "pos") => {
            Some(TypstValue::array(rest.positional.clone(), span))
        }
        (Kind::Applied(None, rest), "named") => {
            Some(Kind::Dict(Rc::new(rest.named.iter().cloned().collect())).at(span))
        }
        _ => None,
    }
}

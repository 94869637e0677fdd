//! The values that a report holds.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use itertools::Itertools;

use super::Grid;
use super::Measured;
use crate::exact::{BigInt, BigUint, Decimal, Interval, Number, Point, Rational, Real};

/// An exact value. Integers, fractions, reals, text, and lists, pairs or maps of them convert to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Number(Number),
    Decimal(Number, u32),
    Ungrouped(Number),
    Measured(Box<Measured>),
    Text(String),
    List(Vec<Value>),
    Grid(Grid),
}

/// One number or one piece of text in a value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Atom<'a> {
    Number(&'a Number),
    Measured(&'a Measured),
    Text(&'a str),
}

impl<'a> Atom<'a> {
    /// Whether it is a number, with or without a unit.
    pub fn is_amount(&self) -> bool {
        !matches!(self, Self::Text(_))
    }

    pub fn as_measured(self) -> Option<&'a Measured> {
        if let Self::Measured(measured) = self { Some(measured) } else { None }
    }
}

/// A number that reports and tables show to so many decimal places. It keeps its full precision.
pub fn decimal(number: impl Into<Number>, places: u32) -> Value {
    Value(Kind::Decimal(number.into(), places))
}

/// A number, or a list of them, that is printed with no separators, as a year or a cryptarithm is.
pub fn ungrouped(value: impl Into<Value>) -> Value {
    match value.into().0 {
        Kind::Number(number) => Value(Kind::Ungrouped(number)),
        Kind::List(items) => items.into_iter().map(ungrouped).collect(),
        other => Value(other),
    }
}

impl Value {
    pub(crate) fn is_ungrouped(&self) -> bool {
        matches!(self.0, Kind::Ungrouped(_))
            || self.members().is_some_and(|members| members.iter().any(Self::is_ungrouped))
    }

    /// The numbers and texts, in order.
    pub(crate) fn atoms(&self) -> Vec<Atom<'_>> {
        match &self.0 {
            Kind::Number(number) | Kind::Decimal(number, _) | Kind::Ungrouped(number) => {
                vec![Atom::Number(number)]
            }
            Kind::Measured(measured) => vec![Atom::Measured(measured)],
            Kind::Text(text) => vec![Atom::Text(text)],
            Kind::List(items) => items.iter().flat_map(Self::atoms).collect(),
            Kind::Grid(grid) => {
                grid.rows.iter().flatten().flatten().flat_map(Self::atoms).collect()
            }
        }
    }

    pub(crate) fn as_number(&self) -> Option<&Number> {
        match &self.0 {
            Kind::Number(number) | Kind::Decimal(number, _) | Kind::Ungrouped(number) => {
                Some(number)
            }
            _ => None,
        }
    }

    /// A parameter, which is a number if it was typed as one.
    pub(crate) fn typed(text: &str) -> Self {
        let number = text.parse::<BigInt>().ok().filter(|number| number.to_string() == text);
        number.map_or_else(|| text.into(), Self::from)
    }

    pub(crate) fn as_grid(&self) -> Option<&Grid> {
        if let Kind::Grid(grid) = &self.0 { Some(grid) } else { None }
    }

    /// The members of a list.
    pub(crate) fn members(&self) -> Option<&[Value]> {
        if let Kind::List(items) = &self.0 { Some(items) } else { None }
    }

    /// The value within a sentence, where a list has "and" before its last member.
    pub(crate) fn in_prose(&self, show: &dyn Fn(&Value) -> String) -> String {
        match self.members() {
            Some([most @ .., last]) if !most.is_empty() => {
                format!(
                    "{} and {}",
                    most.iter().map(|item| item.as_member(show)).join(", "),
                    last.as_member(show)
                )
            }
            Some([only]) => only.as_member(show),
            _ => show(self),
        }
    }

    fn as_member(&self, show: &dyn Fn(&Value) -> String) -> String {
        match self.members() {
            Some(items) => {
                format!("({})", items.iter().map(|item| item.as_member(show)).join(", "))
            }
            None => show(self),
        }
    }

    /// Whether two methods found the same value.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        match (&self.0, &other.0, self.as_number().zip(other.as_number())) {
            (_, _, Some((a, b))) => a.agrees_with(b),
            (Kind::Measured(a), Kind::Measured(b), _) => a.agrees_with(b),
            (Kind::List(a), Kind::List(b), _) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.agrees_with(b))
            }
            (Kind::Grid(a), Kind::Grid(b), _) => a.agrees_with(b),
            _ => self == other,
        }
    }

    /// The value as shown to a person: a surd comes with its decimal.
    pub(crate) fn explained(&self) -> String {
        match &self.0 {
            Kind::Number(number @ Number::Exact(real)) if real.as_rational().is_none() => {
                format!("{real} = {}", number.expansion(7))
            }
            _ => self.to_string(),
        }
    }
}

/// Lists are separated by commas, and inner lists stand in brackets.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Number(number) | Kind::Ungrouped(number) => number.fmt(f),
            Kind::Decimal(number, places) => match Decimal::rounded(number, *places) {
                Some(rounded) => rounded.fmt(f),
                None => number.fmt(f),
            },
            Kind::Measured(measured) => measured.fmt(f),
            Kind::Text(text) => f.write_str(text),
            Kind::Grid(grid) => grid.fmt(f),
            Kind::List(items) if items.is_empty() => f.write_str("none"),
            Kind::List(items) => {
                let shown = items.iter().format_with(", ", |item, show| match item.0 {
                    Kind::List(_) => show(&format_args!("({item})")),
                    _ => show(item),
                });
                write!(f, "{shown}")
            }
        }
    }
}

macro_rules! conversions {
    ($($($type:ty),+ => |$x:ident| $kind:expr;)*) => {$($(
        impl From<$type> for Value {
            fn from($x: $type) -> Self {
                Self($kind)
            }
        }
    )+)*};
}

conversions! {
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, BigUint
        => |n| Kind::Number(BigInt::from(n).into());
    BigInt, Rational, Real, Interval => |x| Kind::Number(x.into());
    Measured => |measured| Kind::Measured(Box::new(measured));
    Number => |number| Kind::Number(number);
    Decimal => |shown| Kind::Decimal(shown.value().into(), shown.places());
    &str, String, char => |text| Kind::Text(text.to_string());
    bool => |truth| Kind::Text(if truth { "yes" } else { "no" }.to_owned());
    Grid => |grid| Kind::Grid(grid);
    Point => |point| Kind::List(vec![point.x.into(), point.y.into()]);
}

impl<T: Clone + Into<Value>> From<&T> for Value {
    fn from(value: &T) -> Self {
        value.clone().into()
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Kind::List(items.into_iter().map(Into::into).collect()))
    }
}

/// `None` is the text "none".
impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or_else(|| "none".into(), Into::into)
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $type:ty => |$x:pat_param| $items:expr;)*) => {$(
        impl<$($generics)*> From<$type> for Value {
            fn from($x: $type) -> Self {
                Self::from_iter($items)
            }
        }
    )*};
}

lists! {
    [T: Into<Value>] Vec<T> => |items| items;
    [T: Into<Value>, const N: usize] [T; N] => |items| items;
    [T: Into<Value> + Clone] &[T] => |items| items.iter().cloned();
    [T: Into<Value>] BTreeSet<T> => |items| items;
    [K: Into<Value>, V: Into<Value>] BTreeMap<K, V> => |entries| entries;
    [A: Into<Value>, B: Into<Value>] (A, B) => |(a, b)| [a.into(), b.into()];
    [A: Into<Value>, B: Into<Value>, C: Into<Value>] (A, B, C)
        => |(a, b, c)| [a.into(), b.into(), c.into()];
    [A: Into<Value>, B: Into<Value>, C: Into<Value>, D: Into<Value>] (A, B, C, D)
        => |(a, b, c, d)| [a.into(), b.into(), c.into(), d.into()];
}

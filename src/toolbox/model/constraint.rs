//! The constraints that a model's solutions must meet, such as comparisons and `all_different`.

use std::ops::{BitAnd, BitOr, Not};

use itertools::Itertools;

use super::sum::{Choice, Sum, Term, count};

/// Something that is true or false of a solution. Join them with `&`, `|` and `!`.
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until a model requires it"]
pub struct Constraint(pub(super) Kind);

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Zero(Sum),
    AtMostZero(Sum),
    Different(Vec<Sum>),
    /// Its rows are in order, and as long as its list of columns.
    Table(Vec<Sum>, Vec<Vec<i64>>),
    All(Vec<Constraint>),
    Not(Box<Constraint>),
    /// Why a model that has it cannot be solved.
    Refused(String),
}

/// That every one of them holds.
pub fn all(constraints: impl IntoIterator<Item = Constraint>) -> Constraint {
    Constraint(Kind::All(constraints.into_iter().collect()))
}

/// That at least one of them holds.
pub fn any(constraints: impl IntoIterator<Item = Constraint>) -> Constraint {
    !all(constraints.into_iter().map(Not::not))
}

/// That no two of some variables, sums or choices are equal.
pub fn all_different<T: Comparable>(items: impl IntoIterator<Item = T>) -> Constraint {
    T::all_different(items.into_iter().collect())
}

/// What [`all_different`] can compare.
pub trait Comparable: Sized {
    #[doc(hidden)]
    fn all_different(items: Vec<Self>) -> Constraint;
}

impl<T: Into<Sum>> Comparable for T {
    fn all_different(sums: Vec<Self>) -> Constraint {
        Constraint(Kind::Different(sums.into_iter().map_into().collect()))
    }
}

/// The things are compared, and not their places, since each may have a list of its own.
impl<T: PartialEq> Comparable for Choice<'_, T> {
    fn all_different(choices: Vec<Self>) -> Constraint {
        let things = choices.iter().flat_map(|choice| choice.things).collect_vec();
        // Each thing is known by the place where it first stands.
        let first_place = |thing: &T| things.iter().take_while(|it| **it != thing).count() as i64;
        all_different(choices.iter().map(|choice| {
            let places = choice.things.iter().map(first_place).collect();
            Sum { constant: 0, terms: vec![(1, Term::Entry(choice.var, places))] }
        }))
    }
}

impl<T: PartialEq> Comparable for &Choice<'_, T> {
    fn all_different(choices: Vec<Self>) -> Constraint {
        all_different(choices.into_iter().copied())
    }
}

/// That some variables or sums have the values of one of these rows.
pub fn table(
    columns: impl IntoIterator<Item = impl Into<Sum>>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = i64>>,
) -> Constraint {
    let columns = columns.into_iter().map_into().collect_vec();
    let rows = rows.into_iter().map(Vec::from_iter).sorted().collect_vec();
    Constraint(match rows.iter().find(|row| row.len() != columns.len()) {
        Some(row) => {
            Kind::Refused(format!("a table has {} columns, but a row {row:?}", columns.len()))
        }
        None => Kind::Table(columns, rows),
    })
}

impl Constraint {
    /// That if this holds, so does the other.
    pub fn implies(self, other: Self) -> Self {
        !self | other
    }

    /// That both hold, or neither.
    pub fn just_when(self, other: Self) -> Self {
        count([self]).is(count([other]))
    }
}

impl Not for Constraint {
    type Output = Self;
    fn not(self) -> Self {
        match self.0 {
            Kind::Not(opposite) => *opposite,
            _ => Self(Kind::Not(Box::new(self))),
        }
    }
}

/// A long chain makes one list, and not a deep tree.
impl BitAnd for Constraint {
    type Output = Self;
    fn bitand(mut self, other: Self) -> Self {
        let Kind::All(parts) = &mut self.0 else { return all([self, other]) };
        parts.push(other);
        self
    }
}

impl BitOr for Constraint {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

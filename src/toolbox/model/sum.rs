//! Variables, and whole multiples of them added up.

use std::fmt::Debug;
use std::ops::{Add, Mul, Neg, Sub};

use super::constraint::{Constraint, Kind};

/// A whole number that the solver chooses. [`Model::var`](super::Model::var) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var {
    pub(super) model: usize,
    pub(super) index: usize,
}

impl Var {
    /// Its own entry, in a list that a model keeps for all its variables.
    pub(super) fn of<T>(self, model: usize, list: &[T]) -> &T {
        let own = list.get(self.index).filter(|_| self.model == model);
        own.expect("the variable belongs to another model")
    }
}

/// One of some things, which the solver chooses. In a sum, it is that thing's place in the list,
/// from 0.
#[derive(Debug)]
pub struct Choice<'a, T> {
    pub(super) var: Var,
    pub(super) things: &'a [T],
}

impl<T> Copy for Choice<'_, T> {}

impl<T> Clone for Choice<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: PartialEq + Debug> Choice<'_, T> {
    /// That it is this thing. A thing that is not in its list is an error when the model is solved.
    pub fn is(self, thing: T) -> Constraint {
        if !self.things.contains(&thing) {
            return Constraint(Kind::Refused(format!("{thing:?} is not among {:?}", self.things)));
        }
        self.is_such(|it| *it == thing)
    }

    /// That it is another thing.
    pub fn is_not(self, thing: T) -> Constraint {
        !self.is(thing)
    }

    /// That a closure is true of it.
    pub fn is_such(self, is_allowed: impl Fn(&T) -> bool) -> Constraint {
        let places = (0..).zip(self.things).filter(|(_, thing)| is_allowed(thing));
        super::table([self.var], places.map(|(place, _)| [place]))
    }
}

/// Variables and numbers joined by `+`, `-` and `*`, as in `3 * men + 2 * women - 100`.
#[derive(Clone, Debug, Default)]
pub struct Sum {
    pub(super) constant: i64,
    pub(super) terms: Vec<(i64, Term)>,
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    Var(Var),
    /// 1 if it holds, and 0 if not.
    Truth(Constraint),
}

/// Some variables, sums or numbers, added up.
pub fn total(terms: impl IntoIterator<Item = impl Into<Sum>>) -> Sum {
    terms.into_iter().fold(Sum::default(), Sum::add)
}

/// How many of some constraints hold.
pub fn count(constraints: impl IntoIterator<Item = Constraint>) -> Sum {
    Sum { constant: 0, terms: constraints.into_iter().map(|it| (1, Term::Truth(it))).collect() }
}

/// The number that has these digits.
pub fn in_decimal(digits: impl IntoIterator<Item = impl Into<Sum>>) -> Sum {
    digits.into_iter().fold(Sum::default(), |number, digit| number * 10 + digit)
}

impl From<Var> for Sum {
    fn from(var: Var) -> Self {
        Self { constant: 0, terms: vec![(1, Term::Var(var))] }
    }
}

impl<T> From<Choice<'_, T>> for Sum {
    fn from(choice: Choice<T>) -> Self {
        choice.var.into()
    }
}

impl<T: Clone + Into<Sum>> From<&T> for Sum {
    fn from(term: &T) -> Self {
        term.clone().into()
    }
}

macro_rules! constants {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Sum {
            fn from(number: $integer) -> Self {
                let constant = i128::try_from(number).ok().and_then(|it| it.try_into().ok());
                Self { constant: constant.expect("the number is too large"), terms: Vec::new() }
            }
        }
    )*};
}

constants!(u8, u16, u32, u64, usize, i32, i64);

impl Sum {
    fn plus(mut self, other: Self) -> Self {
        self.constant = self.constant.strict_add(other.constant);
        self.terms.extend(other.terms);
        self
    }

    fn times(mut self, factor: i64) -> Self {
        self.constant = self.constant.strict_mul(factor);
        self.terms.iter_mut().for_each(|(times, _)| *times = times.strict_mul(factor));
        self
    }
}

macro_rules! arithmetic {
    ($($type:ty),*) => {$(
        impl $type {
            /// That the two are equal.
            pub fn is(&self, other: impl Into<Sum>) -> Constraint {
                Constraint(Kind::Zero(Sum::from(self) - other))
            }

            /// That they are not.
            pub fn is_not(&self, other: impl Into<Sum>) -> Constraint {
                !self.is(other)
            }

            /// That it is less than the other, or equal.
            pub fn at_most(&self, other: impl Into<Sum>) -> Constraint {
                Constraint(Kind::AtMostZero(Sum::from(self) - other))
            }

            /// That it is more than the other, or equal.
            pub fn at_least(&self, other: impl Into<Sum>) -> Constraint {
                other.into().at_most(self)
            }

            /// That it is less than the other.
            pub fn below(&self, other: impl Into<Sum>) -> Constraint {
                !self.at_least(other)
            }

            /// That it is more than the other.
            pub fn above(&self, other: impl Into<Sum>) -> Constraint {
                !self.at_most(other)
            }
        }

        impl<T: Into<Sum>> Add<T> for $type {
            type Output = Sum;
            fn add(self, other: T) -> Sum {
                Sum::from(self).plus(other.into())
            }
        }

        impl<T: Into<Sum>> Sub<T> for $type {
            type Output = Sum;
            fn sub(self, other: T) -> Sum {
                Sum::from(self).plus(other.into().times(-1))
            }
        }

        impl Neg for $type {
            type Output = Sum;
            fn neg(self) -> Sum {
                Sum::from(self).times(-1)
            }
        }

        impl Mul<i64> for $type {
            type Output = Sum;
            fn mul(self, factor: i64) -> Sum {
                Sum::from(self).times(factor)
            }
        }

        impl Mul<$type> for i64 {
            type Output = Sum;
            fn mul(self, other: $type) -> Sum {
                other * self
            }
        }

        impl Add<$type> for i64 {
            type Output = Sum;
            fn add(self, other: $type) -> Sum {
                other + self
            }
        }

        impl Sub<$type> for i64 {
            type Output = Sum;
            fn sub(self, other: $type) -> Sum {
                Sum::from(self) - other
            }
        }
    )*};
}

arithmetic!(Var, Sum);

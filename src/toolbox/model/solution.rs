//! A value for every variable, and what follows from that by plain arithmetic.

use std::fmt;
use std::ops::Index;

use itertools::Itertools;

use super::constraint::{Constraint, Kind};
use super::sum::{Choice, Sum, Term, Var};

/// A value for each variable of a model. `solution[x]` is that of `x`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Solution {
    pub(super) model: usize,
    pub(super) values: Vec<i64>,
}

impl Solution {
    /// The value of a sum.
    pub fn value(&self, sum: impl Into<Sum>) -> i64 {
        self.add_up(&sum.into())
    }

    /// The values of several variables or sums.
    pub fn values(&self, sums: impl IntoIterator<Item = impl Into<Sum>>) -> Vec<i64> {
        sums.into_iter().map(|sum| self.value(sum)).collect()
    }

    /// The thing that was chosen.
    pub fn chosen<'a, T>(&self, choice: Choice<'a, T>) -> &'a T {
        &choice.things[self[choice.var] as usize]
    }

    /// Whether a constraint holds. This owes nothing to the solver, and so checks it.
    pub fn meets(&self, constraint: &Constraint) -> bool {
        let values = |sums: &[Sum]| sums.iter().map(|sum| self.add_up(sum)).collect_vec();
        match &constraint.0 {
            Kind::Zero(sum) => self.add_up(sum) == 0,
            Kind::AtMostZero(sum) => self.add_up(sum) <= 0,
            Kind::Different(sums) => values(sums).iter().all_unique(),
            Kind::Table(columns, rows) => rows.binary_search(&values(columns)).is_ok(),
            Kind::All(parts) => parts.iter().all(|part| self.meets(part)),
            Kind::Not(opposite) => !self.meets(opposite),
            Kind::Refused(why) => panic!("{why}"),
        }
    }

    fn add_up(&self, sum: &Sum) -> i64 {
        sum.terms.iter().fold(sum.constant, |so_far, (times, term)| {
            so_far.strict_add(times.strict_mul(match term {
                Term::Var(var) => self[*var],
                Term::Truth(constraint) => self.meets(constraint).into(),
            }))
        })
    }
}

impl Index<Var> for Solution {
    type Output = i64;
    fn index(&self, var: Var) -> &i64 {
        var.of(self.model, &self.values)
    }
}

/// The values, in the order in which the variables were made.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({})", self.values.iter().format(", "))
    }
}

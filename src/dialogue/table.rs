//! The results of a dialogue: a [`Table`] of worlds or solutions, and the [`Value`]s in it.

use std::fmt;

use itertools::Itertools;

use super::error::{Error, Result, unknown};

/// What a variable or an expression comes to in one world.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Number(i64),
    /// What `likeliest` gives on a tie.
    None,
    /// True or false.
    Truth(bool),
    /// A name from a set, such as `red`.
    Symbol(String),
    /// Several values together.
    Tuple(Vec<Value>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => write!(f, "{number}"),
            Value::None => f.write_str("none"),
            Value::Truth(truth) => write!(f, "{truth}"),
            Value::Symbol(symbol) => f.write_str(symbol),
            Value::Tuple(members) => write!(f, "({})", members.iter().format(", ")),
        }
    }
}

/// Worlds or solutions, each once. Numbers ascend, and symbols come in the order of declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The name of each column.
    pub names: Vec<String>,
    /// The first rows, up to as many as were asked for.
    pub rows: Vec<Vec<Value>>,
    /// How many rows there are in all.
    pub count: u64,
}

impl Table {
    /// Whether every row is listed.
    pub fn is_complete(&self) -> bool {
        self.rows.len() as u64 == self.count
    }

    /// The named columns of every row. It is an error if a row is unlisted, or holds no number there.
    pub fn numbers<const N: usize>(&self, names: [&str; N]) -> Result<Vec<[i64; N]>> {
        if !self.is_complete() {
            return Err(Error::new(format!(
                "only {} of {} rows are listed",
                self.rows.len(),
                self.count
            )));
        }
        let mut numbers = vec![[0; N]; self.rows.len()];
        for (at, name) in names.into_iter().enumerate() {
            let known = || self.names.iter().map(String::as_str);
            let column = known().position(|known| known == name);
            let column = column.ok_or_else(|| Error::new(unknown("column", name, known())))?;
            for (numbers, row) in numbers.iter_mut().zip(&self.rows) {
                let Value::Number(number) = row[column] else {
                    return Err(Error::new(format!("`{name}` is {}, not a number", row[column])));
                };
                numbers[at] = number;
            }
        }
        Ok(numbers)
    }

    /// Each listed row, as `x = 4, y = 13`.
    pub fn assignments(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(|row| {
            self.names.iter().zip(row).map(|(name, value)| format!("{name} = {value}")).join(", ")
        })
    }
}

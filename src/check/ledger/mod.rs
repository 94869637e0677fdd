//! A puzzle's ledger, which records the text that its author accepted: the question, the Answer
//! line, and each number with the fact that it is tied to.
//!
//! `format` reads and writes the file, and `first_version` reads the older form of it.

mod first_version;
mod format;

use std::collections::HashMap;

use super::facts::Tie;
use crate::arithmetic::{Mention, Unit};
use crate::exact::{Decimal, Rational, whole};

/// The ledgers of a book, by each puzzle's `chapter/name`.
pub type Ledgers = HashMap<String, Ledger>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger {
    pub question: String,
    pub answers: Vec<HeldAnswer>,
    pub unprinted: Vec<Unprinted>,
    pub lines: Vec<Line>,
    /// A ledger of version 1 holds no question or Answer line, but only these words of the latter.
    pub first_version: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HeldAnswer {
    pub words: String,
    /// For a line in other words than the program's.
    pub reading: Option<Reading>,
}

/// It lapses if either the line or the program's answer changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The answer as the program worded it.
    pub meaning: String,
    /// Whether somebody has said that the two agree. If not, the line came from version 1.
    pub is_reviewed: bool,
}

/// A parameter that the question need not print, for as long as it has this value.
#[derive(Clone, Debug, PartialEq)]
pub struct Unprinted {
    pub flag: String,
    pub value: String,
    pub why: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub value: Rational,
    /// The value as the file has it, whatever its spelling in the book: `2926`, `0.382`, `-17/7`, `39%`.
    pub text: String,
    pub kind: Kind,
    pub link: Link,
    /// A few words from before it and after it.
    pub context: Option<[String; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Numeral,
    /// The word "one", which is so seldom a number that it may come and go unless it is tied.
    One,
    /// Such as 54√2. Its numerals have lines of their own.
    Compound,
}

/// What is known of a number.
#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Tied(Tie),
    /// Somebody has said that it is no fact.
    NoFact,
    /// It equalled some fact, and nobody has said whether it is that fact.
    Matched,
    /// It was no claim, and nobody has said what it is.
    Open,
    /// It was a claim, and passed by a marker.
    Excused,
}

impl Link {
    pub fn tie(&self) -> Option<&Tie> {
        if let Self::Tied(tie) = self { Some(tie) } else { None }
    }
}

/// A value as a ledger writes it: with the places and the percent sign of a printed number.
pub fn plain(value: &Rational, printed: &Mention) -> String {
    let (shift, sign) = if printed.unit == Some(Unit::Percent) { (2, "%") } else { (0, "") };
    if value.is_integer() && printed.precision.is_none_or(|it| it.exponent == 0) && shift == 0 {
        return value.to_string();
    }
    let shown = value * whole(10).pow(shift);
    let places =
        printed.precision.and_then(|precision| u32::try_from(-precision.exponent - shift).ok());
    let decimal = places
        .and_then(|places| Decimal::rounded(&shown, places))
        .filter(|decimal| decimal.value() == shown);
    decimal.map_or_else(|| shown.to_string(), |decimal| decimal.to_string()) + sign
}

/// Whether a number, as a ledger writes it, is too long to equal a fact by chance.
pub fn is_long(text: &str) -> bool {
    text.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count() >= 3
}

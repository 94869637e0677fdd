//! How the items of a numbered list are labelled.

use std::rc::Rc;

use super::value::{Arguments, Kind, TypstValue};
use crate::read::numerals::{COUNTERS, numeral};

/// Each item repeats the pattern, so a longer one is ignored.
const LONGEST_PATTERN: usize = 40;

#[derive(Clone)]
pub struct Numbering {
    /// The item's own number, unless it follows on.
    pub number: Option<i64>,
    /// That of a list's first item.
    pub start: i64,
    pattern: Option<Rc<str>>,
}

impl Numbering {
    /// From the arguments of `enum`.
    pub fn new(list: &Arguments) -> Self {
        let pattern = match list.get("numbering").map(|pattern| &pattern.kind) {
            Some(Kind::Str(text)) if text.len() <= LONGEST_PATTERN => Some(Rc::clone(text)),
            _ => None,
        };
        Self {
            number: None,
            start: list.get("start").and_then(TypstValue::int).unwrap_or(1),
            pattern,
        }
    }

    pub fn at(&self, number: Option<i64>) -> Self {
        Self { number, ..self.clone() }
    }

    /// A pattern such as `(1.a)` has a counter for each depth, and its last serves for any deeper.
    pub fn label(&self, number: i64, depth: usize) -> String {
        let pattern = self.pattern.as_deref().filter(|it| it.contains(COUNTERS)).unwrap_or("1.");
        let counters = pattern.chars().filter(|c| COUNTERS.contains(c));
        let counter = counters.take(depth + 1).last().unwrap_or('1');
        let value = number.try_into().map_or(number.to_string(), |it| numeral(counter, it));
        let mut round = pattern.split(COUNTERS);
        let [before, after] = [round.next(), round.next_back()].map(Option::unwrap_or_default);
        format!("{before}{value}{after}")
    }
}

//! Compares the printed numbers with the ledger, and tells which have changed, been added or been
//! dropped since it was accepted.

use std::collections::HashSet;

use itertools::Itertools;

use super::Listed;
use super::align::{Side, Step, align};
use crate::check::Drift;
use crate::check::facts::Tie;
use crate::check::ledger::{Ledger, Line};

/// The line of the ledger that a number was.
#[derive(Clone, Copy)]
pub struct Held<'l> {
    pub place: usize,
    pub line: &'l Line,
    pub is_changed: bool,
    /// Whether it is surely in the same place in the text.
    pub is_sure: bool,
    /// Whether some of its words are left round it, and it has not come among another number's.
    is_recognised: bool,
}

impl<'l> Held<'l> {
    /// The tie, if the sentence is still the one that it was made for.
    pub fn tie(self) -> Option<&'l Tie> {
        self.line.link.tie().filter(|_| self.is_sure && self.is_recognised)
    }
}

/// Each number's line, and the numbers that have been added or dropped. One that is gone is
/// reported at the one before it.
pub fn hold<'l>(
    ledger: &'l Ledger,
    numbers: &[Listed],
) -> (Vec<Option<Held<'l>>>, Vec<(usize, Drift)>) {
    // Most sections are just as they were accepted.
    let is_as_it_was = |(line, number): (&Line, &Listed)| {
        let Line { value, kind, context, .. } = &number.line;
        (&line.value, &line.kind, &line.context) == (value, kind, context)
    };
    if ledger.lines.len() == numbers.len() && ledger.lines.iter().zip(numbers).all(is_as_it_was) {
        let held = ledger.lines.iter().enumerate().map(|(place, line)| {
            Some(Held { place, line, is_changed: false, is_sure: true, is_recognised: true })
        });
        return (held.collect(), Vec::new());
    }
    let old = ledger.lines.iter().map(Side::new).collect_vec();
    let new = numbers.iter().map(|number| Side::new(&number.line)).collect_vec();
    let phrases: HashSet<_> = old.iter().flat_map(Side::phrases).collect();
    let mut steps = align(&old, &new);
    steps.retain(|step| match *step {
        Step::Left(line) => !old[line].is_optional(),
        Step::Right(at) => !new[at].is_optional(),
        Step::Both(..) => true,
    });
    let is_same = |step: &Step| match *step {
        Step::Both(line, at) => ledger.lines[line].value == numbers[at].line.value,
        _ => false,
    };
    let (mut held, mut drifts, mut last) = (vec![None; new.len()], Vec::new(), 0);
    for (i, step) in steps.iter().enumerate() {
        match *step {
            Step::Left(line) => {
                let Line { text, link, .. } = &ledger.lines[line];
                let fact = link.tie().map(|tie| tie.fact.clone());
                drifts.push((last, Drift::Dropped { was: text.clone(), fact }));
            }
            Step::Right(at) => drifts.push((at, Drift::Added)),
            Step::Both(place, at) => {
                let (was, now) = (&old[place], &new[at]);
                let with_neighbours = &steps[i.saturating_sub(1)..steps.len().min(i + 2)];
                let is_anothers = |phrase: (usize, &[String])| {
                    phrases.contains(&phrase) && !was.phrases().contains(&phrase)
                };
                held[at] = Some(Held {
                    place,
                    line: &ledger.lines[place],
                    is_changed: !is_same(step),
                    is_sure: with_neighbours.iter().all(is_same) || was.stands_as(now),
                    is_recognised: was.shares_a_word(now) && !now.phrases().any(is_anothers),
                });
            }
        }
        last = step.clone().right().unwrap_or(last);
    }
    (held, drifts)
}

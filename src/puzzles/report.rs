//! What solving a puzzle gives: its answer, its other numbers, and the checks on them.

use std::fmt::Display;

use super::{Table, Value};
use crate::figure::Figure;

/// Everything that a puzzle found. Names are for people, and each may be used once.
///
/// ```
/// use verify::prelude::*;
/// let total: u32 = (1..=100).sum();
/// let report = Report::by("adding the numbers one by one")
///     .answer("total", total)
///     .fact("pairs", 100 / 2)
///     .agrees("pairing the ends", total, 100 / 2 * 101);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Report {
    pub(crate) method: String,
    pub(crate) answer: Vec<(String, Value)>,
    pub(crate) carried: Option<Value>,
    pub(crate) facts: Vec<(String, Value)>,
    pub(crate) checks: Vec<Check>,
    pub(crate) figures: Vec<(String, Figure)>,
    pub(crate) tables: Vec<(String, Table)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub name: String,
    pub second_method: bool,
    pub outcome: Outcome,
    /// What went wrong, or why the check was not made.
    pub detail: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Held,
    Failed,
    Skipped,
    NotComputed,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Held => "held",
            Self::Failed => "failed",
            Self::Skipped => "skipped",
            Self::NotComputed => "not computed",
        }
    }
}

impl Report {
    /// Starts a report by naming the first method: "by" and this should read as a phrase.
    pub fn by(method: impl Into<String>) -> Self {
        Self { method: method.into(), ..Self::default() }
    }

    /// Adds a value that the Answer line must print, after any added before.
    pub fn answer(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.answer.push((name.into(), value.into()));
        self
    }

    /// Answers that the puzzle has no solution, and says why.
    pub fn no_solution(self, reason: impl Display) -> Self {
        self.answer("outcome", "no solution").fact("reason", reason.to_string())
    }

    /// Sets the number that goes forward to the chapter's Reckoning.
    pub fn carry(mut self, value: impl Into<Value>) -> Self {
        self.carried = Some(value.into());
        self
    }

    /// Adds another value that the solution prints.
    pub fn fact(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.facts.push((name.into(), value.into()));
        self
    }

    /// Records a second method, which must find what the first one found.
    pub fn agrees(
        self,
        method: impl Into<String>,
        first: impl Into<Value>,
        second: impl Into<Value>,
    ) -> Self {
        let (first, second) = (first.into(), second.into());
        if first.agrees_with(&second) {
            return self.check(method, true, Outcome::Held, None);
        }
        let detail = format!("it found {second}, but the first method found {first}");
        self.check(method, true, Outcome::Failed, Some(detail))
    }

    /// Runs a second method if it is `feasible`, and otherwise reports it as skipped.
    /// At the book's own parameters, some second method must run.
    pub fn agrees_if<T: Into<Value>>(
        self,
        feasible: bool,
        method: impl Into<String>,
        first: impl Into<Value>,
        second: impl FnOnce() -> T,
    ) -> Self {
        if feasible {
            return self.agrees(method, first, second());
        }
        self.check(method, true, Outcome::Skipped, Some("too slow at these parameters".into()))
    }

    /// Says why the puzzle can have no second method.
    pub fn no_second_method(self, reason: impl Into<String>) -> Self {
        self.check("a second method", true, Outcome::NotComputed, Some(reason.into()))
    }

    /// Records another claim of the solution, which must be true.
    pub fn holds(self, claim: impl Into<String>, truth: bool) -> Self {
        self.check(claim, false, if truth { Outcome::Held } else { Outcome::Failed }, None)
    }

    /// Records a claim whose proof, when it fails, says why.
    pub fn proves(self, claim: impl Into<String>, proof: Result<(), impl Display>) -> Self {
        match proof {
            Ok(()) => self.holds(claim, true),
            Err(flaw) => self.check(claim, false, Outcome::Failed, Some(flaw.to_string())),
        }
    }

    /// Records a claim that no program here establishes, and why.
    pub fn not_computed(self, claim: impl Into<String>, reason: impl Into<String>) -> Self {
        self.check(claim, false, Outcome::NotComputed, Some(reason.into()))
    }

    /// Adds a figure, or nothing for `None`. It is written to `chapters/figures/CHAPTER/NAME.svg`.
    pub fn figure(mut self, name: impl Into<String>, figure: impl Into<Option<Figure>>) -> Self {
        self.figures.extend(figure.into().map(|figure| (name.into(), figure)));
        self
    }

    /// Adds a table, which a chapter can ask for by name. Its numbers count as facts.
    pub fn table(mut self, name: impl Into<String>, table: Table) -> Self {
        self.tables.push((name.into(), table));
        self
    }

    fn check(
        mut self,
        name: impl Into<String>,
        second_method: bool,
        outcome: Outcome,
        detail: Option<String>,
    ) -> Self {
        self.checks.push(Check { name: name.into(), second_method, outcome, detail });
        self
    }
}

//! What solving a puzzle gives: its answer, its other numbers, and the checks on them.

use std::fmt::Display;

use itertools::Itertools;

use super::{Grid, Replay, Table, Value};
use crate::figure::Figure;

const NO_SOLUTION: &str = "no solution";
/// The name of the list that is part of the question.
pub const CLUES: &str = "clues";
pub(super) const NOT_UNIQUE: &str = "not unique";

/// Everything that a puzzle found. Names are for people, and each may be used once.
///
/// ```
/// use verify::prelude::*;
/// let total: u32 = (1..=100).sum();
/// let report = Report::by("adding the numbers one by one")
///     .answer("total", total)
///     .worded("{total} in all")
///     .given("last number", 100)
///     .fact("pairs", 100 / 2)
///     .found_again("pairing the ends", "total", 100 / 2 * 101);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Report {
    pub(crate) method: String,
    pub(crate) answer: Vec<(String, Value)>,
    pub(crate) carried: Option<Value>,
    pub(crate) facts: Vec<(String, Value)>,
    pub(crate) checks: Vec<Check>,
    pub(crate) wordings: Vec<String>,
    /// The flags that the question need not print, each with the reason.
    pub(crate) unprinted: Vec<(String, String)>,
    /// The values that are said to be given, or that a second method has found by name.
    pub(crate) provenance: Vec<(String, Found)>,
    pub(crate) figures: Vec<(String, Figure)>,
    pub(crate) tables: Vec<(String, Table)>,
    pub(crate) lists: Vec<(String, Vec<String>)>,
    /// The parameters that are grids, each by its flag, as `--givens`.
    pub(crate) grid_flags: Vec<(String, Grid)>,
    pub(crate) replays: Vec<Replay>,
}

#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub name: String,
    pub second_method: bool,
    /// The names of all the values that it found again.
    pub found: Vec<String>,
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

/// How far a value can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Found {
    Twice,
    Once,
    Given,
}

impl Found {
    pub fn name(self) -> &'static str {
        match self {
            Self::Twice => "twice",
            Self::Once => "once",
            Self::Given => "given",
        }
    }
}

/// The name of one of a report's values, or an array of such names.
pub trait Names {
    /// Each name with its own part of what a method found, unless they differ in number.
    #[doc(hidden)]
    fn paired_with(&self, found: Value) -> Option<Vec<(&str, Value)>>;
}

impl Names for &str {
    fn paired_with(&self, found: Value) -> Option<Vec<(&str, Value)>> {
        Some(vec![(self, found)])
    }
}

impl<const N: usize> Names for [&str; N] {
    fn paired_with(&self, found: Value) -> Option<Vec<(&str, Value)>> {
        let members = found.members().filter(|members| members.len() == N && N > 0)?;
        Some(self.iter().copied().zip(members.iter().cloned()).collect())
    }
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

    /// Gives the answer in words. An Answer line in just these words is confirmed. It may be given
    /// more than once, and the tables print the first.
    ///
    /// `{name}` is a value, `{name.2}` a member of a list, and `{--flag}` a parameter. A word that
    /// an Answer line must have stands in square brackets, with any others that would do:
    /// `"{ways} [ways|arrangements]"`. After a value of 1 it is made singular; give an irregular
    /// singular as in `[feet/foot]`.
    pub fn worded(mut self, wording: impl Into<String>) -> Self {
        self.wordings.push(wording.into());
        self
    }

    /// Says why the question need not print a parameter, such as `"--search"`: it may only bound
    /// a search, or be shown by a figure.
    pub fn unprinted(mut self, flag: &str, reason: impl Into<String>) -> Self {
        self.unprinted.push((flag.trim_start_matches('-').to_owned(), reason.into()));
        self
    }

    /// Answers that the puzzle has no solution, and says why. That is then all that is printed.
    pub fn no_solution(self, reason: impl Display) -> Self {
        self.answer("outcome", NO_SOLUTION).fact("reason", reason.to_string())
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

    /// Adds a constant of the story, which the solution prints and no method finds.
    pub fn given(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        let name = name.into();
        self.provenance.push((name.clone(), Found::Given));
        self.fact(name, value)
    }

    /// Records what a second method found for a value that the report already has, or as a tuple
    /// or list, for several. They must be the same, and are then reported as found twice.
    pub fn found_again(
        mut self,
        method: impl Into<String>,
        names: impl Names,
        found: impl Into<Value>,
    ) -> Self {
        let found = found.into();
        if let Some(flaw) = found.atoms().into_iter().find_map(|it| it.as_measured()?.flaw()) {
            return self.check(method, true, Outcome::Failed, Some(flaw.clone()));
        }
        let Some(pairs) = names.paired_with(found.clone()) else {
            let detail = format!("it found {found}, which is not one value for each name");
            return self.check(method, true, Outcome::Failed, Some(detail));
        };
        let difference = pairs.iter().find_map(|(name, second)| {
            match self.values().find(|(known, _)| known == name) {
                None => Some(format!("the report has no value `{name}` before it")),
                Some((_, first)) if first.agrees_with(second) => None,
                Some((_, first)) => Some(format!(
                    "for `{name}` it found {second}, but the first method found {first}"
                )),
            }
        });
        if difference.is_some() {
            return self.check(method, true, Outcome::Failed, difference);
        }
        self.provenance.extend(pairs.iter().map(|(name, _)| ((*name).to_owned(), Found::Twice)));
        self = self.check(method, true, Outcome::Held, None);
        if let Some(check) = self.checks.last_mut() {
            check.found = pairs.iter().map(|(name, _)| (*name).to_owned()).collect();
        }
        self
    }

    /// Runs a second method if it is `feasible`, and otherwise reports it as skipped.
    /// At the book's own parameters, some second method must run.
    pub fn found_again_if<T: Into<Value>>(
        self,
        feasible: bool,
        method: impl Into<String>,
        names: impl Names,
        find: impl FnOnce() -> T,
    ) -> Self {
        if feasible { self.found_again(method, names, find()) } else { self.skipped(method) }
    }

    /// After [`Self::no_solution`], records the solutions that a second method found, which must be none.
    pub fn none_found_again(self, method: impl Into<String>, solutions: impl IntoIterator) -> Self {
        let is_none = solutions.into_iter().next().is_none();
        self.found_again(method, "outcome", if is_none { NO_SOLUTION } else { "a solution" })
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

    /// Adds a numbered list of sentences, which the puzzle's section must ask for by name, as it
    /// would for a table.
    pub fn list(
        mut self,
        name: impl Into<String>,
        items: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let items = items.into_iter().map(|item| item.to_string().split_whitespace().join(" "));
        self.lists.push((name.into(), items.collect()));
        self
    }

    /// The values that are grids, and then the parameters that are.
    pub(crate) fn grids(&self) -> impl Iterator<Item = (&str, &Grid)> {
        let values = self.values().filter_map(|(name, value)| Some((&**name, value.as_grid()?)));
        values.chain(self.grid_flags.iter().map(|(flag, grid)| (&**flag, grid)))
    }

    /// The grid that a marker names. A flag's dashes may be left out.
    pub(crate) fn grid_named(&self, name: &str) -> Option<&Grid> {
        let is_it = |own: &str| {
            [own, own.trim_start_matches('-')].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        self.grids().find(|(own, _)| is_it(own)).map(|(_, grid)| grid)
    }

    /// The answer's values, and then the facts.
    pub(crate) fn values(&self) -> impl Iterator<Item = &(String, Value)> {
        self.answer.iter().chain(&self.facts)
    }

    /// What is wrong with the first measure whose units make no sense.
    pub(crate) fn unsound_unit(&self) -> Option<String> {
        let cells = self.tables.iter().flat_map(|(_, table)| table.rows.iter().flatten());
        let values = self.values().map(|(_, value)| value).chain(&self.carried).chain(cells);
        values.flat_map(Value::atoms).find_map(|atom| atom.as_measured()?.flaw().cloned())
    }

    /// The values that an Answer line must print.
    pub(crate) fn printed_answer(&self) -> &[(String, Value)] {
        self.no_solution_at().map_or(&self.answer, |at| &self.answer[at..=at])
    }

    /// Where the answer says that there is no solution, if it does.
    pub(crate) fn no_solution_at(&self) -> Option<usize> {
        self.answer
            .iter()
            .position(|(name, value)| name == "outcome" && *value == NO_SOLUTION.into())
    }

    /// Whether a check is a second method that found a value of the answer, by name.
    pub(crate) fn finds_answer(&self, check: &Check) -> bool {
        self.answer.iter().any(|(name, _)| check.found.contains(name))
    }

    pub(crate) fn found(&self, name: &str) -> Found {
        let known = self.provenance.iter().find(|(known, _)| known == name);
        known.map_or(Found::Once, |(_, found)| *found)
    }

    fn skipped(self, method: impl Into<String>) -> Self {
        self.check(method, true, Outcome::Skipped, Some("too slow at these parameters".into()))
    }

    fn check(
        mut self,
        name: impl Into<String>,
        second_method: bool,
        outcome: Outcome,
        detail: Option<String>,
    ) -> Self {
        self.checks.push(Check {
            name: name.into(),
            second_method,

            found: Vec::new(),
            outcome,
            detail,
        });
        self
    }
}

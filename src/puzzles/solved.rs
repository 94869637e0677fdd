//! A report together with the puzzle and parameters it came from.

use itertools::Itertools;

use super::report::{Check, NOT_UNIQUE};
use super::{Entry, Found, Outcome, Phrase, Report, Value};

/// A solved puzzle.
#[derive(Clone, Debug)]
pub struct Solved {
    pub(crate) id: String,
    pub(crate) heading: String,
    pub(crate) parameters: Vec<(String, String)>,
    pub(crate) report: Report,
    /// The answer in each of the puzzle's own wordings, and as bare values.
    pub(crate) wordings: Vec<Phrase>,
    pub(crate) bare: Phrase,
    /// Whether the program gave up before it had a report.
    pub(crate) stopped: bool,
}

impl Solved {
    /// The name by which the text knows the number that goes to the Reckoning.
    pub(crate) const CARRIED: &str = "carried forward";

    /// Adds a failed check for each rule of reports that this one breaks.
    pub(super) fn new(
        entry: &Entry,
        parameters: Vec<(String, String)>,
        mut report: Report,
        as_in_book: bool,
    ) -> Self {
        let ran = |check: &Check| check.second_method && check.outcome != Outcome::Skipped;
        if as_in_book && !report.checks.iter().any(ran) {
            let advice =
                "add `.found_again(…)`, or say why there can be none with `.no_second_method(…)`";
            report = report.proves("a second method runs at the book's parameters", Err(advice));
        }
        let is_declared_unproved =
            |check: &Check| !check.second_method && check.outcome == Outcome::NotComputed;
        if report.answer.is_empty()
            && !report
                .checks
                .iter()
                .any(|check| check.outcome == Outcome::Held || is_declared_unproved(check))
        {
            report = report.holds("a puzzle with no answer has a check to stand on", false);
        }
        let values = report.values().map(|(name, _)| name);
        let figures = report.figures.iter().map(|(name, _)| name);
        // A marker asks for any of these by its name alone.
        let grids = report.values().filter(|(_, value)| value.as_grid().is_some());
        let tables = itertools::chain!(
            report.tables.iter().map(|(name, _)| name),
            report.lists.iter().map(|(name, _)| name),
            grids.map(|(name, _)| name)
        );
        let twice =
            itertools::chain!(values.duplicates(), figures.duplicates(), tables.duplicates());
        let repeated = twice.into_iter().next().cloned();
        if let Some(name) = repeated {
            report = report.proves("names are distinct", Err(format!("`{name}` is used twice")));
        }
        let is_flag =
            |flag: &String| entry.command().get_arguments().any(|it| it.get_long() == Some(flag));
        if let Some((flag, _)) = report.unprinted.iter().find(|(flag, _)| !is_flag(flag)).cloned() {
            report = report
                .proves("what is unprinted is a parameter", Err(format!("there is no `--{flag}`")));
        }
        if let Some(flaw) = report.unsound_unit() {
            report = report.proves("its units are sound", Err(flaw));
        }
        let wordings = wordings(&report, &parameters).unwrap_or_else(|flaw| {
            report = std::mem::take(&mut report).proves("the answer's wording is sound", Err(flaw));
            Vec::new()
        });
        Self {
            id: entry.id(),
            heading: entry.own_heading(),
            parameters,
            bare: Phrase::bare(report.printed_answer()),
            report,
            wordings,
            stopped: false,
        }
    }

    pub(super) fn stopped(entry: &Entry, error: &anyhow::Error) -> Self {
        let report =
            Report::by("nothing").proves("the puzzle is solved", Err(format!("{error:#}")));
        Self {
            id: entry.id(),
            heading: entry.own_heading(),
            parameters: Vec::new(),
            report,
            wordings: Vec::new(),
            bare: Phrase::default(),
            stopped: true,
        }
    }

    /// Whether none of its checks failed.
    pub(crate) fn passed(&self) -> bool {
        self.report.checks.iter().all(|check| check.outcome != Outcome::Failed)
    }

    /// A description of each check that failed.
    pub(crate) fn failures(&self) -> Vec<String> {
        let failed = self.report.checks.iter().filter(|check| check.outcome == Outcome::Failed);
        let described =
            failed.map(|Check { name, second_method, detail, .. }| match (detail, second_method) {
                (Some(detail), _) if self.stopped => detail.clone(),
                (Some(detail), true) => format!("the second method, {name}, disagrees: {detail}"),
                (Some(detail), false) => format!("it is not true that {name}: {detail}"),
                (None, _) => format!("it is not true that {name}"),
            });
        described.collect()
    }

    /// The claims that the report says no program here establishes.
    pub(crate) fn not_computed(&self) -> impl Iterator<Item = &str> {
        let left = self.report.checks.iter().filter(|check| check.outcome == Outcome::NotComputed);
        left.map(|check| check.name.as_str())
    }

    /// Whether it has neither a value nor a check that held.
    pub(crate) fn is_taken_on_trust(&self) -> bool {
        self.report.answer.is_empty()
            && self.report.checks.iter().all(|check| check.outcome != Outcome::Held)
    }

    /// The reasons that it gives, if it is taken on trust.
    pub(crate) fn why_not_computed(&self) -> String {
        let left = self.report.checks.iter().filter(|check| !check.second_method);
        left.filter_map(|check| check.detail.as_ref()).join("; ")
    }

    /// The parameters that the question must print, with their values. A switch has nothing to print.
    pub(crate) fn story_parameters(&self) -> impl Iterator<Item = &(String, String)> {
        self.parameters.iter().filter(|(flag, value)| {
            value.parse::<bool>().is_err() && self.report.unprinted.iter().all(|(it, _)| it != flag)
        })
    }

    pub(crate) fn is_ungrouped(&self, name: &str) -> bool {
        self.report.values().any(|(own, value)| own == name && value.is_ungrouped())
    }

    pub(crate) fn is_given(&self, name: &str) -> bool {
        self.report.found(name) == Found::Given
    }

    /// The names of the answer's values that no second method found.
    pub(crate) fn found_once(&self) -> impl Iterator<Item = &str> {
        let names = self.report.printed_answer().iter().map(|(name, _)| name.as_str());
        names.filter(|name| self.report.found(name) == Found::Once)
    }

    /// The answer's values on one line, or nothing if it has none.
    pub(crate) fn answer(&self) -> String {
        self.report.printed_answer().iter().map(|(_, value)| value).join("; ")
    }

    /// The answer as a reader would have it.
    pub(crate) fn phrase(&self) -> Phrase {
        self.wordings.first().unwrap_or(&self.bare).clone()
    }
}

/// A puzzle with no solution, or with several, has only that to say.
fn wordings(report: &Report, parameters: &[(String, String)]) -> anyhow::Result<Vec<Phrase>> {
    let has_several = report.answer.contains(&("outcome".into(), NOT_UNIQUE.into()));
    let is_solved = report.no_solution_at().is_none() && !has_several;
    let flags = parameters.iter().map(|(flag, text)| (format!("--{flag}"), Value::typed(text)));
    let values = report.values().cloned().chain(flags).collect_vec();
    let templates = report.wordings.iter().filter(|it| is_solved || it.contains("{outcome}"));
    let phrases = templates.map(|template| {
        let phrase = Phrase::new(template, &values)?;
        match report.printed_answer().iter().find(|(name, _)| !phrase.mentions(name)) {
            Some((name, _)) => anyhow::bail!("it leaves out `{{{name}}}`"),
            None => Ok(phrase),
        }
    });
    phrases.collect()
}

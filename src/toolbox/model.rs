//! Puzzles stated as constraints, for a SAT solver to search.
//!
//! A [`Model`] has the variables of `sum`, under each `constraint` and the `clues`. `encoding` and
//! `diagram` turn it into clauses, and the solver's result is read back as a `solution`.

mod clues;
mod constraint;
mod diagram;
mod encoding;
mod solution;
mod sum;

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use constraint::Kind;
pub use constraint::{Comparable, Constraint, all, all_different, any, table};
use encoding::Encoding;
pub use solution::Solution;
pub use sum::{Choice, Sum, Var, count, in_decimal, total};

/// Of all the variables together.
const MOST_VALUES: usize = 1_000_000;
/// That one closure is asked about.
const MOST_COMBINATIONS: usize = 2_000_000;
const MOST_SOLUTIONS: usize = 100_000;

/// Some variables, and the constraints on them.
///
/// ```
/// use verify::toolbox::*;
/// let mut model = Model::new();
/// let [hens, hares] = model.vars(0..=35);
/// model.require((hens + hares).is(35));
/// model.require((2 * hens + 4 * hares).is(94));
/// assert_eq!(model.only()?[hares], 12);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    /// Tells its variables from those of another model.
    id: usize,
    /// The values of each variable, in order.
    domains: Vec<Vec<i64>>,
    /// How many values were offered, which may be more than were kept.
    offered: usize,
    /// Each with its sentence, if it is a clue.
    constraints: Vec<(Option<String>, Constraint)>,
}

impl Default for Model {
    fn default() -> Self {
        Self::new()
    }
}

impl Model {
    /// A model with no variables yet.
    pub fn new() -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let id = MADE.fetch_add(1, Ordering::Relaxed);
        Self { id, domains: Vec::new(), offered: 0, constraints: Vec::new() }
    }

    /// A variable that takes one of these values.
    pub fn var(&mut self, values: impl IntoIterator<Item = impl Into<i64>>) -> Var {
        let values = values.into_iter().map(Into::into);
        let (at_least, room) = (values.size_hint().0, MOST_VALUES.saturating_sub(self.offered));
        let kept = values.take(room + 1).collect_vec();
        self.offered = self.offered.saturating_add(at_least.max(kept.len()));
        self.domains.push(kept.into_iter().sorted().dedup().collect());
        Var { model: self.id, index: self.domains.len() - 1 }
    }

    /// As many such variables as the pattern on the left has names.
    pub fn vars<const N: usize>(
        &mut self,
        values: impl IntoIterator<Item = impl Into<i64>> + Clone,
    ) -> [Var; N] {
        std::array::from_fn(|_| self.var(values.clone()))
    }

    /// So many such variables.
    pub fn list(
        &mut self,
        length: usize,
        values: impl IntoIterator<Item = impl Into<i64>> + Clone,
    ) -> Vec<Var> {
        (0..length).map(|_| self.var(values.clone())).collect()
    }

    /// A variable that is one of some things, such as names or cells.
    pub fn choice<'a, T>(&mut self, things: &'a [T]) -> Choice<'a, T> {
        Choice { var: self.var((0..).zip(things).map(|(place, _): (i64, _)| place)), things }
    }

    /// As many such choices as the pattern on the left has names.
    pub fn choices<'a, T, const N: usize>(&mut self, things: &'a [T]) -> [Choice<'a, T>; N] {
        std::array::from_fn(|_| self.choice(things))
    }

    /// The constraint that a closure is true of some variables. It is asked now, about every
    /// combination of their values.
    pub fn such_that<const N: usize>(
        &self,
        vars: [Var; N],
        is_allowed: impl Fn([i64; N]) -> bool,
    ) -> Constraint {
        let domains = vars.map(|var| var.of(self.id, &self.domains));
        let size = domains.iter().fold(1, |size, values| values.len().saturating_mul(size));
        if size > MOST_COMBINATIONS {
            let sizes = domains.iter().map(|values| values.len()).join(" × ");
            return Constraint(Kind::Refused(format!(
                "a closure would be asked about {sizes} combinations, and the limit is {MOST_COMBINATIONS}"
            )));
        }
        let combination = |mut rest: usize| {
            domains.map(|values| {
                let value = values[rest % values.len()];
                rest /= values.len();
                value
            })
        };
        table(vars, (0..size).map(combination).filter(|values| is_allowed(*values)))
    }

    /// Adds a constraint that every solution must meet.
    pub fn require(&mut self, constraint: Constraint) {
        self.constraints.push((None, constraint));
    }

    /// Some solution, if there is any.
    pub fn one(&self) -> Result<Option<Solution>> {
        Encoding::of(self)?.solve(None)
    }

    /// Every solution, in order of the first variable, then of the second, and so on.
    pub fn all(&self) -> Result<Vec<Solution>> {
        let found = self.up_to(MOST_SOLUTIONS + 1)?;
        ensure!(
            found.len() <= MOST_SOLUTIONS,
            "the model has more than {MOST_SOLUTIONS} solutions, which is the limit"
        );
        Ok(found)
    }

    /// How many solutions there are.
    pub fn count(&self) -> Result<usize> {
        Ok(self.all()?.len())
    }

    /// The one solution. It is an error if there is none, or another.
    pub fn only(&self) -> Result<Solution> {
        match &self.up_to(2)?[..] {
            [first, second] => bail!("the model has several solutions: {first}, and {second}"),
            found => found.first().cloned().context("the model has no solution"),
        }
    }

    /// The least value that a sum can have, and a solution that gives it.
    pub fn least(&self, sum: impl Into<Sum>) -> Result<Option<(i64, Solution)>> {
        let (sum, mut encoding) = (sum.into(), Encoding::of(self)?);
        let Some(mut best) = encoding.solve(None)? else { return Ok(None) };
        // No solution is below `floor`. Each question halves the gap between that and the best.
        let mut floor = encoding.floor(&sum)?;
        while floor < best.value(&sum) {
            let target = floor.midpoint(best.value(&sum) - 1);
            match encoding.solve(Some(&sum.at_most(target)))? {
                Some(better) => best = better,
                None => floor = target + 1,
            }
        }
        Ok(Some((best.value(&sum), best)))
    }

    /// The greatest value that a sum can have, and a solution that gives it.
    pub fn greatest(&self, sum: impl Into<Sum>) -> Result<Option<(i64, Solution)>> {
        Ok(self.least(-sum.into())?.map(|(least, solution)| (least.strict_neg(), solution)))
    }

    fn up_to(&self, most: usize) -> Result<Vec<Solution>> {
        let (mut encoding, mut found) = (Encoding::of(self)?, Vec::new());
        while found.len() < most
            && let Some(solution) = encoding.solve(None)?
        {
            encoding.forbid(&solution);
            found.push(solution);
        }
        found.sort();
        Ok(found)
    }
}

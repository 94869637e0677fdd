//! A model as clauses, with a literal for each value of each variable.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use batsat::{Lit, SolverInterface, lbool};
use itertools::Itertools;

use super::constraint::{Constraint, Kind};
use super::diagram::{Clauses, Progress, Values};
use super::sum::{Sum, Term};
use super::{MOST_VALUES, Model, Solution};

pub struct Encoding<'a> {
    model: &'a Model,
    clauses: Clauses,
    vars: Vec<Values>,
}

impl<'a> Encoding<'a> {
    pub fn of(model: &'a Model) -> Result<Self> {
        ensure!(
            model.offered <= MOST_VALUES,
            "the model is too large: its variables have {} values, and the limit is {MOST_VALUES}",
            model.offered
        );
        let mut encoding = Self { model, clauses: Clauses::new(), vars: Vec::new() };
        for domain in &model.domains {
            let literals = domain.iter().map(|_| encoding.clauses.literal()).collect_vec();
            encoding.vars.push(domain.iter().copied().zip(literals.clone()).collect());
            encoding.clauses.add(literals.clone());
            encoding.clauses.at_most_one(literals);
        }
        for (_, constraint) in &model.constraints {
            encoding.require(constraint)?;
        }
        Ok(encoding)
    }

    /// A solution that is not forbidden, and that also meets `wish`.
    pub fn solve(&mut self, wish: Option<&Constraint>) -> Result<Option<Solution>> {
        let assumed = wish.map(|wish| self.literal(wish)).transpose()?;
        let solver = &mut self.clauses.solver;
        let outcome = solver.solve_limited(assumed.as_slice());
        if outcome == lbool::FALSE {
            return Ok(None);
        }
        ensure!(outcome == lbool::TRUE, "the solver stopped with no result");
        let taken = |values: &Values| {
            let taken = values.iter().find(|(_, it)| solver.value_lit(*it) == lbool::TRUE);
            taken.map(|(value, _)| *value).context("the solver left a variable with no value")
        };
        let values = self.vars.iter().map(taken).try_collect()?;
        let solution = Solution { model: self.model.id, values };
        let mut constraints = self.model.constraints.iter().map(|(_, it)| it).chain(wish);
        ensure!(
            constraints.all(|constraint| solution.meets(constraint)),
            "the solver gave {solution}, which breaks a constraint"
        );
        Ok(Some(solution))
    }

    pub fn forbid(&mut self, solution: &Solution) {
        let taken =
            self.vars.iter().zip(&solution.values).map(|(values, value)| {
                values[values.partition_point(|(lower, _)| lower < value)].1
            });
        self.clauses.add(taken.map(|literal| !literal));
    }

    /// A value that a sum cannot be below.
    pub fn floor(&mut self, sum: &Sum) -> Result<i64> {
        Ok(bounds(&self.terms(sum)?)[0].0.strict_add(sum.constant))
    }

    fn require(&mut self, constraint: &Constraint) -> Result<()> {
        match &constraint.0 {
            Kind::All(parts) => parts.iter().try_for_each(|part| self.require(part)),
            Kind::Different(sums) => self.keep_apart(sums),
            _ => self.literal(constraint).map(|literal| self.clauses.add([literal])),
        }
    }

    /// Each value is taken at most once, and if there are none to spare, at least once. The solver
    /// would need very long to find out the second for itself.
    fn keep_apart(&mut self, sums: &[Sum]) -> Result<()> {
        let mut takers: BTreeMap<i64, Vec<Lit>> = BTreeMap::new();
        for sum in sums {
            for (value, literal) in self.values(sum)? {
                takers.entry(value).or_default().push(literal);
            }
        }
        if takers.len() < sums.len() {
            self.clauses.add([]);
        }
        let is_tight = takers.len() == sums.len();
        for literals in takers.into_values() {
            self.clauses.afford(0, sums.len())?;
            if is_tight {
                self.clauses.add(literals.clone());
            }
            self.clauses.at_most_one(literals);
        }
        Ok(())
    }

    /// A literal that is true just when a constraint holds.
    fn literal(&mut self, constraint: &Constraint) -> Result<Lit> {
        match &constraint.0 {
            Kind::Zero(sum) => self.within(sum, |low, high| match (low, high) {
                (0, 0) => Some(true),
                _ => (low > 0 || high < 0).then_some(false),
            }),
            Kind::AtMostZero(sum) => {
                self.within(sum, |low, high| (low > 0 || high <= 0).then_some(high <= 0))
            }
            Kind::Different(sums) => {
                let pairs = sums.iter().tuple_combinations();
                let apart = pairs.map(|(a, b)| self.literal(&a.is_not(b))).try_collect()?;
                Ok(self.clauses.all(apart))
            }
            Kind::Table(columns, rows) => self.table(columns, rows),
            Kind::All(parts) => {
                let parts = parts.iter().map(|part| self.literal(part)).try_collect()?;
                Ok(self.clauses.all(parts))
            }
            Kind::Not(opposite) => Ok(!self.literal(opposite)?),
            Kind::Refused(why) => bail!("{why}"),
        }
    }

    /// A test of a sum, which `settle` decides from the least and the most that it can still be.
    fn within(&mut self, sum: &Sum, settle: impl Fn(i64, i64) -> Option<bool>) -> Result<Lit> {
        let terms = self.terms(sum)?;
        let bounds = bounds(&terms);
        let after = |place: usize, so_far: i64| {
            let (low, high) = bounds[place];
            let settled = settle(so_far.strict_add(low), so_far.strict_add(high));
            settled.map_or(Progress::Open(so_far), Progress::Settled)
        };
        let next = |place, so_far: &i64, value| after(place + 1, so_far.strict_add(value));
        self.clauses.diagram(&terms, after(0, sum.constant), next)
    }

    /// The state is the run of rows that agree with the columns so far.
    fn table(&mut self, columns: &[Sum], rows: &[Vec<i64>]) -> Result<Lit> {
        let columns: Vec<Values> = columns.iter().map(|sum| self.values(sum)).try_collect()?;
        let after = |place: usize, run: Range<usize>| match run.is_empty() {
            false if place < columns.len() => Progress::Open(run),
            is_empty => Progress::Settled(!is_empty),
        };
        self.clauses.diagram(&columns, after(0, 0..rows.len()), |place, run, value| {
            let rows = &rows[run.clone()];
            let start = run.start + rows.partition_point(|row| row[place] < value);
            after(place + 1, start..run.start + rows.partition_point(|row| row[place] <= value))
        })
    }

    /// What each term of a sum can add to it. The widest come first, since they settle most.
    fn terms(&mut self, sum: &Sum) -> Result<Vec<Values>> {
        let (mut terms, mut factors) = (Vec::new(), BTreeMap::new());
        for (times, term) in &sum.terms {
            match term {
                Term::Var(var) => {
                    let factor: &mut i64 = factors.entry(*var).or_default();
                    *factor = factor.strict_add(*times);
                }
                Term::Truth(constraint) => {
                    let holds = self.literal(constraint)?;
                    terms.push(vec![(0, !holds), (*times, holds)]);
                }
            }
        }
        for (var, factor) in factors.into_iter().filter(|(_, factor)| *factor != 0) {
            let values = var.of(self.model.id, &self.vars);
            self.clauses.afford(values.len(), sum.terms.len())?;
            terms.push(values.iter().map(|&(it, taken)| (it.strict_mul(factor), taken)).collect());
        }
        terms.sort_by_cached_key(|term| {
            let (low, high) = extremes(term);
            std::cmp::Reverse(high.abs_diff(low))
        });
        Ok(terms)
    }

    /// The values of a whole sum, which is built up a term at a time.
    fn values(&mut self, sum: &Sum) -> Result<Values> {
        let mut terms = self.terms(sum)?.into_iter();
        let first = terms.next().unwrap_or_else(|| vec![(0, self.clauses.truth)]);
        let shifted = first.into_iter().map(|(it, taken)| (it.strict_add(sum.constant), taken));
        terms.try_fold(shifted.collect(), |so_far: Values, term| {
            self.clauses.afford(so_far.len() * term.len() * 3, sum.terms.len())?;
            let mut totals: BTreeMap<i64, Lit> = BTreeMap::new();
            for (&(a, has_a), &(b, has_b)) in so_far.iter().cartesian_product(&term) {
                let total = totals.entry(a.strict_add(b)).or_insert_with(|| self.clauses.literal());
                self.clauses.add([!has_a, !has_b, *total]);
            }
            self.clauses.at_most_one(totals.values().copied().collect());
            Ok(totals.into_iter().collect())
        })
    }
}

fn extremes(term: &Values) -> (i64, i64) {
    term.iter().map(|(value, _)| *value).minmax().into_option().unwrap_or_default()
}

/// For each place, and for the end, the least and the most that the terms from there on can add.
fn bounds(terms: &[Values]) -> Vec<(i64, i64)> {
    let mut bounds = vec![(0_i64, 0_i64); terms.len() + 1];
    for (place, term) in terms.iter().enumerate().rev() {
        let ((low, high), (rest_low, rest_high)) = (extremes(term), bounds[place + 1]);
        bounds[place] = (low.strict_add(rest_low), high.strict_add(rest_high));
    }
    bounds
}

//! Clauses for the solver, and the one way in which any test of several variables becomes clauses.
//!
//! The test reads the variables one at a time, and keeps a small state, such as the sum so far.
//! Each state that it can reach gets a literal, which is true if the test passes from there. States
//! that lead to the same outcomes share one, so that this is a reduced decision diagram.

use std::hash::Hash;

use anyhow::{Result, ensure};
use batsat::{BasicSolver, Lit, SolverInterface};
use foldhash::HashMap;
use itertools::Itertools;

/// A step is one value tried in one state, or one literal of a clause.
const MOST_STEPS: usize = 30_000_000;
const MOST_STATES: usize = 2_000_000;
/// Up to so many literals are kept apart by a clause for each pair.
const PAIRED: usize = 12;

/// The values that a quantity can have, each with a literal. Exactly one of those is true.
pub type Values = Vec<(i64, Lit)>;

/// Where a test stands.
pub enum Progress<S> {
    Settled(bool),
    Open(S),
}

pub struct Clauses {
    pub solver: BasicSolver,
    /// A literal that is always true.
    pub truth: Lit,
    steps: usize,
}

impl Clauses {
    pub fn new() -> Self {
        let mut solver = BasicSolver::default();
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Self { solver, truth, steps: 0 }
    }

    pub fn literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// Requires one of some literals to be true.
    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let mut clause = Vec::from_iter(clause);
        self.steps += clause.len();
        self.solver.add_clause_reuse(&mut clause);
    }

    pub fn at_most_one(&mut self, mut literals: Vec<Lit>) {
        while literals.len() > PAIRED {
            let (mut group, is_in_group) = (literals.split_off(literals.len() - 5), self.literal());
            group.push(!is_in_group);
            self.at_most_one(group);
            literals.push(is_in_group);
        }
        literals.into_iter().tuple_combinations().for_each(|(a, b)| self.add([!a, !b]));
    }

    /// A literal that is true just when all these are.
    pub fn all(&mut self, literals: Vec<Lit>) -> Lit {
        let all = self.literal();
        literals.iter().for_each(|&literal| self.add([!all, literal]));
        self.add(literals.iter().map(|&literal| !literal).chain([all]));
        all
    }

    /// Refuses to go on if so many more steps would be too many.
    pub fn afford(&mut self, steps: usize, variables: usize) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        ensure!(
            self.steps <= MOST_STEPS,
            "the model is too large: at a constraint on {variables} variables it has come to {} \
             steps, and the limit is {MOST_STEPS}; give the variables fewer values",
            self.steps
        );
        Ok(())
    }

    /// A literal that is true just when a test passes. `next` is given the place of a quantity,
    /// the state before it and its value, and must settle the test by the last.
    pub fn diagram<S: Clone + Eq + Hash>(
        &mut self,
        quantities: &[Values],
        start: Progress<S>,
        next: impl Fn(usize, &S, i64) -> Progress<S>,
    ) -> Result<Lit> {
        let truth = self.truth;
        let constant = |is_true: bool| if is_true { truth } else { !truth };
        let mut states = match start {
            Progress::Settled(is_true) => return Ok(constant(is_true)),
            Progress::Open(state) => vec![state],
        };
        // For each quantity, where each of its values leads from each state, by the state's number.
        let mut levels: Vec<Vec<Progress<u32>>> = Vec::new();
        for (place, values) in quantities.iter().enumerate() {
            self.afford(states.len() * values.len(), quantities.len())?;
            let (mut onward, mut numbers, mut edges) = (Vec::new(), HashMap::default(), Vec::new());
            for (state, &(value, _)) in states.iter().cartesian_product(values) {
                edges.push(match next(place, state, value) {
                    Progress::Settled(is_true) => Progress::Settled(is_true),
                    Progress::Open(state) => {
                        Progress::Open(*numbers.entry(state).or_insert_with_key(|state| {
                            onward.push(state.clone());
                            onward.len() as u32 - 1
                        }))
                    }
                });
                ensure!(
                    onward.len() <= MOST_STATES,
                    "the model is too large: a constraint on {} variables has more than \
                     {MOST_STATES} partial results, which is the limit",
                    quantities.len()
                );
            }
            levels.push(edges);
            states = onward;
        }
        let mut below: Vec<Lit> = Vec::new();
        for (values, edges) in quantities.iter().zip(levels).rev() {
            let outcome = |edge: &Progress<u32>| match *edge {
                Progress::Settled(is_true) => constant(is_true),
                Progress::Open(state) => below[state as usize],
            };
            let (mut nodes, mut level) = (HashMap::default(), Vec::new());
            for edges in edges.chunks(values.len().max(1)) {
                let node = nodes.entry(edges.iter().map(outcome).collect_vec());
                level.push(*node.or_insert_with_key(|outcomes| self.node(values, outcomes)));
                self.afford(0, quantities.len())?;
            }
            below = level;
        }
        // Only a variable with no values leaves no node, and then nothing holds.
        Ok(below.first().copied().unwrap_or(!truth))
    }

    /// A literal that is the same as the outcome of whichever value is taken.
    fn node(&mut self, values: &Values, outcomes: &[Lit]) -> Lit {
        if let Ok(same) = outcomes.iter().all_equal_value() {
            return *same;
        }
        let truth = self.truth;
        let edges = || values.iter().map(|(_, taken)| *taken).zip(outcomes.iter().copied());
        for passes in [truth, !truth] {
            let others = edges().filter(|(_, outcome)| *outcome != !passes);
            if let Ok((taken, outcome)) = others.exactly_one()
                && outcome == passes
            {
                return if passes == truth { taken } else { !taken };
            }
        }
        let node = self.literal();
        for (taken, outcome) in edges().filter(|(_, outcome)| outcome.var() != truth.var()) {
            self.add([!node, !taken, outcome]);
            self.add([node, !taken, !outcome]);
        }
        // Since some value is taken, these two clauses deal with all the settled outcomes.
        for (node, ruled_out) in [(!node, !truth), (node, truth)] {
            let left = edges().filter(|(_, outcome)| *outcome != ruled_out);
            self.add(left.map(|(taken, _)| taken).chain([node]));
        }
        node
    }
}

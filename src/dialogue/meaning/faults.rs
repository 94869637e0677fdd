//! Division by zero, overflow and the like, which are errors only in worlds that reach them.
//!
//! Every expression comes with a second term, its *fault*: zero in a world where all is well, and
//! otherwise the code of what went wrong. A guard such as `y != 0 and …` zeroes the fault of what
//! follows it. Bounds usually prove the whole term zero, and then there is nothing to check.

use super::state::State;
use crate::dialogue::engine::{Arithmetic, Term, Worlds};
use crate::dialogue::error::{Error, Result, Span};

/// Codes count down from here, so that the larger of two is the fault that came first.
const FIRST_CODE: i64 = 1 << 40;

#[derive(Clone)]
pub struct Fault(pub(super) Term);

impl Default for Fault {
    fn default() -> Self {
        Fault(Term::number(0))
    }
}

impl Fault {
    /// This fault, or failing that, the other.
    pub fn or(&self, other: &Fault) -> Fault {
        Fault(self.0.apply(Arithmetic::Max, &other.0))
    }

    pub fn only_where(&self, guard: &Term) -> Fault {
        Fault(guard.indicator().apply(Arithmetic::Multiply, &self.0))
    }

    pub fn occurs(&self) -> Term {
        self.0.is(0).not()
    }
}

/// What a code stands for.
#[derive(Clone)]
pub struct Cause {
    span: Span,
    problem: String,
    /// The world at fault, where that is one that an agent only holds possible.
    world: Option<String>,
}

impl State {
    /// The fault of having this problem wherever a truth holds.
    pub(super) fn fault(&mut self, truth: &Term, span: &Span, problem: &str) -> Fault {
        self.register(truth, || Cause { span: span.clone(), problem: problem.into(), world: None })
    }

    fn register(&mut self, truth: &Term, cause: impl FnOnce() -> Cause) -> Fault {
        if truth.constant() == Some(0) {
            return Fault::default();
        }
        let code = FIRST_CODE - self.causes.len() as i64;
        self.causes.push(cause());
        Fault(Term::number(code)).only_where(truth)
    }

    /// An error, if the fault occurs in any of these worlds.
    pub(super) fn check(&self, worlds: &Worlds, fault: &Fault) -> Result<()> {
        match self.first_cause(worlds, fault) {
            Some((_, cause)) => Err(cause.error()),
            None => Ok(()),
        }
    }

    /// An error, if the fault occurs whatever the world.
    pub(super) fn check_constant(&self, fault: &Fault) -> Result<()> {
        match fault.0.constant().filter(|&code| code != 0) {
            Some(code) => Err(self.cause(code).error()),
            None => Ok(()),
        }
    }

    /// The fault of thinking about something: it occurs in every cell that has a faulty world.
    pub(super) fn spread(
        &mut self,
        worlds: &Worlds,
        view: &[Term],
        fault: &Fault,
    ) -> Result<Fault> {
        let (mut spread, mut rest) = (Fault::default(), fault.clone());
        while let Some((code, cause)) = self.first_cause(worlds, &rest) {
            let elsewhere = fault.0.is(code).not();
            let clear = self.space.knows_that(worlds, view, &elsewhere)?;
            spread = spread.or(&self.register(&Term::among(clear).not(), || cause));
            rest = rest.only_where(&elsewhere);
        }
        Ok(spread)
    }

    fn first_cause(&self, worlds: &Worlds, fault: &Fault) -> Option<(i64, Cause)> {
        if fault.0.constant() == Some(0) {
            return None;
        }
        let world = self.space.filter(worlds, &fault.occurs()).first()?;
        let code = self.space.values_in(&world, std::slice::from_ref(&fault.0))[0];
        let mut cause = self.cause(code).clone();
        cause.world.get_or_insert_with(|| self.describe(&world));
        Some((code, cause))
    }

    fn cause(&self, code: i64) -> &Cause {
        &self.causes[(FIRST_CODE - code) as usize]
    }
}

impl Cause {
    fn error(&self) -> Error {
        match &self.world {
            Some(world) => self.span.error(format!("{}, when {world}", self.problem)),
            None => self.span.error(&self.problem),
        }
    }
}

//! Lets a puzzle test the solution that its section prints, such as a list of moves, one step at a
//! time.

use std::fmt;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, catch_unwind};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::Report;

type Rules = dyn Fn(&mut Steps) -> Result<()> + Send + Sync + RefUnwindSafe;

/// The steps of a printed solution: words, numbers, or groups in brackets such as `(7, 3)`.
pub struct Steps<'a> {
    steps: &'a [&'a str],
    /// How many have been asked for, which is one too many after the last.
    asked: usize,
}

impl Steps<'_> {
    /// The next step, or nothing after the last. An error is reported at the step that was read
    /// last, or after the last, at the whole solution.
    pub fn read<T: FromStr>(&mut self) -> Result<Option<T>> {
        self.asked += 1;
        let step = self.steps.get(self.asked - 1);
        step.map(|step| step.parse().map_err(|_| anyhow!("“{step}” is not a step"))).transpose()
    }
}

#[derive(Clone)]
pub(crate) struct Replay {
    pub label: String,
    rules: Arc<Rules>,
}

/// Why a printed solution fails, and at which step if at one.
pub(crate) struct Misstep {
    pub step: Option<usize>,
    pub why: String,
}

impl Replay {
    pub fn run(&self, steps: &[&str]) -> Result<(), Misstep> {
        let mut reader = Steps { steps, asked: 0 };
        let outcome = catch_unwind(AssertUnwindSafe(|| (self.rules)(&mut reader)));
        let (step, why) = match outcome.unwrap_or_else(|_| Err(anyhow!("the replay panicked"))) {
            Err(error) => (reader.asked.checked_sub(1), format!("{error:#}")),
            Ok(()) if reader.asked < steps.len() => {
                (Some(reader.asked), "it is over before this".into())
            }
            Ok(()) => return Ok(()),
        };
        Err(Misstep { step: step.filter(|step| *step < steps.len()), why })
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Replay").field(&self.label).finish()
    }
}

impl Report {
    /// Has the solution that the section prints after a label, such as "Route:", tried by some
    /// rules. Any solution that they let through is confirmed.
    pub fn replay(
        mut self,
        label: impl Into<String>,
        rules: impl Fn(&mut Steps) -> Result<()> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        self.replays.push(Replay { label: label.into(), rules: Arc::new(rules) });
        self
    }
}

//! Solves "I don't know the numbers" puzzles, written as they are spoken.
//!
//! The language is described in `docs/dialogues.md`.
//!
//! ```
//! use verify::dialogue::Dialogue;
//!
//! let dialogue = Dialogue::parse(
//!     "param N = 9
//!      x, y in 1..N
//!      where x <= y
//!      Peter sees x * y
//!      Sandy sees x + y
//!      Peter: I don't know
//!      Sandy: I know",
//! )?;
//! let outcome = dialogue.set("N", 4)?.solve()?;
//! assert_eq!(outcome.counts(), [10, 2, 2]);
//! assert_eq!(outcome.solutions.numbers(["x", "y"])?, [[1, 4], [2, 2]]);
//! # Ok::<(), verify::dialogue::Error>(())
//! ```
//!
//! The text goes through `language` to syntax, and through `meaning` to terms, which `engine` evaluates.

mod conversation;
mod engine;
mod error;
mod explanation;
mod language;
mod limits;
mod meaning;
mod sweep;
mod table;

use std::collections::HashMap;
use std::sync::Arc;

pub use conversation::{Conversation, Step};
#[doc(hidden)]
pub use engine::{Evaluation, Strategy, Tables};
use error::Result;
pub use error::{Error, Place};
#[doc(hidden)]
pub use explanation::Remark;
use language::syntax::{Line, LineKind};
pub use limits::Limits;
pub use sweep::Stretch;
pub(crate) use sweep::Summary;
pub use table::{Table, Value};

/// A dialogue that has been read, with the values of its parameters. It is cheap to clone.
#[derive(Clone)]
pub struct Dialogue {
    lines: Arc<[Line]>,
    settings: HashMap<String, i64>,
    limits: Limits,
    strategy: Strategy,
}

/// A dialogue heard to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// How many worlds there are at the start.
    pub worlds: u64,
    /// Each statement, in the order in which it was made.
    pub steps: Vec<Step>,
    /// What `find` shows of the surviving worlds. The first [`Outcome::MOST_LISTED`] are listed.
    pub solutions: Table,
}

impl Dialogue {
    /// Reads a dialogue, within the default limits. Names and types are checked when it begins.
    pub fn parse(text: &str) -> Result<Dialogue> {
        Dialogue::parse_within(text, Limits::default())
    }

    /// Reads a dialogue, which is then held to these limits.
    pub fn parse_within(text: &str, limits: Limits) -> Result<Dialogue> {
        let lines = language::parse_dialogue(text, limits)?.into();
        Ok(Dialogue { lines, settings: HashMap::new(), limits, strategy: Strategy::default() })
    }

    /// Gives a `param` another value.
    pub fn set(mut self, name: &str, value: i64) -> Result<Dialogue> {
        let parameters = || {
            self.lines.iter().filter_map(|line| match &line.kind {
                LineKind::Parameter(name, _) => Some(name.text()),
                _ => None,
            })
        };
        if !parameters().any(|parameter| parameter == name) {
            return Err(Error::new(error::unknown("parameter", name, parameters())));
        }
        self.settings.insert(name.to_owned(), value);
        Ok(self)
    }

    #[doc(hidden)]
    pub fn with_strategy(self, strategy: Strategy) -> Dialogue {
        Dialogue { strategy, ..self }
    }

    /// Finds the worlds at the start, ready to hear the statements one at a time.
    pub fn begin(&self) -> Result<Conversation<'_>> {
        Conversation::begin(self)
    }

    /// Hears every statement.
    pub fn solve(&self) -> Result<Outcome> {
        let mut conversation = self.begin()?;
        let worlds = conversation.worlds();
        let steps =
            std::iter::from_fn(|| conversation.advance().transpose()).collect::<Result<_>>()?;
        let solutions = conversation.solutions(Outcome::MOST_LISTED)?;
        Ok(Outcome { worlds, steps, solutions })
    }
}

impl Outcome {
    /// The most solutions that an outcome lists.
    pub const MOST_LISTED: usize = 100_000;

    /// The number of worlds at the start, and then after each statement.
    pub fn counts(&self) -> Vec<u64> {
        [self.worlds].into_iter().chain(self.steps.iter().map(|step| step.worlds)).collect()
    }
}

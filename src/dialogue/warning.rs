//! Wordings that are understood, but perhaps not as they were meant.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::Dialogue;
use super::error::Place;

/// A place where a dialogue may not mean what its author thinks. It changes no result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// How the words were read.
    pub message: String,
    /// Where they are.
    pub place: Place,
    /// A world in which it matters, as `x = 4, y = 13`, if one was found.
    pub world: Option<String>,
    /// What to write instead.
    pub advice: String,
    pub(crate) trap: Trap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trap {
    /// A speaker says what they could not have known.
    Unknowable,
    /// `A knows F`, with neither `that` nor `whether`.
    BareTruth,
    /// `whether a and b`.
    ShortWhether,
}

/// A line, a column and a trap. There is one warning for each.
type Site = (usize, usize, Trap);

impl Warning {
    pub(super) fn site(&self) -> Site {
        (self.place.line, self.place.column, self.trap)
    }
}

/// The warnings of a whole sweep. Each is kept as the least value gave it, whichever thread was first.
pub(crate) struct SweepWarnings {
    parameter: String,
    earliest: Mutex<BTreeMap<Site, (i64, Warning)>>,
}

impl SweepWarnings {
    /// Collects the warnings of this dialogue and its clones, as each is solved.
    pub fn of(dialogue: &mut Dialogue, parameter: &str) -> Arc<Self> {
        let warnings = SweepWarnings { parameter: parameter.into(), earliest: Mutex::default() };
        dialogue.sweep_warnings.insert(Arc::new(warnings)).clone()
    }

    pub(super) fn add(&self, dialogue: &Dialogue, warnings: Vec<Warning>) {
        let Some(&value) = dialogue.settings.get(&self.parameter) else { return };
        let mut earliest = self.earliest.lock().unwrap_or_else(PoisonError::into_inner);
        for warning in warnings {
            let rank = (warning.world.is_none(), value);
            let kept = earliest.get(&warning.site());
            if kept.is_none_or(|(value, kept)| rank < (kept.world.is_none(), *value)) {
                earliest.insert(warning.site(), (value, warning));
            }
        }
    }

    /// In the order of the file, with the parameter's value at the head of each world.
    pub fn list(&self) -> Vec<Warning> {
        let earliest = self.earliest.lock().unwrap_or_else(PoisonError::into_inner);
        let with_value = |(value, warning): &(i64, Warning)| Warning {
            world: warning.world.as_ref().map(|it| format!("{} = {value}, {it}", self.parameter)),
            ..warning.clone()
        };
        earliest.values().map(with_value).collect()
    }
}

//! Wordings that are understood, but perhaps not as they were meant.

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
    /// `whether a and b`, or `that a or b`.
    ShortReach,
    /// "So do I", of a value that the speaker sees.
    IdleEcho,
    /// A new agent whose name is another's, but for its capitals.
    Namesake,
}

/// A line, a column and a trap. There is one warning for each.
pub(crate) type Site = (usize, usize, Trap);

impl Warning {
    pub(super) fn site(&self) -> Site {
        (self.place.line, self.place.column, self.trap)
    }
}

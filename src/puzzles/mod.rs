//! The [`Puzzle`] and [`Reckoning`] traits, and all that a puzzle's program hands back.
//!
//! A puzzle takes its parameters and returns a `report` of `value`s, with its answer in a `phrase`.
//! `macros` make it an `entry` of the `book`, which keeps it once it is `solved`, and `printing` shows the
//! result.

#[allow(missing_docs)]
mod book;
mod dialogues;
#[allow(missing_docs)]
mod entry;
mod grid;
mod known;
mod limits;
mod macros;
mod measured;
mod names;
mod phrase;
mod place;
mod printing;
mod replay;
mod report;
mod riddle;
mod solved;
mod table;
mod value;

use anyhow::Result;

pub use book::{Book, Carried, Chapter, Reports};
pub use entry::Entry;
pub use grid::{Cell, Grid};
pub use known::Known;
pub use limits::{Within, exactly};
pub use measured::{Measured, measure, pence, time_of_day};
pub use replay::Steps;
pub(crate) use replay::{Misstep, Replay};
pub use report::{Names, Report};
pub use solved::Solved;
pub use table::Table;
pub use value::{Value, decimal, ungrouped};

pub(crate) use limits::without_separators;
pub(crate) use names::{named_values, value_names};
pub(crate) use phrase::{Part, Phrase};
pub(crate) use place::Place;
pub(crate) use printing::as_typed;
pub(crate) use report::{CLUES, Found, Outcome};
pub(crate) use riddle::Riddle;
pub(crate) use value::Atom;

/// A puzzle. Its fields are its flags, and their defaults are the book's values.
///
/// Follow the implementation with [`puzzle!`](crate::puzzle!), which makes the file a program.
pub trait Puzzle: clap::Parser {
    /// The title, as the heading of the puzzle's section prints it.
    const TITLE: &str;

    /// The puzzle's number, if it must keep one. Otherwise it takes the number that the page prints.
    const NUMBER: Option<u32> = None;

    /// Its tests at other parameters.
    const KNOWN: &[Known] = &[];

    /// Solves the puzzle. An error means that the parameters make no sense.
    fn solve(&self) -> Result<Report>;
}

/// A chapter's closing sum, worked from the numbers that its puzzles carry forward.
///
/// It lives in the chapter's `reckoning.rs`, followed by [`reckoning!`](crate::reckoning!).
pub trait Reckoning {
    /// The title, as the heading of its section prints it.
    const TITLE: &str = "The Reckoning";

    /// Works the sum.
    fn reckon(carried: &Carried) -> Result<Report>;
}

//! Finds every number in a puzzle book again, and compares it with the printed page.
//!
//! A puzzle is one file, which starts with `use verify::prelude::*` and implements
//! [`Puzzle`](prelude::Puzzle):
//!
//! ```
//! use verify::prelude::*;
//!
//! #[derive(Parser)]
//! pub struct Handshakes {
//!     /// Guests at the party.
//!     #[arg(long, default_value_t = 12, within = 0..=1000)]
//!     guests: u32,
//! }
//!
//! impl Puzzle for Handshakes {
//!     const TITLE: &str = "Handshakes";
//!
//!     fn solve(&self) -> Result<Report> {
//!         let handshakes: u32 = (0..self.guests).sum();
//!         Ok(Report::by("letting the guests in one by one")
//!             .answer("handshakes", handshakes)
//!             .worded("{handshakes} [handshakes]")
//!             .found_again("choosing two guests", "handshakes", binomial(self.guests, 2_u32)))
//!     }
//! }
//! ```

// Given a filter, `cargo test` builds a library's own tests even if it has `test = false`. Ours are
// all in `tests/`, so that build is left with nothing to do.
#![cfg(not(test))]
#![warn(missing_docs)]

#[allow(missing_docs)]
mod arithmetic;
#[allow(missing_docs)]
mod check;
#[allow(missing_docs)]
mod checker;
mod cli;
pub mod dialogue;
#[allow(missing_docs)]
mod document;
pub mod exact;
mod figure;
mod harness;
mod notation;
mod proof;
#[allow(missing_docs)]
mod publish;
mod puzzles;
mod read;
pub mod search;
mod spelling;
mod stamp;
mod threads;
pub mod toolbox;
mod wording;

pub use harness::test_book;

// The puzzle that a new book starts with is compiled here too, just as it is written there.
extern crate self as verify;

/// Everything that a puzzle's file needs.
pub mod prelude {
    pub use anyhow::{Context, Result, bail, ensure};
    pub use clap::Parser;
    pub use itertools::{Itertools, iproduct};
    pub use num_traits::{One, Signed, ToPrimitive, Zero};

    pub use crate::exact::*;
    pub use crate::figure::{Figure, Fill, Pen, Side, Spot};
    pub use crate::puzzles::{
        Carried, Grid, Known, Names, Puzzle, Reckoning, Report, Table, Value, Within, decimal,
        exactly, ungrouped,
    };
    pub use crate::puzzles::{Measured, measure, pence, time_of_day};
    pub use crate::{puzzle, reckoning};
}

/// What the macros, tests and benchmarks of this package need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::arithmetic::{Allowance, Rule};
    pub use crate::check::*;
    pub use crate::checker::Checker;
    pub use crate::cli::{BEFORE_EACH_STEP, book_main, puzzle_main, reckoning_main};
    pub use crate::document::*;
    pub use crate::proof::proof_sheet;
    pub use crate::publish::{Column, Speller, TableFormat, answer_table, stale_fences};
    pub use crate::puzzles::{Book, Chapter, Entry};
    pub use crate::read::read;
    pub use crate::wording::{on_claims, on_the_rest};
}

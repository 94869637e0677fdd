//! Holds sets of worlds, and works out what is true or known in them. A *world* is one combination
//! of the variables' values. Everything here is a 64-bit integer or a truth.
//!
//! No world is ever stored. The variables span a [`WorldGrid`], a set of [`Worlds`] is one bit for
//! each place in the occupied part of it, and a [`Term`] is evaluated for 64 worlds at a time.
//! Bounds on every term rule out overflow, prune the search for worlds, and divide each question
//! into shares, which the threads answer one at a time within the limit on memory.
//!
//! `search` finds the worlds, `program` and `machine` evaluate terms in them, and `knowledge`
//! answers questions with the help of `plan`, `shares` and `tally`.

mod arithmetic;
mod bounds;
mod grid;
mod keys;
mod knowledge;
mod likeliest;
mod lines;
mod listing;
mod machine;
mod measure;
mod memory;
mod plan;
mod program;
mod search;
mod shares;
mod shortening;
mod space;
mod strategy;
mod tally;
mod term;
mod worlds;

pub use arithmetic::Arithmetic;
pub use grid::WorldGrid;
pub use measure::Measure;
pub use space::Space;
pub use strategy::{Evaluation, Strategy, Tables};
pub use term::Term;
pub use worlds::Worlds;

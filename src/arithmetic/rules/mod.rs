//! The kinds of claim. A `relation` is one link of a chain; the rest reach further.

pub mod arrays;
pub mod equation;
mod identity;
pub mod property;
mod question;
pub mod relation;
pub mod totals;
mod units;
pub mod words;

pub use question::{Questions, opens_key};

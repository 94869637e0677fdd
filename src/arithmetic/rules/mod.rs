//! The rules, each of which finds and judges one kind of claim.
//!
//! `relation` judges one link of a chain, with help from `arrays`, `identity` and `units`. The rest
//! reach further: `equation` for solutions, `property` for "221 is prime", `question` for an
//! exercise and its answer, `totals` for tables, and `words` for sums in words.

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

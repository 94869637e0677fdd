//! Finds every number in a puzzle book again, and compares it with the printed page.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod cli;

//! The verdicts on relations between numbers.

mod properties;
mod quantities;
mod relations;
mod rules;

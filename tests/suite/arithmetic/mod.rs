//! The verdicts on relations between numbers.

mod context;
mod properties;
mod relations;
mod rules;

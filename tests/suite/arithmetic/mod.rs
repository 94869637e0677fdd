//! The verdicts on relations between numbers.

mod properties;
mod relations;
mod rules;

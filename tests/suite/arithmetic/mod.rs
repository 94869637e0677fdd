//! The verdicts on relations between numbers.

mod context;
mod evidence;
mod properties;
mod quantities;
mod relations;
mod rules;

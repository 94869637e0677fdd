//! The verdicts on relations between numbers.

mod evidence;
mod properties;
mod relations;
mod rules;

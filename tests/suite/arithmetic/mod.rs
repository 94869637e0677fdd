//! Tests of the verdicts on arithmetic. `relations` has fixed cases, `rules` has the manual's
//! examples, and the rest are generated.

mod context;
mod evidence;
mod properties;
mod quantities;
mod relations;
mod rules;

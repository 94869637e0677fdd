//! Judges the arithmetic in a document, and lists the numbers that it mentions.
//!
//! [`judge`] goes through the text once. It cuts the tokens of each block into a `chain` of relations
//! such as a = b ≈ c, and `rules` judge each link in its `context`. To do so they `evaluate` both
//! sides, `decide` the statement, and if it is false look for `evidence` that `excuses` it.

mod ambiguity;
mod chain;
mod clause;
mod context;
mod decide;
mod evaluate;
mod evidence;
mod excuses;
mod given;
mod layout;
mod mention;
mod outcome;
mod pass;
mod phrase;
mod polynomial;
mod rounding;
mod rules;
mod sentence;
mod substitution;
mod value;

pub use layout::interruptions;
pub use mention::{Correction, Form, JudgedChain, Mention, Unit};
pub use outcome::{Decision, Excuse, Grounds, Outcome, Rule, Ruling, WhyUnread};
pub use pass::{Section, judge};
pub use rounding::Fit;

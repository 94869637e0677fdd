//! Judges the arithmetic in a document, and lists the numbers that it mentions.
//!
//! [`judge`], in `pass`, goes through the text once. `layout` and `chain` cut the tokens of each
//! block into chains of relations such as a = b ≈ c, and `rules` judge each link in its `context`.
//! To do so they `evaluate` both sides and `decide` the statement. If it is false, they look in the
//! text for `evidence` of one of the `allowances`. Each claim ends as an `outcome`, and each number as a
//! `mention`.

mod allowances;
mod ambiguity;
mod chain;
mod clause;
mod context;
mod decide;
mod evaluate;
mod evidence;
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
pub use outcome::{Allowance, Decision, Grounds, Outcome, Rule, Ruling, WhyUnread};
pub use pass::{Section, judge};
pub use rounding::Fit;

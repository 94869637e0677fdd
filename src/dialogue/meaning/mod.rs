//! Gives a dialogue's syntax its meaning: resolves names, checks types, and makes the engine's
//! terms.
//!
//! `dry_run` goes through the text first, and declares the `domains`. Then `state` plays each line,
//! `translation` turns its expressions into a `quantity`, with any `faults`, and `knowledge` puts
//! its questions to the engine. `listing` reads out the results.

mod ambiguity;
mod domains;
mod dry_run;
mod evidence;
mod faults;
mod functions;
mod knowledge;
mod listing;
mod quantity;
mod reason;
mod state;
mod subjects;
mod translation;

pub use dry_run::{DryRun, ScriptStep};
pub use reason::{KnowledgeQuery, Question, Reason};
pub use state::{Spoken, State};

//! What the lines of a dialogue mean: names, types, faults and knowledge, as the engine's terms.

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

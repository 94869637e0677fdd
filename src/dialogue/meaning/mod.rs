//! What the lines of a dialogue mean: names, types, faults and knowledge, as the engine's terms.

mod domains;
mod evidence;
mod faults;
mod functions;
mod knowledge;
mod quantity;
mod reason;
mod rehearsal;
mod scene;
mod subjects;
mod translation;
mod traps;

pub use reason::{Inquiry, Question, Reason};
pub use rehearsal::{Cue, Rehearsal};
pub use scene::{Scene, Spoken};

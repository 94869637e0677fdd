//! What the lines of a dialogue mean: names, types, faults and knowledge, as the engine's terms.

mod domains;
mod faults;
mod knowledge;
mod quantity;
mod reason;
mod rehearsal;
mod scene;
mod translation;

pub use reason::{Inquiry, Question, Reason};
pub use rehearsal::Rehearsal;
pub use scene::{Scene, Spoken};

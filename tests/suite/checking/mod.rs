//! A manuscript against its puzzles: sections, Answer lines and ledgers.

mod answer_wordings;
mod cases;
pub mod ledgers;
mod replays;
mod sections;

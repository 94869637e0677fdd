//! A manuscript against its puzzles: sections, ties, Answer lines, questions and ledgers.

mod answer_wordings;
mod cases;
mod grids;
mod ledger_files;
mod ledgers;
mod measures;
mod questions;
mod replays;
mod riddles;
mod sections;

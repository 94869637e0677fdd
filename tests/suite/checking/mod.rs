//! Tests of checking a manuscript against its puzzles, with a file for each topic: sections, ties,
//! Answer lines, questions, ledgers and so on.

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

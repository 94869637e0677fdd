//! Tests of the dialogue language, its engine and its command.
//!
//! Most files hold cases. `properties` compares the engine with `naive` on the dialogues that
//! `generator` makes.

mod command;
mod generator;
mod language;
mod memory;
mod mistakes;
mod naive;
mod properties;
mod published;
mod readings;
mod script;
mod speech;
mod spoken_forms;
mod told;

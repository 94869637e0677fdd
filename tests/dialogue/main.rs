//! The dialogue language, its engine and its command.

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

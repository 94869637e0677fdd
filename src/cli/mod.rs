//! Arguments, files and the terminal. Nothing outside this module touches them.

pub mod files;
pub mod terminal;

use std::process::ExitCode;

/// The `verify` command.
pub fn main() -> ExitCode {
    terminal::exit(Ok(terminal::Status::Well))
}

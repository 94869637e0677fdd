//! `verify new`, `move` and `remove`, which edit a book's files and the lists that register them.
//!
//! The commands are in `book`, `new`, `moving` and `removing`. `belongings` gathers a puzzle's
//! files and text. `lists`, `manifest` and `root_file` edit the registrations, and `sections` and
//! `back` find the places in the manuscripts. What exists is read from the checkout, since the
//! running program may be older than it.

mod back;
mod belongings;
mod book;
mod definitions;
mod groups;
mod headings;
mod layout;
mod library;
mod lists;
mod manifest;
mod mentions;
mod moving;
mod names;
mod new;
mod outline;
mod removing;
mod replacement;
mod root_file;
mod sections;

pub use belongings::data_files;
pub use manifest::Manifest;
pub use moving::move_puzzle;
pub use new::{New, create};
pub use removing::remove;

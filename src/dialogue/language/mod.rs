//! Parses a dialogue's text into `syntax`. Nothing here knows what a name stands for.
//!
//! `tokens` cuts up the text, and `parser` is a cursor over them. The grammar starts in `lines`,
//! and goes on in `speech`, `expressions`, `knowledge`, `properties` and `subjects`. `suggestions`
//! improves the errors.

mod expressions;
mod knowledge;
mod lines;
mod parser;
mod properties;
mod speech;
pub mod subjects;
mod suggestions;
pub mod syntax;
mod tokens;

pub use lines::{parse_dialogue, parse_list};

//! Text in, syntax out. Nothing here knows what a name stands for.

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

//! Text in, syntax out. Nothing here knows what a name stands for.

mod expressions;
mod lines;
mod parser;
pub mod syntax;
mod tokens;

pub use lines::{parse_dialogue, parse_list};

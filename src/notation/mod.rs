//! Arithmetic as authors write it. Formulas and prose become the same tokens, and those an [`Expr`].

mod commas;
mod expression;
pub mod formula;
mod label;
mod measures;
mod numeral;
mod parser;
mod prose;
mod small_digits;
mod spelled;
mod token;
mod words;

pub use commas::with_decimal_commas;
pub use expression::{Expr, Function, Precision, letters};
pub use label::is_operation;
pub use measures::{Base, Dimension, Measure, Unit};
pub use numeral::{CURRENCIES, Numeral, in_groups};
pub use parser::{DEEPEST, Reading, parse};
pub use prose::{runs, runs_with_units};
pub use spelled::{in_words, scale, spelled_number};
pub use token::{Kind, Relation, Token, outermost, span};

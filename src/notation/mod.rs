//! Parses arithmetic as authors write it, in formulas or in prose.
//!
//! `formula` and `prose` both make the same kind of `token`, and `parser` turns those into an
//! [`Expr`]. `numeral` and `spelled` read numbers, `label` and `measures` read units, and `lexicon`
//! holds the words that matter to a sum.

mod commas;
mod expression;
pub mod formula;
mod label;
mod lexicon;
mod measures;
mod numeral;
mod parser;
mod phrases;
mod prose;
mod small_digits;
mod spelled;
mod token;

pub use commas::{with_decimal_commas, with_raised_points};
pub use expression::{Expr, Function, Precision, Times, letters};
pub use label::Labeller;
pub use lexicon::{Class, has_any, has_only, is_among, words};
pub use measures::{Base, Dimension, Measure, Unit};
pub use numeral::{CURRENCIES, Numeral, in_groups};
pub use parser::{DEEPEST, Reading, parse};
pub use prose::runs;
pub use spelled::{in_words, scale, spelled_number};
pub use token::{Kind, Relation, Token, outermost, span};

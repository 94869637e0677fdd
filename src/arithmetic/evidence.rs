//! What the text says of one claim: its mood, its base or modulus, and how it was rounded.
//!
//! Rules and excuses ask here, and read no words of their own for these things.

mod lexicon;
mod moduli;
mod mood;
mod precision;

use std::ops::Range;

use super::sentence::Sentence;
use crate::document::{Block, Document, Role};
pub use lexicon::Class;
pub use moduli::{Moduli, names_a_ring};
pub use mood::Mood;
pub use precision::{Rounding, Stated};

/// How far a section is followed each way, in blocks and in bytes.
const MOST_BLOCKS: usize = 400;
const REACH: usize = 10_000;

pub struct Evidence<'a> {
    pub document: &'a Document,
    block: &'a Block,
    range: Range<usize>,
    pub sentence: Sentence,
}

impl<'a> Evidence<'a> {
    pub fn of(document: &'a Document, block: &'a Block, range: &Range<usize>) -> Self {
        let sentence = Sentence::around(document, block, range);
        Self { document, block, range: range.clone(), sentence }
    }

    pub fn moduli(&self) -> Moduli {
        Moduli::near(self.document, self.block, &self.range)
    }

    /// The bases that its sentence names.
    pub fn bases(&self) -> Vec<u32> {
        let named = |pair: &[&str]| match pair {
            ["binary", ..] => Some(2),
            ["ternary", ..] => Some(3),
            ["octal", ..] => Some(8),
            ["hexadecimal", ..] => Some(16),
            ["base", number, ..] => u32::try_from(lexicon::number(number)?).ok(),
            _ => None,
        };
        let said = self.sentence.said();
        (0..said.len()).filter_map(|at| named(&said[at..])).collect()
    }

    /// The text of its section that comes before it.
    pub fn earlier(&self) -> &'a str {
        &self.document.text[self.section().start..self.range.start]
    }

    /// From its heading to the next.
    fn section(&self) -> Range<usize> {
        let Document { text, blocks, .. } = self.document;
        let own = self.document.block_at(self.range.start).unwrap_or(0);
        let heading =
            |block: &Block| matches!(block.role, Role::Heading(_)).then_some(block.range.start);
        let start = blocks[..=own].iter().rev().take(MOST_BLOCKS).find_map(heading).unwrap_or(0);
        let end = blocks[own + 1..].iter().take(MOST_BLOCKS).find_map(heading);
        let first = text.ceil_char_boundary(self.range.start.saturating_sub(REACH));
        let last = text.floor_char_boundary(self.range.end + REACH);
        start.clamp(first, self.range.start)..end.unwrap_or(last).min(last)
    }
}

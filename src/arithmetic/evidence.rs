//! Searches the text round a claim for anything that changes how it should be judged.
//!
//! `moduli` finds "modulo 7", `mood` finds "it is not true that", and `precision` finds "to 3
//! s.f.". Bases are found here.

mod moduli;
mod mood;
mod precision;

use std::ops::Range;

use super::evaluate::Convention;
use super::sentence::Sentence;
use crate::document::{Block, Document, Role};
use crate::notation::{Class, spelled_number, words};
use moduli::{Moduli, names_a_ring};
pub use precision::Rounding;

/// How far a section is followed each way, in blocks and in bytes.
const MOST_BLOCKS: usize = 400;
const REACH: usize = 10_000;

pub struct TextEvidence<'a> {
    pub document: &'a Document,
    block: &'a Block,
    range: Range<usize>,
    pub sentence: Sentence,
}

impl<'a> TextEvidence<'a> {
    pub fn of(document: &'a Document, block: &'a Block, range: &Range<usize>) -> Self {
        let sentence = Sentence::around(document, block, range);
        Self { document, block, range: range.clone(), sentence }
    }

    /// The same for another range of its block.
    pub fn at(&self, range: &Range<usize>) -> Self {
        Self::of(self.document, self.block, range)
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
            ["base", digits, ..] => u32::try_from(number(digits)?).ok(),
            _ => None,
        };
        let said = self.sentence.said();
        (0..said.len()).filter_map(|at| named(&said[at..])).collect()
    }

    pub fn base_of_logarithms(&self) -> Option<Convention> {
        self.sentence.said().windows(2).find_map(|pair| match pair {
            ["natural", word] if word.starts_with("log") => Some(Convention::LogBase(None)),
            ["common", word] if word.starts_with("log") => Some(Convention::LogBase(Some(10))),
            _ => None,
        })
    }

    /// Whether its sentence only supposes or reports it.
    pub fn is_supposed(&self) -> bool {
        Class::Reporting.is_in(&self.sentence.before) || Class::Proviso.is_in(&self.sentence.after)
    }

    /// The text of its paragraph, as far as so many bytes each way.
    pub fn near(&self, reach: usize) -> &'a str {
        let text = &self.document.text[..self.block.range.end];
        let start = text.ceil_char_boundary(self.range.start.saturating_sub(reach));
        &text[start.max(self.block.range.start)..text.floor_char_boundary(self.range.end + reach)]
    }

    /// Whether a pair in its section may be a gcd, a point on a curve or a list of residues.
    pub fn may_have_other_pairs(&self) -> bool {
        let mut said = self.document.text[self.section()].split(|c: char| !c.is_alphabetic());
        said.any(|word| word == "Z" || Class::OtherPairs.has(word) || Class::OtherNumbers.has(word))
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

/// Whether, after some text, letters may stand for something other than ordinary numbers.
pub fn may_be_other_numbers(text: &str) -> bool {
    words(text).any(|word| Class::OtherNumbers.has(word) || Class::OtherLetters.has(word))
        || text.contains(['ℤ', '𝔽'])
        || text.contains(['_', '/']) && names_a_ring(&text.to_lowercase())
}

/// A whole number, in figures or as a word.
fn number(word: &str) -> Option<u64> {
    word.parse().ok().or_else(|| Some(spelled_number(word)?.0))
}

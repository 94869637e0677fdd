//! Sums of money, of measures and of things: 30 + 45 = $75, and 5 ft 9 in = 69 inches.

mod amounts;
mod conversion;
mod measures;
mod pieces;
mod reader;
mod verdict;

use super::{How, Rule};
use crate::arithmetic::{Finding, Passage};
use crate::notation::CURRENCIES;

pub const RULE: Rule =
    Rule { name: "units", example: r"5 ft 9 in = 69 inches", how: How::Passage(find) };

fn find(passage: &Passage) -> Vec<Finding> {
    let mut findings = Vec::new();
    for block in passage.blocks {
        if may_have_units(&passage.document.text[block.range.clone()]) {
            let pieces = pieces::of(passage, block);
            reader::runs(&pieces, |run| findings.extend(verdict::on(passage, block, run)));
        }
    }
    findings
}

/// Whether there is a relation, and either money or a word after a number.
fn may_have_units(text: &str) -> bool {
    if !text.contains(['=', '≈']) {
        return false;
    }
    let mut after_number = false;
    text.contains(CURRENCIES)
        || text.chars().filter(|c| !c.is_whitespace()).any(|c| {
            let follows = std::mem::replace(&mut after_number, c.is_numeric() || c == ')');
            follows && (c.is_alphabetic() && c != 'x' || "¢/′".contains(c))
        })
}

//! Finds the sentence that a claim stands in, and gives the words before and after the claim.

use std::ops::Range;

use crate::document::{Block, Document, Role};
use crate::notation::{Class, words};

/// How far a sentence is followed, in bytes each way.
const REACH: usize = 300;
const ENDS: [&str; 6] = [". ", ".\n", "? ", "?\n", "! ", "!\n"];

/// The rest of a claim's sentence, in lower case.
pub struct Sentence {
    pub before: String,
    pub after: String,
}

impl Sentence {
    pub fn around(document: &Document, block: &Block, range: &Range<usize>) -> Self {
        let text = &document.text;
        let start =
            text.ceil_char_boundary(range.start.saturating_sub(REACH)).max(block.range.start);
        let end = text.floor_char_boundary(range.end + REACH).min(block.range.end);
        let [before, after] = [start..range.start, range.end..end.max(range.end)]
            .map(|range| document.words(&range).to_lowercase());
        let start = ENDS.iter().filter_map(|end| Some(before.rfind(end)? + end.len())).max();
        // The first stop of "s. f." ends nothing.
        let goes_on =
            |at: usize| matches!(after.as_bytes()[at..], [b'.', _, b'a'..=b'z', b'.', ..]);
        let ends = ENDS.iter().filter_map(|end| after.match_indices(end).find(|it| !goes_on(it.0)));
        let end = ends.map(|(at, _)| at + 1).min();
        Self {
            before: before[start.unwrap_or(0)..].to_owned(),
            after: after[..end.unwrap_or(after.len())].to_owned(),
        }
    }

    /// The sentence after this one, of a claim at some range. It may open the next paragraph.
    pub fn next(&self, document: &Document, range: &Range<usize>) -> String {
        let end = document.text.ceil_char_boundary(range.end + self.after.len());
        let blocks = document.blocks[document.block_at(range.start).unwrap_or(0)..].iter().take(4);
        let blocks = blocks.take_while(|block| !matches!(block.role, Role::Heading(_)));
        let mut rests = blocks.filter(|block| block.range.end > end && !block.role.is_opening());
        let rest = |block: &Block| {
            let start = end.max(block.range.start);
            // The next item of a list is another claim, and no answer to this one.
            let is_item = matches!(block.role, Role::Item(_)) && start > end;
            let after = Self::around(document, block, &(start..start)).after;
            after
                .contains(char::is_alphanumeric)
                .then(|| if is_item { String::new() } else { after })
        };
        rests.find_map(rest).unwrap_or_default()
    }

    /// The words of both halves.
    pub fn said(&self) -> Vec<&str> {
        words(&self.before).chain(words(&self.after)).collect()
    }

    pub fn has(&self, class: Class) -> bool {
        class.is_in(&self.before) || class.is_in(&self.after)
    }
}

/// The last sentence before the list in which a position stands, if it stands in one.
pub fn introduction(document: &Document, at: usize) -> Option<String> {
    let own = document.block_at(at)?;
    let is_item = |block: &&Block| matches!(block.role, Role::Item(_));
    let mut earlier = document.blocks[..=own].iter().rev().take(100);
    earlier.next().filter(is_item)?;
    let block = earlier.find(|block| !is_item(block))?;
    let end = block.range.end;
    Some(Sentence::around(document, block, &(end..end)).before)
}

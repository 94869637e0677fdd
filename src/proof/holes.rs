//! Finds the remarks and labels inside a formula, so that they are not highlighted with the sum
//! round them.

use std::ops::Range;

use crate::arithmetic::interruptions;
use crate::document::Document;

/// In order of their starts. They may overlap, as those of two columns do.
pub struct Holes(Vec<Range<usize>>);

impl Holes {
    pub fn of(document: &Document) -> Self {
        Self(document.insets.iter().flat_map(|inset| interruptions(document, inset)).collect())
    }

    /// The parts of a range that lie round the holes inside it.
    pub fn around(&self, range: &Range<usize>) -> Vec<Range<usize>> {
        let later = &self.0[self.0.partition_point(|hole| hole.start <= range.start)..];
        let reached = later.iter().take_while(|hole| hole.start < range.end);
        let (mut parts, mut start) = (Vec::new(), range.start);
        for hole in reached.filter(|hole| hole.end < range.end) {
            parts.extend((start < hole.start).then_some(start..hole.start));
            start = start.max(hole.end);
        }
        parts.push(start..range.end);
        parts
    }
}

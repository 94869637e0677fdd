//! Changes to stretches of the manuscripts.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use crate::cli::writes::{Edit, Plan};
use crate::document::Source;

/// A stretch of a file, and what it should become.
pub struct Replacement {
    pub source: Arc<Source>,
    pub range: Range<usize>,
    pub text: String,
}

impl Replacement {
    pub fn new(source: &Arc<Source>, range: Range<usize>, text: impl Into<String>) -> Self {
        Self { source: Arc::clone(source), range, text: text.into() }
    }

    pub fn starts_in(&self, source: &Source, range: &Range<usize>) -> bool {
        self.source.identity == source.identity && range.contains(&self.range.start)
    }
}

/// Plans one edit for each file.
pub fn add_all(plan: &mut Plan, replacements: impl IntoIterator<Item = Replacement>) -> Result<()> {
    let mut by_file: BTreeMap<_, Vec<Replacement>> = BTreeMap::new();
    for replacement in replacements {
        by_file.entry(replacement.source.identity.clone()).or_default().push(replacement);
    }
    for replacements in by_file.into_values() {
        let parts = replacements.iter().map(|part| (part.range.clone(), part.text.clone()));
        let parts = parts.sorted_by_key(|(range, _)| (range.start, range.end)).dedup();
        plan.add(Edit::parts(&replacements[0].source, parts)?);
    }
    Ok(())
}

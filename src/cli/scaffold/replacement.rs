//! A [`Replacement`] is new text for a stretch of a manuscript. This gathers them into one edit for
//! each file.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::cli::writes::{Edit, Plan};
use crate::document::Source;

/// A stretch of a file, and what it should become.
#[derive(Clone)]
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
    edits(replacements)?.into_iter().for_each(|edit| plan.add(edit));
    Ok(())
}

pub fn edits(replacements: impl IntoIterator<Item = Replacement>) -> Result<Vec<Edit>> {
    let mut by_file: BTreeMap<_, Vec<Replacement>> = BTreeMap::new();
    for replacement in replacements {
        by_file.entry(replacement.source.identity.clone()).or_default().push(replacement);
    }
    let edit = |replacements: Vec<Replacement>| {
        let parts = replacements.iter().map(|part| (part.range.clone(), part.text.clone()));
        let parts =
            parts.sorted_by_key(|(range, _)| (range.start, range.end)).dedup().collect_vec();
        let source = &replacements[0].source;
        let are_apart = parts.iter().tuple_windows().all(|(a, b)| a.0.end <= b.0.start);
        ensure!(are_apart, "two changes to {} overlap, so it must be edited by hand", source.name);
        Edit::parts(source, parts)
    };
    by_file.into_values().map(edit).collect()
}

/// Takes some lines out of a file. It gives their text, with the changes that fell in them.
pub fn cut(source: &Arc<Source>, lines: &Range<usize>, changes: &mut Vec<Replacement>) -> String {
    let text = changed(source, lines, changes);
    changes.retain(|change| !change.starts_in(source, lines));
    changes.push(Replacement::new(source, lines.clone(), ""));
    text
}

/// Some lines, with the changes that fall in them.
pub fn changed(source: &Source, lines: &Range<usize>, changes: &[Replacement]) -> String {
    let inside = changes.iter().filter(|change| change.starts_in(source, lines));
    let inside = inside.sorted_by_key(|change| Reverse(change.range.start));
    let mut section = source.text()[lines.clone()].to_owned();
    for Replacement { range, text, .. } in inside.dedup_by(|a, b| a.range == b.range) {
        section.replace_range(range.start - lines.start..range.end - lines.start, text);
    }
    section
}

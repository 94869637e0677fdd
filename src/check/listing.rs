//! Completing the list of a section's numbers, for its ledger.

use std::ops::Range;

use itertools::Itertools;

use super::ledger::Listed;
use crate::arithmetic::Mention;
use crate::document::{Content, Document, Role, starting_in};
use crate::puzzles::Solved;

/// Adds the digits that are in no sum, such as those of "Figure 2" or of code, and takes out the numbers of
/// a report's table, which has no markers round it in a typesetter's copy.
pub fn complete(
    listed: &mut Vec<Listed>,
    document: &Document,
    body: &Range<usize>,
    solved: &Solved,
    is_left_out: impl Fn(usize) -> bool,
) {
    listed.sort_by_key(|listed| listed.mention.range.start);
    let is_listed = |at: usize| {
        let next = listed.get(listed.partition_point(|listed| listed.mention.range.end <= at));
        next.is_some_and(|listed| listed.mention.range.start <= at)
    };
    let is_read = |at: usize| {
        let in_name = document.text[..at].ends_with(char::is_alphabetic);
        match document.inset_at(at).map(|inset| &inset.content) {
            _ if is_left_out(at) => false,
            Some(Content::Formula { .. }) => true,
            None | Some(Content::Code) => !in_name,
            Some(_) => false,
        }
    };
    let others =
        digit_runs(&document.text, body).filter(|run| !is_listed(run.start) && is_read(run.start));
    let others = others.filter_map(|run| Mention::of_digits(&document.text, run)).collect_vec();
    listed.extend(others.into_iter().map(|mention| Listed::new(mention, true)));
    listed.sort_by_key(|listed| listed.mention.range.start);

    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    let known =
        solved.report.tables.iter().map(|(_, table)| digits(&table.to_text(""))).collect_vec();
    let blocks = starting_in(&document.blocks, body, |block| block.range.start);
    let is_cell = |role: &Role| matches!(role, Role::Cell { .. });
    for table in blocks
        .chunk_by(|a, b| is_cell(&a.role) && is_cell(&b.role))
        .filter(|blocks| is_cell(&blocks[0].role))
    {
        let range = table[0].range.start..table[table.len() - 1].range.end;
        if known.contains(&digits(&document.text[range.clone()])) {
            listed.retain(|listed| !range.contains(&listed.mention.range.start));
        }
    }
}

fn digit_runs(text: &str, range: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let runs =
        text.as_bytes()[range.clone()].chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let runs = runs.scan(range.start, |at, run| {
        *at += run.len();
        Some(run[0].is_ascii_digit().then(|| *at - run.len()..*at))
    });
    runs.flatten()
}

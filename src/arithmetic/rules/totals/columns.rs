//! Finds and checks sums whose figures are set one under another, with the total below a rule.

use std::ops::Range;

use itertools::Itertools;

use super::amount::{Amount, ColumnSum};
use crate::arithmetic::context::Context;
use crate::arithmetic::{Outcome, WhyUnread};
use crate::document::{Block, Content, GridKind, Maths, Role, Shape};

const DASHES: [&str; 5] = ["---", "___", "===", "──", "——"];

fn is_rule(line: &str) -> bool {
    DASHES.iter().any(|rule| line.contains(rule)) && line.trim().chars().all_equal()
}

pub fn find(context: &Context, blocks: &[Block]) -> Vec<Outcome> {
    let document = context.document;
    let (Some(first), Some(last)) = (blocks.first(), blocks.last()) else {
        return Vec::new();
    };
    // Text that is set out in columns is often taken for code, which a section leaves out.
    let is_code = |block: &&Block| block.role == Role::Code;
    let [first, last] = [first, last].map(|x| document.block_at(x.range.start).unwrap_or(0));
    let code = (document.blocks[first..=last].iter().filter(is_code))
        .chain(document.blocks[last + 1..].iter().take_while(is_code));
    let mut outcomes = Vec::new();
    for block in blocks.iter().chain(code) {
        let text = &document.text[block.range.clone()];
        if text.contains('\n') && DASHES.iter().any(|rule| text.contains(rule)) {
            let lines = document.lines(block).collect_vec();
            let rules = lines.iter().positions(|line| is_rule(&document.text[line.clone()]));
            outcomes.extend(rules.filter_map(|at| ruled(context, &lines, at)));
        }
        for inset in document.insets_in(&block.range) {
            if let Content::Formula { maths, .. } = &inset.content
                && let [Maths { shape: Shape::Grid(GridKind::Matrix, rows), .. }] = &maths[..]
            {
                outcomes.extend(in_array(context, rows));
            }
        }
    }
    outcomes
}

/// The sum whose rule is one of some lines.
fn ruled(context: &Context, lines: &[Range<usize>], at: usize) -> Option<Outcome> {
    let text = |line: &Range<usize>| &context.document.text[line.clone()];
    let amount = |line| Amount::read(text(line), context.decimal_comma);
    let below = lines.get(at + 1)?;
    let total = amount(below)?;
    let entries = lines[..at].iter().rev().map_while(amount).collect_vec();
    let (before, above) = lines[..at].split_at(at - entries.len());
    // After other working, these may be the shifted rows of a long multiplication or division.
    let follows_working = before.last().map(text).is_some_and(|line| {
        is_rule(line) || line.contains(char::is_numeric) && !line.trim_end().ends_with([':', '.'])
    });
    let goes_on = lines.get(at + 2).and_then(amount).is_some();
    let has_plus = above.iter().any(|line| text(line).contains('+'));
    let sum = ColumnSum { entries: entries.iter().collect(), total: &total };
    let is_sure = !follows_working && !goes_on && (has_plus || sum.is_near());
    let indent = text(below).len() - text(below).trim_start().len();
    let start = below.start + indent;
    judge(context, &sum, start..start + text(below).trim().len(), is_sure)
}

/// The rule of an array is not kept, so the last entry must have a plus or a minus before it.
fn in_array(context: &Context, rows: &[Vec<Vec<Maths>>]) -> Option<Outcome> {
    let range = |row: &Vec<Vec<Maths>>| {
        let mut pieces = row.iter().flatten();
        let first = pieces.next()?;
        Some(first.range.start..pieces.last().unwrap_or(first).range.end)
    };
    let is_flat = |maths: &Maths| matches!(maths.shape, Shape::Symbols(_) | Shape::Space(_));
    if !rows.iter().flatten().flatten().all(is_flat) {
        return None;
    }
    let ranges = rows.iter().filter_map(range).collect_vec();
    let text = |range: &Range<usize>| context.document.text[range.clone()].trim();
    let [.., last_entry, below] = &ranges[..] else { return None };
    let has_plus = text(last_entry).starts_with('+');
    if !has_plus && !text(last_entry).starts_with(['-', '−']) {
        return None;
    }
    let amounts = ranges.iter().map(|range| Amount::read(text(range), context.decimal_comma));
    let amounts: Vec<Amount> = amounts.collect::<Option<_>>()?;
    let (total, entries) = amounts.split_last()?;
    let sum = ColumnSum { entries: entries.iter().collect(), total };
    judge(context, &sum, below.clone(), has_plus || entries.len() == 2 && sum.is_near())
}

fn judge(
    context: &Context,
    sum: &ColumnSum,
    range: Range<usize>,
    is_sure: bool,
) -> Option<Outcome> {
    if sum.entries.len() < 2 || sum.is_mixed() {
        return None;
    }
    Some(
        sum.outcome(context, range)?
            .unless(WhyUnread::Unknown, || !is_sure || sum.is_explained(false)),
    )
}

//! Cutting a manuscript into passages, and fitting what is found in them among its other claims.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use super::{Claim, ClaimKind, Findings, Manuscript, Unread, Verdict};
use crate::arithmetic::{Finding, Passage, Rule, Stop, Working};
use crate::document::{Block, Document, Placed, Role};

/// No more claims than this start within one claim, before another that it holds.
const REACH: usize = 50;

/// A passage ends at a heading, and where the decimal sign changes.
pub fn of<'a>(manuscript: &'a Manuscript, blocks: &'a [&'a Block]) -> Vec<Passage<'a>> {
    let has_comma = |block: &Block| manuscript.has_decimal_comma(block.range.start);
    let goes_on = |a: &&Block, b: &&Block| {
        !matches!(b.role, Role::Heading(_)) && has_comma(a) == has_comma(b)
    };
    let passage =
        |blocks: &'a [&'a Block]| Passage::new(&manuscript.document, blocks, has_comma(blocks[0]));
    blocks.chunk_by(goes_on).map(passage).collect()
}

/// The blocks of a passage, with the cells of a sum such as `19² | = | 361` joined into one.
pub fn with_cells_joined(passage: &Passage) -> Vec<Block> {
    const SIGNS: [char; 13] = ['=', '≈', '<', '>', '≤', '≥', '+', '-', '−', '×', '·', '⋅', '÷'];
    let text = |block: &Block| passage.document.text[block.range.clone()].trim();
    let is_sign = |block: &Block| text(block).strip_prefix(SIGNS) == Some("");
    let is_later_cell = |block: &Block| matches!(block.role, Role::Cell { starts_row: false, .. });
    let goes_on = |a: &&Block, b: &&Block| {
        let is_joint =
            is_sign(a) || is_sign(b) || text(a).ends_with('=') || text(b).starts_with('=');
        let qualifies = ["mod", "(mod", "remainder"].iter().any(|word| text(b).starts_with(word));
        is_later_cell(b) && (is_joint || qualifies) && !text(a).is_empty() && !text(b).is_empty()
    };
    let join = |cells: &[&Block]| {
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        // In `5 | −2 × 3 | = −1`, nobody can say where the sum begins.
        let is_tail = is_later_cell(first) && text(first).starts_with(SIGNS) || is_sign(first);
        if is_tail || !cells.iter().any(|cell| text(cell).contains(&SIGNS[..6])) {
            return cells.iter().copied().cloned().collect();
        }
        vec![Block { range: first.range.start..last.range.end, ..first.clone() }]
    };
    passage.blocks.chunk_by(goes_on).flat_map(join).collect()
}

fn contains(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// Whether one of some ranges, which are in order, contains another.
fn any_contains(ranges: &[Range<usize>], inner: &Range<usize>) -> bool {
    let end = ranges.partition_point(|range| range.start <= inner.start);
    ranges[..end].iter().rev().take(REACH).any(|range| contains(range, inner))
}

type Found = Vec<(&'static Rule, Finding)>;

/// What has been settled is not judged again. A finding that has read more of the page takes the
/// place of what was unread, excused or wrong within it.
pub fn add(findings: &mut Findings, document: &Document, found: Found) {
    let (unsure, mut found): (Found, Found) =
        found.into_iter().partition(|(_, it)| matches!(it.decision.working, Working::Unsure));
    withdraw_wrong_claims_that_hold(&mut findings.claims, &found);
    drop_settled(&mut found, &findings.claims);
    keep_best_of_each_place(&mut found);
    make_room(findings, &found);
    findings.claims.extend(found.into_iter().map(|(rule, finding)| Claim::of_sum(rule, finding)));

    // A relation is counted once.
    let claims = findings.claims.iter().filter(|claim| is_sum(claim)).map(|claim| &claim.range);
    let counted = claims.chain(findings.unread.iter().map(|unread| &unread.range));
    let mut ends: HashSet<usize> = counted.map(|range| range.end).collect();
    for (_, Finding { range, .. }) in unsure.into_iter().filter(|it| ends.insert(it.1.range.end)) {
        findings.unread.push(Placed::on(document, range, Unread::Relation(Stop::Unknown)));
    }
}

fn is_sum(claim: &Claim) -> bool {
    claim.kind() == ClaimKind::Arithmetic
}

/// The words round a relation may show it to be true, as "to two figures" does.
fn withdraw_wrong_claims_that_hold(claims: &mut Vec<Claim>, found: &Found) {
    let holding = found.iter().filter(|(_, finding)| finding.decision.holds);
    let holding: HashSet<&Range<usize>> = holding.map(|(_, finding)| &finding.range).collect();
    claims.retain(|claim| {
        !(is_sum(claim) && claim.verdict == Verdict::Wrong && holding.contains(&claim.range))
    });
}

fn drop_settled(found: &mut Found, claims: &[Claim]) {
    let sums = || claims.iter().filter(|claim| is_sum(claim));
    let settled = sums().filter(|claim| claim.verdict != Verdict::Excused);
    let settled =
        settled.map(|claim| claim.range.clone()).sorted_by_key(|range| range.start).collect_vec();
    let confirmed = sums().filter(|claim| claim.verdict == Verdict::Confirmed);
    let ends: HashMap<usize, usize> =
        confirmed.map(|claim| (claim.range.start, claim.range.end)).collect();
    found.retain(|(_, Finding { range, decision, .. })| {
        // A noun after a sum that is confirmed already adds nothing to it.
        let is_repeat =
            decision.holds && ends.get(&range.start).is_some_and(|end| *end <= range.end);
        !is_repeat && !any_contains(&settled, range)
    });
}

/// Of those that start together, one that holds is best, and then the longest. Of those that end
/// together, the first is.
fn keep_best_of_each_place(found: &mut Found) {
    found.sort_by_key(|(_, finding)| {
        (finding.range.start, !finding.decision.holds, Reverse(finding.range.end))
    });
    found.dedup_by(|(_, later), (_, earlier)| {
        later.range.start == earlier.range.start || later.range.end == earlier.range.end
    });
}

/// Takes out the sums within what was found that are unread or not confirmed.
fn make_room(findings: &mut Findings, found: &Found) {
    let ranges = found.iter().map(|(_, finding)| finding.range.clone()).collect_vec();
    findings.claims.retain(|claim| {
        !is_sum(claim)
            || claim.verdict == Verdict::Confirmed
            || !any_contains(&ranges, &claim.range)
    });
    findings.unread.retain(|unread| {
        let middle = unread.range.start.midpoint(unread.range.end);
        !matches!(unread.item, Unread::Relation(_) | Unread::Label)
            || !any_contains(&ranges, &(middle..middle + 1))
    });
}

//! Going through one manuscript, and judging each claim in it.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::facts::Facts;
use super::ledger::Listed;
use super::markers::Instruction;
use super::numbers::Numbers;
use super::{Claim, Findings, Manuscript, Problem, Unread, excusing, listing, passages, solutions};
use crate::arithmetic::{Finding, Outcome, Passage, Ruling};
use crate::document::{Block, Placed, Role};
use crate::puzzles::Reports;

/// With `lists_numbers`, every number in a section is also listed for its ledger.
pub fn findings<'a>(
    manuscript: &Manuscript<'a>,
    reports: &Reports,
    lists_numbers: bool,
) -> Findings<'a> {
    let document = &manuscript.document;
    let mut findings = Findings::default();
    let puzzles: HashMap<_, _> = manuscript
        .puzzles()
        .into_iter()
        .filter_map(|entry| Some((entry, reports.get(entry).filter(|solved| !solved.stopped)?)))
        .map(|(entry, solved)| (entry, (solved, Facts::of(solved))))
        .collect();
    let (mut sections, mut replayed) = (Vec::new(), Vec::new());
    for section in &manuscript.sections {
        let puzzle = puzzles.get(section.entry);
        sections
            .push(puzzle.map(|(solved, facts)| Numbers::new(manuscript, section, solved, facts)));
        if let Some((solved, _)) = puzzle {
            replayed.extend(solutions::replay(manuscript, section, solved, &mut findings));
        }
    }
    replayed.sort_by_key(|range| range.start);
    // The numbers of a printed solution are judged by replaying it, and by nothing else.
    let is_replayed = |at: usize| is_in_any(&replayed, at);

    let is_read =
        |block: &&Block| block.role != Role::Code && !manuscript.is_generated(block.range.start);
    let blocks = document.blocks.iter().filter(is_read).collect_vec();
    let passages = passages::of(manuscript, &blocks);
    for passage in &passages {
        for block in passage.blocks {
            passage.chains(block, |chain| {
                if is_replayed(chain.start()) {
                    return;
                }
                for outcome in chain.outcomes() {
                    findings.add_outcome(manuscript, outcome);
                }
                let section = manuscript.section_at(chain.start());
                let Some(numbers) = section.and_then(|i| sections[i].as_mut()) else { return };
                numbers.add(chain.mentions(), &mut findings);
                if lists_numbers {
                    let listed = |(mention, is_constant)| Listed::new(mention, is_constant);
                    numbers.listed.extend(chain.numbers().into_iter().map(listed));
                }
            });
        }
    }
    let found = passages.iter().flat_map(Passage::findings);
    let found = found.filter(|(_, finding)| !is_replayed(finding.range.start));
    passages::add(&mut findings, found.collect());

    for (section, numbers) in manuscript.sections.iter().zip(sections) {
        let Some(numbers) = numbers else { continue };
        let mut listed = numbers.finish(&mut findings);
        if lists_numbers {
            let (solved, _) = puzzles[section.entry];
            let is_left_out = |at: usize| manuscript.is_generated(at) || is_replayed(at);
            listed.retain(|listed| listed.mention.range.start >= section.body.start);
            listing::complete(&mut listed, document, &section.body, solved, is_left_out);
            findings.listed.extend(listed);
        }
    }
    findings.add_unchecked(manuscript);

    findings.claims.sort_by_key(|claim| claim.range.start);
    for claim in &mut findings.claims {
        claim.puzzle = manuscript.puzzle_at(claim.range.start);
    }
    findings.unread.sort_by_key(|unread| unread.range.start);
    excusing::apply(document, &manuscript.markers, &mut findings);
    findings.problems.sort_by_key(|problem| problem.range.start);
    findings
}

/// Whether one of some ranges, which are in order, contains a position.
pub fn is_in_any(ranges: &[Range<usize>], at: usize) -> bool {
    let next = ranges.get(ranges.partition_point(|range| range.end <= at));
    next.is_some_and(|range| range.contains(&at))
}

impl Findings<'_> {
    fn add_outcome(&mut self, manuscript: &Manuscript, Outcome { range, focus, result }: Outcome) {
        let unread = match result {
            Ruling::Label => Unread::Label,
            Ruling::Undecided(stop) => Unread::Relation(stop),
            Ruling::Decided { rule, decision, excuse } => {
                return self
                    .claims
                    .push(Claim::of_sum(rule, Finding { range, focus, decision, excuse }));
            }
        };
        self.unread.push(Placed::on(&manuscript.document, range, unread));
    }

    /// Answer lines and pins outside any section, generated files, and whatever could not be read.
    fn add_unchecked(&mut self, manuscript: &Manuscript) {
        let document = &manuscript.document;
        let is_outside = |at: usize| manuscript.section_at(at).is_none();
        for line in manuscript.answers.iter().filter(|line| is_outside(line.range.start)) {
            self.unread.push(Placed::on(document, line.range.clone(), Unread::StrayAnswer));
        }
        for fault in &document.faults {
            self.unread.push(fault.with(Unread::Fault(fault.item.clone())));
        }
        for &(file, at) in &manuscript.stamped {
            let span = file.span(0..0);
            self.unread.push(Placed { range: at..at, span, item: Unread::GeneratedFile });
        }
        for marker in &manuscript.markers {
            let is_pin = matches!(marker.item, Instruction::Pin(_));
            if is_pin && is_outside(marker.range.start.saturating_sub(1)) {
                self.problems.push(marker.with(Problem::PinOutsideSection));
            }
        }
        self.problems.extend(manuscript.problems.iter().cloned());
    }
}

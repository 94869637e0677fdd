//! Going through one manuscript, and judging each claim in it.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::account::PrintedSection;
use super::exhibits::Exhibits;
use super::facts::Facts;
use super::markers::Instruction;
use super::{Claim, Findings, Manuscript, Problem, Unread, cells, is_in_any, solutions};
use crate::arithmetic::{self, Outcome, Ruling};
use crate::document::{Block, Placed, Role};
use crate::puzzles::{Entry, Reports};

/// Judges the sums and the printed solutions of the manuscript that is number `file`. It also gives
/// what each section prints, if its puzzle was solved.
pub fn findings<'a>(
    manuscript: &Manuscript<'a>,
    file: usize,
    (reports, facts): (&Reports, &HashMap<&Entry, Arc<Facts>>),
) -> (Findings<'a>, Vec<(&'a Entry, PrintedSection)>) {
    let document = &manuscript.document;
    let mut findings = Findings::default();
    let puzzles: HashMap<_, _> = manuscript
        .puzzles()
        .into_iter()
        .filter_map(|entry| Some((entry, reports.get(entry).filter(|solved| !solved.stopped)?)))
        .map(|(entry, solved)| (entry, (solved, &*facts[entry], reports.value_names(entry))))
        .collect();
    let (mut sections, mut replayed) = (Vec::new(), Vec::new());
    for section in &manuscript.sections {
        sections.push(puzzles.get(section.entry).map(|(solved, ..)| {
            let exhibits = Exhibits::read(manuscript, section, solved, &mut findings);
            replayed.extend(solutions::replay(manuscript, section, solved, &mut findings));
            replayed.extend(exhibits.taken().map(|(range, _)| range));
            (section.entry, PrintedSection::new(file, section, exhibits))
        }));
    }
    replayed.sort_by_key(|range| range.start);
    // The numbers of a printed solution, grid or list have been judged, and nothing else judges them.
    let is_replayed = |at: usize| is_in_any(&replayed, at);

    let is_read =
        |block: &&Block| block.role != Role::Code && !manuscript.is_generated(block.range.start);
    let blocks = document.blocks.iter().filter(is_read).collect_vec();
    let has_comma = |block: &Block| manuscript.has_decimal_comma(block.range.start);
    let goes_on = |a: &&Block, b: &&Block| {
        !matches!(b.role, Role::Heading(_)) && has_comma(a) == has_comma(b)
    };
    let parts = blocks.chunk_by(goes_on).map(|blocks| arithmetic::Section {
        blocks: cells::joined(document, blocks),
        decimal_comma: has_comma(blocks[0]),
        is_wanted: blocks.iter().any(|it| !manuscript.is_passed_over(it.range.start)),
    });
    let (outcomes, numbers) = arithmetic::judge(document, &parts.collect_vec(), &|chain| {
        let section =
            manuscript.section_at(chain.start()).filter(|_| !is_replayed(chain.start()))?;
        Some((section, chain.mentions(), chain.numbers()))
    });
    for outcome in outcomes.into_iter().filter(|it| !is_replayed(it.range.start)) {
        findings.add_outcome(manuscript, outcome);
    }
    for (section, mentions, numerals) in numbers {
        if let Some((_, section)) = &mut sections[section] {
            section.add(mentions, numerals);
        }
    }

    let mut sections = sections.into_iter().flatten().collect_vec();
    for (entry, section) in &mut sections {
        let (solved, facts, names) = &puzzles[entry];
        section.finish(manuscript, (solved, facts), names, &replayed, &mut findings);
    }
    findings.add_unchecked(manuscript);
    (findings, sections)
}

impl Findings<'_> {
    fn add_outcome(&mut self, manuscript: &Manuscript, outcome: Outcome) {
        let Outcome { range, focus, ruling, correction } = outcome;
        match ruling {
            Ruling::Decided(decision, allowance) => self.claims.push(Claim {
                corrections: correction.map(|it| *it).into_iter().collect(),
                ..Claim::of_sum(range, focus, decision, allowance)
            }),
            Ruling::Unread(why) => {
                self.unread.push(Placed::on(&manuscript.document, range, Unread::Relation(why)))
            }
        }
    }

    /// Answer lines and pins outside any section, generated files, and whatever could not be read.
    fn add_unchecked(&mut self, manuscript: &Manuscript) {
        let document = &manuscript.document;
        let is_outside = |at: usize| manuscript.section_at(at).is_none();
        for line in manuscript.answers.iter().filter(|line| is_outside(line.range.start)) {
            let why = manuscript.why_not_computed(line.range.start);
            let unread = why.map_or(Unread::StrayAnswer, |why| Unread::NotComputed(why.to_owned()));
            self.unread.push(Placed::on(document, line.range.clone(), unread));
        }
        for fault in &document.faults {
            self.unread.push(fault.with(Unread::Fault(fault.item.clone())));
        }
        for package in &document.packages {
            self.problems.push(package.with(Problem::PackageNotLoaded(package.item.clone())));
        }
        for &(file, at) in &manuscript.stamped {
            let span = file.span(0..0);
            self.unread.push(Placed { range: at..at, span, item: Unread::GeneratedFile });
        }
        for marker in &manuscript.markers {
            let is_pin = matches!(marker.item, Instruction::Pin(_) | Instruction::Grid(_));
            if is_pin && is_outside(marker.range.start.saturating_sub(1)) {
                self.problems.push(marker.with(Problem::PinOutsideSection));
            }
            if let Instruction::NotComputed { .. } = marker.item {
                match manuscript.puzzle_at(marker.range.start.saturating_sub(1)) {
                    Some(entry) if entry.is_riddle() => {}
                    Some(entry) => self.problems.push(marker.with(Problem::HasProgram(entry.id()))),
                    None => self.problems.push(marker.with(Problem::RiddleWithoutPlace)),
                }
            }
        }
        self.problems.extend(manuscript.problems.iter().cloned());
    }
}

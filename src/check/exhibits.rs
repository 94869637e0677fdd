//! Finds a report's grids and numbered lists in a section, and compares each printed grid with the
//! report's, cell by cell.

use std::ops::Range;

use itertools::Itertools;

use super::account::end_of_question;
use super::markers::Instruction;
use super::sections::Section;
use super::typed_grids::{self, Rows, Typed, is_blank, plain};
use super::{Claim, Evidence, Findings, Manuscript, Problem, Verdict};
use crate::document::{Block, Document, Role, starting_in};
use crate::notation::in_groups;
use crate::puzzles::{Grid, Solved, Value};
use crate::spelling::{nearest, suggestion};

#[derive(Default)]
pub struct Exhibits {
    pub grids: Vec<PrintedGrid>,
    /// The name of each list that is printed, with its place.
    pub lists: Vec<(String, Range<usize>)>,
}

pub struct PrintedGrid {
    /// Every value and parameter that has these cells.
    pub names: Vec<String>,
    pub range: Range<usize>,
    pub is_right: bool,
    stands_apart: bool,
}

impl Exhibits {
    /// Judges each typed grid that is tied to one of the report's.
    pub fn read(
        manuscript: &Manuscript,
        section: &Section,
        solved: &Solved,
        findings: &mut Findings,
    ) -> Self {
        let document = &manuscript.document;
        let lists = lists(manuscript, section, solved);
        let mut reader = Reader { document, solved, findings, grids: Vec::new() };
        let mut typed = typed_grids::find(document, &section.body);
        for (name, range) in manuscript.asked_in(section) {
            let Some(grid) = solved.report.grid_named(name) else { continue };
            // A fence that is wrong is reported as a table.
            let own = typed.iter().find(|it| (range.start..=range.end).contains(&it.range.start));
            let cells = own.and_then(|it| it.cells(grid.height(), grid.width()));
            let is_right = cells.is_some_and(|cells| misprints(document, cells, grid).is_empty());
            reader.record(grid, own.map_or(range, |it| &it.range).clone(), is_right, true);
        }
        typed.retain(|it| !manuscript.is_generated(it.range.start));
        reader.judge_marked(manuscript, section, &mut typed);
        reader.judge_lone(end_of_question(manuscript, section), &typed);
        Self { grids: reader.grids, lists }
    }

    /// The stretches whose numbers are judged here, each with whether it is whole blocks.
    pub fn taken(&self) -> impl Iterator<Item = (Range<usize>, bool)> {
        let grids = self.grids.iter().map(|grid| (grid.range.clone(), grid.stands_apart));
        grids.chain(self.lists.iter().map(|(_, range)| (range.clone(), true)))
    }
}

struct Reader<'r, 'a> {
    document: &'r Document,
    solved: &'r Solved,
    findings: &'r mut Findings<'a>,
    grids: Vec<PrintedGrid>,
}

impl Reader<'_, '_> {
    /// Takes out the first grid after each marker `verify: grid NAME`.
    fn judge_marked(&mut self, manuscript: &Manuscript, section: &Section, typed: &mut Vec<Typed>) {
        let Self { solved, .. } = *self;
        for marker in &manuscript.markers {
            let Instruction::Grid(name) = &marker.item else { continue };
            if manuscript.puzzle_at(marker.range.start.saturating_sub(1)) != Some(section.entry)
                || !(section.body.start..=section.body.end).contains(&marker.range.start)
            {
                continue;
            }
            let next = typed.iter().position(|it| it.range.end > marker.range.start);
            let why = match (solved.report.grid_named(name), next) {
                (Some(grid), Some(next)) => {
                    self.judge(name, grid, &typed.remove(next));
                    continue;
                }
                (Some(_), None) => "no table, matrix or block of code follows this marker".into(),
                (None, _) => {
                    let nearest = nearest(name, solved.report.grids().map(|(name, _)| name));
                    format!("{} has no grid `{name}`{}", solved.id, suggestion(nearest))
                }
            };
            self.findings.problems.push(marker.with(Problem::Unavailable(why)));
        }
    }

    /// With no marker, there must be no choice: one grid of its size on the page and one in the
    /// report. The question has the parameters and what is given, and the solution has the rest.
    fn judge_lone(&mut self, end_of_question: usize, typed: &[Typed]) {
        let Self { solved, .. } = *self;
        let is_set = |name: &str| name.starts_with("--") || solved.is_given(name);
        for in_question in [true, false] {
            let is_here = |range: &Range<usize>| (range.start < end_of_question) == in_question;
            let is_placed = |name: &str| {
                self.grids
                    .iter()
                    .any(|it| is_here(&it.range) && it.names.iter().any(|it| it == name))
            };
            let open = solved.report.grids();
            let open = open.filter(|(name, _)| is_set(name) == in_question && !is_placed(name));
            let open = open.collect_vec();
            let size = |grid: &Grid| (grid.height(), grid.width());
            let fits = |typed: &Typed, it: &Grid| typed.cells(it.height(), it.width()).is_some();
            for &(name, grid) in open.iter().unique_by(|(_, grid)| size(grid)) {
                let own = typed.iter().filter(|it| is_here(&it.range) && fits(it, grid));
                if let Ok(own) = own.exactly_one()
                    && open.iter().all(|(_, other)| !fits(own, other) || other.agrees_with(grid))
                {
                    self.judge(name, grid, own);
                }
            }
        }
    }

    fn judge(&mut self, name: &str, grid: &Grid, typed: &Typed) {
        let (height, width) = (grid.height(), grid.width());
        let faults = match typed.cells(height, width) {
            Some(cells) => misprints(self.document, cells, grid),
            None => vec![(0..0, format!("this should have {height} rows of {width} cells"))],
        };
        let claim = |range: Range<usize>, fault: Option<String>| {
            let verdict = if fault.is_some() { Verdict::Wrong } else { Verdict::Confirmed };
            let range = if range.is_empty() { typed.range.clone() } else { range };
            Claim::new(range, verdict, Evidence::Grid { name: name.to_owned(), fault }, None)
        };
        self.record(grid, typed.range.clone(), faults.is_empty(), typed.stands_apart);
        let claims = &mut self.findings.claims;
        claims.extend(faults.is_empty().then(|| claim(typed.range.clone(), None)));
        claims.extend(faults.into_iter().map(|(range, fault)| claim(range, Some(fault))));
    }

    fn record(&mut self, grid: &Grid, range: Range<usize>, is_right: bool, stands_apart: bool) {
        let same = self.solved.report.grids().filter(|(_, other)| other.agrees_with(grid));
        let names = same.map(|(name, _)| name.to_owned()).collect();
        self.grids.push(PrintedGrid { names, range, is_right, stands_apart });
    }
}

/// Each wrong cell and what is wrong with it. An empty one has no text to point at, so its row stands for it.
fn misprints(document: &Document, rows: &Rows, grid: &Grid) -> Vec<(Range<usize>, String)> {
    let mut faults = Vec::new();
    for (row, (cells, values)) in (1..).zip(rows.iter().zip(&grid.rows)) {
        let filled = || cells.iter().filter(|cell| !cell.is_empty());
        let whole = filled().next().zip(filled().next_back()).map(|(a, b)| a.start..b.end);
        for (column, (cell, value)) in (1..).zip(cells.iter().zip(values)) {
            let printed = plain(&document.text[cell.clone()]);
            if value.as_ref().map_or(is_blank(&printed), |value| states(&printed, value)) {
                continue;
            }
            let printed = if is_blank(&printed) { "a blank".into() } else { printed };
            let computed = value.as_ref().map_or("a blank".into(), Value::to_string);
            let fault =
                format!("row {row}, column {column}: printed {printed}, computed {computed}");
            let place = if cell.is_empty() { whole.clone() } else { None };
            faults.push((place.unwrap_or(cell.clone()), fault));
        }
    }
    faults
}

/// A whole number may have its digits in groups.
fn states(printed: &str, value: &Value) -> bool {
    let text = plain(&value.to_string());
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let is_grouped = |joint: &&str| printed == format!("{sign}{}", in_groups(digits, joint));
    let is_whole = value.as_number().is_some_and(|number| number.as_integer().is_some());
    printed == text || is_whole && [",", " "].iter().any(is_grouped)
}

/// A list has no markers round it in a typesetter's copy, and is known there by its items.
fn lists(
    manuscript: &Manuscript,
    section: &Section,
    solved: &Solved,
) -> Vec<(String, Range<usize>)> {
    let document = &manuscript.document;
    let blocks = starting_in(&document.blocks, &section.body, |block| block.range.start);
    let is_item = |block: &Block| matches!(block.role, Role::Item(_));
    let mut found = Vec::new();
    for (name, items) in &solved.report.lists {
        let fences = manuscript.asked_in(section).filter(|(it, _)| it.eq_ignore_ascii_case(name));
        let copies = blocks.chunk_by(|a, b| is_item(a) && is_item(b)).filter(|run| {
            let printed = run.iter().map(|item| plain(&document.text[item.range.clone()]));
            is_item(&run[0])
                && !manuscript.is_generated(run[0].range.start)
                && printed.eq(items.iter().map(|item| plain(item)))
        });
        let copies = copies.map(|run| run[0].range.start..run[run.len() - 1].range.end);
        let places = fences.map(|(_, range)| range.clone()).chain(copies);
        found.extend(places.map(|range| (name.clone(), range)));
    }
    found
}

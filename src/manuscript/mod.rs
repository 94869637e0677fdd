//! Text in; claims and their verdicts out.
//!
//! `read` sorts a file into prose and formulas, `notation` parses what those say, and `arithmetic`
//! decides it. The numbers left over are then compared with the facts of the puzzle in whose
//! section they stand.

mod answer;
mod arithmetic;
mod claim;
mod excuses;
mod facts;
mod markers;
mod notation;
pub(crate) mod read;
mod sections;
mod source;

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use arithmetic::{Arithmetic, Mention};
pub use claim::{Claim, ClaimKind, Problem, Verdict};
use facts::Facts;
use markers::{Instruction, Marker};
use read::Layout;
use sections::Section;
pub use source::{Markup, Source};

use crate::puzzles::{Book, Entry};
use crate::spelling::suggestion;

/// A file, read far enough to know which puzzles it mentions.
pub struct Manuscript<'a> {
    pub source: Source,
    pub(crate) layout: Layout,
    pub(crate) sections: Vec<Section<'a>>,
    markers: Vec<Marker>,
    /// What is wrong with its markers and titles.
    pub(crate) marker_problems: Vec<Problem>,
    book: &'a Book,
}

/// What checking a file found. Both lists are in the order of the text.
#[derive(Debug, Default)]
pub struct Findings {
    pub claims: Vec<Claim>,
    pub problems: Vec<Problem>,
}

/// The place for a generated table.
pub(crate) struct Fence<'a> {
    pub marker: Range<usize>,
    pub inside: Range<usize>,
    pub name: &'a str,
}

impl<'a> Manuscript<'a> {
    /// Reads a file. `chapter` settles a title that chapters share, if nothing in the file does.
    pub fn read(source: Source, book: &'a Book, chapter: Option<&str>) -> Self {
        let layout = Layout::of(&source);
        let mut marker_problems = Vec::new();
        let markers = markers::read(&source, &layout, &mut marker_problems);
        let sections =
            sections::find(&source, &layout, &markers, (book, chapter), &mut marker_problems);
        Self { source, layout, sections, markers, marker_problems, book }
    }

    /// The puzzles that have a section here, in order of first appearance.
    pub fn puzzles(&self) -> Vec<&'a Entry> {
        self.sections
            .iter()
            .map(|section| section.entry)
            .unique_by(|entry| std::ptr::from_ref(*entry))
            .collect()
    }

    pub(crate) fn fences(&self) -> impl Iterator<Item = Fence<'_>> {
        self.markers.iter().filter_map(|marker| match &marker.says {
            Instruction::Table { inside, name } => {
                Some(Fence { marker: marker.range.clone(), inside: inside.clone(), name })
            }
            _ => None,
        })
    }

    /// The puzzle whose section holds a position.
    pub(crate) fn puzzle_at(&self, at: usize) -> Option<&'a Entry> {
        let section =
            self.sections.get(self.sections.partition_point(|section| section.body.end <= at))?;
        (section.title.start <= at).then_some(section.entry)
    }

    /// Gives every claim its verdict, solving the puzzles that it needs.
    pub fn check(&self, strict: bool) -> Findings {
        self.check_puzzles(strict, |_| true)
    }

    /// The same, passing over the sections of puzzles that are not `wanted`.
    pub(crate) fn check_puzzles(&self, strict: bool, wanted: impl Fn(&Entry) -> bool) -> Findings {
        let Arithmetic { mut claims, mentions, mut problems } =
            Arithmetic::of(&self.source, &self.layout, strict);
        let judged = |entry: &Entry| wanted(entry) && !self.book.solved(entry).stopped;
        let mut facts = HashMap::new();
        for section in self.sections.iter().filter(|section| judged(section.entry)) {
            let facts = facts
                .entry(section.entry.id())
                .or_insert_with(|| Facts::of(self.book.solved(section.entry)));
            claims.extend(self.section_claims(
                section,
                starting_in(&mentions, &section.body),
                facts,
                &mut problems,
            ));
        }
        for marker in &self.markers {
            if matches!(marker.says, Instruction::Pin(_))
                && self.puzzle_at(marker.range.start).is_none()
            {
                problems.push(Problem::error(
                    marker.range.clone(),
                    "this marker is not in a puzzle's section",
                ));
            }
        }

        if !self.sections.is_empty() {
            let lines =
                answer::lines_in(&self.source, &self.layout.prose, &(0..self.source.text().len()));
            let strays =
                lines.into_iter().filter(|line| self.puzzle_at(line.range.start).is_none());
            problems.extend(strays.map(|line| {
                Problem::note(
                    line.range,
                    "this Answer line is in no puzzle's section, so it is not checked",
                )
            }));
        }

        let fences = self.fences().map(|fence| fence.inside).collect_vec();
        let generated = |at: usize| {
            fences
                .get(fences.partition_point(|fence| fence.end <= at))
                .is_some_and(|fence| fence.contains(&at))
        };
        claims.retain(|claim| !generated(claim.range.start));
        claims.sort_by_key(|claim| claim.range.start);
        let mut findings = Findings { claims, problems };
        excuses::apply(&self.source, &self.markers, &mut findings);

        let Findings { claims, problems } = &mut findings;
        let in_scope = |at: usize| self.puzzle_at(at).is_none_or(&judged);
        claims.retain(|claim| in_scope(claim.range.start));
        claims
            .iter_mut()
            .for_each(|claim| claim.puzzle = self.puzzle_at(claim.range.start).map(Entry::id));
        problems.retain(|problem| in_scope(problem.range.start));
        problems.extend(self.layout.problems.iter().chain(&self.marker_problems).cloned());
        problems.sort_by_key(|problem| problem.range.start);
        findings
    }

    fn section_claims(
        &self,
        section: &Section,
        mentions: &[Mention],
        facts: &Facts,
        problems: &mut Vec<Problem>,
    ) -> Vec<Claim> {
        let solved = self.book.solved(section.entry);
        let answers = answer::lines_in(&self.source, &self.layout.prose, &section.body)
            .into_iter()
            .map(|line| {
                line.judge(
                    &self.source,
                    starting_in(mentions, &(line.range.start..section.body.end)),
                    solved,
                    facts,
                )
            });
        let mut claims = answers.collect_vec();

        let mut pinned = HashMap::new();
        let first = self.markers.partition_point(|marker| marker.range.start < section.title.start);
        for marker in
            self.markers[first..].iter().take_while(|marker| marker.range.start < section.body.end)
        {
            let Instruction::Pin(name) = &marker.says else { continue };
            let line = self.source.line_around(marker.range.start).start..marker.range.start;
            let before = starting_in(mentions, &line)
                .iter()
                .rfind(|mention| mention.is_claim || mention.spelled);
            let message = match (before, facts.named(name)) {
                (Some(mention), Some(named)) => {
                    pinned.insert(mention.range.start, named);
                    continue;
                }
                (None, _) => "there is no number before this marker on its line".to_owned(),
                (_, None) => {
                    format!("{} has no fact `{name}`{}", solved.id, suggestion(name, facts.names()))
                }
            };
            problems.push(Problem::error(marker.range.clone(), message));
        }

        let answers = claims.iter().map(|claim| claim.range.clone()).collect_vec();
        let in_answer = |at: usize| {
            answers
                .get(answers.partition_point(|line| line.end <= at))
                .is_some_and(|line| line.contains(&at))
        };
        for mention in mentions {
            if let Some(named) = pinned.get(&mention.range.start) {
                let mut claim = named.judge(mention);
                if claim.verdict == Verdict::Unaccounted {
                    (claim.verdict, claim.note) = (
                        Verdict::Wrong,
                        claim.note.replace("the nearest fact is", "it is pinned to"),
                    );
                }
                claims.push(claim);
            } else if mention.is_claim && !in_answer(mention.range.start) {
                claims.push(facts.judge(mention));
            }
        }
        claims
    }
}

fn starting_in<'m>(mentions: &'m [Mention], range: &Range<usize>) -> &'m [Mention] {
    let [start, end] = [range.start, range.end]
        .map(|at| mentions.partition_point(|mention| mention.range.start < at));
    &mentions[start..end]
}

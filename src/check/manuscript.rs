//! A [`Manuscript`] is a document with its markers, sections and Answer lines found. Making one
//! solves no puzzle.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::answer::lines::{self, AnswerLine};
use super::markers::{self, Instruction, Marker};
use super::sections::{self, Section};
use super::{Problem, numbering, riddles};
use crate::document::{Document, FileId, Placed, starting_in};
use crate::puzzles::{Book, Entry};
use crate::stamp::{self, Author};

pub struct Manuscript<'a> {
    pub document: Document,
    pub(crate) sections: Vec<Section<'a>>,
    pub(super) markers: Vec<Marker>,
    pub(super) answers: Vec<AnswerLine>,
    /// What is wrong with its markers and titles.
    pub(crate) problems: Vec<Placed<Problem>>,
    /// The files that have, with all that they include, a comma for their decimal sign.
    pub(crate) comma_files: HashSet<FileId>,
    /// The stretches, in order, whose sums and tables nobody has asked about.
    pub(crate) passed_over: Vec<Range<usize>>,
    fenced: Vec<Range<usize>>,
    /// The fences that ask a puzzle for something by name.
    asked: Vec<(&'a Entry, String, Range<usize>)>,
    /// The included files that are generated, each with where it first prints.
    pub(super) stamped: Vec<(FileId, usize)>,
}

/// The place for a generated table.
pub struct Fence<'a> {
    pub name: &'a str,
    pub start: Placed<()>,
    pub end: Placed<()>,
}

impl<'a> Manuscript<'a> {
    /// `chapter` settles a title that chapters share, if nothing in the document does.
    pub fn new(document: Document, book: &'a Book, chapter: Option<&str>) -> Self {
        let mut problems = Vec::new();
        let markers = markers::read(&document, &mut problems);
        let sections = sections::find(&document, &markers, (book, chapter), &mut problems);
        problems.extend(numbering::problems(&document, &sections, book));
        let included = document.comments.iter().filter(|comment| comment.span.file != FileId::ROOT);
        let first_comments = included
            .map(|comment| (comment.span.file, comment.range.start))
            .unique_by(|(file, _)| *file);
        let stamped = first_comments
            .filter(|(file, _)| {
                stamp::author(document.source(*file).text()) != Author::Other
                    && document.prints_from(*file)
            })
            .collect();
        let answers = Vec::new();
        let commas =
            markers.iter().filter(|marker| matches!(marker.item, Instruction::DecimalComma));
        let comma_files = commas.map(|marker| marker.span.file).collect();
        let mut manuscript = Self {
            document,
            sections,
            markers,
            answers,
            problems,
            comma_files,
            passed_over: Vec::new(),
            fenced: Vec::new(),
            asked: Vec::new(),
            stamped,
        };
        manuscript.fenced =
            manuscript.fences().map(|fence| fence.start.range.end..fence.end.range.start).collect();
        let asked = manuscript.fences().zip(&manuscript.fenced).filter_map(|(fence, range)| {
            let (puzzle, name) = fence.name.split_once(':')?;
            Some((book.find(puzzle.trim()).ok()?, name.trim().to_owned(), range.clone()))
        });
        manuscript.asked = asked.collect();
        // A label that stands alone never takes the next puzzle's title for its answer.
        let within_section = |mut line: AnswerLine| {
            let end = manuscript
                .section_at(line.range.start)
                .map_or(usize::MAX, |i| manuscript.sections[i].body.end);
            (line.range.end, line.wraps_to) = (line.range.end.min(end), line.wraps_to.min(end));
            line.says = line.says.start.min(end)..line.says.end.min(end);
            line
        };
        let lines = lines::find(&manuscript.document).into_iter();
        manuscript.answers = lines
            .filter(|line| !manuscript.is_generated(line.range.start))
            .map(within_section)
            .collect();
        manuscript
    }

    /// The puzzles that have a section here, in order of first appearance.
    pub fn puzzles(&self) -> Vec<&'a Entry> {
        self.sections.iter().map(|section| section.entry).unique().collect()
    }

    pub(crate) fn sections_of(&self, entry: &Entry) -> impl Iterator<Item = &Section<'a>> {
        self.sections.iter().filter(move |section| section.entry == entry)
    }

    pub(crate) fn has_answer_line(&self, entry: &Entry) -> bool {
        self.sections_of(entry).any(|section| self.is_answered(section))
    }

    pub(crate) fn is_answered(&self, section: &Section) -> bool {
        !self.answers_in(&section.body).is_empty()
    }

    /// The file and line of a position, for a message.
    pub(crate) fn line_of(&self, range: &Range<usize>) -> (String, usize) {
        let span = self.document.span(range);
        let source = self.document.source(span.file);
        (source.name.clone(), source.line_number(span.range().start))
    }

    pub(super) fn answers_in(&self, range: &Range<usize>) -> &[AnswerLine] {
        starting_in(&self.answers, range, |line| line.range.start)
    }

    /// Whether nothing but a title ties the puzzle to this document: no marker, no Answer line, and
    /// no other title of its chapter.
    pub(crate) fn has_only_title(&self, entry: &Entry) -> bool {
        let supports = |section: &Section| {
            section.entry.chapter == entry.chapter && (section.marked || section.entry != entry)
        };
        let has_marker =
            |marker: &Marker| self.puzzle_at(marker.range.start.saturating_sub(1)) == Some(entry);
        !self.sections.iter().any(supports)
            && !self.has_answer_line(entry)
            && !self.markers.iter().any(has_marker)
    }

    pub(crate) fn fences(&self) -> impl Iterator<Item = Fence<'_>> {
        self.markers.iter().filter_map(|marker| match &marker.item {
            Instruction::Table { name, end } => {
                Some(Fence { name, start: marker.with(()), end: end.clone() })
            }
            _ => None,
        })
    }

    /// The name and the place of all that a section's fences ask of its own puzzle.
    pub(super) fn asked_in(
        &self,
        section: &Section,
    ) -> impl Iterator<Item = (&str, &Range<usize>)> {
        let own = self.asked.iter().filter(|(entry, _, range)| {
            *entry == section.entry
                && (section.body.start..=section.body.end).contains(&range.start)
        });
        own.map(|(_, name, range)| (name.as_str(), range))
    }

    pub(crate) fn is_passed_over(&self, at: usize) -> bool {
        super::is_in_any(&self.passed_over, at)
    }

    /// Whether a position is in a fenced table or a generated file, which are compared whole instead.
    pub(crate) fn is_generated(&self, at: usize) -> bool {
        let anchor = self.document.anchor(at);
        let fence = self.fenced.get(self.fenced.partition_point(|fence| fence.end <= anchor));
        let is_in = |(file, _): &(FileId, usize)| *file == self.document.span(&(at..at)).file;
        fence.is_some_and(|fence| fence.contains(&anchor)) || self.stamped.iter().any(is_in)
    }

    /// The reason that a marker under the same heading gives why an answer is not computed.
    pub(super) fn why_not_computed(&self, at: usize) -> Option<&str> {
        let mut markers = self.markers.iter().filter_map(|marker| match &marker.item {
            Instruction::NotComputed { reason, .. } => Some((marker.range.start, reason)),
            _ => None,
        });
        let is_with_it = |(marker, _): &(usize, _)| {
            riddles::extent(&self.document, *marker).is_some_and(|(_, body)| body.contains(&at))
        };
        markers.find(is_with_it).map(|(_, reason)| reason.as_str())
    }

    pub(crate) fn has_decimal_comma(&self, at: usize) -> bool {
        let mut files = self.document.lineage(self.document.span(&(at..at)).file);
        files.any(|file| self.comma_files.contains(&file))
    }

    /// The section that holds a position, in its title or its body.
    pub(super) fn section_at(&self, at: usize) -> Option<usize> {
        let i = self.sections.partition_point(|section| section.body.end <= at);
        self.sections.get(i).is_some_and(|section| section.title.start <= at).then_some(i)
    }

    pub(crate) fn puzzle_at(&self, at: usize) -> Option<&'a Entry> {
        self.section_at(at).map(|i| self.sections[i].entry)
    }
}

//! Finds the riddles in a manuscript. A riddle is a puzzle with no program, whose section has a
//! marker that says its answer is not computed.

use std::ops::Range;

use itertools::Itertools;

use super::markers::Instruction;
use super::titles::numbered;
use super::{Manuscript, PARTS, plain_words};
use crate::document::{Document, Role, tidy};
use crate::puzzles::{Book, Riddle};

/// The title above a position, and all that is under it.
pub(super) fn extent(document: &Document, at: usize) -> Option<(Range<usize>, Range<usize>)> {
    let is_title = |i: &usize| {
        let block = &document.blocks[*i];
        let is_own = || {
            plain_words(&document.words(&block.range))
                .first()
                .is_some_and(|it| !PARTS.contains(&&**it))
        };
        (matches!(block.role, Role::Heading(_)) || block.role.is_opening()) && is_own()
    };
    let first = (0..=document.block_at(at.saturating_sub(1))?).rev().find(is_title)?;
    let next = (first + 1..document.blocks.len()).find(is_title);
    let title = document.blocks[first].range.clone();
    let end = next.map_or(document.text.len(), |next| document.blocks[next].range.start);
    Some((title.clone(), title.end..end))
}

/// Those of one manuscript that the book does not know yet, each with its title. One is in the
/// chapter whose file this is, or else in that of the puzzle before it or after it.
pub fn riddles(manuscript: &Manuscript, book: &Book) -> Vec<(Range<usize>, Riddle)> {
    let (document, sections) = (&manuscript.document, &manuscript.sections);
    let found = manuscript.markers.iter().filter_map(|marker| {
        let Instruction::NotComputed { name, reason } = &marker.item else { return None };
        let (heading, _) = extent(document, marker.range.start)?;
        if [heading.start, marker.range.start].iter().any(|at| manuscript.section_at(*at).is_some())
        {
            return None;
        }
        let (before, after) =
            sections.split_at(sections.partition_point(|it| it.title.start < heading.start));
        let file = tidy(&document.source(marker.span.file).path);
        let own = book.chapters.iter().find(|chapter| chapter.path() == file).map(|it| &it.name);
        let chapter = own.or(before.last().or(after.first()).map(|it| &it.entry.chapter))?.clone();
        let printed = document.words(&heading).split_whitespace().join(" ");
        let title = numbered(&printed).map(|(_, title)| title).filter(|title| !title.is_empty());
        let title = title.unwrap_or(&printed).to_owned();
        let name = name.clone().unwrap_or_else(|| {
            plain_words(&title).iter().skip_while(|word| *word == "the").join("-")
        });
        Some((heading, Riddle { chapter, name, title, why: reason.clone() }))
    });
    found.collect()
}

/// The words of the first Answer line that a manuscript prints for a puzzle.
pub fn riddle_answer(manuscript: &Manuscript, id: &str) -> Option<String> {
    let own = manuscript.sections.iter().filter(|section| section.entry.id() == id);
    let line = own.flat_map(|section| manuscript.answers_in(&section.body)).next()?;
    let words = manuscript.document.words(&line.says).replace('\u{2060}', "");
    Some(words.split_whitespace().join(" ").trim_end_matches('.').to_owned())
        .filter(|it| !it.is_empty())
}

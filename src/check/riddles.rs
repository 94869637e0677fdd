//! The puzzles that have no program: sections with a marker that says their answer is not computed.

use std::ops::Range;

use itertools::Itertools;

use super::markers::Instruction;
use super::{Manuscript, PARTS, plain_words};
use crate::document::{Document, Role, Source};
use crate::puzzles::{Book, Riddle};

/// Whether a file is worth reading for them.
pub fn may_have_riddles(source: &Source) -> bool {
    let words = source.text().split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.tuple_windows().any(|(a, b, c)| {
        [(a, "verify"), (b, "not"), (c, "computed")]
            .iter()
            .all(|(it, own)| it.eq_ignore_ascii_case(own))
    })
}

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

/// Those of one manuscript, in order. Each is in the chapter of the puzzle before it or after it,
/// or else in the one whose file this is.
pub fn riddles(manuscript: &Manuscript, book: &Book) -> Vec<Riddle> {
    let (document, sections) = (&manuscript.document, &manuscript.sections);
    let found = manuscript.markers.iter().filter_map(|marker| {
        let Instruction::NotComputed { name, reason } = &marker.item else { return None };
        let (heading, body) = extent(document, marker.range.start)?;
        if manuscript.section_at(heading.start).is_some() {
            return None;
        }
        let (before, after) =
            sections.split_at(sections.partition_point(|it| it.title.start < heading.start));
        let file = &document.source(marker.span.file).path;
        let own = book.chapters.iter().find(|chapter| chapter.path() == *file).map(|it| &it.name);
        let chapter = own.or(before.last().or(after.first()).map(|it| &it.entry.chapter))?.clone();
        let follows =
            before.last().filter(|it| it.entry.chapter == chapter).map(|it| it.entry.name.clone());
        let printed = document.words(&heading).split_whitespace().join(" ");
        let (number, title) = numbered(&printed);
        let name = name.clone().unwrap_or_else(|| {
            plain_words(title).iter().skip_while(|word| *word == "the").join("-")
        });
        let line = manuscript.answers_in(&body).first();
        let answer =
            line.map(|line| document.words(&line.says).replace('\u{2060}', "")).unwrap_or_default();
        let answer = answer.split_whitespace().join(" ").trim_end_matches('.').to_owned();
        Some(Riddle {
            chapter,
            follows,
            name,
            number,
            title: title.to_owned(),
            answer,
            why: reason.clone(),
        })
    });
    found.collect()
}

/// The number and the title in "No. 5. The Riddles" or "5. The Riddles".
fn numbered(heading: &str) -> (Option<u32>, &str) {
    let rest = ["No.", "Puzzle", "Problem"].iter().find_map(|label| heading.strip_prefix(label));
    let rest = rest.unwrap_or(heading).trim_start();
    let title = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    match (rest[..rest.len() - title.len()].parse().ok(), title.strip_prefix(['.', ':', ')'])) {
        (Some(number), Some(title)) if !title.trim().is_empty() => (Some(number), title.trim()),
        _ => (None, heading),
    }
}

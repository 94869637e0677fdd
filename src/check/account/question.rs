//! Finds where a puzzle's question ends and its solution begins.

use std::ops::Range;

use super::{Part, PrintedSection};
use crate::check::sections::Section;
use crate::check::words::Passage;
use crate::check::{Checked, Manuscript};
use crate::document::{Block, Document, Role};
use crate::puzzles::CLUES;

pub struct Question {
    pub file: usize,
    /// That of its section.
    pub title: Range<usize>,
    pub words: Passage,
    /// Whether a Solution label follows it, which shows that it is a whole question.
    pub has_label: bool,
    /// The names of the grids that it prints.
    pub grids: Vec<String>,
    /// Whether it prints the list of clues.
    pub has_clues: bool,
}

/// It is the section up to its Solution label; or the section that has no Answer line, when
/// solutions are at the back; or else the first paragraph. Its numbers are marked as such.
pub fn find(sections: &mut [PrintedSection], files: &[Checked]) -> Question {
    let document = |section: &PrintedSection| &files[section.file].manuscript.document;
    let words = |section: &PrintedSection, end: usize| {
        section.words(&files[section.file].manuscript, &(section.body.start..end))
    };
    let limit = |section: &PrintedSection| {
        section.answers.first().map_or(section.body.end, |answer| answer.range.start)
    };
    let labelled = sections.iter().enumerate().find_map(|(i, section)| {
        let within = section.body.start..limit(section);
        let labels = blocks(document(section), &within)
            .flat_map(|it| solution_labels(document(section), it));
        let label = labels.into_iter().find(|label| within.contains(label))?;
        (!words(section, label).0.is_empty()).then_some((i, label))
    });
    let apart = || {
        let has_answer = sections.iter().any(|section| !section.answers.is_empty());
        let is_question =
            |it: &PrintedSection| it.answers.is_empty() && !words(it, it.body.end).0.is_empty();
        let i = sections.iter().position(is_question).filter(|_| has_answer)?;
        Some((i, sections[i].body.end))
    };
    let (i, end) = labelled.or_else(apart).unwrap_or_else(|| {
        let section = &sections[0];
        (0, end_of_first_paragraph(document(section), &section.body).min(limit(section)))
    });
    let (words, section) = (words(&sections[i], end), &mut sections[i]);
    let own = section.numbers.iter_mut().take_while(|number| number.mention.range.start < end);
    own.for_each(|number| number.part = Part::Question);
    let grids = section.exhibits.grids.iter().filter(|grid| grid.range.start <= end);
    Question {
        grids: grids.flat_map(|grid| grid.names.clone()).collect(),
        has_clues: section.exhibits.lists.iter().any(|(name, at)| name == CLUES && at.start <= end),
        file: section.file,
        title: section.title.clone(),
        words,
        has_label: labelled.is_some(),
    }
}

/// Where the question ends, as far as one section can show.
pub fn end_of_question(manuscript: &Manuscript, section: &Section) -> usize {
    let (document, body) = (&manuscript.document, &section.body);
    let answer = manuscript.answers_in(body).first().map(|line| line.range.start);
    let within = body.start..answer.unwrap_or(body.end);
    let mut labels = blocks(document, &within).flat_map(|it| solution_labels(document, it));
    let unlabelled =
        || answer.map_or(body.end, |at| at.min(end_of_first_paragraph(document, body)));
    labels.find(|label| within.contains(label)).unwrap_or_else(unlabelled)
}

/// The first may have begun before the range, with a title that has only a line to itself.
fn blocks<'d>(
    document: &'d Document,
    range: &Range<usize>,
) -> impl Iterator<Item = &'d Block> + use<'d> {
    let (rest, end) =
        (&document.blocks[document.block_at(range.start).unwrap_or_default()..], range.end);
    rest.iter().take_while(move |block| block.range.start < end)
}

/// Where a line of a block opens with the label "Solution", or a box of that kind begins.
fn solution_labels(document: &Document, block: &Block) -> Vec<usize> {
    if matches!(&block.role, Role::Opening(kind) if kind.eq_ignore_ascii_case("solution")) {
        return vec![block.range.start];
    }
    let is_label = |line: &Range<usize>| {
        let text = document.text[line.clone()].trim_start_matches(|c: char| !c.is_alphanumeric());
        let Some((word, rest)) = text.split_at_checked("solution".len()) else { return false };
        let opens_block = line.start == block.range.start;
        let is_set_apart = || {
            let end = line.end - rest.len();
            let styles = &document.styles;
            let style = styles.get(styles.partition_point(|(range, _)| range.end < end));
            style.is_some_and(|(range, _)| range.start < end && range.end == end)
        };
        let rest = rest.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
        let is_title = matches!(block.role, Role::Heading(_)) || block.role.is_opening();
        word.eq_ignore_ascii_case("solution")
            && (opens_block || word.starts_with('S'))
            && (rest.trim().is_empty()
                || rest.starts_with(['.', ':', '—', '–'])
                || is_title
                || is_set_apart())
    };
    let is_prose = !matches!(block.role, Role::Code | Role::Cell { .. });
    document.lines(block).filter(|_| is_prose).filter(is_label).map(|line| line.start).collect()
}

/// A list, a table or a display that follows a paragraph is part of it.
fn end_of_first_paragraph(document: &Document, body: &Range<usize>) -> usize {
    let Range { start, end } = *body;
    let is_paragraph = |block: &&Block| {
        let own = block.range.start.max(start)..block.range.end.max(start);
        let is_display =
            document.inset_at(own.start).is_some_and(|inset| inset.range.end >= own.end);
        block.role == Role::Paragraph && !is_display && !document.words(&own).trim().is_empty()
    };
    blocks(document, body).filter(is_paragraph).nth(1).map_or(end, |second| second.range.start)
}

//! Which lines of a file are a puzzle's section, and where a new one goes.

use std::ops::Range;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::definitions::folded;
use super::outline::Outline;
use crate::check::{PARTS, Section, answer_lines, plain_words};
use crate::document::{Block, Document, FileId, Role, Span, starting_in};

/// Stretches of whole lines.
#[derive(Default)]
pub struct Parts {
    /// A puzzle's sections, with the definitions of the links and footnotes that only they use.
    pub taken: Vec<Span>,
    /// The definitions that both they and other text use.
    pub shared: Vec<Span>,
    /// Text that is under its heading, but after the end of its section.
    pub closing: Vec<Span>,
    /// What is taken from after an Answer line. Only the author can tell whether it is the puzzle's.
    pub afterwords: Vec<Span>,
}

/// The last heading with this title.
pub fn heading<'a>(document: &'a Document, title: &str) -> Option<&'a Block> {
    document.blocks.iter().rfind(|block| {
        matches!(block.role, Role::Heading(_))
            && plain_words(&document.words(&block.range)) == plain_words(title)
    })
}

/// Where the last Answer line in a stretch of the text starts and ends.
fn last_answer(document: &Document, within: &Range<usize>) -> Option<[usize; 2]> {
    let line =
        answer_lines::find(document).into_iter().rfind(|it| within.contains(&it.range.start))?;
    Some([line.range.start, last_before(document, line.range.end.min(within.end))?])
}

/// The last character that is printed before a place.
fn last_before(document: &Document, at: usize) -> Option<usize> {
    Some(document.text[..at].trim_end().char_indices().next_back()?.0)
}

/// Puts a section before the chapter's Reckoning or its table of answers, or else after the last one.
pub fn insertion(document: &Document, section: &str) -> (Range<usize>, String) {
    let (outline, text) = (Outline::new(document, FileId::ROOT), document.root().text());
    let before = |title: &str| {
        Some(outline.start(outline.line_printing(heading(document, title)?.range.start)?))
    };
    let after_the_last = || {
        let title = document.blocks.iter().rfind(|block| matches!(block.role, Role::Heading(_)))?;
        let body = title.range.end..document.text.len();
        last_answer(document, &body)?;
        let (lines, _) = lines(document, &outline, &title.range, &body)?;
        Some(lines.end + (lines.end..outline.len()).take_while(|&it| outline.is_blank(it)).count())
    };
    let line = before("The Reckoning").or_else(|| before("Answers")).or_else(after_the_last);
    let at = line.map(|line| outline.range(line..line).start);
    let at = at.or(text.rfind("\\end{document}")).unwrap_or(text.len());
    paragraphs_at(text, at, section)
}

/// Puts some text in at the start of a line, with a blank line on each side.
pub fn paragraphs_at(text: &str, at: usize, section: &str) -> (Range<usize>, String) {
    let newlines = text[text[..at].trim_end().len()..at].matches('\n').count();
    let above = "\n".repeat(if at == 0 { 0 } else { 2 - newlines.min(2) });
    let below = if at == text.len() { "\n" } else { "\n\n" };
    (at..at, format!("{above}{}{below}", section.trim_end().replace("\r\n", "\n")))
}

/// The lines of a section, and the first line of the next. They must hold all of the one, and
/// nothing of its neighbours.
fn lines(
    document: &Document,
    outline: &Outline,
    title: &Range<usize>,
    body: &Range<usize>,
) -> Option<(Range<usize>, usize)> {
    // A section that a marker starts has an empty title, at the end of the text before it.
    let line_from = |at: usize| {
        outline.line_printing(document.text.len() - document.text[at..].trim_start().len())
    };
    let first = line_from(title.start)?;
    let next = Some(body.end).filter(|&end| !document.text[end..].trim().is_empty());
    let next = next.and_then(line_from).filter(|&next| next >= first);
    let limit = next.map_or(outline.len(), |next| outline.start(next));
    let start = outline.start_of_wrapping(first, limit);
    let sure = match last_answer(document, body) {
        Some([from, to]) => outline.line_printing(from)?.max(outline.line_printing(to)?),
        None => first,
    };
    // A solution may be printed under the answer, and behind a rule.
    let blocks = starting_in(&document.blocks, body, |block| block.range.start);
    let is_part = |block: &&Block| {
        plain_words(&document.words(&block.range)).first().is_some_and(|it| PARTS.contains(&&**it))
    };
    let last_part =
        blocks.iter().rfind(is_part).and_then(|it| outline.line_printing(it.range.start));
    let sure = sure.max(last_part.unwrap_or(sure));
    // A footnote is printed at its mark, wherever it is defined.
    let is_defined = |line: usize| outline.definitions.iter().any(|it| it.lines.contains(&line));
    let sure = if is_defined(sure) { first } else { sure };
    let lines = start..outline.end(start, sure.max(first), limit);

    let before = last_before(document, title.start).and_then(|at| outline.line_printing(at));
    let is_shared = before.is_some_and(|line| lines.contains(&line) && !is_defined(line));
    let ends_here = last_before(document, body.end).and_then(|at| outline.line_printing(at));
    let is_whole = ends_here.is_some() || outline.has_break(lines.end..limit);
    let is_sound = is_whole && !is_shared && lines.end <= limit && !outline.cuts_a_group(&lines);
    is_sound.then_some((lines, limit))
}

/// The stretch of its file that a section takes, with the blank lines after it.
pub fn extent(document: &Document, section: &Section) -> Option<Range<usize>> {
    let outline = Outline::new(document, document.span(&section.title).file);
    let (lines, _) = lines(document, &outline, &section.title, &section.body)?;
    let blanks = (lines.end..outline.len()).take_while(|&line| outline.is_blank(line)).count();
    Some(outline.range(lines.start..lines.end + blanks))
}

pub fn of<'a>(
    document: &Document,
    sections: impl Iterator<Item = &'a Section<'a>>,
) -> Result<Parts> {
    let mut parts = Parts::default();
    let by_file = sections.into_group_map_by(|section| document.span(&section.title).file);
    for (file, sections) in by_file.into_iter().sorted_by_key(|(file, _)| *file) {
        let outline = Outline::new(document, file);
        let span = |lines: Range<usize>| file.span(outline.range(lines));
        let mut is_taken = vec![false; outline.len()];
        for section in sections {
            let found = lines(document, &outline, &section.title, &section.body);
            let (lines, limit) = found.with_context(|| {
                let line = outline.source.line_number(document.span(&section.title).range().start);
                format!(
                    "{}:{line}: this section shares a line or a group with other text, or spans files, so it must be moved by hand",
                    outline.source.name
                )
            })?;
            let left = (lines.end..limit).filter(|&line| outline.has_words(line)).minmax();
            parts.closing.extend(left.into_option().map(|(first, last)| span(first..last + 1)));
            let answer =
                last_answer(document, &section.body).and_then(|[_, to]| outline.line_printing(to));
            let after = answer.into_iter().flat_map(|answer| answer + 1..lines.end);
            let after = after.filter(|&line| outline.has_words(line)).minmax().into_option();
            parts.afterwords.extend(after.map(|(first, last)| span(first..last + 1)));
            is_taken[lines].fill(true);
        }
        let others = document.files.iter().enumerate().filter(|(i, _)| *i != file.index());
        let others = others.map(|(_, other)| other.text()).join("\n");
        parts.shared.extend(share_out(&outline, &others, &mut is_taken).into_iter().map(span));
        parts.taken.extend(stretches(&outline, &is_taken).into_iter().map(span));
    }
    Ok(parts)
}

/// Gives each definition to the text that uses it, and returns those that both sides use.
fn share_out(outline: &Outline, other_files: &str, is_taken: &mut [bool]) -> Vec<Range<usize>> {
    let text_of = |wanted: bool| {
        let is_defined =
            |line: &usize| outline.definitions.iter().any(|it| it.lines.contains(line));
        let lines =
            (0..outline.len()).filter(|line| is_taken[*line] == wanted && !is_defined(line));
        folded(&lines.map(|line| outline.text(line..line + 1)).join(""))
    };
    let (mut own, mut rest) = (text_of(true), text_of(false) + &folded(other_files));
    let mut shared = Vec::new();
    // A footnote may use a link, so the footnotes go first.
    for definition in outline.definitions.iter().sorted_by_key(|it| !it.label.starts_with("[^")) {
        let (label, lines) = (&definition.label, definition.lines.clone());
        let (is_own, is_others) = (own.contains(label), rest.contains(label));
        let goes = !is_others && (is_own || is_taken[lines.start]);
        is_taken[lines.clone()].fill(goes);
        let text = folded(outline.text(lines.clone()));
        if is_own || goes {
            own += &text;
        }
        if !goes {
            rest += &text;
            shared.extend(is_own.then_some(lines));
        }
    }
    shared
}

/// The runs of lines that are taken. Each takes the blank lines after it, if it leaves one before.
fn stretches(outline: &Outline, is_taken: &[bool]) -> Vec<Range<usize>> {
    let written = (0..outline.len()).filter(|&line| !outline.is_blank(line));
    let runs = written.chunk_by(|&line| is_taken[line]);
    let taken = runs.into_iter().filter(|(is_taken, _)| *is_taken);
    let runs = taken.filter_map(|(_, run)| run.minmax().into_option());
    runs.map(|(first, last)| {
        let is_apart = first == 0 || outline.is_blank(first - 1);
        let blanks =
            (last + 1..outline.len()).take_while(|&line| is_apart && outline.is_blank(line));
        first..last + 1 + blanks.count()
    })
    .collect()
}

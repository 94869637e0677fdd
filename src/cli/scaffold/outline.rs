//! Sorts the lines of a file by what they print, to tell where the text under a heading starts and
//! ends.
//!
//! Lines are counted from 0.

use std::ops::Range;

use itertools::Itertools;

use super::definitions::{self, Definition};
use super::groups;
use crate::check::markers::{self, Instruction};
use crate::document::{Content, Document, FileId, Markup, Role, Source, Span};

/// How a line opens that gives a name to the place where it stands.
const ANCHORS: [&str; 11] = [
    "<a ",
    "<span ",
    "<div id=",
    "[]{#",
    "\\label{",
    "\\index{",
    "\\phantomsection",
    "\\hypertarget{",
    "\\addcontentsline{",
    "\\pdfbookmark",
    "#metadata(",
];

/// What a line holds that draws a rule, breaks the page or starts the back of the book.
const BREAKS: [&str; 17] = [
    "<hr",
    "\\hrule",
    "\\rule{",
    "\\rule[",
    "\\vfill",
    "\\newpage",
    "\\clearpage",
    "\\cleardoublepage",
    "\\pagebreak",
    "\\appendix",
    "\\backmatter",
    "\\bibliography",
    "\\begin{thebibliography}",
    "line(",
    "#divider",
    "#horizontalrule",
    "#pagebreak(",
];

/// A line that prints one of these, and no words, is a break too.
const ORNAMENTS: &str = "*∗⁂⁎❦❧☙•◆◇♦✦✱❖§—";

/// The most that a line does, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Blank,
    /// It prints nothing where it stands, and is none of those below.
    Silent,
    Comment,
    Anchor,
    /// The marker that names a section's puzzle.
    Name,
    /// It prints only signs, or whatever an unknown command prints; or it marks the text before it.
    Faint,
    Ornament,
    Words,
}

pub struct Outline<'a> {
    document: &'a Document,
    file: FileId,
    pub source: &'a Source,
    kinds: Vec<Kind>,
    /// The first and last line of each stretch that cannot be cut.
    groups: Vec<(usize, usize)>,
    pub definitions: Vec<Definition>,
}

impl<'a> Outline<'a> {
    pub fn new(document: &'a Document, file: FileId) -> Self {
        let source = document.source(file);
        let kinds = source.text().lines().map(|line| match line.trim() {
            "" => Kind::Blank,
            line if is_anchor(line, source.markup) => Kind::Anchor,
            _ => Kind::Silent,
        });
        let (kinds, definitions) = (kinds.collect(), definitions::of(document, file));
        let mut outline = Self { document, file, source, kinds, groups: Vec::new(), definitions };
        let mut groups = groups::of(source).into_iter().map(|range| file.span(range)).collect_vec();
        groups.extend(document.insets.iter().map(|inset| inset.span));
        for comment in &document.comments {
            groups.push(comment.span);
            let is_alone = outline.lines_of(comment.span).all(|line| {
                let range = outline.range(line..line + 1);
                let before = source.text().get(range.start..comment.span.range().start);
                let after = source.text().get(comment.span.range().end..range.end);
                [before, after].into_iter().flatten().all(|text| text.trim().is_empty())
            });
            let is_marker = comment.item.to_lowercase().contains("verify:");
            if is_alone && !is_marker {
                outline.raise(comment.span, Kind::Comment);
            }
        }
        for marker in markers::read(document, &mut Vec::new()) {
            match &marker.item {
                Instruction::Puzzle(_) => outline.raise(marker.span, Kind::Name),
                Instruction::DecimalComma => {}
                Instruction::Pin(_)
                | Instruction::Grid(_)
                | Instruction::Excuse { .. }
                | Instruction::NotComputed { .. } => outline.raise(marker.span, Kind::Faint),
                Instruction::Table { end, .. } | Instruction::Passage { end, .. } => {
                    groups.push(marker.span.through(end.span));
                    outline.raise(end.span, Kind::Faint);
                }
            }
        }
        let is_code = |at| {
            document.block_at(at).is_some_and(|block| document.blocks[block].role == Role::Code)
        };
        for (at, c) in document.text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            let is_word = match document.inset_at(at).map(|inset| &inset.content) {
                Some(content) => !matches!(content, Content::Unknown),
                None => c.is_alphanumeric() || is_code(at),
            };
            let span = document.span(&(at..at + c.len_utf8()));
            let sign = if ORNAMENTS.contains(c) { Kind::Ornament } else { Kind::Faint };
            outline.raise(span, if is_word { Kind::Words } else { sign });
        }
        for line in outline.definitions.iter().flat_map(|definition| definition.lines.clone()) {
            outline.kinds[line] = outline.kinds[line].min(Kind::Silent);
        }
        let groups = groups.into_iter().map(|span| outline.lines_of(span));
        outline.groups = groups
            .filter(|lines| lines.len() > 1)
            .map(|lines| (lines.start, lines.end - 1))
            .collect();
        outline
    }

    fn raise(&mut self, span: Span, kind: Kind) {
        let lines = self.lines_of(span);
        self.kinds[lines].iter_mut().for_each(|old| *old = kind.max(*old));
    }

    /// None, if the span is in another file.
    fn lines_of(&self, span: Span) -> Range<usize> {
        if span.file != self.file {
            return 0..0;
        }
        let Range { start, end } = span.range();
        let after = self.source.line_number(end.saturating_sub(1).max(start)).min(self.len());
        (self.source.line_number(start) - 1).min(after)..after
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// The line that prints a place in the document's text, if this file does.
    pub fn line_printing(&self, at: usize) -> Option<usize> {
        self.lines_of(self.document.span(&(at..at + 1))).next()
    }

    /// The stretch of the file that some lines take, with the last one's newline.
    pub fn range(&self, lines: Range<usize>) -> Range<usize> {
        let start = |line: usize| self.source.line_start(line + 1);
        start(lines.start)..start(lines.end)
    }

    pub fn text(&self, lines: Range<usize>) -> &'a str {
        &self.source.text()[self.range(lines)]
    }

    pub fn is_blank(&self, line: usize) -> bool {
        self.kinds[line] == Kind::Blank
    }

    pub fn has_words(&self, line: usize) -> bool {
        self.kinds[line] == Kind::Words
    }

    /// Where the unbroken lines of these kinds start, that end just above a line.
    fn above(&self, line: usize, is_wanted: impl Fn(Kind) -> bool) -> usize {
        self.kinds[..line].iter().rposition(|kind| !is_wanted(*kind)).map_or(0, |other| other + 1)
    }

    /// The first line that goes with a title: its anchors, its marker, and the comments on top of them.
    pub fn start(&self, title: usize) -> usize {
        let mut start = title;
        loop {
            let end = self.above(start, |kind| kind == Kind::Blank);
            let first = self.above(end, |kind| (Kind::Comment..=Kind::Name).contains(&kind));
            let is_apart = first > 0 && self.is_blank(first - 1);
            // A label that follows text, or that stands alone, names what came before it.
            let names_title = |line: &usize| {
                let text = self.text(*line..line + 1).trim_start();
                let looks_back = ["\\label", "\\index"].iter().any(|it| text.starts_with(it));
                self.kinds[*line] == Kind::Name || self.kinds[*line] == Kind::Anchor && !looks_back
            };
            let next = match (first..end).find(names_title) {
                _ if is_apart && end == start => first,
                Some(_) if is_apart => first,
                Some(line) => line,
                None => start,
            };
            if next == start {
                return start;
            }
            start = next;
        }
    }

    /// The same, with any group that holds this section and no other text, such as an exercise.
    pub fn start_of_wrapping(&self, title: usize, limit: usize) -> usize {
        let start = self.start(title);
        let unprinted = self.above(start, |kind| kind < Kind::Faint)..start;
        let wraps = |(first, last): &&(usize, usize)| {
            unprinted.contains(first)
                && (title..limit).contains(last)
                && !self.text(*first..first + 1).contains("\\begin{document}")
        };
        self.groups
            .iter()
            .filter(wraps)
            .map(|(first, _)| self.start(*first))
            .fold(start, usize::min)
    }

    /// The line after the last that belongs under a title. `answer` is the last line that surely
    /// does, and the next title's first line is `limit`.
    pub fn end(&self, start: usize, answer: usize, limit: usize) -> usize {
        let is_enclosed = |line: usize| {
            let mut around =
                self.groups.iter().filter(|(first, last)| start <= *first && line <= *last);
            around.any(|&(first, _)| (first..line).any(|above| self.has_words(above)))
        };
        let closes_outer =
            |line: usize| self.groups.iter().any(|&(first, last)| first < start && line == last);
        let mut stop = (answer + 1..limit)
            .find(|&line| self.is_break(line) && !is_enclosed(line) || closes_outer(line))
            .unwrap_or(limit);
        // What holds a break, as `center` may hold a rule, stays with it.
        let holders = self.groups.iter().filter(|&&(first, last)| answer < first && stop <= last);
        stop = holders.map(|group| group.0).fold(stop, usize::min);
        // An unknown command on top of the next title is that title's.
        let on_top = self.above(limit, |kind| kind != Kind::Blank && kind != Kind::Words);
        if limit < self.len() && on_top > answer + 1 && self.is_blank(on_top - 1) {
            stop = stop.min(on_top);
        }

        let last = (answer..stop).rfind(|&line| self.kinds[line] >= Kind::Faint);
        let mut end = last.unwrap_or(answer) + 1;
        loop {
            let begun = self.groups.iter().filter(|(first, _)| (start..end).contains(first));
            let closed = begun.map(|(_, last)| last + 1).fold(end, usize::max);
            let is_remark =
                |line: &usize| matches!(self.kinds[*line], Kind::Comment | Kind::Anchor);
            let remarked = closed + (closed..stop).take_while(is_remark).count();
            // Remarks that touch the next title too could be either's.
            let touches_next = remarked == limit && limit < self.len() && !self.is_blank(limit - 1);
            match if touches_next { closed } else { remarked } {
                next if next == end => return end,
                next => end = next,
            }
        }
    }

    /// Whether taking these lines would cut a group in two.
    pub fn cuts_a_group(&self, lines: &Range<usize>) -> bool {
        self.groups.iter().any(|(first, last)| lines.contains(first) != lines.contains(last))
    }

    pub fn has_break(&self, mut lines: Range<usize>) -> bool {
        lines.any(|line| self.is_break(line))
    }

    fn is_break(&self, line: usize) -> bool {
        let text = self.text(line..line + 1).trim();
        let marks = text.chars().filter(|c| !c.is_whitespace()).collect_vec();
        let is_drawn = marks.len() >= 3 && marks.iter().all_equal() && "-*_".contains(marks[0]);
        let is_underline = marks.first() == Some(&'-') && self.has_words(line - 1);
        let is_command =
            BREAKS.iter().any(|it| text.contains(it)) || text.starts_with("#bibliography(");
        let is_text = self.has_words(line) || self.kinds[line] == Kind::Comment;
        !is_text && (is_command || self.kinds[line] == Kind::Ornament || is_drawn && !is_underline)
    }
}

fn is_anchor(line: &str, markup: Markup) -> bool {
    let is_label = markup == Markup::Typst && line.starts_with('<') && line.ends_with('>');
    let is_myst_target = line.starts_with('(') && line.ends_with(")=");
    is_label || is_myst_target || ANCHORS.iter().any(|anchor| line.starts_with(anchor))
}

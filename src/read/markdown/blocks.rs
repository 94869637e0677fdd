//! Goes through a text line by line, and finds its blocks.

use std::ops::Range;

use super::inline::Inline;
use super::leaves::{heading_text, prints_nothing};
use super::lines::{Container, Line, Shape, range_in};
use super::links::{self, Targets};
use super::lists::{self, Before};
use super::mark::{Kind, Mark, Wrap};
use super::{Dialect, pictures};
use crate::document::{Fault, Piece, Role};

const DEEPEST_NESTING: usize = 100;

pub struct Blocks<'a> {
    pub text: &'a str,
    pub inline: Inline<'a>,
    pub marks: Vec<Mark>,
    /// Outermost first.
    pub containers: Vec<Container>,
    /// How many tables the whole text stands in.
    pub depth: usize,
    /// The paragraph under way, as far as it has been read.
    paragraph: Option<Range<usize>>,
    too_deep: bool,
}

/// The marks of a file, or of a part of one.
pub fn marks(text: &str, dialect: Dialect) -> Vec<Mark> {
    let targets = Targets::of(text, dialect);
    let mut blocks = Blocks::new(Inline::new(text, dialect, &targets), 0);
    let body = blocks.front_matter();
    blocks.read(body)
}

impl<'a> Blocks<'a> {
    pub fn new(inline: Inline<'a>, depth: usize) -> Self {
        let (text, marks, containers) = (inline.text, Vec::new(), Vec::new());
        Self { text, inline, marks, containers, depth, paragraph: None, too_deep: false }
    }

    pub fn read(mut self, mut at: usize) -> Vec<Mark> {
        while let Some(line) = Line::at(self.text, at) {
            let (line, kept) = line.within(&self.containers);
            at = self.line(line, kept);
        }
        self.close(0);
        self.marks
    }

    /// Reads a line that stands in the first `kept` containers, and returns where to go on.
    fn line(&mut self, mut line: Line<'a>, mut kept: usize) -> usize {
        while !line.is_blank() {
            if let Some(next) = self.table(line, kept).or_else(|| self.code(line, kept)) {
                return next;
            }
            let Some(rest) = self.lead(line, kept) else {
                return self.leaf(line, kept).unwrap_or_else(|| self.prose(line, kept));
            };
            (line, kept) = (rest, self.containers.len());
        }
        self.close(kept);
        line.next
    }

    /// Reads what may open a line and leave the rest to be any block. It returns the rest.
    fn lead(&mut self, line: Line<'a>, kept: usize) -> Option<Line<'a>> {
        if self.paragraph.is_none()
            && let Some((comment, end)) = self.inline.comment(line.start)
        {
            self.close(kept);
            self.add(comment, line.start..end);
            let rest = match end.checked_sub(line.start).filter(|_| end <= line.end()) {
                Some(length) => line.after(length),
                None => Line::at(self.text, end).unwrap_or(Line { text: "", next: end, ..line }),
            };
            return Some(Line { indent: 0, ..rest });
        }
        if let Some(rest) = line.unquoted().filter(|_| !self.is_plain() || line.indent == 0) {
            self.make_room(line, kept)?;
            return Some(self.alert(rest).unwrap_or_else(|| {
                self.open(Shape::Quotation, true, None);
                rest
            }));
        }
        if let Some((label, rest)) = links::footnote(line.text) {
            self.make_room(line, kept)?;
            self.add(Kind::StartDefinition(label.to_owned()), line.range());
            self.open(Shape::Footnote(line.indent + 4), false, None);
            return Some(Line { indent: 0, ..line.after(line.text.len() - rest.len()) });
        }
        let marker = lists::marker(line, self.before(kept), self.inline.dialect)?;
        if line.is_rule() {
            return None;
        }
        self.make_room(line, kept)?;
        let rest = line.after(marker.len());
        let width = line.indent + marker.chars().count() + rest.indent.clamp(1, 4);
        self.open(Shape::Item(width), true, None);
        self.add(Kind::start(Role::Item(marker.trim_matches(':').into())), line.range());
        let is_task = ["[ ] ", "[x] ", "[X] "].iter().any(|tick| rest.text.starts_with(tick));
        Some(Line { indent: 0, ..rest.after(if is_task { "[ ]".len() } else { 0 }) })
    }

    fn before(&self, kept: usize) -> Before<'a> {
        let is_item = |container: &Container| matches!(container.shape, Shape::Item(_));
        match &self.paragraph {
            _ if self.containers.get(kept).is_some_and(is_item) => Before::Sibling,
            Some(paragraph) => Before::Prose {
                text: self.text[paragraph.clone()].rsplit('\n').next().unwrap_or_default(),
                in_item: self.containers.last().is_some_and(is_item),
            },
            None => Before::Nothing,
        }
    }

    /// Reads any block but a paragraph that starts on this line.
    fn leaf(&mut self, line: Line<'a>, kept: usize) -> Option<usize> {
        if let Some(level) = line.heading().filter(|_| !self.is_plain() || line.indent < 4) {
            self.close(kept);
            self.add(Kind::start(self.heading_role(level)), line.range());
            self.title(heading_text(line));
            return Some(line.next);
        }
        if let Some(next) = self.fence(line, kept) {
            return Some(next);
        }
        if self.is_plain() {
            return None;
        }
        let underline = ['=', '-'].into_iter().position(|sign| line.is_all(sign, 2));
        if let Some(level) = underline.filter(|_| kept == self.containers.len())
            && let Some(paragraph) = self.paragraph.take_if(|_| !line.text.contains(' '))
        {
            self.add(Kind::start(self.heading_role(level + 1)), paragraph.clone());
            self.marks.append(&mut self.inline.finish(paragraph));
            self.add(Kind::Piece(Piece::End), line.range());
            return Some(line.next);
        }
        if self.paragraph.is_none()
            && let Some(next) = self.later_settings(line)
        {
            self.close(kept);
            self.add(Kind::Settings, line.start..next);
            return Some(next);
        }
        if line.is_rule() || self.paragraph.is_none() && prints_nothing(line.text) {
            self.close(kept);
            return Some(line.next);
        }
        if let Some(comment) = line.text.strip_prefix("% ").filter(|_| self.paragraph.is_none()) {
            self.close(kept);
            self.add(Kind::Piece(Piece::Comment(comment.to_owned())), line.range());
            return Some(line.next);
        }
        self.admonition(line, kept).or_else(|| self.snippets(line, kept))
    }

    fn heading_role(&self, level: usize) -> Role {
        let callout = self.containers.last().and_then(|container| container.callout.clone());
        callout.map_or(Role::Heading(level as u8), Role::Opening)
    }

    /// Reads a slice of the text as all that there is of the block just started.
    pub fn title(&mut self, title: &str) {
        let range = range_in(self.text, title);
        self.marks.append(&mut self.inline.apart(range.clone()));
        self.add(Kind::Piece(Piece::End), range);
    }

    /// Reads indented code.
    fn code(&mut self, line: Line<'a>, kept: usize) -> Option<usize> {
        let is_layout =
            self.is_plain() || self.inline.open_elements > 0 || self.inline.hidden.is_some();
        if line.indent < 4 || is_layout || self.paragraph.is_some() || line.text.starts_with("<!--")
        {
            return None;
        }
        self.close(kept);
        let rest =
            self.lines_from(line.next).take_while(|line| line.indent >= 4 || line.is_blank());
        let lines: Vec<_> = std::iter::once(line).chain(rest).collect();
        self.show(&lines, 4);
        lines.last().map(|last| last.next)
    }

    /// Adds a block of code.
    pub fn show(&mut self, lines: &[Line], margin: usize) {
        let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return };
        self.add(Kind::start(Role::Code), first.range());
        for line in lines {
            let indent = " ".repeat(line.outdented(margin).indent);
            self.add(Kind::Print(indent), line.start..line.start);
            self.add(Kind::Text, line.range());
            self.add(Kind::Newline, line.end()..line.next);
        }
        self.add(Kind::Piece(Piece::End), last.range());
    }

    /// Starts a paragraph or goes on with one. A formula or a comment may take in further lines.
    pub fn prose(&mut self, line: Line<'a>, kept: usize) -> usize {
        let start = match &self.paragraph {
            Some(paragraph) => {
                self.inline.add(Kind::Newline, paragraph.end..line.start);
                paragraph.start
            }
            None => {
                self.close(kept);
                line.start
            }
        };
        let end = self.inline.line(line.start);
        self.paragraph = Some(start..end);
        Line::at(self.text, end).map_or(self.text.len(), |rest| rest.next)
    }

    /// The lines from a position on, for as long as they stand in all the containers.
    pub fn lines_from(&self, at: usize) -> impl Iterator<Item = Line<'a>> {
        self.lines_within(at, self.containers.len())
    }

    pub fn lines_within(&self, at: usize, kept: usize) -> impl Iterator<Item = Line<'a>> {
        std::iter::successors(Line::at(self.text, at), |line| Line::at(self.text, line.next))
            .map(move |line| line.within(&self.containers[..kept]))
            .map_while(move |(line, count)| (count == kept).then_some(line))
    }

    /// Closes all but `kept` containers, if there is then room for another.
    pub fn make_room(&mut self, line: Line, kept: usize) -> Option<()> {
        if self.depth + kept < DEEPEST_NESTING {
            self.close(kept);
            return Some(());
        }
        if !std::mem::replace(&mut self.too_deep, true) {
            let limit = format!("blocks are nested more than {DEEPEST_NESTING} deep");
            self.add(Kind::fault(Fault::Limit(limit)), line.range());
        }
        None
    }

    pub fn open(&mut self, shape: Shape, indents: bool, callout: Option<&str>) {
        let callout = callout.map(Box::from).or_else(|| self.containers.last()?.callout.clone());
        self.inline.quotations += usize::from(matches!(shape, Shape::Quotation));
        self.inline.items += usize::from(matches!(shape, Shape::Item(_)));
        self.containers.push(Container { shape, indents, is_hidden: false, callout });
        if indents {
            self.add(Kind::Piece(Piece::Indent), 0..0);
        }
    }

    /// Ends the paragraph under way, and all but the first `kept` containers.
    pub fn close(&mut self, kept: usize) {
        if let Some(paragraph) = self.paragraph.take() {
            let mut marks = self.inline.finish(paragraph.clone());
            pictures::caption_if_alone(&mut marks);
            self.marks.append(&mut marks);
            self.add(Kind::Gap, paragraph.end..paragraph.end);
        }
        while self.containers.len() > kept {
            if let Some(opener) = self.leave() {
                self.add(Kind::unclosed(&self.text[opener.clone()]), opener);
            }
        }
    }

    /// Leaves the innermost container, and returns its opener if that calls for a closer.
    pub fn leave(&mut self) -> Option<Range<usize>> {
        let container = self.containers.pop()?;
        if container.indents {
            self.add(Kind::Piece(Piece::Outdent), 0..0);
        }
        if container.is_hidden {
            self.add(Kind::Close(Wrap::Struck), 0..0);
        }
        match container.shape {
            Shape::Quotation => self.inline.quotations -= 1,
            Shape::Item(_) => self.inline.items -= 1,
            Shape::Admonition(_) => {}
            Shape::Footnote(_) => self.add(Kind::EndDefinition, 0..0),
            Shape::Fenced(opener) => return Some(opener),
        }
        None
    }

    pub fn add(&mut self, kind: Kind, range: Range<usize>) {
        self.marks.push(kind.at(range));
    }

    pub fn is_plain(&self) -> bool {
        self.inline.is_plain()
    }

    pub fn is_in_paragraph(&self) -> bool {
        self.paragraph.is_some()
    }
}

//! Hands evaluated content to the document's builder: blocks, styles, spaces, quotation marks and
//! the numbers of items.

use super::content::{Element, Inset, Mark, Marks};
use super::headings::Headings;
use crate::document::{
    Builder, Content, Labelling, Piece, Reference, Role, Space, Span, Style, Target,
};

/// A soft hyphen, a zero-width space and a word joiner only steer the breaking of lines.
const INVISIBLE: [char; 3] = ['\u{ad}', '\u{200b}', '\u{2060}'];

#[derive(Default)]
pub struct Printer {
    state: State,
    /// The parts that are open, each with the state outside it.
    open: Vec<(Element, State)>,
    /// The last character of the block under way.
    last: Option<char>,
    /// Whether a single and a double quotation are open.
    quoting: [bool; 2],
    /// The number of the item that has just ended.
    last_number: Option<i64>,
    pub headings: Headings,
    /// The numbered heading under way, and the one that has just ended.
    heading: Option<Target>,
    last_heading: Option<Target>,
}

#[derive(Clone, Copy, Default)]
struct State {
    style: Style,
    /// Inside a heading, a cell or the like, where a new block would end it too soon.
    is_one_block: bool,
    item_number: i64,
    /// How many it stands in.
    numbered_lists: usize,
}

impl Printer {
    pub fn print(&mut self, page: &mut Builder, marks: Marks) {
        for (mark, span) in marks {
            match mark {
                Mark::Text(text) => self.text(page, &text, span),
                Mark::Space(Space::Thin) => self.text(page, Space::Thin.text(), span),
                Mark::Space(_) => self.text(page, " ", span),
                Mark::Quote { double } => {
                    let quote = self.quote(double);
                    self.text(page, quote, span);
                }
                Mark::Formula { maths, display } => {
                    page.formula(maths, display, span);
                    self.printed('x');
                }
                Mark::Inset(inset, text) => self.inset(page, inset, text, span),
                Mark::Break | Mark::Apart if self.last.is_none() => {}
                Mark::Apart if self.state.is_one_block => {
                    self.inset(page, Inset::Unknown, " #… ".to_owned(), span);
                }
                Mark::Break | Mark::Apart => self.boundary(page, Piece::End, span),
                Mark::Open(part) => self.open(page, part, span),
                Mark::Close => self.close(page, span),
                Mark::Comment(text) => page.add(Piece::Comment(text), span),
                Mark::Label(name) => {
                    page.add(
                        Piece::Labelling(Labelling::Label(name, self.last_heading.take())),
                        span,
                    );
                }
                Mark::Included(marks) => self.print(page, marks),
            }
        }
    }

    fn text(&mut self, page: &mut Builder, text: &str, span: Span) {
        if matches!((self.last, text), (None | Some(' ' | '\n'), " ") | (None, "\n")) {
            return;
        }
        match text.contains(INVISIBLE) {
            true => page.text(&text.replace(INVISIBLE, ""), span),
            false => page.text(text, span),
        }
        if let Some(last) = text.chars().rfind(|c| !INVISIBLE.contains(c)) {
            self.printed(last);
        }
    }

    fn printed(&mut self, last: char) {
        (self.last, self.last_number, self.last_heading) = (Some(last), None, None);
    }

    fn inset(&mut self, page: &mut Builder, inset: Inset, text: String, span: Span) {
        let reference = match (&inset, text.strip_prefix('@')) {
            (Inset::Reference(Some(citing)), Some(label)) => {
                Some(Reference::Labels(vec![label.into()], *citing))
            }
            _ => None,
        };
        let content = match inset {
            Inset::Raised => Content::Raised,
            Inset::Lowered => Content::Lowered,
            Inset::Code => Content::Code,
            Inset::Reference(_) => Content::Reference,
            Inset::Picture(paths) => Content::Picture(paths),
            Inset::Unknown => Content::Unknown,
        };
        page.add(Piece::Inset(content, text), span);
        if let Some(reference) = reference {
            page.add(Piece::Labelling(Labelling::Reference(reference)), span);
        }
        self.printed('x');
    }

    fn quote(&mut self, double: bool) -> &'static str {
        let (index, last) = (usize::from(double), self.last.unwrap_or(' '));
        if last.is_numeric() && !self.quoting[index] {
            return ["′", "″"][index];
        }
        let opens = last.is_whitespace() || "([{‘“".contains(last);
        self.quoting[index] = opens;
        if opens { ["‘", "“"][index] } else { ["’", "”"][index] }
    }

    fn boundary(&mut self, page: &mut Builder, piece: Piece, span: Span) {
        if self.state.is_one_block {
            return self.text(page, "\n", span);
        }
        page.add(piece, span);
        (self.last, self.quoting) = (None, [false; 2]);
    }

    fn open(&mut self, page: &mut Builder, part: Element, span: Span) {
        let outside = self.state;
        match &part {
            Element::Strong => self.state.style.strong = true,
            Element::Emphasis => self.state.style.emphasis ^= true,
            Element::Block(role) => {
                self.boundary(page, Piece::Start(role.clone()), span);
                self.state.is_one_block = true;
            }
            Element::Heading(level, pattern) => {
                self.boundary(page, Piece::Start(Role::Heading(*level)), span);
                let number;
                (number, self.heading) =
                    pattern.as_ref().and_then(|it| self.headings.step(*level, it)).unzip();
                if let Some(number) = number.filter(|_| !outside.is_one_block) {
                    page.add(Piece::Labelling(Labelling::Number(number)), span);
                }
                self.state.is_one_block = true;
            }
            Element::Bulleted(bullet) => self.item(page, bullet, span),
            Element::Numbered(numbering) => {
                let next = self.last_number.map_or(numbering.start, |last| last.saturating_add(1));
                self.state.item_number = numbering.number.unwrap_or(next);
                self.state.numbered_lists += 1;
                self.item(
                    page,
                    &numbering.label(self.state.item_number, outside.numbered_lists),
                    span,
                );
            }
            Element::Indented => self.boundary(page, Piece::Indent, span),
            Element::Footnote => {
                page.add(Piece::StartFootnote, span);
                (self.state, self.last) = (State { is_one_block: true, ..State::default() }, None);
            }
        }
        if self.state.style != outside.style {
            page.add(Piece::Style(self.state.style), span);
        }
        self.open.push((part, outside));
    }

    fn item(&mut self, page: &mut Builder, label: &str, span: Span) {
        self.boundary(page, Piece::Indent, span);
        self.boundary(page, Piece::Start(Role::Item(label.into())), span);
        self.last_number = None;
    }

    fn close(&mut self, page: &mut Builder, span: Span) {
        let Some((part, outside)) = self.open.pop() else { return };
        let inside = std::mem::replace(&mut self.state, outside);
        self.last_heading = None;
        match part {
            Element::Strong | Element::Emphasis => page.add(Piece::Style(outside.style), span),
            // The next cell ends this one, and the table's own break ends the last.
            Element::Block(Role::Cell { .. }) => self.last = Some('\n'),
            Element::Block(_) => self.boundary(page, Piece::End, span),
            Element::Heading(..) => {
                self.boundary(page, Piece::End, span);
                self.last_heading = self.heading.take();
            }
            Element::Bulleted(_) | Element::Indented => {
                self.boundary(page, Piece::Outdent, span);
                self.last_number = None;
            }
            Element::Numbered(_) => {
                self.boundary(page, Piece::Outdent, span);
                self.last_number = Some(inside.item_number);
            }
            Element::Footnote => {
                page.add(Piece::EndFootnote, span);
                self.printed('†');
            }
        }
    }
}

//! Hands text to the builder, and holds back each space and block until something is printed in it.

use crate::document::{Builder, Content, Labelling, Maths, Piece, Role, Span, Style};

/// What parts two pieces of text. Of two that meet, the greater is printed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// A new line in the file, which is kept unless it falls inside a word or a number.
    Seam,
    Space,
    Line,
}

pub struct Printer<'p, 'l> {
    pub page: &'p mut Builder<'l>,
    /// A cell that is begun only if something is put in it.
    pub due: Option<Role>,
    /// Whether the block under way must go on, as a cell or a heading must.
    pub is_confined: bool,
    /// Comments and faults that wait for the formula that they are in.
    pub held: Option<Vec<(Piece, Span)>>,
    style: Style,
    /// Characters that stand side by side in the file, just as they are printed.
    run: String,
    run_span: Span,
    gap: Option<(Gap, Span)>,
    /// The last character of the block, if it has any.
    last: Option<char>,
    is_empty_item: bool,
}

impl<'p, 'l> Printer<'p, 'l> {
    pub fn new(page: &'p mut Builder<'l>) -> Self {
        Self {
            page,
            due: None,
            is_confined: false,
            held: None,
            style: Style::default(),
            run: String::new(),
            run_span: Span::default(),
            gap: None,
            last: None,
            is_empty_item: false,
        }
    }

    /// Prints a character that stands in the file.
    pub fn typed(&mut self, c: char, span: Span) {
        self.prepare(c);
        self.extend_run(c, span);
    }

    pub fn text(&mut self, text: &str, span: Span) {
        let Some(first) = text.chars().next() else { return };
        self.prepare(first);
        self.flush();
        self.page.text(text, span);
        self.last = text.chars().next_back();
    }

    pub fn inset(&mut self, content: Content, text: &str, span: Span) {
        self.prepare('†');
        self.add(Piece::Inset(content, text.to_owned()), span);
        self.last = Some('†');
    }

    pub fn formula(&mut self, maths: Vec<Maths>, display: bool, span: Span) {
        if !maths.is_empty() {
            self.prepare('$');
            self.flush();
            self.page.formula(maths, display, span);
            self.last = Some('$');
        }
        for (piece, span) in self.held.take().unwrap_or_default() {
            self.add(piece, span);
        }
    }

    pub fn gap(&mut self, gap: Gap, span: Span) {
        if self.last.is_some() && self.gap.is_none_or(|(before, _)| before < gap) {
            let follows_seam = matches!(self.gap, Some((Gap::Seam, _)));
            self.gap = Some((if follows_seam { Gap::Line } else { gap }, span));
        } else if gap == Gap::Seam && self.gap.is_some_and(|(before, _)| before == Gap::Space) {
            self.gap = Some((Gap::Line, span));
        }
    }

    pub fn unskip(&mut self) {
        self.gap = None;
    }

    /// Adds a comment or a fault.
    pub fn remark(&mut self, piece: Piece, span: Span) {
        if let Some(held) = &mut self.held {
            return held.push((piece, span));
        }
        if let Some((_, span)) = self.gap.take_if(|(gap, _)| *gap == Gap::Line) {
            self.extend_run('\n', span);
        }
        self.add(piece, span);
    }

    /// Starts or ends a block, or only a line where the block must go on.
    pub fn block(&mut self, piece: Piece, span: Span) {
        if self.is_confined {
            self.gap(Gap::Line, span);
        } else if !(self.is_empty_item && matches!(piece, Piece::End)) {
            self.force(piece, span);
        }
    }

    pub fn force(&mut self, piece: Piece, span: Span) {
        self.is_empty_item = matches!(piece, Piece::Start(Role::Item(_)));
        (self.gap, self.last) = (None, None);
        self.add(piece, span);
    }

    /// Numbers the block that has just been started, unless it became a mere line.
    pub fn number(&mut self, number: Option<String>, span: Span) {
        if let Some(number) = number.filter(|_| !self.is_confined) {
            self.page.add(Piece::Labelling(Labelling::Number(number)), span);
        }
    }

    pub fn start_footnote(&mut self, span: Span) {
        self.prepare('†');
        self.force(Piece::StartFootnote, span);
    }

    pub fn end_footnote(&mut self, span: Span) {
        self.force(Piece::EndFootnote, span);
        self.last = Some('†');
    }

    pub fn style(&self) -> Style {
        self.style
    }

    pub fn set_style(&mut self, style: Style, span: Span) {
        if style != self.style {
            // The space before a word takes no part in the word's style.
            if let Some((_, span)) = self.gap.take_if(|(gap, _)| *gap == Gap::Space) {
                self.extend_run(' ', span);
            }
            self.style = style;
            self.add(Piece::Style(style), span);
        }
    }

    pub fn start_what_is_due(&mut self, span: Span) {
        if let Some(role) = self.due.take() {
            self.force(Piece::Start(role), span);
        }
    }

    pub fn flush(&mut self) {
        if !self.run.is_empty() {
            self.page.text(&self.run, self.run_span);
            self.run.clear();
        }
    }

    fn add(&mut self, piece: Piece, span: Span) {
        self.flush();
        self.page.add(piece, span);
    }

    fn prepare(&mut self, next: char) {
        self.start_what_is_due(self.run_span);
        self.is_empty_item = false;
        let (Some((gap, span)), Some(last)) = (self.gap.take(), self.last) else { return };
        match gap {
            Gap::Seam if belong_together(last, next) => {}
            Gap::Space if last == ' ' || last == '\n' => {}
            Gap::Space => self.extend_run(' ', span),
            Gap::Seam | Gap::Line => self.extend_run('\n', span),
        }
    }

    fn extend_run(&mut self, c: char, span: Span) {
        let is_in_step = self.run_span.at_end() == Span { end: span.start, ..span }
            && span.range().len() == c.len_utf8()
            && self.run_span.range().len() == self.run.len();
        if is_in_step && !self.run.is_empty() {
            self.run_span.end = span.end;
        } else {
            self.flush();
            self.run_span = span;
        }
        self.run.push(c);
        self.last = Some(c);
    }
}

fn belong_together(last: char, next: char) -> bool {
    let joins = |c| ".,-’\u{2009}".contains(c);
    (last.is_alphanumeric() || joins(last)) && (next.is_ascii_digit() || next == '†' || joins(next))
        || last.is_alphanumeric() && next.is_alphabetic()
}

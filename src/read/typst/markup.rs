//! Evaluates Typst's markup: text, headings, lists, emphasis and raw text.

use std::mem::replace;

use typst_syntax::{SyntaxKind as K, ast};

use super::Reader;
use super::content::{self, Element, Inset, Mark, Marks};
use super::numbering::Numbering;
use super::tree::Node;
use super::value::Arguments;
use crate::document::{Citing, Role, Span};

impl Reader<'_, '_> {
    /// The content of a node's `Markup` children.
    pub(super) fn body(&mut self, parent: &Node) -> Marks {
        let mut marks = Vec::new();
        for markup in parent.children.iter().filter(|child| child.kind == K::Markup) {
            if parent.kind == K::TermItem && marks.is_empty() {
                marks = content::within(Element::Strong, self.markup(markup), markup.span);
                marks.extend(content::text(" ", markup.span.at_end()));
            } else {
                marks.extend(self.markup(markup));
            }
        }
        marks
    }

    fn markup(&mut self, markup: &Node) -> Marks {
        let mut marks = Vec::new();
        let settings = self.settings.clone();
        let read = self.descend(markup.span, |reader| {
            markup.children.iter().for_each(|node| reader.markup_node(node, &mut marks));
        });
        self.settings = settings;
        read.map_or_else(|| content::unknown("…", markup.span), |()| marks)
    }

    pub(super) fn markup_node(&mut self, node: &Node, marks: &mut Marks) {
        if self.calls > 0 && !self.spend(content::text_weight(node.text()), node.span) {
            return;
        }
        if let Some(mark) = mark(node) {
            return marks.push(mark);
        }
        match (node.kind, part(node)) {
            (_, Some(part)) => marks.extend(content::within(part, self.body(node), node.span)),
            (K::EnumItem, _) => {
                let marker = node.children.first().map_or("", Node::text);
                let mut list = Arguments::default();
                self.add_settings("enum", &mut list, node.span);
                let numbering = Numbering::new(&list).at(marker.trim_end_matches('.').parse().ok());
                marks.extend(content::within(
                    Element::Numbered(numbering),
                    self.body(node),
                    node.span,
                ));
            }
            (K::Heading, _) => {
                let level = node.children.first().map_or(1, |marker| marker.text().len());
                let level = level.try_into().unwrap_or(u8::MAX);
                let heading = self.heading(level, &mut Arguments::default(), node.span);
                marks.extend(content::within(heading, self.body(node), node.span));
            }
            (K::Label, _) => {
                marks.push((Mark::Label(node.text().trim_matches(['<', '>']).into()), node.span))
            }
            (K::Hash | K::Semicolon | K::Shebang, _) => {}
            // Emphasis that is never closed.
            (K::Strong | K::Emph, _) => {
                marks.extend(node.children.first().and_then(mark));
                marks.extend(self.body(node));
            }
            (K::Ref, _) => {
                let target = node.children.first().map_or("@", Node::text);
                let mut citing = Citing::CapitalKind;
                if let Some(supplement) = node.child(K::ContentBlock) {
                    citing = Citing::Number;
                    marks.extend(self.body(supplement));
                    marks.extend(content::text("\u{a0}", node.span));
                }
                marks.extend(content::inset(Inset::Reference(Some(citing)), target, node.span));
            }
            _ => {
                let is_code = !matches!(node.kind, K::Equation | K::Raw);
                let stands_alone = is_code && self.is_alone(node.span);
                let outside = replace(&mut self.stands_alone, stands_alone);
                marks.extend(self.evaluate(node).into_marks());
                self.stands_alone = outside;
            }
        }
    }

    /// Whether some code has its lines to itself, and is not there because a sentence was wrapped.
    fn is_alone(&self, code: Span) -> bool {
        let source = self.page.source(code.file);
        let (text, range) = (source.text(), code.range());
        let before = text[..range.start].trim_end_matches('#').trim_end_matches([' ', '\t']);
        let after = text[range.end..].trim_start_matches([' ', '\t', '\r', ';']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        let ends_line =
            after.is_empty() || ["\n", "<", "//", "/*"].iter().any(|end| after.starts_with(end));
        if !(starts_line && ends_line) {
            return false;
        }
        let above = before.lines().next_back().unwrap_or("").trim();
        above.is_empty()
            || above.starts_with(['=', '#', '/'])
            || above.ends_with(['.', '?', '!', ']', ')', '}', '>', '['])
            || text[range].contains('\n')
    }
}

/// The one mark that a leaf makes.
fn mark(node: &Node) -> Option<(Mark, Span)> {
    let mut span = node.span;
    let mark = match node.kind {
        K::Text => Mark::Text(node.text().to_owned()),
        K::Error if !node.text().is_empty() => Mark::Text(node.text().to_owned()),
        K::Space => {
            let newline = node.text().find('\n').map(|at| span.range().start + at);
            span = newline.map_or(span, |at| span.file.span(at..at + 1));
            Mark::Text(if newline.is_some() { "\n" } else { " " }.to_owned())
        }
        K::Linebreak => Mark::Text("\n".to_owned()),
        K::Parbreak => Mark::Break,
        K::Escape => Mark::Text(node.cast::<ast::Escape>()?.get().into()),
        K::Shorthand => Mark::Text(node.cast::<ast::Shorthand>()?.get().into()),
        K::SmartQuote => Mark::Quote { double: node.text() == "\"" },
        K::Link => Mark::Inset(Inset::Code, node.text().to_owned()),
        _ => return None,
    };
    Some((mark, span))
}

/// The part of the page that a node's body is set in.
fn part(node: &Node) -> Option<Element> {
    let marker = node.children.first()?;
    Some(match (node.kind, marker.kind) {
        (K::Strong, K::Star) => Element::Strong,
        (K::Emph, K::Underscore) => Element::Emphasis,
        (K::ListItem, _) => Element::Bulleted("•"),
        (K::TermItem, _) => Element::Bulleted(""),
        _ => return None,
    })
}

pub fn raw(node: &Node) -> Marks {
    let lines = || node.children.iter().filter(|child| child.kind == K::Text);
    let is_block = node.children.first().is_some_and(|fence| fence.text().len() >= 3)
        && node.children.iter().any(|child| child.text().contains('\n'));
    if !is_block {
        return content::inset(
            Inset::Code,
            itertools::join(lines().map(Node::text), " "),
            node.span,
        );
    }
    let marks = lines().flat_map(|line| {
        [(Mark::Text(line.text().into()), line.span), (Mark::Text("\n".into()), line.span.at_end())]
    });
    content::within(Element::Block(Role::Code), marks.collect(), node.span)
}

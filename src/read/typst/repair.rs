//! Finds an opener that is never closed, and hides it from the parser so that the rest can be read.

use std::ops::Range;

use itertools::Itertools;
use typst_syntax::SyntaxKind as K;

use super::parse::Stretch;
use super::symbols;
use super::tree::{Node, Note};

/// Each repair means parsing again. A file may have this many bytes of that, and twice its length.
const SPARE_BYTES: usize = 1 << 20;
const MOST_REPAIRS: usize = 50;

pub struct Repairs {
    /// The openers that are hidden, in what is still to be read.
    hidden: Vec<Range<usize>>,
    made: usize,
    bytes_left: usize,
    has_odd_dollars: bool,
}

impl Repairs {
    pub fn new(text: &str) -> Self {
        let bytes_left = SPARE_BYTES + 2 * text.len();
        Self { hidden: Vec::new(), made: 0, bytes_left, has_odd_dollars: has_odd_dollars(text) }
    }

    pub fn are_exhausted(&self) -> bool {
        self.made >= MOST_REPAIRS || self.bytes_left == 0
    }

    /// A range of the text, with something harmless of the same length for each hidden opener.
    pub fn applied(&self, text: &str, range: Range<usize>) -> String {
        let mut shown = text[range.clone()].to_owned();
        for opener in self.hidden.iter().filter(|it| range.start <= it.start && it.end <= range.end)
        {
            let filler = if &text[opener.clone()] == "$" { "%" } else { " " };
            let place = opener.start - range.start..opener.end - range.start;
            shown.replace_range(place, &filler.repeat(opener.len()));
        }
        shown
    }

    pub fn take_before(&mut self, end: usize) -> Vec<Range<usize>> {
        self.hidden.extract_if(.., |opener| opener.start < end).collect()
    }

    /// Whether a stretch must be parsed again. An inner opener leaves those round it open too, so
    /// only the innermost is hidden.
    pub fn mend(&mut self, stretch: &Stretch, text: &str, cost: usize) -> bool {
        let nodes = || stretch.nodes.iter().flat_map(Node::descendants);
        // Past its own depth the parser skips to a closing bracket, and there may be none.
        if nodes()
            .any(|node| node.is_too_deep() && text[node.span.range().end..].trim_start().is_empty())
        {
            self.bytes_left = 0;
            return true;
        }
        let equations = || nodes().filter(|node| node.kind == K::Equation);
        let stray = equations().find(|equation| self.is_stray(equation, text));
        let opener = stray
            .map(|equation| equation.span.range().start..equation.span.range().start + 1)
            .or_else(|| open_comment(stretch, text))
            .or_else(|| nodes().filter_map(|node| open_group(node, text)).last());
        let Some(opener) = opener else { return false };
        self.hidden.push(opener);
        self.made += 1;
        self.bytes_left = self.bytes_left.saturating_sub(cost);
        true
    }

    /// A stray `$` pairs with the next formula's opener, and turns all that follows inside out.
    fn is_stray(&self, equation: &Node, text: &str) -> bool {
        let Range { start, end } = equation.span.range();
        let inside = text[start + 1..end].trim_end_matches('$');
        let opens = |c: char| c.is_alphanumeric() || "(-#|".contains(c);
        let closer_opens =
            inside.ends_with([' ', '\n', '(', '[']) && text[end..].starts_with(opens);
        if inside.contains('\n') && has_blank_line(equation) {
            let starts_paragraph = equation.children.iter().rev().nth(1).is_some_and(is_blank_line)
                && text[end..].trim_start_matches(' ').starts_with(opens);
            let is_open = equation.children[0].kind == K::Error;
            return is_open || closer_opens || starts_paragraph || has_prose(equation);
        }
        let line = || text[start..text.ceil_char_boundary(start + 1000)].lines().next();
        self.has_odd_dollars
            && closer_opens
            && (!inside.starts_with(char::is_whitespace) || has_prose(equation))
            && line().is_some_and(has_odd_dollars)
    }
}

fn has_odd_dollars(text: &str) -> bool {
    (text.matches('$').count() - text.matches("\\$").count()) % 2 == 1
}

fn is_blank_line(node: &Node) -> bool {
    node.kind == K::Space && node.text().matches('\n').count() > 1
}

fn has_blank_line(equation: &Node) -> bool {
    equation.descendants().any(is_blank_line)
}

/// Whether three words run together, two of which mean nothing in maths.
fn has_prose(equation: &Node) -> bool {
    equation.descendants().filter(|node| node.kind == K::Math).any(|row| {
        row.parts().tuple_windows().any(|(a, b, c)| {
            let words = [a, b, c];
            words.iter().all(|word| word.kind == K::MathIdent)
                && words
                    .iter()
                    .filter(|word| symbols::shape(word.text(), word.span).is_none())
                    .count()
                    > 1
        })
    })
}

fn open_comment(stretch: &Stretch, text: &str) -> Option<Range<usize>> {
    let (_, span) = stretch.notes.iter().rfind(|(note, _)| matches!(note, Note::Comment(_)))?;
    let (start, comment) = (span.range().start, &text[span.range()]);
    let is_open = span.range().end == text.len()
        && comment.starts_with("/*")
        && !comment[2..].trim_end().ends_with("*/");
    is_open.then_some(start..start + 2)
}

/// Emphasis ends with its paragraph, and a call in maths with its formula, so those do no harm.
fn open_group(node: &Node, text: &str) -> Option<Range<usize>> {
    let start = node.span.range().start;
    if node.kind == K::Error {
        let ticks = node.text().bytes().take_while(|&byte| byte == b'`').count();
        let width = ticks.max(usize::from(node.text().starts_with('"')));
        return (width > 0 && node.span.range().end == text.len()).then_some(start..start + width);
    }
    let first = node.children.first().filter(|first| first.kind == K::Error)?;
    let is_group = !matches!(node.kind, K::MathArgs | K::Math | K::Markup | K::Code);
    (is_group && matches!(first.text(), "$" | "[" | "(" | "{")).then(|| first.span.range())
}

//! Counts headings and gives their numbers, as far as those are certain.

use std::rc::Rc;

use super::Reader;
use super::content::Element;
use super::tree::Node;
use super::value::{Arguments, Kind};
use crate::document::{Span, Target};
use crate::read::numerals::{COUNTERS, exact_numeral};

/// Each heading repeats the pattern, so a longer one is not followed.
const LONGEST_PATTERN: usize = 40;

#[derive(Default)]
pub struct Headings {
    counts: Vec<usize>,
    /// Whether code that is not run may have changed the count.
    pub is_lost: bool,
    /// Whether a show rule has handed the text to a function, which may number headings.
    has_template: bool,
}

impl Headings {
    /// Counts a heading, and gives its number as it is printed there and in a reference.
    pub fn step(&mut self, level: u8, pattern: &str) -> Option<(String, Target)> {
        self.counts.resize(level.into(), 0);
        *self.counts.last_mut()? += 1;
        let mut round: Vec<_> = pattern.split(COUNTERS).collect();
        let suffix = round.pop().filter(|_| !self.is_lost)?;
        let pieces: Vec<_> =
            round.into_iter().zip(pattern.chars().filter(|c| COUNTERS.contains(c))).collect();
        let (&(first, _), &(last, style)) = pieces.first().zip(pieces.last())?;
        let deeper = std::iter::repeat((if last.is_empty() { suffix } else { last }, style));
        let mut number = String::new();
        for ((before, style), count) in pieces.into_iter().chain(deeper).zip(&self.counts) {
            number = number + before + &exact_numeral(style, *count)?;
        }
        let target = Target { kind: "section".into(), number: number[first.len()..].into() };
        Some((number + suffix, target))
    }
}

impl Reader<'_, '_> {
    pub(super) fn heading(&mut self, level: u8, arguments: &mut Arguments, span: Span) -> Element {
        self.add_settings("heading", arguments, span);
        let headings = &mut self.printer.headings;
        let is_plain = |it: &str| it.len() <= LONGEST_PATTERN && it.is_ascii() && !it.contains('*');
        let (pattern, is_certain) = match arguments.get("numbering").map(|it| &it.kind) {
            Some(Kind::Str(pattern)) if is_plain(pattern) => {
                (Some(Rc::clone(pattern)), self.doubts == 0)
            }
            Some(Kind::None) => (None, true),
            Some(_) => (None, false),
            None => (None, !headings.has_template),
        };
        headings.is_lost |= !is_certain || arguments.get("offset").is_some();
        Element::Heading(level, pattern)
    }

    /// A show rule is not applied, so one that may bear on the count puts an end to it.
    pub(super) fn heed_show_rule(&mut self, rule: &Node) {
        let names = |word: &str| rule.descendants().any(|node| node.text() == word);
        let is_template = rule.parts().count() == 1;
        let mut set = Arguments::default();
        self.add_settings("heading", &mut set, rule.span);
        let headings = &mut self.printer.headings;
        headings.has_template |= is_template;
        headings.is_lost |= is_template && !set.named.is_empty()
            || names("heading")
                && (names("set") && (names("numbering") || names("offset")) || changes_count(rule));
    }
}

/// Whether some code may hold `counter(heading).update(…)` or the like.
pub fn changes_count(code: &Node) -> bool {
    code.descendants().any(|node| {
        let [counter, .., method] = &node.children[..] else { return false };
        matches!(method.text(), "update" | "step")
            && counter.descendants().any(|it| it.text() == "heading")
    })
}

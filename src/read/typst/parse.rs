//! Parses a file a stretch at a time, so that a long one is never in memory as one tree.

use std::ops::Range;
use std::sync::Arc;
use std::thread;

use typst_syntax::SyntaxKind as K;

use super::repair::Repairs;
use super::tree::{Grower, Node, Note};
use crate::document::{Fault, FileId, Source, Span};

/// How many bytes are parsed at once, unless one construct is longer.
const WINDOW: usize = 32 << 10;
/// The longest construct. Its tree takes some hundreds of times as much.
const MOST_MEBIBYTES: usize = 4;
const MOST_FAULTS: usize = 20;
/// Typst's parser recurses further than an ordinary stack allows. Only what is used is mapped.
const STACK: usize = 256 << 20;

/// Whole lines of a file's top level.
#[derive(Default)]
pub struct Stretch {
    pub nodes: Vec<Node>,
    /// In the order of the text.
    pub notes: Vec<(Note, Span)>,
}

pub struct Stretches {
    file: FileId,
    source: Arc<Source>,
    repairs: Repairs,
    at: usize,
    faults: usize,
    /// The end of the last paragraph with a fault. Others in it are likely to follow from that one.
    quiet_until: usize,
}

impl Iterator for Stretches {
    type Item = Stretch;

    fn next(&mut self) -> Option<Stretch> {
        if self.at == self.source.text().len() {
            return None;
        }
        let parsed = thread::scope(|scope| {
            let parser = thread::Builder::new().stack_size(STACK);
            parser.spawn_scoped(scope, || self.stretch()).ok()?.join().ok()
        });
        Some(parsed.unwrap_or_else(|| self.give_up("Typst's parser cannot go on from here".into())))
    }
}

impl Stretches {
    pub fn new(file: FileId, source: Arc<Source>) -> Self {
        let repairs = Repairs::new(source.text());
        Self { file, source, repairs, at: 0, faults: 0, quiet_until: 0 }
    }

    fn give_up(&mut self, limit: String) -> Stretch {
        let start = std::mem::replace(&mut self.at, self.source.text().len());
        let notes = vec![(Note::Fault(Fault::Limit(limit)), self.file.span(start..start))];
        Stretch { nodes: Vec::new(), notes }
    }

    fn stretch(&mut self) -> Stretch {
        let mut stretch = self.whole_constructs().unwrap_or_else(|| self.paragraphs());
        let repaired = self.repairs.take_before(self.at).into_iter().map(|opener| {
            let fault = Fault::Unclosed(self.source.text()[opener.clone()].to_owned());
            (Note::Fault(fault), self.file.span(opener))
        });
        stretch.notes.splice(..0, repaired);
        stretch.notes.sort_by_key(|(_, span)| span.start);
        stretch.notes.retain(|(note, span)| match note {
            Note::Fault(_) => self.is_worth_reporting(*span),
            Note::Comment(_) => true,
        });
        stretch
    }

    fn is_worth_reporting(&mut self, fault: Span) -> bool {
        let is_worth_reporting =
            self.faults < MOST_FAULTS && fault.range().start >= self.quiet_until;
        if is_worth_reporting {
            self.faults += 1;
            self.quiet_until = paragraph_end(self.source.text(), fault.range().start);
        }
        is_worth_reporting
    }

    /// Widens the window until something ends in it. Gives up if too much needs repair.
    fn whole_constructs(&mut self) -> Option<Stretch> {
        let source = Arc::clone(&self.source);
        let (text, mut width) = (source.text(), WINDOW);
        while !self.repairs.are_exhausted() {
            let window = self.at..text.ceil_char_boundary(self.at + width);
            let mut stretch = self.parse(window.clone());
            let is_last = window.end == text.len();
            // The window may have cut its last line short, or anything that reaches that line.
            let whole = match is_last {
                true => Some(stretch.nodes.len()),
                false => stretch
                    .nodes
                    .iter()
                    .rposition(|node| {
                        let end = node.span.range().end;
                        matches!(node.kind, K::Space | K::Parbreak)
                            && end < window.end
                            && node.text().ends_with('\n')
                            && !text[end..].starts_with('/')
                    })
                    .map(|last| last + 1),
            };
            let Some(whole) = whole else {
                if width >= MOST_MEBIBYTES << 20 {
                    let limit = format!(
                        "one table, block or call is longer than {MOST_MEBIBYTES} MiB, so its file is read no further"
                    );
                    return Some(self.give_up(limit));
                }
                width *= 2;
                continue;
            };
            stretch.nodes.truncate(whole);
            let end = stretch.nodes.last().filter(|_| !is_last);
            let end = end.map_or(text.len(), |last| last.span.range().end);
            stretch.notes.retain(|(_, span)| is_last || span.range().start < end);
            if !self.repairs.mend(&stretch, text, window.len()) {
                self.at = end;
                return Some(stretch);
            }
        }
        None
    }

    /// Parses each paragraph apart, so that nothing left open can reach the next.
    fn paragraphs(&mut self) -> Stretch {
        let (mut stretch, text) = (Stretch::default(), self.source.text());
        let enough = text.len().min(self.at + WINDOW);
        while self.at < enough {
            let end = paragraph_end(text, self.at);
            let Stretch { nodes, notes } = self.parse(self.at..end);
            stretch.nodes.extend(nodes);
            stretch.notes.extend(notes);
            self.at = end;
        }
        stretch
    }

    fn parse(&self, range: Range<usize>) -> Stretch {
        let text = self.source.text();
        let root = typst_syntax::parse(&self.repairs.applied(text, range.clone()));
        let mut grower = Grower { file: self.file, text, notes: Vec::new() };
        let nodes = grower.children(&root, range.start, 0);
        // A chain such as `1+1+1…` nests without limit, and dropping it whole would recurse.
        let mut doomed = vec![root];
        while let Some(node) = doomed.pop() {
            doomed.extend(node.children().filter(|child| child.children().len() > 0).cloned());
        }
        Stretch { nodes, notes: grower.notes }
    }
}

/// The position after the next blank line.
fn paragraph_end(text: &str, start: usize) -> usize {
    let mut end = start;
    for (index, line) in text[start..].split_inclusive('\n').enumerate() {
        end += line.len();
        if index > 0 && line.trim().is_empty() {
            break;
        }
    }
    end
}

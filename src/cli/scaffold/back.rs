//! Keeps the solutions at the back of a book in the order of their questions, and under the right
//! numbers, when a puzzle is added, moved or removed.
//!
//! The book is read again as each change would leave it, so its own rules decide every number.

use std::sync::Arc;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::layout::{self, Printed};
use super::replacement::Replacement;
use super::{headings, sections};
use crate::check::{Manuscript, plain_words};
use crate::cli::checkout::Checkout;
use crate::document::{Role, Source};
use crate::puzzles::{Book, Entry};

/// The back of a book, before any change.
pub struct Back<'a> {
    checkout: &'a Checkout,
    manuscripts: &'a [Manuscript<'a>],
    all: Vec<Printed<'a>>,
}

/// Where a solution can go.
pub struct Slot<'a> {
    pub source: &'a Arc<Source>,
    pub at: usize,
    pub neighbour: Option<Printed<'a>>,
}

impl Slot<'_> {
    pub fn filled(&self, text: &str) -> Replacement {
        let (range, text) = sections::paragraphs_at(self.source.text(), self.at, text);
        Replacement::new(self.source, range, text)
    }
}

impl<'a> Back<'a> {
    pub fn of(checkout: &'a Checkout, manuscripts: &'a [Manuscript<'a>]) -> Self {
        Self { checkout, manuscripts, all: layout::sections(manuscripts) }
    }

    fn sections(&self) -> impl Iterator<Item = &Printed<'a>> {
        self.all.iter().filter(|it| it.is_at_back)
    }

    /// The file in which the solutions start, if the book has any at the back or a heading for them.
    pub fn file(&self) -> Option<&'a Arc<Source>> {
        let first = self.sections().find(|it| it.is_answered());
        first.map(Printed::source).or_else(|| Some(self.under_empty_heading()?.source))
    }

    /// The place under a heading "Solutions" that has none yet.
    fn under_empty_heading(&self) -> Option<Slot<'a>> {
        self.manuscripts.iter().rev().find_map(|manuscript| {
            let document = &manuscript.document;
            let heading = document.blocks.iter().rfind(|block| {
                matches!(block.role, Role::Heading(_))
                    && plain_words(&document.words(&block.range)) == ["solutions"]
            })?;
            let (span, end) = (document.span(&heading.range), heading.range.end);
            let is_near = |it: &crate::check::Section| it.body.end > end;
            if manuscript.sections.iter().any(is_near) {
                return None;
            }
            let source = &document.files[span.file.index()];
            let mut later = document.blocks.iter().filter(|block| block.range.start > end);
            let is_last = later.all(|block| {
                document.span(&block.range).file != span.file || block.role == Role::Paragraph
            });
            let at = match is_last && !source.text().contains("\\end{document}") {
                true => source.text().len(),
                false => source.line_start(source.line_number(span.range().end) + 1),
            };
            Some(Slot { source, at, neighbour: None })
        })
    }

    /// Beside the solution of the nearest puzzle in the `new` book, and of the same chapter if it can be.
    pub fn slot(&self, new: &Book, entry: &Entry) -> Option<Slot<'a>> {
        let place = new.entries().position(|it| it == entry)?;
        let solved = new.entries().enumerate().filter_map(|(i, other)| {
            let own = self.sections().find(|it| it.section.entry == other && it.is_answered())?;
            Some((i, *own))
        });
        let nearest = solved.min_by_key(|(i, it)| {
            (it.section.entry.chapter != entry.chapter, *i > place, i.abs_diff(place))
        });
        let Some((i, neighbour)) = nearest else { return self.under_empty_heading() };
        let extent = sections::extent(neighbour.document(), neighbour.section)?;
        let at = if i < place { extent.end } else { extent.start };
        Some(Slot { source: neighbour.source(), at, neighbour: Some(neighbour) })
    }

    /// The changes that the headings need in the `new` book: its numbers, and a marker where a title
    /// has come to be shared. `became` says what each puzzle is there, if it still is.
    pub fn headings_for(
        &self,
        new: &Book,
        became: &impl Fn(&Entry) -> Option<Entry>,
    ) -> Vec<Replacement> {
        let mut changes = Vec::new();
        for printed in self.sections() {
            let (section, source) = (printed.section, printed.source());
            let entry = became(section.entry).and_then(|it| new.entries().find(|new| **new == it));
            let Some(entry) = entry else { continue };
            let number = entry.shown_number().filter(|it| Some(it) != section.number.as_ref());
            if let Some((number, place)) = number.zip(headings::typed_number(printed)) {
                changes.push(Replacement::new(source, place, number));
            }
            let title = plain_words(&printed.document().words(&section.title));
            if !section.marked
                && is_title_shared(new, entry)
                && title.ends_with(&plain_words(entry.title))
            {
                let at = headings::line(printed).start;
                changes.push(Replacement::new(
                    source,
                    at..at,
                    headings::marker(source.markup, entry),
                ));
            }
        }
        changes
    }

    /// An error, unless the changes leave each puzzle its own question and solution, under its own
    /// number. An `added` puzzle must have one of each.
    pub fn confirm(
        &self,
        new: &Book,
        changes: &[Replacement],
        became: &impl Fn(&Entry) -> Option<Entry>,
        added: Option<&Entry>,
    ) -> Result<()> {
        if self.sections().next().is_none() && added.is_none() {
            return Ok(());
        }
        let (book, documents) = layout::after(self.checkout, new, changes)?;
        let manuscripts = layout::manuscripts(&book, documents);
        let after = layout::sections(&manuscripts);
        let shape = |all: &[Printed], entry: &Entry| {
            let own = all.iter().filter(|it| it.section.entry == entry);
            own.map(|it| (it.is_answered(), numbers_agree(it))).collect_vec()
        };
        for printed in self.all.iter().rev() {
            let old = printed.section.entry;
            if became(old).is_some_and(|new| shape(&self.all, old) != shape(&after, &new)) {
                let (file, line) = printed.manuscript.line_of(&printed.section.title);
                bail!(
                    "{file}:{line}: nothing was changed, since this section of {} would be left out, misplaced or misnumbered; move the text by hand first",
                    old.id()
                );
            }
        }
        if let Some(entry) = added.filter(|it| shape(&after, it) != [(false, true), (true, true)]) {
            bail!("the book would not print the question of {} and then its solution", entry.id());
        }
        Ok(())
    }
}

/// Whether a section at the back has its puzzle's number, or none.
fn numbers_agree(printed: &Printed) -> bool {
    let number = &printed.section.number;
    !printed.is_at_back || number.is_none() || *number == printed.section.entry.shown_number()
}

pub fn is_title_shared(book: &Book, entry: &Entry) -> bool {
    book.entries().any(|it| it != entry && plain_words(it.title) == plain_words(entry.title))
}

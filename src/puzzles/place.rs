//! Gives a book's puzzles the order and the numbers that its manuscripts print them with.

use std::path::PathBuf;

use super::{Book, Entry};
use crate::document::Source;

/// Where a puzzle is printed.
#[derive(Clone)]
pub struct Place {
    /// How many puzzles come before it.
    pub order: usize,
    pub number: Option<String>,
}

impl Book {
    /// The book as these files print it. `places` has each puzzle's id and number, in reading order.
    pub(crate) fn printed_in(
        &self,
        files: Vec<PathBuf>,
        places: &[(String, Option<String>)],
    ) -> Self {
        let mut book = self.clone();
        book.files = files;
        for entry in book.entries_mut() {
            let id = entry.id();
            let order = places.iter().position(|(printed, _)| *printed == id);
            entry.place = order.map(|order| Place { order, number: places[order].1.clone() });
        }
        book
    }

    /// The book as its programs list it and number it.
    pub(crate) fn as_listed(&self) -> Self {
        self.printed_in(Vec::new(), &[])
    }

    /// Whether a file is part of the book, and not some other manuscript.
    pub(crate) fn prints(&self, file: &Source) -> bool {
        self.files.contains(&file.identity)
    }

    pub(super) fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.chapters.iter_mut().flat_map(|chapter| &mut chapter.entries)
    }
}

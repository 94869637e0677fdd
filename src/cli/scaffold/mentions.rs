//! Finds where the manuscripts name a puzzle, so that it can be renamed: in markers, in links to
//! its figures, and in its values' macros.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::belongings::Belongings;
use super::replacement::Replacement;
use crate::document::{Content, Source};
use crate::publish::figure_name;
use crate::puzzles::value_names;
use crate::puzzles::{Book, Entry};
use crate::stamp::{self, Author};

impl Belongings<'_> {
    /// Each mention, with what it would be if the puzzle were `called` something else.
    pub fn mentions(&self, book: &Book, called: &Entry) -> Vec<Replacement> {
        let entry = self.entry;
        let figures = book.solved(entry).report.figures.iter();
        let figures = figures
            .map(|(name, _)| (figure_stem(entry, name), figure_stem(called, name)))
            .collect_vec();
        let [old, new] = [entry, called].map(|called| value_names(book, entry, called));
        let values = old.into_iter().zip(new).collect_vec();

        let mut mentions = Vec::new();
        for document in self.manuscripts.iter().map(|manuscript| &manuscript.document) {
            for comment in &document.comments {
                let Some((keyword, name)) = puzzle_in_marker(&comment.item) else { continue };
                if book.find(name).is_ok_and(|named| named == entry) {
                    let (source, span) =
                        (&document.files[comment.span.file.index()], comment.span.range());
                    let after = |from: usize, word: &str| {
                        from + source.text()[from..span.end]
                            .find(word)
                            .map_or(0, |at| at + word.len())
                    };
                    let start = after(span.start, keyword);
                    mentions.extend(whole_words(
                        source,
                        start..after(start, name),
                        name,
                        &called.id(),
                    ));
                }
            }
            let pictures =
                document.insets.iter().filter(|inset| matches!(inset.content, Content::Picture(_)));
            for (picture, (old, new)) in pictures.cartesian_product(&figures) {
                let source = &document.files[picture.span.file.index()];
                mentions.extend(whole_words(source, picture.span.range(), old, new));
            }
            let written = document
                .files
                .iter()
                .filter(|source| stamp::author(source.text()) == Author::Other);
            for (source, (old, new)) in written.cartesian_product(&values) {
                mentions.extend(whole_words(source, 0..source.text().len(), old, new));
            }
        }
        mentions
    }
}

/// The part of a figure's path that every link to it has.
fn figure_stem(entry: &Entry, name: &str) -> String {
    figure_name(entry, name).trim_start_matches("chapters/").trim_end_matches(".svg").to_owned()
}

/// The keyword and the puzzle's name in `verify: puzzle NAME` or `verify: table NAME: TABLE`.
fn puzzle_in_marker(comment: &str) -> Option<(&str, &str)> {
    let words = comment.split(|c: char| c.is_whitespace() || c == ':');
    match words.filter(|word| !word.is_empty()).collect_vec()[..] {
        ["verify", keyword @ "puzzle", name, ..] | ["verify", keyword @ "table", name, _, ..] => {
            Some((keyword, name))
        }
        _ => None,
    }
}

/// Replaces a name wherever it stands whole in some stretch of a file.
fn whole_words(
    source: &Arc<Source>,
    within: Range<usize>,
    old: &str,
    new: &str,
) -> Vec<Replacement> {
    let text = &source.text()[within.clone()];
    let is_part = |c: char| c.is_alphanumeric() || c == '-';
    let is_whole = |at: &usize| {
        !text[..*at].ends_with(is_part) && !text[at + old.len()..].starts_with(is_part)
    };
    let starts =
        text.match_indices(old).map(|(at, _)| at).filter(is_whole).map(|at| within.start + at);
    starts.map(|start| Replacement::new(source, start..start + old.len(), new)).collect()
}

//! The one way into the checker: files and reports in, a review out.
//!
//! Files come through a loader and reports through a function, so nothing here touches a disk or
//! a terminal.

mod chapters;
mod printed;
mod roots;

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use itertools::Itertools;

use chapters::Asked;
pub use roots::{Loaded, Root};

use crate::check::ledger::Ledgers;
use crate::check::{self, Manuscript, Problem, Review, Scope};
use crate::document::{Content, Document, FileId, Loader, Placed, tidy};
use crate::publish::{fence_problems, misprints};
use crate::puzzles::{Book, Chapter, Entry, Reports};

pub struct Checker<'a, 'f> {
    pub book: &'a Book,
    pub loader: &'f dyn Loader,
    /// It is given the puzzles that have sections. The book keeps each report, and solves any
    /// others that a table needs.
    pub reports: fn(&'a Book, &[&'a Entry]) -> Reports<'a>,
    /// With none, the sections are held to no ledger.
    pub ledgers: Option<&'f Ledgers>,
    pub scope: Scope<'a>,
}

impl<'a, 'f> Checker<'a, 'f> {
    /// A lenient check, with no ledgers, that solves each puzzle as it is needed.
    pub fn new(book: &'a Book, loader: &'f dyn Loader) -> Self {
        Self { book, loader, reports: Book::reports, ledgers: None, scope: Scope::default() }
    }

    /// Reads each root with all that it includes. One that cannot be read does not stop the others.
    pub fn review(&self, roots: impl IntoIterator<Item = Root>) -> Review<'a> {
        if self.scope.whole_book {
            return self.review_book(Loaded::read(roots, self.loader));
        }
        let (loaded, asked) = chapters::read(roots, self.loader);
        self.review_asked(loaded, &asked)
    }

    /// The same for a whole book that has been read.
    pub fn review_book(&self, loaded: Loaded) -> Review<'a> {
        let asked = self.scope.file.map(|file| Asked::within(&loaded.contents, file));
        self.review_asked(loaded, &asked.unwrap_or_default())
    }

    fn review_asked(&self, Loaded { contents, unreadable }: Loaded, asked: &Asked) -> Review<'a> {
        let Self { book, loader, scope, ledgers, .. } = *self;
        let mut manuscripts =
            contents.into_iter().map(|document| self.manuscript(document)).collect_vec();
        let mut left_out = self.take_other_chapters(&mut manuscripts);
        let books = manuscripts
            .iter()
            .map(|it| &it.document)
            .filter(|it| asked.is_only_context(it))
            .collect_vec();
        let why = "only the chapters that were named are checked";
        left_out
            .extend(books.iter().map(|it| (format!("The rest of {}", it.root().name), why.into())));
        let has_context = !books.is_empty();
        if let Some(only) = scope.puzzles {
            manuscripts.retain(|it| it.puzzles().iter().any(|entry| only.contains(entry)));
        }
        let mut puzzles = scope.puzzles(book, &manuscripts);
        if has_context {
            let involved = manuscripts.iter().flat_map(|it| asked.puzzles(it)).collect_vec();
            puzzles.retain(|entry| involved.contains(entry));
        }
        manuscripts
            .iter_mut()
            .for_each(|it| it.passed_over = self.passed_over(it, asked, &puzzles));
        let reports = (self.reports)(book, if scope.only_sums { &[] } else { &puzzles });
        let (mut files, accounts) = check::check(manuscripts, &reports, ledgers, !scope.whole_book);
        for file in &mut files {
            // A few puzzles do not wait for all the others in a table.
            if scope.puzzles.is_none() && !scope.only_sums {
                file.findings.problems.extend(fence_problems(book, &file.manuscript, loader));
                file.findings.misprints =
                    misprints(book, &file.manuscript, &file.findings.problems);
            }
            if scope.whole_book {
                file.findings.problems.extend(missing_pictures(&file.manuscript.document, loader));
            }
            asked.narrow(file);
        }
        let unreadable = unreadable.into_iter().map(|(name, error)| (name, format!("{error:#}")));
        let mut review = Review::new((files, accounts), reports, scope);
        (review.left_out, review.unreadable) = (left_out, unreadable.collect());
        ledgers.into_iter().for_each(|ledgers| review.note_missing_ledgers(ledgers));
        if scope.only_sums {
            review.keep_only_sums();
        }
        review
    }

    fn manuscript(&self, document: Document) -> Manuscript<'a> {
        let mut manuscript = Manuscript::new(document, self.book, self.scope.chapter);
        manuscript.comma_files.extend(self.scope.decimal_comma.then_some(FileId::ROOT));
        manuscript
    }

    /// The parts of the book that are of no concern to the puzzles, the chapter or the file asked for.
    fn passed_over(
        &self,
        manuscript: &Manuscript,
        asked: &Asked,
        wanted: &[&Entry],
    ) -> Vec<Range<usize>> {
        let (Scope { puzzles, chapter, file, whole_book, .. }, document) =
            (self.scope, &manuscript.document);
        if !whole_book || puzzles.is_none() && chapter.is_none() && file.is_none() {
            return Vec::new();
        }
        let (covers, wanted) =
            (asked.covers(document), wanted.iter().copied().collect::<HashSet<_>>());
        let others =
            self.book.chapters.iter().filter(|it| chapter.is_some_and(|own| own != it.name));
        let others = others.map(Chapter::path).collect_vec();
        let is_wanted = |at: usize| match manuscript.puzzle_at(at) {
            Some(entry) => wanted.contains(entry),
            None => {
                let span = document.span(&(at..at));
                let mut files = document.lineage(span.file);
                puzzles.is_none()
                    && covers(span)
                    && !files.any(|it| others.contains(&tidy(&document.source(it).path)))
            }
        };
        let ends = document.blocks.iter().skip(1).map(|block| block.range.start);
        let blocks = document.blocks.iter().zip(ends.chain([usize::MAX]));
        // A title may stand on a later line of a block.
        let unwanted = blocks.filter(|(block, _)| {
            let Range { start, end } = block.range;
            !is_wanted(start) && !is_wanted(end.saturating_sub(1).max(start))
        });
        unwanted.map(|(block, end)| block.range.start..end).collect()
    }

    /// Takes out the book's manuscripts that have no part in the chapter that was asked for, and
    /// gives the name of each with that reason.
    fn take_other_chapters(&self, manuscripts: &mut Vec<Manuscript>) -> Vec<(String, String)> {
        let name = self.scope.chapter.filter(|_| self.scope.whole_book);
        let Some(chapter) = name.and_then(|name| self.book.chapter(name).ok()) else {
            return Vec::new();
        };
        let file = chapter.path();
        let others = manuscripts.extract_if(.., |manuscript| {
            manuscript.document.files.iter().all(|source| source.path != file)
                && manuscript.puzzles().iter().all(|entry| entry.chapter != chapter.name)
        });
        let why = format!("only the chapter {} was asked for", chapter.name);
        others.map(|other| (other.document.root().name.clone(), why.clone())).collect()
    }
}

pub fn missing_pictures<'a>(
    document: &'a Document,
    loader: &'a dyn Loader,
) -> impl Iterator<Item = Placed<Problem>> {
    // LaTeX may name the PDF that is to be made from a figure.
    let is_missing = |path: &Path| {
        let is_made = path.extension().is_some_and(|end| end == "pdf")
            && !loader.lacks(&path.with_extension("svg"));
        !is_made && loader.lacks(path)
    };
    document.insets.iter().filter_map(move |inset| match &inset.content {
        Content::Picture(paths)
            if !paths.is_empty() && paths.iter().all(|path| is_missing(path)) =>
        {
            let item = Problem::MissingPicture(document.text[inset.range.clone()].to_owned());
            Some(Placed { range: inset.range.clone(), span: inset.span, item })
        }
        _ => None,
    })
}

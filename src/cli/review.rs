//! From documents to a review: solving what they need, and asking the disk what checking may not.

use std::path::Path;

use itertools::Itertools;

use super::manuscripts::{Disk, Shelf};
use crate::check::ledger::Ledgers;
use crate::check::{self, Manuscript, Problem, Review, Scope};
use crate::document::{Content, Document, FileId, Placed};
use crate::publish::fence_problems;
use crate::puzzles::Book;

/// A file that could not be read does not stop the others. Pictures are looked for on `disk`.
pub fn of<'a>(
    book: &'a Book,
    shelf: Shelf,
    scope: Scope<'a>,
    ledgers: Option<&Ledgers>,
    disk: Option<&Disk>,
) -> Review<'a> {
    let mut manuscripts = shelf
        .contents
        .into_iter()
        .map(|document| Manuscript::new(document, book, scope.chapter))
        .collect_vec();
    for manuscript in manuscripts.iter_mut().filter(|_| scope.decimal_comma) {
        manuscript.comma_files.insert(FileId::ROOT);
    }
    let mut left_out = Vec::new();
    if let Some(chapter) =
        scope.chapter.filter(|_| scope.whole_book).and_then(|name| book.chapter(name).ok())
    {
        let file = Path::new("chapters").join(chapter.file);
        let others = manuscripts.extract_if(.., |manuscript| {
            manuscript.document.files.iter().all(|source| source.path != file)
                && manuscript.puzzles().iter().all(|entry| entry.chapter != chapter.name)
        });
        let why = format!("only the chapter {} was asked for", chapter.name);
        left_out.extend(others.map(|other| (other.document.root().name.clone(), why.clone())));
    }
    if let Some(only) = scope.puzzles {
        manuscripts
            .retain(|manuscript| manuscript.puzzles().iter().any(|entry| only.contains(entry)));
    }
    let puzzles = scope.puzzles(book, &manuscripts);
    super::solve_showing_progress(book, &puzzles);
    let reports = book.reports(&puzzles);
    let mut files = check::check(manuscripts, &reports, ledgers, !scope.whole_book);
    for file in &mut files {
        // A few puzzles do not wait for all the others in a table.
        if scope.puzzles.is_none() {
            file.findings.problems.extend(fence_problems(book, &file.manuscript));
        }
        file.findings.problems.extend(
            disk.into_iter().flat_map(|disk| missing_pictures(&file.manuscript.document, disk)),
        );
    }
    let mut review = Review { left_out, ..Review::new(files, reports, scope) };
    review
        .unreadable
        .extend(shelf.unreadable.into_iter().map(|(name, error)| (name, format!("{error:#}"))));
    review
}

fn missing_pictures<'a>(
    document: &'a Document,
    disk: &'a Disk,
) -> impl Iterator<Item = Placed<Problem>> {
    // LaTeX may name the PDF that is to be made from a figure.
    let is_there = |path: &Path| {
        let is_made = path.extension().is_some_and(|end| end == "pdf")
            && disk.base.join(path.with_extension("svg")).is_file();
        is_made || disk.base.join(path).is_file()
    };
    document.insets.iter().filter_map(move |inset| match &inset.content {
        Content::Picture(paths)
            if !paths.is_empty() && !paths.iter().any(|path| is_there(path)) =>
        {
            let item = Problem::MissingPicture(document.text[inset.range.clone()].to_owned());
            Some(Placed { range: inset.range.clone(), span: inset.span, item })
        }
        _ => None,
    })
}

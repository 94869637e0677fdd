//! Reads from the manuscripts a book's riddles, order and numbers, and which files it leaves out.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use itertools::Itertools;

use super::{Checker, Loaded, Root};
use crate::check::{self, Checked, Manuscript, Remark, Review};
use crate::document::{Document, Loader, Source, tidy};
use crate::publish::ValuesFormat;
use crate::puzzles::Book;

impl<'a> Checker<'a, '_> {
    /// The book as these files print it.
    pub fn as_printed(&self, roots: impl IntoIterator<Item = Root>) -> Book {
        self.printed_by(&mut Loaded::read(roots, &BeforeUpdate(self.loader)).contents)
    }

    /// The same, with the documents for [`Self::review_book`], so that the files are read only once.
    pub fn read_book(&self, roots: impl IntoIterator<Item = Root>) -> (Book, Loaded) {
        let mut loaded = Loaded::read(roots, self.loader);
        let mut faults = loaded.contents.iter().flat_map(|document| &document.faults);
        let book = match faults.any(|fault| fault.item.leaves_out_a_file()) {
            true => self.as_printed(loaded.contents.iter().map(|it| Ok(it.root().clone()))),
            false => self.printed_by(&mut loaded.contents),
        };
        (book, loaded)
    }

    /// Each step needs the sections that the last one made known.
    fn printed_by(&self, documents: &mut Vec<Document>) -> Book {
        let files = documents.iter().flat_map(|it| &it.files).map(|it| it.identity.clone());
        let files = files.collect_vec();

        let mut book = self.book.clone();
        survey(documents, self.book, |manuscript| {
            check::riddles(manuscript, self.book)
                .into_iter()
                .for_each(|(_, it)| book.add_riddle(it));
        });

        let (mut answers, mut sections) = (HashMap::new(), Vec::new());
        survey(documents, &book, |manuscript| {
            note_answers(manuscript, &mut answers);
            sections
                .extend(manuscript.sections.iter().map(|it| (it.entry.id(), it.number.clone())));
        });
        let places = sections.iter().map(|(id, _)| id).unique().map(|id| {
            let mut own = sections.iter().filter(|(other, _)| other == id);
            (id.clone(), own.find_map(|(_, number)| number.clone()))
        });
        let mut book = book.printed_in(files, &places.collect_vec());

        // A solution in another file may be headed only by its puzzle's number.
        if book.entries().any(|entry| entry.is_riddle() && !answers.contains_key(&entry.id())) {
            survey(documents, &book, |manuscript| note_answers(manuscript, &mut answers));
        }
        book.answer_riddles(|id| answers.get(id).cloned());
        book
    }

    /// Tells a review of the root file about the other manuscripts in `chapters/`. One that is left
    /// out is only a draft, unless it has a question or a solution that the book lacks.
    pub fn note_unprinted(&self, review: &mut Review<'a>, root: &str, others: Vec<Root>) {
        let others = others.into_iter().flatten().filter(|file| !self.book.prints(file));
        for document in Loaded::read(others.map(Ok), self.loader).contents {
            let other = self.manuscript(document);
            let lacked = other.sections.iter().filter(|section| {
                let mut printed = review.files.iter().flat_map(|file| {
                    let own = file.manuscript.sections_of(section.entry);
                    own.map(|it| file.manuscript.is_answered(it))
                });
                self.scope.includes(section.entry) && !printed.contains(&other.is_answered(section))
            });
            let lacked = lacked.collect_vec();
            // Against its ledger, half a puzzle is wrong in many ways that have this one cause.
            for Checked { manuscript, findings } in &mut review.files {
                let is_whole =
                    |at| lacked.iter().all(|it| manuscript.puzzle_at(at) != Some(it.entry));
                findings.claims.retain(|claim| is_whole(claim.range.start));
                findings.problems.retain(|problem| is_whole(problem.range.start));
            }
            let lacked = lacked.iter().map(|section| (section.title.clone(), section.entry.id()));
            let riddles = check::riddles(&other, self.book).into_iter();
            let riddles = riddles.map(|(title, it)| (title, format!("{}/{}", it.chapter, it.name)));
            let remarks = lacked.chain(riddles).map(|(title, puzzle)| {
                let (file, line) = other.line_of(&title);
                Remark::NotPrinted { root: root.to_owned(), puzzle, file, line }
            });
            let remarks = remarks.collect_vec();
            review.remarks.extend(remarks);
            let name = other.document.root().name.clone();
            review.left_out.push((name, format!("{root} does not print it")));
        }
    }
}

/// A missing file might hold headings, and so leaves every later number in doubt. A generated file,
/// which `update` has yet to make, holds none.
struct BeforeUpdate<'f>(&'f dyn Loader);

impl Loader for BeforeUpdate<'_> {
    fn load(&self, path: &Path) -> io::Result<Source> {
        let is_generated =
            ValuesFormat::of(path, None).is_some() || tidy(path).starts_with("chapters/tables");
        match self.0.load(path) {
            Err(error) if is_generated && error.kind() == io::ErrorKind::NotFound => {
                Ok(Source::new(path.display().to_string(), ""))
            }
            loaded => loaded,
        }
    }
}

/// Keeps the first Answer line of each riddle, by its id.
fn note_answers(manuscript: &Manuscript, answers: &mut HashMap<String, String>) {
    for id in manuscript.puzzles().into_iter().filter(|it| it.is_riddle()).map(|it| it.id()) {
        if let Some(answer) = check::riddle_answer(manuscript, &id) {
            answers.entry(id).or_insert(answer);
        }
    }
}

/// Looks at each document as a manuscript of a book.
fn survey(documents: &mut Vec<Document>, book: &Book, mut look: impl FnMut(&Manuscript)) {
    for document in std::mem::take(documents) {
        let manuscript = Manuscript::new(document, book, None);
        look(&manuscript);
        documents.push(manuscript.document);
    }
}

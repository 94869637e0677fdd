//! The book outside a checkout: the files that `book!` built into the program, and those that
//! `update` would generate from them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use tempfile::TempDir;

use super::checkout::Checkout;
use super::{files, terminal};
use crate::check::Review;
use crate::checker::{Checker, Root, missing_pictures};
use crate::document::{Loader, Markup, ROOT_FILES, Source, tidy};
use crate::publish::{ValuesFormat, drawn_figure, figure_name, generated_files};
use crate::puzzles::Book;
use crate::stamp::{self, Author};

const NOT_BUILT_IN: &str = "it is not built into this program; check and build the book in its checkout, or list the file in `book!`";

/// The book: its root file, or else its manuscripts.
pub fn roots(book: &Book) -> Vec<Root> {
    root_file(book).map_or_else(|| manuscripts(book), |name| vec![source(book, Path::new(name))])
}

fn root_file(book: &Book) -> Option<&'static str> {
    ROOT_FILES.into_iter().find(|name| book.embedded_file(Path::new(name)).is_some())
}

/// The chapters in order, and then the other manuscripts in `chapters/`.
fn manuscripts(book: &Book) -> Vec<Root> {
    let is_written = |(path, bytes): &(PathBuf, &[u8])| {
        path.starts_with("chapters")
            && Markup::of(path).is_some()
            && stamp::author(&String::from_utf8_lossy(bytes)) == Author::Other
    };
    let others = book.embedded().filter(is_written).map(|(path, _)| path).sorted();
    let paths = book.chapters.iter().map(|chapter| chapter.path()).chain(others).unique();
    paths.map(|path| source(book, &path)).collect()
}

fn source(book: &Book, path: &Path) -> Root {
    book.load(path).map_err(|error| (path.display().to_string(), error.into()))
}

/// The review of the whole book, by a checker that lacks only its files.
pub fn review<'a>(checker: &Checker<'a, '_>) -> Review<'a> {
    let book = checker.book;
    terminal::remark(
        "This is not a checkout, so the book built into the program is checked, with no ledgers.",
    );
    let checker = Checker { loader: &Updated { book, generated: OnceCell::new() }, ..*checker };
    let mut review = checker.review(roots(book));
    match root_file(book) {
        Some(root) => checker.note_unprinted(&mut review, root, manuscripts(book)),
        None => {
            terminal::remark("No root file is built in; if the book has one, list it in `book!`.")
        }
    }
    let why = "this is not a checkout, so the copy that was built into the program is checked";
    review.left_out.push(("chapters/".into(), why.into()));
    review
}

/// The built-in files as `update` would leave them. Only a file that is asked for is generated,
/// since that solves every puzzle.
struct Updated<'a> {
    book: &'a Book,
    generated: OnceCell<Result<BTreeMap<String, String>>>,
}

impl Updated<'_> {
    fn solved(&self) -> &Book {
        super::solve_showing_progress(self.book, &self.book.entries().collect_vec());
        self.book
    }

    /// `old` is the text that was built in, if any was.
    fn generate(&self, path: &Path, old: Option<&str>) -> io::Result<Option<String>> {
        if let Some(format) = ValuesFormat::of(path, old) {
            return Ok(Some(format.render(self.solved())));
        }
        let is_authors = old.is_some_and(|text| stamp::author(text) == Author::Other);
        if is_authors || !path.starts_with("chapters/tables") {
            return Ok(None);
        }
        let all = self.generated.get_or_init(|| generated_files(self.solved()));
        let all = all.as_ref().map_err(|error| io::Error::other(format!("{error:#}")))?;
        Ok(all.iter().find(|(name, _)| Path::new(name) == path).map(|(_, text)| text.clone()))
    }
}

impl Loader for Updated<'_> {
    fn load(&self, path: &Path) -> io::Result<Source> {
        let (path, old) = (tidy(path), self.book.load(path));
        match self.generate(&path, old.as_ref().ok().map(Source::saved))? {
            Some(text) => Ok(Source::new(path.display().to_string(), text)),
            None => old,
        }
    }

    fn why_absent(&self) -> &'static str {
        NOT_BUILT_IN
    }
}

/// Where the files of a book that has been reviewed are, for its pictures and its typesetter.
pub struct Home {
    pub checkout: Checkout,
    /// The folder of a built-in book, which goes when this does.
    pub copy: Option<TempDir>,
}

impl Home {
    /// The checkout, or else a folder with all that is built in, all that the review read, and the
    /// figures of the puzzles that it solved.
    pub fn of(book: &Book, review: &Review) -> Result<Self> {
        if let Some(checkout) = Checkout::find() {
            return Ok(Self { checkout, copy: None });
        }
        let copy = tempfile::tempdir().context("cannot make a temporary folder")?;
        let write = |path: &Path, bytes: &[u8]| {
            let Some(place) = files::within(copy.path(), path) else { return Ok(()) };
            let written = fs::create_dir_all(place.parent().unwrap_or(&place))
                .and_then(|()| fs::write(&place, bytes));
            written.with_context(|| format!("cannot write {}", place.display()))
        };
        book.embedded().try_for_each(|(path, bytes)| write(&path, bytes))?;
        for source in review.files.iter().flat_map(|file| &file.manuscript.document.files) {
            write(&source.path, source.saved().as_bytes())?;
        }
        for (entry, solved) in review.reports.iter() {
            for (name, _) in &solved.report.figures {
                let path = PathBuf::from(figure_name(entry, name));
                let figure = drawn_figure(book, &review.reports, &path).unwrap_or_default();
                write(&path, figure.as_bytes())?;
            }
        }
        Ok(Self { checkout: Checkout { root: copy.path().to_owned() }, copy: Some(copy) })
    }

    /// The check of a built-in book cannot tell whether a picture is in its checkout, and so passes it.
    pub fn require_every_picture(&self, review: &Review) -> Result<()> {
        let disk = self.checkout.disk();
        for document in review.files.iter().map(|file| &file.manuscript.document) {
            if let Some(picture) = missing_pictures(document, &disk).next() {
                let (source, range) = document.place(picture.span);
                let (name, line) = (&source.name, source.line_number(range.start));
                let address = &document.text[picture.range];
                bail!("{name}:{line}: {address} cannot be shown: {NOT_BUILT_IN}");
            }
        }
        Ok(())
    }
}

//! Checking one open file as `verify check` would, if every open file were saved.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::page::Page;
use super::progress;
use super::saved::{self, Saved};
use super::text::Text;
use super::watch::{Stamps, Watched};
use crate::check::{Remark, Scope};
use crate::checker::{Checker, Loaded};
use crate::cli::checkout::Checkout;
use crate::cli::manuscripts::Disk;
use crate::document::Source;
use crate::puzzles::Book;
use crate::threads;

pub struct Job {
    /// As its programs list it.
    pub book: Arc<Book>,
    pub file: PathBuf,
    pub text: Arc<Text>,
    /// Every open file, by its true path.
    pub open: HashMap<PathBuf, Arc<Text>>,
    /// All that the check has depended on so far.
    pub stamps: RefCell<Stamps>,
}

impl Job {
    /// The checkout that holds the file, or else the one that this program's commands would use.
    pub fn checkout(&self) -> Option<Checkout> {
        let folder = self.file.ancestors().find(|folder| folder.is_dir());
        folder.and_then(Checkout::around).or_else(|| Checkout::find_own(&self.book))
    }

    fn disk(&self, base: &Path) -> Disk {
        let drafts = self.open.iter().map(|(file, text)| (file.clone(), text.whole.clone()));
        Disk { drafts: drafts.collect(), ..Disk::at(base) }
    }

    /// The same job, with some stretches of the file replaced. They must be in order.
    pub fn edited(&self, edits: &[(Range<usize>, String)]) -> Self {
        let whole = Source::new("", self.text.whole.clone()).edited(edits.iter().cloned());
        let (text, mut open) = (Arc::new(Text::new(whole, self.text.version)), self.open.clone());
        open.insert(self.file.clone(), text.clone());
        Self {
            book: self.book.clone(),
            file: self.file.clone(),
            text,
            open,
            stamps: RefCell::default(),
        }
    }

    fn source(&self, disk: &Disk) -> Result<Source> {
        disk.source(self.file.strip_prefix(&disk.base).unwrap_or(&self.file))
    }

    /// Checks the file, and keeps the result for as long as `then` runs.
    pub fn check<T>(&self, then: impl FnOnce(&Page) -> T) -> Result<T> {
        let checkout = self.checkout();
        let base =
            checkout.as_ref().map_or_else(std::env::current_dir, |it| Ok(it.root.clone()))?;
        let files = Watched { disk: self.disk(&base), stamps: &self.stamps };
        if let Some(checkout) = &checkout {
            return self.check_in(checkout, &files, then);
        }
        static BUILT_IN: OnceLock<Book> = OnceLock::new();
        let book = BUILT_IN.get_or_init(|| Checkout::as_printed(&self.book));
        let checker = Checker { reports: progress::solve, ..Checker::new(book, &files) };
        let review = &checker.review([Ok(self.source(&files.disk)?)]);
        Ok(then(&Page { job: self, book, review, checkout: None, ledgers: None, caveat: None }))
    }

    fn check_in<T>(
        &self,
        checkout: &Checkout,
        files: &Watched,
        then: impl FnOnce(&Page) -> T,
    ) -> Result<T> {
        let (source, no_puzzles) = (self.source(&files.disk)?, Book::new(Vec::new()));
        let another = Checkout::refuse_another(&self.book, &checkout.root).err();
        let listed = if another.is_some() { &no_puzzles } else { &*self.book };
        let read = || {
            anyhow::Ok(Checker::new(listed, files).read_book(checkout.roots(listed, &files.disk)?))
        };
        let (read, stamps) = threads::both(read, || saved::stamps(checkout));
        self.stamps.borrow_mut().extend(stamps.clone());
        let (book, loaded) = read?;
        let saved = Saved::of(checkout, &book, stamps);
        let changed = saved.changed.as_ref().map(|file| {
            format!(
                "{} has changed since this `verify` was built; restart the server",
                file.display()
            )
        });
        let why = another.as_ref().map(ToString::to_string).or(changed);

        let scope = Scope { only_sums: why.is_some(), ..Scope::default() };
        let named = Checker { reports: progress::solve, scope, ..Checker::new(&book, files) };
        let scope = Scope { whole_book: true, file: Some(&self.file), ..scope };
        let whole = Checker { scope, ledgers: Some(&saved.ledgers), ..named };
        let ledgers = whole.ledgers.filter(|_| book.prints(&source));
        let review = if ledgers.is_some() {
            let mut review = whole.review_book(loaded);
            review.unreadable.extend(saved.unreadable.iter().cloned());
            review
        } else {
            let mut review = named.review([Ok(source.clone())]);
            review.remarks.extend(as_left_out(checkout, &whole, loaded, source)?);
            review
        };
        let has_puzzles = review.files.iter().any(|file| !file.manuscript.sections.is_empty());
        let caveat = why.filter(|_| has_puzzles || ledgers.is_some() || another.is_some());
        let caveat = caveat.map(|why| format!("only the arithmetic is checked: {why}"));
        Ok(then(&Page {
            job: self,
            book: &book,
            review: &review,
            checkout: Some(checkout),
            ledgers,
            caveat,
        }))
    }
}

/// What the book's own check says of a file in `chapters/` that its root file does not print.
fn as_left_out<'a>(
    checkout: &Checkout,
    whole: &Checker<'a, '_>,
    book: Loaded,
    file: Source,
) -> Result<Vec<Remark<'a>>> {
    let Some(root) = checkout.root_file()?.filter(|_| file.path.starts_with("chapters")) else {
        return Ok(Vec::new());
    };
    let mut review = whole.review_book(book);
    whole.note_unprinted(&mut review, root, vec![Ok(file)]);
    Ok(review.remarks)
}

//! Checking one open file as `verify check` would, if every open file were saved.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::page::Page;
use super::progress;
use super::saved::{self, Saved};
use super::text::Text;
use crate::check::Scope;
use crate::checker::{Checker, Loaded};
use crate::cli::checkout::Checkout;
use crate::cli::manuscripts::Disk;
use crate::document::Source;
use crate::puzzles::Book;

pub struct Job {
    /// As its programs list it.
    pub book: Arc<Book>,
    pub file: PathBuf,
    pub text: Arc<Text>,
    /// Every open file, by its true path.
    pub open: HashMap<PathBuf, Arc<Text>>,
}

impl Job {
    /// The checkout that holds the file, or else the one that this program's commands would use.
    pub fn checkout(&self) -> Option<Checkout> {
        let here = || Checkout::find().filter(|it| self.refuse_another(it).is_ok());
        self.file
            .ancestors()
            .find(|folder| folder.is_dir())
            .and_then(Checkout::around)
            .or_else(here)
    }

    fn refuse_another(&self, checkout: &Checkout) -> Result<()> {
        Checkout::refuse_another(&self.book, &checkout.root)
    }

    pub fn disk(&self, base: &Path) -> Disk {
        let drafts = self.open.iter().map(|(file, text)| (file.clone(), text.whole.clone()));
        Disk { drafts: drafts.collect(), ..Disk::at(base) }
    }

    /// Checks the file, and keeps the result for as long as `then` runs.
    pub fn check<T>(&self, then: impl FnOnce(&Page) -> T) -> Result<T> {
        let Some(checkout) = self.checkout() else {
            static BUILT_IN: OnceLock<Book> = OnceLock::new();
            let book = BUILT_IN.get_or_init(|| Checkout::as_printed(&self.book));
            return self.check_in(book, &self.disk(&std::env::current_dir()?), None, then);
        };
        let (disk, no_puzzles) = (self.disk(&checkout.root), Book::new(Vec::new()));
        let listed = if self.refuse_another(&checkout).is_ok() { &*self.book } else { &no_puzzles };
        let (book, loaded) = Checker::new(listed, &disk).read_book(checkout.roots(listed, &disk)?);
        self.check_in(&book, &disk, Some((&checkout, loaded)), then)
    }

    fn check_in<T>(
        &self,
        book: &Book,
        disk: &Disk,
        read: Option<(&Checkout, Loaded)>,
        then: impl FnOnce(&Page) -> T,
    ) -> Result<T> {
        let (checkout, loaded) = read.unzip();
        let saved = checkout.map(|checkout| Saved::of(checkout, book));
        let source = disk.source(self.file.strip_prefix(&disk.base).unwrap_or(&self.file))?;
        let checker = Checker { reports: progress::solve, ..Checker::new(book, disk) };
        let in_book = checkout.zip(saved.as_deref()).filter(|_| book.prints(&source));
        let mut review = match in_book {
            Some((_, saved)) => {
                let scope = Scope { whole_book: true, file: Some(&self.file), ..Scope::default() };
                let checker = Checker { scope, ledgers: Some(&saved.ledgers), ..checker };
                let mut review = checker.review_book(loaded.unwrap_or_default());
                review.unreadable.extend(saved.unreadable.iter().cloned());
                review
            }
            None => checker.review([Ok(source)]),
        };
        let caveat = checkout.zip(saved.as_deref()).and_then(|(checkout, saved)| {
            let is_of_puzzles = in_book.is_some() || review.reports.iter().next().is_some();
            self.why_only_sums(checkout, saved).filter(|_| is_of_puzzles)
        });
        if caveat.is_some() {
            review.keep_only_sums();
        }
        let sources = review.files.iter().flat_map(|file| &file.manuscript.document.files);
        let others = sources.map(|it: &Arc<Source>| &it.identity).filter(|it| **it != self.file);
        let mut stamps = saved::stamps(others.cloned());
        stamps.extend(saved.iter().flat_map(|saved| saved.stamps.clone()));
        let ledgers = in_book.map(|(_, saved)| &saved.ledgers);
        Ok(then(&Page { job: self, book, review: &review, checkout, ledgers, caveat, stamps }))
    }

    /// Why the puzzles in this program are not those of a checkout.
    pub fn why_only_sums(&self, checkout: &Checkout, saved: &Saved) -> Option<String> {
        const SO: &str = "only the arithmetic is checked";
        if let Err(why) = self.refuse_another(checkout) {
            return Some(format!("{SO}: {why}"));
        }
        let changed = saved.changed.as_ref()?.display();
        Some(format!(
            "{SO}: {changed} has changed since this `verify` was built; start the server again with `cargo run -- lsp`"
        ))
    }
}

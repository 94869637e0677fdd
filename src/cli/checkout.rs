//! Finding the book on disk.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use super::manuscripts::Disk;
use super::scaffold::Manifest;
use super::{built_in, files};
use crate::check::ledger::{Ledger, Ledgers};
use crate::check::{Review, Scope};
use crate::checker::{Checker, Loaded, Root};
use crate::document::{Markup, ROOT_FILES, Source};
use crate::publish::GENERATED_FOLDERS;
use crate::puzzles::{Book, Entry};
use crate::stamp::{self, Author};

/// The folder that holds `chapters/`, `snapshots/` and `verify/`.
pub struct Checkout {
    pub root: PathBuf,
}

pub fn snapshot_name(entry: &Entry) -> String {
    format!("snapshots/{}.snap", entry.id())
}

pub fn ledger_name(entry: &Entry) -> String {
    format!("snapshots/{}.ledger", entry.id())
}

impl Checkout {
    /// The checkout that the working folder is in, if any.
    pub fn find() -> Option<Self> {
        Self::around(Path::new("."))
    }

    /// The same, unless it holds another book.
    pub fn find_own(book: &Book) -> Option<Self> {
        Self::find().filter(|it| Self::refuse_another(book, &it.root).is_ok())
    }

    /// The checkout that a file or a folder is in, if any.
    pub fn around(place: &Path) -> Option<Self> {
        let here = place.canonicalize().ok()?;
        let is_root = |folder: &&Path| {
            folder.join("verify/main.rs").is_file() && folder.join("chapters").is_dir()
        };
        here.ancestors().find(is_root).map(|root| Self { root: root.to_owned() })
    }

    /// A program knows only its own book's puzzles, and so must leave any other book alone.
    pub fn refuse_another(book: &Book, place: &Path) -> Result<()> {
        let Some(checkout) = Self::around(place) else { return Ok(()) };
        let package = Manifest::of(&checkout).ok().and_then(|manifest| manifest.package);
        ensure!(
            package.as_ref().is_none_or(|package| package == book.package),
            "{} holds the book `{}`, and this program was built for `{}`; use `cargo run --` there instead",
            checkout.root.display(),
            package.unwrap_or_default(),
            book.package
        );
        Ok(())
    }

    /// The book as the files of its checkout print it, or else as those that were built in do.
    pub fn as_printed(book: &Book) -> Book {
        let Some(checkout) = Self::find_own(book) else {
            return Checker::new(book, book).as_printed(built_in::roots(book));
        };
        let disk = checkout.disk();
        // The command itself reports whatever cannot be read.
        Checker::new(book, &disk).as_printed(checkout.roots(book, &disk).unwrap_or_default())
    }

    /// The checkout that the working folder is in, for a command that cannot do without one.
    pub fn require() -> Result<Self> {
        Self::find().context("this command works in a checkout of the book, and no folder above this one holds `chapters/` and `verify/`")
    }

    /// The files in a folder and below it, in order, each by its path from the root.
    pub fn files_in(&self, folder: &str) -> Result<Vec<String>> {
        let top = self.root.join(folder);
        if !top.exists() {
            return Ok(Vec::new());
        }
        let walk = WalkDir::new(top).follow_links(true).sort_by_file_name().into_iter();
        let visible =
            walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let names = visible.filter_ok(|entry| entry.file_type().is_file()).map_ok(|entry| {
            let path = entry.path().strip_prefix(&self.root).unwrap_or(entry.path());
            path.iter().map(|part| part.to_string_lossy()).join("/")
        });
        Ok(names.try_collect()?)
    }

    /// The name of the file that prints the whole book, if there is one.
    pub fn root_file(&self) -> Result<Option<&'static str>> {
        let present = ROOT_FILES.into_iter().filter(|name| self.root.join(name).is_file());
        present.at_most_one().map_err(|mut several| {
            anyhow!("the book can have one root file, but it has {}", several.join(" and "))
        })
    }

    /// The book: its root file, or else its manuscripts.
    pub fn roots(&self, book: &Book, disk: &Disk) -> Result<Vec<Root>> {
        match self.root_file()? {
            Some(name) => {
                Ok(vec![disk.source(Path::new(name)).map_err(|it| (name.to_owned(), it))])
            }
            None => self.manuscripts(book, disk),
        }
    }

    /// Every manuscript in `chapters/` that is not generated: the chapters in order, and then the rest.
    pub fn manuscripts(&self, book: &Book, disk: &Disk) -> Result<Vec<Root>> {
        let mut names = self.files_in("chapters")?;
        names.retain(|name| {
            let generated = GENERATED_FOLDERS
                .iter()
                .any(|folder| name.starts_with(&format!("chapters/{folder}/")));
            let is_stamped =
                || stamp::author(&files::opening(&self.root.join(name))) != Author::Other;
            let is_values = name.contains("values") && is_stamped();
            !generated && !is_values && Markup::of(Path::new(name)).is_some()
        });
        names.sort_by_key(|name| {
            book.chapters.iter().position(|it| it.path() == Path::new(name)).unwrap_or(usize::MAX)
        });
        let source = |name: String| disk.source(Path::new(&name)).map_err(|error| (name, error));
        Ok(names.into_iter().map(source).collect())
    }

    /// The book, read.
    pub fn chapters(&self, book: &Book, disk: &Disk) -> Result<Loaded> {
        Ok(Loaded::read(self.roots(book, disk)?, disk))
    }

    /// The review of some puzzles' sections.
    pub fn review<'a>(
        &self,
        book: &'a Book,
        puzzles: &'a [&'a Entry],
        ledgers: &Ledgers,
        disk: &Disk,
    ) -> Result<Review<'a>> {
        let scope = Scope { whole_book: true, puzzles: Some(puzzles), ..Scope::default() };
        let (reports, ledgers) = (super::solve_showing_progress, Some(ledgers));
        Ok(Checker { book, loader: disk, reports, ledgers, scope }.review(self.roots(book, disk)?))
    }

    /// The folder to lock, for a command that may be run outside a checkout.
    pub fn root_or_here() -> PathBuf {
        Self::find().map_or(".".into(), |checkout| checkout.root)
    }

    /// The ledgers of those of these puzzles that have one.
    pub fn ledgers(&self, entries: &[&Entry]) -> Loaded<Ledgers> {
        let names = entries.iter().map(|entry| (entry.id(), ledger_name(entry)));
        let ledgers = names.filter(|(_, name)| self.root.join(name).exists()).map(|(id, name)| {
            let text = files::read(&self.root.join(&name));
            let ledger = text.and_then(|text| {
                Ledger::parse(&text).map_err(|(line, why)| anyhow!("{name}:{line}: {why}"))
            });
            ledger.map(|ledger| (id, ledger)).map_err(|error| (name, error))
        });
        let (contents, unreadable) = ledgers.partition_result();
        Loaded { contents, unreadable }
    }

    pub fn disk(&self) -> Disk {
        Disk::at(&self.root)
    }

    pub fn source(&self, name: &str) -> Result<Source> {
        self.disk().source(Path::new(name))
    }
}

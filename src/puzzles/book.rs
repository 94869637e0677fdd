//! The register of puzzles, which solves each at the book's parameters at most once.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ArgMatches;
use itertools::Itertools;

use super::{Entry, Report, Solved, named_values, value_names};
use crate::document::{Loader, Source, tidy};
use crate::exact::BigInt;
use crate::spelling::{nearest, suggestion};
use crate::threads::{CORES, in_parallel};

/// Some puzzles, each solved at the book's parameters.
pub struct Reports<'a> {
    book: &'a Book,
    solved: Vec<(&'a Entry, &'a Solved)>,
}

impl<'a> Reports<'a> {
    pub fn get(&self, entry: &Entry) -> Option<&'a Solved> {
        self.iter().find(|(other, _)| *other == entry).map(|(_, solved)| solved)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'a Entry, &'a Solved)> {
        self.solved.iter().copied()
    }

    /// Each name by which a manuscript can print a value of one of them, and the fact that it is.
    pub(crate) fn value_names(&self, entry: &Entry) -> Vec<(String, String)> {
        let facts = self.get(entry).into_iter().flat_map(named_values).map(|(name, _)| name);
        value_names(self.book, entry, entry).into_iter().zip(facts).collect()
    }
}

/// A chapter: its puzzles, and its text as it stood when the program was built.
#[derive(Clone)]
pub struct Chapter {
    pub name: String,
    pub file: &'static str,
    pub text: &'static str,
    pub entries: Vec<Entry>,
}

impl Chapter {
    /// From the book's folder.
    pub(crate) fn path(&self) -> PathBuf {
        Path::new("chapters").join(self.file)
    }

    pub(crate) fn source(&self) -> Source {
        Source::new(format!("chapters/{}", self.file), self.text)
    }
}

/// The files as they stood when the program was built.
impl Loader for Book {
    fn load(&self, path: &Path) -> io::Result<Source> {
        let bytes = self.embedded_file(path).ok_or(io::ErrorKind::NotFound)?;
        let name = tidy(path).iter().map(|part| part.to_string_lossy()).join("/");
        let text = str::from_utf8(bytes)
            .map_err(|_| io::Error::other(format!("the copy of {name} is not UTF-8")))?;
        Ok(Source::new(name, text))
    }
}

/// Every chapter.
#[derive(Clone)]
pub struct Book {
    pub(crate) chapters: Vec<Chapter>,
    /// The name of its package, which tells it from other books.
    pub(crate) package: &'static str,
    /// The folder that it was built from.
    pub(crate) folder: &'static str,
    /// Its `Cargo.toml`, which names its binaries.
    manifest: &'static str,
    /// The name and the path of each.
    binaries: Arc<OnceLock<Vec<(String, String)>>>,
    /// The files that `book!` lists besides the chapters, each by its path from the book's folder.
    listed: &'static [(&'static str, &'static [u8])],
    /// The files that it is printed from, each by its identity.
    pub(super) files: Vec<PathBuf>,
}

impl Book {
    pub fn new(chapters: Vec<Chapter>) -> Self {
        Self::of_package("", chapters)
    }

    pub fn of_package(package: &'static str, chapters: Vec<Chapter>) -> Self {
        Self {
            chapters,
            package,
            folder: "",
            manifest: "",
            binaries: Arc::default(),
            listed: &[],
            files: Vec::new(),
        }
    }

    pub fn with_manifest(self, manifest: &'static str) -> Self {
        Self { manifest, ..self }
    }

    pub fn built_in(self, folder: &'static str) -> Self {
        Self { folder, ..self }
    }

    pub fn with_files(self, listed: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { listed, ..self }
    }

    /// Each file that is built into the program, by its path from the book's folder.
    pub(crate) fn embedded(&self) -> impl Iterator<Item = (PathBuf, &'static [u8])> {
        let listed = self.listed.iter().map(|(name, bytes)| (tidy(Path::new(name)), *bytes));
        listed.chain(self.chapters.iter().map(|it| (tidy(&it.path()), it.text.as_bytes())))
    }

    pub(crate) fn embedded_file(&self, path: &Path) -> Option<&'static [u8]> {
        let path = tidy(path);
        self.embedded().find(|(own, _)| *own == path).map(|(_, bytes)| bytes)
    }

    /// Whether a puzzle's binary has the puzzle's own name, with no chapter before it.
    fn has_plain_binary(&self, entry: &Entry) -> bool {
        let own = if entry.is_reckoning { "mod" } else { &entry.name };
        let path = format!("verify/{}/{own}.rs", entry.chapter).replace('-', "_");
        self.binaries
            .get_or_init(|| binaries_in(self.manifest))
            .contains(&(entry.name.clone(), path))
    }

    /// The Reckonings that take a number from a puzzle.
    pub(crate) fn dependants(&self, entry: &Entry) -> impl Iterator<Item = &Entry> {
        let id = entry.id();
        self.entries().filter(|other| other.is_reckoning).filter(move |reckoning| {
            self.solved(reckoning);
            reckoning.asked.lock().is_ok_and(|asked| asked.contains(&id))
        })
    }

    /// Every puzzle, in reading order. Those that are not printed come last.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        let entries = self.chapters.iter().flat_map(|chapter| &chapter.entries);
        entries.sorted_by_key(|entry| entry.place.as_ref().map_or(usize::MAX, |place| place.order))
    }

    /// Those of one chapter.
    pub(crate) fn entries_of(&self, chapter: &Chapter) -> Vec<&Entry> {
        self.entries().filter(|entry| entry.chapter == chapter.name).collect()
    }

    /// The chapter of this name.
    pub(crate) fn chapter(&self, name: &str) -> Result<&Chapter> {
        self.chapters.iter().find(|chapter| chapter.name.eq_ignore_ascii_case(name)).with_context(
            || {
                let known = self.chapters.iter().map(|chapter| &chapter.name).join(", ");
                format!("there is no chapter `{name}`; the chapters are {known}")
            },
        )
    }

    /// The puzzle called `chapter/name`, or just its name or number. A name that several have means
    /// the one whose binary has it, so a new chapter takes no name from an old one.
    pub fn find(&self, wanted: &str) -> Result<&Entry> {
        let plain = wanted.to_lowercase().replace('_', "-");
        let named = |entry: &&Entry| {
            let before = plain.strip_suffix(&entry.name);
            let chapter = before.and_then(|before| before.strip_suffix(['/', '-']));
            before == Some("")
                || chapter == Some(&entry.chapter)
                || entry.shown_number().is_some_and(|number| number.eq_ignore_ascii_case(&plain))
        };
        match self.entries().filter(named).collect_vec()[..] {
            [entry] => Ok(entry),
            [] => {
                let names = self.entries().flat_map(|entry| [entry.name.clone(), entry.id()]);
                bail!("there is no puzzle `{wanted}`{}", suggestion(nearest(&plain, names)))
            }
            ref several => {
                let is_meant =
                    |entry: &&&Entry| entry.name == plain && self.has_plain_binary(entry);
                if let Some(entry) = several.iter().find(is_meant) {
                    return Ok(entry);
                }
                bail!("`{wanted}` could be {}", several.iter().map(|entry| entry.id()).join(" or "))
            }
        }
    }

    /// The puzzles with these names or in chapters of these names, or all if no name is given.
    pub(crate) fn select(&self, names: &[String]) -> Result<Vec<&Entry>> {
        let named = names.iter().map(|name| match (self.find(name), self.chapter(name)) {
            (Err(_), Ok(chapter)) => Ok(self.entries_of(chapter)),
            (entry, _) => entry.map(|entry| vec![entry]),
        });
        let named: Vec<&Entry> = named.flatten_ok().try_collect()?;
        Ok(self.entries().filter(|entry| names.is_empty() || named.contains(entry)).collect())
    }

    /// The puzzle, solved at the book's parameters. Any trouble becomes a failed check.
    pub fn solved<'a>(&self, entry: &'a Entry) -> &'a Solved {
        entry.solved.get_or_init(|| {
            let solved = entry.defaults().and_then(|flags| self.solve_with(entry, &flags));
            solved.unwrap_or_else(|error| Solved::stopped(entry, &error))
        })
    }

    /// The reports of some puzzles, solving those that have not been solved.
    pub fn reports<'a>(&'a self, entries: &[&'a Entry]) -> Reports<'a> {
        let solved = entries.iter().map(|&entry| (entry, self.solved(entry))).collect();
        Reports { book: self, solved }
    }

    /// Solves a puzzle at any parameters. An error is a refusal of them.
    pub(crate) fn solve_with(&self, entry: &Entry, flags: &ArgMatches) -> Result<Solved> {
        if let Some(told) = &entry.told {
            return Ok(told.clone());
        }
        let carried = Carried { book: self, reckoning: entry };
        let report = match catch_unwind(AssertUnwindSafe(|| (entry.solve)(flags, &carried))) {
            Ok(report) => report,
            Err(panic) => {
                let said = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                let why = said.map_or_else(String::new, |it| {
                    format!(": {}", it.split_whitespace().join(" "))
                });
                return Ok(Solved::stopped(entry, &anyhow!("it panicked{why}")));
            }
        };
        let parameters = entry.parameters(flags);
        let as_in_book = parameters == entry.parameters(&entry.defaults()?);
        let report = Report { grid_flags: entry.grids(flags), ..report? };
        Ok(Solved::new(entry, parameters, report, as_in_book))
    }

    /// Solves these puzzles on every core, calling `finished` after each.
    pub(crate) fn solve_all(&self, entries: &[&Entry], finished: impl Fn(&Entry) + Sync) {
        in_parallel(*CORES, entries, |entry| {
            self.solved(entry);
            finished(entry);
        });
    }
}

fn binaries_in(manifest: &str) -> Vec<(String, String)> {
    let list = manifest.parse::<toml_edit::DocumentMut>().ok().and_then(|mut it| it.remove("bin"));
    let binaries = list.and_then(|list| list.into_array_of_tables().ok()).into_iter().flatten();
    let named = binaries.filter_map(|binary| {
        let field = |key: &str| Some(binary.get(key)?.as_str()?.to_owned());
        field("name").zip(field("path"))
    });
    named.collect()
}

/// The numbers that a chapter's puzzles carry forward to its Reckoning.
pub struct Carried<'a> {
    book: &'a Book,
    reckoning: &'a Entry,
}

impl Carried<'_> {
    /// Solves a puzzle, and gives the whole number that it carries. One in another chapter is
    /// named as `chapter/name`.
    pub fn from(&self, name: &str) -> Result<BigInt> {
        let (chapter, own) = name.split_once('/').unwrap_or((&self.reckoning.chapter, name));
        self.book.chapter(chapter)?;
        let entry = self.book.find(&format!("{chapter}/{own}"))?;
        self.reckoning.asked.lock().into_iter().for_each(|mut asked| asked.push(entry.id()));
        ensure!(!entry.is_reckoning, "a Reckoning cannot take a number from a Reckoning");
        let solved = self.book.solved(entry);
        ensure!(solved.failures().is_empty(), "`{name}` fails its own checks");
        let number =
            solved.report.carried.as_ref().and_then(|value| value.as_number()?.as_integer());
        number.with_context(|| format!("`{name}` carries no whole number forward; use `.carry(…)`"))
    }
}

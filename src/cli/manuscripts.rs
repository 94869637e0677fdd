//! Finding manuscripts on disk.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::Result;
use encoding_rs::{Encoding, UTF_8};
use ignore::gitignore::Gitignore;
use ignore::{DirEntry, WalkBuilder};
use itertools::Itertools;

use super::{convert, files};
use crate::checker::Root;
use crate::document::{Loader, Markup, Source, tidy};
use crate::proof::is_proof_sheet;
use crate::stamp::{self, Author};

/// Folders that hold what other programs made.
const BUILT: [&str; 5] = ["target", "node_modules", "_build", "_book", "_site"];
/// Manuscripts are written in these too, and we cannot read them.
const OTHER_FORMATS: [&str; 8] = ["adoc", "doc", "lyx", "mdx", "org", "pages", "rnw", "rst"];

/// Files on disk, by their paths from one folder.
pub struct Disk {
    pub base: PathBuf,
    /// That of a file with no byte-order mark.
    pub encoding: &'static Encoding,
    /// What some files are about to hold, by their true paths.
    pub drafts: HashMap<PathBuf, String>,
    /// Files and folders to pass over, unless another file includes them.
    pub excluded: Gitignore,
}

impl Disk {
    pub fn at(base: impl Into<PathBuf>) -> Self {
        Self {
            base: base.into(),
            encoding: UTF_8,
            drafts: HashMap::new(),
            excluded: Gitignore::empty(),
        }
    }

    /// The bytes of a picture, if there is such a file.
    pub fn picture(&self, path: &Path) -> Option<Result<Vec<u8>>> {
        let place = Some(self.base.join(path)).filter(|place| place.is_file())?;
        Some(files::read_bytes(&place, &path.display().to_string()))
    }

    pub fn source(&self, path: &Path) -> Result<Source> {
        let (name, place) = (path.display().to_string(), self.base.join(path));
        let identity = place.canonicalize().unwrap_or_else(|_| place.clone());
        let mut source = if let Some(draft) = self.drafts.get(&identity) {
            Source::new(name, draft)
        } else if convert::reads(path) {
            convert::source(&place, &name, self.encoding)?
        } else {
            self.decode(name.clone(), files::read_bytes(&place, &name)?)?
        };
        source.identity = identity;
        Ok(source)
    }

    pub fn decode(&self, name: String, bytes: Vec<u8>) -> Result<Source> {
        let (text, is_utf_8) = files::decode(&name, bytes, self.encoding)?;
        let mut source = Source::new(name, text);
        source.converted = !is_utf_8;
        Ok(source)
    }

    /// Files, folders, or `-` for standard input, which is read as if it had the name given.
    pub fn roots(&self, paths: &[PathBuf], input_name: &str) -> impl Iterator<Item = Root> {
        let source =
            |path: PathBuf| self.source(&path).map_err(|error| (path.display().to_string(), error));
        let paths = paths.iter().unique().filter(|path| !is_excluded(&self.excluded, path));
        paths.flat_map(move |path| -> Box<dyn Iterator<Item = Root>> {
            if path == Path::new("-") {
                let input = files::read_limited(io::stdin(), input_name);
                let input = input.and_then(|bytes| self.decode(input_name.to_owned(), bytes));
                Box::new(std::iter::once(input.map_err(|error| (input_name.to_owned(), error))))
            } else if self.base.join(path).is_dir() {
                Box::new(self.manuscripts_in(path).into_iter().map(move |it| it.and_then(source)))
            } else {
                Box::new(std::iter::once(source(path.clone())))
            }
        })
    }

    /// The files in a folder and below it, in order, less those that are hidden, built, ignored by
    /// git or excluded.
    fn files_in(
        &self,
        folder: &Path,
    ) -> impl Iterator<Item = Result<DirEntry, ignore::Error>> + use<> {
        let (top, excluded) = (self.base.join(folder), self.excluded.clone());
        let is_source = move |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with(['.', '~'])
                && !BUILT.contains(&&*name)
                && !is_excluded(&excluded, entry.path())
        };
        let in_repository = files::repository_of(&top).is_some();
        WalkBuilder::new(top)
            .standard_filters(false)
            .git_ignore(true)
            .parents(in_repository)
            .require_git(in_repository)
            .follow_links(true)
            .sort_by_file_name(Ord::cmp)
            .filter_entry(is_source)
            .build()
            .filter_ok(|entry| entry.file_type().is_some_and(|kind| kind.is_file()))
    }

    /// The names of the files in a folder that look like manuscripts, but cannot be read.
    pub fn in_other_formats(&self, folder: &Path) -> impl Iterator<Item = String> {
        let paths = self.files_in(folder).flatten().map(DirEntry::into_path);
        let is_other = |path: &PathBuf| {
            let end = path.extension().unwrap_or_default();
            OTHER_FORMATS.iter().any(|other| end.eq_ignore_ascii_case(other))
        };
        paths.filter(is_other).map(|path| tidy(&path).display().to_string())
    }

    pub fn manuscripts_in(&self, folder: &Path) -> Vec<Result<PathBuf, (String, anyhow::Error)>> {
        let files = self
            .files_in(folder)
            .filter_ok(|entry| Markup::of(entry.path()).is_some() || convert::reads(entry.path()));
        let written = files.filter_ok(|entry| {
            let opening = files::opening(entry.path());
            stamp::author(&opening) == Author::Other && !is_proof_sheet(&opening)
        });
        written
            .map_ok(|entry| tidy(entry.path().strip_prefix(&self.base).unwrap_or(entry.path())))
            .map(|found| found.map_err(|error| (folder.display().to_string(), error.into())))
            .collect()
    }
}

/// The way from a folder to a path, which may lead up out of the folder.
pub fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    let whole = tidy(&folder.join(path));
    let way = folder.ancestors().enumerate().find_map(|(ups, shared)| {
        let rest = whole.strip_prefix(shared).ok()?;
        Some(std::iter::repeat_n("..", ups).collect::<PathBuf>().join(rest))
    });
    way.unwrap_or(whole)
}

/// Whether a pattern matches a path or a folder on it, as seen from the current folder.
fn is_excluded(patterns: &Gitignore, path: &Path) -> bool {
    let path = seen_from(patterns.path(), path);
    let steps = path.ancestors().filter(|step| step.file_name().is_some());
    let mut matches = steps.map(|step| patterns.matched(step, step.is_dir()));
    matches.find(|it| !it.is_none()).is_some_and(|it| it.is_ignore())
}

impl Loader for Disk {
    fn load(&self, path: &Path) -> io::Result<Source> {
        let place = self.base.join(path);
        if !place.is_file() {
            return Err(ErrorKind::NotFound.into());
        }
        // `a/../b` is `b`, unless `a` is a link.
        let tidied = Some(tidy(path)).filter(|tidied| {
            self.base.join(tidied).canonicalize().ok() == place.canonicalize().ok()
        });
        self.source(tidied.as_deref().unwrap_or(path))
            .map_err(|error| io::Error::other(format!("{error:#}")))
    }

    fn lacks(&self, path: &Path) -> bool {
        !self.base.join(path).is_file()
    }
}

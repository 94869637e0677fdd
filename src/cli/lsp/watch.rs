//! Noticing that a file which a check has read, or has looked for, is no longer as it was.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::cli::manuscripts::Disk;
use crate::document::{Loader, Source, tidy};

/// Some files and folders by their true paths, each with a number that changes when it does.
pub type Stamps = HashMap<PathBuf, u64>;

/// A disk that stamps each file before it is read.
pub struct Watched<'a> {
    pub disk: Disk,
    pub stamps: &'a RefCell<Stamps>,
}

impl Watched<'_> {
    fn watch(&self, path: &Path) {
        let place = self.disk.base.join(path);
        let place = place.canonicalize().unwrap_or_else(|_| tidy(&place));
        // A folder is no include, and may be very large.
        if !place.is_dir() {
            self.stamps.borrow_mut().entry(place).or_insert_with_key(|place| stamp(place));
        }
    }
}

impl Loader for Watched<'_> {
    fn load(&self, path: &Path) -> io::Result<Source> {
        self.watch(path);
        self.disk.load(path)
    }

    fn lacks(&self, path: &Path) -> bool {
        let lacks = self.disk.lacks(path);
        if lacks {
            self.watch(path);
        }
        lacks
    }
}

pub fn stamp(path: &Path) -> u64 {
    // No message depends on a snapshot, or on what is in a picture that a folder holds.
    let matters = |file: &DirEntry| {
        file.depth() == 0 || file.path().extension().is_none_or(|end| end != "snap" && end != "svg")
    };
    let each = files(path).filter(matters).filter_map(|file| {
        let about = file.metadata().ok()?;
        Some(hash((file.path(), about.len(), about.modified().ok())))
    });
    each.fold(0, u64::wrapping_add)
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A file, or all those in a folder and below it that are not hidden.
pub fn files(path: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let is_shown =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_shown);
    entries.flatten().filter(|entry| entry.file_type().is_file())
}

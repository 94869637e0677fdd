//! What the server reads of a checkout besides its text: the ledgers, and whether the programs are
//! still those that it was built from. They are read again only when some file has changed.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::SystemTime;

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::check::ledger::Ledgers;
use crate::checker::Loaded;
use crate::cli::checkout::Checkout;
use crate::document::ROOT_FILES;
use crate::puzzles::Book;

/// What `verify` is compiled from.
const SOURCES: [&str; 2] = ["verify", "src"];
/// Other files in those folders, such as an editor's backups, are no part of a program.
const SOURCE_ENDINGS: [&str; 2] = ["rs", "dialogue"];

/// When the running program was built, and when it was started. Its file may be replaced later.
pub static TIMES: LazyLock<[SystemTime; 2]> = LazyLock::new(|| {
    let built = std::env::current_exe().and_then(|program| program.metadata()?.modified());
    [built.unwrap_or_else(|_| SystemTime::now()), SystemTime::now()]
});

/// Some files and folders, each with a number that changes when it does.
pub type Stamps = Vec<(PathBuf, u64)>;

pub struct Saved {
    pub stamps: Stamps,
    /// Those whose ledgers were looked for.
    puzzles: Vec<String>,
    pub ledgers: Ledgers,
    /// Why each of the other ledgers cannot be read.
    pub unreadable: Vec<(String, String)>,
    /// A source file that has changed since the program was built.
    pub changed: Option<PathBuf>,
}

impl Saved {
    pub fn of(checkout: &Checkout, book: &Book) -> Arc<Self> {
        static LAST: Mutex<Option<Arc<Saved>>> = Mutex::new(None);
        let names = itertools::chain!(SOURCES, ROOT_FILES, ["snapshots", "chapters"]);
        let stamps = stamps(names.map(|name| checkout.root.join(name)));
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|last| last.stamps != stamps || !last.suits(book));
        let read = || {
            let Loaded { contents, unreadable } = checkout.ledgers(&book.entries().collect_vec());
            let unreadable = unreadable.into_iter().map(|(name, why)| (name, format!("{why:#}")));
            let changed = changed_source(checkout, book);
            let puzzles = book.entries().map(|entry| entry.id()).collect();
            Arc::new(Self {
                stamps,
                puzzles,
                ledgers: contents,
                unreadable: unreadable.collect(),
                changed,
            })
        };
        last.get_or_insert_with(read).clone()
    }

    /// A riddle that has just been typed may have a ledger.
    fn suits(&self, book: &Book) -> bool {
        book.entries().map(|entry| entry.id()).eq(self.puzzles.iter().map(String::as_str))
    }
}

pub fn stamps(paths: impl IntoIterator<Item = PathBuf>) -> Stamps {
    paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect()
}

pub fn stamp(path: &Path) -> u64 {
    let each = files(path).filter_map(|file| {
        let (about, mut hasher) = (file.metadata().ok()?, DefaultHasher::new());
        (file.path(), about.len(), about.modified().ok()).hash(&mut hasher);
        Some(hasher.finish())
    });
    each.fold(0, u64::wrapping_add)
}

/// A file, or all those in a folder and below it that are not hidden.
fn files(path: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let is_shown =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_shown);
    entries.flatten().filter(|entry| entry.file_type().is_file())
}

/// A puzzle's own file is compared with the text that was compiled. Any other goes by its time,
/// which means nothing from before the server started if the program was built in another folder.
fn changed_source(checkout: &Checkout, book: &Book) -> Option<PathBuf> {
    let compiled = book.entries().filter_map(|entry| Some((entry.path(), entry.program?)));
    let compiled: HashMap<PathBuf, &str> = compiled.collect();
    let differs = |(path, text): &(&PathBuf, &&str)| {
        let now = std::fs::read_to_string(checkout.root.join(path));
        !now.is_ok_and(|now| now.lines().eq(text.lines()))
    };
    let is_built_here = Path::new(book.folder).canonicalize().is_ok_and(|it| it == checkout.root);
    let since = TIMES[usize::from(!is_built_here)];
    let is_newer = |file: &DirEntry| {
        file.path().extension().is_some_and(|end| SOURCE_ENDINGS.iter().any(|known| end == *known))
            && file.metadata().is_ok_and(|it| it.modified().is_ok_and(|time| time > since))
    };
    let newer = SOURCES.iter().flat_map(|name| files(&checkout.root.join(name))).filter(is_newer);
    let newer =
        newer.filter_map(|file| Some(file.path().strip_prefix(&checkout.root).ok()?.to_owned()));
    let edited = compiled.iter().filter(differs).map(|(path, _)| path.clone());
    edited.min().or_else(|| newer.filter(|path| !compiled.contains_key(path)).min())
}

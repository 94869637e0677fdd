//! What the server reads of a checkout besides its text: the ledgers, and whether the programs are
//! still those that it was built from. They are read again only when some file has changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::SystemTime;

use itertools::Itertools;
use walkdir::DirEntry;

use super::watch::{Stamps, files, stamp};
use crate::check::ledger::Ledgers;
use crate::checker::Loaded;
use crate::cli::checkout::Checkout;
use crate::document::ROOT_FILES;
use crate::puzzles::{Book, Entry};

/// What `verify` is compiled from.
const SOURCES: [&str; 4] = ["verify", "src", "Cargo.toml", "Cargo.lock"];
/// Other files in those folders, such as an editor's backups, are no part of a program.
const SOURCE_ENDINGS: [&str; 4] = ["rs", "dialogue", "toml", "lock"];

pub static STARTED: LazyLock<SystemTime> = LazyLock::new(SystemTime::now);
/// It is read at the start, since the program's file may be replaced later.
pub static BUILT: LazyLock<SystemTime> = LazyLock::new(|| {
    std::env::current_exe().and_then(|program| program.metadata()?.modified()).unwrap_or(*STARTED)
});

pub struct Saved {
    stamps: Stamps,
    /// Those whose ledgers were looked for. A riddle that has just been typed may have one.
    puzzles: Vec<String>,
    pub ledgers: Ledgers,
    /// Why each of the other ledgers cannot be read.
    pub unreadable: Vec<(String, String)>,
    /// A source file that has changed since the program was built.
    pub changed: Option<PathBuf>,
}

/// The stamps of all that makes a book.
pub fn stamps(checkout: &Checkout) -> Stamps {
    let names = itertools::chain!(SOURCES, ROOT_FILES, ["snapshots", "chapters"]);
    names.map(|name| checkout.root.join(name)).map(|path| (path.clone(), stamp(&path))).collect()
}

impl Saved {
    pub fn of(checkout: &Checkout, book: &Book, stamps: Stamps) -> Arc<Self> {
        static LAST: Mutex<Option<Arc<Saved>>> = Mutex::new(None);
        let puzzles = book.entries().map(Entry::id).collect_vec();
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|last| last.stamps != stamps || last.puzzles != puzzles);
        let read = || {
            let Loaded { contents, unreadable } = checkout.ledgers(&book.entries().collect_vec());
            let unreadable = unreadable.into_iter().map(|(name, why)| (name, format!("{why:#}")));
            let (unreadable, changed) = (unreadable.collect(), changed_source(checkout, book));
            Arc::new(Self { stamps, puzzles, ledgers: contents, unreadable, changed })
        };
        last.get_or_insert_with(read).clone()
    }
}

/// A puzzle's own file is compared with the text that was compiled. Any other goes by its time,
/// which means nothing from before the server started if the program was built in another folder.
fn changed_source(checkout: &Checkout, book: &Book) -> Option<PathBuf> {
    let compiled = book.entries().filter_map(|entry| Some((entry.path().into(), entry.program?)));
    let compiled: HashMap<PathBuf, &str> = compiled.collect();
    let differs = |(path, text): &(&PathBuf, &&str)| {
        let now = std::fs::read_to_string(checkout.root.join(path));
        !now.is_ok_and(|now| now.lines().eq(text.lines()))
    };
    let is_built_here = Path::new(book.folder).canonicalize().is_ok_and(|it| it == checkout.root);
    let is_newer = |file: &DirEntry| {
        let ending = file.path().extension().unwrap_or_default();
        // Cargo does not build again for a manifest that is only newer.
        let is_compiled = is_built_here && file.depth() > 0;
        let since = if is_compiled { *BUILT } else { *STARTED };
        SOURCE_ENDINGS.iter().any(|known| ending == *known)
            && file.metadata().is_ok_and(|it| it.modified().is_ok_and(|time| time > since))
    };
    let newer = SOURCES.iter().flat_map(|name| files(&checkout.root.join(name))).filter(is_newer);
    let newer =
        newer.filter_map(|it| Some(it.path().strip_prefix(&checkout.root).ok()?.to_owned()));
    let edited = compiled.iter().filter(differs).map(|(path, _)| path.clone());
    edited.min().or_else(|| newer.filter(|path| !compiled.contains_key(path)).min())
}

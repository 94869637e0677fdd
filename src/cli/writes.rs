//! Every command writes files through a [`Plan`]: take the lock, plan every edit, then make all or
//! none.
//!
//! `journal` makes that safe against a kill, and `signals` against an interrupt.

mod journal;
mod signals;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use similar::TextDiff;

use super::{files, terminal};
use crate::document::Source;
pub use journal::BEFORE_EACH_STEP;
pub use signals::pause;

/// No other `verify` changes the book for as long as this lives.
pub struct Plan {
    pub edits: Vec<Edit>,
    folder: PathBuf,
    _lock: File,
}

pub struct Edit {
    pub name: String,
    pub path: PathBuf,
    /// What the file held when the edit was planned, if it was there.
    pub old: Option<String>,
    /// `None` removes the file.
    pub new: Option<String>,
}

impl Edit {
    /// Replaces a whole file, in the line ends that it has, or else makes or removes it.
    pub fn whole(root: &Path, name: &str, new: Option<String>) -> Result<Self> {
        let path = root.join(name);
        let old = path
            .symlink_metadata()
            .is_ok()
            .then(|| files::read_exactly(&path, name))
            .transpose()?;
        let has_crlf = old.as_ref().is_some_and(|old| old.contains("\r\n"));
        let with_crlf = |text: String| text.replace("\r\n", "\n").replace('\n', "\r\n");
        let new = if has_crlf { new.map(with_crlf) } else { new };
        Ok(Self { name: name.to_owned(), path, old, new })
    }

    /// Makes a file, where there must be none.
    pub fn fresh(root: &Path, name: &str, text: String) -> Result<Self> {
        ensure!(root.join(name).symlink_metadata().is_err(), "{name} already exists");
        Self::whole(root, name, Some(text))
    }

    /// Replaces some ranges of a file that has been read. They must be in order.
    pub fn parts(
        source: &Source,
        parts: impl IntoIterator<Item = (std::ops::Range<usize>, String)>,
    ) -> Result<Self> {
        let name = source.name.clone();
        ensure!(
            !source.converted && source.identity.is_file(),
            "{name} cannot be rewritten, since it is not a UTF-8 text file"
        );
        Ok(Self {
            name,
            path: source.identity.clone(),
            old: Some(source.saved().to_owned()),
            new: Some(source.edited(parts)),
        })
    }

    /// The lines that change, and a line round each.
    pub fn difference(&self, most_lines: usize) -> String {
        let [old, new] = [&self.old, &self.new].map(|text| text.as_deref().unwrap_or_default());
        let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, new);
        let diff = diff.unified_diff().context_radius(1).to_string();
        let more = (diff.lines().count() > most_lines).then_some("…");
        diff.lines().take(most_lines).chain(more).map(|line| format!("{line}\n")).collect()
    }
}

/// Deals with what a killed command left in this folder, for a command that may not write itself.
pub fn recover(folder: &Path) -> Result<()> {
    if journal::is_in(folder) { Plan::begin(folder).map(drop) } else { Ok(()) }
}

impl Plan {
    /// Waits for any other `verify` that is writing in this folder. Read nothing before this.
    pub fn begin(folder: &Path) -> Result<Self> {
        // Only Unix can lock a folder.
        let lock = if cfg!(unix) {
            File::open(folder)
        } else {
            File::create(std::env::temp_dir().join("verify.lock"))
        };
        let lock = lock.and_then(|lock| lock.lock().map(|()| lock));
        let lock = lock.with_context(|| format!("cannot lock {}", folder.display()))?;
        let folder = folder.canonicalize()?;
        journal::recover(&folder)?;
        Ok(Self { edits: Vec::new(), folder, _lock: lock })
    }

    /// Adds an edit, unless it changes nothing or its file already has one.
    pub fn add(&mut self, edit: Edit) {
        if edit.old != edit.new && self.edits.iter().all(|other| other.path != edit.path) {
            self.edits.push(edit);
        }
    }

    /// The name of each file that is written, with every line of it that changes.
    pub fn differences(&self) -> Vec<String> {
        let written = self.edits.iter().filter(|edit| edit.new.is_some());
        written.map(|edit| format!("{}\n{}\n", edit.name, edit.difference(usize::MAX))).collect()
    }

    /// Makes the edits, and lists them.
    pub fn apply(self) -> Result<()> {
        self.apply_and_say("")
    }

    /// The same, with more to say after the list. An interrupt waits until it has been said.
    pub fn apply_and_say(self, more: &str) -> Result<()> {
        let list = self.edits.iter().map(|edit| {
            let verb = match (&edit.old, &edit.new) {
                (None, _) => "created",
                (_, Some(_)) => "wrote",
                (_, None) => "removed",
            };
            format!("{verb} {}\n", edit.name)
        });
        signals::uninterrupted(|| {
            journal::write(&self.folder, &self.edits)?;
            terminal::print_all(list.chain([more.to_owned()]))
        })
    }

    pub fn apply_quietly(self) -> Result<()> {
        signals::uninterrupted(|| journal::write(&self.folder, &self.edits))
    }
}

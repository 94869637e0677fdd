//! The one way in which a command writes: take the lock, plan every edit, then make all or none.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use similar::TextDiff;
use tempfile::NamedTempFile;

use super::{files, terminal};
use crate::document::Source;

/// No other `verify` changes the book for as long as this lives.
pub struct Plan {
    pub edits: Vec<Edit>,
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

/// An edit that needs only a rename to be made, or to be undone.
struct Staged {
    path: PathBuf,
    new: Option<NamedTempFile>,
    old: Option<NamedTempFile>,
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

    fn stage(&self, folders: &mut Vec<PathBuf>, may_be_undone: bool) -> Result<Staged> {
        let now = self.path.symlink_metadata().is_ok().then(|| fs::read(&self.path)).transpose()?;
        ensure!(
            now.as_deref() == self.old.as_deref().map(str::as_bytes),
            "it has just been changed by something else"
        );
        // A link is kept, and the file that it leads to is replaced.
        let is_replaced = self.old.is_some() && self.new.is_some();
        let path =
            if is_replaced { self.path.canonicalize()? } else { std::path::absolute(&self.path)? };
        let folder = path.parent().context("it is not a file")?;
        for missing in
            folder.ancestors().take_while(|folder| !folder.exists()).collect_vec().into_iter().rev()
        {
            fs::create_dir(missing)?;
            folders.push(missing.to_owned());
        }
        let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
        ensure!(
            permissions.as_ref().is_none_or(|permissions| !permissions.readonly()),
            "it is read-only"
        );
        let draft = |text: &String| -> Result<NamedTempFile> {
            let mut draft = tempfile::Builder::new().make_in(folder, |at| File::create_new(at))?;
            draft.write_all(text.as_bytes())?;
            permissions
                .clone()
                .map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
            draft.as_file().sync_all()?;
            Ok(draft)
        };
        let new = self.new.as_ref().map(draft).transpose()?;
        let old = self.old.as_ref().filter(|_| may_be_undone).map(draft).transpose()?;
        Ok(Staged { path, new, old })
    }
}

fn put(draft: Option<NamedTempFile>, path: &Path) -> std::io::Result<()> {
    match draft {
        Some(draft) => draft.persist(path).map(drop).map_err(|refused| refused.error),
        None => fs::remove_file(path),
    }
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
        Ok(Self {
            edits: Vec::new(),
            _lock: lock.with_context(|| format!("cannot lock {}", folder.display()))?,
        })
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
        self.apply_quietly()?;
        terminal::print_all(self.edits.iter().map(|edit| {
            let verb = match (&edit.old, &edit.new) {
                (None, _) => "created",
                (_, Some(_)) => "wrote",
                (_, None) => "removed",
            };
            format!("{verb} {}\n", edit.name)
        }))
    }

    pub fn apply_quietly(&self) -> Result<()> {
        // Passing a limit on the size of files should be an error, and not the end of the program.
        #[cfg(unix)]
        signal_hook::flag::register(
            signal_hook::consts::SIGXFSZ,
            std::sync::Arc::<std::sync::atomic::AtomicBool>::default(),
        )?;
        let mut folders = Vec::new();
        let outcome = self.stage_and_rename(&mut folders);
        if outcome.is_err() {
            folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
        }
        outcome
    }

    fn stage_and_rename(&self, folders: &mut Vec<PathBuf>) -> Result<()> {
        let failed = |edit: &Edit| format!("nothing was changed: cannot write {}", edit.name);
        let staged = self
            .edits
            .iter()
            .map(|edit| edit.stage(folders, self.edits.len() > 1).with_context(|| failed(edit)));
        let (staged, mut done): (Vec<Staged>, Vec<(_, PathBuf)>) =
            (staged.try_collect()?, Vec::new());
        for (edit, Staged { path, new, old }) in self.edits.iter().zip(staged) {
            if let Err(error) = put(new, &path) {
                for (old, path) in done {
                    put(old, &path).with_context(|| {
                        format!("cannot write {}, nor restore {}", edit.name, path.display())
                    })?;
                }
                return Err(error).with_context(|| failed(edit));
            }
            done.push((old, path));
        }
        Ok(())
    }
}

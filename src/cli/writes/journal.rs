//! Changing several files so that the next command can finish the work if this one is killed.
//!
//! 1. The journal, which lists the files, is written under the name [`BEGUN`].
//! 2. Each new text is written to a draft beside its file.
//! 3. The journal is renamed to [`READY`]. Until now, no file has changed.
//! 4. Each draft is renamed over its file, and the journal is deleted.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Edit;
use crate::cli::terminal;

const BEGUN: &str = "verify-begun.json";
const READY: &str = "verify-unfinished.json";
const VERSION: u64 = 1;

/// Called before each change to the disk, so that a test can send a signal at any of them.
pub static BEFORE_EACH_STEP: OnceLock<fn()> = OnceLock::new();

struct Journal<'a> {
    /// The folder that it is kept in.
    home: &'a Path,
    command: String,
    /// The id of the process, which is in the name of each draft.
    process: u64,
    changes: Vec<Change>,
    /// The folders that have to be made, each after its parent.
    folders: Vec<PathBuf>,
}

/// A file, with the checksums of what it held and is to hold. `None` stands for no file.
struct Change {
    path: PathBuf,
    old: Option<String>,
    new: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Done,
    Waiting,
    /// It is not done, and its file or its draft has changed since.
    Stuck,
}

fn step() {
    BEFORE_EACH_STEP.get().inspect(|hook| hook());
}

fn checksum(bytes: impl AsRef<[u8]>) -> String {
    hmac_sha256::Hash::hash(bytes.as_ref()).iter().map(|byte| format!("{byte:02x}")).join("")
}

/// A file that cannot be read has a checksum that matches none.
fn checksum_of(path: &Path) -> Option<String> {
    path.symlink_metadata().is_ok().then(|| fs::read(path).map(checksum).unwrap_or_default())
}

fn create(path: &Path, text: &str, permissions: Option<&Permissions>) -> io::Result<()> {
    step();
    let mut file = File::create_new(path)?;
    permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions.clone()))?;
    file.write_all(text.as_bytes())?;
    file.sync_all()
}

/// Makes all of the edits, or none. `home` must be a true path, and locked.
pub fn write(home: &Path, edits: &[Edit]) -> Result<()> {
    if edits.is_empty() {
        return Ok(());
    }
    // New files come first and removals last, so that the book compiles after every step.
    let edits = edits.iter().sorted_by_key(|edit| (edit.old.is_some(), edit.new.is_none()));
    let command = std::env::args_os().skip(1).map(|word| word.display().to_string()).join(" ");
    let process = std::process::id().into();
    let mut journal = Journal { home, command, process, changes: Vec::new(), folders: Vec::new() };
    let planned: Vec<_> = edits
        .map(|edit| journal.add(edit).map(|kept| (edit, kept)).with_context(|| failed(edit)))
        .try_collect()?;
    journal.prepare(&planned).inspect_err(|_| journal.clear())?;
    for (done, (change, (edit, _))) in journal.changes.iter().zip(&planned).enumerate() {
        if let Err(error) = journal.put(&change.path, edit.new.is_some()) {
            for (change, (undone, permissions)) in
                journal.changes[..done].iter().zip(&planned).rev()
            {
                journal.restore(&change.path, undone, permissions.as_ref()).with_context(|| {
                    format!("cannot write {}, nor restore {}", edit.name, undone.name)
                })?;
            }
            journal.clear();
            return Err(error).with_context(|| failed(edit));
        }
    }
    journal.close();
    Ok(())
}

fn failed(edit: &Edit) -> String {
    format!("nothing was changed: cannot write {}", edit.name)
}

pub fn is_in(home: &Path) -> bool {
    [BEGUN, READY].iter().any(|name| home.join(name).exists())
}

/// Clears away or finishes what a killed command left. If any file changes, or should, that is an
/// error, since the running program may have been built from half of the work.
pub fn recover(home: &Path) -> Result<()> {
    if let Ok(text) = fs::read(home.join(BEGUN)) {
        let is_cut_short =
            serde_json::from_slice::<Value>(&text).is_err_and(|error| error.is_eof());
        match Journal::parse(home, &text) {
            Some(journal) => journal.clear(),
            // It has no drafts yet.
            None if is_cut_short => fs::remove_file(home.join(BEGUN))?,
            None => {
                bail!("this version cannot read {BEGUN}; if a killed command left it, delete it")
            }
        }
        terminal::remark("note: an earlier command was killed before it changed anything");
    }
    let Ok(text) = fs::read(home.join(READY)) else { return Ok(()) };
    let journal = Journal::parse(home, &text).with_context(|| {
        format!("a command was killed, and this version cannot read its {READY}; check the files that it lists, and delete it")
    })?;
    let states = journal.changes.iter().map(|change| journal.state(change)).collect_vec();
    let killed = format!("`verify {}` was killed", journal.command);
    if !states.contains(&State::Done) {
        journal.clear();
        terminal::remark(&format!("note: {killed}, and none of its changes stands"));
        return Ok(());
    }
    if states.contains(&State::Stuck) {
        bail!(
            "{killed} when half done, and cannot be finished, since files have changed:\n{}\
             Make or undo the rest by hand, and then delete {READY} and the drafts.",
            journal.account(&states)
        );
    }
    for (change, _) in journal.changes.iter().zip(&states).filter(|(_, now)| **now != State::Done) {
        let finish = || {
            // Cargo would not notice a file that is older than its last build.
            if change.new.is_some() {
                let draft = File::options().append(true).open(journal.draft(&change.path))?;
                draft.set_modified(SystemTime::now())?;
            }
            journal.put(&change.path, change.new.is_some())
        };
        finish()
            .with_context(|| format!("{killed}; cannot write {}", journal.name(&change.path)))?;
    }
    journal.close();
    ensure!(
        !states.contains(&State::Waiting),
        "{killed} when half done, and has now been finished; if you meant another command, give it again"
    );
    Ok(())
}

impl<'a> Journal<'a> {
    /// Lists an edit that can be made, and gives the permissions that its file has.
    fn add(&mut self, edit: &Edit) -> Result<Option<Permissions>> {
        let [old, new] = [&edit.old, &edit.new].map(|text| text.as_ref().map(checksum));
        ensure!(checksum_of(&edit.path) == old, "it has just been changed by something else");
        // A link is kept, and the file that it leads to is replaced.
        let is_replaced = old.is_some() && new.is_some();
        let path =
            if is_replaced { edit.path.canonicalize()? } else { std::path::absolute(&edit.path)? };
        let missing = path.ancestors().skip(1).take_while(|folder| !folder.exists());
        let missing = missing.map(Path::to_owned).filter(|folder| !self.folders.contains(folder));
        self.folders.extend(missing.collect_vec().into_iter().rev());
        let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
        ensure!(permissions.as_ref().is_none_or(|old| !old.readonly()), "it is read-only");
        self.changes.push(Change { path, old, new });
        Ok(permissions)
    }

    /// Does all that comes before the first change.
    fn prepare(&self, planned: &[(&Edit, Option<Permissions>)]) -> Result<()> {
        let unkept = || format!("nothing was changed: cannot write {BEGUN}");
        let is_kept = match create(&self.home.join(BEGUN), &format!("{:#}\n", self.json()), None) {
            Ok(()) => true,
            // One file is replaced at a stroke, so it may be written from a read-only folder.
            Err(_) if planned.len() == 1 && !is_in(self.home) => false,
            Err(error) => return Err(error).with_context(unkept),
        };
        for (Change { path, .. }, (edit, permissions)) in self.changes.iter().zip(planned) {
            if let (Some(text), Some(folder)) = (&edit.new, path.parent()) {
                fs::create_dir_all(folder)
                    .and_then(|()| create(&self.draft(path), text, permissions.as_ref()))
                    .with_context(|| failed(edit))?;
            }
        }
        if is_kept {
            step();
            fs::rename(self.home.join(BEGUN), self.home.join(READY)).with_context(unkept)?;
        }
        Ok(())
    }

    fn draft(&self, path: &Path) -> PathBuf {
        path.with_added_extension(format!("verify-{}", self.process))
    }

    /// Puts a file's draft in its place, or removes a file that has none.
    fn put(&self, path: &Path, has_draft: bool) -> io::Result<()> {
        step();
        if has_draft { fs::rename(self.draft(path), path) } else { fs::remove_file(path) }
    }

    fn restore(
        &self,
        path: &Path,
        edit: &Edit,
        permissions: Option<&Permissions>,
    ) -> io::Result<()> {
        edit.old.iter().try_for_each(|old| create(&self.draft(path), old, permissions))?;
        self.put(path, edit.old.is_some())
    }

    /// Leaves no trace of work that was not done.
    fn clear(&self) {
        self.changes.iter().for_each(|change| drop(fs::remove_file(self.draft(&change.path))));
        self.folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
        self.close();
    }

    fn close(&self) {
        step();
        [BEGUN, READY].iter().for_each(|name| drop(fs::remove_file(self.home.join(name))));
    }

    fn state(&self, Change { path, old, new }: &Change) -> State {
        let (now, draft) = (checksum_of(path), checksum_of(&self.draft(path)));
        // A journal may have come with someone else's files, so it removes nothing outside them.
        let is_at_home = || {
            let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
            folder.is_some_and(|folder| folder.starts_with(self.home))
        };
        match () {
            () if now == *new => State::Done,
            () if now == *old && draft == *new && (new.is_some() || is_at_home()) => State::Waiting,
            // Its draft has been renamed, and the author has typed on.
            () if now != *old && new.is_some() && draft.is_none() => State::Done,
            () => State::Stuck,
        }
    }

    /// A line for each file.
    fn account(&self, states: &[State]) -> String {
        let line = |(change, state): (&Change, &State)| {
            let (name, draft) = (self.name(&change.path), self.draft(&change.path));
            let left = match state {
                State::Done => return format!("  done: {name}\n"),
                _ if change.new.is_none() => "it is to be removed".to_owned(),
                _ if draft.exists() => format!("its draft is {}", self.name(&draft)),
                _ => "its draft is gone".to_owned(),
            };
            let since = if *state == State::Stuck { ", and changed since" } else { "" };
            format!("  not done{since}: {name} ({left})\n")
        };
        self.changes.iter().zip(states).map(line).collect()
    }

    /// A path from the home, so that the journal holds for a copy of the book.
    fn name(&self, path: &Path) -> String {
        path.strip_prefix(self.home).unwrap_or(path).display().to_string()
    }

    fn json(&self) -> Value {
        let file = |Change { path, old, new }: &Change| json!({ "path": self.name(path), "old": old, "new": new });
        json!({
            "about": "This command was killed while it wrote these files. Run `verify` here to deal with that.",
            "version": VERSION,
            "command": self.command,
            "process": self.process,
            "files": self.changes.iter().map(file).collect_vec(),
            "folders": self.folders.iter().map(|folder| self.name(folder)).collect_vec(),
        })
    }

    fn parse(home: &'a Path, text: &[u8]) -> Option<Self> {
        let json: Value = serde_json::from_slice(text).ok()?;
        if json["version"] != VERSION {
            return None;
        }
        let path = |name: &Value| Some(home.join(name.as_str()?));
        let change = |file: &Value| {
            let [old, new] = ["old", "new"].map(|key| file[key].as_str().map(str::to_owned));
            Some(Change { path: path(&file["path"])?, old, new })
        };
        Some(Self {
            home,
            command: json["command"].as_str()?.to_owned(),
            process: json["process"].as_u64()?,
            changes: json["files"].as_array()?.iter().map(change).collect::<Option<_>>()?,
            folders: json["folders"].as_array()?.iter().map(path).collect::<Option<_>>()?,
        })
    }
}

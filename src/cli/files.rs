//! Reading the author's files, and replacing them without ever leaving half of one behind.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

/// The largest file that is read. A long book is about a fiftieth of this.
const MOST_MEBIBYTES: u64 = 64;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let name = path.display();
    let limit = MOST_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= limit, "{name} is past the limit of {MOST_MEBIBYTES} MiB");
    Ok(bytes)
}

/// The text of a UTF-8 file, exactly as saved: a byte-order mark and CRLF are kept.
pub fn read(path: &Path) -> Result<String> {
    let name = path.display();
    let text = String::from_utf8(read_bytes(path)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("{name}:{line}: this is not UTF-8 text; save the file as UTF-8")
    })?;
    if let Some(at) = text.find('\0') {
        let line = text[..=at].lines().count();
        bail!("{name}:{line}: text holds no NUL bytes; if this is UTF-16, save it as UTF-8");
    }
    Ok(text)
}

/// Creates or replaces a file atomically, keeping its permissions and any link that leads to it.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let write = || -> Result<()> {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().context("it is not a file")?;
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |at| File::create_new(at))?;
        if let Ok(old) = fs::metadata(&path) {
            ensure!(old.is_file(), "it is not a file");
            ensure!(!old.permissions().readonly(), "it is read-only");
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

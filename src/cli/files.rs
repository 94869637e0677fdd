//! Reads a file from disk, within a limit of size, and decodes its text.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};

use crate::document::tidy;

/// The largest file that is read. A long book is about a fiftieth of this.
pub const MOST_MEBIBYTES: u64 = 64;

/// `name` is what a message calls the file.
pub fn read_bytes(path: &Path, name: &str) -> Result<Vec<u8>> {
    read_limited(File::open(path).with_context(|| format!("cannot read {name}"))?, name)
}

pub fn read_limited(input: impl Read, name: &str) -> Result<Vec<u8>> {
    let limit = MOST_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    input.take(limit + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= limit, "{name} is past the limit of {MOST_MEBIBYTES} MiB");
    Ok(bytes)
}

/// The start of a file, or nothing if it cannot be read.
pub fn opening(path: &Path) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(400).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The text in some bytes, and whether they are UTF-8, whose byte-order mark is then kept.
pub fn decode(name: &str, bytes: Vec<u8>, encoding: &'static Encoding) -> Result<(String, bool)> {
    let (text, used, is_malformed) = encoding.decode(&bytes);
    if let Some(at) =
        text.find(|c: char| c == '\0' || is_malformed && c == char::REPLACEMENT_CHARACTER)
    {
        let (line, encoding) = (1 + text[..at].matches('\n').count(), used.name());
        let fault = if is_malformed {
            format!("this is not {encoding} text")
        } else {
            "text holds no NUL bytes".into()
        };
        bail!(
            "{name}:{line}: {fault}; save the file as UTF-8, or give `check` its --encoding, such as latin1 or utf-16le"
        );
    }
    Ok(if used == UTF_8 { (String::from_utf8(bytes)?, true) } else { (text.into_owned(), false) })
}

/// The text of a file. If it is UTF-8, that is exactly as saved: a byte-order mark and CRLF are kept.
pub fn read(path: &Path) -> Result<String> {
    let name = path.display().to_string();
    Ok(decode(&name, read_bytes(path, &name)?, UTF_8)?.0)
}

/// The same, for a file that is to be replaced, and so must be UTF-8.
pub fn read_exactly(path: &Path, name: &str) -> Result<String> {
    ensure!(path.is_file(), "{name} is not a file");
    String::from_utf8(read_bytes(path, name)?).with_context(|| format!("{name} is not UTF-8 text"))
}

/// The top folder of the git repository that holds a file or a folder.
pub fn repository_of(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().ok()?;
    path.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned)
}

/// The same path in a folder, unless it would lead out.
pub fn within(folder: &Path, path: &Path) -> Option<PathBuf> {
    let path = tidy(path);
    path.components().all(|part| matches!(part, Component::Normal(_))).then(|| folder.join(path))
}

//! The editor's names for files.

use std::path::{Path, PathBuf};

use gen_lsp_types::{TextDocumentItem, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::document::Markup;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

/// The true path of a manuscript. One that has never been saved is given a name in the working
/// folder. Any other kind of file has none.
pub fn manuscript(TextDocumentItem { uri, language_id, .. }: &TextDocumentItem) -> Option<PathBuf> {
    let decoded = percent_decode_str(&uri.0).decode_utf8_lossy();
    let path = match decoded.split_once(':')? {
        ("file", rest) if rest != "//" => {
            let path = rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).unwrap_or(rest);
            // Windows has file:///C:/book.
            PathBuf::from(if cfg!(windows) { path.trim_start_matches('/') } else { path })
        }
        ("file" | "untitled", name) => {
            let ending = match language_id.to_string().as_str() {
                "markdown" | "quarto" => "md",
                "latex" | "tex" | "plaintex" => "tex",
                "typst" => "typ",
                _ => "txt",
            };
            std::env::current_dir()
                .ok()?
                .join(format!("{}.{ending}", name.replace(['/', '\\'], "_")))
        }
        _ => return None,
    };
    Markup::of(&path)?;
    let in_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    Some(path.canonicalize().ok().or_else(in_its_folder).unwrap_or(path))
}

pub fn of(path: &Path) -> Uri {
    let path = path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
    Uri(format!("file:///{}", utf8_percent_encode(path.trim_start_matches(['/', '?']), ESCAPED)))
}

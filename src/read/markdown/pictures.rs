//! Where a picture's file is, and whether it has a caption.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::includes;
use super::mark::{Kind, Mark, Wrap};
use crate::document::{Content, Role, Source};

/// The picture at an address in a source, whose root file is in the folder `root`.
pub fn inset(address: &str, source: &Source, root: &Path) -> Kind {
    if address.is_empty() || address.starts_with("data:") {
        return Kind::inset(Content::Picture(Vec::new()), "picture");
    }
    let is_remote = address.contains("://") || address.starts_with("//");
    // Of the files that are converted, only a web page keeps its pictures beside it.
    let extension = source.path.extension().unwrap_or_default().to_string_lossy();
    let is_packed = source.is_from_pandoc() && !extension.to_lowercase().contains("htm");
    let paths = match is_remote || is_packed || address.contains("{{") {
        true => Vec::new(),
        false => paths(address, source.folder(), root),
    };
    Kind::inset(Content::Picture(paths), address)
}

fn paths(address: &str, folder: &Path, root: &Path) -> Vec<PathBuf> {
    let path = address.split(['?', '#']).next().unwrap_or_default();
    let path = percent_decode_str(path).decode_utf8_lossy();
    let mut paths = includes::places(&path, folder, root);
    if !path.starts_with('/') {
        paths.truncate(if folder == root { 1 } else { 2 });
    }
    paths
}

/// Makes the description of a picture that is all of its paragraph into a caption.
pub fn caption_if_alone(marks: &mut Vec<Mark>) {
    let is_picture = |mark: &Mark| matches!(mark.kind, Kind::Picture(_));
    if marks.len() > 2
        && matches!(marks[0].kind, Kind::Open(Wrap::Description))
        && marks.iter().position(is_picture) == Some(marks.len() - 1)
    {
        marks[1..].rotate_right(1);
        marks.insert(2, Kind::start(Role::Caption).at(marks[0].range.clone()));
    }
}

//! Compares the generated tables, figures and files of values with those on disk, to find the stale
//! ones.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use crate::cli::checkout::Checkout;
use crate::cli::require_all_passed;
use crate::cli::writes::Edit;
use crate::document::{Document, Fault};
use crate::publish::{GENERATED_FOLDERS, ValuesFormat, generated_files, plain_form};
use crate::puzzles::Book;
use crate::stamp::{self, Author};

/// How the wholly generated files on disk stand to what they should be.
#[derive(Default)]
pub struct Generated {
    pub edits: Vec<Edit>,
    /// Why each file that we cannot show to be ours stops an update.
    pub in_the_way: Vec<String>,
    /// Stamped files that are no longer generated, and that we cannot show to be unchanged.
    pub left_over: Vec<String>,
}

impl Generated {
    pub fn compare(root: &Path, wanted: &BTreeMap<String, String>) -> Self {
        let mut generated = Self::default();
        for (name, new) in wanted {
            let edit = Edit::whole(root, name, Some(new.clone()));
            let fault = match edit
                .as_ref()
                .map(|edit| edit.old.as_deref().map(|old| (stamp::author(old), old)))
            {
                Ok(Some((Author::Retouched, old)))
                    if ![stamp::body(new), substance(new)].contains(&stamp::body(old)) =>
                {
                    "has been changed since it was generated"
                }
                Ok(Some((Author::Other, old))) if !old.trim().is_empty() => {
                    "was not written by `verify`"
                }
                Err(_) => "was not written by `verify`",
                Ok(_) => {
                    generated.edits.extend(edit.ok().filter(|edit| edit.old != edit.new));
                    continue;
                }
            };
            generated.in_the_way.push(format!(
                "{name} {fault}; move it away or delete it, and run `verify update`"
            ));
        }

        generated
    }

    pub fn in_book(book: &Book, checkout: &Checkout, documents: &[&Document]) -> Result<Self> {
        let mut wanted = generated_files(book)?;
        wanted.extend(values_files(book, documents)?);
        // Nothing is made outside the book, and an appendix of the author's own stays in place of ours.
        wanted.retain(|name, _| {
            let (path, is_appendix) =
                (checkout.root.join(name), name.starts_with("chapters/tables/answers."));
            let is_authors = || {
                std::fs::read_to_string(&path)
                    .is_ok_and(|text| stamp::author(&text) == Author::Other)
            };
            let is_outside = name.starts_with("..") || Path::new(name).is_absolute();
            !(is_outside && !path.exists()
                || is_appendix && book.chapter("answers").is_err() && is_authors())
        });
        let mut generated = Self::compare(&checkout.root, &wanted);
        let is_a_wanted_body =
            |text: &str| wanted.values().any(|new| substance(new) == substance(text));
        let used: HashSet<PathBuf> = documents
            .iter()
            .flat_map(|document| document.paths())
            .filter_map(|path| checkout.root.join(path).canonicalize().ok())
            .collect();
        let present =
            GENERATED_FOLDERS.iter().map(|folder| checkout.files_in(&format!("chapters/{folder}")));
        for name in present.flatten_ok().filter_ok(|name| !wanted.contains_key(name)) {
            let name = name?;
            let Ok(edit) = Edit::whole(&checkout.root, &name, None) else { continue };
            let old = edit.old.as_deref().unwrap_or_default();
            match stamp::author(old) {
                _ if edit.path.canonicalize().is_ok_and(|path| used.contains(&path)) => {}
                // The author put a file of values there, and may use it from elsewhere.
                _ if ValuesFormat::of(&edit.path, Some(old)).is_some() => {}
                Author::Verify => generated.edits.push(edit),
                Author::Unsealed if is_a_wanted_body(old) => generated.edits.push(edit),
                Author::Unsealed => generated.left_over.push(name),
                Author::Retouched | Author::Other => {}
            }
        }
        Ok(generated)
    }

    /// The files that a check finds stale. A stamp of an older version does not make one so.
    pub fn stale(&self) -> impl Iterator<Item = &str> {
        let differs =
            |edit: &&Edit| edit.old.as_deref().map(substance) != edit.new.as_deref().map(substance);
        self.edits.iter().filter(differs).map(|edit| edit.name.as_str())
    }
}

fn substance(file: &str) -> String {
    plain_form(&stamp::body(file))
}

/// The files of values that a document includes, or would if they were there.
pub fn values_used(document: &Document) -> impl Iterator<Item = (&str, ValuesFormat)> {
    let present = document.files.iter().map(|file| (file.name.as_str(), Some(file.saved())));
    let absent = document.faults.iter().filter_map(|fault| match &fault.item {
        Fault::Missing { path, .. } => Some((path.as_str(), None)),
        _ => None,
    });
    present
        .chain(absent)
        .filter_map(|(name, text)| Some((name, ValuesFormat::of(Path::new(name), text)?)))
}

pub fn values_files(book: &Book, documents: &[&Document]) -> Result<BTreeMap<String, String>> {
    let used: BTreeMap<&str, ValuesFormat> =
        documents.iter().flat_map(|document| values_used(document)).collect();
    if !used.is_empty() {
        require_all_passed(book)?;
    }
    Ok(used.into_iter().map(|(name, format)| (name.to_owned(), format.render(book))).collect())
}

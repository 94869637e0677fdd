//! Reading several files, of which some may include others.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;

use crate::document::{Document, Loader, Source};
use crate::read::read;

/// A file to start from, or the name of one that could not be had, and why.
pub type Root = Result<Source, (String, anyhow::Error)>;

/// What was read, and the files that could not be, each with its name.
#[derive(Default)]
pub struct Loaded<T = Vec<Document>> {
    pub contents: T,
    pub unreadable: Vec<(String, anyhow::Error)>,
}

impl Loaded {
    /// Reads each root, and keeps those that no other includes.
    pub fn read(roots: impl IntoIterator<Item = Root>, loader: &dyn Loader) -> Self {
        let (mut loaded, mut reached) = (Self::default(), HashSet::new());
        for root in roots {
            match root {
                Err(unreadable) => loaded.unreadable.push(unreadable),
                Ok(root) if reached.contains(&root.identity) => {}
                Ok(root) => {
                    let document = read(root, loader);
                    let included: HashSet<&PathBuf> =
                        document.files.iter().map(|file| &file.identity).collect();
                    if included.iter().any(|identity| reached.contains(*identity)) {
                        loaded
                            .contents
                            .retain(|earlier| !included.contains(&earlier.root().identity));
                    }
                    reached.extend(included.into_iter().cloned());
                    loaded.contents.push(document);
                }
            }
        }
        loaded
    }
}

impl<T> Loaded<T> {
    /// The contents, for a command that can do nothing unless it has them all.
    pub fn all(self) -> Result<T> {
        self.unreadable.into_iter().next().map_or(Ok(self.contents), |(_, error)| Err(error))
    }
}

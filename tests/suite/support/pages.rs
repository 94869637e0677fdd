//! Documents read from files that are kept in memory.

use std::io;
use std::path::{Component, Path, PathBuf};

use verify::internal::{Document, Loader, Source, read};

pub struct Files<'a>(pub &'a [(&'a str, &'a str)]);

impl Loader for Files<'_> {
    fn load(&self, path: &Path) -> io::Result<Source> {
        let mut plain = PathBuf::new();
        for part in path.components().filter(|part| *part != Component::CurDir) {
            if part != Component::ParentDir || !plain.pop() {
                plain.push(part);
            }
        }
        let found = self.0.iter().find(|(name, _)| Path::new(name) == plain);
        found.map(|(name, text)| Source::new(*name, *text)).ok_or(io::ErrorKind::NotFound.into())
    }
}

/// The document whose root is the first of these names and texts.
pub fn pages(files: &[(&str, &str)]) -> Document {
    read(Source::new(files[0].0, files[0].1), &Files(files))
}

pub fn page(name: &str, text: &str) -> Document {
    pages(&[(name, text)])
}

/// The numbers of the blocks that have one, and then what each reference shows: `1, 1.1 | 1.1, [x]`.
pub fn numbers(document: &Document) -> String {
    let blocks = document.blocks.iter().filter_map(|block| document.labels.number(block));
    let references = document.insets.iter().filter_map(|inset| document.labels.shown(inset));
    format!("{} | {}", itertools::join(blocks, ", "), itertools::join(references, ", "))
}

/// Each block's text, after its role unless it is a paragraph, and then each fault: `Heading(1) Title ¶ Text ¶ !Unclosed("$")`.
pub fn outline(document: &Document) -> String {
    let blocks = document.blocks.iter().map(|block| {
        let text = &document.text[block.range.clone()];
        format!("{:?} {text}", block.role).trim_start_matches("Paragraph ").trim_end().to_owned()
    });
    let faults = document.faults.iter().map(|fault| format!("!{:?}", fault.item));
    blocks.chain(faults).collect::<Vec<_>>().join(" ¶ ")
}

//! Opens the zip archive that a Word, OpenDocument or EPUB file is, and copies it with some parts
//! changed.

use std::collections::HashMap;
use std::io::{Cursor, Read, Write};

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::cli::files;

/// For all the parts that are unpacked. Pictures are copied as they are, and do not count.
const MOST_MEBIBYTES: u64 = 64;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The size of each part that has been unpacked, so that none counts twice.
    sizes: HashMap<String, u64>,
    unpacked: u64,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes));
        let zip =
            zip.context("it is damaged, has a password, or is not what its extension says")?;
        Ok(Self { zip, sizes: HashMap::new(), unpacked: 0 })
    }

    pub fn names(&self) -> Vec<String> {
        self.zip.file_names().flatten().map(String::from).collect()
    }

    pub fn text(&mut self, name: &str) -> Result<String> {
        let part = self.zip.by_name(name).with_context(|| format!("cannot open its {name}"))?;
        self.unpacked -= self.sizes.remove(name).unwrap_or(0);
        let (limit, mut bytes) = (MOST_MEBIBYTES << 20, Vec::new());
        let read = part.take((limit + 1).saturating_sub(self.unpacked)).read_to_end(&mut bytes);
        self.sizes.insert(name.to_owned(), bytes.len() as u64);
        self.unpacked += bytes.len() as u64;
        read.with_context(|| format!("cannot read {name}"))?;
        ensure!(
            self.unpacked <= limit,
            "its text unpacks to more than the limit of {MOST_MEBIBYTES} MiB"
        );
        let (text, _) = files::decode(name, bytes, UTF_8)?;
        Ok(text.trim_start_matches('\u{feff}').to_owned())
    }

    /// A copy, in which each part that is chosen has been through `mend` with its name.
    pub fn mended(
        mut self,
        is_chosen: impl Fn(&str) -> bool,
        mut mend: impl FnMut(&str, &str) -> Result<String>,
    ) -> Result<Vec<u8>> {
        let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for name in self.names() {
            if is_chosen(&name) {
                let text = mend(&name, &self.text(&name)?).with_context(|| format!("in {name}"))?;
                copy.start_file(name, stored)?;
                copy.write_all(text.as_bytes())?;
            } else {
                copy.raw_copy_file(self.zip.by_name(&name)?)?;
            }
        }
        Ok(copy.finish()?.into_inner())
    }
}

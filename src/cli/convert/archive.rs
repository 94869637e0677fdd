//! The zip archive that a Word, OpenDocument or EPUB file is.

use std::io::{Cursor, Write};

use anyhow::{Context, Result};
use encoding_rs::UTF_8;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::cli::files;

pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes));
        Ok(Self(zip.context("it is damaged, has a password, or is not what its extension says")?))
    }

    pub fn names(&self) -> Vec<String> {
        self.0.file_names().flatten().map(String::from).collect()
    }

    pub fn text(&mut self, name: &str) -> Result<String> {
        let part = self.0.by_name(name).with_context(|| format!("cannot open its {name}"))?;
        let (text, _) = files::decode(name, files::read_limited(part, name)?, UTF_8)?;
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
                copy.raw_copy_file(self.0.by_name(&name)?)?;
            }
        }
        Ok(copy.finish()?.into_inner())
    }
}

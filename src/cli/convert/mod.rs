//! Turns Word, OpenDocument, EPUB, RTF, HTML and notebook files into Markdown, so that they can be
//! read.
//!
//! `pandoc` does that for all but a `notebook`. It drops or changes some of what a page prints, so
//! it is given a copy that `word`, `open_document`, `epub`, `rtf` or `web` has mended. What it
//! returns is compared with that copy, and anything lost is reported. The other files serve those
//! five.

mod archive;
mod epub;
mod hidden;
mod mathml;
mod notebook;
mod open_document;
pub mod pandoc;
mod rtf;
mod web;
mod word;
mod xml;

use std::collections::HashSet;
use std::path::Path;

use aho_corasick::AhoCorasick;
use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use itertools::Itertools;

use super::files;
use crate::document::{Markup, Source};

/// Stands for a tab, which pandoc would make a space. It is as wide as the entity that replaces it,
/// so that a table keeps its columns.
const TAB: &str = "\u{e000}\u{e000}\u{e000}\u{e000}";
/// The Markdown reader takes this for a value that it does not know, and confirms no sum with it.
const UNKNOWN: &str = "{{unread}}";
/// What pandoc drops from the files of every word processor.
const OBJECT: &str = "an embedded object, such as a MathType equation";

#[derive(Clone, Copy)]
enum FileKind {
    Word,
    OpenDocument,
    Rtf,
    Epub,
    Html,
    Xhtml,
    Notebook,
}

/// What a file prints, as far as is needed to tell what its conversion lacks.
#[derive(Default)]
struct Inventory {
    /// Stretches of text that should come through.
    texts: Vec<String>,
    /// Why each of some other parts will not.
    lost: Vec<String>,
}

/// Whether this is a kind of file that has to be converted.
pub fn reads(path: &Path) -> bool {
    FileKind::of(path).is_some()
}

/// The file at a path, as Markdown.
pub fn source(path: &Path, name: &str, encoding: &'static Encoding) -> Result<Source> {
    let format = FileKind::of(path).with_context(|| format!("{name} cannot be converted"))?;
    let bytes = files::read_bytes(path, name)?;
    let mut inventory = Inventory::default();
    let web_page = || {
        // As in a browser.
        let is_legacy = encoding == UTF_8 && str::from_utf8(&bytes).is_err();
        let encoding = if is_legacy { WINDOWS_1252 } else { encoding };
        files::decode(name, bytes.clone(), encoding).map(|(text, _)| text)
    };
    let (reader, mended) = match format {
        FileKind::Notebook => return notebook::source(name, &files::decode(name, bytes, UTF_8)?.0),
        FileKind::Word => ("docx", word::mend(&bytes, &mut inventory)),
        FileKind::OpenDocument => ("odt", open_document::mend(&bytes, &mut inventory)),
        FileKind::Rtf => ("rtf", Ok(rtf::mend(&bytes, &mut inventory))),
        FileKind::Epub => (pandoc::EPUB, epub::mend(&bytes, &mut inventory)),
        FileKind::Html => (pandoc::HTML, Ok(web::mend(&web_page()?, &mut inventory).into())),
        FileKind::Xhtml => {
            (pandoc::HTML, Ok(web::mend(&web::from_xhtml(&web_page()?), &mut inventory).into()))
        }
    };
    pandoc::require(name)?;
    let markdown = mended.and_then(|mended| pandoc::markdown(reader, &mended));
    let markdown = markdown.with_context(|| format!("cannot read {name}"))?;
    let mut source = converted(name, mathml::restore(&markdown).replace(TAB, "&#9;"));
    source.lost =
        inventory.missing_from(&markdown).with_context(|| format!("cannot read {name}"))?;
    Ok(source)
}

fn converted(name: &str, markdown: String) -> Source {
    let mut source = Source::new(name, markdown);
    (source.markup, source.converted) = (Markup::Markdown, true);
    source
}

impl FileKind {
    fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "docx" => Self::Word,
            "odt" => Self::OpenDocument,
            "rtf" => Self::Rtf,
            "epub" => Self::Epub,
            "html" | "htm" => Self::Html,
            "xhtml" => Self::Xhtml,
            "ipynb" => Self::Notebook,
            _ => return None,
        })
    }
}

impl Inventory {
    /// Notes a part that pandoc drops, and gives the text that takes its place.
    fn lose(&mut self, what: &str) -> &'static str {
        self.lost.push(format!("pandoc does not convert {what}"));
        UNKNOWN
    }

    /// Notes a header or a footer, unless its only number is that of the page.
    fn lose_margin(&mut self, text: &str, numbers_pages: bool) {
        if text.contains('=') || has_digit(text) && !numbers_pages {
            self.lose(&format!("the header or footer “{}”", excerpt(text)));
        }
    }

    /// What is known to be lost, and each stretch with a digit that the Markdown turns out to lack.
    fn missing_from(mut self, markdown: &str) -> Result<Vec<String>> {
        // pandoc escapes signs and respaces, but leaves these alone.
        let essence =
            |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric() && c != '=', "");
        self.texts.retain(|text| has_digit(text));
        let sought = self.texts.iter().map(|text| essence(text)).unique().collect_vec();
        let (finder, all) = (AhoCorasick::new(&sought)?, essence(markdown));
        let found = finder.find_overlapping_iter(&all).map(|it| it.pattern()).unique();
        let found: HashSet<_> = found.map(|id| &sought[id.as_usize()]).collect();
        let missing = self.texts.iter().filter(|text| !found.contains(&essence(text)));
        self.lost.extend(missing.map(|text| format!("pandoc leaves out “{}”", excerpt(text))));
        Ok(self.lost)
    }
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

fn excerpt(text: &str) -> String {
    text.split_whitespace().join(" ").chars().take(80).collect()
}

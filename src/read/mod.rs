//! The readers, which turn files into a [`Document`]. Nothing else knows what markup means.
//!
//! There is one each for `latex`, `markdown` with plain text, and `typst`. `title_page` finds a
//! book's title in any of them.

mod latex;
mod markdown;
mod numerals;
mod title_page;
mod typst;

pub(crate) use markdown::front_matter;
pub(crate) use title_page::title_page;

use crate::document::{Builder, Document, FileId, Loader, Markup, Source};

/// Reads a file, and all that it includes.
pub fn read(root: Source, loader: &dyn Loader) -> Document {
    let markup = root.markup;
    let mut page = Builder::new(root, loader);
    match markup {
        Markup::Latex => latex::read(&mut page, FileId::ROOT),
        Markup::Markdown | Markup::Plain => markdown::read(&mut page, FileId::ROOT),
        Markup::Typst => typst::read(&mut page, FileId::ROOT),
    }
    page.finish()
}

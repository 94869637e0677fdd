//! Reads Markdown in its common dialects, and plain text.
//!
//! A file is first cut into [marks](mark::Mark): `blocks` goes through it line by line, and
//! `inline` through each line. `print` then hands the marks to the document's builder, moving
//! footnotes and following includes. Most other files each read one construct.
//!
//! pulldown-cmark pairs the emphasis and decodes the entities. It is not asked about blocks, since
//! a formula, a comment or an admonition changes what the lines within it mean.

mod blocks;
mod callouts;
mod edits;
mod emphasis;
mod fences;
mod footnotes;
pub(super) mod front_matter;
mod html;
mod includes;
mod inline;
mod leaves;
mod lines;
mod links;
mod lists;
mod mark;
mod maths;
mod pictures;
mod print;
mod settings;
mod tables;
mod variables;

use super::latex::Formulas;
use crate::document::{Builder, FileId, Markup, Piece};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// GitHub's, pandoc's, Quarto's, bookdown's, mdBook's, MkDocs' and MyST's, all at once.
    Markdown,
    /// What pandoc wrote, in which every sign that is only text has been escaped.
    Converted,
    /// Indents, underlines and most signs are only layout.
    Plain,
}

/// The settings with which a text opens.
pub fn front_matter(text: &str) -> Vec<settings::Setting> {
    front_matter::read(text).map(|(settings, _)| settings).unwrap_or_default()
}

pub fn read(page: &mut Builder, file: FileId) {
    let source = page.source(file);
    let dialect = match source.markup {
        Markup::Plain => Dialect::Plain,
        _ if source.is_from_pandoc() => Dialect::Converted,
        _ => Dialect::Markdown,
    };
    // Each cell of a notebook is read alone, so that nothing left open in it reaches the next.
    let (mut formulas, mut start) = (Formulas::default(), 0);
    for &(line, _) in source.cells.iter().flatten().skip(1) {
        let end = source.line_start(line);
        print::read(page, &mut formulas, file, start..end, dialect);
        page.add(Piece::End, file.span(end..end));
        start = end;
    }
    print::read(page, &mut formulas, file, start..source.text().len(), dialect);
}

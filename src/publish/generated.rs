//! Makes the text of each file in `chapters/tables/` and `chapters/figures/`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};

use super::{Column, TableFormat, answer_table};
use crate::document::tidy;
use crate::figure::Figure;
use crate::puzzles::{Book, Entry, Reports};
use crate::stamp::stamped;

pub const GENERATED_FOLDERS: [&str; 2] = ["tables", "figures"];

const XML_COMMENT: [&str; 2] = ["<!--", " -->"];

/// Each file's text, by its path from the book's root.
pub fn generated_files(book: &Book) -> Result<BTreeMap<String, String>> {
    let mut files = BTreeMap::new();
    let chapters = book
        .chapters
        .iter()
        .map(|chapter| (chapter.name.as_str(), book.entries_of(chapter), &Column::ALL[..]));
    let appendix = ("answers", book.entries().collect(), &Column::APPENDIX[..]);
    // A chapter that is itself called "answers" keeps its own table.
    for (name, entries, columns) in
        std::iter::once(appendix).chain(chapters).filter(|(_, entries, _)| !entries.is_empty())
    {
        for (format, extension, comment, margin) in [
            (TableFormat::Markdown, "md", XML_COMMENT, "\n"),
            (TableFormat::Latex, "tex", ["%", ""], ""),
            (TableFormat::Typst, "typ", ["//", ""], ""),
        ] {
            let table = margin.to_owned() + &answer_table(book, &entries, columns, format);
            files.insert(format!("chapters/tables/{name}.{extension}"), stamped(comment, &table));
        }
    }
    for entry in book.entries() {
        for (name, figure) in &book.solved(entry).report.figures {
            let plain = !name.is_empty()
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
            ensure!(
                plain,
                "{}: the figure name `{name}` must be letters, digits and hyphens",
                entry.id()
            );
            let earlier = files.insert(figure_name(entry, name), figure_text(figure));
            ensure!(earlier.is_none(), "{}: its chapter already has a figure `{name}`", entry.id());
        }
    }
    Ok(files)
}

pub fn figure_name(entry: &Entry, name: &str) -> String {
    format!("chapters/figures/{}/{name}.svg", entry.chapter)
}

/// The text of the figure that belongs at a path, if a puzzle that has been solved draws it.
pub fn drawn_figure(book: &Book, reports: &Reports, path: &Path) -> Option<String> {
    let path = tidy(path);
    book.entries().find_map(|entry| {
        let mut figures = reports.get(entry)?.report.figures.iter();
        let (_, figure) = figures.find(|(name, _)| Path::new(&figure_name(entry, name)) == path)?;
        Some(figure_text(figure))
    })
}

fn figure_text(figure: &Figure) -> String {
    stamped(XML_COMMENT, &figure.to_svg())
}

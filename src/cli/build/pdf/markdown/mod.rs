//! A Markdown book in our own design. It is set from the text that was checked, and not from the
//! files, so that no other reader of Markdown can find another value in them. pandoc translates the
//! formulas, and typst sets the pages.

mod formulas;
mod order;
mod writer;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::programs;
use crate::check::Review;
use crate::cli::checkout::Checkout;
use crate::cli::convert::pandoc;
use crate::cli::terminal;
use crate::document::Markup;
use crate::puzzles::Book;

const TEMPLATE: &str = include_str!("template.typ");

pub fn typeset(book: &Book, checkout: &Checkout, review: &Review, work: &Path) -> Result<()> {
    let manuscripts = review.files.iter().map(|file| &file.manuscript).collect_vec();
    for source in manuscripts.iter().map(|it| it.document.root()) {
        let (root, command) = match source.markup {
            Markup::Latex => ("book.tex", "\\input"),
            Markup::Typst => ("book.typ", "#include"),
            Markup::Markdown | Markup::Plain => continue,
        };
        bail!(
            "a PDF of {} needs a root file; add {root} beside Cargo.toml, and {command} each chapter in it",
            source.name
        );
    }
    pandoc::require("Markdown for the PDF")?;
    let mut press = writer::Press::new(checkout.disk(), work);
    let text = order::whole_book(book, &manuscripts, &mut press)?;
    fs::write(work.join("template.typ"), TEMPLATE)?;
    fs::write(work.join("book.typ"), &text)?;
    let said = programs::typst(work, "book.typ", &work.join("book.pdf"))?;
    let mut complaints = said.text.lines().map(|line| at_authors_place(line, &text));
    ensure!(said.is_success, "typst cannot set the book:\n{}", complaints.join("\n"));
    complaints.for_each(|warning| terminal::remark(&warning));
    Ok(())
}

/// Each line that we write ends with the place that it was made from.
fn at_authors_place(complaint: &str, text: &str) -> String {
    let placed = || {
        let (line, rest) = complaint.strip_prefix("book.typ:")?.split_once(':')?;
        let mut lines = text.lines().skip(line.parse::<usize>().ok()?.checked_sub(1)?);
        let (_, place) = lines.find_map(|line| line.rsplit_once(writer::PLACE))?;
        Some(format!("{place}:{}", rest.split_once(':')?.1))
    };
    placed().unwrap_or_else(|| complaint.to_owned())
}

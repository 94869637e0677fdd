//! `verify build`: the book for its readers, made only if it passes its check.

mod pdf;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;

use super::built_in::Home;
use super::checkout::Checkout;
use super::terminal::{self, Status};
use super::{check, output};
use crate::check::Review;
use crate::proof::{is_web_edition, web_edition};
use crate::puzzles::Book;

#[derive(clap::Args)]
pub struct Arguments {
    /// The edition to make [default: that of --output, or else both]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Edition>,
    /// The file to write [default: book.pdf or book.html, beside Cargo.toml; outside a
    /// checkout, in the current folder]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Edition {
    /// One page that needs no network
    #[value(alias = "htm")]
    Html,
    /// Set by pdflatex, by typst, or for Markdown by pandoc and typst
    Pdf,
}

pub fn build(book: &Book, arguments: &Arguments) -> Result<Status> {
    let editions = arguments.editions()?;
    let review = check::whole_book(book)?;
    if !review.passed() {
        output::complain_of_unreadable(&review);
        let (faults, last_line) = (output::diagnostics(&review), output::last_line(&review));
        terminal::remark(&format!("{faults}{last_line}Nothing was built."));
        return Ok(check::status(&review));
    }
    require_nothing_struck(&review)?;
    let home = Home::of(book, &review)?;
    home.require_every_picture(&review)?;
    terminal::print(&output::last_line(&review))?;
    for (edition, file) in editions {
        match edition {
            Edition::Html => web_page(&home.checkout, &review, &file)?,
            Edition::Pdf => pdf::write(book, &home, &review, &file)?,
        }
        terminal::print(&format!("Wrote {}.\n", file.display()))?;
    }
    Ok(Status::Passed)
}

impl Arguments {
    /// The web page comes first, since it needs no other program.
    fn editions(&self) -> Result<Vec<(Edition, PathBuf)>> {
        let Some(file) = &self.output else {
            let here = std::env::current_dir()?.canonicalize()?;
            let root = Checkout::find().map(|checkout| checkout.root);
            let folder = root.filter(|root| *root != here).unwrap_or_default();
            let both = [(Edition::Html, "book.html"), (Edition::Pdf, "book.pdf")].into_iter();
            let asked = both.filter(|(edition, _)| self.format.is_none_or(|it| it == *edition));
            return Ok(asked.map(|(edition, name)| (edition, folder.join(name))).collect());
        };
        let ending = file.extension().unwrap_or_default().to_string_lossy();
        let Ok(edition) = Edition::from_str(&ending, true) else {
            bail!("the output, {}, must end in .pdf or .html", file.display())
        };
        ensure!(
            self.format.is_none_or(|format| format == edition),
            "the output, {}, does not end as --format says",
            file.display()
        );
        Ok(vec![(edition, file.clone())])
    }
}

fn web_page(checkout: &Checkout, review: &Review, file: &Path) -> Result<()> {
    let page = web_edition(review, |path: &Path| checkout.disk().picture(path));
    check::write_page(file, page, is_web_edition, "a web edition")
}

/// The editions are set from the text that was checked, and would lose what is struck out.
fn require_nothing_struck(review: &Review) -> Result<()> {
    for document in review.files.iter().map(|file| &file.manuscript.document) {
        if let Some((source, range)) = document.struck.first().map(|span| document.place(*span)) {
            let (name, line) = (&source.name, source.line_number(range.start));
            bail!("{name}:{line}: struck-out text cannot be set; put it in a figure, or reword it");
        }
    }
    Ok(())
}

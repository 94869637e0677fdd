//! The PDF, which the author's own typesetter sets in a temporary folder.

mod latex;
mod markdown;
mod programs;

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::check::Review;
use crate::cli::built_in::Home;
use crate::cli::checkout::Checkout;
use crate::cli::{files, terminal};
use crate::document::Markup;
use crate::puzzles::Book;

/// A comment by which we know a PDF as ours.
const MARK: &[u8] = b"% Made by verify build\n";
/// The comment goes before this, where it moves nothing that the PDF points to.
const LAST_KEYWORD: &[u8] = b"startxref";
const ONLY_BUILT_IN: &str = "Only the files that `book!` lists are built into this program. If the book needs another, build it in its checkout.";

pub fn write(book: &Book, home: &Home, review: &Review, file: &Path) -> Result<()> {
    let checkout = &home.checkout;
    let root = checkout.root_file()?;
    let markup = root.and_then(|name| Markup::of(Path::new(name))).unwrap_or(Markup::Markdown);
    let name = file.display();
    ensure!(
        may_replace(file, checkout, markup),
        "{name} was not made by `verify build`, so it is not written over; choose another --output"
    );
    let temporary = tempfile::tempdir().context("cannot make a temporary folder")?;
    let (work, made) = (temporary.path(), temporary.path().join("book.pdf"));
    // These typesetters read files that the check does not, such as a class or a bibliography.
    let with_advice = |error| match home.copy {
        Some(_) => anyhow!("{error:#}\n{ONLY_BUILT_IN}"),
        None => error,
    };
    match markup {
        Markup::Latex => latex::typeset(checkout, review, work).map_err(with_advice)?,
        Markup::Typst => typeset_typst(checkout, &made).map_err(with_advice)?,
        Markup::Markdown | Markup::Plain => markdown::typeset(book, checkout, review, work)?,
    }
    let mut pdf = fs::read(made).context("the typesetter made no pages")?;
    let end = last(&pdf, LAST_KEYWORD).context("what the typesetter made is no PDF")?;
    pdf.splice(end..end, MARK.iter().copied());
    replace(file, &pdf).with_context(|| format!("cannot write {name}"))
}

fn typeset_typst(checkout: &Checkout, pdf: &Path) -> Result<()> {
    let said = programs::typst(&checkout.root, "book.typ", pdf)?;
    ensure!(said.is_success, "typst cannot set the book:\n{}", said.text);
    if !said.text.is_empty() {
        terminal::remark(&said.text);
    }
    Ok(())
}

/// An author who runs the typesetter by hand has a `book.pdf` that lacks our mark.
fn may_replace(file: &Path, checkout: &Checkout, markup: Markup) -> bool {
    if file.symlink_metadata().is_err() {
        return true;
    }
    let is_beside_root = matches!(markup, Markup::Latex | Markup::Typst)
        && file.canonicalize().is_ok_and(|path| path == checkout.root.join("book.pdf"));
    let is_marked = |pdf: Vec<u8>| last(&pdf[pdf.len().saturating_sub(100)..], MARK).is_some();
    file.is_file()
        && files::opening(file).starts_with("%PDF-")
        && (is_beside_root || fs::read(file).is_ok_and(is_marked))
}

fn last(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).rposition(|window| window == wanted)
}

/// A reader of the file sees the old PDF or the new one, and never a part.
fn replace(file: &Path, pdf: &[u8]) -> Result<()> {
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let folder = file.parent().context("it is in no folder")?;
    fs::create_dir_all(folder)?;
    let mut new = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    new.write_all(pdf)?;
    if let Ok(old) = file.metadata() {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(&file).map_err(|failure| failure.error)?;
    Ok(())
}

//! `verify check` and `verify proof`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Command, FromArgMatches};
use encoding_rs::Encoding;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use itertools::Itertools;

use super::built_in::{self, Home};
use super::checkout::Checkout;
use super::manuscripts::Disk;
use super::output::Format;
use super::terminal::{self, Status};
use super::update::Generated;
use super::writes::{Edit, Plan};
use super::{files, output};
use crate::check::{Remark, Review, Scope};
use crate::checker::{Checker, Loaded};
use crate::proof::{is_proof_sheet, proof_sheet};
use crate::publish::GENERATED_FOLDERS;
use crate::puzzles::Book;

#[derive(clap::Args)]
pub struct Selection {
    /// Only this chapter's puzzles
    #[arg(long)]
    chapter: Option<String>,
    /// Fail on an unaccounted number, a missing include or a stray Answer line, and make no
    /// allowance for a false sum; the book always is strict
    #[arg(long)]
    strict: bool,
    /// Read 3,4 as a decimal, as the marker `verify: decimal comma` does for one file
    #[arg(long)]
    decimal_comma: bool,
    /// Hold the named files, such as a typesetter's copy, to the book's ledgers
    #[arg(long)]
    ledger: bool,
    /// Pass over the files and folders that match, as a line of .gitignore would; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// The encoding of files that have no byte-order mark, such as latin1
    #[arg(long, value_name = "LABEL", default_value = "utf-8", value_parser = encoding)]
    encoding: &'static Encoding,
    /// Read standard input as if it were this file, in its markup and beside its includes
    #[arg(long, value_name = "NAME", default_value = "<stdin>")]
    stdin_filename: String,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The form of the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let known = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    known(label)
        .or_else(|| known(&label.replace('-', "")))
        .ok_or("give a label such as latin1, windows-1252, macintosh, utf-16le or shift_jis")
}

fn excluded(globs: &[String]) -> Result<Gitignore> {
    let here = std::env::current_dir()?;
    let mut patterns = GitignoreBuilder::new(&here);
    for glob in globs {
        let line = glob.strip_prefix("./").map_or(glob.clone(), |rest| format!("/{rest}"));
        patterns.add_line(None, &line).context("--exclude cannot be read")?;
        // A leading slash may stand for the current folder, or begin a whole path.
        let path = PathBuf::from(glob);
        if path.is_absolute() {
            for path in path.canonicalize().into_iter().chain([path]) {
                let path = super::manuscripts::seen_from(&here, &path);
                let line = format!("/{}", path.display()).replace(std::path::MAIN_SEPARATOR, "/");
                patterns.add_line(None, &line).context("--exclude cannot be read")?;
            }
        }
    }
    Ok(patterns.build()?)
}

pub fn check(book: &Book, paths: &[PathBuf], options: &Options) -> Result<Status> {
    let review = review(book, paths, &options.selection)?;
    output::print(&review, options.format)?;
    Ok(status(&review))
}

pub fn proof(book: &Book, paths: &[PathBuf], selection: &Selection, page: &Path) -> Result<Status> {
    let is_page = page
        .extension()
        .is_some_and(|end| ["html", "htm"].iter().any(|known| end.eq_ignore_ascii_case(known)));
    ensure!(
        is_page,
        "the output, {}, must end in .html, so that no manuscript is written over",
        page.display()
    );
    let review = review(book, paths, selection)?;
    output::complain_of_unreadable(&review);
    let home = paths.is_empty().then(|| Home::of(book, &review)).transpose()?;
    let disk = home.as_ref().map_or_else(|| Disk::at(""), |home| home.checkout.disk());
    let picture = |path: &Path| disk.picture(path);
    write_page(page, proof_sheet(&review, picture), is_proof_sheet, "a proof sheet")?;
    terminal::print(&format!("Wrote {}.\n{}", page.display(), output::last_line(&review)))?;
    Ok(status(&review))
}

/// Writes a web page, where there is none or one of the same kind.
pub fn write_page(
    page: &Path,
    text: String,
    is_of_kind: fn(&str) -> bool,
    kind: &str,
) -> Result<()> {
    let mut plan = Plan::begin(&Checkout::root_or_here())?;
    let name = page.display().to_string();
    let is_ours = page.symlink_metadata().is_err()
        || page.is_file() && {
            let opening = files::opening(page);
            is_of_kind(&opening) || opening.is_empty() && !page.is_symlink()
        };
    ensure!(is_ours, "{name} is not {kind}, so it is not written over; choose another --output");
    // A page with many pictures may be past the limit on what is read as a manuscript.
    let old = page.exists().then(|| std::fs::read_to_string(page)).transpose()?;
    plan.add(Edit { name, path: page.to_owned(), old, new: Some(text) });
    plan.apply_quietly()
}

/// The review of the book, as `verify check` makes it.
pub fn whole_book(book: &Book) -> Result<Review<'_>> {
    let none = Selection::augment_args(Command::new("check")).try_get_matches_from(["check"])?;
    review(book, &[], &Selection::from_arg_matches(&none)?)
}

pub fn status(review: &Review) -> Status {
    if review.unreadable.is_empty() { Status::passed_if(review.passed()) } else { Status::Unusable }
}

/// The review of the named manuscripts or else of the book.
fn review<'a>(book: &'a Book, paths: &[PathBuf], selection: &Selection) -> Result<Review<'a>> {
    let chapter = selection.chapter.as_deref().map(|name| book.chapter(name)).transpose()?;
    if selection.ledger {
        Checkout::refuse_another(book, Path::new("."))?;
    }
    let (whole_book, checkout) = (paths.is_empty(), Checkout::find());
    ensure!(
        !whole_book || selection.exclude.is_empty(),
        "--exclude needs the files or folders to check; the book is checked whole"
    );
    let ledgers = match &checkout {
        Some(checkout) if whole_book || selection.ledger => {
            Some(checkout.ledgers(&book.entries().collect_vec()))
        }
        None if selection.ledger => {
            bail!("--ledger needs the book's ledgers, so run it in a checkout of the book")
        }
        _ => None,
    };
    let checkout = checkout.filter(|_| whole_book);
    let scope = Scope {
        whole_book,
        strict: selection.strict,
        decimal_comma: selection.decimal_comma,
        chapter: chapter.map(|chapter| chapter.name.as_str()),
        ..Scope::default()
    };
    let disk = Disk {
        encoding: selection.encoding,
        excluded: excluded(&selection.exclude)?,
        ..checkout.as_ref().map_or_else(|| Disk::at(""), Checkout::disk)
    };
    let Loaded { contents: held, unreadable } = ledgers.unwrap_or_default();
    let ledgers = Some(&held).filter(|_| checkout.is_some() || selection.ledger);
    let reports = super::solve_showing_progress;
    let checker = Checker { book, loader: &disk, reports, ledgers, scope };
    let unreadable = unreadable.into_iter().map(Err);
    let mut review = match &checkout {
        _ if !whole_book => {
            checker.review(disk.roots(paths, &selection.stdin_filename).chain(unreadable))
        }
        Some(checkout) => {
            let mut review =
                checker.review(checkout.roots(book, &disk)?.into_iter().chain(unreadable));
            if let Some(root) = checkout.root_file()? {
                checker.note_unprinted(&mut review, root, checkout.manuscripts(book, &disk)?);
            }
            review
        }
        None => built_in::review(&checker),
    };
    let all_passed = || book.entries().all(|entry| book.solved(entry).passed());
    if let Some(checkout) = checkout.filter(|_| chapter.is_none() && all_passed()) {
        let generated = Generated::in_book(
            book,
            &checkout,
            &review.files.iter().map(|file| &file.manuscript.document).collect_vec(),
        )?;
        review.remarks.extend(generated.stale().map(|name| Remark::StaleFile(name.to_owned())));
        review.remarks.extend(generated.in_the_way.into_iter().map(Remark::FileInTheWay));
    } else if whole_book {
        let why = "generated files are compared only when the whole book is solved, in a checkout";
        review
            .left_out
            .extend(GENERATED_FOLDERS.map(|name| (format!("chapters/{name}/"), why.into())));
    }
    for folder in paths.iter().filter(|path| path.is_dir()) {
        let why = "convert it with pandoc, and check the result";
        review.left_out.extend(disk.in_other_formats(folder).map(|name| (name, why.into())));
    }
    Ok(review)
}

//! What `cargo test` checks. The `book!` and `chapter!` macros make a test of each function here.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::checkout::Checkout;
use super::update::Plan;
use super::{files, messages, scaffold};
use crate::manuscript::Manuscript;
use crate::puzzles::{Book, Entry};
use crate::review::{Review, Scope};

/// The outcome of one audit.
#[must_use]
pub struct Audit<T>(pub Result<T>);

impl<T> Audit<T> {
    /// Fails the test with the audit's own message.
    #[track_caller]
    pub fn expect_well(self) -> T {
        match self.0 {
            Ok(value) => value,
            Err(error) => panic!("\n{}\n", anstream::adapter::strip_str(&format!("{error:#}"))),
        }
    }
}

fn audit<T>(root: &str, check: impl FnOnce(&Checkout) -> Result<T>) -> Audit<T> {
    Audit(check(&Checkout { root: root.into() }))
}

fn manuscripts<'a>(book: &'a Book, checkout: &Checkout) -> Result<Vec<Manuscript<'a>>> {
    checkout
        .chapters()?
        .iter()
        .map(|name| Ok(Manuscript::read(checkout.source(name)?, book, None)))
        .collect()
}

fn passes(review: &Review) -> Result<()> {
    ensure!(review.is_well(), "{}", messages::diagnostics(review).trim_end());
    Ok(())
}

/// A puzzle passes its checks, and its section prints what it computes. Gives its report.
pub fn puzzle(book: &Book, root: &str, entry: &Entry) -> Audit<String> {
    audit(root, |checkout| {
        let entry = book.find(&entry.id())?;
        passes(&Review::of_puzzle(book, manuscripts(book, checkout)?, entry))?;
        Ok(book.solved(entry).to_string())
    })
}

/// The whole book passes `verify check`.
pub fn chapters(book: &Book, root: &str) -> Audit<()> {
    audit(root, |checkout| {
        book.solve_all(&book.entries().collect_vec(), |_| ());
        passes(&Review::new(
            book,
            manuscripts(book, checkout)?,
            Scope { whole_book: true, ..Scope::default() },
        ))
    })
}

/// The whole book passes `verify update --check`.
pub fn generated_files(book: &Book, root: &str) -> Audit<()> {
    audit(root, |checkout| {
        book.solve_all(&book.entries().collect_vec(), |_| ());
        let plan = Plan::for_book(book, checkout)?;
        ensure!(plan.obstacles.is_empty(), "{}", plan.obstacles.concat());
        ensure!(plan.changes.is_empty(), "{}", plan.differences());
        Ok(())
    })
}

/// Every puzzle's file is in its chapter's list, and is a binary.
pub fn registration(book: &Book, root: &str) -> Audit<()> {
    audit(root, |checkout| {
        let binaries =
            scaffold::binaries(&files::read(&checkout.root.join("Cargo.toml"))?.parse()?);
        let mut faults = Vec::new();
        for name in checkout.files_in("verify")? {
            let Some(stem) = name
                .strip_suffix(".rs")
                .filter(|stem| *stem != "verify/main" && !stem.ends_with("/mod"))
            else {
                continue;
            };
            let id = stem["verify/".len()..].replace('_', "-");
            let root = name.replace("/reckoning.rs", "/mod.rs");
            if book.entries().all(|entry| entry.id() != id) {
                faults.push(format!("{name} is not registered: list it in its chapter's mod.rs, and the chapter in verify/main.rs"));
            } else if binaries.iter().all(|(_, path)| *path != root) {
                faults.push(format!(
                    "{name} has no binary: add a [[bin]] with the path {root} to Cargo.toml"
                ));
            }
        }
        ensure!(faults.is_empty(), "{}", faults.join("\n"));
        Ok(())
    })
}

/// Every snapshot belongs to a puzzle.
pub fn snapshots(book: &Book, root: &str) -> Audit<()> {
    audit(root, |checkout| {
        let mut orphans = checkout.files_in("snapshots")?;
        orphans.retain(|name| {
            name.ends_with(".snap")
                && book.entries().all(|entry| *name != format!("snapshots/{}.snap", entry.id()))
        });
        ensure!(
            orphans.is_empty(),
            "these snapshots belong to no puzzle; remove them:\n{}",
            orphans.join("\n")
        );
        Ok(())
    })
}

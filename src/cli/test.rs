//! `verify test`: checks one puzzle, or that every puzzle is registered. The tests of
//! [`crate::test_book`] run it.

use anyhow::Result;

use super::checkout::{Checkout, ledger_name, snapshot_name};
use super::output;
use super::scaffold::{Manifest, data_files};
use super::terminal::{self, Status};
use crate::puzzles::{Book, Entry};

pub fn test(book: &Book, puzzle: Option<&str>) -> Result<Status> {
    let checkout = Checkout::require()?;
    let faults = match puzzle {
        Some(name) => of_puzzle(book, &checkout, book.find(name)?)?,
        None => [of_programs(book, &checkout)?, orphans(book, &checkout)?].concat(),
    };
    faults.iter().for_each(|fault| terminal::remark(fault));
    Ok(Status::passed_if(faults.is_empty()))
}

/// A puzzle passes its checks, and its section prints what it computes. If so, prints its snapshot.
fn of_puzzle(book: &Book, checkout: &Checkout, entry: &Entry) -> Result<Vec<String>> {
    let only = [entry];
    let review = checkout.review(book, &only, &checkout.ledgers(&only).all()?, &checkout.disk())?;
    let mut faults: Vec<String> =
        entry.known.iter().filter_map(|known| known.failure(book, entry)).collect();
    faults.extend((!review.passed()).then(|| output::diagnostics(&review)));
    faults.extend(super::accept::unread_answers(&review).map(|it| output::diagnostic(&it)));
    if faults.is_empty() {
        terminal::print(&book.solved(entry).to_string())?;
    }
    Ok(faults)
}

fn of_programs(book: &Book, checkout: &Checkout) -> Result<Vec<String>> {
    let (mut faults, binaries) = (unregistered(book, checkout)?, Manifest::of(checkout)?.binaries);
    for name in checkout.files_in("verify")?.iter().filter(|name| name.ends_with(".rs")) {
        let source = checkout.source(name)?;
        let is_run = binaries.iter().any(|binary| binary.path == *name && binary.is_tested);
        if let Some(line) = source
            .text()
            .lines()
            .position(|line| line.trim_start().starts_with("#[") && line.contains("#[test]"))
            .filter(|_| !is_run)
        {
            faults.push(format!("{name}:{}: this test never runs; it must be in a puzzle's file, whose line in Cargo.toml has `test = true`", line + 1));
        }
    }
    Ok(faults)
}

/// Every puzzle's file is in its chapter's list, and is a binary. Any other is part of a puzzle.
fn unregistered(book: &Book, checkout: &Checkout) -> Result<Vec<String>> {
    let (mut faults, binaries) = (Vec::new(), Manifest::of(checkout)?.binaries);
    let mut programs = checkout.files_in("verify")?;
    programs.retain(|name| name.ends_with(".rs"));
    let mut parts = Vec::new();
    for program in &programs {
        let (folder, _) = program.rsplit_once('/').unwrap_or_default();
        parts.extend(data_files(checkout, program)?.iter().map(|name| format!("{folder}/{name}")));
    }
    for name in programs.into_iter().filter(|name| !parts.contains(name)) {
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
        } else if binaries.iter().all(|binary| binary.path != root) {
            faults
                .push(format!("{name} has no binary: add one with the path {root} to Cargo.toml"));
        }
    }
    Ok(faults)
}

/// Every snapshot and ledger belongs to a puzzle.
fn orphans(book: &Book, checkout: &Checkout) -> Result<Vec<String>> {
    let mut orphans = checkout.files_in("snapshots")?;
    orphans.retain(|name| {
        (name.ends_with(".snap") || name.ends_with(".ledger"))
            && book
                .entries()
                .all(|entry| ![snapshot_name(entry), ledger_name(entry)].contains(name))
    });
    Ok(orphans.iter().map(|name| format!("{name} belongs to no puzzle; remove it")).collect())
}

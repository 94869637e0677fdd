//! `verify remove`: deleting a puzzle or a chapter, if git could give it back.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::back::Back;
use super::belongings::{self, Belongings, Lines, place, require_no_definition_is_used};
use super::replacement::{Replacement, add_all};
use super::{Manifest, layout, lists, root_file};
use crate::cli::checkout::Checkout;
use crate::cli::terminal::Status;
use crate::cli::writes::{Edit, Plan};
use crate::puzzles::{Book, Entry};

const NEXT: &str = "\nNext:\n  cargo run -- update\n";

/// A name that is both a puzzle's and a chapter's means the puzzle.
pub fn remove(book: &Book, name: &str) -> Result<Status> {
    let checkout = Checkout::require()?;
    let plan = Plan::begin(&checkout.root)?;
    let chapter = name.trim_end_matches('/');
    match book.find(name) {
        Err(_) if lists::manuscript(&checkout, chapter).is_ok() => {
            remove_chapter(book, &checkout, chapter, plan)?
        }
        entry => remove_puzzle(book, &checkout, entry?, plan)?,
    }
    Ok(Status::Passed)
}

fn remove_puzzle(book: &Book, checkout: &Checkout, entry: &Entry, mut plan: Plan) -> Result<()> {
    let own = [Belongings::of(book, entry)?];
    let account = take_out(book, checkout, &own, &own[0].sections, Vec::new(), &mut plan)?;
    let (list, module) =
        (lists::of_chapter(checkout, &entry.chapter)?, entry.name.replace('-', "_"));
    plan.add(lists::edited(&list, "chapter!", |items| items.retain(|item| *item != module))?);
    let binary = if entry.is_reckoning { &list.name } else { &own[0].program };
    plan.add(Manifest::of(checkout)?.remove(|path| path == binary)?);
    plan.apply_and_say(&(account + &own[0].what_follows() + NEXT))
}

fn remove_chapter(book: &Book, checkout: &Checkout, chapter: &str, mut plan: Plan) -> Result<()> {
    let (module, file) = (chapter.replace('-', "_"), lists::manuscript(checkout, chapter)?);
    let (folder, source) = (format!("verify/{module}/"), Arc::new(checkout.source(&file)?));
    let entries = book.entries().filter(|entry| entry.chapter == chapter).collect_vec();
    let own: Vec<_> =
        entries.iter().map(|it| Belongings::going_with(book, it, &entries)).try_collect()?;
    for name in checkout.files_in(&folder)?.iter().chain([&file]) {
        plan.add(Edit::whole(&checkout.root, name, None)?);
    }
    let elsewhere =
        own.iter().flat_map(|it| &it.sections).filter(|(it, _)| it.identity != source.identity);
    let mut cuts = elsewhere.cloned().collect_vec();
    cuts.push((Arc::clone(&source), 0..source.text().len()));

    let mut includes = Vec::new();
    if let Some(name) = checkout.root_file()? {
        let root = Arc::new(checkout.source(name)?);
        for file in [
            file.clone(),
            format!("chapters/tables/{chapter}.{}", name.trim_start_matches("book.")),
        ] {
            let lines = root_file::removal(&root, &file)?;
            includes.extend(lines.into_iter().map(|line| Replacement::new(&root, line, "")));
        }
    }
    let account = take_out(book, checkout, &own, &cuts, includes, &mut plan)?;
    plan.add(lists::edited(&checkout.source("verify/main.rs")?, "book!", |items| {
        items.retain(|item| item.split(':').next().map(str::trim) != Some(&module))
    })?);
    plan.add(Manifest::of(checkout)?.remove(|path| path.starts_with(&folder))?);
    plan.apply_and_say(&(account + NEXT))?;
    for folder in [folder, format!("snapshots/{chapter}"), format!("chapters/figures/{chapter}")] {
        // It stays if anything is left in it.
        drop(std::fs::remove_dir(checkout.root.join(folder)));
    }
    Ok(())
}

/// Plans the removal of some puzzles' files and of the `cuts`, with other `changes` to the text, and
/// renumbers the solutions that remain. It gives an account of the cuts.
fn take_out(
    book: &Book,
    checkout: &Checkout,
    puzzles: &[Belongings],
    cuts: &[Lines],
    mut changes: Vec<Replacement>,
    plan: &mut Plan,
) -> Result<String> {
    let is_elsewhere = |mention: &Replacement| {
        !cuts.iter().any(|(source, lines)| mention.starts_in(source, lines))
    };
    for own in puzzles {
        if let Some(Replacement { source, range, .. }) =
            own.mentions(book, own.entry).into_iter().find(is_elsewhere)
        {
            let (line, text) = (source.line_number(range.start), source.quote(&range));
            bail!("{}:{line}: `{text}` needs {}; take it out first", source.name, own.entry.id());
        }
        for name in own.files(book, own.entry).iter().filter(|it| checkout.root.join(it).exists()) {
            plan.add(Edit::whole(&checkout.root, name, None)?);
        }
    }
    let (manuscripts, printed) = belongings::manuscripts(checkout, book)?;
    require_no_definition_is_used(cuts, &manuscripts)?;
    require_in_git(&checkout.root, cuts, &plan.edits)?;

    changes.extend(cuts.iter().map(|(source, lines)| Replacement::new(source, lines.clone(), "")));
    let back = Back::of(checkout, &manuscripts[..printed]);
    if back.file().is_some() {
        let going = puzzles.iter().map(|own| own.entry).collect_vec();
        let became = |entry: &Entry| Some(entry.clone()).filter(|_| !going.contains(&entry));
        let (new, _) = layout::after(checkout, &layout::exchanged(book, &going, None), &changes)?;
        changes.extend(back.headings_for(&new, &became));
        back.confirm(&new, &changes, &became, None)?;
    }
    let is_deleted = |name: &str| plan.edits.iter().any(|edit| edit.name == name);
    changes.retain(|change| !is_deleted(&change.source.name));
    let cuts = cuts.iter().filter(|(source, _)| !is_deleted(&source.name));
    let account =
        cuts.map(|(source, lines)| format!("removed {}\n", place(source, lines))).join("");
    add_all(plan, changes)?;
    Ok(account)
}

/// An error, unless git holds the sections and each file that is to go.
fn require_in_git(root: &Path, sections: &[Lines], removals: &[Edit]) -> Result<()> {
    let mut lost = Vec::new();
    for Edit { name, old, .. } in removals {
        let text = old.as_deref().unwrap_or_default().replace("\r\n", "\n");
        if !versions_in_git(root, name).any(|stored| stored == text) {
            lost.push(name.clone());
        }
    }
    for (source, lines) in sections {
        let text = source.text()[lines.clone()].replace("\r\n", "\n");
        if !versions_in_git(root, &source.name).any(|stored| stored.contains(text.trim_end())) {
            lost.push(format!("its section of {}", source.name));
        }
    }
    ensure!(
        lost.is_empty(),
        "nothing was removed, since git could not give back {}; commit that first",
        lost.join(", ")
    );
    Ok(())
}

/// A file as it was last committed, and as it is staged.
fn versions_in_git(root: &Path, name: &str) -> impl Iterator<Item = String> {
    ["HEAD", ""].into_iter().filter_map(move |commit| {
        let version = format!("{commit}:./{name}");
        let shown = Command::new("git").args(["show", &version]).current_dir(root).output().ok()?;
        shown.status.success().then(|| String::from_utf8_lossy(&shown.stdout).replace("\r\n", "\n"))
    })
}

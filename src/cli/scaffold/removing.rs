//! `verify remove`: deleting a puzzle, if git could give it back.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use super::belongings::{Belongings, place};
use super::replacement::{Replacement, add_all};
use super::{Manifest, lists};
use crate::cli::checkout::Checkout;
use crate::cli::terminal::Status;
use crate::cli::writes::{Edit, Plan};
use crate::puzzles::Book;

pub fn remove_puzzle(book: &Book, name: &str) -> Result<Status> {
    let mut plan = Plan::begin(&Checkout::require()?.root)?;
    let own = Belongings::of(book, book.find(name)?)?;
    let Belongings { checkout, entry, sections, .. } = &own;
    let is_elsewhere = |mention: &Replacement| {
        !sections.iter().any(|(source, lines)| mention.starts_in(source, lines))
    };
    if let Some(Replacement { source, range, .. }) =
        own.mentions(book, entry).into_iter().find(is_elsewhere)
    {
        let (line, text) = (source.line_number(range.start), source.quote(&range));
        bail!("{}:{line}: `{text}` needs {}; take it out first", source.name, entry.id());
    }
    own.require_no_definition_is_used()?;
    for name in own.files(book, entry).iter().filter(|name| checkout.root.join(name).exists()) {
        plan.add(Edit::whole(&checkout.root, name, None)?);
    }
    require_in_git(&own, &plan.edits)?;

    let (list, module) =
        (lists::of_chapter(checkout, &entry.chapter)?, entry.name.replace('-', "_"));
    plan.add(lists::edited(&list, "chapter!", |items| items.retain(|item| *item != module))?);
    let binary = if entry.is_reckoning { &list.name } else { &own.program };
    plan.add(Manifest::of(checkout)?.remove(binary)?);
    let cuts = sections.iter().map(|(source, lines)| Replacement::new(source, lines.clone(), ""));
    add_all(&mut plan, cuts)?;
    let places =
        sections.iter().map(|(source, lines)| format!("removed {}\n", place(source, lines)));
    let account = places.collect::<String>() + &own.what_follows();
    plan.apply_and_say(&(account + "\nNext:\n  cargo run -- update\n"))?;
    Ok(Status::Passed)
}

/// An error, unless git holds the puzzle's sections and each file that is to go.
fn require_in_git(own: &Belongings, removals: &[Edit]) -> Result<()> {
    let (root, mut lost) = (&own.checkout.root, Vec::new());
    for Edit { name, old, .. } in removals {
        let text = old.as_deref().unwrap_or_default().replace("\r\n", "\n");
        if !versions_in_git(root, name).any(|stored| stored == text) {
            lost.push(name.clone());
        }
    }
    for (source, lines) in &own.sections {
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

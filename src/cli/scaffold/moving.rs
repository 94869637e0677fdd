//! `verify move`: giving a puzzle another name, or another chapter.

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::belongings::{Belongings, Lines, place};
use super::names::module_name;
use super::replacement::{Replacement, add_all};
use super::{Manifest, definitions, lists, sections};
use crate::cli::checkout::{Checkout, snapshot_name};
use crate::cli::terminal::Status;
use crate::cli::writes::{Edit, Plan};
use crate::document::Source;
use crate::puzzles::Book;
use crate::read::read;

/// `new` is a name, a chapter, or both as `CHAPTER/NAME`.
pub fn move_puzzle(book: &Book, old: &str, new: &str) -> Result<Status> {
    let mut plan = Plan::begin(&Checkout::require()?.root)?;
    let own = Belongings::of(book, book.find(old)?)?;
    let Belongings { checkout, entry, .. } = &own;
    let (chapter, name) = match new.split_once('/') {
        Some((chapter, name)) => (chapter, if name.is_empty() { &entry.name } else { name }),
        None if book.chapter(new).is_ok() => (new, entry.name.as_str()),
        None => (entry.chapter.as_str(), new),
    };
    ensure!(
        !entry.is_reckoning && name != "reckoning",
        "a Reckoning stays in its chapter, under that name"
    );
    let (module, list) = (module_name(name)?, lists::of_chapter(checkout, chapter)?);
    let moved = entry.renamed(chapter, name);
    ensure!(moved != **entry, "{} is there already", entry.id());

    let (old_names, new_names) = (own.files(book, entry), own.files(book, &moved));
    for (old, new) in old_names
        .iter()
        .zip(&new_names)
        .filter(|(old, new)| old != new && checkout.root.join(old).exists())
    {
        let removal = Edit::whole(&checkout.root, old, None)?;
        let mut text = removal.old.clone().unwrap_or_default();
        if *old == snapshot_name(entry) {
            text = text.replacen(&format!("\n{}", entry.id()), &format!("\n{}", moved.id()), 1);
        }
        plan.add(Edit::fresh(&checkout.root, new, text)?);
        plan.add(removal);
    }
    let manifest = Manifest::of(checkout)?;
    plan.add(manifest.rename(
        &own.program,
        &manifest.free_name(chapter, name, &own.program)?,
        &new_names[0],
    )?);

    let (old_module, mut mentions) = (entry.name.replace('-', "_"), own.mentions(book, &moved));
    let mut account = String::new();
    if chapter == entry.chapter {
        plan.add(lists::edited(&list, "chapter!", |items| {
            items
                .iter_mut()
                .filter(|item| **item == old_module)
                .for_each(|item| item.clone_from(&module))
        })?);
    } else {
        ensure!(
            book.entries().all(|other| other.chapter != chapter || other.title != entry.title),
            "`{chapter}` has the title “{}” already",
            entry.title
        );
        plan.add(lists::edited(
            &lists::of_chapter(checkout, &entry.chapter)?,
            "chapter!",
            |items| items.retain(|item| *item != old_module),
        )?);
        plan.add(lists::edited(&list, "chapter!", |items| lists::insert(items, &module))?);
        own.require_no_definition_is_used()?;
        account = move_sections(&own, chapter, &mut mentions)?;
    }
    add_all(&mut plan, mentions)?;
    plan.apply_and_say(&(account + "\nNext:\n  cargo run -- update\n")).map(|()| Status::Passed)
}

/// Cuts the sections out, with the changes to be made in them, and puts them in another chapter.
/// It gives an account of that.
fn move_sections(
    own: &Belongings,
    chapter: &str,
    changes: &mut Vec<Replacement>,
) -> Result<String> {
    let name = lists::manuscript(&own.checkout, chapter)?;
    let target = read(own.checkout.source(&name)?, &own.checkout.disk());
    let (root, mut moved) = (target.root(), Vec::new());
    let is_elsewhere = |(source, _): &&Lines| source.identity != root.identity;
    let mut account = String::new();
    for (source, lines) in own.sections.iter().filter(is_elsewhere) {
        ensure!(
            source.markup == root.markup && source.folder() == root.folder(),
            "{} and {name} differ in markup or folder, so move the section by hand first",
            source.name
        );
        moved.push(definitions::without_repeats(&target, &changed(source, lines, changes))?);
        changes.retain(|change| !change.starts_in(source, lines));
        changes.push(Replacement::new(source, lines.clone(), ""));
        account += &format!("moved {} to {name}\n", place(source, lines));
    }
    for (source, lines) in own.shared.iter().filter(is_elsewhere) {
        let definition = definitions::without_repeats(&target, &changed(source, lines, changes))?;
        if !definition.is_empty() {
            moved.push(definition);
            account += &format!("copied {} to {name}\n", place(source, lines));
        }
    }
    if moved.is_empty() {
        return Ok(account);
    }
    let moved = moved.iter().filter(|piece| !piece.is_empty()).join("\n\n");
    let (range, text) = sections::insertion(&target, &moved);
    changes.push(Replacement::new(&target.files[0], range, text));
    Ok(account + &own.what_follows())
}

/// Some lines, with the changes that fall in them.
fn changed(source: &Source, lines: &Range<usize>, changes: &[Replacement]) -> String {
    let inside = changes.iter().filter(|change| change.starts_in(source, lines));
    let inside = inside.sorted_by_key(|change| Reverse(change.range.start));
    let mut section = source.text()[lines.clone()].to_owned();
    for Replacement { range, text, .. } in inside.dedup_by(|a, b| a.range == b.range) {
        section.replace_range(range.start - lines.start..range.end - lines.start, text);
    }
    section
}

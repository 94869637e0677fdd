//! `verify move`: giving a puzzle another name, or another chapter.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::belongings::Belongings;
use super::names::module_name;
use super::replacement::{Replacement, add_all};
use super::{Manifest, lists, sections};
use crate::cli::checkout::{Checkout, snapshot_name};
use crate::cli::terminal::{self, Status};
use crate::cli::writes::{Edit, Plan};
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
        move_sections(&own, chapter, &mut mentions)?;
    }
    add_all(&mut plan, mentions)?;
    plan.apply()?;
    terminal::print("\nNext:\n  cargo run -- update\n").map(|()| Status::Passed)
}

/// Cuts the sections out, with the changes to be made in them, and puts them in another chapter.
fn move_sections(own: &Belongings, chapter: &str, changes: &mut Vec<Replacement>) -> Result<()> {
    let name = lists::manuscript(&own.checkout, chapter)?;
    let target = read(own.checkout.source(&name)?, &own.checkout.disk());
    let (root, mut moved) = (target.root(), String::new());
    for (source, lines) in
        own.sections.iter().filter(|(source, _)| source.identity != root.identity)
    {
        ensure!(
            source.markup == root.markup && source.folder() == root.folder(),
            "{} and {name} differ in markup or folder, so move the section by hand first",
            source.name
        );
        let inside = changes.extract_if(.., |change| change.starts_in(source, lines));
        let mut inside = inside.sorted_by_key(|change| change.range.start).collect_vec();
        inside.dedup_by(|a, b| a.range == b.range);
        let mut section = source.text()[lines.clone()].to_owned();
        for Replacement { range, text, .. } in inside.iter().rev() {
            section.replace_range(range.start - lines.start..range.end - lines.start, text);
        }
        moved += &format!("{}\n\n", section.trim_end());
        changes.push(Replacement::new(source, lines.clone(), ""));
    }
    let (range, text) = sections::insertion(&target, &moved);
    if !text.trim().is_empty() {
        changes.push(Replacement::new(&target.files[0], range, text));
    }
    Ok(())
}

//! `verify move`: giving a puzzle another name, or another chapter.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::back::Back;
use super::belongings::{Belongings, Lines, place, require_no_definition_is_used};
use super::names::module_name;
use super::replacement::{Replacement, add_all, changed, cut};
use super::{Manifest, definitions, layout, lists, sections};
use crate::cli::checkout::{Checkout, snapshot_name};
use crate::cli::terminal::Status;
use crate::cli::writes::{Edit, Plan};

use crate::puzzles::{Book, Entry};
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
        require_no_definition_is_used(&own.sections, &own.manuscripts)?;
        account = move_sections(&own, chapter, &mut mentions)?;
        account += &arrange_back(&own, book, &moved, &mut mentions)?;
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
    for (source, lines) in own.front.iter().filter(is_elsewhere) {
        ensure!(
            source.markup == root.markup && source.folder() == root.folder(),
            "{} and {name} differ in markup or folder, so move the section by hand first",
            source.name
        );
        moved.push(definitions::without_repeats(&target, &cut(source, lines, changes))?);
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

/// Renumbers the solutions at the back, and puts the puzzle's own in its new place among them if it
/// can. It gives an account of that.
fn arrange_back(
    own: &Belongings,
    book: &Book,
    moved: &Entry,
    changes: &mut Vec<Replacement>,
) -> Result<String> {
    let back = Back::of(&own.checkout, &own.manuscripts[..own.printed]);
    if back.file().is_none() {
        return Ok(String::new());
    }
    let became = |entry: &Entry| Some(if entry == own.entry { moved } else { entry }.clone());
    let mut without_solution = changes.clone();
    own.back.iter().for_each(|(source, lines)| drop(cut(source, lines, &mut without_solution)));
    let new = layout::exchanged(book, &[own.entry], Some(moved));
    let (new, _) = layout::after(&own.checkout, &new, &without_solution)?;
    changes.extend(back.headings_for(&new, &became));

    let places = own.back.iter().map(|(source, lines)| place(source, lines)).join(", ");
    let slot = back.slot(&new, moved).filter(|slot| {
        let fits = |(source, lines): &Lines| {
            let is_there = source.identity == slot.source.identity
                && (lines.start..=lines.end).contains(&slot.at);
            !is_there
                && source.markup == slot.source.markup
                && source.folder() == slot.source.folder()
        };
        own.is_solution_loose && own.back.iter().all(fits)
    });
    let account = match slot {
        Some(slot) => {
            let pieces = own.back.iter().map(|(source, lines)| cut(source, lines, changes));
            let text = pieces.map(|piece| piece.trim_end().to_owned()).join("\n\n");
            changes.push(slot.filled(&text));
            format!("moved {places} to its place among the solutions in {}\n", slot.source.name)
        }
        None if places.is_empty() => String::new(),
        None => format!("left {places} at the back\n"),
    };
    back.confirm(&new, changes, &became, None)?;
    Ok(account)
}

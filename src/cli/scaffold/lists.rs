//! The lists of chapters in `book!`, and of puzzles in `chapter!`.

use anyhow::{Context, Result, ensure};

use super::names::module_name;
use crate::cli::checkout::Checkout;
use crate::cli::writes::Edit;
use crate::document::Source;

/// The inside of the braces of a macro's call, and the items listed there.
fn list_items(source: &Source, name: &str) -> Result<(std::ops::Range<usize>, Vec<String>)> {
    let text = source.text();
    let start =
        text.find(&format!("verify::{name} {{")).map(|at| at + "verify:: {".len() + name.len());
    let inside = start.and_then(|start| Some(start..start + text[start..].find('}')?));
    let inside =
        inside.with_context(|| format!("{} has no `verify::{name} {{ … }}`", source.name))?;
    ensure!(
        !text[inside.clone()].contains("//"),
        "{}: move the comment out of `{name}`, which is rewritten",
        source.name
    );
    let mut is_quoted = false;
    let ends_item = move |c: char| {
        is_quoted ^= c == '"';
        c == ',' && !is_quoted
    };
    let items =
        text[inside.clone()].split(ends_item).map(str::trim).filter(|item| !item.is_empty());
    Ok((inside, items.map(str::to_owned).collect()))
}

pub fn edited(source: &Source, name: &str, edit: impl FnOnce(&mut Vec<String>)) -> Result<Edit> {
    let (inside, mut items) = list_items(source, name)?;
    edit(&mut items);
    let lines: String = items.iter().map(|item| format!("    {item},\n")).collect();
    Edit::parts(source, [(inside, if items.is_empty() { lines } else { format!("\n{lines}") })])
}

/// A chapter's list of puzzles.
pub fn of_chapter(checkout: &Checkout, chapter: &str) -> Result<Source> {
    let name = format!("verify/{}/mod.rs", module_name(chapter)?);
    ensure!(
        checkout.root.join(&name).exists(),
        "there is no chapter `{chapter}`; start it with `verify new chapter {chapter}`"
    );
    checkout.source(&name)
}

/// The Reckoning stays last.
pub fn insert(items: &mut Vec<String>, module: &str) {
    items.insert(
        items.iter().position(|item| item == "reckoning").unwrap_or(items.len()),
        module.to_owned(),
    );
}

/// The modules that a chapter lists.
pub fn puzzles(checkout: &Checkout, chapter: &str) -> Result<Vec<String>> {
    Ok(list_items(&of_chapter(checkout, chapter)?, "chapter!")?.1)
}

/// Each chapter's name, and its manuscript's in `chapters/`.
pub fn chapters(checkout: &Checkout) -> Result<Vec<(String, String)>> {
    let (_, items) = list_items(&checkout.source("verify/main.rs")?, "book!")?;
    // A file that is no chapter is only a path, in quotes.
    let pairs =
        items.iter().filter(|item| !item.starts_with('"')).filter_map(|item| item.split_once(':'));
    Ok(pairs
        .map(|(name, file)| (name.trim().replace('_', "-"), file.trim().replace('"', "")))
        .collect())
}

/// The name of a chapter's manuscript.
pub fn manuscript(checkout: &Checkout, chapter: &str) -> Result<String> {
    let listed = chapters(checkout)?.into_iter().find(|(name, _)| name == chapter);
    let file = listed.map(|(_, file)| format!("chapters/{file}"));
    file.with_context(|| format!("verify/main.rs does not list the chapter `{chapter}`"))
}

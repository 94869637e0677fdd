//! `verify move` and `verify remove`: a puzzle, with everything that belongs to it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::names::module_name;
use super::{Manifest, lists, sections};
use crate::check::Manuscript;
use crate::cli::checkout::{Checkout, ledger_name, snapshot_name};
use crate::cli::terminal::{self, Status};
use crate::cli::writes::{Edit, Plan};
use crate::document::{Content, Source};
use crate::publish::{figure_name, value_names};
use crate::puzzles::{Book, Entry};

/// What a puzzle has in a checkout.
struct Belongings<'a> {
    checkout: Checkout,
    entry: &'a Entry,
    program: String,
    /// The files beside the program that it includes.
    data: Vec<String>,
    manuscripts: Vec<Manuscript<'a>>,
    sections: Vec<(Arc<Source>, Range<usize>)>,
}

/// A stretch of a manuscript that names the puzzle or something of its, and what it should become.
type Mention = (Arc<Source>, Range<usize>, String);

pub fn remove_puzzle(book: &Book, name: &str) -> Result<Status> {
    let mut plan = Plan::begin(&Checkout::require()?.root)?;
    let own = Belongings::of(book, book.find(name)?)?;
    let Belongings { checkout, entry, .. } = &own;
    if let Some((source, range, _)) =
        own.mentions(book, entry).iter().find(|mention| !own.is_in_section(mention))
    {
        bail!(
            "{}:{}: `{}` needs {}; take it out first",
            source.name,
            source.line_number(range.start),
            source.quote(range),
            entry.id()
        );
    }
    own.require_no_definition_is_used()?;
    for name in own.files(book, entry).iter().filter(|name| checkout.root.join(name).exists()) {
        plan.add(Edit::whole(&checkout.root, name, None)?);
    }
    let files =
        plan.edits.iter().map(|edit| (&edit.name, edit.old.as_deref().unwrap_or_default(), true));
    let texts = own
        .sections
        .iter()
        .map(|(source, range)| (&source.name, &source.text()[range.clone()], false));
    let lost = files
        .chain(texts)
        .filter(|(name, text, is_whole)| !is_in_git(&checkout.root, name, text, *is_whole));
    let lost = lost
        .map(
            |(name, _, is_whole)| {
                if is_whole { name.clone() } else { format!("its section of {name}") }
            },
        )
        .join(", ");
    ensure!(
        lost.is_empty(),
        "nothing was removed, since git could not give back {lost}; commit that first"
    );

    let list = lists::of_chapter(checkout, &entry.chapter)?;
    plan.add(lists::edited(&list, "chapter!", |items| {
        items.retain(|item| *item != entry.name.replace('-', "_"))
    })?);
    plan.add(Manifest::of(checkout)?.remove(if entry.is_reckoning {
        &list.name
    } else {
        &own.program
    })?);
    add_all(
        &mut plan,
        own.sections
            .iter()
            .map(|(source, range)| (Arc::clone(source), range.clone(), String::new())),
    )?;
    plan.apply()?;
    let places = own.sections.iter().map(|(source, range)| {
        format!("removed its section at {}:{}\n", source.name, source.line_number(range.start))
    });
    terminal::print_all(places.chain(["\nNext:\n  cargo run -- update\n".to_owned()]))
        .map(|()| Status::Passed)
}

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
        own.carry_sections(chapter, &mut mentions)?;
    }
    add_all(&mut plan, mentions)?;
    plan.apply()?;
    terminal::print("\nNext:\n  cargo run -- update\n").map(|()| Status::Passed)
}

fn add_all(plan: &mut Plan, parts: impl IntoIterator<Item = Mention>) -> Result<()> {
    let mut by_file: BTreeMap<_, Vec<Mention>> = BTreeMap::new();
    parts
        .into_iter()
        .for_each(|part| by_file.entry(part.0.identity.clone()).or_default().push(part));
    for parts in by_file.into_values() {
        let edits = parts.iter().map(|(_, range, text)| (range.clone(), text.clone()));
        plan.add(Edit::parts(
            &parts[0].0,
            edits.sorted_by_key(|(range, _)| (range.start, range.end)).dedup(),
        )?);
    }
    Ok(())
}

/// Whether git holds this text as a file, or as a part of one.
fn is_in_git(root: &Path, name: &str, text: &str, is_whole: bool) -> bool {
    let text = text.replace("\r\n", "\n");
    ["HEAD", ""].iter().any(|commit| {
        let shown = Command::new("git")
            .args(["show", &format!("{commit}:./{name}")])
            .current_dir(root)
            .output();
        let stored = shown
            .ok()
            .filter(|shown| shown.status.success())
            .map(|shown| String::from_utf8_lossy(&shown.stdout).replace("\r\n", "\n"));
        stored.is_some_and(
            |stored| if is_whole { stored == text } else { stored.contains(text.trim_end()) },
        )
    })
}

fn program_name(entry: &Entry) -> String {
    format!("verify/{}.rs", entry.id().replace('-', "_"))
}

impl<'a> Belongings<'a> {
    /// It is an error for anything else in `verify/` to need them.
    fn of(book: &'a Book, entry: &'a Entry) -> Result<Self> {
        let (checkout, program) = (Checkout::require()?, program_name(entry));
        let code = checkout.source(&program)?;
        let folder = program.rsplit_once('/').map_or("", |(folder, _)| folder);
        let live =
            code.text().lines().filter(|line| !line.trim_start().starts_with("//")).join("\n");
        let quoted = ["include_str!", "include_bytes!"]
            .iter()
            .flat_map(|call| live.split(call).skip(1).filter_map(|rest| rest.split('"').nth(1)))
            .filter(|name| !name.contains(['/', '\\']) && !name.ends_with(".rs"));
        let data = quoted
            .filter(|name| checkout.root.join(folder).join(name).is_file())
            .map(str::to_owned)
            .unique()
            .collect_vec();

        if let Some(reckoning) = book.dependants(entry).next() {
            bail!("{} takes a number from {}; change that first", reckoning.id(), entry.id());
        }
        let module = entry.name.replace('-', "_");
        let paths =
            [format!("super::{module}"), format!("{}::{module}", entry.chapter.replace('-', "_"))];
        let literals = data
            .iter()
            .cloned()
            .chain([format!("{module}.rs")])
            .flat_map(|name| [format!("\"{name}\""), format!("/{name}\"")]);
        let needs = literals.chain(paths).collect_vec();
        for name in checkout
            .files_in("verify")?
            .iter()
            .filter(|name| name.ends_with(".rs") && **name != program)
        {
            let other = checkout.source(name)?;
            let uses = |need: &&String| {
                other
                    .text()
                    .split(need.as_str())
                    .skip(1)
                    .any(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
            };
            let mut groups =
                other.text().split("super::{").skip(1).filter_map(|rest| rest.split(';').next());
            let is_in_group = groups.any(|group| {
                group.split(|c: char| !c.is_alphanumeric() && c != '_').contains(&module.as_str())
            });
            if let Some(need) = needs.iter().find(uses).or(is_in_group.then_some(&module)) {
                bail!(
                    "{name} depends on {} through `{}`; change that first",
                    entry.id(),
                    need.trim_matches(['"', '/'])
                );
            }
        }

        let documents = checkout.chapters(&checkout.disk())?.all()?;
        let manuscripts = documents
            .into_iter()
            .map(|document| Manuscript::new(document, book, None))
            .collect_vec();
        let mut sections = Vec::new();
        for manuscript in &manuscripts {
            let spans = sections::of(manuscript, entry)?.into_iter();
            sections.extend(spans.map(|span| {
                (Arc::clone(&manuscript.document.files[span.file.index()]), span.range())
            }));
        }
        let sections = sections
            .into_iter()
            .unique_by(|(source, range)| (source.identity.clone(), range.clone()))
            .collect();
        Ok(Self { checkout, entry, program, data, manuscripts, sections })
    }

    /// What its files are called, or would be if it had another's name. The program is first.
    fn files(&self, book: &Book, called: &Entry) -> Vec<String> {
        let data = self
            .data
            .iter()
            .map(|name| format!("verify/{}/{name}", called.chapter.replace('-', "_")));
        let figures = book
            .solved(self.entry)
            .report
            .figures
            .iter()
            .map(|(name, _)| figure_name(called, name));
        itertools::chain!(
            [program_name(called), snapshot_name(called), ledger_name(called)],
            data,
            figures
        )
        .collect()
    }

    fn is_in_section(&self, (source, range, _): &Mention) -> bool {
        self.sections
            .iter()
            .any(|(own, lines)| own.identity == source.identity && lines.contains(&range.start))
    }

    /// Its name in markers, its figures in links, and its values in macros.
    fn mentions(&self, book: &Book, called: &Entry) -> Vec<Mention> {
        let (entry, solved) = (self.entry, book.solved(self.entry));
        let stem = |called: &Entry, name: &str| {
            figure_name(called, name)
                .trim_start_matches("chapters/")
                .trim_end_matches(".svg")
                .to_owned()
        };
        let figures = solved
            .report
            .figures
            .iter()
            .map(|(name, _)| [entry, called].map(|called| stem(called, name)))
            .collect_vec();
        let values = value_names(book, entry, entry)
            .into_iter()
            .zip(value_names(book, entry, called))
            .map(<[String; 2]>::from)
            .collect_vec();
        let mut mentions = Vec::new();
        for document in self.manuscripts.iter().map(|manuscript| &manuscript.document) {
            let mut look = |source: &Arc<Source>,
                            within: Range<usize>,
                            [old, new]: &[String; 2]| {
                let text = &source.text()[within.clone()];
                let is_part = |c: char| c.is_alphanumeric() || c == '-';
                let whole = text.match_indices(old.as_str()).filter(|(at, _)| {
                    !text[..*at].ends_with(is_part) && !text[at + old.len()..].starts_with(is_part)
                });
                mentions.extend(whole.map(|(at, _)| {
                    (
                        Arc::clone(source),
                        within.start + at..within.start + at + old.len(),
                        new.clone(),
                    )
                }));
            };
            for comment in &document.comments {
                let words = comment
                    .item
                    .split(|c: char| c.is_whitespace() || c == ':')
                    .filter(|word| !word.is_empty())
                    .collect_vec();
                let is_named = |name: &str| book.find(name).is_ok_and(|named| named == entry);
                if let ["verify", kind @ ("puzzle" | "table"), name, ref rest @ ..] = words[..]
                    && is_named(name)
                    && (kind == "puzzle" || !rest.is_empty())
                {
                    let span = comment.span.range();
                    let source = &document.files[comment.span.file.index()];
                    let start = span.start
                        + source.text()[span.clone()].find(kind).map_or(0, |at| at + kind.len());
                    let end = start
                        + source.text()[start..span.end].find(name).map_or(0, |at| at + name.len());
                    look(source, start..end, &[name.to_owned(), called.id()]);
                }
            }
            for inset in
                document.insets.iter().filter(|inset| matches!(inset.content, Content::Picture(_)))
            {
                figures.iter().for_each(|names| {
                    look(&document.files[inset.span.file.index()], inset.span.range(), names)
                });
            }
            for source in document
                .files
                .iter()
                .filter(|source| crate::stamp::author(source.text()) == crate::stamp::Author::Other)
            {
                values.iter().for_each(|names| look(source, 0..source.text().len(), names));
            }
        }
        mentions
    }

    /// A link, footnote, label or macro that the sections define may not go while other text uses it.
    fn require_no_definition_is_used(&self) -> Result<()> {
        for (source, lines) in &self.sections {
            let text = source.text();
            let files = self.manuscripts.iter().map(|manuscript| &manuscript.document.files);
            let fellows =
                files.filter(|files| files.iter().any(|file| file.identity == source.identity));
            let others = fellows
                .flatten()
                .filter(|file| file.identity != source.identity)
                .map(|file| file.text());
            let rest = others.chain([&text[..lines.start], &text[lines.end..]]).collect_vec();
            let is_used = |name: &String| rest.iter().any(|text| text.contains(name.as_str()));
            if let Some(name) = sections::definitions(&text[lines.clone()]).find(is_used) {
                bail!(
                    "{}: the section defines `{name}`, which other text uses; move that first",
                    source.name
                );
            }
        }
        Ok(())
    }

    /// Cuts the sections out, with the changes to be made in them, and puts them in another chapter.
    fn carry_sections(&self, chapter: &str, edits: &mut Vec<Mention>) -> Result<()> {
        let name = lists::manuscript(&self.checkout, chapter)?;
        let target = crate::read::read(self.checkout.source(&name)?, &self.checkout.disk());
        let mut text = String::new();
        for (source, lines) in &self.sections {
            if source.identity == target.root().identity {
                continue;
            }
            let is_alike =
                source.markup == target.root().markup && source.folder() == target.root().folder();
            ensure!(
                is_alike,
                "{} and {name} differ in markup or folder, so move the section by hand first",
                source.name
            );
            let inside = edits.extract_if(.., |(own, range, _)| {
                own.identity == source.identity && lines.contains(&range.start)
            });
            let mut section = source.text()[lines.clone()].to_owned();
            for (_, range, new) in inside
                .sorted_by_key(|(_, range, _)| range.start)
                .dedup_by(|a, b| a.1 == b.1)
                .collect_vec()
                .into_iter()
                .rev()
            {
                section.replace_range(range.start - lines.start..range.end - lines.start, &new);
            }
            text += &format!("{}\n\n", section.trim_end());
            edits.push((Arc::clone(source), lines.clone(), String::new()));
        }
        let (range, text) = sections::insertion(&target, &text);
        edits
            .extend((!text.trim().is_empty()).then(|| (Arc::clone(&target.files[0]), range, text)));
        Ok(())
    }
}

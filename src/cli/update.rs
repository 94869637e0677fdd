//! `verify update`: bringing the generated tables and figures up to date.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::checkout::Checkout;
use super::manuscripts::{Disk, Shelf};
use super::output;
use super::terminal::{self, Status};
use super::writes::{Edit, Plan};
use crate::check::Manuscript;
use crate::document::{Document, Fault};
use crate::publish::{GENERATED_FOLDERS, ValuesFormat, generated_files, stale_fences};
use crate::puzzles::Book;
use crate::stamp::{self, Author};
use crate::wording::{Message, problem_message};

/// No more of a file's difference is shown than this.
const MOST_LINES: usize = 30;

pub fn update(book: &Book, paths: &[PathBuf], only_check: bool) -> Result<Status> {
    let checkout = paths.is_empty().then(Checkout::require).transpose()?;
    let (mut obstacles, mut fences) = (Vec::new(), Vec::new());
    if checkout.is_some() {
        super::solve_showing_progress(book, &book.entries().collect_vec());
        let reports = book.entries().map(|entry| book.solved(entry));
        obstacles.extend(reports.flat_map(|solved| {
            solved
                .failures()
                .into_iter()
                .map(|failure| format!("error: {}: {failure}\n", solved.id))
        }));
    }
    let mut plan = Plan::begin(&Checkout::root_or_here())?;
    let shelf = match &checkout {
        Some(checkout) => checkout.chapters(&checkout.disk())?,
        None => Shelf::named(&Disk::at(""), paths, "<stdin>"),
    };
    let manuscripts = shelf
        .all()?
        .into_iter()
        .map(|document| Manuscript::new(document, book, None))
        .collect_vec();
    if obstacles.is_empty() {
        for manuscript in &manuscripts {
            obstacles.extend(plan_fences(book, manuscript, &mut plan)?);
            if checkout.is_none()
                && manuscript.fences().count()
                    + obstacles.len()
                    + values_used(&manuscript.document).count()
                    == 0
            {
                let name = &manuscript.document.root().name;
                terminal::remark(&format!(
                    "{name} has no `verify: table` marker, so there is nothing to update in it."
                ));
            }
        }
        fences = plan.differences();
        let documents = manuscripts.iter().map(|manuscript| &manuscript.document).collect_vec();
        let generated = match &checkout {
            Some(checkout) => Generated::in_book(book, checkout, &documents)?,
            None => Generated::compare(Path::new(""), &values_files(book, &documents)?),
        };
        generated.edits.into_iter().for_each(|edit| plan.add(edit));
        obstacles.extend(generated.in_the_way.iter().map(|why| format!("error: {why}\n")));
        for name in generated.left_over {
            terminal::remark(&format!(
                "note: {name} is no longer generated, but may have been changed, so it is kept"
            ));
        }
    }
    if !obstacles.is_empty() {
        terminal::remark(&format!("{}Nothing was changed.", obstacles.concat()));
        return Ok(Status::Wrong);
    }
    if plan.edits.is_empty() {
        terminal::print("Everything is up to date.\n")?;
    } else if only_check {
        terminal::print_all(
            plan.edits
                .iter()
                .map(describe)
                .chain(["Run `verify update` to rewrite them.\n".to_owned()]),
        )?;
        return Ok(Status::Wrong);
    }
    // A fence has no seal, so a row that was typed into it is at least seen to go.
    terminal::print_all(&fences)?;
    plan.apply().map(|()| Status::Passed)
}

fn describe(edit: &Edit) -> String {
    match (&edit.old, &edit.new) {
        (_, None) => format!("{} is no longer generated\n", edit.name),
        (None, _) => format!("{} is missing\n", edit.name),
        _ => format!("{} is stale\n{}", edit.name, edit.difference(MOST_LINES)),
    }
}

/// Plans the rewriting of a manuscript's stale fences, and gives what stands in its way.
fn plan_fences(book: &Book, manuscript: &Manuscript, plan: &mut Plan) -> Result<Vec<String>> {
    let (document, (stale, mistakes)) = (&manuscript.document, stale_fences(book, manuscript));
    let by_file = stale.into_iter().into_group_map_by(|stale| stale.marker.span.file);
    for (file, stale) in by_file.into_iter().sorted_by_key(|(file, _)| *file) {
        let parts = stale
            .into_iter()
            .map(|stale| (stale.inside, stale.fresh))
            .sorted_by_key(|(inside, _)| inside.start);
        plan.add(Edit::parts(document.source(file), parts.dedup_by(|a, b| a.0 == b.0))?);
    }
    let errors =
        manuscript.problems.iter().filter(|problem| problem.item.is_error()).chain(&mistakes);
    let messages = errors.map(|problem| Message {
        place: Some(document.place(problem.span)),
        ..problem_message(&problem.item)
    });
    Ok(messages.map(|message| output::diagnostic(&message)).collect())
}

/// How the wholly generated files on disk stand to what they should be.
#[derive(Default)]
pub struct Generated {
    pub edits: Vec<Edit>,
    /// Why each file that we cannot show to be ours stops an update.
    pub in_the_way: Vec<String>,
    /// Stamped files that are no longer generated, and that we cannot show to be unchanged.
    left_over: Vec<String>,
}

/// The files of values that a document includes, or would if they were there.
fn values_used(document: &Document) -> impl Iterator<Item = (&str, ValuesFormat)> {
    let present = document.files.iter().map(|file| (file.name.as_str(), Some(file.saved())));
    let absent = document.faults.iter().filter_map(|fault| match &fault.item {
        Fault::Missing { path, .. } => Some((path.as_str(), None)),
        _ => None,
    });
    present
        .chain(absent)
        .filter_map(|(name, text)| Some((name, ValuesFormat::of(Path::new(name), text)?)))
}

fn values_files(book: &Book, documents: &[&Document]) -> Result<BTreeMap<String, String>> {
    let used: BTreeMap<&str, ValuesFormat> =
        documents.iter().flat_map(|document| values_used(document)).collect();
    if !used.is_empty() {
        super::require_sound(book)?;
    }
    Ok(used.into_iter().map(|(name, format)| (name.to_owned(), format.render(book))).collect())
}

impl Generated {
    fn compare(root: &Path, wanted: &BTreeMap<String, String>) -> Self {
        let mut generated = Self::default();
        for (name, new) in wanted {
            let edit = Edit::whole(root, name, Some(new.clone()));
            let fault = match edit
                .as_ref()
                .map(|edit| edit.old.as_deref().map(|old| (stamp::author(old), old)))
            {
                Ok(Some((Author::Retouched, old))) if stamp::body(old) != stamp::body(new) => {
                    "has been changed since it was generated"
                }
                Ok(Some((Author::Other, old))) if !old.trim().is_empty() => {
                    "was not written by `verify`"
                }
                Err(_) => "was not written by `verify`",
                Ok(_) => {
                    generated.edits.extend(edit.ok().filter(|edit| edit.old != edit.new));
                    continue;
                }
            };
            generated.in_the_way.push(format!(
                "{name} {fault}; move it away or delete it, and run `verify update`"
            ));
        }

        generated
    }

    pub fn in_book(book: &Book, checkout: &Checkout, documents: &[&Document]) -> Result<Self> {
        let mut wanted = generated_files(book)?;
        wanted.extend(values_files(book, documents)?);
        // Nothing is made outside the book, and an appendix of the author's own stays in place of ours.
        wanted.retain(|name, _| {
            let (path, is_appendix) =
                (checkout.root.join(name), name.starts_with("chapters/tables/answers."));
            let is_authors = || {
                std::fs::read_to_string(&path)
                    .is_ok_and(|text| stamp::author(&text) == Author::Other)
            };
            let is_outside = name.starts_with("..") || Path::new(name).is_absolute();
            !(is_outside && !path.exists()
                || is_appendix && book.chapter("answers").is_err() && is_authors())
        });
        let mut generated = Self::compare(&checkout.root, &wanted);
        let is_a_wanted_body =
            |text: &str| wanted.values().any(|new| stamp::body(new) == stamp::body(text));
        let used: HashSet<PathBuf> = documents
            .iter()
            .flat_map(|document| document.paths())
            .filter_map(|path| checkout.root.join(path).canonicalize().ok())
            .collect();
        let present =
            GENERATED_FOLDERS.iter().map(|folder| checkout.files_in(&format!("chapters/{folder}")));
        for name in present.flatten_ok().filter_ok(|name| !wanted.contains_key(name)) {
            let name = name?;
            let Ok(edit) = Edit::whole(&checkout.root, &name, None) else { continue };
            let old = edit.old.as_deref().unwrap_or_default();
            match stamp::author(old) {
                _ if edit.path.canonicalize().is_ok_and(|path| used.contains(&path)) => {}
                // The author put a file of values there, and may use it from elsewhere.
                _ if ValuesFormat::of(&edit.path, Some(old)).is_some() => {}
                Author::Verify => generated.edits.push(edit),
                Author::Unsealed if is_a_wanted_body(old) => generated.edits.push(edit),
                Author::Unsealed => generated.left_over.push(name),
                Author::Retouched | Author::Other => {}
            }
        }
        Ok(generated)
    }

    /// The files that a check finds stale. A stamp of an older version does not make one so.
    pub fn stale(&self) -> impl Iterator<Item = &str> {
        let differs = |edit: &&Edit| {
            edit.old.as_deref().map(stamp::body) != edit.new.as_deref().map(stamp::body)
        };
        self.edits.iter().filter(differs).map(|edit| edit.name.as_str())
    }
}

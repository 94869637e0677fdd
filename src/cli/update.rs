//! `verify update`: bringing the generated tables and figures up to date.

mod generated;

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

pub use generated::Generated;
use generated::{values_files, values_used};

use super::checkout::Checkout;
use super::manuscripts::Disk;
use super::output;
use super::terminal::{self, Status};
use super::writes::{Edit, Plan};
use crate::check::Manuscript;
use crate::checker::Loaded;
use crate::publish::stale_fences;
use crate::puzzles::Book;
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
    let loaded = match &checkout {
        Some(checkout) => checkout.chapters(book, &checkout.disk())?,
        None => Loaded::read(Disk::at("").roots(paths, "<stdin>"), &Disk::at("")),
    };
    let manuscripts = loaded
        .all()?
        .into_iter()
        .map(|document| Manuscript::new(document, book, None))
        .collect_vec();
    if obstacles.is_empty() {
        for manuscript in &manuscripts {
            obstacles.extend(plan_fences(book, manuscript, &mut plan)?);
            let has_nothing = manuscript.fences().next().is_none()
                && values_used(&manuscript.document).next().is_none();
            if checkout.is_none() && obstacles.is_empty() && has_nothing {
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
    // What changes in the author's own files is shown in full.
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
    let (document, (stale, mistakes)) =
        (&manuscript.document, stale_fences(book, manuscript, &Disk::at(Checkout::root_or_here())));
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

//! `verify check` and `verify proof`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::json;

use super::checkout::{Checkout, named_source};
use super::terminal::{self, Format, Status};
use super::{files, messages, update};
use crate::manuscript::{Manuscript, Source, Verdict};
use crate::publish::proof_sheet;
use crate::puzzles::Book;
use crate::review::{Review, Scope};

#[derive(clap::Args)]
pub struct Selection {
    /// Only this chapter's puzzles
    #[arg(long)]
    chapter: Option<String>,
    /// Fail on an unaccounted number, and excuse nothing by guessing; the book always is strict
    #[arg(long)]
    strict: bool,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The form of the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

pub fn check(book: &Book, paths: &[PathBuf], options: &Options) -> Result<Status> {
    let (review, status) = review(book, paths, &options.selection)?;
    match options.format {
        Format::Json => terminal::print_json(&to_json(&review, status))?,
        Format::Text if review.files.is_empty() && review.puzzles.is_empty() => {}
        Format::Text => {
            let parts = [
                messages::overview(&review),
                messages::diagnostics(&review),
                messages::totals(&review, status),
            ];
            terminal::print(&parts.concat())?;
        }
    }
    Ok(status)
}

pub fn proof(
    book: &Book,
    paths: &[PathBuf],
    selection: &Selection,
    output: &Path,
) -> Result<Status> {
    let is_page = output
        .extension()
        .is_some_and(|end| ["html", "htm"].iter().any(|known| end.eq_ignore_ascii_case(known)));
    ensure!(
        is_page,
        "the output, {}, must end in .html, so that no manuscript is written over",
        output.display()
    );
    let same_file = |path: &PathBuf| {
        path.canonicalize()
            .is_ok_and(|path| output.canonicalize().is_ok_and(|output| output == path))
    };
    ensure!(
        !paths.iter().any(same_file),
        "the output, {}, is one of the manuscripts",
        output.display()
    );

    let (review, status) = review(book, paths, selection)?;
    ensure!(!review.files.is_empty(), "there is nothing to put on a proof sheet");
    let root = Checkout::find()
        .filter(|_| paths.is_empty())
        .map(|checkout| checkout.root)
        .unwrap_or_default();
    let picture = |source: &Source, address: &str| {
        files::read_bytes(&root.join(&source.name).parent()?.join(address)).ok()
    };
    files::replace(output, &proof_sheet(&review, picture))?;
    terminal::print(&format!(
        "Wrote {}.\n{}",
        output.display(),
        messages::totals(&review, status)
    ))?;
    Ok(status)
}

/// A file that cannot be read is reported at once, and the others are still checked.
fn review<'a>(
    book: &'a Book,
    paths: &[PathBuf],
    selection: &Selection,
) -> Result<(Review<'a>, Status)> {
    let chapter = selection.chapter.as_deref().map(|name| book.chapter(name)).transpose()?;
    let scope = Scope {
        whole_book: paths.is_empty(),
        strict: selection.strict,
        chapter: chapter.map(|chapter| chapter.name.as_str()),
    };
    let checkout = Checkout::find().filter(|_| scope.whole_book);
    let sources: Vec<Result<Source>> = match &checkout {
        _ if !scope.whole_book => paths.iter().map(|path| named_source(path)).collect(),
        Some(checkout) => checkout.chapters()?.iter().map(|name| checkout.source(name)).collect(),
        None => {
            terminal::remark(
                "This is not a checkout, so the book built into the program is checked.",
            );
            book.chapters
                .iter()
                .map(|chapter| Ok(Source::new(format!("chapters/{}", chapter.file), chapter.text)))
                .collect()
        }
    };
    let (sources, errors): (Vec<_>, Vec<_>) = sources.into_iter().partition_result();
    let floor = if errors.is_empty() { Status::Well } else { Status::Unusable };
    errors.iter().for_each(terminal::complain);

    let mut manuscripts = sources
        .into_iter()
        .map(|source| Manuscript::read(source, book, scope.chapter))
        .collect_vec();
    if let Some(chapter) = chapter.filter(|_| scope.whole_book) {
        manuscripts.retain(|manuscript| {
            manuscript.source.name == format!("chapters/{}", chapter.file)
                || manuscript.puzzles().iter().any(|entry| entry.chapter == chapter.name)
        });
    }
    super::solve_showing_progress(book, &scope.puzzles(book, &manuscripts));
    let mut review = Review::new(book, manuscripts, scope);
    let sound = || book.entries().all(|entry| book.solved(entry).failures().is_empty());
    if let Some(checkout) = checkout.filter(|_| chapter.is_none() && sound()) {
        review.stale_files =
            update::stale_files(book, &checkout)?.into_iter().map(|change| change.name).collect();
    }
    let status = floor.max(Status::well_if(review.is_well()));
    Ok((review, status))
}

fn to_json(review: &Review, status: Status) -> serde_json::Value {
    let (mut claims, mut problems) = (Vec::new(), Vec::new());
    let severity = |is_error: bool| if is_error { "error" } else { "note" };
    for (Manuscript { source, .. }, findings) in &review.files {
        let mut locate = source.locator();
        for claim in &findings.claims {
            let (line, column) = locate(claim.range.start);
            claims.push(json!({
                "file": source.name,
                "line": line,
                "column": column,
                "kind": claim.kind.name(),
                "text": source.quote(&claim.range),
                "verdict": claim.verdict.name(),
                "computed": claim.computed,
                "puzzle": claim.puzzle,
                "note": claim.note,
            }));
        }
        for problem in &findings.problems {
            let (line, column) = locate(problem.range.start);
            problems.push(json!({
                "severity": severity(problem.is_error),
                "message": problem.message,
                "file": source.name,
                "line": line,
                "column": column,
            }));
        }
    }
    for (is_error, message) in review.remarks() {
        problems.push(json!({ "severity": severity(is_error), "message": message }));
    }
    let totals = Verdict::ALL.map(|verdict| (verdict.name(), review.count(verdict)));
    let mut result = json!({
        "well": status == Status::Well,
        "totals": serde_json::Value::from_iter(totals),
        "puzzles": review.puzzles.iter().map(|entry| entry.id()).collect_vec(),
    });
    (result["problems"], result["claims"]) = (problems.into(), claims.into());
    result
}

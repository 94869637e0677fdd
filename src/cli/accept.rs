//! `verify accept`: recording the snapshots and ledgers of puzzles that are right.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::checkout::{Checkout, ledger_name, snapshot_name};
use super::output;
use super::terminal::{self, Status};
use super::writes::{Edit, Plan};
use crate::check::ledger::{Ledger, Ledgers, record};
use crate::check::{Checked, Claim, Manuscript, Review, Severity};
use crate::puzzles::{Book, Entry, Solved};
use crate::wording::Message;

/// It has insta's own header, so that its tools still serve.
pub fn snapshot_text(solved: &Solved) -> String {
    format!("---\nsource: tests/book/main.rs\n---\n{solved}")
}

pub fn accept(book: &Book, names: &[String]) -> Result<Status> {
    let (checkout, entries) = (Checkout::require()?, book.select(names)?);
    super::solve_showing_progress(book, &entries);
    let mut plan = Plan::begin(&checkout.root)?;
    let mut review = checkout.review(book, &entries, &Ledgers::new(), &checkout.disk())?;
    review.remarks.retain(|remark| !matches!(remark, crate::check::Remark::NoLedger(_)));

    let warnings = stale_numbers(book, &checkout, &entries, &review)?;

    let (accepted, refused): (Vec<_>, Vec<_>) =
        review.reports.iter().partition(|(entry, _)| review.passed_for(entry));
    for (entry, solved) in accepted {
        plan_records(&checkout, entry, solved, &review.files, &mut plan)?;
    }

    terminal::print_all(plan.differences())?;
    if plan.edits.is_empty() && refused.is_empty() {
        terminal::print("There is nothing new to accept.\n")?;
    }
    plan.apply()?;
    warnings.iter().for_each(|warning| terminal::remark(warning.trim_end()));
    if !refused.is_empty() {
        let names = refused.iter().map(|(entry, _)| entry.id()).join(", ");
        terminal::remark(&format!(
            "{}Not accepted: {names}. Find out which side is wrong first.",
            output::diagnostics(&review)
        ));
    }
    Ok(Status::passed_if(refused.is_empty()))
}

/// Plans the writing of one puzzle's snapshot and ledger.
fn plan_records(
    checkout: &Checkout,
    entry: &Entry,
    solved: &Solved,
    files: &[Checked],
    plan: &mut Plan,
) -> Result<()> {
    let snapshot = Edit::whole(&checkout.root, &snapshot_name(entry), Some(snapshot_text(solved)))?;
    let ledger = Edit::whole(
        &checkout.root,
        &ledger_name(entry),
        Some(record(entry, solved, files).to_string()),
    )?;
    for (edit, is_ours) in [(&snapshot, is_snapshot as fn(&str) -> bool), (&ledger, Ledger::is_in)]
    {
        ensure!(
            edit.old.as_deref().is_none_or(|old| old.trim().is_empty() || is_ours(old)),
            "nothing was changed: {} was not written by this `verify`; move it away or delete it",
            edit.name
        );
    }
    // What insta set aside when a test failed is settled now.
    let pending = Edit::whole(&checkout.root, &format!("{}.new", snapshot.name), None).ok();
    let pending = pending.filter(|edit| edit.old.as_deref().is_some_and(is_snapshot));
    [snapshot, ledger].into_iter().chain(pending).for_each(|edit| plan.add(edit));
    Ok(())
}

/// A warning for each number that is being accepted though its fact has moved. The review that
/// decides must ignore the old ledgers, so only a second one, which is held to them, can tell.
fn stale_numbers(
    book: &Book,
    checkout: &Checkout,
    entries: &[&Entry],
    review: &Review,
) -> Result<Vec<String>> {
    // An unreadable ledger is about to be replaced, and has nothing to say.
    let ledgers = checkout.ledgers(entries).all().unwrap_or_default();
    if ledgers.is_empty() {
        return Ok(Vec::new());
    }
    let held = checkout.review(book, entries, &ledgers, &checkout.disk())?;
    let is_accepted = |claim: &&Claim| claim.puzzle.is_some_and(|entry| review.passed_for(entry));
    let mut warnings = Vec::new();
    for Checked { manuscript: Manuscript { document, .. }, findings } in &held.files {
        for claim in findings.claims.iter().filter(|claim| claim.is_stale()).filter(is_accepted) {
            let number = &document.text[claim.range.clone()];
            warnings.push(output::short(Message {
                severity: Severity::Warning,
                title: format!("“{number}” is accepted as it stands"),
                label: "a fact that it was tied to has moved".to_owned(),
                place: Some(document.place(document.span(&claim.range))),
            }));
        }
    }
    Ok(warnings)
}

/// Whether a file opens with insta's header.
fn is_snapshot(text: &str) -> bool {
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    lines.next() == Some("---") && lines.any(|line| line == "---")
}

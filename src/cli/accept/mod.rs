//! `verify accept`: reviewing puzzles, and recording the snapshots and ledgers of those that are right.

mod interview;

use std::collections::HashSet;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::checkout::{Checkout, ledger_name, snapshot_name};
use super::manuscripts::Disk;
use super::terminal::{self, Status};
use super::writes::{Edit, Plan};
use super::{files, output};
use crate::check::ledger::{Ledger, Ledgers};
use crate::check::{Account, Drift, Evidence, Remark, Review, Severity, Verdict};
use crate::puzzles::{Book, Entry, Solved};
use crate::wording::{Message, counted};

/// It has insta's own header, so that its tools still serve.
pub fn snapshot_text(solved: &Solved) -> String {
    format!("---\nsource: tests/book/main.rs\n---\n{solved}")
}

/// The text is checked three times: against the old ledgers, to see what has changed; against
/// drafts of the new ones, to see what is in doubt; and against the new ones, which must pass.
pub fn accept(book: &Book, names: &[String]) -> Result<Status> {
    let (checkout, entries) = (Checkout::require()?, book.select(names)?);
    super::solve_showing_progress(book, &entries);
    let mut plan = Plan::begin(&checkout.root)?;
    let (old, mut disk) = (checkout.ledgers(&entries).all()?, checkout.disk());
    let before = checkout.review(book, &entries, &old, &disk)?;
    hold_still(&before, &mut disk);

    let mut ledgers: Ledgers =
        before.accounts.iter().map(|it| (it.entry.id(), it.ledger())).collect();
    let drafted = checkout.review(book, &entries, &ledgers, &disk)?;
    let is_asking = terminal::can_ask();
    let passed_over: HashSet<&Entry> = if is_asking {
        interview::conduct(&before, &drafted, &mut ledgers)?
    } else {
        for account in &drafted.accounts {
            let ledger = ledgers.entry(account.entry.id()).or_default();
            account.tie_what_is_beyond_doubt(ledger, &drafted.files);
        }
        HashSet::new()
    };
    let entries = entries.iter().copied().filter(|it| !passed_over.contains(it)).collect_vec();
    let mut after = checkout.review(book, &entries, &ledgers, &disk)?;
    let (accepted, refused) = record(&checkout, &mut after, &entries, &mut plan)?;
    // Whoever was asked has seen the ledgers' changes, but not yet the snapshots'.
    let shown = plan.differences().into_iter();
    terminal::print_all(
        shown.filter(|it| {
            !is_asking || it.lines().next().is_some_and(|name| name.ends_with(".snap"))
        }),
    )?;
    if plan.edits.is_empty() && refused.is_empty() && passed_over.is_empty() {
        terminal::print("There is nothing new to accept.\n")?;
    }
    plan.apply()?;
    stale_numbers(&before, &accepted)
        .filter(|_| !is_asking)
        .for_each(|it| terminal::remark(output::short(it).trim_end()));
    say_what_is_left(&after, &accepted, &refused, &passed_over)?;
    Ok(Status::passed_if(refused.is_empty()))
}

/// What is recorded is the text that was shown, though the author may edit it during the review.
pub fn hold_still(review: &Review, disk: &mut Disk) {
    let sources = review.files.iter().flat_map(|file| &file.manuscript.document.files);
    disk.drafts.extend(sources.map(|source| (source.identity.clone(), source.saved().to_owned())));
}

/// Plans the snapshot and the ledger of each puzzle that has passed a review against its new
/// ledger. It gives those puzzles, and then the ones that are refused.
pub fn record<'a>(
    checkout: &Checkout,
    review: &mut Review<'a>,
    entries: &[&'a Entry],
    plan: &mut Plan,
) -> Result<(Vec<&'a Entry>, Vec<&'a Entry>)> {
    review.remarks.retain(|remark| !matches!(remark, Remark::NoLedger(_) | Remark::Moved(_)));
    let unread = review.accounts.iter().filter(|account| account.unread_answers().next().is_some());
    let unread = unread.map(|account| account.entry).collect_vec();
    let (accepted, refused): (Vec<&Entry>, Vec<_>) =
        entries.iter().partition(|entry| review.passed_for(entry) && !unread.contains(entry));
    for account in review.accounts.iter().filter(|account| accepted.contains(&account.entry)) {
        plan_records(checkout, account.entry, account.solved, &account.ledger(), plan)?;
    }
    Ok((accepted, refused))
}

/// Whether a puzzle's snapshot holds its report, whatever its header and line ends.
pub fn is_recorded(checkout: &Checkout, Account { entry, solved, .. }: &Account) -> Result<bool> {
    let recorded = files::read(&checkout.root.join(snapshot_name(entry)))?;
    Ok(recorded.lines().skip(3).eq(snapshot_text(solved).lines().skip(3)))
}

fn say_what_is_left(
    review: &Review,
    accepted: &[&Entry],
    refused: &[&Entry],
    passed_over: &HashSet<&Entry>,
) -> Result<()> {
    let matched = review.claims().filter(|claim| claim.verdict == Verdict::Matched);
    let matched =
        matched.filter(|it| it.puzzle.is_some_and(|entry| accepted.contains(&entry))).count();
    if matched > 0 {
        let claims = counted(matched, "claim");
        terminal::print(&format!(
            "Only matched, and not confirmed: {claims}. Run `verify accept` at a terminal to review them.\n"
        ))?;
    }
    if !passed_over.is_empty() {
        let names = passed_over.iter().map(|entry| entry.id()).sorted().join(", ");
        terminal::print(&format!("Left as they were: {names}.\n"))?;
    }
    if !refused.is_empty() {
        let unread: String = unread_answers(review).map(|it| output::diagnostic(&it)).collect();
        let (errors, names) =
            (output::diagnostics(review), refused.iter().map(|it| it.id()).join(", "));
        terminal::remark(&format!(
            "{errors}{unread}Not accepted: {names}. Find out which side is wrong first."
        ));
    }
    Ok(())
}

/// An error for each Answer line in other words than the program's, which nobody has been shown.
pub fn unread_answers<'a>(review: &'a Review) -> impl Iterator<Item = Message<'a>> {
    review.accounts.iter().flat_map(move |account| {
        account.unread_answers().map(move |(file, range)| {
            let document = &review.files[file].manuscript.document;
            Message {
                severity: Severity::Error,
                title: format!("nobody has read this Answer line of {}", account.entry.id()),
                label: format!(
                    "word it as “{}”, add its wording with `.worded`, or run `verify accept` at a terminal",
                    account.solved.phrase()
                ),
                place: Some(document.place(document.span(range))),
            }
        })
    })
}

/// Plans the writing of one puzzle's snapshot and ledger.
fn plan_records(
    checkout: &Checkout,
    entry: &Entry,
    solved: &Solved,
    ledger: &Ledger,
    plan: &mut Plan,
) -> Result<()> {
    let snapshot = Edit::whole(&checkout.root, &snapshot_name(entry), Some(snapshot_text(solved)))?;
    let ledger = Edit::whole(&checkout.root, &ledger_name(entry), Some(ledger.to_string()))?;
    ensure!(
        snapshot.old.as_deref().is_none_or(|old| old.trim().is_empty() || is_snapshot(old)),
        "nothing was changed: {} was not written by this `verify`; move it away or delete it",
        snapshot.name
    );
    // What insta set aside when a test failed is settled now.
    let pending = Edit::whole(&checkout.root, &format!("{}.new", snapshot.name), None).ok();
    let pending = pending.filter(|edit| edit.old.as_deref().is_some_and(is_snapshot));
    [snapshot, ledger].into_iter().chain(pending).for_each(|edit| plan.add(edit));
    Ok(())
}

/// A warning for each number that is being accepted though the fact that it stood for has gone.
pub fn stale_numbers<'a>(
    review: &'a Review,
    accepted: &'a [&Entry],
) -> impl Iterator<Item = Message<'a>> {
    review.files.iter().flat_map(move |file| {
        let document = &file.manuscript.document;
        let stale = file.findings.claims.iter().filter(|claim| {
            matches!(claim.evidence, Evidence::Ledger(Drift::Unmatched | Drift::FactGone(_)))
                && claim.puzzle.is_some_and(|entry| accepted.contains(&entry))
        });
        stale.map(|claim| Message {
            severity: Severity::Warning,
            title: format!("“{}” is accepted as it stands", document.quote(&claim.range)),
            label: "the fact that it equalled has changed or gone".to_owned(),
            place: Some(document.place(document.span(&claim.range))),
        })
    })
}

/// Whether a file opens with insta's header.
fn is_snapshot(text: &str) -> bool {
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    lines.next() == Some("---") && lines.any(|line| line == "---")
}

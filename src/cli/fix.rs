//! `verify fix`: writing the values that have moved into the chapters.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;

use super::checkout::{Checkout, ledger_name};
use super::output;
use super::terminal::{self, Status};
use super::writes::{Edit, Plan};
use crate::arithmetic::Form;
use crate::check::ledger::{Ledgers, Listed};
use crate::check::{Checked, Review, Severity, Verdict};
use crate::publish::Speller;
use crate::puzzles::{Book, Entry};
use crate::wording::{self, Message};

pub fn fix(book: &Book, names: &[String], only_check: bool) -> Result<Status> {
    let (checkout, entries) = (Checkout::require()?, book.select(names)?);
    super::solve_showing_progress(book, &entries);
    let mut plan = Plan::begin(&checkout.root)?;
    let (mut ledgers, mut disk) = (checkout.ledgers(&entries).all()?, checkout.disk());
    let before = checkout.review(book, &entries, &ledgers, &disk)?;

    let mut moved: HashSet<&Entry> = HashSet::new();
    for file in before.files.iter().rev() {
        moved.extend(
            file.findings
                .claims
                .iter()
                .filter(|claim| claim.is_stale())
                .filter_map(|claim| claim.puzzle),
        );
        moved.extend(file.findings.moves.iter().map(|step| step.puzzle));
        rewrite(file, book, &mut ledgers, &mut plan)?;
    }
    let differences = plan.differences();
    disk.drafts
        .extend(plan.edits.iter().filter_map(|edit| Some((edit.path.clone(), edit.new.clone()?))));
    for entry in entries.iter().filter(|entry| moved.contains(*entry) && !differences.is_empty()) {
        plan.add(Edit::whole(
            &checkout.root,
            &ledger_name(entry),
            Some(ledgers[&entry.id()].to_string()),
        )?);
    }
    let after = checkout.review(book, &entries, &ledgers, &disk)?;

    terminal::print_all(&differences)?;
    let is_stale = !plan.edits.is_empty();
    if !only_check {
        plan.apply()?;
    }
    let left = wording::on_claims(&after)
        .chain(wording::on_the_rest(&after))
        .chain(doubts(&after, &moved));
    let left = left.sorted_by_key(|message| {
        message.place.as_ref().map(|(source, range)| (&source.name, range.start))
    });
    let left = left.map(output::short).collect_vec();
    output::complain_of_unreadable(&after);
    if !left.is_empty() {
        terminal::print(&format!("\nLeft to settle by hand:\n{}\n", left.concat()))?;
    }
    terminal::print(match (is_stale, only_check) {
        (true, true) => "Run `verify fix` to write these values.\n",
        (false, _) if moved.is_empty() => "No value has moved.\n",
        _ => "Read the sections again. Then run `verify update` and `verify accept`.\n",
    })?;
    Ok(Status::passed_if(after.passed() && !(only_check && is_stale)))
}

/// Plans the edits to one manuscript, and brings the ledgers into step with them. The last number
/// goes first, so that a list which changes its length moves no line that is still to be changed.
fn rewrite(
    Checked { manuscript, findings }: &Checked,
    book: &Book,
    ledgers: &mut Ledgers,
    plan: &mut Plan,
) -> Result<()> {
    let (speller, mut parts) = (Speller::new(&manuscript.document, &findings.listed), Vec::new());
    for step in findings.moves.iter().rev().filter(|step| book.solved(step.puzzle).passed()) {
        let (Some(spelt), Some(ledger)) = (speller.spell(step), ledgers.get_mut(&step.puzzle.id()))
        else {
            continue;
        };
        ledger.lines.splice(step.line..step.line + step.printed.len(), spelt.lines);
        parts.extend(spelt.parts);
    }
    let by_file = parts
        .into_iter()
        .sorted_by_key(|(span, _)| (span.file, span.start))
        .dedup_by(|a, b| a.0 == b.0);
    for (file, parts) in &by_file.chunk_by(|(span, _)| span.file) {
        plan.add(Edit::parts(
            manuscript.document.source(file),
            parts.map(|(span, text)| (span.range(), text)),
        )?);
    }
    Ok(())
}

/// The numbers that no fact vouches for, in the sections where something has moved.
fn doubts<'a>(review: &'a Review, moved: &'a HashSet<&Entry>) -> impl Iterator<Item = Message<'a>> {
    review.files.iter().flat_map(move |Checked { manuscript, findings }| {
        let document = &manuscript.document;
        let is_doubtful = move |listed: &&Listed| {
            let at = listed.mention.range.start;
            let is_slight =
                listed.mention.value.compare(&3.into()).is_some_and(|order| order.is_le());
            let from = findings.claims.partition_point(|claim| claim.range.start < at);
            let mut here =
                findings.claims[from..].iter().take_while(|claim| claim.range.start == at);
            let is_reported = here.any(|claim| claim.verdict > Verdict::Confirmed);
            manuscript.puzzle_at(at).is_some_and(|entry| moved.contains(entry))
                && (!listed.is_tied || listed.is_constant && !is_slight)
                && !is_reported
        };
        findings.listed.iter().filter(is_doubtful).map(move |listed| {
            let range = &listed.mention.range;
            let formula = document
                .inset_at(range.start)
                .filter(|inset| inset.is_formula() && inset.range.len() <= 40);
            let within = formula.map(|inset| {
                format!(" in {}", document.source(inset.span.file).quote(&inset.span.range()))
            });
            Message {
                severity: if listed.mention.form == Form::Words {
                    Severity::Note
                } else {
                    Severity::Warning
                },
                title: format!(
                    "“{}”{} may be stale",
                    &document.text[range.clone()],
                    within.unwrap_or_default()
                ),
                label: if listed.is_tied {
                    "it may only happen to equal a fact"
                } else {
                    "it is tied to no fact"
                }
                .to_owned(),
                place: Some(document.place(document.span(range))),
            }
        })
    })
}

//! `verify fix`: writing new values into the tied numbers, and listing the rest.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;

use super::accept::is_recorded;
use super::checkout::{Checkout, ledger_name};
use super::output;
use super::terminal::{self, Status};
use super::writes::{Edit, Plan};
use crate::check::ledger::{Kind, Ledger, Ledgers, Link};
use crate::check::{Account, Listed, Part, Review, Severity, Verdict, sentence};
use crate::document::Span;
use crate::publish::Speller;
use crate::puzzles::Book;
use crate::wording::{self, Message};

/// A sentence is followed no further than this many bytes from a number.
const REACH: usize = 2_000;

/// For each puzzle whose values have changed, the places in its ledger of the numbers that stand
/// in a sentence which is rewritten.
type Touched = HashMap<String, HashSet<usize>>;

pub fn fix(book: &Book, names: &[String], only_check: bool) -> Result<Status> {
    let (checkout, entries) = (Checkout::require()?, book.select(names)?);
    super::solve_showing_progress(book, &entries);
    let mut plan = Plan::begin(&checkout.root)?;
    let (old, mut disk) = (checkout.ledgers(&entries).all()?, checkout.disk());
    let before = checkout.review(book, &entries, &old, &disk)?;

    let mut ledgers = old.clone();
    let mut touched = rewrite(&before, &mut ledgers, &mut plan)?;
    for account in before.accounts.iter().filter(|account| account.solved.passed()) {
        if is_recorded(&checkout, account).is_ok_and(|is_same| !is_same) {
            touched.entry(account.entry.id()).or_default();
        }
    }
    let differences = plan.differences();
    disk.drafts
        .extend(plan.edits.iter().filter_map(|edit| Some((edit.path.clone(), edit.new.clone()?))));
    let after = checkout.review(book, &entries, &ledgers, &disk)?;
    for Account { entry, numbers, .. } in &after.accounts {
        // Only `accept` upgrades a ledger.
        let is_new = |it: &&mut Ledger| it.first_version.is_none() && **it != old[&entry.id()];
        let Some(ledger) = ledgers.get_mut(&entry.id()).filter(is_new) else { continue };
        for (place, number) in numbers.iter().filter_map(|it| Some((it.place?, it))) {
            let context = &mut ledger.lines[place].context;
            *context = context.take().or_else(|| number.line.context.clone());
        }
        plan.add(Edit::whole(&checkout.root, &ledger_name(entry), Some(ledger.to_string()))?);
    }

    terminal::print_all(&differences)?;
    let is_stale = !plan.edits.is_empty();
    if !only_check {
        plan.apply()?;
    }
    let left = wording::on_claims(&after).chain(
        wording::on_the_rest(&after)
            .filter(|it| it.severity > Severity::Note || it.place.is_some()),
    );
    let left = left.chain(doubts(&after, &touched)).sorted_by_key(|message| {
        message.place.as_ref().map(|(source, range)| (&source.name, range.start))
    });
    let left = left.map(output::short).collect_vec();
    output::complain_of_unreadable(&after);
    if !left.is_empty() {
        terminal::print(&format!("\nLeft to settle by hand:\n{}\n", left.concat()))?;
    }
    terminal::print(match (is_stale, only_check) {
        (true, true) => "Run `verify fix` to write these values.\n",
        (false, _) if touched.is_empty() => "No tied value has moved.\n",
        _ => "Read the sections again. Then run `verify update` and `verify accept`.\n",
    })?;
    Ok(Status::passed_if(after.passed() && !(only_check && is_stale)))
}

/// Plans the edits, and brings the ledgers into step with them. The last number goes first, so that
/// a list which changes its length moves no line that is still to be changed.
fn rewrite(review: &Review, ledgers: &mut Ledgers, plan: &mut Plan) -> Result<Touched> {
    let document = |file: usize| &review.files[file].manuscript.document;
    let spellers = (0..review.files.len()).map(|file| {
        let numbers = review.accounts.iter().flat_map(|account| &account.numbers);
        Speller::new(
            &review.files[file].manuscript,
            numbers.filter(move |number| number.file == file),
        )
    });
    let (spellers, mut touched) = (spellers.collect_vec(), Touched::new());
    let mut parts: Vec<(usize, Span, String)> = Vec::new();
    for account in review.accounts.iter().filter(|it| it.solved.passed() && !it.moves.is_empty()) {
        let Some(ledger) = ledgers.get_mut(&account.entry.id()) else { continue };
        let mut sentences: Vec<(usize, Range<usize>)> = Vec::new();
        let mut places = (0..ledger.lines.len()).map(Some).collect_vec();
        for step in account.moves.iter().rev() {
            let printed = &account.numbers[step.numbers.clone()];
            let (file, at) = (printed[0].file, printed[0].mention.range.start);
            sentences.push((file, sentence(document(file), at, REACH)));
            let ungrouped =
                account.solved.is_ungrouped(&step.tie.fact).then(|| spellers[file].ungrouped());
            let Some(spelt) = ungrouped.as_ref().unwrap_or(&spellers[file]).spell(printed, step)
            else {
                continue;
            };
            let lines = step.line..step.line + printed.len();
            places.splice(lines.clone(), spelt.lines.iter().map(|_| None));
            ledger.lines.splice(lines, spelt.lines);
            parts.extend(spelt.parts.into_iter().map(|(span, text)| (file, span, text)));
        }
        let is_touched = |number: &&Listed| {
            sentences
                .iter()
                .any(|(file, it)| *file == number.file && it.contains(&number.mention.range.start))
        };
        let beside: HashSet<_> =
            account.numbers.iter().filter(is_touched).filter_map(|it| it.place).collect();
        let now =
            places.iter().positions(|place| place.is_some_and(|place| beside.contains(&place)));
        touched.insert(account.entry.id(), now.collect());
    }
    let source = |(file, span, _): &(usize, Span, String)| document(*file).source(span.file);
    parts.sort_by_key(|part| (&source(part).identity, part.1.start));
    parts.dedup_by_key(|part| (&source(part).identity, part.1.range()));
    for parts in parts.chunk_by(|a, b| source(a).identity == source(b).identity) {
        let edits = parts.iter().map(|(_, span, text)| (span.range(), text.clone()));
        plan.add(Edit::parts(source(&parts[0]), edits)?);
    }
    Ok(touched)
}

/// The numbers that no fact vouches for, in the puzzles whose values have changed.
fn doubts<'a>(review: &'a Review, touched: &'a Touched) -> impl Iterator<Item = Message<'a>> {
    let changed = review.accounts.iter().filter_map(|it| Some((it, touched.get(&it.entry.id())?)));
    changed.flat_map(move |(Account { numbers, .. }, beside)| {
        numbers.iter().filter_map(move |Listed { file, mention, line, part, place, .. }| {
            let (document, findings) =
                (&review.files[*file].manuscript.document, &review.files[*file].findings);
            let is_beside = place.is_some_and(|place| beside.contains(&place));
            let label = match line.link {
                _ if findings.verdict_on_number(&mention.range) > Some(Verdict::Excused) => {
                    return None;
                }
                Link::Tied(_) => return None,
                Link::Matched => "it equals a fact, but is not tied to it",
                _ if is_beside => "another number in its sentence has changed",
                Link::Open if line.kind == Kind::Numeral && *part != Part::Answer => {
                    "it is tied to no fact"
                }
                _ => return None,
            };
            let formula = document
                .inset_at(mention.range.start)
                .filter(|it| it.is_formula() && it.range.len() <= 40);
            let within = formula
                .map(|it| format!(" in {}", document.source(it.span.file).quote(&it.span.range())));
            Some(Message {
                severity: Severity::Warning,
                title: format!(
                    "“{}”{} may be stale",
                    document.quote(&mention.range),
                    within.unwrap_or_default()
                ),
                label: label.to_owned(),
                place: Some(document.place(document.span(&mention.range))),
            })
        })
    })
}

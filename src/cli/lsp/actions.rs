//! The code actions: writing a computed value, tying a number, accepting a section, and excusing.

use std::ops::Range;

use gen_lsp_types::{TextEdit, Uri};
use itertools::Itertools;
use serde_json::{Value, json};

use super::excuses;
use super::page::{Number, Page};
use super::record::{self, Order, Said};
use crate::check::ledger::Link;
use crate::check::{
    Account, Checked, Claim, ClaimKind, Comparison, Evidence, Lookup, Tie, Verdict,
};
use crate::cli::accept::is_recorded;
use crate::publish::Speller;
use crate::wording::hover;

/// A wide selection gets the actions of only so many findings, and a number only so many ties.
pub const MOST: usize = 9;

pub enum Action {
    /// The editor makes these changes to its own text.
    Edit { title: String, edits: Vec<TextEdit>, is_preferred: bool },
    /// The server writes a ledger.
    Record { title: String, order: Order },
}

pub fn at(page: &Page, at: &Range<usize>) -> Vec<Action> {
    let claims = page.claims_at(at);
    let doubtful =
        claims.iter().filter(|(_, claim, _)| claim.is_doubtful()).take(MOST).collect_vec();
    let mut all =
        doubtful.iter().filter_map(|(file, claim, _)| correction(page, file, claim)).collect_vec();
    all.extend(page.numbers_at(at).iter().take(MOST).flat_map(|number| ties(page, number)));
    all.extend(acceptance(page, at));
    all.extend(
        doubtful
            .iter()
            .flat_map(|(file, claim, place)| excuses::of_claim(page, file, claim, place)),
    );
    all.extend(excuses::of_what_is_unread(page, at));
    all
}

impl Action {
    /// An editor that `knows_versions` refuses an edit that was made for an earlier text.
    pub fn to_json(&self, uri: &Uri, version: i32, knows_versions: bool) -> Value {
        match self {
            Self::Edit { title, edits, is_preferred } => {
                let document = json!({ "uri": uri, "version": version });
                let edit = match knows_versions {
                    true => {
                        json!({ "documentChanges": [{ "textDocument": document, "edits": edits }] })
                    }
                    false => json!({ "changes": { &uri.0: edits } }),
                };
                json!({ "title": title, "kind": "quickfix", "isPreferred": is_preferred, "edit": edit })
            }
            Self::Record { title, order } => {
                let arguments = json!([uri, version, order]);
                let command =
                    json!({ "title": title, "command": record::COMMAND, "arguments": arguments });
                json!({ "title": title, "kind": "quickfix", "command": command })
            }
        }
    }
}

/// The value is spelt as `verify fix` would spell it. No value is taken from a puzzle that fails.
fn correction(page: &Page, file: &Checked, claim: &Claim) -> Option<Action> {
    let solved = claim.puzzle.and_then(|entry| page.review.reports.get(entry));
    if claim.kind() != ClaimKind::Arithmetic && !solved?.passed() {
        return None;
    }
    let numbers = page.review.accounts.iter().flat_map(|account| &account.numbers);
    let own = numbers.filter(|number| std::ptr::eq(&page.review.files[number.file], file));
    let mut speller = Speller::new(&file.manuscript, own);
    let fact = match &claim.evidence {
        Evidence::Number(
            Lookup::Differs { name, .. }
            | Lookup::Misrounded { name, .. }
            | Lookup::Missed(Some(name)),
        ) => Some(name),
        _ => None,
    };
    if fact.zip(solved).is_some_and(|(fact, solved)| solved.is_ungrouped(fact)) {
        speller = speller.ungrouped();
    }
    let parts: Option<Vec<_>> = claim.corrections.iter().map(|it| speller.correct(it)).collect();
    let edits = parts?
        .concat()
        .into_iter()
        .map(|(span, new)| Some((page.place_of_span(&file.manuscript.document, span)?, new)));
    let edits =
        edits.collect::<Option<Vec<_>>>().filter(|edits| mends(page, claim.kind(), edits))?;
    let edits = edits
        .into_iter()
        .map(|(place, new_text)| TextEdit { range: page.text().range(&place), new_text });
    let edits = edits.collect_vec();
    let values = edits.iter().map(|edit| &edit.new_text).join(" and ");
    let is_preferred = claim.verdict == Verdict::Wrong;
    let title = match fact {
        Some(fact) if !is_preferred => format!("Write the nearest fact, {values} ({fact})"),
        _ => format!("Write the computed value, {values}"),
    };
    Some(Action::Edit { title, edits, is_preferred })
}

/// Whether some edits leave fewer claims of a kind in doubt, and no more unread. A sum is not mended
/// at the cost of a tied number, though a tied number may leave a sum to be mended next.
fn mends(page: &Page, kind: ClaimKind, edits: &[(Range<usize>, String)]) -> bool {
    let faults = |page: &Page| {
        let doubtful = page.review.claims().filter(|claim| claim.is_doubtful());
        let (own, others): (Vec<_>, Vec<_>) = doubtful.partition(|claim| claim.kind() == kind);
        let others = if kind == ClaimKind::Arithmetic { others.len() } else { 0 };
        (own.len(), others + page.review.count_unread())
    };
    let (own, others) = faults(page);
    !edits.is_empty()
        && page
            .job
            .edited(edits)
            .check(faults)
            .is_ok_and(|after| after.0 < own && after.1 <= others)
}

/// The choices of `verify accept`, in its order. If the ledger lacks the number, the section is accepted too.
fn ties(page: &Page, number @ Number { account, index, place }: &Number) -> Vec<Action> {
    let Some(ledgers) = page.ledgers.filter(|_| account.solved.passed()) else { return Vec::new() };
    let doubts = account.choices(*index, &page.review.files);
    let typed = page.text().body()[place.clone()].split_whitespace().join(" ");
    let each = doubts.flat_map(|doubt| {
        let held = record::held(account, &doubt.numbers, ledgers);
        let own = &account.numbers[doubt.numbers.clone()];
        let is_changed =
            held.iter().flatten().zip(own).any(|((_, was), now)| was.value != now.line.value);
        let is_held = held.is_some();
        let is_offered = is_held || may_be_accepted(page, account, &doubt.numbers);
        let (length, is_list) = (doubt.numbers.len(), doubt.numbers.len() > 1);
        let is_new = move |tie: &Option<Tie>| {
            is_list || *number.link() != tie.clone().map_or(Link::NoFact, Link::Tied)
        };
        let typed = &typed;
        doubt.choices.into_iter().filter(move |tie| is_offered && is_new(tie)).map(move |tie| {
            let what = if is_list { format!("these {length} numbers") } else { typed.clone() };
            let fact = tie
                .as_ref()
                .map_or("no fact".to_owned(), |tie| format!("“{}”", hover::members(tie, length)));
            let verb = match (is_held, is_changed) {
                (true, false) => "Tie",
                (true, true) => "Keep this change, and tie",
                (false, _) => "Accept this section, and tie",
            };
            let title = format!("{verb} {what} to {fact}");
            let said =
                Said::Number { at: place.start, length, tie: tie.map(|it| (it.fact, it.item)) };
            Action::Record { title, order: Order::new(account, !is_held, Some(said)) }
        })
    });
    each.take(MOST + 1).collect()
}

/// Whether nothing is wrong that accepting could not settle, if some numbers are tied anew.
fn may_be_accepted(page: &Page, account: &Account, tied: &Range<usize>) -> bool {
    let mut stale = account.numbers.iter().positions(|number| number.is_stale);
    let is_tie = |claim: &Claim| matches!(claim.evidence, Evidence::Number(Lookup::Differs { .. }));
    let mut own = page.review.claims().filter(|claim| claim.puzzle == Some(account.entry));
    account.solved.passed()
        && stale.all(|at| tied.contains(&at))
        && own.all(|claim| claim.verdict != Verdict::Wrong || is_tie(claim))
}

fn acceptance(page: &Page, at: &Range<usize>) -> Vec<Action> {
    let account = page.puzzle_at(at.start).and_then(|entry| page.account(entry));
    let (Some(account), Some(ledgers), Some(checkout)) = (account, page.ledgers, page.checkout)
    else {
        return Vec::new();
    };
    if !may_be_accepted(page, account, &(0..0)) {
        return Vec::new();
    }
    let action = |title: String, said: Option<Said>| Action::Record {
        title,
        order: Order::new(account, true, said),
    };
    let is_new = ledgers.get(&account.entry.id()) != Some(&account.ledger())
        || !is_recorded(checkout, account).unwrap_or(false);
    let plain =
        is_new.then(|| action(format!("Accept this section ({})", account.entry.id()), None));
    let read = page.claims_at(at).into_iter().find_map(|(_, claim, place)| match &claim.evidence {
        Evidence::Answer {
            comparison: Comparison::OtherWords | Comparison::Reworded(_),
            meaning,
        } => {
            let title = format!("Accept this section: this Answer line does mean “{meaning}”");
            Some(action(title, Some(Said::Answer { at: place.start })))
        }
        _ => None,
    });
    read.into_iter().chain(plain).collect()
}

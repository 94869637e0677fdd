//! Plants misprints in the book's sections one at a time, and counts what becomes of them: in a
//! first draft, after `accept` with no terminal, and against the book's reviewed ledgers.

#[path = "../../verify/main.rs"]
#[allow(dead_code)]
mod ours;
mod planting;

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
use planting::Misprint;
use verify::chapter_as_module as chapter_here;
use verify::internal::ledger::{Ledger, Ledgers};
use verify::internal::{Book, Checker, Claim, ClaimKind, Entry, Review, Scope, Source, Verdict};

/// How many were planted, and how many of those met each fate.
#[derive(Clone, Copy, Default)]
struct Tally {
    planted: u32,
    caught_in_draft: u32,
    confirmed_in_draft: u32,
    confirmed_after_accept: u32,
    caught_when_reviewed: u32,
}

fn main() -> Result<()> {
    let book = ours::book();
    let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
    for entry in book.entries() {
        let chapter = std::fs::read_to_string(format!("chapters/{}.md", entry.chapter))?;
        let is_own =
            |section: &&str| section.lines().next().is_some_and(|it| it.ends_with(entry.title));
        let section =
            chapter.split("\n## ").find(is_own).ok_or_else(|| anyhow!("no {}", entry.id()))?;
        let text = format!("## {section}");
        let ledger =
            Ledger::parse(&std::fs::read_to_string(format!("snapshots/{}.ledger", entry.id()))?);
        let reviewed = ledger.map_err(|(_, why)| anyhow!(why))?;
        let trial = Trial { book: &book, puzzle: [entry] };
        ensure!(
            trial.check(&text, Some(reviewed.clone())).passed(),
            "{} fails as it is",
            entry.id()
        );
        for misprint in planting::of_numbers(&text).into_iter().chain(planting::of_words(&text)) {
            if trial.is_another_route(&text, &misprint) {
                println!("{}: a swap gives another right route, and is not counted", entry.id());
                continue;
            }
            let fate = trial.fate(&text, &misprint, &reviewed);
            if fate.caught_when_reviewed == 0 || fate.confirmed_in_draft > 0 {
                let (range, new) = &misprint.edits[0];
                println!("{}: “{new}” for “{}” gets through", entry.id(), &text[range.clone()]);
            }
            tallies.entry(misprint.kind).or_default().add(fate);
        }
    }
    println!(
        "| Misprint | Planted | Fails a first draft | Confirmed in a first draft | Confirmed after `accept` with no terminal | Fails with reviewed ledgers |"
    );
    println!("|---|---:|---:|---:|---:|---:|");
    for (kind, it) in &tallies {
        let counts = [
            it.caught_in_draft,
            it.confirmed_in_draft,
            it.confirmed_after_accept,
            it.caught_when_reviewed,
        ];
        let shares =
            counts.map(|count| format!("{:.1}%", 100.0 * f64::from(count) / f64::from(it.planted)));
        println!("| {kind} | {} | {} |", it.planted, shares.join(" | "));
    }
    for (kind, tally) in tallies {
        ensure!(tally.caught_when_reviewed == tally.planted, "the ledgers missed {kind}");
        ensure!(tally.confirmed_in_draft == 0, "a first draft confirmed {kind}");
    }
    Ok(())
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.planted += other.planted;
        self.caught_in_draft += other.caught_in_draft;
        self.confirmed_in_draft += other.confirmed_in_draft;
        self.confirmed_after_accept += other.confirmed_after_accept;
        self.caught_when_reviewed += other.caught_when_reviewed;
    }
}

struct Trial<'a> {
    book: &'a Book,
    puzzle: [&'a Entry; 1],
}

impl Trial<'_> {
    fn check(&self, text: &str, ledger: Option<Ledger>) -> Review<'_> {
        let [entry] = self.puzzle;
        let (chapter, puzzles) = (Some(entry.chapter.as_str()), Some(&self.puzzle[..]));
        let scope = Scope { whole_book: true, chapter, puzzles, ..Scope::default() };
        let ledgers: Ledgers = ledger.into_iter().map(|ledger| (entry.id(), ledger)).collect();
        let checker =
            Checker { scope, ledgers: Some(&ledgers), ..Checker::new(self.book, self.book) };
        checker.review([Ok(Source::new(format!("chapters/{}.md", entry.chapter), text))])
    }

    /// Two steps of a route may change places and leave it right, which is no misprint.
    fn is_another_route(&self, text: &str, misprint: &Misprint) -> bool {
        let is_route = |it: &&Claim| it.rule() == "replay" && it.verdict == Verdict::Confirmed;
        misprint.edits.len() == 2 && {
            let review = self.check(&misprint.in_text(text), None);
            let document = &review.files[0].manuscript.document;
            let mut routes =
                review.claims().filter(is_route).map(|it| document.span(&it.range).range());
            routes.any(|route| misprint.places().iter().all(|place| route.contains(&place.start)))
        }
    }

    fn fate(&self, text: &str, misprint: &Misprint, reviewed: &Ledger) -> Tally {
        let copy = misprint.in_text(text);
        let draft = self.check(&copy, None);
        let account = &draft.accounts[0];
        let mut ledger = account.ledger();
        account.tie_what_is_beyond_doubt(&mut ledger, &draft.files);
        let accepted = self.check(&copy, Some(ledger));
        let is_accepted = accepted.passed() && account.unread_answers().next().is_none();
        Tally {
            planted: 1,
            caught_in_draft: u32::from(!draft.passed()),
            confirmed_in_draft: u32::from(confirms(&draft, misprint)),
            confirmed_after_accept: u32::from(is_accepted && confirms(&accepted, misprint)),
            caught_when_reviewed: u32::from(!self.check(&copy, Some(reviewed.clone())).passed()),
        }
    }
}

/// Whether a number or an Answer line with the misprint in it is confirmed. A sum that is still
/// true, as when two factors change places, is rightly confirmed.
fn confirms(review: &Review, misprint: &Misprint) -> bool {
    let document = &review.files[0].manuscript.document;
    let claims = review
        .claims()
        .filter(|claim| matches!(claim.kind(), ClaimKind::Number | ClaimKind::Answer));
    let mut spans = claims
        .filter(|it| it.verdict == Verdict::Confirmed)
        .map(|it| document.span(&it.range).range());
    spans.any(|span| {
        misprint.places().iter().any(|place| span.start < place.end && place.start < span.end)
    })
}

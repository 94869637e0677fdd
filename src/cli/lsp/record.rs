//! The one command, which ties a number or accepts a section by the rules of `verify accept`.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::job::Job;
use super::page::Page;
use super::watch;
use crate::check::ledger::{Ledger, Ledgers, Line, Link, Reading};
use crate::check::{Account, Doubt, Review, Severity};
use crate::cli::checkout::{Checkout, ledger_name};
use crate::cli::manuscripts::Disk;
use crate::cli::writes::{Edit, Plan};
use crate::cli::{accept, files, output};
use crate::puzzles::Entry;
use crate::wording;

pub const COMMAND: &str = "verify.record";
pub const GONE: &str = "that can no longer be done, since the text or the ledger has changed";
/// A refusal gives no more of its reasons than this.
const MOST_REASONS: usize = 3;

#[derive(Serialize, Deserialize)]
pub struct Order {
    puzzle: String,
    /// A checksum of the puzzle's text and ties when the action was offered.
    offered_for: String,
    /// Whether all of the section's text is recorded, and not only the lines of the numbers.
    accepts: bool,
    said: Option<Said>,
}

/// What the author says of something, which starts `at` an offset in the open file.
#[derive(Serialize, Deserialize)]
pub enum Said {
    /// It, or the list that it opens, is this fact from this member on, or is no fact.
    Number { at: usize, length: usize, tie: Option<(String, usize)> },
    /// It means what the program's answer does.
    Answer { at: usize },
}

/// One puzzle's text, held still while it is checked against new ledgers.
struct Recorder<'a> {
    page: &'a Page<'a>,
    account: &'a Account<'a>,
    entries: [&'a Entry; 1],
    checkout: &'a Checkout,
    disk: Disk,
}

fn checksum(account: &Account) -> String {
    format!("{:x}", watch::hash(account.ledger().to_string()))
}

/// The line that each of some numbers has in its ledger, after its place there, if they all have one.
pub fn held<'l>(
    account: &Account,
    numbers: &Range<usize>,
    ledgers: &'l Ledgers,
) -> Option<Vec<(usize, &'l Line)>> {
    let ledger = ledgers.get(&account.entry.id()).filter(|it| it.first_version.is_none())?;
    let places = account.numbers[numbers.clone()].iter().map(|number| number.place);
    places.map(|place| Some((place?, &ledger.lines[place?]))).collect()
}

impl Order {
    pub fn new(account: &Account, accepts: bool, said: Option<Said>) -> Self {
        Self { puzzle: account.entry.id(), offered_for: checksum(account), accepts, said }
    }

    /// Carries it out, and says what was written.
    pub fn run(&self, job: &Job) -> Result<String> {
        let mut plan = Plan::begin(&job.checkout().context("this file is in no book")?.root)?;
        let warnings = job.check(|page| self.plan(page, &mut plan))??;
        let names =
            plan.edits.iter().filter(|it| it.new.is_some()).map(|it| &it.name).join(" and ");
        plan.apply_quietly()?;
        if names.is_empty() {
            return Ok("There is nothing new to record.".into());
        }
        Ok(std::iter::once(format!("Wrote {names}.")).chain(warnings).join(" "))
    }

    /// Plans the writing, and gives any warnings.
    fn plan(&self, page: &Page, plan: &mut Plan) -> Result<Vec<String>> {
        let entry = page.book.find(&self.puzzle)?;
        let unreadable =
            page.review.unreadable.iter().find(|(name, _)| *name == ledger_name(entry));
        if let Some(why) = page.caveat.as_ref().or(unreadable.map(|(_, why)| why)) {
            bail!("{why}");
        }
        let (checkout, old) = page.checkout.zip(page.ledgers).context(GONE)?;
        let account =
            page.account(entry).filter(|it| checksum(it) == self.offered_for).context(GONE)?;
        let mut disk = checkout.disk();
        accept::hold_still(page.review, &mut disk);
        let recorder = Recorder { page, account, entries: [entry], checkout, disk };
        let chosen = match &self.said {
            Some(Said::Number { at, length, tie }) => {
                Some(recorder.choice(*at, *length, tie).context(GONE)?)
            }
            _ => None,
        };
        if self.accepts {
            let read = if let Some(Said::Answer { at }) = self.said { Some(at) } else { None };
            recorder.accept(chosen, read, plan)
        } else {
            recorder.tie(&chosen.context(GONE)?, old, plan).map(|()| Vec::new())
        }
    }
}

impl Recorder<'_> {
    fn review(&self, ledger: &Ledger) -> Result<Review<'_>> {
        let ledgers = [(self.account.entry.id(), ledger.clone())].into();
        self.checkout.review(self.page.book, &self.entries, &ledgers, &self.disk)
    }

    /// The doubt that the author has settled, with only the choice that was made.
    fn choice(&self, at: usize, length: usize, tie: &Option<(String, usize)>) -> Option<Doubt> {
        let numbers = self.page.numbers_at(&(at..at)).into_iter();
        let own =
            numbers.filter(|it| it.place.start == at && it.account.entry == self.account.entry);
        let doubts = own.flat_map(|it| self.account.choices(it.index, &self.page.review.files));
        doubts.filter(|doubt| doubt.numbers.len() == length).find_map(|mut doubt| {
            doubt.choices.retain(|it| it.as_ref().map(|it| (it.fact.clone(), it.item)) == *tie);
            Some(doubt).filter(|doubt| !doubt.choices.is_empty())
        })
    }

    /// Only the numbers' own lines are written, since nobody has accepted any other change.
    fn tie(&self, chosen: &Doubt, old: &Ledgers, plan: &mut Plan) -> Result<()> {
        let (entry, numbers) = (self.account.entry, &chosen.numbers);
        let held = held(self.account, numbers, old).context(GONE)?;
        let (mut draft, mut ledger) = (self.account.ledger(), old[&entry.id()].clone());
        chosen.settle(chosen.choices[0].as_ref(), &mut draft);
        for ((place, _), line) in held.into_iter().zip(&draft.lines[numbers.clone()]) {
            ledger.lines[place] = line.clone();
        }
        let links = |ledger: &Ledger| -> Vec<Link> {
            ledger.lines[numbers.clone()].iter().map(|line| line.link.clone()).collect()
        };
        ensure!(
            self.review(&ledger)?.accounts.iter().any(|it| links(&it.ledger()) == links(&draft)),
            "the text round this number has changed too much; accept the section first"
        );
        plan.add(Edit::whole(&self.checkout.root, &ledger_name(entry), Some(ledger.to_string()))?);
        Ok(())
    }

    /// `read` is where an Answer line starts that the author has read.
    fn accept(
        &self,
        chosen: Option<Doubt>,
        read: Option<usize>,
        plan: &mut Plan,
    ) -> Result<Vec<String>> {
        let mut ledger = self.account.ledger();
        let drafted = self.review(&ledger)?;
        let draft = drafted.accounts.first().context(GONE)?;
        draft.tie_what_is_beyond_doubt(&mut ledger, &drafted.files);
        chosen.inspect(|doubt| doubt.settle(doubt.choices[0].as_ref(), &mut ledger));
        for (line, file, range) in &draft.matched_answers {
            if self
                .page
                .place(&drafted.files[*file], range)
                .is_some_and(|it| read == Some(it.start))
            {
                let meaning = self.account.solved.phrase().to_string();
                ledger.answers[*line].reading = Some(Reading { meaning, is_reviewed: true });
            }
        }
        let mut after = self.review(&ledger)?;
        let (accepted, _) = accept::record(self.checkout, &mut after, &self.entries, plan)?;
        let messages = itertools::chain!(
            wording::on_unreadable(&after),
            wording::on_claims(&after),
            wording::on_the_rest(&after),
            accept::unread_answers(&after)
        );
        let errors = messages.filter(|it| it.severity == Severity::Error).take(MOST_REASONS);
        ensure!(
            !accepted.is_empty(),
            "it is not accepted. {}",
            errors.map(output::short).join("").trim_end()
        );
        let stale =
            accept::stale_numbers(self.page.review, &accepted).map(|it| it.on_one_line() + ".");
        Ok(stale.chain(self.unsaved().map(|name| format!("Now save {name}."))).collect())
    }

    /// The files of the puzzle's sections whose text is only in the editor.
    fn unsaved(&self) -> impl Iterator<Item = &str> {
        let sources = self.page.review.files.iter().flat_map(|file| {
            let (document, sections) =
                (&file.manuscript.document, file.manuscript.sections_of(self.account.entry));
            sections.map(|section| document.source(document.span(&section.title).file))
        });
        let unsaved = sources.filter(|source| {
            let saved = files::read(&source.identity).unwrap_or_default();
            saved.trim_start_matches('\u{feff}').lines().ne(source.text().lines())
        });
        unsaved.map(|source| source.name.as_str()).unique()
    }
}

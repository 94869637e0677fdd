//! The one command, which ties a number or accepts a section by the rules of `verify accept`.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::job::Job;
use super::page::Page;
use crate::check::ledger::{Ledgers, Line, Link, Reading};
use crate::check::{Account, Doubt, Severity};
use crate::cli::checkout::ledger_name;
use crate::cli::writes::{Edit, Plan};
use crate::cli::{accept, files};
use crate::wording;

pub const COMMAND: &str = "verify.record";
pub const GONE: &str = "that can no longer be done, since the text or the ledger has changed";

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub puzzle: String,
    /// Whether all of the section's text is recorded, and not only the lines of the numbers.
    pub accepts: bool,
    pub said: Option<Said>,
}

/// What the author says of something, which starts `at` an offset in the open file.
#[derive(Serialize, Deserialize)]
pub enum Said {
    /// It, or the list that it opens, is this fact from this member on, or is no fact.
    Number { at: usize, length: usize, tie: Option<(String, usize)> },
    /// It means what the program's answer does.
    Answer { at: usize },
}

/// The lines of a ledger that hold some numbers, if it holds them all just as they are.
pub fn places(account: &Account, numbers: &Range<usize>, ledgers: &Ledgers) -> Option<Vec<usize>> {
    let ledger = ledgers.get(&account.entry.id()).filter(|it| it.first_version.is_none())?;
    let each = account.numbers[numbers.clone()]
        .iter()
        .map(|number| number.place.filter(|&place| ledger.lines[place].value == number.line.value));
    each.collect()
}

/// Carries out an order, and says what was written.
pub fn run(job: &Job, order: &Order) -> Result<String> {
    let checkout = job.checkout().context("this file is in no book")?;
    let mut plan = Plan::begin(&checkout.root)?;
    job.check(|page| self::plan(page, order, &mut plan))??;
    let names = plan.edits.iter().filter(|it| it.new.is_some()).map(|it| &it.name).join(" and ");
    plan.apply_quietly()?;
    let is_saved = files::read(&job.file).is_ok_and(|saved| {
        saved.trim_start_matches('\u{feff}').lines().eq(job.text.body().lines())
    });
    Ok(match (names.is_empty(), order.accepts && !is_saved) {
        (true, _) => "There is nothing new to record.".to_owned(),
        (false, true) => format!("Wrote {names}. Now save the text that you accepted."),
        (false, false) => format!("Wrote {names}."),
    })
}

fn plan(page: &Page, order: &Order, plan: &mut Plan) -> Result<()> {
    if let Some(why) = page.caveat.as_ref().or(page.review.unreadable.first().map(|(_, why)| why)) {
        bail!("{why}");
    }
    let (checkout, old) =
        page.checkout.zip(page.ledgers).context("the book does not print this file")?;
    let account = page.account(page.book.find(&order.puzzle)?).context(GONE)?;
    let (entries, disk, id) = ([account.entry], page.job.disk(&checkout.root), account.entry.id());
    let review = |ledgers: &Ledgers| checkout.review(page.book, &entries, ledgers, &disk);
    let chosen = match &order.said {
        Some(Said::Number { at, length, tie }) => {
            Some(choice(page, account, *at, *length, tie).context(GONE)?)
        }
        _ => None,
    };
    let mut ledger = account.ledger();
    if order.accepts {
        let drafted = review(&[(id.clone(), ledger.clone())].into())?;
        let draft = drafted.accounts.first().context(GONE)?;
        draft.tie_what_is_beyond_doubt(&mut ledger, &drafted.files);
        for (line, file, range) in &draft.matched_answers {
            let place = page.place(&drafted.files[*file], range).map(|place| place.start);
            if matches!(order.said, Some(Said::Answer { at }) if place == Some(at)) {
                let meaning = account.solved.phrase().to_string();
                ledger.answers[*line].reading = Some(Reading { meaning, is_reviewed: true });
            }
        }
    }
    if let Some(doubt) = &chosen {
        doubt.settle(doubt.choices[0].as_ref(), &mut ledger);
    }
    if order.accepts {
        let mut after = review(&[(id.clone(), ledger)].into())?;
        let (_, refused) = accept::record(checkout, &mut after, &entries, plan)?;
        let messages = itertools::chain!(
            wording::on_unreadable(&after),
            wording::on_claims(&after),
            wording::on_the_rest(&after),
            accept::unread_answers(&after)
        );
        let errors =
            messages.filter(|it| it.severity == Severity::Error).map(|it| it.on_one_line());
        ensure!(refused.is_empty(), "{id} is not accepted: {}", errors.take(3).join("; "));
        return Ok(());
    }
    // The rest of the section may have changed too, and nobody has accepted that.
    let numbers = chosen.context(GONE)?.numbers;
    let (places, mut held) = (places(account, &numbers, old).context(GONE)?, old[&id].clone());
    for (place, line) in places.into_iter().zip(&ledger.lines[numbers.clone()]) {
        held.lines[place] = line.clone();
    }
    let after = review(&[(id, held.clone())].into())?;
    let links = |lines: &[Line]| -> Vec<Link> {
        lines[numbers.clone()].iter().map(|line| line.link.clone()).collect()
    };
    ensure!(
        after.accounts.first().is_some_and(|it| links(&it.ledger().lines) == links(&ledger.lines)),
        "the text round this number has changed too much; accept the section first"
    );
    plan.add(Edit::whole(&checkout.root, &ledger_name(account.entry), Some(held.to_string()))?);
    Ok(())
}

/// The doubt that the author has settled, with only the choice that was made.
fn choice(
    page: &Page,
    account: &Account,
    at: usize,
    length: usize,
    tie: &Option<(String, usize)>,
) -> Option<Doubt> {
    let numbers = page.numbers_at(&(at..at));
    let own = numbers.iter().filter(|it| it.place.start == at && it.account.entry == account.entry);
    let doubts = own.flat_map(|number| {
        account
            .doubt_of_list(number.index, &page.review.files)
            .into_iter()
            .chain(account.choices(number.index))
    });
    doubts.filter(|doubt| doubt.numbers.len() == length).find_map(|mut doubt| {
        doubt.choices.retain(|it| it.as_ref().map(|it| (it.fact.clone(), it.item)) == *tie);
        Some(doubt).filter(|doubt| !doubt.choices.is_empty())
    })
}

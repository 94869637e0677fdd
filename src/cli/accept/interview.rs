//! The review at a terminal: one question at a time, and one key for each answer.

use std::collections::HashSet;
use std::ops::Range;

use anstyle::Style;
use anyhow::Result;
use itertools::Itertools;

use crate::check::ledger::{Ledger, Ledgers, Reading, Unprinted};
use crate::check::{Account, Doubt, Review, Tie, sentence};
use crate::cli::output;
use crate::cli::terminal::{self, DOUBTFUL, Key, STRONG};
use crate::puzzles::Entry;
use crate::wording;

const MARKED: Style = DOUBTFUL.underline();
const FAINT: Style = Style::new().dimmed();
/// No more of a sentence is shown than this many bytes on each side of a number.
const REACH: usize = 150;
/// Each has a digit for its key.
const MOST_CHOICES: usize = 9;
const REASONS: [&str; 3] =
    ["it is no part of the story", "a figure shows it", "the question says it in other words"];

/// Why the questions about a puzzle ended early.
enum Leaving {
    Skip,
    Stop,
    Failed(anyhow::Error),
}

type Asked<T> = Result<T, Leaving>;

/// What a person can say of a number.
enum Reply {
    Choice(Option<Tie>),
    /// Take the members of a list one by one.
    Apart,
    Back,
}

struct Interview<'r, 'a> {
    review: &'r Review<'a>,
    account: &'r Account<'a>,
    ledger: &'r mut Ledger,
    is_introduced: bool,
    has_replies: bool,
}

/// Settles what is in doubt in the drafts of the ledgers. `before` is the check against the old
/// ledgers, and `review` that against the drafts. It gives the puzzles that are to stay as they were.
pub fn conduct<'a>(
    before: &Review<'a>,
    review: &Review<'a>,
    ledgers: &mut Ledgers,
) -> Result<HashSet<&'a Entry>> {
    let (mut passed_over, mut has_stopped) = (HashSet::new(), false);
    for account in &review.accounts {
        let ledger = ledgers.entry(account.entry.id()).or_default();
        let mut interview =
            Interview { review, account, ledger, is_introduced: false, has_replies: false };
        let outcome = match () {
            () if has_stopped => Err(Leaving::Skip),
            // It will be refused, so any answers would be lost.
            () if !review.can_be_settled(account.entry) => Ok(()),
            () => interview.run(before),
        };
        let is_passed_over = match outcome {
            Ok(()) => false,
            Err(Leaving::Skip) => true,
            Err(Leaving::Stop) => {
                has_stopped = true;
                !interview.has_replies
            }
            Err(Leaving::Failed(error)) => return Err(error),
        };
        passed_over.extend(is_passed_over.then_some(account.entry));
    }
    Ok(passed_over)
}

impl Interview<'_, '_> {
    fn run(&mut self, before: &Review) -> Asked<()> {
        let changes = wording::on_changes(before, self.account.entry).map(output::short).join("");
        if !changes.is_empty() {
            self.agree(
                &format!("This has changed since it was accepted:\n{changes}"),
                "that is meant",
            )?;
        }
        self.answer_lines()?;
        self.numbers()?;
        self.parameters()
    }

    fn answer_lines(&mut self) -> Asked<()> {
        let meaning = self.account.solved.phrase().to_string();
        for (place, file, range) in &self.account.matched_answers {
            let line = self.review.files[*file].manuscript.document.quote(range);
            let at = self.place(*file, range);
            let shown = format!(
                "{at}\n  {MARKED}{line}{MARKED:#}\nThe program's answer is:\n  {STRONG}{meaning}{STRONG:#}\n"
            );
            self.agree(&shown, "they say the same")?;
            self.ledger.answers[*place].reading =
                Some(Reading { meaning: meaning.clone(), is_reviewed: true });
            self.has_replies = true;
        }
        Ok(())
    }

    fn numbers(&mut self) -> Asked<()> {
        let (account, files) = (self.account, &self.review.files);
        let (mut at, mut earlier, mut apart_until) = (0, Vec::new(), 0);
        while at < account.numbers.len() {
            let list = account.doubt_of_list(at, files).filter(|_| at >= apart_until);
            let Some(doubt) = list.or_else(|| account.doubt(at, files)) else {
                at += 1;
                continue;
            };
            match self.ask_about(&doubt)? {
                Reply::Choice(tie) => {
                    doubt.settle(tie.as_ref(), self.ledger);
                    self.has_replies = true;
                    earlier.push(at);
                    at = doubt.numbers.end;
                }
                Reply::Apart => apart_until = doubt.numbers.end,
                Reply::Back => at = earlier.pop().unwrap_or(at),
            }
        }
        Ok(())
    }

    fn ask_about(&mut self, doubt: &Doubt) -> Asked<Reply> {
        let numbers = &self.account.numbers[doubt.numbers.clone()];
        let (first, is_list) = (&numbers[0], numbers.len() > 1);
        let range = first.mention.range.start..numbers[numbers.len() - 1].mention.range.end;
        let document = &self.review.files[first.file].manuscript.document;
        let [start, end] = [range.start, range.end - 1].map(|at| sentence(document, at, REACH));
        let [before, number, after] =
            [start.start..range.start, range.clone(), range.end..end.end.max(range.end)].map(
                |part| document.text[part].replace(char::is_control, " ").replace('\u{2060}', ""),
            );
        let mut shown = format!(
            "{}\n  {}{MARKED}«{number}»{MARKED:#}{after}\n",
            self.place(first.file, &range),
            before.trim_start()
        );
        if let Some(tie) = first.line.link.tie().filter(|_| first.is_stale) {
            shown += &format!(
                "It was tied to “{}”, which it does not equal. If it is that fact, skip the puzzle and mend it.\n",
                tie.fact
            );
        }
        for page in doubt.choices.chunks(MOST_CHOICES).cycle() {
            let options =
                page.iter().map(|choice| self.name(choice.as_ref(), is_list)).collect_vec();
            let more = if doubt.choices.len() > MOST_CHOICES { ", m more" } else { "" };
            let none = if is_list { "one by one" } else { "no fact" };
            // Nobody is to undo a tie just by holding Enter down.
            let enter = if first.is_stale { "" } else { "Enter the first, " };
            let keys = format!("{enter}n {none}{more}, b back");
            let accepts = |key: Key| match key {
                Key::Enter => (!first.is_stale).then(|| Some(Reply::Choice(page[0].clone()))),
                Key::Letter('n') => {
                    Some(Some(if is_list { Reply::Apart } else { Reply::Choice(None) }))
                }
                Key::Letter('b') => Some(Some(Reply::Back)),
                Key::Letter('m') => Some(None),
                _ => Some(Some(Reply::Choice(page.get(key.place()?)?.clone()))),
            };
            if let Some(reply) =
                self.ask(&(std::mem::take(&mut shown) + &menu(&options)), &keys, accepts)?
            {
                return Ok(reply);
            }
        }
        Ok(Reply::Apart)
    }

    /// A tie that was just made may have shown that a parameter is not printed after all.
    fn parameters(&mut self) -> Asked<()> {
        for (flag, value) in self.account.missing_with(self.ledger) {
            let help = self.account.entry.flag_in_words(&flag);
            let shown = format!(
                "The question does not print {STRONG}--{flag} {value}{STRONG:#} ({help}). Why not?\n{}",
                menu(&REASONS)
            );
            let accepts = |key: Key| {
                if key == Key::Enter { Some(None) } else { REASONS.get(key.place()?).map(Some) }
            };
            let Some(why) = self.ask(&shown, "Enter it should, so I will mend it", accepts)? else {
                break;
            };
            self.ledger.unprinted.push(Unprinted { flag, value, why: (*why).to_owned() });
            self.has_replies = true;
        }
        Ok(())
    }

    fn name(&self, tie: Option<&Tie>, is_list: bool) -> String {
        let Some(tie) = tie else { return "no fact".to_owned() };
        match tie.fact.strip_prefix("--") {
            _ if is_list => format!("{}, the whole list", tie.fact),
            _ if tie.of > 1 => {
                let near = self
                    .account
                    .list(&tie.fact)
                    .iter()
                    .enumerate()
                    .skip(tie.item.saturating_sub(3))
                    .take(7);
                let mut near = near
                    .map(|(i, it)| if i == tie.item { format!("«{it}»") } else { it.to_string() });
                format!("{}, number {} of {}: {}", tie.fact, tie.item + 1, tie.of, near.join(", "))
            }
            Some(flag) => format!("{} ({})", tie.fact, self.account.entry.flag_in_words(flag)),
            None => tie.fact.clone(),
        }
    }

    fn place(&self, file: usize, range: &Range<usize>) -> String {
        let document = &self.review.files[file].manuscript.document;
        let (source, range) = document.place(document.span(range));
        format!("{FAINT}{}:{}{FAINT:#}", source.name, source.line_number(range.start))
    }

    fn agree(&mut self, shown: &str, meaning: &str) -> Asked<()> {
        let accepts = |key: Key| match key {
            Key::Enter | Key::Letter('y') => Some(Ok(())),
            Key::Letter('n') => Some(Err(Leaving::Skip)),
            _ => None,
        };
        self.ask(shown, &format!("Enter {meaning}, n not so"), accepts)?
    }

    /// Shows something, and waits for a key that means something.
    fn ask<T>(&mut self, shown: &str, keys: &str, accepts: impl Fn(Key) -> Option<T>) -> Asked<T> {
        let entry = self.account.entry;
        let title = match std::mem::replace(&mut self.is_introduced, true) {
            false => format!("\n{STRONG}── {} ({}){STRONG:#}\n", entry.heading(), entry.id()),
            true => String::new(),
        };
        let prompt = format!(
            "{title}\n{shown}{FAINT}{keys}, s skip this puzzle, q stop and keep{FAINT:#}\n"
        );
        terminal::print(&prompt).map_err(Leaving::Failed)?;
        loop {
            match terminal::key() {
                Key::Letter('s') => return Err(Leaving::Skip),
                Key::Letter('q') | Key::Interrupt => return Err(Leaving::Stop),
                key => match accepts(key) {
                    Some(reply) => return Ok(reply),
                    None => continue,
                },
            }
        }
    }
}

fn menu(options: &[impl AsRef<str>]) -> String {
    (1..)
        .zip(options)
        .map(|(key, option)| format!("  {STRONG}{key}{STRONG:#}  {}\n", option.as_ref()))
        .collect()
}

//! Checks all of one puzzle's text against its report and its ledger.
//!
//! `listing` finds the numbers, `align` and `hold` pair them with the ledger's, `numbers` judges
//! them, and `doubts` lists those to ask about.

mod align;
mod doubts;
mod hold;
mod listing;
mod lists;
mod numbers;
mod parameters;
mod pins;
mod question;

use std::ops::Range;
use std::sync::Arc;

pub use doubts::Doubt;
pub use listing::{Listed, Part, PrintedSection};
pub use numbers::Move;
pub(crate) use question::end_of_question;

use super::facts::Facts;
use super::ledger::{HeldAnswer, Kind, Ledger, Unprinted};
use super::{Checked, Problem, Verdict};
use crate::document::Placed;
use crate::puzzles::{CLUES, Entry, Solved};

/// One copy of a puzzle's text, which may be in several sections and files.
pub struct Account<'a> {
    pub entry: &'a Entry,
    pub solved: &'a Solved,
    pub(super) facts: Arc<Facts>,
    pub numbers: Vec<Listed>,
    pub moves: Vec<Move>,
    /// Each Answer line that is only matched: its place among the lines, its file and its range.
    pub matched_answers: Vec<(usize, usize, Range<usize>)>,
    question: String,
    /// The names of the grids that the question prints.
    grids: Vec<String>,
    answers: Vec<HeldAnswer>,
    unprinted: Vec<Unprinted>,
}

impl<'a> Account<'a> {
    /// Adds the claims and problems of the sections to their files.
    pub(super) fn settle(
        (entry, solved, facts): (&'a Entry, &'a Solved, Arc<Facts>),
        mut sections: Vec<PrintedSection>,
        ledger: Option<&Ledger>,
        files: &mut [Checked<'a>],
    ) -> Self {
        let question = question::find(&mut sections, files);
        let mut account = Self {
            entry,
            solved,
            facts,
            numbers: sections.iter_mut().flat_map(|it| it.numbers.drain(..)).collect(),
            moves: Vec::new(),
            matched_answers: Vec::new(),
            question: question.words.text(),
            grids: question.grids.clone(),
            answers: Vec::new(),
            unprinted: Vec::new(),
        };
        let mut has_failed_answer = false;
        for section in &sections {
            let Checked { manuscript, findings } = &mut files[section.file];
            for answer in &section.answers {
                let (held, verdict) = answer.settle(
                    solved,
                    (ledger, account.answers.len()),
                    &manuscript.document,
                    findings,
                );
                let place = (account.answers.len(), section.file, answer.whole.clone());
                account
                    .matched_answers
                    .extend((verdict == Some(Verdict::Matched)).then_some(place));
                account.answers.push(held);
                has_failed_answer |= verdict >= Some(Verdict::Unaccounted);
            }
        }
        let title = (sections[0].file, &sections[0].title);
        account.judge_numbers(ledger, title, has_failed_answer, files);
        // Version 1 holds only the numbers of an Answer line, so only they can show that it is new.
        if let Some(Ledger { lines, first_version: Some(_), .. }) = ledger {
            let is_new =
                |it: &Listed| it.place.is_none_or(|place| lines[place].value != it.line.value);
            let mut own = account.numbers.iter().filter(|it| it.part == Part::Answer);
            if own.any(|number| number.line.kind == Kind::Numeral && is_new(number)) {
                account.answers.iter_mut().for_each(|answer| answer.reading = None);
            }
        }
        let missing;
        (account.unprinted, missing) = account.find_parameters(ledger, &account.ledger().lines);

        let Checked { manuscript, findings } = &mut files[question.file];
        let mut complain = |range: &Range<usize>, problem: Problem| {
            let range = Some(range).filter(|range| !range.is_empty()).unwrap_or(&question.title);
            findings.problems.push(Placed::on(&manuscript.document, range.clone(), problem));
        };
        let held = ledger.filter(|ledger| ledger.first_version.is_none());
        for change in held.iter().flat_map(|ledger| question.words.rewordings(&ledger.question)) {
            complain(&change.range.clone(), Problem::Reworded { puzzle: entry.id(), change });
        }
        for (name, _) in solved.report.lists.iter().filter(|(_, items)| !items.is_empty()) {
            let is_printed =
                sections.iter().flat_map(|it| &it.exhibits.lists).any(|(own, _)| own == name);
            if !is_printed || name == CLUES && !question.has_clues {
                let (puzzle, name, has_label) = (entry.id(), name.clone(), question.has_label);
                complain(&question.title, Problem::NoListPrinted { puzzle, name, has_label });
            }
        }
        for (flag, value) in missing {
            let (puzzle, has_label) = (entry.id(), question.has_label);
            complain(&question.title, Problem::Unprinted { puzzle, flag, value, has_label });
        }
        account
    }

    /// Those of `matched_answers` that no earlier ledger had, and that so may say anything.
    pub fn unread_answers(&self) -> impl Iterator<Item = (usize, &Range<usize>)> {
        let new = self
            .matched_answers
            .iter()
            .filter(|(place, ..)| self.answers[*place].reading.is_none());
        new.map(|(_, file, range)| (*file, range))
    }

    /// A ledger of the text as it stands, with all that is still true of the one it was held to.
    /// It has a line for each of `numbers`.
    pub fn ledger(&self) -> Ledger {
        Ledger {
            question: self.question.clone(),
            answers: self.answers.clone(),
            unprinted: self.unprinted.clone(),
            lines: self.numbers.iter().map(|number| number.line.clone()).collect(),
            first_version: None,
        }
    }
}

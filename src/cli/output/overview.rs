//! The table of puzzles that a check opens with.

use itertools::Itertools;

use crate::check::{Review, Severity};
use crate::cli::terminal::{BAD, DOUBTFUL, GOOD, STRONG};
use crate::wording::{self, Standing};

/// Longer answers are cut short in the table. `verify run` prints them whole.
const ANSWER_WIDTH: usize = 26;

/// One line for each puzzle, under its chapter.
pub fn table(review: &Review) -> String {
    let width = review.reports.iter().map(|(entry, _)| entry.name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for (chapter, standings) in &wording::standings(review).chunk_by(|it| &it.entry.chapter) {
        text += &format!("{STRONG}{chapter}{STRONG:#}\n");
        for Standing { entry, solved, severity, text: standing } in standings {
            let answer = match Some(solved.answer())
                .filter(|values| !values.is_empty())
                .unwrap_or_else(|| solved.phrase().to_string())
            {
                answer if answer.is_empty() => "no value".to_owned(),
                answer if answer.chars().count() <= ANSWER_WIDTH => answer,
                answer => answer.chars().take(ANSWER_WIDTH - 1).chain(['…']).collect(),
            };
            let (sign, style) = match severity {
                Severity::Error => ('✗', BAD),
                Severity::Warning | Severity::Note => ('?', DOUBTFUL),
                Severity::Quiet => ('✓', GOOD),
            };
            let (name, number) = (&entry.name, entry.shown_number().unwrap_or_default());
            text += &format!(
                "{style}{sign}{style:#} {number:>3}  {name:width$}  {answer:ANSWER_WIDTH$}  {style}{standing}{style:#}\n"
            );
        }
        text += "\n";
    }
    text
}

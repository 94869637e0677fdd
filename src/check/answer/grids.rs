//! Checks an Answer line whose answer is a grid, which the line ends with or points to: "the grid
//! below".

use super::Answer;
use super::lines::AnswerLine;
use crate::check::exhibits::PrintedGrid;
use crate::check::words::tokens;
use crate::check::{Comparison, Verdict};
use crate::document::Document;
use crate::puzzles::Solved;

impl AnswerLine {
    /// The line without a grid that it ends with, which is judged by itself.
    pub(in crate::check) fn before_grid(&self, document: &Document, grids: &[PrintedGrid]) -> Self {
        let is_last = |grid: &&PrintedGrid| {
            let after = document.text.get(grid.range.end..self.says.end).unwrap_or_default();
            self.says.contains(&grid.range.start) && !after.contains(char::is_alphanumeric)
        };
        let Some(grid) = grids.iter().find(is_last) else { return self.clone() };
        let end = document.text[..grid.range.start].trim_end().len().max(self.says.start);
        Self {
            range: self.range.start..self.range.end.min(end),
            wraps_to: self.wraps_to.min(end),
            says: self.says.start..end,
        }
    }
}

impl Answer {
    /// Each grid of the answer must be printed right in the section, on the side that the line says.
    pub(in crate::check) fn with_grids(
        mut self,
        document: &Document,
        solved: &Solved,
        line: &AnswerLine,
        grids: &[PrintedGrid],
    ) -> Self {
        let words = tokens(&document.words(&line.says));
        let is_printed = |name: &String| {
            let mut own = grids.iter().filter(|it| it.is_right && it.names.contains(name));
            own.any(|grid| {
                let is_below = grid.range.start >= line.range.start;
                let says = |side: &str| words.iter().any(|word| word == side);
                let (own, other) = if is_below { ("below", "above") } else { ("above", "below") };
                says(own) || !words.is_empty() && !says(other) || words.is_empty() && is_below
            })
        };
        let answer = solved.report.printed_answer();
        let mut own = answer.iter().filter(|(_, value)| value.as_grid().is_some());
        match (own.find(|(name, _)| !is_printed(name)), answer) {
            (Some((name, _)), _) if self.comparison.verdict() != Verdict::Wrong => {
                (self.comparison, self.has_values) = (Comparison::LacksGrid(name.clone()), false)
            }
            (Some(_), _) => self.has_values = false,
            (None, [(_, only)]) if only.as_grid().is_some() && words.is_empty() => {
                self.comparison = Comparison::Worded
            }
            (None, _) => {}
        }
        self
    }
}

//! Chooses the passages that the web edition folds away until they are clicked: solutions, and
//! tables of answers.

use crate::check::Review;
use crate::document::{Role, starting_in};
use crate::proof::Article;
use crate::proof::page::Passage;
use crate::proof::parts::{PuzzlePart, PuzzleParts};

#[derive(Clone, Copy)]
pub enum Fold<'p> {
    Solution(&'p PuzzlePart<'p>),
    Answers,
}

impl PartialEq for Fold<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Solution(one), Self::Solution(other)) => std::ptr::eq(*one, *other),
            (Self::Answers, Self::Answers) => true,
            _ => false,
        }
    }
}

/// The fold of each passage. A table of answers has its own, so that no solution gives away others.
pub fn find<'p>(
    review: &Review,
    article: Article,
    parts: &'p PuzzleParts<'p>,
    passages: &[Passage],
) -> Vec<Option<Fold<'p>>> {
    let (manuscript, mut last) = (&review.files[article.index].manuscript, None);
    let fold = |passage: &Passage| {
        let range = &passage.range;
        let blocks = starting_in(&article.document.blocks, range, |block| block.range.start);
        let headings = blocks.iter().enumerate().take_while(|(i, block)| {
            matches!(block.role, Role::Cell { starts_row, .. } if starts_row == (*i == 0))
        });
        let headings: Vec<_> =
            headings.map(|(_, cell)| article.document.quote(&cell.range).to_lowercase()).collect();
        let has = |names: &[&str]| headings.iter().any(|it| names.contains(&it.as_str()));
        let is_of_answers = has(&["answer", "answers", "solution", "carried", "confirmed by"])
            && (has(&["no.", "puzzle"]) || manuscript.puzzle_at(range.start).is_none());
        // A long table may be set in several pieces.
        let goes_on = last == Some(Fold::Answers) && manuscript.is_generated(range.start);
        let is_in = |part: &&PuzzlePart| {
            let solution = &part.solution;
            !solution.is_empty()
                && (solution.contains(&range.start) || range.contains(&solution.start))
        };
        last = match is_of_answers || goes_on {
            true => Some(Fold::Answers),
            false => parts.within(article).find(is_in).map(Fold::Solution),
        };
        last
    };
    passages.iter().map(fold).collect()
}

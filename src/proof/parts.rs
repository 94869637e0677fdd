//! Lists the puzzles' sections on the page, and links a question to a solution that is printed
//! elsewhere.

use std::ops::Range;

use itertools::Itertools;
use maud::{Markup, html};

use super::Article;
use crate::check::{Review, end_of_question, plain_words};
use crate::puzzles::Entry;

/// One section of a puzzle.
pub struct PuzzlePart<'a> {
    pub article: Article<'a>,
    pub entry: &'a Entry,
    pub title: Range<usize>,
    /// What follows the question. In any section but the first, that is the whole body.
    pub solution: Range<usize>,
    pub is_first: bool,
    pub is_answered: bool,
}

/// In reading order.
pub struct PuzzleParts<'a>(Vec<PuzzlePart<'a>>);

impl PuzzlePart<'_> {
    pub fn id(&self) -> String {
        self.article.id_of("puzzle", self.title.start)
    }

    pub fn link(&self, words: &str) -> Markup {
        html! { a href={ "#" (self.id()) } { (words) } }
    }
}

impl<'a> PuzzleParts<'a> {
    pub fn of(review: &'a Review) -> Self {
        let mut parts: Vec<PuzzlePart> = Vec::new();
        for (article, file) in Article::all(review).zip(&review.files) {
            for section in &file.manuscript.sections {
                let is_first = parts.iter().all(|part| part.entry != section.entry);
                let start = match is_first {
                    true => end_of_question(&file.manuscript, section),
                    false => section.body.start,
                };
                parts.push(PuzzlePart {
                    article,
                    entry: section.entry,
                    title: section.title.clone(),
                    solution: start..section.body.end,
                    is_first,
                    is_answered: file.manuscript.is_answered(section),
                });
            }
        }
        Self(parts)
    }

    pub fn within(&self, article: Article) -> impl Iterator<Item = &PuzzlePart<'a>> {
        self.0.iter().filter(move |part| part.article.index == article.index)
    }

    pub fn titled_in(
        &self,
        article: Article,
        range: Range<usize>,
    ) -> impl Iterator<Item = &PuzzlePart<'a>> {
        self.within(article).filter(move |part| range.contains(&part.title.start))
    }

    /// A puzzle's question and its later sections, if the question leaves the answer to them.
    pub fn apart(&self, entry: &Entry) -> Option<(&PuzzlePart<'a>, Vec<&PuzzlePart<'a>>)> {
        let mut own = self.0.iter().filter(|part| part.entry == entry);
        let (question, later) = (own.next()?, own.collect_vec());
        (!question.is_answered && !later.is_empty()).then_some((question, later))
    }

    /// The links from a question to its later sections.
    pub fn onward(&self, entry: &Entry) -> Markup {
        html! {
            @for part in self.apart(entry).into_iter().flat_map(|(_, later)| later) {
                " " (part.link(if part.is_answered { "Go to the solution" } else { "More on this puzzle" }))
            }
        }
    }

    /// A line that leads from a question to its solution, or back.
    pub fn ways(&self, part: &PuzzlePart) -> Markup {
        html! {
            @if let Some((question, _)) = self.apart(part.entry) {
                p.ways {
                    @if part.is_first { (self.onward(part.entry)) }
                    @else { "Question: " (question.link(&part.entry.heading())) }
                }
            }
        }
    }

    /// What a list of contents adds to a heading, such as "Solution 3", that does not name its puzzle.
    pub fn unnamed(&self, article: Article, heading: &Range<usize>) -> Markup {
        let words = plain_words(&article.document.words(heading)).join(" ");
        let later = self.titled_in(article, heading.clone()).filter(|part| !part.is_first);
        let titles = later.map(|part| part.entry.title);
        html! {
            @for title in titles.filter(|title| !words.contains(&plain_words(title).join(" "))) {
                " " i { "(" (title) ")" }
            }
        }
    }
}

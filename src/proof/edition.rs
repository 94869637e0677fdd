//! The web edition: the book on one page for its readers, with the solutions folded away.

mod confirmation;
mod folds;

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::page::{self, Passage};
use super::parts::PuzzleParts;
use super::pictures::{Load, Pictures};
use super::{Article, contents};
use crate::check::{Review, plain_words};
use crate::document::{Block, Role};
use crate::read::title_page;
use confirmation::confirmation;
use folds::Fold;

const STYLE: &str = concat!(
    include_str!("text.css"),
    include_str!("maths.css"),
    include_str!("edition/edition.css")
);
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const GENERATOR: &str = "<meta name=\"generator\" content=\"verify build\">";
const UNTITLED: &str = "Puzzles";
/// A book prints its title page within so many blocks of its start.
const TITLE_BLOCKS: usize = 6;

/// Whether a page that opens so is a web edition.
pub fn is_web_edition(opening: &str) -> bool {
    opening.starts_with("<!DOCTYPE html>") && opening.contains(GENERATOR)
}

/// The page. `load` gives the bytes of a picture, or nothing if there is no such file.
pub fn web_edition(review: &Review, load: impl Load) -> String {
    let (parts, pictures) = (PuzzleParts::of(review), Pictures::find(review, load));
    let front = Article::all(review).next();
    let front = front.filter(|it| it.document.is_whole_book() || review.files.len() == 1);
    let lines = front.map(|it| title_page(it.document)).unwrap_or_default();
    let [title, subtitle, author] = lines.map(|text| Some(TitleLine::new(front?, text?, &parts)));
    let printed = [&title, &subtitle, &author].into_iter().flatten().flat_map(|it| &it.printed);
    let printed = printed.copied().collect_vec();

    let (mut listed, mut articles) = (Vec::new(), Vec::new());
    for article in Article::all(review) {
        let cuts = parts.within(article).flat_map(|it| [it.solution.start, it.solution.end]);
        let mut passages = page::passages(article, &pictures, &cuts.collect_vec());
        passages.retain(|it| article.index > 0 || !printed.contains(&it.range.start));
        let folds = folds::find(review, article, &parts, &passages);
        let shown = passages.iter().zip(&folds).filter(|(_, fold)| fold.is_none());
        let shown = shown.map(|(passage, _)| passage.range.start).collect_vec();
        let is_shown = |block: &Block| shown.binary_search(&block.range.start).is_ok();
        listed.extend(contents::for_readers(article, &parts, is_shown));
        articles.push(text(review, article, &parts, passages.iter().zip(folds)));
    }
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                (PreEscaped(GENERATOR))
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title.as_ref().map_or(UNTITLED, |it| &it.text)) }
                style { (PreEscaped(STYLE)) (pictures.style()) }
            }
            body {
                header {
                    h1 { @if let Some(title) = &title { (title.markup) } @else { (UNTITLED) } }
                    @if let Some(subtitle) = &subtitle { p.subtitle { (subtitle.markup) } }
                    @if let Some(author) = &author { p.author { (author.markup) } }
                }
                @if !listed.is_empty() {
                    nav #contents aria-label="Contents" { h2 { "Contents" } ul { @for line in &listed { (line) } } }
                }
                main { @for text in &articles { article { (text) } } }
                @if !listed.is_empty() { footer { a href="#contents" { "Contents" } } }
            }
        }
    };
    page.into_string() + "\n"
}

/// The title, the subtitle or the author.
struct TitleLine {
    text: String,
    markup: Markup,
    /// The start of the block in which the text itself prints it. The line takes that one's place.
    printed: Option<usize>,
}

impl TitleLine {
    fn new(article: Article, text: String, parts: &PuzzleParts) -> Self {
        let document = article.document;
        let end = parts.within(article).next().map_or(usize::MAX, |part| part.title.start);
        let printed = document.blocks.iter().take(TITLE_BLOCKS).find(|block| {
            matches!(block.role, Role::Paragraph | Role::Heading(_))
                && block.range.start < end
                && plain_words(&document.words(&block.range)) == plain_words(&text)
        });
        let markup = printed.map_or(html! { (text) }, |it| page::for_readers(document, &it.range));
        Self { text, markup, printed: printed.map(|block| block.range.start) }
    }
}

fn text<'p>(
    review: &Review,
    article: Article,
    parts: &PuzzleParts,
    passages: impl Iterator<Item = (&'p Passage, Option<Fold<'p>>)>,
) -> Markup {
    let runs = passages.collect_vec();
    html! {
        @for run in runs.chunk_by(|(_, a), (_, b)| a.is_some() && a == b) {
            @let reach = run[0].0.reach.start..run[run.len() - 1].0.reach.end;
            @let titled = || parts.titled_in(article, reach.clone());
            @let text = html! { @for (passage, _) in run { (passage.markup) } };
            @for part in titled() { span id=(part.id()) {} }
            @match run[0].1 {
                None => (text),
                Some(Fold::Answers) => details.answers { summary { "Show the answers" } (text) },
                Some(Fold::Solution(part)) => details.solution {
                    summary { @if part.is_answered || part.is_first { "Show the solution" } @else { "Show more" } }
                    (text)
                    @if part.is_answered { p.confirmation { (confirmation(review, part)) } }
                },
            }
            @for part in titled().filter(|part| !part.is_first) { (parts.ways(part)) }
            @for part in parts.within(article).filter(|part| part.is_first) {
                @if reach.contains(&part.solution.end.saturating_sub(1)) { (parts.ways(part)) }
            }
        }
    }
}

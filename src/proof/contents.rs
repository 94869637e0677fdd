//! The table of contents, with the findings that need attention counted under each heading.

use itertools::Itertools;
use maud::{Markup, html};

use super::Article;
use super::notes::Notes;
use super::page;
use super::parts::PuzzleParts;
use crate::document::{Block, Document, Role};

/// A line for a manuscript, and one for each of its main headings.
pub fn lines(article: Article, notes: &Notes, parts: &PuzzleParts) -> Vec<Markup> {
    let document = article.document;
    let urgent = notes.findings().iter().filter(|note| note.needs_attention);
    let starts =
        urgent.filter_map(|note| Some(note.range_in(article)?.start)).sorted().collect_vec();
    let before = |block: Option<&(usize, &Block)>| {
        block
            .map_or(starts.len(), |(_, block)| starts.partition_point(|at| *at < block.range.start))
    };
    let headings = main_headings(document, |_| true);
    let mut lines = vec![line(
        0,
        &article.id(),
        html! { code { (document.root().name) } },
        before(headings.first()),
    )];
    for (i, heading @ (depth, block)) in headings.iter().enumerate() {
        let count = before(headings.get(i + 1)) - before(Some(heading));
        let id = article.id_of("heading", block.range.start);
        let title = page::numbered(document, block, page::excerpt(document, &block.range));
        let title = html! { (title) (parts.unnamed(article, &block.range)) };
        lines.push(line(depth + 1, &id, title, count));
    }
    lines
}

/// A line for each of the main headings that the web edition shows.
pub fn for_readers(
    article: Article,
    parts: &PuzzleParts,
    is_shown: impl Fn(&Block) -> bool,
) -> Vec<Markup> {
    let document = article.document;
    let lines = main_headings(document, is_shown).into_iter().map(|(depth, block)| {
        let title = page::numbered(document, block, page::for_readers(document, &block.range));
        let title = html! { (title) (parts.unnamed(article, &block.range)) };
        line(depth, &article.id_of("heading", block.range.start), title, 0)
    });
    lines.collect()
}

fn line(depth: usize, id: &str, title: Markup, findings: usize) -> Markup {
    html! {
        li style={ "--depth:" (depth) } {
            a href={ "#" (id) } { (title) }
            @if findings > 0 { " " b.count { (findings) " to look at" } }
        }
    }
}

/// The headings of the two highest levels, each with its depth. A title that stands alone over
/// them, or parts over chapters, count as no level.
fn main_headings(document: &Document, is_shown: impl Fn(&Block) -> bool) -> Vec<(usize, &Block)> {
    let headings = document.blocks.iter().filter_map(|block| match block.role {
        Role::Heading(level) if !block.range.is_empty() && is_shown(block) => Some((level, block)),
        _ => None,
    });
    let levels = headings.clone().map(|(level, _)| level).sorted().dedup_with_count().collect_vec();
    let kept = if matches!(levels.first(), Some((1, _) | (_, 0))) { 3 } else { 2 };
    let depth = |level: u8| levels.iter().take(kept).position(|(_, kept)| *kept == level);
    headings.filter_map(|(level, block)| Some((depth(level)?, block))).collect()
}

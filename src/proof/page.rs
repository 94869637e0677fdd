//! Sets a document as HTML, block by block, with the notes beside each block.
//!
//! `prose` sets the text, `table` the tables, and `marks` the highlights.

pub(super) mod marks;
mod prose;
mod table;

use std::ops::Range;

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

use super::Article;
use super::parts::PuzzleParts;
use super::pictures::Pictures;
use crate::document::{Block, Content, Document, FileId, Inset, Role};
use marks::Cover;
pub use marks::{Grade, Mark};
use prose::Prose;
use table::table;

/// Deeper blocks are indented no further, so that a phone has room for their text.
const DEEPEST_INDENT: usize = 5;

/// A claim that reaches over more stretches than this lights up only the first of them.
const MOST_LIT: usize = 100;

/// What an indented block stands in.
#[derive(Clone, Copy)]
enum Frame {
    List,
    Callout,
    Quotation,
}

/// `marks` are in order of their starts. They may overlap, be empty, or run across insets and
/// blocks.
pub fn render(
    article: Article,
    marks: &[Mark],
    pictures: &Pictures,
    parts: &PuzzleParts,
) -> Markup {
    let (document, cover) = (article.document, Cover::new(&article.document.text, marks));
    let prose = Prose {
        document,
        cover: &cover,
        pictures: Some((article, pictures)),
        is_for_readers: false,
    };
    let (mut page, mut frames, mut file) = (String::new(), Vec::new(), FileId::ROOT);
    let (mut next, mut marks) = (0, marks);
    for blocks in document.blocks.chunk_by(share_table) {
        if let Some(entered) = file_at(document, next).filter(|entered| *entered != file) {
            file = entered;
            page += &html! { p.files { (document.source(file).name) } }.0;
        }
        let text = framed(&prose, &document.blocks[..=next], blocks, &mut frames);
        let start = if next == 0 { 0 } else { blocks[0].range.start };

        next += blocks.len();
        let end = document.blocks.get(next).map_or(usize::MAX, |block| block.range.start);
        let (beside, later) = marks.split_at(marks.partition_point(|mark| mark.range.start < end));
        marks = later;

        let apart =
            parts.titled_in(article, start..end).filter(|it| parts.apart(it.entry).is_some());
        let apart = apart.collect_vec();
        let text = html! {
            @for part in &apart { span id=(part.id()) {} }
            (text)
            @for part in &apart { (parts.ways(part)) }
        };
        let id = heading_id(article, &blocks[0]);
        page += &block(id, text, beside, &cover, end).0;
    }
    // Any marks that are left are on a document that prints nothing.
    html! { (PreEscaped(page)) @if !marks.is_empty() { (block(None, html! {}, marks, &cover, usize::MAX)) } }
}

/// A block or a table, with no marks.
pub struct Passage {
    pub range: Range<usize>,
    /// The same with all that lies before the next, so that every position is in one passage.
    pub reach: Range<usize>,
    pub markup: Markup,
}

/// A document for its readers. A paragraph that runs over one of the `cuts` is parted there.
pub fn passages(article: Article, pictures: &Pictures, cuts: &[usize]) -> Vec<Passage> {
    let (document, cover) = (article.document, Cover::new(&article.document.text, &[]));
    let prose = Prose {
        document,
        cover: &cover,
        pictures: Some((article, pictures)),
        is_for_readers: true,
    };
    let all = document.blocks.iter().flat_map(|block| parted(block, cuts)).collect_vec();
    let (mut frames, mut next, mut start) = (Vec::new(), 0, 0);
    let passages = all.chunk_by(share_table).map(|blocks| {
        let text = framed(&prose, &all[..=next], blocks, &mut frames);
        next += blocks.len();
        let end = all.get(next).map_or(usize::MAX, |block| block.range.start);
        Passage {
            range: blocks[0].range.start..blocks[blocks.len() - 1].range.end,
            reach: std::mem::replace(&mut start, end)..end,
            markup: html! { div.text id=[heading_id(article, &blocks[0])] { (text) } },
        }
    });
    passages.collect()
}

fn parted(block: &Block, cuts: &[usize]) -> Vec<Block> {
    let Range { start, end } = block.range;
    let is_prose = matches!(block.role, Role::Paragraph | Role::Item(_));
    let cuts = cuts.iter().copied().filter(|at| is_prose && start < *at && *at < end);
    let edges = itertools::chain!([start], cuts.sorted().dedup(), [end]).tuple_windows();
    let part = |(from, to)| {
        let role = if from == start { block.role.clone() } else { Role::Paragraph };
        Block { range: from..to, role, depth: block.depth }
    };
    edges.map(part).collect()
}

/// Sets a block or a table in the lists and boxes that are open. `so_far` ends with its first block.
fn framed(
    prose: &Prose,
    so_far: &[Block],
    blocks: &[Block],
    frames: &mut Vec<Option<Frame>>,
) -> Markup {
    frames.resize(blocks[0].depth.into(), Frame::opened_by(so_far));
    let is_hidden = is_wrapper(so_far) && prose.document.labels.number(&blocks[0]).is_none()
        || is_lone_mark(prose.document, &blocks[0]);
    let shown = frames.iter().flatten().take(DEEPEST_INDENT).collect_vec();
    let text = html! { @if !is_hidden { (set(prose, blocks)) } };
    shown.iter().rfold(text, |text, frame| frame.around(text))
}

fn heading_id(article: Article, block: &Block) -> Option<String> {
    let is_heading = matches!(block.role, Role::Heading(_)) && !block.range.is_empty();
    is_heading.then(|| article.id_of("heading", block.range.start))
}

/// An [`excerpt`] for the web edition.
pub fn for_readers(document: &Document, range: &Range<usize>) -> Markup {
    let cover = &Cover::new(&document.text, &[]);
    Prose { document, cover, pictures: None, is_for_readers: true }.set(range)
}

/// A range of the text on one line, its maths typeset, as a note repeats it.
pub fn excerpt(document: &Document, range: &Range<usize>) -> Markup {
    Prose {
        document,
        cover: &Cover::new(&document.text, &[]),
        pictures: None,
        is_for_readers: false,
    }
    .set(range)
}

/// The text of a heading or a theorem, after its number if it has one.
pub fn numbered(document: &Document, block: &Block, text: Markup) -> Markup {
    html! { @if let Some(number) = document.labels.number(block) { (number) " " } (text) }
}

fn share_table(block: &Block, next: &Block) -> bool {
    matches!((&block.role, &next.role), (Role::Cell { .. }, Role::Cell { starts_table: false, .. }))
}

/// Whether the last of some blocks is an untitled opening just inside another. A book that builds
/// its exercises of boxes within boxes prints only one.
fn is_wrapper(blocks: &[Block]) -> bool {
    let [.., outer, inner] = blocks else { return false };
    outer.role.is_opening()
        && inner.role.is_opening()
        && inner.range.is_empty()
        && inner.depth > outer.depth
}

/// `\footnotetext` between paragraphs prints its note, and no mark.
fn is_lone_mark(document: &Document, block: &Block) -> bool {
    let is_all = |inset: &Inset| {
        inset.range == block.range && matches!(inset.content, Content::FootnoteMark(_))
    };
    block.role == Role::Paragraph && document.inset_at(block.range.start).is_some_and(is_all)
}

/// The file that a block is from. An empty one, such as an untitled opening, goes with the next.
fn file_at(document: &Document, block: usize) -> Option<FileId> {
    let printed = document.blocks[block..].iter().take(2).find(|block| !block.range.is_empty())?;
    Some(document.span(&printed.range).file)
}

/// Some text, up to `end`, with its notes. A link to a mark on nothing that is printed leads to its start.
fn block(id: Option<String>, text: Markup, marks: &[Mark], cover: &Cover, end: usize) -> Markup {
    html! {
        div.block id=[id] {
            div.text { @for id in cover.take_anchors(0..end) { span id=(id) {} } (text) }
            @if !marks.is_empty() { ul.notes { (notes(marks, cover)) } }
        }
    }
}

/// Marks that have the same note share it.
fn notes(marks: &[Mark], cover: &Cover) -> Markup {
    let alike = marks.iter().into_group_map_by(|mark| (mark.grade, &mark.note.0));
    html! {
        @for mark in marks.iter().unique_by(|mark| (mark.grade, &mark.note.0)) {
            @let sharers = alike[&(mark.grade, &mark.note.0)].iter();
            @let stretches = sharers.flat_map(|mark| cover.showing(mark).take(MOST_LIT)).join(" ");
            li.(mark.grade.name()) data-stretches=(stretches) data-anchor=[&mark.anchor] {
                (mark.grade.badge()) " " (mark.note)
            }
        }
    }
}

/// Sets one block, or all the cells of a table.
fn set(prose: &Prose, blocks: &[Block]) -> Markup {
    let [block @ Block { role, .. }] = blocks else { return table(prose, blocks) };
    if let Some(lines) = prose.document.laid_out(block).filter(|_| *role == Role::Paragraph) {
        return html! {
            pre { @for (indent, line) in lines { (" ".repeat(indent)) (prose.set(&line)) "\n" } }
        };
    }
    let text = numbered(prose.document, block, prose.set(&block.range));
    match role {
        Role::Paragraph => html! { p { (text) } },
        Role::Heading(0 | 1) => html! { h1 { (text) } },
        Role::Heading(2) => html! { h2 { (text) } },
        Role::Heading(3) => html! { h3 { (text) } },
        Role::Heading(4) => html! { h4 { (text) } },
        Role::Heading(_) => html! { h5 { (text) } },
        Role::Opening(kind) => {
            let is_title = prose.document.text[block.range.clone()].eq_ignore_ascii_case(kind);
            html! { p.opening { @if !is_title || prose.document.labels.number(block).is_some() { span.kind { (kind) } " " } (text) } }
        }
        Role::Panel(_) => html! { p.opening { (text) } },
        Role::Item(label) => html! { p.item { span.label { (label) } (text) } },
        Role::Cell { .. } => table(prose, blocks),
        Role::Caption => html! { p.caption { (text) } },
        Role::Footnote(number) => html! { p.footnote { sup { (number) } " " (text) } },
        Role::Code => html! { pre { code { (text) } } },
    }
}

impl Frame {
    /// The frame that the last of some blocks would begin. The model gives only a depth, so the
    /// kind is told from that block and the one before.
    fn opened_by(blocks: &[Block]) -> Option<Self> {
        let (block, earlier) = blocks.split_last()?;
        let is_opening = |block: &Block| block.role.is_opening();
        match block.role {
            Role::Item(_) => Some(Self::List),
            _ if is_wrapper(earlier) => None,
            _ if is_opening(block) || earlier.last().is_some_and(is_opening) => Some(Self::Callout),
            _ => Some(Self::Quotation),
        }
    }

    fn around(self, text: Markup) -> Markup {
        match self {
            Self::List => html! { div.list { (text) } },
            Self::Callout => html! { div.callout { (text) } },
            Self::Quotation => html! { blockquote { (text) } },
        }
    }
}

//! Finding what may be a grid on the page: a table, a matrix or a block of code.

use std::ops::Range;

use itertools::Itertools;

use crate::document::{BLANK, Block, Content, Document, GridKind, Inset, Role, Shape, starting_in};

/// What stands for a blank cell, besides nothing at all.
const BLANKS: [char; 6] = ['.', '·', '⋅', '_', '□', '■'];

pub type Rows = Vec<Vec<Range<usize>>>;

pub struct Typed {
    pub range: Range<usize>,
    /// Whether it is whole blocks, and no part of a paragraph.
    pub stands_apart: bool,
    /// The ways to cut it into cells, plainest first.
    readings: Vec<Rows>,
}

impl Typed {
    /// Its cells, if it has so many rows and columns.
    pub fn cells(&self, height: usize, width: usize) -> Option<&Rows> {
        let fits = |rows: &&Rows| rows.len() == height && rows.iter().all(|it| it.len() == width);
        self.readings.iter().find(fits)
    }
}

/// Those in a stretch of the text, in order.
pub fn find(document: &Document, within: &Range<usize>) -> Vec<Typed> {
    // An empty last cell starts where the text ends.
    let blocks =
        starting_in(&document.blocks, &(within.start..within.end + 1), |block| block.range.start);
    let goes_on = |a: &Block, b: &Block| {
        matches!((&a.role, &b.role), (Role::Cell { .. }, Role::Cell { starts_table: false, .. }))
    };
    let runs = blocks.chunk_by(goes_on).filter(|blocks| within.contains(&blocks[0].range.start));
    let each = runs.flat_map(|blocks| match blocks[0].role {
        Role::Cell { .. } => vec![table(document, blocks)],
        Role::Code => vec![code(document, &blocks[0])],
        _ => document.insets_in(&blocks[0].range).iter().filter_map(matrix).collect(),
    });
    each.collect()
}

/// A text without what a typesetter may change: its spaces and the shapes of its signs.
pub fn plain(text: &str) -> String {
    let text = text.replace(['‘', '’'], "'").replace(['“', '”'], "\"").replace('…', "...");
    let text = text.replace('−', "-").replace('—', "---").replace('–', "--");
    text.replace(BLANK, "").replace('\u{2060}', "").split_whitespace().join(" ")
}

pub fn is_blank(text: &str) -> bool {
    plain(text).trim_matches(BLANKS).is_empty()
}

/// Markdown asks for a row of headings, which a grid may leave empty.
fn table(document: &Document, cells: &[Block]) -> Typed {
    let rows = cells.chunk_by(|_, next| matches!(next.role, Role::Cell { starts_row: false, .. }));
    let rows: Rows = rows.map(|row| row.iter().map(|it| it.range.clone()).collect()).collect();
    let has_empty_head = rows[0].iter().all(|cell| document.quote(cell).is_empty());
    let is_heading = matches!(cells[0].role, Role::Cell { look, .. } if look.is_heading);
    let body = (has_empty_head && is_heading).then(|| rows[1..].to_vec());
    let range = cells[0].range.start..cells[cells.len() - 1].range.end;
    Typed { range, stands_apart: true, readings: body.into_iter().chain([rows]).collect() }
}

/// A cell is a word, or else a character. Rules are passed over.
fn code(document: &Document, block: &Block) -> Typed {
    let is_gap = |c: char| c.is_whitespace() || ",|│┃║".contains(c);
    let is_rule = |c: char| is_gap(c) || "-+=".contains(c) || ('─'..='╿').contains(&c);
    let lines = document.lines(block).filter(|it| !document.text[it.clone()].chars().all(is_rule));
    let characters = lines.map(|line| {
        let own = document.text[line.clone()].char_indices().filter(|(_, c)| !is_gap(*c));
        own.map(|(at, c)| line.start + at..line.start + at + c.len_utf8()).collect_vec()
    });
    let characters: Rows = characters.collect();
    let words = characters.iter().map(|row| {
        let words = row.chunk_by(|a, b| a.end == b.start);
        words.map(|word| word[0].start..word[word.len() - 1].end).collect()
    });
    let readings = vec![words.collect(), characters];
    Typed { range: block.range.clone(), stands_apart: true, readings }
}

/// A formula with one matrix and no other number. Any more is a sum, and is checked as one.
fn matrix(inset: &Inset) -> Option<Typed> {
    let Content::Formula { maths, .. } = &inset.content else { return None };
    let rest = maths.iter().filter(|piece| match &piece.shape {
        Shape::Symbols(text) => text.contains(char::is_numeric),
        shape => !matches!(shape, Shape::Space(_)),
    });
    let Shape::Grid(GridKind::Matrix, rows) = &rest.exactly_one().ok()?.shape else { return None };
    let rows = rows.iter().map(|row| {
        let ends = row.iter().map(|cell| cell.first().zip(cell.last()));
        let nothing = inset.range.start..inset.range.start;
        ends.map(|it| it.map_or(nothing.clone(), |(a, b)| a.range.start..b.range.end)).collect()
    });
    Some(Typed { range: inset.range.clone(), stands_apart: false, readings: vec![rows.collect()] })
}

//! Finds emphasis, and tells its stars, underscores and tildes from those of sums such as `2*3` and
//! `110_2`.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::lines::run;
use super::mark::{Kind, Mark, Wrap};

/// Punctuation that means nothing to Markdown.
const FILLER: char = '%';
/// Keeps the start of a paragraph from being taken for that of another block.
const LEAD: &str = "% ";

/// The marks of emphasis in a paragraph, in order. None stands within the `known` marks.
pub fn marks(text: &str, paragraph: Range<usize>, known: &[Mark], is_plain: bool) -> Vec<Mark> {
    let source = &text[paragraph.clone()];
    if !source.contains(['*', '_', '~']) {
        return Vec::new();
    }
    let copy = blanked(source, paragraph.start, known);
    let mut marks = Vec::new();
    for (event, range) in Parser::new_ext(&copy, Options::ENABLE_STRIKETHROUGH).into_offset_iter() {
        let (wrap, width) = match event {
            Event::Start(Tag::Emphasis) => (Wrap::Emphasis, 1),
            Event::Start(Tag::Strong) => (Wrap::Strong, 2),
            Event::Start(Tag::Strikethrough) => (Wrap::Struck, 2),
            _ => continue,
        };
        let [start, end] = [range.start, range.end].map(|at| at - LEAD.len());
        let [opener, closer] = [start..start + width, end - width..end];
        let inner = &source[opener.end..closer.start];
        let is_product = wrap == Wrap::Emphasis
            && is_tight(source, &opener)
            && is_tight(source, &closer)
            && (inner.len() == 1 || !inner.chars().all(char::is_alphabetic));
        if !(is_product || is_plain && is_drawing(inner)) {
            let moved = |mark: Mark| mark.moved(|at| paragraph.start + at);
            marks.extend([Kind::Open(wrap).at(opener), Kind::Close(wrap).at(closer)].map(moved));
        }
    }
    marks.sort_by_key(|mark| mark.range.start);
    marks
}

/// A copy on one line and of the same length, in which nothing is markup but what may be emphasis.
fn blanked(source: &str, offset: usize, known: &[Mark]) -> String {
    let mut copy = String::from(LEAD);
    let mut known = known.iter().peekable();
    let mut at = 0;
    while let Some(c) = source[at..].chars().next() {
        let (filler, length) = match known.next_if(|mark| mark.range.start <= offset + at) {
            Some(mark) => {
                let filler = match mark.kind {
                    Kind::Newline => ' ',
                    Kind::Formula { .. } if source[..at].ends_with(' ') => 'x',
                    _ => FILLER,
                };
                (Some(filler), mark.range.end.saturating_sub(offset + at))
            }
            None if "*_~".contains(c) => {
                let limit = known.peek().map_or(source.len(), |mark| mark.range.start - offset);
                let length = run(&source[at..limit], |next| next == c);
                (is_sign(source, at..at + length).then_some(FILLER), length)
            }
            // To pandoc, `**Answer:**12` is emphasis too.
            None if c == ':'
                && source[..at].ends_with(char::is_alphabetic)
                && source[at..].starts_with(":**") =>
            {
                (Some('a'), 1)
            }
            None => ("\\`<&[]\r\n\0".contains(c).then_some(FILLER), c.len_utf8()),
        };
        match filler {
            Some(filler) => copy.extend(std::iter::repeat_n(filler, length)),
            None => copy += &source[at..at + length],
        }
        at += length;
    }
    copy
}

/// Whether a run is part of a sum, as in `2*3`, `10*-3`, `2**10` and `110_2`, or is a rule.
fn is_sign(source: &str, signs: Range<usize>) -> bool {
    let (before, after) = (&source[..signs.start], &source[signs.end..]);
    let operand = after.strip_prefix(['-', '−', '+', '.', '$', '£', '€']).unwrap_or(after);
    let follows_number = before.ends_with(|c: char| c.is_numeric() || c == ')');
    let leads_number = operand.starts_with(|c: char| c.is_numeric() || "(√".contains(c));
    match &source[signs] {
        "*" => (follows_number || before.ends_with(['!', '%'])) && leads_number,
        // In `**1**024` they close what the number opened with.
        "**" => follows_number && leads_number && !opens_strongly(before),
        "_" => follows_number && after.starts_with(char::is_numeric),
        "~~" => false,
        signs => signs.starts_with('~') || signs.len() > 4,
    }
}

fn opens_strongly(before: &str) -> bool {
    let lead =
        before.trim_end_matches(|c: char| c.is_numeric() || ".,".contains(c)).strip_suffix("**");
    lead.is_some_and(|lead| !lead.ends_with(|c: char| c.is_alphanumeric() || c == ')'))
}

/// Whether a sign has an operand right against each side of it.
fn is_tight(source: &str, sign: &Range<usize>) -> bool {
    source[..sign.start].ends_with(|c: char| c.is_alphanumeric() || c == ')')
        && source[sign.end..].starts_with(|c: char| c.is_alphanumeric() || c == '(')
}

/// Only the start is looked at, which keeps nested emphasis linear.
fn is_drawing(inner: &str) -> bool {
    let start = &inner[..inner.floor_char_boundary(200)];
    !start.contains(char::is_alphanumeric)
        || ["|", "---", "__ "].iter().any(|sign| start.contains(sign))
}

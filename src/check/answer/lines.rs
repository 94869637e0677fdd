//! Finds the Answer lines of a document, such as "**Answer:** 2926 ways."

use std::ops::Range;

use crate::document::{Content, Document, Role};

/// An answer is not followed over more lines than this.
const MOST_LINES: usize = 12;
/// Nor over more items or cells than this.
const MOST_LISTED: usize = 200;

#[derive(Clone, Debug)]
pub struct AnswerLine {
    /// From the label to the end of the line, or of the next line if the label stands alone.
    pub range: Range<usize>,
    /// Where its sentence ends, which may be on a later line.
    pub wraps_to: usize,
    /// From the end of the label to the end of the paragraph, with its footnotes, or to the next label.
    pub says: Range<usize>,
}

struct Line<'a> {
    range: Range<usize>,
    text: &'a str,
    starts_block: bool,
    is_listed: bool,
}

pub fn find(document: &Document) -> Vec<AnswerLine> {
    let prose = document.blocks.iter().filter(|block| block.role != Role::Code);
    let lines = prose.flat_map(|block| {
        document.lines(block).map(|range| {
            let text = document.text[range.clone()].trim_end();
            Line {
                starts_block: range.start == block.range.start,
                is_listed: matches!(block.role, Role::Item(_) | Role::Cell { .. }),
                range: range.start..range.start + text.len(),
                text,
            }
        })
    });
    let lines: Vec<Line> = lines.filter(|line| !line.text.is_empty()).collect();
    let answer_at = |i: usize| {
        let rest = after_label(lines[i].text, lines[i].starts_block)?;
        let is_prose =
            document.inset_at(lines[i].range.start).is_none_or(|inset| inset.is_formula());
        let is_labelled = |j: usize| after_label(lines[j].text, false).is_some();
        let alone = !rest.contains(char::is_alphanumeric) && i + 1 < lines.len();
        // A heading "Answer" may stand over a line that has the label again.
        if alone && is_labelled(i + 1) {
            return None;
        }
        let first = i + usize::from(alone);
        let is_last = |&j: &usize| {
            let Some(next) = lines.get(j + 1).filter(|_| !is_labelled(j + 1)) else { return true };
            // A label on its own may lead to a list or a table.
            if alone && lines[j].is_listed && next.is_listed {
                return j >= first + MOST_LISTED;
            }
            let starts_afresh = lines[j].text.ends_with(|c: char| c.is_ascii_digit())
                && next.text.starts_with(char::is_uppercase)
                && next.text.chars().nth(1).is_some_and(char::is_lowercase);
            next.starts_block
                || starts_afresh
                || lines[j].text.ends_with('.')
                || j >= first + MOST_LINES
        };
        let last = (first..).find(is_last).filter(|_| is_prose)?;
        let leads_to_list = lines[last].text.ends_with(':');
        let goes_on = |&j: &usize| {
            (!lines[j].starts_block || leads_to_list && lines[j].is_listed) && !is_labelled(j)
        };
        let end = (last + 1..lines.len()).take_while(goes_on).last().unwrap_or(last);
        let end = lines[end].range.end;
        let insets = document.insets_in(&(lines[i].range.start..end));
        let has_note = insets.iter().any(|inset| matches!(inset.content, Content::FootnoteMark(_)));
        let end = if has_note { document.with_footnotes(end) } else { end };
        let label_end = lines[i].range.end - after_mark(rest).len();
        Some(AnswerLine {
            says: label_end..end,
            range: lines[i].range.start..lines[first].range.end,
            wraps_to: lines[last].range.end,
        })
    };
    (0..lines.len()).filter_map(answer_at).collect()
}

/// What follows the label, if the line opens with it. "Answer the question" does not, and nor
/// does a wrapped sentence that happens to go on with the word.
fn after_label(line: &str, starts_paragraph: bool) -> Option<&str> {
    let (label, rest) =
        line.trim_start_matches(|c: char| !c.is_alphanumeric()).split_at_checked("answer".len())?;
    let plural = rest.starts_with(['s', 'S']);
    let rest = &rest[usize::from(plural)..];
    let punctuated = rest.trim_start().starts_with(':');
    let orders = [" the ", " these ", " this ", " each ", " all "]
        .iter()
        .any(|words| rest.starts_with(words));
    let instruction = orders
        && (rest.starts_with(" the following")
            || !rest.contains(|c: char| c.is_ascii_digit()) && rest.ends_with(['.', ':']));
    let is_label = label.eq_ignore_ascii_case("answer")
        && !rest.starts_with(char::is_alphabetic)
        && !instruction;
    (is_label && (punctuated || !plural && (starts_paragraph || label.starts_with('A'))))
        .then_some(rest)
}

/// What follows the colon, stop or dash that ends a label, unless that is part of a number.
fn after_mark(rest: &str) -> &str {
    let after = rest.trim_start().trim_start_matches([':', '.', '-', '–', '—']);
    let is_in_number = after.starts_with(|c: char| c.is_ascii_digit())
        && rest[..rest.len() - after.len()].ends_with(['-', '–', '.']);
    if is_in_number { rest.trim_start_matches([' ', ':']) } else { after.trim_start() }
}

//! A manuscript as plain Markdown, with a numbered slot wherever the proof sheet adds something.
//!
//! Formulas and marks go into slots so that the Markdown parser can neither misread nor escape them.

use std::ops::Range;

use crate::manuscript::read::{OTHER, UNSEEN, front_matter};
use crate::manuscript::{Manuscript, Markup};

/// A slot is its number between these two. Being punctuation, they leave emphasis as it was.
pub const SLOT: [char; 2] = ['\u{2e00}', '\u{2e01}'];

/// The manuscript, with the `i`th range replaced by slot `i`. The ranges must be in order.
pub fn with_slots(manuscript: &Manuscript, slots: &[Range<usize>]) -> String {
    let text = manuscript.source.text();
    let is_latex = manuscript.source.markup == Markup::Latex;
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    edits.extend(front_matter(text).map(|range| (range, String::new())));
    let headings = &manuscript.layout.headings;
    for heading in headings.iter().filter(|_| is_latex) {
        let (start, end) = (heading.range.start, heading.range.end);
        edits.extend([
            (start..start, format!("\n\n{} ", "#".repeat(heading.level.clamp(1, 6).into()))),
            (end..end, "\n\n".into()),
        ]);
    }
    for title in manuscript.sections.iter().map(|section| &section.title) {
        let is_heading =
            headings.binary_search_by_key(&title.start, |heading| heading.range.start).is_ok();
        if !is_heading && !text[title.clone()].starts_with(['<', '%']) {
            edits.push((title.start..title.start, "\n\n## ".into()));
        }
    }
    edits.extend(
        manuscript
            .layout
            .comments
            .iter()
            .filter(|_| !is_latex)
            .map(|comment| (comment.outer.clone(), String::new())),
    );
    edits.extend(
        slots
            .iter()
            .enumerate()
            .map(|(i, range)| (range.clone(), format!("{}{i}{}", SLOT[0], SLOT[1]))),
    );
    edits.sort_by_key(|(range, _)| (range.start, !range.is_empty()));

    let (mut draft, mut at) = (String::new(), 0);
    for (range, replacement) in edits.into_iter().chain([(text.len()..text.len(), String::new())]) {
        let between = at..range.start.max(at);
        if is_latex {
            latex_as_markdown(manuscript, between, &mut draft);
        } else {
            draft.extend(text[between].chars().filter(|c| !SLOT.contains(c)));
        }
        draft += &replacement;
        at = at.max(range.end);
    }
    draft
}

/// The prose of a LaTeX file, with its items, rows, references and pictures. It is no typesetter.
fn latex_as_markdown(manuscript: &Manuscript, range: Range<usize>, draft: &mut String) {
    let (text, prose) = (manuscript.source.text(), &manuscript.layout.prose);
    let mut dash_end = 0;
    for (at, c) in prose[range.clone()].char_indices().map(|(i, c)| (range.start + i, c)) {
        let rest = text.get(at..).unwrap_or_default();
        let argument =
            || rest.split(['{', '}']).nth(1).unwrap_or_default().replace(['<', '>', '\n'], "");
        let starts = |commands: &[&str]| commands.iter().any(|command| rest.starts_with(command));
        match c {
            _ if at < dash_end => {}
            OTHER if starts(&["\\item"]) => *draft += "\n\n• ",
            OTHER if starts(&["\\\\", "\\tabularnewline"]) => *draft += "  \n",
            OTHER if starts(&["\\footnote"]) => *draft += " † ",
            OTHER if starts(&["\\pounds"]) => *draft += "£",
            OTHER if starts(&["&"]) => *draft += " \\| ",
            OTHER if starts(&["\\includegraphics", "\\includesvg"]) => {
                *draft += &format!("\n\n![](<{}>)\n\n", argument())
            }
            OTHER if starts(&["\\ref{", "\\eqref{", "\\cite{"]) => *draft += "\\[ref\\]",
            OTHER
                if starts(&["\\verb", "\\texttt", "\\url", "\\begin{verbatim", "\\begin{tikz"]) =>
            {
                *draft += "\\[…\\]"
            }
            OTHER if starts(&["\\begin{", "\\end{"]) => *draft += "\n\n",
            OTHER | UNSEEN | '\r' => {}
            ' ' | '\t' if draft.ends_with(['\n', ' ']) => {}
            // A line that holds only a comment does not end a paragraph.
            '\n' if draft.ends_with('\n')
                && prose[..at].trim_end_matches('\r').ends_with([UNSEEN, OTHER]) => {}
            '-' | '`' | '\'' => {
                let ligatures = [
                    ("---", "—"),
                    ("--", "–"),
                    ("``", "“"),
                    ("''", "”"),
                    ("-", "\\-"),
                    ("`", "‘"),
                    ("'", "’"),
                ];
                if let Some((typed, printed)) =
                    ligatures.into_iter().find(|(typed, _)| rest.starts_with(typed))
                {
                    (*draft, dash_end) = (std::mem::take(draft) + printed, at + typed.len());
                }
            }
            _ if c.is_ascii_punctuation() => draft.extend(['\\', c]),
            _ => draft.extend((!SLOT.contains(&c)).then_some(c)),
        }
    }
}

//! Finds the links, footnotes, labels and macros that one piece of a manuscript defines and another
//! uses, so that moving a section breaks none.

use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::document::{Document, FileId, Markup, Role, Source};

/// A link's or a footnote's definition in Markdown, which may stand anywhere in its file.
pub struct Definition {
    /// In lower case, with its brackets.
    pub label: String,
    /// Counted from 0.
    pub lines: Range<usize>,
}

pub fn of(document: &Document, file: FileId) -> Vec<Definition> {
    let source = document.source(file);
    let code = document.blocks.iter().filter(|block| block.role == Role::Code);
    let code = code.map(|block| document.span(&block.range));
    let hidden = code.chain(document.comments.iter().map(|comment| comment.span));
    let hidden = hidden.filter(|span| span.file == file).collect_vec();
    let mut definitions = in_text(source.text(), source.markup);
    definitions.retain(|definition| {
        let start = source.line_start(definition.lines.start + 1);
        hidden.iter().all(|span| !span.range().contains(&start))
    });
    definitions
}

fn in_text(text: &str, markup: Markup) -> Vec<Definition> {
    let lines = text.lines().filter(|_| markup == Markup::Markdown).collect_vec();
    let definition = |first: usize| {
        let label = label(lines[first])?;
        let is_footnote = label.starts_with("[^");
        let mut end = first + 1;
        for (i, line) in lines.iter().enumerate().skip(end) {
            let goes_on = match line.trim_start() {
                "" if is_footnote => continue,
                "" => false,
                _ if self::label(line).is_some() => false,
                _ if i > end => line.starts_with("    ") || line.starts_with('\t'),
                text if is_footnote => !text.starts_with(['#', '<']) && !text.starts_with("---"),
                text => {
                    text.starts_with(['"', '\'', '(']) || lines[i - 1].trim_end().ends_with(':')
                }
            };
            if !goes_on {
                break;
            }
            end = i + 1;
        }
        Some(Definition { label, lines: first..end })
    };
    (0..lines.len()).filter_map(definition).collect()
}

/// The label that a line defines. Words after a link's address would make the line prose.
fn label(line: &str) -> Option<String> {
    let text = Some(line.trim_start_matches(' ')).filter(|text| line.len() - text.len() < 4)?;
    let (label, rest) = text.strip_prefix('[')?.split_once("]:")?;
    let is_link = rest.split_whitespace().nth(1).is_none_or(|it| it.starts_with(['"', '\'', '(']));
    let is_label = !label.contains(']') && (is_link || label.starts_with('^'));
    is_label.then(|| folded(&format!("[{label}]")))
}

/// A text as labels are compared with it.
pub fn folded(text: &str) -> String {
    text.to_lowercase().split_whitespace().join(" ")
}

/// A new text for a document, less the definitions that it has already. One that differs is an error.
pub fn without_repeats(document: &Document, text: &str) -> Result<String> {
    let (root, present) = (document.root(), of(document, FileId::ROOT));
    let (old_lines, mut lines) = (root.text().lines().collect_vec(), text.lines().collect_vec());
    for Definition { label, lines: new } in in_text(text, root.markup).into_iter().rev() {
        if let Some(old) = present.iter().find(|old| old.label == label) {
            ensure!(
                old_lines[old.lines.clone()] == lines[new.clone()],
                "{} defines `{label}` too; give one of them another label first",
                root.name
            );
            lines.drain(new);
        }
    }
    Ok(lines.join("\n").trim_end().to_owned())
}

/// How the anchors, labels and macros in some lines would be used, from `within` their document or
/// from another.
pub fn uses(source: &Source, lines: &Range<usize>, within: bool) -> Vec<String> {
    // How a definition opens and ends, and what stands round its name in a use.
    let forms: &[[&str; 4]] = match source.markup {
        Markup::Latex => &[
            ["\\label{", "}", "{", "}"],
            ["\\label{", "}", "[", "]"],
            ["\\hypertarget{", "}", "{", "}"],
            ["command{", "}", "", ""],
        ],
        Markup::Typst => &[["#let ", " (", "#", ""], ["<", ">", "@", ""], ["<", ">", "<", ">"]],
        Markup::Markdown | Markup::Plain => &[
            [" id=\"", "\"", "#", ""],
            [" name=\"", "\"", "#", ""],
            ["{#", " }", "#", ""],
            ["\\label{", "}", "{", "}"],
            ["command{", "}", "", ""],
        ],
    };
    let text = &source.text()[lines.clone()];
    let uses = forms.iter().flat_map(|[open, ends, before, after]| {
        let names = text.split(open).skip(1);
        let names = names.filter_map(|rest| Some(rest.split_once(|c| ends.contains(c))?.0));
        let names = names.filter(|name| !name.is_empty() && !name.contains('\n'));
        names.map(move |name| format!("{before}{name}{after}"))
    });
    if within {
        return uses.collect();
    }
    let file = source.path.file_name().unwrap_or_default().display();
    uses.filter(|it| it.starts_with('#')).map(|anchor| format!("{file}{anchor}")).collect()
}

/// Whether a text has a name, and not merely the start of a longer one.
pub fn is_in(name: &str, text: &str) -> bool {
    let is_closed = name.ends_with(['}', ']', '>']);
    let goes_on = |c: char| {
        c.is_alphabetic() || name.starts_with('@') && (c.is_numeric() || "-_".contains(c))
    };
    text.split(name).skip(1).any(|rest| is_closed || !rest.starts_with(goes_on))
}

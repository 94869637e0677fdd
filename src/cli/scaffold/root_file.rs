//! Adds and removes the lines of the root file that include the chapters.

use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::sections::paragraphs_at;
use crate::document::{Markup, Source};

/// How a line opens that comes after the last chapter.
const BACK_MATTER: [&str; 8] = [
    "\\backmatter",
    "\\appendix",
    "\\chapter*{Answers",
    "\\end{document}",
    "#set heading(numbering: none)",
    "= Answers",
    "# Answers",
    "#bibliography",
];

/// The line that prints a file, which is named from the book's folder.
pub fn include(markup: Markup, file: &str) -> String {
    match markup {
        Markup::Latex => format!("\\input{{{}}}", file.trim_end_matches(".tex")),
        Markup::Typst => format!("#include \"{file}\""),
        _ => format!("{{{{< include {file} >}}}}"),
    }
}

fn lines(root: &Source) -> impl Iterator<Item = (Range<usize>, &str)> {
    let ranges =
        (1..=root.text().lines().count()).map(|n| root.line_start(n)..root.line_start(n + 1));
    ranges.map(|range| (range.clone(), root.text()[range].trim()))
}

/// Whether a line has a file's name, outside a comment.
fn names(line: &str, file: &str) -> bool {
    let words = line.split(|c: char| c.is_whitespace() || "{}\"'".contains(c));
    let mut words = words.take_while(|it| !["%", "//", "<!--"].iter().any(|c| it.starts_with(c)));
    words.any(|it| {
        it.trim_start_matches(['.', '/']).trim_end_matches(".tex") == file.trim_end_matches(".tex")
    })
}

/// Prints a file after the other `chapters`, and before the `solutions`.
pub fn addition(
    root: &Source,
    file: &str,
    chapters: &[String],
    solutions: Option<&str>,
) -> (Range<usize>, String) {
    let solutions =
        solutions.filter(|name| chapters.len() > 1 || !chapters.iter().any(|it| it == name));
    let is_solutions = |line: &str| solutions.is_some_and(|name| names(line, name));
    let is_chapter = |line: &str| chapters.iter().any(|name| names(line, name));
    let front = lines(root).take_while(|(_, line)| !is_solutions(line) || is_chapter(line));
    let last = front.filter(|(_, line)| is_chapter(line)).last();
    let is_back =
        |line: &str| is_solutions(line) || BACK_MATTER.iter().any(|it| line.starts_with(it));
    let (text, line) = (root.text(), include(root.markup, file));
    match last {
        Some((range, last)) if !last.contains("\\end{document}") => {
            let at = range.start + text[range].trim_end().len();
            let gap = if root.markup == Markup::Markdown { "\n\n" } else { "\n" };
            (at..at, format!("{gap}{line}"))
        }
        _ => {
            let back = lines(root).find(|(_, line)| is_back(line));
            let end = text.rfind("\\end{document}").unwrap_or(text.len());
            paragraphs_at(text, back.map_or(end, |(range, _)| range.start), &line)
        }
    }
}

/// The lines that print a file. It is an error if one of them does anything else.
pub fn removal(root: &Source, file: &str) -> Result<Vec<Range<usize>>> {
    let bare = |line: &str| {
        line.replace("\\include", "\\input")
            .replace(".tex", "")
            .replace("./", "")
            .split_whitespace()
            .join("")
    };
    let own = lines(root).filter(|(_, line)| names(line, file)).map(|(range, line)| {
        ensure!(
            bare(line) == bare(&include(root.markup, file)),
            "{}:{}: this line does more than print {file}; take that out of it first",
            root.name,
            root.line_number(range.start)
        );
        let (before, after) = (&root.text()[..range.start], &root.text()[range.end..]);
        let blank = before.ends_with("\n\n") && after.starts_with('\n');
        Ok(range.start..range.end + usize::from(blank))
    });
    own.collect()
}

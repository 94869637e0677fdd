//! Reads the text in a fence, and its seal, so that it can be compared whatever its line ends,
//! indents and padding.

use itertools::Itertools;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::document::Markup;
use crate::stamp;

pub struct Contents {
    markup: Markup,
    /// All but the stamps. This is the text that is sealed, so its form must never change.
    words: String,
    /// A merge may leave more than one.
    stamps: Vec<String>,
    /// Whether some line has both a stamp and more of the table.
    is_run_on: bool,
}

impl Contents {
    pub fn of(text: &str, markup: Markup) -> Self {
        let words = text.lines().flat_map(|line| words(line, markup)).join(" ");
        let (rest, stamps) = stamp::unstamped(comment(markup), &words);
        let stamps = stamps.into_iter().map(str::to_owned).collect();
        let is_run_on = text.lines().any(|line| {
            let (rest, stamps) = stamp::unstamped(comment(markup), without_lead(line));
            !stamps.is_empty() && !rest.trim().is_empty()
        });
        Self { markup, words: rest.split_whitespace().join(" "), stamps, is_run_on }
    }

    pub fn is(&self, table: &str) -> bool {
        self.words == Self::of(table, self.markup).words
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The stamp that would seal it.
    pub fn stamp(&self) -> String {
        stamp::stamp(comment(self.markup), &self.words)
    }

    pub fn has_stamp(&self) -> bool {
        !self.stamps.is_empty()
    }

    pub fn has_stamps_apart(&self) -> bool {
        !self.is_run_on
    }

    pub fn is_sealed(&self) -> bool {
        self.stamps.contains(&self.stamp())
    }

    pub fn has_only_its_own_stamp(&self) -> bool {
        self.stamps == [self.stamp()]
    }
}

fn comment(markup: Markup) -> [&'static str; 2] {
    match markup {
        Markup::Latex => ["%", ""],
        Markup::Typst => ["//", ""],
        Markup::Markdown | Markup::Plain => ["<!--", " -->"],
    }
}

fn without_lead(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>']).trim_end()
}

/// A formatter pads the cells of a Markdown table, and stretches its rule to match.
fn words(line: &str, markup: Markup) -> Vec<String> {
    let mut line = without_lead(line).to_owned();
    if matches!(markup, Markup::Markdown | Markup::Plain) {
        if line.chars().all(|c| "|-: \t".contains(c)) {
            line = line.chars().dedup_by(|a, b| [*a, *b] == ['-', '-']).collect();
        }
        line = line.replace('|', " | ");
    }
    line.split_whitespace().map(str::to_owned).collect()
}

/// The lines that a text has (`+`) and lacks (`-`), against the nearest of some tables.
pub fn difference(
    tables: impl Iterator<Item = impl AsRef<str>>,
    text: &str,
    markup: Markup,
) -> Vec<String> {
    let lines = |text: &str| -> (Vec<String>, Vec<String>) {
        let lines = text.lines().map(|line| (Contents::of(line, markup).words, without_lead(line)));
        lines.filter(|line| !line.0.is_empty()).map(|(words, line)| (words, line.into())).unzip()
    };
    let (found_words, found) = lines(text);
    let against = |(wanted_words, wanted): (Vec<String>, Vec<String>)| {
        let steps = capture_diff_slices(Algorithm::Myers, &wanted_words, &found_words);
        let changes = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
        let lines = changes.flat_map(|step| {
            let lacked = wanted[step.old_range()].iter().map(|line| format!("- {line}"));
            lacked.chain(found[step.new_range()].iter().map(|line| format!("+ {line}")))
        });
        lines.collect_vec()
    };
    tables.map(|table| against(lines(table.as_ref()))).min_by_key(Vec::len).unwrap_or_default()
}

/// A printed table with a cell to a line, less the curly quotes and long dashes that pandoc makes.
pub fn printed_lines(text: &str) -> String {
    let plain = text.replace(['‘', '’'], "'").replace(['“', '”'], "\"").replace('…', "...");
    let plain = plain.replace('—', "---").replace('–', "--");
    plain.split("\n\n").map(|cell| cell.split_whitespace().join(" ")).join("\n")
}

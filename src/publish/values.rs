//! Every answer, fact and parameter, by a name that a manuscript can use: `\monkWays`, `#monkWays`.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;

use super::typeset::Rich;
use crate::document::Markup;
use crate::puzzles::{Book, named_values, value_names};
use crate::stamp::{self, Author};

/// On the line after the stamp, where it tells such a file from a table.
const ABOUT: &str = "The book's values, by name.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum ValuesFormat {
    #[value(alias = "tex")]
    Latex,
    Typst,
    Json,
}

impl ValuesFormat {
    /// The format of a file of values, by its name and by its text if it has any yet.
    pub fn of(path: &Path, text: Option<&str>) -> Option<Self> {
        let is_ours = |text: &str| {
            stamp::author(text) != Author::Other
                && text.lines().nth(1).is_some_and(|line| line.contains(ABOUT))
        };
        if !text.map_or(path.file_stem()? == "values", is_ours) {
            return None;
        }
        match (Markup::of(path), path.extension()?.to_str()?) {
            (Some(Markup::Latex), _) | (_, "sty") => Some(Self::Latex),
            (Some(Markup::Typst), _) => Some(Self::Typst),
            (_, "json" | "yml" | "yaml") => Some(Self::Json),
            _ => None,
        }
    }

    pub fn render(self, book: &Book) -> String {
        let named = book.entries().flat_map(|entry| {
            value_names(book, entry, entry).into_iter().zip(named_values(book.solved(entry)))
        });
        let named = named.collect_vec();
        // A name that two puzzles would share is given to neither.
        let shared: HashSet<String> =
            named.iter().map(|(name, _)| name.clone()).duplicates().collect();
        let lines = named.into_iter().filter(|(name, _)| !shared.contains(name)).map(
            |(name, (_, value))| match self {
                Self::Latex => format!(
                    "\\newcommand{{\\{name}}}{{{}}}\n",
                    Rich::value(&value).in_markup(Markup::Latex)
                ),
                Self::Typst => {
                    format!("#let {name} = ({})\n", Rich::value(&value).in_markup(Markup::Typst))
                }
                Self::Json => {
                    format!(",\n  \"{name}\": {}", serde_json::Value::from(value.to_string()))
                }
            },
        );
        let lines: String = lines.collect();
        match self {
            Self::Latex => stamp::stamped(["%", ""], &format!("% {ABOUT}\n{lines}")),
            Self::Typst => stamp::stamped(["//", ""], &format!("// {ABOUT}\n{lines}")),
            Self::Json => stamp::stamped(
                ["{ \"_\": \"", "\","],
                &format!("  \"_about\": \"{ABOUT}\"{lines}\n}}\n"),
            ),
        }
    }
}

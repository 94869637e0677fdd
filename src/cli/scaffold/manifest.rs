//! Adds, renames and removes the puzzles' binaries in `Cargo.toml`. The file is edited as text, so
//! that all the rest of it stays as it is.

use std::ops::Range;

use anyhow::{Context, Result};
use toml_edit::{ImDocument, Item, TableLike};

use crate::cli::checkout::Checkout;
use crate::cli::writes::Edit;
use crate::document::Source;

pub struct Manifest {
    source: Source,
    pub package: Option<String>,
    pub binaries: Vec<Binary>,
    /// Where the next binary goes, if they are listed a line each, as in `bin = [ … ]`.
    list_end: Option<usize>,
}

pub struct Binary {
    pub name: String,
    pub path: String,
    pub is_tested: bool,
    /// All of it, and the values of its name and its path.
    ranges: [Range<usize>; 3],
}

impl Manifest {
    pub fn of(checkout: &Checkout) -> Result<Self> {
        let source = checkout.source("Cargo.toml")?;
        let document = ImDocument::parse(source.text()).context("cannot read Cargo.toml")?;
        let binary = |table: &dyn TableLike, whole: Option<Range<usize>>| {
            let [name, path] = [table.get("name")?, table.get("path")?];
            let end = table
                .iter()
                .filter_map(|(_, value)| value.span())
                .fold(whole.clone()?.end, |end, span| end.max(span.end));
            Some(Binary {
                name: name.as_str()?.to_owned(),
                path: path.as_str()?.to_owned(),
                is_tested: table.get("test").and_then(Item::as_bool) != Some(false),
                ranges: [whole?.start..end, name.span()?, path.span()?],
            })
        };
        let (list, tables) = (
            document.get("bin").and_then(Item::as_array),
            document.get("bin").and_then(Item::as_array_of_tables),
        );
        let listed = list
            .into_iter()
            .flatten()
            .filter_map(|value| binary(value.as_inline_table()?, value.span()));
        let binaries = listed
            .chain(tables.into_iter().flatten().filter_map(|table| binary(table, table.span())))
            .collect();
        let package = document
            .get("package")
            .and_then(|package| package.get("name")?.as_str())
            .map(str::to_owned);
        let list_end = list.and_then(|list| list.iter().last()?.span()).map(|last| last.end);
        Ok(Self { package, binaries, list_end, source })
    }

    /// A binary has its puzzle's name, or if that is taken, its chapter's too.
    pub fn free_name(&self, chapter: &str, name: &str, except: &str) -> Result<String> {
        let is_free = |wanted: &String| {
            self.binaries
                .iter()
                .all(|binary| binary.name.replace('_', "-") != *wanted || binary.path == except)
        };
        let free = [name.to_owned(), format!("{chapter}-{name}")].into_iter().find(is_free);
        free.with_context(|| format!("the binaries `{name}` and `{chapter}-{name}` both exist"))
    }

    pub fn add(&self, name: &str, path: &str) -> Result<Edit> {
        let fields = [
            format!("name = \"{name}\""),
            format!("path = \"{path}\""),
            "test = false".into(),
            "bench = false".into(),
            "doc = false".into(),
        ];
        let (at, text) = match self.list_end {
            Some(end) => (end, format!(",\n    {{ {} }}", fields.join(", "))),
            None => (self.source.text().len(), format!("\n[[bin]]\n{}\n", fields.join("\n"))),
        };
        Edit::parts(&self.source, [(at..at, text)])
    }

    pub fn rename(&self, old_path: &str, name: &str, path: &str) -> Result<Edit> {
        let [_, old_name, old_path] = self.at(old_path)?.ranges.clone();
        let mut parts = [(old_name, format!("\"{name}\"")), (old_path, format!("\"{path}\""))];
        parts.sort_by_key(|(range, _)| range.start);
        Edit::parts(&self.source, parts)
    }

    /// Takes out the binaries that have these paths.
    pub fn remove(&self, is_going: impl Fn(&str) -> bool) -> Result<Edit> {
        let (text, mut last_end) = (self.source.text(), 0);
        let cuts = self.binaries.iter().filter(|binary| is_going(&binary.path)).map(|binary| {
            let whole = &binary.ranges[0];
            let start = text[..whole.start].trim_end().len().max(last_end);
            // A comment before it runs to the end of its line, which must therefore stay.
            let follows_comment = text[self.source.line_around(start).start..start].contains('#');
            let comma = text[whole.end..].trim_start_matches(' ').strip_prefix(',');
            last_end = comma.map_or(whole.end, |rest| text.len() - rest.len());
            (if follows_comment { whole.start } else { start }..last_end, String::new())
        });
        Edit::parts(&self.source, cuts)
    }

    fn at(&self, path: &str) -> Result<&Binary> {
        self.binaries
            .iter()
            .find(|binary| binary.path == path)
            .with_context(|| format!("Cargo.toml has no binary with the path {path}"))
    }
}

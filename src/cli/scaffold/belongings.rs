//! Everything that belongs to a puzzle, and so must move or go with it.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::definitions;
use super::sections::{self, Parts};
use crate::check::Manuscript;
use crate::cli::checkout::{Checkout, ledger_name, snapshot_name};
use crate::document::Source;
use crate::publish::figure_name;
use crate::puzzles::{Book, Entry};

const MOST_QUOTED: usize = 70;

/// Some whole lines of a file.
pub type Lines = (Arc<Source>, Range<usize>);

/// What a puzzle has in a checkout.
pub struct Belongings<'a> {
    pub checkout: Checkout,
    pub entry: &'a Entry,
    pub program: String,
    /// The files beside the program that it includes.
    data: Vec<String>,
    pub manuscripts: Vec<Manuscript<'a>>,
    /// The lines of its sections, and of the links and footnotes that only they use.
    pub sections: Vec<Lines>,
    /// The definitions of links and footnotes that other text uses too.
    pub shared: Vec<Lines>,
    /// Text under its headings that is taken for closing matter.
    closing: Vec<Lines>,
    /// The part of its sections that follows an Answer line.
    afterwords: Vec<Lines>,
}

fn program_name(entry: &Entry) -> String {
    format!("verify/{}.rs", entry.id().replace('-', "_"))
}

impl<'a> Belongings<'a> {
    /// It is an error for anything else in `verify/` to need them.
    pub fn of(book: &'a Book, entry: &'a Entry) -> Result<Self> {
        ensure!(
            !entry.is_riddle(),
            "{} has no program: move or delete its section, {} and {} by hand",
            entry.id(),
            snapshot_name(entry),
            ledger_name(entry)
        );
        let (checkout, program) = (Checkout::require()?, program_name(entry));
        let data = data_files(&checkout, &program)?;
        if let Some(reckoning) = book.dependants(entry).next() {
            bail!("{} takes a number from {}; change that first", reckoning.id(), entry.id());
        }
        require_no_other_program_needs(&checkout, entry, &data)?;

        let documents = checkout.chapters(book, &checkout.disk())?.all()?;
        let manuscripts = documents
            .into_iter()
            .map(|document| Manuscript::new(document, book, None))
            .collect_vec();
        let mut parts: [Vec<Lines>; 4] = Default::default();
        for manuscript in &manuscripts {
            let Parts { taken, shared, closing, afterwords } = sections::of(manuscript, entry)?;
            for (part, spans) in parts.iter_mut().zip([taken, shared, closing, afterwords]) {
                part.extend(spans.into_iter().map(|span| {
                    (Arc::clone(&manuscript.document.files[span.file.index()]), span.range())
                }));
            }
        }
        let [sections, shared, closing, afterwords] = parts.map(|part| {
            let place = |(source, lines): &Lines| (source.identity.clone(), lines.clone());
            part.into_iter().unique_by(place).collect()
        });
        Ok(Self {
            checkout,
            entry,
            program,
            data,
            manuscripts,
            sections,
            shared,
            closing,
            afterwords,
        })
    }

    /// A line for each piece of text after an Answer line, in case it has gone the wrong way.
    pub fn what_follows(&self) -> String {
        let left = self.closing.iter().map(|(source, lines)| {
            format!("left {}, which seems to be closing matter\n", place(source, lines))
        });
        let taken = self.afterwords.iter().map(|(source, lines)| {
            let words = source.quote(lines).chars().take(MOST_QUOTED).join("");
            format!("took {} too, from after the Answer line: “{words}”\n", place(source, lines))
        });
        taken.chain(left).collect()
    }

    /// What its files are called, or would be if it had another's name. The program is first.
    pub fn files(&self, book: &Book, called: &Entry) -> Vec<String> {
        let data = self
            .data
            .iter()
            .map(|name| format!("verify/{}/{name}", called.chapter.replace('-', "_")));
        let figures = book
            .solved(self.entry)
            .report
            .figures
            .iter()
            .map(|(name, _)| figure_name(called, name));
        itertools::chain!(
            [program_name(called), snapshot_name(called), ledger_name(called)],
            data,
            figures
        )
        .collect()
    }

    /// An anchor, label or macro that the sections define may not go while other text uses it.
    pub fn require_no_definition_is_used(&self) -> Result<()> {
        for (source, lines) in &self.sections {
            for files in self.manuscripts.iter().map(|manuscript| &manuscript.document.files) {
                let is_within = files.iter().any(|file| file.identity == source.identity);
                let rest = files.iter().map(|file| self.rest_of(file)).join("\n");
                let uses = definitions::uses(source, lines, is_within);
                if let Some(name) = uses.iter().find(|name| definitions::is_in(name, &rest)) {
                    bail!(
                        "{}: the section defines `{name}`, which other text uses; move that first",
                        source.name
                    );
                }
            }
        }
        Ok(())
    }

    /// A file's text without the sections.
    fn rest_of(&self, file: &Source) -> String {
        let own = self.sections.iter().filter(|(source, _)| source.identity == file.identity);
        let cuts = own.map(|(_, lines)| (lines.clone(), String::new()));
        file.edited(cuts.sorted_by_key(|(lines, _)| lines.start))
    }
}

/// Such as `chapters/road.md:3-9`, without the blank lines at the end.
pub fn place(source: &Source, lines: &Range<usize>) -> String {
    let end = lines.start + source.text()[lines.clone()].trim_end().len();
    let numbers = [lines.start, end].map(|at| source.line_number(at));
    format!("{}:{}", source.name, numbers.iter().dedup().join("-"))
}

/// The files beside a program that it includes, as data or as modules.
pub fn data_files(checkout: &Checkout, program: &str) -> Result<Vec<String>> {
    let code = checkout.source(program)?;
    let folder = program.rsplit_once('/').map_or("", |(folder, _)| folder);
    let live = code.text().lines().filter(|line| !line.trim_start().starts_with("//")).join("\n");
    let after = |call| live.split(call).skip(1).filter_map(|rest: &str| rest.split('"').nth(1));
    let data =
        after("include_str!").chain(after("include_bytes!")).filter(|name| !name.ends_with(".rs"));
    // A module that is some puzzle's own program stays that puzzle's.
    let is_part = |name: &&str| {
        let part = checkout.source(&format!("{folder}/{name}"));
        part.is_ok_and(|part| {
            !["puzzle!", "reckoning!", "chapter!"].iter().any(|it| part.text().contains(it))
        })
    };
    let quoted =
        data.chain(after("#[path").filter(is_part)).filter(|name| !name.contains(['/', '\\']));
    let present = quoted.filter(|name| checkout.root.join(folder).join(name).is_file());
    Ok(present.map(str::to_owned).unique().collect())
}

fn require_no_other_program_needs(
    checkout: &Checkout,
    entry: &Entry,
    data: &[String],
) -> Result<()> {
    let program = program_name(entry);
    let module = entry.name.replace('-', "_");
    let paths =
        [format!("super::{module}"), format!("{}::{module}", entry.chapter.replace('-', "_"))];
    let literals = data
        .iter()
        .cloned()
        .chain([format!("{module}.rs")])
        .flat_map(|name| [format!("\"{name}\""), format!("/{name}\"")]);
    let needs = literals.chain(paths).collect_vec();
    for name in checkout
        .files_in("verify")?
        .iter()
        .filter(|name| name.ends_with(".rs") && **name != program)
    {
        let other = checkout.source(name)?;
        let uses = |need: &&String| {
            other
                .text()
                .split(need.as_str())
                .skip(1)
                .any(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
        };
        let mut groups =
            other.text().split("super::{").skip(1).filter_map(|rest| rest.split(';').next());
        let is_in_group = groups.any(|group| {
            group.split(|c: char| !c.is_alphanumeric() && c != '_').contains(&module.as_str())
        });
        if let Some(need) = needs.iter().find(uses).or(is_in_group.then_some(&module)) {
            bail!(
                "{name} depends on {} through `{}`; change that first",
                entry.id(),
                need.trim_matches(['"', '/'])
            );
        }
    }
    Ok(())
}

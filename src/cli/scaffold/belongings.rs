//! Gathers the files and sections that belong to a puzzle, and so must be moved or removed with it.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::definitions;
use super::layout::{self, Printed};
use super::sections::{self, Parts};
use crate::check::Manuscript;
use crate::checker::Loaded;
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
    /// How many of those the book prints. The rest are drafts.
    pub printed: usize,
    /// The lines of its sections, and of the links and footnotes that only they use.
    pub sections: Vec<Lines>,
    /// The same for its question alone, with any solution that follows at once.
    pub front: Vec<Lines>,
    /// The same for what stands at the back.
    pub back: Vec<Lines>,
    /// Whether that is one section, which shares no definition with the text around it.
    pub is_solution_loose: bool,
    /// The definitions of links and footnotes that both the front and other text use.
    pub shared: Vec<Lines>,
    /// Text under its headings that is taken for closing matter.
    closing: Vec<Lines>,
    /// The part of its sections that follows an Answer line.
    afterwords: Vec<Lines>,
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
        Self::going_with(book, entry, &[entry])
    }

    /// The same for one of several puzzles that go together, and so may need each other.
    pub fn going_with(book: &'a Book, entry: &'a Entry, going: &[&Entry]) -> Result<Self> {
        let (checkout, program) = (Checkout::require()?, entry.path());
        let data = if entry.is_riddle() { Vec::new() } else { data_files(&checkout, &program)? };
        if let Some(reckoning) = book.dependants(entry).find(|it| !going.contains(it)) {
            bail!("{} takes a number from {}; change that first", reckoning.id(), entry.id());
        }
        require_no_other_program_needs(&checkout, entry, &data, going)?;

        let (manuscripts, printed) = manuscripts(&checkout, book)?;
        // A puzzle that the book does not print yet has its sections in a draft.
        let is_printed =
            manuscripts[..printed].iter().any(|it| it.sections_of(entry).next().is_some());
        let all =
            layout::sections(&manuscripts[..if is_printed { printed } else { manuscripts.len() }]);
        let own = all.iter().filter(|it| it.section.entry == entry).copied().collect_vec();
        let at_back = |wanted: bool| own.iter().filter(move |it| it.is_at_back == wanted);
        let [sections, _, closing, afterwords] = parts(own.iter())?;
        let ([front, shared, ..], [back, back_shared, ..]) =
            (parts(at_back(false))?, parts(at_back(true))?);
        let is_solution_loose = at_back(true).count() == 1 && back_shared.is_empty();
        Ok(Self {
            checkout,
            entry,
            program,
            data,
            manuscripts,
            printed,
            sections,
            front,
            back,
            is_solution_loose,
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
            [called.path(), snapshot_name(called), ledger_name(called)],
            data,
            figures
        )
        .collect()
    }
}

/// The manuscripts that the book prints and then its drafts, with the number of the former.
pub fn manuscripts<'a>(
    checkout: &Checkout,
    book: &'a Book,
) -> Result<(Vec<Manuscript<'a>>, usize)> {
    let disk = checkout.disk();
    let mut documents = checkout.chapters(book, &disk)?.all()?;
    let printed = documents.len();
    let others = checkout.manuscripts(book, &disk)?.into_iter().flatten();
    documents.extend(Loaded::read(others.filter(|it| !book.prints(it)).map(Ok), &disk).contents);
    Ok((layout::manuscripts(book, documents), printed))
}

/// The lines of each of the [`Parts`] of some sections.
fn parts<'a>(sections: impl Iterator<Item = &'a Printed<'a>>) -> Result<[Vec<Lines>; 4]> {
    let mut parts: [Vec<Lines>; 4] = Default::default();
    for own in sections.collect_vec().chunk_by(|a, b| std::ptr::eq(a.manuscript, b.manuscript)) {
        let document = own[0].document();
        let Parts { taken, shared, closing, afterwords } =
            sections::of(document, own.iter().map(|it| it.section))?;
        for (part, spans) in parts.iter_mut().zip([taken, shared, closing, afterwords]) {
            part.extend(
                spans
                    .into_iter()
                    .map(|span| (Arc::clone(&document.files[span.file.index()]), span.range())),
            );
        }
    }
    let place = |(source, lines): &Lines| (source.identity.clone(), lines.clone());
    Ok(parts.map(|part| part.into_iter().unique_by(place).collect()))
}

/// An anchor, label or macro that some sections define may not go while other text uses it.
pub fn require_no_definition_is_used(sections: &[Lines], manuscripts: &[Manuscript]) -> Result<()> {
    let rest_of = |file: &Arc<Source>| {
        let own = sections.iter().filter(|(source, _)| source.identity == file.identity);
        let cuts = own.map(|(_, lines)| (lines.clone(), String::new()));
        file.edited(cuts.sorted_by_key(|(lines, _)| lines.start))
    };
    for files in manuscripts.iter().map(|manuscript| &manuscript.document.files) {
        let rest = files.iter().map(rest_of).join("\n");
        for (source, lines) in sections {
            let is_within = files.iter().any(|file| file.identity == source.identity);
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
    going: &[&Entry],
) -> Result<()> {
    let programs = going.iter().map(|it| it.path()).collect_vec();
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
        .filter(|name| name.ends_with(".rs") && !programs.contains(name))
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

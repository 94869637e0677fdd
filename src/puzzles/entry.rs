//! An [`Entry`] is one puzzle as a book registers it: its names, its flags and its program.

use std::fmt::Display;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, bail};
use clap::{ArgMatches, Command};
use itertools::Itertools;

use super::limits::without_separators;
use super::{Carried, Grid, Known, Place, Puzzle, Reckoning, Report, Solved};

/// A registered puzzle.
#[derive(Clone)]
pub struct Entry {
    pub chapter: String,
    pub name: String,
    pub title: &'static str,
    /// The one that its program gives it.
    pub number: Option<u32>,
    /// Where the book prints it.
    pub(crate) place: Option<Place>,
    pub(crate) is_reckoning: bool,
    /// The report of a puzzle that has no program.
    pub(super) told: Option<Solved>,
    pub(crate) known: &'static [Known],
    /// The text of its file when it was compiled.
    pub(crate) program: Option<&'static str>,
    command: fn() -> Command,
    pub(super) solve: fn(&ArgMatches, &Carried) -> Result<Report>,
    pub(super) solved: Arc<OnceLock<Solved>>,
    /// The puzzles whose numbers it has asked for.
    pub(super) asked: Arc<Mutex<Vec<String>>>,
}

impl Entry {
    /// The puzzle in `file`, whose folder is its chapter and whose stem is its name.
    pub fn puzzle<P: Puzzle>(file: &str) -> Self {
        Self {
            number: P::NUMBER,
            known: P::KNOWN,
            command: P::command,
            ..Self::new(file, P::TITLE, |flags, _| P::from_arg_matches(flags)?.solve())
        }
    }

    /// The Reckoning in `file`.
    pub fn reckoning<R: Reckoning>(file: &str) -> Self {
        Self { is_reckoning: true, ..Self::new(file, R::TITLE, |_, carried| R::reckon(carried)) }
    }

    /// A puzzle that is known only by its file and its title.
    pub(crate) fn unbuilt(file: &str, title: &'static str) -> Self {
        Self::new(file, title, |_, _| bail!("it has not been built"))
    }

    pub(super) fn new(
        file: &str,
        title: &'static str,
        solve: fn(&ArgMatches, &Carried) -> Result<Report>,
    ) -> Self {
        let stem =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().replace('_', "-");
        let file = Path::new(file);
        Self {
            chapter: file.parent().map(stem).unwrap_or_default(),
            name: stem(file),
            title,
            number: None,
            place: None,
            is_reckoning: false,
            told: None,
            command: || Command::new("reckoning"),
            solve,
            known: &[],
            program: None,
            solved: Arc::default(),
            asked: Arc::default(),
        }
    }

    pub fn compiled_from(self, program: &'static str) -> Self {
        Self { program: Some(program), ..self }
    }

    /// Its program's file, from the book's folder.
    pub(crate) fn path(&self) -> String {
        format!("verify/{}.rs", self.id().replace('-', "_"))
    }

    /// The same puzzle, as it would be elsewhere.
    pub(crate) fn renamed(&self, chapter: &str, name: &str) -> Self {
        Self { chapter: chapter.to_owned(), name: name.to_owned(), ..self.clone() }
    }

    /// The puzzle's identity: `chapter/name`.
    pub fn id(&self) -> String {
        format!("{}/{}", self.chapter, self.name)
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.solved.get().is_some()
    }

    pub fn is_riddle(&self) -> bool {
        self.told.is_some()
    }

    /// Its own number, or else the one that the page prints, which may be such as "2.3".
    pub(crate) fn shown_number(&self) -> Option<String> {
        self.number.map(|number| number.to_string()).or_else(|| self.place.clone()?.number)
    }

    /// The title, with the number if there is one.
    pub(crate) fn heading(&self) -> String {
        titled(self.shown_number(), self.title)
    }

    /// The same as the program alone knows it, so that no snapshot depends on the reading order.
    pub(super) fn own_heading(&self) -> String {
        titled(self.number, self.title)
    }

    /// The puzzle's own flags.
    pub(crate) fn command(&self) -> Command {
        (self.command)().name(self.name.clone()).about(self.heading()).long_about(None)
    }

    /// What a flag stands for: the first sentence of its help, or else its name.
    pub(crate) fn flag_in_words(&self, flag: &str) -> String {
        let command = self.command();
        let argument = command.get_arguments().find(|it| it.get_long() == Some(flag));
        let help =
            argument.and_then(|it| it.get_help()).map(ToString::to_string).unwrap_or_default();
        // `within` adds the range in brackets.
        let sentence =
            help.split(". ").flat_map(|it| it.split("[from ")).next().unwrap_or_default();
        let mut letters = sentence.trim().trim_end_matches('.').chars();
        match letters.next() {
            Some(first) => first.to_lowercase().chain(letters).collect(),
            None => flag.replace('-', " "),
        }
    }

    /// Each flag that has a value, with that value as it would be typed.
    pub(crate) fn parameters(&self, flags: &ArgMatches) -> Vec<(String, String)> {
        let command = self.command();
        let typed = command.get_arguments().filter_map(|flag| {
            let id = flag.get_id().as_str();
            let is_text =
                flags.try_get_one::<String>(id).is_ok() || flags.try_get_one::<Grid>(id).is_ok();
            let mut values = flags.get_raw(id)?.map(|value| value.to_string_lossy()).map(|text| {
                let number =
                    without_separators(text.trim()).parse::<i64>().ok().filter(|_| !is_text);
                number.map_or(text.into_owned(), |number| number.to_string())
            });
            Some((flag.get_long().unwrap_or(id).to_owned(), values.join(",")))
        });
        typed.collect()
    }

    /// The flags that hold one grid each.
    pub(super) fn grids(&self, flags: &ArgMatches) -> Vec<(String, Grid)> {
        let command = self.command();
        let grids = command.get_arguments().filter_map(|flag| {
            let id = flag.get_id().as_str();
            let grid = flags.try_get_many::<Grid>(id).ok()??.exactly_one().ok()?;
            Some((format!("--{}", flag.get_long().unwrap_or(id)), grid.clone()))
        });
        grids.collect()
    }

    /// The flags at the book's values.
    pub(crate) fn defaults(&self) -> Result<ArgMatches> {
        let flags = self.command().try_get_matches_from([&self.name]);
        flags.context("every flag needs a valid default, which is the book's value")
    }
}

fn titled(number: Option<impl Display>, title: &str) -> String {
    number.map_or_else(String::new, |number| format!("No. {number}. ")) + title
}

/// A book has one puzzle of each chapter and name.
impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.chapter) == (&other.name, &other.chapter)
    }
}

impl Eq for Entry {}

impl Hash for Entry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, &self.chapter).hash(state);
    }
}

//! The values that each flag takes in a sweep, and their combinations.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use itertools::Itertools;
use num_traits::ToPrimitive;

use crate::cli::files;
use crate::exact::BigInt;
use crate::puzzles::{Entry, without_separators};

const MOST: usize = 1_000_000;

/// The flags of a puzzle that can be swept, each after its long name.
pub fn flags(puzzle: &Command) -> impl Iterator<Item = (&str, &Arg)> {
    let named = puzzle.get_arguments().filter_map(|flag| Some((flag.get_long()?, flag)));
    named.filter(|(long, _)| !["where", "format"].contains(long))
}

/// A flag at one value. A switch has none.
pub struct Setting<'a> {
    pub flag: &'a str,
    pub value: Option<String>,
}

impl Setting<'_> {
    pub fn as_argument(&self) -> String {
        match &self.value {
            Some(value) => format!("--{}={value}", self.flag),
            None => format!("--{}", self.flag),
        }
    }
}

/// They are numbered like the readings of a milometer: the flag typed last turns fastest.
pub struct Combinations {
    flags: Vec<(String, Values)>,
    count: usize,
}

impl Combinations {
    pub fn new(entry: &Entry, typed: &ArgMatches) -> Result<Self> {
        let puzzle = entry.command();
        let given = flags(&puzzle)
            .map(|(long, _)| long)
            .filter(|long| typed.value_source(long) == Some(ValueSource::CommandLine))
            .sorted_by_key(|long| typed.index_of(long));
        let flags = given.map(|long| {
            let values = match typed.try_get_one::<String>(long) {
                Ok(Some(text)) => Values::read(entry, long, text)?,
                _ => Values::Switch,
            };
            anyhow::Ok((long.to_owned(), values))
        });
        let flags: Vec<_> = flags.try_collect()?;
        let count: BigInt = flags.iter().map(|(_, values)| values.count()).product();
        match count.to_usize().filter(|&count| count <= MOST) {
            Some(count) => Ok(Self { flags, count }),
            None => bail!("that is {count} combinations, and a sweep takes at most a million"),
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn flags(&self) -> impl Iterator<Item = &str> {
        self.flags.iter().map(|(flag, _)| flag.as_str())
    }

    pub fn get(&self, number: usize) -> Vec<Setting<'_>> {
        let mut stride = self.count;
        let settings = self.flags.iter().map(|(flag, values)| {
            let count = values.count().to_usize().expect("it divides the whole count");
            stride /= count;
            Setting { flag, value: values.get(number / stride % count) }
        });
        settings.collect()
    }
}

/// There is always at least one.
enum Values {
    Range { first: BigInt, last: BigInt },
    Listed(Vec<String>),
    Switch,
}

impl Values {
    fn read(entry: &Entry, flag: &str, text: &str) -> Result<Self> {
        if let Some(file) = text.strip_prefix('@') {
            ensure!(!file.is_empty(), "--{flag} @ needs the name of a file after the @");
            let text = files::read(Path::new(file))?;
            let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
            let lines = lines.filter(|line| !line.is_empty()).map(str::to_owned).collect_vec();
            ensure!(!lines.is_empty(), "{file} has no values for --{flag}; put one on each line");
            return Ok(Self::Listed(lines));
        }
        if let Some((first, last)) = text.split_once("..") {
            let bound = |text: &str| without_separators(text.trim()).parse::<BigInt>().ok();
            if let Some((first, last)) = bound(first).zip(bound(last)) {
                ensure!(first <= last, "--{flag} {text} is an empty range; write {last}..{first}");
                return Ok(Self::Range { first, last });
            }
            // Dots may be part of a value, as they are of the board `#..#`.
            let words = [entry.name.clone(), format!("--{flag}={text}")];
            ensure!(
                entry.command().try_get_matches_from(words).is_ok(),
                "--{flag} {text} is not a range; write two whole numbers, as in 1..20"
            );
        }
        Ok(Self::Listed(vec![text.to_owned()]))
    }

    fn count(&self) -> BigInt {
        match self {
            Self::Range { first, last } => last - first + 1,
            Self::Listed(values) => values.len().into(),
            Self::Switch => 1.into(),
        }
    }

    fn get(&self, place: usize) -> Option<String> {
        match self {
            Self::Range { first, .. } => Some((first + place).to_string()),
            Self::Listed(values) => Some(values[place].clone()),
            Self::Switch => None,
        }
    }
}

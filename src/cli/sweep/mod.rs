//! `verify sweep`: solves one puzzle at every combination of some parameters.
//!
//! `combinations` lists them, each report is cut down to a `row`, and `condition` chooses the rows
//! to show.

mod combinations;
mod condition;
mod row;

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::{Arg, ArgAction, Args, Command, FromArgMatches};
use itertools::Itertools;

use super::terminal::{self, DOUBTFUL, Status};
use crate::publish::TableFormat;
use crate::puzzles::{Book, Entry, named_values};
use crate::spelling::{nearest, suggestion};
use crate::threads::{CORES, in_parallel};
use combinations::Combinations;
use condition::Condition;
use row::{Ending, Row};

/// After this many combinations, a name that no report has had is worth a warning.
const FIRST_FEW: usize = 32;

#[derive(Args)]
struct Options {
    /// Show only the rows where an answer or a fact is so, with =, < or >; it may be repeated
    #[arg(long = "where", id = "where", value_name = "NAME>VALUE", allow_hyphen_values = true)]
    conditions: Vec<String>,
    /// The markup
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: TableFormat,
}

pub fn sweep(book: &Book, name: &str, words: Vec<OsString>) -> Result<Status> {
    let entry = book.find(name)?;
    let typed = command(entry).bin_name(format!("verify sweep {name}")).get_matches_from(words);
    let options = Options::from_arg_matches(&typed)?;
    let conditions: Vec<Condition> =
        options.conditions.iter().map(|text| text.parse()).try_collect()?;
    let combinations = Combinations::new(entry, &typed)?;

    let bar = terminal::progress(combinations.count() as u64);
    let solve = |&number: &usize| {
        let row = Row::solve(book, entry, combinations.get(number), &conditions);
        bar.inc(1);
        (row.ending, row.is_wanted.then(|| Box::new(row)))
    };
    let numbers = (0..combinations.count()).collect_vec();
    let (first, rest) = numbers.split_at(FIRST_FEW.min(numbers.len()));
    let mut results = in_parallel(*CORES, first, solve);
    if !rest.is_empty()
        && let Err(doubt) = require_known_names(book, entry, &conditions)
    {
        bar.suspend(|| {
            terminal::remark(&format!("{DOUBTFUL}warning{DOUBTFUL:#}: so far, {doubt}"))
        });
    }
    results.extend(in_parallel(*CORES, rest, solve));
    drop(bar);

    let endings = results.iter().map(|(ending, _)| *ending).counts();
    let rows = results.into_iter().filter_map(|(_, row)| row.map(|row| *row)).collect_vec();
    let has_failed = endings.contains_key(&Ending::Failed);
    let totals = endings.iter().sorted().map(|(ending, n)| format!("{n} {}", ending.name()));
    let totals = format!("{} of {} shown: {}", rows.len(), numbers.len(), { totals }.join(", "));
    // Not even a misspelt name may hide a failure.
    let names = require_known_names(book, entry, &conditions);
    if names.is_ok() || has_failed {
        terminal::print(&row::render(rows, &combinations, &conditions, options.format))?;
        terminal::remark(&totals);
        if endings.keys().eq([&Ending::Refused]) {
            let why = Row::solve(book, entry, combinations.get(0), &conditions).note;
            terminal::remark(&format!(
                "Nothing was solved. A range is written 1..3. The first was {why}"
            ));
        }
    }
    names.map(|()| Status::passed_if(!has_failed))
}

/// The puzzle's flags, each taking any text, and the sweep's own.
fn command(entry: &Entry) -> Command {
    let own = entry.command();
    let flags = combinations::flags(&own).map(|(long, flag)| {
        let open = Arg::new(long.to_owned()).long(long.to_owned()).short(flag.get_short());
        let open = open.help(flag.get_help().cloned().unwrap_or_default());
        if flag.get_action().takes_values() {
            open.value_name("A..B|@FILE|VALUE").allow_hyphen_values(true)
        } else {
            open.action(ArgAction::SetTrue)
        }
    });
    let command = Command::new(entry.name.clone()).no_binary_name(true).args(flags);
    Options::augment_args(command).about(entry.heading())
}

/// A report's names may change with its parameters, so a name is wrong only if neither the sweep
/// nor the book has it.
fn require_known_names(book: &Book, entry: &Entry, conditions: &[Condition]) -> Result<()> {
    for condition in conditions.iter().filter(|condition| !condition.has_found_its_name()) {
        let values = named_values(book.solved(entry));
        if condition.find(&values).is_none() {
            let (name, id) = (condition.name(), entry.id());
            let hint = match nearest(name, values.iter().map(|(name, _)| name)) {
                None => format!("; `verify run {id}` shows the names"),
                near => suggestion(near),
            };
            bail!("{id} has no answer or fact `{name}`{hint}");
        }
    }
    Ok(())
}

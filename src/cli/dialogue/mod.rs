//! `verify dialogue`: solves a dialogue file, explains one world, or sweeps a parameter. `text` and
//! `json` print the results.

mod json;
mod text;

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use annotate_snippets::Level;
use anyhow::{Context, Result, anyhow};

use super::files;
use super::terminal::{self, Excerpt, Format, Status};
use crate::dialogue::{Dialogue, Error, Limits, Outcome, Remark, Step, Strategy, Table};
use crate::puzzles::without_separators;

/// The most worlds or solutions that are listed as text, unless `--show` says otherwise.
const FEW: usize = 30;

/// The most values in one sweep.
const MOST_SWEPT: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The dialogue file.
    file: PathBuf,
    /// Give a parameter another value, as in N=100. May be repeated.
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<(String, i64)>,
    /// Solve for each value of a parameter, as in M=60..2000, and show where the solutions change.
    #[arg(long, value_name = "NAME=FIRST..LAST", value_parser = sweep)]
    sweep: Option<(String, RangeInclusive<i64>)>,
    /// Say why one world, as in x=64,y=73, survives each statement or is removed.
    #[arg(long, value_name = "WORLD", conflicts_with = "sweep")]
    explain: Option<String>,
    /// List up to this many worlds or solutions [default: 30, or 100000 in JSON].
    #[arg(long, value_name = "COUNT")]
    show: Option<usize>,
    /// How to print the result.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Refuse more worlds than this.
    #[arg(long, value_name = "COUNT", default_value_t = Limits::default().worlds)]
    max_worlds: u64,
    /// Refuse to repeat more lines than this, in all.
    #[arg(long, value_name = "COUNT", default_value_t = Limits::default().repeats)]
    max_repeats: u64,
    /// Refuse more levels of nesting than this.
    #[arg(long, value_name = "COUNT", default_value_t = Limits::default().nesting as u16)]
    max_nesting: u16,
    /// Refuse what needs more memory than this [default: 1024, or more with --max-worlds].
    #[arg(long, value_name = "MIB")]
    max_memory: Option<u64>,
    /// Work on this many threads [default: one for each core].
    #[arg(long, value_name = "COUNT")]
    threads: Option<NonZero<u8>>,
}

/// A dialogue as it was heard, with all that is shown of it.
struct Transcript {
    worlds: u64,
    survivors: Option<Table>,
    /// What `--explain` has to say at the start.
    opening: Option<Remark>,
    /// Each statement, with its survivors if they are few and have changed.
    steps: Vec<(Step, Option<Table>)>,
    solutions: Table,
}

impl Transcript {
    /// The statement that removed the last world, and its number counted from 1.
    fn fatal_step(&self) -> Option<(usize, &Step)> {
        let steps = (1..).zip(self.steps.iter().map(|(step, _)| step));
        steps.filter(|_| self.worlds > 0).find(|(_, step)| step.worlds == 0)
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let text = files::read(&arguments.file)?;
    let limits = Limits {
        worlds: arguments.max_worlds,
        repeats: arguments.max_repeats,
        nesting: arguments.max_nesting.into(),
        memory: arguments.max_memory,
    };
    // Only a new thread can be given a stack to match the limit on nesting.
    let solver = std::thread::Builder::new().stack_size(limits.stack_bytes());
    let file = arguments.file.display().to_string();
    let output = std::thread::scope(|scope| {
        let solver = solver.spawn_scoped(scope, || solve(arguments, &text, limits));
        let solved = solver.context("cannot make room for so much nesting")?.join();
        let solved = solved.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        solved.map_err(|error| located(&error, &file))
    })?;
    match output {
        Output::Text(text) => terminal::print(&text)?,
        Output::Json(json) => terminal::print_json(&json)?,
    }
    Ok(Status::Passed)
}

enum Output {
    Text(String),
    Json(serde_json::Value),
}

fn solve(arguments: &Arguments, text: &str, limits: Limits) -> Result<Output, Error> {
    let mut dialogue = Dialogue::parse_within(text, limits)?;
    if let Some(threads) = arguments.threads {
        dialogue = dialogue
            .with_strategy(Strategy { threads: threads.get().into(), ..Strategy::default() });
    }
    for (name, value) in &arguments.set {
        dialogue = dialogue.set(name, *value).map_err(blame("--set"))?;
    }
    let as_text = arguments.format == Format::Text;
    let most = arguments.show.unwrap_or(if as_text { FEW } else { Outcome::MOST_LISTED });
    if let Some((name, values)) = &arguments.sweep {
        let bar = terminal::progress(values.end().abs_diff(*values.start()) + 1);
        let summary = dialogue.summarise(name, values.clone(), most, || bar.inc(1))?;
        return Ok(match arguments.format {
            Format::Text => Output::Text(text::sweep(name, &summary, most)),
            Format::Json => Output::Json(json::sweep(name, &summary)),
        });
    }
    let transcript = hear(
        &dialogue,
        arguments.explain.as_deref(),
        most,
        as_text && arguments.explain.is_none(),
    )?;
    Ok(match arguments.format {
        Format::Text => Output::Text(text::transcript(&transcript)),
        Format::Json => Output::Json(json::transcript(&transcript)),
    })
}

fn hear(
    dialogue: &Dialogue,
    world: Option<&str>,
    most: usize,
    list_survivors: bool,
) -> Result<Transcript, Error> {
    let bar = terminal::progress(0).with_message("finding the worlds");
    bar.tick();
    let mut conversation = dialogue.begin()?;
    bar.set_length(conversation.statements_left() as u64);
    let opening =
        world.map(|world| conversation.follow(world)).transpose().map_err(blame("--explain"))?;
    let few = |worlds: u64| list_survivors && (1..=most as u64).contains(&worlds);
    let worlds = conversation.worlds();
    let survivors = few(worlds).then(|| conversation.survivors(most));
    let (mut steps, mut left) = (Vec::new(), worlds);
    loop {
        bar.set_message(format!("{left} worlds left"));
        let Some(step) = conversation.advance()? else { break };
        let changed = std::mem::replace(&mut left, step.worlds) != step.worlds;
        steps.push((step, (changed && few(left)).then(|| conversation.survivors(most))));
        bar.inc(1);
    }
    Ok(Transcript {
        worlds,
        survivors,
        opening,
        steps,
        solutions: conversation.solutions(most.max(1))?,
    })
}

fn blame(option: &str) -> impl Fn(Error) -> Error {
    move |error| Error { message: format!("{option}: {}", error.message), ..error }
}

fn located(error: &Error, file: &str) -> anyhow::Error {
    let Some(place) = &error.place else { return anyhow!("{file}: {}", error.message) };
    let parts = place.parts.each_ref().map(String::as_str);
    let excerpt = Excerpt { file, line: place.line, column: place.column, parts, label: "" };
    anyhow!(terminal::diagnostic(Level::ERROR.no_name(), &error.message, Some(excerpt)))
}

fn setting(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text.split_once('=').ok_or("write it like N=100")?;
    Ok((name.trim().to_owned(), whole_number(value)?))
}

fn sweep(text: &str) -> Result<(String, RangeInclusive<i64>), String> {
    const FORM: &str = "write it like M=60..2000";
    let (name, range) = text.split_once('=').ok_or(FORM)?;
    let (first, last) = range.split_once("..").ok_or(FORM)?;
    let (first, last) = (whole_number(first)?, whole_number(last.trim_start_matches('='))?);
    if first > last {
        return Err(format!("the range is empty; write it {last}..{first}"));
    }
    if last.abs_diff(first) >= MOST_SWEPT {
        return Err(format!("this is past the limit of {MOST_SWEPT} values; sweep it in parts"));
    }
    Ok((name.trim().to_owned(), first..=last))
}

fn whole_number(text: &str) -> Result<i64, String> {
    let digits = without_separators(text.trim());
    digits
        .parse()
        .map_err(|_| format!("`{text}` is not a whole number of 64 bits, written like 1000"))
}

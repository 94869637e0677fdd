//! A seeded mutator for the readers and parsers: `cargo bench --bench fuzz -- latex --minutes 10`.
//!
//! It mutates pieces of this project's files, and has a second process try each case. A case that
//! reaches something new is mutated further. One that fails is shrunk and saved in `target/fuzz/`.

mod manuscripts;
mod mutations;
#[path = "../../tests/suite/sample/puzzles.rs"]
mod sample;
mod seeds;
mod targets;
mod worker;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Parser;
use itertools::Itertools;

use mutations::Mutator;
use targets::{TARGETS, Target};
use worker::{Failure, Worker};

const FINDINGS: &str = "target/fuzz";
const SHRINKING: Duration = Duration::from_secs(20);
/// One case in so many is also run in a second way, which must agree with the first.
const COMPARED: usize = 4;
/// Hangs and crashes have no site to tell them apart, so several of each are saved.
const MOST_ALIKE: usize = 5;

/// Fuzzes one reader or parser. With no target, lists them.
#[derive(Parser)]
struct Options {
    target: Option<String>,
    /// How long to go on, apart from shrinking.
    #[arg(long, default_value_t = 1.0)]
    minutes: f64,
    /// The same seed and the same files give the same cases.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Further files or folders to take seeds from.
    #[arg(long, num_args = 1.., value_name = "PATH")]
    from: Vec<PathBuf>,
    /// A case that takes longer is a finding.
    #[arg(long, default_value_t = 5, value_name = "SECONDS")]
    patience: u64,
    /// Only try these saved cases.
    #[arg(long, num_args = 1.., value_name = "FILE")]
    replay: Vec<PathBuf>,
    #[arg(long, hide = true)]
    worker: bool,
    /// `cargo bench` passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    let Some(name) = &options.target else {
        println!("cargo bench --bench fuzz -- TARGET --minutes 10 --seed 1\n");
        TARGETS.iter().for_each(|target| println!("{:10}{}", target.name, target.about));
        return Ok(ExitCode::SUCCESS);
    };
    let target = TARGETS.iter().find(|target| target.name == name).with_context(|| {
        format!("the targets are {}", TARGETS.iter().map(|target| target.name).join(", "))
    })?;
    if options.worker {
        return worker::serve(target).map(|()| ExitCode::SUCCESS);
    }
    let mut worker = Worker::start(target, Duration::from_secs(options.patience))?;
    let findings = match options.replay.is_empty() {
        true => fuzz(target, &options, &mut worker)?,
        false => replay(&options.replay, &mut worker)?,
    };
    println!("{findings:>9}  found");
    Ok(if findings == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Gives the number of distinct findings.
fn fuzz(target: &Target, options: &Options, worker: &mut Worker) -> Result<usize> {
    let mut mutator = Mutator::new(target, seeds::gather(target, &options.from)?, options.seed);
    let mut deadline = Instant::now() + Duration::try_from_secs_f64(options.minutes * 60.0)?;
    let (mut reached, mut failures) = (BTreeMap::new(), BTreeMap::new());
    let (mut cases, mut saved, mut seen) = (0, 0, HashSet::new());
    while Instant::now() < deadline {
        let case = mutator.case();
        cases += 1;
        match worker.attempt(&case, cases % COMPARED == 0)? {
            Ok(labels) => {
                labels.iter().for_each(|label| *reached.entry(label.clone()).or_insert(0) += 1);
                if seen.insert(labels) {
                    mutator.keep(case);
                }
            }
            Err(failure) => {
                let alike = failures.entry(failure.kind.clone()).or_insert(0);
                *alike += 1;
                if *alike == 1 || failure.is_fatal && *alike <= MOST_ALIKE {
                    saved += 1;
                    let name =
                        format!("{}-{}-{saved}.{}", target.name, options.seed, target.ending);
                    let began = Instant::now();
                    report(case, failure, &Path::new(FINDINGS).join(name), worker)?;
                    deadline += began.elapsed();
                }
            }
        }
    }
    println!("{}: {cases} cases from seed {}", target.name, options.seed);
    reached.iter().for_each(|(label, count)| println!("{count:>9}  {label}"));
    failures.iter().for_each(|(kind, count)| println!("{count:>9}  FAILED: {kind}"));
    Ok(failures.len())
}

fn replay(files: &[PathBuf], worker: &mut Worker) -> Result<usize> {
    let mut findings = 0;
    for file in files {
        let case = fs::read_to_string(file).with_context(|| file.display().to_string())?;
        match worker.attempt(&case, true)? {
            Ok(_) => println!("{}: passed", file.display()),
            Err(Failure { kind, detail, .. }) => {
                println!("{}: {kind}\n  {detail:.400}", file.display());
                findings += 1;
            }
        }
    }
    Ok(findings)
}

/// The case is saved before it is shrunk too, in case the run is interrupted.
fn report(case: String, failure: Failure, path: &Path, worker: &mut Worker) -> Result<()> {
    fs::create_dir_all(FINDINGS)?;
    fs::write(path, &case)?;
    let (case, Failure { kind, detail, .. }) = shrink(case, failure, worker)?;
    fs::write(path, &case)?;
    let quoted = format!("{case:?}");
    println!(
        "{kind}\n  {detail:.400}\n  {}, {} bytes: {quoted:.400}\n",
        path.display(),
        case.len()
    );
    Ok(())
}

/// Cuts out ever shorter stretches, for as long as the case fails in the same way.
fn shrink(case: String, mut failure: Failure, worker: &mut Worker) -> Result<(String, Failure)> {
    let (mut case, deadline) = (case.chars().collect_vec(), Instant::now() + SHRINKING);
    let mut length = case.len() / 2;
    while length > 0 {
        let (mut at, before) = (0, case.len());
        while at < case.len() && Instant::now() < deadline {
            let shorter = [&case[..at], case.get(at + length..).unwrap_or_default()].concat();
            match worker.attempt(&String::from_iter(&shorter), true)? {
                Err(again) if again.kind == failure.kind => (case, failure) = (shorter, again),
                _ => at += if length <= 8 { 1 } else { length },
            }
        }
        if case.len() == before {
            length = if length <= 8 { length - 1 } else { length / 2 };
        }
    }
    Ok((String::from_iter(case), failure))
}

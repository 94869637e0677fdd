//! Times `verify check` on the book and on long manuscripts, and fails if time or memory grows too fast.
//!
//! With LaTeX files as arguments, it times those instead, each against pandoc's parsing of it.

mod measure;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use itertools::Itertools;

const RUNS: usize = 3;
const MOST_MEBIBYTES: u64 = 700;
/// Ten times the text may take this many times as long.
const MOST_GROWTH: f64 = 13.0;

fn main() -> Result<()> {
    let files =
        std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect_vec();
    if !files.is_empty() {
        return files.iter().try_for_each(|file| against_pandoc(file));
    }
    println!("| Checking | Best of {RUNS} | Peak memory |\n|---|---:|---:|");
    row("the whole book", None)?;
    let folder = tempfile::tempdir()?;
    let written = |label: &str, name: &str, text: String| {
        std::fs::write(folder.path().join(name), text)?;
        row(label, Some(&folder.path().join(name)))
    };
    let chapter = std::fs::read_to_string("chapters/canterbury.md")?;
    written(
        "the Canterbury chapter, repeated to 10 MB",
        "long.md",
        chapter.repeat(10_000_000 / chapter.len()),
    )?;

    for (markup, name, dollar) in [
        ("plain text", "a.txt", ""),
        ("Markdown", "a.md", "$"),
        ("LaTeX", "a.tex", "$"),
        ("Typst", "a.typ", "$"),
    ] {
        let sums = |count: usize| {
            (0..count).map(|n| format!("{dollar}{n} + 17 = {}{dollar}\n", n + 17)).collect()
        };
        let few = written(&format!("50,000 sums in {markup}"), name, sums(50_000))?;
        let many = written(&format!("500,000 sums in {markup}"), name, sums(500_000))?;
        ensure!(many <= MOST_GROWTH * few, "the time is not linear in {markup}");
    }
    let answer = |count: usize| format!("# Two Eggs\n\nAnswer: 14 drops{}\n", ", 14".repeat(count));
    let few = written("an Answer line of 20,000 numbers", "a.md", answer(20_000))?;
    let many = written("and of 200,000", "a.md", answer(200_000))?;
    ensure!(many <= MOST_GROWTH * few, "an Answer line's time is not linear");
    Ok(())
}

/// Either program may fail on a real book, and is timed all the same.
fn against_pandoc(file: &str) -> Result<()> {
    let best = |program: &str, arguments: &[&str]| {
        let runs = (0..RUNS).map(|_| {
            let start = Instant::now();
            let output = Command::new(program).args(arguments).arg(file).output();
            output.map(|_| start.elapsed())
        });
        anyhow::Ok(runs.process_results(|times| times.min())?.unwrap_or_default().as_secs_f64())
    };
    let ours = best(env!("CARGO_BIN_EXE_verify"), &["check", "--format", "json"])?;
    let theirs = best("pandoc", &["-f", "latex", "-t", "native"])?;
    println!("{file}: {ours:.2} s, pandoc {theirs:.2} s, ratio {:.2}", ours / theirs);
    Ok(())
}

/// Prints a row, and gives its time in seconds.
fn row(label: &str, file: Option<&Path>) -> Result<f64> {
    let mut check = Command::new(env!("CARGO_BIN_EXE_verify"));
    check.args(["check", "--format", "json"]).args(file);
    let runs = (0..RUNS).map(|_| measure::timed(&mut check).map(|(time, _)| time));
    let best = runs.process_results(|times| times.min())?.unwrap_or_default().as_secs_f64();
    let peak = measure::peak_mebibytes(&check);
    println!(
        "| {label} | {best:.2} s | {} |",
        peak.map_or("not measured".to_owned(), |peak| format!("{peak} MiB"))
    );
    ensure!(
        peak.is_none_or(|peak| peak <= MOST_MEBIBYTES),
        "that is more than {MOST_MEBIBYTES} MiB"
    );
    Ok(best)
}

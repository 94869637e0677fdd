//! Times `verify check` on the book, and on one chapter repeated to 1 MB and to 10 MB.

mod measure;

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use itertools::Itertools;

const RUNS: usize = 3;

fn main() -> Result<()> {
    println!("| Checking | Best of {RUNS} | Peak memory |\n|---|---:|---:|");
    row("the whole book", None)?;
    let chapter = std::fs::read_to_string("chapters/canterbury.md")?;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("long.md");
    for (name, bytes) in [
        ("the Canterbury chapter", 1),
        ("that, repeated to 1 MB", 1_000_000),
        ("and to 10 MB", 10_000_000_usize),
    ] {
        std::fs::write(&file, chapter.repeat(bytes.div_ceil(chapter.len())))?;
        row(name, Some(&file))?;
    }
    Ok(())
}

fn row(name: &str, file: Option<&Path>) -> Result<()> {
    let mut check = Command::new(env!("CARGO_BIN_EXE_verify"));
    check.arg("check").args(file);
    let runs = (0..RUNS).map(|_| measure::timed(&mut check).map(|(time, _)| time));
    let best = runs.process_results(|times| times.min())?.unwrap_or_default();
    let memory = measure::peak_mebibytes(&check)
        .map_or("not measured".to_owned(), |peak| format!("{peak} MiB"));
    println!("| {name} | {:.2} s | {memory} |", best.as_secs_f64());
    Ok(())
}

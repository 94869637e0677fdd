//! Times `verify lsp` from a keystroke to its diagnostics, and fails if it is slow or its memory grows.
//!
//! It types in the book's longest chapter, and then in each long manuscript that is an argument.

#[path = "../tests/suite/support/editor.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod editor;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use editor::{Editor, cursor};

/// How many keystrokes there are, and how long the median one may take.
const IN_A_CHAPTER: (usize, Duration) = (1000, Duration::from_millis(50));
const IN_A_MANUSCRIPT: (usize, Duration) = (40, Duration::from_millis(1500));
/// A hover that is sent just after a keystroke may take this long.
const MOST_FOR_A_HOVER: Duration = Duration::from_millis(100);
/// The last quarter of the keystrokes may need this much more memory than the second.
const MOST_GROWTH: f64 = 1.1;

fn main() -> Result<()> {
    let chapters = std::fs::read_dir("chapters")?.flatten().map(|entry| entry.path());
    let size = |path: &std::path::PathBuf| {
        path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len())
    };
    let longest = chapters.max_by_key(size).context("there is no chapter")?;
    println!(
        "| File | Keystrokes | Opening | Median | 95th percentile | Slowest hover | Memory, early | and late |"
    );
    println!("|---|---:|---:|---:|---:|---:|---:|---:|");
    row(&longest, IN_A_CHAPTER)?;
    let mut files = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    files.try_for_each(|file| row(Path::new(&file), IN_A_MANUSCRIPT))
}

/// Each keystroke changes the last digit of a false sum in the middle of the file.
fn row(file: &Path, (keystrokes, most): (usize, Duration)) -> Result<()> {
    let (name, saved) = (file.display().to_string(), std::fs::read_to_string(file)?);
    let middle = saved.floor_char_boundary(saved.len() / 2);
    let (before, after) = saved.split_at(middle + saved[middle..].find("\n\n").unwrap_or(0));
    let program = std::env::var_os("VERIFY").unwrap_or(env!("CARGO_BIN_EXE_verify").into());
    let mut editor = Editor::start(Command::new(program), &std::env::current_dir()?);
    let start = Instant::now();
    editor.send_text(&name, &saved);
    editor.wait_for(&name, |_| true);
    let opening = start.elapsed();

    let (mut times, mut hovers, mut memory) = (Vec::new(), Vec::new(), Vec::new());
    for key in 0..keystrokes {
        let slip = format!("{}", 50 + key % 10);
        let (text, start) =
            (format!("{before}\n\nSo $6 \\cdot 7 = {slip}$.{after}"), Instant::now());
        editor.send_text(&name, &text);
        editor.ask("hover", &name, &cursor(&text, 0));
        hovers.push(start.elapsed());
        let diagnostics = editor.wait_for(&name, |_| true);
        times.push(start.elapsed());
        let says = format!("it comes to 42, not {slip}");
        let is_seen = diagnostics
            .iter()
            .any(|it| it["message"].as_str().is_some_and(|it| it.ends_with(&says)));
        ensure!(is_seen, "{name}: the slip was not reported");
        ensure!(
            !format!("{diagnostics:?}").contains("only the arithmetic"),
            "the program is stale"
        );
        memory.push(resident_mebibytes(editor.server.id()).context("Linux's /proc is needed")?);
    }
    times.sort();
    let (median, slow) = (times[keystrokes / 2], times[keystrokes * 95 / 100]);
    let hover = hovers.into_iter().max().unwrap_or_default();
    let peaks = memory.chunks(keystrokes / 4).filter_map(|it| it.iter().max()).collect_vec();
    let (early, late) = (*peaks[1], *peaks[3]);
    println!(
        "| {name} | {keystrokes} | {opening:.1?} | {median:.1?} | {slow:.1?} | {hover:.1?} | {early} MiB | {late} MiB |"
    );
    ensure!(median <= most, "a keystroke should take no more than {most:?}");
    ensure!(hover <= MOST_FOR_A_HOVER, "a hover should not wait for a check");
    ensure!(late as f64 <= MOST_GROWTH * early as f64, "the memory grows");
    Ok(())
}

fn resident_mebibytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()?.div_ceil(1024))
}

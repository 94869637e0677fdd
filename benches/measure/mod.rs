//! Measures the time and the peak memory of a command, for the benchmarks.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// How long a command took, and what it printed.
pub fn timed(command: &mut Command) -> Result<(Duration, String)> {
    let start = Instant::now();
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let time = start.elapsed();
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok((time, String::from_utf8(output.stdout)?))
}

/// The peak resident memory, if GNU time is there to measure it.
pub fn peak_mebibytes(command: &Command) -> Option<u64> {
    let mut time = Command::new("time");
    time.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    let kibibytes: u64 = String::from_utf8(time.output().ok()?.stderr).ok()?.trim().parse().ok()?;
    Some(kibibytes.div_ceil(1024))
}

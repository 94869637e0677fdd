//! Times `verify dialogue` as a whole process, beside two programs written for the one puzzle.
//!
//! Run it with `cargo bench --bench dialogue`. It fails if an answer differs or a target is missed.

mod measure;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use measure::{peak_mebibytes, timed};

const VERIFY: &str = env!("CARGO_BIN_EXE_verify");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const THREE_LOGICIANS: &str = "docs/dialogues/three-logicians.dialogue";
const MOST_MEBIBYTES: u64 = 64;

struct Race {
    title: &'static str,
    /// What Peter sees.
    sight: &'static str,
    largest: u32,
    peer: &'static str,
    runs: u32,
    /// The most time that the engine may take, as a multiple of the peer's, on two threads.
    target: f64,
}

#[rustfmt::skip]
const RACES: [Race; 3] = [
    Race { title: "N = 1000", sight: "x * y", largest: 1000, peer: "hashmap", runs: 30, target: 1.0 / 8.0 },
    Race { title: "N = 10000", sight: "x * y", largest: 10_000, peer: "tuned", runs: 15, target: 1.5 },
    Race { title: "N = 3000, wide", sight: "x * y * (x * y + 1)", largest: 3000, peer: "hashmap", runs: 5, target: 0.5 },
];

/// Dialogues whose tables would not fit in the memory whole.
const LARGE: [(&str, &str); 3] = [
    (
        "likeliest, 25 million worlds",
        "x, y in 1..5000\nA sees y - x\nA: likeliest(A, x, y) == none",
    ),
    ("the same, A seeing x * y", "x, y in 1..5000\nA sees x * y\nA: likeliest(A, x, y) == none"),
    ("x * y * 1000003, 400 million worlds", "x, y in 1..20000\nA sees x * y * 1000003\nA: I know"),
];

fn main() -> Result<()> {
    // `cargo test --all-targets` runs benchmarks too, unoptimised and without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    println!(
        "| Case | Peer | Two threads | Ratio | Target | One thread | Ratio |\n{}|",
        "|---".repeat(7)
    );
    let met = RACES.iter().map(Race::run).collect::<Result<Vec<bool>>>()?;
    println!();
    for (title, text) in LARGE {
        let mut engine = engine(text, 2)?;
        let time = timed(&mut engine)?.0;
        println!("{title}: {}", figures(time, peak_mebibytes(&engine)));
    }
    let sweep = ["dialogue", "docs/dialogues/sam-and-polly.dialogue", "--sweep", "M=60..2000"];
    let (time, stretches) = timed(Command::new(VERIFY).args(sweep))?;
    println!("\nSweeping Sam and Polly took {time:.1?}:\n{stretches}");
    ensure!(met.into_iter().all(|met| met), "a target was missed");
    Ok(())
}

impl Race {
    /// Prints a row of the table, and returns whether the targets were met.
    fn run(&self) -> Result<bool> {
        let text = std::fs::read_to_string(THREE_LOGICIANS)?;
        ensure!(
            text.contains("told x * y") && text.contains("N = 1000"),
            "the dialogue has changed"
        );
        let text = text.replace("told x * y", &format!("told {}", self.sight));
        let text = text.replace("N = 1000", &format!("N = {}", self.largest));
        let mut peer = Command::new(compile(self.peer)?);
        peer.arg(self.largest.to_string());
        let mut runners = [peer, engine(&text, 2)?, engine(&text, 1)?];

        // Taking turns gives all the same share of whatever else the machine is doing.
        let mut times = [Duration::MAX; 3];
        for _ in 0..self.runs {
            for (time, runner) in times.iter_mut().zip(&mut runners) {
                *time = timed(runner)?.0.min(*time);
            }
        }
        let peaks = runners.each_ref().map(peak_mebibytes);
        let [peer, engines @ ..] = &mut runners;
        let expected = timed(peer)?.1;
        for engine in engines {
            let counts = counts(&timed(engine.args(["--format", "json"]))?.1)?;
            ensure!(expected.starts_with(&format!("{counts:?}")), "{counts:?} is not {expected}");
        }

        let [theirs, two, one] = [0, 1, 2].map(|at| figures(times[at], peaks[at]));
        let [_, ratio, alone] = times.map(|time| time.div_duration_f64(times[0]));
        let Race { title, peer, target, .. } = self;
        println!(
            "| {title} | `{peer}.rs` {theirs} | {two} | {ratio:.3} | {target} | {one} | {alone:.3} |"
        );
        Ok(ratio <= *target && peaks[1].is_none_or(|peak| peak <= MOST_MEBIBYTES))
    }
}

fn engine(dialogue: &str, threads: u32) -> Result<Command> {
    let file = Path::new(SCRATCH).join("race.dialogue");
    std::fs::write(&file, dialogue)?;
    let mut engine = Command::new(VERIFY);
    engine.arg("dialogue").arg(file).args(["--threads", &threads.to_string()]);
    Ok(engine)
}

fn figures(time: Duration, peak: Option<u64>) -> String {
    format!("{time:.1?}{}", peak.map_or(String::new(), |peak| format!(", {peak} MiB")))
}

fn compile(peer: &str) -> Result<PathBuf> {
    let program = Path::new(SCRATCH).join(peer).with_extension(std::env::consts::EXE_EXTENSION);
    timed(
        Command::new("rustc").args(["-O", &format!("benches/peers/{peer}.rs"), "-o"]).arg(&program),
    )?;
    Ok(program)
}

fn counts(json: &str) -> Result<Vec<u64>> {
    let json: serde_json::Value = serde_json::from_str(json)?;
    let stages = [&json].into_iter().chain(json["steps"].as_array().into_iter().flatten());
    stages.map(|stage| stage["worlds"].as_u64().context("a count is missing")).collect()
}

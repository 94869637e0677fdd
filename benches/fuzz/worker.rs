//! The process that tries the cases, so that a run outlives a hang or a stack overflow.
//!
//! It is sent a line of JSON for each case. It answers with a line for each stage that it begins,
//! and then a line of JSON.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Write};
use std::panic;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::targets::Target;

/// What a case reached: that it was parsed, the rules that it met, and so on.
pub type Labels = BTreeSet<String>;

pub struct Failure {
    /// The site of the panic, or the oracle. Failures of one kind are one finding.
    pub kind: String,
    pub detail: String,
    /// Whether it ended the process.
    pub is_fatal: bool,
}

/// One case being tried.
pub struct Trial {
    /// Whether to run it in a second way too.
    pub compares: bool,
    labels: Labels,
}

pub struct Worker {
    target: &'static Target,
    patience: Duration,
    child: Child,
    lines: Receiver<String>,
}

impl Trial {
    pub fn reach(&mut self, label: impl Into<String>) {
        self.labels.insert(label.into());
    }
}

/// Says what a hang or a crash from here on is to be blamed on.
pub fn begin(stage: &str) {
    println!("{stage}");
}

/// The worker's side. The first line of an error is its kind.
pub fn serve(target: &Target) -> Result<()> {
    // The hook also sees a panic on another thread, or one that the library catches.
    static PANIC: Mutex<Option<String>> = Mutex::new(None);
    panic::set_hook(Box::new(|panic| {
        let site = panic.location().map(ToString::to_string).unwrap_or_default();
        let message = panic.payload_as_str().unwrap_or_default();
        PANIC.lock().unwrap().get_or_insert(format!("a panic at {site}\n{message}"));
    }));
    for line in io::stdin().lines() {
        let (case, compares): (String, bool) = serde_json::from_str(&line?)?;
        let outcome = panic::catch_unwind(|| {
            let mut trial = Trial { compares, labels: Labels::new() };
            (target.run)(&case, &mut trial).map(|()| trial.labels)
        });
        let reply = match outcome.ok().filter(|_| PANIC.lock().unwrap().is_none()) {
            Some(outcome) => outcome.map_err(|error| format!("{error:#}")),
            None => Err(PANIC.lock().unwrap().take().unwrap_or_default()),
        };
        println!("{}", serde_json::to_string(&reply)?);
    }
    Ok(())
}

impl Worker {
    pub fn start(target: &'static Target, patience: Duration) -> Result<Self> {
        let mut child = Command::new(std::env::current_exe()?)
            .args([target.name, "--worker"])
            // Every refusal would otherwise stop to capture a backtrace.
            .env("RUST_LIB_BACKTRACE", "0")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(child.stdout.take().context("the worker has no output")?);
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { target, patience, child, lines })
    }

    pub fn attempt(&mut self, case: &str, compares: bool) -> Result<Result<Labels, Failure>> {
        let input = self.child.stdin.as_mut().context("the worker has no input")?;
        writeln!(input, "{}", serde_json::to_string(&(case, compares))?)?;
        let (deadline, mut stage) = (Instant::now() + self.patience, "starting".to_owned());
        let (what, detail) = loop {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) if line.starts_with('{') => {
                    let reply: Result<Labels, String> = serde_json::from_str(&line)?;
                    return Ok(reply.map_err(|error| {
                        let (kind, detail) = error.split_once('\n').unwrap_or((&error, ""));
                        Failure { kind: kind.into(), detail: detail.into(), is_fatal: false }
                    }));
                }
                Ok(line) => stage = line,
                Err(RecvTimeoutError::Timeout) => {
                    break ("too slow", format!("it took more than {:?}", self.patience));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let errors = self.child.stderr.take().context("the worker has no errors")?;
                    let last_words = io::read_to_string(errors)?.replace('\n', " ");
                    break ("a crash", format!("{}; {}", self.child.wait()?, last_words.trim()));
                }
            }
        };
        *self = Self::start(self.target, self.patience)?;
        Ok(Err(Failure { kind: format!("{what} while {stage}"), detail, is_fatal: true }))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

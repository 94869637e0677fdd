//! Solves a dialogue for each value of a parameter, and finds where the solutions change.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::RwLock;
use std::thread;

use itertools::Itertools;

use super::error::{Error, Result};
use super::{Dialogue, Limits, Strategy, Table};

/// Two values with more solutions than this are not compared, and so never share a stretch.
const MOST_COMPARED: usize = 100_000;

/// Each thread holds a whole dialogue's worlds, so more would leave each too little memory.
const MOST_THREADS: usize = 4;

/// Consecutive values of a parameter that give the same solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stretch {
    /// The values, both ends included.
    pub values: RangeInclusive<i64>,
    /// Their solutions.
    pub solutions: Table,
}

impl Dialogue {
    /// The stretches into which the values of a parameter fall, in order, each with its first `most`
    /// solutions listed. `progress` is called as each value is done.
    pub fn sweep(
        &self,
        name: &str,
        values: RangeInclusive<i64>,
        most: usize,
        progress: impl FnMut(),
    ) -> Result<Vec<Stretch>> {
        self.summarise(name, values, most, progress).map(|summary| summary.stretches)
    }

    /// A sweep, with what is true of it as a whole.
    pub(crate) fn summarise(
        &self,
        name: &str,
        values: RangeInclusive<i64>,
        most: usize,
        mut progress: impl FnMut(),
    ) -> Result<Summary> {
        self.clone().set(name, 0)?;
        let threads = self.strategy.threads.min(MOST_THREADS);
        let sharing = Dialogue {
            limits: Limits {
                memory: Some(self.limits.mebibytes() / threads as u64),
                ..self.limits
            },
            strategy: Strategy { threads: self.strategy.threads / threads, ..self.strategy },
            ..self.clone()
        };
        let memory = RwLock::new(());
        let solve = |value: i64| {
            let solve = |dialogue: &Dialogue| {
                dialogue.clone().set(name, value)?.begin()?.solutions(most.max(MOST_COMPARED))
            };
            // A value that fails with its part of the memory is tried again alone, with all of it.
            let shared = (memory.read(), solve(&sharing)).1;
            shared.or_else(|_: Error| (memory.write(), solve(self)).1)
        };
        thread::scope(|scope| {
            let start = |first: usize| {
                let (sender, receiver) = std::sync::mpsc::sync_channel(1);
                let share = values.clone().skip(first).step_by(threads);
                let work = move || share.map(solve).try_for_each(|solved| sender.send(solved).ok());
                let worker = thread::Builder::new().stack_size(self.limits.stack_bytes());
                worker.spawn_scoped(scope, work).map(|_| receiver)
            };
            let workers: Vec<_> = (0..threads)
                .map(start)
                .try_collect()
                .map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
            let mut summary = Summary::default();
            for (value, worker) in values.clone().zip(workers.iter().cycle()) {
                // A worker only falls silent by panicking, which the scope passes on.
                let Ok(solved) = worker.recv() else { break };
                let solutions = solved.map_err(|error: Error| Error {
                    message: format!("with {name} = {value}, {}", error.message),
                    ..error
                })?;
                summary.add_solutions(solutions, value, most);
                progress();
            }
            summary
                .stretches
                .last_mut()
                .into_iter()
                .for_each(|it| it.solutions.rows.truncate(most));
            Ok(summary)
        })
    }
}

/// What the values of a sweep have given so far.
#[derive(Default)]
pub(crate) struct Summary {
    pub stretches: Vec<Stretch>,
    /// The solutions that every value has had.
    pub lasting: Option<Table>,
    /// Whether some value had too many solutions to compare, so that others may last too.
    pub partial: bool,
}

impl Summary {
    fn add_solutions(&mut self, solutions: Table, value: i64, most: usize) {
        let lasting = self.lasting.get_or_insert_with(|| solutions.clone());
        let rows: HashSet<_> = solutions.rows.iter().collect();
        lasting.rows.retain(|row| rows.contains(row));
        lasting.count = lasting.rows.len() as u64;
        self.partial |= !solutions.is_complete();

        // Only the last stretch is compared again, so only it keeps all its rows.
        if let Some(last) = self.stretches.last_mut() {
            if solutions.is_complete() && last.solutions == solutions {
                last.values = *last.values.start()..=value;
                return;
            }
            last.solutions.rows.truncate(most);
            last.solutions.rows.shrink_to_fit();
        }
        self.stretches.push(Stretch { values: value..=value, solutions });
    }
}

//! Spreads jobs over the cores.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

pub static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// As much as the main thread commonly has, so that a job can recurse as deep on any of them.
const STACK: usize = 8 << 20;

/// Starts a job that nobody waits for.
pub fn spawn(job: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(STACK).spawn(job).expect("a thread can be started");
}

/// The results of two jobs. The first is done on this thread.
pub fn both<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// The result of each job, in order. This thread works too, so one job starts no other.
///
/// The threads are plain ones: a pool that steals work could start a Reckoning inside a puzzle
/// that it awaits.
pub fn in_parallel<J: Sync, R: Send>(
    threads: usize,
    jobs: &[J],
    work: impl Fn(&J) -> R + Sync,
) -> Vec<R> {
    let taken = AtomicUsize::new(0);
    let worker = || {
        let numbers = std::iter::repeat_with(|| taken.fetch_add(1, Ordering::Relaxed));
        numbers.map_while(|at| Some((at, work(jobs.get(at)?)))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        // If a thread cannot be started, the others take its jobs.
        let others: Vec<_> = (1..threads.min(jobs.len()))
            .filter_map(|_| {
                thread::Builder::new().stack_size(STACK).spawn_scoped(scope, worker).ok()
            })
            .collect();
        let mut results = worker();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}

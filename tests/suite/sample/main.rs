//! The `verify` command of a small book, on which the commands are tested.

mod puzzles;

/// With `SIGNAL="2 5"`, the program sends itself signal 2 before step 5 of its writing.
#[cfg(unix)]
fn send_signal_when_due() {
    use std::sync::atomic::{AtomicI32, Ordering};
    static STEPS: AtomicI32 = AtomicI32::new(0);
    let Ok(order) = std::env::var("SIGNAL") else { return };
    let (signal, step) = order.split_once(' ').unwrap();
    if STEPS.fetch_add(1, Ordering::Relaxed) == step.parse::<i32>().unwrap() {
        signal_hook::low_level::raise(signal.parse().unwrap()).unwrap();
    }
}

fn main() -> std::process::ExitCode {
    #[cfg(unix)]
    verify::internal::BEFORE_EACH_STEP.set(send_signal_when_due).unwrap();
    verify::internal::book_main(&puzzles::book())
}

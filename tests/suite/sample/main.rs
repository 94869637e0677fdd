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

/// With `BUILT_IN=FOLDER`, it is as if `book!` had listed every file in that folder.
fn listed_files() -> Vec<(&'static str, &'static [u8])> {
    let Ok(folder) = std::env::var("BUILT_IN") else { return Vec::new() };
    let entries = walkdir::WalkDir::new(&folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(|file| {
        let name = file.path().strip_prefix(&folder).unwrap().display().to_string();
        (&*name.leak(), &*std::fs::read(file.path()).unwrap().leak())
    });
    files.collect()
}

fn main() -> std::process::ExitCode {
    #[cfg(unix)]
    verify::internal::BEFORE_EACH_STEP.set(send_signal_when_due).unwrap();
    verify::internal::book_main(&puzzles::book().with_files(listed_files().leak()))
}

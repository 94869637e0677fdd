//! Making an interrupt wait until the files are written.

use anyhow::Result;

/// A signal that asks the program to stop does so only after the work. A program calls this once.
#[cfg(unix)]
pub fn uninterrupted(work: impl FnOnce() -> Result<()>) -> Result<()> {
    use std::sync::Arc;
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::{flag, low_level};

    let (caught, is_over) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        flag::register_conditional_default(signal, Arc::clone(&is_over))?;
    }
    // Passing a limit on the size of files should be an error, and not the end of the program.
    flag::register(SIGXFSZ, Arc::default())?;
    let outcome = work();
    is_over.store(true, SeqCst);
    match caught.load(SeqCst) {
        // An error must still be shown, and it ends the program anyway.
        signal if signal == 0 || outcome.is_err() => outcome,
        signal => Ok(low_level::emulate_default_handler(signal as i32)?),
    }
}

/// Elsewhere an interrupt is as a kill, which the journal deals with.
#[cfg(not(unix))]
pub fn uninterrupted(work: impl FnOnce() -> Result<()>) -> Result<()> {
    work()
}

//! Making an interrupt, or the end of the program, wait until the files are written.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

/// No thread writes for as long as this is held.
pub fn pause() -> MutexGuard<'static, ()> {
    static WRITING: Mutex<()> = Mutex::new(());
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A signal that asks the program to stop does so only after the work.
#[cfg(unix)]
pub fn uninterrupted(work: impl FnOnce() -> Result<()>) -> Result<()> {
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};
    use std::sync::{Arc, OnceLock};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::{flag, low_level};

    static FLAGS: OnceLock<(Arc<AtomicUsize>, Arc<AtomicBool>)> = OnceLock::new();
    let (_turn, is_first) = (pause(), FLAGS.get().is_none());
    let (caught, is_over) = FLAGS.get_or_init(Default::default);
    is_over.store(false, SeqCst);
    if is_first {
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            flag::register_usize(signal, Arc::clone(caught), signal as usize)?;
            flag::register_conditional_default(signal, Arc::clone(is_over))?;
        }
        // Passing a limit on the size of files should be an error, and not the end of the program.
        flag::register(SIGXFSZ, Arc::default())?;
    }
    let outcome = work();
    is_over.store(true, SeqCst);
    match caught.swap(0, SeqCst) {
        // An error must still be shown, and it ends a command anyway.
        signal if signal == 0 || outcome.is_err() => outcome,
        signal => Ok(low_level::emulate_default_handler(signal as i32)?),
    }
}

/// Elsewhere an interrupt is as a kill, which the journal deals with.
#[cfg(not(unix))]
pub fn uninterrupted(work: impl FnOnce() -> Result<()>) -> Result<()> {
    let _turn = pause();
    work()
}

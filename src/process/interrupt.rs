//! Stops work early, on Ctrl-C or when `--watch` sees that the work is out of date.
//!
//! Both only set a flag. Long-running work polls [`check`] and returns the error [`Interrupted`],
//! so that its processes and files are cleaned up as it propagates.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static OUTDATED: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Makes Ctrl-C and similar signals set the flag instead of ending this process.
pub fn catch_signals() -> std::io::Result<()> {
    signal_hook::flag::register(SIGINT, Arc::clone(&SIGNALLED))?;
    signal_hook::flag::register(SIGTERM, Arc::clone(&SIGNALLED))?;
    #[cfg(unix)]
    if !is_under_nohup() {
        signal_hook::flag::register(libc::SIGHUP, Arc::clone(&SIGNALLED))?;
    }
    Ok(())
}

#[cfg(unix)]
fn is_under_nohup() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

pub fn was_signalled() -> bool {
    SIGNALLED.load(Relaxed)
}

/// Sets or clears a flag that stops work as a signal would.
pub fn set_outdated(outdated: bool) {
    OUTDATED.store(outdated, Relaxed);
}

pub fn check() -> Result<(), Interrupted> {
    if was_signalled() || OUTDATED.load(Relaxed) {
        Err(Interrupted)
    } else {
        Ok(())
    }
}

/// Returns whether a running command must be stopped, by its own `stop` flag or an interrupt.
pub(super) fn should_stop(stop: Option<&AtomicBool>) -> bool {
    stop.is_some_and(|stop| stop.load(Relaxed)) || check().is_err()
}

/// Returns whether `error` is an [`Interrupted`].
pub fn is_cause_of(error: &anyhow::Error) -> bool {
    error.is::<Interrupted>()
}

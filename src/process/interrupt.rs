//! Stopping early. Work ends by returning [`Interrupted`], so that everything is cleaned up.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static SIGNALLED: AtomicBool = AtomicBool::new(false);
static OUTDATED: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From now on Ctrl-C and its kin set a flag, and no longer end this process.
pub fn install() {
    #[cfg(unix)]
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        extern "C" fn note(_: libc::c_int) {
            SIGNALLED.store(true, Relaxed);
        }
        // SAFETY: the handler only stores to an atomic.
        unsafe {
            let before = libc::signal(signal, note as *const () as libc::sighandler_t);
            // `nohup` asks for a hang-up to be ignored.
            if (signal, before) == (libc::SIGHUP, libc::SIG_IGN) {
                libc::signal(signal, before);
            }
        }
    }
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(|| SIGNALLED.store(true, Relaxed));
}

pub fn signalled() -> bool {
    SIGNALLED.load(Relaxed)
}

/// Stops the work in hand as a signal would, until it is set back.
pub fn set_outdated(outdated: bool) {
    OUTDATED.store(outdated, Relaxed);
}

pub fn check() -> Result<(), Interrupted> {
    if signalled() || OUTDATED.load(Relaxed) {
        Err(Interrupted)
    } else {
        Ok(())
    }
}

//! Gives a run that was starved of CPU time a second try, with nothing of ours beside it.

use super::run::Run;
use anyhow::Result;
use std::sync::{PoisonError, RwLock};

/// Held shared by every run of a solution or helper, and exclusively by a second try.
static MACHINE: RwLock<()> = RwLock::new(());

/// Calls `work` once no second try is running.
pub fn beside_others<T>(work: impl FnOnce() -> T) -> T {
    let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// Calls `attempt`, and if that is starved, calls it again alone.
pub fn retry_if_starved(mut attempt: impl FnMut() -> Result<Run>) -> Result<Run> {
    let run = beside_others(&mut attempt)?;
    if !run.was_starved() {
        return Ok(run);
    }
    let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
    attempt()
}

//! Does numbered jobs on several threads, and hands back their results in order.

use super::Runner;
use anyhow::Result;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

/// No job starts after an error, or after a result for which `is_last` holds. The jobs that had
/// started are still finished and consumed, and then the earliest error is returned.
pub fn run_in_order<T: Send>(
    count: usize,
    threads: usize,
    work: impl Fn(&mut Runner, usize) -> Result<T> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
    mut consume: impl FnMut(usize, T) -> Result<()>,
) -> Result<()> {
    let next = AtomicUsize::new(0);
    let close = || next.fetch_max(count, Relaxed);
    let (sender, receiver) = mpsc::sync_channel(64);
    std::thread::scope(|scope| {
        for _ in 0..threads.min(count) {
            let (sender, next, work, is_last) = (sender.clone(), &next, &work, &is_last);
            scope.spawn(move || {
                let mut runner = Runner::default();
                for index in std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                    .take_while(|&index| index < count)
                {
                    let result = work(&mut runner, index);
                    if result.as_ref().map_or(true, is_last) {
                        close();
                    }
                    let _ = sender.send((index, result));
                }
            });
        }
        drop(sender);

        let (mut waiting, mut due, mut status) = (BTreeMap::new(), 0, Ok(()));
        // A short nap lets quick results gather, so that a worker need not wake us for each.
        let next = || {
            receiver.try_recv().ok().or_else(|| {
                std::thread::sleep(std::time::Duration::from_millis(2));
                receiver.recv().ok()
            })
        };
        for (index, result) in std::iter::from_fn(next) {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&due) {
                status = status.and(result.and_then(|value| consume(due, value)));
                if status.is_err() {
                    close();
                }
                due += 1;
            }
        }
        status
    })
}

//! Makes a failing input as small as it can, keeping it legal and keeping its verdict.

use super::draw::Aim;
use super::edits::{edits, weight};
use super::hunt::round_seed;
use super::repair::{self, Cut};
use super::{Failure, Hunt, Rig};
use crate::cases::Input;
use crate::declaration::Sample;
use crate::process::Runner;
use anyhow::Result;
use std::collections::HashSet;
use std::iter::successors;
use std::time::{Duration, Instant};

const TIME_ALLOWED: Duration = Duration::from_secs(15);

struct Shrinker<'a> {
    rig: &'a Rig,
    best: &'a mut Failure,
    runner: Runner,
    deadline: Instant,
    progress: &'a dyn Fn(&Failure),
}

impl Rig {
    /// The hunt's failure is always the best so far, even if this is interrupted.
    pub fn shrink(&self, hunt: &mut Hunt, progress: &dyn Fn(&Failure)) -> Result<()> {
        let Some(best) = &mut hunt.failure else {
            return Ok(());
        };
        let mut shrinker = Shrinker {
            rig: self,
            best,
            runner: Runner::default(),
            deadline: Instant::now() + TIME_ALLOWED,
            progress,
        };
        shrinker.edit()?;
        // Edits can get stuck on a failure that needs its size, where another one would not.
        if shrinker.search(hunt.seed, hunt.size)? {
            shrinker.edit()?;
        }
        Ok(())
    }
}

impl Shrinker<'_> {
    fn is_over(&self) -> bool {
        Instant::now() > self.deadline
    }

    /// Takes the first candidate that still fails, and returns its index.
    fn adopt(&mut self, candidates: &[Input]) -> Result<Option<usize>> {
        let deadline = self.deadline;
        let screening = self.rig.screen(
            &mut self.runner,
            candidates,
            Some(self.best.judgement.verdict),
            &|| Instant::now() > deadline,
        )?;
        let Some((index, failure)) = screening.failure else {
            return Ok(None);
        };
        *self.best = failure;
        (self.progress)(self.best);
        Ok(Some(index))
    }

    fn batch_size(&self) -> usize {
        let most = if self.rig.judge.program.takes_batches() {
            128
        } else {
            8
        };
        (500_000 / self.best.input.to_bytes().len().max(1)).clamp(1, most)
    }

    /// The best input as a sample, if it is one that the declaration could have drawn.
    fn sample(&self) -> Option<Sample> {
        let declaration = self.rig.declaration.as_ref()?;
        let sample = declaration.unspell(
            &declaration
                .values(&self.best.input, self.rig.signature())
                .ok()?,
        )?;
        repair::sample(declaration, sample.clone(), Cut::default())
            .filter(|repaired| *repaired == sample)
    }

    /// Tries fresh inputs from the smallest size up, and says whether one was better.
    fn search(&mut self, seed: u64, found_at: u64) -> Result<bool> {
        // Where edits will follow, the digits of a number do not matter yet.
        let counts_digits = self.sample().is_none();
        let bulk = |input: &Input| {
            let bytes = input.to_bytes();
            (
                bytes
                    .iter()
                    .filter(|byte| !b"-0123456789".contains(byte))
                    .count(),
                if counts_digits { bytes.len() } else { 0 },
            )
        };
        let tries = if self.rig.judge.program.takes_batches() && self.rig.generator.is_none() {
            1024
        } else {
            64
        };
        let mut improved = false;
        for size in successors(Some(1), |size| Some(size + 1 + size / 4))
            .take_while(|&size| size <= found_at)
        {
            let (limit, mut candidates) = (bulk(&self.best.input), Vec::new());
            for attempt in (0..tries).take_while(|_| Instant::now() < self.deadline) {
                let made = self.rig.make(
                    &mut self.runner,
                    round_seed(!seed, size * tries + attempt),
                    Aim::Awkward { size, full: false },
                )?;
                candidates.extend(made.filter(|input| bulk(input) < limit));
            }
            candidates.sort_by_cached_key(bulk);
            candidates.dedup();
            if self.adopt(&candidates)?.is_some() {
                improved = true;
                break;
            }
        }
        Ok(improved)
    }

    /// Goes round the list of edits until none helps.
    fn edit(&mut self) -> Result<()> {
        let (Some(declaration), Some(mut sample)) = (&self.rig.declaration, self.sample()) else {
            return Ok(());
        };
        let mut tried = HashSet::new();
        let (mut next, mut helped) = (0, false);
        let mut list = edits(declaration, &sample);
        while !self.is_over() {
            if next >= list.len() {
                if !std::mem::take(&mut helped) {
                    break;
                }
                next = 0;
            }
            let (limit, count) = (weight(&sample), self.batch_size());
            let (mut origins, mut inputs) = (Vec::new(), Vec::new());
            while next < list.len() && inputs.len() < count && !self.is_over() {
                if let Some(candidate) = list[next]
                    .apply(declaration, &sample)
                    .filter(|candidate| weight(candidate) < limit)
                {
                    let input =
                        declaration.input(declaration.spell(&candidate), self.rig.signature())?;
                    if tried.insert(xxhash_rust::xxh3::xxh3_64(&input.to_bytes())) {
                        origins.push((next, candidate));
                        inputs.push(input);
                    }
                }
                next += 1;
            }
            if let Some(index) = self.adopt(&inputs)? {
                for unseen in &inputs[index + 1..] {
                    tried.remove(&xxhash_rust::xxh3::xxh3_64(&unseen.to_bytes()));
                }
                let (position, smaller) = origins.swap_remove(index);
                // A cut makes room for other cuts, which gain more than any later edit.
                next = if weight(&smaller).0 < limit.0 {
                    0
                } else {
                    position
                };
                (sample, helped) = (smaller, true);
                list = edits(declaration, &sample);
            }
        }
        Ok(())
    }
}

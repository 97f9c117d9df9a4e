//! Makes a failing input as small as it can, keeping it legal and keeping its verdict.

use super::draw::Aim;
use super::hunt::round_seed;
use super::repair::{self, Cut};
use super::{Failure, Hunt, Rig};
use crate::cases::Input;
use crate::declaration::{Declaration, Domain, Sample};
use crate::process::Runner;
use crate::value::Value;
use anyhow::Result;
use std::collections::{BTreeSet, HashSet};
use std::iter::successors;
use std::time::{Duration, Instant};

const TIME_ALLOWED: Duration = Duration::from_secs(15);
/// How many ways are tried to cut the lists that share a size, each in a place of its own.
const SCATTERED_CUTS: u64 = 200;

/// The way to a value: its entry, then indices.
type Path = Vec<usize>;

#[derive(Clone)]
enum Edit {
    Set(Path, i128, Cut),
    Remove(Path, std::ops::Range<usize>),
    /// Everywhere at once, since a failure may need two values to stay equal.
    Replace(i128, i128),
}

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
        let Some(best) = &mut hunt.failure else { return Ok(()) };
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
        let Some((index, failure)) = screening.failure else { return Ok(None) };
        *self.best = failure;
        (self.progress)(self.best);
        Ok(Some(index))
    }

    fn batch_size(&self) -> usize {
        let most = if self.rig.judge.program.takes_batches() { 128 } else { 8 };
        (500_000 / self.best.input.to_bytes().len().max(1)).clamp(1, most)
    }

    /// The best input as a sample, if it is one that the declaration could have drawn.
    fn sample(&self) -> Option<Sample> {
        let declaration = self.rig.declaration.as_ref()?;
        let sample = declaration
            .unspell(&declaration.values(&self.best.input, self.rig.signature()).ok()?)?;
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
                bytes.iter().filter(|byte| !b"-0123456789".contains(byte)).count(),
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
                next = if weight(&smaller).0 < limit.0 { 0 } else { position };
                (sample, helped) = (smaller, true);
                list = edits(declaration, &sample);
            }
        }
        Ok(())
    }
}

/// Fewer values first, then values nearer to zero, with a positive one before its negative.
fn weight(sample: &[Value]) -> (usize, Vec<u128>) {
    fn add(value: &Value, total: &mut (usize, Vec<u128>)) {
        total.0 += 1;
        match value {
            Value::List(items) => items.iter().for_each(|item| add(item, total)),
            scalar => total.1.extend(
                scalar.as_int().map(|number| 2 * number.unsigned_abs() + u128::from(number < 0)),
            ),
        }
    }
    let mut total = (0, Vec::new());
    sample.iter().for_each(|value| add(value, &mut total));
    total
}

/// Past this many edits of scalars, a sample is left to the cuts.
const EDIT_LIMIT: usize = 100_000;

#[derive(Default)]
struct Edits {
    cuts: Vec<Edit>,
    scalars: Vec<Edit>,
    values: BTreeSet<(i128, i128)>,
    numbers: Vec<i128>,
}

/// Every edit worth trying, the boldest first.
fn edits(declaration: &Declaration, sample: &[Value]) -> Vec<Edit> {
    let mut edits = Edits::default();
    for (index, (entry, value)) in declaration.entries.iter().zip(sample).enumerate() {
        match (&entry.domain, value) {
            (Domain::Scalar(range, _), &Value::Int(size)) if entry.is_size => {
                let least = range.ends(&edits.numbers).map_or(size, |(least, _)| least);
                for step in halves(size - least) {
                    let places = (size / step).clamp(1, 64);
                    let shared =
                        (0..=places).rev().map(|place| Cut::at(place as f64 / places as f64));
                    let scattered =
                        (0..if step == 1 { SCATTERED_CUTS } else { 8 }).map(Cut::scattered);
                    edits.cuts.extend(
                        shared.chain(scattered).map(|cut| Edit::Set(vec![index], size - step, cut)),
                    );
                }
            }
            (domain, _) => edits.visit(domain, value, &mut vec![index]),
        }
        edits.numbers.push(entry.domain.number(value));
    }
    let together = edits.values.iter().flat_map(|&(number, goal)| {
        toward(number, goal).map(move |simpler| Edit::Replace(number, simpler))
    });
    edits.cuts.into_iter().chain(together).chain(edits.scalars).collect()
}

impl Edits {
    fn visit(&mut self, domain: &Domain, value: &Value, path: &mut Path) {
        if self.scalars.len() + self.cuts.len() > EDIT_LIMIT {
            return;
        }
        if let (Domain::Scalar(range, _), &Value::Int(number)) = (domain, value) {
            let goal = range.ends(&self.numbers).map_or(number, |(low, high)| 0.clamp(low, high));
            self.values.insert((number, goal));
            self.scalars.extend(
                toward(number, goal)
                    .map(|simpler| Edit::Set(path.clone(), simpler, Cut::default())),
            );
        }
        let items = value.as_list().unwrap_or_default();
        if domain.length().is_some_and(|length| length.exact().is_none()) {
            for step in halves(items.len() as i128)
                .map(|step| step as usize)
                .filter(|step| items.len() / step < 10_000)
            {
                let starts = (0..items.len()).step_by(step);
                self.cuts.extend(
                    starts.map(|start| {
                        Edit::Remove(path.clone(), start..items.len().min(start + step))
                    }),
                );
            }
        }
        for (index, item) in items.iter().enumerate() {
            path.push(index);
            match domain {
                Domain::List(list) => self.visit(&list.item, item, path),
                Domain::Tuple(fields) => self.visit(&fields[index], item, path),
                _ => {}
            }
            path.pop();
        }
    }
}

/// `whole`, half of it, and so on down to 1.
fn halves(whole: i128) -> impl Iterator<Item = i128> {
    successors(Some(whole), |step| Some(step / 2)).take_while(|&step| step != 0)
}

/// The goal, round numbers and the positive twin, then ever smaller steps from `number`.
fn toward(number: i128, goal: i128) -> impl Iterator<Item = i128> {
    let powers = successors(Some(1_i128), |power| power.checked_mul(10))
        .take_while(move |&power| power <= number.abs());
    let round = powers.map(move |power| power * number.signum());
    [goal]
        .into_iter()
        .chain(round)
        .chain([number.abs()])
        .chain(halves(number - goal).skip(1).map(move |step| number - step))
        .filter(move |&other| other != number)
}

impl Edit {
    fn apply(&self, declaration: &Declaration, sample: &[Value]) -> Option<Sample> {
        fn at<'a>(value: &'a mut Value, path: &[usize]) -> Option<&'a mut Value> {
            path.iter().try_fold(value, |value, &index| {
                if let Value::List(items) = value { items.get_mut(index) } else { None }
            })
        }
        fn replace(value: &mut Value, from: i128, to: i128) {
            match value {
                Value::List(items) => items.iter_mut().for_each(|item| replace(item, from, to)),
                _ if *value == Value::Int(from) => *value = Value::Int(to),
                _ => {}
            }
        }
        let (mut edited, mut cut) = (sample.to_vec(), Cut::default());
        match self {
            Edit::Set(path, number, how) => {
                (*at(&mut edited[path[0]], &path[1..])?, cut) = (Value::Int(*number), how.clone())
            }
            Edit::Remove(path, range) => {
                let Value::List(items) = at(&mut edited[path[0]], &path[1..])? else { return None };
                if matches!(declaration.entries[path[0]].domain, Domain::Tree(_)) {
                    *items = repair::contracted(items, range.clone())?;
                } else {
                    items.drain(range.clone());
                }
            }
            Edit::Replace(from, to) => {
                let values =
                    edited.iter_mut().zip(&declaration.entries).filter(|(_, entry)| !entry.is_size);
                values.for_each(|(value, _)| replace(value, *from, *to));
            }
        }
        repair::sample(declaration, edited, cut)
    }
}

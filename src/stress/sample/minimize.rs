//! Edits a failing *sample*, an input encoded as integers and lists, until no edit gives a smaller
//! one that still fails.
//!
//! The edits are tried in order, several at a time. When one is kept, the list is made anew for the
//! smaller sample. The search ends after a whole pass through the list in which none was kept.

use super::edits::{Edit, possible_edits};
use crate::declaration::{Declaration, Sample};
use crate::value::{Value, write_json};
use anyhow::Result;
use std::collections::HashSet;

/// Says which samples still fail.
pub trait FailureTest {
    fn is_out_of_time(&self) -> bool;

    /// Says how many candidates are worth testing in one go.
    fn candidates_at_a_time(&self) -> usize;

    /// Returns the index of the first candidate that fails, which becomes the smallest so far.
    fn first_failing(
        &mut self,
        declaration: &Declaration,
        candidates: &[Sample],
    ) -> Result<Option<usize>>;
}

/// Returns the smallest failing sample that it reached. `start` must fail.
pub fn minimize(
    declaration: &Declaration,
    start: Sample,
    test: &mut impl FailureTest,
) -> Result<Sample> {
    let mut minimizer = Minimizer {
        declaration,
        edits: possible_edits(declaration, &start),
        next_edit: 0,
        complexity: Complexity::of(&start),
        smallest: start,
        tried: HashSet::new(),
    };
    while minimizer.pass(test)? {}
    Ok(minimizer.smallest)
}

/// A sample is smaller if it has fewer values, or failing that, if they are nearer to zero.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Complexity {
    value_count: usize,
    /// Each number's distance from zero comes with whether it is negative, so 1 is before -1.
    numbers: Vec<(u128, bool)>,
}

impl Complexity {
    fn of(sample: &[Value]) -> Complexity {
        let mut complexity = Complexity::default();
        complexity.add(sample);
        complexity
    }

    fn add(&mut self, values: &[Value]) {
        self.value_count += values.len();
        for value in values {
            match value {
                Value::List(items) => self.add(items),
                Value::Int(number) => self.numbers.push((number.unsigned_abs(), *number < 0)),
                _ => {}
            }
        }
    }
}

struct Minimizer<'a> {
    declaration: &'a Declaration,
    smallest: Sample,
    complexity: Complexity,
    edits: Vec<Edit>,
    next_edit: usize,
    /// This has a hash of each sample that was tested, since different edits often agree.
    tried: HashSet<u64>,
}

/// Samples to test, each with the index of the edit that made it.
#[derive(Default)]
struct Candidates {
    samples: Vec<Sample>,
    edit_indices: Vec<usize>,
}

impl Minimizer<'_> {
    /// Goes through the edits once, and says whether any was kept.
    fn pass(&mut self, test: &mut impl FailureTest) -> Result<bool> {
        let mut has_improved = false;
        self.next_edit = 0;
        while self.next_edit < self.edits.len() && !test.is_out_of_time() {
            let mut candidates = self.next_candidates(test);
            if let Some(index) = test.first_failing(self.declaration, &candidates.samples)? {
                for untested in &candidates.samples[index + 1..] {
                    self.tried.remove(&hash(untested));
                }
                self.keep(
                    candidates.samples.swap_remove(index),
                    candidates.edit_indices[index],
                );
                has_improved = true;
            }
        }
        Ok(has_improved)
    }

    fn next_candidates(&mut self, test: &impl FailureTest) -> Candidates {
        let wanted = test.candidates_at_a_time();
        let mut candidates = Candidates::default();
        while self.next_edit < self.edits.len()
            && candidates.samples.len() < wanted
            && !test.is_out_of_time()
        {
            if let Some(sample) = self.edits[self.next_edit].apply(self.declaration, &self.smallest)
                && Complexity::of(&sample) < self.complexity
                && self.tried.insert(hash(&sample))
            {
                candidates.samples.push(sample);
                candidates.edit_indices.push(self.next_edit);
            }
            self.next_edit += 1;
        }
        candidates
    }

    fn keep(&mut self, sample: Sample, edit_index: usize) {
        let complexity = Complexity::of(&sample);
        // One removal makes room for others, which gain more than any later edit.
        let has_lost_values = complexity.value_count < self.complexity.value_count;
        self.next_edit = if has_lost_values { 0 } else { edit_index };
        self.edits = possible_edits(self.declaration, &sample);
        self.complexity = complexity;
        self.smallest = sample;
    }
}

fn hash(sample: &Sample) -> u64 {
    let mut json = Vec::new();
    write_json(sample, &mut json);
    xxhash_rust::xxh3::xxh3_64(&json)
}

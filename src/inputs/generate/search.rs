//! Local search: moves from an input to a better neighbour, until there is none.
//!
//! A [`Goal`] says what is better: a smaller input that still fails, or a slower one. The
//! neighbours are tried in order, several at a time. When one is kept, the list is rebuilt from it.
//! The search ends after a whole pass through the list in which none was kept.

use super::{Edit, InputValues};
use crate::inputs::Declaration;
use crate::value::{Value, write_json};
use anyhow::Result;
use std::collections::HashSet;

/// Factor by which floats are scaled before they are compared as integers.
const FLOAT_RESOLUTION: f64 = 1e12;

pub trait Goal {
    /// Lists the edits that lead to an input's neighbours.
    fn neighbours<'a>(
        &mut self,
        declaration: &'a Declaration,
        input: &InputValues,
    ) -> Vec<Edit<'a>>;

    /// Returns whether a neighbour could be better than the best so far, without running anything.
    fn is_promising(&self, candidate: Complexity, best: Complexity) -> bool;

    /// Returns how many candidates are worth testing in one go.
    fn candidates_at_a_time(&self) -> usize;

    /// Returns the index of the first candidate that is better, which becomes the best so far.
    fn first_better(
        &mut self,
        declaration: &Declaration,
        candidates: &[InputValues],
    ) -> Result<Option<usize>>;

    fn is_over(&self) -> bool;
}

/// Returns the best input that it reached.
pub fn search(
    declaration: &Declaration,
    start: InputValues,
    goal: &mut impl Goal,
) -> Result<InputValues> {
    let mut searcher = Searcher {
        declaration,
        edits: goal.neighbours(declaration, &start),
        next_edit: 0,
        complexity: Complexity::of(&start),
        best: start,
        tried: HashSet::new(),
    };
    while searcher.pass(goal)? {}
    Ok(searcher.best)
}

/// Sort key: an input is smaller if it has fewer values, or else if they are nearer to zero.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    /// Number of values, counting each character of a string as one.
    pub value_count: usize,
    /// Sum of the numbers' absolute values and of the characters' code points.
    pub magnitude: u128,
    negatives: usize,
}

impl Complexity {
    pub fn of(values: &[Value]) -> Complexity {
        let mut complexity = Complexity::default();
        complexity.add(values);
        complexity
    }

    fn add(&mut self, values: &[Value]) {
        self.value_count += values.len();
        for value in values {
            match value {
                Value::List(items) => self.add(items),
                Value::Int(number) => self.add_number(*number),
                Value::Float(number) => self.add_number((number * FLOAT_RESOLUTION) as i128),
                Value::Bool(truth) => self.add_number((*truth).into()),
                Value::Str(text) => {
                    for ch in text.chars() {
                        self.value_count += 1;
                        self.add_number(u32::from(ch).into());
                    }
                }
                _ => {}
            }
        }
    }

    fn add_number(&mut self, number: i128) {
        self.magnitude = self.magnitude.saturating_add(number.unsigned_abs());
        self.negatives += usize::from(number < 0);
    }
}

struct Searcher<'a> {
    declaration: &'a Declaration,
    best: InputValues,
    complexity: Complexity,
    edits: Vec<Edit<'a>>,
    next_edit: usize,
    /// Hashes of the inputs tested so far, since different edits often give the same one.
    tried: HashSet<u64>,
}

/// Inputs to test, each with the index of the edit that made it.
#[derive(Default)]
struct Candidates {
    inputs: Vec<InputValues>,
    edit_indices: Vec<usize>,
}

impl Searcher<'_> {
    /// Goes through the edits once, and returns whether any was kept.
    fn pass(&mut self, goal: &mut impl Goal) -> Result<bool> {
        let mut has_improved = false;
        self.next_edit = 0;
        while self.next_edit < self.edits.len() && !goal.is_over() {
            let mut candidates = self.next_candidates(goal);
            if let Some(index) = goal.first_better(self.declaration, &candidates.inputs)? {
                for untested in &candidates.inputs[index + 1..] {
                    self.tried.remove(&hash(untested));
                }
                let input = candidates.inputs.swap_remove(index);
                self.keep(input, candidates.edit_indices[index], goal);
                has_improved = true;
            }
        }
        Ok(has_improved)
    }

    fn next_candidates(&mut self, goal: &impl Goal) -> Candidates {
        let wanted = goal.candidates_at_a_time();
        let mut candidates = Candidates::default();
        while self.next_edit < self.edits.len()
            && candidates.inputs.len() < wanted
            && !goal.is_over()
        {
            if let Some(input) = self.edits[self.next_edit].apply(self.declaration, &self.best)
                && goal.is_promising(Complexity::of(&input), self.complexity)
                && self.tried.insert(hash(&input))
            {
                candidates.inputs.push(input);
                candidates.edit_indices.push(self.next_edit);
            }
            self.next_edit += 1;
        }
        candidates
    }

    fn keep(&mut self, input: InputValues, edit_index: usize, goal: &mut impl Goal) {
        let complexity = Complexity::of(&input);
        // One removal makes room for others, which gain more than any later edit.
        let has_lost_values = complexity.value_count < self.complexity.value_count;
        self.next_edit = if has_lost_values { 0 } else { edit_index };
        self.edits = goal.neighbours(self.declaration, &input);
        self.complexity = complexity;
        self.best = input;
    }
}

fn hash(input: &InputValues) -> u64 {
    let mut json = Vec::new();
    write_json(input, &mut json);
    xxhash_rust::xxh3::xxh3_64(&json)
}

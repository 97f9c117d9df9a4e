//! The *declaration*: the `[input]` table of `problem.toml`, which says what inputs are legal.
//!
//! Each line of it, such as `nums = "[1..=9; n]"`, is an *entry*: a name and a *form*. A form's
//! bounds may use the entries above it. An entry that is no parameter of the function, such as a
//! length `n`, is an *auxiliary* one.
//!
//! A *sample* is one input in the shape that is easiest to draw and shrink: every scalar is an
//! integer within its bounds, and every string is a list. Decoding a sample gives the values that
//! the solution sees.

mod auxiliary;
mod bounds;
mod form;
mod input_format;
mod parse;
mod stdin_form;

pub use bounds::{Bounds, Expression, Interval};
pub use form::{Form, ListForm, ScalarKind};
pub use input_format::InputFormat;
pub use parse::WrittenEntry;

use crate::cases::{self, Input};
use crate::value::{Signature, Value};
use anyhow::{Context, Result, bail};

/// A sample has one value for each entry.
pub type Sample = Vec<Value>;

#[derive(Debug)]
pub struct Declaration {
    pub entries: Vec<Entry>,
    /// These are the indices of the entries on each line of a program's input.
    pub lines: Vec<Vec<usize>>,
}

#[derive(Debug)]
pub struct Entry {
    pub name: String,
    pub form: Form,
    /// If the entry is an integer, these are the least and the greatest that it can be.
    pub extent: Option<Interval>,
    /// The length of a later entry depends on this one.
    pub is_size: bool,
}

/// Who an input is written for.
#[derive(Clone, Copy)]
pub enum Recipient<'a> {
    Program,
    Function(&'a Signature),
}

impl Declaration {
    pub fn has_lengths(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| !entry.form.all_lengths().is_empty())
    }

    /// Returns the range of the input's *size*. That is the length that can grow the most, or where
    /// there are no lists, the integer that can. If nothing can grow, there is none.
    pub fn size_range(&self) -> Option<std::ops::RangeInclusive<u64>> {
        let mut candidates = Vec::new();
        let integers_are_sizes = !self.has_lengths();
        for entry in &self.entries {
            if entry.is_size || integers_are_sizes {
                candidates.extend(entry.extent);
            }
        }
        for length in self
            .entries
            .iter()
            .flat_map(|entry| entry.form.all_lengths())
        {
            if length.exact().is_none() {
                candidates.extend(length.extent(&self.entries));
            }
        }
        candidates.retain(|size| size.least < size.most && size.most > 0);
        let largest = candidates.into_iter().max_by_key(|size| size.most)?;
        let least = u64::try_from(largest.least.max(1)).ok()?;
        Some(least..=u64::try_from(largest.most).unwrap_or(u64::MAX))
    }

    /// Returns the index of the entry for each parameter. An optional parameter may have none.
    pub fn entries_for(&self, signature: &Signature) -> Result<Vec<usize>> {
        let names: Vec<&str> = self
            .entries
            .iter()
            .map(|entry| entry.name.as_str())
            .collect();
        let mut indices = Vec::new();
        for parameter in &signature.parameters {
            match cases::position_by_name(&parameter.name, &names) {
                Some(index) => indices.push(index),
                None if parameter.optional => {}
                None => bail!(
                    "[input] has no entry for `{}` of {signature}",
                    parameter.name
                ),
            }
        }
        Ok(indices)
    }

    /// Turns a sample into the values of the entries.
    pub fn decode(&self, sample: &[Value]) -> Vec<Value> {
        let pairs = self.entries.iter().zip(sample);
        pairs
            .map(|(entry, encoded)| entry.form.decode(encoded))
            .collect()
    }

    /// Turns the values of the entries into a sample, which may still be out of bounds.
    pub fn encode(&self, values: &[Value]) -> Option<Sample> {
        let pairs = self.entries.iter().zip(values);
        pairs
            .map(|(entry, value)| entry.form.encode(value))
            .collect()
    }

    /// Makes an input from the values of the entries.
    pub fn write_input(&self, mut values: Vec<Value>, recipient: Recipient) -> Result<Input> {
        let Recipient::Function(signature) = recipient else {
            return Ok(Input::Text(stdin_form::write(self, &values).into_bytes()));
        };
        let mut arguments = Vec::new();
        for index in self.entries_for(signature)? {
            arguments.push(std::mem::replace(&mut values[index], Value::Null));
        }
        let arguments = cases::bind_in_order(arguments, signature)
            .with_context(|| format!("[input] does not fit {signature}"))?;
        Ok(Input::Arguments(arguments))
    }

    /// Finds the values of the entries in an input. It must have the declared shape, but it need
    /// not be within the bounds.
    pub fn read_input(&self, input: &Input, recipient: Recipient) -> Result<Vec<Value>> {
        let given = match (input, recipient) {
            (Input::Arguments(arguments), Recipient::Function(signature)) => {
                let mut given = vec![None; self.entries.len()];
                for (index, argument) in self.entries_for(signature)?.into_iter().zip(arguments) {
                    given[index] = Some(argument.clone());
                }
                Some(given)
            }
            _ => stdin_form::read(self, &String::from_utf8_lossy(&input.to_bytes())),
        };
        given
            .and_then(|given| auxiliary::fill_in(&self.entries, given))
            .context("the input does not have the shape that [input] declares")
    }

    /// Rewrites an input that was meant for one recipient, so that another can take it.
    pub fn convert_input(&self, input: &Input, from: Recipient, to: Recipient) -> Result<Input> {
        self.write_input(self.read_input(input, from)?, to)
    }
}

//! The `[input]` declaration: which inputs are legal.
//!
//! Drawing and shrinking work on a *sample*, where every scalar is an integer in a range and every
//! string a list. Spelling turns that into the values that the solution sees.

mod expression;
mod parse;
mod parse_bounds;
mod spelling;
pub mod stdin_form;

pub use expression::{Expression, Range};

use crate::cases::{self, Input};
use crate::value::{Argument, Signature, Value};
use anyhow::{Context, Result};

/// One value for each entry.
pub type Sample = Vec<Value>;

#[derive(Debug)]
pub struct Declaration {
    pub entries: Vec<Entry>,
    /// The entries on each line of the stdin form.
    pub lines: Vec<Vec<usize>>,
}

#[derive(Debug)]
pub struct Entry {
    pub name: String,
    pub domain: Domain,
    /// Its least and greatest value, if it is an integer.
    pub extent: Option<(i128, i128)>,
    /// It sets the length of a later entry.
    pub is_size: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    Scalar(Range, Spelling),
    List(Box<List>),
    Tuple(Vec<Domain>),
    Permutation(Range),
    /// The range counts vertices.
    Tree(Range),
}

#[derive(Clone, Debug, PartialEq)]
pub struct List {
    pub item: Domain,
    pub length: Range,
    pub is_string: bool,
    pub sorted: bool,
    pub distinct: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Spelling {
    Integer,
    /// In steps of one over this power of ten.
    Decimal(i128),
    Character,
    /// An index into these.
    Choice(Vec<Value>),
}

impl Domain {
    pub fn length(&self) -> Option<&Range> {
        match self {
            Domain::List(list) => Some(&list.length),
            Domain::Permutation(length) | Domain::Tree(length) => Some(length),
            Domain::Scalar(..) | Domain::Tuple(_) => None,
        }
    }

    /// Its own length, and those inside it.
    fn lengths(&self) -> Vec<&Range> {
        let inner = match self {
            Domain::List(list) => list.item.lengths(),
            Domain::Tuple(fields) => fields.iter().flat_map(Domain::lengths).collect(),
            _ => Vec::new(),
        };
        self.length().into_iter().chain(inner).collect()
    }

    /// It is one word in the stdin form.
    pub fn is_word(&self) -> bool {
        matches!(self, Domain::Scalar(..)) || matches!(self, Domain::List(list) if list.is_string)
    }

    /// The integer that later entries see under this entry's name.
    pub fn number(&self, sample: &Value) -> i128 {
        match (self, sample) {
            (Domain::Scalar(..), Value::Int(_)) => self.spell(sample).as_int().unwrap_or(0),
            _ => 0,
        }
    }
}

impl Declaration {
    pub fn has_lengths(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| !entry.domain.lengths().is_empty())
    }

    /// The extent of the length that can grow the most, or with no lists, of such an integer.
    pub fn sizes(&self) -> Option<(u64, u64)> {
        let lengths = self.entries.iter().flat_map(|entry| entry.domain.lengths());
        let free = lengths
            .filter(|length| length.exact().is_none())
            .filter_map(|length| length.extent(&self.entries));
        let has_lengths = self.has_lengths();
        let named = self
            .entries
            .iter()
            .filter(|entry| entry.is_size || !has_lengths)
            .filter_map(|entry| entry.extent);
        let (least, most) = named
            .chain(free)
            .filter(|(least, most)| least < most && *most > 0)
            .max_by_key(|(_, most)| *most)?;
        Some((
            u64::try_from(least.max(1)).ok()?,
            u64::try_from(most).unwrap_or(u64::MAX),
        ))
    }

    /// The entry for each parameter.
    pub fn entries_for(&self, signature: &Signature) -> Result<Vec<usize>> {
        let names = || self.entries.iter().map(|entry| &*entry.name);
        let entry = |name: &str| {
            cases::position_among(name, names())
                .with_context(|| format!("[input] has no entry for `{name}` of {signature}"))
        };
        signature
            .parameters
            .iter()
            .filter(|parameter| !parameter.optional || entry(&parameter.name).is_ok())
            .map(|parameter| entry(&parameter.name))
            .collect()
    }

    /// The entries' values as a function's arguments, or with no signature, in the stdin form.
    pub fn input(&self, mut values: Vec<Value>, signature: Option<&Signature>) -> Result<Input> {
        let Some(signature) = signature else {
            return Ok(Input::Text(self.write_text(&values).into_bytes()));
        };
        let item = |entry: usize| Argument {
            name: None,
            value: std::mem::replace(&mut values[entry], Value::Null),
        };
        let items = self.entries_for(signature)?.into_iter().map(item).collect();
        cases::bind(items, signature)
            .map(Input::Arguments)
            .with_context(|| format!("[input] does not fit {signature}"))
    }

    /// The reverse of [`Declaration::input`]. The shape must be as declared; the bounds need not.
    pub fn values(&self, input: &Input, signature: Option<&Signature>) -> Result<Vec<Value>> {
        match (input, signature) {
            (Input::Arguments(arguments), Some(signature)) => {
                let mut known = vec![None; self.entries.len()];
                for (entry, argument) in self.entries_for(signature)?.into_iter().zip(arguments) {
                    known[entry] = Some(argument.clone());
                }
                self.with_helpers(known)
            }
            _ => self.read_text(&String::from_utf8_lossy(&input.to_bytes())),
        }
        .context("the input does not have the shape that [input] declares")
    }
}

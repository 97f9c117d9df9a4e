//! Reads a *declaration*, the `[input]` table of `problem.toml`, from its text.
//!
//! Each entry's form is parsed by recursive descent: `forms` reads its shape, and `bounds` the
//! arithmetic in it. An error shows the entry, with a mark under the place.

mod bounds;
mod forms;
mod parser;
#[cfg(test)]
mod tests;

use super::{Declaration, Entry, Form, Interval, ScalarKind};
use crate::text::suggestion;
use crate::value::Value;
use anyhow::{Context, Result, bail, ensure};
use parser::Parser;

/// One input may hold this many scalars.
const SIZE_LIMIT: i128 = 10_000_000;

/// An entry as it stands in `problem.toml`.
#[derive(Clone, Debug)]
pub struct WrittenEntry {
    /// This says where it stands, for messages.
    pub place: String,
    pub name: String,
    pub form: String,
}

impl Declaration {
    /// Parses the entries in order. `stdin_lines` has the names on each line of a program's input.
    /// Without it, every entry has a line to itself.
    pub fn parse(written: &[WrittenEntry], stdin_lines: Option<&[String]>) -> Result<Declaration> {
        let mut entries: Vec<Entry> = Vec::new();
        let mut total: i128 = 0;
        for WrittenEntry { place, name, form } in written {
            let form = Parser::parse(name, form, &entries).context(place.clone())?;
            total = total.saturating_add(most_scalars(&form, &entries));
            ensure!(
                total <= SIZE_LIMIT,
                "{place}: with `{name}` an input could hold {total} values, and \
                 the limit is {SIZE_LIMIT}; lower its lengths"
            );
            for length in form.all_lengths() {
                for index in length.entries_used() {
                    entries[index].is_size = true;
                }
            }
            let extent = integer_extent(&form, &entries);
            entries.push(Entry {
                name: name.clone(),
                form,
                extent,
                is_size: false,
            });
        }
        let lines = match stdin_lines {
            Some(lines) => {
                let lines = lines.iter().map(|line| entries_on_line(line, &entries));
                lines.collect::<Result<_>>()?
            }
            None => (0..entries.len()).map(|index| vec![index]).collect(),
        };
        Ok(Declaration { entries, lines })
    }
}

fn entries_on_line(line: &str, entries: &[Entry]) -> Result<Vec<usize>> {
    let mut indices = Vec::new();
    for name in line.split_whitespace() {
        match entries.iter().position(|entry| entry.name == name) {
            Some(index) => indices.push(index),
            None => bail!(
                "`text` has `{name}`, which is not in [input]{}",
                suggest_entry(name, entries)
            ),
        }
    }
    Ok(indices)
}

fn suggest_entry(name: &str, entries: &[Entry]) -> String {
    suggestion(name, entries.iter().map(|entry| entry.name.as_str()))
}

/// Returns the least and the greatest value of a form, if all its values are integers.
fn integer_extent(form: &Form, earlier: &[Entry]) -> Option<Interval> {
    match form {
        Form::Scalar(bounds, ScalarKind::Integer) => bounds.extent(earlier),
        Form::Scalar(_, ScalarKind::Choice(values)) => {
            let integers: Option<Vec<i128>> = values.iter().map(Value::as_int).collect();
            Interval::spanning(&integers?)
        }
        _ => None,
    }
}

fn most_scalars(form: &Form, earlier: &[Entry]) -> i128 {
    let in_each_item = match form {
        Form::Scalar(..) | Form::Permutation(_) => 1,
        Form::Tree(_) => 2,
        // Even an empty row takes room.
        Form::List(list) => most_scalars(&list.item, earlier).max(1),
        Form::Tuple(fields) => {
            let counts = fields.iter().map(|field| most_scalars(field, earlier));
            counts.fold(0, i128::saturating_add)
        }
    };
    let Some(length) = form.length() else {
        return in_each_item;
    };
    match length.extent(earlier) {
        Some(extent) => extent.most.max(0).saturating_mul(in_each_item),
        None => i128::MAX,
    }
}

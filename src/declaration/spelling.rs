//! Between samples and the values that a solution sees.

use super::{Declaration, Domain, Expression, Sample, Spelling};
use crate::value::Value;

impl Declaration {
    pub fn spell(&self, sample: &[Value]) -> Vec<Value> {
        self.entries
            .iter()
            .zip(sample)
            .map(|(entry, value)| entry.domain.spell(value))
            .collect()
    }

    /// The result may still be out of bounds.
    pub fn unspell(&self, values: &[Value]) -> Option<Sample> {
        self.entries
            .iter()
            .zip(values)
            .map(|(entry, value)| entry.domain.unspell(value))
            .collect()
    }

    /// Works out the helper entries from the lengths of the others, which must all agree.
    pub(super) fn with_helpers(&self, known: Vec<Option<Value>>) -> Option<Vec<Value>> {
        let mut numbers: Vec<Option<i128>> =
            known.iter().map(|value| value.as_ref()?.as_int()).collect();
        for (entry, value) in self.entries.iter().zip(&known) {
            value
                .iter()
                .try_for_each(|value| entry.domain.learn_sizes(value, &mut numbers))?;
        }
        // A helper that only bounds others is safest at its greatest.
        let helper = |index: usize| {
            numbers[index]
                .or(self.entries[index].extent.map(|(_, most)| most))
                .map(Value::Int)
        };
        known
            .into_iter()
            .enumerate()
            .map(|(index, value)| value.or_else(|| helper(index)))
            .collect()
    }
}

impl Domain {
    pub(super) fn spell(&self, sample: &Value) -> Value {
        match (self, sample) {
            (Domain::Scalar(_, Spelling::Decimal(scale)), Value::Int(steps)) => {
                Value::Float(*steps as f64 / *scale as f64)
            }
            (Domain::Scalar(_, Spelling::Character), Value::Int(code)) => {
                Value::Str(char::from_u32(*code as u32).unwrap_or('?').into())
            }
            (Domain::Scalar(_, Spelling::Choice(values)), Value::Int(index)) => {
                values[*index as usize].clone()
            }
            (Domain::Tuple(fields), Value::List(items)) => Value::List(
                fields
                    .iter()
                    .zip(items)
                    .map(|(field, item)| field.spell(item))
                    .collect(),
            ),
            (Domain::List(list), Value::List(items)) => {
                let items = items.iter().map(|item| list.item.spell(item));
                if list.is_string {
                    Value::Str(items.map(|item| super::stdin_form::word(&item)).collect())
                } else {
                    Value::List(items.collect())
                }
            }
            _ => sample.clone(),
        }
    }

    fn unspell(&self, value: &Value) -> Option<Value> {
        let list_of = |items: &[Value], item: &Domain| {
            items
                .iter()
                .map(|value| item.unspell(value))
                .collect::<Option<_>>()
                .map(Value::List)
        };
        match (self, value) {
            (Domain::Scalar(_, Spelling::Choice(values)), _) => values
                .iter()
                .position(|other| other == value)
                .map(|index| Value::Int(index as i128)),
            (Domain::Scalar(_, Spelling::Decimal(scale)), Value::Float(number)) => {
                Some(Value::Int((number * *scale as f64).round() as i128))
            }
            (Domain::Scalar(_, Spelling::Decimal(scale)), Value::Int(number)) => {
                number.checked_mul(*scale).map(Value::Int)
            }
            (Domain::Scalar(_, Spelling::Character), Value::Str(text)) => text
                .chars()
                .next()
                .map(|symbol| Value::Int(u32::from(symbol).into())),
            (Domain::Scalar(_, Spelling::Integer), Value::Int(_))
            | (Domain::Permutation(_) | Domain::Tree(_), Value::List(_)) => Some(value.clone()),
            (Domain::Tuple(fields), Value::List(items)) => fields
                .iter()
                .zip(items)
                .map(|(field, item)| field.unspell(item))
                .collect::<Option<_>>()
                .map(Value::List),
            (Domain::List(list), Value::Str(text)) => list_of(
                &text
                    .chars()
                    .map(|symbol| Value::Str(symbol.into()))
                    .collect::<Vec<_>>(),
                &list.item,
            ),
            (Domain::List(list), Value::List(items)) => list_of(items, &list.item),
            _ => None,
        }
    }

    fn learn_sizes(&self, value: &Value, numbers: &mut [Option<i128>]) -> Option<()> {
        let (count, items) = match value {
            Value::List(items) => (items.len(), &items[..]),
            Value::Str(text) => (text.chars().count(), &[][..]),
            _ => return matches!(self, Domain::Scalar(..)).then_some(()),
        };
        if let Some(length) = self.length().and_then(|length| length.exact()) {
            solve(
                length,
                (count + usize::from(matches!(self, Domain::Tree(_)))) as i128,
                numbers,
            )?;
        }
        match self {
            Domain::List(list) => items
                .iter()
                .try_for_each(|item| list.item.learn_sizes(item, numbers)),
            Domain::Tuple(fields) if fields.len() == count => fields
                .iter()
                .zip(items)
                .try_for_each(|(field, item)| field.learn_sizes(item, numbers)),
            Domain::Tuple(_) => None,
            _ => Some(()),
        }
    }
}

/// Makes `length` equal `count` by choosing its unknown entry, if it has one.
fn solve(length: &Expression, count: i128, numbers: &mut [Option<i128>]) -> Option<()> {
    let unknown = length
        .entries()
        .into_iter()
        .find(|&entry| numbers[entry].is_none());
    let mut trial: Vec<i128> = numbers.iter().map(|number| number.unwrap_or(0)).collect();
    let Some(unknown) = unknown else {
        return (length.value(&trial)? == count).then_some(());
    };
    // Lengths such as n, n - 1, 2 * n and n * n all have their answer near or below the count.
    let fits = |guess: &i128| {
        trial[unknown] = *guess;
        length.value(&trial) == Some(count)
    };
    numbers[unknown] = Some((0..=count + 100).rev().find(fits)?);
    Some(())
}

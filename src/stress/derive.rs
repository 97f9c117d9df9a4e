//! Guesses a declaration from a signature and the cases at hand, for the user to correct.

use crate::value::{Signature, Type, Value};
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;

/// The values that one place in the input takes, for each case.
type Seen<'a> = Vec<Vec<&'a Value>>;

/// The entries in order, each a name and its form. `cases` holds the arguments of each case.
pub fn derive(signature: &Signature, cases: &[Vec<Value>]) -> Result<Vec<(String, String)>> {
    let seen = |index: usize| -> Seen {
        cases
            .iter()
            .map(|arguments| arguments.get(index).into_iter().collect())
            .collect()
    };
    let parameters = || {
        signature
            .parameters
            .iter()
            .enumerate()
            .filter(|(_, parameter)| !parameter.optional)
    };
    let mut guesser = Guesser::default();
    // The first pass only notes the lengths, to find those that always agree.
    for is_final in [false, true] {
        guesser.entries.clear();
        let mut lists = Vec::new();
        for (index, parameter) in parameters() {
            let form = guesser.form(&parameter.kind, &seen(index)).with_context(|| {
                format!(
                    "cannot guess the values of `{}`; declare them under [input] in problem.toml",
                    parameter.name
                )
            })?;
            let numbers: Option<Vec<usize>> = seen(index)
                .iter()
                .map(|values| usize::try_from(values.first()?.as_int()?).ok())
                .collect();
            match numbers.filter(|numbers| !is_final && !numbers.is_empty()) {
                Some(numbers) => guesser.named.push((numbers, parameter.name.clone())),
                None if form.starts_with(['[', 's', '(']) => {
                    lists.push((parameter.name.clone(), form))
                }
                None => guesser.entries.push((parameter.name.clone(), form)),
            }
        }
        guesser.entries.extend(lists);
        guesser.name_shared_lengths(signature);
    }
    let helpers = guesser.helpers.into_iter();
    Ok(helpers.chain(guesser.entries).collect())
}

#[derive(Default)]
struct Guesser {
    helpers: Vec<(String, String)>,
    entries: Vec<(String, String)>,
    /// Each length that is one number in every case, and whether it is that of a list's rows.
    lengths: Vec<(Vec<usize>, bool)>,
    /// The entries that can stand for such a length.
    named: Vec<(Vec<usize>, String)>,
}

impl Guesser {
    fn name_shared_lengths(&mut self, signature: &Signature) {
        let lengths = std::mem::take(&mut self.lengths);
        let mut names = ["n", "m", "k", "w", "h"].into_iter().filter(|name| {
            signature
                .parameters
                .iter()
                .all(|parameter| parameter.name != *name)
        });
        for (length, is_rows) in &lengths {
            let is_shared =
                *is_rows || lengths.iter().filter(|(other, _)| other == length).count() > 1;
            if is_shared
                && self.named.iter().all(|(other, _)| other != length)
                && let Some(name) = names.next()
            {
                self.helpers.push((
                    name.to_owned(),
                    span(length.iter().map(|&count| count as i128)),
                ));
                self.named.push((length.clone(), name.to_owned()));
            }
        }
    }

    fn length(&mut self, counts: Vec<Vec<usize>>) -> String {
        let all: BTreeSet<usize> = counts.iter().flatten().copied().collect();
        let is_rows = counts.iter().any(|counts| counts.len() > 1);
        let only = |counts: &Vec<usize>| {
            counts
                .first()
                .copied()
                .filter(|first| counts.iter().all(|count| count == first))
        };
        let length: Option<Vec<usize>> = counts.iter().map(only).collect();
        // Rows of two or three, in lists of other lengths, are pairs and triples.
        let is_tuple = is_rows
            && all.len() == 1
            && all.iter().all(|count| *count <= 3)
            && !self
                .lengths
                .iter()
                .any(|(other, _)| Some(other) == length.as_ref());
        if let Some(length) = length.filter(|length| !length.is_empty() && !is_tuple) {
            self.lengths.push((length.clone(), is_rows));
            if let Some((_, name)) = self.named.iter().find(|(other, _)| *other == length) {
                return name.clone();
            }
        }
        match (all.first(), all.last()) {
            (Some(only), _) if is_tuple => only.to_string(),
            (Some(least), Some(most)) => format!("{}..={}", least.min(&1), most.max(&8)),
            _ => "1..=8".to_owned(),
        }
    }

    fn form(&mut self, kind: &Type, seen: &Seen) -> Result<String> {
        let values = || {
            seen.iter()
                .flatten()
                .copied()
                .filter(|value| **value != Value::Null)
        };
        let inner = |pick: fn(&[Value], usize) -> &[Value], field: usize| -> Seen {
            seen.iter()
                .map(|values| {
                    values
                        .iter()
                        .flat_map(|value| pick(value.as_list().unwrap_or_default(), field))
                        .collect()
                })
                .collect()
        };
        let counts = |count: fn(&Value) -> Option<usize>| {
            seen.iter()
                .map(|values| values.iter().filter_map(|value| count(value)).collect())
                .collect()
        };
        let telling = values()
            .find(|value| matches!(value, Value::Float(_)))
            .or(values().next());
        Ok(match (kind, telling) {
            (Type::Option(inner), _) => self.form(inner, seen)?,
            (Type::Bool, _) | (Type::Any, Some(Value::Bool(_))) => "bool".to_owned(),
            (Type::Float(_), _) | (Type::Any, Some(Value::Float(_))) => {
                let numbers = || values().filter_map(|value| value.to_string().parse::<f64>().ok());
                format!(
                    "{:.1}..={:.1}",
                    numbers().fold(0.0, f64::min).floor(),
                    numbers().fold(1.0, f64::max).ceil()
                )
            }
            (Type::Int { signed, .. }, None) => {
                if *signed { "-10..=10" } else { "0..=10" }.to_owned()
            }
            (Type::Int { .. }, _) | (Type::Any, Some(Value::Int(_))) => {
                span(values().filter_map(Value::as_int))
            }
            (Type::Char(_), _) => alphabet(values()),
            (Type::Str(_), _) | (Type::Any, Some(Value::Str(_))) => {
                let length = self.length(counts(|value| {
                    if let Value::Str(text) = value {
                        Some(text.chars().count())
                    } else {
                        None
                    }
                }));
                format!("string({}, {length})", alphabet(values()))
            }
            (Type::Tuple(fields), _) => {
                let field = |(index, field)| {
                    self.form(
                        field,
                        &inner(
                            |items, index| items.get(index..=index).unwrap_or_default(),
                            index,
                        ),
                    )
                };
                format!(
                    "({},)",
                    fields
                        .iter()
                        .enumerate()
                        .map(field)
                        .collect::<Result<Vec<_>>>()?
                        .join(", ")
                )
                .replace(",)", if fields.len() > 1 { ")" } else { ",)" })
            }
            (Type::Array(item, length), _) => {
                format!(
                    "[{}; {length}]",
                    self.form(item, &inner(|items, _| items, 0))?
                )
            }
            (Type::List(_) | Type::ListNode | Type::TreeNode, _)
            | (Type::Any, Some(Value::List(_))) => {
                let length = self.length(counts(|value| value.as_list().map(<[Value]>::len)));
                let item = match kind {
                    Type::List(item) => (**item).clone(),
                    Type::Any => Type::Any,
                    _ => Type::integer(32),
                };
                format!(
                    "[{}; {length}]",
                    self.form(&item, &inner(|items, _| items, 0))?
                )
            }
            (Type::Any, None) => bail!("no case shows one"),
            (Type::Any | Type::AnyOrNode | Type::Map(_), _) => {
                bail!("a declaration has no form for them")
            }
        })
    }
}

/// From the least to the greatest; a single number is widened toward one.
fn span(numbers: impl Iterator<Item = i128>) -> String {
    let (least, most) = numbers.fold((i128::MAX, i128::MIN), |(least, most), number| {
        (least.min(number), most.max(number))
    });
    if least == most {
        format!("{}..={}", least.min(1), most.max(1))
    } else {
        format!("{least}..={most}")
    }
}

fn alphabet<'a>(values: impl Iterator<Item = &'a Value>) -> String {
    let symbols: BTreeSet<char> = values
        .filter_map(|value| {
            if let Value::Str(text) = value {
                Some(text.chars())
            } else {
                None
            }
        })
        .flatten()
        .collect();
    let class = [('a', 'z'), ('A', 'Z'), ('0', '9')]
        .into_iter()
        .find(|(first, last)| {
            symbols
                .iter()
                .all(|symbol| (first..=last).contains(&symbol))
        });
    match (class, symbols.first(), symbols.last()) {
        (Some(_), Some(first), Some(last)) => format!("'{first}'..='{last}'"),
        (Some(_), ..) => "'a'..='z'".to_owned(),
        (None, ..) => {
            let literal = |symbol: &char| {
                if symbol.is_control() || "'\\".contains(*symbol) {
                    Value::Str(symbol.to_string()).to_string()
                } else {
                    format!("'{symbol}'")
                }
            };
            format!(
                "one_of({})",
                symbols
                    .iter()
                    .take(100)
                    .map(literal)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
    }
}

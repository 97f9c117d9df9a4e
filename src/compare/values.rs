//! Compares a function's result.

use super::unordered::{Unpaired, unpaired};
use super::{Difference, Rule, Tolerance};
use crate::text::show;
use crate::value::Value;
use crate::verdict::{Excerpt, GridCell};
use std::cmp::Ordering;
use std::ops::Range;

const FLOAT_TOLERANCE: f64 = 1e-9;

/// For hints, which must be cheap and may miss.
pub fn matches(rule: &Rule, expected: &Value, actual: &Value) -> bool {
    same(rule, expected, actual)
        || (rule.any_order && matches!(unpaired_item(rule, expected, actual, false), Some(None)))
}

pub fn difference(rule: &Rule, expected: &Value, actual: &Value) -> Option<Difference> {
    if same(rule, expected, actual) {
        return None;
    }
    match rule
        .any_order
        .then(|| unpaired_item(rule, expected, actual, true))
        .flatten()
    {
        Some(unpaired) => Some(unpaired?.describe(Value::brief)),
        None => Some(locate(rule, expected, actual, "result".to_owned())),
    }
}

fn same(rule: &Rule, expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(rule, a, b))
        }
        (Value::Map(a), Value::Map(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| same(rule, a, b))
        }
        (Value::Str(a), Value::Str(b)) => rule.same_letters(a.as_bytes(), b.as_bytes()),
        _ => {
            expected == actual
                || (expected.is_number() && actual.is_number() && close(rule, expected, actual))
        }
    }
}

fn close(rule: &Rule, expected: &Value, actual: &Value) -> bool {
    let tolerance = match (rule.tolerance, expected, actual) {
        (Some(tolerance), ..) => tolerance,
        (None, Value::Float(_), _) => Tolerance::new(FLOAT_TOLERANCE, FLOAT_TOLERANCE),
        // A float that stands in for a large integer must not be off by one.
        (None, _, Value::Float(_)) => Tolerance::new(FLOAT_TOLERANCE, 0.0),
        _ => return false,
    };
    let digits = |value: &Value| match value {
        Value::Float(whole) if whole.fract() == 0.0 => format!("{whole:.1}"),
        other => other.to_string(),
    };
    tolerance.accepts(digits(expected).as_bytes(), digits(actual).as_bytes())
}

/// `None` unless both are lists.
fn unpaired_item<'a>(
    rule: &Rule,
    expected: &'a Value,
    actual: &'a Value,
    thorough: bool,
) -> Option<Option<Unpaired<&'a Value>>> {
    let items = |value: &'a Value| Some(value.as_list()?.iter().collect());
    Some(unpaired(
        items(expected)?,
        items(actual)?,
        |a, b| order(rule, a, b),
        |a, b| same(rule, a, b),
        thorough,
    ))
}

/// An order in which values that match sort together.
fn order(rule: &Rule, a: &Value, b: &Value) -> Ordering {
    // A number sorts as a float, and then by what that rounded away.
    let number = |value: &Value| match *value {
        Value::Int(number) => Some((number as f64, number - number as f64 as i128)),
        Value::Float(number) => Some((number + 0.0, 0)),
        _ => None,
    };
    match (a, b, number(a), number(b)) {
        (_, _, Some(a), Some(b)) => a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)),
        (Value::List(a), Value::List(b), ..) => {
            let by_item = a
                .iter()
                .zip(b)
                .map(|(a, b)| order(rule, a, b))
                .find(|order| order.is_ne());
            by_item.unwrap_or(a.len().cmp(&b.len()))
        }
        (Value::Str(a), Value::Str(b), ..) if rule.ignore_case => {
            a.to_lowercase().cmp(&b.to_lowercase())
        }
        (Value::Str(a), Value::Str(b), ..) => a.cmp(b),
        (_, _, None, None) => a.to_string().cmp(&b.to_string()),
        (_, _, a, b) => a.is_some().cmp(&b.is_some()),
    }
}

/// Descends into two values that differ. The excerpt is of the innermost grid, or else list.
fn locate(rule: &Rule, expected: &Value, actual: &Value, path: String) -> Difference {
    let here = |cause: String| Difference {
        message: format!("{path}: {cause}"),
        excerpt: None,
    };
    match (expected, actual) {
        (Value::List(wanted), Value::List(found)) => {
            let index = wanted
                .iter()
                .zip(found)
                .take_while(|(a, b)| same(rule, a, b))
                .count();
            let inner = match (wanted.get(index), found.get(index)) {
                (Some(a), Some(b)) => locate(rule, a, b, format!("{path}[{index}]")),
                _ => here(format!(
                    "expected {}, got {}",
                    show::counted(wanted.len(), "item"),
                    found.len()
                )),
            };
            let lines = || {
                let shown = |items: &[Value]| {
                    items[window(index, 6, items.len())]
                        .iter()
                        .map(|item| show::clipped(item.to_string(), 60))
                        .collect()
                };
                let (expected, actual) = (shown(wanted), shown(found));
                Excerpt::Lines {
                    first: Some(index.saturating_sub(2)),
                    expected,
                    actual,
                }
            };
            let whole = || {
                Some(Excerpt::Lines {
                    first: None,
                    expected: vec![on_one_line(wanted)?],
                    actual: vec![on_one_line(found)?],
                })
            };
            let excerpt = grid(rule, wanted, found, index)
                .or_else(whole)
                .or(inner.excerpt)
                .unwrap_or_else(lines);
            Difference {
                excerpt: Some(excerpt),
                ..inner
            }
        }
        (Value::Map(wanted), Value::Map(found)) => {
            let mut differences = wanted.keys().chain(found.keys()).filter_map(|key| {
                let name = show::clipped(format!("{key:?}"), 30);
                match (wanted.get(key), found.get(key)) {
                    (Some(a), Some(b)) => {
                        (!same(rule, a, b)).then(|| locate(rule, a, b, format!("{path}[{name}]")))
                    }
                    (Some(_), None) => Some(here(format!("the key {name} is missing"))),
                    _ => Some(here(format!("the key {name} is not expected"))),
                }
            });
            differences
                .next()
                .unwrap_or_else(|| here("the keys differ".to_owned()))
        }
        _ => {
            let (wanted, found) = (expected.to_string(), actual.to_string());
            let focus = wanted
                .bytes()
                .zip(found.bytes())
                .take_while(|(a, b)| a == b)
                .count();
            let focus = if wanted.len().max(found.len()) <= 40 {
                0
            } else {
                focus
            };
            let [wanted, found] =
                [wanted, found].map(|text| show::around(text.as_bytes(), focus, 40));
            here(format!("expected {wanted}, got {found}"))
        }
    }
}

/// `None` if it is too long. The spaces let a diff mark single items.
fn on_one_line(items: &[Value]) -> Option<String> {
    let items: Vec<String> = items
        .iter()
        .take(show::LINE_WIDTH)
        .map(Value::to_string)
        .collect();
    let line = format!("[{}]", items.join(", "));
    (show::columns(&line) <= show::LINE_WIDTH).then_some(line)
}

/// Up to `size` indices below `length`, starting two before `focus`.
fn window(focus: usize, size: usize, length: usize) -> Range<usize> {
    let start = focus.saturating_sub(2);
    start..length.min(start + size)
}

/// Present if both are rows of scalars, or of characters, in one and the same rectangle.
fn grid(rule: &Rule, expected: &[Value], actual: &[Value], row: usize) -> Option<Excerpt> {
    let cells = |row: &Value| match row {
        Value::List(cells) if cells.iter().all(Value::is_scalar) => Some(cells.clone()),
        Value::Str(text) => Some(
            text.chars()
                .map(|symbol| Value::Str(symbol.into()))
                .collect(),
        ),
        _ => None,
    };
    let fitted = |focus, size, length| {
        if length <= size {
            0..length
        } else {
            window(focus, size, length)
        }
    };
    let rows = fitted(row, 8, expected.len());
    let pairs = rows
        .clone()
        .map(|row| Some((cells(&expected[row])?, cells(actual.get(row)?)?)));
    let pairs: Vec<(Vec<Value>, Vec<Value>)> = pairs.collect::<Option<_>>()?;
    let (wanted, found) = pairs.get(row - rows.start)?;
    let is_rectangle = pairs
        .iter()
        .all(|(a, b)| a.len() == wanted.len() && b.len() == wanted.len());
    if !is_rectangle || expected.len() != actual.len() || expected.len() < 2 {
        return None;
    }
    let columns = fitted(
        wanted
            .iter()
            .zip(found)
            .position(|(a, b)| !same(rule, a, b))?,
        10,
        wanted.len(),
    );
    let text = |value: &Value| match value {
        Value::Str(text) if text == " " => "·".to_owned(),
        Value::Str(text) => show::clipped(text, 12),
        other => show::clipped(other.to_string(), 12),
    };
    let cell = |a, b| GridCell {
        expected: text(a),
        actual: text(b),
        differs: !same(rule, a, b),
    };
    let shown = pairs.iter().map(|(a, b)| {
        columns
            .clone()
            .map(|column| cell(&a[column], &b[column]))
            .collect()
    });
    Some(Excerpt::Grid {
        top: rows.start,
        left: columns.start,
        rows: shown.collect(),
    })
}

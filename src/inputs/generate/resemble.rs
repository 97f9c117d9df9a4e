//! Generates an entry that resembles an earlier one.
//!
//! Two random grids never fit into each other, and a random needle is never in its haystack.

use super::Generator;
use crate::inputs::Scope;
use crate::inputs::forms::Form;
use crate::value::Value;

const RESEMBLE_CHANCE: f64 = 0.4;
const REVERSE_CHANCE: f64 = 0.35;
const SHUFFLE_CHANCE: f64 = 0.15;
const CHANGE_ITEM_CHANCE: f64 = 0.3;
const TRANSPOSE_CHANCE: f64 = 0.5;
const INVERT_CHANCE: f64 = 0.4;

/// Sometimes returns a copy of an earlier entry of the same kind: cut, reversed, transposed,
/// inverted or slightly changed. `earlier` has the forms of the entries in the generator's scope.
pub fn generate_resembling(
    form: &Form,
    earlier: &[&Form],
    generator: &mut Generator,
) -> Option<Value> {
    let twin = earlier
        .iter()
        .rposition(|other| is_same_kind(form, other))?;
    if !generator.edge_case_choice(RESEMBLE_CHANCE) {
        return None;
    }
    let mut value = generator.scope.value(twin)?.clone();
    let fresh = form.rules().generate(generator)?;
    match (&mut value, fresh) {
        (Value::Str(text), Value::Str(fresh)) => {
            let mut chars: Vec<char> = text.chars().collect();
            vary(&mut chars, fresh.chars().collect(), generator);
            *text = String::from_iter(chars);
        }
        (Value::List(items), Value::List(fresh)) if matches!(form, Form::List(_)) => {
            vary(items, fresh.into(), generator);
            if generator.edge_case_choice(TRANSPOSE_CHANCE)
                && let Some(columns) = transposed(items)
            {
                **items = columns;
            }
            if form == earlier[twin] && generator.edge_case_choice(INVERT_CHANCE) {
                invert(form, &mut value, &generator.scope);
            }
        }
        _ => {}
    }
    form.repair_generated(value, generator)
}

fn is_same_kind(form: &Form, other: &Form) -> bool {
    match (form, other) {
        (Form::List(list), Form::List(other)) => list.item == other.item,
        _ => form == other || (form.is_string() && other.is_string()),
    }
}

/// Changes the items a little. Half of the time, it also cuts them to the length of `fresh`.
fn vary<T>(items: &mut Vec<T>, mut fresh: Vec<T>, generator: &mut Generator) {
    if fresh.len() < items.len() && generator.random.bool() {
        items.drain(..generator.random.usize(..=items.len() - fresh.len()));
        items.truncate(fresh.len());
    }
    if generator.edge_case_choice(REVERSE_CHANCE) {
        items.reverse();
    } else if generator.edge_case_choice(SHUFFLE_CHANCE) {
        generator.random.shuffle(items);
    }
    if !items.is_empty()
        && generator.edge_case_choice(CHANGE_ITEM_CHANCE)
        && let Some(item) = fresh.pop()
    {
        let index = generator.random.usize(..items.len());
        items[index] = item;
    }
}

/// Mirrors each integer within its bounds, so that in a grid of 0 and 1 they change places.
fn invert(form: &Form, value: &mut Value, scope: &Scope) {
    match (form, value) {
        (Form::Scalar(scalar), Value::Int(number)) => {
            if let Some(allowed) = scalar.bounds.evaluate(scope) {
                *number = allowed.min + allowed.max - *number;
            }
        }
        (Form::List(list), Value::List(items)) => {
            for item in items {
                invert(&list.item, item, scope);
            }
        }
        _ => {}
    }
}

/// Returns the columns of a grid, if it is square.
fn transposed(rows: &[Value]) -> Option<Vec<Value>> {
    let mut columns = vec![Vec::new(); rows.len()];
    for row in rows {
        let cells = row.as_list()?;
        if cells.len() != rows.len() {
            return None;
        }
        for (column, cell) in columns.iter_mut().zip(cells) {
            column.push(cell.clone());
        }
    }
    Some(columns.into_iter().map(Value::list).collect())
}

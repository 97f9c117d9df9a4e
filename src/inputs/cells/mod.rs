//! Conditions on the cells of an entry, which are its innermost items or characters.
//!
//! A random grid never has exactly one start, or only small pieces, so these conditions are met by
//! changing cells.

mod count;
mod fixed;
mod pieces;

pub use count::{Count, Counted};
pub use fixed::FixedCell;

use super::generate::Generator;
use super::{Condition, Form, Scope};
use crate::value::Value;

/// Changes a newly generated value to meet the conditions on its cells, as far as it can. Returns
/// whether any was broken.
pub fn meet(
    conditions: &[Condition],
    form: &Form,
    value: &mut Value,
    generator: &mut Generator,
) -> bool {
    let own_slot = generator.scope.next_slot();
    let (mut counts, mut fixed) = (Vec::new(), Vec::new());
    for condition in conditions {
        match condition {
            Condition::Count(count) => counts.push(count),
            Condition::Cell(cell) if cell.within.slot == own_slot => fixed.push(cell),
            _ => {}
        }
    }
    if counts.iter().all(|count| count.holds_for(value))
        && fixed.iter().all(|it| it.holds_for(value, &generator.scope))
    {
        return false;
    }
    let spares = some_values(&form.cell_form(), &mut generator.scope);
    let reserved: Vec<&Value> = counts.iter().map(|count| &count.wanted).collect();
    for count in &counts {
        count.meet(value, &reserved, &spares, &mut generator.random);
    }
    for cell in fixed {
        cell.meet(value, &spares, &generator.scope);
    }
    true
}

/// Returns a few values of a cell's form, to put in place of one that must go.
fn some_values(form: &Form, scope: &mut Scope) -> Vec<Value> {
    match form {
        Form::Scalar(scalar) => {
            let allowed = scalar.bounds.evaluate(scope).into_iter();
            let ends = allowed.flat_map(|it| [it.min, it.max]);
            ends.map(|end| scalar.kind.value_of(end)).collect()
        }
        Form::Choice(choice) => {
            let options = choice.options.iter();
            options.flat_map(|it| some_values(it, scope)).collect()
        }
        other => Vec::from_iter(other.rules().min_value(scope)),
    }
}

/// Returns the scalars within a value, with each string split into its characters if asked.
pub fn cells_of(value: &Value, splits_strings: bool) -> Vec<Value> {
    match value {
        Value::List(items) => items
            .iter()
            .flat_map(|it| cells_of(it, splits_strings))
            .collect(),
        Value::Str(text) if splits_strings => crate::value::characters(text),
        scalar => vec![scalar.clone()],
    }
}

/// Puts back cells that `cells_of` took out.
fn set_cells(value: &mut Value, splits_strings: bool, cells: &mut impl Iterator<Item = Value>) {
    match value {
        Value::List(items) => {
            for item in items {
                set_cells(item, splits_strings, cells);
            }
        }
        Value::Str(text) if splits_strings => {
            let chars = cells.take(text.chars().count());
            *text = chars.filter_map(|ch| ch.as_char()).collect();
        }
        scalar => *scalar = cells.next().unwrap_or(Value::Null),
    }
}

//! Binds the values of a case to a function's parameters.
//!
//! A case may give them in order, by name, or wrapped in one list or object. The result is always
//! one value per parameter, in order and checked against the parameter's type.

use crate::text::show::counted;
use crate::value::{Argument, CallList, List, Signature, Value};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;

pub fn bind(mut arguments: Vec<Argument>, signature: &Signature) -> Result<Vec<Value>> {
    if arguments.len() == 1 && arguments[0].name.is_none() {
        return bind_single(arguments.remove(0).value, signature);
    }
    fit_to_parameters(put_in_order(arguments, signature)?, signature)
}

/// Binds positional values.
pub fn bind_in_order(values: Vec<Value>, signature: &Signature) -> Result<Vec<Value>> {
    bind(
        values.into_iter().map(Argument::unnamed).collect(),
        signature,
    )
}

/// Returns the position of `name` in `names`. Without an exact match, `numList` also matches
/// `num_list`.
pub fn position_by_name(name: &str, names: &[&str]) -> Option<usize> {
    let exact = names.iter().position(|other| *other == name);
    exact.or_else(|| {
        names
            .iter()
            .position(|other| normalized_name(other) == normalized_name(name))
    })
}

/// Returns the position in `given` of each `wanted` name, or `None` unless both hold the same
/// names.
pub fn order_by_names(given: &[String], wanted: &[&str]) -> Option<Vec<usize>> {
    let given: Vec<&str> = given.iter().map(String::as_str).collect();
    let mut order = Vec::new();
    for name in wanted {
        let position = position_by_name(name, &given)?;
        if order.contains(&position) {
            return None;
        }
        order.push(position);
    }
    if order.len() == given.len() && !order.is_empty() {
        Some(order)
    } else {
        None
    }
}

fn normalized_name(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// Binds a single unnamed value: either the only argument, or a list or object of all the
/// arguments.
fn bind_single(value: Value, signature: &Signature) -> Result<Vec<Value>> {
    match value {
        Value::List(items) if list_holds_all_arguments(&items, signature) => {
            fit_to_parameters(items.into(), signature)
        }
        Value::Map(fields) if map_holds_all_arguments(&fields, signature) => {
            bind_fields(&fields, signature).or_else(|error| {
                // The object may be a single argument after all. If not, the first error is more
                // useful.
                fit_to_parameters(vec![Value::Map(fields)], signature).or(Err(error))
            })
        }
        value => fit_to_parameters(vec![value], signature),
    }
}

fn list_holds_all_arguments(items: &List, signature: &Signature) -> bool {
    // Heuristic: if one argument is enough, only a mix of scalars and lists suggests several.
    let is_mixed = || items.iter().any(Value::is_scalar) && !items.iter().all(Value::is_scalar);
    required_count(signature) > 1 || (items.len() <= signature.parameters.len() && is_mixed())
}

fn map_holds_all_arguments(fields: &BTreeMap<String, Value>, signature: &Signature) -> bool {
    let names = signature.parameter_names();
    required_count(signature) > 1
        || (!fields.is_empty()
            && fields
                .keys()
                .all(|key| position_by_name(key, &names).is_some()))
}

fn bind_fields(fields: &BTreeMap<String, Value>, signature: &Signature) -> Result<Vec<Value>> {
    let mut arguments = Vec::new();
    for (name, value) in fields {
        arguments.push(Argument {
            name: Some(name.clone()),
            value: value.clone(),
        });
    }
    fit_to_parameters(put_in_order(arguments, signature)?, signature)
}

fn required_count(signature: &Signature) -> usize {
    signature
        .parameters
        .iter()
        .filter(|parameter| !parameter.optional)
        .count()
}

fn put_in_order(arguments: Vec<Argument>, signature: &Signature) -> Result<Vec<Value>> {
    let names = signature.parameter_names();
    let mut slots: Vec<Option<Value>> = Vec::new();
    for (index, argument) in arguments.into_iter().enumerate() {
        let slot = match argument.name {
            Some(name) if !signature.variadic => match position_by_name(&name, &names) {
                Some(position) => position,
                None => bail!("`{name}` is not a parameter of {signature}"),
            },
            _ => index,
        };
        if slot >= slots.len() {
            slots.resize(slot + 1, None);
        }
        if slots[slot].is_some() {
            bail!("`{}` is given twice", names[slot]);
        }
        slots[slot] = Some(argument.value);
    }
    let mut values = Vec::new();
    for (slot, value) in slots.into_iter().enumerate() {
        match (value, names.get(slot)) {
            (Some(value), _) => values.push(value),
            (None, Some(name)) => bail!("`{name}` is missing"),
            (None, None) => bail!(
                "{signature} takes only {}",
                counted(names.len(), "argument")
            ),
        }
    }
    Ok(values)
}

fn fit_to_parameters(mut values: Vec<Value>, signature: &Signature) -> Result<Vec<Value>> {
    let parameters = &signature.parameters;
    let min = required_count(signature);
    let max = if signature.variadic {
        usize::MAX
    } else {
        parameters.len()
    };
    if values.len() < min || values.len() > max {
        let nearest = counted(values.len().clamp(min, max), "argument");
        bail!(
            "{signature} takes {nearest}, but the case gives {}",
            values.len()
        );
    }
    for (index, value) in values.iter_mut().enumerate() {
        // The last parameter of a variadic function takes all the values that remain.
        let parameter = &parameters[index.min(parameters.len() - 1)];
        parameter.kind.fit(value, &parameter.name)?;
        ensure!(
            !parameter.is_rectangular || is_rectangular_grid(value),
            "{}: its type is a grid, so its rows must be equally long",
            parameter.name
        );
    }
    if signature.is_class() {
        fit_calls(&mut values, signature)?;
    }
    Ok(values)
}

fn is_rectangular_grid(grid: &Value) -> bool {
    let rows = grid.as_list().unwrap_or_default();
    rows.iter()
        .all(|row| row.list_length() == rows[0].list_length())
}

/// Checks and converts the arguments of each call in a design problem, by the member it names.
fn fit_calls(values: &mut [Value], class: &Signature) -> Result<()> {
    ensure!(
        CallList::of(values).is_some_and(|list| list.class() == class.name),
        "expected a list of names that starts with \"{class}\", and a list of arguments for each"
    );
    let [Value::List(names), Value::List(lists)] = values else {
        return Ok(());
    };
    for (number, (name, list)) in (1..).zip(names.iter().zip(lists)) {
        if let (Value::Str(name), Value::List(arguments)) = (name, list) {
            let (_, member) = class.member(name)?;
            // LeetCode's older problems write `[null]` for a call with no arguments.
            if required_count(member) == 0 && arguments.len() == 1 && arguments[0] == Value::Null {
                **arguments = Vec::new();
            }
            **arguments = fit_to_parameters(std::mem::take(arguments), member)
                .with_context(|| format!("call {number}"))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::read_arguments;
    use pretty_assertions::assert_eq;

    /// Returns the arguments as a list, or the error. A name that ends in `?` is optional.
    fn bound(parameters: &str, case: &str) -> String {
        let names: Vec<String> = parameters
            .split(' ')
            .map(|name| name.replace('?', ""))
            .collect();
        let mut signature = Signature::untyped("f", &names);
        for (parameter, written) in signature.parameters.iter_mut().zip(parameters.split(' ')) {
            parameter.optional = written.ends_with('?');
        }
        match bind(read_arguments(case, 1).unwrap(), &signature) {
            Ok(values) => Value::list(values).to_string(),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn names_put_the_arguments_in_order() {
        assert_eq!(bound("num_list k", "k = 2, numList = [1]"), "[[1],2]");
        assert_eq!(bound("num_list k", "{k: 2, num_list: [1]}"), "[[1],2]");
    }

    #[test]
    fn a_single_list_or_object_is_unwrapped_only_where_it_must_be() {
        assert_eq!(bound("a b", "[1, 2]"), "[1,2]");
        assert_eq!(bound("a", "[1, 2]"), "[[1,2]]");
        assert_eq!(bound("a b?", "[1, 2]"), "[[1,2]]");
        assert_eq!(bound("a b?", "[[1], 2]"), "[[1],2]");
        assert_eq!(bound("a", "{a: 1}"), "[1]");
        assert_eq!(bound("a", "{b: 1}"), r#"[{"b":1}]"#);
    }

    #[test]
    fn a_case_that_does_not_fit_says_why() {
        assert_eq!(
            bound("a b", "1"),
            "f(a, b) takes 2 arguments, but the case gives 1"
        );
        assert_eq!(
            bound("a b?", "1, 2, 3"),
            "f(a, b) takes 2 arguments, but the case gives 3"
        );
        assert_eq!(bound("a b", "b = 1"), "`a` is missing");
        assert_eq!(bound("a b", "1, a = 2"), "`a` is given twice");
        assert_eq!(
            bound("a b", "a = 1, c = 2"),
            "`c` is not a parameter of f(a, b)"
        );
    }
}

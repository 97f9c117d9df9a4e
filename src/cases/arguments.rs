//! Matches the values of a case to a function's parameters.

use crate::text::show::counted;
use crate::value::{Argument, Parameter, Signature, Value};
use anyhow::{Context, Result, bail, ensure};

/// The arguments in order, each checked against its type.
pub fn bind(items: Vec<Argument>, signature: &Signature) -> Result<Vec<Value>> {
    let required = signature
        .parameters
        .iter()
        .filter(|parameter| !parameter.optional)
        .count();
    let items = match <[Argument; 1]>::try_from(items) {
        Ok([Argument { name: None, value }]) => return bind_single(value, required, signature),
        Ok(named) => named.into(),
        Err(items) => items,
    };
    checked(in_order(items, signature)?, required, signature)
}

/// One bare value may be the only argument, or an object or a list that holds them all.
fn bind_single(value: Value, required: usize, signature: &Signature) -> Result<Vec<Value>> {
    match value {
        // Where the other parameters have defaults, only a mix of kinds shows that it holds them all.
        Value::List(values)
            if required > 1
                || (values.len() <= signature.parameters.len() && is_mixed(&values)) =>
        {
            checked(values, required, signature)
        }
        Value::Map(entries)
            if required > 1
                || (!entries.is_empty()
                    && entries.keys().all(|key| position(key, signature).is_some())) =>
        {
            let items = entries.iter().map(|(name, value)| Argument {
                name: Some(name.clone()),
                value: value.clone(),
            });
            let by_name = in_order(items.collect(), signature)
                .and_then(|values| checked(values, required, signature));
            by_name.or_else(|error| {
                checked(vec![Value::Map(entries)], required, signature).map_err(|_| error)
            })
        }
        value => checked(vec![value], required, signature),
    }
}

fn is_mixed(values: &[Value]) -> bool {
    values.iter().any(Value::is_scalar) && !values.iter().all(Value::is_scalar)
}

fn position(name: &str, signature: &Signature) -> Option<usize> {
    position_among(
        name,
        signature
            .parameters
            .iter()
            .map(|parameter| &*parameter.name),
    )
}

/// `numList` finds `num_list`.
pub fn position_among<'a>(
    name: &str,
    mut names: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    let folded = |name: &str| name.replace('_', "").to_lowercase();
    names
        .clone()
        .position(|other| other == name)
        .or_else(|| names.position(|other| folded(other) == folded(name)))
}

fn in_order(items: Vec<Argument>, signature: &Signature) -> Result<Vec<Value>> {
    let mut slots: Vec<Option<Value>> = Vec::new();
    for (index, Argument { name, value }) in items.into_iter().enumerate() {
        let slot = match name.filter(|_| !signature.variadic) {
            Some(name) => position(&name, signature)
                .with_context(|| format!("`{name}` is not a parameter of {signature}"))?,
            None => index,
        };
        slots.resize(slots.len().max(slot + 1), None);
        if slots[slot].replace(value).is_some() {
            bail!("`{}` is given twice", signature.parameters[slot].name);
        }
    }
    let given = |(slot, value): (usize, Option<Value>)| {
        value.with_context(|| format!("`{}` is missing", signature.parameters[slot].name))
    };
    slots.into_iter().enumerate().map(given).collect()
}

fn checked(mut values: Vec<Value>, required: usize, signature: &Signature) -> Result<Vec<Value>> {
    let parameters: &[Parameter] = &signature.parameters;
    ensure!(
        values.len() >= required && (values.len() <= parameters.len() || signature.variadic),
        "{signature} takes {}, but the case gives {}",
        counted(required.max(values.len().min(parameters.len())), "argument"),
        values.len(),
    );
    for (index, value) in values.iter_mut().enumerate() {
        let parameter = &parameters[index.min(parameters.len() - 1)];
        parameter.kind.fit(value, &parameter.name)?;
    }
    Ok(values)
}

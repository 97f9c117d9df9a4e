//! Splits the strings of the examples into the fields that a statement names, as in `"HH:MM"`.

use super::fact::Place;
use super::inputs::{Inputs, Kind, Notation};
use crate::inputs::PathStep;
use crate::inputs::forms::Template;
use crate::text::regex;
use crate::value::{Type, Value};

pub fn field_names(format: &str) -> Vec<&str> {
    let names = regex!(r"[A-Za-z가-힣][\w가-힣]*").find_iter(format);
    names.map(|name| name.as_str()).collect()
}

/// Returns the largest value of a field of `HH:MM:SS`.
pub fn clock_limit(name: &str, format: &str) -> Option<i128> {
    match name.to_uppercase().as_str() {
        _ if !format.contains(':') => None,
        "HH" => Some(23),
        "MM" | "SS" => Some(59),
        _ => None,
    }
}

/// Makes tuples of the strings at a place. Returns `None` unless all of them fit the format.
pub fn split(inputs: &Inputs, place: &Place, format: &str) -> Option<Inputs> {
    let names = field_names(format);
    let mut source = String::new();
    let mut rest = format;
    for name in &names {
        let (before, after) = rest.split_once(name)?;
        // A name such as `MM` shows the field's width.
        let is_padded = name.len() > 1 && name.bytes().all(|it| it == name.as_bytes()[0]);
        let width = if is_padded {
            format!(":0{}", name.len())
        } else {
            String::new()
        };
        source += &format!("{before}{{{width}}}");
        rest = after;
    }
    let template = Template::new(&(source + rest))?;
    let texts = inputs.texts(place);
    let rows: Vec<Vec<&str>> = texts
        .iter()
        .map(|text| template.split(text))
        .collect::<Option<_>>()?;
    if names.len() < 2 || rows.is_empty() || inputs.kind(place) != Kind::Text {
        return None;
    }
    // A field is a number if that gives every string back.
    let mut are_numbers = vec![false; names.len()];
    for index in 0..names.len() {
        are_numbers[index] = rows.iter().all(|row| row[index].parse::<i128>().is_ok());
        let again = rows
            .iter()
            .map(|row| template.fill(&fields(row, &are_numbers)));
        are_numbers[index] &= again
            .zip(&texts)
            .all(|(again, text)| again.as_str() == Some(text));
    }

    let mut split = inputs.clone();
    let to_tuple = |text: &str| {
        Value::list(fields(
            &template.split(text).unwrap_or_default(),
            &are_numbers,
        ))
    };
    for case in &mut split.cases {
        replace_strings(&mut case[place.root()], &place.0[1..], &to_tuple);
    }
    let text = inputs.type_at(place)?;
    let types = are_numbers
        .iter()
        .map(|&it| if it { Type::integer(64) } else { text.clone() });
    *type_at(&mut split.parameters[place.root()].kind, &place.0[1..])? =
        Type::Tuple(types.collect());
    split
        .notations
        .insert(place.clone(), Notation::Format(template));
    Some(split)
}

fn fields(texts: &[&str], are_numbers: &[bool]) -> Vec<Value> {
    let field = |(text, is_number): (&&str, &bool)| match text.parse() {
        Ok(number) if *is_number => Value::Int(number),
        _ => Value::Str((*text).to_owned()),
    };
    texts.iter().zip(are_numbers).map(field).collect()
}

fn replace_strings(value: &mut Value, steps: &[PathStep], replace: &impl Fn(&str) -> Value) {
    match (steps, value) {
        ([], value) => *value = replace(value.as_str().unwrap_or_default()),
        ([step, rest @ ..], Value::List(items)) => {
            for (index, item) in items.into_iter().enumerate() {
                if [PathStep::EachItem, PathStep::Field(index)].contains(step) {
                    replace_strings(item, rest, replace);
                }
            }
        }
        _ => {}
    }
}

fn type_at<'a>(kind: &'a mut Type, steps: &[PathStep]) -> Option<&'a mut Type> {
    match (steps, kind) {
        ([], kind) => Some(kind),
        ([PathStep::EachItem, rest @ ..], Type::List(item)) => type_at(item, rest),
        ([PathStep::Field(index), rest @ ..], Type::Tuple(fields)) => {
            type_at(fields.get_mut(*index)?, rest)
        }
        _ => None,
    }
}

//! Declares the calls of a design problem.
//!
//! A statement limits `key` once, whichever methods take it. So the parameters of all members are
//! pooled as if they were one function's, and read or guessed as such. Their forms are then split
//! by method, as the options of a `calls` entry.

use super::Draft;
use super::inputs::Inputs;
use crate::inputs::forms::{
    ChoiceForm, Field, ListForm, LiteralForm, RecordForm, ScalarForm, ScalarKind,
};
use crate::inputs::{Bounds, CALLS_ENTRY, Declaration, Form, SymbolTable};
use crate::value::{CallList, ListedCall, Parameter, Signature, Value};

/// Maximum number of calls, unless the statement gives one.
pub const DEFAULT_MAX_CALLS: i128 = 1000;

/// Number of calls of each case that are examined.
const MAX_EXAMINED_CALLS: usize = 200;

/// Name of the field that holds a call's method name.
const METHOD_FIELD: &str = "call";

/// Makes a row of values for each call. A parameter that the call lacks keeps its last value.
pub fn pooled_inputs(class: &Signature, cases: &[Vec<Value>]) -> Inputs {
    let mut parameters: Vec<Parameter> = Vec::new();
    for parameter in class.members.iter().flat_map(|member| &member.parameters) {
        if !parameter.optional && !parameters.iter().any(|it| it.name == parameter.name) {
            parameters.push(parameter.clone());
        }
    }
    let mut latest: Vec<Option<Value>> = vec![None; parameters.len()];
    let mut rows = Vec::new();
    for list in cases.iter().filter_map(|values| CallList::of(values)) {
        let calls = &list.calls[..list.calls.len().min(MAX_EXAMINED_CALLS)];
        // Start each parameter with the first value that this case gives it.
        for call in calls.iter().rev() {
            record_arguments(call, class, &parameters, &mut latest);
        }
        for call in calls {
            if record_arguments(call, class, &parameters, &mut latest) {
                rows.extend(latest.iter().cloned().collect::<Option<Vec<Value>>>());
            }
        }
    }
    rows.dedup();
    Inputs::new(parameters, rows)
}

/// Stores a call's arguments in their columns of `row`. Returns whether the class has the method.
fn record_arguments(
    call: &ListedCall,
    class: &Signature,
    columns: &[Parameter],
    row: &mut [Option<Value>],
) -> bool {
    let Ok((_, member)) = class.member(call.name) else {
        return false;
    };
    for (parameter, value) in member.parameters.iter().zip(call.arguments) {
        if let Some(column) = columns.iter().position(|it| it.name == parameter.name) {
            row[column] = Some(value.clone());
        }
    }
    true
}

/// Rewrites the draft of the pooled parameters. Returns `None` if their forms depend on each other
/// in a way that calls cannot have.
pub fn split_by_method(mut pooled: Draft, class: &Signature, max_calls: i128) -> Option<Draft> {
    let (constructor, methods) = class.members.split_first()?;
    if methods.is_empty() {
        return None;
    }
    let mut names = SymbolTable::default();
    let mut entries = Vec::new();
    let mut sources = Vec::new();
    let mut call_sources: Vec<String> = Vec::new();
    // A form loses its conditions when it is moved.
    pooled.unread.extend(pooled.conditions());
    let pooled_entries = pooled.declaration.entries();
    for (entry, lines) in pooled_entries.iter().zip(&pooled.sources) {
        if takes(constructor, &entry.name) || !methods.iter().any(|it| takes(it, &entry.name)) {
            let form = entry.form.rebound(&mut names)?;
            names.push(&entry.name, &form);
            entries.push(Field::new(&entry.name, form));
            sources.push(lines.clone());
        } else {
            let new_lines = lines.iter().filter(|it| !call_sources.contains(it));
            call_sources.extend(new_lines.cloned().collect::<Vec<String>>());
        }
    }
    let mut options = Vec::new();
    for method in methods {
        let fields = call_fields(method, constructor, pooled_entries)?;
        options.push(Form::Record(RecordForm::rebound(&fields, &mut names)?));
    }
    let call = Form::Choice(ChoiceForm { options });
    let calls = ListForm::new(call, Bounds::between(1, max_calls));
    entries.push(Field::new(CALLS_ENTRY, Form::List(Box::new(calls))));
    sources.push(call_sources);
    Some(Draft {
        declaration: Declaration::new(entries),
        sources,
        ..pooled
    })
}

fn takes(member: &Signature, parameter: &str) -> bool {
    member.parameter_names().contains(&parameter)
}

/// Returns the fields of a call: the method's name, then its arguments with their pooled forms.
/// Returns `None` if two fields would have the same name.
fn call_fields(
    method: &Signature,
    constructor: &Signature,
    pooled: &[Field],
) -> Option<Vec<Field>> {
    let mut fields = vec![Field::new(METHOD_FIELD, method_name_form(&method.name))];
    for parameter in method.parameters.iter().filter(|it| !it.optional) {
        let form = &pooled.iter().find(|it| it.name == parameter.name)?.form;
        let mut name = parameter.name.clone();
        // The field must not shadow the entry for the constructor's parameter.
        if takes(constructor, &name) {
            name.push('_');
        }
        if fields.iter().any(|field| field.name == name) {
            return None;
        }
        fields.push(Field::new(&name, form.clone()));
    }
    Some(fields)
}

/// Returns the form that the quoted name parses to, so that a seed gives the same inputs once the
/// draft is saved. A single character parses to a range of one.
fn method_name_form(name: &str) -> Form {
    let name = Value::Str(name.to_owned());
    match name.as_char().map(|ch| i128::from(u32::from(ch))) {
        Some(code) => Form::Scalar(ScalarForm {
            bounds: Bounds::between(code, code),
            kind: ScalarKind::Character,
        }),
        None => Form::Literal(LiteralForm(name)),
    }
}

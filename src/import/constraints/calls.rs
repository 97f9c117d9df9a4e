//! Declares the calls of a design problem.
//!
//! A statement limits `key` once, whichever methods take it. So the parameters of all members are
//! *pooled* as if they were one function's, and read or guessed as such. Their forms are then dealt
//! out to the methods, as the options of a `calls` entry.

use super::Draft;
use super::inputs::Inputs;
use crate::inputs::{CALLS_ENTRY, Declaration, RawDeclaration, RawEntry};
use crate::value::{CallList, Parameter, Signature, Value};

/// A list of calls is this long at most, unless the statement says otherwise.
pub const USUAL_MOST_CALLS: i128 = 1000;

/// This many calls of each case are looked at.
const CALLS_AS_EVIDENCE: usize = 200;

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
        let calls = &list.calls[..list.calls.len().min(CALLS_AS_EVIDENCE)];
        // A first pass backwards gives each parameter a value of this case to start with.
        for (index, call) in calls.iter().rev().chain(calls).enumerate() {
            let Ok((_, member)) = class.member(call.name) else {
                continue;
            };
            for (parameter, value) in member.parameters.iter().zip(call.arguments) {
                if let Some(column) = parameters.iter().position(|it| it.name == parameter.name) {
                    latest[column] = Some(value.clone());
                }
            }
            if index >= calls.len() {
                rows.extend(latest.iter().cloned().collect::<Option<Vec<Value>>>());
            }
        }
    }
    rows.dedup();
    Inputs::new(parameters, rows)
}

/// Rewrites the draft of the pooled parameters. Returns `None` if their forms depend on each other in
/// a way that calls cannot have.
pub fn split_by_method(mut pooled: Draft, class: &Signature, most_calls: i128) -> Option<Draft> {
    let (constructor, methods) = class.members.split_first()?;
    let takes = |member: &Signature, name: &str| member.parameter_names().contains(&name);
    let mut written = RawDeclaration::default();
    let mut sources = Vec::new();
    let mut sources_of_calls: Vec<String> = Vec::new();
    let entries = pooled.declaration.entries();
    for (entry, lines) in entries.iter().zip(&pooled.sources) {
        let conditions = entry.conditions.iter().map(ToString::to_string);
        pooled.unread.extend(conditions);
        if takes(constructor, &entry.name) || !methods.iter().any(|it| takes(it, &entry.name)) {
            written
                .entries
                .push(entry_of(&entry.name, entry.form.to_string()));
            sources.push(lines.clone());
        } else {
            let new_lines = lines.iter().filter(|it| !sources_of_calls.contains(it));
            sources_of_calls.extend(new_lines.cloned().collect::<Vec<String>>());
        }
    }
    let mut options = Vec::new();
    for method in methods {
        let mut fields = vec![format!("call: {}", Value::Str(method.name.clone()))];
        for parameter in method.parameters.iter().filter(|it| !it.optional) {
            let form = &entries.iter().find(|it| it.name == parameter.name)?.form;
            // A field may not hide an entry, as that of the constructor's parameter would be.
            let suffix = if takes(constructor, &parameter.name) {
                "_"
            } else {
                ""
            };
            fields.push(format!("{}{suffix}: {form}", parameter.name));
        }
        options.push(format!("{{{}}}", fields.join(", ")));
    }
    let calls = format!("[one_of({}); 1..={most_calls}]", options.join(", "));
    written.entries.push(entry_of(CALLS_ENTRY, calls));
    sources.push(sources_of_calls);
    Some(Draft {
        declaration: Declaration::parse(&written).ok()?,
        sources,
        ..pooled
    })
}

fn entry_of(name: &str, form: String) -> RawEntry {
    RawEntry {
        place: String::new(),
        name: name.to_owned(),
        form,
    }
}

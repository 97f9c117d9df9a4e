//! Judges a design problem's results call by call, so that a failure can name its call.

use crate::compare::Rule;
use crate::value::{CallList, ListedCall, Signature, Type, Value};
use crate::verdict::{Judgement, Topic, Verdict};
use std::collections::HashSet;

/// Compares the results of a list of calls. `known_to_return` has the methods for which some case
/// expects a result.
pub fn judge(
    class: &Signature,
    known_to_return: &HashSet<String>,
    rule: &Rule,
    values: &[Value],
    expected: &Value,
    actual: &Value,
) -> Judgement {
    let (Some(list), Some(expected), Some(actual)) =
        (CallList::of(values), expected.as_list(), actual.as_list())
    else {
        return rule.judge_values(expected, actual);
    };
    if expected.len() != list.calls.len() {
        let (results, calls) = (expected.len(), list.calls.len());
        let message = format!("the case has {calls} calls, but {results} results");
        return Judgement::new(Verdict::BadCase, message);
    }
    let mut with_results = methods_with_results(&list, expected);
    with_results.extend(known_to_return.iter().map(String::as_str));
    let mut undecided = None;
    for (index, call) in list.calls.iter().enumerate() {
        let Ok((_, member)) = class.member(call.name) else {
            continue;
        };
        // An untyped method whose expected results are all null is assumed to be void on the judge.
        if member.result == Type::Any && !with_results.contains(call.name) {
            continue;
        }
        let mut wanted = expected[index].clone();
        if wanted == Value::Null || !member.returns_nothing {
            normalise_method_result(member, &mut wanted);
        }
        let mut judgement = rule.judge_values(&wanted, &actual[index]);
        if judgement.is_accepted()
            || (judgement.verdict == Verdict::Undecided && undecided.is_some())
        {
            continue;
        }
        name_call(&mut judgement, &list.calls[..=index]);
        if judgement.verdict != Verdict::Undecided {
            return judgement;
        }
        undecided = Some(judgement);
    }
    undecided.unwrap_or_else(Judgement::accepted)
}

pub fn methods_with_results<'a>(list: &CallList<'a>, results: &[Value]) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    for (call, result) in list.calls.iter().zip(results) {
        if *result != Value::Null {
            names.insert(call.name);
        }
    }
    names
}

/// Attributes a failure to the last of `calls`, and attaches the calls that led up to it.
pub fn name_call(judgement: &mut Judgement, calls: &[ListedCall]) {
    let Some(last) = calls.last() else {
        return;
    };
    let number = calls.len();
    judgement.message = format!("call {number}, {last}: {}", judgement.message);
    judgement.attach(Topic::Calls, CallList::preview(calls));
}

/// Fits a method's result to its type. A void method's result is dropped, as on LeetCode.
pub fn normalise_method_result(member: &Signature, result: &mut Value) {
    if member.returns_nothing {
        *result = Value::Null;
    } else if member.result != Type::AnyOrNode {
        let _ = member.result.fit(result, "result");
    }
}

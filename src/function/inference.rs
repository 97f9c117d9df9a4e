//! Infers a function's [`Convention`] from its signature and a few of its cases.

use super::convention::{ArgumentForm, Convention, NodeRules, ResultForm};
use super::leetcode::design;
use crate::cases::{self, Answer, Case, Input, ReadAs};
use crate::value::{CallList, NodeKind, Parameter, Signature, Type, Value};
use std::collections::HashSet;

/// LeetCode's name for the position that a list's last node links to.
const CYCLE_POSITION: &str = "pos";

/// Name of a parameter that is a node inside a structure rather than its root.
const INNER_NODE: &str = "node";

impl Convention {
    /// Returns the convention of a function that takes a case's values unchanged.
    pub fn direct(function: Signature) -> Convention {
        Convention {
            signature: function.clone(),
            result: if function.returns_nothing {
                ResultForm::Changed
            } else {
                ResultForm::Returned
            },
            function,
            arguments: ArgumentForm::AsGiven,
            rules: NodeRules::default(),
            methods_with_results: HashSet::new(),
        }
    }

    /// Returns the convention of a class. The first member is its constructor.
    pub fn of_class(members: Vec<Signature>, cases: &[Case]) -> Convention {
        let is_untyped = members[1..].iter().any(|it| it.result == Type::Any);
        let class = Signature::of_class(members);
        let mut methods_with_results = HashSet::new();
        if is_untyped {
            for content in cases.iter().flat_map(|it| it.read(ReadAs::Values(&class))) {
                if let Input::Arguments(values) = &content.input
                    && let Some(list) = CallList::of(values)
                    && let Some(Answer::Value(Value::List(results))) = &content.expected
                {
                    let names = design::methods_with_results(&list, results);
                    methods_with_results.extend(names.into_iter().map(str::to_owned));
                }
            }
        }
        Convention {
            arguments: ArgumentForm::Calls,
            methods_with_results,
            ..Convention::direct(class)
        }
    }

    pub fn infer(function: Signature, cases: &[Case]) -> Convention {
        let mut convention = Convention::direct(function);
        let first_type = convention.function.parameter_types().first().copied();
        if let Some(&Type::Node(kind)) = first_type
            && count_with_fitting_arguments(&convention.signature, cases) < cases.len()
        {
            convention.infer_arguments(kind, cases);
        }
        if convention.result == ResultForm::Returned {
            convention.infer_result(cases);
        }
        convention
    }

    /// Switches to another argument form if more cases fit it.
    fn infer_arguments(&mut self, kind: NodeKind, cases: &[Case]) {
        let mut signature = self.function.clone();
        let mut form = ArgumentForm::AsGiven;
        if let [only] = &mut signature.parameters[..] {
            let names = cases[0].argument_names();
            let second = names.get(1).map(String::as_str);
            let second = if only.name == INNER_NODE || second == Some(INNER_NODE) {
                form = ArgumentForm::NodeWithin;
                only.name = names.first().map_or("head", String::as_str).to_owned();
                second.unwrap_or(INNER_NODE)
            } else if kind == NodeKind::List && second.is_none_or(|name| name == CYCLE_POSITION) {
                form = ArgumentForm::ListWithCycle;
                CYCLE_POSITION
            } else {
                return;
            };
            let number = Parameter::required(second, Type::integer(32));
            signature.parameters.push(number);
        } else {
            for parameter in &mut signature.parameters[1..] {
                name_nodes_by_value(&mut parameter.kind);
            }
        }
        if count_with_fitting_arguments(&signature, cases)
            > count_with_fitting_arguments(&self.signature, cases)
        {
            self.signature = signature;
            self.arguments = form;
        }
    }

    fn infer_result(&mut self, cases: &[Case]) {
        let returns = &self.function.result;
        let may_return_node = matches!(returns, Type::Node(_) | Type::AnyOrNode);
        let may_return_count = matches!(returns, Type::Int { .. } | Type::Any);
        let names_nodes = self.signature.parameters != self.function.parameters;
        for expected in cases.iter().filter_map(Case::expected_unless_list) {
            self.result = match (&expected, expected.as_count_and_prefix()) {
                (_, Some((_, name, _))) if may_return_count => {
                    ResultForm::CountAndPrefix(name.to_owned())
                }
                _ if !may_return_node => return,
                (Value::Str(_), _) if self.makes_cycles() => ResultForm::StartOfCycle,
                (Value::Int(_), _) => ResultForm::ValueOfNode,
                (Value::Null, _) if names_nodes => ResultForm::ValueOfNode,
                _ => continue,
            };
            self.signature.result = Type::Any;
            return;
        }
    }
}

/// If the cases give a list and its cycle's `pos`, returns the function that takes only the list.
pub fn function_on_cycle(of_cases: &Signature) -> Option<Signature> {
    let [list, position] = &of_cases.parameters[..] else {
        return None;
    };
    if list.kind != Type::Node(NodeKind::List) || position.name != CYCLE_POSITION {
        return None;
    }
    let result = match &of_cases.result {
        // The examples write the node at which the cycle starts as a sentence.
        Type::Str(_) => list.kind.clone(),
        other => other.clone(),
    };
    Some(Signature::new(&of_cases.name, vec![list.clone()], result))
}

/// Counts the cases whose arguments fit, ignoring their results.
fn count_with_fitting_arguments(signature: &Signature, cases: &[Case]) -> usize {
    let any_result = Signature {
        result: Type::Any,
        ..signature.clone()
    };
    cases::count_fitting_signature(&any_result, cases)
}

fn name_nodes_by_value(kind: &mut Type) {
    match kind {
        Type::Node(_) => *kind = Type::integer(32),
        Type::List(item) => name_nodes_by_value(item),
        _ => {}
    }
}

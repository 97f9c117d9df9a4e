//! The parameters of a problem, and the inputs that are known to be legal: its examples or cases.

use super::fact::{Place, Quantity};
use crate::inputs::{PathStep, measure_of};
use crate::value::{NodeKind, Parameter, Type, Value};

pub struct Inputs {
    pub parameters: Vec<Parameter>,
    /// The known inputs, each with a value for every parameter.
    pub cases: Vec<Vec<Value>>,
}

/// The kind of value at a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Integer,
    Float,
    Bool,
    /// A string, or a single character.
    Text,
    List,
    /// A list whose items differ in kind, or a tuple in the signature.
    Tuple,
    Tree,
    Unknown,
}

impl Inputs {
    /// Takes the types that the parameters leave open from the cases.
    pub fn new(mut parameters: Vec<Parameter>, mut cases: Vec<Vec<Value>>) -> Inputs {
        cases.retain(|case| case.len() >= parameters.len());
        for (index, parameter) in parameters.iter_mut().enumerate() {
            if is_open(&parameter.kind) && !cases.is_empty() {
                let values = cases.iter().map(|case| &case[index]).collect();
                parameter.kind = Type::of_values(values).or_node_named(&parameter.name);
            }
            for case in &mut cases {
                if parameter.kind.node_name().is_some() && case[index] == Value::Null {
                    case[index] = Value::list(Vec::new());
                }
            }
        }
        for case in &mut cases {
            case.truncate(parameters.len());
        }
        Inputs { parameters, cases }
    }

    /// Takes every type from the cases. No name makes a node here, since a program has none.
    pub fn for_program(mut parameters: Vec<Parameter>, cases: Vec<Vec<Value>>) -> Inputs {
        for (index, parameter) in parameters.iter_mut().enumerate() {
            parameter.kind = Type::of_values(cases.iter().map(|case| &case[index]).collect());
        }
        Inputs { parameters, cases }
    }

    pub fn roots(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.parameters.len()).map(Place::parameter)
    }

    /// Returns the parameters, with the fields of each test in place of a list of many tests.
    pub fn inputs_of_one_test(&self) -> Vec<Place> {
        let mut places = Vec::new();
        for root in self.roots() {
            let test = root.items();
            let fields = (0..self.width(&test).unwrap_or(0)).map(|index| test.field(index));
            let fields: Vec<Place> = if self.kind(&test) == Kind::Tuple {
                fields.collect()
            } else {
                Vec::new()
            };
            if fields.iter().any(|field| self.has_items(field)) {
                places.extend(fields);
            } else {
                places.push(root);
            }
        }
        places
    }

    /// Returns whether a list's items could be the edges of a graph, with or without a weight.
    pub fn has_edges(&self, place: &Place) -> bool {
        let row = place.items();
        matches!(self.width(&row), Some(2 | 3)) && self.kind(&row.field(0)) == Kind::Integer
    }

    pub fn type_at(&self, place: &Place) -> Option<Type> {
        let mut kind = self.parameters[place.root()].kind.clone();
        for (depth, step) in place.0.iter().enumerate().skip(1) {
            kind = match (without_option(kind), step) {
                (Type::List(item) | Type::Array(item, _), _) => *item,
                (Type::Tuple(fields), PathStep::Field(index)) => fields.get(*index)?.clone(),
                (Type::Node(NodeKind::List) | Type::Node(NodeKind::Tree), PathStep::EachItem) => {
                    Type::integer(32)
                }
                _ => return None,
            };
            // A column may have a type where its row has none.
            if is_open(&kind) && *step != PathStep::EachItem {
                kind = Type::of_values(self.values(&Place(place.0[..=depth].to_vec())));
            }
        }
        Some(without_option(kind))
    }

    pub fn kind(&self, place: &Place) -> Kind {
        match self.type_at(place) {
            Some(Type::Int { .. }) => Kind::Integer,
            Some(Type::Float(_)) => Kind::Float,
            Some(Type::Bool) => Kind::Bool,
            Some(Type::Char(_) | Type::Str(_)) => Kind::Text,
            Some(Type::List(item)) if *item == Type::Any && self.width(place).is_some() => {
                Kind::Tuple
            }
            Some(Type::List(_) | Type::Array(..) | Type::Node(NodeKind::List)) => Kind::List,
            Some(Type::Tuple(_)) => Kind::Tuple,
            Some(Type::Node(NodeKind::Tree)) => Kind::Tree,
            _ => Kind::Unknown,
        }
    }

    pub fn has_items(&self, place: &Place) -> bool {
        matches!(self.kind(place), Kind::List | Kind::Tuple | Kind::Tree)
    }

    pub fn has_length(&self, place: &Place) -> bool {
        self.has_items(place) || self.kind(place) == Kind::Text
    }

    /// Returns the place of the numbers or strings within any lists at this one.
    pub fn leaf(&self, place: &Place) -> Place {
        let mut leaf = place.clone();
        while self.has_items(&leaf) {
            leaf = leaf.items();
        }
        leaf
    }

    /// Returns the values at a place, case by case, without the nulls.
    pub fn by_case(&self, place: &Place) -> Vec<Vec<&Value>> {
        let mut by_case = Vec::new();
        for case in &self.cases {
            let mut values = vec![&case[place.root()]];
            for step in &place.0[1..] {
                let lists = values.into_iter().filter_map(Value::as_list);
                values = match step {
                    PathStep::EachItem => lists.flatten().collect(),
                    PathStep::Field(index) => lists.filter_map(|list| list.get(*index)).collect(),
                };
            }
            values.retain(|value| **value != Value::Null);
            by_case.push(values);
        }
        by_case
    }

    pub fn values(&self, place: &Place) -> Vec<&Value> {
        self.by_case(place).concat()
    }

    pub fn texts(&self, place: &Place) -> Vec<&str> {
        let values = self.values(place).into_iter();
        values.filter_map(Value::as_str).collect()
    }

    /// Returns the integers or the lengths at a place, case by case.
    pub fn numbers(&self, quantity: &Quantity) -> Vec<Vec<i128>> {
        let place = quantity.place();
        if matches!(quantity, Quantity::Length(_))
            && self.type_at(place) == Some(Type::Node(NodeKind::Tree))
        {
            let nodes = self.by_case(&place.items()).into_iter();
            return nodes.map(|nodes| vec![nodes.len() as i128]).collect();
        }
        let mut by_case = Vec::new();
        for values in self.by_case(place) {
            by_case.push(values.into_iter().filter_map(measure_of).collect());
        }
        by_case
    }

    /// Returns the length that the type fixes, or that every value at this place has.
    pub fn width(&self, place: &Place) -> Option<usize> {
        match self.type_at(place)? {
            Type::Array(_, length) => Some(length),
            Type::Tuple(fields) => Some(fields.len()),
            Type::Char(_) => Some(1),
            _ => {
                let lengths = self.numbers(&Quantity::Length(place.clone())).concat();
                usize::try_from(common(&lengths)?).ok()
            }
        }
    }
}

/// Returns the number that they all are, if there is one.
pub fn common(numbers: &[i128]) -> Option<i128> {
    let first = *numbers.first()?;
    if numbers.iter().all(|&number| number == first) {
        Some(first)
    } else {
        None
    }
}

fn is_open(kind: &Type) -> bool {
    match kind {
        Type::Any | Type::AnyOrNode => true,
        Type::List(inner) | Type::Option(inner) => is_open(inner),
        _ => false,
    }
}

fn without_option(kind: Type) -> Type {
    match kind {
        Type::Option(inner) => *inner,
        other => other,
    }
}

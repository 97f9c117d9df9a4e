//! The parameters of a problem, and the inputs that are known to be legal: its examples or cases.

use super::fact::{Place, Quantity};
use crate::inputs::forms::Template;
use crate::inputs::{PathStep, measure_of};
use crate::value::{NodeKind, Parameter, Type, Value};
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Inputs {
    pub parameters: Vec<Parameter>,
    /// The known inputs, each with a value for every parameter.
    pub cases: Vec<Vec<Value>>,
    pub notations: BTreeMap<Place, Notation>,
}

/// How the value at a place is written, where that differs from how `cases` holds it.
#[derive(Clone, Debug, PartialEq)]
pub enum Notation {
    /// A query of several kinds. It is held as a tuple with a row for its own kind, and with nulls.
    Kinds,
    /// A string with fields in it, which is held as the tuple of those.
    Format(Template),
    /// A list with each item on a line of its own.
    Column,
    /// A record, with whether each field ends a line.
    Lines(Vec<bool>),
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
        Inputs {
            parameters,
            cases,
            notations: BTreeMap::new(),
        }
    }

    /// Returns a value of `cases` as the solution gets it.
    pub fn as_written(&self, place: &Place, value: &Value) -> Value {
        let Some(items) = value.as_list().filter(|_| !self.notations.is_empty()) else {
            return value.clone();
        };
        let is_tuple = self.kind(place) == Kind::Tuple;
        let mut written = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let inner = if is_tuple {
                place.field(index)
            } else {
                place.items()
            };
            written.push(self.as_written(&inner, item));
        }
        match self.notations.get(place) {
            Some(Notation::Kinds) => written
                .into_iter()
                .find(Value::is_list)
                .unwrap_or(Value::Null),
            Some(Notation::Format(template)) => template.fill(&written),
            _ => Value::list(written),
        }
    }

    /// Returns the kind of query that a place lies in, if any.
    pub fn query_kind(&self, place: &Place) -> Option<Place> {
        let (outer, _) = place.parent()?;
        if self.notations.get(&outer) == Some(&Notation::Kinds) {
            Some(place.clone())
        } else {
            self.query_kind(&outer)
        }
    }

    /// Returns every place that has a value or a length, each before those inside it.
    pub fn places(&self) -> Vec<Place> {
        let mut waiting = Vec::from_iter(self.roots());
        let mut places = Vec::new();
        while let Some(place) = waiting.pop() {
            match (self.kind(&place), self.width(&place)) {
                (Kind::Tuple, Some(width)) => waiting.extend((0..width).map(|it| place.field(it))),
                (Kind::List | Kind::Tree, _) => waiting.push(place.items()),
                _ => {}
            }
            places.push(place);
        }
        places.sort();
        places
    }

    pub fn roots(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.parameters.len()).map(Place::parameter)
    }

    /// Returns whether a list's items could be the edges of a graph, with or without a weight.
    pub fn has_edges(&self, place: &Place) -> bool {
        let row = place.items();
        let is_vertex = |end: usize| self.kind(&row.field(end)) == Kind::Integer;
        matches!(self.width(&row), Some(2 | 3)) && is_vertex(0) && is_vertex(1)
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

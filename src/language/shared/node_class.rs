//! Writes the node classes that LeetCode supplies, from the [`NodeSyntax`] in a language's
//! `templates.rs`.

use super::template::fill;
use crate::function::NodeClass;
use crate::value::{Holds, NodeKind};

/// A field's type and its initial value. The type may use `{class}`.
pub type FieldType = (&'static str, &'static str);

/// How a language declares a node's class.
///
/// The templates for one field may use `{type}`, `{initial}`, `{name}` and the capitalised
/// `{Name}`.
pub struct NodeSyntax {
    pub integer: FieldType,
    pub bool: FieldType,
    pub integers: FieldType,
    pub link: FieldType,
    pub links: FieldType,
    /// A graph's links, where their type differs from `links`.
    pub neighbors: Option<FieldType>,
    pub field: &'static str,
    pub parameter: &'static str,
    pub assignment: &'static str,
    /// Has `{class}`, `{fields}`, and `{parameters}` with their `{assignments}`, or `{overloads}`.
    pub class: &'static str,
    /// A constructor, repeated for the first field, the first two, and so on. Only a language with
    /// no default arguments needs it.
    pub overload: &'static str,
}

impl NodeSyntax {
    pub fn write_all(&self, classes: &[NodeClass]) -> String {
        classes.iter().map(|&class| self.write(class)).collect()
    }

    pub fn write(&self, class: NodeClass) -> String {
        let (mut fields, mut assignments, mut overloads) =
            (String::new(), String::new(), String::new());
        let mut parameters = Vec::new();
        for field in class.kind.fields() {
            let (kind, initial) = self.type_of(field.holds, class.kind);
            let (first, rest) = field.name.split_at(1);
            let [kind, initial] = [kind, initial].map(|it| fill(it, &[("class", class.name)]));
            let capitalised = first.to_uppercase() + rest;
            let values = [
                ("type", kind.as_str()),
                ("initial", &initial),
                ("name", field.name),
                ("Name", &capitalised),
            ];
            fields += &fill(self.field, &values);
            parameters.push(fill(self.parameter, &values));
            assignments += &fill(self.assignment, &values);
            overloads += &fill(
                self.overload,
                &[
                    ("class", class.name),
                    ("parameters", &parameters.join(", ")),
                    ("assignments", &assignments),
                ],
            );
        }
        fill(
            self.class,
            &[
                ("class", class.name),
                ("fields", &fields),
                ("parameters", &parameters.join(", ")),
                ("assignments", &assignments),
                ("overloads", &overloads),
            ],
        )
    }

    fn type_of(&self, holds: Holds, kind: NodeKind) -> FieldType {
        match holds {
            Holds::Integer => self.integer,
            Holds::Bool => self.bool,
            Holds::Integers => self.integers,
            Holds::Link => self.link,
            Holds::Links if kind == NodeKind::Graph => self.neighbors.unwrap_or(self.links),
            Holds::Links => self.links,
        }
    }
}

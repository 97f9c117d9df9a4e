//! Writes the classes that LeetCode declares for a Java solution.

use crate::function::NodeClass;
use crate::value::Holds;

pub const PAIR: &str = include_str!("Pair.java");

/// The class has a constructor for its first field, one for its first two, and so on.
pub fn node_class(NodeClass { name, kind }: NodeClass) -> String {
    let mut members = format!("    {name}() {{}}\n");
    let mut parameters = Vec::new();
    let mut assignments = String::new();
    for field in kind.fields() {
        let (kind, start) = match field.holds {
            Holds::Integer => ("int".to_owned(), "0"),
            Holds::Bool => ("boolean".to_owned(), "false"),
            Holds::Integers => ("List<Integer>".to_owned(), "new ArrayList<>()"),
            Holds::Link => (name.to_owned(), "null"),
            Holds::Links => (format!("List<{name}>"), "new ArrayList<>()"),
        };
        let field = field.name;
        parameters.push(format!("{kind} {field}"));
        assignments += &format!("this.{field} = {field}; ");
        members += &format!("    {kind} {field} = {start};\n");
        members += &format!("    {name}({}) {{ {assignments}}}\n", parameters.join(", "));
    }
    format!("import java.util.ArrayList;\nimport java.util.List;\n\nclass {name} {{\n{members}}}\n")
}

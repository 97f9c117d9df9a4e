//! Templates for C stubs.

use crate::language::shared::gcc::is_reserved;
use crate::language::shared::stub::Stubs;
use crate::language::shared::stub::TypeKey::{Bool, Float, Int32, Int64, List, Text};
use crate::value::{Parameter, Type};

pub const STUBS: Stubs = Stubs {
    program: include_str!("program_stub.txt"),
    function: "\
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

{result} solution({parameters}) {
    return {default};
}
",
    types: &[
        (Bool, "bool", "0"),
        (Int32, "int", "0"),
        (Int64, "long long", "0"),
        (Float, "double", "0"),
        (Text, "char*", "NULL"),
        (List, "{item}*", "NULL"),
    ],
    is_reserved,
    parameter: declare,
    ..Stubs::DEFAULT
};

/// Declares a parameter. A list is followed by its lengths, as on Programmers.
fn declare(Parameter { name, kind, .. }: &Parameter, type_name: &str) -> String {
    let constness = if type_name.starts_with("char") {
        "const "
    } else {
        ""
    };
    let lengths = match (kind, kind.item_at(0)) {
        (Type::List(_), Type::List(_)) => format!(", size_t {name}_rows, size_t {name}_cols"),
        (Type::List(_), _) => format!(", size_t {name}_len"),
        _ => String::new(),
    };
    format!("{constness}{type_name} {name}{lengths}")
}

//! The source that a new problem starts with.
//!
//! A stub is a solution that compiles and does nothing yet. The source is the user's template, a
//! stub, or the stub inside the template.

use crate::function;
use crate::language::{LANGUAGES, Language, write_stub};
use crate::problem::settings::Defaults;
use crate::text::regex;
use crate::value::{Parameter, Signature, Type};
use anyhow::{Context, Result, ensure};

/// Placeholder for the stub in a template.
const STUB_PLACEHOLDER: &str = "{{stub}}";

/// What is known of how the solution will be called.
#[derive(Clone, Copy)]
pub enum StubKind<'a> {
    Function(&'a Signature),
    Program,
    Unknown,
}

pub fn text(kind: StubKind, language: &dyn Language, defaults: &Defaults) -> Result<String> {
    let stub = match kind {
        StubKind::Function(signature) => stub_or_advice(signature, language)?,
        StubKind::Program => language.stubs().program.to_owned(),
        StubKind::Unknown => stub_or_advice(&placeholder_signature(), language)?,
    };
    Ok(match defaults.template(language)? {
        Some(template) => from_template(&template, stub, kind),
        None => stub,
    })
}

fn from_template(template: &str, stub: String, kind: StubKind) -> String {
    if template.contains(STUB_PLACEHOLDER) {
        return template.replacen(STUB_PLACEHOLDER, stub.trim_end(), 1);
    }
    let whole_solution = regex!(
        r"(?i)\b(main|solution|input)\s*\(|\b(class|impl) Solution\b|stdin\.read\w*\(|readFileSync"
    );
    match kind {
        StubKind::Program | StubKind::Unknown => template.to_owned(),
        // Such a template is for problems of another kind, and would not build beside the stub.
        StubKind::Function(_) if whole_solution.is_match(template) => stub,
        StubKind::Function(_) => format!("{}\n\n{stub}", template.trim_end()),
    }
}

fn stub_or_advice(signature: &Signature, language: &dyn Language) -> Result<String> {
    stub_of(signature, language).with_context(|| {
        let mut message = "cannot write a stub for these examples".to_owned();
        let mut others = LANGUAGES.iter();
        if let Some(other) = others.find(|other| stub_of(signature, **other).is_ok()) {
            message += &format!("; try `--lang {}`", other.names().key);
        }
        message
    })
}

fn stub_of(signature: &Signature, language: &dyn Language) -> Result<String> {
    let Some(function) = function::function_on_cycle(signature) else {
        return write_stub(language, signature);
    };
    let title = language.names().title;
    ensure!(
        language.can_share_list_nodes(),
        "{title}'s ListNode cannot hold a cycle"
    );
    write_stub(language, &function)
}

fn placeholder_signature() -> Signature {
    Signature::new(
        Signature::SOLUTION_NAME,
        vec![Parameter::required("n", Type::integer(32))],
        Type::integer(32),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_template_gets_a_functions_stub_only_where_that_fits() {
        let signature = placeholder_signature();
        let function = StubKind::Function(&signature);
        for (template, kind, expected) in [
            ("a\n{{stub}}\nb\n", StubKind::Program, "a\nSTUB\nb\n"),
            ("import os\n", function, "import os\n\nSTUB\n"),
            ("import os\n", StubKind::Program, "import os\n"),
            ("int main() {}\n", function, "STUB\n"),
        ] {
            assert_eq!(from_template(template, "STUB\n".to_owned(), kind), expected);
        }
    }
}

//! Places a harness around a C or C++ source.
//!
//! The source may need what the harness declares, and the harness's `solution` needs the source. So
//! the harness is cut before the first declaration that uses the source's names.

use super::line_directive;
use crate::language::BuildRequest;
use crate::language::shared::scan;
use crate::text::mentions;
use crate::value::Signature;

/// The two halves of a harness. Both are empty if there is no harness.
#[derive(Default)]
pub struct HarnessParts {
    pub before_source: String,
    pub after_source: String,
}

impl HarnessParts {
    pub fn of(request: &BuildRequest) -> HarnessParts {
        let (Some(harness), Some(path)) = (&request.harness, request.harness_path()) else {
            return HarnessParts::default();
        };
        let source_code = scan::c_like_code(&request.source.text);
        let mut names = scan::defined_classes(&source_code);
        for function in scan::functions(&source_code, 0..source_code.len()) {
            names.push(function.name.to_owned());
        }
        names.push(Signature::SOLUTION_NAME.to_owned());

        let cut = first_declaration_using(&names, &scan::c_like_code(&harness.text));
        let (before, after) = harness.text.split_at(cut);
        let path = path.to_string_lossy();
        let line = before.matches('\n').count() + 1;
        HarnessParts {
            before_source: line_directive(1, &path) + before + "\n",
            after_source: line_directive(line, &path) + after + "\n",
        }
    }
}

/// Returns the offset of the line that starts the first top-level declaration using any of `names`.
fn first_declaration_using(names: &[String], code: &str) -> usize {
    let (mut start, mut offset) = (0, 0);
    let mut depth = 0;
    for line in code.split_inclusive('\n') {
        if names.iter().any(|name| mentions(line, name)) {
            break;
        }
        offset += line.len();
        depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
        let line = line.trim();
        if depth == 0 && (line.ends_with([';', '}']) || line.starts_with('#')) {
            start = offset;
        }
    }
    start
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn the_cut_is_never_inside_a_declaration() {
        let code = "int secret;\nint helper() {\n  int n;\n  return Solution().f();\n}\n";
        let cut = first_declaration_using(&["Solution".to_owned()], code);
        assert_eq!(&code[..cut], "int secret;\n");
    }
}

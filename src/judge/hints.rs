//! Hints on a failure that come from the source rather than the answer.

use super::{Runnable, named_files};
use crate::cases::{self, Input};
use crate::function::Outline;
use crate::value::read_arguments;
use crate::verdict::Verdict;

/// Maximum length of an input that is tried as a function's arguments.
const MAX_TRIED_INPUT_LEN: usize = 1 << 16;

const AMBIGUOUS_STYLE_HINT: &str =
    "this ran as a program, but the case fits its function too; for that, use `--style function`";

const NO_LENGTH_HINT: &str =
    "as many items were read as are expected, but never more than were allocated";

pub fn hints_on_failure(solution: &Runnable, input: &Input, verdict: Verdict) -> Vec<String> {
    let mut hints = Vec::new();
    let Some(source) = solution.artifact.source() else {
        return hints;
    };
    if verdict.blames_solution() {
        for warning in &solution.artifact.executable.warnings {
            hints.push(format!("the compiler warns: {warning}"));
        }
    }
    if !matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        return hints;
    }
    match input {
        Input::Arguments(_) => {
            if verdict == Verdict::WrongAnswer
                && solution
                    .signature()
                    .is_some_and(|signature| signature.returns_nothing)
            {
                hints.push(
                    "the result is the argument that it changes, whatever it returns".to_owned(),
                );
            }
            if verdict == Verdict::WrongAnswer && solution.artifact.returns_list_without_length() {
                hints.push(NO_LENGTH_HINT.to_owned());
            }
        }
        Input::Text(text) => {
            if could_call_function_with(solution, text) {
                hints.push(AMBIGUOUS_STYLE_HINT.to_owned());
            }
            if !solution.named_files.are_used()
                && let Some(flags) = named_files::flags_suggested_by(&source.text)
            {
                hints.push(format!(
                    "if the judge has it use files, and not stdin/stdout, use `{flags}`"
                ));
            }
        }
    }
    hints
}

/// Returns whether a program's input also parses as the arguments of one of its functions.
fn could_call_function_with(solution: &Runnable, text: &[u8]) -> bool {
    let candidates = solution
        .artifact
        .outline()
        .map_or(Vec::new(), Outline::candidates);
    if candidates.is_empty() || text.len() > MAX_TRIED_INPUT_LEN {
        return false;
    }
    candidates.iter().any(|function| {
        read_arguments(&String::from_utf8_lossy(text), 1)
            .and_then(|arguments| cases::bind(arguments, &function.signature))
            .is_ok()
    })
}

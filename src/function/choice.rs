//! Decides how a source is called: as a program, or through which of its functions.
//!
//! LeetCode's `Solution` class may have several public methods. The entry point is the one that
//! fits the cases and that no other one calls.

use super::convention::Convention;
use super::outline::{Function, Outline};
use crate::cases::{Case, count_fitting_signature};
use crate::text::suggestion;
use anyhow::{Result, bail};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum CallStyle {
    Function,
    Stdio,
}

/// The user's choices about how to call a source, and the cases that decide whatever is left open.
#[derive(Clone, Copy)]
pub struct CallOptions<'a> {
    pub style: Option<CallStyle>,
    pub entry_point: Option<&'a str>,
    pub cases: &'a [Case],
    /// Words in the input declaration, which include any methods that it calls.
    pub declared_methods: &'a [String],
}

impl CallOptions<'_> {
    pub const AS_PROGRAM: Self = CallOptions {
        style: Some(CallStyle::Stdio),
        entry_point: None,
        cases: &[],
        declared_methods: &[],
    };

    pub fn choose_style(&self, outline: &Outline) -> CallStyle {
        match self.style {
            Some(style) => style,
            None if self.entry_point.is_some() || !outline.is_program() => CallStyle::Function,
            // The `main` is then leftover test code, even if it reads stdin.
            None if self.cases_are_arguments_for(outline) => CallStyle::Function,
            None if !outline.reads_stdin && self.cases.iter().any(Case::is_imported) => {
                CallStyle::Function
            }
            None => CallStyle::Stdio,
        }
    }

    /// Returns whether the source could be a class to call. This differs from
    /// [`Self::choose_style`] because such a source has no candidate function, and any top-level
    /// code makes it look like a program.
    pub fn allows_class(&self, outline: &Outline) -> bool {
        let may_be_arguments = !outline.reads_stdin || self.cases.iter().any(Case::is_imported);
        match self.style {
            _ if self.entry_point.is_some() => false,
            Some(style) => style == CallStyle::Function,
            None => may_be_arguments,
        }
    }

    fn cases_are_arguments_for(&self, outline: &Outline) -> bool {
        if outline.candidates().is_empty() {
            return false;
        }
        let Some(case) = self.cases.iter().find(|case| case.is_for_function()) else {
            return false;
        };
        outline
            .candidates()
            .iter()
            .any(|function| case.arguments_for(&function.signature).is_some())
    }
}

pub fn filter_by_name<'a>(
    name: &str,
    mut candidates: Vec<&'a Function>,
    path: &str,
) -> Result<Vec<&'a Function>> {
    let advice = suggestion(name, candidates.iter().map(|it| it.name()));
    candidates.retain(|candidate| candidate.name() == name);
    if candidates.is_empty() {
        bail!("{path} has no public function `{name}`{advice}");
    }
    Ok(candidates)
}

/// Narrows the candidates without building them: first to those that fit the most cases, then to
/// those that no other one calls.
pub fn likeliest<'a>(candidates: Vec<&'a Function>, cases: &[Case]) -> Vec<&'a Function> {
    let fitting = keep_best(candidates, |candidate| {
        let convention = Convention::infer(candidate.signature.clone(), cases);
        count_fitting_signature(&convention.signature, cases)
    });
    let mut uncalled = keep_best(fitting.clone(), |candidate| {
        !fitting.iter().any(|other| other.calls(candidate))
    });
    // Among overloads, the later ones are assumed to be helpers.
    uncalled.dedup_by(|later, earlier| later.name() == earlier.name());
    uncalled
}

/// Keeps the candidates with the highest score. A lone candidate is not scored.
pub fn keep_best<T, Score: Ord>(candidates: Vec<T>, score: impl Fn(&T) -> Score) -> Vec<T> {
    if candidates.len() <= 1 {
        return candidates;
    }
    let scores: Vec<Score> = candidates.iter().map(score).collect();
    let best = scores.iter().max();
    let mut kept = Vec::new();
    for (candidate, score) in candidates.into_iter().zip(&scores) {
        if Some(score) == best {
            kept.push(candidate);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::ExampleNotation;
    use crate::function::outline::SOLUTION_CLASS;
    use crate::value::Signature;
    use pretty_assertions::assert_eq;
    use std::path::Path;
    use std::sync::Arc;

    const NO_OPTIONS: CallOptions = CallOptions {
        style: None,
        ..CallOptions::AS_PROGRAM
    };

    fn method(name: &str, parameters: &[&str]) -> Function {
        let parameters: Vec<String> = parameters.iter().map(|&name| name.to_owned()).collect();
        Function {
            is_candidate: true,
            ..Function::new(Signature::untyped(name, &parameters), Some(SOLUTION_CLASS))
        }
    }

    /// Returns a source with both a `main` and the candidate `add(a, b)`.
    fn with_main(reads_stdin: bool) -> Outline {
        Outline {
            functions: vec![method("add", &["a", "b"])],
            has_main: true,
            reads_stdin,
            ..Outline::default()
        }
    }

    fn case(arguments: &str) -> Case {
        Case::of_text("case", arguments.to_owned())
    }

    fn style_for(outline: &Outline, cases: &[Case]) -> CallStyle {
        CallOptions {
            cases,
            ..NO_OPTIONS
        }
        .choose_style(outline)
    }

    fn signatures(functions: &[&Function]) -> Vec<String> {
        functions
            .iter()
            .map(|it| it.signature.to_string())
            .collect()
    }

    #[test]
    fn main_makes_a_program_only_if_it_reads_stdin() {
        assert_eq!(style_for(&with_main(true), &[]), CallStyle::Stdio);
        assert_eq!(style_for(&with_main(false), &[]), CallStyle::Function);
    }

    #[test]
    fn cases_that_fit_a_function_override_main() {
        let outline = with_main(true);
        assert_eq!(style_for(&outline, &[case("1\n2")]), CallStyle::Function);
        assert_eq!(style_for(&outline, &[case("1\n2\n3")]), CallStyle::Stdio);
    }

    #[test]
    fn imported_examples_need_a_function_unless_the_source_reads_stdin() {
        let mut example = Case::of_input_file(Path::new("example-1.in"));
        example.attach_notation(&Arc::new(ExampleNotation::default()));
        let cases = [example];
        let mut outline = Outline {
            has_main: true,
            ..Outline::default()
        };
        assert_eq!(style_for(&outline, &[]), CallStyle::Stdio);
        assert_eq!(style_for(&outline, &cases), CallStyle::Function);
        outline.reads_stdin = true;
        assert_eq!(style_for(&outline, &cases), CallStyle::Stdio);
    }

    #[test]
    fn the_users_choice_overrides_the_source() {
        let as_program = CallOptions::AS_PROGRAM;
        assert_eq!(as_program.choose_style(&with_main(false)), CallStyle::Stdio);
        assert!(!as_program.allows_class(&with_main(false)));

        let named = CallOptions {
            entry_point: Some("add"),
            ..NO_OPTIONS
        };
        assert_eq!(named.choose_style(&with_main(true)), CallStyle::Function);
        assert!(!named.allows_class(&with_main(false)));
    }

    #[test]
    fn a_candidate_that_another_calls_is_a_helper() {
        let mut solve = method("solve", &["n"]);
        solve.called_names = vec!["solve".to_owned(), "count".to_owned()];
        let count = method("count", &["n"]);
        let kept = likeliest(vec![&count, &solve], &[]);
        assert_eq!(signatures(&kept), ["solve(n)"]);
    }

    #[test]
    fn fitting_the_cases_outranks_being_uncalled() {
        let mut demo = method("demo", &["n"]);
        demo.called_names = vec!["add".to_owned()];
        let add = method("add", &["a", "b"]);
        let kept = likeliest(vec![&demo, &add], &[case("1\n2")]);
        assert_eq!(signatures(&kept), ["add(a, b)"]);
    }

    #[test]
    fn a_tie_keeps_each_name_with_its_first_overload() {
        let first = method("walk", &["n"]);
        let overload = method("walk", &["n", "depth"]);
        let other = method("run", &["n"]);
        let kept = likeliest(vec![&first, &overload, &other], &[]);
        assert_eq!(signatures(&kept), ["walk(n)", "run(n)"]);
    }

    #[test]
    fn a_named_entry_point_must_be_a_candidate() {
        let (solve, count) = (method("solve", &["n"]), method("count", &["n"]));
        let kept = filter_by_name("count", vec![&solve, &count], "a.py").unwrap();
        assert_eq!(signatures(&kept), ["count(n)"]);

        let error = filter_by_name("solv", vec![&solve, &count], "a.py").unwrap_err();
        assert_eq!(
            error.to_string(),
            "a.py has no public function `solv`; did you mean `solve`?"
        );
    }
}

//! Decides how a source is called: as a program, or through which of its functions.
//!
//! LeetCode's `Solution` class may have several public methods. The *entry point* is the one that
//! fits the cases and that no other one calls.

use super::Runnable;
use crate::cases::Case;
use crate::language::{BuildError, BuildRequest, EntryPoint, Outline, Site};
use crate::text::suggestion;
use crate::value::{Signature, Value};
use anyhow::{Result, anyhow, bail};
use serde::Deserialize;

/// This many of the cases are read to tell the candidates apart.
const CASES_TO_READ: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum CallStyle {
    Function,
    Stdio,
}

/// What the user has said about how to call a source, and the cases that may settle the rest.
#[derive(Clone, Copy)]
pub struct CallOptions<'a> {
    pub style: Option<CallStyle>,
    pub entry_point: Option<&'a str>,
    pub cases: &'a [Case],
}

impl CallOptions<'_> {
    pub const AS_PROGRAM: Self = CallOptions {
        style: Some(CallStyle::Stdio),
        entry_point: None,
        cases: &[],
    };

    fn choose_style(&self, outline: &Outline) -> CallStyle {
        match self.style {
            Some(style) => style,
            None if self.entry_point.is_some() || !outline.is_program() => CallStyle::Function,
            // The `main` is then a leftover, whatever it reads.
            None if self.cases_are_arguments_for(outline) => CallStyle::Function,
            None => CallStyle::Stdio,
        }
    }

    fn cases_are_arguments_for(&self, outline: &Outline) -> bool {
        if outline.entry_points.is_empty() {
            return false;
        }
        let Some(case) = self.cases.iter().find(|case| case.is_for_function()) else {
            return false;
        };
        outline
            .entry_points
            .iter()
            .any(|function| case.arguments_for(&function.signature).is_some())
    }
}

impl Runnable {
    /// Builds a source in the way that it is to be called. The request must name no entry point.
    pub fn build(mut request: BuildRequest, options: CallOptions) -> Result<Runnable, BuildError> {
        let outline = request.source.language.outline(&request)?;
        request.outline = outline.clone();
        if options.choose_style(&outline) == CallStyle::Stdio {
            return Runnable::build_as_requested(request);
        }
        let path = request.source.path.display().to_string();
        let cases = &options.cases[..options.cases.len().min(CASES_TO_READ)];
        if let Some(class) = class_of_design_problem(&outline, cases) {
            let error = anyhow!(
                "{path}: `{class}` with a list of operations is a design problem, \
                 and those are not supported"
            );
            return Err(error.into());
        }
        let mut candidates = outline.entry_points;
        if candidates.is_empty() {
            return Err(why_there_is_no_function(request));
        }
        if let Some(name) = options.entry_point {
            candidates = only_those_named(name, candidates, &path)?;
        }
        build_the_one_that_fits(&request, likeliest(candidates, cases), cases)
    }
}

/// Makes the error for a source in which no function was found. A syntax error can hide the
/// function, and is then the better thing to report.
fn why_there_is_no_function(request: BuildRequest) -> BuildError {
    let (path, language) = (request.source.path.clone(), request.source.language);
    match Runnable::build_as_requested(request) {
        Err(BuildError::DoesNotCompile(error)) if !language.lacks_only_main(&error) => {
            BuildError::DoesNotCompile(error)
        }
        _ => BuildError::CouldNotBuild(anyhow!(
            "{} has no function `solution`, no class `Solution` with a public method, \
             and no `main` to run",
            path.display()
        )),
    }
}

fn only_those_named(
    name: &str,
    mut candidates: Vec<EntryPoint>,
    path: &str,
) -> Result<Vec<EntryPoint>> {
    let advice = suggestion(name, candidates.iter().map(EntryPoint::name));
    candidates.retain(|candidate| candidate.name() == name);
    if candidates.is_empty() {
        bail!("{path} has no public function `{name}`{advice}");
    }
    Ok(candidates)
}

/// Narrows the candidates as far as that can be done without building them.
fn likeliest(candidates: Vec<EntryPoint>, cases: &[Case]) -> Vec<EntryPoint> {
    let fitting = keep_best(candidates, |candidate| {
        count_fitting(&candidate.signature, cases)
    });
    let mut uncalled = keep_best(fitting.clone(), |candidate| {
        !fitting.iter().any(|other| other.calls(candidate))
    });
    // Of overloads, the later ones are helpers.
    uncalled.dedup_by(|later, earlier| later.name() == earlier.name());
    uncalled
}

/// Builds every candidate, and keeps the one whose types fit the cases. Only a build tells a
/// function's types, and those of a helper may be ones that no case can hold.
fn build_the_one_that_fits(
    request: &BuildRequest,
    candidates: Vec<EntryPoint>,
    cases: &[Case],
) -> Result<Runnable, BuildError> {
    let mut built = Vec::new();
    let mut errors = Vec::new();
    for candidate in candidates {
        match Runnable::build_as_requested(BuildRequest {
            entry_point: Some(candidate),
            ..request.clone()
        }) {
            Ok(runnable) => built.push(runnable),
            Err(error) => errors.push(error),
        }
    }
    let mut best = keep_best(built, |runnable| {
        runnable
            .signature()
            .map(|signature| count_fitting(signature, cases))
    });
    match best.len() {
        0 => Err(errors.remove(0)),
        1 => Ok(best.remove(0)),
        _ => {
            let names: Vec<String> = best
                .iter()
                .filter_map(Runnable::signature)
                .map(Signature::to_string)
                .collect();
            let (path, names) = (request.source.path.display(), names.join(" and "));
            Err(anyhow!("{path}: {names} fit the cases equally; name one with --entry").into())
        }
    }
}

fn count_fitting(signature: &Signature, cases: &[Case]) -> usize {
    cases
        .iter()
        .filter(|case| case.arguments_for(signature).is_some())
        .count()
}

/// Keeps the candidates that have the highest score. A single one is not scored at all.
fn keep_best<T, Score: Ord>(candidates: Vec<T>, score: impl Fn(&T) -> Score) -> Vec<T> {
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

/// Recognises a case such as `["Stack", "push"]`, `[[], [1]]`, which lists calls on a class, and
/// returns that class if the source has it.
fn class_of_design_problem(outline: &Outline, cases: &[Case]) -> Option<String> {
    let is_for_programmers = outline
        .entry_points
        .iter()
        .any(|function| function.site() == Site::Programmers);
    if is_for_programmers || outline.classes.is_empty() {
        return None;
    }
    let values = cases
        .first()?
        .arguments_for(&Signature::taking_anything(Signature::SOLUTION_NAME))?;
    let [Value::List(operations), Value::List(arguments)] = &values[..] else {
        return None;
    };
    let class = operations.first()?.as_str()?.to_owned();
    let lists_calls = operations.len() == arguments.len() && arguments.iter().all(Value::is_list);
    if lists_calls && outline.classes.contains(&class) {
        Some(class)
    } else {
        None
    }
}

//! Decides how a source is called: as a program, or through which of its functions.
//!
//! LeetCode's `Solution` class may have several public methods. The *entry point* is the one that
//! fits the cases and that no other one calls.

use super::Runnable;
use super::check_function::{CHECK_NAME, is_check_function};
use crate::cases::{Case, count_fitting};
use crate::function::leetcode::classes::{self, DesignedClass};
use crate::function::{Convention, EntryPoint, Function, Outline, Site};
use crate::language::{BuildError, BuildRequest, HARNESS_ADVICE, Source, hidden_api};
use crate::text::suggestion;
use crate::value::{NodeKind, Signature, Type};
use anyhow::{Context, Result, anyhow, bail};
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
    /// These are the words in the declaration, among which are the methods that it may call.
    pub declared_methods: &'a [String],
}

impl CallOptions<'_> {
    pub const AS_PROGRAM: Self = CallOptions {
        style: Some(CallStyle::Stdio),
        entry_point: None,
        cases: &[],
        declared_methods: &[],
    };

    fn choose_style(&self, outline: &Outline) -> CallStyle {
        match self.style {
            Some(style) => style,
            None if self.entry_point.is_some() || !outline.is_program() => CallStyle::Function,
            // The `main` is then a leftover, whatever it reads.
            None if self.cases_are_arguments_for(outline) => CallStyle::Function,
            None if !outline.reads_stdin && self.cases.iter().any(Case::is_imported) => {
                CallStyle::Function
            }
            None => CallStyle::Stdio,
        }
    }

    /// Says whether the source could be a class to call. It has no candidate to show that, and any
    /// top-level code makes it look like a program.
    fn allows_class(&self, outline: &Outline) -> bool {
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

impl Runnable {
    /// Builds a source in the way that it is to be called. The request must name no entry point.
    pub fn build(mut request: BuildRequest, options: CallOptions) -> Result<Runnable, BuildError> {
        request.outline = request.source.language.outline(&request)?;
        let outline = &request.outline;
        let cases = &options.cases[..options.cases.len().min(CASES_TO_READ)];
        if let Some(harness) = request.harness.clone() {
            return build_harnessed(request, harness, cases);
        }
        let path = request.source.path.display().to_string();
        if options.allows_class(outline) {
            let class = classes::designed_class(outline, options.cases, options.declared_methods);
            if let Some(class) = class.context(path.clone())? {
                return build_class(request, class, cases);
            }
            if let Some(entry_point) = classes::round_trip(outline, cases) {
                return build_function(&request, entry_point, cases);
            }
        }
        if options.choose_style(outline) == CallStyle::Stdio {
            return build_program(request);
        }
        let mut candidates = outline.candidates();
        if candidates.is_empty() {
            return Err(why_there_is_no_function(request));
        }
        if let Some(name) = options.entry_point {
            candidates = only_those_named(name, candidates, &path)?;
        }
        let runnable = build_the_one_that_fits(&request, likeliest(candidates, cases), cases)?;
        ensure_needs_no_judge_of_its_own(&runnable, cases)?;
        Ok(runnable)
    }

    /// Builds a checker's source: as the function `check` if it is one, and otherwise as a program.
    pub fn build_checker(mut request: BuildRequest) -> Result<Runnable, BuildError> {
        request.outline = request.source.language.outline(&request)?;
        if is_check_function(&request.source, &request.outline) {
            let check = request.outline.function_named(CHECK_NAME).cloned();
            request.entry_point = check.map(EntryPoint::of_function);
        }
        Runnable::build_as_requested(request, |mut signatures| {
            // Only what it returns counts, so a missing `return` must not make it work in place.
            signatures[0].returns_nothing = false;
            signatures[0].result = Type::Any;
            Convention::direct(signatures.remove(0))
        })
    }
}

fn build_program(request: BuildRequest) -> Result<Runnable, BuildError> {
    Runnable::build_as_requested(request, |mut it| Convention::direct(it.remove(0)))
}

fn build_function(
    request: &BuildRequest,
    entry_point: EntryPoint,
    cases: &[Case],
) -> Result<Runnable, BuildError> {
    let request = with_entry_point(request.clone(), entry_point)?;
    Runnable::build_as_requested(request, |mut it| Convention::infer(it.remove(0), cases))
}

fn build_class(
    request: BuildRequest,
    class: DesignedClass,
    cases: &[Case],
) -> Result<Runnable, BuildError> {
    Runnable::build_as_requested(
        with_entry_point(request, class.entry_point)?,
        |mut members| {
            for (member, name) in members.iter_mut().zip(class.names) {
                member.name = name;
            }
            Convention::of_class(members, cases)
        },
    )
}

fn with_entry_point(mut request: BuildRequest, entry_point: EntryPoint) -> Result<BuildRequest> {
    request.entry_point = Some(entry_point);
    match request.api_in_outline() {
        Some(api) if request.harness.is_none() => {
            Err(hidden_api::refusal(&request.source.path, &api))
        }
        _ => Ok(request),
    }
}

/// Builds the source behind the `solution` of a harness. The source still gets what its site supplies.
fn build_harnessed(
    mut request: BuildRequest,
    harness: Source,
    cases: &[Case],
) -> Result<Runnable, BuildError> {
    let language = request.source.language;
    let path = harness.path.display().to_string();
    if !harness.language.is(language) {
        let title = language.names().title;
        return Err(anyhow!("the harness {path} must be in {title}, as the solution is").into());
    }
    let outline = language.outline(&BuildRequest {
        source: harness,
        harness: None,
        ..request.clone()
    });
    let outline = outline.map_err(|error| error.into_general_error().context("the harness"))?;
    let function = outline.function_named(Signature::SOLUTION_NAME);
    let function = function.with_context(|| {
        format!("the harness {path} has no function `solution` to take a case's values")
    })?;
    let entry_point = EntryPoint {
        site: request.outline.site(),
        ..EntryPoint::of_function(function.clone())
    };
    request.outline.classes.extend(outline.classes);
    request.outline.functions.extend(outline.functions);
    build_function(&request, entry_point, cases)
}

/// Refuses a LeetCode problem whose examples give more than the function takes. The site's judge
/// then makes the arguments, or an API, in a way that nothing here can know.
fn ensure_needs_no_judge_of_its_own(runnable: &Runnable, cases: &[Case]) -> Result<()> {
    let (Some(convention), Some(source)) = (&runnable.convention, runnable.source()) else {
        return Ok(());
    };
    let (signature, path) = (&convention.signature, &runnable.name);
    if convention.makes_cycles() && !source.language.can_share_list_nodes() {
        let title = source.language.names().title;
        bail!("{path}: the cases give a list with a cycle, which {title}'s ListNode cannot hold");
    }
    let is_for_leetcode = runnable
        .entry_point()
        .is_some_and(|it| it.site == Site::LeetCode);
    let Some(case) = cases.first() else {
        return Ok(());
    };
    let takes_two_lists = signature.parameter_types() == [&Type::Node(NodeKind::List); 2];
    if !is_for_leetcode || !(takes_two_lists || case.is_imported()) {
        return Ok(());
    }
    let names = case.argument_names();
    if names.is_empty()
        || names.len() == signature.parameters.len()
        || count_fitting(signature, cases) > 0
    {
        return Ok(());
    }
    let what = if takes_two_lists && names.len() > 2 {
        "two lists that share a tail"
    } else {
        "its arguments"
    };
    bail!(
        "{path}: the examples give {}, from which only the site's own judge can make {what} for \
         {signature}; {HARNESS_ADVICE}",
        names.join(", ")
    )
}

/// Makes the error for a source in which no function was found. A syntax error can hide the
/// function, and is then the better thing to report.
fn why_there_is_no_function(request: BuildRequest) -> BuildError {
    let (path, language) = (request.source.path.clone(), request.source.language);
    let mut message = format!(
        "{} has no function `solution`, no class `Solution` with a public method, \
         and no `main` to run",
        path.display()
    );
    if let Some(class) = request.outline.classes.last() {
        message += &format!("; nothing in the cases says how to call `{class}`: {HARNESS_ADVICE}");
    }
    let is_parsed = !request.outline.functions.is_empty() && !request.outline.has_main;
    if is_parsed && !request.outline.classes.is_empty() {
        return anyhow!(message).into();
    }
    match build_program(request) {
        Err(BuildError::DoesNotCompile(error)) if !language.lacks_only_main(&error) => {
            BuildError::DoesNotCompile(error)
        }
        _ => anyhow!(message).into(),
    }
}

fn only_those_named<'a>(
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

/// Narrows the candidates as far as that can be done without building them.
fn likeliest<'a>(candidates: Vec<&'a Function>, cases: &[Case]) -> Vec<&'a Function> {
    let fitting = keep_best(candidates, |candidate| {
        let convention = Convention::infer(candidate.signature.clone(), cases);
        count_fitting(&convention.signature, cases)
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
    candidates: Vec<&Function>,
    cases: &[Case],
) -> Result<Runnable, BuildError> {
    let mut built = Vec::new();
    let mut errors = Vec::new();
    for candidate in candidates {
        match build_function(request, EntryPoint::of_function(candidate.clone()), cases) {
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

//! Builds the [`Tester`] that `stress` and `scale` share: a [`Judge`], and a source of inputs for
//! it.

use super::Problem;
use super::build::JudgeBuilder;
use super::settings::{self, CommandLine, InputSettings, Settings, SettingsFile};
use crate::cases::Case;
use crate::function::choice::{CallOptions, CallStyle};
use crate::import::constraints::{self, Draft};
use crate::inputs::Unverified;
use crate::judge::{Judge, NamedFiles, Runnable};
use crate::language::BuildError;
use crate::report::{Format, SearchFormat};
use crate::stress::{InputSource, Reference, Tester};
use crate::value::Value;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

/// Upper bound of a random seed, which keeps it easy to retype.
const RANDOM_SEED_LIMIT: u64 = 1_000_000;

/// Maximum number of cases that a declaration is guessed from.
const MAX_CASES_FOR_GUESS: usize = 100;

/// The options of `stress` and `scale`, with their defaults filled in.
pub struct InputOptions {
    pub generator: Option<CommandLine>,
    pub validator: Option<PathBuf>,
    pub seed: u64,
    pub format: SearchFormat,
}

impl InputOptions {
    pub fn resolve(flags: InputSettings, file: &SettingsFile) -> InputOptions {
        let InputSettings {
            generator,
            valid,
            seed,
            format,
        } = flags.over(file.inputs.clone());
        let file_format = match file.judge.format {
            Some(Format::Json) => SearchFormat::Json,
            _ => SearchFormat::Human,
        };
        InputOptions {
            generator,
            validator: valid,
            seed: seed.unwrap_or_else(|| fastrand::u64(..RANDOM_SEED_LIMIT)),
            format: format.unwrap_or(file_format),
        }
    }
}

/// A reference's file, and its entry point if the user named one.
pub struct ReferenceOptions {
    pub path: PathBuf,
    pub entry_point: Option<String>,
}

/// Builds a [`Tester`]. Also returns the declaration that was guessed, if the problem has none.
pub fn build_tester(
    builder: &JudgeBuilder,
    options: &InputOptions,
    reference: Option<&ReferenceOptions>,
) -> Result<(Tester, Option<String>), BuildError> {
    let problem = builder.problem;
    let mut declaration = problem.declaration()?;
    // These commands need no cases, but existing ones tell something about the inputs.
    let cases = problem.cases_if_any();
    let judge = builder.judge(&cases)?;
    let mut unverified = unverified_constraints(problem, &judge, options);
    let mut guess = None;
    if declaration.is_none() && options.generator.is_none() {
        let draft = guess_declaration(problem, &judge, &cases)?;
        unverified.is_guess = true;
        guess = Some(draft.to_settings());
        declaration = Some(draft.declaration);
    }
    let call = CallOptions {
        style: None,
        entry_point: None,
        cases: &cases,
        declared_methods: &problem.declared_methods(),
    };
    let reference = match reference {
        Some(ReferenceOptions { path, entry_point }) => {
            let entry_point = entry_point.as_deref();
            let call = CallOptions {
                entry_point,
                ..call
            };
            Some(build_reference(builder, path, &judge, call)?)
        }
        None => None,
    };
    let mut validator = None;
    if let Some(path) = &options.validator {
        let call = CallOptions {
            style: Some(CallStyle::Function),
            ..call
        };
        validator = Some(builder.helper(path, call).context("the `valid` file")?);
    }
    let mut generator = None;
    if let Some(line) = &options.generator {
        generator = Some(builder.helper_program(line).context("the generator")?);
    }
    let mut helpers = reference.iter().chain(&validator);
    let inputs = InputSource {
        declaration,
        generator,
        signature: judge.solution.signature().cloned(),
        helper_signature: helpers.find_map(Runnable::signature).cloned(),
        unverified,
    };
    let reference = reference.map(|runnable| Reference { runnable });
    Ok((
        Tester {
            judge,
            inputs,
            reference,
            validator,
        },
        guess,
    ))
}

fn unverified_constraints(problem: &Problem, judge: &Judge, options: &InputOptions) -> Unverified {
    if options.validator.is_some() {
        return Unverified::default();
    }
    let mut unverified = problem.unverified.clone();
    if options.generator.is_none()
        && let Some(convention) = &judge.solution.artifact.convention
        && convention.takes_undeclarable_nodes()
    {
        unverified
            .unread
            .push("what the statement says of its nodes' links".to_owned());
    }
    unverified
}

fn build_reference(
    builder: &JudgeBuilder,
    path: &Path,
    judge: &Judge,
    mut call: CallOptions,
) -> Result<Runnable> {
    let problem = builder.problem;
    ensure!(
        problem.interactor.is_none(),
        "an interactor is its own judge; leave the reference out"
    );
    // `--style function` is about the solution alone, whose reference may well be a program.
    call.style = problem.style.filter(|&style| style == CallStyle::Stdio);
    let mut built = builder.reference(path, &judge.solution, call);
    // A reference that is written like the solution needs the same choice made for it.
    if built.is_err() && call.entry_point.is_none() && problem.entry_point.is_some() {
        let entry_point = problem.entry_point.as_deref();
        let named = builder.reference(
            path,
            &judge.solution,
            CallOptions {
                entry_point,
                ..call
            },
        );
        built = named.or(built);
    }
    let mut reference = built.context("the reference")?;
    reference.named_files = NamedFiles {
        are_optional: true,
        ..problem.named_files.clone()
    };
    Ok(reference)
}

fn guess_declaration(problem: &Problem, judge: &Judge, cases: &[Case]) -> Result<Draft> {
    let Some(signature) = judge.solution.signature() else {
        bail!(
            "a program's inputs cannot be guessed; \
             declare them under [input] in {}, or give --generator",
            settings::path_in(&problem.folder).display()
        );
    };
    // A case that came from an earlier guess shows nothing about what is legal.
    let arguments: Vec<Vec<Value>> = cases
        .iter()
        .filter(|case| case.unverified().is_empty())
        .take(MAX_CASES_FOR_GUESS)
        .filter_map(|case| case.arguments_for(signature))
        .collect();
    constraints::guess(signature, &arguments)
}

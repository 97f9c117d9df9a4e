//! A solution, or a helper such as a checker, that is ready to run: a built source or a command.
//!
//! A source may be built in more than one *profile*. The usual build runs first. After a crash, a
//! traced one may run to find the line. After a check that an online judge would not make, or a
//! limit that such checks may have broken, an unchecked one runs to get the judge's verdict.

use super::NamedFiles;
use super::driver::{self, Call, Task};
use super::run::{Run, place_in_trace, place_of_crash};
use crate::cases::{Answer, Input};
use crate::function::{Convention, EntryPoint, Outline, Site};
use crate::inputs::Recipient;
use crate::language::{
    BuildError, BuildRequest, CompileError, Crash, Executable, Profile, Source, hidden_api,
};
use crate::process::{Command, Exit, Limit, Limits, Outcome, Runner, interrupt};
use crate::value::{Signature, Type, Value};
use crate::verdict::Verdict;
use anyhow::{Context, Result, anyhow};
use std::path::Path;
use std::sync::OnceLock;

/// A traced build needs more memory: it gets this many times the limit, and at least this much.
const TRACED_MEMORY_FACTOR: u64 = 4;
const LEAST_TRACED_MEMORY: u64 = 1 << 30;

pub struct Runnable {
    /// This is the file or the command, as the user gave it.
    pub name: String,
    pub limits: Limits,
    pub named_files: NamedFiles,
    /// Only a function has this.
    pub convention: Option<Convention>,
    /// This is absent for a command.
    pub(super) request: Option<BuildRequest>,
    pub(super) usual: Executable,
    /// Each of these is built when a case first needs it.
    unchecked: OnceLock<Result<Executable>>,
    traced: OnceLock<Result<Executable>>,
}

impl Runnable {
    pub fn from_command(name: &str, command: Command, limits: Limits) -> Runnable {
        Runnable::from_executable(name, Executable::of_command(command), limits)
    }

    pub fn from_executable(name: &str, executable: Executable, limits: Limits) -> Runnable {
        Runnable {
            name: name.to_owned(),
            limits,
            named_files: NamedFiles::default(),
            convention: None,
            request: None,
            usual: executable,
            unchecked: OnceLock::new(),
            traced: OnceLock::new(),
        }
    }

    /// `convention_of` is given the signatures of a function, with the types that its build found.
    pub(super) fn build_as_requested(
        request: BuildRequest,
        convention_of: impl FnOnce(Vec<Signature>) -> Convention,
    ) -> Result<Runnable, BuildError> {
        let executable = match request.source.language.build(&request) {
            Err(BuildError::DoesNotCompile(error)) => return Err(blame(error, &request)),
            built => built?,
        };
        let signatures = executable.function.as_ref().map(|it| it.signatures.clone());
        let name = request.source.path.display().to_string();
        Ok(Runnable {
            convention: signatures.map(convention_of),
            request: Some(request.clone()),
            ..Runnable::from_executable(&name, executable, request.limits)
        })
    }

    pub fn source(&self) -> Option<&Source> {
        Some(&self.request.as_ref()?.source)
    }

    pub fn request(&self) -> Option<&BuildRequest> {
        self.request.as_ref()
    }

    pub(super) fn outline(&self) -> Option<&Outline> {
        Some(&self.request.as_ref()?.outline)
    }

    /// Returns the user's files that it was built from, beside the main source.
    pub fn other_files(&self) -> Vec<&Path> {
        self.usual
            .files
            .iter()
            .skip(1)
            .map(|file| file.path.as_path())
            .collect()
    }

    pub(super) fn compiler_warnings(&self) -> &[String] {
        &self.usual.warnings
    }

    pub fn entry_point(&self) -> Option<&EntryPoint> {
        self.request.as_ref()?.entry_point.as_ref()
    }

    /// Returns the signature that a function's cases are read by, or `None` for a program.
    pub fn signature(&self) -> Option<&Signature> {
        Some(&self.convention.as_ref()?.signature)
    }

    /// Makes nodes of the arguments that a script gives no type, where these are the types of nodes.
    pub(super) fn settle_open_types(&mut self, types: &[&Type]) {
        if let Some(convention) = &mut self.convention {
            convention.settle_open_types(types);
        }
    }

    /// Fails if an input has the right types, but describes nodes that cannot be built.
    pub fn ensure_takes(&self, input: &Input) -> Result<()> {
        match (&self.convention, input) {
            (Some(convention), Input::Arguments(values)) => convention.ensure_takes(values),
            _ => Ok(()),
        }
    }

    /// Says whether an input that was made up is one that the site's judge could build.
    pub fn allows(&self, input: &Input) -> bool {
        match (&self.convention, input) {
            (Some(convention), Input::Arguments(values)) => convention.allows(values),
            _ => true,
        }
    }

    pub fn recipient(&self) -> Recipient<'_> {
        match self.signature() {
            Some(signature) => Recipient::Function(signature),
            None => Recipient::Program,
        }
    }

    pub fn takes_batches(&self) -> bool {
        self.usual
            .function
            .as_ref()
            .is_some_and(|function| function.takes_batches)
    }

    /// Says whether the function returns a list with no length, which only an expected one can give.
    pub(super) fn returns_list_without_length(&self) -> bool {
        let needs_lengths = self
            .usual
            .function
            .as_ref()
            .is_some_and(|it| it.needs_result_lengths);
        needs_lengths
            && self
                .signature()
                .is_some_and(|it| it.result.is_written_as_list() && !it.returns_nothing)
    }

    pub fn command(&self) -> &Command {
        &self.usual.command
    }

    /// Says what is run and how, for the first line of a report.
    pub fn description(&self) -> String {
        let (name, streams) = (&self.name, &self.named_files);
        let Some(source) = self.source() else {
            return format!("`{name}` as a command on {streams}");
        };
        let language = source.language.names().title;
        let decoder = self.entry_point().and_then(EntryPoint::decoder);
        let mut description = match self.signature() {
            Some(signature) if signature.is_class() => {
                format!("{name}: {language} class {signature}")
            }
            Some(signature) if decoder.is_some() => {
                format!("{name}: {language} function {signature}, encoded and decoded")
            }
            Some(signature) if signature.returns_nothing => {
                format!("{name}: {language} function {signature}, in place")
            }
            Some(signature) => format!("{name}: {language} function {signature}"),
            None => format!("{name}: {language} program on {streams}"),
        };
        match self.other_files()[..] {
            [] => {}
            [only] => description += &format!(", with {}", only.display()),
            ref several => description += &format!(", with {} other files", several.len()),
        }
        description
    }

    /// Runs one input in a fresh process.
    pub fn run(&self, runner: &mut Runner, input: &Input) -> Result<Run> {
        self.run_expecting(runner, input, None)
    }

    /// Runs one input whose answer may be known. Only the lengths in that answer are ever used.
    pub(super) fn run_expecting(
        &self,
        runner: &mut Runner,
        input: &Input,
        expected: Option<&Answer>,
    ) -> Result<Run> {
        let expected = expected.and_then(Answer::as_value);
        self.run_in_needed_profiles(|executable, limits| match input {
            Input::Text(bytes) => {
                let (outcome, missing) =
                    self.named_files
                        .run(runner, &executable.command, bytes, limits)?;
                let mut run = self.to_run(outcome, executable);
                if let Some(name) = missing
                    && run.judgement.is_accepted()
                {
                    run.fail(Verdict::WrongAnswer, format!("it did not write {name}"));
                }
                Ok(run)
            }
            Input::Arguments(values) => {
                let inputs = [&values[..]];
                self.call_function(runner, executable, limits, self.task(&inputs, expected)?)
            }
        })
    }

    pub(super) fn task<'a>(
        &'a self,
        inputs: &'a [&'a [Value]],
        expected: Option<&'a Value>,
    ) -> Result<Task<'a>> {
        let convention = self.convention.as_ref();
        Ok(Task {
            convention: convention.context("a program takes no arguments")?,
            inputs,
            expected,
        })
    }

    /// Runs many inputs in one process. Returns the calls that plainly succeeded, from the first
    /// input up to one that needs a closer look.
    pub fn run_batch(&self, runner: &mut Runner, inputs: &[&Input]) -> Result<Vec<Call>> {
        let mut arguments = Vec::new();
        for input in inputs {
            if let Input::Arguments(values) = input {
                arguments.push(&values[..]);
            }
        }
        let reply = driver::call(
            runner,
            &self.usual,
            self.command().clone(),
            &self.limits,
            self.task(&arguments, None)?,
        )?;
        // Memory and output are measured for the whole run, so they cast doubt on every call.
        if matches!(
            reply.outcome.stats.exceeded,
            Some(Limit::Memory | Limit::Output)
        ) {
            return Ok(Vec::new());
        }
        let finished = reply.calls.into_iter().map_while(Result::ok);
        Ok(finished
            .take_while(|call| call.fault.is_none() && call.time_with_setup() <= self.limits.cpu)
            .collect())
    }

    pub(super) fn to_run(&self, outcome: Outcome, executable: &Executable) -> Run {
        Run::from_outcome(outcome, &self.limits, executable, self.source())
    }

    /// Calls `attempt` with the usual build, and then with any other that has more to tell.
    pub(super) fn run_in_needed_profiles(
        &self,
        mut attempt: impl FnMut(&Executable, &Limits) -> Result<Run>,
    ) -> Result<Run> {
        let mut run = attempt(&self.usual, &self.limits)?;
        let Some(request) = &self.request else {
            return Ok(run);
        };
        // The checks may be what took the time or the memory.
        if self.usual.has_extra_checks && matches!(run.exceeded, Some(Limit::Cpu | Limit::Memory)) {
            return attempt(self.unchecked_build(request)?, &self.limits);
        }
        let source = &request.source;
        let failed_check = source.language.failed_extra_check(&run.stderr);
        if failed_check.is_none() && run.judgement.verdict != Verdict::RuntimeError {
            return Ok(run);
        }

        let mut place = place_of_crash(source, &self.usual, &run.stderr);
        if place.is_none() && is_worth_tracing(source, &run) {
            place = self.trace(request, &mut attempt)?;
            run.judgement
                .message
                .insert_str(0, place.as_deref().unwrap_or_default());
        }
        if let Some(warning) = failed_check {
            run = attempt(self.unchecked_build(request)?, &self.limits)?;
            run.judgement.warning = Some(place.unwrap_or_default() + &warning);
        }
        Ok(run)
    }

    /// Runs a traced build after a crash that gave no line, and returns the place that this finds.
    fn trace(
        &self,
        request: &BuildRequest,
        attempt: impl FnOnce(&Executable, &Limits) -> Result<Run>,
    ) -> Result<Option<String>> {
        let Ok(traced) = self
            .traced
            .get_or_init(|| build_in(Profile::Traced, request))
        else {
            return Ok(None);
        };
        let memory = self
            .limits
            .memory
            .saturating_mul(TRACED_MEMORY_FACTOR)
            .max(LEAST_TRACED_MEMORY);
        let run = attempt(
            traced,
            &Limits {
                memory,
                ..self.limits
            },
        )?;
        Ok(place_in_trace(&request.source, traced, &run.stderr))
    }

    fn unchecked_build(&self, request: &BuildRequest) -> Result<&Executable> {
        let unchecked = self
            .unchecked
            .get_or_init(|| build_in(Profile::Unchecked, request));
        interrupt::check()?;
        unchecked.as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}

/// Decides whether a compile error is the source's fault, or only shows what this machine lacks.
fn blame(error: CompileError, request: &BuildRequest) -> BuildError {
    let Source { path, language, .. } = &request.source;
    if let Some(api) = request.api_in_errors(&error.output) {
        return hidden_api::refusal(path, &api).into();
    }
    if request.site() == Some(Site::LeetCode)
        && let Some(lack) = language.lacks_what_leetcode_has(&error)
    {
        let (path, output) = (path.display(), error.output.trim_end());
        return anyhow!("{path} needs more than the compiler here has: {lack}\n{output}").into();
    }
    BuildError::DoesNotCompile(error)
}

/// Says whether a traced build could find the line of this failure. A plain non-zero exit leaves no
/// trace in any build.
fn is_worth_tracing(source: &Source, run: &Run) -> bool {
    source.language.has_traced_profile()
        && (matches!(run.exit, Exit::Signal(_) | Exit::Exception(_))
            || Crash::read(&run.stderr, Some(source.language)).is_some())
}

/// Builds the source again in another profile. The source has compiled once already, so a failure
/// here is not its compile error.
pub(super) fn build_in(profile: Profile, request: &BuildRequest) -> Result<Executable> {
    let request = BuildRequest {
        profile,
        ..request.clone()
    };
    request
        .source
        .language
        .build(&request)
        .map_err(BuildError::into_general_error)
}

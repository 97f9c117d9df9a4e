//! A solution, or a helper such as a checker, that is ready to run: a built source or a command.
//!
//! A source may be built in more than one *profile*. The usual build runs first. After a crash, a
//! traced one may run to find the line. After a check that an online judge would not make, an
//! unchecked one runs to get the judge's verdict.

use super::driver::{self, Call, Reply};
use super::run::{Run, place_in_trace, place_of_crash};
use crate::cases::{Answer, Input};
use crate::declaration::Recipient;
use crate::language::{BuildError, BuildRequest, Crash, EntryPoint, Executable, Profile, Source};
use crate::process::{Command, Exit, Limit, Limits, Outcome, Runner, interrupt};
use crate::text::show::{self, Keep};
use crate::value::Signature;
use crate::verdict::{Topic, Verdict};
use anyhow::{Result, anyhow};
use std::sync::OnceLock;
use std::time::Duration;

/// A driver may spend this long on writing a result.
const ENCODING_TIME: Duration = Duration::from_secs(20);

/// A traced build needs more memory: it gets this many times the limit, and at least this much.
const TRACED_MEMORY_FACTOR: u64 = 4;
const LEAST_TRACED_MEMORY: u64 = 1 << 30;

pub struct Runnable {
    /// This is the file or the command, as the user gave it.
    pub name: String,
    pub limits: Limits,
    /// This is absent for a command.
    request: Option<BuildRequest>,
    usual: Executable,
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
            request: None,
            usual: executable,
            unchecked: OnceLock::new(),
            traced: OnceLock::new(),
        }
    }

    pub(super) fn build_as_requested(request: BuildRequest) -> Result<Runnable, BuildError> {
        Ok(Runnable {
            name: request.source.path.display().to_string(),
            limits: request.limits,
            usual: request.source.language.build(&request)?,
            request: Some(request),
            unchecked: OnceLock::new(),
            traced: OnceLock::new(),
        })
    }

    pub fn source(&self) -> Option<&Source> {
        Some(&self.request.as_ref()?.source)
    }

    pub fn entry_point(&self) -> Option<&EntryPoint> {
        self.request.as_ref()?.entry_point.as_ref()
    }

    /// Returns the function's signature with its types, or `None` for a program.
    pub fn signature(&self) -> Option<&Signature> {
        Some(&self.usual.function.as_ref()?.signature)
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

    pub fn command(&self) -> &Command {
        &self.usual.command
    }

    /// Says what is run and how, for the first line of a report.
    pub fn description(&self) -> String {
        let name = &self.name;
        let Some(source) = self.source() else {
            return format!("`{name}` as a command on stdin/stdout");
        };
        let language = source.language.names().title;
        match self.signature() {
            Some(signature) if signature.in_place => {
                format!("{name}: {language} function {signature}, in place")
            }
            Some(signature) => format!("{name}: {language} function {signature}"),
            None => format!("{name}: {language} program on stdin/stdout"),
        }
    }

    /// Runs one input in a fresh process.
    pub fn run(&self, runner: &mut Runner, input: &Input) -> Result<Run> {
        self.run_in_needed_profiles(|executable, limits| match input {
            Input::Text(bytes) => {
                Ok(self.to_run(runner.run(&executable.command, bytes, limits)?, executable))
            }
            Input::Arguments(_) => self.call_function(runner, executable, limits, input),
        })
    }

    /// Runs many inputs in one process. Returns the calls that plainly succeeded, from the first
    /// input up to one that needs a closer look.
    pub fn run_batch(&self, runner: &mut Runner, inputs: &[&Input]) -> Result<Vec<Call>> {
        let reply = driver::call(runner, &self.usual, &self.limits, inputs)?;
        // Memory and output are measured for the whole run, so they cast doubt on every call.
        if matches!(
            reply.outcome.stats.exceeded,
            Some(Limit::Memory | Limit::Output)
        ) {
            return Ok(Vec::new());
        }
        let finished = reply.calls.into_iter().map_while(Result::ok);
        Ok(finished
            .take_while(|call| call.time <= self.limits.cpu)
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
        let source = &request.source;
        let failed_check = source.language.failed_extra_check(&run.stderr);
        if failed_check.is_none() && run.judgement.verdict != Verdict::RuntimeError {
            return Ok(run);
        }

        let mut place = place_of_crash(source, &run.stderr);
        if place.is_none()
            && is_worth_tracing(source, &run)
            && let Ok(traced) = self
                .traced
                .get_or_init(|| build_in(Profile::Traced, request))
        {
            let memory = self
                .limits
                .memory
                .saturating_mul(TRACED_MEMORY_FACTOR)
                .max(LEAST_TRACED_MEMORY);
            let traced_run = attempt(
                traced,
                &Limits {
                    memory,
                    ..self.limits
                },
            )?;
            place = place_in_trace(source, &traced_run.stderr);
            run.judgement
                .message
                .insert_str(0, place.as_deref().unwrap_or_default());
        }

        if let Some(warning) = failed_check {
            let unchecked = self
                .unchecked
                .get_or_init(|| build_in(Profile::Unchecked, request));
            interrupt::check()?;
            let unchecked = unchecked.as_ref().map_err(|error| anyhow!("{error:#}"))?;
            run = attempt(unchecked, &self.limits)?;
            run.judgement.warning = Some(place.unwrap_or_default() + &warning);
        }
        Ok(run)
    }

    fn call_function(
        &self,
        runner: &mut Runner,
        executable: &Executable,
        limits: &Limits,
        input: &Input,
    ) -> Result<Run> {
        let mut reply = driver::call(runner, executable, limits, &[input])?;
        let was_out_of_time =
            matches!(reply.outcome.stats.exceeded, Some(Limit::Cpu | Limit::Wall));
        if was_out_of_time && reply.unwritten_call.is_some_and(|time| time <= limits.cpu) {
            // The call itself was in time, so it is our writing of its result that was stopped.
            reply = driver::call(
                runner,
                executable,
                &limits.extended_by(ENCODING_TIME),
                &[input],
            )?;
        }
        Ok(self.reply_to_run(reply, executable))
    }

    /// Gives the verdict on a driver's reply. Only the call is held to the time limit, and only its
    /// result is the answer.
    fn reply_to_run(&self, reply: Reply, executable: &Executable) -> Run {
        let Reply {
            mut outcome, calls, ..
        } = reply;
        let call = calls.into_iter().next();
        let printed = std::mem::take(&mut outcome.stdout);
        let process_cpu = outcome.stats.cpu;
        if let Some(Ok(call)) = &call {
            // The call cannot have used more CPU time than the whole process did.
            if call.time.min(process_cpu.unwrap_or(call.time)) > self.limits.cpu {
                outcome.stats.mark_exceeded(Limit::Cpu);
            }
            if call.time > self.limits.wall {
                outcome.stats.mark_exceeded(Limit::Wall);
            }
            outcome.stats.wall = call.time;
        }

        let mut run = self.to_run(outcome, executable);
        run.judgement.attach(
            Topic::Stdout,
            show::preview(&printed, Keep { first: 5, last: 5 }),
        );
        if !run.judgement.is_accepted() {
            return run;
        }
        if let Some(cpu) = process_cpu
            && cpu > self.limits.cpu
        {
            run.judgement.warning = Some(format!(
                "with its start, the process took {}; only the call is held to the limit",
                show::duration(cpu)
            ));
        }
        match call {
            Some(Ok(call)) => run.answer = Some(Answer::Value(call.result)),
            Some(Err(error)) => run.fail(Verdict::RuntimeError, format!("no result: {error}")),
            None => run.fail(
                Verdict::RuntimeError,
                "no result: it exited before returning".to_owned(),
            ),
        }
        run
    }
}

/// Says whether a traced build could find the line of this failure. A plain non-zero exit leaves no
/// trace in any build.
fn is_worth_tracing(source: &Source, run: &Run) -> bool {
    source.language.has_traced_profile()
        && (matches!(run.exit, Exit::Signal(_))
            || Crash::read(&run.stderr, Some(source.language)).is_some())
}

/// Builds the source again in another profile. The source has compiled once already, so a failure
/// here is not its compile error.
fn build_in(profile: Profile, request: &BuildRequest) -> Result<Executable> {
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

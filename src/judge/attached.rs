//! Runs a solution once with its output attached to the user's, for `run`. Nothing is compared.
//!
//! The [`Run::answer`] of such a run is what the user has not seen yet: a function's result, or a
//! program's output file.

use super::{Run, Runnable};
use crate::cases::{Answer, Content, Input};
use crate::function::protocol::Exchange;
use crate::language::{self, DebugTarget, Executable, Profile};
use crate::process::{
    AttachedInput, Command, DebugSession, DebuggerInput, Exit, Limits, Outcome, OutputMode,
    Recording, Runner, Stats,
};
use crate::verdict::Verdict;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use std::time::Duration;

/// The result of a debugging session.
pub enum Debugging {
    Ended(Box<Run>),
    /// The debugger is missing. The files that this session needs have been left in place.
    NotInstalled(Box<DebugSession>),
}

#[derive(PartialEq)]
enum Timing {
    Measured,
    /// The call's clock keeps running at a breakpoint, so its time is meaningless.
    InDebugger,
}

/// A solution whose output goes straight to the user.
pub struct Attached<'a> {
    pub solution: &'a Runnable,
}

impl Attached<'_> {
    pub fn run(&self, runner: &mut Runner, content: &Content) -> Result<Run> {
        let folder = tempfile::tempdir_in(runner.scratch_folder()?)?;
        let printing = match content.input {
            Input::Text(_) => OutputMode::Direct,
            Input::Arguments(_) => OutputMode::InWholeLines,
        };
        let start = |command: &Command, stdin: &[u8], limits: &Limits| {
            runner.run_attached(command, AttachedInput::Bytes(stdin), printing, limits)
        };
        let mut run = self.run_with(
            start,
            Timing::Measured,
            &self.solution.artifact.executable,
            content,
            folder.path(),
        )?;
        self.explain_crash(runner, &content.input, &mut run)?;
        Ok(run)
    }

    /// Runs a program on our own standard input. Time spent waiting for input does not count.
    pub fn run_on_own_stdin(&self, runner: &mut Runner) -> Result<Run> {
        let recording = Recording::default();
        let limits = self.solution.limits.without_wall_clock();
        let feed = AttachedInput::Relayed(&recording);
        let outcome =
            runner.run_attached(self.solution.command(), feed, OutputMode::Direct, &limits)?;
        let mut run = self
            .solution
            .to_run(outcome, &self.solution.artifact.executable);
        if let Some(usage) = &mut run.judgement.usage {
            usage.time = usage.cpu.unwrap_or(usage.time);
        }
        if let Some(typed) = recording.bytes() {
            self.explain_crash(runner, &Input::Text(typed), &mut run)?;
        }
        Ok(run)
    }

    /// Builds the source for a debugger, and starts that. `announce` is called just before.
    pub fn debug(
        &self,
        content: &Content,
        commands: DebuggerInput,
        announce: impl Fn(&DebugSession),
    ) -> Result<Debugging> {
        let request = self.solution.artifact.request();
        let request =
            request.context("--debug needs a source file, and not a command; name one with -s")?;
        let executable = self.solution.artifact.rebuild(Profile::Debug)?;
        let source = std::path::absolute(&request.source.path)?;
        let workspace = language::workspace(&["debugging", &source.to_string_lossy()])?;
        workspace.clear()?;
        let (folder, input) = (&workspace.path, &workspace.path.join("stdin"));

        let mut not_installed = None;
        let start = |command: &Command, stdin: &[u8], limits: &Limits| {
            fs::write(input, stdin)?;
            let session = request.source.language.debug_session(DebugTarget {
                request,
                command: command.clone(),
                input,
                folder,
            })?;
            if !session.is_installed() {
                not_installed = Some(session);
                return Ok(unmeasured(Exit::Code(0)));
            }
            announce(&session);
            Ok(unmeasured(session.run(commands, limits.stack)?))
        };
        let mut run = self.run_with(start, Timing::InDebugger, &executable, content, folder)?;
        run.judgement.usage = None;
        Ok(match not_installed {
            Some(session) => Debugging::NotInstalled(Box::new(session)),
            None => Debugging::Ended(Box::new(run)),
        })
    }

    /// Runs the solution by calling `start` with its command and standard input, then reads the
    /// results from `folder`.
    fn run_with(
        &self,
        start: impl FnOnce(&Command, &[u8], &Limits) -> Result<Outcome>,
        timing: Timing,
        executable: &Executable,
        content: &Content,
        folder: &Path,
    ) -> Result<Run> {
        let limits = Limits {
            output: u64::MAX,
            ..self.solution.limits
        };
        let command = &executable.command;
        let values = match &content.input {
            Input::Arguments(values) => [&values[..]],
            Input::Text(text) => {
                let (command, stdin) = self.solution.named_files.prepare(folder, command, text)?;
                let mut run = self
                    .solution
                    .to_run(start(&command, stdin, &limits)?, executable);
                if let Some(name) = self.solution.named_files.output_name() {
                    run.answer = fs::read(folder.join(name)).ok().map(Answer::Text);
                }
                return Ok(run);
            }
        };
        let function = self.solution.function_run(executable);
        let task = function.task(
            &values,
            content.expected.as_ref().and_then(Answer::as_value),
        )?;
        let exchange = Exchange::prepare(command.clone(), &limits, task, folder)?;
        let outcome = start(&exchange.command, &exchange.requests, &exchange.limits)?;
        let mut reply = exchange.read_reply(outcome);
        if timing == Timing::InDebugger {
            for call in reply.calls.iter_mut().flatten() {
                (call.time, call.setup) = (Duration::ZERO, Duration::ZERO);
            }
        }
        Ok(function.to_run(reply))
    }

    /// Reruns a crash as a plain run would, to find its cause. Compiled code may crash with no
    /// message.
    fn explain_crash(&self, runner: &mut Runner, input: &Input, run: &mut Run) -> Result<()> {
        let can_trace = self
            .solution
            .artifact
            .source()
            .is_some_and(|it| it.language.has_traced_profile());
        if run.judgement.verdict != Verdict::RuntimeError || !can_trace {
            return Ok(());
        }
        let again = self.solution.run(runner, input)?.judgement;
        if let Some(warning) = again.warning {
            let hint = format!("a plain run only warns of this: {warning}");
            run.judgement.add_hint(hint);
        } else if again.verdict == Verdict::RuntimeError {
            run.judgement.message = again.message;
            run.judgement.hints = again.hints;
        }
        Ok(())
    }
}

fn unmeasured(exit: Exit) -> Outcome {
    Outcome {
        stats: Stats {
            exit,
            exceeded: None,
            wall: Duration::ZERO,
            cpu: None,
            memory: None,
        },
        stdout: Vec::new(),
        stderr: String::new(),
    }
}

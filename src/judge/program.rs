//! A built solution: runs it on an input, and says what became of it.

use crate::cases::{Answer, Input};
use crate::language::{Crash, Executable, Job, RESULTS_VARIABLE, Variant};
use crate::process::{Command, Exit, Limit, Limits, Outcome, Runner, interrupt};
use crate::text::show;
use crate::value::{Signature, Value, read_value, write_json};
use crate::verdict::{Judgement, Usage, Verdict};
use anyhow::{Context, Result, anyhow};
use std::fs;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

/// The most that a driver may spend on each byte of its input.
const DECODING_TIME: Duration = Duration::from_nanos(100);
/// The most that it may spend on writing a result.
const ENCODING_TIME: Duration = Duration::from_secs(20);

pub struct Program {
    /// The file or the command, as the user gave it.
    pub name: String,
    pub limits: Limits,
    pub job: Option<Job>,
    usual: Executable,
    /// Each is built when a case first needs it.
    unchecked: OnceLock<Result<Executable>>,
    traced: OnceLock<Result<Executable>>,
}

/// One run. If it gave an answer, the judgement is `accepted` until that answer is checked.
pub struct Run {
    pub judgement: Judgement,
    pub answer: Option<Answer>,
    exit: Exit,
    stderr: String,
}

/// What a driver reports for one input.
pub struct Call {
    pub time: Duration,
    pub result: Value,
}

struct Reply {
    outcome: Outcome,
    calls: Vec<Result<Call>>,
    /// The time of a last call that returned, but whose result was never written.
    unfinished: Option<Duration>,
}

impl Program {
    pub(super) fn compile(job: Job) -> Result<Program> {
        let usual = job.source.language.build(&job)?;
        let program = Program::new(job.source.path.display().to_string(), usual, job.limits);
        Ok(Program {
            job: Some(job),
            ..program
        })
    }

    pub fn of_line(line: &str, folder: &Path, limits: Limits) -> Program {
        Program::new(
            line.to_owned(),
            Executable::of_command(Command::from_line(line, folder)),
            limits,
        )
    }

    fn new(name: String, usual: Executable, limits: Limits) -> Program {
        Program {
            name,
            limits,
            job: None,
            usual,
            unchecked: OnceLock::new(),
            traced: OnceLock::new(),
        }
    }

    pub fn signature(&self) -> Option<&Signature> {
        self.usual.signature.as_ref()
    }

    pub fn takes_batches(&self) -> bool {
        self.usual.takes_batches
    }

    pub fn command(&self) -> &Command {
        &self.usual.command
    }

    /// What was chosen, for the first line of a report.
    pub fn description(&self) -> String {
        let Some(job) = &self.job else {
            return format!("`{}` as a command on stdin/stdout", self.name);
        };
        let language = job.source.language.identity().name;
        match self.signature() {
            Some(signature) if signature.in_place => {
                format!("{}: {language} function {signature}, in place", self.name)
            }
            Some(signature) => format!("{}: {language} function {signature}", self.name),
            None => format!("{}: {language} program on stdin/stdout", self.name),
        }
    }

    pub fn run(&self, runner: &mut Runner, input: &Input) -> Result<Run> {
        self.explained(|executable, limits| match input {
            Input::Text(bytes) => {
                Ok(self.conclude(executable, runner.run(&executable.command, bytes, limits)?))
            }
            Input::Arguments(_) => {
                let mut reply = self.call(runner, executable, limits, &[input])?;
                // The call was in time, so it is our writing of its result that was stopped.
                if reply.unfinished.is_some_and(|time| time <= limits.cpu)
                    && matches!(reply.outcome.stats.exceeded, Some(Limit::Cpu | Limit::Wall))
                {
                    let roomy = limits.extended_by(ENCODING_TIME);
                    reply = self.call(runner, executable, &roomy, &[input])?;
                }
                Ok(self.conclude_call(executable, reply))
            }
        })
    }

    /// The calls that plainly succeeded, from the first input up to one that needs a closer look.
    pub fn run_batch(&self, runner: &mut Runner, inputs: &[&Input]) -> Result<Vec<Call>> {
        let Reply { outcome, calls, .. } = self.call(runner, &self.usual, &self.limits, inputs)?;
        // Memory and output are measured for the whole run, so they cast doubt on every call.
        let is_in_doubt = matches!(outcome.stats.exceeded, Some(Limit::Memory | Limit::Output));
        Ok(calls
            .into_iter()
            .map_while(Result::ok)
            .take_while(|call| !is_in_doubt && call.time <= self.limits.cpu)
            .collect())
    }

    /// Makes an attempt, and repeats it in another build where that tells more.
    pub(super) fn explained(
        &self,
        mut attempt: impl FnMut(&Executable, &Limits) -> Result<Run>,
    ) -> Result<Run> {
        let mut run = attempt(&self.usual, &self.limits)?;
        let Some(job) = self
            .job
            .as_ref()
            .filter(|job| job.source.language.can_trace())
        else {
            return Ok(run);
        };
        let overflowed = Crash::is_overflow_check(&run.stderr);
        if !overflowed && run.judgement.verdict != Verdict::RuntimeError {
            return Ok(run);
        }
        let build = |variant| {
            job.source.language.build(&Job {
                variant,
                ..job.clone()
            })
        };
        let crash = Crash::read(&run.stderr, Some(&self.name));
        let mut line = crash.line;
        let crashed = crash.cause.is_some() || matches!(run.exit, Exit::Signal(_));
        if line.is_none()
            && crashed
            && let Ok(traced) = self.traced.get_or_init(|| build(Variant::Traced))
        {
            let roomy = Limits {
                memory: self.limits.memory.saturating_mul(4).max(1 << 30),
                ..self.limits
            };
            line = Crash::line_in(&attempt(traced, &roomy)?.stderr, &self.name);
            run.judgement.message.insert_str(0, &self.place(line));
        }
        if overflowed {
            let unchecked = self.unchecked.get_or_init(|| build(Variant::Unchecked));
            interrupt::check()?;
            run = attempt(
                unchecked.as_ref().map_err(|error| anyhow!("{error:#}"))?,
                &self.limits,
            )?;
            let cause = crash.cause.unwrap_or_default();
            run.judgement.warning = Some(format!(
                "{}{cause}; judged with wrapping, as on a judge",
                self.place(line)
            ));
        }
        Ok(run)
    }

    fn place(&self, line: Option<usize>) -> String {
        line.map(|line| format!("{}:{line}: ", self.name))
            .unwrap_or_default()
    }

    fn call(
        &self,
        runner: &mut Runner,
        executable: &Executable,
        limits: &Limits,
        inputs: &[&Input],
    ) -> Result<Reply> {
        let mut lines = Vec::new();
        for input in inputs {
            if let Input::Arguments(values) = input {
                write_json(values, &mut lines);
                lines.push(b'\n');
            }
        }
        let allowance = executable.startup + DECODING_TIME * lines.len() as u32;
        let limits = limits.extended_by(allowance);
        let path = runner.scratch_folder()?.join("results");
        let mut outcome = runner.run(
            &executable.command.clone().env(RESULTS_VARIABLE, &path),
            &lines,
            &limits,
        )?;
        let is_too_long = fs::metadata(&path).is_ok_and(|file| file.len() > limits.output);
        if is_too_long {
            outcome.stats.mark_exceeded(Limit::Output);
        }
        let results = if is_too_long {
            Vec::new()
        } else {
            fs::read(&path).unwrap_or_default()
        };
        let _ = fs::remove_file(&path);

        let parse = |line: &str| {
            let (nanoseconds, json) = line.split_once(' ').context("it has no time")?;
            let mut result = read_value(json, 1)?;
            if let Some(signature) = self.signature() {
                // Only for the spelling of an empty tree. A result that does not fit is just wrong.
                let _ = signature.result.fit(&mut result, "result");
            }
            Ok(Call {
                time: Duration::from_nanos(nanoseconds.parse()?),
                result,
            })
        };
        let text = String::from_utf8_lossy(&results);
        let (whole, partial) = text.rsplit_once('\n').unwrap_or(("", &text));
        let unfinished = partial
            .split_once(' ')
            .and_then(|(time, _)| time.parse().ok())
            .map(Duration::from_nanos);
        Ok(Reply {
            outcome,
            calls: whole.lines().map(parse).collect(),
            unfinished,
        })
    }

    fn conclude_call(&self, executable: &Executable, reply: Reply) -> Run {
        let Reply {
            mut outcome, calls, ..
        } = reply;
        let call = calls
            .into_iter()
            .next()
            .unwrap_or_else(|| Err(anyhow!("it exited before returning")));
        let printed = show::preview(
            &std::mem::take(&mut outcome.stdout),
            show::Keep { first: 5, last: 5 },
        );
        let stats = &mut outcome.stats;
        if let Ok(call) = &call {
            // The call cannot have used more CPU time than the whole process did.
            if stats.cpu.is_none_or(|cpu| cpu > self.limits.cpu) && call.time > self.limits.cpu {
                stats.mark_exceeded(Limit::Cpu);
            }
            if call.time > self.limits.wall {
                stats.mark_exceeded(Limit::Wall);
            }
            stats.wall = call.time;
        }
        let cpu = outcome.stats.cpu;
        let mut run = self.conclude(executable, outcome);
        run.judgement.attach(crate::verdict::Topic::Stdout, printed);
        if let Some(cpu) = cpu.filter(|cpu| *cpu > self.limits.cpu && run.answer.is_some()) {
            run.judgement.warning = Some(format!(
                "with its start, the process took {}; only the call is held to the limit",
                show::duration(cpu)
            ));
        }
        match call {
            _ if run.answer.is_none() => {}
            Ok(call) => run.answer = Some(Answer::Value(call.result)),
            Err(error) => run.fail(Verdict::RuntimeError, format!("no result: {error}")),
        }
        run
    }

    pub(super) fn conclude(&self, executable: &Executable, outcome: Outcome) -> Run {
        let Outcome {
            stats,
            stdout,
            stderr,
        } = outcome;
        let stderr = match &self.job {
            Some(job) => executable.restore_name(&stderr, &job.source),
            None => stderr,
        };
        let crash = (stats.exit != Exit::Code(0))
            .then(|| Crash::read(&stderr, self.job.as_ref().map(|_| &*self.name)));
        let (limits, time) = (&self.limits, show::duration);
        let mut judgement = match (stats.exceeded, &crash) {
            (Some(Limit::Cpu), _) => Judgement::new(
                Verdict::TimeLimit,
                format!("over the time limit of {}", time(limits.cpu)),
            ),
            (Some(Limit::Wall), _) => Judgement::new(
                Verdict::TimeLimit,
                format!(
                    "still running after {}, with a time limit of {}",
                    time(stats.wall),
                    time(limits.cpu)
                ),
            ),
            (Some(Limit::Memory), _) => Judgement::new(
                Verdict::MemoryLimit,
                format!("over the memory limit of {}", show::bytes(limits.memory)),
            ),
            (Some(Limit::Output), _) => Judgement::new(
                Verdict::OutputLimit,
                format!("over the output limit of {}", show::bytes(limits.output)),
            ),
            (None, Some(crash)) => {
                let verdict = if crash.is_out_of_memory() {
                    Verdict::MemoryLimit
                } else {
                    Verdict::RuntimeError
                };
                let cause = crash
                    .cause
                    .as_ref()
                    .map_or_else(|| stats.exit.to_string(), |cause| show::clipped(cause, 200));
                Judgement::new(verdict, self.place(crash.line) + &cause).with_hint(crash.hint())
            }
            (None, None) => Judgement::accepted(),
        };
        judgement.usage = Some(Usage {
            time: stats.wall,
            cpu: stats.cpu,
            memory: stats.memory,
        });
        if !judgement.is_accepted() {
            judgement.attach(
                crate::verdict::Topic::Stdout,
                show::preview(&stdout, show::Keep { first: 3, last: 2 }),
            );
        }
        judgement.attach(
            crate::verdict::Topic::Stderr,
            show::preview(
                crash
                    .as_ref()
                    .map_or(&stderr, |crash| &crash.remainder)
                    .as_bytes(),
                show::Keep { first: 5, last: 6 },
            ),
        );
        Run {
            answer: judgement.is_accepted().then_some(Answer::Text(stdout)),
            judgement,
            exit: stats.exit,
            stderr,
        }
    }
}

impl Run {
    pub(super) fn fail(&mut self, verdict: Verdict, message: String) {
        (self.judgement.verdict, self.judgement.message, self.answer) = (verdict, message, None);
    }
}

//! Runs the user's checker or interactor, and reads its decision.
//!
//! A checker reads the answer after the run, and an interactor talks to the solution during it.
//! Both get their files and report their decision by testlib's or Kattis's [`Protocol`].

use super::Runnable;
use super::context::CheckContext;
use super::run::CAUSE_WIDTH;
use crate::cases::Answer;
use crate::language::crash;
use crate::process::{Command, Exit, Outcome, Runner};
use crate::text::show::{self, PreviewLines};
use crate::verdict::{Judgement, Topic, Verdict};
use anyhow::Result;
use serde::Deserialize;
use std::path::{MAIN_SEPARATOR_STR, PathBuf};
use std::{fmt, fs};

const TESTLIB_ACCEPTED: Exit = Exit::Code(0);
const TESTLIB_WRONG_ANSWER: Exit = Exit::Code(1);
const TESTLIB_WRONG_FORMAT: Exit = Exit::Code(2);
const TESTLIB_EXTRA_OUTPUT: Exit = Exit::Code(4);
const TESTLIB_POINTS: Exit = Exit::Code(7);
const TESTLIB_EARLY_END: Exit = Exit::Code(8);
const KATTIS_ACCEPTED: Exit = Exit::Code(42);
const KATTIS_WRONG_ANSWER: Exit = Exit::Code(43);

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExternalRole {
    Checker,
    Interactor,
}

impl fmt::Display for ExternalRole {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            ExternalRole::Checker => "the checker",
            ExternalRole::Interactor => "the interactor",
        })
    }
}

pub struct ExternalJudge {
    pub role: ExternalRole,
    pub runnable: Runnable,
    pub protocol: Protocol,
}

/// The files for one run of a checker or interactor. They are copies, so it sees exactly what the
/// solution saw.
pub struct ExternalFiles {
    input: PathBuf,
    /// An empty file if the case has no expected answer.
    expected: PathBuf,
    has_expected: bool,
    /// The file that a testlib checker reads the answer from, and a testlib interactor logs to.
    pub actual: PathBuf,
    /// The folder in which a Kattis validator writes its message.
    feedback: PathBuf,
    /// Arguments that follow the files on the command line.
    extra_arguments: Vec<String>,
}

impl ExternalFiles {
    pub(super) fn write(runner: &mut Runner, context: CheckContext) -> Result<ExternalFiles> {
        let CheckContext {
            input,
            expected,
            checking,
        } = context;
        let folder = std::path::absolute(runner.scratch_folder()?.join("external-judge"))?;
        // The previous case may have left files here.
        let _ = fs::remove_dir_all(&folder);
        let files = ExternalFiles {
            input: folder.join("input"),
            expected: folder.join("expected"),
            has_expected: expected.is_some(),
            actual: folder.join("actual"),
            // Kattis promises the final slash, and validators just append a name to it.
            feedback: folder.join(format!("feedback{MAIN_SEPARATOR_STR}")),
            extra_arguments: checking.checker_arguments.clone(),
        };
        fs::create_dir_all(&files.feedback)?;
        fs::write(&files.input, input.to_bytes())?;
        fs::write(
            &files.expected,
            expected.map(Answer::to_bytes).unwrap_or_default(),
        )?;
        Ok(files)
    }
}

impl ExternalJudge {
    /// Runs this program as a checker.
    pub(super) fn check(
        &self,
        runner: &mut Runner,
        context: CheckContext,
        actual: &Answer,
    ) -> Result<Judgement> {
        let files = ExternalFiles::write(runner, context)?;
        let actual = actual.to_bytes();
        let stdin: &[u8] = match self.protocol {
            Protocol::Testlib => {
                fs::write(&files.actual, &actual)?;
                b""
            }
            Protocol::Kattis => &actual,
        };
        let outcome = runner.run(&self.command(&files), stdin, &self.runnable.limits)?;
        let mut judgement = self.read_decision(&files, &outcome);
        judgement.attach(
            Topic::Result,
            show::preview(&actual, PreviewLines { first: 4, last: 0 }),
        );
        if context.expected.is_none() && !judgement.is_accepted() {
            judgement
                .add_hint("there is no expected answer, so the checker got an empty file for it");
        }
        Ok(judgement)
    }

    pub(super) fn command(&self, files: &ExternalFiles) -> Command {
        let command = self.runnable.command().clone().arg(&files.input);
        match self.protocol {
            Protocol::Testlib if self.role == ExternalRole::Interactor && !files.has_expected => {
                command.arg(&files.actual)
            }
            Protocol::Testlib => command.arg(&files.actual).arg(&files.expected),
            Protocol::Kattis => command
                .arg(&files.expected)
                .arg(&files.feedback)
                .args(&files.extra_arguments),
        }
    }

    pub(super) fn read_decision(&self, files: &ExternalFiles, outcome: &Outcome) -> Judgement {
        let message = message_of(files, outcome);
        if outcome.stats.exceeded.is_some() {
            return self.failure(&outcome.describe_exit(), &message);
        }
        if self.protocol == Protocol::Testlib
            && is_rare_testlib_rejection(outcome.stats.exit, &message)
        {
            return self.rejection(&message);
        }
        match (self.protocol, outcome.stats.exit) {
            (Protocol::Testlib, TESTLIB_ACCEPTED) | (Protocol::Kattis, KATTIS_ACCEPTED) => {
                Judgement::accepted()
            }
            (Protocol::Kattis, KATTIS_WRONG_ANSWER) => self.rejection(&message),
            // An uncaught exception exits with these codes too, and must not pass for a rejection.
            (Protocol::Testlib, TESTLIB_WRONG_ANSWER | TESTLIB_WRONG_FORMAT) => {
                match crash::fatal_error_in(&outcome.stderr) {
                    Some(cause) => self.failure(
                        &format!("crashed: {}", show::clipped(cause, CAUSE_WIDTH)),
                        &message,
                    ),
                    None => self.rejection(&message),
                }
            }
            (protocol, exit) => {
                let mut judgement = self.failure(&outcome.describe_exit(), &message);
                if let Some(hint) = protocol_hint(protocol, exit) {
                    judgement.add_hint(hint);
                }
                judgement
            }
        }
    }

    fn rejection(&self, message: &[u8]) -> Judgement {
        let role = self.role;
        if message.is_empty() {
            return Judgement::new(Verdict::WrongAnswer, format!("{role} rejected the answer"));
        }
        let first_line = message
            .split(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        let reason = show::clipped(first_line.trim_ascii_end(), CAUSE_WIDTH);
        let mut judgement = Judgement::new(Verdict::WrongAnswer, format!("{role} says: {reason}"));
        if first_line.len() < message.len() {
            attach_message(&mut judgement, message);
        }
        judgement
    }

    /// Returns the judgement for a checker or interactor that failed itself.
    fn failure(&self, what_happened: &str, message: &[u8]) -> Judgement {
        let mut judgement = Judgement::new(
            Verdict::CheckerError,
            format!("{} {what_happened}", self.role),
        );
        attach_message(&mut judgement, message);
        judgement
    }
}

/// Returns whether this is one of testlib's rarer rejections. A partial score becomes the exit
/// code, which may be anything, even zero, so only the message identifies it.
fn is_rare_testlib_rejection(exit: Exit, message: &[u8]) -> bool {
    match exit {
        Exit::Signal(_) | Exit::Exception(_) => false,
        _ if message.starts_with(b"partially correct") => true,
        TESTLIB_POINTS => message.starts_with(b"points"),
        TESTLIB_EXTRA_OUTPUT => message.starts_with(b"wrong output format"),
        TESTLIB_EARLY_END => message.starts_with(b"unexpected eof"),
        Exit::Code(_) => false,
    }
}

/// Returns the message: the first non-blank of `judgemessage.txt`, stderr and stdout.
fn message_of(files: &ExternalFiles, outcome: &Outcome) -> Vec<u8> {
    let feedback = fs::read(files.feedback.join("judgemessage.txt")).unwrap_or_default();
    for text in [&feedback, outcome.stderr.as_bytes(), &outcome.stdout] {
        if !text.trim_ascii().is_empty() {
            return text.trim_ascii().to_vec();
        }
    }
    Vec::new()
}

fn attach_message(judgement: &mut Judgement, message: &[u8]) {
    judgement.attach(
        Topic::Message,
        show::preview(message, PreviewLines { first: 3, last: 4 }),
    );
}

fn protocol_hint(protocol: Protocol, exit: Exit) -> Option<&'static str> {
    match (protocol, exit) {
        (Protocol::Testlib, KATTIS_ACCEPTED | KATTIS_WRONG_ANSWER) => {
            Some("that is a Kattis exit code: try `--protocol kattis`")
        }
        (Protocol::Kattis, TESTLIB_ACCEPTED) => {
            Some("under `--protocol kattis`, 42 accepts and 43 rejects")
        }
        _ => None,
    }
}

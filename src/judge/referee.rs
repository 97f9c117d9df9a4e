//! Checkers and interactors: how they are called, and what their exit means.

use super::Program;
use crate::cases::{Answer, Input};
use crate::language::Crash;
use crate::process::{Command, Exit, Outcome, Runner};
use crate::text::show;
use crate::verdict::{Judgement, Verdict};
use anyhow::Result;
use serde::Deserialize;
use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR_STR, PathBuf};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

pub struct Referee {
    /// "checker" or "interactor".
    pub role: &'static str,
    pub program: Program,
    pub protocol: Protocol,
}

/// The files of one call. They are copies, so that a referee sees just what the solution did.
pub(super) struct Papers {
    folder: PathBuf,
    has_expected: bool,
}

impl Papers {
    pub fn lay_out(
        runner: &mut Runner,
        input: &Input,
        expected: Option<&Answer>,
    ) -> Result<Papers> {
        let folder = std::path::absolute(runner.scratch_folder()?.join("referee"))?;
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("feedback"))?;
        fs::write(folder.join("input"), input.to_bytes())?;
        fs::write(
            folder.join("expected"),
            expected.map(Answer::to_bytes).unwrap_or_default(),
        )?;
        Ok(Papers {
            folder,
            has_expected: expected.is_some(),
        })
    }

    /// What a checker reads, and a testlib interactor writes.
    pub fn actual(&self) -> PathBuf {
        self.folder.join("actual")
    }
}

impl Referee {
    pub(super) fn check(
        &self,
        runner: &mut Runner,
        input: &Input,
        expected: Option<&Answer>,
        actual: &Answer,
    ) -> Result<Judgement> {
        let papers = Papers {
            has_expected: true,
            ..Papers::lay_out(runner, input, expected)?
        };
        let actual = actual.to_bytes();
        let stdin: &[u8] = match self.protocol {
            Protocol::Testlib => fs::write(papers.actual(), &actual).map(|()| &[])?,
            Protocol::Kattis => &actual,
        };
        let outcome = runner.run(&self.command(&papers), stdin, &self.program.limits)?;
        let mut judgement = self.ruling(&papers, &outcome);
        judgement.attach(
            crate::verdict::Topic::Result,
            show::preview(&actual, show::Keep { first: 4, last: 0 }),
        );
        if expected.is_none() && !judgement.is_accepted() {
            judgement.hints.push(
                "there is no expected answer, so the checker got an empty file for it".to_owned(),
            );
        }
        Ok(judgement)
    }

    pub(super) fn command(&self, papers: &Papers) -> Command {
        let path = |name: &str| papers.folder.join(name).into_os_string();
        let operands: Vec<OsString> = match self.protocol {
            Protocol::Testlib => [path("input"), papers.actual().into()]
                .into_iter()
                .chain(papers.has_expected.then(|| path("expected")))
                .collect(),
            Protocol::Kattis => vec![
                path("input"),
                path("expected"),
                path(&format!("feedback{MAIN_SEPARATOR_STR}")),
            ],
        };
        self.program.command().clone().args(operands)
    }

    pub(super) fn ruling(&self, papers: &Papers, outcome: &Outcome) -> Judgement {
        let feedback =
            fs::read(papers.folder.join("feedback/judgemessage.txt")).unwrap_or_default();
        let said = [&feedback[..], outcome.stderr.as_bytes(), &outcome.stdout]
            .into_iter()
            .find(|text| !text.trim_ascii().is_empty());
        let said = said.unwrap_or_default().trim_ascii();
        let role = self.role;
        // An uncaught exception exits with 1, which must not pass for testlib's "wrong answer".
        let crash = || Crash::uncaught(&outcome.stderr);
        let mut judgement = match (self.protocol, outcome.stats.exit) {
            _ if outcome.stats.exceeded.is_some() => Judgement::new(
                Verdict::CheckerError,
                format!("the {role} {}", outcome.describe_ending()),
            ),
            (Protocol::Testlib, Exit::Code(0)) | (Protocol::Kattis, Exit::Code(42)) => {
                return Judgement::accepted();
            }
            (Protocol::Testlib, Exit::Code(1 | 2)) if crash().is_some() => Judgement::new(
                Verdict::CheckerError,
                format!(
                    "the {role} crashed: {}",
                    show::clipped(crash().unwrap_or_default(), 200)
                ),
            ),
            (Protocol::Testlib, Exit::Code(1 | 2)) | (Protocol::Kattis, Exit::Code(43)) => {
                let first_line = said
                    .split(|&byte| byte == b'\n')
                    .next()
                    .filter(|line| !line.is_empty());
                let reason = first_line.map_or("rejected the answer".to_owned(), |line| {
                    format!("says: {}", show::clipped(line.trim_ascii_end(), 200))
                });
                let judgement =
                    Judgement::new(Verdict::WrongAnswer, format!("the {role} {reason}"));
                if !said.contains(&b'\n') {
                    return judgement;
                }
                judgement
            }
            (protocol, exit) => {
                let hint = match (protocol, exit) {
                    (Protocol::Testlib, Exit::Code(42 | 43)) => {
                        Some("that is a Kattis exit code: try `--protocol kattis`")
                    }
                    (Protocol::Kattis, Exit::Code(0)) => {
                        Some("under `--protocol kattis`, 42 accepts and 43 rejects")
                    }
                    _ => None,
                };
                Judgement::new(
                    Verdict::CheckerError,
                    format!("the {role} {}", outcome.describe_ending()),
                )
                .with_hint(hint)
            }
        };
        judgement.attach(
            crate::verdict::Topic::Message,
            show::preview(said, show::Keep { first: 3, last: 4 }),
        );
        judgement
    }
}

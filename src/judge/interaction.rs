//! Runs a solution against an interactor. Both directions pass through us, for the transcript.

use super::referee::Papers;
use super::{Program, Referee, Run};
use crate::cases::{Answer, Input};
use crate::language::Executable;
use crate::process::{ClippedLog, Limit, Limits, Outcome, Runner, Streams};
use crate::text::show;
use anyhow::{Result, anyhow};
use std::io::{PipeReader, PipeWriter, Read, Write, pipe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

/// How long an interactor may take to exit and still count as the first to end.
const GRACE: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Solution,
    Interactor,
}

#[derive(Default)]
struct Exchange {
    transcript: Mutex<Transcript>,
    /// Whose output ended first. The other's failure is then most likely just a consequence.
    first_to_end: OnceLock<Side>,
    solution_succeeded: AtomicBool,
    flooded: AtomicBool,
    stop_solution: AtomicBool,
    stop_interactor: AtomicBool,
}

#[derive(Default)]
struct Transcript {
    log: ClippedLog,
    /// Who is in the middle of a line.
    speaking: Option<Side>,
}

pub fn run(
    program: &Program,
    interactor: &Referee,
    runner: &mut Runner,
    input: &Input,
    expected: Option<&Answer>,
) -> Result<Run> {
    program.explained(|executable, limits| {
        let papers = Papers::lay_out(runner, input, expected)?;
        Exchange::default().play(program, executable, limits, interactor, &papers, runner)
    })
}

impl Exchange {
    fn play(
        self,
        program: &Program,
        executable: &Executable,
        limits: &Limits,
        interactor: &Referee,
        papers: &Papers,
        runner: &mut Runner,
    ) -> Result<Run> {
        let ((solution_in, to_solution), (from_solution, solution_out)) = (pipe()?, pipe()?);
        let ((interactor_in, to_interactor), (from_interactor, interactor_out)) =
            (pipe()?, pipe()?);
        let ended_first = |side| self.first_to_end.get() == Some(&side);
        let (outcome, ruling) = thread::scope(|scope| {
            scope.spawn(|| self.relay(Side::Solution, from_solution, to_interactor, limits.output));
            scope.spawn(|| self.relay(Side::Interactor, from_interactor, to_solution, u64::MAX));
            let referee = scope.spawn(|| {
                let streams = Streams::Piped {
                    stdin: interactor_in,
                    stdout: interactor_out,
                    stop: &self.stop_interactor,
                };
                // It outlasts the solution, so that a deadlock is never put down to it.
                let patient = interactor.program.limits.extended_by(limits.wall);
                let outcome =
                    Runner::default().run_with(&interactor.command(papers), streams, &patient);
                let ruling =
                    outcome.map(|outcome| (interactor.ruling(papers, &outcome), outcome.stats));
                let is_settled = *self.first_to_end.wait() == Side::Interactor
                    && !ruling
                        .as_ref()
                        .is_ok_and(|(ruling, _)| ruling.is_accepted());
                self.stop_solution.fetch_or(is_settled, Relaxed);
                ruling
            });
            let streams = Streams::Piped {
                stdin: solution_in,
                stdout: solution_out,
                stop: &self.stop_solution,
            };
            let outcome = runner.run_with(&executable.command, streams, limits);
            self.solution_succeeded
                .store(outcome.as_ref().is_ok_and(Outcome::succeeded), Relaxed);
            // After a stall the interactor gets its turn to end, since it may be the one that hangs.
            let is_settled = *self.first_to_end.wait() == Side::Solution
                && !outcome.as_ref().is_ok_and(|outcome| {
                    outcome.succeeded() || outcome.stats.exceeded == Some(Limit::Wall)
                });
            self.stop_interactor.store(is_settled, Relaxed);
            (
                outcome,
                referee
                    .join()
                    .unwrap_or_else(|_| Err(anyhow!("the interactor's thread failed"))),
            )
        });

        let (mut outcome, (ruling, its_facts)) = (outcome?, ruling?);
        if self.flooded.load(Relaxed) {
            outcome.stats.mark_exceeded(Limit::Output);
        }
        let stalled = outcome.stats.exceeded == Some(Limit::Wall);
        outcome.stdout = std::fs::read(papers.actual()).unwrap_or_default();
        let mut run = program.conclude(executable, outcome);
        run.judgement
            .attachments
            .retain(|attachment| attachment.topic != crate::verdict::Topic::Stdout);
        let hung = stalled && its_facts.exceeded.is_some();
        if !ruling.is_accepted()
            && (ended_first(Side::Interactor) || run.judgement.is_accepted() || hung)
        {
            run.fail(ruling.verdict, ruling.message);
            run.judgement.hints = ruling.hints;
            run.judgement.attachments.extend(ruling.attachments);
        } else if stalled {
            run.judgement
                .hints
                .push("both sides were waiting: flush standard output after every line".to_owned());
        }
        let transcript = self
            .transcript
            .into_inner()
            .unwrap_or_default()
            .log
            .into_text();
        run.judgement.attach(
            crate::verdict::Topic::Dialogue,
            show::preview(transcript.as_bytes(), show::Keep { first: 4, last: 6 }),
        );
        Ok(run)
    }

    /// Reads on after the listener has gone, so that the speaker does not die of a closed pipe.
    fn relay(&self, speaker: Side, mut from: PipeReader, mut to: PipeWriter, limit: u64) {
        let (mut buffer, mut total) = (vec![0; 64 << 10], 0);
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            total += count as u64;
            if total > limit {
                self.flooded.store(true, Relaxed);
                self.stop_solution.store(true, Relaxed);
                continue;
            }
            if let Ok(mut transcript) = self.transcript.lock() {
                transcript.record(speaker, &buffer[..count]);
            }
            let _ = to.write_all(&buffer[..count]);
        }
        // A solution that gives up on being rejected can be quicker to exit than its interactor.
        let start = Instant::now();
        let is_unsettled =
            || !self.solution_succeeded.load(Relaxed) && self.first_to_end.get().is_none();
        while speaker == Side::Solution && is_unsettled() && start.elapsed() < GRACE {
            thread::sleep(Duration::from_micros(200));
        }
        // Noted before `to` closes, so before the other side can react.
        self.first_to_end.get_or_init(|| speaker);
    }
}

impl Transcript {
    fn record(&mut self, speaker: Side, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.speaking != Some(speaker) {
                self.log
                    .push(if self.speaking.is_some() { b"\n" } else { b"" });
                self.log.push(if speaker == Side::Solution {
                    b"you:   "
                } else {
                    b"judge: "
                });
            }
            self.log.push(piece);
            self.speaking = (!piece.ends_with(b"\n")).then_some(speaker);
        }
    }
}

//! Talks to a *driver*, the small program of ours that calls the user's function.
//!
//! Each line of the driver's standard input is a JSON list of arguments. For each, it appends
//! `CALL SETUP JSON` to a results file, where no debug print can reach. The first two are times in
//! nanoseconds, and it writes those as soon as the call returns. The *setup* is the solution's own
//! work before the call: its top-level code, its globals and its constructor.

use crate::cases::Input;
use crate::language::{Executable, RESULTS_VARIABLE};
use crate::process::{Command, Limit, Limits, Outcome, Runner};
use crate::value::{Signature, Value, read_value, write_json};
use anyhow::{Context, Result};
use std::fs;
use std::time::Duration;

/// A driver may spend this long on reading each byte of its input.
const DECODING_TIME_PER_BYTE: Duration = Duration::from_nanos(100);

/// One finished call of the function.
pub struct Call {
    pub time: Duration,
    pub setup: Duration,
    pub result: Value,
}

impl Call {
    /// Returns the time that is held to the limit.
    pub fn time_with_setup(&self) -> Duration {
        self.time + self.setup
    }
}

/// What came of one run of a driver.
pub struct Reply {
    pub outcome: Outcome,
    /// There is one of these for each whole line of the results file.
    pub calls: Vec<Result<Call>>,
    /// This is the time, with its setup, of a last call that returned, but whose result was never
    /// written.
    pub unwritten_call: Option<Duration>,
}

/// Runs the driver's `command` on some inputs. Its own work is allowed for on top of the `limits`.
pub fn call(
    runner: &mut Runner,
    executable: &Executable,
    command: Command,
    limits: &Limits,
    inputs: &[&Input],
) -> Result<Reply> {
    let function = executable
        .function
        .as_ref()
        .context("a program takes no arguments")?;
    let mut request = Vec::new();
    for input in inputs {
        if let Input::Arguments(values) = input {
            write_json(values, &mut request);
            request.push(b'\n');
        }
    }
    let drivers_memory = if function.holds_input_text {
        request.len() as u64
    } else {
        0
    };
    let mut limits =
        limits.extended_by(function.startup + DECODING_TIME_PER_BYTE * request.len() as u32);
    limits.memory = limits.memory.saturating_add(drivers_memory);
    let path = runner.scratch_folder()?.join("results");
    let command = command.env(RESULTS_VARIABLE, &path);
    let mut outcome = runner.run(&command, &request, &limits)?;
    if let Some(memory) = &mut outcome.stats.memory {
        *memory = memory.saturating_sub(drivers_memory);
    }
    if !outcome.succeeded() {
        runner.ensure_scratch_has_room()?;
    }

    let mut results = Vec::new();
    if fs::metadata(&path).is_ok_and(|file| file.len() > limits.output) {
        outcome.stats.mark_exceeded(Limit::Output);
    } else {
        // A driver that crashed early has left no file.
        results = fs::read(&path).unwrap_or_default();
    }
    let _ = fs::remove_file(&path);

    let results = String::from_utf8_lossy(&results);
    let (whole_lines, partial_line) = results.rsplit_once('\n').unwrap_or(("", &results));
    Ok(Reply {
        outcome,
        calls: whole_lines
            .lines()
            .map(|line| read_call(line, &function.signature))
            .collect(),
        unwritten_call: split_times(partial_line).map(|(time, setup, _)| time + setup),
    })
}

fn read_call(line: &str, signature: &Signature) -> Result<Call> {
    let (time, setup, json) = split_times(line).context("it has no time")?;
    let mut result = read_value(json, 1)?;
    // Fitting only settles how an empty tree is written. A result that does not fit is just wrong.
    let _ = signature.result.fit(&mut result, "result");
    Ok(Call {
        time,
        setup,
        result,
    })
}

fn split_times(line: &str) -> Option<(Duration, Duration, &str)> {
    let (call, rest) = line.split_once(' ')?;
    let (setup, rest) = rest.split_once(' ')?;
    Some((
        Duration::from_nanos(call.parse().ok()?),
        Duration::from_nanos(setup.parse().ok()?),
        rest,
    ))
}

//! `--watch`: judges again whenever a file of the problem changes.
//!
//! The files are polled by their paths, which also notices an editor that saves by renaming. A
//! change cancels the run in hand, and the next one starts with the cases that failed last.

use super::{CommandResult, Context, Status, judge};
use crate::cases;
use crate::cli::JudgeArgs;
use crate::language;
use crate::problem::{Problem, Solution};
use crate::process::interrupt;
use crate::settings::{CommandLine, FILE_NAME};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

/// Polling pauses for this many times as long as it takes, so that a huge folder does not take a
/// core from the cases. The pause stays within these bounds.
const PAUSE_FACTOR: u32 = 10;
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// A save can take several steps, and gets this long to finish.
const TIME_TO_SETTLE: Duration = Duration::from_millis(50);

pub fn run(args: &JudgeArgs, context: &Context) -> CommandResult {
    let mut failing = HashSet::new();
    while !interrupt::was_signalled() {
        let before = fingerprint(args);
        interrupt::set_outdated(false);
        context.console.clear_screen()?;
        // The scope ends only when its thread does, which is when something has changed.
        thread::scope(|scope| {
            scope.spawn(|| {
                wait_for_change(before, args);
                interrupt::set_outdated(true);
            });
            if let Err(error) = judge_once(args, context, &mut failing) {
                context.report_error(error);
            }
            if interrupt::check().is_ok() {
                context.console.note("\nwatching for changes; Ctrl-C stops");
            }
        });
    }
    Ok(Status::Interrupted)
}

/// Does one plain run. The problem is opened anew each time, since its settings may have changed
/// too.
fn judge_once(args: &JudgeArgs, context: &Context, failing: &mut HashSet<String>) -> CommandResult {
    let (problem, options) = judge::open(args, context)?;
    judge::judge_cases(&problem, &options, failing, &context.console)
}

fn wait_for_change(before: u64, args: &JudgeArgs) {
    let mut pause = SHORTEST_PAUSE;
    while !interrupt::was_signalled() {
        thread::sleep(pause);
        let start = Instant::now();
        if fingerprint(args) != before {
            thread::sleep(TIME_TO_SETTLE);
            return;
        }
        pause = (PAUSE_FACTOR * start.elapsed()).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
    }
}

/// Returns a number that changes when any file does that a run would read.
fn fingerprint(args: &JudgeArgs) -> u64 {
    let mut hasher = DefaultHasher::new();
    let files = match Problem::open(&args.paths, args.problem.clone(), "") {
        Ok((problem, _)) => watched_files(&problem),
        Err(error) => {
            format!("{error:#}").hash(&mut hasher);
            args.paths.clone()
        }
    };
    for file in files {
        file.hash(&mut hasher);
        if let Ok(metadata) = file.metadata() {
            (metadata.len(), metadata.modified().ok()).hash(&mut hasher);
        }
    }
    hasher.finish()
}

fn watched_files(problem: &Problem) -> Vec<PathBuf> {
    let mut files = vec![problem.folder.join(FILE_NAME)];
    match &problem.solution {
        Solution::Source(path) => files.push(path.clone()),
        Solution::Command(line) => files.extend(files_read_by(line, problem)),
        Solution::Missing => {}
    }
    for line in [&problem.build, &problem.checker, &problem.interactor]
        .into_iter()
        .flatten()
    {
        files.extend(files_read_by(line, problem));
    }
    for path in &problem.paths {
        files.extend(cases::files(if path.is_dir() {
            path
        } else {
            &problem.folder
        }));
    }
    files
}

/// Returns the files that a command line names. What a run writes must not start the next one, so
/// where it may write, only source files count.
fn files_read_by(line: &CommandLine, problem: &Problem) -> Vec<PathBuf> {
    let may_write = problem.build.is_some() || line.text.contains('>');
    let mut words = shlex::split(&line.text).unwrap_or_default();
    // The whole line may be one path with spaces in it.
    words.push(line.text.clone());
    let mut files: Vec<PathBuf> = words.iter().map(|word| line.folder.join(word)).collect();
    files.retain(|file| language::for_path(file).is_some() || (!may_write && file.is_file()));
    files
}

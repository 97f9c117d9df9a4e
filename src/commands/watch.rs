//! `--watch`. Files are polled by path, which also sees an editor that saves by renaming.

use super::{Problem, Status, complain, judge};
use crate::cases;
use crate::language;
use crate::process::interrupt;
use crate::report::Console;
use crate::settings::FILE_NAME;
use anyhow::Result;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(100);

/// `open` reads the settings anew. While that fails, `paths` is all that is known.
pub fn run(open: &(dyn Fn() -> Result<Problem> + Sync), paths: &[PathBuf]) -> Result<Status> {
    let mut failures = HashSet::new();
    while !interrupt::was_signalled() {
        let seen = fingerprint(open, paths);
        interrupt::set_outdated(false);
        if std::io::stdout().is_terminal() {
            Console::open().print_verbatim("\x1b[H\x1b[2J")?;
        }
        std::thread::scope(|scope| {
            scope.spawn(|| {
                wait_for_change(seen, || fingerprint(open, paths));
                interrupt::set_outdated(true);
            });
            if let Err(error) = open().and_then(|problem| judge::run(&problem, &mut failures)) {
                complain(&error);
            }
            if interrupt::check().is_ok() {
                Console::open().note("\nwatching for changes; Ctrl-C stops");
            }
        });
    }
    Ok(Status::Interrupted)
}

fn wait_for_change(seen: u64, look: impl Fn() -> u64) {
    let mut pause = POLL;
    while !interrupt::was_signalled() {
        std::thread::sleep(pause);
        let start = Instant::now();
        if look() != seen {
            // A save can take several steps.
            return std::thread::sleep(POLL / 2);
        }
        // A huge folder must not take a core from the cases.
        pause = (10 * start.elapsed()).clamp(POLL, 10 * POLL);
    }
}

/// Changes when any file does that a run would read.
fn fingerprint(open: &dyn Fn() -> Result<Problem>, paths: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    let files = match open() {
        Ok(problem) => watched(&problem),
        Err(error) => {
            format!("{error:#}").hash(&mut hasher);
            paths.to_vec()
        }
    };
    for file in files {
        let stamp = file
            .metadata()
            .ok()
            .map(|metadata| (metadata.len(), metadata.modified().ok()));
        (file, stamp).hash(&mut hasher);
    }
    hasher.finish()
}

fn watched(problem: &Problem) -> Vec<PathBuf> {
    let settings = &problem.settings;
    let mut files = vec![problem.folder.join(FILE_NAME)];
    files.extend(settings.solution.clone());
    for line in [
        &settings.command,
        &settings.build,
        &settings.checker,
        &settings.interactor,
    ]
    .into_iter()
    .flatten()
    {
        let words = shlex::split(&line.text)
            .into_iter()
            .flatten()
            .chain([line.text.clone()]);
        // What a build writes must not start the next one.
        let is_input = |file: &PathBuf| {
            language::for_path(file).is_some()
                || (settings.build.is_none() && !line.text.contains('>') && file.is_file())
        };
        files.extend(words.map(|word| line.folder.join(word)).filter(is_input));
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

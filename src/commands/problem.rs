//! From the paths on the command line to a problem: its settings, cases, solution and helpers.

use super::locate::{
    cases_at, cases_folder, default_path, find_solution, own_folder, stray_settings,
};
use crate::cases::Case;
use crate::judge::{Choice, Judge, Program, Referee, Style};
use crate::language::{CompileError, Job, Source, Variant};
use crate::process::{CAVEAT, Command, Limits, Runner};
use crate::report::Console;
use crate::settings::{Color, FILE_NAME, Line, Settings};
use crate::text::show;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Problem {
    pub paths: Vec<PathBuf>,
    /// The cases folder, where `problem.toml` is and new cases go.
    pub folder: PathBuf,
    pub settings: Settings,
    /// The command that judges again, less the path of a case.
    pub rerun: String,
}

impl Problem {
    pub fn open(paths: &[PathBuf], flags: Settings, rerun: &str) -> Result<Problem> {
        let paths = if paths.is_empty() {
            vec![default_path(flags.solution.as_deref())]
        } else {
            paths.to_vec()
        };
        if paths.len() > 1 {
            paths
                .iter()
                .filter(|path| !path.is_dir())
                .try_for_each(|path| cases_at(path).map(drop))?;
        }
        let folder = cases_folder(&paths[0]);
        let mut settings = flags.over(Settings::read(&folder)?);
        let mut rerun = rerun.to_owned();
        let is_given = settings.solution.is_some() || settings.command.is_some();
        let found = |folder: &Path| {
            if is_given {
                Ok(None)
            } else {
                find_solution(folder)
            }
        };
        let identity = |folder: &Path| {
            Ok::<_, anyhow::Error>(
                [Some(folder.join(FILE_NAME)), found(folder)?]
                    .map(|file| file?.canonicalize().ok()),
            )
        };
        for other in &paths[1..] {
            ensure!(
                identity(&cases_folder(other))? == identity(&folder)?,
                "{} and {} have different solutions or settings; judge them one at a time",
                paths[0].display(),
                other.display()
            );
        }
        if let Some(solution) = found(&folder)? {
            if find_solution(Path::new("cases")).ok().flatten().as_ref() != Some(&solution) {
                rerun += &format!(" -s {}", show::shell_quoted(&solution.to_string_lossy()));
            }
            settings.solution = Some(solution);
        }
        match settings.color {
            Some(Color::Always) => anstream::ColorChoice::Always,
            Some(Color::Never) => anstream::ColorChoice::Never,
            Some(Color::Auto) | None => anstream::ColorChoice::Auto,
        }
        .write_global();
        Ok(Problem {
            paths,
            folder,
            settings,
            rerun,
        })
    }

    /// At least one.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let mut all = Vec::new();
        for path in &self.paths {
            let folder = if self.paths.len() > 1 {
                own_folder(path)
            } else {
                path
            };
            all.extend(cases_at(path)?.into_iter().map(|case| (folder, case)));
        }
        if self.paths.len() > 1 {
            let mut seen = HashSet::new();
            all.retain(|(_, case)| seen.insert(case.path.clone()));
            if all
                .iter()
                .map(|(_, case)| &case.name)
                .collect::<HashSet<_>>()
                .len()
                < all.len()
            {
                for (folder, case) in &mut all {
                    case.name = folder.join(&case.name).to_string_lossy().replace('\\', "/");
                }
            }
        }
        Ok(all.into_iter().map(|(_, case)| case).collect())
    }

    pub fn solution_path(&self) -> Result<&Path> {
        self.settings.solution.as_deref().with_context(|| {
            format!(
                "found no solution.EXT, Solution.java or src/solution.rs beside {} \
                 or here; name a file with -s, or a command with -c",
                self.paths[0].display()
            )
        })
    }

    /// Builds the solution, and any checker and interactor.
    pub fn judge(&self, cases: &[Case], console: &Console) -> Result<Judge> {
        let settings = &self.settings;
        if let Some(caveat) = CAVEAT {
            console.note(&format!("note: {caveat}"));
        }
        if let Some(package) = &settings.origin.package {
            console.note(&format!(
                "note: using the limits and checking of {}",
                package.display()
            ));
        }
        if let Some(stray) = stray_settings(&self.folder) {
            let place = self.folder.join(FILE_NAME);
            console.note(&format!(
                "warning: {} is not read; settings go in {}",
                stray.display(),
                place.display()
            ));
        }
        if let Some(build) = &settings.build {
            console.working(format!("running {}", build.text));
            run_build(build)?;
        }
        let program = match &settings.command {
            Some(line) => {
                ensure!(!line.text.trim().is_empty(), "the command is empty");
                ensure!(
                    settings.style != Some(Style::Function),
                    "a command is judged on stdin/stdout; for a function, give its file with -s"
                );
                Program::of_line(&line.text, &line.folder, settings.limits())
            }
            None => {
                let style = settings
                    .style
                    .or(settings.interactor.as_ref().map(|_| Style::Stdio));
                let path = self.solution_path()?;
                console.working(format!("building {}", path.display()));
                Program::build(
                    self.job(Source::read(path)?, settings.limits()),
                    Choice {
                        style,
                        entry: settings.entry.as_deref(),
                        cases,
                    },
                )?
            }
        };
        ensure!(
            settings.interactor.is_none() || program.signature().is_none(),
            "an interactor needs a program, not a function"
        );
        let referee = |role, line: &Option<Line>| {
            let program = line
                .as_ref()
                .map(|line| self.tool(role, line, console))
                .transpose()?;
            Ok::<_, anyhow::Error>(program.map(|program| Referee {
                role,
                program,
                protocol: settings.protocol.unwrap_or_default(),
            }))
        };
        let judge = Judge {
            program,
            rule: settings.rule(),
            checker: referee("checker", &settings.checker)?,
            interactor: referee("interactor", &settings.interactor)?,
        };
        console.idle();
        Ok(judge)
    }

    pub fn job(&self, source: Source, limits: Limits) -> Job {
        let toolchain = self
            .settings
            .toolchains
            .get(source.language.identity().key)
            .cloned()
            .unwrap_or_default();
        let folder = if self.folder.is_dir() {
            self.folder.clone()
        } else {
            PathBuf::new()
        };
        Job {
            source,
            entry: None,
            variant: Variant::Usual,
            toolchain,
            folder,
            limits,
        }
    }

    /// A helper that is given as a command or as a source file.
    pub fn tool(&self, role: &str, line: &Line, console: &Console) -> Result<Program> {
        match line.source_file() {
            Some(path) => self.helper(role, &path, Choice::PROGRAM, console),
            None => Ok(Program::of_line(
                &line.text,
                &line.folder,
                self.helper_limits(),
            )),
        }
    }

    /// A helper's compile error is not the solution's, so it is flattened into a plain error.
    pub fn helper(
        &self,
        role: &str,
        path: &Path,
        choice: Choice,
        console: &Console,
    ) -> Result<Program> {
        console.working(format!("building {}", path.display()));
        let program = Source::read(path)
            .and_then(|source| Program::build(self.job(source, self.helper_limits()), choice));
        program
            .map_err(|error| {
                if error.is::<CompileError>() {
                    anyhow!("{error}")
                } else {
                    error
                }
            })
            .with_context(|| format!("the {role}"))
    }

    /// As long as a case may take by the wall clock, and five seconds at least.
    fn helper_limits(&self) -> Limits {
        Limits::roomy(self.settings.limits().wall.max(Duration::from_secs(5)))
    }
}

fn run_build(build: &Line) -> Result<()> {
    let limits = Limits {
        memory: u64::MAX,
        ..Limits::roomy(Duration::from_secs(3600))
    };
    let outcome = Runner::default().run(
        &Command::from_line(&build.text, &build.folder),
        b"",
        &limits,
    )?;
    if !outcome.succeeded() {
        let headline = format!("the build `{}` {}", build.text, outcome.describe_ending());
        bail!(CompileError {
            headline,
            output: String::from_utf8_lossy(&outcome.stdout).into_owned() + &outcome.stderr
        });
    }
    Ok(())
}

//! Builds a problem's solution and its *helpers*, the user's other programs such as a checker.
//!
//! Only the solution's compile error is a [`BuildError`]. A helper's is a general error, since it
//! says nothing about the solution.

use super::settings::{CommandLine, Package, Settings};
use super::{Problem, Solution};
use crate::cases::Case;
use crate::compare::Rule;
use crate::function::{NodeClass, Outline, Site};
use crate::judge::{
    CallOptions, CallStyle, CheckFunction, Checker, Checking, ExternalJudge, ExternalRole, Judge,
    Runnable,
};
use crate::language::{
    self, BuildError, BuildRequest, CompileError, FilesRead, Language, Profile, ProgramFolder,
    Source, Toolchain,
};
use crate::process::{CAVEAT, Limits, Runner};
use crate::report::Console;
use crate::text::show;
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

const TIME_FOR_COMPILER: Duration = Duration::from_secs(300);
const TIME_FOR_BUILD_COMMAND: Duration = Duration::from_secs(3600);

/// A helper may take as long as a case may by the wall clock, and at least this long.
const LEAST_TIME_FOR_HELPER: Duration = Duration::from_secs(5);

impl Problem {
    /// Builds the solution, and any checker and interactor. The cases help to find the entry point.
    pub fn build_judge(&self, cases: &[Case], console: &Console) -> Result<Judge, BuildError> {
        let solution = self.build_solution(cases, console)?;
        self.complete_judge(solution, cases, console)
    }

    /// Builds the rest of the judge for a solution that has been built.
    pub fn complete_judge(
        &self,
        solution: Runnable,
        cases: &[Case],
        console: &Console,
    ) -> Result<Judge, BuildError> {
        let checking_by_case = self.checking_by_case(cases)?;
        let site = solution.entry_point().map(|entry_point| entry_point.site);
        let rule = Rule {
            float_margin_of_site: site.map_or(0.0, Site::float_margin),
            ..self.rule
        };
        let checker = self
            .build_checker(&solution, console)
            .context(ExternalRole::Checker)?;
        let judge = Judge {
            solution,
            checking: Checking {
                rule,
                checker_arguments: self.package.default_checker_arguments(),
            },
            checking_by_case,
            counts_memory_limit_as_crash: self.package.counts_memory_limit_as_crash,
            checker,
            interactor: self
                .build_interactor(console)
                .context(ExternalRole::Interactor)?,
        };
        console.clear_progress();
        Ok(judge)
    }

    fn checking_by_case(&self, cases: &[Case]) -> Result<HashMap<PathBuf, Checking>> {
        let paths: Vec<&Path> = cases.iter().map(|case| case.path.as_path()).collect();
        let settings = self.package.settings_for(&paths)?.unwrap_or_default();
        let mut by_case = HashMap::new();
        for (case, settings) in cases.iter().zip(settings) {
            let checking = Checking {
                rule: self.compare_flags.clone().over(settings.compare).resolve(),
                checker_arguments: settings.checker_arguments,
            };
            by_case.insert(case.path.clone(), checking);
        }
        Ok(by_case)
    }

    fn solution_from_command(&self, line: &CommandLine) -> Result<Runnable> {
        ensure!(!line.text.trim().is_empty(), "the command is empty");
        ensure!(
            self.harness.is_none(),
            "a harness is built with a source, and not a command; name one with -s"
        );
        ensure!(
            self.style != Some(CallStyle::Function),
            "a command is judged on stdin/stdout; for a function, give its file with -s"
        );
        Ok(Runnable::from_command(
            &line.text,
            line.to_command(),
            self.limits,
        ))
    }

    /// Builds the solution alone, after printing the notes on its settings.
    pub fn build_solution(
        &self,
        cases: &[Case],
        console: &Console,
    ) -> Result<Runnable, BuildError> {
        if let Some(caveat) = CAVEAT {
            console.note(&format!("note: {caveat}"));
        }
        for note in &self.notes {
            console.note(note);
        }
        if let Some(build) = &self.build {
            console.show_progress(format!("running {}", build.text));
            run_build_command(build)?;
        }
        let mut solution = match &self.solution {
            Solution::Command(line) => self.solution_from_command(line)?,
            Solution::Source(_) | Solution::Missing => self.build_source(cases, console)?,
        };
        if self.interactor.is_some() && solution.signature().is_some() {
            return Err(anyhow!("an interactor needs a program, not a function").into());
        }
        if self.named_files.are_used()
            && (self.interactor.is_some() || solution.signature().is_some())
        {
            let error =
                anyhow!("--input-file and --output-file are for a program with no interactor");
            return Err(error.into());
        }
        solution.named_files = self.named_files.clone();
        Ok(solution)
    }

    fn build_source(&self, cases: &[Case], console: &Console) -> Result<Runnable, BuildError> {
        let path = self.source_path()?;
        console.show_progress(format!("building {}", path.display()));
        let mut options = CallOptions {
            style: self.style,
            entry_point: self.entry_point.as_deref(),
            cases,
            declared_methods: &self.declared_methods(),
        };
        if self.interactor.is_some() || self.named_files.are_used() {
            options.style.get_or_insert(CallStyle::Stdio);
        }
        let source = Source::read(path)?;
        if let Some(limit) = self.package.source_size
            && source.text.len() as u64 > limit
        {
            return Err(BuildError::DoesNotCompile(CompileError {
                headline: format!(
                    "{} is over the package's limit of {}",
                    path.display(),
                    show::bytes(limit)
                ),
                output: String::new(),
            }));
        }
        let request = self.with_harness(self.request_like_solution(source))?;
        self.build_with_rules(request, options)
    }

    /// Builds a source that is to run under the solution's limits, and behind its harness.
    pub fn build_like_solution(
        &self,
        source: Source,
        toolchain: Toolchain,
        options: CallOptions,
    ) -> Result<Runnable, BuildError> {
        let request = self.with_harness(self.request_like_solution(source))?;
        self.build_with_rules(
            BuildRequest {
                toolchain,
                ..request
            },
            options,
        )
    }

    /// Adds the harness, if there is one.
    pub(super) fn with_harness(&self, mut request: BuildRequest) -> Result<BuildRequest> {
        if let Some(path) = &self.harness {
            let harness = Source::read(path).context("the harness")?;
            request.node_classes =
                NodeClass::all_for(&format!("{}\n{}", request.source.text, harness.text));
            request.harness = Some(harness);
        }
        Ok(request)
    }

    pub(super) fn build_with_rules(
        &self,
        request: BuildRequest,
        options: CallOptions,
    ) -> Result<Runnable, BuildError> {
        let mut runnable = Runnable::build(request, options)?;
        if let Some(convention) = &mut runnable.convention {
            convention.rules = self.node_rules;
        }
        Ok(runnable)
    }

    fn request_like_solution(&self, source: Source) -> BuildRequest {
        let mut request = self.request_for(source, self.limits);
        request.sanitize = self.sanitize;
        let limits = &mut request.build_limits;
        *limits = with_package_limits(*limits, self.package.build_time, self.package.build_memory);
        request
    }

    fn build_checker(&self, solution: &Runnable, console: &Console) -> Result<Option<Checker>> {
        let Some(line) = &self.checker else {
            return Ok(None);
        };
        let mut runnable = match line.source_file() {
            Some(path) if line.program_folder().is_none() => {
                console.show_progress(format!("building {}", path.display()));
                let mut request = self.helper_request(&path)?;
                // A `check` gets the solution's nodes, and need not define them again.
                let solution_text = solution.source().map_or("", |source| &source.text);
                request.node_classes =
                    NodeClass::all_for(&format!("{solution_text}\n{}", request.source.text));
                Runnable::build_checker(request).map_err(BuildError::into_general_error)?
            }
            _ => self.helper_from_line(line, console)?,
        };
        Ok(Some(match &mut runnable.convention {
            Some(convention) => {
                convention.rules.has_circular_lists = self.node_rules.has_circular_lists;
                Checker::Function(CheckFunction::new(runnable, solution.signature())?)
            }
            None => Checker::Program(self.to_referee(ExternalRole::Checker, runnable)),
        }))
    }

    fn build_interactor(&self, console: &Console) -> Result<Option<ExternalJudge>> {
        let Some(line) = &self.interactor else {
            return Ok(None);
        };
        let runnable = self.helper_from_line(line, console)?;
        Ok(Some(self.to_referee(ExternalRole::Interactor, runnable)))
    }

    fn to_referee(&self, role: ExternalRole, mut runnable: Runnable) -> ExternalJudge {
        let Package {
            checker_time,
            checker_memory,
            checker_output,
            ..
        } = self.package;
        runnable.limits = with_package_limits(runnable.limits, checker_time, checker_memory);
        runnable.limits.output = checker_output.unwrap_or(runnable.limits.output);
        ExternalJudge {
            role,
            runnable,
            protocol: self.protocol,
        }
    }

    /// Makes a helper that is a program, from a command or from the path of its source or its
    /// folder.
    pub(super) fn helper_from_line(
        &self,
        line: &CommandLine,
        console: &Console,
    ) -> Result<Runnable> {
        if let Some(folder) = line.program_folder() {
            console.show_progress(format!("building {}", folder.display()));
            return self.build_program_folder(&folder);
        }
        match line.source_file() {
            Some(path) => self.build_helper(&path, CallOptions::AS_PROGRAM, console),
            None => Ok(Runnable::from_command(
                &line.text,
                line.to_command(),
                self.helper_limits(),
            )),
        }
    }

    fn build_program_folder(&self, folder: &Path) -> Result<Runnable> {
        let limits = self.helper_limits();
        match ProgramFolder::read(folder)? {
            ProgramFolder::Scripted => {
                let executable = language::build_with_scripts(folder)?;
                Ok(Runnable::from_executable(
                    &folder.to_string_lossy(),
                    executable,
                    limits,
                ))
            }
            ProgramFolder::Sources { main, flags } => {
                let mut request = self.request_for(main, limits);
                request.toolchain.flags.extend(flags);
                Runnable::build(request, CallOptions::AS_PROGRAM)
                    .map_err(BuildError::into_general_error)
            }
        }
    }

    pub(super) fn build_helper(
        &self,
        path: &Path,
        options: CallOptions,
        console: &Console,
    ) -> Result<Runnable> {
        console.show_progress(format!("building {}", path.display()));
        self.build_with_rules(self.helper_request(path)?, options)
            .map_err(BuildError::into_general_error)
    }

    /// Returns the helpers' files, and those that they include or import. Only a build tells which
    /// those are. A helper that cannot be built is reported by the command that needs it.
    pub fn with_files_read_by(&self, helpers: Vec<PathBuf>) -> Vec<PathBuf> {
        let files_read = FilesRead::default();
        files_read.add(&helpers);
        for mut request in helpers.iter().flat_map(|path| self.helper_request(path)) {
            request.files_read = files_read.clone();
            let as_it_looks = CallOptions {
                style: None,
                ..CallOptions::AS_PROGRAM
            };
            if Runnable::build(request.clone(), as_it_looks).is_err() {
                let _ = Runnable::build_checker(request);
            }
        }
        files_read.to_vec()
    }

    pub(super) fn helper_request(&self, path: &Path) -> Result<BuildRequest> {
        Ok(self.request_for(Source::read(path)?, self.helper_limits()))
    }

    fn helper_limits(&self) -> Limits {
        Limits::roomy(self.limits.wall.max(LEAST_TIME_FOR_HELPER))
    }

    pub fn toolchain_of(&self, language: &dyn Language) -> Toolchain {
        let toolchain = self.toolchains.get(language.names().key);
        toolchain.cloned().unwrap_or_default()
    }

    fn request_for(&self, source: Source, limits: Limits) -> BuildRequest {
        let toolchain = self.toolchain_of(source.language);
        // `stress` may be about to make the cases folder, and a compiler cannot start in it yet.
        let folder = if self.folder.is_dir() {
            self.folder.clone()
        } else {
            PathBuf::new()
        };
        BuildRequest {
            node_classes: NodeClass::all_for(&source.text),
            harness: None,
            source,
            outline: Outline::default(),
            entry_point: None,
            profile: Profile::Default,
            // A helper is trusted, and should be quick.
            sanitize: Some(false),
            files_read: self.files_read.clone(),
            toolchain,
            folder,
            limits,
            build_limits: Limits::roomy(TIME_FOR_COMPILER),
        }
    }
}

fn with_package_limits(usual: Limits, time: Option<Duration>, memory: Option<u64>) -> Limits {
    Limits {
        cpu: time.unwrap_or(usual.cpu),
        wall: usual.wall.max(time.unwrap_or_default()),
        memory: memory.unwrap_or(usual.memory),
        ..usual
    }
}

fn run_build_command(build: &CommandLine) -> Result<(), BuildError> {
    let limits = Limits {
        memory: u64::MAX,
        ..Limits::roomy(TIME_FOR_BUILD_COMMAND)
    };
    let outcome = Runner::default().run(&build.to_command(), b"", &limits)?;
    if outcome.succeeded() {
        return Ok(());
    }
    let headline = format!("the build `{}` {}", build.text, outcome.describe_ending());
    Err(BuildError::DoesNotCompile(CompileError {
        headline,
        output: outcome.all_output(),
    }))
}

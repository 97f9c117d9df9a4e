//! `--all`: judges every solution in an archive, and writes nothing there.
//!
//! Each thread takes a whole folder, and judges its cases one after another. A statement's examples
//! are imported into a temporary folder.

use super::context::Context;
use super::import;
use super::status::{CommandResult, Status};
use crate::cli::args::JudgeArgs;
use crate::import::Statement;
use crate::judge::MissingAnswer;
use crate::language::{self, BuildError};
use crate::problem::archive::{Archive, ArchivedProblem};
use crate::problem::settings::{Defaults, ProblemSettings, Settings, SettingsFile, thread_count};
use crate::problem::{JudgeBuilder, Problem};
use crate::process::paths::is_same_file;
use crate::process::{CAVEAT, Runner, interrupt, run_in_order};
use crate::report::archive::{ArchiveSummary, JudgedCase, JudgedSolution};
use crate::report::{Console, Format};
use anyhow::{Result, anyhow, ensure};
use std::path::{Path, PathBuf};

pub fn run(args: &JudgeArgs, context: &Context) -> CommandResult {
    let console = &context.console;
    let mut roots = args.paths.clone();
    if roots.is_empty() {
        roots.push(PathBuf::from("."));
    }
    let mut archive = Archive::default();
    for root in &roots {
        archive.add(root)?;
    }
    let defaults = Defaults::read()?;
    let (file, named) = defaults.fill(SettingsFile::default(), &args.problem)?;
    console.set_color(context.color_flag.or(file.color).unwrap_or_default());
    let settings = args.judge.clone().over(file.judge);
    let format: Format = settings.format.unwrap_or_default();
    if let Some(caveat) = CAVEAT {
        console.note(&format!("note: {caveat}"));
    }
    if !named.is_empty() {
        let named = Vec::from_iter(named.into_iter().map(|default| default.written));
        console.note(&format!("note: using config.toml: {}", named.join(", ")));
    }

    let problems = &archive.problems;
    let mut report = format.report(None);
    let mut summary = ArchiveSummary::default();
    let result = run_in_order(
        &Runner::default(),
        problems.len(),
        thread_count(settings.jobs),
        |runner, index| judge_folder(runner, &problems[index], &roots, &args.problem, &defaults),
        |rows| settings.fail_fast && !rows.iter().all(JudgedSolution::is_accepted),
        |index, rows| {
            console.show_progress(format!(
                "judged {} of {} folders",
                index + 1,
                problems.len()
            ));
            for row in &rows {
                summary.add(row);
                let mut warnings = row.warnings.clone();
                if !report.has_room_for_notes() {
                    warnings.extend(row.first_case_warning());
                }
                for warning in warnings {
                    console.note(&format!("warning: {}: {warning}", row.solution));
                }
                console.print(&report.solution(row))?;
            }
            Ok(())
        },
    );
    console.clear_progress();
    if summary.total() == 0 {
        result?;
        return Err(nothing_to_judge(&roots, &archive).into());
    }
    summary.skipped = archive.skipped;
    summary.interrupted = result.as_ref().is_err_and(interrupt::is_cause_of);
    console.print(&report.finish_archive(&summary))?;
    result?;
    Ok(Status::passed_if(summary.accepted() == summary.total()))
}

fn nothing_to_judge(roots: &[PathBuf], archive: &Archive) -> anyhow::Error {
    let mut message = format!(
        "found no problem below {}; that is a folder with a source, and with cases or a statement",
        roots[0].display()
    );
    let skipped: usize = archive.skipped.values().sum();
    if skipped > 0 {
        message += &format!("; skipped {skipped} in other languages");
    }
    anyhow!(message)
}

/// Returns a row for each solution in a folder. The only error is an interrupt.
fn judge_folder(
    runner: &mut Runner,
    folder: &Path,
    roots: &[PathBuf],
    flags: &ProblemSettings,
    defaults: &Defaults,
) -> Result<Vec<JudgedSolution>> {
    let found = ArchivedProblem::read(folder);
    let scratch = tempfile::tempdir()?;
    let cases = cases_folder(&found, scratch.path());
    // The README and scripts at the top of an archive are about the archive, not a problem.
    if cases.is_err() && roots.iter().any(|root| root == folder) {
        return Ok(Vec::new());
    }
    let mut rows = Vec::new();
    let mut modules = Vec::new();
    let settings = found.settings();
    let subject = &settings.problem.subject;
    let solutions = match subject.command {
        Some(_) => vec![folder.to_owned()],
        None => found.solutions(&settings),
    };
    for source in &solutions {
        let mut flags = flags.clone();
        // Naming a source would override what the settings say is to be built and judged.
        if subject.command.is_none() && subject.solution.is_none() {
            flags.subject.solution = Some(source.clone());
            flags.subject.build = flags.subject.build.or(subject.build.clone());
        }
        let mut warnings = Vec::new();
        let judged = match &cases {
            Ok(cases) => Problem::open(std::slice::from_ref(cases), flags, defaults).and_then(
                |(problem, _)| {
                    judge_solution(runner, &problem, &found, &mut warnings, &mut modules)
                },
            ),
            Err(error) => Err(anyhow!("{error:#}")),
        };
        interrupt::check()?;
        let row = JudgedSolution {
            name: name_within(roots, folder),
            solution: name_within(roots, source),
            cases: judged.map_err(|error| format!("{error:#}")),
            warnings,
        };
        rows.push((source, row));
    }
    // A scratch file may import the solution, which does not make that a mere module.
    let main_sources = language::solutions_in(folder);
    modules.retain(|module| {
        !main_sources
            .iter()
            .any(|source| is_same_file(module, source))
    });
    rows.retain(|(source, _)| !modules.iter().any(|module| is_same_file(module, source)));
    Ok(rows.into_iter().map(|(_, row)| row).collect())
}

/// Returns a problem's cases folder. If it has only a statement, that is imported into `scratch`.
pub fn cases_folder(found: &ArchivedProblem, scratch: &Path) -> Result<PathBuf> {
    if let Some(cases) = &found.cases {
        return Ok(cases.clone());
    }
    let cases = scratch.join("cases");
    import::save(
        &Statement::read_first_of(&found.statements)?,
        &cases,
        &Console::silent(),
    )?;
    Ok(cases)
}

/// Judges one solution. Adds any warnings about its folder to `warnings`, and the other files that
/// it is made of to `modules`.
fn judge_solution(
    runner: &mut Runner,
    problem: &Problem,
    found: &ArchivedProblem,
    warnings: &mut Vec<String>,
    modules: &mut Vec<PathBuf>,
) -> Result<Vec<JudgedCase>> {
    let selection = problem.select_cases()?;
    warnings.extend(selection.warnings);
    let notes = problem.notes.iter();
    warnings.extend(notes.filter_map(|it| Some(it.strip_prefix("warning: ")?.to_owned())));
    let mut cases = selection.cases;
    if problem.source_path().is_ok() {
        found.drop_nested_problems(&mut cases);
        ensure!(!cases.is_empty(), "the cases here are other problems'");
    }
    let judge = JudgeBuilder::silent(problem).judge(&cases);
    let judge = judge.map_err(BuildError::into_general_error)?;
    modules.extend(
        judge
            .solution
            .artifact
            .other_files()
            .into_iter()
            .map(Path::to_owned),
    );
    let mut judged = Vec::new();
    for case in cases {
        let judgement = judge.judge_case(runner, &case, MissingAnswer::Report)?;
        let name = case.name;
        judged.push(JudgedCase { name, judgement });
    }
    Ok(judged)
}

/// Returns a path relative to the archive's root. With several roots it stays whole, to tell them
/// apart.
fn name_within(roots: &[PathBuf], path: &Path) -> String {
    let below = match roots {
        [root] => path.strip_prefix(root).unwrap_or(path),
        _ => path,
    };
    if below.as_os_str().is_empty() {
        return ".".to_owned();
    }
    below
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

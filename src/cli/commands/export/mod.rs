//! `export`: makes the one file that an online judge takes.
//!
//! The file is built alone and run on every case before it is written, so that what the user pastes
//! is known to pass.

mod verify;

use super::context::{Context, builder, note_defaults};
use super::status::{CommandResult, Status};
use crate::cases::Case;
use crate::cli::args::ExportArgs;
use crate::function::{Convention, EntryKind};
use crate::inputs::{Declaration, InputFormat};
use crate::judge::Runnable;
use crate::language::{self, BuildError, BuildRequest, Bundle, Language, Source, Toolchain};
use crate::problem::settings::{ExportSettings, Settings, SettingsFile, thread_count};
use crate::problem::{JudgeBuilder, Problem, archive, files};
use crate::process::paths::is_same_file;
use crate::report::Console;
use crate::text::{file, show};
use crate::value::Signature;
use anyhow::{Context as _, Result, anyhow, bail, ensure};
use std::path::Path;
use verify::{CalledAs, Export};

const ONLY_RUST: &str = "only a Rust function can be exported in another language";

/// What a build revealed about a solution's files.
enum SourceForm {
    /// The source can be submitted as it is.
    OneFile,
    /// It could not be built here, so it may use other files.
    Unknown,
    Bundled(Box<Runnable>, Bundle),
}

pub fn run(args: ExportArgs, context: &Context) -> CommandResult {
    let console = &context.console;
    let (problem, settings) = context.open_problem(args.path.as_slice(), args.problem)?;
    let ExportSettings { jobs } = args.export.over(settings.export.clone());
    let output = args.output.as_deref();
    let source = Source::read(problem.source_path()?)?;

    let mut into = args.lang.as_deref().and_then(language::for_name);
    into.take_if(|into| into.is(source.language));

    if into.is_some() && source.language.exporter().is_none() {
        return Err(anyhow!(ONLY_RUST).into());
    }
    // A file that is ready to submit needs no cases, so their absence is reported later.
    let cases = problem.cases();
    let form = build_and_bundle(&problem, &source, cases.as_deref().unwrap_or(&[]), console)?;
    let SourceForm::Bundled(solution, bundle) = form else {
        let copy = output.filter(|output| !is_same_file(output, &source.path));
        if let Some(copy) = copy {
            ensure_is_not_used(copy, &source, &problem, &settings)?;
            if matches!(form, SourceForm::Unknown) {
                ensure_overwrites_nothing(copy, &source)?;
            }
        }
        return export_unchanged(&source, copy, console);
    };
    if let Some(problem) = source.encoding_problem() {
        return Err(anyhow!(problem).into());
    }
    if let Some(output) = output {
        ensure_is_not_used(output, &source, &problem, &settings)?;
        warn_of_misleading_name(output, into.unwrap_or(source.language), console);
    }
    let cases = cases?;
    let judge = JudgeBuilder::silent(&problem).complete_judge(*solution, &cases)?;
    note_defaults(&problem, console);
    console.show_progress("checking the exported file".to_owned());

    let declaration = problem.declaration()?;
    let mut export = match into {
        Some(language) => translated(&problem, &judge.solution, bundle, language)?,
        None => for_own_judge(&judge.solution, bundle, declaration.as_ref())?,
    };
    let failure = export.first_failure(&problem, &judge, &cases, thread_count(jobs))?;
    console.clear_progress();
    if let Some(shown) = failure {
        console.note(&format!(
            "{shown}\nthe exported file fails this case, so it was not written"
        ));
        return Ok(Status::Failed);
    }
    let passed = show::counted(cases.len(), "case");
    export
        .notes
        .insert(0, format!("compiles alone and passes {passed}"));
    write_export(&export.text, &export.notes.join("\n"), output, console)?;
    Ok(Status::Passed)
}

fn build_and_bundle(
    problem: &Problem,
    source: &Source,
    cases: &[Case],
    console: &Console,
) -> Result<SourceForm, BuildError> {
    let built = builder(problem, console).solution(cases);
    console.clear_progress();
    let solution = match built {
        Ok(solution) => solution,
        // Only a build shows which files it uses, but it can be submitted with no compiler here.
        Err(BuildError::CouldNotBuild(error)) if source.language.exporter().is_none() => {
            console.note(&format!(
                "warning: whether it uses other files is unknown: {error:#}"
            ));
            return Ok(SourceForm::Unknown);
        }
        Err(error) => return Err(error),
    };
    let request = solution.artifact.request().context("there is no source")?;
    let Some(bundle) = source.language.bundle(request)? else {
        ensure_is_one_file(&solution, request)?;
        return Ok(SourceForm::OneFile);
    };
    Ok(SourceForm::Bundled(Box::new(solution), bundle))
}

fn export_unchanged(source: &Source, output: Option<&Path>, console: &Console) -> CommandResult {
    let (path, language) = (source.path.display(), source.language.names().title);
    console.say(&format!(
        "{path} is already the file that a {language} judge takes; paste it as it is"
    ))?;
    console.note("note: it was not judged here; a plain run does that");
    if let Some(output) = output {
        // Text that did not decode is kept as it is.
        let bytes = match source.bad_line {
            Some(_) => std::fs::read(&source.path)?,
            None => source.text.clone().into_bytes(),
        };
        file::replace(output, &bytes)?;
        console.say(&format!("wrote a copy as {}", output.display()))?;
    }
    Ok(Status::Passed)
}

/// Returns the export for a judge of the solution's own language.
fn for_own_judge<'a>(
    solution: &'a Runnable,
    bundle: Bundle,
    declaration: Option<&'a Declaration>,
) -> Result<Export<'a>> {
    let source = solution.artifact.source().context("there is no source")?;
    let mut export = Export {
        text: bundle.text,
        language: source.language,
        toolchain: bundle.toolchain,
        called_as: CalledAs::LikeSolution,
        notes: Vec::new(),
    };
    if let Some(exporter) = source.language.exporter()
        && let Some(entry_point) = solution.artifact.entry_point()
    {
        let signature = plain_function(solution)?;
        let format = InputFormat {
            signature,
            declaration,
        };
        let bundled = Source {
            text: export.text,
            ..source.clone()
        };
        export.text = exporter.export_function(&bundled, entry_point.first(), format)?;
        export.called_as = CalledAs::Program(format, exporter);
        export
            .notes
            .push(format!("it reads {}", format.description()));
    }
    if !bundle.needs.is_empty() {
        let needs = bundle.needs.join(", ");
        export.notes.push(format!("the judge must have {needs}"));
    }
    Ok(export)
}

fn translated<'a>(
    problem: &Problem,
    solution: &Runnable,
    bundle: Bundle,
    into: &'static dyn Language,
) -> Result<Export<'a>> {
    let mut request = solution
        .artifact
        .request()
        .context("there is no source")?
        .clone();
    let exporter = request.source.language.exporter();
    let exporter = exporter.context(ONLY_RUST)?;
    if request.entry_point.is_some() {
        plain_function(solution)?;
    }
    request.source.text = bundle.text;
    request.toolchain = bundle.toolchain;
    let translation = exporter.translate(&request, into)?;
    Ok(Export {
        text: translation.text,
        language: into,
        toolchain: Toolchain {
            flags: translation.flags,
            ..problem.toolchain_of(into)
        },
        called_as: CalledAs::Function,
        notes: vec![translation.caveat.to_owned()],
    })
}

/// Returns the signature of a function that takes just what a case has, and returns the answer.
fn plain_function(solution: &Runnable) -> Result<&Signature> {
    let is_plain = solution
        .artifact
        .convention
        .as_ref()
        .is_some_and(Convention::is_direct)
        && solution
            .artifact
            .entry_point()
            .is_some_and(|it| it.kind == EntryKind::Function)
        && solution
            .artifact
            .request()
            .is_some_and(|it| it.harness.is_none());
    match solution.signature() {
        Some(signature) if is_plain => Ok(signature),
        _ => bail!(
            "{} is called in a way of LeetCode's that no other judge has; paste it there as it is",
            solution.name()
        ),
    }
}

/// Warns if the output's extension is another language's, since the judge may refuse the file.
fn warn_of_misleading_name(output: &Path, written: &dyn Language, console: &Console) {
    if let Some(named) = language::for_path(output)
        && !named.is(written)
    {
        console.note(&format!(
            "warning: {} will hold {}; choose another name, or ask for {} with `--lang {}`",
            output.display(),
            written.names().title,
            named.names().title,
            named.names().key
        ));
    }
}

/// Fails if `output` exists with other content. When a solution's other files are unknown, it may
/// be one of them.
fn ensure_overwrites_nothing(output: &Path, source: &Source) -> Result<()> {
    let is_copy = std::fs::read(output).is_ok_and(|bytes| bytes == source.text.as_bytes());
    ensure!(
        is_copy || !output.exists(),
        "-o names {}, which the solution may use; choose another file, or remove that one",
        output.display()
    );
    Ok(())
}

fn ensure_is_not_used(
    output: &Path,
    source: &Source,
    problem: &Problem,
    settings: &SettingsFile,
) -> Result<()> {
    if !output.exists() {
        return Ok(());
    }
    ensure!(
        !is_same_file(output, &source.path),
        "-o names the solution itself; choose another file"
    );
    let mut used = [files::known_files(problem), problem.files_read.to_vec()].concat();
    used.extend(JudgeBuilder::silent(problem).files_read_by(settings.helper_files()));
    match used.iter().find(|file| is_same_file(file, output)) {
        Some(file) => bail!(
            "-o names {}, which the problem uses; choose another file",
            file.display()
        ),
        // A helper may be given by a flag, and then only its name identifies it.
        None if language::for_path(output).is_some() && archive::is_named_as_helper(output) => {
            bail!(
                "-o names {}, which looks like one of your helpers; choose another file",
                output.display()
            )
        }
        None => Ok(()),
    }
}

/// Fails if the solution uses other files. A harness stands in for the judge, so it does not count.
fn ensure_is_one_file(solution: &Runnable, request: &BuildRequest) -> Result<()> {
    let mut others = solution.artifact.other_files();
    if let Some(harness) = &request.harness {
        others.retain(|other| !is_same_file(other, &harness.path));
    }
    match others.first() {
        Some(other) => bail!(
            "{} also uses {}, which cannot be bundled, and a judge takes one file; \
             move that code into it",
            solution.name(),
            other.display()
        ),
        None => Ok(()),
    }
}

fn write_export(text: &str, notes: &str, output: Option<&Path>, console: &Console) -> Result<()> {
    match output {
        Some(path) => {
            file::replace(path, text.as_bytes())?;
            let size = show::bytes(text.len() as u64);
            console.say(&format!("wrote {} ({size}), which {notes}", path.display()))
        }
        None => {
            console.print_verbatim(text)?;
            console.note(&format!("this file {notes}"));
            Ok(())
        }
    }
}

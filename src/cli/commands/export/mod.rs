//! `export`: makes the one file that an online judge takes.
//!
//! The file is built alone and run on every case before it is written, so that what the user pastes
//! is known to pass.

mod output;
mod verify;

use super::context::{Context, builder, note_defaults, select_cases};
use super::status::{CommandResult, Status};
use crate::cases::Case;
use crate::cli::args::ExportArgs;
use crate::function::{Convention, EntryKind, Site};
use crate::inputs::{Declaration, InputFormat};
use crate::judge::Runnable;
use crate::language::{self, BuildError, BuildRequest, Bundle, Language, Source, Toolchain};
use crate::problem::settings::{ExportSettings, Settings, thread_count};
use crate::problem::{JudgeBuilder, Problem};
use crate::process::paths::is_same_file;
use crate::report::Console;
use crate::text::show;
use crate::value::Signature;
use crate::verdict::Summary;
use anyhow::{Context as _, Result, anyhow, bail};
use output::Output;
use std::path::Path;
use verify::{CalledAs, Export, Verified};

const ONLY_RUST: &str = "only a Rust function can be exported in another language";

pub fn run(args: ExportArgs, context: &Context) -> CommandResult {
    let console = &context.console;
    let (problem, settings) = context.open_problem(args.path.as_slice(), args.problem)?;
    let ExportSettings { jobs } = args.export.over(settings.export.clone());
    let force = args.force;
    let mut output = args.output.map(|path| Output { path, force });
    let source = Source::read(problem.source_path()?)?;
    let is_taken_as_written = source.language.exporter().is_none();

    let mut into = args.lang.as_deref().and_then(language::for_name);
    into.take_if(|into| into.is(source.language));
    if into.is_some() && is_taken_as_written {
        return Err(anyhow!(ONLY_RUST).into());
    }
    // A file that is ready to submit needs no cases, so their absence is reported later.
    let (cases, missing_cases) = match cases_to_pass(&problem, console) {
        Ok(cases) => (cases, None),
        Err(error) => (Vec::new(), Some(error)),
    };
    let built = builder(&problem, console).solution(&cases);
    console.clear_progress();
    let solution = match built {
        Ok(solution) => solution,
        // It can be submitted with no compiler here.
        Err(BuildError::CouldNotBuild(error)) if is_taken_as_written => {
            console.note(&format!(
                "warning: it was not judged, and may use other files: {error:#}"
            ));
            output.take_if(|output| is_same_file(&output.path, &source.path));
            if let Some(output) = &output {
                output.ensure_is_not_used(&problem, &settings)?;
            }
            return hand_over_whole(&source, None, output, console);
        }
        Err(error) => return Err(error.into()),
    };

    let bundle = bundle_of(&solution)?;
    // The text also differs where only the part between `@lc code` markers was built.
    let is_whole = is_taken_as_written && bundle.text == source.text;
    if is_whole {
        output.take_if(|output| is_same_file(&output.path, &source.path));
    } else if let Some(problem) = source.encoding_problem() {
        return Err(anyhow!(problem).into());
    } else if let Some(error) = missing_cases {
        return Err(error.into());
    }
    if let Some(output) = &output {
        output.ensure_is_not_used(&problem, &settings)?;
        warn_of_misleading_name(&output.path, into.unwrap_or(source.language), console);
    }
    let judge = JudgeBuilder::silent(&problem).complete_judge(solution, &cases)?;
    note_defaults(&problem, console);
    console.show_progress("checking the exported file".to_owned());

    let mut declaration = None;
    if !is_taken_as_written {
        declaration = problem.declaration()?;
    }
    let mut export = match into {
        Some(language) => translated(&problem, &judge.solution, bundle, language)?,
        None => for_own_judge(&judge.solution, bundle, declaration.as_ref())?,
    };
    let verified = export.verify(&problem, &judge, &cases, thread_count(jobs))?;
    console.clear_progress();
    let checked = match verified {
        Verified::Passed(summary) => describe_check(&summary),
        Verified::Failed(shown) => {
            console.note(&format!(
                "{shown}\nthe exported file fails this case, so it was not written"
            ));
            return Ok(Status::Failed);
        }
    };
    if is_whole {
        return hand_over_whole(&source, Some(&checked), output, console);
    }
    export.notes.insert(0, checked);
    write_export(&export.text, &export.notes.join("\n"), output, console)?;
    Ok(Status::Passed)
}

fn cases_to_pass(problem: &Problem, console: &Console) -> Result<Vec<Case>> {
    if problem.lacks_interactor() {
        return Ok(Vec::new());
    }
    select_cases(problem, console)
}

fn describe_check(summary: &Summary) -> String {
    let passed = show::counted(summary.accepted(), "case");
    match (summary.judged(), summary.judged() - summary.accepted()) {
        (0, _) => "compiles alone, but was judged on no case".to_owned(),
        (_, 0) => format!("compiles alone and passes {passed}"),
        (_, open) => format!("compiles alone and passes {passed}, but {open} could not be decided"),
    }
}

/// Returns the solution as one file, with the settings that it gets on a judge.
fn bundle_of(solution: &Runnable) -> Result<Bundle> {
    let request = solution.artifact.request().context("there is no source")?;
    if let Some(bundle) = request.source.language.bundle(request)? {
        return Ok(bundle);
    }
    ensure_is_one_file(solution, request)?;
    Ok(Bundle {
        text: request.source.text.clone(),
        toolchain: request.toolchain.on_judge(),
        needs: Vec::new(),
    })
}

/// Says that a source needs no change, and writes any copy. `checked` says what it passed, if
/// anything.
fn hand_over_whole(
    source: &Source,
    checked: Option<&str>,
    output: Option<Output>,
    console: &Console,
) -> CommandResult {
    if let Some(output) = &output {
        // Text that did not decode is kept as it is.
        let bytes = match source.bad_line {
            Some(_) => std::fs::read(&source.path)?,
            None => source.text.clone().into_bytes(),
        };
        output.write(&bytes)?;
    }
    let (path, language) = (source.path.display(), source.language.names().title);
    console.say(&format!(
        "{path} is already the file that a {language} judge takes; paste it as it is"
    ))?;
    if let Some(checked) = checked {
        console.say(&format!("this file {checked}"))?;
    }
    if let Some(output) = output {
        console.say(&format!("wrote a copy as {}", output.path.display()))?;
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
    let exporter = source.language.exporter();
    let entry_point = solution.artifact.entry_point();
    if let (Some(exporter), Some(Site::LeetCode)) = (exporter, entry_point.map(|it| it.site)) {
        export.text = exporter.export_for_leetcode(&export.text)?;
        export.notes.push("it is in LeetCode's form".to_owned());
    } else if let (Some(exporter), Some(entry_point)) = (exporter, entry_point) {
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

fn write_export(text: &str, notes: &str, output: Option<Output>, console: &Console) -> Result<()> {
    match output {
        Some(output) => {
            output.write(text.as_bytes())?;
            let size = show::bytes(text.len() as u64);
            console.say(&format!(
                "wrote {} ({size}), which {notes}",
                output.path.display()
            ))
        }
        None => {
            console.print_verbatim(text)?;
            console.note(&format!("this file {notes}"));
            Ok(())
        }
    }
}

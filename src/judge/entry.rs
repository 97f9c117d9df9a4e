//! Decides how a source is called: as a program, or through which of its functions.

use super::Program;
use crate::cases::{Case, Input, Reading};
use crate::language::{CompileError, Entry, Job};
use crate::text::{regex, suggestion};
use crate::value::{Signature, Value};
use crate::verdict::Verdict;
use anyhow::{Result, bail, ensure};
use serde::Deserialize;

/// How many cases are read to tell the candidates apart.
const SAMPLE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Function,
    Stdio,
}

/// What the user said about it, and the cases that may settle the rest.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub style: Option<Style>,
    pub entry: Option<&'a str>,
    pub cases: &'a [Case],
}

impl Choice<'_> {
    pub const PROGRAM: Self = Choice {
        style: Some(Style::Stdio),
        entry: None,
        cases: &[],
    };
}

impl Program {
    pub fn build(job: Job, choice: Choice) -> Result<Program> {
        let outline = job.source.language.outline(&job.source.text);
        let style = choice.style.or(choice.entry.map(|_| Style::Function));
        if style.map_or(outline.is_program(), |style| style == Style::Stdio) {
            return Program::compile(job);
        }
        let path = job.source.path.display();
        let sample = &choice.cases[..choice.cases.len().min(SAMPLE)];
        let mut entries = outline.entries;
        if entries
            .iter()
            .all(|entry| entry.signature.name != "solution")
            && let Some(class) = designed_class(&job.source.text, sample)
        {
            bail!(
                "{path}: `{class}` with a list of operations is a design problem, \
                 and those are not supported"
            );
        }
        if entries.is_empty() {
            // A syntax error can hide the function, and is then the better thing to report.
            if let Err(error) = Program::compile(job.clone())
                && error
                    .downcast_ref::<CompileError>()
                    .is_some_and(CompileError::is_about_the_text)
            {
                return Err(error);
            }
            bail!(
                "{path} has no function `solution`, no class `Solution` with a \
                 public method, and no `main` to run"
            );
        }
        if let Some(name) = choice.entry {
            let advice = suggestion(name, entries.iter().map(|entry| &*entry.signature.name));
            entries.retain(|entry| entry.signature.name == name);
            ensure!(
                !entries.is_empty(),
                "{path} has no public function `{name}`{advice}"
            );
        }

        let fits = |signature: &Signature| {
            sample
                .iter()
                .filter(|case| case.read(Reading::Function(signature)).is_ok())
                .count()
        };
        keep_best(&mut entries, |entry| fits(&entry.signature));
        let callers = entries.clone();
        keep_best(&mut entries, |entry| {
            usize::from(!callers.iter().any(|caller| caller.calls(entry)))
        });
        // Of overloads, the later ones are helpers.
        entries.dedup_by(|later, first| later.signature.name == first.signature.name);

        // Only a build tells the types, and a helper's may be ones that no driver carries.
        let build = |entry: Entry| {
            Program::compile(Job {
                entry: Some(entry),
                ..job.clone()
            })
        };
        let mut programs: Vec<Result<Program>> = entries.into_iter().map(build).collect();
        keep_best(&mut programs, |program| {
            program
                .as_ref()
                .ok()
                .and_then(Program::signature)
                .map_or(0, |signature| 1 + fits(signature))
        });
        let names: Vec<String> = programs
            .iter()
            .flatten()
            .filter_map(Program::signature)
            .map(Signature::to_string)
            .collect();
        ensure!(
            names.len() <= 1,
            "{path}: {} fit the cases equally; name one with --entry",
            names.join(" and ")
        );
        programs.swap_remove(0)
    }

    /// Where a failure may come from how the source was called.
    pub(super) fn hint_on_calling(&self, input: &Input, verdict: Verdict) -> Option<String> {
        let source = &self
            .job
            .as_ref()
            .filter(|_| matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError))?
            .source;
        let has_function = || !source.language.outline(&source.text).entries.is_empty();
        match (input, self.signature()) {
            (_, Some(signature)) if signature.in_place && verdict == Verdict::WrongAnswer => {
                Some("the result is the argument that it changes, whatever it returns".to_owned())
            }
            (Input::Text(text), None) if text.starts_with(b"[") && has_function() => {
                Some("this ran as a program; for its function, use `--style function`".to_owned())
            }
            _ => None,
        }
    }
}

fn keep_best<T>(candidates: &mut Vec<T>, score: impl Fn(&T) -> usize) {
    if candidates.len() > 1 {
        let scores: Vec<usize> = candidates.iter().map(score).collect();
        let (best, mut each) = (scores.iter().max(), scores.iter());
        candidates.retain(|_| each.next() == best);
    }
}

/// The class that a design problem's case makes first: `["Stack", "push"]`, `[[], [1]]`.
fn designed_class<'a>(text: &'a str, sample: &[Case]) -> Option<&'a str> {
    let mut classes = regex!(r"\b(?:class|struct|function|var) +([A-Z]\w*)")
        .captures_iter(text)
        .filter_map(|class| class.get(1))
        .peekable();
    classes.peek()?;
    let [Value::List(operations), Value::List(arguments)] = &sample.first()?.raw_values()?[..]
    else {
        return None;
    };
    let is_design = operations.len() == arguments.len()
        && arguments.iter().all(|list| list.as_list().is_some());
    classes.map(|class| class.as_str()).find(|class| {
        is_design && matches!(operations.first(), Some(Value::Str(first)) if first == class)
    })
}

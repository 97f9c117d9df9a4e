//! Tests how paths, flags and files resolve into a problem, with no real process.

use super::archive::{Archive, ArchivedProblem};
use super::build::run_build_command;
use super::settings::{CommandLine, Defaults, ProblemSettings};
use super::{JudgeBuilder, Problem, files};
use crate::language::BuildError;
use crate::process::fake::{FakeSystem, exits};
use anyhow::Result;
use clap::{Args, FromArgMatches};
use pretty_assertions::assert_eq;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

struct Tree(tempfile::TempDir);

/// Creates a folder with these files. A file is empty unless `=` and its text follow its name.
fn tree(files: &[&str]) -> Tree {
    let tree = Tree(tempfile::tempdir().unwrap());
    for file in files {
        let (name, text) = file.split_once('=').unwrap_or((file, ""));
        fs::create_dir_all(tree.path(name).parent().unwrap()).unwrap();
        fs::write(tree.path(name), text).unwrap();
    }
    tree
}

impl Tree {
    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn open(&self, paths: &[&str], flags: &[&str]) -> Result<Problem> {
        let command = ProblemSettings::augment_args(clap::Command::new("").no_binary_name(true));
        let flags = ProblemSettings::from_arg_matches(&command.try_get_matches_from(flags)?)?;
        let paths = Vec::from_iter(paths.iter().map(|it| self.path(it)));
        Ok(Problem::open(&paths, flags, &Defaults::default())?.0)
    }
}

fn case_names(problem: &Problem) -> Vec<String> {
    problem
        .select_cases()
        .unwrap()
        .cases
        .into_iter()
        .map(|case| case.name)
        .collect()
}

#[test]
fn a_problem_is_found_from_its_folder_its_cases_or_one_case() {
    let tree = tree(&["p/solution.py", "p/cases/1.in", "p/cases/big/2.in"]);
    for path in ["p", "p/cases", "p/cases/big", "p/cases/big/2.in"] {
        let problem = tree.open(&[path], &[]).unwrap();
        assert_eq!(problem.folder, tree.path("p/cases"), "{path}");
        assert_eq!(
            problem.source_path().unwrap(),
            tree.path("p/solution.py"),
            "{path}"
        );
    }
}

#[test]
fn a_flag_overrides_the_file_which_overrides_the_default() {
    let tree =
        tree(&["cases/problem.toml=time-limit = 2\nmemory-limit = 64\nsolution = '../a.py'"]);
    let problem = tree.open(&["cases"], &["-t", "500ms"]).unwrap();
    let limits = problem.limits;
    assert_eq!(
        (limits.cpu, limits.memory, limits.stack),
        (Duration::from_millis(500), 64 << 20, 256 << 20)
    );
    assert_eq!(problem.source_path().unwrap(), tree.path("a.py"));
    assert!(
        tree.open(&["cases"], &["-c", "cat"])
            .unwrap()
            .source_path()
            .is_err()
    );
}

#[test]
fn two_solutions_or_two_problems_need_a_choice() {
    let tree = tree(&[
        "a/solution.py",
        "a/cases/1.in",
        "b/solution.py",
        "b/cases/1.in",
        "c/solution.py",
        "c/solution.rs",
        "c/cases/1.in",
    ]);
    let error = |paths| tree.open(paths, &[]).err().unwrap().to_string();
    assert!(error(&["c/cases"]).ends_with("choose one with -s"));
    assert!(error(&["a/cases", "b/cases"]).ends_with("judge them one at a time"));
}

#[test]
fn a_source_gets_its_own_cases_from_a_shared_folder() {
    let tree = tree(&[
        "cases/a_input1.txt",
        "cases/b_input1.txt",
        "cases/shared.in",
    ]);
    let problem = tree.open(&["cases"], &["-s", "a.py"]).unwrap();
    assert_eq!(case_names(&problem), ["a_input1", "shared"]);
    assert_eq!(problem.owner_of_new_cases().unwrap(), "a");
}

#[test]
fn a_case_that_is_named_twice_is_judged_once() {
    let tree = tree(&["cases/1.in", "cases/2.in"]);
    assert_eq!(
        case_names(&tree.open(&["cases/2.in", "cases"], &["-c", "cat"]).unwrap()),
        ["2", "1"]
    );
}

#[test]
fn settings_that_look_like_a_mistake_get_a_note() {
    let tree = tree(&["cases/1.in", "problem.toml"]);
    let notes = tree
        .open(&["cases"], &["-c", "cat", "-e", "6"])
        .unwrap()
        .notes
        .join("\n");
    assert!(
        notes.contains("a tolerance of 1 or more") && notes.contains("problem.toml is not read"),
        "{notes}"
    );
}

#[test]
fn a_command_cannot_be_called_as_a_function() {
    let tree = tree(&["cases/1.in"]);
    for (flags, cause) in [
        (["--style", "function"], "give its file with -s"),
        (["--harness", "h.py"], "name one with -s"),
    ] {
        let problem = tree
            .open(&["cases"], &["-c", "cat", flags[0], flags[1]])
            .unwrap();
        let error = JudgeBuilder::silent(&problem)
            .judge(&[])
            .err()
            .unwrap()
            .into_general_error();
        assert!(error.to_string().ends_with(cause), "{error}");
    }
}

#[test]
fn a_build_command_that_fails_is_a_compile_error() {
    let (system, build) = (
        FakeSystem::default(),
        CommandLine::from("make; true".to_owned()),
    );
    system.install(build.to_command().program, |_| exits(5, "no rule"));
    let Err(BuildError::DoesNotCompile(error)) = run_build_command(&mut system.runner(), &build)
    else {
        panic!("expected a compile error");
    };
    assert_eq!(
        error.to_string(),
        "the build `make; true` ended with exit code 5\nno rule"
    );
}

#[test]
fn what_a_command_writes_is_not_taken_for_its_source() {
    let tree = tree(&[
        "cases/problem.toml=command = 'sh ../run.sh > ../trace.csv'",
        "run.sh=x",
        "trace.csv=x",
        "build/a.c=x",
    ]);
    let sources = files::possible_sources(&tree.open(&["cases"], &[]).unwrap());
    let mut names = Vec::from_iter(sources.iter().map(|it| it.file_name().unwrap()));
    names.sort();
    assert_eq!(names, ["problem.toml", "run.sh"]);
}

#[test]
fn an_archive_has_the_folders_with_a_source_and_cases_or_a_statement() {
    let tree = tree(&[
        "10/a.py",
        "10/README.md",
        "2/a.py",
        "2/gen.py",
        "2/test/1.in",
        "3/a.sql",
        "3/README.md",
        "scripts/a.py",
        "node_modules/x/a.js",
        "node_modules/x/README.md",
    ]);
    let mut archive = Archive::default();
    archive.add(tree.0.path()).unwrap();
    assert_eq!(archive.problems, [tree.path("2"), tree.path("10")]);
    assert_eq!(Vec::from_iter(archive.skipped), [("sql".to_owned(), 1)]);
    let found = ArchivedProblem::read(&tree.path("2"));
    assert_eq!(found.solutions(&found.settings()), [tree.path("2/a.py")]);
}

#[test]
fn a_hidden_source_does_not_take_a_problems_cases() {
    let tree = tree(&[
        "p/a.py",
        "p/1.in=1",
        "p/1.out=1",
        "p/big/2.in=2",
        "p/big/.scratch.py",
    ]);
    let mut cases = crate::cases::find(&tree.path("p")).unwrap();
    ArchivedProblem::read(&tree.path("p")).drop_nested_problems(&mut cases);
    let names = Vec::from_iter(cases.into_iter().map(|case| case.name));
    assert_eq!(names, ["1", "big/2"]);
}

//! The main job, on the cases that ship.

use crate::support::{Folder, ROOT, finish, folder};
use pretty_assertions::assert_eq;
use std::process::Command;

const MISTAKES: [&str; 9] = [
    "mirror images",
    "piece used twice",
    "hole filled twice",
    "three turns",
    "shifted by the first cell",
    "diagonal joins",
    "only area",
    "only bounding box",
    "marked late",
];

pub fn clone() -> Folder {
    let clone = folder(&[]);
    clone.copy(&["cases", "src/solution.rs", "scripts/puzzle"]);
    clone
}

fn with_mistake(mistake: &str) -> Folder {
    let clone = clone();
    clone.write(
        "src/solution.rs",
        include_str!("mistaken.rs").replace("\"none\"", &format!("{mistake:?}")),
    );
    clone
}

#[test]
fn the_solution_passes_every_case() {
    clone().run("cases/").exits(0).says("23 of 23 accepted");
    with_mistake("none").run("").exits(0);
}

#[test]
fn every_mistake_fails_a_case_and_is_found_and_shrunk_by_stress() {
    for mistake in MISTAKES {
        let clone = with_mistake(mistake);
        clone.judge("--fail-fast").exits(1).says("wrong_answer");
        let settings = clone.read("cases/problem.toml");
        for (name, settings) in [
            ("stress-1", settings.clone()),
            ("stress-2", settings.replace("generator =", "# ")),
        ] {
            clone.write("cases/problem.toml", settings);
            assert_eq!(
                clone.judge("stress --seed 1 --runs 20000").exits(1).json()["failure"]["name"],
                name
            );
            let saved = clone.read(&format!("cases/{name}.in"));
            assert!(saved.lines().count() <= 2 * 4, "{mistake} gave\n{saved}");
        }
    }
}

#[test]
fn stress_and_scale_work_in_a_fresh_clone() {
    let clone = clone();
    clone
        .run("stress --runs 200")
        .exits(0)
        .says("no failure in 200 runs");
    clone
        .run("scale")
        .exits(0)
        .says("the largest input (size 50) takes");
}

#[test]
fn the_script_regenerates_the_cases_byte_for_byte() {
    let (fresh, shipped) = (folder(&[]), clone());
    finish(
        Command::new("bash")
            .arg(format!("{ROOT}/scripts/regenerate-cases"))
            .arg(fresh.path("")),
    )
    .exits(0);
    let names: Vec<_> = std::fs::read_dir(fresh.path(""))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    assert_eq!(names.len(), 2 * 21);
    for name in names {
        assert_eq!(
            fresh.read(&name),
            shipped.read(&format!("cases/{name}")),
            "{name}"
        );
    }
}

#[test]
fn the_solution_compiles_alone_without_warnings_in_every_edition() {
    let clone = clone();
    for edition in ["2018", "2021", "2024"] {
        let flags = [
            "--edition",
            edition,
            "-Dwarnings",
            "-Funsafe_code",
            "--crate-type=lib",
            "--emit=metadata",
        ];
        finish(
            Command::new("rustc")
                .args(flags)
                .arg("src/solution.rs")
                .current_dir(clone.path("")),
        )
        .exits(0);
    }
}

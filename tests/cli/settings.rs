//! `problem.toml`, flags, and finding the solution.

use crate::support::{cases, finish, folder};

#[test]
fn the_file_sets_what_flags_set_and_a_flag_wins() {
    let folder = cases(&[("1.05", "1")]);
    folder.write(
        "cases/deep/er/2.json",
        r#"{"input": "2.1", "expected": "2"}"#,
    );
    folder.write("cases/steps", "cat");
    let settings = "\u{feff}command = 'fixture do text-of:steps'\r\ntolerance = 0.1\r\ntime-limit = 2\r\nmemory-limit = '1G'\r\njobs = 1\r\n";
    folder.write(
        "cases/problem.toml",
        settings
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    folder.run("").exits(0);
    folder.run("cases/deep/er/2.json").exits(0);
    finish(folder.command(".").current_dir(folder.path("cases/deep"))).exits(0);
    folder.run("--abs-tolerance 0.01").exits(1);
    folder.run("-c 'fixture exit 1'").exits(1);
}

#[test]
fn a_bad_setting_names_its_line_and_the_fix() {
    let folder = cases(&[("1", "1")]);
    let rows = [
        (
            "\ntime_limit = 2",
            "cases/problem.toml: line 2: unknown key `time_limit`; did you mean `time-limit`?",
        ),
        ("[pyhton]", "did you mean `python`?"),
        (
            "[cpp]\nflag = []",
            "line 2: unknown key `flag`; did you mean `flags`?",
        ),
        ("time-limit = 'soon'", "such as 2, 1.5s or 500ms"),
        (
            "compare = 'words'",
            "expected one of `lines`, `tokens`, `exact`",
        ),
        ("time-limit = “2s”", "straight quotes"),
        (
            "[input]\nn = '1..=2'\ntime-limit = '2s'",
            "`time-limit` is a setting",
        ),
    ];
    for (settings, message) in rows {
        folder.write("cases/problem.toml", settings);
        folder.run("-c 'fixture cat'").exits(2).says(message);
    }
    for flags in [
        "-t 0",
        "-m lots",
        "-j 0",
        "-e nan",
        "-s a.rs -c 'fixture cat'",
    ] {
        cases(&[("1", "1")]).run(flags).exits(2).says("error:");
    }
}

#[test]
fn the_solution_beside_the_cases_comes_first() {
    let source = |answer| format!("pub fn solution(_n: i32) -> i32 {{ {answer} }}");
    let folder = folder(&[
        ("src/solution.rs", &source(1)),
        ("b/solution.rs", &source(2)),
        ("b/cases/sample/1.in", "0"),
        ("b/cases/sample/1.out", "2"),
        ("cases/1.in", "0"),
        ("cases/1.out", "1"),
    ]);
    folder.run("").exits(0).says("src/solution.rs");
    for path in ["b", "b/cases/", "./b/cases/sample", "b/cases/sample/1.in"] {
        folder.run(path).exits(0).says("b/solution.rs");
    }
    folder.write("cases/inner/solution.rs", source(3));
    folder.write(
        "cases/inner/test/1.json",
        r#"{"input": [0], "expected": 3}"#,
    );
    folder
        .run("cases/inner/test")
        .exits(0)
        .says("cases/inner/solution.rs");
    folder
        .run("cases b/cases")
        .exits(2)
        .says("judge them one at a time");
    folder.write("b/solution.py", "");
    folder.run("b/cases").exits(2).says("choose one with -s");
    cases(&[("1", "1")])
        .run("")
        .exits(2)
        .says("name a file with -s");
}

#[test]
fn a_slip_on_the_command_line_or_a_misplaced_file_is_pointed_out() {
    let folder = folder(&[
        ("p/solution.rs", "fn solution(n: i32) -> i32 { n }"),
        ("p/cases/1.json", r#"{"input": [1], "expected": 1}"#),
        ("p/problem.toml", ""),
    ]);
    folder
        .run("stres p")
        .exits(2)
        .says("did you mean `stress`?");
    folder
        .run("p/solution.rs")
        .exits(2)
        .says("judge it with `-s p/solution.rs`");
    folder
        .run("-s p/solution.rs")
        .exits(0)
        .says("p/problem.toml is not read; settings go in p/cases/problem.toml");
    finish(folder.command("").current_dir(folder.path("p/cases"))).exits(0);
    folder.write("p/problem.toml", "time-limit = '1s'");
    folder
        .run("-s p/solution.rs")
        .exits(2)
        .says("move it to p/cases/problem.toml");
}

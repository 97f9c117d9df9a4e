//! Runs the README's console blocks, so that they stay true.

use crate::support::{ROOT, finish, installed};
use regex_lite::Regex;
use std::process::Command;

#[test]
fn the_readmes_commands_print_what_it_shows() {
    let clone = crate::puzzle::clone();
    clone.copy(&["docs/examples"]);
    std::fs::create_dir(clone.path("bin")).unwrap();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_prejudge"), clone.path("bin/prejudge")).unwrap();
    let path = format!(
        "{}:{}",
        clone.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    let measured = Regex::new(
        r"(?m) +[\d.]+ (ns|µs|ms|s)( +[\d.]+ \wiB)?$|^(slowest|time grows|the times are).*",
    )
    .unwrap();

    let readme = std::fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    let blocks = readme
        .split("```console")
        .skip(1)
        .map(|block| block.split("```").next().unwrap());
    let steps: Vec<_> = blocks
        .flat_map(|block| block.split("\n$ ").skip(1))
        .collect();
    assert!(steps.len() >= 8);
    for step in steps
        .into_iter()
        .filter(|step| !step.contains(".py") || installed(&["python3"]))
    {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &line.replace("cargo run --", "prejudge")])
            .current_dir(clone.path(""));
        let ran = finish(
            shell
                .env("PATH", &path)
                .env("PREJUDGE_CACHE", clone.path("cache"))
                .env_remove("CARGO_PKG_NAME"),
        );
        assert!(matches!(ran.code, Some(0 | 1)), "{ran:?}");
        let printed = measured.replace_all(&ran.stdout, "");
        let mut printed = printed.lines();
        for wanted in measured
            .replace_all(shown, "")
            .lines()
            .filter(|line| !["", "…"].contains(line))
        {
            assert!(
                printed.any(|line| line == wanted),
                "`{line}` did not print `{wanted}`:\n{}",
                ran.stdout
            );
        }
    }
}

//! The build cache: never stale, shared safely, private, bounded and self-healing.

use crate::support::{Background, Folder, Ran, finish, installed, problem};
use pretty_assertions::assert_eq;
use std::fs;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

fn answering(answer: i32) -> String {
    format!("pub fn solution(_n: i32) -> i32 {{ {answer} }}")
}

fn judge(folder: &Folder) -> Ran {
    finish(
        folder
            .command("")
            .env("PREJUDGE_CACHE", folder.path("cache")),
    )
}

fn cached_files(folder: &Folder, name: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder.path("cache"))
        .into_iter()
        .flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().trim_end_matches(".exe") == name)
        .map(|entry| entry.into_path())
        .collect()
}

#[test]
fn a_build_is_reused_until_the_content_changes_whatever_the_clock_says() {
    let folder = problem("solution.rs", &answering(1), &[("0", "1")]);
    judge(&folder).exits(0);
    let built = || {
        fs::metadata(&cached_files(&folder, "solution")[0])
            .unwrap()
            .modified()
            .unwrap()
    };
    let (first, written) = (
        built(),
        fs::metadata(folder.path("solution.rs"))
            .unwrap()
            .modified()
            .unwrap(),
    );
    judge(&folder).exits(0);
    assert_eq!(built(), first);
    folder.write("solution.rs", answering(2));
    fs::File::options()
        .write(true)
        .open(folder.path("solution.rs"))
        .unwrap()
        .set_modified(written)
        .unwrap();
    judge(&folder).exits(1);
    #[cfg(unix)]
    assert_eq!(
        fs::metadata(folder.path("cache"))
            .unwrap()
            .permissions()
            .mode()
            & 0o077,
        0
    );
}

#[test]
fn a_changed_header_is_never_stale() {
    let folder = problem(
        "solution.cpp",
        "#include \"answer.h\"\nint solution(int) { return ANSWER; }",
        &[("0", "1")],
    );
    if !installed(&["g++"]) {
        return;
    }
    for answer in [1, 2] {
        folder.write("answer.h", format!("#define ANSWER {answer}"));
        folder.run("").exits(answer - 1);
    }
}

#[test]
fn runs_that_share_a_cache_each_get_their_own_build() {
    let folders = [1, 1, 2, 2].map(|answer| {
        problem(
            "solution.rs",
            &answering(answer),
            &[("0", &answer.to_string())],
        )
    });
    let runs = folders.each_ref().map(|folder| {
        Background::start(
            folder
                .command("")
                .env("PREJUDGE_CACHE", folders[0].path("cache")),
        )
    });
    for mut run in runs {
        run.until("1 of 1 accepted");
        assert!(run.child.wait().unwrap().success());
    }
}

#[test]
fn damage_is_repaired_and_old_entries_go() {
    let folder = problem("solution.rs", &answering(1), &[("0", "1")]);
    judge(&folder).exits(0);
    #[cfg(unix)]
    fs::set_permissions(
        &cached_files(&folder, "solution")[0],
        fs::Permissions::from_mode(0o600),
    )
    .unwrap();
    judge(&folder).exits(0);
    for entry in walkdir::WalkDir::new(folder.path("cache"))
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        fs::write(entry.path(), "damaged").unwrap();
    }
    let old = format!("cache/build-{}/large", "0".repeat(32));
    for file in [&*old, "cache/not-ours/large"] {
        folder.write(file, "");
        fs::File::create(folder.path(file))
            .unwrap()
            .set_len(1100 << 20)
            .unwrap();
    }
    judge(&folder).exits(0);
    assert_eq!(
        cached_files(&folder, "large"),
        [folder.path("cache/not-ours/large")]
    );
}

#[test]
fn judging_writes_nothing_beside_the_cases() {
    let folder = problem("solution.rs", &answering(1), &[("0", "1")]);
    let stamps =
        || ["", "cases"].map(|name| fs::metadata(folder.path(name)).unwrap().modified().unwrap());
    let before = stamps();
    folder.run("--checker 'fixture --'").exits(0);
    assert_eq!(stamps(), before);
}

#[test]
fn a_macro_before_a_functions_headers_still_sets_up_the_library() {
    if !installed(&["g++"]) {
        return;
    }
    let rest = "#define Input 0\n#ifdef CHECK\n#define _GLIBCXX_DEBUG\n#endif\n#include <vector>
        bool solution(std::vector<int> v) { return sizeof v > 3 * sizeof v.data(); }";
    let folder = problem("solution.cpp", rest, &[("[1]", "false")]);
    folder.judge("").verdicts("accepted");
    if !crate::support::has_libcxx() {
        folder.write("solution.cpp", format!("#define CHECK\n{rest}"));
        folder.judge("").verdicts("wrong_answer");
    }
}

#[test]
fn the_precompiled_header_reaches_only_a_source_that_includes_it_unchanged() {
    if !installed(&["g++"]) {
        return;
    }
    let library = "#include <bits/stdc++.h>\n";
    let program = "int main() { std::vector<int> v(1); assert(v.empty()); std::cout << v.size(); }";
    let function = "int solution(int n) { return std::bitset<8>(n).count(); }";
    let folder = problem(
        "solution.cpp",
        &format!("{library}{function}"),
        &[("1", "1")],
    );
    folder.judge("").verdicts("accepted");
    for source in [function, program] {
        folder.write("solution.cpp", source);
        folder.run("").exits(3);
    }
    // A macro before the header decides what `assert` means, so the precompiled one will not do.
    for (macros, verdict) in [("", "runtime_error"), ("#define NDEBUG\n", "accepted")] {
        let source = format!("{macros}{library}#include <cassert>\n{program}");
        folder.write("solution.cpp", source);
        folder.judge("").verdicts(verdict);
    }
}

//! Rust with crates. The one from a registry is among our own, so that no test needs the network.

use crate::support::{Folder, folder, problem};

const MANIFEST: &str = "[package]\nname = 'my-lib'\nversion = '1.0.0'\nedition = '2021'\n";
const SOURCE: &str = "pub fn solution(n: i32) -> i32 { my_lib::scaled(n) }";

fn with_library(source: &str, library: &str) -> Folder {
    let folder = problem("solution.rs", source, &[("2", "4")]);
    folder.write("lib/Cargo.toml", MANIFEST);
    folder.write("lib/src/lib.rs", library);
    folder.write(
        "cases/problem.toml",
        "[rust.dependencies]\nmy-lib = { path = '../lib' }",
    );
    folder
}

#[test]
fn a_crate_on_this_machine_is_followed_through_its_edits() {
    let folder = with_library(SOURCE, "pub fn scaled(n: i32) -> i32 { 2 * n }");
    folder.judge("").verdicts("accepted");
    folder.write("lib/src/lib.rs", "pub fn scaled(n: i32) -> i32 { 3 * n }");
    folder.judge("").verdicts("wrong_answer");
    folder.write("lib/src/lib.rs", "pub fn scaled(n: i32) -> i32 { m }");
    folder
        .run("")
        .exits(2)
        .says("Cargo cannot build")
        .says("lib.rs:1");
    folder.write("solution.rs", "pub fn solution(n: i32) -> i32 { 2 * n }");
    folder.judge("").verdicts("accepted");
}

#[test]
fn the_line_that_the_error_gives_mends_it() {
    let source = "pub fn solution(a: &str) -> usize { strsim::levenshtein(a, \"ab\") }";
    let folder = problem("solution.rs", source, &[("\"b\"", "1")]);
    let error = folder.run("").exits(2).stderr.clone();
    let table = error
        .lines()
        .skip_while(|line| line.trim() != "[rust.dependencies]");
    let advice = Vec::from_iter(table.take(2)).join("\n");
    folder.write("cases/problem.toml", advice);
    folder.judge("").verdicts("accepted");
    folder
        .run("export -o main.rs")
        .exits(0)
        .says("the judge must have strsim 0.");
}

#[test]
fn every_missing_crate_gets_its_line() {
    let source = "use proconio::input;\nuse ac_library::Dsu;\nfn main() {}";
    let ran = problem("solution.rs", source, &[("", "")]).run("");
    ran.exits(2)
        .says("ac-library-rs = \"*\"")
        .says("proconio = \"*\"");
    let forgotten = problem("solution.rs", "fn main() { io::stdin(); }", &[("", "")]);
    forgotten.run("").exits(3).omits("rust.dependencies");
}

#[test]
fn only_a_target_of_a_package_gets_its_crates() {
    let program = "fn main() { if let Some(n) = Some(2) && n > 0 { println!(\"{}\", contest::four() + far::hamming(\"a\", \"a\").unwrap()); } }";
    let manifest = "[package]\nname = 'contest'\nedition = '2024'\n[dependencies]\nfar = { package = 'strsim', version = '0.11' }";
    let folder = folder(&[
        ("Cargo.toml", manifest),
        ("src/lib.rs", "pub fn four() -> usize { 4 }"),
        ("src/bin/a.rs", program),
        ("src/solution.rs", "fn main() { far::hamming(\"\", \"\"); }"),
        ("cases/1.in", ""),
        ("cases/1.out", "4"),
    ]);
    let before = folder.listing();
    folder.judge("-s src/bin/a.rs").verdicts("accepted");
    folder
        .run("export -s src/bin/a.rs")
        .exits(0)
        .says("pub fn four");
    folder.run("").exits(2).says("far = \"*\"");
    assert_eq!(folder.listing(), before);
}

#[test]
fn export_makes_a_module_of_such_a_crate_with_its_macros_and_features() {
    let library = "//! Mine.\n#![no_std]\n#[macro_use]\nmod macros;\npub mod maths;\n#[cfg(test)]\nmod tests;";
    let source = "use my_lib::double;
mod inner { pub fn zero() -> i32 { ::my_lib::maths::zero() + my_lib::double!(0) } }
pub fn solution(n: i32) -> i32 { double!(n) + inner::zero() }";
    let folder = with_library(source, library);
    folder.write(
        "lib/Cargo.toml",
        format!("{MANIFEST}[features]\ndefault = ['on']\non = []\noff = []"),
    );
    folder.write(
        "lib/src/macros.rs",
        "#[macro_export]\nmacro_rules! double { ($n:expr) => { $crate::maths::FACTOR * $n }; }",
    );
    folder.write(
        "lib/src/maths.rs",
        "#[cfg(feature = \"on\")] pub const FACTOR: i32 = 2;
#[cfg(feature = \"off\")] pub const FACTOR: i32 = 3;
pub fn zero() -> i32 { double!(1) - crate::maths::FACTOR }",
    );
    folder
        .run("export -o alone/main.rs")
        .exits(0)
        .omits("must have");
    std::fs::remove_dir_all(folder.path("lib")).unwrap();
    std::fs::remove_file(folder.path("cases/problem.toml")).unwrap();
    folder.judge("-s alone/main.rs").verdicts("accepted");
}

#[test]
fn export_refuses_a_crate_that_is_more_than_its_source() {
    let folder = with_library(SOURCE, "pub fn scaled(n: i32) -> i32 { 2 * n }");
    folder.write("lib/build.rs", "fn main() {}");
    folder
        .run("export")
        .exits(2)
        .says("`my-lib`")
        .says("build script");
}

#[test]
fn a_target_gets_its_packages_edition_with_no_crate_in_use() {
    let program = "fn main() { if let Some(n) = Some(2) && n > 0 { println!(\"{n}\"); } }";
    let folder = problem("src/main.rs", program, &[("", "2")]);
    folder.write(
        "Cargo.toml",
        "[package]\nname = 'contest'\nedition = '2024'",
    );
    folder.judge("-s src/main.rs").verdicts("accepted");
    folder.run("export -s src/main.rs").exits(0);
}

fn write_crate(folder: &Folder, name: &str, manifest: &str, library: &str) {
    let package = format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'\n");
    folder.write(&format!("{name}/Cargo.toml"), package + manifest);
    folder.write(&format!("{name}/src/lib.rs"), library);
}

#[test]
fn a_package_gets_the_crates_that_cargo_would_give_it() {
    let program = "fn main() { println!(\"{}\", both::two() * tool::one() * strsim::three()); }";
    let folder = problem("contest/src/main.rs", program, &[("", "6")]);
    let manifest = "[features]\ndefault = ['all']\nall = ['dep:tool']
[dependencies]
both = { path = '../both', features = ['mine'] }
tool = { path = '../tool', optional = true }
broken = { path = '../broken', optional = true }
strsim = '1'
[target.'cfg(target_os = \"redox\")'.dependencies]
broken = { path = '../broken' }
[patch.crates-io]
strsim = { path = '../strsim' }";
    write_crate(&folder, "contest", manifest, "");
    std::fs::remove_file(folder.path("contest/src/lib.rs")).unwrap();
    let both = "#[cfg(feature = \"mine\")] pub fn two() -> i32 { 2 }";
    write_crate(&folder, "both", "[features]\nmine = []", both);
    // Its build script has Cargo build `both` a second time, without the feature.
    let tool = "[build-dependencies]\nboth = { path = '../both' }";
    write_crate(&folder, "tool", tool, "pub fn one() -> i32 { 1 }");
    folder.write("tool/build.rs", "fn main() {}");
    write_crate(&folder, "broken", "", "compile_error!(\"not wanted\");");
    write_crate(&folder, "strsim", "", "pub fn three() -> i32 { 3 }");
    folder.judge("-s contest/src/main.rs").verdicts("accepted");
}

#[test]
fn a_node_from_a_glob_import_replaces_the_supplied_one() {
    let source = "use my_lib::*;
impl Solution { pub fn front(head: Option<Box<ListNode>>) -> i32 { head.unwrap().val } }";
    let library = "pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }";
    let folder = with_library(source, library);
    folder.write("cases/1.in", "[4, 5]");
    folder.judge("").verdicts("accepted");
}

#[test]
fn export_bundles_a_macro_with_local_inner_macros() {
    let library = "#[macro_export(local_inner_macros)]
macro_rules! twice { ($n:expr) => { if !($n < 0) { add!($n, $n) } else { 0 } } }
#[macro_export]
macro_rules! add { ($a:expr, $b:expr) => { $a + $b } }";
    let source = "pub fn solution(n: i32) -> i32 { my_lib::twice!(n) }";
    with_library(source, library)
        .run("export")
        .exits(0)
        .says("passes 1 case");
}

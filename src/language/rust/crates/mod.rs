//! Builds a Rust source's crates, from `[rust.dependencies]` or from its Cargo package.
//!
//! Cargo builds them as the dependencies of an empty package, and the result is cached for all
//! problems with the same crates. The source itself is still built by rustc alone.

mod cargo;
mod manifest;
mod package;

use super::{other_files, outline};
use crate::language::shared::files_read::{self, CachedBuild};
use crate::language::{BuildError, BuildRequest};
use crate::process::Command;
use crate::text::regex;
use anyhow::Result;
use cargo::Cargo;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::PathBuf;

const LIST_FILE: &str = "crates.json";

/// Default edition, under which code for older editions builds too.
const DEFAULT_EDITION: &str = "2021";

/// Path roots that need no external crate.
const BUILT_IN_ROOTS: &str = "std core alloc crate self super bool char str f32 f64 \
                         i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize clippy rustfmt";

pub struct Crates {
    /// Crates that the source can use directly.
    pub direct: Vec<Extern>,
    /// Every crate that was built, in no particular order.
    pub all: Vec<Crate>,
    /// The cached build. Its files are those of the local crates.
    pub build: CachedBuild,
}

/// A crate, under the name by which another crate uses it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Extern {
    pub name: String,
    /// Index into [`Crates::all`].
    pub index: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Crate {
    pub package: String,
    pub version: String,
    pub is_from_registry: bool,
    /// Whether it has a build script or is a procedural macro, so that its source is not enough.
    pub runs_at_build_time: bool,
    pub root_file: PathBuf,
    pub features: Vec<String>,
    pub uses: Vec<Extern>,
    /// Names of the compiled library and its metadata in the build's folder.
    library_files: Vec<PathBuf>,
}

impl Crates {
    /// Builds the crates for the host, or for `target`. Returns `None` if the source uses none, or
    /// none are configured.
    pub fn of(
        request: &BuildRequest,
        rustc: &Command,
        target: Option<&str>,
    ) -> Result<Option<Crates>> {
        if !request.sources().any(|source| may_use_crates(&source.text)) {
            return Ok(None);
        }
        let cargo = Cargo { request, rustc };
        let mut wanted = package::dependencies_of(&cargo)?.unwrap_or_default();
        wanted.table.extend(request.toolchain.dependencies.clone());
        if wanted.table.is_empty() && wanted.by_platform.is_empty() {
            return Ok(None);
        }
        let manifest = wanted.to_manifest();
        let key = [
            LIST_FILE,
            &manifest,
            &cargo.identity(),
            &format!("{:?}", wanted.lock_file),
            target.unwrap_or_default(),
        ];
        let build = files_read::cached(&key, &request.files_read, |folder| {
            let built = cargo.build(&wanted, target, folder)?;
            fs::write(
                folder.join(LIST_FILE),
                serde_json::to_vec(&(built.direct, built.all))?,
            )?;
            Ok(built.files_read)
        });
        let build = build.map_err(BuildError::into_general_error)?;
        let (direct, all) = serde_json::from_slice(&fs::read(build.folder.path.join(LIST_FILE))?)?;
        Ok(Some(Crates { direct, all, build }))
    }

    /// Returns the flags that tell rustc where the crates are.
    pub fn flags(&self) -> Vec<String> {
        let folder = &self.build.folder.path;
        let mut flags = vec![format!("-Ldependency={}", folder.display())];
        for Extern { name, index } in &self.direct {
            for library in &self.all[*index].library_files {
                flags.push(format!(
                    "--extern={name}={}",
                    folder.join(library).display()
                ));
            }
        }
        flags
    }
}

/// Returns the flag for the source's edition, unless the user has given one. A target of a Cargo
/// package gets the package's edition, if that is newer than the default.
pub fn edition_flag(request: &BuildRequest, rustc: &Command) -> Option<String> {
    let mut flags = request.toolchain.flags.iter();
    if rustc.has_arg_starting_with("--edition") || flags.any(|it| it.starts_with("--edition")) {
        return None;
    }
    // A package that Cargo cannot read is reported only to a source that needs its crates.
    let of_package = package::dependencies_of(&Cargo { request, rustc }).unwrap_or_default();
    let edition = of_package.map(|it| it.edition).unwrap_or_default();
    Some(format!(
        "--edition={}",
        edition.as_str().max(DEFAULT_EDITION)
    ))
}

/// Returns whether some path starts with a name that the source does not bring into scope. This is
/// a heuristic, but a false positive only builds crates that are not needed.
fn may_use_crates(text: &str) -> bool {
    if other_files::has_module_files(text) {
        return true;
    }
    let code = outline::code_of(text);
    let mut known = Vec::from_iter(BUILT_IN_ROOTS.split(' '));
    let import = regex!(r"\bmod\s+\w+|\buse\s+(::)?(std|core|alloc|crate|self|super)\b[^;]*");
    for statement in import.find_iter(&code) {
        // `use std::num::Wrapping` does not bring in `num`.
        let last_name = regex!(r"(\w+)\s*(?:$|,|::\W*self\b)");
        let names = last_name.captures_iter(statement.as_str());
        known.extend(names.filter_map(|found| Some(found.get(1)?.as_str())));
    }
    let root =
        regex!(r"(?:^|[^\w:.$]|\w:)(?:::)?([a-z_]\w*)\s*::\s*[^<\s]|\b(?:use|crate)\s+([a-z_]\w*)");
    root.captures_iter(&code)
        .filter_map(|found| found.get(1).or(found.get(2)))
        .any(|name| !known.contains(&name.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_path_from_outside_asks_for_crates() {
        for text in [
            "use proconio::input;",
            "#[macro_use] extern crate rand;",
            "fn f() { let a: num::BigInt; }",
            "fn f(a:num::BigInt) {}",
            "use {::itertools::Itertools};",
            "mod mine;",
            "use std::num::Wrapping; use num::one;",
        ] {
            assert!(may_use_crates(text), "{text}");
        }
        let own = "use std::io::{self, Read}; mod a { pub fn f() {} } // rand::random()
            fn f() { io::stdin(); a::f(); i32::MAX; x.parse::<u8>(); std::mem::take(y); g::<u8>(); }";
        assert!(!may_use_crates(own));
    }
}

//! Runs Cargo and parses its JSON output.

use super::manifest::{Dependencies, PACKAGE_NAME};
use super::{Crate, Extern};
use crate::language::BuildRequest;
use crate::language::shared::build_file::{BuildFile, write_files};
use crate::language::shared::{cache, files_read};
use crate::process::{Command, Limits, Outcome, Runner};
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Timeout for Cargo. A judge's full list of crates takes many minutes to build.
const CARGO_TIMEOUT: Duration = Duration::from_secs(3600);

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<CargoPackage>,
    pub workspace_root: PathBuf,
    resolve: Option<Resolve>,
}

#[derive(Deserialize)]
pub struct CargoPackage {
    id: String,
    pub name: String,
    version: String,
    /// `None` for a local package.
    source: Option<String>,
    pub manifest_path: PathBuf,
    pub targets: Vec<CargoTarget>,
    pub dependencies: Vec<Dependency>,
    /// What each feature turns on.
    pub features: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
pub struct CargoTarget {
    kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: String,
}

#[derive(Deserialize)]
pub struct Dependency {
    pub name: String,
    pub rename: Option<String>,
    pub req: String,
    pub source: Option<String>,
    pub path: Option<PathBuf>,
    /// `None` for a normal dependency.
    pub kind: Option<String>,
    /// The `cfg(...)` or the triple that it is for. `None` for all platforms.
    pub target: Option<String>,
    pub optional: bool,
    pub features: Vec<String>,
    pub uses_default_features: bool,
}

#[derive(Deserialize)]
struct Resolve {
    nodes: Vec<ResolvedCrate>,
}

#[derive(Deserialize)]
struct ResolvedCrate {
    id: String,
    deps: Vec<ResolvedDependency>,
}

#[derive(Deserialize)]
struct ResolvedDependency {
    name: String,
    pkg: String,
}

#[derive(Deserialize)]
struct CargoArtifact {
    package_id: String,
    target: CargoTarget,
    features: Vec<String>,
    filenames: Vec<PathBuf>,
}

impl CargoTarget {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }

    pub fn is_library(&self) -> bool {
        self.is("lib") || self.is("rlib") || self.is("proc-macro")
    }
}

impl CargoPackage {
    pub fn library(&self) -> Option<&CargoTarget> {
        self.targets.iter().find(|target| target.is_library())
    }
}

/// The Cargo that goes with a compiler.
pub struct Cargo<'a> {
    pub request: &'a BuildRequest,
    pub rustc: &'a Command,
}

pub struct BuiltCrates {
    pub direct: Vec<Extern>,
    pub all: Vec<Crate>,
    pub files_read: Vec<PathBuf>,
}

impl Cargo<'_> {
    /// Returns a cache key for the compiler, which only accepts libraries that it built itself.
    pub fn identity(&self) -> String {
        Command::new(&self.rustc.program).identity()
    }

    /// Runs a Cargo command on a manifest, and returns its standard output.
    pub fn run(&self, manifest: &Path, args: &[&str]) -> Result<Vec<u8>> {
        let outcome = self.try_to_run(manifest, args)?;
        if !outcome.succeeded() {
            let files_with_errors = files_read::in_messages(&outcome.stderr, self.rustc.folder());
            self.request.files_read.add(&files_with_errors);
            let (path, output) = (
                self.request.source.path.display(),
                outcome.stderr.trim_end(),
            );
            bail!("Cargo cannot build the crates for {path}:\n{output}");
        }
        Ok(outcome.stdout)
    }

    fn try_to_run(&self, manifest: &Path, args: &[&str]) -> Result<Outcome> {
        let beside_rustc = self
            .rustc
            .program
            .with_file_name(format!("cargo{EXE_SUFFIX}"));
        let cargo = which::which(beside_rustc).or_else(|_| which::which("cargo"));
        // Cargo runs in the problem's folder, so that it finds the user's own configuration.
        let command = Command::new(cargo.context("crates need `cargo`, which was not found")?)
            .in_folder(self.rustc.folder())
            .env("RUSTC", &self.rustc.program)
            .args(args)
            .args(["--quiet", "--color=never", "--manifest-path"])
            .arg(manifest);
        let limits = Limits {
            memory: u64::MAX,
            ..Limits::generous(CARGO_TIMEOUT)
        };
        Runner::default().run(&command, b"", &limits)
    }

    /// Builds the dependencies, and copies their libraries into `destination`.
    pub fn build(
        &self,
        wanted: &Dependencies,
        target: Option<&str>,
        destination: &Path,
    ) -> Result<BuiltCrates> {
        // Every set of crates is built here, so that Cargo builds what they share only once.
        let workspace = cache::workspace(&[PACKAGE_NAME, &self.identity()])?;
        let folder = &workspace.path;

        write_files(
            folder,
            &[
                BuildFile::generated("Cargo.toml", wanted.to_manifest()),
                BuildFile::new("lib.rs", ""),
            ],
        )?;
        let _ = fs::remove_file(folder.join("Cargo.lock"));
        if let Some(lock_file) = &wanted.lock_file {
            fs::write(folder.join("Cargo.lock"), fs::read(lock_file)?)?;
        }
        let manifest = folder.join("Cargo.toml");
        // With a target, even the host's, Cargo keeps apart what it builds only for build scripts.
        let platform = match target {
            Some(target) => target.to_owned(),
            None => self.host()?,
        };
        let metadata = self.resolve(&manifest, &platform)?;

        let target_folder = folder.join("target");
        let args = [
            "build",
            "--release",
            "--message-format=json-render-diagnostics",
            &format!("--target-dir={}", target_folder.display()),
            &format!("--target={platform}"),
        ];
        let printed = self.run(&manifest, &args)?;
        let lines = printed.split(|&byte| byte == b'\n');
        let mut artifacts: Vec<CargoArtifact> = lines.flat_map(serde_json::from_slice).collect();
        artifacts.retain(|artifact| {
            let mut files = artifact.filenames.iter();
            let is_for_platform = files.any(|file| file.starts_with(target_folder.join(&platform)));
            artifact.target.is("proc-macro") || (artifact.target.is_library() && is_for_platform)
        });
        let mut built = collect(&metadata, &artifacts, destination)?;
        built.files_read.retain(|file| !file.starts_with(folder));
        built.files_read.extend(wanted.lock_file.clone());
        Ok(built)
    }

    /// Resolves the versions and downloads them. Crates downloaded before need no network.
    fn resolve(&self, manifest: &Path, platform: &str) -> Result<Metadata> {
        let args = [
            "metadata",
            "--format-version=1",
            "--filter-platform",
            platform,
        ];
        let offline = self.try_to_run(manifest, &[&args[..], &["--offline"]].concat())?;
        let printed = if offline.succeeded() {
            offline.stdout
        } else {
            self.run(manifest, &args)?
        };
        Ok(serde_json::from_slice(&printed)?)
    }

    fn host(&self) -> Result<String> {
        let printed = self
            .request
            .run_step(&self.rustc.clone().arg("-vV"))?
            .all_output();
        let host = printed.lines().find_map(|line| line.strip_prefix("host: "));
        Ok(host.context("rustc does not name its host")?.to_owned())
    }
}

fn collect(
    metadata: &Metadata,
    artifacts: &[CargoArtifact],
    destination: &Path,
) -> Result<BuiltCrates> {
    let nodes = &metadata
        .resolve
        .as_ref()
        .context("Cargo resolved nothing")?
        .nodes;
    let mut built = BuiltCrates {
        direct: Vec::new(),
        all: Vec::new(),
        files_read: Vec::new(),
    };
    for node in nodes {
        let package = metadata
            .packages
            .iter()
            .find(|package| package.id == node.id);
        let package = package.context("Cargo does not describe a crate")?;
        let mut uses = Vec::new();
        for dependency in &node.deps {
            if let Some(index) = nodes.iter().position(|node| node.id == dependency.pkg) {
                let name = dependency.name.clone();
                uses.push(Extern { name, index });
            }
        }
        let mut library_files = Vec::new();
        let artifact = artifacts.iter().find(|it| it.package_id == node.id);
        for file in artifact.iter().flat_map(|artifact| &artifact.filenames) {
            if package.name == PACKAGE_NAME {
                // The dep-info file of the top library lists the sources of every local crate.
                let rules = fs::read_to_string(file.with_extension("d")).unwrap_or_default();
                built.files_read.extend(files_read::in_make_rules(&rules));
                built.direct = uses.clone();
            } else if is_needed_by_rustc(file) {
                let name = PathBuf::from(file.file_name().unwrap_or_default());
                fs::copy(file, destination.join(&name))?;
                library_files.push(name);
            }
        }
        if package.source.is_none() {
            built.files_read.push(package.manifest_path.clone());
        }
        built.all.push(Crate {
            package: package.name.clone(),
            version: package.version.clone(),
            is_from_registry: is_registry(package.source.as_deref()),
            runs_at_build_time: package
                .targets
                .iter()
                .any(|it| it.is("proc-macro") || it.is("custom-build")),
            root_file: package
                .library()
                .map(|it| it.src_path.clone())
                .unwrap_or_default(),
            features: artifact.map(|it| it.features.clone()).unwrap_or_default(),
            uses,
            library_files,
        });
    }
    Ok(built)
}

/// Returns whether the `source` in Cargo's metadata is a registry, rather than git or a local path.
pub fn is_registry(source: Option<&str>) -> bool {
    source.is_some_and(|source| !source.starts_with("git+"))
}

/// Returns whether a file is an rlib, its metadata, or the dynamic library of a procedural macro.
fn is_needed_by_rustc(file: &Path) -> bool {
    file.extension()
        .is_some_and(|it| it == "rlib" || it == "rmeta" || it == std::env::consts::DLL_EXTENSION)
}

//! Finds the Cargo package that has a source as one of its targets, as cargo-compete lays them out.
//!
//! A file that is merely inside a package gets none of its crates. That is why `src/solution.rs`
//! does not see prejudge's own.

use super::cargo::{Cargo, CargoPackage, Dependency, Metadata, is_registry};
use super::manifest::Dependencies;
use crate::language::BuildError;
use crate::language::shared::files_read;
use crate::process::paths::is_same_file;
use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const METADATA_FILE: &str = "metadata.json";

pub fn dependencies_of(cargo: &Cargo) -> Result<Option<Dependencies>> {
    let source = &cargo.request.source_path()?;
    let mut manifests = source.ancestors().map(|folder| folder.join("Cargo.toml"));
    let Some(manifest) = manifests.find(|manifest| manifest.is_file()) else {
        return Ok(None);
    };
    let metadata = cached_metadata(cargo, &manifest, source)?;
    for package in &metadata.packages {
        let mut targets = package.targets.iter();
        let Some(target) = targets.find(|target| is_same_file(&target.src_path, source)) else {
            continue;
        };
        let mut wanted = Dependencies::default();
        let lock_file = metadata.workspace_root.join("Cargo.lock");
        if lock_file.is_file() {
            wanted.lock_file = Some(lock_file);
        }
        wanted.edition = target.edition.clone();
        wanted.patches = patches_in(&metadata.workspace_root)?;
        let enabled = enabled_by_default(package);
        for dependency in &package.dependencies {
            let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
            let is_for_target = dependency.kind.is_none()
                || (dependency.kind.as_deref() == Some("dev") && target.is("example"));
            if !is_for_target || (dependency.optional && !enabled.contains(&name.as_str())) {
                continue;
            }
            let table = match &dependency.target {
                Some(platform) => wanted.by_platform.entry(platform.clone()).or_default(),
                None => &mut wanted.table,
            };
            table.insert(name.clone(), as_written(dependency));
        }
        if !target.is_library() && package.library().is_some() {
            wanted
                .table
                .insert(package.name.clone(), own_library(package));
        }
        return Ok(Some(wanted));
    }
    Ok(None)
}

/// Lists the features and optional dependencies that the default features turn on.
fn enabled_by_default(package: &CargoPackage) -> Vec<&str> {
    let mut enabled = vec!["default"];
    let mut next = 0;
    while let Some(&feature) = enabled.get(next) {
        for item in package.features.get(feature).into_iter().flatten() {
            // An item is `NAME`, `dep:NAME` or `NAME/FEATURE`.
            let name = item.trim_start_matches("dep:").split('/').next();
            enabled.extend(name.filter(|name| !enabled.contains(name)));
        }
        next += 1;
    }
    enabled
}

/// Reads the `[patch]` tables, which Cargo's metadata leaves out.
fn patches_in(workspace: &Path) -> Result<BTreeMap<String, BTreeMap<String, Value>>> {
    #[derive(Deserialize)]
    struct Manifest {
        #[serde(default)]
        patch: BTreeMap<String, BTreeMap<String, Value>>,
    }
    let text = fs::read_to_string(workspace.join("Cargo.toml"))?;
    let Manifest { mut patch } = toml::from_str(&text)?;
    for entry in patch.values_mut().flat_map(BTreeMap::values_mut) {
        if let Some(Value::String(path)) = entry.get_mut("path") {
            *path = workspace.join(&path).display().to_string();
        }
    }
    Ok(patch)
}

fn cached_metadata(cargo: &Cargo, manifest: &Path, source: &Path) -> Result<Metadata> {
    // A new file may be a new target, and `src/lib.rs` a new library, with no change to the
    // manifest.
    let has_library = manifest.with_file_name("src").join("lib.rs").exists();
    let key = [
        METADATA_FILE,
        &format!("{source:?} {manifest:?} {has_library}"),
    ];
    let build = files_read::cached(&key, &cargo.request.files_read, |folder| {
        let printed = cargo.run(manifest, &["metadata", "--format-version=1", "--no-deps"])?;
        let metadata: Metadata = serde_json::from_slice(&printed)?;
        fs::write(folder.join(METADATA_FILE), printed)?;
        Ok(vec![
            manifest.to_owned(),
            metadata.workspace_root.join("Cargo.toml"),
        ])
    });
    let build = build.map_err(BuildError::into_general_error)?;
    Ok(serde_json::from_slice(&fs::read(
        build.folder.path.join(METADATA_FILE),
    )?)?)
}

fn own_library(package: &CargoPackage) -> Value {
    json!({"path": package.manifest_path.parent()})
}

/// Converts a dependency from `cargo metadata` back to its manifest entry.
fn as_written(dependency: &Dependency) -> Value {
    let mut entry = json!({
        "features": dependency.features,
        "default-features": dependency.uses_default_features,
        "path": dependency.path,
    });
    if dependency.rename.is_some() {
        entry["package"] = json!(dependency.name);
    }
    if dependency.req != "*" || is_registry(dependency.source.as_deref()) {
        entry["version"] = json!(dependency.req);
    }
    if let Some(address) = dependency
        .source
        .as_deref()
        .and_then(|it| it.strip_prefix("git+"))
    {
        let (repository, query) = address.split_once('?').unwrap_or((address, ""));
        entry["git"] = json!(repository);
        if let Some((kind, name)) = query.split_once('=') {
            entry[kind] = json!(name);
        }
    }
    entry
}

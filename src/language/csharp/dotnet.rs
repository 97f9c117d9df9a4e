//! Builds C# with the compiler inside the .NET SDK, which is far quicker than `dotnet build`.

use crate::cases::natural_sort_key;
use crate::language::BuildRequest;
use crate::language::shared::build_file::BuildFile;
use crate::process::Command;
use crate::text::regex;
use anyhow::{Context, Result};
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};

/// The imports that a new project gets.
pub const IMPLICIT_USINGS: BuildFile = BuildFile::new(
    "Usings.cs",
    "global using System; global using System.Collections.Generic; global using System.IO; \
     global using System.Linq; global using System.Threading; global using System.Threading.Tasks;",
);

/// The file that names the libraries, since a command line on Windows has no room for them.
pub const REFERENCES_FILE: &str = "references.rsp";

/// The oldest SDK that has `global using`.
const MIN_MAJOR_VERSION: u32 = 6;

pub struct Sdk {
    pub dotnet: Command,
    compiler: PathBuf,
    /// The folder of the assemblies that describe the standard library.
    references: PathBuf,
    major_version: u32,
}

impl Sdk {
    /// Finds the newest SDK of a `dotnet`. Returns `None` if that has only a runtime, or an SDK that
    /// is too old.
    pub fn find(request: &BuildRequest, dotnet: Command) -> Result<Option<Sdk>> {
        let listed = request
            .run_step(&dotnet.clone().arg("--list-sdks"))?
            .all_output();
        let line = regex!(r"(?m)^(?<version>(?<major>\d+)\.\S+) \[(?<folder>.*)\]");
        let Some(newest) = line.captures_iter(&listed).last() else {
            return Ok(None);
        };
        let (major_version, sdks) = (newest["major"].parse()?, Path::new(&newest["folder"]));
        if major_version < MIN_MAJOR_VERSION {
            return Ok(None);
        }
        Ok(Some(Sdk {
            dotnet,
            compiler: sdks.join(&newest["version"]).join("Roslyn/bincore/csc.dll"),
            references: references_folder(&sdks.with_file_name("packs"), major_version)?,
            major_version,
        }))
    }

    pub fn compiler(&self) -> Command {
        self.dotnet.clone().arg(&self.compiler).args([
            "-nologo",
            "-noconfig",
            "-nostdlib",
            "-unsafe",
            "-debug:embedded",
            "-preferreduilang:en-US",
            "-fullpaths",
        ])
    }

    /// Returns the files that the compiler and the runtime read beside the sources.
    pub fn support_files(&self) -> Result<Vec<BuildFile>> {
        let mut references = Vec::new();
        for file in fs::read_dir(&self.references)? {
            let path = file?.path();
            if path.extension().is_some_and(|it| it == "dll") {
                references.push(format!("-r:\"{}\"\n", path.display()));
            }
        }
        references.sort();
        let version = format!("{}.0.0", self.major_version);
        let configuration = json!({"runtimeOptions": {
            "framework": {"name": "Microsoft.NETCore.App", "version": version},
            "configProperties": {
                "System.Globalization.Invariant": true,
                "System.GC.Concurrent": false,
            },
        }});
        Ok(vec![
            BuildFile::generated(REFERENCES_FILE, references.concat()),
            BuildFile::generated("solution.runtimeconfig.json", configuration.to_string()),
        ])
    }
}

fn references_folder(packs: &Path, major_version: u32) -> Result<PathBuf> {
    let versions = fs::read_dir(packs.join("Microsoft.NETCore.App.Ref"));
    let mut folders = Vec::new();
    for version in versions.into_iter().flatten().flatten() {
        folders.push(version.path().join(format!("ref/net{major_version}.0")));
    }
    folders.retain(|folder| folder.is_dir());
    let newest = folders
        .into_iter()
        .max_by_key(|folder| natural_sort_key(&folder.to_string_lossy()));
    newest.with_context(|| format!("the .NET SDK has no targeting pack in {}", packs.display()))
}

//! Chooses between .NET and Mono, and gives the commands of each.

use super::dotnet::Sdk;
use crate::function::Site;
use crate::language::BuildRequest;
use crate::process::Command;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

pub enum Platform {
    Dotnet(Sdk),
    Mono(Command),
}

impl Platform {
    /// Chooses .NET, unless the settings or the site ask for Mono.
    pub fn choose(request: &BuildRequest) -> Result<Platform> {
        let toolchain = &request.toolchain;
        let wants_mono = match &toolchain.compiler {
            Some(_) => request.compiler("")?.program.file_stem() != Some("dotnet".as_ref()),
            None if request.site() == Some(Site::Programmers) => which::which("mcs").is_ok(),
            None => toolchain.interpreter.is_some(),
        };
        if !wants_mono
            && let Ok(dotnet) = request.compiler("dotnet")
            && let Some(sdk) = Sdk::find(request, dotnet)?
        {
            return Ok(Platform::Dotnet(sdk));
        }
        match request.compiler("mcs") {
            Ok(mcs) if wants_mono || toolchain.compiler.is_none() => Ok(Platform::Mono(mcs)),
            _ => bail!(
                "{} needs the .NET SDK, version 6 or later, or Mono's `mcs`; install one, \
                 or set `compiler` under [csharp] in problem.toml",
                request.source.path.display()
            ),
        }
    }

    pub fn compiler(&self) -> Command {
        let compiler = match self {
            Platform::Dotnet(sdk) => sdk.compiler(),
            Platform::Mono(mcs) => mcs.clone().args(["-debug", "-r:System.Numerics"]),
        };
        compiler.args([
            "-optimize+",
            "-warn:0",
            "-codepage:65001",
            "-define:ONLINE_JUDGE",
        ])
    }

    pub fn assembly_in(&self, folder: &Path) -> PathBuf {
        folder.join(match self {
            Platform::Dotnet(_) => "solution.dll",
            Platform::Mono(_) => "solution.exe",
        })
    }

    pub fn runtime(&self, request: &BuildRequest) -> Result<Command> {
        Ok(match self {
            Platform::Dotnet(sdk) => {
                Command::new(&sdk.dotnet.program).env("DOTNET_EnableDiagnostics", "0")
            }
            // With `--debug`, a stack trace has the lines. A judge's locale has a decimal point.
            Platform::Mono(_) => request
                .interpreter("mono")?
                .arg("--debug")
                .env("LC_ALL", "en_US.UTF-8"),
        })
    }
}

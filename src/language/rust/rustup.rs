//! Finds the real compiler behind rustup's `rustc` proxy.
//!
//! The proxy is the same file for every toolchain, so it cannot identify a build in the cache.

use super::workspace::COPY_NAME;
use crate::language::shared::files_read;
use crate::language::{BuildError, BuildRequest, FilesRead};
use crate::process::Command;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;

const SYSROOT_FILE: &str = "sysroot.txt";

pub fn real_compiler(request: &BuildRequest) -> Result<Command, BuildError> {
    let mut rustc = request.compiler("rustc")?;
    if !rustc
        .program
        .with_file_name(format!("rustup{EXE_SUFFIX}"))
        .exists()
    {
        return Ok(rustc);
    }
    let real = sysroot(request, &rustc)?
        .join("bin")
        .join(format!("rustc{EXE_SUFFIX}"));
    if real.is_file() && real.file_name() == rustc.program.file_name() {
        rustc.program = real;
        // An argument such as `+nightly` was meant for rustup.
        rustc
            .args
            .retain(|arg| !arg.to_string_lossy().starts_with('+'));
    }
    Ok(rustc)
}

/// Returns the toolchain's sysroot. Asking takes longer than judging most problems, so the answer
/// is cached while rustup's settings are unchanged.
fn sysroot(request: &BuildRequest, rustc: &Command) -> Result<PathBuf, BuildError> {
    let folder = rustc.folder().join(".").canonicalize()?;
    let home = match std::env::var_os("RUSTUP_HOME") {
        Some(home) => PathBuf::from(home),
        None => dirs::home_dir().unwrap_or_default().join(".rustup"),
    };
    let chosen = std::env::var_os("RUSTUP_TOOLCHAIN");
    let key = format!(
        "{:?}",
        (&rustc.program, &rustc.args, &folder, &home, chosen)
    );
    let build = files_read::cached(&[SYSROOT_FILE, &key], &FilesRead::default(), |cached| {
        let query = rustc.clone().arg("--print=sysroot");
        fs::write(
            cached.join(SYSROOT_FILE),
            request.compile(&query, COPY_NAME)?.stdout,
        )?;
        let mut files = vec![home.join("settings.toml")];
        for above in folder.ancestors() {
            files.extend(["rust-toolchain", "rust-toolchain.toml"].map(|name| above.join(name)));
        }
        Ok(files)
    })?;
    Ok(fs::read_to_string(build.folder.path.join(SYSROOT_FILE))?
        .trim_end()
        .into())
}

//! Builds the inspector, and with it the archive that starts javac and the inspector quickly.

use crate::language::shared::build_file::{BuildFile, write_files};
use crate::language::shared::cache::{self, CachedFolder};
use crate::language::shared::jvm::{PLAIN_CONCATENATION, archive, jdk, run_tool};
use crate::language::{BuildError, BuildRequest};
use crate::process::Command;

pub const INSPECTOR: BuildFile = BuildFile::new(
    "PrejudgeInspector.java",
    include_str!("PrejudgeInspector.java"),
);

/// Returns the configured compiler, with any shim bypassed.
pub fn javac(request: &BuildRequest) -> anyhow::Result<Command> {
    let mut javac = request.compiler("javac")?;
    javac.program = jdk::real_javac(request, &javac.program)?;
    Ok(javac)
}

/// Returns a cache folder with the inspector's classes and any archive.
pub fn folder(request: &BuildRequest, javac: &Command) -> Result<CachedFolder, BuildError> {
    let version = Command::new(javac.program.canonicalize()?).identity();
    cache::get_or_build(&[&INSPECTOR.text, &version], |folder| {
        write_files(folder, &[INSPECTOR])?;
        let compiling = Command::new(&javac.program)
            .args(["-proc:none", PLAIN_CONCATENATION])
            .arg(folder.join(INSPECTOR.name));
        let archiving = archive::creating(folder, compiling.clone());
        if !request.run_step(&archiving)?.succeeded() {
            run_tool(request, &compiling)?;
        }
        Ok(())
    })
}

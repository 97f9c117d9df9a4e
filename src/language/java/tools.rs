//! Speeds up the start of javac, and of the inspector that uses its parser.
//!
//! Most of their time goes to loading the compiler's classes, so those are saved once in a class
//! data sharing archive, which the JVM maps into memory. A JDK before 13 cannot create one, and
//! runs without it.

use crate::language::shared::build_file::{BuildFile, write_files};
use crate::language::shared::cache::{self, CachedFolder};
use crate::language::shared::jvm::{PLAIN_CONCATENATION, QUICK_START, run_tool};
use crate::language::{BuildError, BuildRequest};
use crate::process::Command;

pub const INSPECTOR: BuildFile = BuildFile::new(
    "PrejudgeInspector.java",
    include_str!("PrejudgeInspector.java"),
);

const ARCHIVE_FILE: &str = "javac.jsa";

/// Flags for the JDK's tools. A JVM that cannot use or create an archive must stay silent about it.
const JVM_FLAGS: [&str; 5] = [
    QUICK_START,
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-Xlog:disable",
];

/// A cache folder with the inspector's classes and any archive.
pub struct Tools {
    pub folder: CachedFolder,
}

impl Tools {
    pub fn of(request: &BuildRequest, javac: &Command) -> Result<Tools, BuildError> {
        let real_javac = javac.program.canonicalize()?;
        let version = Command::new(&real_javac).identity();
        let folder = cache::get_or_build(&[&INSPECTOR.text, &version], |folder| {
            write_files(folder, &[INSPECTOR])?;
            let compiling = Command::new(&javac.program)
                .args(JVM_FLAGS.map(|flag| format!("-J{flag}")))
                .args(["-proc:none", PLAIN_CONCATENATION])
                .arg(folder.join(INSPECTOR.name));
            let archive = folder.join(ARCHIVE_FILE);
            let archiving = compiling
                .clone()
                .arg(format!("-J-XX:ArchiveClassesAtExit={}", archive.display()));
            if !request.run_step(&archiving)?.succeeded() {
                run_tool(request, &compiling)?;
            }
            Ok(())
        })?;
        Ok(Tools { folder })
    }

    pub fn jvm_flags(&self) -> Vec<String> {
        let mut flags = Vec::from(JVM_FLAGS.map(str::to_owned));
        let archive = self.folder.path.join(ARCHIVE_FILE);
        if archive.exists() {
            flags.push(format!("-XX:SharedArchiveFile={}", archive.display()));
        }
        flags
    }

    pub fn with_quick_start(&self, javac: Command) -> Command {
        javac.args(self.jvm_flags().iter().map(|flag| format!("-J{flag}")))
    }
}

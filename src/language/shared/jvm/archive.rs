//! Speeds up the start of a compiler that runs on the JVM.
//!
//! Most of its time goes to loading its own classes, so those are saved once in a class data
//! sharing archive, which the JVM maps into memory. A JDK before 13 cannot create one, and runs
//! without it.

use crate::process::Command;
use std::path::Path;

const ARCHIVE_FILE: &str = "classes.jsa";

/// Flags for a tool that runs too briefly for the optimising compiler to pay off. A JVM that cannot
/// use or create an archive must stay silent about it.
const QUICK_START: [&str; 5] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-Xlog:disable",
];

/// Returns the JVM's flags for a quick start, with the archive in `folder` if there is one.
pub fn jvm_flags(folder: &Path) -> Vec<String> {
    let mut flags = Vec::from(QUICK_START.map(str::to_owned));
    let archive = folder.join(ARCHIVE_FILE);
    if archive.exists() {
        flags.push(format!("-XX:SharedArchiveFile={}", archive.display()));
    }
    flags
}

/// Has a compiler pass [`jvm_flags`] on to its JVM.
pub fn using(folder: &Path, compiler: Command) -> Command {
    compiler.args(jvm_flags(folder).iter().map(|flag| format!("-J{flag}")))
}

/// Has a compiler leave the archive of its classes in `folder`.
pub fn creating(folder: &Path, compiler: Command) -> Command {
    let archive = folder.join(ARCHIVE_FILE);
    using(folder, compiler).arg(format!("-J-XX:ArchiveClassesAtExit={}", archive.display()))
}

//! Finds the JDK behind a `javac`.
//!
//! macOS and version managers put a shim on the `PATH`, whose file is the same for every JDK. A
//! build must be cached under the real compiler, and run on that JDK's own `java`.

use crate::language::BuildRequest;
use crate::process::Command;
use crate::text::regex;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Returns the real compiler for a `javac`. A wrapper of another name is left as it is.
pub fn real_javac(request: &BuildRequest, javac: &Path) -> Result<PathBuf> {
    static KNOWN: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());
    let linked = javac.canonicalize()?;
    let home = linked.ancestors().nth(2);
    let is_in_jdk = home.is_some_and(|home| home.join("release").is_file());
    if is_in_jdk || javac.file_stem().is_none_or(|name| name != "javac") {
        return Ok(javac.to_owned());
    }
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(real) = known.get(javac) {
        return Ok(real.clone());
    }
    let asking = Command::new(javac).args(["-J-XshowSettings:properties", "-version"]);
    let settings = request.run_step(&asking)?.all_output();
    let home = regex!(r"java\.home = (?<home>.*)").captures(&settings);
    let real = home.and_then(|it| which::which(Path::new(&it["home"]).join("bin/javac")).ok());
    let real = real.unwrap_or(javac.to_owned());
    known.insert(javac.to_owned(), real.clone());
    Ok(real)
}

/// Returns the `java` of a compiler's own JDK, if it is beside it.
pub fn java_beside(javac: &Path) -> Option<Command> {
    let java = which::which(javac.canonicalize().ok()?.with_file_name("java"));
    Some(Command::new(java.ok()?))
}

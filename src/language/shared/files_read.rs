//! Tracks the files that a build read, other than the source itself.
//!
//! A solution's headers, modules and linked sources matter as much as its main file. Only the
//! compiler knows them, so they are taken from its output. A cached build records them, and is
//! reused only while they are unchanged.

use super::cache::{self, CachedFolder};
use crate::language::BuildError;
use crate::text::regex;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;
use xxhash_rust::xxh3::xxh3_128;

const RECORD_FILE: &str = "files-read.json";

/// Every file that any build of a problem has read, whether or not it succeeded. Clones share one
/// set.
#[derive(Clone, Default)]
pub struct FilesRead(Arc<Mutex<BTreeSet<PathBuf>>>);

impl FilesRead {
    pub fn add(&self, files: &[PathBuf]) {
        let mut set = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        set.extend(files.iter().cloned());
    }

    pub fn to_vec(&self) -> Vec<PathBuf> {
        let set = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        set.iter().cloned().collect()
    }
}

/// A build in the cache.
pub struct CachedBuild {
    pub folder: CachedFolder,
    /// Files that it read, other than those in its own folder.
    pub files: Vec<PathBuf>,
}

/// Returns the folder that `build` fills. `build` returns the files that it read, and the folder is
/// reused while those and `key` are unchanged.
pub fn cached(
    key: &[&str],
    files_read: &FilesRead,
    build: impl Fn(&Path) -> Result<Vec<PathBuf>, BuildError>,
) -> Result<CachedBuild, BuildError> {
    // A stale build may be in use, so it is kept, and the files' new state extends the key.
    let mut later_states = String::new();
    loop {
        let mut is_new = false;
        let folder = cache::get_or_build(&[key, &[&later_states]].concat(), |folder| {
            is_new = true;
            let started = SystemTime::now();
            let mut files = build(folder)?;
            files.retain(|file| !file.starts_with(folder));
            Ok(FileRecord::of_build(files, started).save(folder)?)
        })?;
        let record = FileRecord::load(&folder.path)?;
        files_read.add(&record.files);
        let state = record.current_fingerprint();
        if is_new || record.fingerprint.as_ref() == Some(&state) {
            return Ok(CachedBuild {
                folder,
                files: record.files,
            });
        }
        later_states += &state;
    }
}

#[derive(Serialize, Deserialize)]
struct FileRecord {
    files: Vec<PathBuf>,
    /// `None` if a file changed during the build, since either version may have been compiled.
    fingerprint: Option<String>,
}

impl FileRecord {
    fn of_build(mut files: Vec<PathBuf>, started: SystemTime) -> FileRecord {
        files.sort();
        files.dedup();
        let mut record = FileRecord {
            files,
            fingerprint: None,
        };
        let fingerprint = record.current_fingerprint();
        if !record
            .files
            .iter()
            .any(|file| was_modified_since(file, started))
        {
            record.fingerprint = Some(fingerprint);
        }
        record
    }

    fn current_fingerprint(&self) -> String {
        let hashes: Vec<Option<u128>> = self.files.iter().map(|file| hash_of_file(file)).collect();
        format!("{:x}", xxh3_128(format!("{hashes:?}").as_bytes()))
    }

    fn save(&self, folder: &Path) -> Result<()> {
        Ok(fs::write(
            folder.join(RECORD_FILE),
            serde_json::to_vec(self)?,
        )?)
    }

    fn load(folder: &Path) -> Result<FileRecord> {
        Ok(serde_json::from_slice(&fs::read(
            folder.join(RECORD_FILE),
        )?)?)
    }
}

/// Hashes a file's contents. Returns `None` if it cannot be read.
pub fn hash_of_file(file: &Path) -> Option<u128> {
    Some(xxh3_128(&fs::read(file).ok()?))
}

/// Returns whether a file was modified between `time` and now. A future time means a wrong clock,
/// and is ignored.
pub fn was_modified_since(file: &Path, time: SystemTime) -> bool {
    let modified = file.metadata().and_then(|metadata| metadata.modified());
    modified.is_ok_and(|modified| (time..=SystemTime::now()).contains(&modified))
}

/// Parses the prerequisites in Makefile rules, which is how gcc and rustc list what they read.
pub fn in_make_rules(rules: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for rule in rules.replace("\\\r\n", " ").replace("\\\n", " ").lines() {
        let Some((_target, list)) = rule.split_once(": ") else {
            continue;
        };
        // A space within a name is escaped with a backslash. NUL is a safe placeholder for it.
        for name in list.replace("\\ ", "\0").split_ascii_whitespace() {
            files.push(
                name.replace('\0', " ")
                    .replace("\\#", "#")
                    .replace("$$", "$")
                    .into(),
            );
        }
    }
    files
}

/// Finds the files that a compiler's messages refer to. Their paths are relative to `folder`.
pub fn in_messages(messages: &str, folder: &Path) -> Vec<PathBuf> {
    let location = regex!(r#"(?m)^ *(?:--> |File ")?(?<file>[^\n"]+?)(?::|", line )\d"#);
    let mut files: Vec<PathBuf> = location
        .captures_iter(messages)
        .map(|found| folder.join(&found["file"]))
        .collect();
    files.retain(|file| file.is_file());
    files
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn make_rules_are_unescaped() {
        let rules = "a.o: a.c my\\ dir/$$b\\#.h \\\n c.h\n\nc.h:\nd.o: d.c\n";
        assert_eq!(
            in_make_rules(rules),
            ["a.c", "my dir/$b#.h", "c.h", "d.c"].map(PathBuf::from)
        );
    }
}

//! The file that `-o` names, which replaces only what an earlier export wrote.
//!
//! The cache has a list of hashes, each of an exported file's path and content.

use crate::language;
use crate::problem::settings::SettingsFile;
use crate::problem::{JudgeBuilder, Problem, files};
use crate::process::paths::is_same_file;
use crate::text::file;
use anyhow::{Result, bail, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use xxhash_rust::xxh3::xxh3_128;

const LIST_FILE: &str = "exports";

pub struct Output {
    pub path: PathBuf,
    pub force: bool,
}

impl Output {
    /// Fails if the file is one that the problem uses, which not even `--force` replaces.
    pub fn ensure_is_not_used(&self, problem: &Problem, settings: &SettingsFile) -> Result<()> {
        if !self.path.exists() {
            return Ok(());
        }
        ensure!(
            !is_same_file(&self.path, problem.source_path()?),
            "-o names the solution itself; choose another file"
        );
        let mut used = [files::known_files(problem), problem.files_read.to_vec()].concat();
        used.extend(JudgeBuilder::silent(problem).files_read_by(settings.helper_files()));
        match used.iter().find(|file| is_same_file(file, &self.path)) {
            Some(file) => bail!(
                "-o names {}, which the problem uses; choose another file",
                file.display()
            ),
            None => Ok(()),
        }
    }

    pub fn write(&self, content: &[u8]) -> Result<()> {
        let list = language::cache_folder()?.join(LIST_FILE);
        if self.path.is_file() && !self.force {
            let old = fs::read(&self.path)?;
            let exported = fs::read_to_string(&list).unwrap_or_default();
            ensure!(
                old.is_empty() || old == content || exported.contains(&self.hash_with(&old)?),
                "-o names {}, which holds something that no export wrote; \
                 choose another file, or replace it with --force",
                self.path.display()
            );
        }
        file::replace(&self.path, content)?;
        // Without its record, the file only needs `--force` the next time.
        if let Ok(mut list) = File::options().create(true).append(true).open(list) {
            let _ = list.write_all((self.hash_with(content)? + "\n").as_bytes());
        }
        Ok(())
    }

    fn hash_with(&self, content: &[u8]) -> Result<String> {
        let path = self.path.canonicalize()?;
        let bytes = [path.as_os_str().as_encoded_bytes(), b"\0", content].concat();
        Ok(format!("{:032x}", xxh3_128(&bytes)))
    }
}

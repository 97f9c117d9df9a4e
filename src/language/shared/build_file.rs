//! The files that a build writes into its folder, such as a driver or a copy of the source.

use anyhow::{Context, Result};
use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct BuildFile {
    pub name: &'static str,
    pub text: Cow<'static, str>,
}

impl BuildFile {
    pub const fn new(name: &'static str, text: &'static str) -> BuildFile {
        BuildFile {
            name,
            text: Cow::Borrowed(text),
        }
    }

    pub fn generated(name: &'static str, text: String) -> BuildFile {
        BuildFile {
            name,
            text: Cow::Owned(text),
        }
    }
}

/// Embeds a file from the `driver` folder beside the calling module.
macro_rules! driver_file {
    ($name:literal) => {
        $crate::language::shared::build_file::BuildFile::new(
            $name,
            include_str!(concat!("driver/", $name)),
        )
    };
}
pub(crate) use driver_file;

/// Returns the files' texts, for a cache key.
pub fn texts_of(files: &[BuildFile]) -> Vec<&str> {
    files.iter().map(|file| file.text.as_ref()).collect()
}

pub fn write_files(folder: &Path, files: &[BuildFile]) -> Result<()> {
    for file in files {
        let path = folder.join(file.name);
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::write(path, file.text.as_bytes()))
            .with_context(|| format!("cannot write in {}", folder.display()))?;
    }
    Ok(())
}

/// Returns the path of the binary in a build's folder.
pub fn binary_in(folder: &Path) -> PathBuf {
    folder.join(format!("solution{}", std::env::consts::EXE_SUFFIX))
}

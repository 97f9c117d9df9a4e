//! A YAML file of a Kattis package, with errors that name the file and the key.

use crate::problem::settings::FILE_NAME;
use crate::text::encoding;
use anyhow::{Context, Error, Result, anyhow, bail};
use std::path::{Path, PathBuf};
use yaml_rust2::{Yaml, YamlLoader};

pub struct YamlFile {
    pub path: PathBuf,
    root: Yaml,
}

impl YamlFile {
    /// Reads a file. A missing file has no keys.
    pub fn read(path: PathBuf) -> Result<YamlFile> {
        let mut root = Yaml::Null;
        if path.exists() {
            let documents = YamlLoader::load_from_str(&encoding::read_text(&path)?)
                .with_context(|| format!("{} is not valid YAML", path.display()))?;
            root = documents.into_iter().next().unwrap_or(root);
        }
        Ok(YamlFile { path, root })
    }

    /// Looks up a key such as `limits.memory`.
    pub fn get(&self, key: &str) -> Option<&Yaml> {
        let mut value = &self.root;
        for part in key.split('.') {
            value = &value[part];
        }
        match value {
            Yaml::BadValue | Yaml::Null => None,
            _ => Some(value),
        }
    }

    /// Reads a list of scalars, or a string of words.
    pub fn words(&self, key: &str) -> Result<Option<Vec<String>>> {
        let mut words = Vec::new();
        match self.get(key) {
            None => return Ok(None),
            Some(Yaml::Array(items)) => {
                for item in items {
                    words.push(self.text_of(item, key)?);
                }
            }
            Some(scalar) => words.extend(
                self.text_of(scalar, key)?
                    .split_whitespace()
                    .map(str::to_owned),
            ),
        }
        Ok(Some(words))
    }

    pub fn has_word(&self, key: &str, word: &str) -> Result<bool> {
        Ok(self
            .words(key)?
            .unwrap_or_default()
            .iter()
            .any(|other| other == word))
    }

    /// Reads a number and the `unit` that the format gives it, as a time or a size.
    pub fn amount<T: std::str::FromStr>(&self, key: &str, unit: &str) -> Result<Option<T>> {
        let Some(value) = self.get(key) else {
            return Ok(None);
        };
        match (self.text_of(value, key)? + unit).parse() {
            Ok(amount) => Ok(Some(amount)),
            Err(_) => bail!(
                "{}: `{key}` should be a number above zero",
                self.path.display()
            ),
        }
    }

    fn text_of(&self, scalar: &Yaml, key: &str) -> Result<String> {
        match scalar {
            Yaml::String(text) | Yaml::Real(text) => Ok(text.clone()),
            Yaml::Integer(number) => Ok(number.to_string()),
            Yaml::Boolean(truth) => Ok(truth.to_string()),
            _ => bail!(
                "{}: `{key}` should be plain words or numbers",
                self.path.display()
            ),
        }
    }
}

/// Returns the error for an unsupported rule, found at `path`.
pub fn refusal(path: &Path, what: &str) -> Error {
    anyhow!(
        "{}: the package uses {what}, which is not supported; \
         to judge by rules of your own, put a {FILE_NAME} in its data folder",
        path.display()
    )
}

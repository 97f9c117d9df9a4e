//! Writes the `Cargo.toml` of the empty package whose dependencies are the user's crates.

use serde_json::Value;
use std::collections::BTreeMap;
use std::path::PathBuf;

pub const PACKAGE_NAME: &str = "prejudge_crates";

#[derive(Default)]
pub struct Dependencies {
    /// Each dependency by name, as written in `Cargo.toml`.
    pub table: BTreeMap<String, Value>,
    /// Those that are only for some platforms, by their `cfg(...)` or triple.
    pub by_platform: BTreeMap<String, BTreeMap<String, Value>>,
    /// The `[patch]` tables of the user's workspace, by registry.
    pub patches: BTreeMap<String, BTreeMap<String, Value>>,
    /// The `Cargo.lock` of the user's package.
    pub lock_file: Option<PathBuf>,
    /// Empty unless the source is a target of a package.
    pub edition: String,
}

impl Dependencies {
    /// Writes the manifest. Its empty `[workspace]` keeps Cargo from looking for one in parent
    /// folders.
    pub fn to_manifest(&self) -> String {
        let mut text = format!(
            "[package]\nname = \"{PACKAGE_NAME}\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\n\
             [lib]\npath = \"lib.rs\"\n\n[workspace]\n\n[dependencies]\n"
        );
        text += &pairs(&self.table);
        for (platform, table) in &self.by_platform {
            let platform = Value::from(platform.as_str());
            text += &format!("\n[target.{platform}.dependencies]\n{}", pairs(table));
        }
        for (registry, table) in &self.patches {
            let registry = Value::from(registry.as_str());
            text += &format!("\n[patch.{registry}]\n{}", pairs(table));
        }
        text
    }
}

fn pairs(table: &BTreeMap<String, Value>) -> String {
    String::from_iter(table.iter().map(|(name, value)| pair(name, value) + "\n"))
}

fn pair(key: &str, value: &Value) -> String {
    format!("{} = {}", Value::from(key), to_toml(value))
}

/// Formats a value as TOML, which differs from JSON only in its tables.
fn to_toml(value: &Value) -> String {
    let Value::Object(fields) = value else {
        return value.to_string();
    };
    let set = fields.iter().filter(|(_, value)| !value.is_null());
    let pairs = Vec::from_iter(set.map(|(key, value)| pair(key, value)));
    format!("{{ {} }}", pairs.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;
    use serde_json::json;

    #[test]
    fn a_name_or_a_value_cannot_add_to_the_manifest() {
        let table = json!({"a\"\n[b]": "1\"", "c": {"features": ["x"], "path": "d\\e"}});
        let dependencies = Dependencies {
            table: serde_json::from_value(table.clone()).unwrap(),
            ..Dependencies::default()
        };
        let manifest: Value = toml::from_str(&dependencies.to_manifest()).unwrap();
        assert_eq!(manifest["dependencies"], table);
    }
}

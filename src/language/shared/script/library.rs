//! The libraries that LeetCode imports for a solution, beyond its language's own.

use crate::function::Site;
use crate::function::outline::ScriptFacts;
use crate::language::BuildRequest;
use crate::text::mentions;
use anyhow::{Result, bail};
use serde::Serialize;

#[derive(Serialize)]
pub struct Library {
    pub package: &'static str,
    /// Names that a solution may use without importing them.
    pub names: &'static [&'static str],
    /// Whether the single name is bound to the whole package rather than to an item in it.
    pub is_default_export: bool,
    /// Returns the install command, to which the package's name is appended.
    #[serde(skip)]
    pub install: fn(&ScriptFacts) -> String,
}

impl Library {
    fn is_mentioned_in(&self, text: &str) -> bool {
        text.contains(self.package) || self.names.iter().any(|name| mentions(text, name))
    }
}

/// Returns the packages worth looking for. The lookup is slow, and most sources need none.
pub fn packages_mentioned(libraries: &[Library], text: &str) -> Vec<&'static str> {
    let mentioned = libraries.iter().filter(|it| it.is_mentioned_in(text));
    mentioned.map(|library| library.package).collect()
}

/// Returns the libraries for the driver to import. Fails if the source needs one that is not
/// installed, since the resulting crash would not be the solution's bug.
pub fn to_supply<'a>(libraries: &'a [Library], request: &BuildRequest) -> Result<Vec<&'a Library>> {
    let mut supplied = Vec::new();
    if request.site() != Some(Site::LeetCode) {
        return Ok(supplied);
    }
    let facts = &request.outline.script;
    for library in libraries {
        let package = library.package.to_owned();
        let mut free_names = facts.free_names.iter();
        let is_needed = free_names.any(|name| library.names.contains(&name.as_str()))
            || facts.imported_packages.contains(&package);
        if facts.installed_packages.contains(&package) {
            supplied.push(library);
        } else if is_needed {
            bail!(
                "{} uses {package}, which LeetCode supplies; install it here with: {} {package}",
                request.source.path.display(),
                (library.install)(facts)
            );
        }
    }
    Ok(supplied)
}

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
    /// A solution may use these without importing them.
    pub names: &'static [&'static str],
    /// The one name stands for the whole package, and not for something in it.
    pub is_default_export: bool,
    /// This returns the command that installs a package, which the package's name is to follow.
    #[serde(skip)]
    pub install: fn(&ScriptFacts) -> String,
}

impl Library {
    fn is_mentioned_in(&self, text: &str) -> bool {
        text.contains(self.package) || self.names.iter().any(|name| mentions(text, name))
    }
}

/// Lists the packages that are worth looking for. Looking takes time, and most sources need none.
pub fn packages_mentioned(libraries: &[Library], text: &str) -> Vec<&'static str> {
    let mentioned = libraries.iter().filter(|it| it.is_mentioned_in(text));
    mentioned.map(|library| library.package).collect()
}

/// Returns the libraries that the driver is to import. It is an error if one that the source needs
/// is not installed, since the crash that would follow is no fault of the solution.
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

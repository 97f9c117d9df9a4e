//! Lets the copy of a Rust source find the files beside the original.
//!
//! rustc looks for `mod twice;` and `include!("table.rs")` next to the file that it compiles, which
//! is the copy. If it reads the source from standard input, it finds modules in the current folder
//! instead. Includes have no such rule, so their paths are made absolute.

use super::outline;
use crate::text::regex;
use std::path::Path;

/// Returns whether the source has a module whose code is in another file.
pub fn has_module_files(text: &str) -> bool {
    text.contains("mod ") && regex!(r"\bmod\s+\w+\s*;").is_match(&outline::code_of(text))
}

/// Prefixes `folder` to each relative path in `include!`, `include_str!` or `include_bytes!`.
pub fn with_absolute_includes(text: &str, folder: &Path) -> String {
    let mut text = text.to_owned();
    if !text.contains("include") {
        return text;
    }
    let code = outline::code_of(&text);
    let prefix = format!("{:?}", folder.join(""));
    let macros: Vec<_> = regex!(r"\binclude(_str|_bytes)?\s*!\s*\(")
        .find_iter(&code)
        .collect();
    for found in macros.into_iter().rev() {
        if let Some(path) = text[found.end()..].trim_start().strip_prefix('"')
            && Path::new(path).is_relative()
        {
            text.insert_str(text.len() - path.len(), prefix.trim_matches('"'));
        }
    }
    text
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn only_real_includes_of_relative_paths_are_changed() {
        let text =
            r##"include!("a"); include_str!("/b"); /* /* */ include!("c") */ r#"include!("d")"#"##;
        let changed = with_absolute_includes(text, Path::new("/my \"x"));
        assert_eq!(changed, text.replace(r#"("a")"#, r#"("/my \"x/a")"#));
    }
}

//! Fills the `{name}` placeholders in the tables that generate source code.

use crate::text::regex;

/// Replaces each `{key}` that `values` has. Other braces stay, and values are not searched again.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let filled = regex!(r"\{(\w+)\}").replace_all(template, |found: &regex_lite::Captures| {
        match values.iter().find(|(key, _)| *key == &found[1]) {
            Some((_, value)) => (*value).to_owned(),
            None => found[0].to_owned(),
        }
    });
    filled.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn only_known_placeholders_are_filled_and_only_once() {
        let values = [("a", "{b}"), ("b", "$1")];
        assert_eq!(fill("{a} {{b}} {c} {}", &values), "{b} {$1} {c} {}");
    }
}

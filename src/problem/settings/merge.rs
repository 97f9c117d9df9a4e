//! Adds imported settings to a `problem.toml` that is already there.

use anyhow::Result;
use toml_edit::{DocumentMut, Item};

/// Keys that only make sense with the `[input]` table that they came with.
const DECLARATION_KEYS: [&str; 5] = ["input", "text", "where", "unread", "guessed"];

/// Keys whose lists gain the imported items.
const CONSTRAINT_LISTS: [&str; 3] = ["where", "unread", "guessed"];

const TOLERANCE_KEYS: [&str; 3] = ["tolerance", "abs-tolerance", "rel-tolerance"];

pub struct Merged {
    pub text: String,
    pub added_keys: Vec<String>,
}

/// Adds the keys that `own` lacks, and keeps its keys, order and comments.
pub fn merge(own: &str, imported: &str) -> Result<Merged> {
    let mut document: DocumentMut = own.parse()?;
    let mut new: DocumentMut = imported.parse()?;
    if document.is_empty() {
        let line_end = if own.is_empty() || own.ends_with('\n') {
            ""
        } else {
            "\n"
        };
        return Ok(Merged {
            text: format!("{own}{line_end}{imported}"),
            added_keys: new.iter().map(|(key, _)| key.to_owned()).collect(),
        });
    }
    if document.contains_key("input") {
        new.retain(|key, _| !DECLARATION_KEYS.contains(&key));
    }
    if TOLERANCE_KEYS.iter().any(|key| document.contains_key(key)) {
        new.retain(|key, _| !TOLERANCE_KEYS.contains(&key));
    }
    let mut added_keys = Vec::new();
    for (name, item) in new.iter() {
        let is_added = match (document.get_mut(name), new.key(name)) {
            (Some(own), _) => CONSTRAINT_LISTS.contains(&name) && add_items(own, item),
            (None, Some(key)) => {
                let mut item = item.clone();
                if let Some(table) = item.as_table_mut() {
                    table.set_position(Some(isize::MAX));
                }
                document.insert_formatted(key, item).is_none()
            }
            (None, None) => false,
        };
        if is_added {
            added_keys.push(name.to_owned());
        }
    }
    let text = document.to_string();
    Ok(Merged { text, added_keys })
}

/// Adds to a list the strings that it lacks, since a constraint must not be lost. Returns whether
/// there were any.
fn add_items(own: &mut Item, new: &Item) -> bool {
    let (Some(own), Some(new)) = (own.as_array_mut(), new.as_array()) else {
        return false;
    };
    let count = own.len();
    for item in new {
        if !own.iter().any(|known| known.as_str() == item.as_str()) {
            own.push_formatted(item.clone());
        }
    }
    own.len() > count
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    const IMPORTED: &str = "time-limit = \"1s\"\ntolerance = 1e-6\nwhere = [\"n < 5\"]\n\n[input]\nn = \"1..=9\"  # why\n";

    #[test]
    fn only_what_is_lacking_is_added() {
        let own = "# mine\ntime-limit = '3s' # slow\nabs-tolerance = 0.5\n\n[cpp]\nflags = []\n";
        let merged = merge(own, IMPORTED).unwrap();
        assert_eq!(
            merged.text,
            "# mine\ntime-limit = '3s' # slow\nabs-tolerance = 0.5\nwhere = [\"n < 5\"]\n\n\
             [cpp]\nflags = []\n\n[input]\nn = \"1..=9\"  # why\n"
        );
        assert_eq!(merged.added_keys, ["where", "input"]);
        assert!(merge(&merged.text, IMPORTED).unwrap().added_keys.is_empty());
    }

    #[test]
    fn an_own_declaration_gets_no_conditions_and_an_opening_comment_stays_first() {
        let merged = merge("[input]\nk = '1'\n", IMPORTED).unwrap();
        assert_eq!(merged.added_keys, ["time-limit", "tolerance"]);
        assert!(
            merge("# A. Sum", IMPORTED)
                .unwrap()
                .text
                .starts_with("# A. Sum\ntime")
        );
    }
}

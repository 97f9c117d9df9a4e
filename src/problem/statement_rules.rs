//! Takes the rules for answers from a statement that lies beside cases with no `problem.toml`.

use super::archive;
use crate::import::document::Document;
use crate::import::statement;
use crate::text::{TomlWriter, encoding};
use std::path::{Path, PathBuf};

pub struct StatementRules {
    statement: PathBuf,
    /// The rules, as lines of `problem.toml`.
    pub settings: String,
}

impl StatementRules {
    /// Reads the first statement that has examples. Returns `None` if it sets no rule.
    pub fn beside(cases_folder: &Path) -> Option<StatementRules> {
        for path in archive::statements_of(cases_folder) {
            if let Ok(text) = encoding::read_text(&path)
                && let document = Document::parse(&text)
                && let Ok(examples) = statement::examples(&document)
            {
                let rules = statement::rules_of(&document, &examples);
                if rules.is_empty() {
                    return None;
                }
                let mut writer = TomlWriter::default();
                for (key, value) in rules.iter().map(|rule| rule.setting()) {
                    writer.set(key, value);
                }
                return Some(StatementRules {
                    statement: path,
                    settings: writer.finish(),
                });
            }
        }
        None
    }

    pub fn to_note(&self) -> String {
        let settings = Vec::from_iter(self.settings.trim().lines()).join("`, `");
        format!("note: took `{settings}` from {}", self.statement.display())
    }
}

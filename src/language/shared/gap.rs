//! Recognises a failure that is due to the toolchain here, rather than to the source.
//!
//! A judge may have a newer compiler, another one, or more libraries. Such a failure is no verdict.

use crate::function::Site;
use crate::language::BuildRequest;
use anyhow::{Result, bail};
use regex_lite::Regex;

/// Something that a judge may have and this machine lacks.
pub struct Gap {
    /// Regex for the compiler's or the runtime's message.
    pattern: &'static str,
    /// What is missing, and how to get it. `$name` stands for a group of the pattern.
    remedy: &'static str,
    /// The only site that is known to have it, if others do not.
    site: Option<Site>,
}

impl Gap {
    pub const fn new(pattern: &'static str, remedy: &'static str) -> Gap {
        Gap {
            pattern,
            remedy,
            site: None,
        }
    }

    pub const fn on_leetcode(pattern: &'static str, remedy: &'static str) -> Gap {
        Gap {
            site: Some(Site::LeetCode),
            ..Gap::new(pattern, remedy)
        }
    }
}

/// Returns the remedy of the first gap that explains some messages.
pub fn find(gaps: &[Gap], messages: &str, site: Option<Site>) -> Option<String> {
    for gap in gaps {
        let pattern = Regex::new(gap.pattern).expect("the patterns are constants");
        if let Some(found) = pattern.captures(messages)
            && gap.site.is_none_or(|only| Some(only) == site)
        {
            let mut remedy = String::new();
            found.expand(gap.remedy, &mut remedy);
            return Some(remedy);
        }
    }
    None
}

/// Fails with the remedy and the messages, if a gap was found.
pub fn ensure_none(remedy: Option<String>, messages: &str, request: &BuildRequest) -> Result<()> {
    match remedy {
        Some(remedy) => bail!(
            "{} needs more than this machine has: {remedy}\n{}",
            request.source.path.display(),
            messages.trim_end()
        ),
        None => Ok(()),
    }
}

//! Parses command lines for `cmd`, the Windows shell.
//!
//! Its messages are localised, and its exit code for a missing program is a plain 1. Only the line
//! itself can tell that apart from a program's own failure.

use crate::text::{is_among, regex};

const BUILT_IN: &str = "assoc break call cd chdir cls color copy date del dir echo else endlocal erase \
                        exit for ftype goto if md mkdir mklink move path pause popd prompt pushd rd \
                        rem ren rename rmdir set setlocal shift start time title type ver verify vol";

/// Built-in commands that may change where programs are searched for.
const SEARCH_PATH_COMMANDS: [&str; 6] = ["cd", "chdir", "pushd", "path", "set", "call"];

/// Splits a line into words. Only double quotes group; backslashes and apostrophes are literal.
pub fn split_words(line: &str) -> Option<Vec<String>> {
    if line.matches('"').count() % 2 == 1 {
        return None;
    }
    let words = regex!(r#"("[^"]*"|[^\s"])+"#).find_iter(line);
    Some(words.map(|word| word.as_str().replace('"', "")).collect())
}

/// Returns the reason that a line cannot run, if there is an obvious one.
pub fn error_in(line: &str, is_program: impl Fn(&str) -> bool) -> Option<String> {
    if line.trim_end().ends_with('|') {
        return Some("the line ends with `|`".to_owned());
    }
    let without_redirections =
        regex!(r#"\d?[<>]+(&\d|\s*("[^"]*"|[^\s|&]+))"#).replace_all(line, " ");
    for command in regex!(r#"("[^"]*"|\^.|[^|&"])+"#).find_iter(&without_redirections) {
        let words = split_words(command.as_str().trim_start_matches(['(', '@', ' ']))?;
        let Some(name) = words.first() else {
            continue;
        };
        let keyword = regex!(r"^[A-Za-z]*").find(name)?.as_str().to_lowercase();
        if SEARCH_PATH_COMMANDS.contains(&keyword.as_str()) || name.contains(['%', '^', ')']) {
            return None;
        }
        let is_built_in =
            is_among(BUILT_IN, &keyword) && !name[keyword.len()..].starts_with(['-', '_']);
        if !is_built_in && !is_program(name) {
            return Some(format!("`{name}` was not found"));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn words_keep_their_backslashes_and_apostrophes() {
        let words = split_words(r#""C:\my tools\a.exe" it's x="1 2""#).unwrap();
        assert_eq!(words, [r"C:\my tools\a.exe", "it's", "x=1 2"]);
        assert_eq!(split_words(r#"a "b"#), None);
    }

    #[test]
    fn a_missing_program_is_found_in_any_part_of_the_line() {
        let error = |line| error_in(line, |name| name == "my app");
        for line in [
            r#""my app" "a|b" 2>&1 | gone"#,
            "< in.txt gone",
            "echo. && gone x",
        ] {
            assert_eq!(
                error(line).as_deref(),
                Some("`gone` was not found"),
                "{line}"
            );
        }
        for line in [
            r#"type a > "b c" & "my app""#,
            "cd sub && here",
            "%TOOL% x",
            "exit 1",
        ] {
            assert_eq!(error(line), None, "{line}");
        }
    }
}

//! Finds the functions of a C or C++ source, after preprocessing.
//!
//! That text is what the compiler sees: a `main` under `#ifdef LOCAL` is gone, and macros are
//! expanded.

use super::{Gcc, LIBRARY_HEADER, search_paths};
use crate::function::outline::SOLUTION_CLASS;
use crate::function::{Outline, Site};
use crate::language::BuildError;
use crate::language::shared::build_file::{BuildFile, write_files};
use crate::language::shared::scan;
use crate::text::{mentions, regex};
use crate::value::Signature;
use std::collections::HashSet;
use std::fs;

const CODE_FILE: &str = "own-code.txt";
const RULES_FILE: &str = "rules.d";

/// Line marker flags for the start of a file, and for a system header.
const ENTERS_FILE: &str = "1";
const IS_SYSTEM_HEADER: &str = "3";

impl Gcc<'_> {
    /// Returns the user's own code, preprocessed and with its strings blanked out.
    pub fn own_code(&self) -> Result<String, BuildError> {
        // Most programs have no candidate function, and can skip the preprocessor.
        let code = scan::c_like_code(&self.request.source.text);
        let has_candidate =
            mentions(&code, Signature::SOLUTION_NAME) || mentions(&code, SOLUTION_CLASS);
        if !has_candidate && regex!(r"\bmain\s*\(").is_match(&code) {
            return Ok(code);
        }
        let inputs = [CODE_FILE, &search_paths()];
        let build = self.request.cached(&self.command, &inputs, |folder| {
            // Only the user's own code is needed, so the library is left empty.
            write_files(
                folder,
                &[self.copy(), BuildFile::new(LIBRARY_HEADER.name, "")],
            )?;

            // With several sources, such as linked ones among the flags, the rules are the last
            // one's.
            let command = self
                .command_in(folder)?
                .args(["-w", "-E", "-MD", "-MF"])
                .arg(folder.join(RULES_FILE))
                .arg(self.copy_in(folder));
            let mut outcome = self.request.run_step(&command)?;
            let preprocessed = std::mem::take(&mut outcome.stdout);
            self.request
                .expect_success(outcome, &command, &self.alias)?;
            let own_lines = without_system_headers(&String::from_utf8_lossy(&preprocessed));
            fs::write(folder.join(CODE_FILE), scan::c_like_code(&own_lines))?;
            Ok(self.files_read(&fs::read_to_string(folder.join(RULES_FILE))?, folder)?)
        })?;
        Ok(fs::read_to_string(build.folder.path.join(CODE_FILE))?)
    }

    /// Finds the free functions, `main`, and any read of stdin through the C library.
    pub fn outline(code: &str) -> Outline {
        let mut functions = Vec::new();
        for definition in scan::functions(code, 0..code.len()) {
            let mut function = definition.to_function(code, None);
            function.is_candidate = function.site() == Site::Programmers;
            functions.push(function);
        }
        let mut classes = scan::defined_classes(code);
        classes.extend(type_aliases(code));
        // If there is a candidate, only a free `main` counts, and not a method of that name.
        let has_candidate = functions.iter().any(|function| function.is_candidate)
            || classes.iter().any(|name| name == SOLUTION_CLASS);
        let has_main = if has_candidate {
            functions.iter().any(|function| function.name() == "main")
        } else {
            regex!(r"\bmain\s*\(").is_match(code)
        };
        let reading = regex!(r"\b(scanf|getchar\w*|gets|(__)?stdinp?)\b|\bread\(\s*0");
        Outline {
            functions,
            classes,
            has_main,
            reads_stdin: reading.is_match(code),
            ..Outline::default()
        }
    }
}

/// Lists the global names that `using` and `typedef` give to types.
fn type_aliases(code: &str) -> Vec<String> {
    let alias = regex!(
        r"(?x) \busing \s+ (?<using>\w+) \s* =
        | \btypedef \b (?<meaning>[^;]*?) \b (?<typedef>\w+) \s* ;"
    );
    let mut names = Vec::new();
    for found in alias.captures_iter(&scan::outermost(code)) {
        // `typedef struct ListNode ListNode;` defines nothing, and still needs the site's.
        let meaning = found.name("meaning").map_or("", |it| it.as_str());
        if let Some(name) = found.name("using").or(found.name("typedef"))
            && !mentions(meaning, name.as_str())
        {
            names.push(name.as_str().to_owned());
        }
    }
    names
}

/// Drops system headers, using line markers such as `# 1 "/usr/include/stdio.h" 1 3`. A system
/// macro in the user's file has the system flag too, so only the marker that enters a file counts.
fn without_system_headers(preprocessed: &str) -> String {
    let mut system_headers = HashSet::new();
    let mut is_in_own_file = true;
    let mut own_lines = String::new();
    for line in preprocessed.lines() {
        if !line.starts_with('#') {
            if is_in_own_file {
                own_lines.extend([line, "\n"]);
            }
        } else if line.starts_with("# ")
            && let Some((_, quoted)) = line.split_once('"')
            && let Some((file, flags)) = quoted.rsplit_once('"')
        {
            if flags.contains(ENTERS_FILE) && flags.contains(IS_SYSTEM_HEADER) {
                system_headers.insert(file);
            }
            is_in_own_file = !system_headers.contains(file);
        }
    }
    own_lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_system_macro_in_the_users_file_is_kept() {
        let text =
            "# 1 \"io.h\" 1 3\nlibrary\n# 2 \"a.c\" 2\nf(\n#pragma x\n# 2 \"a.c\" 3\nstdin\n";
        assert_eq!(without_system_headers(text), "f(\nstdin\n");
    }
}

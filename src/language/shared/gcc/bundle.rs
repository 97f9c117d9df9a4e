//! Puts the user's own headers into a C or C++ source, in place of their `#include` lines.
//!
//! No macro is expanded and no condition is evaluated, so the file reads as the user wrote it. A
//! guarded header goes in once, unless its first copy stands under a condition that a later use is
//! not under.

use crate::language::shared::scan;
use crate::language::{BuildRequest, Bundle, Toolchain, for_path};
use crate::text::encoding::read_text;
use crate::text::regex;
use anyhow::{Result, bail, ensure};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// GCC gives up at this depth too.
const DEEPEST_INCLUDE: usize = 200;

/// A judge has none of these flags of the user's. Each takes a value, in its own word or the next.
const LOCAL_FLAGS: [&str; 5] = ["-iquote", "-I", "-isystem", "-include", "-D"];

pub fn bundle(request: &BuildRequest) -> Result<Option<Bundle>> {
    let mut flags = Flags::of(request)?;
    flags.quoted_folders.insert(0, request.source_folder()?);
    let files_read = request.files_read.to_vec();
    let mut bundler = Bundler {
        flags: &flags,
        files_read: files_read.iter().flat_map(|it| it.canonicalize()).collect(),
        scope: Vec::new(),
        branch_count: 0,
        headers: HashMap::new(),
        text: String::new(),
    };
    bundler.add(&request.source.text, &request.source_folder()?, 0)?;
    if bundler.headers.is_empty() {
        return Ok(None);
    }
    Ok(Some(Bundle {
        text: bundler.text,
        toolchain: Toolchain {
            flags: flags.on_judge.clone(),
            ..request.toolchain.clone()
        },
        needs: Vec::new(),
    }))
}

/// What the user's flags say about other files.
#[derive(Default)]
struct Flags {
    /// Only an include in quotes looks in these.
    quoted_folders: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    on_judge: Vec<String>,
}

impl Flags {
    fn of(request: &BuildRequest) -> Result<Flags> {
        let mut flags = Flags::default();
        let mut words = request.toolchain.flags.iter();
        while let Some(word) = words.next() {
            let Some(name) = LOCAL_FLAGS.into_iter().find(|name| word.starts_with(name)) else {
                if !word.starts_with('-') && for_path(Path::new(word)).is_some() {
                    bail!(
                        "{} is linked with {word}, which cannot go into one file; \
                         include it as a header instead",
                        request.source.path.display()
                    );
                }
                flags.on_judge.push(word.clone());
                continue;
            };
            let value = match &word[name.len()..] {
                "" => words.next().map_or("", String::as_str),
                value => value,
            };
            match name {
                "-iquote" => flags.quoted_folders.push(request.folder.join(value)),
                "-I" | "-isystem" => flags.folders.push(request.folder.join(value)),
                _ => {}
            }
        }
        if let Some(list) = std::env::var_os("CPATH") {
            flags.folders.extend(std::env::split_paths(&list));
        }
        Ok(flags)
    }
}

struct Bundler<'a> {
    flags: &'a Flags,
    /// A header that the build did not read is behind a condition that does not hold, and stays out.
    files_read: HashSet<PathBuf>,
    /// This has a number for each branch of an `#if` that the current line is in. A header's own guard
    /// has none.
    scope: Vec<Option<usize>>,
    branch_count: usize,
    headers: HashMap<PathBuf, Header>,
    text: String,
}

/// A header that has gone in at least once.
struct Header {
    number: usize,
    /// This has the branches that each of its copies is in.
    copies: Vec<Vec<usize>>,
}

impl Bundler<'_> {
    /// Adds the text of a file that is in `folder`.
    fn add(&mut self, text: &str, folder: &Path, depth: usize) -> Result<()> {
        ensure!(
            depth < DEEPEST_INCLUDE,
            "the headers include each other without end"
        );
        let code = scan::code_of_braces_language(text);
        // The condition of a header's own guard holds wherever the header is first included.
        let mut is_guard_ahead = depth > 0 && has_guard(&code);
        for (line, code) in text.lines().zip(code.lines()) {
            let directive = regex!(r"^\s*#\s*(?<name>\w+)\s*(?<word>\w*)").captures(code);
            match directive.as_ref().map(|it| (&it["name"], &it["word"])) {
                Some(("pragma", "once")) => continue,
                Some(("include", _)) => {
                    if let Some(header) = self.own_header(line, folder) {
                        self.add_header(&header, depth)?;
                        self.keep_start_of_comment(line);
                        continue;
                    }
                }
                Some(("if" | "ifndef", _)) if is_guard_ahead => {
                    is_guard_ahead = false;
                    self.scope.push(None);
                }
                Some(("if" | "ifdef" | "ifndef", _)) => self.enter_branch(),
                Some(("else" | "elif" | "elifdef" | "elifndef", _)) => {
                    self.scope.pop();
                    self.enter_branch();
                }
                Some(("endif", _)) => {
                    self.scope.pop();
                }
                _ => {}
            }
            self.text.extend([line, "\n"]);
        }
        Ok(())
    }

    /// A comment that starts behind an `#include` may go on in the next lines.
    fn keep_start_of_comment(&mut self, line: &str) {
        if let Some(start) = line.rfind("/*")
            && !line[start..].contains("*/")
            && !line[..start].contains("//")
        {
            self.text.extend([&line[start..], "\n"]);
        }
    }

    fn enter_branch(&mut self) {
        self.branch_count += 1;
        self.scope.push(Some(self.branch_count));
    }

    /// Finds the file of an `#include` line as the compiler does, unless it is the system's.
    fn own_header(&self, line: &str, folder: &Path) -> Option<PathBuf> {
        let found = regex!(r#"include\s*(?<quote>["<])(?<name>[^">]+)"#).captures(line)?;
        let mut folders = Vec::new();
        if &found["quote"] == "\"" {
            folders.push(folder);
            folders.extend(self.flags.quoted_folders.iter().map(PathBuf::as_path));
        }
        folders.extend(self.flags.folders.iter().map(PathBuf::as_path));
        let mut paths = folders.iter().map(|folder| folder.join(&found["name"]));
        let header = paths.find(|path| path.is_file())?.canonicalize().ok()?;
        self.files_read.get(&header).cloned()
    }

    fn add_header(&mut self, header: &Path, depth: usize) -> Result<()> {
        let text = read_text(header)?;
        let code = scan::code_of_braces_language(&text);
        let has_pragma = regex!(r"(?m)^\s*#\s*pragma\s+once\b").is_match(&code);
        let scope = Vec::from_iter(self.scope.iter().copied().flatten());
        let unseen = Header {
            number: self.headers.len(),
            copies: Vec::new(),
        };
        let Header { number, copies } = self.headers.entry(header.to_owned()).or_insert(unseen);
        if (has_pragma || has_guard(&code)) && copies.iter().any(|copy| scope.starts_with(copy)) {
            return Ok(());
        }
        // The pragma means nothing within one file, so a header that may come twice gets a guard.
        let needs_guard = has_pragma && !(scope.is_empty() && copies.is_empty());
        let guard = format!("BUNDLED_HEADER_{number}");
        copies.push(scope);
        if needs_guard {
            self.text += &format!("#ifndef {guard}\n#define {guard}\n");
        }
        self.add(&text, &header.with_file_name(""), depth + 1)?;
        if needs_guard {
            self.text += "#endif\n";
        }
        Ok(())
    }
}

/// Says whether all of a header is within `#ifndef X`, `#define X` and the `#endif` of that.
fn has_guard(code: &str) -> bool {
    let opening = regex!(
        r"^\s*(#\s*pragma\s+once\s*)?#\s*(ifndef\s+|if\s*!\s*defined\W*)(?<tested>\w+)\W*#\s*define\s+(?<defined>\w+)"
    );
    if opening
        .captures(code)
        .is_none_or(|it| it["tested"] != it["defined"])
    {
        return false;
    }
    let mut depth = 0;
    for directive in regex!(r"(?m)^\s*#\s*(if|endif)").find_iter(code) {
        depth += if directive.as_str().ends_with("endif") {
            -1
        } else {
            1
        };
        if depth == 0 {
            return code[directive.end()..].trim().is_empty();
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guard_must_enclose_the_whole_header() {
        assert!(has_guard("#ifndef A\n#define A 1\n#if B\n#endif\n#endif\n"));
        assert!(has_guard("#if !defined(A)\n#define A\n#endif"));
        assert!(!has_guard("#ifndef A\n#define A 1\n#endif\nint a = A;\n"));
        assert!(!has_guard("#ifndef A\n#define B\n#endif\n"));
    }
}

//! Inlines the user's own headers into a C or C++ source, in place of their `#include` lines.
//!
//! No macro is expanded and no condition is evaluated, so the file reads as the user wrote it. A
//! guarded header is inlined once, unless its first copy is under a condition that does not cover a
//! later use.

use crate::language::shared::scan;
use crate::language::{BuildRequest, Bundle, for_path};
use crate::text::encoding::read_text;
use crate::text::regex;
use anyhow::{Result, bail, ensure};
use regex_lite::Captures;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// Maximum depth of nested includes, the same as GCC's.
const MAX_INCLUDE_DEPTH: usize = 200;

pub fn bundle(request: &BuildRequest) -> Result<Option<Bundle>> {
    let mut flags = IncludeFlags::of(request)?;
    flags.quoted_folders.insert(0, request.source_folder()?);
    let files_read = request.files_read.to_vec();
    let mut bundler = HeaderBundler {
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
        toolchain: request.toolchain.on_judge(),
        needs: Vec::new(),
    }))
}

/// The user's include folders.
struct IncludeFlags {
    /// Folders searched only by `#include "..."`.
    quoted_folders: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl IncludeFlags {
    fn of(request: &BuildRequest) -> Result<IncludeFlags> {
        let toolchain = &request.toolchain;
        let is_source =
            |word: &&String| !word.starts_with('-') && for_path(Path::new(word)).is_some();
        if let Some(linked) = toolchain.flags.iter().find(is_source) {
            bail!(
                "{} is linked with {linked}, which cannot go into one file; \
                 include it as a header instead",
                request.source.path.display()
            );
        }
        let folders_of = |flag| {
            let folders = toolchain.values_of(flag).into_iter();
            Vec::from_iter(folders.map(|folder| request.folder.join(folder)))
        };
        let mut flags = IncludeFlags {
            quoted_folders: folders_of("-iquote"),
            folders: [folders_of("-I"), folders_of("-isystem")].concat(),
        };
        let own_variable = match request.source.language.names().key {
            "c" => "C_INCLUDE_PATH",
            _ => "CPLUS_INCLUDE_PATH",
        };
        for list in ["CPATH", own_variable]
            .into_iter()
            .filter_map(std::env::var_os)
        {
            // These variables often name the standard library's folders too.
            let is_standard =
                |it: &Path| it.join("stdio.h").exists() || it.join("iostream").exists();
            let folders = std::env::split_paths(&list);
            flags.folders.extend(folders.filter(|it| !is_standard(it)));
        }
        Ok(flags)
    }
}

struct HeaderBundler<'a> {
    flags: &'a IncludeFlags,
    /// Files that the build read. Any other header is behind a false condition, and is left out.
    files_read: HashSet<PathBuf>,
    /// Id of each `#if` branch that encloses the current line. `None` for a header's own guard.
    scope: Vec<Option<usize>>,
    branch_count: usize,
    headers: HashMap<PathBuf, Header>,
    text: String,
}

/// A header that has been inlined at least once.
struct Header {
    number: usize,
    /// The enclosing branches of each copy.
    copies: Vec<Vec<usize>>,
}

impl HeaderBundler<'_> {
    /// Adds the text of a file that is in `folder`.
    fn add(&mut self, text: &str, folder: &Path, depth: usize) -> Result<()> {
        ensure!(
            depth < MAX_INCLUDE_DEPTH,
            "the headers include each other in a cycle"
        );
        let code = scan::c_like_code(text);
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
            let line = self.with_own_headers_present(line, folder);
            self.text.extend([&line, "\n"]);
        }
        Ok(())
    }

    /// Makes each `__has_include` of an inlined header true, since its file is not on the judge.
    fn with_own_headers_present(&self, line: &str, folder: &Path) -> String {
        let test = regex!(r#"__has_include\s*\(\s*["<][^">]+[">]\s*\)"#);
        let replaced = test.replace_all(line, |found: &Captures| {
            match self.own_header(&found[0], folder) {
                Some(_) => "1".to_owned(),
                None => found[0].to_owned(),
            }
        });
        replaced.into_owned()
    }

    /// Keeps a block comment that opens after an `#include` and continues on later lines.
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

    /// Resolves an `#include` line as the compiler does. Returns `None` for a system header.
    fn own_header(&self, line: &str, folder: &Path) -> Option<PathBuf> {
        let found = regex!(r#"include[\s(]*(?<quote>["<])(?<name>[^">]+)"#).captures(line)?;
        // A judge has the real one, where a Mac may have a copy.
        if &found["name"] == "bits/stdc++.h" {
            return None;
        }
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
        let code = scan::c_like_code(&text);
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
        // The pragma has no effect within one file, so a header that may repeat gets a guard.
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

/// Returns whether a whole header is enclosed by `#ifndef X`, `#define X` and their `#endif`.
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

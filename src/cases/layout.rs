//! Tells from a file's name which case it belongs to, and as what.
//!
//! Each judge and tool has its own *layout*: `1.in` with `1.out`, `in/1.txt` with `out/1.txt`,
//! `input1.txt` with `output1.txt`, and so on. The manual's page on cases lists them all.

use std::path::{Path, PathBuf};

const INPUT_FOLDERS: [&str; 2] = ["in", "input"];
const OUTPUT_FOLDERS: [&str; 2] = ["out", "output"];

/// What a file is to its case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Input,
    Expected,
    /// The file may hold whole cases as JSON.
    JsonBundle,
    /// The file is leetgo's list of cases.
    LeetgoBundle,
}

#[derive(Debug, PartialEq)]
pub struct CaseFile {
    pub case_name: String,
    pub role: Role,
}

/// Classifies a file under `root`, or returns `None` if it has nothing to do with cases.
pub fn classify(root: &Path, file: &Path) -> Option<CaseFile> {
    let mut folders = components(file.strip_prefix(root).ok()?);
    let file_name = folders.pop()?;
    let name = FileName::parse(&file_name);
    if name.extension == "md" {
        return None;
    }
    if let Some(role) = name.role_in_folder_case() {
        let case_name = if folders.is_empty() {
            "input".to_owned()
        } else {
            folders.join("/")
        };
        return Some(CaseFile { case_name, role });
    }

    let mut role = name.role(file);
    if !folders.is_empty()
        && let Some(role_of_folder) = role_of_folder(file)
    {
        // The `in` or `out` is no part of the case's name.
        folders.pop();
        if role.is_none() || role == Some(Role::JsonBundle) {
            role = Some(role_of_folder);
        }
    }
    folders.push(name.case_name());
    Some(CaseFile {
        case_name: folders.join("/"),
        role: role?,
    })
}

/// Splits a path into the names of its folders and its file.
pub fn components(path: &Path) -> Vec<String> {
    path.iter()
        .map(|part| part.to_string_lossy().into_owned())
        .collect()
}

/// Says where the answer to an input belongs, in that input's own layout.
pub fn expected_path(input: &Path) -> PathBuf {
    let file_name = input.file_name().unwrap_or_default().to_string_lossy();
    let name = FileName::parse(&file_name);
    let folder = input.parent().unwrap_or(Path::new(""));
    let is_in_input_folder = role_of_folder(input) == Some(Role::Input);

    let expected_name = if let Some(number) = name.number_after("input") {
        format!("output{number}.txt")
    } else if name.role_in_folder_case() == Some(Role::Input) {
        format!("expected.{}", name.extension)
    } else if is_in_input_folder && name.is_text_or_json() {
        file_name.to_string()
    } else if name.extension.is_empty() && input.is_file() {
        format!("{}.a", name.stem)
    } else {
        format!("{}.out", name.stem)
    };
    if is_in_input_folder {
        output_folder_beside(folder).join(expected_name)
    } else {
        folder.join(expected_name)
    }
}

fn output_folder_beside(input_folder: &Path) -> PathBuf {
    for name in OUTPUT_FOLDERS {
        let folder = input_folder.with_file_name(name);
        if folder.is_dir() {
            return folder;
        }
    }
    input_folder.with_file_name(if input_folder.ends_with("input") {
        "output"
    } else {
        "out"
    })
}

/// Says whether a file's case can be found only by looking from one folder further up.
pub fn is_named_by_its_folder(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_ascii_lowercase();
    role_of_folder(file).is_some() || stem == "input" || stem == "expected" || stem == "output"
}

/// Gives a file's role by the folder that it is in. `out/` counts only beside `in/`, since it is
/// also a common name for what a build makes.
fn role_of_folder(file: &Path) -> Option<Role> {
    let folder = file.parent()?;
    let name = folder.file_name()?.to_str()?.to_lowercase();
    if INPUT_FOLDERS.contains(&name.as_str()) {
        Some(Role::Input)
    } else if OUTPUT_FOLDERS.contains(&name.as_str())
        && INPUT_FOLDERS
            .iter()
            .any(|inputs| folder.with_file_name(inputs).is_dir())
    {
        Some(Role::Expected)
    } else {
        None
    }
}

struct FileName<'a> {
    stem: &'a str,
    /// This is in lower case, without its dot.
    extension: String,
}

impl<'a> FileName<'a> {
    fn parse(file_name: &'a str) -> FileName<'a> {
        let name = FileName::split(file_name);
        // Notepad saves `1.in` as `1.in.txt`.
        if name.extension == "txt" {
            let inner = FileName::split(name.stem);
            if matches!(inner.extension.as_str(), "in" | "out" | "ans") {
                return inner;
            }
        }
        name
    }

    fn split(file_name: &'a str) -> FileName<'a> {
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        FileName {
            stem,
            extension: extension.to_lowercase(),
        }
    }

    fn is_text_or_json(&self) -> bool {
        self.extension == "txt" || self.extension == "json"
    }

    /// Gives the role of a file such as `input.txt`, whose case is the whole folder.
    fn role_in_folder_case(&self) -> Option<Role> {
        if !self.is_text_or_json() {
            return None;
        }
        match self.stem.to_lowercase().as_str() {
            "input" => Some(Role::Input),
            "expected" | "output" => Some(Role::Expected),
            _ => None,
        }
    }

    fn role(&self, file: &Path) -> Option<Role> {
        match self.extension.as_str() {
            "in" | "input" => Some(Role::Input),
            "out" | "ans" | "expected" => Some(Role::Expected),
            "json" => Some(Role::JsonBundle),
            // Codeforces pairs `01` with `01.a`.
            "" if is_number(self.stem) || file.with_extension("a").is_file() => Some(Role::Input),
            "a" if is_number(self.stem) || file.with_extension("").is_file() => {
                Some(Role::Expected)
            }
            "txt" if self.stem.eq_ignore_ascii_case("testcases") => Some(Role::LeetgoBundle),
            _ if self.number_after("input").is_some() => Some(Role::Input),
            _ if self.number_after("output").is_some() => Some(Role::Expected),
            _ => None,
        }
    }

    fn case_name(&self) -> String {
        match self.number_after("input").or(self.number_after("output")) {
            Some(number) => format!("input{number}"),
            None => self.stem.to_owned(),
        }
    }

    /// Returns what follows `word` in a name such as `input1.txt` or `input_01.txt`.
    fn number_after(&self, word: &str) -> Option<&'a str> {
        let (start, rest) = self.stem.split_at_checked(word.len())?;
        let is_numbered =
            start.eq_ignore_ascii_case(word) && is_number(rest.trim_start_matches(['-', '_']));
        if is_numbered && self.extension == "txt" {
            Some(rest)
        } else {
            None
        }
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

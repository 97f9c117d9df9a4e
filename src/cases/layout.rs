//! The naming habits of case files: which case a file belongs to, and as what.

use std::path::{Path, PathBuf};

const INPUT_FOLDERS: [&str; 2] = ["in", "input"];
const OUTPUT_FOLDERS: [&str; 2] = ["out", "output"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Input,
    Expected,
    Json,
    Leetgo,
}

/// The name of the case that a file under `root` belongs to, and its role; `None` if unrelated.
pub fn classify(root: &Path, file: &Path) -> Option<(String, Role)> {
    let parts = file
        .strip_prefix(root)
        .ok()?
        .iter()
        .map(|part| part.to_string_lossy());
    let mut parts: Vec<String> = parts.map(String::from).collect();
    let file_name = parts.pop()?;
    let (stem, extension) = split(&file_name);
    let by_name = match (&*stem.to_lowercase(), &*extension) {
        ("input", "json" | "txt") => return Some((folder_case(&parts), Role::Input)),
        ("expected" | "output", "json" | "txt") => {
            return Some((folder_case(&parts), Role::Expected));
        }
        ("testcases", "txt") => Some(Role::Leetgo),
        (_, "in" | "input") => Some(Role::Input),
        (_, "out" | "ans" | "expected") => Some(Role::Expected),
        (_, "json") => Some(Role::Json),
        (_, "") if is_number(stem) => Some(Role::Input),
        (_, "a") if is_number(stem) || file.with_extension("").is_file() => Some(Role::Expected),
        (_, "") if file.with_extension("a").is_file() => Some(Role::Input),
        (_, "txt") if numbered(stem, "input").is_some() => Some(Role::Input),
        (_, "txt") if numbered(stem, "output").is_some() => Some(Role::Expected),
        (_, "md") => return None,
        _ => None,
    };
    let by_folder = side_of_folder(file).filter(|_| !parts.is_empty());
    if by_folder.is_some() {
        parts.pop();
    }
    let role = by_name
        .filter(|role| *role != Role::Json)
        .or(by_folder)
        .or(by_name)?;
    parts.push(
        match numbered(stem, "output")
            .or(numbered(stem, "input"))
            .filter(|_| extension == "txt")
        {
            Some(number) => format!("input{number}"),
            None => stem.to_owned(),
        },
    );
    Some((parts.join("/"), role))
}

/// Where the answer to an input belongs, in that input's own layout.
pub fn expected_path(input: &Path) -> PathBuf {
    let file_name = input.file_name().unwrap_or_default().to_string_lossy();
    let (stem, extension) = split(&file_name);
    let mut folder = input.parent().unwrap_or(Path::new("")).to_owned();
    let in_input_folder = side_of_folder(input) == Some(Role::Input);
    if in_input_folder {
        let existing = OUTPUT_FOLDERS
            .iter()
            .map(|name| folder.with_file_name(name))
            .find(|path| path.is_dir());
        folder = existing.unwrap_or_else(|| {
            folder.with_file_name(if folder.ends_with("input") {
                "output"
            } else {
                "out"
            })
        });
    }
    folder.join(match (numbered(stem, "input"), &*extension) {
        (Some(number), "txt") => format!("output{number}.txt"),
        (_, "json" | "txt") if stem.eq_ignore_ascii_case("input") => {
            format!("expected.{extension}")
        }
        (_, "txt" | "json") if in_input_folder => file_name.to_string(),
        (_, "") if input.is_file() => format!("{stem}.a"),
        _ => format!("{stem}.out"),
    })
}

/// Whether a file's partner is found from one folder up.
pub fn needs_its_folder(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_ascii_lowercase();
    side_of_folder(file).is_some()
        || ["input", "expected", "output"]
            .iter()
            .any(|name| stem == *name)
}

/// `out/` counts only beside `in/`, since it is also a common name for build products.
fn side_of_folder(file: &Path) -> Option<Role> {
    let folder = file.parent()?;
    let name = folder.file_name()?.to_str()?.to_lowercase();
    if INPUT_FOLDERS.contains(&&*name) {
        return Some(Role::Input);
    }
    let has_inputs = || {
        INPUT_FOLDERS
            .iter()
            .any(|inputs| folder.with_file_name(inputs).is_dir())
    };
    (OUTPUT_FOLDERS.contains(&&*name) && has_inputs()).then_some(Role::Expected)
}

/// The stem and the lower-case extension. The `.txt` that Notepad adds to `1.in` is dropped.
fn split(file_name: &str) -> (&str, String) {
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let inner = stem
        .rsplit_once('.')
        .map(|(stem, inner)| (stem, inner.to_lowercase()));
    let hidden = inner.filter(|(_, inner)| {
        extension.eq_ignore_ascii_case("txt") && ["in", "out", "ans"].contains(&&**inner)
    });
    hidden.unwrap_or((stem, extension.to_lowercase()))
}

fn folder_case(folders: &[String]) -> String {
    if folders.is_empty() {
        "input".to_owned()
    } else {
        folders.join("/")
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// What follows `prefix` in names such as `input1` and `input_01`.
fn numbered<'a>(stem: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = stem.split_at_checked(prefix.len())?;
    (start.eq_ignore_ascii_case(prefix) && is_number(rest.trim_start_matches(['-', '_'])))
        .then_some(rest)
}

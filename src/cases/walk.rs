//! Walks a folder and pairs its files into cases.

use super::bundle::{self, Bundle};
use super::layout::{self, Role};
use super::{Case, Content};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The cases in a folder, or the case that `path` names, in natural order.
pub fn find(path: &Path) -> Result<Vec<Case>> {
    if path.is_dir() {
        return Ok(cases_under(path, usize::MAX, |_| true));
    }
    let mut folders = path
        .ancestors()
        .skip(1)
        .filter(|folder| folder.join(".").is_dir());
    let nearest = folders.next().unwrap_or(Path::new(""));
    let root = folders
        .next()
        .filter(|_| layout::needs_its_folder(path))
        .unwrap_or(nearest);
    let relative = path.strip_prefix(root).unwrap_or(path);
    let name = match layout::classify(root, path).filter(|_| path.is_file()) {
        Some((name, _)) => name,
        None => relative
            .iter()
            .map(|part| part.to_string_lossy())
            .collect::<Vec<_>>()
            .join("/"),
    };
    let is_within = |inner: &str, outer: &str| Path::new(inner).starts_with(outer);
    let mut cases = cases_under(root, 2, |other| {
        is_within(&name, other) || is_within(other, &name)
    });
    cases.retain(|case| is_within(&case.name, &name));
    ensure!(
        !cases.is_empty() || path.exists(),
        "`{}` is neither a folder nor a case",
        path.display()
    );
    Ok(cases)
}

/// The files under `root` that belong to some case.
pub fn files(root: &Path) -> impl Iterator<Item = PathBuf> {
    let root = if root.as_os_str().is_empty() {
        Path::new(".")
    } else {
        root
    };
    walk(root, usize::MAX)
        .flatten()
        .map(DirEntry::into_path)
        .filter(|file| layout::classify(root, file).is_some())
}

/// Everything under `root` but hidden files and the folders that tools fill.
fn walk(root: &Path, depth: usize) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_junk = || match &*name {
            "__MACOSX" | "node_modules" | "invalid_input" => true,
            // Library Checker keeps the sources of its inputs here.
            "gen" => entry.path().with_file_name("info.toml").exists(),
            _ => entry.path().join("CACHEDIR.TAG").exists(),
        };
        entry.depth() == 0 || !(name.starts_with('.') || (entry.file_type().is_dir() && is_junk()))
    };
    let root = if root.as_os_str().is_empty() {
        Path::new(".")
    } else {
        root
    };
    let walk = WalkDir::new(root)
        .follow_links(true)
        .max_depth(depth)
        .into_iter();
    walk.filter_entry(is_wanted).filter(|entry| {
        entry
            .as_ref()
            .map_or(true, |entry| entry.file_type().is_file())
    })
}

fn cases_under(root: &Path, depth: usize, is_wanted: impl Fn(&str) -> bool) -> Vec<Case> {
    let root = root.strip_prefix(".").unwrap_or(root);
    let mut cases: Vec<Case> = Vec::new();
    let mut expected: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for entry in walk(root, depth) {
        let (path, unreadable) = match entry {
            Ok(entry) => (entry.into_path(), None),
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => (
                error.path().unwrap_or(root).to_owned(),
                Some(error.to_string()),
            ),
        };
        let path = path.strip_prefix(".").map(Path::to_owned).unwrap_or(path);
        let folder = || {
            path.is_dir()
                .then(|| (path.display().to_string(), Role::Input))
        };
        let Some((name, role)) = layout::classify(root, &path)
            .or_else(folder)
            .filter(|(name, _)| is_wanted(name))
        else {
            continue;
        };
        match (role, unreadable) {
            (Role::Expected, _) => expected.entry(name).or_default().push(path),
            (_, Some(cause)) => cases.push(Case::new(name, path, Content::Broken(cause))),
            (Role::Input, _) => cases.push(Case::new(name, path, Content::File)),
            (Role::Json, _) => cases.extend(unbundle(name, bundle::read_json(&path), path)),
            (Role::Leetgo, _) => cases.extend(unbundle(name, bundle::read_leetgo(&path), path)),
        }
    }

    cases.sort_by(|a, b| (&a.name, &a.path).cmp(&(&b.name, &b.path)));
    cases.dedup_by(|later, first| {
        let clash = later.name == first.name;
        if clash {
            let cause = format!(
                "{} and {} are both the case {}; rename one",
                first.path.display(),
                later.path.display(),
                first.name
            );
            first.content = Content::Broken(cause);
        }
        clash
    });
    for case in &mut cases {
        case.expected_files = expected.remove(&case.name).unwrap_or_default();
        case.expected_files.sort();
    }
    cases.extend(
        expected
            .into_iter()
            .filter_map(|(name, files)| orphan(name, files.into_iter().min()?)),
    );
    cases.sort_by_cached_key(|case| natural_key(&case.name));
    cases
}

impl Case {
    fn new(name: String, path: PathBuf, content: Content) -> Case {
        Case {
            name,
            path,
            content,
            expected_files: Vec::new(),
        }
    }
}

fn unbundle(name: String, bundle: Result<Bundle>, path: PathBuf) -> Vec<Case> {
    let broken = |error: anyhow::Error| Content::Broken(format!("{error:#}"));
    match bundle {
        Err(error) => vec![Case::new(name, path, broken(error))],
        Ok(Bundle::Unrelated) => Vec::new(),
        Ok(Bundle::Single(_)) => vec![Case::new(name, path, Content::Json)],
        Ok(Bundle::List(entries)) => (1..)
            .zip(entries)
            .map(|(number, entry)| {
                let content = entry.map_or_else(broken, |entry| Content::Inline(Box::new(entry)));
                Case::new(
                    format!("{name}/{number}"),
                    path.with_extension("").join(number.to_string()),
                    content,
                )
            })
            .collect(),
    }
}

fn orphan(name: String, file: PathBuf) -> Option<Case> {
    let is_compiled_program =
        file.ends_with("a.out") && std::fs::read(&file).is_ok_and(|bytes| bytes.contains(&0));
    let cause = format!(
        "{} has no input file; is its name misspelt?",
        file.display()
    );
    (!is_compiled_program).then(|| Case::new(name, file, Content::Broken(cause)))
}

/// Bytes that sort 2 before 10: each number is led by its length.
fn natural_key(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(name.len() + 4);
    for run in name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
    {
        match run {
            b"/" => key.push(0),
            [b'0'..=b'9', ..] => {
                let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
                key.extend([b'0', digits.len() as u8].iter().chain(digits));
            }
            _ => key.extend(run.to_ascii_lowercase()),
        }
    }
    key
}

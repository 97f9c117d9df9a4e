//! A language's table of settings: which tools build and run it, and with what.

use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

/// Each of these flags takes a path, in the same word or in the next.
const FLAGS_WITH_PATH: [&str; 5] = ["-I", "-L", "-iquote", "-isystem", "-include"];

/// Each of these sets one thing, so a stronger table's replaces a weaker one's.
const FLAGS_THAT_DEFINE: [&str; 3] = ["-D", "-std", "--edition"];

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Toolchain {
    pub compiler: Option<String>,
    pub interpreter: Option<String>,
    /// These go to the compiler where there is one, and otherwise to the interpreter.
    #[serde(default)]
    pub flags: Vec<String>,
    /// These are libraries by their names, written as the language's package manager has them.
    #[serde(default)]
    pub dependencies: BTreeMap<String, Value>,
}

impl Toolchain {
    /// Lays this table over a weaker one. Flags add up, but `-DN=2` replaces a weaker `-DN=1`.
    pub fn over(self, mut weaker: Toolchain) -> Toolchain {
        let own = with_their_values(&self.flags);
        let settings = Vec::from_iter(own.into_iter().filter_map(setting_in));
        let mut flags = Vec::new();
        for flag in with_their_values(&weaker.flags) {
            if !setting_in(flag).is_some_and(|name| settings.contains(&name)) {
                flags.extend_from_slice(flag);
            }
        }
        flags.extend(self.flags);
        weaker.dependencies.extend(self.dependencies);
        Toolchain {
            compiler: self.compiler.or(weaker.compiler),
            interpreter: self.interpreter.or(weaker.interpreter),
            flags,
            dependencies: weaker.dependencies,
        }
    }

    /// Makes absolute the paths that are relative to `folder` or to `~`, so that the table serves a
    /// problem in any folder.
    pub fn anchor_paths(&mut self, folder: &Path) {
        for line in [&mut self.compiler, &mut self.interpreter]
            .into_iter()
            .flatten()
        {
            if line.starts_with(['.', '~']) || (line.contains('/') && folder.join(&line).is_file())
            {
                *line = anchored(line, folder);
            }
        }
        let mut follows_flag = false;
        for flag in &mut self.flags {
            let name = FLAGS_WITH_PATH
                .into_iter()
                .find(|name| flag.starts_with(name));
            match name {
                _ if follows_flag => *flag = anchored(flag, folder),
                Some(name) if name != flag => {
                    *flag = name.to_owned() + &anchored(&flag[name.len()..], folder);
                }
                _ => {}
            }
            follows_flag = name.is_some_and(|name| name == flag);
        }
        self.anchor_dependencies(folder);
    }

    pub fn anchor_dependencies(&mut self, folder: &Path) {
        for dependency in self.dependencies.values_mut() {
            if let Some(Value::String(path)) = dependency.get_mut("path") {
                *path = anchored(path, folder);
            }
        }
    }
}

/// Splits words into flags, keeping one that defines together with a value in the next word.
fn with_their_values(mut words: &[String]) -> Vec<&[String]> {
    let mut flags = Vec::new();
    while let Some(first) = words.first() {
        let is_pair = FLAGS_THAT_DEFINE.contains(&first.as_str()) && words.len() > 1;
        let (flag, rest) = words.split_at(if is_pair { 2 } else { 1 });
        flags.push(flag);
        words = rest;
    }
    flags
}

/// Returns what a flag defines: `-DN` for `-D N=1`, and `--edition` for any edition.
fn setting_in(flag: &[String]) -> Option<String> {
    let text = flag.concat();
    let start = FLAGS_THAT_DEFINE
        .into_iter()
        .find(|it| text.starts_with(it))?;
    let name = text[start.len()..].split('=').next()?;
    if name.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return Some(start.to_owned());
    }
    Some(format!("{start}{name}"))
}

/// A path that is not in the folder is left as it is, since the tool may find it elsewhere.
fn anchored(path: &str, folder: &Path) -> String {
    let anchored = match (path.strip_prefix("~/"), dirs::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ if folder.join(path).exists() => folder.join(path),
        _ => return path.to_owned(),
    };
    let absolute = std::path::absolute(&anchored).unwrap_or(anchored);
    absolute.display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    fn with_flags(flags: &str) -> Toolchain {
        Toolchain {
            flags: flags.split(' ').map(str::to_owned).collect(),
            ..Toolchain::default()
        }
    }

    #[test]
    fn flags_add_up_unless_they_set_the_same_value() {
        let weaker = with_flags("-DN=1 -DLOCAL --cfg=a");
        let merged = with_flags("-DN=2 --cfg=b").over(weaker);
        assert_eq!(merged.flags.join(" "), "-DLOCAL --cfg=a -DN=2 --cfg=b");
    }

    #[test]
    fn a_standard_replaces_a_weaker_one_and_nothing_else() {
        let merged = with_flags("-std=c++20").over(with_flags("-std=c++17 -stdlib=libc++"));
        assert_eq!(merged.flags.join(" "), "-stdlib=libc++ -std=c++20");
    }

    #[test]
    fn a_flag_of_two_words_goes_or_stays_whole() {
        let weaker = with_flags("-D N=1 -C opt-level=1 -Werror=a --edition 2021 -DM");
        let merged = with_flags("-DN=6 -C opt-level=2 -Werror=b --edition=2024").over(weaker);
        assert_eq!(merged.flags[..4].join(" "), "-C opt-level=1 -Werror=a -DM");
    }

    #[test]
    fn only_paths_that_are_in_the_folder_are_anchored() {
        let folder = tempfile::tempdir().unwrap();
        let library = folder.path().join("lib");
        std::fs::create_dir(&library).unwrap();
        let mut toolchain = with_flags("-Ilib -isystem lib -include vector -Dlib");
        toolchain.anchor_paths(folder.path());
        let library = library.display();
        assert_eq!(
            toolchain.flags.join(" "),
            format!("-I{library} -isystem {library} -include vector -Dlib")
        );
    }
}

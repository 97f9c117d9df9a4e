//! A language's table in the settings: its compiler, interpreter, flags and dependencies.

use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

/// Flags that take a path, in the same word or the next.
const PATH_FLAGS: [&str; 5] = ["-I", "-L", "-iquote", "-isystem", "-include"];

/// Flags that set a single value, and so replace the same flag from a lower-precedence table.
const DEFINING_FLAGS: [&str; 3] = ["-D", "-std", "--edition"];

/// Flags that define a name for conditional code. Each takes a value, in the same word or the next.
const NAMING_FLAGS: [&str; 5] = ["-D", "--cfg", "-define:", "-d:", "-tags"];

/// The names that judges define too.
const JUDGES_NAMES: [&str; 2] = ["ONLINE_JUDGE", "atcoder"];

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Toolchain {
    pub compiler: Option<String>,
    pub interpreter: Option<String>,
    /// Flags for the compiler if there is one, and otherwise for the interpreter.
    #[serde(default)]
    pub flags: Vec<String>,
    /// Libraries by name, in the format of the language's package manager.
    #[serde(default)]
    pub dependencies: BTreeMap<String, Value>,
}

impl Toolchain {
    /// Merges this table over `fallback`. Flags accumulate, but `-DN=2` replaces the fallback's
    /// `-DN=1`.
    pub fn over(self, mut fallback: Toolchain) -> Toolchain {
        let own = group_flags(&self.flags);
        let settings = Vec::from_iter(own.into_iter().filter_map(setting_in));
        let mut flags = Vec::new();
        for flag in group_flags(&fallback.flags) {
            if !setting_in(flag).is_some_and(|name| settings.contains(&name)) {
                flags.extend_from_slice(flag);
            }
        }
        flags.extend(self.flags);
        fallback.dependencies.extend(self.dependencies);
        Toolchain {
            compiler: self.compiler.or(fallback.compiler),
            interpreter: self.interpreter.or(fallback.interpreter),
            flags,
            dependencies: fallback.dependencies,
        }
    }

    /// Returns the values of a flag, each from the same word or the next.
    pub fn values_of(&self, name: &str) -> Vec<&str> {
        let mut values = Vec::new();
        for (index, flag) in self.flags.iter().enumerate() {
            match flag.strip_prefix(name) {
                Some("") => values.extend(self.flags.get(index + 1).map(String::as_str)),
                value => values.extend(value),
            }
        }
        values
    }

    /// Returns the table without the flags that define the user's own names or find their files.
    pub fn on_judge(&self) -> Toolchain {
        let mut flags = Vec::new();
        let mut words = self.flags.iter();
        while let Some(word) = words.next() {
            let mut flag = vec![word.clone()];
            let mut local_flags = PATH_FLAGS.iter().chain(&NAMING_FLAGS);
            let name = local_flags.find(|name| word.starts_with(*name));
            if name.is_some_and(|name| name == word) {
                flag.extend(words.next().cloned());
            }
            let is_set_by_judges = name.is_some_and(|name| NAMING_FLAGS.contains(name))
                && JUDGES_NAMES.iter().any(|it| flag.concat().ends_with(it));
            if name.is_none() || is_set_by_judges {
                flags.extend(flag);
            }
        }
        Toolchain {
            flags,
            ..self.clone()
        }
    }

    /// Makes paths relative to `folder` or `~` absolute, so that the table works for a problem in
    /// any folder.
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
            let name = PATH_FLAGS.into_iter().find(|name| flag.starts_with(name));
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

/// Groups words into flags, keeping a defining flag together with a value in the next word.
fn group_flags(mut words: &[String]) -> Vec<&[String]> {
    let mut flags = Vec::new();
    while let Some(first) = words.first() {
        let is_pair = DEFINING_FLAGS.contains(&first.as_str()) && words.len() > 1;
        let (flag, rest) = words.split_at(if is_pair { 2 } else { 1 });
        flags.push(flag);
        words = rest;
    }
    flags
}

/// Returns what a flag defines: `-DN` for `-D N=1`, and `--edition` for any edition.
fn setting_in(flag: &[String]) -> Option<String> {
    let text = flag.concat();
    let start = DEFINING_FLAGS.into_iter().find(|it| text.starts_with(it))?;
    let name = text[start.len()..].split('=').next()?;
    if name.starts_with(|ch: char| ch.is_ascii_digit()) {
        return Some(start.to_owned());
    }
    Some(format!("{start}{name}"))
}

/// Makes a path absolute. One that is not in `folder` is unchanged, since the tool may find it
/// elsewhere.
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
    fn flags_accumulate_unless_they_set_the_same_value() {
        let fallback = with_flags("-DN=1 -DLOCAL --cfg=a");
        let merged = with_flags("-DN=2 --cfg=b").over(fallback);
        assert_eq!(merged.flags.join(" "), "-DLOCAL --cfg=a -DN=2 --cfg=b");
    }

    #[test]
    fn a_standard_replaces_only_the_fallbacks_standard() {
        let merged = with_flags("-std=c++20").over(with_flags("-std=c++17 -stdlib=libc++"));
        assert_eq!(merged.flags.join(" "), "-stdlib=libc++ -std=c++20");
    }

    #[test]
    fn a_two_word_flag_is_kept_or_dropped_whole() {
        let fallback = with_flags("-D N=1 -C opt-level=1 -Werror=a --edition 2021 -DM");
        let merged = with_flags("-DN=6 -C opt-level=2 -Werror=b --edition=2024").over(fallback);
        assert_eq!(merged.flags[..4].join(" "), "-C opt-level=1 -Werror=a -DM");
    }

    #[test]
    fn a_judge_has_none_of_the_users_names_or_folders() {
        let local = with_flags("-DLOCAL -O3 -I atcoder --cfg local --cfg=atcoder -D ONLINE_JUDGE");
        assert_eq!(
            local.on_judge().flags.join(" "),
            "-O3 --cfg=atcoder -D ONLINE_JUDGE"
        );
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

//! A problem as the Competitive Companion extension sends it.

use super::Example;
use crate::text::show;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Parcel {
    pub name: String,
    #[serde(default)]
    group: String,
    #[serde(default)]
    url: String,
    #[serde(default)]
    pub interactive: bool,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Test>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

impl Parcel {
    pub fn examples(&self) -> Vec<Example> {
        self.tests
            .iter()
            .map(|test| Example::of_text(&test.input, &test.output))
            .collect()
    }

    /// Only letters, digits and dashes, so that it is one folder on any system.
    pub fn folder_name(&self) -> String {
        let words = self
            .name
            .split(|symbol: char| !symbol.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let name: String = words
            .collect::<Vec<_>>()
            .join("-")
            .to_lowercase()
            .chars()
            .take(50)
            .collect();
        let is_reserved_on_windows =
            crate::text::regex!(r"^(con|prn|aux|nul|com\d|lpt\d)$").is_match(&name);
        if name.is_empty() || is_reserved_on_windows {
            format!("problem{name}")
        } else {
            name
        }
    }

    /// The first line of its settings, by which a problem that is sent again is known.
    pub fn title(&self) -> String {
        let parts = [&self.name, &self.group, &self.url].map(|part| show::clipped(part, 200));
        format!(
            "# {}\n",
            parts
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(", ")
        )
    }

    pub fn settings(&self) -> String {
        let setting = |key: &str, value: Option<f64>, unit: &str| {
            value
                .filter(|value| (1.0..=1e6).contains(value))
                .map(|value| format!("{key} = \"{value}{unit}\"\n"))
        };
        let limits = [
            setting("time-limit", self.time_limit, "ms"),
            setting("memory-limit", self.memory_limit, "M"),
        ];
        let interactor = self.interactive.then(|| {
            "# This problem is interactive, so it needs: interactor = \"FILE\"\n".to_owned()
        });
        [Some(self.title()), interactor]
            .into_iter()
            .chain(limits)
            .flatten()
            .collect()
    }
}

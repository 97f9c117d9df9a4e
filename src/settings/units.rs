//! Times, sizes and tolerances as people write them: `2`, `500ms`, `256M`, `1e-6`.

use serde::de::{Deserialize, Deserializer, Error};
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Time(pub Duration);

/// In bytes.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub u64);

#[derive(Clone, Copy, Debug)]
pub struct Margin(pub f64);

/// A number, times the worth of the unit that follows it.
fn quantity(text: &str, worth: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    Some(number.trim().parse::<f64>().ok()? * worth(&text[number.len()..])?)
}

impl FromStr for Time {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Time, Self::Err> {
        let seconds = quantity(text, |unit| match unit {
            "" | "s" | "sec" | "second" | "seconds" | "초" => Some(1.0),
            "ms" => Some(1e-3),
            _ => None,
        });
        let seconds = seconds.filter(|seconds| (1e-6..=1e6).contains(seconds));
        seconds
            .map(Duration::from_secs_f64)
            .map(Time)
            .ok_or("expected a time above zero, such as 2, 1.5s or 500ms")
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Size, Self::Err> {
        let bytes = quantity(text, |unit| match unit {
            "b" => Some(1.0),
            "k" | "kb" | "kib" => Some(1024.0),
            "" | "m" | "mb" | "mib" => Some(1_048_576.0),
            "g" | "gb" | "gib" => Some(1_073_741_824.0),
            _ => None,
        });
        let bytes = bytes.filter(|bytes| (1.0..=2e12).contains(bytes));
        bytes
            .map(|bytes| Size(bytes as u64))
            .ok_or("expected a size such as 256, 256M or 1G; a bare number is in MiB")
    }
}

impl FromStr for Margin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Margin, Self::Err> {
        let margin = text
            .trim()
            .parse()
            .ok()
            .filter(|margin| (0.0..f64::INFINITY).contains(margin));
        margin
            .map(Margin)
            .ok_or("expected a number from zero up, such as 1e-6")
    }
}

/// In TOML each may be a string or a bare number.
macro_rules! from_toml {
    ($($unit:ty),*) => {$(
        impl<'de> Deserialize<'de> for $unit {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match serde_json::Value::deserialize(deserializer)? {
                    serde_json::Value::String(text) => text.parse(),
                    other => other.to_string().parse(),
                }
                .map_err(D::Error::custom)
            }
        }
    )*};
}
from_toml!(Time, Size, Margin);

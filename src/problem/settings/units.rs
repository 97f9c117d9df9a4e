//! Reads times, sizes and the like as people write them: `2`, `500ms`, `256M`, `1e-6`, `deep`.

use crate::compare::FreeOrder;
use serde::de::{Deserialize, Deserializer, Error};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

const ALLOWED_SECONDS: RangeInclusive<f64> = 1e-6..=1e6;
const ALLOWED_BYTES: RangeInclusive<f64> = 1.0..=2e12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time(pub Duration);

/// A number of bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ByteSize(pub u64);

/// How far a number may be from the expected one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margin(pub f64);

/// The value of `any-order`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OrderDepth(pub FreeOrder);

/// Parses a number, and multiplies it by the `unit_value` of the unit after it.
fn quantity(text: &str, unit_value: fn(&str) -> Option<f64>) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = &text[number.len()..];
    Some(number.trim().parse::<f64>().ok()? * unit_value(unit)?)
}

fn seconds_in(unit: &str) -> Option<f64> {
    match unit {
        "" | "s" | "sec" | "second" | "seconds" | "초" => Some(1.0),
        "ms" => Some(1e-3),
        _ => None,
    }
}

fn bytes_in(unit: &str) -> Option<f64> {
    let bytes = match unit {
        "b" => 1,
        "k" | "kb" | "kib" => 1 << 10,
        "" | "m" | "mb" | "mib" => 1 << 20,
        "g" | "gb" | "gib" => 1 << 30,
        _ => return None,
    };
    Some(f64::from(bytes))
}

impl FromStr for Time {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Time, Self::Err> {
        match quantity(text, seconds_in) {
            Some(seconds) if ALLOWED_SECONDS.contains(&seconds) => {
                Ok(Time(Duration::from_secs_f64(seconds)))
            }
            _ => Err("expected a time above zero, such as 2, 1.5s or 500ms"),
        }
    }
}

impl FromStr for ByteSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ByteSize, Self::Err> {
        match quantity(text, bytes_in) {
            Some(bytes) if ALLOWED_BYTES.contains(&bytes) => Ok(ByteSize(bytes as u64)),
            _ => Err("expected a size such as 256, 256M or 1G; a bare number is in MiB"),
        }
    }
}

impl FromStr for Margin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Margin, Self::Err> {
        match text.trim().parse::<f64>() {
            Ok(margin) if margin >= 0.0 && margin.is_finite() => Ok(Margin(margin)),
            _ => Err("expected a number from zero up, such as 1e-6"),
        }
    }
}

impl FromStr for OrderDepth {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<OrderDepth, Self::Err> {
        match text {
            "false" => Ok(OrderDepth(FreeOrder::None)),
            "true" => Ok(OrderDepth(FreeOrder::Outermost)),
            "deep" => Ok(OrderDepth(FreeOrder::Deep)),
            _ => Err("expected true, false or deep"),
        }
    }
}

/// Deserializes an amount by parsing its text. In TOML, each of these may be a string or a bare
/// number.
fn from_string_or_number<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: FromStr<Err = &'static str>,
    D: Deserializer<'de>,
{
    let text = match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::String(text) => text,
        other => other.to_string(),
    };
    text.parse().map_err(D::Error::custom)
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Time, D::Error> {
        from_string_or_number(deserializer)
    }
}

impl<'de> Deserialize<'de> for ByteSize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ByteSize, D::Error> {
        from_string_or_number(deserializer)
    }
}

impl<'de> Deserialize<'de> for Margin {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Margin, D::Error> {
        from_string_or_number(deserializer)
    }
}

impl<'de> Deserialize<'de> for OrderDepth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<OrderDepth, D::Error> {
        from_string_or_number(deserializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_bare_number_is_in_seconds_or_mebibytes() {
        let millis = |text: &str| text.parse::<Time>().ok().map(|time| time.0.as_millis());
        assert_eq!(
            ["2", "1.5 S", "500ms", "0", "2m"].map(millis),
            [Some(2000), Some(1500), Some(500), None, None]
        );
        let bytes = |text: &str| text.parse::<ByteSize>().ok().map(|size| size.0);
        assert_eq!(
            ["1", "1.5kb", "2G", "-1"].map(bytes),
            [Some(1 << 20), Some(1536), Some(2 << 30), None]
        );
    }
}

//! Parses the smallest parts of a value: a constant, a number, or an escape in a string.

use crate::value::Value;

/// Parses a constant or a number. Returns `None` for any other word.
pub fn parse(word: &str) -> Option<Value> {
    match word {
        "true" | "True" | "TRUE" => Some(Value::Bool(true)),
        "false" | "False" | "FALSE" => Some(Value::Bool(false)),
        "null" | "None" => Some(Value::Null),
        "NaN" => Some(Value::Float(f64::NAN)),
        "Infinity" => Some(Value::Float(f64::INFINITY)),
        "-Infinity" => Some(Value::Float(f64::NEG_INFINITY)),
        _ => parse_number(word),
    }
}

fn parse_number(word: &str) -> Option<Value> {
    // Typeset statements use the Unicode minus sign.
    let number = word.strip_prefix('+').unwrap_or(word).replace('−', "-");
    let unsigned = number.strip_prefix('-').unwrap_or(&number).as_bytes();
    match unsigned {
        // 007, or the 000 of 1,000, is not meant as a number.
        [] | [b'0', b'0'..=b'9', ..] => None,
        _ if unsigned.iter().all(u8::is_ascii_digit) => match number.parse() {
            Ok(integer) => Some(Value::Int(integer)),
            Err(_) => Some(Value::Big(number)),
        },
        [b'0'..=b'9' | b'.', ..] => match number.parse::<f64>() {
            Ok(float) if float.is_finite() => Some(Value::Float(float)),
            _ => None,
        },
        _ => None,
    }
}

/// Reads the escape that follows a backslash. Returns its character and the text after it.
pub fn unescape(escape: &str) -> Option<(char, &str)> {
    let mut chars = escape.chars();
    let first = chars.next()?;
    let rest = chars.as_str();
    match first {
        'n' => Some(('\n', rest)),
        't' => Some(('\t', rest)),
        'r' => Some(('\r', rest)),
        'b' => Some(('\u{8}', rest)),
        'f' => Some(('\u{c}', rest)),
        'x' => {
            let (code, rest) = take_hex(rest, 2)?;
            Some((char::from_u32(code.into())?, rest))
        }
        'u' => unescape_utf16(rest),
        '"' | '\'' | '\\' | '/' | '“' | '”' | '‘' | '’' => Some((first, rest)),
        _ => None,
    }
}

/// Reads the digits after `\u`. A character past U+FFFF is written as two such escapes.
fn unescape_utf16(digits: &str) -> Option<(char, &str)> {
    let (first, rest) = take_hex(digits, 4)?;
    if let Some(ch) = char::from_u32(first.into()) {
        return Some((ch, rest));
    }
    let (second, rest) = take_hex(rest.strip_prefix("\\u")?, 4)?;
    let ch = char::decode_utf16([first, second]).next()?.ok()?;
    Some((ch, rest))
}

fn take_hex(text: &str, digit_count: usize) -> Option<(u16, &str)> {
    let (digits, rest) = text.split_at_checked(digit_count)?;
    Some((u16::from_str_radix(digits, 16).ok()?, rest))
}

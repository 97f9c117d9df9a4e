//! Writes values as compact JSON, extended with integers of any size, `Infinity` and `NaN`.
//!
//! serde has no type for those numbers. Since no value is made of bytes, they are passed to serde
//! as bytes, which a custom formatter writes without quotes.

use super::Value;
use serde::{Serialize, Serializer};
use std::{fmt, io};

/// Appends one value, or a slice of them, to `out`.
pub fn write_json(values: &impl Serialize, out: &mut Vec<u8>) {
    let mut serializer = serde_json::Serializer::with_formatter(out, BytesAsNumbers);
    values
        .serialize(&mut serializer)
        .expect("writing to a Vec cannot fail");
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut json = Vec::new();
        write_json(self, &mut json);
        f.write_str(&String::from_utf8_lossy(&json))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(flag) => flag.serialize(serializer),
            // Most integers fit in 64 bits, where they are much quicker to write.
            Value::Int(number) => match i64::try_from(*number) {
                Ok(narrow) => narrow.serialize(serializer),
                Err(_) => number.serialize(serializer),
            },
            Value::Big(digits) => serializer.serialize_bytes(digits.as_bytes()),
            Value::Float(number) => match *number {
                f64::INFINITY => serializer.serialize_bytes(b"Infinity"),
                f64::NEG_INFINITY => serializer.serialize_bytes(b"-Infinity"),
                _ if number.is_nan() => serializer.serialize_bytes(b"NaN"),
                _ => number.serialize(serializer),
            },
            Value::Str(text) | Value::Word(text) => text.serialize(serializer),
            Value::List(items) => match items.packed() {
                Some(integers) => serializer.serialize_bytes(integers.json()),
                None => items.serialize(serializer),
            },
            Value::Map(fields) => fields.serialize(serializer),
        }
    }
}

struct BytesAsNumbers;

impl serde_json::ser::Formatter for BytesAsNumbers {
    fn write_byte_array<W>(&mut self, out: &mut W, number: &[u8]) -> io::Result<()>
    where
        W: ?Sized + io::Write,
    {
        out.write_all(number)
    }
}

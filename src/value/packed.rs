//! A long list of integers, kept as its compact JSON.
//!
//! Large cases are mostly such lists, and as values they take five times the memory.

/// Minimum bytes of text for a list to be packed.
const MIN_TEXT_LEN: usize = 1000;
/// Number of digits that always fits in an `i64`.
pub(super) const I64_DIGITS: usize = 18;

#[derive(Clone, Debug, PartialEq)]
pub struct PackedIntegers {
    /// Canonical JSON, so equal lists have equal bytes.
    json: Vec<u8>,
    pub length: usize,
    pub min: i64,
    pub max: i64,
}

impl PackedIntegers {
    /// Parses the list at the start of `text`, and returns it with the number of bytes consumed. A
    /// short or unusual list is left to the general parser.
    pub(super) fn read(text: &[u8]) -> Option<(PackedIntegers, usize)> {
        let end = 1 + memchr::memchr2(b']', b'[', &text[1..])?;
        if end < MIN_TEXT_LEN || text[end] != b']' {
            return None;
        }
        let mut list = PackedIntegers {
            json: Vec::with_capacity(end + 1),
            length: 0,
            min: i64::MAX,
            max: i64::MIN,
        };
        list.json.push(b'[');
        let mut rest = text[1..=end].trim_ascii_start();
        while rest != b"]" {
            let (number, after) = leading_integer(rest)?;
            list.json
                .extend_from_slice(&rest[..rest.len() - after.len()]);
            list.json.push(b',');
            list.length += 1;
            list.min = list.min.min(number);
            list.max = list.max.max(number);
            rest = match after.trim_ascii_start() {
                [b',', next @ ..] => next.trim_ascii_start(),
                last @ [b']'] => last,
                _ => return None,
            };
        }
        list.json.pop_if(|last| *last == b',')?;
        list.json.push(b']');
        Some((list, end + 1))
    }

    pub(super) fn json(&self) -> &[u8] {
        &self.json
    }

    pub(super) fn for_each(&self, mut visit: impl FnMut(i64)) {
        let mut rest = &self.json[..];
        while let Some((number, after)) = leading_integer(&rest[1..]) {
            visit(number);
            rest = after;
        }
    }
}

/// Parses an integer in canonical form, and returns it with the remaining text.
#[inline(always)]
fn leading_integer(text: &[u8]) -> Option<(i64, &[u8])> {
    let is_negative = *text.first()? == b'-';
    let digits = &text[usize::from(is_negative)..];
    let (mut number, mut count) = (0, 0);
    while count < I64_DIGITS
        && let Some(digit @ b'0'..=b'9') = digits.get(count)
    {
        number = number * 10 + i64::from(digit - b'0');
        count += 1;
    }
    if count == 0 || (digits[0] == b'0' && (count > 1 || is_negative)) {
        return None;
    }
    Some((if is_negative { -number } else { number }, &digits[count..]))
}

#[cfg(test)]
mod tests {
    use crate::value::{Type, Value, read_value};
    use pretty_assertions::assert_eq;

    #[test]
    fn packing_changes_neither_a_value_nor_an_error() {
        let many = "12, -3,0 ,\n".repeat(200);
        let bytes = Type::list_of(Type::integer(8));
        for (last, is_packed) in [
            ("7]", true),
            ("7, ]", true),
            ("-999999999999999999]", true),
            ("9999999999999999999]", false),
            ("-0]", false),
            ("07]", false),
            ("1.0]", false),
            ("1 2]", false),
            (",]", false),
            ("[1]]", false),
            ("1 // ]\n]", false),
            ("1", false),
        ] {
            let packed = read_value(&format!("[{many}{last}"), 1).map_err(|it| it.to_string());
            // A no-break space keeps the list from being packed.
            let plain = read_value(&format!("[\u{a0}{many}{last}"), 1).map_err(|it| it.to_string());
            let (Ok(mut packed), Ok(mut plain)) = (packed.clone(), plain.clone()) else {
                assert_eq!(packed, plain);
                continue;
            };
            let is_stored_packed =
                |it: &Value| matches!(it, Value::List(list) if list.packed().is_some());
            assert_eq!(is_stored_packed(&packed), is_packed, "{last}");
            assert!(!is_stored_packed(&plain));
            assert_eq!(packed.to_string(), plain.to_string());
            let fits =
                [&mut packed, &mut plain].map(|it| bytes.fit(it, "v").map_err(|it| it.to_string()));
            assert_eq!(fits[0], fits[1]);

            assert_eq!(packed, plain);
        }
    }
}

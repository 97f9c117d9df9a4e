//! Writes values as the lines of a program's input.

use crate::value::{Value, plain_text};

/// Appends a value as whole lines. Neighbouring words share one, and each list starts its own.
pub fn write_value(value: &Value, text: &mut String) {
    let Value::List(items) = value else {
        *text += &plain_text::word(value);
        return text.push('\n');
    };
    let mut follows_word = false;
    for item in items {
        if follows_word && item.is_scalar() {
            continue_line(text);
        }
        write_value(item, text);
        follows_word = item.is_scalar();
    }
    if items.is_empty() {
        text.push('\n');
    }
}

/// Makes what is written next go on the last line, after a space.
pub fn continue_line(text: &mut String) {
    text.pop();
    text.push(' ');
}

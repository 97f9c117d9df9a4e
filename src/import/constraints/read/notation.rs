//! Brings the many ways of writing mathematics to one: `<=`, `*`, `10^5` and `a_i`.

use crate::import::statement::entities::decode_entities;
use crate::text::regex;
use regex_lite::Captures;

/// Strings that are replaced literally. A longer command comes before one that starts it.
const REPLACEMENTS: [(&str, &str); 38] = [
    (r"\left", ""),
    (r"\right", ""),
    (r"\leqq", "<="),
    (r"\leq", "<="),
    (r"\le", "<="),
    (r"\geq", ">="),
    (r"\ge", ">="),
    (r"\lt", "<"),
    (r"\gt", ">"),
    (r"\neq", "!="),
    (r"\ne", "!="),
    (r"\times", "*"),
    (r"\ldots", "…"),
    (r"\cdots", "…"),
    (r"\dots", "…"),
    (r"\vdots", "⋮"),
    (r"\cdot", "*"),
    (r"\,", ""),
    (r"\ ", " "),
    ("...", "…"),
    ("⋯", "…"),
    ("≤", "<="),
    ("≦", "<="),
    ("⩽", "<="),
    ("≥", ">="),
    ("≧", ">="),
    ("≠", "!="),
    ("＜", "<"),
    ("＞", ">"),
    ("×", "*"),
    ("⋅", "*"),
    ("−", "-"),
    ("–", "-"),
    ("∣", "|"),
    ("“", "\""),
    ("”", "\""),
    ("‘", "'"),
    ("’", "'"),
];

const SUPERSCRIPT_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Puts back on one line what a browser's copy of a typeset formula spreads over several: there a
/// subscript or an exponent has a line of its own.
pub fn join_copied_scripts(statement: &str) -> String {
    let mut statement = statement.replace("\r\n", "\n");
    // A copy from Codeforces breaks the line after every formula, so the next starts with
    // punctuation or a space.
    if statement.contains("time limit per test") {
        statement = regex!(r"(\S)[ \t]*\n([),.;:]| \S)")
            .replace_all(&statement, "$1$2")
            .into_owned();
    }
    let joined = regex!(r" \n(.{1,12})\n\x{200b}\n ").replace_all(&statement, "_{$1}");
    regex!(r"(\d) \n(\w{1,3})\n ")
        .replace_all(&joined, "$1^$2")
        .into_owned()
}

pub fn normalise(line: &str) -> String {
    let mut text = regex!(r"<sup>(.*?)</sup>")
        .replace_all(line, "^{$1}")
        .into_owned();
    text = regex!(r"<sub>(.*?)</sub>")
        .replace_all(&text, "_{$1}")
        .into_owned();
    text = regex!(r"</?(code|b|em|var)>|\$\$+|\\[()]")
        .replace_all(&text, "")
        .into_owned();
    text = decode_entities(&text);
    text = regex!(r"\*\*([^\d\s*][^*]*)\*\*")
        .replace_all(&text, "$1")
        .into_owned();
    text = regex!(r"\$([^$'\x22]+)\$")
        .replace_all(&text, "$1")
        .into_owned();
    text = regex!(r"`([^`]*)`").replace_all(&text, "$1").into_owned();
    text = regex!(r"\\(?:math\w+|text\w*|rm)\s*\{([^{}]*)\}")
        .replace_all(&text, "$1")
        .into_owned();
    text = regex!(r"\\(min|max|sum|[\[\]*_<>|])")
        .replace_all(&text, "$1")
        .into_owned();
    text = regex!(r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}")
        .replace_all(&text, "($1)/($2)")
        .into_owned();
    for (from, to) in REPLACEMENTS {
        text = text.replace(from, to);
    }
    text = regex!(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
        .replace_all(&text, exponent)
        .into_owned();
    text = regex!(r"_\{([^{}]*)\}")
        .replace_all(&text, subscript)
        .into_owned();
    text = regex!(r"(\d)\*\*(\d)")
        .replace_all(&text, "$1^$2")
        .into_owned();
    text.replace(['\u{200b}', '\u{2009}'], "")
        .replace('\u{a0}', " ")
}

fn exponent(digits: &Captures) -> String {
    let mut text = "^".to_owned();
    for ch in digits[0].chars() {
        let digit = SUPERSCRIPT_DIGITS.iter().position(|it| *it == ch);
        text += &digit.unwrap_or(0).to_string();
    }
    text
}

/// Writes `A_{i,j}` as `A_i_j`. A subscript with arithmetic keeps its braces, without spaces.
fn subscript(found: &Captures) -> String {
    let mut text = String::new();
    for part in found[1].replace(' ', "").split(',') {
        if part.chars().all(char::is_alphanumeric) {
            text += &format!("_{part}");
        } else {
            text += &format!("_{{{part}}}");
        }
    }
    text
}

/// Spells out a chain that runs along a list: `0 < A_1 < … < A_N < 9` and `0 < a[i] < a[i + 1] < 9`
/// each give bounds, and then a sentence on the order.
pub fn spell_out_order(text: &str) -> String {
    let along_list = regex!(
        r"(?x) (?<name> [A-Za-z]+ ) (?: _1 | 1 | _i | \[i\] ) \s* (?<sign> <=? ) \s*
        (?: (?: \w+ \s* <=? \s* )* … \s* <=? \s* (?<last> [A-Za-z]+? ) _? [A-Za-z] \b
          | (?<next> [A-Za-z]+ ) (?: _\{i\+1\} | \[ i \s* \+ \s* 1 \] ) )"
    );
    let Some(found) = along_list.captures(text) else {
        return text.to_owned();
    };
    let name = &found["name"];
    if found
        .name("last")
        .or(found.name("next"))
        .is_none_or(|other| other.as_str() != name)
    {
        return text.to_owned();
    }
    let order = if &found["sign"] == "<" {
        "strictly increasing"
    } else {
        "increasing"
    };
    let bounds = along_list.replace(text, "${name}_i");
    format!(
        "{}; {name}_i is {order}",
        bounds.trim_end_matches(['.', ' '])
    )
}

/// Reads `105` as `10^5` and `231` as `2^31`, which is what a browser's copy makes of them.
pub fn restore_exponents(text: &str) -> String {
    let flattened = regex!(
        r"(?x) (?<before> ^ | [^\w.,^] | ,\s )
        (?: 10(?<ten> [3-9] | 1[0-8] ) | 2(?<two> 31 | 32 | 53 | 63 | (?:15|16|30) \s*-\s*1 ) )
        (?<after> $ | [^\w,.] | [,.](?:\s|$) )"
    );
    let restore = |found: &Captures| {
        let power = match (found.name("ten"), found.name("two")) {
            (Some(exponent), _) => format!("10^{}", exponent.as_str()),
            (_, exponent) => format!("2^{}", exponent.map_or("", |it| it.as_str())),
        };
        format!("{}{power}{}", &found["before"], &found["after"])
    };
    // Two matches may share the character between them, so it takes a second pass.
    let once = flattened.replace_all(text, restore);
    flattened.replace_all(&once, restore).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn tex_markdown_and_unicode_come_out_alike() {
        for line in [
            r"$1 \leq A_{i,j} \le 2 \times 10^5$",
            "`1 <= A<sub>i,j</sub> &lt;= 2 * 10^5`",
            "1 ≤ A_i_j ≦ 2 × 10⁵",
        ] {
            assert_eq!(normalise(line), "1 <= A_i_j <= 2 * 10^5");
        }
    }

    #[test]
    fn only_what_looks_like_a_flattened_power_is_restored() {
        assert_eq!(
            restore_exponents("-231 <= x <= 231 - 1, [104, 1018], 100, 1000, 1,105, 230, a105"),
            "-2^31 <= x <= 2^31 - 1, [10^4, 10^18], 100, 1000, 1,105, 230, a105"
        );
    }
}

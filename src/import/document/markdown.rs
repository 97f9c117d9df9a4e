//! The Markdown that statements use: fences, tables, emphasis, code spans, formulas and escapes.

use super::entities::decode_entities;
use crate::text::regex;
use regex_lite::Captures;

/// The code inside a fence, or the text between two.
pub(super) struct Part<'a> {
    /// The word after the opening fence, or `None` outside one.
    pub info: Option<&'a str>,
    pub text: &'a str,
}

/// Splits a text at the lines that open and close blocks of code.
pub(super) fn split_at_fences(text: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut info = None;
    let (mut start_of_part, mut offset) = (0, 0);
    let mut open_mark: Option<&str> = None;
    let (mut above, mut is_in_html_block) = ("", false);
    for line in text.split_inclusive('\n') {
        let was_open = open_mark.is_some();
        match open_mark {
            Some(mark) if closes(mark, line) => open_mark = None,
            Some(_) => {}
            None => open_mark = opening_mark(line, above, is_in_html_block),
        }
        if was_open != open_mark.is_some() {
            let text = &text[start_of_part..offset];
            parts.push(Part { info, text });
            info = open_mark.map(|_| line.trim().trim_start_matches(['`', '~', ' ']));
            start_of_part = offset + line.len();
        }
        if !was_open && let Some(tag) = regex!("</?pre").find_iter(line).last() {
            is_in_html_block = tag.as_str() == "<pre";
        }
        offset += line.len();
        above = line.trim();
    }
    let text = &text[start_of_part..];
    parts.push(Part { info, text });
    parts
}

/// Returns the fence that a line opens. A row of a grid may be all tildes too, so those open a
/// block only where no sample has begun.
fn opening_mark<'a>(line: &'a str, above: &str, is_in_html_block: bool) -> Option<&'a str> {
    let found = regex!(r"^ *(?:(?<ticks>```)[^`]*|(?<tildes>~~~+) *\w*\s*)$").captures(line)?;
    // That is after a blank line, a heading, or a label such as `Input:` or `**Input**`.
    let is_set_apart = above.is_empty() || regex!(r"^#+ |\w[:*]+$").is_match(above);
    match found.name("tildes") {
        Some(tildes) if is_set_apart && !is_in_html_block => Some(tildes.as_str()),
        Some(_) => None,
        None => Some(found.name("ticks")?.as_str()),
    }
}

fn closes(mark: &str, line: &str) -> bool {
    match mark {
        "```" => regex!(r"^ *```[^`]*$").is_match(line),
        tildes => line.trim() == tildes,
    }
}

/// Returns whether a line is like `|---|:--:|`, and follows the header of a table. A row of a grid
/// may look the same.
pub(super) fn is_rule_under(header: &str, line: &str) -> bool {
    regex!(r"^\|? *:?-+:? *(\| *:?-+:? *)+\|?$").is_match(line)
        && header.contains('|')
        && header
            .trim()
            .contains(|ch: char| ch.is_alphanumeric() || ch == ' ')
}

/// Splits a row of a table at the pipes that are not escaped.
pub(super) fn cells(row: &str) -> Vec<String> {
    let cells = regex!(r"(?:\\.|[^|\\])+").find_iter(row);
    cells
        .map(|cell| plain(&cell.as_str().replace(r"\|", "|")))
        .collect()
}

/// Rewrites a line of prose with one notation for items, formulas and code, and with no other
/// markup.
pub(super) fn clean(line: &str) -> String {
    let line = regex!(r"^(> )+|^>$|^-{3,}$").replace(line, "");
    let line = regex!(r"^[*+•·] +|^※ *").replace(&line, "- ");
    let line = regex!(r"<(/?)(sup|sub|code|var)>").replace_all(&line, as_markdown);
    let markup = regex!(
        r"(?x)
          (?<code> ` [^`]+ ` )
        | \${1,6} (?<formula> [^$]+ ) \${1,6} | \\\( (?<tex> .+? ) \\\)
        | !\[ [^\]]* \] \( [^)]* \) | \[ (?<link> [^\]]+ ) \] \( (?: http | / ) [^)]* \)
        | </? (?: b | i | u | em | strong | span | font | br | img ) (?: \s [^<>]* )? /?>
        | \*\* (?<strong> [^\d\s*] (?: [^*] | \*[^*] )* | \d [^*<=]* ) \*\*
        | (?<before> ^ | \s ) (?: \*{1,3} | _{1,2} ) (?<emphasis> [^\s*_] (?: [^*_<=]* [^\s*_] )? )
          (?: \*{1,3} \B | _{1,2} \b )
        | \\ (?<escaped> [\[\]*_<>|\#.-] )"
    );
    decode_entities(&markup.replace_all(&line, without_markup)).replace('\u{a0}', " ")
}

fn as_markdown(tag: &Captures) -> &'static str {
    match (&tag[1], &tag[2]) {
        (_, "code") => "`",
        (_, "var") => "$",
        ("", "sup") => "^{",
        ("", _) => "_{",
        _ => "}",
    }
}

fn without_markup(found: &Captures) -> String {
    let part = |name: &str| found.name(name).map_or("", |it| it.as_str());
    let formula = [part("formula"), part("tex")].concat();
    if !formula.is_empty() {
        return format!("${formula}$");
    }
    let emphasised = [part("strong"), part("emphasis"), part("link")].concat();
    if !emphasised.is_empty() {
        return [part("before"), &clean(&emphasised)].concat();
    }
    [part("code"), part("escaped")].concat()
}

/// Returns a value as Markdown would show it.
pub fn plain(text: &str) -> String {
    let text = without_emphasis(text.trim());
    if let Some(code) = between(text, "`") {
        // Several arguments may each have a code span of their own.
        return code
            .replace("`, `", ", ")
            .trim_matches('`')
            .trim()
            .to_owned();
    }
    let text = regex!(r"</?code>|<br */?>").replace_all(text, "");
    without_escapes(&decode_entities(&text))
}

/// Strips emphasis around the whole value only, since `*` and `_` are common inside one.
fn without_emphasis(text: &str) -> &str {
    match ["**", "__", "*", "_"]
        .iter()
        .find_map(|mark| between(text, mark))
    {
        Some(inner) if !inner.trim_matches(['*', '_']).is_empty() => without_emphasis(inner.trim()),
        _ => text,
    }
}

fn between<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    text.strip_prefix(mark)?.strip_suffix(mark)
}

/// Removes the backslash before punctuation. `\"` and `\\` stay, since a string needs them.
fn without_escapes(text: &str) -> String {
    let mut unescaped = String::new();
    let mut chars = text.chars();
    while let Some(ch) = chars.next() {
        if ch != '\\' {
            unescaped.push(ch);
            continue;
        }
        let next = chars.next();
        if !next.is_some_and(|next| next.is_ascii_punctuation() && next != '"' && next != '\\') {
            unescaped.push('\\');
        }
        unescaped.extend(next);
    }
    unescaped
}

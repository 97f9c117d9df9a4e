//! Reads a statement's HTML into lines of text, code and table rows.
//!
//! The text between the tags may itself be Markdown, as it is in a BaekjoonHub README.

use super::entities::with_plain_spaces;
use super::line::{self, CODE_MARK, FORMULA_MARK, Line, LineKind, without_marks};
use super::mathml::{self, MathReader};
use crate::text::regex;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

/// Maximum depth of the elements that are tracked. A page may leave any number open.
const MAX_DEPTH: usize = 200;

/// Guesses whether a text is HTML, by tags that a statement's values are unlikely to contain.
pub fn is_html(text: &str) -> bool {
    let opening_tag =
        regex!(r"(?im)^\s*<(!doctype|html|meta|table|pre|p|div|h\d|strong|b|ul)\b[^<>\n]*>");
    let closing_tag = regex!(r"(?i)</(td|pre|p|strong)>");
    opening_tag.is_match(text) || closing_tag.is_match(text)
}

/// Appends the lines of `html`, which starts on `first_line` of the statement.
pub fn read(html: &str, first_line: usize, lines: &mut Vec<Line>) {
    let mut reader = HtmlReader {
        lines,
        line_number: first_line,
        text: String::new(),
        prefix: String::new(),
        row: None,
        open: Vec::new(),
        math: MathReader::default(),
        last_drawn: None,
    };
    let mut emitter = DefaultEmitter::default();
    // Without this, a `<` in a script would open a tag.
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&tag.name),
            Token::String(text) => reader.text(&text),
            _ => {}
        }
    }
    reader.end_block();
}

/// What an element does to the text inside it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Scripts, and the drawing of a formula whose source stands beside it.
    Hidden,
    /// A paragraph, an item or a heading, in which a line break is a space.
    Flowing,
    List,
    Preformatted,
    Formula,
    Code,
    /// A superscript or a subscript, with TeX's sign for it.
    Script(char),
    Other,
}

struct Element {
    name: Vec<u8>,
    role: Role,
    /// The offset in the block's text at which it began.
    start: usize,
}

struct HtmlReader<'a> {
    lines: &'a mut Vec<Line>,
    line_number: usize,
    /// The text since the last block or cell began, with its formulas and code marked.
    text: String,
    /// What makes the next block a heading or an item in Markdown.
    prefix: String,
    /// Inside a row of a table, the text before each cell that has begun.
    row: Option<Vec<String>>,
    open: Vec<Element>,
    math: MathReader,
    /// The offset of the MathML formula that the text ends in. MathJax puts its source next.
    last_drawn: Option<usize>,
}

impl HtmlReader<'_> {
    fn is_in(&self, role: Role) -> bool {
        self.open.iter().any(|element| element.role == role)
    }

    fn text(&mut self, bytes: &[u8]) {
        self.line_number += memchr::memchr_iter(b'\n', bytes).count();
        let text = with_plain_spaces(bytes);
        if self.math.is_reading() {
            return self.math.text(&text);
        }
        if self.is_in(Role::Hidden) {
            return;
        }
        self.last_drawn = None;
        if self.is_in(Role::Flowing) && !self.is_in(Role::Preformatted) {
            self.text += &regex!(r"\s*\n\s*").replace_all(&text, " ");
        } else {
            self.text += &text;
        }
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = &tag.name[..];
        if name == b"math" || self.math.is_reading() {
            self.math.start();
            if tag.self_closing {
                self.end(name);
            }
            return;
        }
        let mut role = role_of(tag);
        // A copy of MathJax's formula has only its drawing, and this attribute.
        let source = tag.attributes.get(&b"data-mathml"[..]);
        if let Some(tex) = source.and_then(|it| mathml::to_tex(it)) {
            self.push_drawn(&tex);
            role = Role::Hidden;
        }
        match (name, role) {
            (b"br", _) => return self.text.push('\n'),
            // What an image of a formula says is lost, and that must show.
            (b"img", Role::Formula) => return self.text += "[formula]",
            (b"img" | b"meta" | b"link" | b"input", _) => return,
            (b"script", Role::Formula) => {
                let drawn = self.last_drawn.take();
                self.text.truncate(drawn.unwrap_or(self.text.len()));
            }
            // A cell's end tag may be left out, so a cell ends where the next one starts.
            (b"td" | b"th", _) => {
                if let Some(row) = &mut self.row {
                    row.push(std::mem::take(&mut self.text));
                }
            }
            _ => self.break_at(name),
        }
        match name {
            b"tr" => self.row = Some(Vec::new()),
            b"li" => {
                let lists = self.open.iter().filter(|it| it.role == Role::List);
                self.prefix = "  ".repeat(lists.count().saturating_sub(1)) + "- ";
            }
            [b'h', b'1'..=b'6'] => self.prefix = "## ".to_owned(),
            _ => {}
        }
        if self.open.len() < MAX_DEPTH && name != b"hr" && !tag.self_closing {
            let (name, start) = (name.to_vec(), self.text.len());
            self.open.push(Element { name, role, start });
        }
    }

    fn end(&mut self, name: &[u8]) {
        if self.math.is_reading() {
            if let Some(tex) = self.math.end(name) {
                self.push_drawn(&tex);
            }
            return;
        }
        // Codeforces gives each line of an example a `div`.
        if name == b"div" && self.is_in(Role::Preformatted) && !self.is_in(Role::Hidden) {
            self.text.push('\n');
        }
        self.break_at(name);
        if let Some(depth) = self.open.iter().rposition(|it| it.name == name) {
            let Element { role, start, .. } = self.open[depth];
            self.open.truncate(depth);
            self.mark(start, role);
        }
    }

    fn push_drawn(&mut self, tex: &str) {
        if !self.is_in(Role::Hidden) {
            let start = self.text.len();
            self.text += tex;
            self.mark(start, Role::Formula);
            self.last_drawn = Some(start);
        }
    }

    /// Marks the text from `start` on as a formula, as code, or as a script, so that ten to the
    /// fifth is not 105.
    fn mark(&mut self, start: usize, role: Role) {
        let is_nested = self.is_in(Role::Formula) || self.is_in(Role::Code);
        let (opening, closing) = match role {
            Role::Formula if !is_nested => (FORMULA_MARK.to_string(), FORMULA_MARK),
            Role::Code if !is_nested => (CODE_MARK.to_string(), CODE_MARK),
            Role::Script(sign) if self.row.is_none() => (format!("{sign}{{"), '}'),
            _ => return,
        };
        if let Some(inside) = self.text.get(start..)
            && !inside.trim().is_empty()
        {
            let first = self.text.len() - inside.trim_start().len();
            self.text.insert(self.text.trim_end().len(), closing);
            self.text.insert_str(first, &opening);
        }
    }

    /// Ends the current block, if this tag does that.
    fn break_at(&mut self, name: &[u8]) {
        let is_inside = self.row.is_some() || self.is_in(Role::Preformatted);
        match name {
            b"table" | b"pre" if name == b"table" || self.row.is_none() => {
                self.end_block();
                self.lines.push(Line::boundary(self.line_number));
            }
            b"tr" => self.end_block(),
            b"p"
            | b"div"
            | b"li"
            | b"ul"
            | b"ol"
            | b"hr"
            | b"button"
            | b"center"
            | [b'h', b'1'..=b'6']
                if !is_inside =>
            {
                self.end_block()
            }
            _ => {}
        }
    }

    fn end_block(&mut self) {
        let text = std::mem::take(&mut self.text);
        self.last_drawn = None;
        for element in &mut self.open {
            element.start = 0;
        }
        let first_line = self.line_number.saturating_sub(text.matches('\n').count());
        if let Some(mut row) = self.row.take() {
            row.push(text);
            // The first text stood before the first cell.
            let cells = row[1..].iter().map(|it| without_marks(it.trim())).collect();
            let row = Line::new(self.line_number, "", LineKind::Row(cells));
            self.lines.push(row);
        } else if self.is_in(Role::Preformatted) {
            // Without its marks, `\cdots` must not run into the symbol after it.
            let code =
                without_marks(&regex!(r"\\[a-z]+\x{f8f0}\x{f8f0}").replace_all(&text, "$0 "));
            for (number, line) in
                (first_line..).zip(code.strip_prefix('\n').unwrap_or(&code).lines())
            {
                self.lines.push(Line::new(number, line, LineKind::Code));
            }
        } else if !text.trim().is_empty() {
            let prefix = std::mem::take(&mut self.prefix);
            let first = self.lines.len();
            line::push_text(self.lines, first_line.max(1), &text);
            if let Some(line) = self.lines.get_mut(first) {
                line.markdown.insert_str(0, &prefix);
            }
        }
    }
}

fn role_of(tag: &StartTag<()>) -> Role {
    let attribute = |name: &str| match tag.attributes.get(name.as_bytes()) {
        Some(value) => String::from_utf8_lossy(value).into_owned(),
        None => String::new(),
    };
    let class = attribute("class");
    let drawing = regex!(
        r"\b(katex-html|MathJax_Preview|MathJax_SVG|mjx-math|btn-copy|input-output-copier)\b"
    );
    match &tag.name[..] {
        b"script" if attribute("type").starts_with("math/tex") => Role::Formula,
        b"script" | b"style" | b"title" | b"svg" | b"mjx-math" | b"textarea" => Role::Hidden,
        b"nobr" if attribute("aria-hidden") == "true" => Role::Hidden,
        _ if drawing.is_match(&class) => Role::Hidden,
        _ if class.contains("tex-span") || class.contains("tex-formula") => Role::Formula,
        _ if class.contains("tex-font-style-tt") => Role::Code,
        b"var" => Role::Formula,
        b"code" | b"tt" => Role::Code,
        b"sup" => Role::Script('^'),
        b"sub" => Role::Script('_'),
        b"pre" => Role::Preformatted,
        b"ul" | b"ol" => Role::List,
        b"p" | b"li" | [b'h', b'1'..=b'6'] => Role::Flowing,
        _ => Role::Other,
    }
}

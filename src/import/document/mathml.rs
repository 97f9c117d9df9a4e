//! Writes a MathML formula as TeX. KaTeX and MathJax put one beside each formula that they draw.

use super::entities::with_plain_spaces;
use html5gum::{Token, Tokenizer};

/// Returns the TeX of the first formula in `mathml`.
pub fn to_tex(mathml: &[u8]) -> Option<String> {
    let mut reader = MathReader::default();
    for Ok(token) in Tokenizer::new(mathml) {
        let ended = match token {
            Token::StartTag(tag) => {
                reader.start();
                tag.self_closing.then_some(tag.name)
            }
            Token::EndTag(tag) => Some(tag.name),
            Token::String(text) => {
                reader.text(&with_plain_spaces(&text));
                None
            }
            _ => None,
        };
        if let Some(tex) = ended.and_then(|name| reader.end(&name)) {
            return Some(tex);
        }
    }
    None
}

/// The elements that are open, each with the TeX of its children so far.
#[derive(Default)]
pub struct MathReader {
    open: Vec<Vec<String>>,
    /// The TeX that the author wrote, if the formula carries it.
    source: Option<String>,
}

impl MathReader {
    pub fn is_reading(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn start(&mut self) {
        self.open.push(Vec::new());
    }

    pub fn text(&mut self, text: &str) {
        // The invisible operators stand for "times" and "of".
        let text = text.trim().replace(['\u{2061}', '\u{2062}'], "");
        if let Some(children) = self.open.last_mut()
            && !text.is_empty()
        {
            children.push(text);
        }
    }

    /// Ends an element. Returns the formula if that was the outermost.
    pub fn end(&mut self, name: &[u8]) -> Option<String> {
        let children = self.open.pop()?;
        let tex = match (name, &children[..]) {
            (b"msub" | b"munder", [base, low]) => format!("{base}_{{{low}}}"),
            (b"msup" | b"mover", [base, high]) => format!("{base}^{{{high}}}"),
            (b"msubsup" | b"munderover", [base, low, high]) => {
                format!("{base}_{{{low}}}^{{{high}}}")
            }
            (b"mfrac", [top, bottom]) => format!(r"\frac{{{top}}}{{{bottom}}}"),
            (b"msqrt", _) => format!(r"\sqrt{{{}}}", children.concat()),
            (b"mspace" | b"mtext", []) => " ".to_owned(),
            _ => children.concat(),
        };
        if name == b"annotation" {
            self.source = Some(tex);
        } else if let Some(siblings) = self.open.last_mut() {
            siblings.push(tex);
        } else {
            return Some(self.source.take().unwrap_or(tex));
        }
        None
    }
}

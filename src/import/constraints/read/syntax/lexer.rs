//! Splits text into tokens, with one spelling for each sign of mathematics.
//!
//! A Korean or Japanese character is a token of its own, so that neither spacing nor particles
//! need a dictionary.

use crate::text::regex;
use regex_lite::Captures;

/// Each sign, and the other ways to write it.
const SPELLINGS: [(&str, &str); 22] = [
    ("<=", r"≤ ≦ ⩽ \le \leq \leqq \leqslant"),
    (">=", r"≥ ≧ ⩾ \ge \geq \geqq \geqslant"),
    ("<", r"＜ \lt"),
    (">", r"＞ \gt"),
    ("=", "== ＝"),
    ("!=", r"≠ \ne \neq"),
    ("*", r"× ⋅ · ∗ \times \cdot"),
    ("-", "− ‐"),
    ("—", "– ―"),
    (
        "…",
        r"⋯ ⋮ ︙ ‥ \ldots \cdots \dots \vdots \ddots \dotsc \dotsb",
    ),
    ("|", r"∣ ｜ \vert \lvert \rvert \mid"),
    ("(", "（"),
    (")", "）"),
    ("{", r"\{ \lbrace"),
    ("}", r"\} \rbrace"),
    (",", "、 ，"),
    (".", "。 ．"),
    (":", "："),
    ("~", r"～ 〜 \sim"),
    ("∑", r"Σ \sum \Sigma"),
    ("∈", r"\in"),
    ("⇒", r"⟹ → \Rightarrow \implies \rightarrow \to"),
];

const SUPERSCRIPT_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// A run of Latin letters.
    Word,
    Number,
    /// Text in quotes, without them.
    Quoted,
    /// Any other character, or a sign such as `<=`.
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    pub kind: TokenKind,
    /// Whether no space stands before it.
    pub is_joined: bool,
    /// Whether it is in a formula or in code.
    pub is_marked: bool,
    /// For the first token of some code, the text of that and its number of tokens.
    pub code: Option<(String, usize)>,
}

pub fn tokens(markdown: &str) -> Vec<Token> {
    let mut lexer = Lexer::default();
    lexer.read(markdown, false);
    lexer.tokens
}

/// Returns the usual sign for a TeX command such as `\le`.
pub fn sign_for(command: &str) -> Option<&'static str> {
    let (sign, others) = spellings_of(command)?;
    Some(if "<>|{}".contains(sign) || !sign.is_ascii() {
        sign
    } else {
        others.split(' ').next()?
    })
}

/// Finds the row of `SPELLINGS` that has this among its other ways.
fn spellings_of(written: &str) -> Option<(&'static str, &'static str)> {
    let mut rows = SPELLINGS.into_iter();
    rows.find(|(_, others)| others.split(' ').any(|it| it == written))
}

#[derive(Default)]
struct Lexer {
    tokens: Vec<Token>,
    follows_space: bool,
}

impl Lexer {
    fn read(&mut self, text: &str, is_marked: bool) {
        let pattern = regex!(
            r#"(?x)
              \B ['‘] (?<single> '|[^'‘’]{1,40} ) ['’] | ["“«] (?<double> [^"“”«»]{0,60} ) ["”»]
            | \\texttt \s* \{ (?<typed> [^{}]* ) \}
            | ` (?<code> [^`]+ ) ` | \$ (?<formula> [^$]+ ) \$
            | (?<space> [\s\x{a0}\x{2000}-\x{200b}\x{202f}\x{3000}] | \\[\x20,;:!\\] | \\ (?: hspace | color ) \s* \{[^{}]*\}
              | \\ (?: q?quad | left | right | [bB]igg?[lr]? | displaystyle | limits | rm | it | bf | tt ) \b )
            | \\ (?: math\w+ | text\w* | operatorname ) \s* \{ (?<styled> [^{}]* ) \}
            | (?<pair> [\[(] \d{1,3} , [1-9]\d\d [\])] )
            | (?<number> \d{1,3} (?: (?: , | \x20? \\[,\x20] \x20? | \{,\} | \x{2009} ) \d{3} \b | \x20 000 \b )+
              | \d+ (?: \.\d+ )? (?: e \d+ \b )? )
            | (?<raised> [⁰¹²³⁴⁵⁶⁷⁸⁹]+ ) | (?<dots> \.\.\.+ | \.\x20\.\x20\. )
            | (?<word> [A-Za-z]+ ) | \\ [A-Za-z]+ | \\ . | [<>=!]= | ."#
        );
        for found in pattern.captures_iter(text) {
            self.take(&found, is_marked);
        }
    }

    fn take(&mut self, found: &Captures, is_marked: bool) {
        let part = |name: &str| found.name(name).map(|it| it.as_str());
        let whole = &found[0];
        if let Some(quoted) = part("single").or(part("double")).or(part("typed")) {
            let inner = regex!(r"^[`$](.+)[`$]$").replace(quoted, "$1");
            self.push(&inner, TokenKind::Quoted, is_marked);
        } else if let Some(code) = part("code") {
            self.read_code(code);
        } else if let Some(formula) = part("formula") {
            // In TeX, a script without braces is one character: `a_ib_i` is a product.
            let braced = regex!(r"([_^])\s*([A-Za-z])").replace_all(formula, "$1{$2}");
            // `a_{ij}` has two subscripts, and `~` is a space.
            let split = regex!(r"_\{([ij])([a-z0-9])\}").replace_all(&braced, "_{$1,$2}");
            self.read(&split.replace('~', " "), true);
        } else if let Some(styled) = part("styled") {
            self.read(styled, is_marked);
        } else if part("space").is_some() {
            self.follows_space = true;
        } else if part("pair").is_some() {
            self.read(&whole.replace(',', ", "), is_marked);
        } else if part("number").is_some() {
            let digits = whole.replace(|ch: char| !ch.is_ascii_alphanumeric() && ch != '.', "");
            self.read_number(&digits, is_marked);
        } else if part("raised").is_some() {
            let digits = whole
                .chars()
                .filter_map(|ch| SUPERSCRIPT_DIGITS.chars().position(|it| it == ch));
            let exponent: String = digits.map(|digit| digit.to_string()).collect();
            self.read(&format!("^{exponent}"), is_marked);
        } else if part("dots").is_some() {
            self.push("…", TokenKind::Sign, is_marked);
        } else if part("word").is_some() {
            self.push(whole, TokenKind::Word, is_marked);
        } else {
            let known = spellings_of(whole);
            let sign = known.map_or(whole.strip_prefix('\\').unwrap_or(whole), |it| it.0);
            self.push(sign, TokenKind::Sign, is_marked);
        }
    }

    fn read_number(&mut self, digits: &str, is_marked: bool) {
        match digits.split_once('e') {
            Some((factor, power)) => self.read(&format!("{factor}*10^{power}"), is_marked),
            None => self.push(digits, TokenKind::Number, is_marked),
        }
    }

    /// Code may be a formula, such as `n <= 9`, or literal text, such as `Yes`. It is kept as both.
    fn read_code(&mut self, code: &str) {
        if code.len() == 1 && !code.contains(char::is_alphanumeric) {
            return self.push(code, TokenKind::Quoted, true);
        }
        let start = self.tokens.len();
        self.read(code, true);
        let count = self.tokens.len() - start;
        if let Some(first) = self.tokens.get_mut(start)
            && first.kind != TokenKind::Quoted
        {
            first.code = Some((code.to_owned(), count));
        }
    }

    fn push(&mut self, text: &str, kind: TokenKind, is_marked: bool) {
        self.tokens.push(Token {
            text: text.to_owned(),
            kind,
            is_joined: !std::mem::take(&mut self.follows_space),
            is_marked,
            code: None,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    fn texts(markdown: &str) -> String {
        Vec::from_iter(tokens(markdown).into_iter().map(|token| token.text)).join(" ")
    }

    #[test]
    fn tex_unicode_and_ascii_give_the_same_tokens() {
        for formula in [
            r"$1\,000 \leq \mathrm{A}_{i} \le 2 \times 10^5$",
            "`1000 <= A_{i} <= 2e5`",
            "1,000 ≤ A_{i} ≦ 2 × 10⁵",
        ] {
            assert_eq!(texts(formula), "1000 <= A _ { i } <= 2 * 10 ^ 5");
        }
    }

    #[test]
    fn a_range_is_no_number_and_an_apostrophe_is_no_quote() {
        assert_eq!(texts("[1,100]"), "[ 1 , 100 ]");
        assert_eq!(texts("Al's or Bo's '.'"), "Al ' s or Bo ' s .");
    }
}
